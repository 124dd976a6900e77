//! What stands in the body of a function.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Not;

use super::lists::one_or_more;
use super::{
    Alias, Directive, FunctionHead, FunctionKind, Loc, Node, Opaque, Param, Quoted, SourcePosition,
    TargetDirective, Variables,
};
use crate::bytes::Decoder;
use crate::nvptx::isa::Inst;
use crate::nvptx::{Name, Reg};
use crate::ptx_instr;
use crate::registers::{Access, Registers, VisitPart, VisitPartMut};

/// One step of a body.
///
/// A body is flat: a nested scope is what lies between an [`Open`](Self::Open) and its
/// [`Close`](Self::Close). So a pass can cut a body anywhere, and no depth needs recursion.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Statement<I = Inst> {
    /// An instruction.
    Instruction(Guarded<I>),
    /// An instruction that the set does not know.
    Opaque(Guarded<Opaque>),
    /// `name:`, which the whole of its scope can branch to.
    Label(Name),
    /// `{`.
    Open,
    /// `}`.
    Close,
    /// Registers, a call's parameters or other variables.
    Variables(Variables),
    /// `.loc`.
    Loc(Loc),
    /// `.loc_intermediate`: a position in a compiler's intermediate text.
    IntermediateLoc(SourcePosition),
    /// `.pragma`.
    Pragma(Pragma),
    /// `name: .branchtargets`.
    BranchTargets(BranchTargets),
    /// `name: .calltargets`.
    CallTargets(CallTargets),
    /// `name: .callprototype`.
    CallPrototype(Box<CallPrototype>),
    /// A device function that is defined later or elsewhere.
    Declaration(Box<FunctionHead>),
    /// `.alias`.
    Alias(Alias),
    /// `.target`, which changes the target for the rest of the module.
    Target(TargetDirective),
    /// Nothing. It holds comments that no statement follows, or those of one that was removed.
    Empty,
}

impl<I> Statement<I> {
    /// An instruction with no guard.
    pub fn instruction(instruction: impl Into<I>) -> Self {
        Self::Instruction(Guarded { guard: None, instruction: instruction.into() })
    }

    /// An instruction under a guard.
    pub fn guarded(guard: Guard, instruction: impl Into<I>) -> Self {
        Self::Instruction(Guarded { guard: Some(guard), instruction: instruction.into() })
    }

    /// The instruction and its guard, if this is a known instruction.
    pub fn as_instruction(&self) -> Option<&Guarded<I>> {
        match self {
            Self::Instruction(instruction) => Some(instruction),
            _ => None,
        }
    }

    /// As [`as_instruction`](Self::as_instruction), to change it.
    pub fn as_instruction_mut(&mut self) -> Option<&mut Guarded<I>> {
        match self {
            Self::Instruction(instruction) => Some(instruction),
            _ => None,
        }
    }
}

macro_rules! statements {
    ($($variant:ident($ty:ty)),*) => {$(
        impl<I> From<$ty> for Statement<I> {
            fn from(statement: $ty) -> Self {
                Self::$variant(statement.into())
            }
        }
    )*};
}
statements!(
    Instruction(Guarded<I>),
    Variables(Variables),
    Loc(Loc),
    Pragma(Pragma),
    BranchTargets(BranchTargets),
    CallTargets(CallTargets),
    CallPrototype(CallPrototype)
);

/// An instruction, and the predicate that it runs under.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Guarded<I = Inst> {
    /// `@%p1` or `@!%p1`. With none, it always runs.
    pub guard: Option<Guard>,
    /// The instruction.
    pub instruction: I,
}

/// The guard comes first and is a use. Under it, a def is [partial](Access::PartialDef).
impl<I: Registers<Reg>> Registers<Reg> for Guarded<I> {
    fn visit_parts(&self, access: Access, visit: VisitPart<'_, Reg>) {
        let Some(guard) = &self.guard else { return self.instruction.visit_parts(access, visit) };
        visit(guard.predicate(), Access::Use);
        self.instruction.visit_parts(access, &mut |part, access| visit(part, access.partial()));
    }

    fn visit_parts_mut(&mut self, access: Access, visit: VisitPartMut<'_, Reg>) {
        let Some(guard) = &mut self.guard else {
            return self.instruction.visit_parts_mut(access, visit);
        };
        visit(guard.predicate_mut(), Access::Use);
        self.instruction.visit_parts_mut(access, &mut |part, access| visit(part, access.partial()));
    }

    fn visit(&self, access: Access, visit: &mut dyn FnMut(&Reg, Access)) {
        let Some(guard) = &self.guard else { return self.instruction.visit(access, visit) };
        visit(guard.predicate(), Access::Use);
        self.instruction.visit(access, &mut |reg, access| visit(reg, access.partial()));
    }

