//! Markdown that only the compiler can finish, since it holds the values of constants.

use std::ops::Add;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

/// As tokens, it is a string literal or a `concat!`.
#[derive(Default)]
pub struct Line {
    /// Each macro call that gives text, after the text before it.
    calls: Vec<(String, TokenStream)>,
    end: String,
}

impl Line {
    pub fn call(tokens: TokenStream) -> Self {
        Self { calls: vec![(String::new(), tokens)], end: String::new() }
    }

    pub fn join(lines: impl Iterator<Item = Self>, between: &str) -> Self {
        lines.reduce(|joined, line| joined + between + line).unwrap_or_default()
    }

    /// Like a doc comment, since rustdoc removes only the indentation that all lines share.
    pub fn indented(mut self) -> Self {
        self.end = self.end.replace('\n', "\n ");
        Self::from(" ") + self
    }
}

impl<T: Into<String>> From<T> for Line {
    fn from(text: T) -> Self {
        Self { calls: Vec::new(), end: text.into() }
    }
}

impl<T: Into<Line>> Add<T> for Line {
    type Output = Self;

    fn add(mut self, other: T) -> Self {
        let other = other.into();
        for (text, call) in other.calls {
            self.calls.push((std::mem::take(&mut self.end) + &text, call));
        }
        self.end += &other.end;
        self
    }
}

impl ToTokens for Line {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { calls, end } = self;
        if calls.is_empty() {
            return end.to_tokens(tokens);
        }
        let calls = calls.iter().map(|(text, call)| quote!(#text, #call,));
        tokens.extend(quote!(::core::concat!(#(#calls)* #end)));
    }
}

/// `text` as inline code, whatever it holds.
pub fn code(text: &str) -> String {
    let text = text.replace(['\n', '\r'], " ");
    match text.matches('`').count() {
        0 => format!("`{text}`"),
        ticks => format!("{0} {text} {0}", "`".repeat(ticks + 1)),
    }
}
