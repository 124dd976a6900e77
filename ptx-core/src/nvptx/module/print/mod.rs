//! The canonical layout: one statement on a line, a tab for each scope.

mod debug;
mod function;
mod layout;
mod parts;

use core::fmt;
use core::mem::discriminant;

use self::debug::intermediate_source;
use self::function::declaration;
use self::layout::{comments_alone, keyword, line, newline};
use super::{Function, Guard, Guarded, Item, Module, Param, Section, Statement, Variables};
use crate::Instruction;
use crate::print::{self, Print, Printer, TokenKind};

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
