//! What a dialect says, and how one is made.

use core::fmt;

use super::notation::Notation;
use crate::text::same;
use crate::word::in_word;

/// The most markers of line comments in one dialect.
const MOST_MARKERS: usize = 4;

const C_NUMBERS: &[Notation] = &[
    Notation::prefix("0x", 16),
    Notation::prefix("0b", 2),
    Notation::prefix("0o", 8),
    Notation::prefix("0", 8),
];

// What a byte can be, as bits.
pub(super) const BLANK: u8 = 1;
pub(super) const STARTS_COMMENT: u8 = 2;
pub(super) const ENDS_STATEMENT: u8 = 4;
pub(super) const STARTS_NAME: u8 = 8;
pub(super) const CONTINUES_NAME: u8 = 16;

/// Which words may be written in either case. They print as they are declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Case {
    /// None.
    Exact,
    /// Mnemonics and modifiers.
    AnyInMnemonics,
    /// Also registers, and all other fixed words. Names keep their case.
    Any,
}

/// The lexical rules of an assembly language. Make one in a `const`, from [`DEFAULT`](Self::DEFAULT).
#[derive(Clone, Copy)]
pub struct Dialect {
    /// What each byte can be.
    classes: [u8; 256],
    /// Those that are not in use are empty.
    pub(super) markers: [&'static str; MOST_MARKERS],
    pub(super) block_comment: Option<(&'static str, &'static str)>,
    separator: Option<u8>,
    pub(super) has_lone_cr: bool,
    pub(super) notations: &'static [Notation],
    /// Whether `notations` may differ from the default ones.
    has_own_numbers: bool,
    case: Case,
}

impl Dialect {
    /// Comments are `//` and `/* */`. A statement may span lines and end in `;`. Numbers take `0x`,
    /// `0b`, `0o` and C's leading `0`. Names may have `$`, `.` and `%`. Case matters.
    pub const DEFAULT: Self = Self::bare()
        .with_line_comments(&["//"])
        .with_block_comment(Some(("/*", "*/")))
        .with_separator(Some(';'))
        .with_line_ends(false)
        .with_name_characters("$.%", "$.%");

    const fn bare() -> Self {
        let dialect = Self {
            classes: [0; 256],
            markers: [""; MOST_MARKERS],
            block_comment: None,
            separator: None,
            has_lone_cr: true,
            notations: C_NUMBERS,
            has_own_numbers: false,
            case: Case::Exact,
        };
        dialect.marking(b" \t\x0B\x0C", BLANK, true)
    }

    const fn marking(mut self, mut bytes: &[u8], class: u8, has_class: bool) -> Self {
        while let [byte, rest @ ..] = bytes {
            let classes = &mut self.classes[*byte as usize];
            *classes = if has_class { *classes | class } else { *classes & !class };
            bytes = rest;
        }
        self
    }

    /// Marks or clears the first byte of each comment.
    const fn marking_comments(mut self, is_set: bool) -> Self {
        let mut at = 0;
        while at <= MOST_MARKERS {
            let marker = match self.block_comment {
                _ if at < MOST_MARKERS => self.markers[at],
                Some((opening, _)) => opening,
                None => "",
            };
            if let [first, ..] = marker.as_bytes() {
                self = self.marking(&[*first], STARTS_COMMENT, is_set);
            }
            at += 1;
        }
        self
    }

