//! The printer, and the two traits that it calls and that call it back.
//!
//! Plain text takes the fast path, straight into a buffer. With a hook, markup, a sink or another
//! radix, each token takes the careful path, which ends in [`Printer::careful_token`].

use alloc::string::String;
use core::fmt::{self, Write};
use core::mem::replace;

use super::buffer::Buffer;
use super::literal::{self, AfterDigit, CommentLine};
use super::options::Options;
use super::output::{Output, PrintError, TokenKind, TokenSink};
use super::padded::{self, RegisterPrefix};
use crate::dialect::{Dialect, Notation};
use crate::machine::Label;
use crate::word::in_word;

/// A value that has a text: an instruction, an operand, a modifier or a register.
///
/// ```
/// use ptx_core::print::{Print, Printer, TokenKind};
///
/// struct Label(u32);
///
/// impl Print for Label {
///     fn print(&self, printer: &mut Printer<'_>) {
///         printer.formatted(TokenKind::Symbol, format_args!("$L{}", self.0));
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be printed by a template",
    label = "this type has no text",
    note = "derive one with `#[ptx_instr(modifier)]` or `#[ptx_instr(operand, \"template\")]`, \
            or implement `ptx_core::print::Print`"
)]
pub trait Print {
    /// Writes the text. A failure of the output is kept for [`Printer::finish`].
    fn print(&self, printer: &mut Printer<'_>);

    /// Whether the text is known to be empty or to start with a dot, which speeds up `.<f>`.
    #[doc(hidden)]
    #[inline]
    fn brings_dot(&self) -> bool {
        false
    }

    /// What a rule sees of `Some(self)`.
    #[doc(hidden)]
    #[inline]
    fn choice_in_option(&self) -> u16 {
        1
    }
}

/// Changes one aspect of printing. Every method has the usual behaviour as its default.
///
/// ```
/// use ptx_core::print::{Hooks, Printer, TokenKind};
/// use ptx_core::ptx_instr;
///
/// #[ptx_instr(register, "x<0>")]
/// struct X(u8);
///
/// #[ptx_instr("mv <0>, <1>")]
/// struct Move(X, X);
///
/// struct AbiNames;
///
/// impl Hooks for AbiNames {
///     fn register_name(&self, name: &str, printer: &mut Printer<'_>) {
///         printer.token(TokenKind::Register, if name == "x2" { "sp" } else { name });
///     }
/// }
///
/// let mut text = String::new();
/// Printer::new(&mut text).hooks(&AbiNames).instruction(&Move(X(8), X(2))).finish()?;
/// assert_eq!(text, "mv x8, sp");
/// # Ok::<(), ptx_core::print::PrintError>(())
/// ```
pub trait Hooks {
    /// Prints what was given to [`Printer::instruction`].
    fn instruction(&self, instruction: &dyn Print, printer: &mut Printer<'_>) {
        instruction.print(printer);
    }

    /// Prints a field among the operands. The parts of a composite operand do not come here again.
    fn operand(&self, operand: &dyn Print, printer: &mut Printer<'_>) {
        operand.print(printer);
    }

    /// Prints a field that is attached to the mnemonic.
    fn modifier(&self, modifier: &dyn Print, printer: &mut Printer<'_>) {
        modifier.print(printer);
    }

    /// Prints a register whose usual text is `name`. Markup goes around the result.
    fn register_name(&self, name: &str, printer: &mut Printer<'_>) {
        printer.token(TokenKind::Register, name);
    }

    /// Prints the label that a [`Target`](crate::machine::Target) names.
    fn label(&self, label: Label, printer: &mut Printer<'_>) {
        printer.formatted(TokenKind::Symbol, format_args!("{label}"));
    }
}

/// Collects tokens and writes them to a `String`, a `fmt::Write`, an `io::Write` or a
/// [`TokenSink`].
///
/// Its methods cannot fail: the first error of the output is kept, and [`finish`](Self::finish)
/// returns it. It buffers on the stack and, with no hook, markup or sink, never allocates.
pub struct Printer<'a> {
    pub(super) buffer: Buffer<'a>,
    options: Options,
    hooks: Option<&'a dyn Hooks>,
    /// That of the last instruction.
    pub(super) dialect: Option<&'static Dialect>,
    /// Set by `.<f>`: the next token gets a dot unless it has one.
    owes_dot: bool,
    /// Whether a field is being printed. Hooks see the operand `%rd1+4`, and not its two parts.
    in_field: bool,
    /// Whether numbers are part of a name, as in `x10` and `.m64n8`, and not immediates.
    in_name: bool,
    /// The pieces so far of what is to become one token, such as `v[4:` of `v[4:7]`.
    capture: Option<String>,
}

