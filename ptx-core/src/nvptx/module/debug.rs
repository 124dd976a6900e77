//! Line information and DWARF data.

use alloc::vec::Vec;

use super::lists::in_turn;
use super::{Node, Quoted, Verbatim};
use crate::bytes::Decoder;
use crate::nvptx::{Name, Type};
use crate::ptx_instr;

/// A source file, which `.loc` names by its index.
#[ptx_instr(operand, ".file <index> <path><modified?, <modified>><size?, <size>>")]
#[ptx_instr(ensure = (|it: &Self, _| in_turn(it.modified.is_some(), it.size.is_some())))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct File {
    /// Its number.
    pub index: u32,
    /// Its path.
    pub path: Quoted,
    /// When it last changed, in seconds since 1970.
    pub modified: Option<u64>,
    /// Its size in bytes, which needs [`modified`](Self::modified) before it.
    pub size: Option<u64>,
}

/// A position in a source file.
#[ptx_instr(operand, "<file> <line> <column>")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SourcePosition {
    /// The index of a [`File`].
    pub file: u32,
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u32,
}

impl From<[u32; 3]> for SourcePosition {
    fn from([file, line, column]: [u32; 3]) -> Self {
        Self { file, line, column }
    }
}

/// Where the instructions after it came from.
#[ptx_instr(operand, ".loc <position><inlined?, <inlined>>")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Loc {
    /// Their position.
    pub position: SourcePosition,
    /// The call that they were inlined at.
    pub inlined: Option<Inlined>,
}

/// The part of a [`Loc`] that tells of an inlined function.
#[ptx_instr(operand, "function_name <function_name>, inlined_at <at>")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Inlined {
    /// Where its name lies in `.debug_str`.
    pub function_name: DebugAddress,
    /// The position of the call, which an earlier `.loc` must have named.
    pub at: SourcePosition,
}

/// A label or a section, and an offset from it.
#[ptx_instr(operand, "<label><offset?+<offset>>")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DebugAddress {
    /// Where it starts from.
    pub label: DebugLabel,
    /// The bytes that are added.
    pub offset: u64,
}

/// What debug data can point at.
#[ptx_instr(data)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DebugLabel {
    /// A label, a variable or a function.
    Name(Name),
    /// The start of a section, by its name without the dot.
    Section(Name),
}

/// `.section .debug_info { .. }`.
#[ptx_instr(data)]
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    /// Its name without the dot, such as `debug_info`.
    pub name: Name,
    /// What it holds.
    pub lines: Vec<Node<SectionLine>>,
}

impl Section {
    /// An empty section. The name has no dot.
    pub fn new(name: Name) -> Self {
        Self { name, lines: Vec::new() }
    }
}

/// A line of a [`Section`]. A type is one of `.b8`, `.b16`, `.b32` and `.b64`.
#[ptx_instr(data, decoded = Self::decoded)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SectionLine {
    /// `name:`.
    Label(Name),
    /// `.b8 1, 2`. The parser joins neighbouring lines of bytes that have no comments.
    Bytes(Vec<u8>),
    /// `.b32 1, -2`: numbers that are wider or negative.
    Numbers(Type, Vec<i128>),
    /// `.b64 label+4`.
    Address(Type, DebugAddress),
    /// `.b32 end-start`: the distance between two labels.
    Difference(Type, Name, Name),
    /// Nothing: it holds comments that no line follows.
    Empty,
}

impl SectionLine {
    fn decoded(&self, _: &mut Decoder<'_>) -> Result<(), &'static str> {
        let is_data = |ty| matches!(ty, Type::B8 | Type::B16 | Type::B32 | Type::B64);
        let is_literal = |number: &i128| u64::try_from(number.unsigned_abs()).is_ok();
        let has_text = match *self {
            Self::Bytes(ref bytes) => !bytes.is_empty(),
            Self::Numbers(ty, ref numbers) => {
                is_data(ty) && !numbers.is_empty() && numbers.iter().all(is_literal)
            }
            Self::Address(ty, _) | Self::Difference(ty, ..) => is_data(ty),
            Self::Label(_) | Self::Empty => true,
        };
        if has_text { Ok(()) } else { Err("line of a section") }
    }
}

/// The text of a compiler's intermediate form.
#[ptx_instr(data)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct CodeBlock {
    /// The name of its language.
    pub language: Quoted,
    /// The index of the [`File`] that stands for it.
    pub file: u32,
    /// Its lines. One that would end the block, `.source_end`, is printed with a space inside.
    pub lines: Vec<Verbatim>,
}

impl CodeBlock {
    /// The block of `source`.
    pub fn new(language: impl Into<Quoted>, file: u32, source: &str) -> Self {
        Self { language: language.into(), file, lines: source.lines().map(Verbatim::new).collect() }
    }
}
