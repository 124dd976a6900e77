//! The layout of each form as constants, and the code that packs and unpacks its fields.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::Ident;
use syn::ext::IdentExt;

use crate::expand::bounds::Bounds;
use crate::expand::instruction::flags_of;
use crate::expand::{binding, construct, index, pattern, shown_at};
use crate::model::{Field, Form, Item, Variant};
use crate::syntax::bits::{PerCpu, Range};

pub fn expand(item: &Item, bounds: &Bounds<'_>) -> TokenStream {
    let constants = item.variants.iter().enumerate().filter_map(|(position, variant)| {
        let (name, form) = (format_name(position), variant.form()?);
        let value = format(variant, form);
        Some(quote!(const #name: &__ptx::Format = #value;))
    });
    let own = item.forms().next().filter(|_| !item.is_enum);
    let traits = own.map(|(variant, form)| traits(item, bounds, variant, form));
    quote!(#(#constants)* #traits)
}

fn format_name(position: usize) -> Ident {
    format_ident!("__FORMAT_{position}")
}

/// The form's layout on each processor. A mistake in it is shown at the variant's name.
pub fn layouts(position: usize, variant: &Variant) -> TokenStream {
    let (format, span) = (format_name(position), shown_at(&variant.name));
    let format = Ident::new(&format.to_string(), span);
    quote_spanned!(span=> &#format.layouts::<__CPUS>())
}

fn traits(item: &Item, bounds: &Bounds<'_>, variant: &Variant, form: &Form) -> TokenStream {
    let (header, pattern) =
        (bounds.implement(quote!(__ptx::HasFormat)), pattern(variant, form, |_| true));
    let has_format = quote! {
        #header {
            type Cpu = __Cpu;
            const FORMAT: &'static __ptx::Format = __FORMAT_0;
        }
    };
    if item.is_layout() {
        // No value of a layout is ever made, which would draw warnings of dead code.
        let fields = (0..form.fields.len()).map(|position| binding(form, position));
        let value = construct(variant, form, fields.map(|field| quote!(#field)));
        let header = bounds.inherent();
        return quote!(#has_format #header { fn __used(self) -> Self { let #pattern = self; #value } });
    }
    let (header, layouts) = (bounds.implement(quote!(__ptx::MachineFormat)), layouts(0, variant));
    let (ops, pack, unpack) =
        (ops(variant), pack(item, 0, variant, form), unpack(item, 0, variant, form));
    quote! {
        #has_format
        const __LAYOUTS: &[__ptx::Layout] = #layouts;

        #header {
            type Cpu = __Cpu;
            const LAYOUTS: &'static [__ptx::Layout] = __LAYOUTS;
            const OP: &'static [(__ptx::usize, __ptx::u128)] = #ops;

            #[inline]
            fn pack(&self, __cpu: __Cpu, __flags: __ptx::u64) -> __ptx::Result<__ptx::u128, __ptx::AssembleError> {
                let #pattern = self;
                #pack
            }

            #[inline]
            fn unpack(__cpu: __Cpu, __word: __ptx::u128, __flags: __ptx::u64) -> __ptx::Result<Self, __ptx::DisassembleError> {
                #unpack
            }
        }
    }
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

pub fn ops(variant: &Variant) -> TokenStream {
    per_cpu(&variant.options.op, |op| quote!(#op))
}

fn format(variant: &Variant, form: &Form) -> TokenStream {
    let (name, format) = (variant.name.unraw().to_string(), &variant.options.format);
    let like = (format.like.as_ref())
        .map(|like| quote_spanned!(shown_at(like)=> <#like as __ptx::HasFormat>::FORMAT));
    let fields = form.fields.iter().map(|field| field_bits(field, like.as_ref()));
    let (like, width) =
        (optional(like.clone()), optional(format.width.map(|(width, _)| quote!(#width))));
    let is_big_endian = optional(format.is_big_endian.map(|is_big_endian| quote!(#is_big_endian)));
    let fixed = per_cpu(&format.fixed, |(range, value)| {
        let (mask, bits) = (range.mask(), value << range.low);
        quote!(#mask, #bits)
    });
    let op_bits = per_cpu(&format.op_bits, |pieces| ranges(pieces));
    quote! {
        &__ptx::Format {
            name: #name, like: #like, width: #width, is_big_endian: #is_big_endian,
            fixed: #fixed, op_bits: #op_bits, fields: &[#(#fields),*],
        }
    }
}

fn field_bits(
    Field { name, options, span, .. }: &Field,
    like: Option<&TokenStream>,
) -> TokenStream {
    if let Some(like) = like.filter(|_| options.bits.is_empty()) {
        let span = proc_macro2::Span::call_site().located_at(*span);
        return quote_spanned!(span=> __ptx::Format::field(#like, #name));
    }
    let places = per_cpu(&options.bits, |pieces| ranges(pieces));
    let (signed, scale) = (options.signed.is_some(), options.scale.map_or(1, |(scale, _)| scale));
    quote!(__ptx::FieldBits { name: #name, places: #places, signed: #signed, scale: #scale })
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

/// The bits of the bound fields of the variant at `position`, as a `Result`.
pub fn pack(item: &Item, position: usize, variant: &Variant, form: &Form) -> TokenStream {
    let format = format_name(position);
    let fields = (0..form.fields.len()).map(|field| {
        let (value, field) = (binding(form, field), index(field));
        quote_spanned!(value.span()=> __ptx::FieldBits::pack::<__Cpu, _>(&#format.fields[#field], #value, __cpu)?)
    });
    let ensure = ensure(item, variant, &quote!(self), &quote!(AssembleError));
    quote!({ #ensure __ptx::Ok(0 #(| #fields)*) })
}

/// The variant at `position` from `__word`, as a `Result`.
pub fn unpack(item: &Item, position: usize, variant: &Variant, form: &Form) -> TokenStream {
    let format = format_name(position);
    let values = form.fields.iter().enumerate().map(|(field, Field { ty, .. })| {
        let field = index(field);
        quote_spanned!(shown_at(ty)=> __ptx::FieldBits::unpack::<__Cpu, #ty>(&#format.fields[#field], __word, __cpu)?)
    });
    let (value, flags) = (construct(variant, form, values), flags_of(item, &quote!(__flags)));
    let complete = (variant.options.complete.as_ref())
        .map(|complete| quote_spanned!(shown_at(complete)=> #complete(&mut __value, #flags);));
    let ensure = ensure(item, variant, &quote!(&__value), &quote!(DisassembleError));
    quote!({ let mut __value = #value; #complete #ensure __ptx::Ok(__value) })
}
