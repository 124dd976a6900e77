//! Sections, intermediate source and metadata.

use alloc::vec::Vec;

use super::reader::{Read, Reader};
use super::room::append;
use super::words::Words;
use crate::nvptx::Type;
use crate::nvptx::module::{
    CodeBlock, DebugAddress, DebugLabel, Metadata, Node, Quoted, Section, SectionLine, Verbatim,
};
use crate::parse::{Mismatch, Parser};

impl Reader<'_> {
    pub(super) fn section(&mut self) -> Read<Section> {
        let name = self.read(|parser| {
            parser.keyword(".section")?;
            if !parser.follows(b'.') {
                parser.skip_blanks();
                return Err(parser.expected("a name such as `.debug_info`"));
            }
            parser.value()
        })?;
        let lines = self.apart(Self::section_lines)?;
        Ok(Section { name, lines })
    }

    fn section_lines(&mut self) -> Read<Vec<Node<SectionLine>>> {
        self.read(|parser| parser.punct("{"))?;
        let (mut lines, mut bytes) = (Vec::<Node<SectionLine>>::new(), Vec::new());
        while self.blanks() != Some(b'}') {
            let mut notes = Node::at(self.place(), ());
            let other = self.read(|parser| section_line(parser, &mut bytes))?;
            self.attach_comments(&mut notes);
            let last = lines.last_mut().filter(|last| last.comments().is_empty());
            match (other, notes.comments(), last.map(|last| &mut last.value)) {
                (None, [], Some(SectionLine::Bytes(run))) => run.extend(&bytes),
                (other, ..) => {
                    let line = other.unwrap_or_else(|| SectionLine::Bytes(bytes.clone()));
                    append(&mut lines, notes.map(|()| line));
                }
            }
        }
        lines.extend(self.dangling_comments(SectionLine::Empty));
        lines.shrink_to_fit();
        self.parser.advance(1);
        Ok(lines)
    }

    pub(super) fn intermediate_source(&mut self) -> Read<Vec<CodeBlock>> {
        self.read(|parser| {
            parser.keyword(".nv_intermediate_source_section")?;
            parser.punct("{")
        })?;
        let mut blocks = Vec::new();
        while !self.follows(b'}') {
            let (language, file) = self.read(code_block_head)?;
            blocks.push(CodeBlock { language, file, lines: self.source_lines()? });
            self.read(|parser| parser.punct("}"))?;
        }
        Ok(blocks)
    }

    /// Reads from after `.source_begin` to after `.source_end`.
    fn source_lines(&mut self) -> Read<Vec<Verbatim>> {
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
        Err(self.parser.error(end.saturating_sub(".source_begin".len())..end, message))
    }
}

/// Reads a line. If it is all bytes, as most are, they replace `bytes` and it gives `None`.
fn section_line(
    parser: &mut Parser<'_>,
    bytes: &mut Vec<u8>,
) -> Result<Option<SectionLine>, Mismatch> {
    let word = parser.next_word();
    let ty = match word {
        b".b8" => Type::B8,
        b".b16" => Type::B16,
        b".b32" => Type::B32,
        b".b64" => Type::B64,
        [] | [b'.' | b'0'..=b'9', ..] => {
            return Err(parser.wanted(&[".b8", ".b16", ".b32", ".b64", "}"]));
        }
        _ => {
            let name = parser.value()?;
            return parser.punct(":").map(|()| Some(SectionLine::Label(name)));
        }
    };
    parser.advance(word.len());
    parser.skip_blanks();
    if !matches!(parser.peek(), Some(b'0'..=b'9' | b'-')) {
        return Ok(Some(match parser.directive()? {
            DebugAddress { label: DebugLabel::Name(end), offset: 0 } if parser.follows(b'-') => {
                SectionLine::Difference(ty, end, parser.value()?)
            }
            address => SectionLine::Address(ty, address),
        }));
    }
    let mut numbers = Vec::new();
    bytes.clear();
    loop {
        let sign = if parser.follows(b'-') { -1 } else { 1 };
        match sign * i128::from(parser.number::<u64>()?) {
            byte @ 0..=255 if ty == Type::B8 && numbers.is_empty() => bytes.push(byte as u8),
            number => {
                numbers.reserve_exact(usize::from(numbers.is_empty()));
                numbers.extend(bytes.drain(..).map(i128::from));
                numbers.push(number);
            }
        }
        if !parser.follows(b',') {
            return Ok((!numbers.is_empty()).then_some(SectionLine::Numbers(ty, numbers)));
        }
    }
}

/// Reads from `.code_block` to after `.source_begin`, and gives the language and the file.
fn code_block_head(parser: &mut Parser<'_>) -> Result<(Quoted, u32), Mismatch> {
    if !parser.follows_word(".code_block") {
        return Err(parser.wanted(&[".code_block", "}"]));
    }
    parser.punct("{")?;
    parser.punct(".ir_name:")?;
    let language = parser.value()?;
    parser.punct(".sourceFileName:")?;
    let file = parser.number()?;
    parser.keyword(".source_begin").map(|()| (language, file))
}

pub(super) fn metadata(parser: &mut Parser<'_>) -> Result<Metadata, Mismatch> {
    parser.keyword(".metadata_section")?;
    parser.punct("{")?;
    let domain = parser.follows_word(".metadata_domain").then(|| parser.number()).transpose()?;
    let mut entries = Vec::new();
    while !parser.follows(b'}') {
        parser.wanted(&["}"]);
        entries.push(parser.directive()?);
    }
    Ok(Metadata { domain, entries })
}