impl<'a> Printer<'a> {
    /// A printer to a `String`, a `fmt::Formatter` or any other `fmt::Write`.
    #[inline]
    pub fn new(output: &'a mut dyn fmt::Write) -> Self {
        Self::with_output(Output::Text(output))
    }

    /// A printer to a file, a `Vec<u8>` or any other `io::Write`.
    #[cfg(feature = "std")]
    pub fn for_io(output: &'a mut dyn std::io::Write) -> Self {
        Self::with_output(Output::Io(output))
    }

    /// A printer that hands `sink` each token with its kind.
    pub fn for_tokens(sink: &'a mut dyn TokenSink) -> Self {
        Self::with_output(Output::Tokens(sink))
    }

    #[inline]
    fn with_output(output: Output<'a>) -> Self {
        Self {
            buffer: Buffer::new(output),
            options: Options::new(),
            hooks: None,
            dialect: None,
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

    /// The dialect of the instruction that is being printed, or was last.
    pub fn current_dialect(&self) -> &'static Dialect {
        self.dialect.unwrap_or(&Dialect::DEFAULT)
    }

    /// Sets the hooks for what is printed from now on.
    pub fn hooks(&mut self, hooks: &'a dyn Hooks) -> &mut Self {
        self.hooks = Some(hooks);
        self.choose_path();
        self
    }

    /// Writes out what is buffered. Dropping the printer does too, but hides the error.
    ///
    /// # Errors
    /// The first error of the output since the last call. Nothing was written after it.
    pub fn finish(&mut self) -> Result<(), PrintError> {
        self.buffer.finish()
    }

    /// [`instruction`](Self::instruction), for one in `dialect`.
    #[inline]
    pub(crate) fn instruction_of(&mut self, dialect: &'static Dialect, instruction: &impl Print) {
        self.dialect = Some(dialect);
        match self.hooks {
            None => instruction.print(self),
            Some(hooks) => hooks.instruction(instruction, self),
        }
    }

    /// Prints an operand, through [`Hooks::operand`].
    #[inline]
    pub fn operand<T: Print>(&mut self, operand: &T) -> &mut Self {
        if self.buffer.is_fast() {
            operand.print(self);
        } else {
            self.careful_operand(operand);
        }
        self
    }

    /// Prints a modifier, through [`Hooks::modifier`]. Numbers in it are not immediates.
    #[inline]
    pub fn modifier<T: Print>(&mut self, modifier: &T) -> &mut Self {
        if self.buffer.is_fast() {
            modifier.print(self);
        } else {
            self.careful_modifier(modifier);
        }
        self
    }

    /// Prints a label, through [`Hooks::label`].
    pub(crate) fn label(&mut self, label: Label) {
        match self.hooks {
            Some(hooks) => hooks.label(label, self),
            None => _ = self.formatted(TokenKind::Symbol, format_args!("{label}")),
        }
    }

    /// Prints operands with a comma and a space between them.
    pub fn list<T: Print>(&mut self, operands: &[T]) -> &mut Self {
        for (position, operand) in operands.iter().enumerate() {
            if position > 0 {
                self.text(", ");
            }
            self.operand(operand);
        }
        self
    }

    /// Prints one token as it is. A register goes through [`Hooks::register_name`].
    #[inline]
    pub fn token(&mut self, kind: TokenKind, text: &str) -> &mut Self {
        if !self.buffer.try_text(text) {
            self.slow_token(kind, text);
        }
        self
    }

    /// Prints fixed text of several tokens, whose kinds are told from their characters.
    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        if !self.buffer.try_text(text) {
            self.slow_text(text, TokenKind::Keyword);
        }
        self
    }

    /// Prints what `print` writes as one token.
    #[inline(always)]
    pub fn joined(&mut self, kind: TokenKind, print: impl Fn(&mut Self)) -> &mut Self {
        if self.buffer.is_fast() {
            print(self);
        } else {
            self.careful_join(kind, &print);
        }
        self
    }

