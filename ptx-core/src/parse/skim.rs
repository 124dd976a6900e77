//! The matcher's fast path: text as compilers write it, in the template's own order.
//!
//! It takes a piece only where the full matcher would do the same, and leaves it all the rest.

use core::mem::replace;

use super::any_order::continues_dotted;
use super::spelling::starts_with;
use super::template::{Groups, Matcher, Piece, ends};
use super::{Mismatch, Parser};

impl Matcher<'_, '_, '_> {
    /// Matches the first of `pieces` for as long as that is simple, and returns the others.
    #[inline(always)]
    pub(super) fn skim<'t>(
        &mut self,
        mut pieces: &'t [Piece],
        groups: &mut Groups,
    ) -> Result<&'t [Piece], Mismatch> {
        let (parser, slots) = (&mut *self.parser, &mut *self.slots);
        while let [piece, rest @ ..] = pieces {
            let text = parser.rest();
            pieces = match *piece {
                Piece::Listed(slot) => {
                    slots[usize::from(slot)].read(parser)?;
                    match *parser.rest() {
                        [b',', b' ', next, ..] if parser.opens_token(next) => parser.advance(2),
                        _ => parser.punct(",", rest)?,
                    }
                    rest
                }
                Piece::Field(slot) => {
                    parser.near_miss = false;
                    let result = slots[usize::from(slot)].read(parser);
                    if parser.near_miss {
                        parser.rest = text;
                        break;
                    }
                    result?;
                    rest
                }
                Piece::OneOf(_) | Piece::DottedField(_) => {
                    let (mask, slot, rest) = match *pieces {
                        [Piece::OneOf(mask), Piece::Field(slot), ref rest @ ..] => {
                            (mask, slot, rest)
                        }
                        [Piece::OneOf(mask), Piece::DottedField(slot), ref rest @ ..]
                            if slots[usize::from(slot)].brings_dot() =>
                        {
                            (mask, slot, rest)
                        }
                        [Piece::DottedField(slot), ..] if slots[usize::from(slot)].brings_dot() => {
                            (parser.one_of, slot, rest)
                        }
                        _ => break,
                    };
                    let outer = replace(&mut parser.one_of, mask);
                    parser.near_miss = false;
                    let result = slots[usize::from(slot)].read(parser);
                    parser.one_of = outer;
                    if parser.near_miss {
                        parser.rest = text;
                        break;
                    }
                    result?;
                    rest
                }
                Piece::Group(condition, len) => {
                    if !groups.is_decided(condition) {
                        if !parser.lacks(rest, text) {
                            break;
                        }
                        *groups = groups.decide(condition, false);
                    }
                    if groups.has(condition) { rest } else { &rest[len.into()..] }
                }
                Piece::Punct(mark) => {
                    match (mark.as_bytes(), text) {
                        ([a], [b, b' ', c, ..])
                            if a == b && parser.opens_token(*c) && !ends(rest) =>
                        {
                            parser.advance(2);
                        }
                        ([a], [b, c, ..]) if a == b && parser.opens_token(*c) => parser.advance(1),
                        ([a], [b, ..]) if a == b && ends(rest) => parser.advance(1),
                        _ => break,
                    }
                    rest
                }
                Piece::Mnemonic(word) | Piece::Dotted(word) => {
                    if !starts_with(text, word.as_bytes()) || continues_dotted(&text[word.len()..])
                    {
                        break;
                    }
                    parser.advance(word.len());
                    if let [Piece::Stem(_), rest @ ..] = rest { rest } else { rest }
                }
                Piece::Space => {
                    let len =
                        text.iter().take_while(|&&byte| byte == b' ' || byte == b'\t').count();
                    if len == 0 || !text.get(len).is_some_and(|&byte| parser.opens_token(byte)) {
                        break;
                    }
                    parser.advance(len);
                    rest
                }
                Piece::HeadEnd => {
                    if text.first() == Some(&b'.') {
                        return Err(Mismatch);
                    }
                    self.is_past_head = true;
                    match (text, rest) {
                        ([b' ', b'\t', next, ..], [Piece::Space, rest @ ..])
                            if parser.opens_token(*next) =>
                        {
                            parser.advance(2);
                            rest
                        }
                        _ => rest,
                    }
                }
                Piece::Stem(_) => rest,
                Piece::End if text.first() == Some(&b';') => rest,
                _ => break,
            };
        }
        Ok(pieces)
    }
}

impl Parser<'_> {
    /// Whether `text` surely does not start the group that `pieces` start.
    #[inline]
    fn lacks(&self, pieces: &[Piece], text: &[u8]) -> bool {
        let [Piece::Dotted(first) | Piece::Punct(first), ..] = pieces else { return false };
        match (first.as_bytes(), text) {
            ([b'.', a, ..], [b'.', b, ..]) if a != b => true,
            ([a, ..], [b, ..]) if a != b => self.opens_token(*b),
            (first, _) => !starts_with(text, first),
        }
    }
}
