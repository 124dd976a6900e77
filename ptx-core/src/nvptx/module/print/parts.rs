//! The text of what fits on one line and has no template.

use super::layout::{directive, keyword};
use crate::nvptx::module::{
    DebugLabel, Declarator, Extent, Guard, Initializer, Language, Param, Pointee, SectionLine,
    Uuid, Variables,
};
use crate::nvptx::{Name, Type, VectorSize};
use crate::print::{Print, Printer, TokenKind};

pub(super) fn attributes(printer: &mut Printer<'_>, managed: bool, unified: Option<Uuid>) {
    if managed || unified.is_some() {
        printer.token(TokenKind::Directive, ".attribute").text(match (managed, unified) {
            (true, Some(_)) => "(.managed, ",
            (true, None) => "(.managed",
            (false, _) => "(",
        });
        unified.print(printer);
        printer.text(") ");
    }
}

pub(super) fn section_name(printer: &mut Printer<'_>, name: &Name) {
    printer.formatted(TokenKind::Symbol, format_args!(".{name}"));
}

fn align(printer: &mut Printer<'_>, bytes: Option<u32>) {
    if let Some(bytes) = bytes {
        keyword(printer, ".align").unsigned(bytes.into()).text(" ");
    }
}

fn shape(printer: &mut Printer<'_>, vector: VectorSize, ty: Type) {
    if vector != VectorSize::Scalar {
        printer.modifier(&vector).text(" ");
    }
    printer.modifier(&ty).text(" ");
}

fn length(printer: &mut Printer<'_>, len: u64, is_first: bool) {
    printer.text("[");
    if len > 0 || !is_first {
        printer.unsigned(len);
    }
    printer.text("]");
}

impl Print for Guard {
    fn print(&self, printer: &mut Printer<'_>) {
        printer.text(if self.is_negated() { "@!" } else { "@" }).operand(self.predicate());
    }
}

/// With its `;`.
impl Print for Variables {
    fn print(&self, printer: &mut Printer<'_>) {
        if let Some(linkage) = &self.linkage {
            directive(printer, linkage);
        }
        printer.joined(TokenKind::Directive, |printer| self.storage.print(printer));
        if let Some(bank) = self.bank {
            length(printer, bank.into(), false);
        }
        attributes(printer.text(" "), self.managed, self.unified);
        align(printer, self.align);
        shape(printer, self.vector, self.ty);
        for (position, declarator) in self.declarators.iter().enumerate() {
            declarator.print(printer.text(if position > 0 { ", " } else { "" }));
        }
        printer.text(";");
    }
}

impl Print for Declarator {
    fn print(&self, printer: &mut Printer<'_>) {
        self.name.print(printer);
        match &self.extent {
            Extent::Single => {}
            Extent::Range(count) => _ = printer.text("<").unsigned((*count).into()).text(">"),
            Extent::Array(lengths) => {
                lengths.iter().enumerate().for_each(|(at, &len)| length(printer, len, at == 0));
            }
        }
        if let Some(initializer) = &self.initializer {
            initializer.print(printer.text(" = "));
        }
    }
}

impl Print for Initializer {
    fn print(&self, printer: &mut Printer<'_>) {
        let masked = |printer: &mut Printer<'_>, mask: u64, value: &dyn Print| {
            value.print(
                printer.formatted(TokenKind::Immediate, format_args!("{mask:#X}")).text("("),
            );
            printer.text(")");
        };
        match self {
            Self::Constant(constant) => constant.print(printer),
            Self::Address(address) => address.print(printer),
            Self::MaskedAddress(mask, address) => masked(printer, *mask, address),
            Self::MaskedInt(mask, value) => {
                masked(printer, *mask, &crate::nvptx::Constant::Int(*value))
            }
            Self::List(elements) => _ = printer.text("{").list(elements).text("}"),
            Self::Bytes(bytes) => _ = printer.text("{").list(bytes).text("}"),
            Self::Fields(fields) => _ = printer.text("{").list(fields).text("}"),
        }
    }
}

impl Print for Param {
    fn print(&self, printer: &mut Printer<'_>) {
        directive(printer, &self.storage);
        align(printer, self.align);
        shape(printer, self.vector, self.ty);
        if let Some(pointee) = self.pointee {
            keyword(printer, ".ptr");
            if pointee != Pointee::Generic {
                directive(printer, &pointee);
            }
        }
        align(printer, self.pointee_align);
        match &self.name {
            Some(name) => name.print(printer),
            None => _ = printer.text("_"),
        }
        if let Some(len) = self.len {
            length(printer, len, true);
        }
    }
}

impl Print for Language {
    fn print(&self, printer: &mut Printer<'_>) {
        match self.name() {
            Some(name) => printer.formatted(TokenKind::Immediate, format_args!("\"{name}\"")),
            None => printer.unsigned(self.0.into()),
        };
    }
}

impl Print for DebugLabel {
    fn print(&self, printer: &mut Printer<'_>) {
        match self {
            Self::Name(name) => name.print(printer),
            Self::Section(name) => section_name(printer, name),
        }
    }
}

impl Print for SectionLine {
    fn print(&self, printer: &mut Printer<'_>) {
        match self {
            Self::Label(name) => {
                name.print(printer);
                printer.text(":");
            }
            Self::Bytes(bytes) => _ = keyword(printer, ".b8").list(bytes),
            Self::Numbers(ty, numbers) => {
                directive(printer, ty);
                for (position, number) in numbers.iter().enumerate() {
                    printer.text(if position > 0 { ", " } else { "" });
                    printer.token(TokenKind::Immediate, itoa::Buffer::new().format(*number));
                }
            }
            Self::Address(ty, address) => {
                directive(printer, ty);
                address.print(printer);
            }
            Self::Difference(ty, end, start) => {
                directive(printer, ty);
                end.print(printer);
                start.print(printer.text("-"));
            }
            Self::Empty => {}
        }
    }
}
