//! The printer's careful path, on which hooks, markup and sinks see each token.

use alloc::string::String;
use core::fmt::{self, Write};
use core::mem::replace;

use super::output::Output;
use super::{Print, PrintError, Printer, TokenKind};

/// Lets `write!` feed a printer.
struct Pieces<'p, 'a>(&'p mut Printer<'a>, TokenKind);

impl Write for Pieces<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.token(self.1, text);
        Ok(())
    }
}

impl Printer<'_> {
    /// Prints `format_args!` as one token.
    pub fn formatted(&mut self, kind: TokenKind, text: fmt::Arguments<'_>) -> &mut Self {
        self.joined(kind, |printer| {
            if Pieces(printer, kind).write_fmt(text).is_err() {
                printer.error.get_or_insert(PrintError::Format);
            }
        })
    }

    /// Prints `text` as a trailing comment, with the marker of the last instruction's language.
    /// What follows must start a new line.
    ///
    /// It stays a comment whatever it holds: each line gets its own marker, and characters that
    /// an assembler may refuse or take for the end of input are written as escapes, like `\u{e9}`.
    pub fn annotation(&mut self, text: &str) -> &mut Self {
        let marker = self.comment;
        for (position, line) in text.lines().enumerate() {
            self.token(TokenKind::Whitespace, if position == 0 { " " } else { "\n" });
            self.formatted(TokenKind::Comment, format_args!("{marker} {}", CommentLine(line)));
        }
        self
    }

    pub(super) fn operand_carefully(&mut self, operand: &dyn Print) {
        let is_part = replace(&mut self.in_field, true);
        match self.hooks {
            Some(hooks) if !is_part => hooks.operand(operand, self),
            _ => operand.print(self),
        }
        self.in_field = is_part;
    }

    pub(super) fn modifier_carefully(&mut self, modifier: &dyn Print) {
        let is_part = replace(&mut self.in_field, true);
        self.as_name(&|printer| match printer.hooks {
            Some(hooks) if !is_part => hooks.modifier(modifier, printer),
            _ => modifier.print(printer),
        });
        self.in_field = is_part;
    }

    pub(super) fn as_name(&mut self, print: &dyn Fn(&mut Self)) {
        let was_in_name = replace(&mut self.in_name, true);
        print(self);
        self.in_name = was_in_name;
    }

    pub(super) fn owing_dot(&mut self, modifier: &dyn Print) {
        self.owes_dot = true;
        self.choose_path();
        self.modifier_carefully(modifier);
        self.owes_dot = false;
        self.choose_path();
    }

    #[cold]
    pub(super) fn integer_slowly(&mut self, value: i128) {
        if self.in_name {
            self.token(TokenKind::Modifier, itoa::Buffer::new().format(value));
        } else if self.options.hex_immediates {
            let sign = if value < 0 { "-" } else { "" };
            self.formatted(TokenKind::Immediate, format_args!("{sign}{:#x}", value.unsigned_abs()));
        } else {
            self.token(TokenKind::Immediate, itoa::Buffer::new().format(value));
        }
    }

    pub(super) fn joined_carefully(&mut self, kind: TokenKind, print: &dyn Fn(&mut Self)) {
        let needs_whole_token =
            self.options.markup || self.hooks.is_some() || matches!(self.output, Output::Tokens(_));
        if needs_whole_token {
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

    pub(super) fn token_carefully(&mut self, kind: TokenKind, text: &str) {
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
        if let Some(capture) = &mut self.capture {
            capture.push_str(text);
        } else if !matches!(self.output, Output::Tokens(_)) {
            self.append(text);
        } else if self.error.is_none() {
            self.error = self.output.write(text.as_bytes(), kind).err();
        }
    }

    /// Prints a literal token by token. Its first undotted word is of the kind `word_kind`.
    pub(super) fn split(&mut self, mut text: &str, mut word_kind: TokenKind) {
        let in_word = |c: char| c.is_alphanumeric() || "_%$".contains(c);
        while let Some(first) = text.chars().next() {
            let rest = &text[first.len_utf8()..];
            let (kind, rest) = match first {
                '.' => (TokenKind::Modifier, rest.trim_start_matches(|c| in_word(c) || c == ':')),
                _ if first.is_whitespace() => (TokenKind::Whitespace, rest.trim_start()),
                _ if in_word(first) => {
                    (replace(&mut word_kind, TokenKind::Keyword), rest.trim_start_matches(in_word))
                }
                _ => (TokenKind::Punctuation, rest),
            };
            self.token(kind, &text[..text.len() - rest.len()]);
            text = rest;
        }
    }
}

/// One line of an annotation, in printable ASCII.
struct CommentLine<'a>(&'a str);

impl fmt::Display for CommentLine<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.0.trim_end_matches([' ', '\t']);
        for (at, c) in line.char_indices() {
            // To a preprocessor, a final backslash pulls the next line into the comment.
            let continues_line = c == '\\' && at + 1 == line.len();
            if (c == '\t' || (' '..='~').contains(&c)) && !continues_line {
                formatter.write_char(c)?;
            } else {
                write!(formatter, "{}", c.escape_unicode())?;
            }
        }
        Ok(())
    }
}
