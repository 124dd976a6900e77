//! `MachineCode`: the table of a set's encodings, which the compiler builds and checks.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::format::{layouts, ops};
use super::twins::holds_twins;
use crate::expand::bounds::Bounds;
use crate::expand::{around_inner, index, shown_at};
use crate::model::{Item, Variant};

pub fn assemble_signature(name: TokenStream) -> TokenStream {
    quote! {
        fn #name(
            &self, __cpu: __Cpu, __place: __ptx::Option<&__ptx::Place<'_>>,
        ) -> __ptx::Result<__ptx::Word, __ptx::AssembleError>
    }
}

pub fn disassemble_signature() -> TokenStream {
    quote! {
        fn __disassemble(
            __cpu: __Cpu, __bytes: &[__ptx::u8], __namer: __ptx::Option<&mut __ptx::TargetNamer<'_>>,
        ) -> __ptx::Result<(Self, __ptx::usize), __ptx::DisassembleError>
    }
}

pub fn expand(item: &Item, bounds: &Bounds<'_>) -> TokenStream {
    let rows = item.variants.iter().enumerate().map(|(position, each)| row(item, position, each));
    let infos =
        if item.is_enum { quote!(&__OPCODES) } else { quote!(::core::slice::from_ref(&__ALONE)) };
    let (count, span) = (item.variants.len(), shown_at(&item.name));
    let all =
        quote_spanned!(span=> __ptx::encodings(__SHARED, __ROWS, __FIRST_FORMS, #infos, __CPUS));
    let refusals = item.variants.iter().enumerate().map(|(position, variant)| {
        let position = index(position);
        quote_spanned!(shown_at(&variant.name)=> #position => __BUILDER.refuse(&__ENCODINGS),)
    });
    let (header, shortcuts) = (bounds.implement(quote!(__ptx::MachineCode)), shortcuts(item));
    let only_nests = item.variants.iter().all(|variant| variant.nested().is_some());
    let inline = only_nests.then(|| quote!(#[inline]));
    let [assemble, assemble_inline] =
        [quote!(__assemble), quote!(__assemble_inline)].map(assemble_signature);
    let disassemble = disassemble_signature();
    quote! {
        const __ROWS: &[__ptx::Row] = &[#(#rows),*];
        const __FIRST_FORMS: &[__ptx::u16; #count + 1] = &__ptx::first_forms(__ROWS, __CPUS);
        const __COUNT: __ptx::usize = __FIRST_FORMS[#count] as __ptx::usize * __CPUS;
        #[allow(long_running_const_eval)]
        static __ENCODINGS: [__ptx::Encoding; __COUNT] = #all;
        #[allow(long_running_const_eval)]
        const __BUILDER: &__ptx::TreeBuilder<__COUNT, { 16 * __COUNT + __CPUS }> = &__ptx::TreeBuilder::new(&__ENCODINGS, __ROWS, __CPUS);
        const __NEEDS: __ptx::Needs = __ptx::Needs::of(&__ENCODINGS);
        const _: () = match __BUILDER.culprit { #(#refusals)* _ => {} };
        #[allow(long_running_const_eval)]
        static __TREE: __ptx::Tree<__COUNT, { __BUILDER.len }, { __BUILDER.key.count() * __CPUS }> = __BUILDER.finish();

        #header {
            type Cpu = __Cpu;

            #inline #assemble { __ptx::MachineCode::__assemble_inline(self, __cpu, __place) }

            #[cfg_attr(not(debug_assertions), inline(always))]
            #assemble_inline {
                match self { #(#shortcuts)* _ => __ptx::assemble((&__ENCODINGS, &__TREE, __BUILDER.key, __NEEDS), self, __cpu, __place) }
            }

            #disassemble { __ptx::disassemble((&__ENCODINGS, &__TREE, __BUILDER.key, __NEEDS), __cpu, __bytes, __namer) }

            #[inline]
            fn __encoding(&self, __cpu: __Cpu) -> &'static __ptx::Encoding {
                &__ENCODINGS[__ptx::Encoded::form(self) * __CPUS + __ptx::Cpu::index(__cpu)]
            }

            #[inline]
            fn __next_twin(&mut self, __from: __ptx::usize) -> __ptx::Option<__ptx::usize> {
                __ptx::Encoded::next_twin(self, __from)
            }
        }
    }
}

fn row(item: &Item, position: usize, variant: &Variant) -> TokenStream {
    let forms = match variant.wrapped().map(|wrapped| &wrapped.instance) {
        Some(ty) => quote_spanned!(shown_at(ty)=> <#ty as __ptx::Encoded>::FORMS),
        None if item.is_enum => {
            let layouts = layouts(position, variant);
            quote!(__ptx::Forms::Layouts(&[#layouts], &[]))
        }
        None => quote!(__FORMS),
    };
    let outers = variant.options.inside.iter().filter_map(|name| item.position_of(name));
    let (ops, outers) = (ops(variant), outers.map(index));
    let longs = variant.options.twins.iter().filter_map(|twin| item.position_of(&twin.long));
    let (longs, holds_twins) = (longs.map(index), holds_twins(variant));
    quote! {
        __ptx::Row { forms: #forms, ops: #ops, inside: &[#(#outers),*], short_for: &[#(#longs),*], holds_twins: #holds_twins }
    }
}

/// A nested set to which this one adds nothing assembles by its own table, which saves a dispatch.
fn shortcuts(item: &Item) -> Vec<TokenStream> {
    let adds_nothing = |variant: &Variant| {
        let is_outer = |other: &Variant| other.options.inside.contains(&variant.name);
        !item.defaults.format.is_given()
            && variant.options.ensure.is_none()
            && variant.options.limits.is_empty()
            && !item.variants.iter().any(is_outer)
    };
    let shortcut = |variant: &Variant| {
        let (pattern, inner) =
            around_inner(variant, variant.nested().filter(|_| adds_nothing(variant))?);
        Some(quote!(#pattern => __ptx::Encoded::assemble_alone(#inner, __cpu, __place),))
    };
    item.variants.iter().filter_map(shortcut).collect()
}
