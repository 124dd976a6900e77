//! `new` and setters for a `#[non_exhaustive]` struct, which other crates cannot write out.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::{Ident, Member};

use super::bounds::Bounds;
use super::{construct, shown_at};
use crate::model::{Field, Item, types};

pub fn expand(item: &Item) -> TokenStream {
    let is_wanted = item.is_non_exhaustive && !item.is_enum;
    let Some((variant, form)) = item.forms().next().filter(|_| is_wanted) else {
        return TokenStream::new();
    };
    let mut bounds = Bounds::new(item);
    bounds.add_for_construction();
    let (optional, required): (Vec<_>, Vec<_>) =
        form.fields.iter().partition(|field| is_optional(field));
    optional.iter().for_each(|field| bounds.add(&field.ty, quote!(__ptx::Default)));

    let parameters = required.iter().map(|field| argument(field).0);
    let values = form.fields.iter().map(|field| match is_optional(field) {
        true => quote_spanned!(shown_at(&field.ty)=> __ptx::Default::default()),
        false => argument(field).1,
    });
    let setters = optional.iter().map(|field| {
        let (setter, member) = (format_ident!("with_{}", field.name), &field.member);
        let (doc, (parameter, value)) = (format!("Sets `{}`.", field.name), argument(field));
        let value = if field.is_option() { quote!(__ptx::Some(#value)) } else { value };
        quote! {
            #[doc = #doc]
            #[inline]
            #[must_use]
            pub fn #setter(mut self, #parameter) -> Self { self.#member = #value; self }
        }
    });
    let (header, value) = (bounds.inherent(), construct(variant, form, values));
    quote! {
        #header {
            /// Makes one from its required fields. The others are left out until they are set.
            #[inline]
            #[must_use]
            pub fn new(#(#parameters),*) -> Self { #value }

            #(#setters)*
        }
    }
}

pub fn is_optional(field: &Field) -> bool {
    field.is_bool()
        || field.is_option()
        || field.usage.is_condition
        || field.options.default.is_some()
}

/// A parameter for the field, and its value. An operand is taken as anything that converts to it.
fn argument(field: &Field) -> (TokenStream, TokenStream) {
    let name: Ident = match &field.member {
        Member::Named(name) => name.clone(),
        Member::Unnamed(position) => format_ident!("field_{}", position.index),
    };
    let ty = types::without_option(&field.ty);
    if field.usage.is_operand && !types::is_integer(ty) {
        (quote!(#name: impl __ptx::Into<#ty>), quote!(__ptx::Into::into(#name)))
    } else {
        (quote!(#name: #ty), quote!(#name))
    }
}
