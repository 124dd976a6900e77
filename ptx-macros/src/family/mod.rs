//! `#[ptx_instr(family)]` on a module: writes into each member what the members share.
//!
//! The members then expand like any other item, so no later stage knows of families.

mod base;
mod hand_down;
mod parts;

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, DeriveInput, Ident, Token, Visibility};

use base::Base;
use hand_down::Family;
use parts::Parts;

use crate::errors::Errors;
use crate::syntax::options::{self, Given, is_ours};

enum Entry {
    /// A struct or an enum that has the attribute.
    Member(Box<DeriveInput>),
    Other(TokenStream),
}

/// An inline `mod` that has the attribute.
struct Module {
    attrs: Vec<Attribute>,
    visibility: Visibility,
    name: Ident,
    body: Group,
}

pub fn expand(attrs: Vec<Attribute>, input: ParseStream) -> syn::Result<TokenStream> {
    let (visibility, _, name): (Visibility, Token![mod], Ident) =
        (input.parse()?, input.parse()?, input.parse()?);
    let module = Module { attrs, visibility, name, body: input.parse()? };
    let Module { attrs, visibility, name, body } = &module;
    let bases = attrs.iter().filter(|each| base::is_carrier(each)).map(Attribute::parse_args);
    let bases: Vec<Base> = bases.collect::<syn::Result<_>>()?;
    let (item, own, _) = options::split(attrs, &mut Errors::default());
    if let Some(base) = own.starts_from.filter(|_| bases.is_empty()) {
        return Ok(quote!(#base! { #(#attrs)* #visibility mod #name #body }));
    }

    let mut errors = Errors::default();
    let family = Family::new(&bases, attrs, name, &mut errors);
    let mut parts = Parts::of_bases(&bases);
    let output = if own.base.is_some() {
        // The mistakes of its parts are reported here, and not in each family that has them.
        let checked = syn::parse2(base::text(&module))
            .map(|base: Base| base.parts.iter().for_each(|part| parts.add(part, &mut errors)));
        let has_text = checked.map_err(|error| errors.push(error)).is_ok();
        let body = if has_text { body.clone() } else { Group::new(body.delimiter(), quote!()) };
        base::declare(&Module { body, ..module }, &item.runtime())
    } else {
        let imports = bases.iter().map(|base| &base.imports);
        let items = members(body, family, parts, &mut errors)?;
        let attrs = attrs.iter().filter(|each| !is_ours(each) && !base::is_carrier(each));
        let body = quote_spanned!(body.span()=> { #items #(#imports)* });
        quote!(#(#attrs)* #visibility mod #name #body)
    };
    let errors = errors.into_tokens();
    Ok(quote!(#errors #output))
}

/// The items of a family, with its parts gone and each member complete.
fn members(
    body: &Group,
    mut family: Family,
    mut parts: Parts,
    errors: &mut Errors,
) -> syn::Result<TokenStream> {
    let mut entries = entries.parse2(body.stream())?;
    entries.retain(|entry| match entry {
        Entry::Member(item) if base::is_part(item) => {
            parts.add(item, errors);
            false
        }
        _ => true,
    });
    let mut items = TokenStream::new();
    for entry in entries {
        match entry {
            Entry::Other(tokens) => items.extend(tokens),
            Entry::Member(mut member) => {
                parts.lend_to(&mut member, errors);
                family.hand_down(&mut member);
                member.to_tokens(&mut items);
            }
        }
    }
    parts.report_unused(errors);
    family.report_unused(errors);
    Ok(items)
}

/// Finds the members among a module's tokens. Only rustc needs to understand the rest.
fn entries(input: ParseStream) -> syn::Result<Vec<Entry>> {
    let mut entries = Vec::new();
    while !input.is_empty() {
        let ahead = input.fork();
        let has_ours = ahead.call(Attribute::parse_outer).is_ok_and(|all| all.iter().any(is_ours));
        let is_member = has_ours
            && ahead.parse::<Visibility>().is_ok()
            && (ahead.peek(Token![struct]) || ahead.peek(Token![enum]));
        entries.push(match is_member {
            true => Entry::Member(input.parse()?),
            false => Entry::Other(input.parse::<TokenTree>()?.into()),
        });
    }
    Ok(entries)
}

/// The attribute that holds these options.
fn attribute(given: &Given, span: proc_macro2::Span) -> Attribute {
    let options = given.options.iter().map(|written| &written.tokens);
    syn::parse_quote_spanned!(span=> #[ptx_instr(#(#options),*)])
}
