//! What the encoder and the decoder remember within a module. A name or a comment is spelt out
//! once, and after that is only its position in a table.

use alloc::vec::Vec;
use core::hash::Hash;

use hashbrown::HashMap;

use super::Comment;
use crate::bytes::{Decoder, Encoder};
use crate::nvptx::{Name, Names};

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
    /// The declarations in force, as the reader of the module's text would have them.
    scope: Names,
}

/// The declarations in force, unless what is decoded stands outside any module.
#[inline]
pub(in crate::nvptx) fn scope<'d>(decoder: &'d mut Decoder<'_>) -> Option<&'d mut Names> {
    decoder.state::<Read>().map(|read| &mut read.scope)
}

pub(super) fn change_scope(decoder: &mut Decoder<'_>, change: impl FnOnce(&mut Names)) {
    if let Some(names) = scope(decoder) {
        change(names);
    }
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
        if let Some(tables) = decoder.state() {
            Self::read(tables).push(self.clone());
        }
        self
    }

    fn repeated(position: u64, decoder: &mut Decoder<'_>) -> Option<Self> {
        Self::read(decoder.state()?).get(usize::try_from(position).ok()?).cloned()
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
