//! What the macro compiles a template to.

use super::attempt::NumberFormat;
use super::field::Shape;
use crate::modifier::{Choices, Spellings};

/// One step of a template. A `u8` that comes first is the index of a slot, or the bit of a
/// condition in [`Groups`](super::attempt::Groups).
pub enum Piece {
    /// The first word of an instruction.
    Mnemonic(&'static str),
    /// `<self>` of a format: the wrapping variant's mnemonic.
    OwnMnemonic,
    /// The stem ends here. This many pieces follow up to and with [`HeadEnd`](Self::HeadEnd), and
    /// their words may come in any order, but for the spellings of the listed types.
    Modifiers(u8, &'static [&'static Spellings]),
    /// The modifiers end here.
    HeadEnd,
    /// The instruction ends here.
    End,

    /// A word with no dot, among operands.
    Word(&'static str),
    /// The same in a head or a modifier, as the `n` of `.m<0>n<1>`.
    HeadWord(&'static str),
    /// A dot and a word.
    Dotted(&'static str),
    /// A character that may have blanks on either side, and whether one is printed after it.
    Punct(&'static str, bool),
    /// Blanks, which only two words need between them.
    Space,

    /// `<f>` in its simplest form: always there, not limited, and with punctuation after it.
    Operand(u8),
    /// The same and `, `, with more to follow.
    Listed(u8),
    /// Any other `<f>`.
    Field(u8, Shape, Choices),
    /// `.<f>`.
    DottedField(u8, Shape, Choices),
    /// `<f:x>`, or a number in a register's name.
    Formatted(u8, NumberFormat),
    /// `<f*>`, and how many items it may have to leave to the operands after it.
    List(u8, u8),
    /// The next piece must read something.
    NonEmpty,

    /// `<f?..>`, and how many pieces follow inside.
    Group(u8, u8),
    /// This many pieces are groups and required words that may come in any order.
    Named(u8),
    /// Among named bits: this many pieces that must be there.
    Required(u8),
}

/// How many pieces make up the first group or other step.
pub(super) fn step_len(pieces: &[Piece]) -> usize {
    match *pieces {
        [Piece::Group(_, len) | Piece::Required(len), ..] => 1 + usize::from(len),
        [Piece::NonEmpty, ..] => 2,
        _ => 1,
    }
}

/// Whether nothing follows, so that blanks and comments are left to the caller.
#[inline]
pub(super) fn ends(pieces: &[Piece]) -> bool {
    matches!(pieces, [] | [Piece::End])
}

/// Whether `is_wanted` holds for any piece that can print first. `at_end` is the answer for what
/// follows them all.
pub(super) fn any_first(
    pieces: &[Piece],
    at_end: bool,
    is_wanted: &dyn Fn(&Piece) -> bool,
) -> bool {
    let [piece, rest @ ..] = pieces else { return at_end };
    let may_be_empty = |shape: Shape| {
        shape.is_option || shape.spellings.is_some_and(|spellings| spellings.empty.is_some())
    };
    match *piece {
        Piece::Modifiers(..) | Piece::NonEmpty => any_first(rest, at_end, is_wanted),
        Piece::Group(_, len) => {
            let (inside, after) = rest.split_at(len.into());
            any_first(inside, false, is_wanted) || any_first(after, at_end, is_wanted)
        }
        Piece::Field(_, shape, _) if may_be_empty(shape) && !shape.brings_dot => {
            is_wanted(piece) || any_first(rest, at_end, is_wanted)
        }
        _ => is_wanted(piece),
    }
}

/// Whether what `pieces` print first can continue a word.
pub(super) fn continues_word(pieces: &[Piece], at_end: bool) -> bool {
    any_first(pieces, at_end, &|piece| match piece {
        Piece::Field(_, shape, _) => !shape.brings_dot,
        Piece::Word(_) | Piece::HeadWord(_) | Piece::OwnMnemonic => true,
        Piece::Operand(_) | Piece::Listed(_) | Piece::Formatted(..) | Piece::List(..) => true,
        _ => false,
    })
}
