//! Reading one value of an enum of spellings.

use super::any_order::continues_dotted;
use super::parser::in_word;
use super::{Mismatch, Parser};
use crate::modifier::{Spellings, bucket, has_choice};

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
        // Most modifiers are absent, which their bucket shows, or first in their bucket.
        match *self.rest() {
            [b'.', second, third, ..] if self.is_plain() => {
                match spellings.buckets[bucket(second, third)] {
                    0 => self.empty_spelling(spellings),
                    candidates => self.likely_spelling(spellings, candidates),
                }
            }
            _ => self.any_spelling(spellings),
        }
    }

    /// The fast path: a short spelling that a space or the next modifier follows.
    #[inline(never)]
    fn likely_spelling(&mut self, spellings: &Spellings, mut candidates: u64) -> Option<usize> {
        // The top bit stands for many positions, so it is left to the full search.
        while let Some(text) = self.rest().first_chunk::<8>()
            && let position @ ..63 = candidates.trailing_zeros() as usize
            && let Some(spelling) = spellings.list.get(position)
        {
            let (len, padded) = (spelling.text.len(), *spelling.padded.first_chunk()?);
            let difference = u64::from_le_bytes(*text) ^ u64::from_le_bytes(padded);
            if text.get(len).is_some_and(|end| spellings.ends.contains(end))
                && difference.trailing_zeros() as usize >= 8 * len
                && has_choice(*self.one_of, spelling.choice)
            {
                self.advance(len);
                return Some(position);
            }
            candidates &= candidates - 1;
        }
        self.any_spelling(spellings)
    }

    #[inline(never)]
    fn any_spelling(&mut self, spellings: &Spellings) -> Option<usize> {
        let found = if spellings.dotted && self.words.is_open {
            self.spelling_anywhere(spellings)
        } else {
            self.spelling_next(spellings)
        };
        found.or_else(|| self.empty_spelling(spellings))
    }

    #[inline]
    fn empty_spelling(&self, spellings: &Spellings) -> Option<usize> {
        spellings.empty.filter(|_| has_choice(*self.one_of, 0))
    }

    #[inline]
    fn spelling_next(&mut self, spellings: &Spellings) -> Option<usize> {
        let start = self.position();
        if spellings.dotted && self.peek() != Some(b'.') {
            self.skip_blanks();
        }
        let found = self.longest_spelling(spellings, self.position());
        match found {
            Some(position) => self.advance(spellings.list[position].text.len()),
            None => {
                self.expected_one_of(spellings.under(*self.one_of));
                if self.words.is_open {
                    self.note_offer(spellings.under(*self.one_of), None);
                }
                self.seek(start);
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
        let byte = |at: usize| rest.get(at).copied().unwrap_or_default();
        let mut candidates = spellings.buckets[bucket(byte(1), byte(2))];
        let (mut found, mut found_len, mut near_miss, mut next) = (None, 0, false, 0);
        while candidates != 0 {
            let position = next.max(candidates.trailing_zeros() as usize);
            let Some(spelling) = spellings.list.get(position) else { break };
            // The top bit stays, for all the positions after it.
            candidates &= (candidates - 1) | 1 << 63;
            next = position + 1;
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
