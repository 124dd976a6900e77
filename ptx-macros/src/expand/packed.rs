//! A modifier struct as one integer.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};

use super::subjects::qualified;
use super::{construct, shown_at};
use crate::errors::Errors;
use crate::model::{Field, Item, Packed, pack, types};

pub fn expand(item: &Item) -> TokenStream {
    let Some((variant, form)) = item.forms().next().filter(|_| item.is_packed()) else {
        return TokenStream::new();
    };
    let fields = &form.fields;
    let parts: Vec<_> = fields.iter().zip(pack(fields, &mut Errors::default())).collect();
    let constants =
        parts.iter().map(|(field, place)| constants(field, *place, &TokenStream::new()));
    let assertions = parts.iter().filter(|(field, _)| is_modifier(field)).map(|(Field { name, ty, .. }, Packed { width, .. })| {
        let message = format!("some value of `{name}` does not fit its {width}-bit range: widen its `bits(..)`");
        quote_spanned!(shown_at(ty)=> const _: () = __ptx::assert!(<#ty as __ptx::Modifier>::__VALUES.fit_in(#width), #message);)
    });
    let packed =
        parts.iter().map(|(field @ Field { member, .. }, Packed { shift, .. })| match is_modifier(
            field,
        ) {
            true => quote_spanned!(shown_at(&field.ty)=> | self.#member.to_bits() << #shift),
            false => quote!(| (self.#member as __ptx::u64) << #shift),
        });
    let unpacked = parts
        .iter()
        .map(|(field, place)| unpack(field, *place, &quote!(bits), &quote!(return __ptx::None)));
    let (name, value) = (&item.name, construct(variant, form, unpacked));
    let used = parts.iter().fold(0, |used, (_, place)| used | place.mask);
    let allowed = fields.iter().filter_map(is_allowed);
    let from_bits = quote! {
        if bits & !#used != 0 { return __ptx::None; }
        let __value = #value;
        if true #(&& #allowed)* { __ptx::Some(__value) } else { __ptx::None }
    };
    let values = quote! {
        &__ptx::Numbers { codes: &[__ptx::Code::between(0, #used as __ptx::i128)], is_enum: true, ..__ptx::Numbers::UNKNOWN }
    };
    let conversions = conversions(item, &values, &quote!(0 #(#packed)*), &from_bits);
    quote! {
        impl #name { #(#constants)* }
        #(#assertions)*
        #conversions
    }
}

pub fn is_modifier(field: &Field) -> bool {
    !field.is_bool() && !types::is_integer(&field.ty)
}

/// `FIELD_MASK` and `FIELD_SHIFT`, each under `attributes`.
pub fn constants(
    Field { name, .. }: &Field,
    Packed { mask, shift, .. }: Packed,
    attributes: &TokenStream,
) -> TokenStream {
    let prefix = if name.starts_with(|c: char| c.is_ascii_digit()) {
        format!("PART_{name}")
    } else {
        name.to_uppercase()
    };
    let (mask_name, shift_name) = (format_ident!("{prefix}_MASK"), format_ident!("{prefix}_SHIFT"));
    let (mask_doc, shift_doc) =
        (format!("The bits of `{name}`: `{mask:#x}`."), format!("The lowest bit of `{name}`."));
    quote! {
        #attributes #[doc = #mask_doc] pub const #mask_name: __ptx::u64 = #mask;
        #attributes #[doc = #shift_doc] pub const #shift_name: __ptx::u32 = #shift;
    }
}

/// The field's value in `bits`, or `otherwise` if that is reserved.
pub fn unpack(
    field: &Field,
    Packed { mask, shift, .. }: Packed,
    bits: &TokenStream,
    otherwise: &TokenStream,
) -> TokenStream {
    let (ty, value) = (&field.ty, quote!((#bits & #mask) >> #shift));
    match () {
        () if field.is_bool() => quote!(#bits & #mask != 0),
        () if is_modifier(field) => quote_spanned! {shown_at(ty)=>
            match <#ty>::from_bits(#value) { __ptx::Some(__value) => __value, __ptx::None => #otherwise }
        },
        () => quote!((#value) as #ty),
    }
}

/// `to_bits` and `from_bits`, as constant functions and through `Modifier`.
pub fn conversions(
    item: &Item,
    values: &TokenStream,
    to_bits: &TokenStream,
    from_bits: &TokenStream,
) -> TokenStream {
    let name = &item.name;
    quote! {
        impl #name {
            /// This value as an integer.
            #[inline]
            #[must_use]
            pub const fn to_bits(&self) -> __ptx::u64 { #to_bits }

            /// Reads [`to_bits`](Self::to_bits) back. `None` for a reserved value or a stray bit.
            #[inline]
            #[must_use]
            pub const fn from_bits(bits: __ptx::u64) -> __ptx::Option<Self> { #from_bits }
        }

        impl __ptx::Modifier for #name {
            const __VALUES: &'static __ptx::Numbers = #values;

            #[inline]
            fn to_bits(&self) -> __ptx::u64 { Self::to_bits(self) }

            #[inline]
            fn from_bits(bits: __ptx::u64) -> __ptx::Option<Self> { Self::from_bits(bits) }
        }
    }
}

/// Whether the part `field` of `__value` is `one_of` its values, in a `const fn`.
fn is_allowed(field @ Field { member, ty, .. }: &Field) -> Option<TokenStream> {
    let values = field.options.one_of.as_ref()?;
    let variants = values.variants.iter().map(|path| qualified(ty, path));
    let lists = values.lists.iter().map(|list| &list.path);
    Some(quote!({
        let (__bits, mut __is_among) = (__value.#member.to_bits(), false);
        #(__is_among |= #variants.to_bits() == __bits;)*
        #(let mut __list: &[#ty] = &#lists;
        while let [__first, __rest @ ..] = __list {
            (__is_among, __list) = (__is_among || __first.to_bits() == __bits, __rest);
        })*
        __is_among
    }))
}
