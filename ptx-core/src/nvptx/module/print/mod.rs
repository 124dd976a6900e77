//! The canonical layout: one statement on a line, a tab for each scope.

mod parts;

use core::fmt;
use core::mem::discriminant;

use super::{
    CallPrototype, CodeBlock, Comment, CommentStyle, Directive, Function, FunctionHead,
    FunctionKind, Guard, Guarded, Item, Metadata, Module, Node, Param, Section, SectionLine,
    Statement, Variables,
};
use crate::Instruction;
use crate::print::{self, Print, Printer, TokenKind};

/// Deeper scopes are not indented further, so that the output stays linear in the input.
const TABS: &str = "\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t";
/// The bytes of a section on one line, where no comment speaks of them.
const BYTES_PER_LINE: usize = 16;

impl<I: Instruction> Print for Module<I> {
    fn print(&self, printer: &mut Printer<'_>) {
        let options = printer.current_options();
        printer.options(options.with_version(options.version.unwrap_or(*self.version)));
        line(printer, 0, &self.version, |printer, version| {
            keyword(printer, ".version").formatted(TokenKind::Immediate, format_args!("{version}"));
        });
        line(printer, 0, &self.target, |printer, target| target.print(keyword(printer, ".target")));
        if let Some(size) = &self.address_size {
            line(printer, 0, size, |printer, size| {
                size.bits().print(keyword(printer, ".address_size"))
            });
        }
        let mut previous = None;
        for item in &self.items {
            if matches!(item.value, Item::Empty) && item.comments().is_empty() {
                continue;
            }
            let is_one_line = matches!(
                item.value,
                Item::Variables(_)
                    | Item::Alias(_)
                    | Item::Pragma(_)
                    | Item::File(_)
                    | Item::Dwarf(_)
            );
            let kind = discriminant(&item.value);
            if previous.replace(kind) != Some(kind) || !is_one_line {
                newline(printer);
            }
            match item.value {
                Item::Empty => comments_alone(printer, 0, item.comments()),
                // Its text runs to the end of the line, and would take in a comment there.
                Item::Dwarf(_) => {
                    comments_alone(printer, 0, item.comments());
                    item.value.print(printer);
                    newline(printer);
                }
                _ => line(printer, 0, item, |printer, item| item.print(printer)),
            }
        }
        printer.options(options);
    }
}

/// Without its comments and its last line end.
impl<I: Instruction> Print for Item<I> {
    fn print(&self, printer: &mut Printer<'_>) {
        match self {
            Self::Function(function) => function.print(printer),
            Self::Declaration(head) => declaration(printer, 0, head),
            Self::Variables(variables) => variables.print(printer),
            Self::Alias(alias) => alias.print(printer),
            Self::Pragma(pragma) => pragma.print(printer),
            Self::File(file) => file.print(printer),
            Self::Section(section) => section.print(printer),
            Self::Dwarf(text) => {
                keyword(printer, "@@DWARF").token(TokenKind::Keyword, text.as_str().trim_ascii());
            }
            Self::IntermediateSource(blocks) => intermediate_source(printer, blocks),
            Self::Metadata(metadata) => metadata.print(printer),
            Self::Empty => {}
        }
    }
}

impl<I: Instruction> Print for Function<I> {
    fn print(&self, printer: &mut Printer<'_>) {
        if !head(printer, 0, &self.head) {
            newline(printer);
        }
        printer.text("{\n");
        let (mut depth, mut previous) = (1_usize, &Statement::Open);
        for node in &self.body {
            let has_gap = match (previous, &node.value) {
                (_, Statement::Variables(_) | Statement::Empty) => false,
                (Statement::Variables(_), _) => depth == 1,
                (
                    Statement::Instruction(_) | Statement::Opaque(_) | Statement::Close,
                    Statement::Label(_),
                ) => depth == 1,
                _ => false,
            };
            if has_gap {
                newline(printer);
            }
            previous = &node.value;
            let indent = match node.value {
                Statement::Empty => {
                    comments_alone(printer, depth, node.comments());
                    continue;
                }
                Statement::Label(_) => depth - 1,
                Statement::Open => {
                    depth += 1;
                    depth - 1
                }
                Statement::Close => {
                    depth = (depth - 1).max(1);
                    depth
                }
                _ => depth,
            };
            line(printer, indent, node, |printer, statement| {
                print_statement(printer, indent, statement)
            });
        }
        printer.text("}");
    }
}

/// Without its comments and its line end.
impl<I: Instruction> Print for Statement<I> {
    fn print(&self, printer: &mut Printer<'_>) {
        print_statement(printer, 0, self);
    }
}

