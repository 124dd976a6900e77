//! Kernels and device functions.

use alloc::string::String;
use alloc::vec::Vec;

use super::lists::{in_turn, one_or_more};
use super::repeats::change_scope;
use super::{Guarded, Linkage, Node, Pragma, Statement, Storage, Uuid, node};
use crate::bytes::Decoder;
use crate::nvptx::isa::Inst;
use crate::nvptx::{Name, Names, Type, VectorSize};
use crate::ptx_instr;

/// How deeply the scopes of a function may nest.
pub const MAX_SCOPE_DEPTH: usize = 4096;

/// A kernel or a device function, with its body.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Function<I = Inst> {
    /// Its name, parameters and directives.
    pub head: FunctionHead,
    /// What stands between its outermost braces.
    pub body: Vec<Node<Statement<I>>>,
}

impl<I> Function<I> {
    /// A function with an empty body.
    pub fn new(head: FunctionHead) -> Self {
        Self { head, body: Vec::new() }
    }

    /// Appends a statement, and returns it so that it can be given comments.
    pub fn push(&mut self, statement: impl Into<Statement<I>>) -> &mut Node<Statement<I>> {
        node::push(&mut self.body, statement.into())
    }

    /// The known instructions with their guards, those of nested scopes included.
    pub fn instructions(&self) -> impl Iterator<Item = &Guarded<I>> {
        self.body.iter().filter_map(|statement| statement.as_instruction())
    }

    /// As [`instructions`](Self::instructions), to change them.
    pub fn instructions_mut(&mut self) -> impl Iterator<Item = &mut Guarded<I>> {
        self.body.iter_mut().filter_map(|statement| statement.as_instruction_mut())
    }
}

/// All of a function but its body.
#[ptx_instr(data, decoded = Self::decoded)]
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FunctionHead {
    /// Who else can see it. With none, only this module.
    pub linkage: Option<Linkage>,
    /// Whether it is a kernel.
    pub kind: FunctionKind,
    /// `.attribute(.unified(..))`: it has one address on all devices.
    pub unified: Option<Uuid>,
    /// What a device function returns.
    pub results: Vec<Node<Param>>,
    /// Its name.
    pub name: Name,
    /// What it takes.
    pub params: Vec<Node<Param>>,
    /// What follows the parameters. A device function's are printed in the order that PTX wants.
    pub directives: Vec<Node<Directive>>,
}

impl FunctionHead {
    /// `.visible .entry name()`.
    pub fn kernel(name: Name) -> Self {
        Self { linkage: Some(Linkage::Visible), kind: FunctionKind::Kernel, ..Self::device(name) }
    }

    /// `.func name()`.
    pub fn device(name: Name) -> Self {
        let (results, params, directives) = (Vec::new(), Vec::new(), Vec::new());
        let kind = FunctionKind::Device;
        Self { linkage: None, kind, unified: None, results, name, params, directives }
    }

    /// Sets the [`linkage`](field@Self::linkage).
    #[must_use]
    pub fn with_linkage(self, linkage: Linkage) -> Self {
        Self { linkage: Some(linkage), ..self }
    }

    /// Appends a result.
    #[must_use]
    pub fn with_result(mut self, result: Param) -> Self {
        self.results.push(result.into());
        self
    }

    /// Appends a parameter.
    #[must_use]
    pub fn with_param(mut self, param: Param) -> Self {
        self.params.push(param.into());
        self
    }

    /// Appends a directive.
    #[must_use]
    pub fn with_directive(mut self, directive: Directive) -> Self {
        self.directives.push(directive.into());
        self
    }

    /// This head without the directives that only a definition takes, to declare the function ahead.
    #[must_use]
    pub fn declaration(&self) -> Self {
        use Directive::{AbiPreserve, AbiPreserveControl, NoReturn};
        let mut head = self.clone();
        head.directives
            .retain(|it| matches!(it.value, NoReturn | AbiPreserve(_) | AbiPreserveControl(_)));
        head
    }

    /// Whether the host launches it.
    pub fn is_kernel(&self) -> bool {
        self.kind == FunctionKind::Kernel
    }

    /// Opens the scope of its body, with the parameters in it.
    pub(super) fn enter(&self, names: &mut Names) {
        names.enter();
        for param in self.results.iter().chain(&self.params) {
            if let Some(name) = &param.name {
                names.declare(name, param.storage == Storage::Reg);
            }
        }
    }

