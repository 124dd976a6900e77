//! Lines, their indents and their comments.

use crate::nvptx::module::{Comment, CommentStyle, Node};
use crate::print::{Print, Printer, TokenKind};

/// Deeper scopes are not indented further, so that the output stays linear in the input.
const TABS: &str = "\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t";

/// Prints a node on lines of its own, between its comments.
#[inline]
pub(super) fn line<T>(
    printer: &mut Printer<'_>,
    depth: usize,
    node: &Node<T>,
    print: impl FnOnce(&mut Printer<'_>, &T),
) {
    let comments = node.comments();
    let after =
        if comments.is_empty() { comments } else { comments_above(printer, depth, comments) };
    print(indent(printer, depth), &node.value);
    for comment in after {
        print_comment(printer.text(" "), depth, comment);
    }
    newline(printer);
}

/// Prints the comments that go above their statement, and returns those that trail it.
fn comments_above<'c>(
    printer: &mut Printer<'_>,
    depth: usize,
    all: &'c [Comment],
) -> &'c [Comment] {
    // A `//` runs to the end of the line, so only the last comment there can be one.
    let fits = |(from_end, comment): &(usize, &Comment)| {
        let can_end_line = *from_end == 0 && !comment.has_line_end();
        comment.is_trailing() && (comment.style() == CommentStyle::Block || can_end_line)
    };
    let trailing = all.iter().rev().enumerate().take_while(fits).count();
    let (above, after) = all.split_at(all.len() - trailing);
    comments_alone(printer, depth, above);
    after
}

pub(super) fn comments_alone(printer: &mut Printer<'_>, depth: usize, comments: &[Comment]) {
    for comment in comments {
        print_comment(indent(printer, depth), depth, comment);
        newline(printer);
    }
}

fn print_comment(printer: &mut Printer<'_>, depth: usize, comment: &Comment) {
    match comment.style() {
        CommentStyle::Block => marked(printer, "/*", comment.text(), "*/"),
        CommentStyle::LineMarker => marked(printer, "#", comment.text(), ""),
        CommentStyle::Line if comment.has_line_end() => {
            for (position, text) in comment.text().split('\n').enumerate() {
                if position > 0 {
                    indent(newline(printer), depth);
                }
                marked(printer, "//", text.trim_ascii_end(), "");
            }
        }
        CommentStyle::Line => marked(printer, "//", comment.text(), ""),
    }
}

#[inline]
fn marked(printer: &mut Printer<'_>, open: &str, text: &str, close: &str) {
    use TokenKind::Comment;
    printer.joined(Comment, |printer| {
        printer.token(Comment, open).token(Comment, text).token(Comment, close);
    });
}

#[inline]
pub(super) fn indent<'p, 'a>(printer: &'p mut Printer<'a>, depth: usize) -> &'p mut Printer<'a> {
    // A text of a known length is copied with no call.
    if depth == 1 { printer.text("\t") } else { printer.text(&TABS[..depth.min(TABS.len())]) }
}

#[inline]
pub(super) fn newline<'p, 'a>(printer: &'p mut Printer<'a>) -> &'p mut Printer<'a> {
    printer.text("\n")
}

/// A directive's name and a space.
#[inline]
pub(super) fn keyword<'p, 'a>(printer: &'p mut Printer<'a>, name: &str) -> &'p mut Printer<'a> {
    printer.token(TokenKind::Directive, name).text(" ")
}

/// A word of a declaration, such as `.global`, and a space.
pub(super) fn directive(printer: &mut Printer<'_>, word: &dyn Print) {
    printer.joined(TokenKind::Directive, |printer| word.print(printer)).text(" ");
}
