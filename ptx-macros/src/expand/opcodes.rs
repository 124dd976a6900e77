//! The opcode enum of a set: its variants without their operands.

use proc_macro2::{Literal, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::Ident;

use super::bounds::Bounds;
use super::{around_inner, index, instruction, match_self, shown_at};
use crate::model::{Item, Variant, Wrapped};

fn name(item: &Item) -> Ident {
    item.options.opcode.clone().unwrap_or_else(|| format_ident!("{}Opcode", item.name))
}

fn nested_opcode(wrapped: &Wrapped, runtime: &TokenStream) -> TokenStream {
    let instance = &wrapped.instance;
    quote_spanned!(shown_at(instance)=> <#instance as #runtime::Form>::Nested)
}

pub fn declare(item: &Item) -> TokenStream {
    let (name, visibility, runtime) = (name(item), &item.visibility, item.options.runtime());
    let runtime = quote!(#runtime::__private);
    let variants = item.variants.iter().map(|variant| {
        let doc = if variant.summary.is_empty() {
            format!("`{}`.", variant.name)
        } else {
            plain(&variant.summary)
        };
        let mut name = variant.name.clone();
        // A lint about the name has been given for the set.
        name.set_span(Span::call_site().located_at(name.span()));
        let inner = variant.nested().map(|wrapped| nested_opcode(wrapped, &runtime)).into_iter();
        quote!(#[doc = #doc] #name #((#inner))*,)
    });
    let doc = format!("The instructions of [`{}`] without their operands.", item.name);
    let non_exhaustive = item.is_non_exhaustive.then(|| quote!(#[non_exhaustive]));
    quote! {
        #[doc = #doc]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(dead_code, deprecated, non_camel_case_types, clippy::all, clippy::pedantic)]
        #non_exhaustive
        #visibility enum #name { #(#variants)* }
    }
}

/// A summary without its links, which may be relative to the set.
fn plain(summary: &str) -> String {
    if summary.contains("Self::") { summary.replace(['[', ']'], "") } else { summary.into() }
}

pub fn expand(item: &Item, bounds: &Bounds<'_>) -> TokenStream {
    let (opcode, header) = (name(item), bounds.implement(quote!(__ptx::InstructionSet)));
    let as_member = bounds.implement(quote!(__ptx::Form));
    let of_self = match_self(
        item,
        item.variants.iter().map(|variant @ Variant { name, path, .. }| match variant.nested() {
            Some(wrapped) => {
                let (pattern, inner) = around_inner(variant, wrapped);
                quote!(#pattern => #opcode::#name(__ptx::Form::nested(#inner)),)
            }
            None => quote!(#path { .. } => #opcode::#name,),
        }),
    );
    let own = || item.variants.iter().filter(|variant| variant.nested().is_none());
    let (own_paths, own_numbers) = (
        own().map(|variant| &variant.path),
        own().map(|variant| Literal::u32_unsuffixed(variant.number)),
    );
    let paths = item.variants.iter().map(|variant| &variant.path);
    let numbers = item.variants.iter().map(|variant| Literal::u32_unsuffixed(variant.number));
    // A table compiles faster than a `match`.
    let number = match has_nested(item) || item.variants.is_empty() {
        true => quote!(match self { #(#paths { .. } => #numbers,)* }),
        false => quote!((&[#(#numbers),*])[self as __ptx::usize]),
    };
    let (all, info, conversions) = (all(item), info(item), instruction::conversions(item));
    quote! {
        #header {
            type Opcode = #opcode;

            #[inline]
            fn opcode(&self) -> #opcode { #of_self }
        }

        #as_member {
            type Nested = #opcode;
            const INFO: &'static __ptx::OpcodeInfo = &__ptx::OpcodeInfo::__NONE;

            #[inline]
            fn nested(&self) -> #opcode { __ptx::InstructionSet::opcode(self) }

            #[inline]
            fn flag_bits(&self, _: __ptx::u64) -> __ptx::u64 { __ptx::Flags::bits(__ptx::Instruction::flags(self)) }
        }

        #conversions

        impl #opcode {
            // Under a name that no variant hides.
            const __ALL: &'static [Self] = &#all;

            /// Every opcode in the order of declaration, those of nested sets included.
            pub const ALL: &'static [Self] = Self::__ALL;

            /// Its description. For an opcode of a nested set, that set's.
            #[inline]
            #[must_use]
            pub const fn info(self) -> &'static __ptx::OpcodeInfo { #info }

            /// The first word of its text.
            #[must_use]
            pub const fn mnemonic(self) -> &'static __ptx::str { self.info().mnemonic() }

            /// Its TSFlags.
            #[inline]
            #[must_use]
            pub const fn flags(self) -> __Flags { <<__Flags as __ptx::Flags>::Maker>::__from_trusted_bits(self.info().flag_bits()) }

            /// Its number in portable bytes. All opcodes of a nested set share one.
            #[must_use]
            pub const fn number(self) -> __ptx::u32 { #number }

            /// The opcode with this number, unless there is none or the number is a nested set's.
            #[must_use]
            pub const fn from_number(number: __ptx::u32) -> __ptx::Option<Self> {
                match number { #(#own_numbers => __ptx::Some(#own_paths),)* _ => __ptx::None }
            }
        }

        impl __ptx::Opcode for #opcode {
            const ALL: &'static [Self] = #opcode::__ALL;

            #[inline]
            fn info(self) -> &'static __ptx::OpcodeInfo { #opcode::info(self) }
            fn number(self) -> __ptx::u32 { #opcode::number(self) }
        }
    }
}

fn has_nested(item: &Item) -> bool {
    item.variants.iter().any(|variant| variant.nested().is_some())
}

fn info(item: &Item) -> TokenStream {
    if !has_nested(item) && !item.variants.is_empty() {
        return quote!(&__OPCODES[self as __ptx::usize]);
    }
    let arms = item.variants.iter().enumerate().map(|(position, variant)| {
        let (path, position) = (&variant.path, index(position));
        match variant.nested() {
            Some(_) => quote!(#path(__inner) => __inner.info(),),
            None => quote!(#path => &__OPCODES[#position],),
        }
    });
    quote!(match self { #(#arms)* })
}

fn all(item: &Item) -> TokenStream {
    let paths = item.variants.iter().map(|variant| &variant.path);
    if !has_nested(item) {
        return quote!([#(#paths),*]);
    }
    let inner = |variant: &Variant| {
        variant
            .nested()
            .map(|wrapped| nested_opcode(wrapped, &quote!(__ptx)))
            .map(|opcode| quote!(<#opcode as __ptx::Opcode>::ALL))
    };
    let counts = item
        .variants
        .iter()
        .map(|variant| inner(variant).map_or_else(|| quote!(1), |all| quote!(#all.len())));
    let opcode = name(item);
    let steps =
        item.variants.iter().map(|variant| (&variant.name, inner(variant))).map(
            |step| match step {
                (name, Some(all)) => quote! {
                    if __index < #all.len() { break #opcode::#name(#all[__index]); }
                    __index -= #all.len();
                },
                (name, None) => quote!(if __index == 0 { break #opcode::#name; } __index -= 1;),
            },
        );
    quote!({
        const fn __nth(mut __index: __ptx::usize) -> #opcode { loop { #(#steps)* } }
        const __COUNT: __ptx::usize = 0 #(+ #counts)*;
        let mut __all = [const { __nth(0) }; __COUNT];
        let mut __index = 0;
        while __index < __COUNT {
            __all[__index] = __nth(__index);
            __index += 1;
        }
        __all
    })
}
