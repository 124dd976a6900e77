//! The operand that can be anything, and vectors of them.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

use super::constant::WARP_SIZE;
use super::{Address, Constant, Element, Imm, Name, Reg, SpecialReg};
use crate::print::{Print, Printer};
use crate::registers::{Access, Registers};

/// A source or a destination.
///
/// ```
/// use ptx_core::nvptx::{Operand, Reg};
///
/// assert_eq!(Operand::from(-0.0_f32).to_string(), "0f80000000");
/// assert_eq!(Operand::from([Reg::f(1), Reg::f(2)]).to_string(), "{%f1, %f2}");
/// assert_eq!("(1 << 5) | 2".parse(), Ok(Operand::Int(34)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Operand {
    /// A register.
    Reg(Reg),
    /// A negated predicate: `!%p1`.
    Not(Box<Reg>),
    /// An integer. One above `i64::MAX` has the same bits as a negative one.
    Int(i64),
    /// The bits of a single-precision float: `0f3F800000`.
    F32(u32),
    /// The bits of a double-precision float: `0d3FF0000000000000`, or a decimal number.
    F64(u64),
    /// The address of a variable or a function.
    Symbol(Name),
    /// A symbol or a register plus a constant: `table+4`.
    Offset(Box<Address>),
    /// The address of an element: `table[3]`.
    Element(Box<Element>),
    /// A result that is thrown away: `_`.
    Sink,
    /// Several operands in braces.
    Vector(Box<Vector>),
}

/// An instruction boxes an operand that it rarely has.
impl From<Reg> for Box<Operand> {
    fn from(reg: Reg) -> Self {
        Box::new(Operand::Reg(reg))
    }
}

impl Operand {
    /// `!predicate`.
    pub fn negated(predicate: impl Into<Reg>) -> Self {
        Self::Not(Box::new(predicate.into()))
    }

    /// The register, if it is one and nothing more.
    #[inline]
    pub fn as_reg(&self) -> Option<&Reg> {
        match self {
            Self::Reg(reg) => Some(reg),
            _ => None,
        }
    }

    /// The value of an integer, or of `WARP_SZ`.
    #[inline]
    pub fn as_int(&self) -> Option<i64> {
        match self {
            Self::Int(value) => Some(*value),
            Self::Reg(reg) if reg.special() == Some(SpecialReg::WarpSz) => Some(WARP_SIZE),
            _ => None,
        }
    }

    /// The elements, if it is a vector in braces.
    #[inline]
    pub fn as_vector(&self) -> Option<&[Self]> {
        match self {
            Self::Vector(vector) => Some(vector),
            _ => None,
        }
    }

    /// Whether it is `_`.
    #[inline]
    pub fn is_sink(&self) -> bool {
        matches!(self, Self::Sink)
    }

    #[inline(never)]
    fn print_rare(&self, printer: &mut Printer<'_>) {
        match self {
            Self::Reg(reg) => reg.print(printer),
            Self::Not(predicate) => predicate.print(printer.text("!")),
            Self::Int(value) => Constant::Int(*value).print(printer),
            Self::F32(bits) => Constant::F32(*bits).print(printer),
            Self::F64(bits) => Constant::F64(*bits).print(printer),
            Self::Symbol(name) => name.print(printer),
            // `table+0` is legal where a bare `table` is not.
            Self::Offset(sum) => sum.print_sum(printer),
            Self::Element(element) => element.print(printer),
            Self::Sink => _ = printer.text("_"),
            Self::Vector(vector) => vector.print(printer),
        }
    }
}

impl Print for Operand {
    fn print(&self, printer: &mut Printer<'_>) {
        match self {
            Self::Reg(reg) => reg.print(printer),
            Self::Int(value) => _ = printer.signed(*value),
            _ => self.print_rare(printer),
        }
    }
}

