//! The registers in which one thread holds its part of a matrix.

use alloc::format;
use alloc::string::String;

use crate::nvptx::isa::{MmaKind, MmaShape};
use crate::nvptx::quoted::Quoted;
use crate::nvptx::rules::{Declaration, Either, Scope, Shape, Value, reg, value};
use crate::nvptx::{Operand, Type, Vector, VectorSize};
use crate::rules::Constraint;

const WARP: usize = 32;

/// The registers that ptxas takes for a fragment. Untyped ones always do.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holder {
    /// Any of 32 bits, and predicates.
    Any,
    Untyped,
    Integers,
    Halves,
    Floats,
    /// Any of 64 bits.
    Doubles,
}

impl Holder {
    /// What holds elements of this type, in most instructions.
    pub fn of(ty: Type) -> Self {
        match ty {
            Type::F16 => Self::Halves,
            Type::F32 => Self::Floats,
            Type::F64 => Self::Doubles,
            Type::S32 => Self::Integers,
            Type::Bf16 | Type::Tf32 => Self::Untyped,
            _ => Self::Any,
        }
    }

    fn untyped(self) -> Type {
        if self == Self::Doubles { Type::B64 } else { Type::B32 }
    }

    /// Whether it takes a fragment whose elements are all alike.
    fn takes(self, element: Element) -> bool {
        match (self, element) {
            (Self::Doubles, _) | (Self::Any, Element::Register(_) | Element::Single) => true,
            (Self::Integers, Element::Integer) => true,
            (Self::Floats, Element::Single | Element::Double) => true,
            (Self::Integers, Element::Register(ty)) if ty.is_integer() => true,
            (Self::Halves, Element::Register(Type::F16x2)) => true,
            (Self::Floats, Element::Register(Type::F32)) => true,
            (_, element) => element == Element::Register(Type::B32),
        }
    }

