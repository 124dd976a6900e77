//! `Registers`: visits each operand with the access that its role implies.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::parse_quote;

use super::bounds::Bounds;
use super::rules::with_fields;
use super::{around_inner, binding, from_isa, match_self, optional_method, pattern};
use crate::model::{Body, Field, Item, Node, Variant, types};
use crate::syntax::options::{Kind, Role};

pub fn expand(item: &Item) -> TokenStream {
    let named = from_isa(item, item.options.register.as_ref(), "Register");
    let (register, mut bounds) = match named {
        _ if item.options.kind == Some(Kind::Register) => {
            let plain = quote!(
                fn as_plain_register(&self) -> __ptx::Option<&Self> {
                    __ptx::Some(self)
                }
            );
            let visit = |_: &str| quote!(__visit(self, __access));
            return implement(&Bounds::new(item), &quote!(Self), &plain, visit);
        }
        Some(register) if !item.is_spelled() => (register, Bounds::new(item)),
        None if item.is_instruction() && !may_write(item) => return TokenStream::new(),
        // It holds the registers of whichever type its parts hold.
        _ => (quote!(__R), Bounds::with_parameter(item, parse_quote!(__R))),
    };
    let bound = quote!(__ptx::Registers<#register>);
    bounds
        .fields()
        .filter(|field| can_hold_registers(field))
        .for_each(|field| bounds.add(&field.ty, &bound));
    bounds.add_for_wrapped(&bound);
    let more = if item.is_instruction() { copied } else { plain };
    implement(&bounds, &register, &more(item, &register), |method| {
        let arms = item.variants.iter().filter_map(|variant| arm(variant, &bound, method));
        match_self(item, arms.chain([quote!(_ => {})]))
    })
}

/// `Instruction::__reads_volatile`: asks the type of register, or else the wrapped instructions.
pub fn reads_volatile(item: &Item) -> TokenStream {
    let body = match from_isa(item, item.options.register.as_ref(), "Register") {
        Some(register) => quote! {
            use __ptx::{MayBeVolatile as _, NeverVolatile as _};
            (&__ptx::Operands::<Self, #register>::new(self)).__any_volatile()
        },
        None if item.wrapped_variants().next().is_none() => return TokenStream::new(),
        None => {
            let arms = item.wrapped_variants().map(|(variant, wrapped)| {
                let (pattern, inner) = around_inner(variant, wrapped);
                quote!(#pattern => __ptx::Instruction::__reads_volatile(#inner),)
            });
            match_self(item, arms.chain([quote!(_ => false,)]))
        }
    };
    quote!(#[inline] fn __reads_volatile(&self) -> __ptx::bool { #body })
}

/// See [`super::fallback`].
pub fn fallback(item: &Item) -> TokenStream {
    if expand(item).is_empty() {
        return TokenStream::new();
    }
    let bounds = Bounds::with_parameter(item, parse_quote!(__R));
    implement(&bounds, &quote!(__R), &TokenStream::new(), |_| TokenStream::new())
}

/// Whether its roles, or those of what it wraps, can be worth asking about.
fn may_write(item: &Item) -> bool {
    let writes = |field: &Field| field.has_role(Role::Def) || field.has_role(Role::DefUse);
    item.variants
        .iter()
        .any(|variant| variant.form().is_none_or(|form| form.fields.iter().any(writes)))
}

fn can_hold_registers(field: &Field) -> bool {
    field.usage.is_operand && !types::is_integer(&field.ty)
}

fn implement(
    bounds: &Bounds<'_>,
    register: &TokenStream,
    more: &TokenStream,
    body: impl Fn(&str) -> TokenStream,
) -> TokenStream {
    let (header, visit, visit_mut) =
        (bounds.implement(quote!(__ptx::Registers<#register>)), body("visit"), body("visit_mut"));
    quote! {
        #header {
            fn visit(&self, __access: __ptx::Access, __visit: &mut dyn __ptx::FnMut(&#register, __ptx::Access)) { #visit }
            fn visit_mut(&mut self, __access: __ptx::Access, __visit: &mut dyn __ptx::FnMut(&mut #register, __ptx::Access)) { #visit_mut }
            #more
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
                Some(Role::Def) => quote!(__ptx::Access::Def),
                Some(Role::DefUse) => quote!(__ptx::Access::DefUse),
                Some(Role::Address) => quote!(__ptx::Access::Use),
                _ => quote!(__access),
            };
            let value = binding(form, index);
            let Some(own) = &field.options.access else { return visit(&field.ty, &value, access) };
            let (method, own) = (syn::Ident::new(method, value.span()), with_fields(form, own));
            quote_spanned!(value.span()=> __ptx::FieldAccess::#method(#own, #value, __visit);)
        })
        .collect();
    let names_fields = form.fields.iter().any(|field| field.options.access.is_some());
    let pattern =
        pattern(variant, form, |index| names_fields || can_hold_registers(&form.fields[index]));
    (!steps.is_empty()).then(|| quote!(#pattern => { #(#steps)* }))
}

/// An operand is a plain register where it prints one field and nothing else, and that field is.
fn plain(item: &Item, register: &TokenStream) -> TokenStream {
    let arms = item.forms().filter_map(|(variant, form)| {
        let ([Node::Field(place, _)], [field]) = (&form.nodes[..], &form.fields[..]) else {
            return None;
        };
        let is_bare =
            place.part.is_none() && can_hold_registers(field) && !field.has_role(Role::Address);
        let (pattern, value) = (pattern(variant, form, |_| true), binding(form, 0));
        is_bare
            .then(|| quote!(#pattern => __ptx::Registers::<#register>::as_plain_register(#value),))
    });
    optional_method(&quote!(fn as_plain_register(&self) -> __ptx::Option<&#register>), arms)
}

/// The operands of each form that can be a move: it has flags, a `def` and one source.
fn copied(item: &Item, register: &TokenStream) -> TokenStream {
    let arms = item.variants.iter().filter_map(|variant| {
        let form = match &variant.body {
            Body::Form(form) => form,
            Body::Wrapped(wrapped) => {
                let (pattern, inner) = around_inner(variant, wrapped);
                return Some(quote!(#pattern => __ptx::Registers::<#register>::__copied(#inner),));
            }
        };
        if variant.options.flags.is_empty() && item.is_enum {
            return None;
        }
        let holds = |index: usize| can_hold_registers(&form.fields[index]);
        let role = |index: usize| form.fields[index].options.role;
        let (sources, others): (Vec<_>, Vec<_>) = (0..form.fields.len())
            .filter(|&index| holds(index))
            .partition(|&index| role(index).is_none());
        let (&[dst], &[src]) = (&others[..], &sources[..]) else { return None };
        let pattern = pattern(variant, form, holds);
        (role(dst) == Some(Role::Def)).then(|| {
            let (dst, src) = (binding(form, dst), binding(form, src));
            quote!(#pattern => __ptx::Some((#dst, #src)),)
        })
    });
    optional_method(&quote!(fn __copied(&self) -> __ptx::Copied<'_, #register>), arms)
}
