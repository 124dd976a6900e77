//! Sections, intermediate source and metadata.

use super::layout::{comments_alone, indent, keyword, line, newline};
use super::parts;
use crate::nvptx::module::{CodeBlock, Metadata, Section, SectionLine};
use crate::print::{Print, Printer, TokenKind};

/// The bytes of a section on one line, where no comment speaks of them.
const BYTES_PER_LINE: usize = 16;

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

pub(super) fn intermediate_source(printer: &mut Printer<'_>, blocks: &[CodeBlock]) {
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
