//! The options that place bits: `bits`, `op_bits`, `fixed` and `op`.

use proc_macro2::Span;
use syn::parse::ParseStream;
use syn::{Ident, LitInt, Token, token};

use super::{in_parentheses, separated};

/// Adjacent bits, `high:low`.
#[derive(Clone, Copy)]
pub struct Range {
    pub high: u32,
    pub low: u32,
}

impl Range {
    pub fn width(self) -> u32 {
        self.high - self.low + 1
    }

    pub fn mask(self) -> u128 {
        u128::MAX >> (128 - self.width()) << self.low
    }
}

/// A value for one processor, or with no `cpu` for all.
#[derive(Clone)]
pub struct PerCpu<T> {
    pub cpu: Option<Ident>,
    pub value: T,
    pub span: Span,
}

impl<T> PerCpu<T> {
    /// Whether it holds on `cpu`, where `None` is any processor that no option names.
    pub fn applies(&self, cpu: Option<&Ident>) -> bool {
        self.cpu.is_none() || self.cpu.as_ref() == cpu
    }
}

pub fn width(ranges: &[Range]) -> u32 {
    ranges.iter().map(|range| range.width()).sum()
}

pub fn mask(ranges: &[Range]) -> u128 {
    ranges.iter().fold(0, |mask, range| mask | range.mask())
}

fn range(input: ParseStream) -> syn::Result<Range> {
    let first: LitInt = input.parse().map_err(|error| {
        syn::Error::new(error.span(), "expected a bit, as in `7`, or a range, as in `11:0`")
    })?;
    if input.peek(Token![..]) {
        return Err(input.error("write a range as `high:low`, with both ends included"));
    }
    let high = first.base10_parse()?;
    let low = match input.parse::<Option<Token![:]>>()? {
        Some(_) => input.parse::<LitInt>()?.base10_parse()?,
        None => high,
    };
    if low > high {
        Err(syn::Error::new(
            first.span(),
            format!("the high bit comes first: write `{low}:{high}`"),
        ))
    } else if high > 127 {
        Err(syn::Error::new(first.span(), "no word has a bit above 127"))
    } else {
        Ok(Range { high, low })
    }
}

/// `Name =` or `Name:` before a value.
fn label<Mark: syn::parse::Parse>(input: ParseStream) -> syn::Result<Option<Ident>> {
    let cpu = input.parse::<Option<Ident>>()?;
    if cpu.is_some() {
        input.parse::<Mark>()?;
    }
    Ok(cpu)
}

fn distinct<T>(list: Vec<PerCpu<T>>) -> syn::Result<Vec<PerCpu<T>>> {
    for (position, entry) in list.iter().enumerate() {
        if list[..position]
            .iter()
            .any(|earlier| earlier.applies(entry.cpu.as_ref()) || entry.cpu.is_none())
        {
            return Err(syn::Error::new(
                entry.span,
                "give one value for all processors, or one for each by name",
            ));
        }
    }
    Ok(list)
}

/// `(31, 7, 30:25)` or `(Old = 54, New = 17)`.
pub fn pieces(input: ParseStream) -> syn::Result<Vec<PerCpu<Vec<Range>>>> {
    let mut list: Vec<PerCpu<Vec<Range>>> = Vec::new();
    let piece = |input: ParseStream| Ok((input.span(), label::<Token![=]>(input)?, range(input)?));
    for (span, cpu, range) in in_parentheses(input, |input| separated(input, piece))? {
        match list.last_mut() {
            Some(last) if cpu.is_none() && mask(&last.value) & range.mask() != 0 => {
                return Err(syn::Error::new(span, "this piece overlaps an earlier one"));
            }
            Some(last) if cpu.is_none() => last.value.push(range),
            _ => list.push(PerCpu { cpu, value: vec![range], span }),
        }
    }
    distinct(list)
}

/// `31:26 = 0x38` or `New: 16 = 1`.
pub fn fixed(input: ParseStream) -> syn::Result<PerCpu<(Range, u128)>> {
    constant_bits(input, true)
}

/// As [`fixed`], but the value is 0 unless it is given.
pub fn ignored(input: ParseStream) -> syn::Result<PerCpu<(Range, u128)>> {
    constant_bits(input, false)
}

fn constant_bits(input: ParseStream, needs_value: bool) -> syn::Result<PerCpu<(Range, u128)>> {
    let (span, cpu, range) = (input.span(), label::<Token![:]>(input)?, range(input)?);
    if !needs_value && !input.peek(Token![=]) {
        return Ok(PerCpu { cpu, value: (range, 0), span });
    }
    input.parse::<Token![=]>()?;
    let literal: LitInt = input.parse()?;
    let value: u128 = literal.base10_parse()?;
    if value > range.mask() >> range.low {
        let message =
            format!("`{literal}` does not fit in {} bits: widen the range", range.width());
        return Err(syn::Error::new(literal.span(), message));
    }
    Ok(PerCpu { cpu, value: (range, value), span })
}

/// `12` or `(0b000, 0x13)`, perhaps after `Old =`.
pub fn op(input: ParseStream) -> syn::Result<PerCpu<Vec<u128>>> {
    let (cpu, span) = (label::<Token![=]>(input)?, input.span());
    let number = |input: ParseStream| input.parse::<LitInt>()?.base10_parse();
    let value = match input.peek(token::Paren) {
        true => in_parentheses(input, |input| separated(input, number))?,
        false => vec![number(input)?],
    };
    Ok(PerCpu { cpu, value, span })
}

/// `(Old = 12, New = 20)`.
pub fn op_per_cpu(input: ParseStream) -> syn::Result<Vec<PerCpu<Vec<u128>>>> {
    distinct(in_parentheses(input, |input| separated(input, op))?)
}
