//! Conditions as Rust expressions, for `ensure(..)`, aliases and twins.
//!
//! They also work on a variant that wraps a struct. The types of its fields are then unknown, so
//! a value such as `Zero` must be in scope, where otherwise it is looked up in the field's type.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Member, Type};

use super::{around_inner, binding, pattern, shown_at};
use crate::model::{Body, Field, Variant, types};
use crate::syntax::interval::Interval;
use crate::syntax::rules::{Condition, Constant, Path, Test, Values, name_of};

/// The pattern under which [`holds`] and [`place`] can be used.
pub fn bind(variant: &Variant) -> TokenStream {
    match &variant.body {
        Body::Form(form) => pattern(variant, form, |_| true),
        Body::Wrapped(wrapped) => around_inner(variant, wrapped).0,
    }
}

/// Whether `value`, a reference to the item, is this variant and meets `condition`.
pub fn matches(
    variant: &Variant,
    value: &TokenStream,
    condition: Option<&Condition>,
) -> TokenStream {
    let (pattern, holds) = (bind(variant), condition.map(|when| holds(variant, when)).into_iter());
    quote!(match #value { #pattern => true #(&& #holds)*, _ => false })
}

pub fn holds(variant: &Variant, condition: &Condition) -> TokenStream {
    joined(condition, |each| test(variant, each))
}

/// `condition`, from an expression for each of its tests.
pub fn joined<'c>(
    condition: &'c Condition,
    mut test: impl FnMut(&'c Test) -> TokenStream,
) -> TokenStream {
    let alternatives = condition.iter().map(|tests| {
        let tests = tests.iter().map(&mut test);
        quote!(#(#tests)&&*)
    });
    quote!((#(#alternatives)||*))
}

/// The field as a place expression, and its declaration if that can be seen.
pub fn place<'a>(variant: &'a Variant, member: &Member) -> (TokenStream, Option<&'a Field>) {
    let form = match &variant.body {
        Body::Form(form) => form,
        Body::Wrapped(wrapped) => {
            let inner = around_inner(variant, wrapped).1;
            return (quote!(#inner.#member), None);
        }
    };
    let index = form.field_named(&name_of(member)).unwrap_or_default();
    let value = binding(form, index);
    (quote!((*#value)), form.fields.get(index))
}

fn subject<'a>(variant: &'a Variant, path: &Path) -> (TokenStream, Option<&'a Field>) {
    let (value, field) = place(variant, &path.member());
    match &path.part {
        Some(part) => (quote!(#value.#part), None),
        None => (value, field),
    }
}

pub fn test(variant: &Variant, Test { path, is_negated, values }: &Test) -> TokenStream {
    let ((value, field), not) = (subject(variant, path), is_negated.then(|| quote!(!)));
    let test = match values {
        Some(values) => is_among(variant, &value, field, values),
        None if field.is_some_and(Field::is_option) => quote!(#value.is_some()),
        None => quote_spanned!(shown_at(&path.span)=> __ptx::is_set(&#value)),
    };
    quote!(#not(#test))
}

fn is_among(
    variant: &Variant,
    value: &TokenStream,
    field: Option<&Field>,
    values: &Values,
) -> TokenStream {
    let ty = field.map(|field| types::without_option(&field.ty));
    let present = |pattern: TokenStream| match field.is_some_and(Field::is_option) {
        true => quote!(__ptx::Some(#pattern)),
        false => pattern,
    };
    if let Some(constant) = &values.equal_to {
        return equals(variant, value, field, constant);
    }
    let variants = values.variants.iter().map(|path| match ty.and_then(types::bare_path) {
        Some(ty) if path.get_ident().is_some() => quote!(#ty::#path { .. }),
        _ => quote!(#path { .. }),
    });
    let patterns: Vec<_> =
        variants.chain(values.intervals.iter().map(interval)).map(present).collect();
    let (item, lists) = (present(quote!(ref __item)), values.lists.iter().map(|list| &list.path));
    quote!(match #value { #(#patterns => true,)* #item => false #(|| #lists.contains(__item))*, _ => false })
}

/// Whether the place `value`, which is `field`, is `constant`.
pub fn equals(
    variant: &Variant,
    value: &TokenStream,
    field: Option<&Field>,
    constant: &Constant,
) -> TokenStream {
    let pattern = match constant {
        Constant::Field(other) => {
            let (other, _) = place(variant, &Member::Named(other.clone()));
            return quote!((#value == #other));
        }
        // With braces, a name that is not in scope is an error, and not a binding that matches all.
        Constant::Name(name) if field.is_none() => quote!(#name { .. }),
        _ => expression(field, constant),
    };
    quote!(match #value { #pattern => true, _ => false })
}

/// `constant` as a value of `field`.
pub fn expression(field: Option<&Field>, constant: &Constant) -> TokenStream {
    let ty: Option<&Type> = field.map(|field| types::without_option(&field.ty));
    let value = match (constant, ty) {
        (Constant::Name(name), _) if name == "None" => return quote!(__ptx::None),
        (Constant::Name(name), Some(ty)) => quote_spanned!(shown_at(name)=> <#ty>::#name),
        (Constant::Name(name) | Constant::Field(name), _) => name.to_token_stream(),
        (Constant::Other(tokens), _) => tokens.clone(),
    };
    if field.is_some_and(Field::is_option) { quote!(__ptx::Some(#value)) } else { value }
}

fn interval(&Interval { least, most, span }: &Interval) -> TokenStream {
    let [low, high] = [least, most].map(|end| {
        let mut literal = Literal::i128_unsuffixed(end);
        literal.set_span(span);
        literal
    });
    match (least, most) {
        (i128::MIN, _) => quote!(..=#high),
        (_, i128::MAX) => quote!(#low..),
        _ => quote!(#low..=#high),
    }
}

/// The variant, from the value of each field. rustc finds a field that is missing.
pub fn literal(
    variant: &Variant,
    fields: &[(Member, TokenStream)],
    at: &impl syn::spanned::Spanned,
) -> TokenStream {
    let (members, values) =
        (fields.iter().map(|field| &field.0), fields.iter().map(|field| &field.1));
    let (path, span) = (&variant.path, shown_at(at));
    match &variant.body {
        Body::Form(form) => {
            let (name, skipped) = (&variant.name, form.skipped.iter().map(|field| &field.member));
            let path = if path.clone().into_iter().count() > 1 {
                quote_spanned!(span=> Self::#name)
            } else {
                quote_spanned!(span=> Self)
            };
            quote_spanned!(span=> #path { #(#members: #values,)* #(#skipped: __ptx::Default::default(),)* })
        }
        Body::Wrapped(wrapped) => {
            let boxed = types::inside("Box", &wrapped.ty);
            let (ty, member) = (types::bare_path(boxed.unwrap_or(&wrapped.ty)), &wrapped.member);
            let value = quote_spanned!(span=> #ty { #(#members: #values,)* });
            match boxed {
                Some(_) => quote!(#path { #member: __ptx::Box::new(#value) }),
                None => quote!(#path { #member: #value }),
            }
        }
    }
}
