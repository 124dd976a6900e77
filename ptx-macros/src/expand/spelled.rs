//! Everything for an enum of spellings. The traits look its variants up in one table.

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};

use super::bounds::Bounds;
use super::{from_isa, index, packed, parse, print, registers, shown_at};
use crate::model::{Item, Node, Variant};
use crate::syntax::options::Kind;
use crate::syntax::rules::Consequence;

fn text(variant: &Variant) -> String {
    variant.form().into_iter().flat_map(|form| &form.nodes).filter_map(Node::text).collect()
}

pub fn expand(item: &Item) -> TokenStream {
    let (bounds, name) = (Bounds::new(item), &item.name);
    let paths: Vec<_> = item.variants.iter().map(|variant| &variant.path).collect();
    let positions: Vec<_> = (0..paths.len()).map(index).collect();
    let spellings = item.variants.iter().enumerate().map(|(position, variant)| {
        let text = text(variant);
        let (padded, choice) =
            (print::padded(&text), index(if text.is_empty() { 0 } else { position + 1 }));
        quote!(__ptx::Spelling { text: #text, padded: #padded, choice: #choice })
    });
    let is_dotted =
        item.variants.iter().map(text).all(|text| text.is_empty() || text.starts_with('.'));
    let ends = [b' ', b'.'].map(|end| {
        let is_inside = |variant| text(variant).bytes().skip(1).any(|byte| byte == end);
        if item.variants.iter().any(is_inside) { 0 } else { end }
    });
    let kind = match item.options.kind {
        Some(Kind::Register) => quote!(Register),
        Some(Kind::Modifier) => quote!(Modifier),
        _ => quote!(Keyword),
    };
    let parse = item.parses().then(|| {
        let from_str = parse::from_str(&bounds, &quote!(__ptx::None));
        quote! {
            impl __ptx::Parse for #name {
                const BRINGS_DOT: __ptx::bool = #is_dotted;
                const SPELLED_AS: __ptx::Option<&'static __ptx::Spellings> = __ptx::Some(&__SPELLINGS);

                #[inline]
                fn parse(__p: &mut __ptx::Parser<'_>) -> __ptx::Result<Self, __ptx::Mismatch> {
                    __p.__spelling(&__SPELLINGS, |__position| match __position {
                        #(#positions => __ptx::Some(#paths),)*
                        _ => __ptx::None,
                    })
                }
            }
            #from_str
        }
    });
    let others = [
        print::display(&bounds),
        bits(item),
        bytes(item),
        requirements(item),
        cpu(item),
        registers::expand(item),
    ];
    quote! {
        static __SPELLINGS: __ptx::Spellings = __ptx::Spellings::new(&[#(#spellings),*], [#(#ends),*]);

        impl #name {
            #[inline]
            const fn __position(&self) -> __ptx::usize {
                match *self { #(#paths => #positions,)* }
            }

            #[doc(hidden)]
            #[track_caller]
            pub const fn __mask(mut __values: &[Self]) -> __ptx::u128 {
                let mut __mask = 0;
                while let [__value, __rest @ ..] = __values {
                    __mask |= __SPELLINGS.bit(__value.__position());
                    __values = __rest;
                }
                __mask
            }
        }

        impl __ptx::Spelled for #name {
            const ALL: &'static [Self] = &[#(#paths),*];
            const SPELLINGS: &'static __ptx::Spellings = &__SPELLINGS;

            fn spelling(&self) -> &'static __ptx::str { __SPELLINGS.get(self.__position()).text }
        }

        impl __ptx::Choice for #name {
            #[inline]
            fn choice(&self) -> __ptx::u16 { __SPELLINGS.get(self.__position()).choice }
        }

        impl __ptx::Print for #name {
            #[inline]
            fn print(&self, __p: &mut __ptx::Printer<'_>) {
                __p.__spelling(__ptx::TokenKind::#kind, __SPELLINGS.get(self.__position()));
            }

            #[inline]
            fn brings_dot(&self) -> __ptx::bool { #is_dotted }

            #[inline]
            fn choice_in_option(&self) -> __ptx::u16 { __ptx::Choice::choice(self) }
        }

        #parse
        #(#others)*
    }
}

fn bits(item: &Item) -> TokenStream {
    if !item.has_spelled_bits() {
        return TokenStream::new();
    }
    let paths: Vec<_> = item.variants.iter().map(|variant| &variant.path).collect();
    packed::conversions(
        item,
        &quote!(0 #(| #paths as __ptx::u64)*),
        &quote!(match *self { #(#paths => #paths as __ptx::u64,)* }),
        &quote!(#(if bits == #paths as __ptx::u64 { return __ptx::Some(#paths); })* __ptx::None),
    )
}

fn bytes(item: &Item) -> TokenStream {
    if !item.encodes() {
        return TokenStream::new();
    }
    let (name, what) = (&item.name, format!("`{}` number", item.name));
    let paths: Vec<_> = item.variants.iter().map(|variant| &variant.path).collect();
    let numbers: Vec<_> =
        item.variants.iter().map(|variant| Literal::u32_unsuffixed(variant.number)).collect();
    let empty = item.variants.iter().find(|variant| text(variant).is_empty());
    let omitted = empty
        .or_else(|| item.variants.iter().find(|variant| variant.is_default))
        .map(|variant| &variant.path);
    let (is_omitted, omitted) = (omitted.iter(), omitted.iter());
    quote! {
        impl __ptx::Encode for #name {
            fn encode(&self, __e: &mut __ptx::Encoder<'_>) {
                __e.unsigned(match *self { #(#paths => #numbers,)* });
            }

            #(#[inline] fn is_omitted(&self) -> __ptx::bool { match self { #is_omitted => true, _ => false } })*
        }

        impl __ptx::Decode for #name {
            #[inline]
            fn decode(__d: &mut __ptx::Decoder<'_>) -> __ptx::Result<Self, __ptx::DecodeError> {
                __d.convert(#what, |__number| match __number { #(#numbers => __ptx::Some(#paths),)* _ => __ptx::None })
            }

            #(#[inline] fn omitted() -> __ptx::Option<Self> { __ptx::Some(#omitted) })*
        }
    }
}

fn requirements(item: &Item) -> TokenStream {
    let arm = |variant: &Variant| {
        let (path, text) = (&variant.path, text(variant));
        let requirements = variant.options.rules.iter().filter_map(|rule| match &rule.then {
            Consequence::Requires(requirement) => {
                Some(quote_spanned!(shown_at(requirement)=> __c.require(#text, #requirement);))
            }
            _ => None,
        });
        (!variant.options.rules.is_empty()).then(|| quote!(#path => { #(#requirements)* }))
    };
    let arms: Vec<_> = item.variants.iter().filter_map(arm).collect();
    if arms.is_empty() {
        return TokenStream::new();
    }
    let (name, context) = (
        &item.name,
        from_isa(item, item.options.context.as_ref(), "Context").unwrap_or_else(|| quote!(())),
    );
    quote! {
        impl __ptx::Validate<#context> for #name {
            fn check_rules(&self, __c: &mut __ptx::Checker<'_, #context>) {
                match self { #(#arms)* _ => {} }
            }
        }
    }
}

fn cpu(item: &Item) -> TokenStream {
    let (name, names) = (&item.name, item.variants.iter().map(text));
    if item.options.kind != Some(Kind::Cpu) {
        return TokenStream::new();
    }
    quote! {
        impl __ptx::Cpu for #name {
            const NAMES: &'static [&'static __ptx::str] = &[#(#names),*];

            #[inline]
            fn index(self) -> __ptx::usize { self.__position() }
        }
    }
}
