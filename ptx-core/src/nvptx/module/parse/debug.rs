//! Line information, sections and metadata.

use alloc::vec::Vec;

use super::reader::{Read, Reader, append};
use crate::nvptx::Type;
use crate::nvptx::module::{
    CodeBlock, DebugAddress, DebugLabel, File, Inlined, Loc, Metadata, MetadataEntry,
    MetadataValue, Node, Section, SectionLine, SourcePosition, Verbatim,
};
use crate::parse::Parse;

impl Reader<'_> {
    pub(super) fn file(&mut self) -> Read<File> {
        self.keyword(".file")?;
        let mut file = File::new(self.number()?, self.string()?);
        for field in [&mut file.modified, &mut file.size] {
            if self.follows(b',') {
                *field = Some(self.number()?);
            }
        }
        Ok(file)
    }

    /// Reads from a `.loc` that the caller has seen.
    pub(super) fn loc(&mut self) -> Read<Loc> {
        self.parser.eat(".loc");
        let position = self.source_position()?;
        if !self.follows(b',') {
            return Ok(Loc { position, inlined: None });
        }
        self.keyword("function_name")?;
        let function_name = self.debug_address()?;
        self.punct(",")?;
        self.keyword("inlined_at")?;
        Ok(Loc { position, inlined: Some(Inlined { function_name, at: self.source_position()? }) })
    }

    pub(super) fn source_position(&mut self) -> Read<SourcePosition> {
        Ok(SourcePosition { file: self.number()?, line: self.number()?, column: self.number()? })
    }

    fn debug_address(&mut self) -> Read<DebugAddress> {
        let label = if self.follows(b'.') { DebugLabel::Section } else { DebugLabel::Name };
        let label = label(self.name()?);
        Ok(DebugAddress { label, offset: if self.follows(b'+') { self.number()? } else { 0 } })
    }

    pub(super) fn section(&mut self) -> Read<Section> {
        self.keyword(".section")?;
        if !self.follows(b'.') {
            return Err(self.expected("a name such as `.debug_info`"));
        }
        let mut section = Section::new(self.name()?);
        self.punct("{")?;
        let mut bytes = Vec::new();
        while self.blanks() != Some(b'}') {
            let place = self.place();
            bytes.clear();
            let other = self.section_line(&mut bytes)?;
            let mut notes = Node::at(place, ());
            self.attach_comments(&mut notes);
            let last = section.lines.last_mut().filter(|last| last.comments().is_empty());
            match (other, notes.comments(), last.map(|last| &mut last.value)) {
                (None, [], Some(SectionLine::Bytes(run))) => run.extend(&bytes),
                (other, ..) => {
                    let line = other.unwrap_or_else(|| SectionLine::Bytes(bytes.clone()));
                    append(&mut section.lines, notes.map(|()| line));
                }
            }
        }
        section.lines.extend(self.dangling_comments(SectionLine::Empty));
        section.lines.shrink_to_fit();
        self.punct("}")?;
        Ok(section)
    }

    /// Reads a line. If it is all bytes, they are put in `bytes` and it gives `None`.
    fn section_line(&mut self, bytes: &mut Vec<u8>) -> Read<Option<SectionLine>> {
        let word = self.next_word();
        let ty = match word {
            b".b8" => Type::B8,
            b".b16" => Type::B16,
            b".b32" => Type::B32,
            b".b64" => Type::B64,
            [] | [b'.' | b'0'..=b'9', ..] => {
                return Err(self.expected_one_of(&[".b8", ".b16", ".b32", ".b64", "}"]));
            }
            _ => {
                let name = self.name()?;
                self.punct(":")?;
                return Ok(Some(SectionLine::Label(name)));
            }
        };
        self.parser.advance(word.len());
        if !matches!(self.blanks(), Some(b'0'..=b'9' | b'-')) {
            return Ok(Some(match self.debug_address()? {
                DebugAddress { label: DebugLabel::Name(end), offset: 0 } if self.follows(b'-') => {
                    SectionLine::Difference(ty, end, self.name()?)
                }
                address => SectionLine::Address(ty, address),
            }));
        }
        let mut numbers = Vec::new();
        loop {
            let sign = if self.follows(b'-') { -1 } else { 1 };
            match sign * i128::from(self.number::<u64>()?) {
                byte @ 0..=255 if ty == Type::B8 && numbers.is_empty() => bytes.push(byte as u8),
                number => {
                    numbers.reserve_exact(usize::from(numbers.is_empty()));
                    numbers.extend(bytes.drain(..).map(i128::from));
                    numbers.push(number);
                }
            }
            if !self.follows(b',') {
                return Ok((!numbers.is_empty()).then_some(SectionLine::Numbers(ty, numbers)));
            }
        }
    }

    pub(super) fn intermediate_source(&mut self) -> Read<Vec<CodeBlock>> {
        self.keyword(".nv_intermediate_source_section")?;
        self.punct("{")?;
        let mut blocks = Vec::new();
        while self.follows_word(".code_block") {
            self.punct("{")?;
            self.punct(".ir_name:")?;
            let language = self.string()?;
            self.punct(".sourceFileName:")?;
            let file = self.number()?;
            blocks.push(CodeBlock { language, file, lines: self.source_lines()? });
            self.punct("}")?;
        }
        if self.follows(b'}') {
            Ok(blocks)
        } else {
            Err(self.expected_one_of(&[".code_block", "}"]))
        }
    }

    fn source_lines(&mut self) -> Read<Vec<Verbatim>> {
        self.keyword(".source_begin")?;
        let end = self.parser.position();
        let mut lines = Vec::new();
        if self.rest_of_line().trim_ascii().is_empty() {
            while self.parser.eat("\n") {
                let line = Verbatim::new(&self.rest_of_line());
                if line.as_str().trim_ascii() == ".source_end" {
                    return Ok(lines);
                }
                lines.push(line);
            }
        }
        let message = "this must end its line, and `.source_end` must follow on a line of its own";
        Err(self.parser.error(end - ".source_begin".len()..end, message))
    }

    pub(super) fn metadata(&mut self) -> Read<Metadata> {
        self.keyword(".metadata_section")?;
        self.punct("{")?;
        let mut metadata = Metadata::default();
        if self.follows_word(".metadata_domain") {
            metadata.domain = Some(self.number()?);
        }
        while self.follows_word(".metadata") {
            let index = self.number()?;
            self.punct("{")?;
            let name = self.string()?;
            self.punct(",")?;
            metadata.entries.push(MetadataEntry {
                index,
                name,
                values: self.list(Self::metadata_value)?,
            });
            self.punct("}")?;
        }
        if self.follows(b'}') {
            Ok(metadata)
        } else {
            Err(self.expected_one_of(&[".metadata", "}"]))
        }
    }

    fn metadata_value(&mut self) -> Read<MetadataValue> {
        Ok(if self.follows_word(".metadata_index") {
            MetadataValue::Entry(self.number()?)
        } else if self.blanks() == Some(b'.') {
            MetadataValue::Number(self.foreign(Type::parse)?, self.number()?)
        } else {
            MetadataValue::Text(self.string()?)
        })
    }
}