#[inline]
fn print_statement<I: Instruction>(
    printer: &mut Printer<'_>,
    depth: usize,
    statement: &Statement<I>,
) {
    match statement {
        Statement::Instruction(instruction) => instruction.print(printer),
        Statement::Opaque(Guarded { guard, instruction }) => {
            instruction.print(print_guard(printer, guard.as_ref()));
            printer.text(";");
        }
        Statement::Label(name) => {
            name.print(printer);
            printer.text(":");
        }
        Statement::Open => _ = printer.text("{"),
        Statement::Close => _ = printer.text("}"),
        Statement::Variables(variables) => variables.print(printer),
        Statement::Loc(loc) => loc.print(printer),
        Statement::IntermediateLoc(position) => {
            position.print(keyword(printer, ".loc_intermediate"))
        }
        Statement::Pragma(pragma) => pragma.print(printer),
        Statement::BranchTargets(table) => table.print(printer),
        Statement::CallTargets(list) => list.print(printer),
        Statement::CallPrototype(prototype) => call_prototype(printer, depth, prototype),
        Statement::Declaration(head) => declaration(printer, depth, head),
        Statement::Alias(alias) => alias.print(printer),
        Statement::Target(target) => target.print(keyword(printer, ".target")),
        Statement::Empty => {}
    }
}

/// With its `;`.
impl<I: Instruction> Print for Guarded<I> {
    #[inline]
    fn print(&self, printer: &mut Printer<'_>) {
        print_guard(printer, self.guard.as_ref()).instruction(&self.instruction).text(";");
    }
}

#[inline]
fn print_guard<'p, 'a>(printer: &'p mut Printer<'a>, guard: Option<&Guard>) -> &'p mut Printer<'a> {
    if let Some(guard) = guard {
        guard.print(printer);
        printer.text(" ");
    }
    printer
}

fn declaration(printer: &mut Printer<'_>, depth: usize, function: &FunctionHead) {
    if head(printer, depth, function) {
        indent(printer, depth);
    }
    printer.text(";");
}

/// Says whether it ended its last line.
fn head(printer: &mut Printer<'_>, depth: usize, head: &FunctionHead) -> bool {
    if let Some(linkage) = &head.linkage {
        parts::directive(printer, linkage);
    }
    parts::directive(printer, &head.kind);
    parts::attributes(printer, false, head.unified);
    if !head.results.is_empty() {
        params(printer, depth, &head.results, false);
        printer.text(" ");
    }
    head.name.print(printer);
    params(printer, depth, &head.params, true);
    if !head.directives.is_empty() {
        newline(printer);
    }
    for directive in in_order(&head.directives, head.kind) {
        line(printer, depth, directive, |printer, directive| directive.print(printer));
    }
    !head.directives.is_empty()
}

fn call_prototype(printer: &mut Printer<'_>, depth: usize, prototype: &CallPrototype) {
    prototype.name.print(printer);
    keyword(printer.text(": "), ".callprototype");
    if !prototype.results.is_empty() {
        params(printer, depth, &prototype.results, false);
        printer.text(" ");
    }
    params(printer.text("_ "), depth, &prototype.params, false);
    let directives = in_order(&prototype.directives, FunctionKind::Device);
    if prototype.directives.iter().all(|directive| directive.comments().is_empty()) {
        directives.for_each(|directive| directive.value.print(printer.text(" ")));
    } else {
        newline(printer);
        directives
            .for_each(|node| line(printer, depth, node, |printer, value| value.print(printer)));
        indent(printer, depth);
    }
    printer.text(";");
}

fn in_order(
    directives: &[Node<Directive>],
    kind: FunctionKind,
) -> impl Iterator<Item = &Node<Directive>> {
    let of_rank =
        move |rank| directives.iter().filter(move |directive| directive.rank(kind) == rank);
    (0..=Directive::LAST_RANK).flat_map(of_rank)
}

fn params(printer: &mut Printer<'_>, depth: usize, params: &[Node<Param>], is_tall: bool) {
    printer.text("(");
    if params.iter().any(|param| is_tall || !param.comments().is_empty()) {
        newline(printer);
        for (position, node) in params.iter().enumerate() {
            line(printer, depth + 1, node, |printer, param| {
                param.print(printer);
                printer.text(if position + 1 < params.len() { "," } else { "" });
            });
        }
        indent(printer, depth);
    } else {
        for (position, param) in params.iter().enumerate() {
            param.value.print(printer.text(if position > 0 { ", " } else { "" }));
        }
    }
    printer.text(")");
}

