//! Compiles conditions on fields to sets of their choices.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Ident;

use super::{binding, index, shown_at};
use crate::model::{Field, Form, Item, Node, types};
use crate::syntax::rules::{self, Condition, Path, Test, Values};

fn one_of_constant(variant: usize, field: usize) -> Ident {
    format_ident!("__ONE_OF_{variant}_{field}")
}

/// The `Choices` that a field may take.
pub fn one_of_choices(variant: usize, form: &Form, field: usize) -> TokenStream {
    match form.fields[field].options.one_of {
        Some(_) => one_of_constant(variant, field).into_token_stream(),
        None => quote!(__ptx::Choices::ALL),
    }
}

pub fn one_of_constants(item: &Item) -> TokenStream {
    let mut constants = TokenStream::new();
    for (position, variant) in item.variants.iter().enumerate() {
        for (index, field) in variant.form().iter().flat_map(|form| form.fields.iter().enumerate())
        {
            let Some(values) = &field.options.one_of else { continue };
            let (name, ty) = (one_of_constant(position, index), types::without_option(&field.ty));
            let choices = choices(&ty.to_token_stream(), values, field.is_option(), false);
            constants.extend(quote!(const #name: __ptx::Choices = #choices;));
        }
    }
    constants
}

/// The value that `path` names, where a bare name is a variant of `ty`.
pub fn qualified(ty: &impl ToTokens, path: &syn::Path) -> TokenStream {
    match path.get_ident() {
        Some(name) => quote_spanned!(shown_at(name)=> <#ty>::#name),
        None => quote!(#path),
    }
}

/// The `Choices` of the enum `ty` that `values` name.
fn choices(ty: &TokenStream, values: &Values, or_absent: bool, is_negated: bool) -> TokenStream {
    let variants = values.variants.iter().map(|path| qualified(ty, path));
    let lists = values.lists.iter().map(|list| &list.path);
    quote_spanned! {shown_at(ty)=>
        __ptx::Choices(&<#ty>::__choices(&[&[#(#variants),*] #(, &#lists)*], #or_absent, #is_negated))
    }
}

/// The spellings of a modifier, as an `Option`, if its type has any.
pub fn spelled_as(item: &Item, field: &Field) -> TokenStream {
    let (ty, usage) = (&field.ty, field.usage);
    if item.parses()
        && usage.is_printed
        && !usage.is_operand
        && !types::is_generic(ty, &item.generics)
        && !types::is_recursive(ty, &item.name)
    {
        quote_spanned!(shown_at(ty)=> <#ty as __ptx::Parse>::__SHAPE.spellings)
    } else {
        quote!(__ptx::None)
    }
}

/// The fields and parts that one variant's conditions test.
pub struct Subjects<'a> {
    item: &'a Item,
    variant: usize,
    form: &'a Form,
    list: Vec<Subject<'a>>,
}

struct Subject<'a> {
    path: &'a Path,
    field: usize,
    /// Its enum, once a test has named values of it.
    ty: Option<TokenStream>,
}

impl<'a> Subjects<'a> {
    pub fn new(item: &'a Item, variant: usize, form: &'a Form) -> Self {
        Self { item, variant, form, list: Vec::new() }
    }

    fn subject(&mut self, path: &'a Path) -> usize {
        self.list
            .iter()
            .position(|subject| subject.path.to_string() == path.to_string())
            .unwrap_or_else(|| {
                let field = self.form.field_named(&path.field).unwrap_or_default();
                self.list.push(Subject { path, field, ty: None });
                self.list.len() - 1
            })
    }

    /// The enum that `values` of `path` belong to.
    fn enum_of(&self, subject: usize, values: &Values) -> TokenStream {
        let Subject { path, field, .. } = self.list[subject];
        match values.variants.first().filter(|_| path.part.is_some()) {
            Some(first) => {
                let (colon, segments) =
                    (first.leading_colon, first.segments.iter().take(first.segments.len() - 1));
                quote!(#colon #(#segments)::*)
            }
            None => types::without_option(&self.form.fields[field].ty).to_token_stream(),
        }
    }

    pub fn test(&mut self, Test { path, is_negated, values }: &'a Test) -> TokenStream {
        let subject = self.subject(path);
        let choices = match values {
            Some(values) => {
                let ty = self.enum_of(subject, values);
                choices(self.list[subject].ty.insert(ty), values, false, *is_negated)
            }
            None if *is_negated => quote!(__ptx::Choices::UNSET),
            None => quote!(__ptx::Choices::SET),
        };
        let subject = index(subject);
        quote!(__ptx::Test(#subject, #choices))
    }

    pub fn condition(&mut self, condition: &'a Condition) -> TokenStream {
        let alternatives: Vec<Vec<_>> = condition
            .iter()
            .map(|tests| tests.iter().map(|test| self.test(test)).collect())
            .collect();
        quote!(__ptx::Condition(&[#(&[#(#alternatives),*]),*]))
    }

    /// The condition that a field has one of the values of its `one_of`.
    pub fn one_of(&mut self, path: &'a Path, values: &Values) -> TokenStream {
        let subject = self.subject(path);
        self.list[subject].ty = Some(self.enum_of(subject, values));
        let choices = one_of_choices(self.variant, self.form, self.list[subject].field);
        let subject = index(subject);
        quote!(__ptx::Condition(&[&[__ptx::Test(#subject, #choices)]]))
    }

    /// An array of each subject's choice, from the bindings of the fields.
    pub fn choices(&self) -> TokenStream {
        let choices = self.list.iter().map(|Subject { path, field: position, ty }| {
            let (field, value, span) = (&self.form.fields[*position], binding(self.form, *position), shown_at(&path.span));
            let is_only_tested = ty.is_none() && (field.usage.is_operand || field.usage.has_parts);
            match &path.part {
                Some(part) if field.is_option() => quote_spanned!(span=> #value.as_ref().map_or(0, |__whole| __ptx::Choice::choice(&__whole.#part))),
                Some(part) => quote_spanned!(span=> __ptx::Choice::choice(&#value.#part)),
                None if is_only_tested && field.is_option() => quote!(#value.is_some() as __ptx::u16),
                None if field.usage.is_list => quote!(!#value.is_empty() as __ptx::u16),
                None if is_only_tested && field.usage.is_condition => quote!(__ptx::is_set(#value) as __ptx::u16),
                None => quote_spanned!(span=> __ptx::Choice::choice(#value)),
            }
        });
        quote!([#(#choices),*])
    }

    /// What messages need to know about each subject.
    pub fn descriptions(&self) -> TokenStream {
        let descriptions = self.list.iter().map(|Subject { path, field: position, ty }| {
            let field = &self.form.fields[*position];
            let spellings = match ty {
                Some(ty) => quote!(__ptx::Some(<#ty as __ptx::Spelled>::SPELLINGS)),
                None => spelled_as(self.item, field),
            };
            let one_of = one_of_choices(self.variant, self.form, *position);
            let label = label(self.form, *position, path);
            let is_optional = field.is_option() || path.part.is_some();
            quote!(__ptx::Subject { label: #label, spellings: #spellings, one_of: #one_of, is_optional: #is_optional })
        });
        quote!(&[#(#descriptions),*])
    }
}

/// The fixed word that setting a field prints, or else its name.
fn label(form: &Form, field: usize, path: &Path) -> String {
    let word = form.nodes.iter().find_map(|node| match node {
        Node::Group(place, nodes)
            if place.field == field
                && place.part_name() == path.part.as_ref().map(rules::name_of) =>
        {
            let text: String = nodes.iter().map_while(Node::text).collect();
            Some(text.trim().to_string()).filter(|text| text.contains(char::is_alphanumeric))
        }
        _ => None,
    });
    match word {
        Some(word) => format!("`{word}`"),
        None if form.fields[field].usage.is_operand && path.part.is_none() => {
            format!("operand `{path}`")
        }
        None => format!("`{path}` modifier"),
    }
}
