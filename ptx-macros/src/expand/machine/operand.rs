//! `BitField` for an operand: the number of its one field, or the bits that it places itself.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::parse_quote;

use super::format;
use crate::expand::bounds::Bounds;
use crate::expand::limits::{Way, intervals, verdict};
use crate::expand::{construct, guards, match_self};
use crate::model::{Field, Form, Item, Variant, types};
use crate::syntax::options::Site;

pub fn expand(item: &Item) -> TokenStream {
    let (cpu, mut bounds) = cpu_and_bounds(item);
    let bound = quote!(__ptx::BitField<#cpu>);
    bounds.add_for_fields(&bound);
    bounds.add_for_construction();
    let (constants, numbers, write, read) = match only_field(item) {
        _ if item.places_bits() => placed(item, &cpu),
        Some((variant, form, field)) => transparent(variant, form, field, &bound),
        None => return TokenStream::new(),
    };
    let header = bounds.implement(bound);
    quote! {
        #constants
        #header {
            const __NUMBERS: &'static __ptx::Numbers = #numbers;

            #[inline]
            fn to_field(&self, cpu: #cpu) -> __ptx::Result<__ptx::i128, __ptx::String> { __ptx::to_detached(self, cpu) }

            #[inline]
            fn from_field(number: __ptx::i128, cpu: #cpu) -> __ptx::Option<Self> { __ptx::from_detached(number, cpu) }

            #[inline]
            fn __write(
                &self, __field: &__ptx::FieldBits, __cpu: #cpu, __w: &mut __ptx::Writer<'_>,
            ) -> __ptx::Result<__ptx::i128, __ptx::AssembleError> { #write }

            #[inline]
            fn __read(
                __number: __ptx::i128, __field: &__ptx::FieldBits, __cpu: #cpu, __r: &mut __ptx::Reader<'_, '_>,
            ) -> __ptx::Option<Self> { #read }
        }
    }
}

/// See [`crate::expand::fallback`].
pub fn fallback(item: &Item) -> Option<TokenStream> {
    let header =
        Bounds::with_parameter(item, parse_quote!(__C)).implement(quote!(__ptx::BitField<__C>));
    (item.places_bits() || only_field(item).is_some()).then(|| quote! {
        #header {
            const __NUMBERS: &'static __ptx::Numbers = &__ptx::Numbers { own_bits: __ptx::Some(0), ..__ptx::Numbers::GENERIC };
            fn to_field(&self, _: __C) -> __ptx::Result<__ptx::i128, __ptx::String> { loop {} }
            fn from_field(_: __ptx::i128, _: __C) -> __ptx::Option<Self> { loop {} }
        }
    })
}

/// An operand that names no `cpu` serves any.
fn cpu_and_bounds(item: &Item) -> (TokenStream, Bounds<'_>) {
    match &item.options.cpu {
        Some(cpu) => (cpu.to_token_stream(), Bounds::new(item)),
        None if item.places_bits() => {
            (quote!(__C), Bounds::with_parameter(item, parse_quote!(__C: __ptx::Cpu)))
        }
        None => (quote!(__C), Bounds::with_parameter(item, parse_quote!(__C))),
    }
}

fn only_field(item: &Item) -> Option<(&Variant, &Form, &Field)> {
    let is_wanted = item.site == Site::Operand && !item.is_enum && !item.is_packed();
    let (variant, form) =
        item.forms().next().filter(|_| is_wanted && item.options.no_bits.is_none())?;
    let [field] = &form.fields[..] else { return None };
    (!types::is_recursive(&field.ty, &item.name)).then_some((variant, form, field))
}

/// Constants, `__NUMBERS`, and the bodies of `__write` and `__read`.
type Pieces = (TokenStream, TokenStream, TokenStream, TokenStream);

fn transparent(variant: &Variant, form: &Form, field: &Field, bound: &TokenStream) -> Pieces {
    let Field { member, ty, options, .. } = field;
    let inner = quote!(<#ty as #bound>);
    let range = intervals(&options.range);
    let numbers = match options.range.is_empty() {
        true => quote!(#inner::__NUMBERS),
        false => quote!(&__ptx::Numbers { range: #range, ..*#inner::__NUMBERS }),
    };
    let (refuse, accept) = (refuse(0, variant), accept(0, variant));
    let write = quote! {
        #refuse
        let __number = #inner::__write(&self.#member, __field, __cpu, __w)?;
        __ptx::FieldBits::within(__field, __number, #range)
    };
    let value = construct(variant, form, [quote!(#inner::__read(__number, __field, __cpu, __r)?)]);
    let read = quote!(__ptx::FieldBits::within(__field, __number, #range).ok()?; let __value = #value; #accept);
    (TokenStream::new(), numbers, write, read)
}

fn placed(item: &Item, cpu: &TokenStream) -> Pieces {
    let (mut codes, mut writes, mut reads) = (Vec::new(), Vec::new(), Vec::new());
    for (position, (variant, form)) in item.forms().enumerate() {
        let (mask, bits) = variant.fixed_bits();
        let (pattern, refuse) = (guards::bind(variant), refuse(position, variant));
        let (fields, accept) = (format::pack(position, form, cpu), accept(position, variant));
        let value = format::unpack(position, variant, form, cpu, &quote!(.ok()?));
        let (least, most) = match variant.options.codes {
            Some(codes) => (codes.least, codes.most),
            None => (0, variant.used_bits().try_into().unwrap_or(i128::MAX)),
        };
        let unused = if variant.options.codes.is_some() { 0 } else { !variant.used_bits() };
        let (least, most) = (Literal::i128_suffixed(least), Literal::i128_suffixed(most));
        let mask = mask | unused;
        let own = &variant.options.code_ranges;
        let runs: Vec<_> = match own.is_empty() {
            true => vec![[least.clone(), most]],
            false => {
                own.iter().map(|run| [run.least, run.most].map(Literal::i128_suffixed)).collect()
            }
        };
        codes.extend(runs.iter().map(|[least, most]| {
            quote!(__ptx::Code { least: #least, most: #most, mask: #mask, bits: #bits })
        }));
        let is_in_run =
            runs.iter().map(|[least, most]| quote!(#least <= __number && __number <= #most));
        let is_in_run = quote!((#(#is_in_run)||*));
        let check = (!own.is_empty()).then(|| {
            let own = intervals(own);
            quote!(if !#is_in_run { return __ptx::FieldBits::within(__field, __number, #own); })
        });
        writes.push(quote!(#pattern => {
            #refuse
            let __number = #least + (#bits | #fields) as __ptx::i128;
            #check
            __ptx::Ok(__number)
        }));
        let read = quote!({ let __value = #value; #accept });
        let leaves_some =
            item.variants[position + 1..].iter().any(|it| it.options.otherwise.is_some());
        let answer = match leaves_some {
            true => quote!(if let __found @ __ptx::Some(_) = (|| #read)() { return __found; }),
            false => quote!(return #read;),
        };
        reads.push(quote! {
            if #is_in_run && __number as __ptx::u128 & #mask == #bits {
                let __word = (__number - #least) as __ptx::u128;
                #answer
            }
        });
    }
    let has_codes = item.variants.iter().any(|variant| variant.options.codes.is_some());
    let used = item.variants.iter().fold(0, |used, variant| used | variant.used_bits());
    let own_bits = if has_codes { quote!(__ptx::None) } else { quote!(__ptx::Some(#used)) };
    let own_cpu = item.options.cpu.as_ref().map_or_else(|| quote!(()), ToTokens::to_token_stream);
    let formats = format::constants(item);
    let constants = quote!(type __Cpu = #own_cpu; #formats);
    let numbers = quote! {
        &__ptx::Numbers { codes: &[#(#codes),*], is_enum: true, own_bits: #own_bits, ..__ptx::Numbers::UNKNOWN }
    };
    (constants, numbers, match_self(item, writes), quote!(#(#reads)* __ptx::None))
}

/// Leaves `__write` if `self` breaks a limit.
fn refuse(position: usize, variant: &Variant) -> Option<TokenStream> {
    let verdict = verdict(position, variant, Way::Machine, &quote!(self), &quote!(()))?;
    Some(quote!(#verdict.map_err(|__why| __ptx::FieldBits::refusal(__field, __why))?;))
}

/// `__value`, unless it breaks a limit.
fn accept(position: usize, variant: &Variant) -> TokenStream {
    let verdict =
        verdict(position, variant, Way::Machine, &quote!(&__value), &quote!(())).into_iter();
    quote!(#(#verdict.ok()?;)* __ptx::Some(__value))
}
