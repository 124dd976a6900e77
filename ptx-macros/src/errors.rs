//! Collects every mistake in an item, so that they are reported together.

use std::fmt::Display;

use proc_macro2::{Span, TokenStream};

#[derive(Default)]
pub struct Errors(Vec<syn::Error>);

impl Errors {
    pub fn at(&mut self, span: Span, message: impl Display) {
        self.0.push(syn::Error::new(span, message));
    }

    pub fn push(&mut self, error: syn::Error) {
        self.0.push(error);
    }

    pub fn append(&mut self, more: Self) {
        self.0.extend(more.0);
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn into_tokens(self) -> TokenStream {
        self.0.into_iter().map(syn::Error::into_compile_error).collect()
    }
}

/// "did you mean `x`?" for the nearest of `names`, or else a list of them after `plural`.
pub fn hint<'a>(typed: &str, plural: &str, names: impl Iterator<Item = &'a str> + Clone) -> String {
    let distance = |name: &&str| strsim::osa_distance(&typed.to_lowercase(), &name.to_lowercase());
    let nearest = names.clone().min_by_key(distance);
    match nearest.filter(|name| distance(name) <= typed.len().div_ceil(3)) {
        Some(name) => format!("did you mean `{name}`?"),
        None if nearest.is_none() => format!("there are no {plural}"),
        None => format!("the {plural} are `{}`", names.collect::<Vec<_>>().join("`, `")),
    }
}
