//! `Registers`: visits each operand with the access that its role implies.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::parse_quote;

use super::bounds::Bounds;
use super::{around_inner, binding, from_isa, match_self, pattern};
use crate::model::{Body, Field, Item, Variant, types};
use crate::syntax::options::{Kind, Role};

pub fn expand(item: &Item) -> TokenStream {
    let named = from_isa(item, item.options.register.as_ref(), "Register");
    let (register, mut bounds) = match named {
        _ if item.options.kind == Some(Kind::Register) => {
            return implement(&Bounds::new(item), &quote!(Self), |_| {
                quote!(__visit(self, __access))
            });
        }
        Some(register) if !item.is_spelled() => (register, Bounds::new(item)),
        None if item.is_instruction() => return TokenStream::new(),
        // An operand holds the registers of whichever type its parts hold.
        _ => (quote!(__R), Bounds::with_parameter(item, parse_quote!(__R))),
    };
    let bound = quote!(__ptx::Registers<#register>);
    bounds
        .fields()
        .filter(|field| can_hold_registers(field))
        .for_each(|field| bounds.add(&field.ty, &bound));
    bounds.add_for_wrapped(&bound);
    implement(&bounds, &register, |method| {
        let arms = item.variants.iter().filter_map(|variant| arm(variant, &bound, method));
        match_self(item, arms.chain([quote!(_ => {})]))
    })
}

fn can_hold_registers(field: &Field) -> bool {
    field.usage.is_operand && !types::is_integer(&field.ty)
}

fn implement(
    bounds: &Bounds<'_>,
    register: &TokenStream,
    body: impl Fn(&str) -> TokenStream,
) -> TokenStream {
    let (header, visit, visit_mut) =
        (bounds.implement(quote!(__ptx::Registers<#register>)), body("visit"), body("visit_mut"));
    quote! {
        #header {
            fn visit(&self, __access: __ptx::Access, __visit: &mut dyn __ptx::FnMut(&#register, __ptx::Access)) { #visit }
            fn visit_mut(&mut self, __access: __ptx::Access, __visit: &mut dyn __ptx::FnMut(&mut #register, __ptx::Access)) { #visit_mut }
        }
    }
}

fn arm(variant: &Variant, bound: &TokenStream, method: &str) -> Option<TokenStream> {
    let visit = |ty: &syn::Type, value: &syn::Ident, access: TokenStream| {
        let method = syn::Ident::new(method, value.span());
        quote_spanned!(value.span()=> <#ty as #bound>::#method(#value, #access, __visit);)
    };
    let form = match &variant.body {
        Body::Form(form) => form,
        Body::Wrapped(wrapped) => {
            let (pattern, inner) = around_inner(variant, wrapped);
            let step = visit(&wrapped.ty, &inner, quote!(__access));
            return Some(quote!(#pattern => { #step }));
        }
    };
    let operands = form.fields.iter().enumerate().filter(|(_, field)| can_hold_registers(field));
    let steps: Vec<_> = operands
        .map(|(index, field)| {
            let access = match field.options.role {
                Some((Role::Def, _)) => quote!(__ptx::Access::Def),
                Some((Role::DefUse, _)) => quote!(__ptx::Access::DefUse),
                _ => quote!(__access),
            };
            visit(&field.ty, &binding(form, index), access)
        })
        .collect();
    let pattern = pattern(variant, form, |index| can_hold_registers(&form.fields[index]));
    (!steps.is_empty()).then(|| quote!(#pattern => { #(#steps)* }))
}
