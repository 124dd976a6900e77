//! Turns a struct of flags into a `u64` with a getter for each.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::punctuated::Punctuated;
use syn::{Attribute, DeriveInput, Path, Token};

use super::{packed, scoped, shown_at};
use crate::model::{Flag, FlagLayout};

const DERIVED: [&str; 7] = ["Clone", "Copy", "Debug", "Default", "PartialEq", "Eq", "Hash"];

pub fn flag_layout(input: &DeriveInput, layout: &FlagLayout) -> TokenStream {
    let (name, visibility, runtime) = (&input.ident, &input.vis, layout.options.runtime());
    let attributes = input
        .attrs
        .iter()
        .filter(|attribute| !attribute.path().is_ident("ptx_instr"))
        .map(without_own_derives);
    let each = |generate: &dyn Fn(&Flag) -> TokenStream| -> TokenStream {
        let configured = |flag: &Flag| {
            flag.cfgs
                .iter()
                .map(ToTokens::to_token_stream)
                .chain([generate(flag)])
                .collect::<TokenStream>()
        };
        layout.flags.iter().map(configured).collect()
    };
    let items = each(&|flag| accessors(flag, layout.is_stub));
    let checks = each(&|Flag { field, place, .. }| {
        let (mask, value) =
            (place.mask, packed::unpack(field, *place, &quote!(bits), &quote!(return __ptx::None)));
        let value = (!layout.is_stub).then(|| quote!(let _ = #value;));
        quote!({ #value __rest &= !#mask; })
    });
    let declared = each(&|Flag { field, .. }| {
        let (member, ty) = (&field.member, &field.ty);
        quote!(pub #member: __ptx::FlagField<#ty>,)
    });
    let placed = each(&|Flag { field, place, .. }| {
        let (member, mask) = (&field.member, if layout.is_stub { u64::MAX } else { place.mask });
        let (width, most) = (place.width, place.mask >> place.shift);
        let message = format!(
            "this value is too wide for the flag `{}`, whose {width} bits hold 0 to {most}",
            field.name
        );
        quote!(#member: __ptx::FlagField::new(#mask, #message),)
    });
    let shown = each(&|Flag { field, .. }| {
        let (member, label, mask) = (&field.member, &field.name, packed::is_modifier(field));
        let value = if mask && !layout.is_stub {
            quote!(__ptx::format_args!("{}", self.#member()))
        } else {
            quote!(self.#member())
        };
        if layout.is_stub { quote!({}) } else { quote!({ __fields.field(#label, &#value); }) }
    });
    let assertions = each(&|Flag { field, .. }| {
        let (ty, message) = (
            &field.ty,
            format!(
                "a flag is 0 unless it is set, so the type of `{}` needs a variant that is 0",
                field.name
            ),
        );
        match packed::is_modifier(field) && !layout.is_stub {
            true => {
                quote_spanned!(shown_at(ty)=> const _: () = __ptx::assert!(<#ty>::from_bits(0).is_some(), #message);)
            }
            false => quote!(
                const _: () = ();
            ),
        }
    });
    let (label, meanings) = (name.to_string(), meanings(layout));
    let inside = scoped(
        &layout.options,
        &quote! {
            impl #name {
                #items

                /// All flags as one integer.
                #[must_use]
                pub const fn bits(self) -> __ptx::u64 { self.0 }

                /// Reads [`bits`](Self::bits) back. `None` for a reserved value or a stray bit.
                #[must_use]
                pub const fn from_bits(bits: __ptx::u64) -> __ptx::Option<Self> {
                    let mut __rest = bits;
                    #checks
                    if __rest == 0 { __ptx::Some(Self(bits)) } else { __ptx::None }
                }

                #[doc(hidden)]
                pub const fn __from_trusted_bits(bits: __ptx::u64) -> Self { Self(bits) }
            }

            impl __ptx::Flags for #name {
                type Maker = Self;
                #meanings

                #[inline]
                fn bits(self) -> __ptx::u64 { self.0 }
                fn from_bits(bits: __ptx::u64) -> __ptx::Option<Self> { Self::from_bits(bits) }
                #[inline]
                fn from_trusted_bits(bits: __ptx::u64) -> Self { Self(bits) }
            }

            impl __ptx::HasFlags<#name> for #name {}

            #[doc(hidden)]
            #[allow(missing_debug_implementations, unnameable_types)]
            #visibility struct __Flags { #declared }

            impl __ptx::FlagFields for #name {
                type Fields = __Flags;
                const FIELDS: __Flags = __Flags { #placed };
            }

            impl __ptx::fmt::Debug for #name {
                fn fmt(&self, __f: &mut __ptx::fmt::Formatter<'_>) -> __ptx::fmt::Result {
                    let mut __fields = __f.debug_struct(#label);
                    #shown
                    __fields.finish()
                }
            }

            #assertions
        },
    );
    quote! {
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        #(#attributes)*
        #visibility struct #name(#runtime::__private::u64);
        #inside
    }
}

/// The tables of `means` and `space_of`. rustc checks the names.
fn meanings(layout: &FlagLayout) -> TokenStream {
    let (mut meanings, mut spaces) = (Vec::new(), Vec::new());
    for Flag { field, place, cfgs, .. } in layout.flags.iter().filter(|_| !layout.is_stub) {
        let (mask, ty) = (place.mask, &field.ty);
        meanings.extend(
            field.options.means.iter().map(|name| quote!(#(#cfgs)* (__ptx::Meaning::#name, #mask))),
        );
        let read = quote_spanned!(shown_at(ty)=> __ptx::space_with_bits::<#ty>);
        spaces.extend(
            (field.options.space_of.iter())
                .map(|name| quote!(#(#cfgs)* (__ptx::Transfer::#name, #mask, #read))),
        );
    }
    quote! {
        const __MEANINGS: &'static [(__ptx::Meaning, __ptx::u64)] = &[#(#meanings),*];
        const __SPACES: &'static [__ptx::SpaceFlag] = &[#(#spaces),*];
    }
}

/// A getter, a mask and a shift. The first takes the `cfg`s that the caller puts in front.
fn accessors(Flag { field, place, docs, cfgs }: &Flag, is_stub: bool) -> TokenStream {
    let (member, ty, doc) = (&field.member, &field.ty, format!("The flag `{}`.", field.name));
    let docs = if docs.is_empty() { quote!(#[doc = #doc]) } else { quote!(#(#docs)*) };
    let reserved = quote!(__ptx::panic!("flags hold no reserved value"));
    let value =
        if is_stub { reserved } else { packed::unpack(field, *place, &quote!(self.0), &reserved) };
    let constants = packed::constants(field, *place, &quote!(#(#cfgs)*));
    quote! {
        #docs
        #[inline]
        #[must_use]
        pub const fn #member(self) -> #ty { #value }
        #constants
    }
}

/// Drops from a `#[derive]` the traits that every layout has.
fn without_own_derives(attribute: &Attribute) -> TokenStream {
    match attribute.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated) {
        Ok(paths) if attribute.path().is_ident("derive") => {
            let is_other = |path: &&Path| {
                path.segments
                    .last()
                    .is_some_and(|last| !DERIVED.iter().any(|own| last.ident == own))
            };
            let others = paths.iter().filter(is_other);
            quote!(#[derive(#(#others),*)])
        }
        _ => attribute.to_token_stream(),
    }
}
