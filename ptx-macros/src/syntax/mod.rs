//! Reads what the user wrote, without looking at the fields that it is about.

pub mod alias;
pub mod bits;
pub mod interval;
pub mod options;
pub mod origin;
pub mod rules;
pub mod template;
pub mod twin;
pub mod view;

use proc_macro2::{TokenStream, TokenTree};
use syn::parse::ParseStream;
use syn::{Token, parenthesized};

/// The tokens of an expression, up to a comma or an `if`. rustc will judge them.
fn expression(input: ParseStream) -> syn::Result<TokenStream> {
    let mut tokens = TokenStream::new();
    while !(input.is_empty()
        || input.peek(Token![,])
        || input.peek(Token![if]) && !tokens.is_empty())
    {
        tokens.extend([input.parse::<TokenTree>()?]);
    }
    if tokens.is_empty() { Err(input.error("expected an expression")) } else { Ok(tokens) }
}

/// Items with commas between them, up to the end of `input`.
fn separated<T>(
    input: ParseStream,
    mut item: impl FnMut(ParseStream) -> syn::Result<T>,
) -> syn::Result<Vec<T>> {
    let mut items = Vec::new();
    while !input.is_empty() {
        items.push(item(input)?);
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
    }
    Ok(items)
}

/// Runs `parse` on what is between the next parentheses.
fn in_parentheses<T>(
    input: ParseStream,
    parse: impl FnOnce(ParseStream) -> syn::Result<T>,
) -> syn::Result<T> {
    let group = input.fork();
    let content;
    parenthesized!(content in input);
    // Parsing a copy keeps a failure from being reported again as "unexpected token".
    let tokens: TokenStream = content.parse()?;
    if tokens.is_empty() {
        return Err(group.error("expected something between these parentheses"));
    }
    syn::parse::Parser::parse2(parse, tokens)
}
