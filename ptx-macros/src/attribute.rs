//! The attribute itself: it adds documentation, and hands the item to the hidden derive.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{DeriveInput, parse_quote};

use crate::errors::Errors;
use crate::syntax::options::{Kind, Options};
use crate::{docs, expand, model};

pub fn expand(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let mut input = match syn::parse2::<DeriveInput>(item.clone()) {
        Ok(input) if !matches!(input.data, syn::Data::Union(_)) => input,
        _ => {
            let message = "`#[ptx_instr]` goes on a struct or an enum, and within one that has it";
            let error = syn::Error::new(Span::call_site(), message).into_compile_error();
            return quote!(#error #item);
        }
    };
    // The new attribute goes last, so that other derives before it keep their helpers in order.
    let first_own = input.attrs.iter().position(|attribute| attribute.path().is_ident("ptx_instr"));
    let at = first_own.unwrap_or(input.attrs.len());
    input.attrs.insert(at, parse_quote!(#[ptx_instr(#arguments)]));

    // The derive reports the mistakes, once `cfg` has removed what it should.
    let options = Options::read(&input.attrs, &mut Errors::default());
    if options.kind == Some(Kind::Flags) {
        let mut errors = Errors::default();
        let layout = model::FlagLayout::new(&input, &mut errors);
        let mut output = errors.into_tokens();
        output.extend(expand::flag_layout(&input, &layout));
        return output;
    }
    docs::add(&mut input, &options);
    let runtime = options.runtime();
    input.attrs.insert(0, parse_quote!(#[derive(#runtime::__private::PtxInstr)]));
    input.into_token_stream()
}
