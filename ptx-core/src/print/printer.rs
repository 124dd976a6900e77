//! The printer, and its fast path: plain text copied into a buffer.

use alloc::string::String;
use core::fmt;

use super::output::Output;
use super::{Hooks, Options, Print, PrintError, TokenKind, TokenSink};
use crate::Instruction;
use crate::modifier::Spelling;

/// The fill at which the buffer is written out. A power of two, so that `%` proves indexes in range.
const CAPACITY: usize = 512;
/// The most that one step of the fast path adds.
const SLACK: usize = 48;

/// Collects tokens and writes them to a `String`, a `fmt::Write`, an `io::Write` or a
/// [`TokenSink`].
///
/// Its methods cannot fail: the first error of the output is kept, and [`finish`](Self::finish)
/// returns it. It buffers on the stack and, with no hook, markup or sink, never allocates.
pub struct Printer<'a> {
    buffer: [u8; CAPACITY + SLACK],
    len: usize,
    /// The fast path applies while `len` is below this. It is 0 when each token needs a look.
    limit: usize,
    /// Whether an option, a hook or a sink makes tokens more than text.
    careful: bool,
    pub(super) output: Output<'a>,
    pub(super) error: Option<PrintError>,
    pub(super) options: Options,
    pub(super) hooks: Option<&'a dyn Hooks>,
    pub(super) comment: &'static str,
    /// Set by `.<f>`: the next text gets a dot unless it brings one.
    pub(super) owes_dot: bool,
    /// Whether a field is being printed, so that its parts do not reach the hooks.
    pub(super) in_field: bool,
    /// Whether numbers are part of a name, as in `x10` and `.m64n8`, and not immediates.
    pub(super) in_name: bool,
    /// The pieces so far of what is to become one token.
    pub(super) capture: Option<String>,
}

/// The text before a register's number, in the form that prints fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RegisterPrefix([u8; 16]);

impl RegisterPrefix {
    /// `None` if `text` is longer than 15 bytes.
    pub const fn new(text: &str) -> Option<Self> {
        if text.len() > 15 {
            return None;
        }
        let mut padded = [0; 16];
        padded.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        padded[15] = text.len() as u8;
        Some(Self(padded))
    }
}

/// The text of a padded literal, whose last byte is its length.
pub(super) fn unpadded(padded: &[u8; 16]) -> &str {
    let text = padded.get(..usize::from(padded[15])).unwrap_or_default();
    core::str::from_utf8(text).unwrap_or_default()
}

impl<'a> Printer<'a> {
    /// A printer to a `String`, a `fmt::Formatter` or any other `fmt::Write`.
    #[inline]
    pub fn new(output: &'a mut dyn fmt::Write) -> Self {
        Self::with_output(Output::Text(output), false)
    }

    /// A printer to a file, a `Vec<u8>` or any other `io::Write`.
    #[cfg(feature = "std")]
    pub fn for_io(output: &'a mut dyn std::io::Write) -> Self {
        Self::with_output(Output::Io(output), false)
    }

    /// A printer that hands `sink` each token with its kind.
    pub fn for_tokens(sink: &'a mut dyn TokenSink) -> Self {
        Self::with_output(Output::Tokens(sink), true)
    }

    #[inline]
    fn with_output(output: Output<'a>, careful: bool) -> Self {
        Self {
            buffer: [0; CAPACITY + SLACK],
            len: 0,
            limit: if careful { 0 } else { CAPACITY },
            careful,
            output,
            error: None,
            options: Options::new(),
            hooks: None,
            comment: "//",
            owes_dot: false,
            in_field: false,
            in_name: false,
            capture: None,
        }
    }

    /// Sets the options for what is printed from now on.
    pub fn options(&mut self, options: Options) -> &mut Self {
        self.options = options;
        self.choose_path();
        self
    }

    /// The options in force, for a [`Print`] implementation that depends on them.
    pub fn current_options(&self) -> Options {
        self.options
    }

    /// Sets the hooks for what is printed from now on.
    pub fn hooks(&mut self, hooks: &'a dyn Hooks) -> &mut Self {
        self.hooks = Some(hooks);
        self.choose_path();
        self
    }

