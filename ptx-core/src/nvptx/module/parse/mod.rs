//! Reading a module: the entry points, the header, the items, and going on after an error.

mod body;
mod debug;
mod doubts;
mod function;
mod options;
mod reader;
mod reading;
mod saved;
mod source;
mod variable;

use alloc::vec::Vec;
use core::str::FromStr;

use self::doubts::Doubts;
pub use self::options::ParseOptions;
use self::reader::{Read, Reader, append};
pub use self::reading::{ParseErrors, Reading};
use super::{AddressSize, Item, Module, Node, TargetDirective, TextureMode, Verbatim};
use crate::nvptx::Target;
use crate::parse::{Parse, ParseError};
use crate::print::Version;

impl Module {
    /// Reads a module of PTX's own instructions.
    ///
    /// The text may have a byte-order mark, CRLF or CR line ends and trailing NULs. In a comment, a
    /// byte that is not UTF-8 becomes U+FFFD.
    ///
    /// # Errors
    /// The syntax errors, up to 100. What is well-formed but illegal is left to
    /// [`validate`](Self::validate).
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, ParseErrors> {
        read_ptx(text.as_ref())
    }
}

/// Not generic, so that it is compiled once and not in every crate that calls it.
fn read_ptx(text: &[u8]) -> Result<Module, ParseErrors> {
    Module::parse_with(text, ParseOptions::new())
}

impl<I: Parse> Module<I> {
    /// As [`parse`](Module::parse), for any instruction set and with options.
    ///
    /// # Errors
    /// The syntax errors, up to [`max_errors`](field@ParseOptions::max_errors).
    pub fn parse_with(text: impl AsRef<[u8]>, options: ParseOptions) -> Result<Self, ParseErrors> {
        Self::read(text, options).into_module()
    }

    /// As [`parse_with`](Self::parse_with), but it also gives what could be read around the errors.
    pub fn read(text: impl AsRef<[u8]>, options: ParseOptions) -> Reading<I> {
        let (text, forgiven) = match saved::cleaned(text.as_ref()) {
            Ok(cleaned) => cleaned,
            Err(error) => {
                let errors = ParseErrors { errors: alloc::vec![error], is_cut_short: false };
                let (forgiven, doubts) = Default::default();
                return Reading { module: None, errors, forgiven, doubts };
            }
        };
        let mut reader = Reader::new(&text, options);
        let header = reader.header().map_err(|error| reader.skip_header(error));
        let items = reader.items();
        let module = header.ok().map(|(version, target, address_size)| Self {
            version,
            target,
            address_size,
            items,
        });
        let doubts = module.as_ref().map(|module| Doubts::new(module, &text, reader.unread));
        Reading { module, errors: reader.errors, forgiven, doubts: doubts.unwrap_or_default() }
    }
}

impl<I: Parse> FromStr for Module<I> {
    type Err = ParseErrors;

    fn from_str(text: &str) -> Result<Self, ParseErrors> {
        Self::parse_with(text, ParseOptions::new())
    }
}

type Header = (Node<Version>, Node<TargetDirective>, Option<Node<AddressSize>>);

/// What can open an item.
const ITEMS: &[&str] = &[
    ".entry",
    ".func",
    ".visible",
    ".extern",
    ".weak",
    ".common",
    ".global",
    ".const",
    ".shared",
    ".alias",
    ".pragma",
    ".file",
    ".section",
    ".nv_intermediate_source_section",
    ".metadata_section",
];

fn starts_architecture(text: &[u8]) -> bool {
    text.starts_with(b"sm_") || text.starts_with(b"compute_")
}

