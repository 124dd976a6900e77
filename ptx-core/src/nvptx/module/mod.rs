//! Whole PTX modules: everything around the instructions, typed.
//!
//! ```
//! use ptx_core::nvptx::module::{Module, Statement};
//!
//! let mut module = Module::parse(
//!     ".version 8.0 .target sm_80 .address_size 64
//!      .entry idle() { .reg .b32 t; mov.u32 t, 0x10; /* unused */ ret; }",
//! )?;
//! assert_eq!(module.validate(), []);
//!
//! let idle = module.functions_mut().next().unwrap();
//! idle.body[1].value = Statement::Empty;
//! assert!(module.to_string().ends_with("{\n\t.reg .b32 t;\n\t/* unused */\n\tret;\n}\n"));
//! # Ok::<(), ptx_core::nvptx::module::ParseErrors>(())
//! ```
//!
//! A [`Module`] is a header and a list of [`Item`]s, and a [`Function`]'s body is a flat list of
//! [`Statement`]s. Each stands in a [`Node`] with its [`Comment`]s and its [`Place`].

mod bytes;
mod comment;
mod debug;
mod function;
mod header;
mod lists;
mod metadata;
mod node;
mod opaque;
mod parse;
mod print;
pub(super) mod repeats;
mod statement;
mod text;
mod variable;

use alloc::vec::Vec;

pub use comment::{Comment, CommentStyle};
pub use debug::{
    CodeBlock, DebugAddress, DebugLabel, File, Inlined, Loc, Section, SectionLine, SourcePosition,
};
pub use function::{
    Alias, Dimensions, Directive, Function, FunctionHead, FunctionKind, Language, MAX_SCOPE_DEPTH,
    Param, Pointee,
};
pub use header::{AddressSize, TargetDirective, TextureMode};
pub use metadata::{Metadata, MetadataEntry, MetadataValue};
pub use node::{Node, Place};
pub use opaque::Opaque;
pub use parse::{ParseErrors, ParseOptions, Reading};
pub use statement::{
    BranchTarget, BranchTargets, CallPrototype, CallTargets, Guard, Guarded, Pragma, Statement,
};
pub use text::{Quoted, Verbatim};
pub use variable::{
    Declarator, Extent, Field, FieldName, FieldValue, Initializer, Linkage, MAX_INITIALIZER_DEPTH,
    SamplerMode, Storage, SymbolAddress, Uuid, Variables,
};

use super::Target;
use super::isa::Inst;
pub use super::validate::{Finding, FindingKind};
use crate::print::Version;
use crate::ptx_instr;

/// A PTX module whose instructions are of the set `I`.
///
/// It displays as PTX in one canonical layout, and has portable bytes, which hold all but places.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Module<I = Inst> {
    /// `.version`, with the comments that open the file.
    pub version: Node<Version>,
    /// `.target`.
    pub target: Node<TargetDirective>,
    /// `.address_size`, if it is stated.
    pub address_size: Option<Node<AddressSize>>,
    /// What follows the header. A name must be declared before it is used.
    pub items: Vec<Node<Item<I>>>,
}

impl<I> Module<I> {
    /// A module with 64-bit addresses and no items.
    pub fn new(version: Version, target: Target) -> Self {
        Self {
            version: Node::new(version),
            target: Node::new(TargetDirective::new(target)),
            address_size: Some(Node::new(AddressSize::Bits64)),
            items: Vec::new(),
        }
    }

    /// Appends an item, and returns it so that it can be given comments.
    pub fn push(&mut self, item: impl Into<Item<I>>) -> &mut Node<Item<I>> {
        node::push(&mut self.items, item.into())
    }

    /// The kernels and device functions that have a body.
    pub fn functions(&self) -> impl Iterator<Item = &Function<I>> {
        self.items.iter().filter_map(|item| match &item.value {
            Item::Function(function) => Some(function),
            _ => None,
        })
    }

    /// As [`functions`](Self::functions), to change them.
    pub fn functions_mut(&mut self) -> impl Iterator<Item = &mut Function<I>> {
        self.items.iter_mut().filter_map(|item| match &mut item.value {
            Item::Function(function) => Some(function),
            _ => None,
        })
    }
}

/// What stands in a module after its header.
#[ptx_instr(data)]
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Item<I = Inst> {
    /// A kernel or a device function, with its body.
    Function(Function<I>),
    /// A kernel or a device function that is defined later or elsewhere.
    Declaration(FunctionHead),
    /// Variables.
    Variables(Variables),
    /// `.alias`.
    Alias(Alias),
    /// `.pragma`.
    Pragma(Pragma),
    /// `.file`.
    File(File),
    /// `.section`: DWARF data.
    Section(Section),
    /// A line after `@@DWARF`, which held debug data before PTX 2.0.
    Dwarf(Verbatim),
    /// `.nv_intermediate_source_section`: the text that `.loc_intermediate` points into.
    IntermediateSource(Vec<CodeBlock>),
    /// `.metadata_section`.
    Metadata(Metadata),
    /// Nothing: it holds comments that no item follows.
    Empty,
}

macro_rules! items {
    ($($variant:ident($ty:ty)),*) => {$(
        impl<I> From<$ty> for Item<I> {
            fn from(item: $ty) -> Self {
                Self::$variant(item)
            }
        }
    )*};
}
items!(
    Function(Function<I>),
    Declaration(FunctionHead),
    Variables(Variables),
    Alias(Alias),
    Pragma(Pragma),
    File(File),
    Section(Section),
    Metadata(Metadata)
);
