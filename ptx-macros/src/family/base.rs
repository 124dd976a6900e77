//! A base: options, imports and parts that families in other files start from.
//!
//! An attribute cannot look at another item, so a base becomes a macro of its name. A family that
//! names it calls that macro, which gives the family back with the base's text in one more attribute.

use proc_macro2::{TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, DeriveInput, Ident, Token, Visibility};

use super::Module;
use crate::errors::Errors;
use crate::syntax::options::{self, is_ours};

/// The attribute that holds a base's text.
const CARRIER: &str = "__ptx_base";

/// The text of a base: its attributes, and then its body in braces.
pub struct Base {
    pub attrs: Vec<Attribute>,
    /// Its `use` items. A family need not use them all.
    pub imports: TokenStream,
    pub parts: Vec<DeriveInput>,
}

impl Parse for Base {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let attrs = input.call(Attribute::parse_outer)?;
        let (mut imports, mut parts) = (TokenStream::new(), Vec::new());
        let body;
        syn::braced!(body in input);
        while !body.is_empty() {
            if body.peek(Token![use]) {
                imports.extend(quote!(#[allow(unused_imports)]));
                while !body.peek(Token![;]) {
                    imports.extend([body.parse::<TokenTree>()?]);
                }
                imports.extend([body.parse::<TokenTree>()?]);
                continue;
            }
            let misplaced = body.error("a base holds only parts and `use`: move this out of it");
            parts.push(body.parse().ok().filter(is_part).ok_or(misplaced)?);
        }
        Ok(Self { attrs, imports, parts })
    }
}

pub fn is_part(item: &DeriveInput) -> bool {
    options::split(&item.attrs, &mut Errors::default()).1.part.is_some()
}

pub fn is_carrier(attribute: &Attribute) -> bool {
    attribute.path().is_ident(CARRIER)
}

/// The text from which [`Base`] reads a module that has `base`.
pub fn text(module: &Module) -> TokenStream {
    let (options, body) = (module.attrs.iter().filter(|each| is_ours(each)), &module.body);
    quote!(#(#options)* #body)
}

/// The macro that stands for a base. It also carries the bases that this one starts from.
pub fn declare(module: &Module, runtime: &TokenStream) -> TokenStream {
    let Module { attrs, visibility, name, .. } = module;
    let earlier = attrs.iter().filter(|each| is_carrier(each));
    let others = attrs.iter().filter(|each| !is_carrier(each) && !is_ours(each));
    let (carrier, hidden) = (Ident::new(CARRIER, name.span()), format_ident!("__base_{name}"));
    // A `macro_rules!` goes no further than its crate.
    let visibility = match visibility {
        Visibility::Public(_) => quote!(pub(crate)),
        _ => quote!(#visibility),
    };
    let text = text(module);
    quote! {
        #(#others)*
        macro_rules! #hidden {
            ($($family:tt)*) => { #[#runtime::ptx_instr] #(#earlier)* #[#carrier(#text)] $($family)* };
        }
        #visibility use #hidden as #name;
    }
}
