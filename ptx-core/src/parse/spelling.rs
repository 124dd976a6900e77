//! Reading one value of an enum of spellings.

use super::any_order::continues_dotted;
use super::parser::in_word;
use super::{Mismatch, Parser};
use crate::modifier::{Spellings, has_choice, initial};

/// Whether `text` starts with `prefix`. For a few bytes this beats a call to `memcmp`.
#[inline]
pub(super) fn starts_with(text: &[u8], prefix: &[u8]) -> bool {
    text.len() >= prefix.len() && prefix.iter().zip(text).all(|(a, b)| a == b)
}

impl Parser<'_> {
    /// Reads a spelling. `at` gives the value at a position in the enum.
    #[doc(hidden)]
    #[inline]
    pub fn __spelling<T>(
        &mut self,
        spellings: &Spellings,
        at: impl FnOnce(usize) -> Option<T>,
    ) -> Result<T, Mismatch> {
        self.spelling(spellings).and_then(at).ok_or(Mismatch)
    }

    fn spelling(&mut self, spellings: &Spellings) -> Option<usize> {
        let found = if spellings.dotted && self.words.is_open {
            self.spelling_anywhere(spellings)
        } else {
            self.spelling_next(spellings)
        };
        found.or_else(|| spellings.empty.filter(|_| has_choice(*self.one_of, 0)))
    }

    #[inline]
    fn spelling_next(&mut self, spellings: &Spellings) -> Option<usize> {
        let start = self.position;
        if spellings.dotted && self.peek() != Some(b'.') {
            self.skip_blanks();
        }
        let found = self.longest_spelling(spellings, self.position);
        match found {
            Some(position) => self.position += spellings.list[position].text.len(),
            None => {
                self.expected_one_of(spellings.under(*self.one_of));
                self.position = start;
            }
        }
        found
    }

    fn spelling_anywhere(&mut self, spellings: &Spellings) -> Option<usize> {
        let (mut from, mut found) = (0, None);
        while let Some(start) = self.next_free_word(from) {
            found = self.longest_spelling(spellings, start);
            if let Some(position) = found {
                self.take_words(start..start + spellings.list[position].text.len());
                break;
            }
            from = start + 1;
        }
        let took = found.map(|position| spellings.list[position].text);
        self.note_offer(spellings.under(*self.one_of), took);
        found
    }

    #[inline]
    fn longest_spelling(&mut self, spellings: &Spellings, start: usize) -> Option<usize> {
        let rest = self.source.get(start..)?;
        if spellings.initials & initial(rest) == 0 {
            return None;
        }
        let (mut found, mut found_len, mut near_miss) = (None, 0, false);
        for (position, spelling) in spellings.list.iter().enumerate() {
            let text = spelling.text.as_bytes();
            if text.len() <= found_len || !starts_with(rest, text) {
                continue;
            }
            if !has_choice(*self.one_of, spelling.choice) {
                continue;
            }
            let after = &rest[text.len()..];
            let word_goes_on = match text {
                [b'.', ..] => continues_dotted(after),
                _ => in_word(text[text.len() - 1]) && after.first().copied().is_some_and(in_word),
            };
            if word_goes_on && !self.is_glued {
                near_miss = true;
            } else {
                (found, found_len) = (Some(position), text.len());
            }
        }
        self.near_miss |= near_miss && found.is_none();
        found
    }
}