    fn decoded(&self, decoder: &mut Decoder<'_>) -> Result<(), &'static str> {
        change_scope(decoder, |names| names.declare(&self.name, false));
        Directive::check_kind(&self.directives, self.kind)
    }
}

/// Who calls a function.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FunctionKind {
    /// The host launches it.
    #[ptx_instr(".entry")]
    Kernel,
    /// Other PTX calls it.
    #[ptx_instr(".func")]
    Device,
}

/// A parameter or a result: `.param .align 8 .b8 pair[16]`.
#[ptx_instr(data)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Param {
    /// `.param`, or for a device function `.reg`.
    pub storage: Storage,
    /// Its alignment in bytes, if not its type's.
    pub align: Option<u32>,
    /// Whether it is a vector.
    pub vector: VectorSize,
    /// Its type.
    pub ty: Type,
    /// `.ptr`: what a kernel's parameter points to.
    pub pointee: Option<Pointee>,
    /// The alignment in bytes of what it points to.
    pub pointee_align: Option<u32>,
    /// Its name. A prototype's parameter may have none, written `_`.
    pub name: Option<Name>,
    /// Its length, if it is an array. 0 is `[]`, which takes any length.
    pub len: Option<u64>,
}

impl Param {
    /// `.param .ty name`.
    pub fn new(ty: Type, name: Name) -> Self {
        Self { name: Some(name), ..Self::unnamed(ty) }
    }

    /// `.reg .ty name`.
    pub fn register(ty: Type, name: Name) -> Self {
        Self { storage: Storage::Reg, ..Self::new(ty, name) }
    }

    /// `.param .ty _`.
    pub fn unnamed(ty: Type) -> Self {
        Self {
            storage: Storage::Param,
            align: None,
            vector: VectorSize::Scalar,
            ty,
            pointee: None,
            pointee_align: None,
            name: None,
            len: None,
        }
    }

    /// Sets the [`align`](field@Self::align)ment.
    #[must_use]
    pub fn with_align(self, align: u32) -> Self {
        Self { align: Some(align), ..self }
    }

    /// Makes it an array.
    #[must_use]
    pub fn with_len(self, len: u64) -> Self {
        Self { len: Some(len), ..self }
    }

    /// Makes it `.ptr .pointee .align align`.
    #[must_use]
    pub fn with_pointee(self, pointee: Pointee, align: u32) -> Self {
        Self { pointee: Some(pointee), pointee_align: Some(align), ..self }
    }
}

/// What follows `.ptr`.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pointee {
    /// Memory of any space.
    #[ptx_instr("")]
    Generic,
    /// Global memory.
    Global,
    /// Constant memory.
    Const,
    /// Shared memory.
    Shared,
    /// Local memory.
    Local,
    /// A texture.
    Texref,
    /// A sampler.
    Samplerref,
    /// A surface.
    Surfref,
}

/// What stands between a function's parameters and its body.
#[ptx_instr(operand)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Directive {
    /// The most threads that a block of this kernel has.
    #[ptx_instr(".maxntid <0>")]
    MaxThreads(Dimensions),
    /// The exact shape of its blocks.
    #[ptx_instr(".reqntid <0>")]
    RequiredThreads(Dimensions),
    /// The most registers that a thread may get.
    #[ptx_instr(".maxnreg <0>")]
    MaxRegisters(u32),
    /// The fewest blocks that should fit on a multiprocessor.
    #[ptx_instr(".minnctapersm <0>")]
    MinBlocksPerSm(u32),
    /// What [`MinBlocksPerSm`](Self::MinBlocksPerSm) replaced in PTX 2.0.
    #[ptx_instr(".maxnctapersm <0>")]
    MaxBlocksPerSm(u32),
    /// The bytes of per-block global memory that it needs.
    #[ptx_instr(".minperctamemory <0>")]
    MinPerBlockMemory(u32),
    /// The exact shape of its clusters, in blocks.
    #[ptx_instr(".reqnctapercluster <0>")]
    RequiredBlocksPerCluster(Dimensions),
    /// The most blocks that a cluster has.
    #[ptx_instr(".maxclusterrank <0>")]
    MaxClusterRank(u32),
    /// Its launch must state a cluster shape.
    #[ptx_instr(".explicitcluster")]
    ExplicitCluster,
    /// Its launch counts clusters and not blocks.
    #[ptx_instr(".blocksareclusters")]
    BlocksAreClusters,
    /// Hints for the whole kernel.
    Pragma(Pragma),
    /// This device function never returns.
    #[ptx_instr(".noreturn")]
    NoReturn,
    /// How many data registers survive a call of it.
    #[ptx_instr(".abi_preserve <0>")]
    AbiPreserve(u32),
    /// How many control registers do.
    #[ptx_instr(".abi_preserve_control <0>")]
    AbiPreserveControl(u32),
    /// The most registers for this function, without its callees.
    #[ptx_instr(".local_maxnreg <0>")]
    LocalMaxRegisters(u32),
    /// The languages that it was compiled from.
    #[ptx_instr(".language <0*>", ensure = Self::has_language)]
    Language(Vec<Language>),
}

