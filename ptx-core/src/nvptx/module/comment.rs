//! Comments.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;

/// A comment, which stands above its statement unless it is [`trailing`](Self::trailing).
///
/// Whatever it is given stays inside it when it is printed.
///
/// ```
/// use ptx_core::nvptx::module::Comment;
///
/// assert_eq!(Comment::block("café */ ret;").text(), r" caf\u{e9} * / ret; ");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Comment(Arc<Parts>);

/// Behind one pointer, so that a node can hold a comment in place and equal ones are shared.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Parts {
    text: Box<str>,
    style: CommentStyle,
    is_trailing: bool,
    has_line_end: bool,
}

/// How a [`Comment`] is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CommentStyle {
    /// `// text`, on each of its lines.
    Line,
    /// `/* text */`.
    Block,
    /// `# 12 "file.ptx"`, which a C preprocessor leaves behind.
    LineMarker,
}

impl Comment {
    /// `// text`. Characters beyond ASCII, which older assemblers refuse, become escapes.
    pub fn line(text: &str) -> Self {
        Self::new(CommentStyle::Line, &alloc::format!(" {}", ascii(text).replace('\n', "\n ")))
    }

    /// `/* text */`, with the same escapes as [`line`](Self::line).
    pub fn block(text: &str) -> Self {
        Self::new(CommentStyle::Block, &alloc::format!(" {} ", ascii(text)))
    }

    /// Takes a comment with its markers. `None` if it starts with `#` and is no line marker.
    pub(super) fn written(comment: &[u8]) -> Option<Self> {
        let (style, text) = match comment {
            [b'/', b'/', text @ ..] => (CommentStyle::Line, text),
            [b'/', b'*', text @ .., b'*', b'/'] => (CommentStyle::Block, text),
            _ => (CommentStyle::LineMarker, comment.strip_prefix(b"#")?),
        };
        let text = String::from_utf8_lossy(text);
        (style != CommentStyle::LineMarker || is_line_marker(&text))
            .then(|| Self::new(style, &text))
    }

    /// Takes the text between the markers. A line marker's must pass [`is_line_marker`].
    pub(super) fn new(style: CommentStyle, text: &str) -> Self {
        let is_block = style == CommentStyle::Block;
        let text = if is_block { text } else { text.trim_ascii_end() };
        let is_plain = !is_block && !text.bytes().fold(false, |found, byte| found | (byte < b' '));
        let text: Box<str> = if is_plain {
            text.into()
        } else {
            let is_stray = |c: char| c < ' ' && c != '\n' && c != '\t';
            let text = text.replace("\r\n", "\n").replace(is_stray, " ");
            if is_block { text.replace("*/", "* /").into() } else { text.trim_ascii_end().into() }
        };
        let has_line_end = !is_plain && text.contains('\n');
        Self(Arc::new(Parts { text, style, is_trailing: false, has_line_end }))
    }

    /// Puts it after its statement, on the same line, where that is possible.
    #[must_use]
    pub fn trailing(mut self) -> Self {
        Arc::make_mut(&mut self.0).is_trailing = self.style() != CommentStyle::LineMarker;
        self
    }

    /// Whether it follows its statement on the same line.
    pub fn is_trailing(&self) -> bool {
        self.0.is_trailing
    }

    pub(super) fn has_line_end(&self) -> bool {
        self.0.has_line_end
    }

    /// How it is written.
    pub fn style(&self) -> CommentStyle {
        self.0.style
    }

    /// What stands after `//` or `#`, or between `/*` and `*/`.
    pub fn text(&self) -> &str {
        &self.0.text
    }
}

fn ascii(text: &str) -> String {
    let mut ascii = String::new();
    for c in text.chars() {
        if c.is_ascii() { ascii.push(c) } else { ascii.extend(c.escape_unicode()) }
    }
    ascii
}

/// Whether `#` and then `text` is a line marker: `line` or not, a number, a string, more numbers.
pub(super) fn is_line_marker(text: &str) -> bool {
    let are_numbers = |text: &str| text.bytes().all(|byte| b"0123456789 \t\r".contains(&byte));
    let text = text.trim_ascii_start();
    let mut parts = text.strip_prefix("line").unwrap_or(text).split('"');
    match [parts.next(), parts.next(), parts.next(), parts.next()] {
        [Some(line), Some(_), Some(flags), None] => {
            !line.trim_ascii().is_empty() && are_numbers(line) && are_numbers(flags)
        }
        _ => false,
    }
}
