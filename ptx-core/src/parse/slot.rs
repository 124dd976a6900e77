//! Where the matcher puts the fields that it reads.

use alloc::vec::Vec;

use super::{Mismatch, Parse, Parser};
use crate::text::{fail, same};

/// A field that is being read.
pub trait Slot {
    /// Reads the value, replacing any earlier try.
    fn read(&mut self, parser: &mut Parser<'_>) -> Result<(), Mismatch>;

    /// [`Parse::BRINGS_DOT`].
    fn brings_dot(&self) -> bool {
        false
    }
}

impl<T: Parse> Slot for Option<T> {
    fn read(&mut self, parser: &mut Parser<'_>) -> Result<(), Mismatch> {
        *self = Some(T::parse(parser)?);
        Ok(())
    }

    fn brings_dot(&self) -> bool {
        T::BRINGS_DOT
    }
}

/// A collection that `<f*>` can fill.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list that `<field*>` can parse",
    note = "use a `Vec`, a boxed slice or an array of a type that parses"
)]
pub trait List: TryFrom<Vec<Self::Item>> {
    /// What it holds.
    type Item: Parse;
    /// How many, if that is fixed.
    const LEN: usize = 0;
}

impl<T: Parse> List for Vec<T> {
    type Item = T;
}

impl<T: Parse> List for alloc::boxed::Box<[T]> {
    type Item = T;
}

impl<T: Parse, const N: usize> List for [T; N] {
    type Item = T;
    const LEN: usize = N;
}

/// The slot of `<f*>`.
pub struct ListSlot<'a, L>(pub &'a mut Option<L>);

impl<L: List> Slot for ListSlot<'_, L> {
    fn read(&mut self, parser: &mut Parser<'_>) -> Result<(), Mismatch> {
        let start = parser.position();
        let items = parser.nested(|parser| {
            let mut items = Vec::new();
            while let Some(item) = parser.attempt(|parser| list_item(parser, items.is_empty())) {
                items.push(item);
                if items.len() == L::LEN {
                    break;
                }
            }
            Ok(items)
        })?;
        let (found, span) = (items.len(), start..parser.position());
        let Ok(list) = L::try_from(items) else {
            return Err(
                parser.invalid(span, format_args!("expected {} items, found {found}", L::LEN))
            );
        };
        *self.0 = Some(list);
        Ok(())
    }
}

fn list_item<T: Parse>(parser: &mut Parser<'_>, is_first: bool) -> Result<T, Mismatch> {
    if !is_first {
        parser.skip_blanks();
        parser.expect(",")?;
        parser.skip_blanks();
    }
    T::parse(parser)
}

/// A struct whose parts a template can read one by one, as in `<f.part>`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no parts that a template can parse",
    note = "`<field.part>` needs a struct with `#[ptx_instr(modifier)]` or `#[ptx_instr(operand, ..)]`"
)]
pub trait Parts: Sized {
    /// A struct with an `Option` for each part, under the same name.
    type Slots;
    /// No part read yet.
    const EMPTY: Self::Slots;
    /// The names of the parts.
    const NAMES: &'static [&'static str];

    /// The value, if every part has been read.
    fn assemble(slots: Self::Slots) -> Option<Self>;
}

impl<T: Parts> Parts for alloc::boxed::Box<T> {
    type Slots = T::Slots;
    const EMPTY: T::Slots = T::EMPTY;
    const NAMES: &'static [&'static str] = T::NAMES;

    fn assemble(slots: T::Slots) -> Option<Self> {
        T::assemble(slots).map(Self::new)
    }
}

/// Stops the compiler if a template leaves out a part of `field`.
#[track_caller]
pub const fn parts_are_printed(field: &str, parts: &[&str], printed: &[&str]) {
    let mut part = 0;
    while part < parts.len() {
        let mut at = 0;
        while at < printed.len() && !same(printed[at], parts[part]) {
            at += 1;
        }
        if at == printed.len() {
            let name = parts[part];
            fail(&[
                "the template never prints `",
                field,
                ".",
                name,
                "`: add `<",
                field,
                ".",
                name,
                ">`",
            ]);
        }
        part += 1;
    }
}