    fn visit_mut(&mut self, access: Access, visit: &mut dyn FnMut(&mut Reg, Access)) {
        let Some(guard) = &mut self.guard else { return self.instruction.visit_mut(access, visit) };
        visit(guard.predicate_mut(), Access::Use);
        self.instruction.visit_mut(access, &mut |reg, access| visit(reg, access.partial()));
    }
}

/// `@%p1` or `@!%p1`. `!guard` is its opposite.
// Boxed, since most instructions have none.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Guard(Box<(Reg, bool)>);

impl Guard {
    /// `@predicate`.
    pub fn when(predicate: Reg) -> Self {
        Self(Box::new((predicate, false)))
    }

    /// `@!predicate`.
    pub fn unless(predicate: Reg) -> Self {
        !Self::when(predicate)
    }

    /// The register that is tested.
    pub fn predicate(&self) -> &Reg {
        &self.0.0
    }

    /// As [`predicate`](Self::predicate), to change it.
    pub fn predicate_mut(&mut self) -> &mut Reg {
        &mut self.0.0
    }

    /// Whether the instruction runs when the predicate is false.
    pub fn is_negated(&self) -> bool {
        self.0.1
    }
}

impl Not for Guard {
    type Output = Self;

    fn not(mut self) -> Self {
        self.0.1 ^= true;
        self
    }
}

/// Hints to the assembler, such as `"nounroll"`.
#[ptx_instr(operand, ".pragma <hints*>;", no_bits)]
#[ptx_instr(ensure = (|it: &Self, _| one_or_more(&it.hints, "`.pragma` needs a string")))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pragma {
    /// One or more strings.
    pub hints: Vec<Quoted>,
}

impl From<&str> for Pragma {
    fn from(hint: &str) -> Self {
        Self::new([Quoted::new(hint)])
    }
}

/// The table of a `brx.idx`.
#[ptx_instr(operand, "<name>: .branchtargets <labels*>;")]
#[ptx_instr(ensure = (|it: &Self, _| one_or_more(&it.labels, "this needs a label")))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BranchTargets {
    /// The table's name.
    pub name: Name,
    /// Its entries, in the order of their indexes.
    pub labels: Vec<BranchTarget>,
}

impl BranchTargets {
    /// Every label, with ranges written out. A range in a module that is not valid can be huge.
    pub fn names(&self) -> impl Iterator<Item = Name> + '_ {
        self.labels.iter().flat_map(|target| {
            let (label, range) = match target {
                BranchTarget::Label(label) => (Some(label.clone()), None),
                BranchTarget::Range(prefix, count) => (None, Some((prefix, *count))),
            };
            let numbered = range.into_iter().flat_map(|(prefix, count)| {
                (0..count).filter_map(move |n| Name::new(&alloc::format!("{prefix}{n}")).ok())
            });
            label.into_iter().chain(numbered)
        })
    }
}

/// An entry of [`BranchTargets`].
#[ptx_instr(operand)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BranchTarget {
    /// One label.
    Label(Name),
    /// `L<3>`: the labels `L0`, `L1` and `L2`.
    #[ptx_instr("<0><lt><1><gt>")]
    Range(Name, u32),
}

impl From<Name> for BranchTarget {
    fn from(label: Name) -> Self {
        Self::Label(label)
    }
}

/// The functions that an indirect `call` can reach.
#[ptx_instr(operand, "<name>: .calltargets <functions*>;")]
#[ptx_instr(ensure = (|it: &Self, _| one_or_more(&it.functions, "this needs a function")))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct CallTargets {
    /// The list's name.
    pub name: Name,
    /// The functions.
    pub functions: Vec<Name>,
}

/// The signature of what an indirect `call` reaches.
#[ptx_instr(data, decoded = Self::decoded)]
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CallPrototype {
    /// The prototype's name.
    pub name: Name,
    /// What the callee returns.
    pub results: Vec<Node<Param>>,
    /// What it takes.
    pub params: Vec<Node<Param>>,
    /// `.noreturn` and the `.abi_preserve` directives.
    pub directives: Vec<Node<Directive>>,
}

impl CallPrototype {
    /// The prototype `name`, with no directives.
    pub fn new(
        name: Name,
        results: impl IntoIterator<Item = Param>,
        params: impl IntoIterator<Item = Param>,
    ) -> Self {
        let results = results.into_iter().map(Node::new).collect();
        let params = params.into_iter().map(Node::new).collect();
        Self { name, results, params, directives: Vec::new() }
    }

    fn decoded(&self, _: &mut Decoder<'_>) -> Result<(), &'static str> {
        Directive::check_kind(&self.directives, FunctionKind::Device)
    }
}
