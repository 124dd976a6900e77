//! What a module's bytes have spelt out so far, so that a repetition is only its position here.

use alloc::vec::Vec;
use core::hash::Hash;

use hashbrown::HashMap;

use super::Comment;
use crate::bytes::{Decoder, Encoder};
use crate::nvptx::Name;

/// The state of an encoder within a module.
pub(super) type Written = Tables<HashMap<Name, u64>, HashMap<Comment, u64>>;
/// The state of a decoder within a module.
pub(super) type Read = Tables<Vec<Name>, Vec<Comment>>;

#[derive(Default)]
pub(in crate::nvptx) struct Tables<N, C> {
    names: N,
    comments: C,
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
