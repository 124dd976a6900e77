//! Turns a struct of flags into a `u64` with a getter for each.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::punctuated::Punctuated;
use syn::{Attribute, DeriveInput, Path, Token};

use super::{packed, shown_at};
use crate::errors::Errors;
use crate::model::{Field, Item, Packed, pack};
use crate::syntax::options::is_ours;

const DERIVED: [&str; 7] = ["Clone", "Copy", "Debug", "Default", "PartialEq", "Eq", "Hash"];

/// What stands in place of the struct that the user wrote.
pub fn flags_struct(input: &DeriveInput, item: &Item) -> TokenStream {
    let (name, visibility, runtime) = (&item.name, &item.visibility, item.options.runtime());
    let attrs = input.attrs.iter().filter(|each| !is_ours(each)).map(without_own_derives);
    quote! {
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        #(#attrs)*
        #visibility struct #name(#runtime::__private::u64);
    }
}

pub fn expand(item: &Item) -> TokenStream {
    let fields = item.forms().next().map_or(&[][..], |(_, form)| &form.fields);
    let flags: Vec<_> = fields.iter().zip(pack(fields, &mut Errors::default())).collect();
    let reserved = quote!(__ptx::panic!("flags hold no reserved value"));
    let accessors = each(&flags, |field, place| {
        accessors(field, place, &packed::unpack(field, place, &quote!(self.0), &reserved))
    });
    let checks = each(&flags, |field, place @ Packed { mask, .. }| {
        let value = packed::unpack(field, place, &quote!(bits), &quote!(return __ptx::None));
        quote!({ let _ = #value; __rest &= !#mask; })
    });
    let shown =
        each(&flags, |field @ Field { member, name, .. }, _| match packed::is_modifier(field) {
            true => quote!({ __fields.field(#name, &__ptx::format_args!("{}", self.#member())); }),
            false => quote!({ __fields.field(#name, &self.#member()); }),
        });
    let modifiers: Vec<_> =
        flags.iter().copied().filter(|flag| packed::is_modifier(flag.0)).collect();
    let assertions = each(&modifiers, |Field { name, ty, .. }, _| {
        let message = format!(
            "a flag is 0 unless it is set, so the type of `{name}` needs a variant that is 0"
        );
        quote_spanned!(shown_at(ty)=> const _: () = __ptx::assert!(<#ty>::from_bits(0).is_some(), #message);)
    });
    let traits = traits(item, &flags, &checks, &shown, &meanings(&flags));
    let name = &item.name;
    quote!(impl #name { #accessors } #traits #assertions)
}

/// What every layout has. `checks` and `shown` are a statement for each flag.
pub fn traits(
    item: &Item,
    flags: &[(&Field, Packed)],
    checks: &TokenStream,
    shown: &TokenStream,
    meanings: &TokenStream,
) -> TokenStream {
    let declared =
        each(flags, |Field { member, ty, .. }, _| quote!(pub #member: __ptx::FlagField<#ty>,));
    let placed = each(flags, |Field { member, name, .. }, Packed { mask, shift, width }| {
        let message = format!(
            "this value is too wide for the flag `{name}`, whose {width} bits hold 0 to {}",
            mask >> shift
        );
        quote!(#member: __ptx::FlagField::new(#mask, #message),)
    });
    let (name, visibility, label) = (&item.name, &item.visibility, item.name.to_string());
    quote! {
        impl #name {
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
    }
}

fn attributes(field: &Field, name: &str) -> TokenStream {
    let attrs = field.attrs.iter().filter(|attribute| attribute.path().is_ident(name));
    quote!(#(#attrs)*)
}

/// One item, field or statement for each flag, under that flag's `cfg`.
pub fn each(
    flags: &[(&Field, Packed)],
    generate: impl Fn(&Field, Packed) -> TokenStream,
) -> TokenStream {
    let configured =
        |&(field, place): &(&Field, Packed)| [attributes(field, "cfg"), generate(field, place)];
    flags.iter().flat_map(configured).collect()
}

/// The tables of `means` and `space_of`. rustc checks the names.
fn meanings(flags: &[(&Field, Packed)]) -> TokenStream {
    let (mut meanings, mut spaces) = (Vec::new(), Vec::new());
    for (field @ Field { ty, options, .. }, Packed { mask, .. }) in flags {
        let cfgs = attributes(field, "cfg");
        let read = quote_spanned!(shown_at(ty)=> __ptx::space_with_bits::<#ty>);
        meanings
            .extend(options.means.iter().map(|name| quote!(#cfgs (__ptx::Meaning::#name, #mask))));
        spaces.extend(
            options
                .space_of
                .iter()
                .map(|name| quote!(#cfgs (__ptx::Transfer::#name, #mask, #read))),
        );
    }
    quote! {
        const __MEANINGS: &'static [(__ptx::Meaning, __ptx::u64)] = &[#(#meanings),*];
        const __SPACES: &'static [__ptx::SpaceFlag] = &[#(#spaces),*];
    }
}

/// A getter that gives `value`, a mask and a shift.
pub fn accessors(field: &Field, place: Packed, value: &TokenStream) -> TokenStream {
    let (member, ty, doc) = (&field.member, &field.ty, format!("The flag `{}`.", field.name));
    let docs = Some(attributes(field, "doc")).filter(|docs| !docs.is_empty());
    let docs = docs.unwrap_or_else(|| quote!(#[doc = #doc]));
    let constants = packed::constants(field, place, &attributes(field, "cfg"));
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
