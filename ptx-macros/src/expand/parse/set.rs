//! The parser of an instruction that has several syntaxes: a function that reads one by its number,
//! and an index that finds them by their first word.
//!
//! Each variant's template is a syntax, with its position as its number. The aliases follow,
//! and then the other `mnemonics`.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::pieces::ordered;
use super::reader::{alias_reader, ensured, reader};
use super::start;
use crate::expand::bounds::Bounds;
use crate::expand::limits::Way;
use crate::expand::members::{Group, groups, wrap};
use crate::expand::{around_inner, index, shown_at};
use crate::model::{Body, Item, Wrapped};
use crate::syntax::options::OtherMnemonic;

/// The body of `Overloads::read`.
pub fn search(item: &Item) -> TokenStream {
    let read = quote!(|__syntax, __p, __s| Self::__read(__syntax, __p, __s, __opcode));
    // The set around a format has found the mnemonic, so its few syntaxes are tried in turn.
    if item.is_format() {
        let aliases = || item.aliases().zip(item.variants.len()..);
        let order = (0..item.variants.len()).flat_map(|position| {
            let own = aliases().filter(move |((of, ..), _)| *of == position);
            [position].into_iter().chain(own.map(|(_, syntax)| syntax)).map(index)
        });
        return quote!(__p.__in_turn(&[#(#order),*], __s, #read));
    }
    let starts = item.variants.iter().map(|variant| match &variant.body {
        Body::Form(form) => start::of_form(form),
        Body::Wrapped(_) if variant.nested().is_some() => quote!(__ptx::Start::NESTED),
        Body::Wrapped(wrapped) => start_as(wrapped, &variant.mnemonic),
    });
    let aliases = item.aliases().map(|(.., alias)| start::of_form(&alias.form));
    let renamed =
        other_mnemonics(item).map(|(_, wrapped, other)| start_as(wrapped, &other.name.value()));
    let starts: Vec<_> = starts.chain(aliases).chain(renamed).collect();
    // A link for each syntax, and one for each bucket.
    let links = starts.len() + (2 * starts.len()).next_power_of_two();
    let ordered = if item.is_set() { ordered(item) } else { quote!(&[]) };
    let read = if item.is_set() { quote!(Self::__read) } else { read };
    quote! {
        const __STARTS: &[__ptx::Start] = &[#(#starts),*];
        static __INDEX: __ptx::Index =
            __ptx::Index { starts: __STARTS, links: &__ptx::chains::<#links>(__STARTS), lengths: __ptx::word_lengths(__STARTS), sketches: &__ptx::sketches::<{ __STARTS.len() }>(__STARTS), ordered: #ordered };
        __p.__set(&__INDEX, __s, #read)
    }
}

fn start_as(Wrapped { instance, .. }: &Wrapped, mnemonic: &str) -> TokenStream {
    let inner = quote_spanned!(shown_at(instance)=> <#instance as __ptx::Form>::START);
    let own = start::arguments(mnemonic, 0);
    quote!(#inner.wrapped(#own))
}

/// Each of `mnemonics(..)`, with the position of its variant and what that wraps.
fn other_mnemonics(item: &Item) -> impl Iterator<Item = (usize, &Wrapped, &OtherMnemonic)> {
    item.variants.iter().enumerate().flat_map(|(position, variant)| {
        let names = variant.options.mnemonics.iter();
        names.filter_map(move |name| Some((position, variant.wrapped()?, name)))
    })
}

/// `__read`, and a function for each template.
pub fn readers(item: &Item, bounds: &Bounds<'_>) -> TokenStream {
    let count = item.variants.len();
    let own = item.variants.iter().enumerate().filter_map(|(position, variant)| {
        Some((position, reader(item, position, variant, variant.form()?)))
    });
    let aliases = item
        .aliases()
        .map(|(position, variant, alias)| alias_reader(item, position, variant, alias));
    let (mut functions, mut table) = (TokenStream::new(), TokenStream::new());
    for (syntax, body) in own.chain((count..).zip(aliases)) {
        let (name, syntax) = (format_ident!("__read_{syntax}"), index(syntax));
        functions.extend(quote! {
            fn #name(__p: &mut __ptx::Parser<'_>, __s: &mut __ptx::Search, __opcode: &'static __ptx::OpcodeInfo) -> __ptx::Option<Self> { #body }
        });
        table.extend(quote!(#syntax => Self::#name,));
    }
    // A call through a table keeps the optimiser from merging all readers into one huge function.
    let own = match table.is_empty() {
        true => quote!(__ptx::None),
        false => quote!({
            let __reader: fn(&mut __ptx::Parser<'_>, &mut __ptx::Search, &'static __ptx::OpcodeInfo) -> __ptx::Option<Self> =
                match __syntax { #table _ => return __ptx::None };
            __reader(__p, __s, __opcode)
        }),
    };
    let (parameter, opcode) = match item.is_set() {
        false => (quote!(__opcode: &'static __ptx::OpcodeInfo), TokenStream::new()),
        true => {
            let variants = item.aliases().map(|(position, ..)| index(position));
            let syntaxes = (count..).map(index);
            let others = other_mnemonics(item).zip(count + item.aliases().count()..);
            let others =
                others.map(|((position, wrapped, OtherMnemonic { name, field }), syntax)| {
                    let setting =
                        field.as_ref().map(|field| setting(item, position, wrapped, field));
                    let (position, syntax) = (index(position), index(syntax));
                    quote!(#syntax => {
                        static __OTHER: __ptx::OpcodeInfo = __OPCODES[#position].__called(#name);
                        #setting
                        (#position, &__OTHER)
                    })
                });
            let both = quote! {
                match __syntax {
                    #(#syntaxes => (__syntax, &__OPCODES[#variants]),)*
                    #(#others)*
                    _ => (__syntax, &__OPCODES[__syntax]),
                }
            };
            (TokenStream::new(), quote!(let (__syntax, __opcode) = #both;))
        }
    };
    let wrapped = groups(item).into_iter().filter_map(|group| wrapped_arm(item, &group));
    let inherent = bounds.inherent();
    quote! {
        #inherent {
            fn __read(__syntax: __ptx::usize, __p: &mut __ptx::Parser<'_>, __s: &mut __ptx::Search, #parameter) -> __ptx::Option<Self> {
                #opcode
                match __syntax { #(#wrapped)* _ => #own }
            }

            #functions
        }
    }
}

/// Reads the variant at `position` as the opcode `__OTHER`, and returns it with `field` set.
fn setting(item: &Item, position: usize, wrapped: &Wrapped, field: &syn::Ident) -> TokenStream {
    let variant = &item.variants[position];
    let (ty, (value, inner)) = (&wrapped.ty, around_inner(variant, wrapped));
    let result = ensured(item, position, variant, Way::Text, &value);
    quote! {
        let (__start, __opcode) = (__p.position(), &__OTHER);
        let mut #inner = <#ty as __ptx::Overloads>::read(__p, __s, __opcode)?;
        #inner.#field = true;
        return { #result };
    }
}

/// Reads a wrapped type, and puts it in the variant that `__syntax` names.
fn wrapped_arm(item: &Item, group: &Group<'_>) -> Option<TokenStream> {
    let (position, last) = group.last()?;
    let (ty, (_, inner)) =
        last.wrapped().map(|wrapped| (&wrapped.ty, around_inner(last, wrapped)))?;
    let value = wrap(group, &quote!(__syntax), |position, _| index(position).into_token_stream());
    let positions = group.iter().map(|(position, _)| index(*position));
    let start = last.has_limits().then(|| quote!(let __start = __p.position();));
    let read = quote_spanned!(inner.span()=> <#ty as __ptx::Overloads>::read(__p, __s, __opcode));
    let result = ensured(item, *position, last, Way::Text, &value);
    Some(quote! {
        #(#positions)|* => {
            #start
            match #read { __ptx::Some(#inner) => { #result } __ptx::None => __ptx::None }
        }
    })
}
