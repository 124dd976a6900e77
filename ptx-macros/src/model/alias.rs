//! Another syntax of a variant, with where each of the variant's fields comes from.

use proc_macro2::TokenStream;
use syn::{Ident, Member, Type};

use super::form::Template;
use super::{Body, Field, Form, Item, Variant};
use crate::errors::Errors;
use crate::syntax::alias;
use crate::syntax::rules::{Condition, Constant, Path, Test, name_of};

pub struct Alias {
    /// Its fields are those that its template names, in that order.
    pub form: Form,
    pub condition: Option<Condition>,
    /// What the condition says of the fields that the template leaves out, in an order that works.
    pub fills: Vec<(Member, Fill)>,
    /// Whether the condition says more than that.
    pub has_tests: bool,
    pub prints: bool,
    pub read: Option<TokenStream>,
    pub print: Option<TokenStream>,
}

pub enum Fill {
    /// `f == value`.
    Equal(Constant),
    /// `f`, for a `bool`.
    Set,
    /// `!f`.
    Unset,
}

impl Alias {
    pub fn new(
        item: &Item,
        variant: &Variant,
        written: &alias::Alias,
        errors: &mut Errors,
    ) -> Self {
        let template = Template::new(&written.template, errors);
        let names = template.field_names().into_iter();
        let fields = names.filter_map(|name| field(variant, written, name)).collect();
        let mut form = Form { fields, ..Form::default() };
        // So that a misspelt name gets a hint.
        if form.fields.len() < template.field_names().len() {
            form.fields =
                variant.form().iter().flat_map(|own| &own.fields).map(Field::in_alias).collect();
        }
        form.set_template(item, variant, &template, None, errors);
        let mut alias = Self {
            form,
            condition: written.condition.clone(),
            fills: Vec::new(),
            has_tests: written.condition.as_ref().is_some_and(|condition| condition.len() > 1),
            prints: written.prints,
            read: written.read.clone(),
            print: written.print.clone(),
        };
        let tests = written.condition.iter().flatten().take(1).flatten();
        tests.for_each(|test| alias.fill_from(test));
        alias
    }

    /// Whether its template or its condition has given the field `name` a value.
    pub fn knows(&self, name: &str) -> bool {
        self.form.field_named(name).is_some()
            || self.fills.iter().any(|(member, _)| name_of(member) == name)
    }

    fn fill_from(&mut self, Test { path, is_negated, values }: &Test) {
        let is_open = path.part.is_none() && !self.knows(&path.field);
        let equal_to =
            values.as_ref().map(|values| values.equal_to.as_ref().filter(|_| !is_negated));
        let fill = match equal_to {
            _ if self.read.is_some() => None,
            None if is_open => {
                Some((path.member(), if *is_negated { Fill::Unset } else { Fill::Set }))
            }
            Some(Some(Constant::Field(other))) if !self.knows(&name_of(&other.clone().into())) => {
                mirrored(path, other).filter(|_| !is_open)
            }
            Some(Some(constant)) if is_open => Some((path.member(), Fill::Equal(constant.clone()))),
            _ => None,
        };
        self.has_tests |= fill.is_none();
        self.fills.extend(fill);
    }
}

/// `known == other` as a value for `other`.
fn mirrored(known: &Path, other: &Ident) -> Option<(Member, Fill)> {
    let Member::Named(name) = known.member() else { return None };
    known.part.is_none().then(|| (other.clone().into(), Fill::Equal(Constant::Field(name))))
}

/// What a placeholder stands for: an operand of the alias's own, or a field of the variant.
fn field(variant: &Variant, written: &alias::Alias, name: &str) -> Option<Field> {
    let span = written.template.span();
    let member = Path { field: name.into(), part: None, span }.member();
    if let Some((_, ty)) =
        written.operands.iter().find(|(own, _)| name_of(&own.clone().into()) == name)
    {
        return Some(Field::plain(member, ty.clone(), span));
    }
    match &variant.body {
        Body::Form(form) => Some(form.fields[form.field_named(name)?].in_alias()),
        Body::Wrapped(wrapped) => {
            let inferred: Type = syn::parse_quote_spanned!(span=> _);
            Some(Field {
                owner: Some(wrapped.instance.clone()),
                ..Field::plain(member, inferred, span)
            })
        }
    }
}
