//! Choosing among the variants of an enum.

use core::mem::replace;

use super::parser::in_word;
use super::{Mismatch, Parse, ParseError, Parser};
use crate::Instruction;
use crate::reflect::OpcodeInfo;

/// An instruction or a set of them, read in the way that the parser is set to.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an instruction that parses",
    note = "remove its `no_parse`, or add `no_parse` to the set that holds it"
)]
pub trait Overloads: Sized {
    /// Reads it. A format takes its mnemonic and flags from `opcode`.
    fn read(parser: &mut Parser<'_>, opcode: &'static OpcodeInfo) -> Option<Self>;
}

impl<T: Overloads> Overloads for alloc::boxed::Box<T> {
    fn read(parser: &mut Parser<'_>, opcode: &'static OpcodeInfo) -> Option<Self> {
        T::read(parser, opcode).map(Self::new)
    }
}

const BUCKETS: usize = 256;
const NONE: u16 = u16::MAX;

/// The `N` variants of a set, chained by the hash of their first word.
pub struct MnemonicIndex<const N: usize> {
    first: [u16; BUCKETS],
    next: [u16; N],
    /// More of each variant's hash, so that it is not tried for a neighbour's word.
    hashes: [Option<u16>; N],
}

const fn mix(hash: usize, byte: u8) -> usize {
    hash.wrapping_mul(37).wrapping_add(byte as usize)
}

impl<const N: usize> MnemonicIndex<N> {
    /// Indexes `opcodes`. A nested set has no mnemonic, and ends every chain.
    pub const fn new(opcodes: &[OpcodeInfo; N]) -> Self {
        let mut index = Self { first: [NONE; BUCKETS], next: [NONE; N], hashes: [None; N] };
        let (mut variant, mut nested) = (N, NONE);
        while variant > 0 {
            variant -= 1;
            if opcodes[variant].mnemonic().is_empty() {
                index.next[variant] = replace(&mut nested, variant as u16);
            }
        }
        (index.first, variant) = ([nested; BUCKETS], N);
        while variant > 0 {
            variant -= 1;
            let (mut rest, mut hash) = (opcodes[variant].mnemonic().as_bytes(), 0);
            if !rest.is_empty() {
                while let [
                    byte @ (b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | 0x80..),
                    more @ ..,
                ] = rest
                {
                    (hash, rest) = (mix(hash, *byte), more);
                }
                index.hashes[variant] = Some(hash as u16);
                index.next[variant] = replace(&mut index.first[hash % BUCKETS], variant as u16);
            }
        }
        index
    }

    /// Returns the first variant that `read` accepts, of those that the next word can start.
    #[inline]
    pub fn first<T>(
        &self,
        parser: &mut Parser<'_>,
        read: impl Fn(usize, &mut Parser<'_>) -> Option<T>,
    ) -> Option<T> {
        let (start, tries_all) = (parser.rest(), parser.tries_all);
        let hash =
            start.iter().take_while(|&&byte| in_word(byte)).fold(0, |hash, &byte| mix(hash, byte));
        let mut variant = if tries_all { 0 } else { usize::from(self.first[hash % BUCKETS]) };
        while variant < N {
            if tries_all || self.hashes[variant].is_none_or(|own| own == hash as u16) {
                if let value @ Some(_) = read(variant, parser) {
                    return value;
                }
                parser.rest = start;
            }
            variant = if tries_all { variant + 1 } else { self.next[variant].into() };
        }
        None
    }
}

#[doc(hidden)]
impl Parser<'_> {
    /// Reads an instruction. Text in a template's own order wins over text that needs reordering,
    /// so what one variant prints is never taken for another.
    #[inline]
    pub fn __instruction<T: Overloads>(
        &mut self,
        opcode: &'static OpcodeInfo,
    ) -> Result<T, Mismatch> {
        let is_first_try = self.is_plain() && !self.tries_all;
        let start = self.position();
        if is_first_try {
            self.wants_printed_form = true;
            let instruction = T::read(self, opcode);
            self.wants_printed_form = false;
            if let Some(instruction) = instruction {
                return Ok(instruction);
            }
        }
        self.seek(start);
        let mut instruction = None;
        self.retry(is_first_try, &mut |parser| {
            instruction = T::read(parser, opcode);
            instruction.is_some()
        });
        instruction.ok_or(Mismatch)
    }

