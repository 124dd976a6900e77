//! Hardware encodings: a format for a struct, a table for a set, `BitField` for an operand.

mod format;
mod table;

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::parse_quote;

use super::bounds::Bounds;
use super::{construct, shown_at};
use crate::model::{Body, Field, Item, Variant};

pub fn expand(item: &Item) -> TokenStream {
    if !item.has_machine_code() {
        return bit_field(item).unwrap_or_default();
    }
    let mut bounds = Bounds::of_print(item);
    bounds.add_for_construction();
    bounds.add_for_fields(&quote!(__ptx::BitField<__Cpu>));
    for (variant, wrapped) in item.wrapped_variants() {
        let bound =
            if variant.nested().is_some() { quote!(MachineTable) } else { quote!(MachineFormat) };
        bounds.add(&wrapped.ty, quote!(__ptx::#bound<Cpu = __Cpu>));
    }
    let (cpu, formats) = (cpu_type(item), format::expand(item, &bounds));
    // A struct that leaves its opcode to the variants that wrap it is no instruction alone.
    let stands_alone = |variant: &Variant| {
        !variant.options.op.is_empty()
            || variant.options.format.like.is_none() && variant.options.format.op_bits.is_empty()
    };
    let table = (item.is_enum || !item.is_layout() && item.variants.iter().all(stands_alone))
        .then(|| table::expand(item, &bounds));
    quote! {
        type __Cpu = #cpu;
        const __CPUS: __ptx::usize = <__Cpu as __ptx::Cpu>::NAMES.len();
        #formats
        #table
    }
}

/// See [`super::fallback`].
pub fn fallback(item: &Item) -> Vec<TokenStream> {
    if !item.has_machine_code() {
        return bit_field(item).into_iter().collect();
    }
    let (cpu, bounds) = (cpu_type(item), Bounds::new(item));
    let [has_format, format, table, code] =
        [quote!(HasFormat), quote!(MachineFormat), quote!(MachineTable), quote!(MachineCode)]
            .map(|name| bounds.implement(quote!(__ptx::#name)));
    vec![quote! {
        type __Cpu = #cpu;
        #has_format { type Cpu = __Cpu; const FORMAT: &'static __ptx::Format = &__ptx::Format::STUB; }
        #format {
            type Cpu = __Cpu;
            const LAYOUTS: &'static [__ptx::Layout] = &[];
            const OP: &'static [(__ptx::usize, __ptx::u128)] = &[];
            fn pack(&self, _: __Cpu, _: __ptx::u64) -> __ptx::Result<__ptx::u128, __ptx::AssembleError> { loop {} }
            fn unpack(_: __Cpu, _: __ptx::u128, _: __ptx::u64) -> __ptx::Result<Self, __ptx::DisassembleError> { loop {} }
        }
        #table {
            const ENCODINGS: &'static [__ptx::Encoding] = &[];
            fn unpack(_: __ptx::usize, _: __Cpu, _: __ptx::u128) -> __ptx::Result<Self, __ptx::DisassembleError> { loop {} }
        }
        #code {
            type Cpu = __Cpu;
            fn assemble_for(&self, _: __Cpu) -> __ptx::Result<__ptx::Word, __ptx::AssembleError> { loop {} }
            fn disassemble_for(_: __Cpu, _: &[__ptx::u8]) -> __ptx::Result<(Self, __ptx::usize), __ptx::DisassembleError> { loop {} }
        }
    }]
}

fn cpu_type(item: &Item) -> TokenStream {
    let of_variant = |variant: &Variant| match (&variant.body, &variant.options.format.like) {
        (Body::Wrapped(wrapped), _) => {
            let (instance, owner) = (
                &wrapped.instance,
                if variant.nested().is_some() {
                    quote!(MachineCode)
                } else {
                    quote!(MachineFormat)
                },
            );
            Some(quote_spanned!(shown_at(instance)=> <#instance as __ptx::#owner>::Cpu))
        }
        (_, like) => like
            .as_ref()
            .map(|like| quote_spanned!(shown_at(like)=> <#like as __ptx::HasFormat>::Cpu)),
    };
    let own = item.options.cpu.as_ref().map(|cpu| quote!(#cpu));
    own.or_else(|| item.variants.iter().find_map(of_variant)).unwrap_or_else(|| quote!(()))
}

/// An operand of one field stands in a word as that field does.
fn bit_field(item: &Item) -> Option<TokenStream> {
    let is_wanted = !item.is_instruction()
        && !item.is_enum
        && !item.is_packed()
        && item.options.no_bits.is_none();
    let (variant, form) =
        item.forms().next().filter(|(_, form)| is_wanted && form.fields.len() == 1)?;
    let Field { member, ty, .. } = form
        .fields
        .first()
        .filter(|field| !crate::model::types::is_recursive(&field.ty, &item.name))?;
    let mut bounds = Bounds::with_parameter(item, parse_quote!(__C));
    bounds.add(ty, quote!(__ptx::BitField<__C>));
    let header = bounds.implement(quote!(__ptx::BitField<__C>));
    let value =
        construct(variant, form, [quote!(<#ty as __ptx::BitField<__C>>::from_field(number, cpu)?)]);
    Some(quote! {
        #header {
            #[inline]
            fn to_field(&self, cpu: __C) -> __ptx::Result<__ptx::i128, __ptx::String> {
                <#ty as __ptx::BitField<__C>>::to_field(&self.#member, cpu)
            }

            #[inline]
            fn from_field(number: __ptx::i128, cpu: __C) -> __ptx::Option<Self> { __ptx::Some(#value) }
        }
    })
}