impl Registers<Reg> for Operand {
    fn visit(&self, access: Access, visit: &mut dyn FnMut(&Reg, Access)) {
        match self {
            Self::Reg(reg) => reg.visit(access, visit),
            Self::Not(predicate) => visit(predicate, Access::Use),
            Self::Offset(sum) => sum.visit(access, visit),
            Self::Element(element) => element.index.visit(access, visit),
            Self::Vector(vector) => vector.visit(access, visit),
            Self::Int(_) | Self::F32(_) | Self::F64(_) | Self::Symbol(_) | Self::Sink => {}
        }
    }

    fn visit_mut(&mut self, access: Access, visit: &mut dyn FnMut(&mut Reg, Access)) {
        match self {
            Self::Reg(reg) => reg.visit_mut(access, visit),
            Self::Not(predicate) => visit(predicate, Access::Use),
            Self::Offset(sum) => sum.visit_mut(access, visit),
            Self::Element(element) => element.index.visit_mut(access, visit),
            Self::Vector(vector) => vector.visit_mut(access, visit),
            Self::Int(_) | Self::F32(_) | Self::F64(_) | Self::Symbol(_) | Self::Sink => {}
        }
    }

    fn as_plain_register(&self) -> Option<&Reg> {
        self.as_reg()?.as_plain_register()
    }
}

macro_rules! operand_from {
    ($($($ty:ty),* => |$value:ident| $operand:expr;)*) => {$($(
        impl From<$ty> for Operand {
            #[inline]
            fn from($value: $ty) -> Self {
                $operand
            }
        }
    )*)*};
}
operand_from! {
    Reg => |reg| Self::Reg(reg);
    &Reg, SpecialReg => |reg| Self::Reg(reg.into());
    i64 => |value| Self::Int(value);
    i8, i16, i32, u8, u16, u32 => |value| Self::Int(value.into());
    u64 => |value| Self::Int(value.cast_signed());
    Imm => |value| Self::Int(value.0);
    f32 => |value| Self::F32(value.to_bits());
    f64 => |value| Self::F64(value.to_bits());
    Name => |name| Self::Symbol(name);
    &Name => |name| Self::Symbol(name.clone());
    Element => |element| Self::Element(Box::new(element));
    Vector => |vector| Self::Vector(Box::new(vector));
    Constant => |constant| match constant {
        Constant::Int(value) => Self::Int(value),
        Constant::F32(bits) => Self::F32(bits),
        Constant::F64(bits) => Self::F64(bits),
    };
}

impl<T: Into<Self>, const N: usize> From<[T; N]> for Operand {
    fn from(elements: [T; N]) -> Self {
        Vector::from(elements).into()
    }
}

impl<T: Into<Self>> From<Vec<T>> for Operand {
    fn from(elements: Vec<T>) -> Self {
        Vector::from(elements).into()
    }
}

/// Registers, constants or sinks in braces: `{%r1, _}`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Vector(pub(super) Box<[Operand]>);

impl Deref for Vector {
    type Target = [Operand];

    #[inline]
    fn deref(&self) -> &[Operand] {
        &self.0
    }
}

impl<'a> IntoIterator for &'a Vector {
    type Item = &'a Operand;
    type IntoIter = core::slice::Iter<'a, Operand>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl DerefMut for Vector {
    fn deref_mut(&mut self) -> &mut [Operand] {
        &mut self.0
    }
}

impl<T: Into<Operand>> FromIterator<T> for Vector {
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Self {
        Self(elements.into_iter().map(T::into).collect())
    }
}

impl<T: Into<Operand>, const N: usize> From<[T; N]> for Vector {
    fn from(elements: [T; N]) -> Self {
        elements.into_iter().collect()
    }
}

impl<T: Into<Operand>> From<Vec<T>> for Vector {
    fn from(elements: Vec<T>) -> Self {
        elements.into_iter().collect()
    }
}

impl Print for Vector {
    fn print(&self, printer: &mut Printer<'_>) {
        printer.text("{").list(self).text("}");
    }
}

impl Registers<Reg> for Vector {
    fn visit(&self, access: Access, visit: &mut dyn FnMut(&Reg, Access)) {
        self.0.visit(access, visit);
    }

    fn visit_mut(&mut self, access: Access, visit: &mut dyn FnMut(&mut Reg, Access)) {
        self.0.visit_mut(access, visit);
    }
}
