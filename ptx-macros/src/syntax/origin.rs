//! What a target counts from.

use proc_macro2::TokenStream;
use syn::Ident;
use syn::parse::{Parse, ParseStream};

use super::expression;

/// The value of `relative`.
#[derive(Clone)]
pub enum Origin {
    /// `Start` or `End`.
    Named(Ident),
    /// A function of the instruction's address.
    Computed(TokenStream),
}

impl Parse for Origin {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let written = expression(input)?;
        match syn::parse2::<Ident>(written.clone()) {
            Ok(name) if name == "Start" || name == "End" => Ok(Self::Named(name)),
            Ok(name) if name.to_string().starts_with(char::is_uppercase) => {
                let message = "a target counts from the instruction's `Start` or `End`, or from \
                               what a function makes of its address";
                Err(syn::Error::new(name.span(), message))
            }
            _ => Ok(Self::Computed(written)),
        }
    }
}
