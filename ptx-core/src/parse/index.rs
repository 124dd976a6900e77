//! The table that leads from the first word of a statement to the syntaxes that it can be.
//!
//! A *syntax* is one way to write an instruction of a set. Each has a number, and a [`Start`].

use core::mem::replace;

use crate::modifier::Spellings;
use crate::word::fold;

/// How a syntax starts. The macro works it out from the template.
#[derive(Clone, Copy)]
pub struct Start {
    /// The fixed word at the very start, or as much of it as is fixed: `b` for `b<condition>`.
    /// It is empty for `<dst> += <src>`.
    pub(super) word: &'static str,
    /// The fixed text of the head after `word`: `.async` for `cp.async<space>`.
    then: &'static str,
    /// The hash of `word`.
    hash: u32,
    /// The sketch of `word`, for suggestions.
    sketch: u64,
    /// How specific the template is, below [`RANKS`]. Of those with one word, the higher is tried
    /// first, so that `call <name>` does not hide `call hl`.
    rank: u8,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    Fixed,
    /// A format, whose start depends on the variant that wraps it.
    Format,
    /// A nested set, which has an index of its own.
    Nested,
}

const RANKS: usize = 64;
/// Ends a chain.
const NONE: u16 = u16::MAX;

impl Start {
    /// Stands for all the syntaxes of a nested set.
    pub const NESTED: Self = Self { kind: Kind::Nested, ..Self::new("", "", 0, 0, 0) };

    /// The start of a template.
    pub const fn new(
        word: &'static str,
        then: &'static str,
        hash: u32,
        sketch: u64,
        rank: u8,
    ) -> Self {
        Self { word, then, hash, sketch, rank, kind: Kind::Fixed }
    }

    /// The start of a template that starts with `<self>`.
    pub const fn of_format(rank: u8) -> Self {
        Self { kind: Kind::Format, ..Self::new("", "", 0, 0, rank) }
    }

    /// The start of a variant that wraps a struct with this start. The arguments describe the
    /// variant's mnemonic.
    pub const fn wrapped(
        self,
        word: &'static str,
        then: &'static str,
        hash: u32,
        sketch: u64,
        rank: u8,
    ) -> Self {
        match self.kind {
            Kind::Format => {
                Self { word, then, hash, sketch, rank: self.rank + rank, kind: Kind::Fixed }
            }
            _ => self,
        }
    }

    pub(super) const fn is_nested(&self) -> bool {
        matches!(self.kind, Kind::Nested)
    }

    /// Whether `text`, which follows the word, may go on as this syntax does in print.
    #[inline]
    pub(super) fn goes_on_with(&self, text: &[u8]) -> bool {
        let then = self.then.as_bytes();
        text.len() >= then.len() && then.iter().zip(text).all(|(&a, &b)| fold(a) == fold(b))
    }
}

/// The syntaxes of a set, in chains by the hash of their first word.
pub struct Index {
    /// By the number of the syntax.
    pub starts: &'static [Start],
    /// From [`chains`].
    pub links: &'static [u16],
    /// From [`sketches`].
    pub sketches: &'static [u64],
    /// From [`word_lengths`].
    pub lengths: u64,
    /// The types that the set lists in `ordered`.
    pub ordered: &'static [&'static Spellings],
}

/// Links `starts` into chains: the next number for each syntax, and then the first for each
/// bucket. The buckets must be a power of two. Every chain ends with all the nested sets.
pub const fn chains<const LEN: usize>(starts: &[Start]) -> [u16; LEN] {
    let (mut links, mut by_rank, mut nested) = ([NONE; LEN], [NONE; RANKS], NONE);
    let (count, mut syntax) = (starts.len(), 0);
    // Each list is built backwards. Those by rank are turned round again below.
    while syntax < count {
        let (start, mirrored) = (&starts[syntax], count - 1 - syntax);
        if !start.is_nested() {
            let rank = if (start.rank as usize) < RANKS { start.rank as usize } else { RANKS - 1 };
            links[syntax] = replace(&mut by_rank[rank], syntax as u16);
        }
        if starts[mirrored].is_nested() {
            links[mirrored] = replace(&mut nested, mirrored as u16);
        }
        syntax += 1;
    }
    let mut head = count;
    while head < LEN {
        links[head] = nested;
        head += 1;
    }
    let mut rank = 0;
    while rank < RANKS {
        let mut syntax = by_rank[rank] as usize;
        while syntax < count {
            let (head, next) = (count + bucket(starts[syntax].hash, LEN - count), links[syntax]);
            links[syntax] = links[head];
            links[head] = syntax as u16;
            syntax = next as usize;
        }
        rank += 1;
    }
    links
}

/// The sketch of each first word. Side by side, thousands are compared in a few microseconds.
pub const fn sketches<const LEN: usize>(starts: &[Start]) -> [u64; LEN] {
    let (mut sketches, mut at) = ([0; LEN], 0);
    while at < LEN {
        sketches[at] = starts[at].sketch;
        at += 1;
    }
    sketches
}

/// The `length_bit` of each first word.
pub const fn word_lengths(mut starts: &[Start]) -> u64 {
    let mut lengths = 0;
    while let [start, rest @ ..] = starts {
        if !start.is_nested() {
            lengths |= length_bit(start.word.len());
        }
        starts = rest;
    }
    lengths
}

#[inline]
pub(super) const fn length_bit(len: usize) -> u64 {
    1 << (len % 64)
}

#[inline]
const fn bucket(hash: u32, buckets: usize) -> usize {
    (hash ^ hash >> 11) as usize & (buckets - 1)
}

impl Index {
    /// The syntaxes whose first word has this hash, with their numbers, in the order to try them.
    #[inline]
    pub(super) fn with_hash(&self, hash: u32) -> impl Iterator<Item = (usize, &'static Start)> {
        let (next, heads) = self.links.split_at(self.starts.len());
        let (starts, mut syntax) = (self.starts, usize::from(heads[bucket(hash, heads.len())]));
        let chain = core::iter::from_fn(move || {
            let start = starts.get(syntax)?;
            let following = next[syntax].into();
            Some((replace(&mut syntax, following), start))
        });
        chain.filter(move |(_, start)| start.hash == hash || start.is_nested())
    }
}
