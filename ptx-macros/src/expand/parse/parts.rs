//! Structs that another template reads part by part, as in `<mode.ftz?.ftz>`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use crate::expand::bounds::Bounds;
use crate::expand::{construct, shown_at};
use crate::model::{Item, types};

/// Lets another template read this struct part by part. `verdict` judges `self` after that.
pub fn parts(item: &Item, verdict: Option<TokenStream>) -> TokenStream {
    let Some((variant, form)) = item.forms().next().filter(|_| !item.is_enum) else {
        return TokenStream::new();
    };
    let (name, visibility, generics) = (&item.name, &item.visibility, &item.generics);
    let (_, arguments, clause) = generics.split_for_impl();
    let fields = &form.fields;
    let declared = fields.iter().map(|field| (&field.visibility, &field.ty));
    let (visibilities, types): (Vec<_>, Vec<_>) = declared.unzip();
    let members: Vec<_> = fields.iter().map(|field| &field.member).collect();
    let whole = quote!(__ptx::marker::PhantomData<#name #arguments>);
    let (declaration, empty) = match members.first() {
        // A skipped field would shift the positions after it.
        Some(syn::Member::Unnamed(_)) if !form.skipped.is_empty() => {
            return TokenStream::new();
        }
        Some(syn::Member::Unnamed(_)) => {
            let nones = members.iter().map(|_| quote!(__ptx::None));
            (
                quote!((#(#visibilities __ptx::Option<#types>,)* #whole) #clause;),
                quote!((#(#nones,)* __ptx::marker::PhantomData)),
            )
        }
        _ => (
            quote!(#clause { #(#visibilities #members: __ptx::Option<#types>,)* __whole: #whole }),
            quote!({ #(#members: __ptx::None,)* __whole: __ptx::marker::PhantomData }),
        ),
    };
    let mut bounds = Bounds::new(item);
    bounds.add_for_construction();
    let (header, names) =
        (bounds.implement(quote!(__ptx::Parts)), form.fields.iter().map(|field| &field.name));
    let value = construct(variant, form, members.iter().map(|member| quote!(__slots.#member?)));
    let verdict = verdict.into_iter();
    quote! {
        #[doc(hidden)]
        #[allow(missing_debug_implementations, unnameable_types, non_snake_case)]
        #visibility struct __Parts #generics #declaration

        #header {
            type Slots = __Parts #arguments;
            const EMPTY: __Parts #arguments = __Parts #empty;
            const NAMES: &'static [&'static __ptx::str] = &[#(#names),*];

            fn assemble(__slots: __Parts #arguments) -> __ptx::Option<Self> { __ptx::Some(#value) }

            #(fn ensure(&self) -> __ptx::Result<(), __ptx::String> { #verdict })*
        }
    }
}

/// Asserts that a field that is printed part by part has no part left out.
pub fn parts_are_printed(item: &Item) -> TokenStream {
    let mut assertions = TokenStream::new();
    for (_, form) in item.forms() {
        let with_parts = form.fields.iter().enumerate().filter(|(_, field)| field.usage.has_parts);
        for (position, field) in
            with_parts.filter(|(_, field)| !types::is_generic(&field.ty, &item.generics))
        {
            let mentions = form.mentions();
            let printed = mentions
                .iter()
                .filter(|mention| mention.place.field == position)
                .filter_map(|mention| mention.place.part_name());
            let (name, ty) = (&field.name, types::without_option(&field.ty));
            let span =
                form.template.as_ref().map_or(shown_at(ty), |template| shown_at(&template.literal));
            let parts = quote_spanned!(shown_at(ty)=> <#ty as __ptx::Parts>::NAMES);
            assertions.extend(quote_spanned!(span=> const _: () = __ptx::parts_are_printed(#name, #parts, &[#(#printed),*]);));
        }
    }
    assertions
}
