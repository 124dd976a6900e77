//! One generator for each derived trait.
//!
//! All of it lands in one `const _`, where `__ptx` names the runtime's private module. Locals start
//! with two underscores and paths are absolute, so that no name of the user's can interfere.

mod aliases;
mod bounds;
mod branches;
mod bytes;
mod constructor;
mod dialect;
mod fallback;
mod flag_values;
mod flags;
mod guards;
mod instruction;
mod limits;
mod machine;
mod members;
mod opcodes;
mod packed;
mod parse;
mod print;
mod registers;
mod rules;
mod space;
mod spelled;
mod subjects;
mod views;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::Ident;
use syn::spanned::Spanned;

pub use fallback::fallback;
pub use flags::flags_struct;

use crate::model::{Form, Item, Variant, Wrapped};
use crate::syntax::options::Site;

pub fn item(item: &Item) -> TokenStream {
    let generators: &[fn(&Item) -> TokenStream] = match item.site {
        Site::Flags => &[flags::expand],
        Site::Spellings => &[spelled::expand],
        Site::Layout => &[machine::expand],
        Site::Data => &[bytes::expand],
        Site::Operand => &[from_templates, space::of_part, packed::expand, machine::expand],
        _ => &[from_templates, instruction::expand, branches::expand, machine::expand],
    };
    let inside = scoped(item, &generators.iter().map(|generate| generate(item)).collect());
    let outside = item.is_set().then(|| opcodes::declare(item));
    quote!(#outside #inside)
}

/// What instructions and operands have alike.
fn from_templates(item: &Item) -> TokenStream {
    let generators: [fn(&Item) -> TokenStream; _] = [
        subjects::one_of_constants,
        print::expand,
        constructor::expand,
        parse::expand,
        bytes::expand,
        registers::expand,
        rules::expand,
    ];
    generators.iter().map(|generate| generate(item)).collect()
}

fn scoped(item: &Item, items: &TokenStream) -> TokenStream {
    let runtime = item.options.runtime();
    quote! {
        #[allow(deprecated, dead_code, unused_variables, unused_mut, unused_imports, unused_parens, unused_braces)]
        #[allow(unreachable_code, unreachable_patterns, unused_labels, unused_comparisons, clippy::all, clippy::pedantic)]
        const _: () = {
            use #runtime::__private as __ptx;
            #items
        };
    }
}

/// A span that errors show at the user's `tokens`, but that resolves names as generated code does.
fn shown_at(tokens: &impl Spanned) -> Span {
    Span::call_site().located_at(tokens.span())
}

/// The local that holds the field with this index. A missing trait is then shown at its type.
fn binding(form: &Form, index: usize) -> Ident {
    format_ident!("__f{index}", span = shown_at(&form.fields[index].ty))
}

/// A pattern that binds the fields for which `is_needed` holds.
fn pattern(variant: &Variant, form: &Form, is_needed: impl Fn(usize) -> bool) -> TokenStream {
    let path = &variant.path;
    let bound = (0..form.fields.len()).filter(|&index| is_needed(index)).map(|index| {
        let (member, binding) = (&form.fields[index].member, binding(form, index));
        quote!(#member: #binding,)
    });
    quote!(#path { #(#bound)* .. })
}

/// Both the pattern and the expression of a variant around the local `__inner`.
fn around_inner(variant: &Variant, wrapped: &Wrapped) -> (TokenStream, Ident) {
    let (path, member) = (&variant.path, &wrapped.member);
    let inner = Ident::new("__inner", shown_at(&wrapped.ty));
    (quote!(#path { #member: #inner }), inner)
}

/// The variant, from one expression for each of its fields.
fn construct(
    variant: &Variant,
    form: &Form,
    values: impl IntoIterator<Item = TokenStream>,
) -> TokenStream {
    let (path, values) = (&variant.path, values.into_iter());
    let members = form.fields.iter().map(|field| &field.member);
    let skipped = form.skipped.iter().map(|field| {
        let member = &field.member;
        quote::quote_spanned!(shown_at(&field.ty)=> #member: __ptx::Default::default(),)
    });
    quote!(#path { #(#members: #values,)* #(#skipped)* })
}

/// `match self`, which an empty enum cannot do through a reference.
fn match_self(item: &Item, arms: impl IntoIterator<Item = TokenStream>) -> TokenStream {
    let arms = members::joined(item, arms.into_iter());
    if item.variants.is_empty() { quote!(match *self {}) } else { quote!(match self { #arms }) }
}

/// A method that matches `self` and gives `None` past its `arms`. With none, the default does that.
fn optional_method(
    item: &Item,
    signature: &TokenStream,
    arms: impl Iterator<Item = TokenStream>,
) -> TokenStream {
    let arms = members::joined(item, arms);
    if arms.is_empty() {
        return arms;
    }
    quote!(#[inline] #signature { match self { #arms _ => __ptx::None } })
}

/// The type that an option names, or else the one that the `isa` has under `name`.
fn from_isa(item: &Item, option: Option<&syn::Type>, name: &str) -> Option<TokenStream> {
    let name = Ident::new(name, Span::call_site());
    let of_isa = |isa| quote::quote_spanned!(shown_at(isa)=> <#isa as __ptx::Isa>::#name);
    option.map(ToTokens::to_token_stream).or_else(|| item.options.isa.as_ref().map(of_isa))
}

fn index(value: usize) -> proc_macro2::Literal {
    proc_macro2::Literal::usize_unsuffixed(value)
}
