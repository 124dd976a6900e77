//! The ways in which a row of the table reads an option's value.

use proc_macro2::{Span, TokenStream};
use syn::LitInt;
use syn::parse::{Parse, ParseStream};

use crate::syntax::{expression, in_parentheses, separated};

/// Reads a value into the options `T`.
pub type Read<T> = fn(&mut T, Value<'_>) -> syn::Result<()>;

/// What follows an option's name and any `=`.
pub struct Value<'a> {
    pub input: ParseStream<'a>,
    /// Where the option's name stands.
    pub span: Span,
}

impl Value<'_> {
    pub fn read_into<T: Default>(self, to: &mut Option<&mut T>, read: Read<T>) -> syn::Result<()> {
        match to {
            Some(options) => read(options, self),
            None => read(&mut T::default(), self),
        }
    }

    /// For an option that has no value.
    pub fn mark(self, slot: &mut Option<Span>) -> syn::Result<()> {
        let span = self.span;
        self.set(slot, span)
    }

    /// For an option whose name is its value.
    pub fn set<T>(self, slot: &mut Option<T>, value: T) -> syn::Result<()> {
        self.with(slot, |_| Ok(value))
    }

    pub fn parse<T: Parse>(self, slot: &mut Option<T>) -> syn::Result<()> {
        self.with(slot, T::parse)
    }

    pub fn expression(self, slot: &mut Option<TokenStream>) -> syn::Result<()> {
        self.with(slot, expression)
    }

    pub fn number(self, slot: &mut Option<(u32, Span)>) -> syn::Result<()> {
        self.with(slot, |input| {
            let literal: LitInt = input.parse()?;
            Ok((literal.base10_parse()?, literal.span()))
        })
    }

    pub fn with<T>(
        self,
        slot: &mut Option<T>,
        read: impl FnOnce(ParseStream) -> syn::Result<T>,
    ) -> syn::Result<()> {
        *slot = Some(read(self.input)?);
        Ok(())
    }

    /// Adds one item.
    pub fn push<T>(
        self,
        list: &mut Vec<T>,
        item: impl FnOnce(ParseStream) -> syn::Result<T>,
    ) -> syn::Result<()> {
        list.push(item(self.input)?);
        Ok(())
    }

    /// Adds the items that stand between parentheses.
    pub fn list<T>(
        self,
        list: &mut Vec<T>,
        item: fn(ParseStream) -> syn::Result<T>,
    ) -> syn::Result<()> {
        self.extend(list, |input| in_parentheses(input, |input| separated(input, item)))
    }

    pub fn extend<T>(
        self,
        list: &mut Vec<T>,
        items: impl FnOnce(ParseStream) -> syn::Result<Vec<T>>,
    ) -> syn::Result<()> {
        list.extend(items(self.input)?);
        Ok(())
    }
}
