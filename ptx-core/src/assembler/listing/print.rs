//! The text of a listing.

use alloc::string::String;
use core::fmt::{self, Write};

use super::spell::{self, Spelling};
use super::{Content, Line, Listing, MOST_DATA, origin_directive};
use crate::assembler::Language;
use crate::print::Printer;

const INDENT: &str = "    ";
/// How wide a statement is made if a comment follows it.
const WIDTH: usize = 44;

impl<I: Language> fmt::Display for Listing<'_, I> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut text, mut is_exact) = (String::new(), false);
        directive::<I>(origin_directive::<I>(self.origin), formatter)?;
        for line in &self.lines {
            text.clear();
            match (&line.content, line.spelling) {
                (Content::Label(label), _) => {
                    writeln!(formatter, "{}:", self.name(*label).unwrap_or_default())?
                }
                (
                    Content::Instruction(instruction),
                    Spelling::Instruction { has_aliases, is_exact: wanted },
                ) => {
                    if core::mem::replace(&mut is_exact, wanted) != wanted {
                        directive::<I>(I::exact(wanted), formatter)?;
                    }
                    spell::print(instruction, &self.labels, self.options, has_aliases, &mut text);
                    self.statement(&text, line.address, line.bytes, "", formatter)?;
                }
                _ => self.data(line, formatter)?,
            }
        }
        Ok(())
    }
}

impl<I: Language> Listing<'_, I> {
    /// An instruction that no text builds to is data, with what it does in a comment.
    fn data(&self, line: &Line<'_, I>, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut remark = String::new();
        if let Content::Instruction(instruction) = &line.content {
            spell::print(instruction, &self.labels, self.options, true, &mut remark);
        }
        for (bytes, offset) in line.bytes.chunks(MOST_DATA).zip((0..).step_by(MOST_DATA)) {
            let mut text = String::new();
            Printer::new(&mut text).instruction_of(I::DIALECT, &I::data(bytes));
            let remark = core::mem::take(&mut remark).replace(['\n', '\r'], " ");
            self.statement(&text, line.address.wrapping_add(offset), bytes, &remark, formatter)?;
        }
        Ok(())
    }

    fn statement(
        &self,
        text: &str,
        address: u64,
        bytes: &[u8],
        remark: &str,
        formatter: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        if !self.shows_addresses && remark.is_empty() {
            return [INDENT, text, "\n"]
                .into_iter()
                .try_for_each(|piece| formatter.write_str(piece));
        }
        write!(formatter, "{INDENT}{text:WIDTH$} {}", I::DIALECT.comment())?;
        if self.shows_addresses {
            write!(formatter, " {address:04x}:")?;
            bytes.iter().try_for_each(|byte| write!(formatter, " {byte:02x}"))?;
        }
        if !remark.is_empty() {
            write!(formatter, " {remark}")?;
        }
        formatter.write_char('\n')
    }
}

fn directive<I: Language>(
    directive: Option<I::Directive>,
    formatter: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let Some(directive) = directive else { return Ok(()) };
    let mut printer = Printer::new(formatter);
    printer.text(INDENT).instruction_of(I::DIALECT, &directive);
    printer.text("\n").finish().map_err(|_| fmt::Error)
}
