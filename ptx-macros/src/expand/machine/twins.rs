//! `short_for`: from an instruction to its shorter twins.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Member;

use super::encoded::wrappers;
use crate::expand::members::Group;
use crate::expand::{guards, index, shown_at};
use crate::model::{Item, Variant};
use crate::syntax::rules::Constant;
use crate::syntax::twin::Twin;

/// `Encoded::next_twin`. The enum's own twins are numbered first, and then those of what it holds.
pub fn next_twin(item: &Item, groups: &[Group<'_>]) -> Option<TokenStream> {
    let twins: Vec<_> = (item.variants.iter())
        .flat_map(|short| short.options.twins.iter().map(move |twin| (short, twin)))
        .enumerate()
        .collect();
    let own = item.variants.iter().filter_map(|long| {
        let of_long = twins.iter().filter(|(_, (_, twin))| twin.long == long.name);
        let steps: TokenStream =
            of_long.map(|&(number, (short, twin))| step(number, long, short, twin)).collect();
        let pattern = guards::bind(long);
        (!steps.is_empty()).then(|| quote!(#pattern => { #steps }))
    });
    let count = twins.len();
    let inner = groups.iter().filter_map(wrappers).map(|(patterns, inner)| {
        quote!(#(#patterns)|* => __ptx::Encoded::next_twin(#inner, __from.saturating_sub(#count)),)
    });
    let held = groups.iter().map(|group| holds_twins(group[0].1));
    (count > 0 || item.wrapped_variants().next().is_some()).then(|| {
        quote! {
            const HAS_TWINS: __ptx::bool = #count != 0 #(|| #held)*;

            #[inline]
            fn next_twin(&mut self, __from: __ptx::usize) -> __ptx::Option<__ptx::usize> {
                match &*self { #(#own)* _ => {} }
                let __next: __ptx::usize = match self { #(#inner)* _ => __ptx::None }?;
                __ptx::Some(__next + #count)
            }
        }
    })
}

/// A constant: whether what `variant` wraps or nests has twins of its own.
pub fn holds_twins(variant: &Variant) -> TokenStream {
    match variant.wrapped().map(|wrapped| &wrapped.instance) {
        Some(ty) => quote_spanned!(shown_at(ty)=> <#ty as __ptx::Encoded>::HAS_TWINS),
        None => quote!(false),
    }
}

/// Becomes `short` if the bound fields of `long` fit the twin.
fn step(number: usize, long: &Variant, short: &Variant, twin: &Twin) -> TokenStream {
    let (mut tests, mut fields) = (Vec::new(), Vec::<(Member, TokenStream)>::new());
    let mut sources: Vec<(&syn::Ident, TokenStream)> = Vec::new();
    for (member, constant) in &twin.fields {
        let (value, field) = guards::place(long, member);
        let Constant::Field(name) = constant else {
            tests.push(guards::equals(long, &value, field, constant));
            continue;
        };
        if let Some((_, first)) = sources.iter().find(|(other, _)| *other == name) {
            tests.push(quote!(#first == #value));
        } else {
            fields.push((short.member_for(name, sources.len()), converted(&value, name)));
            sources.push((name, value));
        }
    }
    let value = guards::literal(short, &fields, &twin.long);
    let suits = guards::matches(short, &quote!(&__short), twin.condition.as_ref());
    let (number, next) = (index(number), index(number + 1));
    quote! {
        if __from <= #number #(&& #tests)* {
            '__twin: {
                let __short = #value;
                if #suits {
                    *self = __short;
                    return __ptx::Some(#next);
                }
            }
        }
    }
}

/// Runs `then` with `__long`, if the bound fields of `short` meet the twin's condition.
pub fn long_form(item: &Item, short: &Variant, twin: &Twin, then: &TokenStream) -> TokenStream {
    let Some(long) = item.position_of(&twin.long).map(|at| &item.variants[at]) else {
        return TokenStream::new();
    };
    let names = twin.names();
    let value = |(member, constant): &(Member, Constant)| match constant {
        Constant::Field(name) => {
            let position = names.iter().position(|other| *other == name).unwrap_or_default();
            converted(&guards::place(short, &short.member_for(name, position)).0, name)
        }
        _ => guards::expression(guards::place(long, member).1, constant),
    };
    let fields: Vec<_> = twin.fields.iter().map(|field| (field.0.clone(), value(field))).collect();
    let value = guards::literal(long, &fields, &twin.long);
    let holds = twin.condition.iter().map(|condition| guards::holds(short, condition));
    quote!(if true #(&& #holds)* { '__twin: { let __long = #value; #then } })
}

/// A copy of the place `value` as whichever type is wanted, or else a `break '__twin`.
fn converted(value: &TokenStream, at: &syn::Ident) -> TokenStream {
    quote_spanned! {shown_at(at)=>
        match __ptx::TryFrom::try_from(__ptx::clone::Clone::clone(&#value)) {
            __ptx::Ok(__value) => __value,
            __ptx::Err(_) => break '__twin,
        }
    }
}
