//! `Encode` and `Decode`: a variant's number, then its fields as a record.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use super::bounds::Bounds;
use super::instruction::flags_of;
use super::limits::{self, Way};
use super::subjects::one_of_choices;
use super::{around_inner, binding, construct, index, match_self, members, pattern, shown_at};
use crate::model::{Body, Form, Item, Variant};
use crate::syntax::options::Site;

pub fn expand(item: &Item) -> TokenStream {
    if !item.encodes() {
        return TokenStream::new();
    }
    let bounded = |bound: TokenStream| {
        let mut bounds = Bounds::new(item);
        bounds.add_for_fields(&bound);
        bounds.add_for_wrapped(&bound);
        bounds.add_for_construction();
        bounds.implement(bound)
    };
    let (encode_header, decode_header) =
        (bounded(quote!(__ptx::Encode)), bounded(quote!(__ptx::Decode)));
    let variants = item.variants.iter().zip(members::are_shared(item));
    let encode =
        match_self(item, variants.map(|(variant, is_shared)| encode_arm(item, variant, is_shared)));
    let (decode, (is_omitted, omitted)) =
        (then_decoded(item, decode(item)), omission(item).unwrap_or_default());
    let (decoder, result) =
        (quote!(__d: &mut __ptx::Decoder<'_>), quote!(__ptx::Result<Self, __ptx::DecodeError>));
    // The `ensure` of a struct sees the flags of the variant that wraps it.
    let decode = if item.is_instruction()
        && !item.is_set()
        && (item.is_enum || item.variants.iter().any(Variant::has_limits))
    {
        quote! {
            fn decode(#decoder) -> #result { <Self as __ptx::Decode>::decode_as(__d, &__ALONE) }
            fn decode_as(#decoder, __opcode: &__ptx::OpcodeInfo) -> #result { #decode }
        }
    } else {
        quote!(fn decode(#decoder) -> #result { #decode })
    };
    quote! {
        #encode_header {
            fn encode(&self, __e: &mut __ptx::Encoder<'_>) { #encode }
            #is_omitted
        }
        #decode_header {
            #decode
            #omitted
        }
    }
}

/// Whether the fields are stored without a mask: the one unnamed field or the unit variant of an
/// operand, and any variant of `data`.
fn is_bare(item: &Item, form: &Form) -> bool {
    let is_bare_variant = item.is_enum && (form.is_unit || item.site == Site::Data);
    !item.is_instruction() && (form.is_newtype() || is_bare_variant)
}

/// Shows the value that `decode` gives to the function that `decoded` names.
fn then_decoded(item: &Item, decode: TokenStream) -> TokenStream {
    let Some(decoded) = &item.options.decoded else { return decode };
    let value = tried(&quote!(({ #decode })));
    let verdict = quote_spanned!(shown_at(decoded)=> #decoded(&__value, __d));
    quote! {
        let __first = __d.offset();
        let __value: Self = #value;
        match #verdict {
            __ptx::Ok(()) => __ptx::Ok(__value),
            __ptx::Err(__what) => __ptx::Err(__ptx::DecodeError::invalid(__first, __what)),
        }
    }
}

fn number(variant: &Variant) -> TokenStream {
    Literal::u32_unsuffixed(variant.number).into_token_stream()
}

fn encode_arm(item: &Item, variant: &Variant, is_shared: bool) -> TokenStream {
    let number = match is_shared {
        true => quote!(__ptx::InstructionSet::opcode(self).number() as __ptx::u64),
        false => number(variant),
    };
    let number = item.is_enum.then(|| quote!(__e.unsigned(#number);));
    let form = match &variant.body {
        Body::Form(form) => form,
        Body::Wrapped(wrapped) => {
            let (pattern, inner) = around_inner(variant, wrapped);
            return quote!(#pattern => { #number __ptx::Encode::encode(#inner, __e) });
        }
    };
    let (pattern, fields) = (
        pattern(variant, form, |_| true),
        (0..form.fields.len()).map(|index| binding(form, index)),
    );
    match is_bare(item, form) {
        true => quote!(#pattern => { #number #(__ptx::Encode::encode(#fields, __e);)* }),
        false => {
            quote!(#pattern => { #number let mut __r = __e.record(); #(__r.field(#fields);)* __r.finish() })
        }
    }
}

fn decode(item: &Item) -> TokenStream {
    let body = |(position, variant): (usize, &Variant)| match &variant.body {
        Body::Form(form) => decode_form(item, position, variant, form),
        Body::Wrapped(wrapped) => {
            let ((value, inner), ty) = (around_inner(variant, wrapped), &wrapped.ty);
            let opcode = opcode(item, position);
            let decode =
                quote_spanned!(inner.span()=> <#ty as __ptx::Decode>::decode_as(__d, #opcode));
            let decode = tried(&decode);
            limited(item, position, variant, false, &quote!(let #inner = #decode;), &value)
        }
    };
    if !item.is_enum {
        return item.variants.iter().enumerate().map(body).collect();
    }
    let (opcode, opcode_type) =
        item.is_format().then(|| (quote!(__opcode), quote!(&__ptx::OpcodeInfo))).unzip();
    // A closure for each variant keeps the stack frame of a large set small in a debug build.
    let are_shared = members::are_shared(item);
    let arms = members::groups(item).into_iter().map(|group| match group[..] {
        [(position, first), ..]
            if are_shared[position] && !first.has_limits() && item.options.decoded.is_none() =>
        {
            decode_shared(&group)
        }
        _ => {
            let numbers = group.iter().map(|(_, variant)| number(variant));
            let bodies = group.iter().copied().map(body);
            quote!(#(#numbers => |__d, #opcode| #bodies,)*)
        }
    });
    let what = format!("`{}` number", item.name);
    quote! {
        let __start = __d.offset();
        let __number = __d.unsigned()?;
        let __decode: fn(&mut __ptx::Decoder<'_>, #opcode_type) -> __ptx::Result<Self, __ptx::DecodeError> = match __number {
            #(#arms)*
            _ => return __ptx::Err(__ptx::DecodeError::invalid(__start, #what)),
        };
        __decode(__d, #opcode)
    }
}

/// The one arm of all the opcodes that wrap a type, which `__number` chooses among.
fn decode_shared(group: &members::Group<'_>) -> TokenStream {
    let Some((first, wrapped)) =
        group.first().and_then(|(_, first)| Some((first, first.wrapped()?)))
    else {
        return TokenStream::new();
    };
    let (ty, (_, inner)) = (&wrapped.ty, around_inner(first, wrapped));
    let decode =
        tried(&quote_spanned!(inner.span()=> <#ty as __ptx::Decode>::decode_as(__d, __opcode)));
    let numbers = group.iter().map(|(_, variant)| number(variant));
    let value = members::wrap(group, &quote!(__number), |_, variant| number(variant));
    quote! {
        #(#numbers)|* => return (|| {
            let __opcode = <<Self as __ptx::InstructionSet>::Opcode>::from_number(__number as __ptx::u32);
            let __opcode = __opcode.map_or(&__ptx::OpcodeInfo::__NONE, __ptx::Opcode::info);
            let #inner = #decode;
            __ptx::Ok(#value)
        })(),
    }
}

/// The description of a variant's opcode.
fn opcode(item: &Item, position: usize) -> TokenStream {
    let position = index(position);
    if item.is_set() { quote!(&__OPCODES[#position]) } else { quote!(__opcode) }
}

/// Refuses what the parser would: a value that is not `one_of` its field's, or fails `ensure`.
fn decode_form(item: &Item, position: usize, variant: &Variant, form: &Form) -> TokenStream {
    let is_bare = is_bare(item, form);
    let values = form.fields.iter().enumerate().map(|(at, field)| {
        let (ty, span) = (&field.ty, shown_at(&field.ty));
        let read = match is_bare {
            true => quote_spanned!(span=> <#ty as __ptx::Decode>::decode(__d)),
            false => quote_spanned!(span=> __r.field::<#ty>()),
        };
        if field.options.one_of.is_none() {
            return tried(&read);
        }
        let (choices, what) =
            (one_of_choices(position, form, at), format!("`{}` of `{}`", field.name, variant.name));
        tried(&quote_spanned!(span=> __ptx::one_of(#read, #choices, __start, #what)))
    });
    let (value, count) = (construct(variant, form, values), index(form.fields.len()));
    let record = (!is_bare)
        .then(|| tried(&quote!(__d.record(#count))))
        .map(|record| quote!(let mut __r = #record;));
    let is_limited = form.fields.iter().any(|field| field.options.one_of.is_some());
    limited(item, position, variant, is_limited, &quote!(#record), &value)
}

/// `value` after `steps`, as a `Result` that holds it to the variant's limits.
fn limited(
    item: &Item,
    position: usize,
    variant: &Variant,
    needs_start: bool,
    steps: &TokenStream,
    value: &TokenStream,
) -> TokenStream {
    let (opcode, what) = (opcode(item, position), format!("`{}`", variant.name));
    let flags = flags_of(item, &quote!((#opcode).flag_bits()));
    let verdict = limits::verdict(position, variant, Way::Text, &quote!(&__value), &flags);
    let start = (needs_start || verdict.is_some()).then(|| quote!(let __start = __d.offset();));
    let Some(verdict) = verdict else { return quote!({ #start #steps __ptx::Ok(#value) }) };
    quote!({
        #start #steps
        let __value = #value;
        if #verdict.is_ok() { __ptx::Ok(__value) } else { __ptx::Err(__ptx::DecodeError::invalid(__start, #what)) }
    })
}

/// `result?`, without the traits that make `?` slow to compile.
fn tried(result: &TokenStream) -> TokenStream {
    quote!(match #result { __ptx::Ok(__value) => __value, __ptx::Err(__error) => return __ptx::Err(__error) })
}

/// A modifier or operand struct is left out when all its parts are, and an enum at its `#[default]`.
fn omission(item: &Item) -> Option<(TokenStream, TokenStream)> {
    let (variant, form) = item
        .forms()
        .find(|(variant, _)| item.site == Site::Operand && (!item.is_enum || variant.is_default))?;
    let fields = (0..form.fields.len()).map(|index| binding(form, index));
    let values = form.fields.iter().map(|field| {
        let ty = &field.ty;
        quote_spanned!(shown_at(ty)=> <#ty as __ptx::Decode>::omitted()?)
    });
    let (pattern, value) = (pattern(variant, form, |_| true), construct(variant, form, values));
    Some((
        quote! {
            #[inline]
            fn is_omitted(&self) -> __ptx::bool {
                match self { #pattern => true #(&& __ptx::Encode::is_omitted(#fields))*, _ => false }
            }
        },
        quote!(#[inline] fn omitted() -> __ptx::Option<Self> { __ptx::Some(#value) }),
    ))
}
