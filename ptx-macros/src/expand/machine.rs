//! Hardware encodings: `MachineFormat` for a struct, `MachineCode` for a set, `BitField` for an operand.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{Ident, parse_quote};

use super::bounds::Bounds;
use super::instruction::flags_of;
use super::{around_inner, binding, construct, index, match_self, pattern, shown_at};
use crate::model::{Body, Field, Form, Item, Variant};
use crate::syntax::bits::{self, PerCpu, Range};

pub fn expand(item: &Item) -> TokenStream {
    if !item.has_machine_code() {
        return bit_field(item).unwrap_or_default();
    }
    let mut bounds = Bounds::of_print(item);
    bounds.add_for_construction();
    bounds.add_for_fields(&quote!(__ptx::BitField<__Cpu>));
    for (variant, wrapped) in item.wrapped_variants() {
        let bound =
            if variant.nested().is_some() { quote!(MachineCode) } else { quote!(MachineFormat) };
        bounds.add(&wrapped.ty, quote!(__ptx::#bound<Cpu = __Cpu>));
    }
    let cpu = cpu_type(item);
    let format = item
        .forms()
        .next()
        .filter(|_| !item.is_enum)
        .map(|(variant, form)| machine_format(item, &bounds, variant, form));
    // A struct that leaves its opcode to the variants that wrap it is no instruction alone.
    let stands_alone = |variant: &Variant| {
        !variant.options.op.is_empty()
            || variant.options.format.like.is_none() && variant.options.format.op_bits.is_empty()
    };
    let code = (item.is_enum || !item.is_layout() && item.variants.iter().all(stands_alone))
        .then(|| machine_code(item, &bounds));
    quote!(type __Cpu = #cpu; #format #code)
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
            .map(|like| quote_spanned!(shown_at(like)=> <#like as __ptx::MachineFormat>::Cpu)),
    };
    let own = item.options.cpu.as_ref().map(|cpu| quote!(#cpu));
    own.or_else(|| item.variants.iter().find_map(of_variant)).unwrap_or_else(|| quote!(()))
}

fn cpu_index(cpu: Option<&Ident>) -> TokenStream {
    cpu.map_or_else(
        || quote!(__ptx::ANY_CPU),
        |cpu| quote_spanned!(shown_at(cpu)=> __Cpu::#cpu as __ptx::usize),
    )
}

/// `&[(cpu, value), ..]`.
fn per_cpu<T>(entries: &[PerCpu<T>], value: impl Fn(&T) -> TokenStream) -> TokenStream {
    let (cpus, values) = (
        entries.iter().map(|entry| cpu_index(entry.cpu.as_ref())),
        entries.iter().map(|entry| value(&entry.value)),
    );
    quote!(&[#((#cpus, #values)),*])
}

fn ranges(ranges: &[Range]) -> TokenStream {
    let ranges = ranges.iter().map(|Range { high, low }| quote!(__ptx::Range(#high, #low)));
    quote!(&[#(#ranges),*])
}

fn optional(value: Option<TokenStream>) -> TokenStream {
    value.map_or_else(|| quote!(__ptx::None), |value| quote!(__ptx::Some(#value)))
}

fn format(variant: &Variant, form: &Form) -> TokenStream {
    let format = &variant.options.format;
    let like = optional(
        format
            .like
            .as_ref()
            .map(|like| quote_spanned!(shown_at(like)=> <#like as __ptx::MachineFormat>::FORMAT)),
    );
    let width = optional(format.width.map(|(width, _)| quote!(#width)));
    let is_big_endian = optional(format.is_big_endian.map(|is_big_endian| quote!(#is_big_endian)));
    let fixed = per_cpu(&format.fixed, |(range, value)| {
        let (mask, bits) = (range.mask(), value << range.low);
        quote!(#mask, #bits)
    });
    let op_bits = per_cpu(&format.op_bits, |pieces| ranges(pieces));
    let fields = form
        .fields
        .iter()
        .flat_map(|field| field.options.bits.iter().map(|entry| (&field.name, entry)))
        .map(|(name, entry)| {
            let (cpu, mask) = (cpu_index(entry.cpu.as_ref()), bits::mask(&entry.value));
            quote!((#cpu, #name, #mask))
        });
    quote!(&__ptx::Format { like: #like, width: #width, is_big_endian: #is_big_endian, fixed: #fixed, op_bits: #op_bits, fields: &[#(#fields),*] })
}

/// Chooses the field's bits by `__cpu`: `present` gets their `FieldBits`.
fn by_cpu(
    field: &Field,
    present: impl Fn(TokenStream) -> TokenStream,
    absent: TokenStream,
) -> TokenStream {
    let (name, signed, scale) =
        (&field.name, field.options.has("signed"), field.options.scale.unwrap_or(1));
    field.options.bits.iter().rev().fold(absent, |otherwise, entry| {
        let (ranges, cpu) = (ranges(&entry.value), cpu_index(entry.cpu.as_ref()));
        let then = present(quote!((__ptx::FieldBits { name: #name, ranges: #ranges, signed: #signed, scale: #scale })));
        if entry.cpu.is_none() { then } else { quote!(if __ptx::Cpu::index(__cpu) == #cpu { #then } else { #otherwise }) }
    })
}

fn ensure(
    item: &Item,
    variant: &Variant,
    value: &TokenStream,
    error: &TokenStream,
) -> Option<TokenStream> {
    let (ensure, flags) = (variant.options.ensure.as_ref()?, flags_of(item, &quote!(__flags)));
    Some(
        quote_spanned!(shown_at(ensure)=> #ensure(#value, #flags).map_err(__ptx::#error::Malformed)?;),
    )
}

/// The bits of the bound fields, as a `Result`.
fn pack(item: &Item, variant: &Variant, form: &Form) -> TokenStream {
    let fields = form.fields.iter().enumerate().map(|(position, field)| {
        let (value, name) = (binding(form, position), &field.name);
        let present = |bits| quote_spanned!(value.span()=> #bits.pack::<__Cpu, _>(#value, __cpu)?);
        by_cpu(field, present, quote!(__ptx::require_absent(#name, __ptx::is_set(#value), __cpu)?))
    });
    let ensure = ensure(item, variant, &quote!(self), &quote!(AssembleError));
    quote!({ #ensure __ptx::Ok(0 #(| (#fields))*) })
}

/// The variant in `__word`, as a `Result`.
fn unpack(item: &Item, variant: &Variant, form: &Form) -> TokenStream {
    let values = form.fields.iter().map(|field @ Field { ty, .. }| {
        let present =
            |bits| quote_spanned!(shown_at(ty)=> #bits.unpack::<__Cpu, #ty>(__word, __cpu)?);
        by_cpu(field, present, quote_spanned!(shown_at(ty)=> __ptx::Default::default()))
    });
    let (value, flags) = (construct(item, variant, form, values), flags_of(item, &quote!(__flags)));
    let complete = variant
        .options
        .complete
        .as_ref()
        .map(|complete| quote_spanned!(shown_at(complete)=> #complete(&mut __value, #flags);));
    let ensure = ensure(item, variant, &quote!(&__value), &quote!(DisassembleError));
    quote!({ let mut __value = #value; #complete #ensure __ptx::Ok(__value) })
}

fn ops(variant: &Variant) -> TokenStream {
    per_cpu(&variant.options.op, |op| quote!(#op))
}

fn machine_format(item: &Item, bounds: &Bounds<'_>, variant: &Variant, form: &Form) -> TokenStream {
    let (header, ops, pattern) = (
        bounds.implement(quote!(__ptx::MachineFormat)),
        ops(variant),
        pattern(variant, form, |_| true),
    );
    let (format, pack, unpack) = match item.is_stub {
        true => (quote!(&__ptx::Format::STUB), quote!(__ptx::panic!()), quote!(__ptx::panic!())),
        false => (format(variant, form), pack(item, variant, form), unpack(item, variant, form)),
    };
    let ops = if item.is_stub { quote!(&[]) } else { ops };
    quote! {
        const __FORMAT: &__ptx::Format = #format;

        #header {
            type Cpu = __Cpu;
            const FORMAT: &'static __ptx::Format = __FORMAT;
            const OP: &'static [(__ptx::usize, __ptx::u128)] = #ops;

            fn pack(&self, __cpu: __Cpu, __flags: __ptx::u64) -> __ptx::Result<__ptx::u128, __ptx::AssembleError> {
                let #pattern = self;
                #pack
            }

            fn unpack(__cpu: __Cpu, __word: __ptx::u128, __flags: __ptx::u64) -> __ptx::Result<Self, __ptx::DisassembleError> {
                #unpack
            }
        }
    }
}

/// A variant's row in the table, its arm for assembling and its expression for disassembling.
fn variant_code(
    item: &Item,
    position: usize,
    variant: &Variant,
) -> (TokenStream, TokenStream, TokenStream) {
    let position = index(position);
    let info = if item.is_enum { quote!(__OPCODES[#position]) } else { quote!(__ALONE) };
    let encoding = quote!(__ENCODINGS[#position * __CPUS + __ptx::Cpu::index(__cpu)]);
    let assemble = |pattern, fields| quote!(#pattern => { let __flags = #info.flag_bits(); #encoding.assemble::<__Cpu>(|| #fields) });
    let own = |format, ops| quote!(__ptx::Row::Own(#info.mnemonic(), #format, #ops));
    let wrapped = match &variant.body {
        Body::Wrapped(wrapped) => wrapped,
        Body::Form(form) => {
            let (row, unpack) =
                (own(format(variant, form), ops(variant)), unpack(item, variant, form));
            return (
                row,
                assemble(pattern(variant, form, |_| true), pack(item, variant, form)),
                quote!({ let __flags = #info.flag_bits(); #unpack }),
            );
        }
    };
    let ((around, inner), ty, instance) =
        (around_inner(variant, wrapped), &wrapped.ty, &wrapped.instance);
    let span = inner.span();
    if variant.nested().is_some() {
        return (
            quote_spanned!(span=> __ptx::Row::Nested(<#instance as __ptx::MachineTable>::ENCODINGS)),
            quote!(#around => __ptx::MachineCode::assemble_for(#inner, __cpu),),
            quote_spanned!(span=> <#ty as __ptx::MachineCode>::disassemble_for(__cpu, __bytes).map(|(#inner, _)| #around)),
        );
    }
    let format = quote_spanned!(span=> <#instance as __ptx::MachineFormat>);
    let ops = if variant.options.op.is_empty() { quote!(#format::OP) } else { ops(variant) };
    let unpack = quote_spanned!(span=> <#ty as __ptx::MachineFormat>::unpack(__cpu, __word, #info.flag_bits()));
    (
        own(quote!(#format::FORMAT), ops),
        assemble(around.clone(), quote!(__ptx::MachineFormat::pack(#inner, __cpu, __flags))),
        quote!(match #unpack { __ptx::Ok(#inner) => __ptx::Ok(#around), __ptx::Err(__error) => __ptx::Err(__error) }),
    )
}

fn machine_code(item: &Item, bounds: &Bounds<'_>) -> TokenStream {
    let variants = if item.is_stub { &[] } else { &item.variants[..] };
    let (mut rows, mut assemble, mut disassemble) = (Vec::new(), Vec::new(), Vec::new());
    for (position, variant) in variants.iter().enumerate() {
        let ((row, arm, value), position) =
            (variant_code(item, position, variant), index(position));
        rows.push(row);
        assemble.push(arm);
        disassemble.push(quote!(#position => |__cpu, __word, __bytes| #value,));
    }
    let nested = variants.iter().filter_map(Variant::nested).map(|wrapped| &wrapped.instance);
    let assemble = if item.is_stub { quote!(__ptx::panic!()) } else { match_self(item, assemble) };
    let (count, span) = (rows.len(), shown_at(&item.name));
    let (code, table) = (
        bounds.implement(quote!(__ptx::MachineCode)),
        bounds.implement(quote!(__ptx::MachineTable)),
    );
    let all = quote_spanned!(span=> __ptx::encodings(&[#(#rows),*], __CPUS));
    let index = quote_spanned!(span=> __ptx::Table::new(&__ENCODINGS));
    quote! {
        const __CPUS: __ptx::usize = <__Cpu as __ptx::Cpu>::NAMES.len();
        const __COUNT: __ptx::usize = #count * __CPUS #(+ <#nested as __ptx::MachineTable>::ENCODINGS.len())*;
        #[allow(long_running_const_eval)]
        static __ENCODINGS: [__ptx::Encoding; __COUNT] = #all;
        #[allow(long_running_const_eval)]
        static __TABLE: __ptx::Table<__COUNT, { (2 * __COUNT + 1).next_power_of_two() }> = #index;

        #table {
            const ENCODINGS: &'static [__ptx::Encoding] = &__ENCODINGS;
        }

        #code {
            type Cpu = __Cpu;

            fn assemble_for(&self, __cpu: __Cpu) -> __ptx::Result<__ptx::Word, __ptx::AssembleError> { #assemble }

            fn disassemble_for(__cpu: __Cpu, __bytes: &[__ptx::u8]) -> __ptx::Result<(Self, __ptx::usize), __ptx::DisassembleError> {
                let (__variant, __word, __len) = __TABLE.find(&__ENCODINGS, __ptx::Cpu::index(__cpu), __bytes)?;
                let __unpack: fn(__Cpu, __ptx::u128, &[__ptx::u8]) -> __ptx::Result<Self, __ptx::DisassembleError> = match __variant {
                    #(#disassemble)*
                    _ => return __ptx::Err(__ptx::DisassembleError::UnknownOpcode),
                };
                __ptx::Ok((__unpack(__cpu, __word, __bytes)?, __len))
            }
        }
    }
}

/// An operand of one field stands in a word as that field does.
fn bit_field(item: &Item) -> Option<TokenStream> {
    let is_wanted = !item.is_instruction()
        && !item.is_enum
        && !item.is_packed()
        && !item.options.has("no_bits");
    let (variant, form) =
        item.forms().next().filter(|(_, form)| is_wanted && form.fields.len() == 1)?;
    let Field { member, ty, .. } = form
        .fields
        .first()
        .filter(|field| !crate::model::types::is_recursive(&field.ty, &item.name))?;
    let mut bounds = Bounds::with_parameter(item, parse_quote!(__C));
    bounds.add(ty, quote!(__ptx::BitField<__C>));
    let header = bounds.implement(quote!(__ptx::BitField<__C>));
    let value = construct(
        item,
        variant,
        form,
        [quote!(<#ty as __ptx::BitField<__C>>::from_field(number, cpu)?)],
    );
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
