//! What a name can stand for.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use crate::nvptx::{Name, Space, Type, VectorSize};

/// What rules know about a declared name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Declaration {
    /// A register.
    Register(Shape),
    /// A variable or a parameter in a state space.
    Variable(Variable),
    /// A `.func`.
    Function(Arc<Signature>),
    /// An `.entry`.
    Kernel(Arc<Signature>),
    /// The label of a statement.
    Label,
    /// The label of a `.callprototype`.
    Prototype(Arc<Signature>),
    /// The label of `.calltargets`, with its functions.
    CallTargets(Callees),
    /// The label of `.branchtargets`.
    BranchTargets,
}

impl Declaration {
    /// Whether `.branchtargets` can list it.
    pub(in crate::nvptx) fn is_branch_target(&self) -> bool {
        matches!(self, Self::Label | Self::BranchTargets)
    }
}

/// What it is, for a message: "a .b32 register", "a label".
impl fmt::Display for Declaration {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Register(shape) => return write!(formatter, "a {shape} register"),
            Self::Variable(Variable { shape, .. }) if shape.ty.is_opaque() => {
                return write!(formatter, "a {shape} variable");
            }
            Self::Variable(Variable { space, .. }) => {
                return write!(formatter, "a {space} variable");
            }
            Self::Function(_) => "a function",
            Self::Kernel(_) => "a kernel",
            Self::Label => "a label",
            Self::Prototype(_) => "a prototype",
            Self::CallTargets(_) => "a list of call targets",
            Self::BranchTargets => "a list of branch targets",
        })
    }
}

/// The type of a register, or of a variable's elements: `.b32` or `.v4 .f32`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// The type of each component.
    pub ty: Type,
    /// How many components there are.
    pub vector: VectorSize,
}

impl Shape {
    /// Its size in memory, which is at least 1.
    pub fn bytes(self) -> u64 {
        u64::from(self.ty.bits().div_ceil(8).max(1)) * self.vector.lanes() as u64
    }
}

impl From<Type> for Shape {
    #[inline]
    fn from(ty: Type) -> Self {
        Self { ty, vector: VectorSize::Scalar }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = if self.vector == VectorSize::Scalar { "" } else { " " };
        write!(formatter, "{}{gap}{}", self.vector, self.ty)
    }
}

/// A variable or a parameter in a state space.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Variable {
    /// Where it lies.
    pub space: Space,
    /// Its type, or that of its elements.
    pub shape: Shape,
    /// Whether it has dimensions.
    pub is_array: bool,
    /// Its size in bytes, unless a dimension is left open.
    pub size: Option<u64>,
    /// Its `.align`, if it has one.
    pub align: Option<u32>,
    /// Whether it has `.attribute(.unified(..))`.
    pub is_unified: bool,
    /// Whose parameter it is.
    pub role: VariableRole,
    /// If it is an array initialised with functions alone, those functions.
    pub callees: Option<Callees>,
    /// Whether an earlier `call` has it among its results.
    pub has_result: bool,
}

impl Variable {
    /// A plain variable that is no array.
    pub fn new(space: Space, shape: impl Into<Shape>) -> Self {
        let shape = shape.into();
        let size = Some(u64::from(shape.ty.bits().div_ceil(8)) * shape.vector.lanes() as u64);
        Self {
            space,
            shape,
            is_array: false,
            size,
            align: None,
            is_unified: false,
            role: VariableRole::Plain,
            callees: None,
            has_result: false,
        }
    }
}

/// Where a [`Variable`] is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VariableRole {
    /// In a module or a body, as the `.param` variables of a call are too.
    Plain,
    /// Among a kernel's parameters.
    KernelParam,
    /// Among a function's parameters.
    FunctionParam,
    /// Among a function's results.
    FunctionResult,
}

/// The functions that a call through a register can reach: the first that has each signature.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Callees(pub Arc<Vec<(Name, Arc<Signature>)>>);

/// What a call passes and gets back. Each item is a register or a variable.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Signature {
    /// The results.
    pub results: Vec<Declaration>,
    /// The parameters.
    pub params: Vec<Declaration>,
    /// Whether it is `.noreturn`.
    pub no_return: bool,
}

impl Signature {
    /// The signature of a function that returns.
    pub fn new(results: Vec<Declaration>, params: Vec<Declaration>) -> Self {
        Self { results, params, no_return: false }
    }
}
