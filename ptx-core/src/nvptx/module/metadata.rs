//! Data for tools, which the assembler copies into its output.

use alloc::vec::Vec;

use super::Quoted;
use super::lists::one_or_more;
use crate::nvptx::Type;
use crate::ptx_instr;

/// `.metadata_section { .. }`.
#[ptx_instr(data)]
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Metadata {
    /// `.metadata_domain`: what the entries are for. 1 is `trace.mark`.
    pub domain: Option<u32>,
    /// The entries.
    pub entries: Vec<MetadataEntry>,
}

/// `.metadata 0 {"name", .b32 1}`.
#[ptx_instr(operand, ".metadata <index> {<name>, <values*>}")]
#[ptx_instr(ensure = (|it: &Self, _| one_or_more(&it.values, "a value must follow the name")))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MetadataEntry {
    /// Its number.
    pub index: u32,
    /// Its name.
    pub name: Quoted,
    /// One or more values.
    pub values: Vec<MetadataValue>,
}

/// A value of a [`MetadataEntry`].
#[ptx_instr(operand)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MetadataValue {
    /// A string.
    Text(Quoted),
    /// A number and its type.
    #[ptx_instr("<0> <1>")]
    Number(Type, u64),
    /// An earlier entry.
    #[ptx_instr(".metadata_index <0>")]
    Entry(u32),
}