    fn expectation(self) -> &'static str {
        match self {
            Self::Any => "a register of 32 bits",
            Self::Untyped => "a .b32 register",
            Self::Integers => "a .b32, .u32 or .s32 register",
            Self::Halves => "a .b32 or .f16x2 register",
            Self::Floats => "a .b32 or .f32 register",
            Self::Doubles => "a register of 64 bits",
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Element {
    Register(Type),
    Integer,
    Single,
    Double,
}

impl Element {
    fn of(operand: &Operand, scope: &mut Scope) -> Option<Self> {
        match operand {
            Operand::F32(_) => Some(Self::Single),
            Operand::F64(_) => Some(Self::Double),
            _ if operand.as_int().is_some() => Some(Self::Integer),
            _ => register_shape(operand, scope).map(|shape| Self::Register(shape.ty)),
        }
    }
}

/// The type of a declared register. A special register counts as untyped.
pub(super) fn register_shape(operand: &Operand, scope: &mut Scope) -> Option<Shape> {
    match operand {
        Operand::Reg(register) => {
            let shape = scope.register(register).ok()?;
            let untyped = register.special().and(Type::untyped(shape.ty.bits()));
            Some(Shape { ty: untyped.unwrap_or(shape.ty), ..shape })
        }
        Operand::Symbol(name) => match scope.symbol(name) {
            Ok(Declaration::Register(shape)) => Some(*shape),
            _ => None,
        },
        _ => None,
    }
}

/// The length of a vector in braces or of a vector register.
pub(super) fn lanes(operand: &Operand, scope: &mut Scope) -> Option<usize> {
    let of_register = || Some(register_shape(operand, scope)?.vector.lanes()).filter(|&n| n > 1);
    operand.as_vector().map(<[_]>::len).or_else(of_register)
}

/// So many registers in braces, or a vector register.
#[derive(Clone, Copy)]
pub(super) struct Fragment {
    holder: Holder,
    registers: usize,
    is_result: bool,
    takes_sinks: bool,
    takes_components: bool,
}

/// So many registers of any 32-bit type.
pub(super) fn words(registers: usize) -> Fragment {
    Fragment {
        holder: Holder::Any,
        registers,
        is_result: false,
        takes_sinks: false,
        takes_components: true,
    }
}

/// The registers that hold so many elements of the type `ty`.
pub(super) fn fragment(elements: usize, ty: Type) -> Fragment {
    packed(elements, ty.bits(), Holder::of(ty))
}

fn packed(elements: usize, bits: u32, holder: Holder) -> Fragment {
    let registers = (elements * bits as usize).div_ceil(holder.untyped().bits() as usize);
    words(registers).held_in(holder)
}

impl Fragment {
    pub fn held_in(self, holder: Holder) -> Self {
        Self { holder, ..self }
    }

    /// Takes `_` for some elements, and no literals.
    pub fn result(self) -> Self {
        Self { takes_sinks: true, ..self.whole_result() }
    }

    /// Takes registers only, and each once.
    pub fn whole_result(self) -> Self {
        Self { is_result: true, ..self }
    }

    /// Takes no `v.x`.
    pub fn without_components(self) -> Self {
        Self { takes_components: false, ..self }
    }

    fn elements(self, elements: &[Operand], scope: &mut Scope) -> Result<(), String> {
        if elements.len() != self.registers {
            return Err(format!("this is a vector of {}; {}", elements.len(), self.expectation()));
        }
        let of_type =
            |ty| if self.is_result { reg(ty).sink_if(self.takes_sinks) } else { value(ty) };
        let mut fits = |ty| of_type(ty).vector(self.registers).check(elements, scope);
        fits(self.holder.untyped()).or_else(|message| match self.holder {
            Holder::Any => fits(Type::Pred).or(Err(message)),
            Holder::Floats | Holder::Doubles if elements.iter().all(is_float) => {
                fits(Type::F64).or(Err(message))
            }
            _ => Err(message),
        })?;
        let mut registers = elements.iter().filter_map(Operand::as_reg);
        if !self.takes_components
            && let Some(part) = registers.clone().find(|it| it.component().is_some())
        {
            return Err(format!("{} is a component; expected a scalar register", Quoted(part)));
        }
        let mut seen = hashbrown::HashSet::new();
        if self.is_result
            && !self.takes_sinks
            && let Some(twice) = registers.find(|&register| !seen.insert(register))
        {
            return Err(format!("{} stands twice; each result needs its own", Quoted(twice)));
        }
        // A mixture counts as untyped.
        let mut kinds = elements.iter().filter_map(|operand| Element::of(operand, scope));
        match (kinds.next(), elements.iter().find(|operand| !operand.is_sink())) {
            (Some(first), Some(operand))
                if !self.holder.takes(first) && kinds.all(|kind| kind == first) =>
            {
                Err(self.mismatch(operand))
            }
            _ => Ok(()),
        }
    }

    #[cold]
    fn mismatch(self, operand: &Operand) -> String {
        format!("{} does not fit; {}", Quoted(operand), self.expectation())
    }

    fn expectation(self) -> String {
        format!("expected a vector of {}, each {}", self.registers, self.holder.expectation())
    }
}

fn is_float(operand: &Operand) -> bool {
    matches!(operand, Operand::F32(_) | Operand::F64(_))
}

impl Constraint<Operand, Scope> for Fragment {
    fn check(&self, operand: &Operand, scope: &mut Scope) -> Result<(), String> {
        if let Some(elements) = operand.as_vector() {
            return self.elements(elements, scope);
        }
        if let Operand::Reg(register) = operand {
            scope.register(register)?;
        }
        match register_shape(operand, scope) {
            Some(Shape { ty, vector })
                if vector != VectorSize::Scalar
                    && vector.lanes() == self.registers
                    && ty.bits() == self.holder.untyped().bits()
                    && self.holder.takes(Element::Register(ty)) =>
            {
                Ok(())
            }
            _ => Err(self.mismatch(operand)),
        }
    }
}

impl Constraint<Vector, Scope> for Fragment {
    fn check(&self, elements: &Vector, scope: &mut Scope) -> Result<(), String> {
        self.elements(elements, scope)
    }
}

/// A register of 32 bits. ptxas takes a predicate for one too.
pub(super) const fn any_register() -> Either<Value, Value> {
    reg(Type::B32).or(reg(Type::Pred))
}

/// 32 bits that may not be written as an integer.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Word {
    Scalar,
    /// ptxas takes a vector of any length for metadata and scale factors.
    OrVector,
}

impl Constraint<Operand, Scope> for Word {
    fn check(&self, operand: &Operand, scope: &mut Scope) -> Result<(), String> {
        match (operand, lanes(operand, scope)) {
            (_, Some(lanes)) if *self == Self::OrVector => words(lanes).check(operand, scope),
            (Operand::F32(_) | Operand::Offset(_), _) => {
                value(Type::B32).strict().check(operand, scope)
            }
            (Operand::Not(_), _) => value(Type::Pred).check(operand, scope),
            _ => any_register().check(operand, scope),
        }
    }
}

/// One of the matrices of `D = A * B + C`. D has the size of C.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Matrix {
    A,
    /// A with half of its elements left out.
    SparseA,
    B,
    C,
}

impl Matrix {
    /// How many elements each thread of a warp holds.
    fn share(self, shape: MmaShape) -> usize {
        let (m, n, k) = shape.dimensions();
        let elements = match self {
            Self::A => m * k,
            Self::SparseA => m * k / 2,
            Self::B => k * n,
            Self::C => m * n,
        };
        elements / WARP
    }
}

/// A fragment of `wmma`. Those of `.f16` factors have 16 elements in every shape.
pub(super) fn wmma_fragment(matrix: Matrix, shape: MmaShape, ty: Type) -> Fragment {
    match ty {
        Type::F16 if matrix != Matrix::C => fragment(16, ty),
        Type::S8 | Type::U8 => fragment(matrix.share(shape), ty).held_in(Holder::Integers),
        _ => fragment(matrix.share(shape), ty),
    }
}

/// A fragment of `mma`.
pub(super) fn mma_fragment(matrix: Matrix, shape: MmaShape, ty: Type) -> Fragment {
    // In this shape, each quarter of the warp has a product of its own.
    let products = if shape == MmaShape::M8n8k4 && ty != Type::F64 { 4 } else { 1 };
    // Floats of 6 and 4 bits are padded to a byte.
    let bits = if ty.is_float() { ty.bits().max(8) } else { ty.bits() };
    packed(matrix.share(shape) * products, bits, Holder::of(ty))
}

/// A factor of a block-scaled `mma`.
pub(super) fn scaled_fragment(matrix: Matrix, shape: MmaShape, kind: MmaKind) -> Fragment {
    let bits = if kind == MmaKind::Mxf8f6f4 { 8 } else { 4 };
    packed(matrix.share(shape), bits, Holder::Untyped)
}
