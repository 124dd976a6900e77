//! `Targets` and `Jump`: where a branch goes, its opposite, and how to build one.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::{Type, parse_quote};

use super::bounds::Bounds;
use super::{around_inner, binding, construct, members, pattern, shown_at};
use crate::model::{Body, Field, Form, Item, Variant, types};
use crate::syntax::options::Role;

pub fn expand(item: &Item) -> TokenStream {
    let (label, mut bounds) = label_and_bounds(item);
    let targets = quote!(__ptx::Targets<#label>);
    let mut seen = HashSet::new();
    for (_, wrapped) in item.wrapped_variants() {
        if seen.insert(wrapped.ty.to_token_stream().to_string()) {
            bounds.add(&wrapped.ty, &targets);
        }
    }
    let method = |signature, otherwise, arm: &dyn Fn(&Variant) -> Option<TokenStream>| {
        let arms = members::joined(item, item.variants.iter().filter_map(arm));
        (!arms.is_empty())
            .then(|| quote!(#[inline] #signature { match self { #arms _ => #otherwise } }))
    };
    let methods = [
        method(
            quote!(fn visit_targets<'__a>(&'__a self, __visit: &mut dyn __ptx::FnMut(&'__a #label))),
            quote!({}),
            &|variant| visit(variant, &quote!(<_ as #targets>::visit_targets)),
        ),
        method(
            quote!(fn visit_targets_mut(&mut self, __visit: &mut dyn __ptx::FnMut(&mut #label))),
            quote!({}),
            &|variant| visit(variant, &quote!(<_ as #targets>::visit_targets_mut)),
        ),
        method(quote!(fn reverse(&mut self) -> __ptx::bool), quote!(false), &|variant| {
            reverse(variant, &targets)
        }),
    ];
    for (variant, form) in item.forms() {
        for field in &form.fields {
            let ty = &field.ty;
            if variant.options.opposite.is_some() {
                bounds.add(ty, quote!(__ptx::clone::Clone));
            } else if field.options.condition.is_some() {
                bounds.add(ty, quote!(__ptx::clone::Clone + __ptx::Not<Output = #ty>));
            }
        }
    }
    let (header, jump) = (bounds.implement(&targets), jump(item));
    quote!(#header { #(#methods)* } #jump)
}

/// An item that names no label has the labels of whichever type its members have.
fn label_and_bounds(item: &Item) -> (TokenStream, Bounds<'_>) {
    let bounds = Bounds::new(item);
    let own = bounds.fields().find(|field| field.has_role(Role::Target)).map(label_in);
    match item.options.label.as_ref().or(own) {
        Some(label) => (label.to_token_stream(), bounds),
        None => (quote!(__L), Bounds::with_parameter(item, parse_quote!(__L))),
    }
}

/// The type of one label of a field that holds one, or an option or a list of them.
fn label_in(field: &Field) -> &Type {
    types::list_item(&field.ty).unwrap_or_else(|| types::without_option(&field.ty))
}

fn visit(variant: &Variant, method: &TokenStream) -> Option<TokenStream> {
    let form = match &variant.body {
        Body::Form(form) => form,
        Body::Wrapped(wrapped) => {
            let (pattern, inner) = around_inner(variant, wrapped);
            return Some(quote!(#pattern => #method(#inner, __visit),));
        }
    };
    for_fields(
        variant,
        form,
        |field| field.has_role(Role::Target),
        |field, value| {
            if field.is_option() {
                quote_spanned!(value.span()=> if let __ptx::Some(__label) = #value { __visit(__label); })
            } else if types::list_item(&field.ty).is_some() {
                quote_spanned!(value.span()=> for __label in #value { __visit(__label); })
            } else {
                quote_spanned!(value.span()=> __visit(#value);)
            }
        },
    )
    .map(|(pattern, steps)| quote!(#pattern => { #steps }))
}

/// A pattern that binds the wanted fields, and a step for each. `None` if there are none.
fn for_fields(
    variant: &Variant,
    form: &Form,
    is_wanted: fn(&Field) -> bool,
    step: fn(&Field, syn::Ident) -> TokenStream,
) -> Option<(TokenStream, TokenStream)> {
    let wanted = form.fields.iter().enumerate().filter(|(_, field)| is_wanted(field));
    let steps: TokenStream =
        wanted.map(|(index, field)| step(field, binding(form, index))).collect();
    (!steps.is_empty())
        .then(|| (pattern(variant, form, |index| is_wanted(&form.fields[index])), steps))
}

fn reverse(variant: &Variant, targets: &TokenStream) -> Option<TokenStream> {
    match (&variant.body, &variant.options.opposite) {
        (Body::Form(form), None) => {
            let negate = |_: &Field, value: syn::Ident| quote_spanned!(value.span()=> *#value = !__ptx::clone::Clone::clone(&*#value););
            for_fields(variant, form, |field| field.options.condition.is_some(), negate)
                .map(|(pattern, steps)| quote!(#pattern => { #steps true }))
        }
        (Body::Form(form), Some(opposite)) => {
            let (path, all) = (&variant.path, form.fields.iter().chain(&form.skipped));
            let (members, values): (Vec<_>, Vec<_>) = all
                .enumerate()
                .map(|(index, field)| {
                    (&field.member, quote::format_ident!("__f{index}", span = shown_at(&field.ty)))
                })
                .unzip();
            Some(quote!(#path { #(#members: #values),* } => {
                *self = Self::#opposite { #(#members: __ptx::clone::Clone::clone(&*#values)),* };
                true
            }))
        }
        (Body::Wrapped(wrapped), opposite) => {
            let ((pattern, inner), member) = (around_inner(variant, wrapped), &wrapped.member);
            Some(match opposite {
                None => quote!(#pattern => <_ as #targets>::reverse(#inner),),
                Some(opposite) => quote!(#pattern => {
                    *self = Self::#opposite { #member: __ptx::clone::Clone::clone(&*#inner) };
                    true
                }),
            })
        }
    }
}

fn jump(item: &Item) -> Option<TokenStream> {
    let variant = item.variants.iter().find(|variant| variant.options.jump.is_some())?;
    let (label, mut bounds) = label_and_bounds(item);
    let value = match &variant.body {
        Body::Form(form) => {
            let values = form.fields.iter().map(|field| match field.has_role(Role::Target) {
                true => quote!(__label),
                false => quote_spanned!(shown_at(&field.ty)=> __ptx::Default::default()),
            });
            for field in form.fields.iter().filter(|field| !field.has_role(Role::Target)) {
                bounds.add(&field.ty, quote!(__ptx::Default));
            }
            bounds.add_for_construction();
            construct(variant, form, values)
        }
        Body::Wrapped(wrapped) => {
            let (path, member, ty) = (&variant.path, &wrapped.member, &wrapped.ty);
            bounds.add(ty, quote!(__ptx::Jump<#label>));
            quote_spanned!(shown_at(ty)=> #path { #member: <#ty as __ptx::Jump<#label>>::jump(__label) })
        }
    };
    let header = bounds.implement(quote!(__ptx::Jump<#label>));
    Some(quote!(#header { fn jump(__label: #label) -> Self { #value } }))
}
