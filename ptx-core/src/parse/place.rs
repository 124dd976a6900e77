//! Lines and columns.

use core::ops::Range;

use memchr::{memchr2_iter, memrchr2};

use crate::dialect::Dialect;

/// The line and the column of an offset. Moving it costs as much as the distance, so that the
/// errors of a text cost no more than reading it.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// Where the first line starts: after any byte-order mark.
    origin: usize,
    offset: usize,
    line: usize,
    column: usize,
}

impl Place {
    pub(super) fn new(origin: usize) -> Self {
        Self { origin, offset: origin, line: 1, column: 1 }
    }

    /// Moves to `offset`, and returns its line and column.
    pub(super) fn move_to(
        &mut self,
        offset: usize,
        source: &[u8],
        dialect: &Dialect,
    ) -> (usize, usize) {
        let offset = offset.clamp(self.origin, source.len());
        let between = self.offset.min(offset)..self.offset.max(offset);
        let ends = memchr2_iter(b'\n', b'\r', &source[between.clone()]);
        let lines = ends.filter(|at| dialect.ends_line(&source[between.start + at..])).count();
        let width = |span: Range<usize>| width(&source[span]);
        (self.line, self.column) = match (offset >= self.offset, lines) {
            (true, 0) => (self.line, self.column + width(between)),
            (false, 0) => (self.line, self.column.saturating_sub(width(between)).max(1)),
            (is_forward, _) => (
                if is_forward { self.line + lines } else { self.line.saturating_sub(lines) },
                1 + width(self.line_start(offset, source, dialect)..offset),
            ),
        };
        self.offset = offset;
        (self.line, self.column)
    }

    /// [`move_to`](Self::move_to), quickly, for a reader that asks at each statement. `None` if it
    /// must go back, or if a lone CR ends a line.
    #[inline(always)]
    pub(super) fn move_on(
        &mut self,
        offset: usize,
        source: &[u8],
        dialect: &Dialect,
    ) -> Option<(usize, usize)> {
        let between = source.get(self.offset..offset).filter(|_| !dialect.ends_line(b"\r"))?;
        let lines = count_line_feeds(&source[..offset], between.len());
        self.column = match between {
            [.., b'\n', b'\t'] => 2,
            _ if lines == 0 => self.column + width(between),
            _ => 1 + width(between.rsplit(|&byte| byte == b'\n').next()?),
        };
        (self.offset, self.line) = (offset, self.line + lines);
        Some((self.line, self.column))
    }

    fn line_start(&self, mut offset: usize, source: &[u8], dialect: &Dialect) -> usize {
        while let Some(end) = memrchr2(b'\n', b'\r', &source[..offset]) {
            if dialect.ends_line(&source[end..]) {
                return end + 1;
            }
            offset = end;
        }
        self.origin
    }
}

/// How many of the last `len` bytes of `text` are line feeds.
#[inline]
fn count_line_feeds(mut text: &[u8], mut len: usize) -> usize {
    // A window of a fixed size is compared at once, with no loop; a mask then drops what it has too much.
    const WINDOW: usize = 48;
    static MASKS: [[u8; WINDOW]; 2] = [[0; WINDOW], [1; WINDOW]];
    let mut count = 0;
    while let Some((before, window)) = text.split_last_chunk::<WINDOW>() {
        let mask = &MASKS.as_flattened()[len.min(WINDOW)..][..WINDOW];
        let feeds = window.iter().zip(mask).map(|(&byte, &mask)| u8::from(byte == b'\n') & mask);
        count += usize::from(feeds.sum::<u8>());
        if len <= WINDOW {
            return count;
        }
        (text, len) = (before, len - WINDOW);
    }
    count + text[text.len() - len..].iter().filter(|&&byte| byte == b'\n').count()
}

/// How many characters `text` has. What is not UTF-8 counts as the one that would replace it.
fn width(text: &[u8]) -> usize {
    if text.is_ascii() {
        return text.len();
    }
    let chunks = text.utf8_chunks();
    chunks.map(|chunk| chunk.valid().chars().count() + chunk.invalid().len().min(1)).sum()
}
