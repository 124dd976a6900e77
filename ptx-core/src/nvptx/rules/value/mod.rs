//! Constraints on operands that hold a value of some type.

mod scalar;
mod vector;
mod wording;

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::Scope;
use crate::nvptx::{Imm, Operand, Reg, Type, Vector, VectorSize};
use crate::rules::Constraint;

/// What an operand may be. [`reg`], [`value`] and [`imm`] start one, and its methods refine it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Value {
    ty: Type,
    /// The constants below.
    options: u16,
    /// `None` if braces are refused.
    lanes: Option<u16>,
    step: u32,
    min: i64,
    max: i64,
    among: &'static [i64],
}

const REGISTER: u16 = 1;
const LITERAL: u16 = 1 << 1;
const WIDER: u16 = 1 << 2;
const SINK: u16 = 1 << 3;
const SPECIAL: u16 = 1 << 4;
const SYMBOL: u16 = 1 << 5;
const STRICT: u16 = 1 << 6;
const PACKED: u16 = 1 << 7;
/// A modifier such as `.v4` gives the number of lanes.
const SIZED_BY_MODIFIER: u16 = 1 << 8;

/// A declared register that fits `ty`: one of its width, and either untyped or of its kind.
#[inline]
pub const fn reg(ty: Type) -> Value {
    Value { ty, options: REGISTER, lanes: None, step: 1, min: i64::MIN, max: i64::MAX, among: &[] }
}

/// A source of the type `ty`: such a register, a literal, a sum like `%r1+4` or `table+4`, a
/// function's name, or for a predicate `!%p1`.
#[inline]
pub const fn value(ty: Type) -> Value {
    reg(ty).with(LITERAL, true)
}

/// A predicate source: `%p1`, `!%p1` or an integer.
#[inline]
pub const fn pred() -> Value {
    value(Type::Pred)
}

/// An integer literal.
#[inline]
pub const fn any_imm() -> Value {
    Value { options: LITERAL, ..reg(Type::S64) }
}

/// An integer literal in `range`.
#[inline]
pub const fn imm(range: RangeInclusive<i64>) -> Value {
    any_imm().range(range)
}

/// One of these integer literals.
#[inline]
pub const fn imm_in(values: &'static [i64]) -> Value {
    any_imm().among(values)
}

/// The length that [`Value::vector`] takes: a number or a modifier.
pub trait Lanes {
    /// Whether the instruction says it with `.v2`, `.v4` or `.v8`, which a message can then suggest.
    const IS_MODIFIER: bool = false;

    /// The number of elements.
    fn count(self) -> usize;
}

impl Lanes for usize {
    #[inline]
    fn count(self) -> usize {
        self
    }
}

impl Lanes for VectorSize {
    const IS_MODIFIER: bool = true;

    #[inline]
    fn count(self) -> usize {
        self.lanes()
    }
}

macro_rules! options {
    ($($(#[$doc:meta])* $name:ident, $name_if:ident: $option:ident;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub const fn $name(self) -> Self {
            self.with($option, true)
        }

        #[doc = concat!("[`", stringify!($name), "`](Self::", stringify!($name), "), if `applies`.")]
        #[inline]
        pub const fn $name_if(self, applies: bool) -> Self {
            self.with($option, applies)
        }
    )*};
}

impl Value {
    options! {
        /// Takes a wider register too, as `ld`, `st` and `cvt` do for the types that registers have.
        wider, wider_if: WIDER;
        /// Takes `_` too: for a scalar, or for some elements of a vector but not all.
        sink, sink_if: SINK;
        /// Takes a special register too, as `mov` and `cvt` do for integers.
        special, special_if: SPECIAL;
        /// Takes the address of a variable or of an element too, as `mov` does.
        symbol, symbol_if: SYMBOL;
    }

    /// For an operand whose type no modifier gives, such as a shift count. It takes no `.f16x2`
    /// register for an integer, no function, and no sum on a register of another width.
    #[inline]
    pub const fn strict(self) -> Self {
        self.with(STRICT, true)
    }

