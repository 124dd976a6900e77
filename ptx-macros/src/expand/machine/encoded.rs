//! `Encoded`: the forms of a struct or an enum, and the way from a value to its bits and back.
//!
//! The variants that wrap one type share their code, so that an opcode costs a row and a pattern.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::{format, twins};
use crate::expand::bounds::Bounds;
use crate::expand::instruction::flags_of;
use crate::expand::limits::{Way, if_present, verdict};
use crate::expand::members::{Group, groups};
use crate::expand::{around_inner, binding, guards, index, match_self, shown_at};
use crate::model::{Body, Item, Variant};

pub fn pack_signature() -> TokenStream {
    quote! {
        fn pack(&self, __cpu: __Cpu, __w: &mut __ptx::Writer<'_>) -> __ptx::Result<__ptx::u128, __ptx::AssembleError>
    }
}

pub fn unpack_signature() -> TokenStream {
    quote! {
        fn unpack(
            __form: __ptx::usize, __word: __ptx::u128, __cpu: __Cpu, __r: &mut __ptx::Reader<'_, '_>,
        ) -> __ptx::Result<Self, __ptx::DisassembleError>
    }
}

pub fn expand(item: &Item, bounds: &Bounds<'_>) -> TokenStream {
    let groups = groups(item);
    let packs = match_self(item, groups.iter().map(|group| pack_arm(item, group)));
    let unpacks = groups.iter().map(|group| unpack_arm(item, group));
    let which = match item.is_set() {
        true => quote! {
            let &__ptx::Encoding { variant: __variant, form: __form, .. } = &__ENCODINGS[__form * __CPUS];
            let __form = __form as __ptx::usize;
        },
        false if item.is_enum => quote!(let __variant = __form;),
        false => quote!(let __variant = 0;),
    };
    let is_thin = !item.is_enum || item.variants.iter().all(|variant| variant.nested().is_some());
    let inline = is_thin.then(|| quote!(#[inline]));
    let (header, forms) = (bounds.implement(quote!(__ptx::Encoded)), forms(item));
    let (form, next_twin) = (form(item, &groups), twins::next_twin(item, &groups));
    let (pack, unpack) = (pack_signature(), unpack_signature());
    let alone = item.is_set().then(|| quote! {
        #[inline]
        fn assemble_alone(&self, __cpu: __Cpu, __place: __ptx::Option<&__ptx::Place<'_>>) -> __ptx::Result<__ptx::Word, __ptx::AssembleError> {
            __ptx::MachineCode::__assemble(self, __cpu, __place)
        }
    });
    quote! {
        const __FORMS: __ptx::Forms = #forms;

        #header {
            type Cpu = __Cpu;
            const FORMS: __ptx::Forms = __FORMS;

            #form
            // Only the encoder of a set calls it, and there the constants of the word fold away.
            #[cfg_attr(not(debug_assertions), inline(always))]
            #pack { #packs }
            #inline #unpack {
                #which
                match __variant { #(#unpacks)* _ => __ptx::Err(__ptx::DisassembleError::UnknownOpcode) }
            }
            #next_twin
            #alone
        }
    }
}

fn forms(item: &Item) -> TokenStream {
    if item.is_set() {
        return quote!(__ptx::Forms::Set(&__ENCODINGS));
    }
    let layouts = item.variants.iter().enumerate().map(|(position, variant)| {
        let own = match variant.wrapped().map(|wrapped| &wrapped.instance) {
            Some(ty) => quote_spanned!(shown_at(ty)=> <#ty as __ptx::Encoded>::FORMS.only()),
            None => format::layouts(position, variant),
        };
        match item.is_enum {
            true => {
                quote_spanned!(shown_at(&variant.name)=> const { &__SHARED.around::<__CPUS>(#own) })
            }
            false => own,
        }
    });
    let ops =
        item.variants.first().filter(|_| !item.is_enum).map_or_else(|| quote!(&[]), format::ops);
    quote!(__ptx::Forms::Layouts(&[#(#layouts),*], #ops))
}

fn form(item: &Item, groups: &[Group<'_>]) -> Option<TokenStream> {
    let positions = item.variants.iter().enumerate().map(|(position, Variant { path, .. })| {
        let position = index(position);
        quote!(#path { .. } => #position,)
    });
    let position = match_self(item, positions);
    let inner = groups.iter().filter_map(|group| {
        let (patterns, inner) = wrappers(group)?;
        Some(quote!(#(#patterns)|* => __ptx::Encoded::form(#inner),))
    });
    let count = item.variants.len();
    let body = match item.is_set() {
        // In most sets each variant has one form.
        true => quote! {
            let __variant: __ptx::usize = #position;
            if const { __COUNT == #count * __CPUS } { return __variant; }
            __FIRST_FORMS[__variant] as __ptx::usize + match self { #(#inner)* _ => 0 }
        },
        false => position,
    };
    item.is_enum.then(|| quote!(#[inline] fn form(&self) -> __ptx::usize { #body }))
}

/// Each variant around one local, and that local. `None` if the group wraps nothing.
pub fn wrappers(group: &Group<'_>) -> Option<(Vec<TokenStream>, syn::Ident)> {
    let around =
        |&(_, variant): &(usize, &Variant)| Some(around_inner(variant, variant.wrapped()?));
    Some((
        group.iter().filter_map(around).map(|(pattern, _)| pattern).collect(),
        around(&group[0])?.1,
    ))
}

// The arm of a form is a closure, which keeps the stack frame of a large set small in a debug build.

fn pack_arm(item: &Item, group: &Group<'_>) -> TokenStream {
    let ((position, first), flags) = (group[0], flags_of(item, &quote!(__w.flags())));
    let verdict = verdict(position, first, Way::Machine, &quote!(self), &flags).into_iter();
    let limits = quote!(#(#verdict.map_err(__ptx::AssembleError::Malformed)?;)*);
    match (&first.body, wrappers(group)) {
        (Body::Form(form), _) => {
            let (pattern, bits) =
                (guards::bind(first), format::pack(position, form, &quote!(__Cpu)));
            let body = in_closure(item, &quote!({ #limits __ptx::Ok(#bits) }));
            quote!(#pattern => #body,)
        }
        (_, wrappers) => {
            let (patterns, inner) = wrappers.unzip();
            let patterns = patterns.unwrap_or_default();
            quote!(#(#patterns)|* => { #limits __ptx::Encoded::pack(#inner, __cpu, __w) })
        }
    }
}

fn unpack_arm(item: &Item, group: &Group<'_>) -> TokenStream {
    let ((position, first), flags) = (group[0], flags_of(item, &quote!(__r.flags())));
    let positions: Vec<_> = group.iter().map(|&(position, _)| index(position)).collect();
    let value = match &first.body {
        Body::Form(form) => format::unpack(position, first, form, &quote!(__Cpu), &quote!(?)),
        Body::Wrapped(wrapped) => {
            let (ty, (around, inner)) = (&wrapped.ty, around_inner(first, wrapped));
            let unpack = quote_spanned!(inner.span()=> <#ty as __ptx::Encoded>::unpack(__form, __word, __cpu, __r));
            let others = positions.iter().skip(1);
            let wrappers = wrappers(group).into_iter().flat_map(|(patterns, _)| patterns).skip(1);
            quote!({ let #inner = #unpack?; match __variant { #(#others => #wrappers,)* _ => #around } })
        }
    };
    let fitted = fitted(first, &flags);
    let complete = (first.options.complete.as_ref())
        .map(|complete| quote_spanned!(shown_at(complete)=> #complete(&mut __value, #flags);));
    let verdict = verdict(position, first, Way::Machine, &quote!(&__value), &flags).into_iter();
    let body = in_closure(
        item,
        &quote!({
            let mut __value = #value;
            #fitted
            #complete
            #(#verdict.map_err(__ptx::DisassembleError::Malformed)?;)*
            __ptx::Ok(__value)
        }),
    );
    quote!(#(#positions)|* => #body,)
}

/// Lets each `fits` complete its field of `__value`.
fn fitted(variant: &Variant, flags: &TokenStream) -> Option<TokenStream> {
    let form = variant.form()?;
    let steps = form.fields.iter().enumerate().filter_map(|(at, field)| {
        let (fit, value) = (field.options.fits.as_ref()?, binding(form, at));
        let step = quote_spanned!(shown_at(fit)=> __ptx::Fit::complete(#fit, #value, #flags););
        Some(if_present(field, &value, step))
    });
    let (steps, pattern) = (steps.collect::<TokenStream>(), guards::bind(variant));
    (!steps.is_empty()).then(|| quote!(match &mut __value { #pattern => { #steps } _ => {} }))
}

fn in_closure(item: &Item, body: &TokenStream) -> TokenStream {
    if item.is_enum { quote!((|| #body)()) } else { body.clone() }
}