impl Print for Section {
    fn print(&self, printer: &mut Printer<'_>) {
        parts::section_name(keyword(printer, ".section"), &self.name);
        printer.text("\n{\n");
        for node in &self.lines {
            match &node.value {
                SectionLine::Empty => comments_alone(printer, 1, node.comments()),
                SectionLine::Bytes(bytes) if node.comments().is_empty() => {
                    for bytes in bytes.chunks(BYTES_PER_LINE) {
                        newline(keyword(indent(printer, 1), ".b8").list(bytes));
                    }
                }
                value => {
                    let depth = usize::from(!matches!(value, SectionLine::Label(_)));
                    line(printer, depth, node, |printer, value| value.print(printer));
                }
            }
        }
        printer.text("}");
    }
}

fn intermediate_source(printer: &mut Printer<'_>, blocks: &[CodeBlock]) {
    keyword(printer, ".nv_intermediate_source_section").text("{\n");
    for block in blocks {
        keyword(indent(printer, 1), ".code_block").text("{\n");
        block.language.print(keyword(indent(printer, 2), ".ir_name:"));
        block.file.print(keyword(indent(newline(printer), 2), ".sourceFileName:"));
        newline(indent(newline(printer), 2).token(TokenKind::Directive, ".source_begin"));
        for text in block.lines.iter().map(|text| text.as_str()) {
            let text = if text.trim_ascii() == ".source_end" { ". source_end" } else { text };
            newline(printer.token(TokenKind::Comment, text));
        }
        indent(printer, 2).token(TokenKind::Directive, ".source_end").text("\n\t}\n");
    }
    printer.text("}");
}

impl Print for Metadata {
    fn print(&self, printer: &mut Printer<'_>) {
        keyword(printer, ".metadata_section").text("{\n");
        if let Some(domain) = self.domain {
            newline(keyword(indent(printer, 1), ".metadata_domain").unsigned(domain.into()));
        }
        for entry in &self.entries {
            entry.print(indent(printer, 1));
            newline(printer);
        }
        printer.text("}");
    }
}

/// Prints a node on lines of its own, between its comments.
#[inline]
fn line<T>(
    printer: &mut Printer<'_>,
    depth: usize,
    node: &Node<T>,
    print: impl FnOnce(&mut Printer<'_>, &T),
) {
    let comments = node.comments();
    let (above, after) =
        comments.split_at(if comments.is_empty() { 0 } else { count_above(comments) });
    if !above.is_empty() {
        comments_alone(printer, depth, above);
    }
    print(indent(printer, depth), &node.value);
    for comment in after {
        print_comment(printer.text(" "), depth, comment);
    }
    newline(printer);
}

/// How many comments go above their statement: only the last on a line can run to its end.
fn count_above(comments: &[Comment]) -> usize {
    let fits = |(position, comment): &(usize, &Comment)| {
        let is_last_line = *position == 0 && !comment.text().contains('\n');
        comment.is_trailing() && (comment.style() == CommentStyle::Block || is_last_line)
    };
    comments.len() - comments.iter().rev().enumerate().take_while(fits).count()
}

fn comments_alone(printer: &mut Printer<'_>, depth: usize, comments: &[Comment]) {
    for comment in comments {
        print_comment(indent(printer, depth), depth, comment);
        newline(printer);
    }
}

fn print_comment(printer: &mut Printer<'_>, depth: usize, comment: &Comment) {
    let marked = |printer: &mut Printer<'_>, pieces: [&str; 3]| {
        printer.joined(TokenKind::Comment, |printer| {
            pieces.iter().for_each(|piece| _ = printer.token(TokenKind::Comment, piece));
        });
    };
    match comment.style() {
        CommentStyle::Block => marked(printer, ["/*", comment.text(), "*/"]),
        CommentStyle::LineMarker => marked(printer, ["#", comment.text(), ""]),
        CommentStyle::Line => {
            for (position, text) in comment.text().split('\n').enumerate() {
                if position > 0 {
                    indent(newline(printer), depth);
                }
                marked(printer, ["//", text.trim_ascii_end(), ""]);
            }
        }
    }
}

#[inline]
fn indent<'p, 'a>(printer: &'p mut Printer<'a>, depth: usize) -> &'p mut Printer<'a> {
    printer.text(&TABS[..depth.min(TABS.len())])
}

#[inline]
fn newline<'p, 'a>(printer: &'p mut Printer<'a>) -> &'p mut Printer<'a> {
    printer.text("\n")
}

/// A directive's name and a space.
fn keyword<'p, 'a>(printer: &'p mut Printer<'a>, name: &str) -> &'p mut Printer<'a> {
    printer.token(TokenKind::Directive, name).text(" ")
}

macro_rules! display {
    ($($ty:ident $(<$set:ident>)?),*) => {$(
        impl$(<$set: Instruction>)? fmt::Display for $ty$(<$set>)? {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                print::display(self, formatter)
            }
        }
    )*};
}
display!(
    Module<I>,
    Item<I>,
    Function<I>,
    Statement<I>,
    Guarded<I>,
    Guard,
    Variables,
    Param,
    Section
);