    /// Wants this many such values: in braces, or as a vector register. One may be bare too.
    #[inline]
    pub fn vector<L: Lanes>(self, lanes: L) -> Self {
        let lanes = Some(lanes.count().try_into().unwrap_or(u16::MAX));
        Self { lanes, ..self.with(SIZED_BY_MODIFIER, L::IS_MODIFIER) }
    }

    /// As [`vector`](Self::vector), but a single value must stand without braces.
    #[inline]
    pub fn alone_or_vector(self, size: VectorSize) -> Self {
        let vector = self.vector(size);
        Self { lanes: vector.lanes.filter(|_| size != VectorSize::Scalar), ..vector }
    }

    /// If the type is untyped, takes a vector of 1, 2 or 4 parts that fill it too, as `mov` does.
    #[inline]
    pub const fn packed(self) -> Self {
        self.with(PACKED, self.ty.is_untyped())
    }

    /// An integer literal must lie in `range`.
    #[inline]
    pub const fn range(self, range: RangeInclusive<i64>) -> Self {
        Self { min: *range.start(), max: *range.end(), ..self }
    }

    /// An integer literal must be a multiple of `step`.
    #[inline]
    pub const fn multiple_of(self, step: u32) -> Self {
        Self { step, ..self }
    }

    /// An integer literal must be one of `values`.
    #[inline]
    pub const fn among(self, values: &'static [i64]) -> Self {
        Self { among: values, ..self }
    }

    /// This or `other`. If neither holds, the message is this one's.
    #[inline]
    pub const fn or<B>(self, other: B) -> Either<Self, B> {
        Either(self, other)
    }

    #[inline]
    const fn with(self, option: u16, applies: bool) -> Self {
        Self { options: if applies { self.options | option } else { self.options }, ..self }
    }

    #[inline]
    fn has(&self, option: u16) -> bool {
        self.options & option != 0
    }

    /// How many values it wants.
    #[inline]
    fn lanes(&self) -> usize {
        self.lanes.map_or(1, usize::from)
    }
}

impl Constraint<Operand, Scope> for Value {
    fn check(&self, operand: &Operand, scope: &mut Scope) -> Result<(), String> {
        match operand {
            Operand::Reg(reg) => self.check(reg, scope),
            Operand::Int(value) => self.check(&Imm(*value), scope),
            Operand::Vector(elements) => self.elements(elements, scope),
            _ => self.rare_operand(operand, scope),
        }
    }
}

impl Constraint<Reg, Scope> for Value {
    fn check(&self, reg: &Reg, scope: &mut Scope) -> Result<(), String> {
        match scope.declared_numbered(reg) {
            Some(shape) if self.takes_shape(shape) => Ok(()),
            _ => self.any_register(reg, scope),
        }
    }
}

impl Constraint<Imm, Scope> for Value {
    fn check(&self, value: &Imm, _: &mut Scope) -> Result<(), String> {
        self.integer(value.0)
    }
}

macro_rules! on_lists {
    ($($ty:ty),*) => {$(
        impl Constraint<$ty, Scope> for Value {
            fn check(&self, elements: &$ty, scope: &mut Scope) -> Result<(), String> {
                self.elements(elements, scope)
            }
        }
    )*};
}
on_lists!(Vector, [Operand], Vec<Operand>, Box<[Operand]>, Box<Vector>);

macro_rules! on_boxes {
    ($($ty:ty),*) => {$(
        impl Constraint<Box<$ty>, Scope> for Value {
            fn check(&self, operand: &Box<$ty>, scope: &mut Scope) -> Result<(), String> {
                self.check(&**operand, scope)
            }
        }
    )*};
}
on_boxes!(Operand, Reg);

/// Two constraints of which one must hold, made by [`Value::or`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Either<A, B>(A, B);

impl<T: ?Sized, A: Constraint<T, Scope>, B: Constraint<T, Scope>> Constraint<T, Scope>
    for Either<A, B>
{
    fn check(&self, operand: &T, scope: &mut Scope) -> Result<(), String> {
        self.0
            .check(operand, scope)
            .or_else(|message| self.1.check(operand, scope).or(Err(message)))
    }
}
