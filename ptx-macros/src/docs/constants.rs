//! `#[ptx_instr(spelled_out)]` on a constant, which lets the docs of a rule show its value.
//!
//! An attribute cannot look at another item. So the constant gets a macro of the same name, which
//! the same `use` imports: `HALVES!()` is "`F16`, `BF16`", and `HALVES!(or)` is "`F16` or `BF16`".

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Ident, Path, Token, Type, Visibility};

use super::line::code;
use crate::check::placement;
use crate::errors::Errors;
use crate::syntax::options::{self, Site, is_ours};

pub fn constant(mut attrs: Vec<Attribute>, input: ParseStream) -> syn::Result<TokenStream> {
    let mut errors = Errors::default();
    placement::only(&options::split(&attrs, &mut errors).2, Site::Constant, &mut errors);
    attrs.retain(|attribute| !is_ours(attribute));
    let (visibility, keyword, name): (Visibility, Token![const], Ident) =
        (input.parse()?, input.parse()?, input.parse()?);
    let (_, ty, _): (Token![:], Type, Token![=]) = (input.parse()?, input.parse()?, input.parse()?);
    let mut value = TokenStream::new();
    while input.parse::<Option<Token![;]>>()?.is_none() {
        value.extend([input.parse::<TokenTree>()?]);
    }
    let names = variants(&value).unwrap_or_else(|| vec![code(&value.to_string())]);
    let with_commas = names.join(", ");
    let with_or = match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => with_commas.clone(),
    };
    let (errors, hidden) = (errors.into_tokens(), format_ident!("__value_of_{name}"));
    Ok(quote! {
        #errors
        #(#attrs)* #visibility #keyword #name: #ty = #value;
        #[allow(unused_macros)]
        macro_rules! #hidden { () => { #with_commas }; (or) => { #with_or }; }
        #[allow(unused_imports)]
        pub(crate) use #hidden as #name;
    })
}

/// The names in the brackets that a list ends with, as inline code. They may end a block, as in
/// `{ use Type::*; &[F16, F32] }`.
fn variants(value: &TokenStream) -> Option<Vec<String>> {
    let last = value.clone().into_iter().last()?;
    let TokenTree::Group(list) = last else { return None };
    if list.delimiter() == Delimiter::Brace {
        return variants(&list.stream());
    }
    let paths = Punctuated::<Path, Token![,]>::parse_terminated.parse2(list.stream()).ok()?;
    let names = paths.iter().filter_map(|path| path.segments.last());
    (list.delimiter() == Delimiter::Bracket)
        .then(|| names.map(|name| format!("`{}`", name.ident)).collect())
}
