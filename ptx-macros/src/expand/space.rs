//! The way to the field with the role `space`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::bounds::Bounds;
use super::{around_inner, binding, optional_method, pattern};
use crate::model::{Body, Item};
use crate::syntax::options::Role;

/// `__space`, if any variant can have one.
pub fn method(item: &Item) -> TokenStream {
    let arms = item.variants.iter().filter_map(|variant| match &variant.body {
        Body::Form(form) => {
            let index = form.fields.iter().position(|field| field.has_role(Role::Space))?;
            let (pattern, value) = (pattern(variant, form, |at| at == index), binding(form, index));
            Some(quote_spanned!(value.span()=> #pattern => __ptx::HoldsSpace::__space(#value),))
        }
        Body::Wrapped(wrapped) => {
            let (pattern, inner) = around_inner(variant, wrapped);
            Some(quote!(#pattern => __ptx::Instruction::__space(#inner),))
        }
    });
    optional_method(
        item,
        &quote!(fn __space(&self) -> __ptx::Option<&dyn __ptx::AddressSpace>),
        arms,
    )
}

/// Lets a modifier or an operand that has a `space` among its parts stand for that part.
pub fn of_part(item: &Item) -> TokenStream {
    let method = method(item);
    if method.is_empty() {
        return method;
    }
    let header = Bounds::of_print(item).implement(quote!(__ptx::HoldsSpace));
    quote!(#header { #method })
}
