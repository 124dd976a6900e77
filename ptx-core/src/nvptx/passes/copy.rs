//! The `mov` that copies one register to another.

use core::fmt;

use crate::nvptx::isa::Mov;
use crate::nvptx::quoted::Quoted;
use crate::nvptx::rules::Shape;
use crate::nvptx::{Reg, RegKind, Type, VectorSize};

/// The `mov` from `src` to `dst`, for registers that have the types of their classes, as LLVM
/// declares them. The source can be a special register.
///
/// ```
/// use ptx_core::nvptx::{Reg, passes::copy_reg};
///
/// assert_eq!(copy_reg(Reg::f(1), Reg::f(2))?.to_string(), "mov.f32 %f1, %f2");
/// assert_eq!(copy_reg(Reg::f(1), Reg::r(2))?.to_string(), "mov.b32 %f1, %r2");
/// assert!(copy_reg(Reg::rd(1), Reg::r(2)).is_err());
/// # Ok::<(), ptx_core::nvptx::passes::CopyError>(())
/// ```
///
/// # Errors
/// As [`copy_declared_reg`], and for a register whose name tells no type.
pub fn copy_reg(dst: Reg, src: Reg) -> Result<Mov, CopyError> {
    let shape = |reg: &Reg| match (reg.kind(), reg.component()) {
        (RegKind::Virtual(class, _), None) => Ok(class.ty().into()),
        (RegKind::Special(special), None) if special.is_vector() => {
            Ok(Shape { ty: special.ty(), vector: VectorSize::V4 })
        }
        (RegKind::Special(special), _) => Ok(special.ty().into()),
        _ => Err(CopyError::NoClass(reg.clone())),
    };
    if dst.special().is_some() {
        return Err(CopyError::ReadOnly(dst));
    }
    let (dst_shape, src_shape) = (shape(&dst)?, shape(&src)?);
    copy_declared_reg((dst, dst_shape), (src, src_shape))
}

/// The `mov` between two registers of any names, each with its declared type.
///
/// Registers of one type are copied as that type, where `mov` has it. Others are copied as bits.
///
/// # Errors
/// If they differ in width or in their number of components, or `mov` has no form for that width.
pub fn copy_declared_reg(
    (dst, dst_shape): (Reg, Shape),
    (src, src_shape): (Reg, Shape),
) -> Result<Mov, CopyError> {
    use Type::{F32, F64, Pred, S16, S32, S64, U16, U32, U64};
    let (bits, vector) = (dst_shape.ty.bits(), dst_shape.vector);
    if (bits, vector) != (src_shape.ty.bits(), src_shape.vector) {
        return Err(CopyError::UnequalWidths { dst: dst_shape, src: src_shape });
    }
    let ty = match dst_shape.ty {
        ty @ (Pred | U16 | U32 | U64 | S16 | S32 | S64 | F32 | F64) if ty == src_shape.ty => {
            Some(ty)
        }
        _ => Type::untyped(bits).filter(|_| bits >= 16),
    };
    let fits = vector == VectorSize::Scalar || bits > 1 && bits as usize * vector.lanes() <= 128;
    match ty.filter(|_| fits && vector.lanes() <= 4) {
        Some(ty) => Ok(Mov::new(ty, dst, src).with_vector(vector)),
        None => Err(CopyError::NoMove(dst_shape)),
    }
}

/// Why no `mov` copies one register to another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CopyError {
    /// They differ in width, or in their number of components.
    UnequalWidths {
        /// The type of the destination.
        dst: Shape,
        /// The type of the source.
        src: Shape,
    },
    /// Only its declaration gives this register's type.
    NoClass(Reg),
    /// The destination is a special register.
    ReadOnly(Reg),
    /// `mov` has no form for this type, as for 8 bits.
    NoMove(Shape),
}

impl fmt::Display for CopyError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnequalWidths { dst, src } => {
                write!(
                    formatter,
                    "cannot copy a {src} register to a {dst} one: their widths differ"
                )
            }
            Self::NoClass(reg) => {
                write!(
                    formatter,
                    "{} has no class: give its type to `copy_declared_reg`",
                    Quoted(reg)
                )
            }
            Self::ReadOnly(reg) => write!(formatter, "{} cannot be written", Quoted(reg)),
            Self::NoMove(shape) => write!(formatter, "no `mov` copies a {shape} register"),
        }
    }
}

impl core::error::Error for CopyError {}
