//! The way of an item through the stages, and the changes to the item itself.

use proc_macro2::{Literal, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Data, DeriveInput, Token, Visibility, parse_quote};

use crate::errors::Errors;
use crate::model::Item;
use crate::syntax::options::{Site, is_ours};
use crate::{check, docs, expand, family};

pub fn expand(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let own: Attribute = parse_quote!(#[ptx_instr(#arguments)]);
    let dispatch = |input: ParseStream| {
        let ahead = input.fork();
        let mut attrs = ahead.call(Attribute::parse_outer)?;
        attrs.insert(attrs.iter().position(is_ours).unwrap_or(attrs.len()), own);
        ahead.parse::<Visibility>()?;
        if ahead.peek(Token![struct]) || ahead.peek(Token![enum]) {
            return Ok(declaration(DeriveInput { attrs, ..input.parse()? }));
        }
        input.call(Attribute::parse_outer)?;
        match () {
            () if ahead.peek(Token![mod]) => family::expand(attrs, input),
            () if ahead.peek(Token![const]) && !ahead.peek2(Token![fn]) => {
                docs::constant(attrs, input)
            }
            () => Err(syn::Error::new(
                Span::call_site(),
                "`#[ptx_instr]` goes on a struct or an enum, and within one that has it",
            )),
        }
    };
    dispatch.parse2(item.clone()).unwrap_or_else(|error| {
        let error = error.into_compile_error();
        quote!(#error #item)
    })
}

fn declaration(mut input: DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let item = Item::new(&input, &mut errors);
    docs::add(&mut input, &item);
    write_discriminants(&mut input, &item);
    let mut output = if item.site == Site::Flags {
        expand::flags_struct(&input, &item)
    } else if inner_attrs(&mut input).any(|attrs| attrs.iter().any(is_cfg)) {
        let runtime = item.options.runtime();
        return quote!(#[derive(#runtime::__private::PtxInstr)] #input);
    } else {
        input.attrs.retain(|attribute| !is_ours(attribute));
        inner_attrs(&mut input).for_each(|attrs| attrs.retain(|attribute| !is_ours(attribute)));
        input.into_token_stream()
    };
    output.extend(generate(&item, errors));
    output
}

pub fn derive(input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    generate(&Item::new(input, &mut errors), errors)
}

fn generate(item: &Item, mut errors: Errors) -> TokenStream {
    check::item(item, &mut errors);
    if errors.is_empty() {
        return expand::item(item);
    }
    let mut output = errors.into_tokens();
    output.extend(expand::fallback(item));
    output
}

fn is_cfg(attribute: &Attribute) -> bool {
    attribute.path().is_ident("cfg") || attribute.path().is_ident("cfg_attr")
}

/// The attributes of each variant and field.
fn inner_attrs(input: &mut DeriveInput) -> impl Iterator<Item = &mut Vec<Attribute>> {
    let mut all = Vec::new();
    match &mut input.data {
        Data::Struct(data) => all.extend(data.fields.iter_mut().map(|field| &mut field.attrs)),
        Data::Enum(data) => {
            for variant in &mut data.variants {
                all.push(&mut variant.attrs);
                all.extend(variant.fields.iter_mut().map(|field| &mut field.attrs));
            }
        }
        Data::Union(_) => {}
    }
    all.into_iter()
}

/// A spelling's `number` is its number in machine code too, unless it states a discriminant.
fn write_discriminants(input: &mut DeriveInput, item: &Item) {
    let Data::Enum(data) = &mut input.data else { return };
    for (written, variant) in data.variants.iter_mut().zip(&item.variants) {
        if let Some((number, span)) = variant.options.number
            && item.has_spelled_bits()
        {
            let mut number = Literal::u32_unsuffixed(number);
            number.set_span(span);
            written.discriminant.get_or_insert((Token![=](span), parse_quote!(#number)));
        }
    }
}
