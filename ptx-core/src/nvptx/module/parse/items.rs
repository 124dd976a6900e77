//! The header and the items of a module.

use alloc::vec::Vec;

use super::debug::metadata;
use super::function::function_kind;
use super::reader::{Read, Reader};
use super::room::{append, trim};
use super::values::{address_size, target};
use super::variable::{starts_variables, variables};
use super::words::{ITEMS, Words, is_among, leading_word};
use crate::nvptx::Names;
use crate::nvptx::module::{Function, Item, Module, Node, Verbatim};
use crate::parse::{Parse, ParseError, Parser};

const HEADER: &[&str] = &[".version", ".target", ".address_size"];

impl Reader<'_> {
    /// `None` if the header has an error. The items are read all the same, for their errors.
    pub(super) fn module<I: Parse>(&mut self) -> Option<Module<I>> {
        let module = self.header().map_err(|error| self.skip_header(error)).ok();
        let items = self.items();
        module.map(|header| Module { items, ..header })
    }

    fn header<I>(&mut self) -> Read<Module<I>> {
        let version = self.node(|reader| {
            reader.read(|parser| parser.keyword(".version").and_then(|()| parser.value()))
        })?;
        let target = self.node(|reader| reader.read(|parser| target(parser, false)))?;
        let address_size = match self.parser.next_word() {
            b".address_size" => Some(self.node(|reader| reader.read(address_size))?),
            _ => None,
        };
        Ok(Module { version, target, address_size, items: Vec::new() })
    }

    /// Reports `error`, and moves past the lines that are left of the header.
    fn skip_header(&mut self, error: ParseError) {
        let start = error.span().start;
        self.parser.seek(start);
        let line = self.parser.source()[..start].rsplit(|&byte| byte == b'\n').next();
        if line.is_some_and(|before| !before.trim_ascii().is_empty()) {
            self.rest_of_line();
        }
        while is_among(HEADER, self.parser.next_word()) {
            self.parser.skip_blanks();
            self.rest_of_line();
        }
        self.report(error);
    }

    fn items<I: Parse>(&mut self) -> Vec<Node<Item<I>>> {
        let mut items = Vec::new();
        while let ahead @ [_, ..] = self.parser.ahead() {
            let start = self.parser.source().len() - ahead.len();
            match self.node(Self::item) {
                Ok(item) => append(&mut items, item),
                Err(error) => self.recover(start, error, false),
            }
        }
        self.blanks();
        items.extend(self.dangling_comments(Item::Empty));
        trim(&mut items);
        items
    }

    fn item<I: Parse>(&mut self) -> Read<Item<I>> {
        let (start, text) = (self.parser.position(), self.parser.rest());
        match leading_word(text) {
            _ if function_kind(text).is_some() => self.function(),
            word if starts_variables(word) => self.read(variables).map(Item::Variables),
            b".alias" => self.read(Parser::directive).map(Item::Alias),
            b".pragma" => self.read(Parser::directive).map(Item::Pragma),
            b".file" => self.read(Parser::directive).map(Item::File),
            b".section" => self.section().map(Item::Section),
            b".nv_intermediate_source_section" => {
                self.intermediate_source().map(Item::IntermediateSource)
            }
            b".metadata_section" => self.read(metadata).map(Item::Metadata),
            word if is_among(HEADER, word) => {
                let message = "a module starts with `.version`, `.target` and `.address_size`, \
                               in that order and once";
                Err(self.parser.error(start..start + word.len(), message))
            }
            _ if self.parser.eat("@@DWARF") => {
                Ok(Item::Dwarf(Verbatim::new(self.rest_of_line().trim_ascii())))
            }
            _ => Err(self.wanted(ITEMS)),
        }
    }

    fn function<I: Parse>(&mut self) -> Read<Item<I>> {
        let head = self.function_head()?;
        let ahead = self.parser.ahead();
        if ahead.starts_with(b"{") {
            self.names(|names| head.enter(names));
            let body = self.apart(|reader| {
                reader.follows(b'{');
                reader.body()
            });
            self.names(Names::leave);
            return Ok(Item::Function(Function { head, body }));
        }
        // A declaration needs no `;` before the next item.
        if self.follows(b';') || ahead.is_empty() || is_among(ITEMS, leading_word(ahead)) {
            return Ok(Item::Declaration(head));
        }
        Err(self.wanted(&["{", ";"]))
    }
}
