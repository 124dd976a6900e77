//! The heads that a text has had, and how each was read.
//!
//! Compilers write few heads, such as `ld.global.f32`, many times. What the matcher makes of a head
//! does not depend on the operands, so it is worked out once, as a [`Reading`]. A later statement
//! with that head takes the reading and goes straight to its operands. If they do not fit, the
//! search starts over in full. So no answer changes, which `tests/tests/nvptx/parser_paths.rs` checks.

use alloc::vec::Vec;
use core::ops::Range;

use super::attempt::Groups;
use super::index::Index;
use super::piece::Piece;
use super::slot::Slot;
use crate::dialect::Dialect;
use crate::reflect::OpcodeInfo;

/// Heads past this many are read by the matcher each time, so that no text makes lookups slow.
const MOST_HEADS: usize = 1024;
/// A text of so many bytes repeats too few heads to keep any.
const SHORT_TEXT: usize = 6 << 10;
/// After that, one is kept for so many bytes, so that they take less memory than the text.
const TEXT_FOR_EACH: usize = 192;
/// The most bytes of a head that is kept.
const MOST_BYTES: usize = 128;
/// The most fields of its template, with those of the operands.
pub(super) const MOST_SLOTS: usize = 16;
/// The most of those that the head itself sets.
const MOST_FIELDS: usize = 8;

/// A hash table of heads, whose texts stay in the source.
pub(super) struct Heads {
    /// The first of each chain, or a number past the end of `known`.
    firsts: [u16; 256],
    known: Vec<Known>,
    most: usize,
}

struct Known {
    /// Those of its [`Head`].
    start: [u64; 2],
    offset: usize,
    len: u8,
    next: u16,
    /// `None` if the matcher has to read it each time.
    reading: Option<Reading>,
}

/// The text from the start of a statement to its first blank.
#[derive(Clone)]
pub(super) struct Head {
    pub(super) span: Range<usize>,
    /// Its first 16 bytes, with the blank and zeros after a shorter one.
    start: [u64; 2],
    chain: u8,
}

/// The first way in which any syntax reads a head.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub(super) route: Route,
    pub(super) template: Template,
    /// How many bytes and pieces it takes.
    pub(super) bytes: u8,
    pub(super) pieces: u8,
    pub(super) groups: Groups,
    pub(super) fields: Fields,
    pub(super) rivals: Rivals,
}

/// How a search gets to a syntax.
#[derive(Clone, Copy)]
pub(super) struct Route {
    /// The outermost set, and the number of the syntax or the nested set in it.
    pub(super) set: &'static Index,
    pub(super) syntax: u16,
    /// What nested sets look up: a length and a hash.
    pub(super) key_len: u8,
    pub(super) key_hash: u32,
}

/// Tells a syntax from all others, by where its pieces and its opcode are in memory.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Template(usize, usize);

impl Template {
    #[inline]
    pub(super) fn new(pieces: &[Piece], opcode: &OpcodeInfo) -> Self {
        Self(pieces.as_ptr().addr(), core::ptr::from_ref(opcode).addr())
    }
}

/// Whether later syntaxes read the same head. They matter if the operands have a name, which one
/// of them might take for something more specific.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rivals {
    Unknown,
    None,
    Some,
}

/// The slots that a head sets, each with the position of its spelling.
#[derive(Clone, Copy)]
pub(super) struct Fields {
    list: [(u8, Option<u8>); MOST_FIELDS],
    len: u8,
}

impl Fields {
    pub(super) const NONE: Self = Self { list: [(0, None); MOST_FIELDS], len: 0 };

    /// `None` if there is no room.
    pub(super) fn with(mut self, slot: u8, position: Option<u8>) -> Option<Self> {
        *self.list.get_mut(usize::from(self.len))? = (slot, position);
        Some(Self { len: self.len + 1, ..self })
    }

    #[inline]
    pub(super) fn fill(&self, slots: &mut [&mut dyn Slot]) {
        for &(slot, position) in &self.list[..self.len.into()] {
            slots[usize::from(slot)].set(position.map(usize::from));
        }
    }
}

impl Head {
    /// The head at the offset `at`. `None` if it is very long, or goes on after the blank: `ld.global .u32`.
    #[inline(always)]
    pub(super) fn at(source: &[u8], at: usize, dialect: &Dialect) -> Option<Self> {
        const EACH_BYTE: u64 = u64::MAX / 0xFF;
        let (chunks, mut first, mut hash) = (source.get(at..)?.as_chunks::<8>().0, [0; 2], 0_u64);
        // Eight bytes at a time. The lowest bit of `blanks` is in the first byte up to 0x20.
        let len = chunks.iter().zip(0..MOST_BYTES / 8).find_map(|(&chunk, number)| {
            let bytes = u64::from_le_bytes(chunk);
            let blanks = bytes.wrapping_sub(0x21 * EACH_BYTE) & !bytes & (0x80 * EACH_BYTE);
            let up_to_blank = bytes & (blanks ^ blanks.wrapping_sub(1));
            if let Some(kept) = first.get_mut(number) {
                *kept = up_to_blank;
            }
            hash = (hash ^ up_to_blank).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            (blanks != 0).then(|| 8 * number + blanks.trailing_zeros() as usize / 8)
        })?;
        let next = match source[at + len..] {
            [_, b'\t', next, ..] | [_, next, ..] if dialect.opens_token(next) => Some(next),
            ref after => after.get(dialect.blanks_len(after)).copied(),
        };
        (next != Some(b'.')).then_some(Self {
            span: at..at + len,
            start: first,
            chain: (hash >> 56) as u8,
        })
    }
}

impl Heads {
    pub(super) fn for_text(len: usize) -> Option<Self> {
        let most = MOST_HEADS.min(len.saturating_sub(SHORT_TEXT) / TEXT_FOR_EACH);
        (most > 0).then(|| Self { firsts: [u16::MAX; 256], known: Vec::new(), most })
    }

    /// The number of `head`, if the text has had it.
    #[inline(always)]
    pub(super) fn find(&self, head: &Head, source: &[u8]) -> Option<usize> {
        let mut number = self.firsts[usize::from(head.chain)];
        loop {
            let known = self.known.get(usize::from(number))?;
            let span = known.offset..known.offset + usize::from(known.len);
            if known.start == head.start
                && (head.span.len() < 16 || source.get(span) == source.get(head.span.clone()))
            {
                return Some(number.into());
            }
            number = known.next;
        }
    }

    #[inline(always)]
    pub(super) fn reading(&self, number: usize) -> Option<&Reading> {
        self.known.get(number)?.reading.as_ref()
    }

    pub(super) fn is_full(&self) -> bool {
        self.known.len() == self.most
    }

    /// Keeps the reading of `head`, in place of any that it had.
    pub(super) fn keep(&mut self, head: Head, source: &[u8], reading: Option<Reading>) {
        match self.find(&head, source) {
            Some(number) => self.known[number].reading = reading,
            None if self.is_full() => {}
            None => {
                let first = &mut self.firsts[usize::from(head.chain)];
                let next = core::mem::replace(first, self.known.len() as u16);
                if self.known.len() == self.known.capacity() {
                    self.known.reserve_exact(8 + self.known.len() / 4);
                }
                let (offset, len) = (head.span.start, head.span.len() as u8);
                self.known.push(Known { start: head.start, offset, len, next, reading });
            }
        }
    }
}
