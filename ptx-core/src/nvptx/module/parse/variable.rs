//! Declarations of variables, and initialisers.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::reader::{Read, Reader, append};
use super::source::after_blanks;
use crate::nvptx::module::{
    Declarator, Extent, Field, Initializer, Linkage, MAX_INITIALIZER_DEPTH, Storage, SymbolAddress,
    Uuid, Variables,
};
use crate::nvptx::{Constant, Type, VectorSize};
use crate::parse::Parse;

/// The usual types of declarations, for messages.
const TYPES: &[&str] = &[
    ".pred",
    ".b8",
    ".b16",
    ".b32",
    ".b64",
    ".u32",
    ".u64",
    ".s32",
    ".s64",
    ".f16",
    ".f32",
    ".f64",
    ".b128",
    ".u8",
    ".u16",
    ".s8",
    ".s16",
    ".f16x2",
    ".texref",
    ".samplerref",
    ".surfref",
];

fn storage(word: &[u8]) -> Option<Storage> {
    Some(match word {
        b".reg" => Storage::Reg,
        b".param" => Storage::Param,
        b".global" => Storage::Global,
        b".const" => Storage::Const,
        b".shared" => Storage::Shared,
        b".local" => Storage::Local,
        b".tex" => Storage::Tex,
        _ => return None,
    })
}