    pub(super) fn choose_path(&mut self) {
        self.careful = self.options.markup
            || self.options.hex_immediates
            || self.hooks.is_some()
            || self.owes_dot
            || self.capture.is_some()
            || matches!(self.output, Output::Tokens(_));
        self.limit = if self.careful { 0 } else { CAPACITY };
    }

    /// Writes out what is buffered. Dropping the printer does too, but hides the error.
    ///
    /// # Errors
    /// The first error of the output since the last call. Nothing was written after it.
    pub fn finish(&mut self) -> Result<(), PrintError> {
        self.flush();
        self.error.take().map_or(Ok(()), Err)
    }

    fn flush(&mut self) {
        let len = core::mem::take(&mut self.len);
        if len > 0 && self.error.is_none() {
            self.error = self.output.write(&self.buffer[..len], TokenKind::Whitespace).err();
        }
    }

    /// Prints an instruction, through [`Hooks::instruction`].
    #[inline]
    pub fn instruction<I: Instruction>(&mut self, instruction: &I) -> &mut Self {
        self.comment = I::COMMENT;
        match self.hooks {
            None => instruction.print(self),
            Some(hooks) => hooks.instruction(instruction, self),
        }
        self
    }

    /// Prints an operand, through [`Hooks::operand`].
    #[inline]
    pub fn operand<T: Print>(&mut self, operand: &T) -> &mut Self {
        if self.careful {
            self.operand_carefully(operand)
        } else {
            operand.print(self)
        }
        self
    }

    /// Prints a modifier, through [`Hooks::modifier`]. Numbers in it are not immediates.
    #[inline]
    pub fn modifier<T: Print>(&mut self, modifier: &T) -> &mut Self {
        if self.careful {
            self.modifier_carefully(modifier)
        } else {
            modifier.print(self)
        }
        self
    }

    /// Prints operands with a comma and a space between them.
    pub fn list<T: Print>(&mut self, operands: &[T]) -> &mut Self {
        for (position, operand) in operands.iter().enumerate() {
            if position > 0 {
                self.__short(b", \0\0\0\0\0\0\0\0\0\0\0\0\0\x02");
            }
            self.operand(operand);
        }
        self
    }

    /// Prints one token as it is. A register goes through [`Hooks::register_name`].
    #[inline]
    pub fn token(&mut self, kind: TokenKind, text: &str) -> &mut Self {
        if self.careful {
            self.token_carefully(kind, text)
        } else {
            self.append(text)
        }
        self
    }