    #[cold]
    fn retry(&mut self, was_tried: bool, read: &mut dyn FnMut(&mut Self) -> bool) {
        let (start, outer) = (self.position(), (self.tries_all, self.tries_any_order));
        let diagnosis = self.diagnosis.take();
        let mut try_with = |parser: &mut Self, way| {
            parser.seek(start);
            (parser.tries_all, parser.tries_any_order) = way;
            read(parser)
        };
        // The index misses a mnemonic that a field continues, as in `b<condition>`.
        let ways = [(false, false), (false, true), (true, false), (true, true)];
        let is_read = ways.into_iter().skip(was_tried.into()).any(|way| try_with(self, way));
        self.diagnosis = diagnosis;
        if !is_read && self.diagnosis.is_some() {
            try_with(self, (true, true));
        }
        (self.tries_all, self.tries_any_order) = outer;
    }

    /// Reads the variant of an operand that takes the most text, and of those the first.
    #[inline]
    pub fn __longest<T>(
        &mut self,
        variants: usize,
        read: impl Fn(usize, &mut Parser<'_>) -> Option<T>,
    ) -> Result<T, Mismatch> {
        let start = self.mark();
        let (mut best, mut best_end, mut best_progress) = (None, start, (0, 0));
        for variant in 0..variants {
            if let Some(value) = read(variant, self) {
                let progress = (self.words.taken.count_ones(), self.position());
                if best.is_none() || progress > best_progress {
                    (best, best_end, best_progress) = (Some(value), self.mark(), progress);
                }
            }
            self.reset(start);
        }
        self.reset(best_end);
        best.ok_or(Mismatch)
    }

    /// Fails with the verdict of an `ensure` function on the text from `start` to here.
    pub fn __ensure(&mut self, start: usize, verdict: Result<(), alloc::string::String>) -> bool {
        let Err(message) = verdict else { return true };
        if self.diagnosis.is_some() {
            // What could have followed is expected after the blanks, and must not outrank this.
            let end = self.position();
            self.skip_blanks();
            let reached = self.position();
            self.seek(end);
            self.diagnosis.iter_mut().for_each(|notes| {
                notes.invalid_up_to(reached, start..end, format_args!("{message}"))
            });
        }
        false
    }

    /// Fails unless a field that the template prints twice was the same both times.
    pub fn __same(&mut self, start: usize, field: &str, is_same: bool) -> bool {
        is_same
            || self.__ensure(start, Err(alloc::format!("`{field}` must be the same in each place")))
    }
}

/// Reads a text that holds one value. `comment` is set for an instruction, which may end in `;`.
pub fn from_str<T: Parse>(text: &str, comment: Option<&'static str>) -> Result<T, ParseError> {
    whole(&mut Parser::new(text), comment)
}

/// Reads a text that holds one value and nothing more. It is the body of a `FromStr`.
///
/// # Errors
/// If the text is no such value.
pub fn value<T: Parse>(text: &str) -> Result<T, ParseError> {
    from_str(text, None)
}

fn whole<T: Parse>(
    parser: &mut Parser<'_>,
    comment: Option<&'static str>,
) -> Result<T, ParseError> {
    parser.set_comment(comment.unwrap_or("//"));
    parser.read(|parser| {
        parser.skip_blanks();
        let value = T::parse(parser)?;
        parser.skip_blanks();
        if comment.is_some() && parser.eat(";") {
            parser.skip_blanks();
        }
        if parser.peek().is_none() {
            Ok(value)
        } else {
            Err(parser.expected("the end of the input"))
        }
    })
}

/// Reads assembly with one instruction on each line, passing over blank lines and comments.
///
/// An error has its place in the whole text, and does not end the iteration.
///
/// ```
/// #[ptx_core::ptx_instr("wait <0>", comment = "#")]
/// #[derive(Debug, PartialEq)]
/// struct Wait(u8);
///
/// let mut lines = ptx_core::parse::lines::<Wait>("# twice\r\nwait 1\r\n\r\nwait x\r\n");
/// assert_eq!(lines.next(), Some(Ok(Wait(1))));
/// assert_eq!(lines.next().unwrap().unwrap_err().line(), 4);
/// ```
pub fn lines<I: Instruction + Parse>(
    text: &(impl AsRef<[u8]> + ?Sized),
) -> impl Iterator<Item = Result<I, ParseError>> {
    let mut offset = 0;
    text.as_ref().split(|&byte| byte == b'\n').enumerate().filter_map(move |(number, line)| {
        let start = offset;
        offset += line.len() + 1;
        let mut parser = Parser::new(line.trim_ascii_end());
        parser.set_comment(I::COMMENT);
        parser.skip_blanks();
        parser.peek()?;
        Some(whole(&mut parser, Some(I::COMMENT)).map_err(|error| error.after(number, start)))
    })
}
