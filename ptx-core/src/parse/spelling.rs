//! Reading one value of an enum of spellings.

use super::parser::Parser;
use crate::modifier::{Choices, Spelling, Spellings};
use crate::word::{continues_dotted, in_word};

/// Whether `text` starts with `prefix`. For a few bytes this beats a call to `memcmp`.
#[inline]
pub(super) fn starts_with(text: &[u8], prefix: &[u8]) -> bool {
    text.get(..prefix.len())
        .is_some_and(|start| (0..prefix.len()).all(|at| start[at] == prefix[at]))
}

/// Whether `text` starts with `spelling`. A short one takes one comparison.
#[inline]
pub(super) fn is_next(text: &[u8], spelling: &Spelling) -> bool {
    match (text.first_chunk(), spelling.padded.first_chunk(), spelling.text.len()) {
        (Some(text), Some(padded), len @ ..=8) => {
            (u64::from_le_bytes(*text) ^ u64::from_le_bytes(*padded)).trailing_zeros() as usize
                >= 8 * len
        }
        _ => starts_with(text, spelling.text.as_bytes()),
    }
}

/// Whether the word that `fixed` ends in goes on with `text`, as `.s32` does with `x2`.
#[inline]
pub(super) fn word_goes_on(fixed: &str, text: &[u8]) -> bool {
    continues_dotted(text)
        && match fixed.as_bytes() {
            [b'.', ..] => true,
            [.., last] => in_word(*last) && in_word(text[0]),
            [] => false,
        }
}

impl Parser<'_> {
    /// Moves past the longest spelling that comes next, of those from the position `from` on in
    /// its chain, and returns its position. It must end its word unless `is_glued` says that the
    /// template goes on with that.
    #[inline]
    pub(super) fn spelling(
        &mut self,
        spellings: &Spellings,
        choices: Choices,
        mut from: usize,
        is_glued: impl Fn() -> bool,
    ) -> Option<usize> {
        let (text, first) = (self.rest(), from);
        let fits = |spelling: &Spelling| {
            choices.has(spelling.choice)
                && (!word_goes_on(spelling.text, &text[spelling.text.len()..]) || is_glued())
        };
        while let Some(spelling) = spellings.list.get(from) {
            if is_next(text, spelling) && fits(spelling) {
                self.advance(spelling.text.len());
                return Some(from);
            }
            from = spelling.next.into();
        }
        if self.dialect().case() < spellings.case {
            return None;
        }
        self.spelling_in_other_case(spellings, first, &fits)
    }

    #[inline(never)]
    fn spelling_in_other_case(
        &mut self,
        spellings: &Spellings,
        mut from: usize,
        fits: &dyn Fn(&Spelling) -> bool,
    ) -> Option<usize> {
        while let Some(spelling) = spellings.list.get(from) {
            let is_long_enough = self.rest().len() >= spelling.text.len();
            if is_long_enough
                && fits(spelling)
                && self.eat_in_other_case(spelling.text, spellings.case)
            {
                return Some(from);
            }
            from = spelling.next.into();
        }
        None
    }

    /// Reads a spelling that stands alone, and returns its position.
    pub(super) fn lone_spelling(&mut self, spellings: &Spellings) -> Option<usize> {
        let start = self.position();
        if spellings.dotted {
            self.skip_blanks();
        }
        let first = spellings.first_in_chain(self.rest());
        self.spelling(spellings, Choices::ALL, first, || false).or_else(|| {
            self.expected_one_of(spellings.iter());
            self.seek(start);
            spellings.empty.map(usize::from)
        })
    }
}
