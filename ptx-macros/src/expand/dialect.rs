//! Which dialect an item is written in.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::{from_isa, shown_at};
use crate::model::Item;

/// A `&'static Dialect` from the item's options, or else from the first type that it wraps.
pub fn declared(item: &Item) -> Option<TokenStream> {
    let own = item
        .options
        .dialect
        .as_ref()
        .map(|dialect| quote_spanned!(shown_at(dialect)=> &(#dialect)));
    let base = own.or_else(|| from_isa(item, None, "__DIALECT")).or_else(|| {
        let instance = &item.wrapped_variants().next()?.1.instance;
        Some(quote_spanned!(shown_at(instance)=> <#instance as __ptx::Instruction>::DIALECT))
    });
    let Some(comment) = &item.options.comment else { return base };
    let base = base.unwrap_or_else(|| quote!(&__ptx::Dialect::DEFAULT));
    Some(quote_spanned!(shown_at(comment)=> &__ptx::Dialect::with_comment(*#base, #comment)))
}

/// The dialect of `Self` in one of its functions. A type for fields may have none: it is written
/// in that of the instruction around it.
pub fn of_self(item: &Item) -> Option<TokenStream> {
    match item.is_instruction() {
        true => Some(quote!(<Self as __ptx::Instruction>::DIALECT)),
        false => declared(item).map(|dialect| quote!(const { #dialect })),
    }
}