    /// Prints `format_args!` as one token.
    pub fn formatted(&mut self, kind: TokenKind, text: fmt::Arguments<'_>) -> &mut Self {
        self.joined(kind, |printer| {
            if Pieces(printer, kind).write_fmt(text).is_err() {
                printer.buffer.fail(PrintError::Format);
            }
        })
    }

    /// Prints `sign` and `digits` with the dialect's prefix or suffix for `radix`; or with
    /// `decimal` in their place, if it has none.
    pub(crate) fn in_radix(
        &mut self,
        kind: TokenKind,
        radix: u8,
        sign: &str,
        digits: fmt::Arguments<'_>,
        decimal: &dyn fmt::Display,
    ) {
        match self.current_dialect().notation(radix) {
            Some(Notation { prefix, suffix: "", .. }) => self.joined(kind, |printer| {
                printer.token(kind, sign).token(kind, prefix).formatted(kind, digits);
            }),
            Some(Notation { suffix, .. }) => {
                self.formatted(kind, format_args!("{sign}{}{suffix}", AfterDigit(digits)))
            }
            None if sign == "+" => self.formatted(kind, format_args!("{decimal:+}")),
            None => self.formatted(kind, format_args!("{sign}{decimal}")),
        };
    }

    /// Prints the register `prefix` + `number`.
    #[inline]
    pub fn numbered_register(&mut self, prefix: &RegisterPrefix, number: u32) -> &mut Self {
        if !self.buffer.try_prefixed_number(&prefix.0, number.into()) {
            self.slow_register(prefix, number);
        }
        self
    }

    /// Prints an immediate, in the radix of the options. One that continues a word is decimal.
    #[inline]
    pub fn signed(&mut self, value: i64) -> &mut Self {
        // As `u64`, a negative number is too large for the fast path.
        if !self.buffer.try_number(value.cast_unsigned()) {
            self.slow_integer(value);
        }
        self
    }

    /// As [`signed`](Self::signed).
    #[inline]
    pub fn unsigned(&mut self, value: u64) -> &mut Self {
        if !self.buffer.try_number(value) {
            self.slow_integer(value);
        }
        self
    }

    /// Prints `text` as a trailing comment, with the marker of the last instruction's language.
    /// What follows must start a new line.
    ///
    /// It stays a comment whatever it holds: each line gets its own marker, and characters that
    /// an assembler may refuse or take for the end of input are written as escapes, like `\u{e9}`.
    pub fn annotation(&mut self, text: &str) -> &mut Self {
        let marker = self.current_dialect().comment();
        for (position, line) in text.lines().enumerate() {
            self.token(TokenKind::Whitespace, if position == 0 { " " } else { "\n" });
            self.formatted(TokenKind::Comment, format_args!("{marker} {}", CommentLine(line)));
        }
        self
    }
}

/// What is done when the buffer refuses a piece: it is full, the piece is long, or the fast path
/// is off.
impl Printer<'_> {
    #[inline(never)]
    pub(super) fn slow_token(&mut self, kind: TokenKind, text: &str) {
        if self.buffer.is_fast() {
            self.buffer.append(text)
        } else {
            self.careful_token(kind, text)
        }
    }

    #[cold]
    pub(super) fn slow_text(&mut self, text: &str, first_word: TokenKind) {
        if self.buffer.is_fast() {
            return self.buffer.append(text);
        }
        literal::tokens(text, first_word).for_each(|(kind, text)| self.careful_token(kind, text));
    }

    #[inline(never)]
    fn slow_register(&mut self, prefix: &RegisterPrefix, number: u32) {
        self.joined(TokenKind::Register, |printer| {
            if !printer.buffer.try_padded(&prefix.0) {
                printer.slow_token(TokenKind::Register, padded::text(&prefix.0));
            }
            printer.token(TokenKind::Register, itoa::Buffer::new().format(number));
        });
    }

    #[inline(never)]
    fn slow_integer(&mut self, value: impl itoa::Integer + Into<i128>) {
        if !self.buffer.is_fast() {
            self.careful_integer(value.into());
        } else if !self.buffer.try_offset(value.into()) {
            self.buffer.append(itoa::Buffer::new().format(value));
        }
    }
}

