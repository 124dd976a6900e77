//! Functions: their heads, and the statements of their bodies.

use super::layout::{comments_alone, directive, indent, keyword, line, newline};
use super::parts;
use crate::Instruction;
use crate::nvptx::module::{
    CallPrototype, Directive, Function, FunctionHead, FunctionKind, Guard, Guarded, Node, Param,
    Statement,
};
use crate::print::{Print, Printer};

/// What a statement is to the blank lines of a body.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Declaration,
    Code,
    Label,
    /// Comments with no statement.
    Empty,
    Other,
}

impl Part {
    /// A blank line ends the declarations, and stands before a label that follows code.
    fn has_gap_after(self, previous: Self) -> bool {
        match previous {
            Self::Declaration => !matches!(self, Self::Declaration | Self::Empty),
            _ => self == Self::Label && previous == Self::Code,
        }
    }
}

impl<I: Instruction> Print for Function<I> {
    fn print(&self, printer: &mut Printer<'_>) {
        if !head(printer, 0, &self.head) {
            newline(printer);
        }
        printer.text("{\n");
        let (mut depth, mut previous) = (1_usize, Part::Other);
        for node in &self.body {
            let (part, indent, next_depth) = match node.value {
                Statement::Instruction(_) | Statement::Opaque(_) => (Part::Code, depth, depth),
                Statement::Variables(_) => (Part::Declaration, depth, depth),
                Statement::Label(_) => (Part::Label, depth - 1, depth),
                Statement::Open => (Part::Other, depth, depth + 1),
                Statement::Close => (Part::Code, (depth - 1).max(1), (depth - 1).max(1)),
                Statement::Empty => (Part::Empty, depth, depth),
                _ => (Part::Other, depth, depth),
            };
            if part.has_gap_after(previous) && depth == 1 {
                newline(printer);
            }
            (depth, previous) = (next_depth, part);
            match &node.value {
                Statement::Instruction(guarded) => {
                    line(printer, indent, node, |printer, _| guarded.print(printer));
                }
                Statement::Empty => comments_alone(printer, indent, node.comments()),
                _ => line(printer, indent, node, |printer, other| {
                    print_statement(printer, indent, other)
                }),
            }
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

pub(super) fn declaration(printer: &mut Printer<'_>, depth: usize, function: &FunctionHead) {
    if head(printer, depth, function) {
        indent(printer, depth);
    }
    printer.text(";");
}

/// Says whether it ended its last line.
fn head(printer: &mut Printer<'_>, depth: usize, head: &FunctionHead) -> bool {
    if let Some(linkage) = &head.linkage {
        directive(printer, linkage);
    }
    directive(printer, &head.kind);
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