impl Reader<'_> {
    fn header(&mut self) -> Read<Header> {
        let version = self.node(Self::version)?;
        let target = self.node(|reader| reader.target(false))?;
        let is_sized = self.next_word() == b".address_size";
        Ok((version, target, is_sized.then(|| self.node(Self::address_size)).transpose()?))
    }

    fn skip_header(&mut self, error: ParseError) {
        let start = error.span().start;
        self.parser.seek(start);
        let line = self.parser.source()[..start].rsplit(|&byte| byte == b'\n').next();
        if line.is_some_and(|before| !before.trim_ascii().is_empty()) {
            self.rest_of_line();
        }
        while matches!(self.next_word(), b".version" | b".target" | b".address_size") {
            self.blanks();
            self.rest_of_line();
        }
        self.report(error);
    }

    fn version(&mut self) -> Read<Version> {
        self.keyword(".version")?;
        self.foreign(Version::parse)
    }

    /// Several `.target`s in a row become one.
    fn target(&mut self, is_in_body: bool) -> Read<TargetDirective> {
        self.keyword(".target")?;
        let mut target = TargetDirective::new(self.foreign(Target::parse)?);
        while self.follows(b',') || self.continues_target(is_in_body) {
            if self.follows_word("debug") {
                target.debug = true;
            } else if self.follows_word("map_f64_to_f32") {
                target.map_f64_to_f32 = true;
            } else if self.next_word().starts_with(b"tex") {
                let mode = self.foreign(TextureMode::parse)?;
                if let Some(other) = target.textures.replace(mode).filter(|&other| other != mode) {
                    return Err(
                        self.error_behind(format_args!("`{mode}` conflicts with `{other}`"))
                    );
                }
            } else if starts_architecture(self.ahead()) {
                let arch = self.foreign(Target::parse)?;
                target.earlier.push(core::mem::replace(&mut target.arch, arch));
            } else {
                let options = ["debug", "texmode_unified", "texmode_independent", "map_f64_to_f32"];
                return Err(self.expected_one_of(&options));
            }
        }
        Ok(target)
    }

    /// Passes a further `.target`, unless it is a statement of its own.
    fn continues_target(&mut self, is_in_body: bool) -> bool {
        let after = self.ahead().strip_prefix(b".target").unwrap_or_default();
        let is_statement =
            is_in_body && starts_architecture(&after[source::after_blanks(after, 0)..]);
        !is_statement && self.follows_word(".target")
    }

    fn address_size(&mut self) -> Read<AddressSize> {
        self.keyword(".address_size")?;
        match self.number::<u64>()? {
            32 => Ok(AddressSize::Bits32),
            64 => Ok(AddressSize::Bits64),
            _ => Err(self.error_behind(format_args!("the address size must be 32 or 64"))),
        }
    }

    fn items<I: Parse>(&mut self) -> Vec<Node<Item<I>>> {
        let mut items = Vec::new();
        while !self.ahead().is_empty() {
            let start = self.parser.source().len() - self.ahead().len();
            match self.node(Self::item) {
                Ok(item) => append(&mut items, item),
                Err(error) => self.recover(start, error, false),
            }
        }
        self.blanks();
        items.extend(self.dangling_comments(Item::Empty));
        items.shrink_to_fit();
        items
    }

    fn item<I: Parse>(&mut self) -> Read<Item<I>> {
        Ok(match self.next_word() {
            b".alias" => Item::Alias(self.alias()?),
            b".pragma" => Item::Pragma(self.pragma()?),
            b".file" => Item::File(self.file()?),
            b".section" => Item::Section(self.section()?),
            b".nv_intermediate_source_section" => {
                Item::IntermediateSource(self.intermediate_source()?)
            }
            b".metadata_section" => Item::Metadata(self.metadata()?),
            b".version" | b".target" | b".address_size" => {
                self.take_word();
                let order = "a module starts with `.version`, `.target` and `.address_size`";
                return Err(self.error_behind(format_args!("{order}, in that order and once")));
            }
            _ if self.parser.eat("@@DWARF") => {
                Item::Dwarf(Verbatim::new(self.rest_of_line().trim_ascii()))
            }
            _ => {
                let linkage = self.linkage();
                if matches!(self.next_word(), b".entry" | b".func") {
                    self.function(linkage)?
                } else if linkage.is_some() || self.starts_variables() {
                    Item::Variables(self.variables(linkage)?)
                } else {
                    return Err(self.expected_one_of(ITEMS));
                }
            }
        })
    }

    /// Reports `error`, and moves past the item or the statement that began at `start`.
    #[cold]
    fn recover(&mut self, start: usize, error: ParseError, is_in_body: bool) {
        self.parser.seek(start);
        let is_one_line = matches!(
            self.next_word(),
            b".loc" | b".loc_intermediate" | b".file" | b".version" | b".target" | b".address_size"
        ) || self.parser.peek() == Some(b'#');
        let end = source::statement_end(self.parser.source(), start, is_one_line, is_in_body);
        self.skip_unread(start..end, is_in_body);
        self.report(error);
    }
}
