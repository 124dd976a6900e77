//! Free text that cannot break out of its place in a module.

use alloc::boxed::Box;
use alloc::string::String;
use core::fmt::{self, Write};

use crate::print::{Print, Printer, TokenKind};

/// A string in double quotes.
///
/// PTX has no escapes: the first quote ends a string. So it is kept as it is written.
///
/// ```
/// use ptx_core::nvptx::module::Quoted;
///
/// assert_eq!(Quoted::new("my \"é\".cu").to_string(), r#""my \042\303\251\042.cu""#);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Quoted(Box<str>);

impl Quoted {
    /// Quotes `text`. A quote and any byte that is not printable ASCII is written in octal, and a
    /// backslash doubled, as compilers do in file names.
    pub fn new(text: &str) -> Self {
        let mut written = String::new();
        for byte in text.bytes() {
            match byte {
                b'\\' => written.push_str(r"\\"),
                b' '..=b'~' if byte != b'"' => written.push(byte.into()),
                // Writing to a `String` cannot fail.
                _ => _ = write!(written, "\\{byte:03o}"),
            }
        }
        Self(written.into())
    }

    /// Takes the text between the quotes, if it can stand there.
    pub(super) fn written(text: &str) -> Option<Self> {
        (!text.contains(['"', '\0'])).then(|| Self(text.into()))
    }

    /// The text between the quotes.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Quoted {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl Print for Quoted {
    fn print(&self, printer: &mut Printer<'_>) {
        printer.formatted(TokenKind::Immediate, format_args!("{self}"));
    }
}

impl fmt::Display for Quoted {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\"{}\"", self.0)
    }
}

/// One line in another language, which PTX carries along unread.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Verbatim(Box<str>);

impl Verbatim {
    /// The line `text`, with spaces in place of line ends and of other control characters.
    pub fn new(text: &str) -> Self {
        Self(text.replace(|c| c < ' ' && c != '\t', " ").into())
    }

    /// The line.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}