    /// Makes these, and no others, start a comment that runs to the end of its line. Annotations
    /// are printed with the first.
    ///
    /// # Panics
    /// Unless there are one to four, each of them starting with a visible ASCII character.
    #[must_use]
    #[track_caller]
    pub const fn with_line_comments(mut self, mut markers: &[&'static str]) -> Self {
        assert!(!markers.is_empty(), "a dialect needs a comment marker, for annotations");
        self = self.marking_comments(false);
        self.markers = [""; MOST_MARKERS];
        while let [earlier @ .., last] = markers {
            (self, markers) = (self.with_comment(last), earlier);
        }
        self
    }

    /// Adds a marker of line comments, and prints annotations with it.
    ///
    /// # Panics
    /// If it is the fifth, or does not start with a visible ASCII character.
    #[must_use]
    #[track_caller]
    pub const fn with_comment(mut self, marker: &'static str) -> Self {
        assert!(is_marker(marker), "a comment marker starts with a visible ASCII character");
        let (mut moved, mut at) = (marker, 0);
        while at == 0 || !(moved.is_empty() || same(moved, marker)) {
            assert!(at < MOST_MARKERS, "a dialect has at most four markers of line comments");
            moved = core::mem::replace(&mut self.markers[at], moved);
            at += 1;
        }
        self.marking_comments(true)
    }

    /// Sets what opens and closes a comment that may span lines. Such comments do not nest.
    ///
    /// # Panics
    /// If either does not start with a visible ASCII character.
    #[must_use]
    #[track_caller]
    pub const fn with_block_comment(mut self, ends: Option<(&'static str, &'static str)>) -> Self {
        if let Some((opening, closing)) = ends {
            let are_markers = is_marker(opening) && is_marker(closing);
            assert!(are_markers, "a comment marker starts with a visible ASCII character");
        }
        self = self.marking_comments(false);
        self.block_comment = ends;
        self.marking_comments(true)
    }

    /// Sets the character that ends a statement, so that another can follow on its line. Where it
    /// also starts a comment, it is a comment.
    ///
    /// # Panics
    /// If it is not ASCII punctuation.
    #[must_use]
    #[track_caller]
    pub const fn with_separator(mut self, separator: Option<char>) -> Self {
        if let Some(old) = self.separator.take() {
            self = self.marking(&[old], ENDS_STATEMENT, false);
        }
        let Some(separator) = separator else { return self };
        assert!(separator.is_ascii_punctuation(), "a separator is ASCII punctuation");
        self.separator = Some(separator as u8);
        self.marking(&[separator as u8], ENDS_STATEMENT, true)
    }

    /// Sets whether the end of a line ends a statement. If not, it is a blank.
    #[must_use]
    pub const fn with_line_ends(self, end_statements: bool) -> Self {
        self.marking(b"\r\n", ENDS_STATEMENT, end_statements)
            .marking(b"\r\n", BLANK, !end_statements)
            .with_lone_cr(self.has_lone_cr)
    }

    /// Sets whether a carriage return ends a line with no line feed after it, as by default. If
    /// not, it is a blank, and a line comment runs past it.
    #[must_use]
    pub const fn with_lone_cr(mut self, ends_line: bool) -> Self {
        self.has_lone_cr = ends_line;
        let ends_statement = ends_line && self.is(b'\n', ENDS_STATEMENT);
        self.marking(b"\r", ENDS_STATEMENT, ends_statement).marking(b"\r", BLANK, !ends_statement)
    }

    /// Sets the notations of numbers besides plain decimal. A number is printed in the first that
    /// has its radix, or in decimal if none has.
    #[must_use]
    pub const fn with_numbers(mut self, notations: &'static [Notation]) -> Self {
        (self.notations, self.has_own_numbers) = (notations, true);
        self
    }

    /// Sets what a name may have besides letters, digits and `_`: as its `first` character, and
    /// `later`. No name starts with a digit.
    ///
    /// # Panics
    /// If either has more than ASCII punctuation.
    #[must_use]
    #[track_caller]
    pub const fn with_name_characters(mut self, first: &str, later: &str) -> Self {
        assert!(is_punctuation(first) && is_punctuation(later), "give only ASCII punctuation");
        let mut at = 0;
        while at < self.classes.len() {
            self.classes[at] &= !(STARTS_NAME | CONTINUES_NAME);
            if in_word(at as u8) {
                self.classes[at] |= STARTS_NAME | CONTINUES_NAME;
            }
            at += 1;
        }
        self.marking(b"0123456789", STARTS_NAME, false)
            .marking(first.as_bytes(), STARTS_NAME, true)
            .marking(later.as_bytes(), CONTINUES_NAME, true)
    }

    /// Sets which words may be written in either case.
    #[must_use]
    pub const fn with_case(mut self, case: Case) -> Self {
        self.case = case;
        self
    }

    /// The marker that annotations are printed with.
    pub const fn comment(&self) -> &'static str {
        self.markers[0]
    }

    /// The character that ends a statement.
    pub const fn separator(&self) -> Option<u8> {
        self.separator
    }

    /// Which words may be written in either case.
    pub const fn case(&self) -> Case {
        self.case
    }

    /// How numbers are printed in `radix`, unless that is in plain decimal.
    pub fn notation(&self, radix: u8) -> Option<&'static Notation> {
        self.notations.iter().find(|notation| notation.radix == radix)
    }

    /// The marker of line comments that `text` starts with, in a constant.
    pub(crate) const fn marker_at_start_of(&self, text: &str) -> Option<&'static str> {
        let mut markers = self.markers.as_slice();
        while let [marker, rest @ ..] = markers {
            match text.split_at_checked(marker.len()) {
                Some((start, _)) if !marker.is_empty() && same(start, marker) => {
                    return Some(marker);
                }
                _ => markers = rest,
            }
        }
        None
    }

    #[inline]
    pub(crate) const fn has_own_numbers(&self) -> bool {
        self.has_own_numbers
    }

    #[inline]
    pub(super) const fn is(&self, byte: u8, classes: u8) -> bool {
        self.classes[byte as usize] & classes != 0
    }
}

const fn is_marker(text: &str) -> bool {
    matches!(text.as_bytes(), [b'!'..=b'~', ..])
}

const fn is_punctuation(text: &str) -> bool {
    let mut bytes = text.as_bytes();
    while let [first, rest @ ..] = bytes
        && first.is_ascii_punctuation()
    {
        bytes = rest;
    }
    bytes.is_empty()
}

impl Default for Dialect {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl fmt::Debug for Dialect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (formatter.debug_struct("Dialect").field("comment", &self.comment()))
            .field("separator", &self.separator.map(char::from))
            .field("numbers", &self.notations)
            .field("case", &self.case)
            .finish_non_exhaustive()
    }
}
