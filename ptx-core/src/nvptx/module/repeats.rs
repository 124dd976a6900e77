//! What the encoder and the decoder remember within a module. A name or a comment is spelt out
//! once, and after that is only its position in a table.

use alloc::vec::Vec;
use core::hash::Hash;

use hashbrown::{HashMap, HashSet};

use super::Comment;
use crate::bytes::{Decoder, Encoder};
use crate::nvptx::{Name, Names, Reg, RegKind};

/// The state of an encoder.
#[derive(Default)]
pub(in crate::nvptx) struct Written {
    names: HashMap<Name, u64>,
    comments: HashMap<Comment, u64>,
}

/// The state of a decoder.
#[derive(Default)]
pub(in crate::nvptx) struct Read {
    names: Vec<Name>,
    comments: Vec<Comment>,
    /// The registers so far that are not of a well-known kind, such as `tmp`.
    pub(super) named_registers: HashSet<Name>,
    /// Whether an operand so far is an element of an array.
    pub(super) has_element: bool,
}

/// The state of a decoder that also follows the declarations, as the reader of the text would.
/// That is slow, so it is only done for a module in which a name may be both a register and not.
#[derive(Default)]
pub(super) struct Scoped(Read, Names);

fn tables<'d>(decoder: &'d mut Decoder<'_>) -> Option<&'d mut Read> {
    if is_scoped(decoder) {
        decoder.state().map(|Scoped(tables, _)| tables)
    } else {
        decoder.state()
    }
}

#[inline]
pub(in crate::nvptx) fn is_scoped(decoder: &Decoder<'_>) -> bool {
    decoder.has_state::<Scoped>()
}

pub(super) fn change_scope(decoder: &mut Decoder<'_>, change: impl FnOnce(&mut Names)) {
    if let Some(Scoped(_, names)) = decoder.state() {
        change(names);
    }
}

/// Notes a register, and says whether it is known to be declared as something else.
pub(in crate::nvptx) fn is_no_register(decoder: &mut Decoder<'_>, reg: &Reg) -> bool {
    if let Some(Scoped(_, names)) = decoder.state() {
        return names.is_register(&reg.name()) == Some(false);
    }
    if let (RegKind::Named(name), Some(tables)) = (reg.kind(), decoder.state::<Read>()) {
        tables.named_registers.get_or_insert_with(name, Name::clone);
    }
    false
}

/// Notes an operand `array[..]`, and says whether its text is known to read as a register.
pub(in crate::nvptx) fn is_no_array(decoder: &mut Decoder<'_>, array: &Name) -> bool {
    tables(decoder).into_iter().for_each(|tables| tables.has_element = true);
    decoder.state().is_some_and(|Scoped(_, names): &mut Scoped| names.reads_as_register(array))
}

/// A value that a module spells out once.
pub(in crate::nvptx) trait Repeats: Clone + Eq + Hash {
    fn written(tables: &mut Written) -> &mut HashMap<Self, u64>;
    fn read(tables: &mut Read) -> &mut Vec<Self>;

    /// Its position, if it has been written before. Otherwise it gets the next one.
    fn repetition(&self, encoder: &mut Encoder<'_>) -> Option<u64> {
        let positions = Self::written(encoder.state()?);
        let earlier = positions.get(self).copied();
        if earlier.is_none() {
            positions.insert(self.clone(), positions.len() as u64);
        }
        earlier
    }

    /// Gives a value that was spelt out the next position.
    fn remember(self, decoder: &mut Decoder<'_>) -> Self {
        if let Some(tables) = tables(decoder) {
            Self::read(tables).push(self.clone());
        }
        self
    }

    fn repeated(position: u64, decoder: &mut Decoder<'_>) -> Option<Self> {
        Self::read(tables(decoder)?).get(usize::try_from(position).ok()?).cloned()
    }
}

macro_rules! repeats {
    ($($ty:ty: $table:ident),*) => {$(
        impl Repeats for $ty {
            fn written(tables: &mut Written) -> &mut HashMap<Self, u64> {
                &mut tables.$table
            }

            fn read(tables: &mut Read) -> &mut Vec<Self> {
                &mut tables.$table
            }
        }
    )*};
}
repeats!(Name: names, Comment: comments);
