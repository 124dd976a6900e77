//! `Registers`: lists each operand with the access that its role implies. The runtime finds the
//! registers and the symbols in them.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::parse_quote;

use super::bounds::Bounds;
use super::rules::with_fields;
use super::{
    around_inner, binding, from_isa, guards, match_self, optional_method, pattern, shown_at, views,
};
use crate::model::{Body, Field, Item, Node, Variant, types};
use crate::syntax::options::{Kind, Role};
use crate::syntax::view::Implicit;

pub fn expand(item: &Item) -> TokenStream {
    let named = from_isa(item, item.options.register.as_ref(), "Register");
    let (register, mut bounds) = match named {
        _ if item.options.kind == Some(Kind::Register) => {
            let header = Bounds::new(item).implement(quote!(__ptx::Registers<Self>));
            let view = views::expand(item);
            return quote! {
                #view
                #header {
                    fn visit(&self, __access: __ptx::Access, __visit: &mut dyn __ptx::FnMut(&Self, __ptx::Access)) { __visit(self, __access) }
                    fn visit_mut(&mut self, __access: __ptx::Access, __visit: &mut dyn __ptx::FnMut(&mut Self, __ptx::Access)) { __visit(self, __access) }
                    fn as_plain_register(&self) -> __ptx::Option<&Self> { __ptx::Some(self) }
                }
            };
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
    if bounds.fields().any(|field| field.options.access.is_some()) {
        bounds.add(&parse_quote!(#register), &bound);
    }
    let method = |name: &str, receiver: TokenStream, visit: TokenStream, has_implicit: bool| {
        let name = syn::Ident::new(name, Span::call_site());
        let arms: Vec<_> = (item.variants.iter())
            .filter_map(|variant| arm(variant, &bound, &name, has_implicit))
            .collect();
        (!arms.is_empty()).then(|| {
            let body = match_self(item, arms.into_iter().chain([quote!(_ => {})]));
            quote!(fn #name(#receiver, __access: __ptx::Access, __visit: __ptx::#visit<'_, #register>) { #body })
        })
    };
    let parts = method("visit_parts", quote!(&self), quote!(VisitPart), true);
    let parts_mut = method("visit_parts_mut", quote!(&mut self), quote!(VisitPartMut), false);
    let more = if item.is_instruction() { copied(item, &register) } else { plain(item, &register) };
    let header = bounds.implement(bound);
    quote!(#header { #parts #parts_mut #more })
}

/// `Instruction::__reads_volatile`: asks the type of register, or else the wrapped instructions.
pub fn reads_volatile(item: &Item) -> TokenStream {
    let wraps = item.wrapped_variants().next().is_some();
    let uses_any = item.variants.iter().any(|variant| !variant.options.uses.is_empty());
    let body = match from_isa(item, item.options.register.as_ref(), "Register") {
        _ if !Bounds::new(item).fields().any(can_hold_registers) && !wraps && !uses_any => {
            return TokenStream::new();
        }
        Some(register) => quote! {
            use __ptx::{MayBeVolatile as _, NeverVolatile as _};
            (&__ptx::Operands::<Self, #register>::new(self)).__any_volatile()
        },
        None if !wraps => return TokenStream::new(),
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
    let header = bounds.implement(quote!(__ptx::Registers<__R>));
    quote!(#header {})
}

/// Whether its roles, or those of what it wraps, can be worth asking about.
fn may_write(item: &Item) -> bool {
    let writes = |field: &Field| field.has_role(Role::Def) || field.has_role(Role::DefUse);
    item.variants
        .iter()
        .any(|variant| variant.form().is_none_or(|form| form.fields.iter().any(writes)))
}

fn can_hold_registers(field: &Field) -> bool {
    // A register can be part of the mnemonic, as in `inc<r>`. Its role or its type tells it from a
    // modifier.
    let has_role = matches!(field.options.role, Some(Role::Def | Role::DefUse | Role::Address));
    (field.usage.is_operand || has_role || field.is_register) && !types::is_integer(&field.ty)
}

/// A visit for each of `defs(..)` and `uses(..)`.
fn implicit(variant: &Variant) -> TokenStream {
    let defs = variant.options.defs.iter().map(|each| (each, quote!(Def)));
    let all = defs.chain(variant.options.uses.iter().map(|each| (each, quote!(Use))));
    let visits = all.map(|(Implicit { register, condition }, access)| {
        let holds = condition.iter().map(|condition| guards::holds(variant, condition));
        let value = variant.form().map_or_else(|| register.clone(), |form| with_fields(form, register));
        quote_spanned!(shown_at(register)=> if true #(&& #holds)* { __visit(&(#value), __ptx::Access::#access); })
    });
    visits.collect()
}

/// Implicit registers are left out of the visit that rewrites, since no field holds them.
fn arm(
    variant: &Variant,
    bound: &TokenStream,
    method: &syn::Ident,
    has_implicit: bool,
) -> Option<TokenStream> {
    let implicit = has_implicit.then(|| implicit(variant)).filter(|visits| !visits.is_empty());
    let form = match &variant.body {
        Body::Form(form) => form,
        Body::Wrapped(wrapped) => {
            // Its parts are passed on, so that rustc builds no vtable for each opcode.
            let ((pattern, inner), ty) = (around_inner(variant, wrapped), &wrapped.ty);
            let visit = match variant.options.reads_defs {
                Some(_) => quote!(&mut |__part, __its| __visit(__part, __ptx::read_too(__its))),
                None => quote!(__visit),
            };
            let step =
                quote_spanned!(inner.span()=> <#ty as #bound>::#method(#inner, __access, #visit););
            return Some(quote!(#pattern => { #step #implicit }));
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
            let Some(own) = &field.options.access else {
                return quote_spanned!(value.span()=> __visit(#value, #access););
            };
            let own = with_fields(form, own);
            quote_spanned!(value.span()=> __ptx::FieldAccess::#method(#own, #value, __visit);)
        })
        .chain(implicit.clone())
        .collect();
    let names_fields =
        implicit.is_some() || form.fields.iter().any(|field| field.options.access.is_some());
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
    optional_method(item, &quote!(fn as_plain_register(&self) -> __ptx::Option<&#register>), arms)
}

/// The operands of each form that can be a move: it has flags, a `def` and one source.
fn copied(item: &Item, register: &TokenStream) -> TokenStream {
    let writes_one = item.variants.iter().filter(|variant| variant.options.defs.is_empty());
    let arms = writes_one.filter_map(|variant| {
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
    optional_method(item, &quote!(fn __copied(&self) -> __ptx::Copied<'_, #register>), arms)
}