    /// Prints fixed text of several tokens, whose kinds are told from their characters.
    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        if !self.append_plainly(text) {
            self.text_slowly(text, TokenKind::Keyword);
        }
        self
    }

    fn text_slowly(&mut self, text: &str, first_word: TokenKind) {
        if self.careful {
            return self.split(text, first_word);
        }
        if self.len >= CAPACITY {
            self.flush();
        }
        self.append(text);
    }

    /// Prints what `print` writes as one token.
    #[inline(always)]
    pub fn joined(&mut self, kind: TokenKind, print: impl Fn(&mut Self)) -> &mut Self {
        if self.careful {
            self.joined_carefully(kind, &print)
        } else {
            print(self)
        }
        self
    }

    /// Prints the register `prefix` + `number`.
    pub fn numbered_register(&mut self, prefix: &RegisterPrefix, number: u32) -> &mut Self {
        if self.len < self.limit {
            let mut digits = itoa::Buffer::new();
            let (digits, at) = (digits.format(number), self.len % CAPACITY);
            self.buffer[at..at + 16].copy_from_slice(&prefix.0);
            self.put_digits(at + usize::from(prefix.0[15] % 16), digits);
        } else {
            self.numbered_register_slowly(prefix, number);
        }
        self
    }

    #[cold]
    fn numbered_register_slowly(&mut self, prefix: &RegisterPrefix, number: u32) {
        self.joined(TokenKind::Register, |printer| {
            printer.text(unpadded(&prefix.0)).unsigned(number.into());
        });
    }

    /// Prints an immediate, in the radix of the options.
    pub fn signed(&mut self, value: i64) -> &mut Self {
        self.integer(value)
    }

    /// Prints an immediate, in the radix of the options.
    pub fn unsigned(&mut self, value: u64) -> &mut Self {
        self.integer(value)
    }

    /// The narrower the type, the quicker.
    #[inline(always)]
    pub(super) fn integer(&mut self, value: impl itoa::Integer + Into<i128>) -> &mut Self {
        if self.len < self.limit {
            self.put_digits(self.len % CAPACITY, itoa::Buffer::new().format(value));
        } else {
            self.integer_slowly(value.into());
        }
        self
    }

    #[inline]
    fn append_padded(&mut self, padded: &[u8; 16]) {
        let at = self.len % CAPACITY;
        self.buffer[at..at + 16].copy_from_slice(padded);
        self.len = at + usize::from(padded[15]);
    }

    /// Needs room for 20 digits, which `SLACK` leaves even after a padded literal.
    #[inline(always)]
    fn put_digits(&mut self, at: usize, digits: &str) {
        let (digits, room) = (digits.as_bytes(), &mut self.buffer[at..at + 20]);
        self.len = at + digits.len();
        // A copy of a fixed length needs no call.
        match digits.len() {
            1 => room[..1].copy_from_slice(digits),
            2 => room[..2].copy_from_slice(digits),
            3 => room[..3].copy_from_slice(digits),
            4 => room[..4].copy_from_slice(digits),
            len => room[..len].copy_from_slice(digits),
        }
    }

    /// Buffers a text with no hook, markup or sink. A short literal becomes one store.
    #[inline]
    fn append_plainly(&mut self, text: &str) -> bool {
        let fits = self.len < self.limit && text.len() <= SLACK;
        if fits {
            let at = self.len % CAPACITY;
            self.buffer[at..at + text.len()].copy_from_slice(text.as_bytes());
            self.len = at + text.len();
        }
        fits
    }

    /// Buffers text of any length, never cutting it, so that each flush is whole UTF-8.
    pub(super) fn append(&mut self, text: &str) {
        if self.len + text.len() > self.buffer.len() {
            self.flush();
        }
        let end = self.len + text.len();
        if let Some(room) = self.buffer.get_mut(self.len..end) {
            room.copy_from_slice(text.as_bytes());
            self.len = end;
        } else if self.error.is_none() {
            self.error = self.output.write(text.as_bytes(), TokenKind::Whitespace).err();
        }
    }

    #[cold]
    fn short_slowly(&mut self, padded: &[u8; 16], first_word: TokenKind) {
        if self.careful {
            self.split(unpadded(padded), first_word);
        } else {
            self.flush();
            self.append_padded(padded);
        }
    }
}

/// The steps of generated code. A short literal is padded to 16 bytes, with its length last, so
/// that it is copied whole.
#[doc(hidden)]
impl Printer<'_> {
    #[inline]
    pub fn __short(&mut self, padded: &[u8; 16]) {
        if self.len < self.limit {
            self.append_padded(padded);
        } else {
            self.short_slowly(padded, TokenKind::Keyword);
        }
    }

    #[inline]
    pub fn __short_mnemonic(&mut self, padded: &[u8; 16]) {
        if self.len < self.limit {
            self.append_padded(padded);
        } else {
            self.short_slowly(padded, TokenKind::Mnemonic);
        }
    }

    pub fn __mnemonic(&mut self, text: &str) {
        if !self.append_plainly(text) {
            self.text_slowly(text, TokenKind::Mnemonic);
        }
    }

    #[inline]
    pub fn __spelling(&mut self, kind: TokenKind, spelling: &Spelling) {
        if self.len < self.limit && spelling.padded[15] < 16 {
            self.append_padded(spelling.padded);
        } else {
            self.spelling_slowly(kind, spelling);
        }
    }

    #[cold]
    fn spelling_slowly(&mut self, kind: TokenKind, spelling: &Spelling) {
        if self.len >= CAPACITY {
            self.flush();
        }
        self.token(kind, spelling.text);
    }

    /// `.<f>`.
    #[inline]
    pub fn __dotted<T: Print>(&mut self, modifier: &T) {
        if modifier.brings_dot() {
            self.modifier(modifier);
        } else {
            self.owing_dot(modifier);
        }
    }

    /// A field that continues a word, as in `v<n>`.
    #[inline]
    pub fn __glued<T: Print>(&mut self, value: &T) {
        if self.careful { self.as_name(&|printer| value.print(printer)) } else { value.print(self) }
    }
}

impl Drop for Printer<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}

impl fmt::Debug for Printer<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Printer").field("options", &self.options).finish_non_exhaustive()
    }
}
