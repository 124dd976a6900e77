//! What a compiler's assembly has beside its code. All of it is for an object file, so a program
//! gets no bytes from it.

use alloc::string::String;

use crate::assembler::Error;
use crate::machine::Cpu;
use crate::parse::{Mismatch, Parse, Parser};
use crate::print::{Print, Printer};

/// The directives about symbols, the source and the object file, but for those of `.cfi_`.
#[rustfmt::skip]
const NOTES: &[&str] = &[
    ".addrsig", ".addrsig_sym", ".amdgcn_target", ".amdgpu_lds", ".amdhsa_code_object_version",
    ".comm", ".file", ".global", ".globl", ".hidden", ".ident", ".loc", ".local", ".protected",
    ".size", ".type", ".weak",
];
/// The directives that start and end lines in a language of their own.
const BLOCKS: [(&str, &str); 2] =
    [(".amdhsa_kernel", ".end_amdhsa_kernel"), (".amdgpu_metadata", ".end_amdgpu_metadata")];
/// What follows a function's name and a dot in the symbols that tell what it needs.
#[rustfmt::skip]
const RESOURCES: &[&str] = &[
    "has_dyn_sized_stack", "has_indirect_call", "has_recursion", "num_agpr", "num_named_barrier",
    "num_vgpr", "numbered_sgpr", "private_seg_size", "uses_flat_scratch", "uses_vcc",
];
/// The sections that have a directive of their own.
const DATA_SECTIONS: &[&str] = &[".bss", ".data", ".rodata"];

/// A directive such as `.globl f`, `.loc 1 7 0`, `.set f.num_vgpr, 24` or `.section .text.f`; or a
/// block of `.amdhsa_kernel` or `.amdgpu_metadata`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note(String);

/// A section that is not code, from its directive up to that of the next section of code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OtherSection(String);

impl OtherSection {
    /// Refuses one that has instructions, which would be lost.
    pub(super) fn ensure_no_code(&self) -> Result<(), Error> {
        let is_instruction = |line: &str| {
            let [word, _] = words(line.as_bytes());
            (word.starts_with("s_") || word.starts_with("v_")) && !word.contains(':')
        };
        match self.0.split(['\n', '\r']).any(is_instruction) {
            true => Err(Error::new("this section has instructions: put `.text` before them")),
            false => Ok(()),
        }
    }
}

impl Note {
    /// Refuses an `.amdgcn_target` that names another processor.
    pub(super) fn ensure_for<C: Cpu>(&self, cpu: C) -> Result<(), Error> {
        // As in `"amdgcn-amd-amdhsa--gfx942:xnack-"`. `gfx803` is one of `gfx8`.
        let target = self.0.strip_prefix(".amdgcn_target").and_then(|it| it.split_once("-gfx"));
        let named = target.and_then(|(_, rest)| rest.split([':', '+', '"']).next());
        let own = C::NAMES[cpu.index()];
        match named.filter(|named| !named.starts_with(own.trim_start_matches("gfx"))) {
            Some(other) => Err(Error::new(format_args!("this text is for gfx{other}, not {own}"))),
            None => Ok(()),
        }
    }
}

/// The first two words of a line. A comma or a quote ends one.
fn words(line: &[u8]) -> [&str; 2] {
    let ends_word = |byte: &u8| byte.is_ascii_whitespace() || b",\";".contains(byte);
    let mut rest = &line[..memchr::memchr2(b'\n', b'\r', line).unwrap_or(line.len())];
    [(); 2].map(|()| {
        let word;
        rest = rest.trim_ascii_start();
        rest = rest.strip_prefix(b"\"").unwrap_or(rest);
        (word, rest) = rest.split_at(rest.iter().position(ends_word).unwrap_or(rest.len()));
        str::from_utf8(word).unwrap_or_default()
    })
}

fn starts_code(line: [&str; 2]) -> bool {
    match line {
        [".section", name] => name == ".text" || name.starts_with(".text."),
        [directive, _] => directive == ".text",
    }
}

/// Moves to the end of the line before the first later one that `is_wanted`, and says whether
/// there is one.
fn skip_lines_before(parser: &mut Parser<'_>, is_wanted: impl Fn([&str; 2]) -> bool) -> bool {
    while let Some(len) = memchr::memchr2(b'\n', b'\r', parser.rest()) {
        parser.advance(len);
        if is_wanted(words(&parser.rest()[1..])) {
            return true;
        }
        parser.advance(1);
    }
    parser.advance(parser.rest().len());
    false
}

fn text_since(parser: &Parser<'_>, start: usize) -> String {
    String::from_utf8_lossy(&parser.source()[start..parser.position()]).into()
}

impl Parse for Note {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        if parser.peek() != Some(b'.') {
            return Err(Mismatch);
        }
        let (start, line @ [directive, name]) = (parser.position(), words(parser.rest()));
        let is_resource = name.rsplit_once('.').is_some_and(|(_, last)| RESOURCES.contains(&last));
        let is_note = match directive {
            ".set" => is_resource,
            ".section" => starts_code(line),
            _ => NOTES.contains(&directive) || directive.starts_with(".cfi_"),
        };
        if let Some((_, end)) = BLOCKS.into_iter().find(|&(opening, _)| opening == directive) {
            // A second opening ends the search, so that a text of them is not searched for each.
            let is_bound = |[word, _]: [&str; 2]| word == end || word == directive;
            if !skip_lines_before(parser, is_bound) || words(&parser.rest()[1..])[0] != end {
                let span = start..start + directive.len();
                return Err(parser.invalid(span, format_args!("this has no `{end}`")));
            }
            parser.advance(1);
        } else if !is_note {
            return Err(Mismatch);
        }
        let end = parser.skip_statement();
        parser.seek(end);
        Ok(Self(text_since(parser, start)))
    }
}

impl Parse for OtherSection {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        if parser.peek() != Some(b'.') {
            return Err(Mismatch);
        }
        let (start, line @ [directive, name]) = (parser.position(), words(parser.rest()));
        let is_named = directive == ".section" && !name.is_empty() && !starts_code(line);
        if !is_named && !DATA_SECTIONS.contains(&directive) {
            return Err(Mismatch);
        }
        skip_lines_before(parser, starts_code);
        Ok(Self(text_since(parser, start)))
    }
}

impl Print for Note {
    fn print(&self, printer: &mut Printer<'_>) {
        printer.text(&self.0);
    }
}

impl Print for OtherSection {
    fn print(&self, printer: &mut Printer<'_>) {
        printer.text(&self.0);
    }
}