impl Directive {
    pub(super) const LAST_RANK: u8 = 3;

    fn has_language(&self, _: ()) -> Result<(), String> {
        let Self::Language(languages) = self else { return Ok(()) };
        one_or_more(languages, "`.language` needs a language")
    }

    /// After a device function's parameters, a `.pragma` would read as the next item.
    pub(super) fn check_kind(all: &[Node<Self>], kind: FunctionKind) -> Result<(), &'static str> {
        let has_pragma = all.iter().any(|directive| matches!(directive.value, Self::Pragma(_)));
        if has_pragma && kind != FunctionKind::Kernel { Err("device function") } else { Ok(()) }
    }

    /// A device function takes its directives in the order of their ranks, and a kernel in any.
    pub(super) fn rank(&self, kind: FunctionKind) -> u8 {
        match self {
            _ if kind == FunctionKind::Kernel => 0,
            Self::NoReturn => 0,
            Self::LocalMaxRegisters(_) => 2,
            Self::Language(_) => Self::LAST_RANK,
            _ => 1,
        }
    }
}

/// A size in one, two or three dimensions.
#[ptx_instr(operand, "<x><y?, <y>><z?, <z>>")]
#[ptx_instr(ensure = (|it: &Self, _| in_turn(it.y.is_some(), it.z.is_some())))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dimensions {
    x: u32,
    y: Option<u32>,
    z: Option<u32>,
}

impl Dimensions {
    /// The three sizes, with 1 for those that are left out.
    pub fn sizes(self) -> [u32; 3] {
        [self.x, self.y.unwrap_or(1), self.z.unwrap_or(1)]
    }
}

impl From<u32> for Dimensions {
    fn from(x: u32) -> Self {
        Self { x, y: None, z: None }
    }
}

impl From<[u32; 2]> for Dimensions {
    fn from([x, y]: [u32; 2]) -> Self {
        Self { x, y: Some(y), z: None }
    }
}

impl From<[u32; 3]> for Dimensions {
    fn from([x, y, z]: [u32; 3]) -> Self {
        Self { x, y: Some(y), z: Some(z) }
    }
}

/// A source language, by the number that PTX gives it. It prints as its name if it has one.
#[ptx_instr(data)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Language(pub u32);

impl Language {
    pub(in crate::nvptx) const NAMES: [Option<&str>; 11] = [
        Some("unknown"),
        None,
        Some("nvsal"),
        Some("ptx"),
        Some("nvvm"),
        Some("cuda c++"),
        Some("cuda c++ tile"),
        Some("tile ir"),
        Some("python-cutile"),
        Some("fortran"),
        Some("optix"),
    ];

    /// The language that PTX calls `name`, such as `"cuda c++"`, in any case.
    pub fn named(name: &str) -> Option<Self> {
        let is_it =
            |known: &Option<&str>| known.is_some_and(|known| known.eq_ignore_ascii_case(name));
        (0..).zip(&Self::NAMES).find(|(_, known)| is_it(known)).map(|(number, _)| Self(number))
    }

    /// Its name in PTX.
    pub fn name(self) -> Option<&'static str> {
        *Self::NAMES.get(self.0 as usize)?
    }
}

/// A second name for a device function. Both must have been declared.
#[ptx_instr(operand, ".alias <name>, <original>;")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Alias {
    /// The new name.
    pub name: Name,
    /// The function that it stands for.
    pub original: Name,
}
