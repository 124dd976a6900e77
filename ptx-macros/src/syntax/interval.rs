//! Runs of integers, as `range`, `codes` and conditions write them.

use std::fmt;

use proc_macro2::Span;
use syn::parse::ParseStream;
use syn::{LitInt, Token};

/// Both ends are included. An open end is the least or the most `i128`.
#[derive(Clone, Copy)]
pub struct Interval {
    pub least: i128,
    pub most: i128,
    pub span: Span,
}

impl Interval {
    pub fn meets(self, other: Self) -> bool {
        self.least <= other.most && other.least <= self.most
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.least, self.most) {
            (least, most) if least == most => write!(formatter, "{least}"),
            (i128::MIN, most) => write!(formatter, "at most {most}"),
            (least, i128::MAX) => write!(formatter, "at least {least}"),
            (least, most) => write!(formatter, "from {least} to {most}"),
        }
    }
}

pub fn starts_integer(input: ParseStream) -> bool {
    input.peek(LitInt) || input.peek(Token![-])
}

/// An integer of up to 64 bits, with its sign.
pub fn integer(input: ParseStream) -> syn::Result<i128> {
    let is_negative = input.parse::<Option<Token![-]>>()?.is_some();
    let literal: LitInt = input.parse()?;
    let number: i128 = literal.base10_parse()?;
    if number.unsigned_abs() > u64::MAX.into() {
        return Err(syn::Error::new(literal.span(), "a field's number has at most 64 bits"));
    }
    Ok(if is_negative { -number } else { number })
}

/// `5`, or a range as in Rust: `1..=31`, `0..32`, `1..` or `..0`.
pub fn interval(input: ParseStream) -> syn::Result<Interval> {
    let span = input.span();
    let least = if input.peek(Token![..]) { i128::MIN } else { integer(input)? };
    let most = if input.parse::<Option<Token![..=]>>()?.is_some() {
        integer(input)?
    } else if input.parse::<Option<Token![..]>>()?.is_none() {
        least
    } else if starts_integer(input) {
        integer(input)? - 1
    } else {
        i128::MAX
    };
    if least > most {
        return Err(syn::Error::new(span, "this range is empty: the lower end comes first"));
    }
    Ok(Interval { least, most, span })
}