impl Reader<'_> {
    pub(super) fn linkage(&mut self) -> Option<Linkage> {
        self.parser.attempt(Linkage::parse)
    }

    pub(super) fn starts_variables(&self) -> bool {
        let word = self.next_word();
        storage(word).is_some() || word == b".align" || word == b".attribute"
    }

    pub(super) fn variables(&mut self, linkage: Option<Linkage>) -> Read<Variables> {
        let mut variables = self.variable_type(linkage)?;
        variables.declarators = self.list(Self::declarator)?;
        self.names(|names| variables.declare(names));
        if self.follows(b';') { Ok(variables) } else { Err(self.expected_one_of(&[";", ","])) }
    }

    /// All of a declaration up to its first name. What precedes the type comes in any order.
    pub(super) fn variable_type(&mut self, linkage: Option<Linkage>) -> Read<Variables> {
        let (mut space, mut bank, mut align) = (None, None, None);
        let (mut managed, mut unified) = (false, None);
        // Most types show in their first letter.
        while !matches!(self.ahead(), [b'.', b'b' | b'u' | b'f', ..]) {
            let word = self.next_word();
            if let Some(storage) = storage(word).filter(|_| space.is_none()) {
                self.pass(word);
                space = Some(storage);
                if storage == Storage::Const && self.follows(b'[') {
                    bank = Some(self.number()?);
                    self.punct("]")?;
                }
            } else if word == b".align" {
                self.pass(word);
                align = align.max(Some(self.number()?));
            } else if word == b".attribute" {
                self.pass(word);
                self.attributes(&mut managed, &mut unified)?;
            } else {
                break;
            }
        }
        let Some(storage) = space else {
            let mut expected =
                alloc::vec![".reg", ".param", ".global", ".const", ".shared", ".local"];
            expected.extend(linkage.iter().flat_map(|_| [".entry", ".func"]));
            return Err(self.expected_one_of(&expected));
        };
        let is_vector = self.ahead().starts_with(b".v");
        let vector = if is_vector { self.foreign(VectorSize::parse)? } else { VectorSize::Scalar };
        let ty = self.foreign(Type::parse).map_err(|_| self.expected_one_of(TYPES))?;
        let declarators = Vec::new();
        Ok(Variables { linkage, storage, bank, managed, unified, align, vector, ty, declarators })
    }

    fn attributes(&mut self, managed: &mut bool, unified: &mut Option<Uuid>) -> Read<()> {
        self.punct("(")?;
        self.list(|reader| {
            match reader.next_word() {
                b".managed" => *managed = reader.follows_word(".managed"),
                b".unified" => *unified = Some(reader.unified()?),
                _ => return Err(reader.expected_one_of(&[".managed", ".unified"])),
            }
            Ok(())
        })?;
        self.punct(")")
    }

    pub(super) fn unified(&mut self) -> Read<Uuid> {
        self.keyword(".unified")?;
        self.punct("(")?;
        let high = self.number()?;
        self.punct(",")?;
        let low = self.number()?;
        self.punct(")")?;
        Ok(Uuid { high, low })
    }

    fn declarator(&mut self) -> Read<Declarator> {
        let name = self.name()?;
        if let Some(count) = self.range()? {
            return Ok(Declarator::range(name, count));
        }
        let mut lengths = Vec::new();
        while let Some(len) = self.length()? {
            lengths.push(len);
        }
        let extent = if lengths.is_empty() { Extent::Single } else { Extent::Array(lengths) };
        let initializer = if self.follows(b'=') { Some(self.initializer(0)?) } else { None };
        Ok(Declarator { name, extent, initializer })
    }

    /// `<count>`, if it comes next.
    pub(super) fn range(&mut self) -> Read<Option<u32>> {
        if !self.follows(b'<') {
            return Ok(None);
        }
        let count = self.number()?;
        self.punct(">")?;
        Ok(Some(count))
    }

    /// `[len]` or `[]`, if it comes next.
    pub(super) fn length(&mut self) -> Read<Option<u64>> {
        if !self.follows(b'[') {
            return Ok(None);
        }
        let len = if self.blanks() == Some(b']') { 0 } else { self.number()? };
        self.punct("]")?;
        Ok(Some(len))
    }

    fn initializer(&mut self, depth: usize) -> Read<Initializer> {
        if self.blanks() == Some(b'{') {
            self.punct("{")?;
            return self.braced(depth + 1);
        }
        if self.starts_symbol() {
            return self.symbol_address().map(Initializer::Address);
        }
        let constant = self.foreign(Constant::parse)?;
        let mask = match constant {
            Constant::Int(mask) if self.follows(b'(') => mask.cast_unsigned(),
            _ => return Ok(Initializer::Constant(constant)),
        };
        let masked = if self.starts_symbol() {
            Initializer::MaskedAddress(mask, Box::new(self.symbol_address()?))
        } else {
            Initializer::MaskedInt(mask, self.integer()?)
        };
        self.punct(")")?;
        Ok(masked)
    }

    fn braced(&mut self, depth: usize) -> Read<Initializer> {
        if depth > MAX_INITIALIZER_DEPTH {
            let message =
                format_args!("nested too deeply: the limit is {MAX_INITIALIZER_DEPTH} levels");
            return Err(self.error_behind(message));
        }
        let ahead = self.ahead();
        let initializer = if ahead.first() == Some(&b'}') {
            Initializer::List(Vec::new())
        } else if self.starts_symbol()
            && ahead[after_blanks(ahead, self.next_word().len())..].starts_with(b"=")
        {
            Initializer::Fields(self.list(|reader| reader.foreign(Field::parse))?)
        } else {
            self.elements(depth)?
        };
        if self.follows(b'}') { Ok(initializer) } else { Err(self.expected_one_of(&[",", "}"])) }
    }

    fn elements(&mut self, depth: usize) -> Read<Initializer> {
        let (mut bytes, mut others) = (Vec::new(), Vec::new());
        loop {
            match self.initializer(depth)? {
                Initializer::Constant(Constant::Int(byte @ 0..=255)) if others.is_empty() => {
                    bytes.push(byte as u8);
                }
                other => {
                    others.extend(bytes.drain(..).map(|byte| Initializer::from(i64::from(byte))));
                    append(&mut others, other);
                }
            }
            if !self.follows(b',') {
                break;
            }
        }
        bytes.shrink_to_fit();
        others.shrink_to_fit();
        Ok(if others.is_empty() { Initializer::Bytes(bytes) } else { Initializer::List(others) })
    }

    fn starts_symbol(&self) -> bool {
        let is_name = |byte: &u8| byte.is_ascii_alphabetic() || b"_$%".contains(byte);
        self.ahead().first().is_some_and(is_name) && self.next_word() != b"WARP_SZ"
    }

    fn symbol_address(&mut self) -> Read<SymbolAddress> {
        let mut name = self.name()?;
        let generic = name.as_str() == "generic" && self.follows(b'(');
        if generic {
            name = self.name()?;
            self.punct(")")?;
        }
        let offset = if self.follows(b'+') { self.integer()? } else { 0 };
        Ok(SymbolAddress { name, generic, offset })
    }

    fn integer(&mut self) -> Read<i64> {
        self.foreign(crate::nvptx::Imm::parse).map(|imm| imm.0)
    }
}
