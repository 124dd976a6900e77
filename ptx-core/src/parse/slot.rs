//! Where the matcher puts the fields that it reads.

use alloc::string::String;
use alloc::vec::Vec;

use super::error::Mismatch;
use super::field::{Around, Parse, Shape};
use super::parser::Parser;

/// A field that is being read. Each method replaces what an earlier try left.
pub trait Slot {
    /// Reads the value.
    fn read(&mut self, parser: &mut Parser<'_>, around: Around<'_>) -> Result<(), Mismatch>;

    /// Sets the value to the spelling at `position`, or with `None` to the one that has no text.
    fn set(&mut self, position: Option<usize>);
}

impl<T: Parse> Slot for Option<T> {
    fn read(&mut self, parser: &mut Parser<'_>, around: Around<'_>) -> Result<(), Mismatch> {
        let Ok(value) = T::__parse_in(parser, around) else { return Err(Mismatch) };
        // Unlike an assignment, this puts the value in place before the old one is dropped.
        drop(self.replace(value));
        Ok(())
    }

    fn set(&mut self, position: Option<usize>) {
        *self = T::__spelled(position.or_else(|| T::__SHAPE.empty_spelling()));
    }
}

/// The shape of a part, whose type the macro cannot name. `slot` leads to it.
pub const fn shape_of<S, T: Parse>(_slot: fn(&S) -> &Option<T>) -> Shape {
    T::__SHAPE
}

/// The same for a field of a wrapped struct.
pub const fn shape_of_field<S, T: Parse>(_field: fn(&S) -> &T) -> Shape {
    T::__SHAPE
}

/// A collection that `<f*>` can fill.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list that `<field*>` can parse",
    note = "use a `Vec`, a boxed slice or an array of a type that parses"
)]
pub trait List: TryFrom<Vec<Self::Item>> + AsRef<[Self::Item]> {
    /// What it holds.
    type Item: Parse;
    /// How many, if that is fixed.
    const LEN: Option<usize> = None;
}

impl<T: Parse> List for Vec<T> {
    type Item = T;
}

impl<T: Parse> List for alloc::boxed::Box<[T]> {
    type Item = T;
}

impl<T: Parse, const N: usize> List for [T; N] {
    type Item = T;
    const LEN: Option<usize> = Some(N);
}

/// The slot of `<f*>`.
pub struct ListSlot<'a, L> {
    list: &'a mut Option<L>,
    /// The most items that the next read takes.
    limit: Option<usize>,
}

impl<'a, L: List> ListSlot<'a, L> {
    /// A slot that fills `list`.
    pub fn new(list: &'a mut Option<L>) -> Self {
        Self { list, limit: None }
    }
}

impl<L: List> Slot for ListSlot<'_, L> {
    fn read(&mut self, parser: &mut Parser<'_>, _: Around<'_>) -> Result<(), Mismatch> {
        let (start, most) = (parser.position(), L::LEN.or(self.limit.take()));
        let items = parser.nested(|parser| {
            let mut items = Vec::new();
            while Some(items.len()) != most
                && let Some(item) = parser.attempt(|parser| list_item(parser, items.is_empty()))
            {
                items.push(item);
            }
            Ok(items)
        })?;
        let (found, span) = (items.len(), start..parser.position());
        let Ok(list) = L::try_from(items) else {
            let len = L::LEN.unwrap_or_default();
            return Err(parser.invalid(span, format_args!("expected {len} items, found {found}")));
        };
        *self.list = Some(list);
        Ok(())
    }

    /// A list has no spellings. This makes the next read take one item less than the last did.
    fn set(&mut self, _: Option<usize>) {
        self.limit = self.list.as_ref().map(|list| list.as_ref().len().saturating_sub(1));
    }
}

fn list_item<T: Parse>(parser: &mut Parser<'_>, is_first: bool) -> Result<T, Mismatch> {
    if !is_first {
        parser.skip_blanks();
        parser.expect(",")?;
        parser.skip_blanks_before(&mut |parser| T::parse(parser).is_ok());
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

    /// Holds it to its own limits, which the template that read its parts does not know.
    #[inline]
    fn ensure(&self) -> Result<(), String> {
        Ok(())
    }
}

impl<T: Parts> Parts for alloc::boxed::Box<T> {
    type Slots = T::Slots;
    const EMPTY: T::Slots = T::EMPTY;
    const NAMES: &'static [&'static str] = T::NAMES;

    fn assemble(slots: T::Slots) -> Option<Self> {
        T::assemble(slots).map(Self::new)
    }

    fn ensure(&self) -> Result<(), String> {
        T::ensure(self)
    }
}