/// The careful path.
impl Printer<'_> {
    fn choose_path(&mut self) {
        let Options { markup, hex_immediates, .. } = self.options;
        let is_plain = !markup && !hex_immediates && self.hooks.is_none();
        self.buffer.set_fast(is_plain && !self.owes_dot && self.capture.is_none());
    }

    fn careful_operand(&mut self, operand: &dyn Print) {
        let is_part = replace(&mut self.in_field, true);
        match self.hooks {
            Some(hooks) if !is_part => hooks.operand(operand, self),
            _ => operand.print(self),
        }
        self.in_field = is_part;
    }

    fn careful_modifier(&mut self, modifier: &dyn Print) {
        let is_part = replace(&mut self.in_field, true);
        self.as_name(&|printer| match printer.hooks {
            Some(hooks) if !is_part => hooks.modifier(modifier, printer),
            _ => modifier.print(printer),
        });
        self.in_field = is_part;
    }

    /// Prints a modifier after a dot, unless it is empty or has one.
    pub(super) fn modifier_after_dot(&mut self, modifier: &dyn Print) {
        self.owes_dot = true;
        self.choose_path();
        self.careful_modifier(modifier);
        self.owes_dot = false;
        self.choose_path();
    }

    /// Runs `print`, in which numbers are part of a name.
    pub(super) fn as_name(&mut self, print: &dyn Fn(&mut Self)) {
        let was_in_name = replace(&mut self.in_name, true);
        print(self);
        self.in_name = was_in_name;
    }

    #[cold]
    fn careful_integer(&mut self, value: i128) {
        // After `x`, 12 must not become `x0xc`.
        if self.in_name || in_word(self.buffer.last()) {
            self.token(TokenKind::Modifier, itoa::Buffer::new().format(value));
        } else if self.options.hex_immediates {
            let (sign, digits) = (if value < 0 { "-" } else { "" }, value.unsigned_abs());
            self.in_radix(TokenKind::Immediate, 16, sign, format_args!("{digits:x}"), &digits);
        } else {
            self.token(TokenKind::Immediate, itoa::Buffer::new().format(value));
        }
    }

    fn careful_join(&mut self, kind: TokenKind, print: &dyn Fn(&mut Self)) {
        if self.options.markup || self.hooks.is_some() || self.buffer.wants_tokens() {
            let text = self.captured(&|printer| printer.as_name(print));
            self.token(kind, &text);
        } else {
            self.as_name(print);
        }
    }

    fn captured(&mut self, print: &dyn Fn(&mut Self)) -> String {
        let outer = self.capture.replace(String::new());
        let owed_dot = replace(&mut self.owes_dot, false);
        self.choose_path();
        print(self);
        let text = replace(&mut self.capture, outer);
        self.owes_dot = owed_dot;
        self.choose_path();
        text.unwrap_or_default()
    }

    fn careful_token(&mut self, kind: TokenKind, text: &str) {
        if text.is_empty() {
            return;
        }
        if replace(&mut self.owes_dot, false) && !text.starts_with('.') {
            self.emit(TokenKind::Modifier, ".");
        }
        match (kind, self.hooks) {
            _ if self.capture.is_some() => self.emit(kind, text),
            (TokenKind::Register, Some(hooks)) => {
                let name = self.captured(&|printer| hooks.register_name(text, printer));
                self.marked(kind, "<reg:", &name);
            }
            (TokenKind::Register, None) => self.marked(kind, "<reg:", text),
            (TokenKind::Immediate, _) if !self.in_name => self.marked(kind, "<imm:", text),
            _ => self.emit(kind, text),
        }
    }

    fn marked(&mut self, kind: TokenKind, opening: &str, text: &str) {
        if self.options.markup {
            self.emit(TokenKind::Punctuation, opening);
        }
        self.emit(kind, text);
        if self.options.markup {
            self.emit(TokenKind::Punctuation, ">");
        }
    }

    fn emit(&mut self, kind: TokenKind, text: &str) {
        match &mut self.capture {
            Some(capture) => capture.push_str(text),
            None => self.buffer.token(kind, text),
        }
    }
}

impl fmt::Debug for Printer<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Printer").field("options", &self.options).finish_non_exhaustive()
    }
}

/// Lets `write!` feed a printer.
struct Pieces<'p, 'a>(&'p mut Printer<'a>, TokenKind);

impl Write for Pieces<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.token(self.1, text);
        Ok(())
    }
}
