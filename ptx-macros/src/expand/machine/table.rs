//! `MachineCode`: a table of a set's encodings, and the dispatch to its formats.
//!
//! The variants that wrap one format share their code, so that an opcode costs a row and a pattern.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};

use super::format::{layouts, ops, pack, unpack};
use crate::expand::bounds::Bounds;
use crate::expand::{around_inner, index, pattern, shown_at};
use crate::model::{Body, Item, Variant};

/// Variants with their positions.
type Group<'a> = Vec<(usize, &'a Variant)>;

pub fn expand(item: &Item, bounds: &Bounds<'_>) -> TokenStream {
    let variants = &item.variants[..];
    let rows = variants.iter().enumerate().map(|(position, variant)| row(item, position, variant));
    let infos =
        if item.is_enum { quote!(&__OPCODES) } else { quote!(::core::slice::from_ref(&__ALONE)) };
    let (count, span) = (variants.len(), shown_at(&item.name));
    let all = quote_spanned!(span=> __ptx::encodings(&[#(#rows),*], #infos, __CPUS));
    let refusals = variants.iter().enumerate().map(|(position, variant)| {
        let position = index(position);
        quote_spanned!(shown_at(&variant.name)=> #position => __BUILDER.refuse(&__ENCODINGS),)
    });
    let nested = variants.iter().filter_map(Variant::nested).map(|wrapped| &wrapped.instance);

    let groups = groups(variants);
    let positions = variants.iter().enumerate().map(position_arm);
    let packs = groups.iter().filter_map(|group| pack_arm(item, group));
    let unpacks = groups.iter().map(|group| unpack_arm(item, group));
    let assemble = match variants {
        [] => quote!(__ptx::panic!()),
        _ => quote! {
            let __variant: __ptx::usize = match self { #(#positions)* };
            __ENCODINGS[__variant * __CPUS + __ptx::Cpu::index(__cpu)]
                .assemble::<__Cpu>(|__flags| match self { #(#packs)* _ => __ptx::Ok(0) })
        },
    };
    let only_nests = variants.iter().all(|variant| variant.nested().is_some());
    let inline = only_nests.then(|| quote!(#[inline]));
    let (code, table) = (
        bounds.implement(quote!(__ptx::MachineCode)),
        bounds.implement(quote!(__ptx::MachineTable)),
    );
    quote! {
        const __COUNT: __ptx::usize = #count * __CPUS #(+ <#nested as __ptx::MachineTable>::ENCODINGS.len())*;
        const __SLOTS: __ptx::usize = (2 * __COUNT + 1).next_power_of_two();
        #[allow(long_running_const_eval)]
        static __ENCODINGS: [__ptx::Encoding; __COUNT] = #all;
        #[allow(long_running_const_eval)]
        const __BUILDER: &__ptx::TableBuilder<__COUNT, __SLOTS> = &__ptx::TableBuilder::new(&__ENCODINGS);
        const _: () = match __BUILDER.culprit { #(#refusals)* _ => {} };
        static __TABLE: __ptx::Table<{ __BUILDER.group_count }, __SLOTS> = __BUILDER.finish();

        #table {
            const ENCODINGS: &'static [__ptx::Encoding] = &__ENCODINGS;

            #inline
            fn unpack(__index: __ptx::usize, __cpu: __Cpu, __word: __ptx::u128) -> __ptx::Result<Self, __ptx::DisassembleError> {
                let __encoding = &__ENCODINGS[__index];
                let __flags = __encoding.flags();
                match __encoding.variant {
                    #(#unpacks)*
                    _ => __ptx::Err(__ptx::DisassembleError::UnknownOpcode),
                }
            }
        }

        #code {
            type Cpu = __Cpu;

            #inline
            fn assemble_for(&self, __cpu: __Cpu) -> __ptx::Result<__ptx::Word, __ptx::AssembleError> { #assemble }

            fn disassemble_for(__cpu: __Cpu, __bytes: &[__ptx::u8]) -> __ptx::Result<(Self, __ptx::usize), __ptx::DisassembleError> {
                let (__index, __word, __len) = __TABLE.find(&__ENCODINGS, __ptx::Cpu::index(__cpu), __bytes)?;
                __ptx::Ok((<Self as __ptx::MachineTable>::unpack(__index, __cpu, __word)?, __len))
            }
        }
    }
}

/// Puts together the variants that wrap the same struct. Any other stands alone.
fn groups(variants: &[Variant]) -> Vec<Group<'_>> {
    let mut groups: Vec<(Option<String>, Group<'_>)> = Vec::new();
    for (position, variant) in variants.iter().enumerate() {
        let wrapped = variant.wrapped().filter(|_| variant.nested().is_none());
        let ty = wrapped.map(|wrapped| wrapped.ty.to_token_stream().to_string());
        match groups.iter_mut().find(|(other, _)| ty.is_some() && *other == ty) {
            Some((_, group)) => group.push((position, variant)),
            None => groups.push((ty, vec![(position, variant)])),
        }
    }
    groups.into_iter().map(|(_, group)| group).collect()
}

fn row(item: &Item, position: usize, variant: &Variant) -> TokenStream {
    let Some(instance) = variant.wrapped().map(|wrapped| &wrapped.instance) else {
        let (layouts, ops) = (layouts(position, variant), ops(variant));
        let layouts = if item.is_enum { quote!(const { #layouts }) } else { quote!(__LAYOUTS) };
        return quote!(__ptx::Row::Own(#layouts, #ops));
    };
    let span = shown_at(instance);
    if variant.nested().is_some() {
        return quote_spanned!(span=> __ptx::Row::Nested(<#instance as __ptx::MachineTable>::ENCODINGS));
    }
    let format = quote_spanned!(span=> <#instance as __ptx::MachineFormat>);
    let ops = if variant.options.op.is_empty() { quote!(#format::OP) } else { ops(variant) };
    quote!(__ptx::Row::Own(#format::LAYOUTS, #ops))
}

/// Gives the variant's position, or leaves the work to the set that it nests.
fn position_arm((position, variant): (usize, &Variant)) -> TokenStream {
    let (path, position) = (&variant.path, index(position));
    match variant.nested().map(|wrapped| around_inner(variant, wrapped)) {
        Some((around, inner)) => {
            quote!(#around => return __ptx::MachineCode::assemble_for(#inner, __cpu),)
        }
        None => quote!(#path { .. } => #position,),
    }
}

// Each arm is a closure, which keeps the stack frame of a large set small in a debug build.

fn pack_arm(item: &Item, group: &Group<'_>) -> Option<TokenStream> {
    let &(position, first) = group.first().filter(|(_, first)| first.nested().is_none())?;
    Some(match &first.body {
        Body::Form(form) => {
            let (pattern, pack) =
                (pattern(first, form, |_| true), pack(item, position, first, form));
            quote!(#pattern => (|| #pack)(),)
        }
        Body::Wrapped(wrapped) => {
            let (patterns, inner) = (wrappers(group), around_inner(first, wrapped).1);
            quote!(#(#patterns)|* => __ptx::MachineFormat::pack(#inner, __cpu, __flags),)
        }
    })
}

fn unpack_arm(item: &Item, group: &Group<'_>) -> Option<TokenStream> {
    let &(position, first) = group.first()?;
    let positions: Vec<_> = group.iter().map(|&(position, _)| index(position)).collect();
    let body = match &first.body {
        Body::Form(form) => unpack(item, position, first, form),
        Body::Wrapped(wrapped) => {
            let (ty, (around, inner)) = (&wrapped.ty, around_inner(first, wrapped));
            let unpack = match first.nested() {
                Some(_) => {
                    quote_spanned!(inner.span()=> <#ty as __ptx::MachineTable>::unpack(__encoding.nested as __ptx::usize, __cpu, __word))
                }
                None => {
                    quote_spanned!(inner.span()=> <#ty as __ptx::MachineFormat>::unpack(__cpu, __word, __flags))
                }
            };
            let (others, wrappers) = (positions.iter().skip(1), wrappers(group).skip(1));
            quote!({
                let #inner = #unpack?;
                __ptx::Ok(match __encoding.variant { #(#others => #wrappers,)* _ => #around })
            })
        }
    };
    Some(quote!(#(#positions)|* => (|| #body)(),))
}

/// Each variant around the local `__inner`.
fn wrappers<'a>(group: &'a Group<'_>) -> impl Iterator<Item = TokenStream> + 'a {
    group.iter().filter_map(|(_, variant)| Some(around_inner(variant, variant.wrapped()?).0))
}
