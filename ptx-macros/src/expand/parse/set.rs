//! The parser of a set: an index of its syntaxes, and a function that reads one by its number.
//!
//! Each variant is one syntax, and its position is that number.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::pieces::ordered;
use super::reader::{ensured, reader};
use super::start;
use crate::expand::bounds::Bounds;
use crate::expand::{around_inner, index, shown_at};
use crate::model::{Body, Item, Variant, Wrapped};

/// The body of `Overloads::read`.
pub fn search(item: &Item) -> TokenStream {
    let starts = item.variants.iter().map(|variant| match &variant.body {
        Body::Form(form) => start::of_form(form),
        Body::Wrapped(_) if variant.nested().is_some() => quote!(__ptx::Start::NESTED),
        Body::Wrapped(wrapped) => {
            let instance = &wrapped.instance;
            let inner = quote_spanned!(shown_at(instance)=> <#instance as __ptx::Form>::START);
            let own = start::arguments(&variant.mnemonic, 0);
            quote!(#inner.wrapped(#own))
        }
    });
    // A link for each syntax, and one for each bucket.
    let links = item.variants.len() + (2 * item.variants.len()).next_power_of_two();
    let ordered = ordered(item);
    quote! {
        const __STARTS: &[__ptx::Start] = &[#(#starts),*];
        static __INDEX: __ptx::Index =
            __ptx::Index { starts: __STARTS, links: &__ptx::chains::<#links>(__STARTS), ordered: #ordered };
        __p.__set(&__INDEX, __s, Self::__read)
    }
}

/// `__read`, and a function for each variant that has a template.
pub fn readers(item: &Item, bounds: &Bounds<'_>) -> TokenStream {
    let (mut functions, mut table) = (TokenStream::new(), TokenStream::new());
    for (position, variant) in item.variants.iter().enumerate() {
        let Some(form) = variant.form() else { continue };
        let (name, body) =
            (format_ident!("__read_{position}"), reader(item, position, variant, form));
        functions.extend(quote! {
            fn #name(__p: &mut __ptx::Parser<'_>, __s: &mut __ptx::Search, __opcode: &'static __ptx::OpcodeInfo) -> __ptx::Option<Self> { #body }
        });
        let position = index(position);
        table.extend(quote!(#position => Self::#name,));
    }
    // A call through a table keeps the optimiser from merging all readers into one huge function.
    let own = match table.is_empty() {
        true => quote!(__ptx::None),
        false => quote!({
            let __reader: fn(&mut __ptx::Parser<'_>, &mut __ptx::Search, &'static __ptx::OpcodeInfo) -> __ptx::Option<Self> =
                match __syntax { #table _ => return __ptx::None };
            __reader(__p, __s, __opcode)
        }),
    };
    let wrapped = by_wrapped_type(item).into_iter().map(|variants| wrapped_arm(item, &variants));
    let inherent = bounds.inherent();
    quote! {
        #inherent {
            fn __read(__syntax: __ptx::usize, __p: &mut __ptx::Parser<'_>, __s: &mut __ptx::Search) -> __ptx::Option<Self> {
                let __opcode = &__OPCODES[__syntax];
                match __syntax { #(#wrapped)* _ => #own }
            }

            #functions
        }
    }
}

type Member<'a> = (usize, &'a Variant, &'a Wrapped);

/// The variants that wrap or nest, those of one type together.
fn by_wrapped_type(item: &Item) -> Vec<Vec<Member<'_>>> {
    let (mut groups, mut known) = (Vec::new(), HashMap::new());
    for (position, variant) in item.variants.iter().enumerate() {
        let Some(wrapped) = variant.wrapped() else { continue };
        let apart = (!variant.options.limits.is_empty()).then_some(position);
        let key = (wrapped.ty.to_token_stream().to_string(), apart);
        let group = *known.entry(key).or_insert(groups.len());
        groups.resize_with(groups.len().max(group + 1), Vec::new);
        groups[group].push((position, variant, wrapped));
    }
    groups
}

/// Reads a wrapped type, and puts it in the variant that `__syntax` names.
fn wrapped_arm(item: &Item, members: &[Member<'_>]) -> TokenStream {
    let [others @ .., (position, last, wrapped)] = members else { return TokenStream::new() };
    let (ty, (mut value, inner)) = (&wrapped.ty, around_inner(last, wrapped));
    if !others.is_empty() {
        let arms = others.iter().map(|(position, variant, own)| {
            let (position, path, member) = (index(*position), &variant.path, &own.member);
            quote!(#position => #path { #member: #inner },)
        });
        value = quote!(match __syntax { #(#arms)* _ => #value });
    }
    let positions = members.iter().map(|(position, ..)| index(*position));
    let start = last.has_limits().then(|| quote!(let __start = __p.position();));
    let read = quote_spanned!(inner.span()=> <#ty as __ptx::Overloads>::read(__p, __s, __opcode));
    let result = ensured(item, *position, last, &value);
    quote! {
        #(#positions)|* => {
            #start
            match #read { __ptx::Some(#inner) => { #result } __ptx::None => __ptx::None }
        }
    }
}
