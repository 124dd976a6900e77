//! `#[ptx_instr(family)]` on a module: writes into each member what the members share.
//!
//! The members then expand like any other item, so no later stage knows of families.

mod hand_down;
mod parts;

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, DeriveInput, Ident, Token, Visibility};

use hand_down::Family;
use parts::Parts;

use crate::errors::Errors;
use crate::syntax::options::{Given, is_ours};

enum Entry {
    /// A struct or an enum that has the attribute.
    Member(Box<DeriveInput>),
    Other(TokenStream),
}

pub fn expand(mut attrs: Vec<Attribute>, input: ParseStream) -> syn::Result<TokenStream> {
    let (visibility, keyword, name): (Visibility, Token![mod], Ident) =
        (input.parse()?, input.parse()?, input.parse()?);
    let body: Group = input.parse()?;
    let mut errors = Errors::default();
    let mut family = Family::new(&attrs, &name, &mut errors);
    attrs.retain(|attribute| !is_ours(attribute));

    let mut entries = entries.parse2(body.stream())?;
    let mut parts = Parts::default();
    entries.retain(|entry| !matches!(entry, Entry::Member(item) if parts.add(item, &mut errors)));
    let mut items = TokenStream::new();
    for entry in entries {
        match entry {
            Entry::Other(tokens) => items.extend(tokens),
            Entry::Member(mut member) => {
                parts.lend_to(&mut member, &mut errors);
                family.hand_down(&mut member);
                member.to_tokens(&mut items);
            }
        }
    }
    parts.report_unused(&mut errors);
    family.report_unused(&mut errors);
    let errors = errors.into_tokens();
    let body = quote_spanned!(body.span()=> { #items });
    Ok(quote!(#errors #(#attrs)* #visibility #keyword #name #body))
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
