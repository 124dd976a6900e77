//! The layout of each form as constants, and the code that packs and unpacks its fields.

use proc_macro2::{Literal, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::Ident;
use syn::ext::IdentExt;

use crate::expand::bounds::Bounds;
use crate::expand::limits::{cpu_and_flags, intervals};
use crate::expand::{binding, construct, index, pattern, shown_at};
use crate::model::{Field, Form, Item, Variant, types};
use crate::syntax::bits::{PerCpu, Range};
use crate::syntax::options::Format;
use crate::syntax::origin::Origin;

/// `__FORMAT_n` for each form, and `__SHARED` for what an enum says of all its members.
pub fn constants(item: &Item) -> TokenStream {
    let forms = item.variants.iter().enumerate().filter_map(|(position, variant)| {
        let (name, form) = (format_name(position, Span::call_site()), variant.form()?);
        let like = like(&variant.options.format);
        let fields = form.fields.iter().map(|field| field_bits(item, field, like.as_ref()));
        let value = format(&variant.name, &variant.options.format, fields);
        Some(quote!(const #name: &__ptx::Format = #value;))
    });
    let shared = match item.is_enum {
        true => format(&item.name, &item.defaults.format, std::iter::empty()),
        false => quote!(&__ptx::Format::EMPTY),
    };
    quote!(#(#forms)* const __SHARED: &__ptx::Format = #shared;)
}

fn format_name(position: usize, span: Span) -> Ident {
    format_ident!("__FORMAT_{position}", span = span)
}

/// The form's layout on each processor. A mistake in it is shown at the variant's name.
pub fn layouts(position: usize, variant: &Variant) -> TokenStream {
    let span = shown_at(&variant.name);
    let format = format_name(position, span);
    quote_spanned!(span=> const { &#format.layouts::<__CPUS>() })
}

pub fn has_format(item: &Item, bounds: &Bounds<'_>) -> TokenStream {
    let header = bounds.implement(quote!(__ptx::HasFormat));
    // No value of a layout is ever made, which would draw warnings of dead code.
    let used = item.forms().filter(|_| item.is_layout()).map(|(variant, form)| {
        let fields = (0..form.fields.len()).map(|position| binding(form, position));
        let value = construct(variant, form, fields.map(|field| quote!(#field)));
        let (header, pattern) = (bounds.inherent(), pattern(variant, form, |_| true));
        quote!(#header { fn __used(self) -> Self { let #pattern = self; #value } })
    });
    quote! {
        #header {
            type Cpu = __Cpu;
            const FORMAT: &'static __ptx::Format = __FORMAT_0;
        }
        #(#used)*
    }
}

/// `&[(cpu, value), ..]`.
fn per_cpu<T>(entries: &[PerCpu<T>], value: impl Fn(&T) -> TokenStream) -> TokenStream {
    let cpus = entries.iter().map(|entry| match &entry.cpu {
        Some(cpu) => quote_spanned!(shown_at(cpu)=> __Cpu::#cpu as __ptx::usize),
        None => quote!(__ptx::ANY_CPU),
    });
    let values = entries.iter().map(|entry| value(&entry.value));
    quote!(&[#((#cpus, #values)),*])
}

fn places(entries: &[PerCpu<Vec<Range>>]) -> TokenStream {
    per_cpu(entries, |ranges| {
        let ranges = ranges.iter().map(|Range { high, low }| quote!(__ptx::Range(#high, #low)));
        quote!(&[#(#ranges),*])
    })
}

pub fn ops(variant: &Variant) -> TokenStream {
    per_cpu(&variant.options.op, |pieces| quote!(&[#(#pieces),*]))
}

fn like(format: &Format) -> Option<TokenStream> {
    let like = format.like.as_ref()?;
    Some(quote_spanned!(shown_at(like)=> <#like as __ptx::HasFormat>::FORMAT))
}

fn format(name: &Ident, format: &Format, fields: impl Iterator<Item = TokenStream>) -> TokenStream {
    let [fixed, ignored] = [&format.fixed, &format.ignored].map(|entries| {
        per_cpu(entries, |(range, value)| {
            let (mask, bits) = (range.mask(), value << range.low);
            quote!(#mask, #bits)
        })
    });
    let (name, op_bits) = (name.unraw().to_string(), places(&format.op_bits));
    let (like, width) = (like(format).into_iter(), format.width.iter().map(|(width, _)| width));
    let (is_big_endian, op_offset) = (format.is_big_endian.iter(), format.op_offset.iter());
    let op_offset = op_offset.map(|&(offset, _)| u128::from(offset));
    quote! {
        &__ptx::Format {
            name: #name, fixed: #fixed, ignored: #ignored, op_bits: #op_bits, fields: &[#(#fields),*],
            #(like: __ptx::Some(#like),)* #(width: __ptx::Some(#width),)*
            #(is_big_endian: __ptx::Some(#is_big_endian),)* #(op_offset: __ptx::Some(#op_offset),)*
            ..__ptx::Format::EMPTY
        }
    }
}

/// A constant expression. A mistake in it is shown at the field's name.
fn field_bits(item: &Item, field: &Field, like: Option<&TokenStream>) -> TokenStream {
    let Field { name, ty, options, .. } = field;
    if options.implied.is_some() {
        return quote!(__ptx::FieldBits::PLAIN);
    }
    let span = Span::call_site().located_at(field.span);
    let numbers = match types::is_generic(ty, &item.generics) {
        true => quote!(&__ptx::Numbers::GENERIC),
        false => quote_spanned!(shown_at(ty)=> <#ty as __ptx::BitField<__Cpu>>::__NUMBERS),
    };
    let range = intervals(&options.range);
    let is_narrowed = options.one_of.is_some() || options.fits.is_some();
    match like.filter(|_| field.places.is_empty()) {
        Some(like) => {
            quote_spanned!(span=> __ptx::Format::field(#like, #name, #numbers, #range, #is_narrowed))
        }
        None if item.is_layout() => placement(field),
        None => {
            let own = placement(field);
            quote_spanned!(span=> __ptx::FieldBits::of(#own, #numbers, #range, #is_narrowed))
        }
    }
}

fn placement(field: &Field) -> TokenStream {
    let Field { name, options, .. } = field;
    let mut stated = Vec::new();
    let follows_type = field.is_trailing && options.either_sign.is_none();
    let is_signed = options.signed.is_some() || follows_type && types::is_signed(&field.ty);
    stated.extend(is_signed.then(|| quote!(signed: true)));
    stated.extend(options.either_sign.map(|_| quote!(either_sign: true)));
    stated.extend(options.scale.map(|(scale, _)| quote!(scale: #scale)));
    stated.extend(options.unit.map(|(unit, _)| quote!(unit: #unit)));
    stated.extend(options.bias.map(Literal::i128_unsuffixed).map(|bias| quote!(bias: #bias)));
    stated.extend(
        options.none.map(Literal::i128_unsuffixed).map(|none| quote!(none: __ptx::Some(#none))),
    );
    stated.extend(options.relative.as_ref().map(|origin| match origin {
        Origin::Named(name) => quote!(origin: __ptx::Origin::#name),
        Origin::Computed(base) => quote!(origin: __ptx::Origin::Computed(#base)),
    }));
    stated.extend(options.modular.map(|_| quote!(is_modular: true)));
    stated.extend(field.is_trailing.then(|| match options.shared {
        Some(_) => quote!(trailing: __ptx::Trailing::Shared),
        None => quote!(trailing: __ptx::Trailing::Own),
    }));
    let places = places(&field.places);
    quote!(__ptx::FieldBits { name: #name, places: #places, #(#stated,)* ..__ptx::FieldBits::PLAIN })
}

/// The bits of the bound fields of the variant at `position`. It leaves the function at an error.
///
/// `cpu` is the type of `__cpu`.
pub fn pack(position: usize, form: &Form, cpu: &TokenStream) -> TokenStream {
    let format = format_name(position, Span::call_site());
    let placed = form.fields.iter().enumerate().filter(|(_, it)| it.options.implied.is_none());
    let fields = placed.map(|(at, Field { ty, .. })| {
        let (value, at) = (binding(form, at), index(at));
        quote_spanned!(shown_at(ty)=> <#ty as __ptx::BitField<#cpu>>::__pack(#value, &#format.fields[#at], __cpu, __w)?)
    });
    quote!((0 #(| #fields)*))
}

/// The variant at `position` from `__word`. `otherwise` follows each field's `Result`.
pub fn unpack(
    position: usize,
    variant: &Variant,
    form: &Form,
    cpu: &TokenStream,
    otherwise: &TokenStream,
) -> TokenStream {
    let format = format_name(position, Span::call_site());
    let flags_of_reader = quote!(<__Flags as __ptx::Flags>::from_trusted_bits(__r.flags()));
    let values = form.fields.iter().enumerate().map(|(at, Field { ty, options, .. })| {
        if let Some(implied) = &options.implied {
            let lets = cpu_and_flags(None, implied, &flags_of_reader);
            return quote!({ #lets #implied });
        }
        let at = index(at);
        quote_spanned!(shown_at(ty)=> <#ty as __ptx::BitField<#cpu>>::__unpack(&#format.fields[#at], __word, __cpu, __r) #otherwise)
    });
    construct(variant, form, values)
}
