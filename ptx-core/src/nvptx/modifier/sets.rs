//! The sets of types and other modifiers that the rules of instructions name.

use super::Compare::{Equ, Ge, Geu, Gt, Gtu, Le, Leu, Lt, Ltu, Nan, Ne, Neu, Num};
use super::Rounding::{Rm, Rn, Rp, Rz};
use super::Type::*;
use super::{Compare, Rounding, Space, Type};
use crate::ptx_instr;

/// The untyped words that logic works on.
#[ptx_instr(spelled_out)]
pub const BITS: &[Type] = &[B32, B64, B16];
/// The integers that arithmetic works on.
#[ptx_instr(spelled_out)]
pub const INTEGERS: &[Type] = &[S32, U32, S64, U64, S16, U16];
/// The integers of 32 and 64 bits.
#[ptx_instr(spelled_out)]
pub const WORDS: &[Type] = &[S32, U32, S64, U64];
#[ptx_instr(spelled_out)]
pub const BYTES: &[Type] = &[S8, U8];
#[ptx_instr(spelled_out)]
pub const NIBBLES: &[Type] = &[S4, U4];
#[ptx_instr(spelled_out)]
pub const BYTE_VECTORS: &[Type] = &[S8x4, U8x4];
#[ptx_instr(spelled_out)]
pub const PACKED_INTEGERS: &[Type] = &[S16x2, U16x2, S8x4, U8x4];

/// Single and double precision.
#[ptx_instr(spelled_out)]
pub const FLOATS: &[Type] = &[F32, F64];
/// IEEE half precision, alone or in a pair.
#[ptx_instr(spelled_out)]
pub const HALVES: &[Type] = &[F16, F16x2];
#[ptx_instr(spelled_out)]
pub const BRAIN_FLOATS: &[Type] = &[Bf16, Bf16x2];
/// Both formats of 16 bits.
#[ptx_instr(spelled_out)]
pub const FLOAT16: &[Type] = &[F16, Bf16];
#[ptx_instr(spelled_out)]
pub const FLOAT16_PAIRS: &[Type] = &[F16x2, Bf16x2];
#[ptx_instr(spelled_out)]
pub const FLOAT8: &[Type] = &[E4m3, E5m2];
#[ptx_instr(spelled_out)]
pub const FLOAT8_PAIRS: &[Type] = &[E4m3x2, E5m2x2];
#[ptx_instr(spelled_out)]
pub const FLOAT8_QUADS: &[Type] = &[E4m3x4, E5m2x4];
/// The floats of 6 and 4 bits.
#[ptx_instr(spelled_out)]
pub const FLOAT6_4: &[Type] = &[E3m2, E2m3, E2m1];
#[ptx_instr(spelled_out)]
pub const FLOAT6_4_PAIRS: &[Type] = &[E2m3x2, E3m2x2, E2m1x2];
/// Pairs of scale factors, which have no sign.
#[ptx_instr(spelled_out)]
pub const SCALE_PAIRS: &[Type] = &[Ue8m0x2, Ue5m3x2];
/// Four floats of 8 bits or fewer.
#[ptx_instr(spelled_out)]
pub const NARROW_QUADS: &[Type] = &[E4m3x4, E5m2x4, E2m3x4, E3m2x4, E2m1x4, E2m1p4x4, Ue8m0x4];

/// The single integers and floats that `cvt` converts between.
#[ptx_instr(spelled_out)]
pub const SCALARS: &[Type] = &[U8, U16, U32, U64, S8, S16, S32, S64, F16, Bf16, F32, F64];

// What loads, stores and moves take, by its width.
#[ptx_instr(spelled_out)]
pub const UP_TO_16_BITS: &[Type] = &[B8, U8, S8, B16, U16, S16];
#[ptx_instr(spelled_out)]
pub const OF_32_BITS: &[Type] = &[B32, U32, S32, F32];
#[ptx_instr(spelled_out)]
pub const OF_64_BITS: &[Type] = &[B64, U64, S64, F64];

/// The four roundings of IEEE 754.
#[ptx_instr(spelled_out)]
pub const ROUNDINGS: &[Rounding] = &[Rn, Rz, Rm, Rp];
/// The roundings that lean one way.
#[ptx_instr(spelled_out)]
pub const DIRECTED: &[Rounding] = &[Rz, Rm, Rp];

#[ptx_instr(spelled_out)]
pub const INTEGER_COMPARES: &[Compare] = &[Compare::Eq, Ne, Lt, Le, Gt, Ge];
/// The comparisons that know of NaN.
#[ptx_instr(spelled_out)]
pub const UNORDERED: &[Compare] = &[Equ, Neu, Ltu, Leu, Gtu, Geu, Num, Nan];

/// The spaces that can mean global memory.
#[ptx_instr(spelled_out)]
pub const GLOBAL: &[Space] = &[Space::Generic, Space::Global];
/// The spellings of shared memory.
#[ptx_instr(spelled_out)]
pub const SHARED: &[Space] = &[Space::Shared, Space::SharedCta, Space::SharedCluster];
