//! Everything for an enum of spellings. The traits look its variants up in one table.

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};

use super::bounds::Bounds;
use super::{from_isa, index, packed, parse, print, registers, shown_at};
use crate::model::{Item, Variant};
use crate::syntax::options::Kind;
use crate::syntax::rules::{Consequence, Requirement};
use crate::word::{BUCKETS, bucket, fold};

fn text(variant: &Variant) -> String {
    variant.texts().next().unwrap_or_default()
}

pub fn expand(item: &Item) -> TokenStream {
    let (bounds, name) = (Bounds::new(item), &item.name);
    let paths: Vec<_> = item.variants.iter().map(|variant| &variant.path).collect();
    let positions: Vec<_> = (0..paths.len()).map(index).collect();
    // The other spellings follow the printed ones.
    let others =
        item.variants.iter().enumerate().flat_map(|(position, variant)| {
            variant.texts().skip(1).map(move |text| (text, position))
        });
    let (texts, owners): (Vec<_>, Vec<_>) =
        item.variants.iter().map(text).zip(0..).chain(others).unzip();
    let is_dotted = texts.iter().all(|text| text.is_empty() || text.starts_with('.'));
    let table = table(&texts, &owners, is_dotted, item.options.kind == Some(Kind::Modifier));
    // A bit for "absent", one for each variant, and one for what lies beyond.
    let words = index((paths.len() + 2).div_ceil(64));
    let kind = match item.options.kind {
        Some(Kind::Register) => quote!(Register),
        Some(Kind::Modifier) => quote!(Modifier),
        _ => quote!(Keyword),
    };
    let parse = item.parses().then(|| {
        let from_str = parse::from_str(item, &bounds);
        let (positions, paths) = ((0..owners.len()).map(index), owners.iter().map(|&owner| paths[owner]));
        let edges = texts.iter().fold(0, |edges, text| edges | parse::edges_of_text(text));
        quote! {
            impl __ptx::Parse for #name {
                const BRINGS_DOT: __ptx::bool = #is_dotted;
                const __SHAPE: __ptx::Shape = __ptx::Shape::spelled(&__SPELLINGS, #is_dotted, #edges);

                #[inline]
                fn parse(__p: &mut __ptx::Parser<'_>) -> __ptx::Result<Self, __ptx::Mismatch> {
                    __p.__spelled(&__SPELLINGS)
                }

                #[inline]
                fn __spelled(__position: __ptx::Option<__ptx::usize>) -> __ptx::Option<Self> {
                    match __position {
                        #(__ptx::Some(#positions) => __ptx::Some(#paths),)*
                        _ => __ptx::None,
                    }
                }
            }
            #from_str
        }
    });
    let others = [
        print::display(item, &bounds),
        bits(item),
        bytes(item),
        requirements(item),
        cpu(item),
        registers::expand(item),
    ];
    quote! {
        static __SPELLINGS: __ptx::Spellings = #table;

        impl #name {
            #[inline]
            const fn __position(&self) -> __ptx::usize {
                match *self { #(#paths => #positions,)* }
            }

            #[doc(hidden)]
            pub const fn __choices(mut __lists: &[&[Self]], __or_absent: __ptx::bool, __is_negated: __ptx::bool) -> [__ptx::u64; #words] {
                let mut __bits = [0; #words];
                while let &[mut __values, ref __rest @ ..] = __lists {
                    while let [__value, __more @ ..] = __values {
                        __SPELLINGS.add_choice(__value.__position(), &mut __bits);
                        __values = __more;
                    }
                    __lists = __rest;
                }
                __ptx::Choices::finish(__bits, __or_absent, __is_negated)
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

/// The `Spellings` of `texts`, filed in chains by two bytes that tell them apart, the longest first.
/// `owners` has the variant of each.
fn table(texts: &[String], owners: &[usize], is_dotted: bool, is_modifier: bool) -> TokenStream {
    let mut filed: Vec<_> = texts.iter().map(String::as_bytes).enumerate().collect();
    let empty = texts.iter().position(String::is_empty).map(index);
    filed.retain(|(_, text)| !text.is_empty());
    filed.sort_by_key(|(_, text)| text.len());
    let shortest = filed.first().map_or(&[][..], |(_, text)| text);
    let is_shared =
        |&at: &usize| filed.iter().all(|(_, text)| fold(text[at]) == fold(shortest[at]));
    let first = (0..shortest.len().min(256).saturating_sub(2)).take_while(is_shared).count();
    let second = first + usize::from(shortest.len() > 1);

    let (mut chains, mut next) = ([None; BUCKETS], vec![None; texts.len()]);
    for &(position, text) in &filed {
        next[position] = chains[bucket(text[first], text[second])].replace(position);
    }
    let list = texts.iter().zip(next).enumerate().map(|(position, (text, next))| {
        let (padded, next) = (print::padded(text), index(next.unwrap_or(u16::MAX.into())));
        let choice =
            index(if texts[owners[position]].is_empty() { 0 } else { owners[position] + 1 });
        quote!(__ptx::Spelling { text: #text, padded: #padded, choice: #choice, next: #next })
    });
    let (firsts, telling) = (chains.into_iter().flatten().map(index), [first, second].map(index));
    let empty = empty.map_or_else(|| quote!(__ptx::None), |empty| quote!(__ptx::Some(#empty)));
    let printed = index(owners.iter().max().map_or(0, |last| last + 1));
    let has_blank = texts.iter().any(|text| text.bytes().any(|byte| byte <= b' '));
    quote!(__ptx::Spellings::new(&[#(#list),*], #printed, &[#(#firsts),*], [#(#telling),*], #empty, [#is_dotted, #has_blank, #is_modifier]))
}

fn bits(item: &Item) -> TokenStream {
    if !item.has_spelled_bits() {
        return TokenStream::new();
    }
    let paths: Vec<_> = item.variants.iter().map(|variant| &variant.path).collect();
    packed::conversions(
        item,
        &quote!(&__ptx::Numbers::of_values(&[#(#paths as __ptx::u64),*])),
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
            Consequence::Requires(Requirement { value: requirement, .. }) => {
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
