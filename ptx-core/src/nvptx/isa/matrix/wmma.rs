//! Products of matrices whose fragments a warp loads and stores as a whole.

use super::fragment::{Fragment, Holder, Matrix, wmma_fragment};
use crate::nvptx::isa::constraints::word;
use crate::nvptx::isa::{MatrixAlignment, MatrixLayout, MmaShape};
use crate::nvptx::{BoolOp, Rounding, Type};
use crate::ptx_instr;

/// The shapes for elements of 8 and 16 bits.
#[ptx_instr(spelled_out)]
const K16: &[MmaShape] = &[MmaShape::M16n16k16, MmaShape::M32n8k16, MmaShape::M8n32k16];

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// What all forms of `wmma` share.
    #[ptx_instr(part, requires = ptx(6, 0).sm(70), flags(is_convergent), rules(
        aligned == Aligned => requires(ptx(6, 3)),
        aligned == Implicit => requires(Needs::ANY.before_ptx(6, 3)),
        shape in [M32n8k16, M8n32k16] => requires(ptx(6, 1)),
        shape in [M8n8k32, M8n8k128] => requires(ptx(6, 3).sm(75)),
        shape in [M16n16k8, M8n8k4] => requires(ptx(7, 0).sm(80)),
    ))]
    struct Wmma {
        /// `.aligned`, which came with PTX 6.3 and is required from then on.
        #[ptx_instr(default)]
        pub aligned: MatrixAlignment,
    }

    /// How a matrix lies in memory.
    #[ptx_instr(part, has = Wmma)]
    #[ptx_instr(rules(ty == F64 => shape == M8n8k4, space == SharedCta => requires(ptx(7, 8))))]
    struct InMemory {
        /// The order of the elements in memory.
        pub layout: MatrixLayout,
        pub shape: MmaShape,
        #[ptx_instr(default, space, one_of(Generic, Global, Shared, SharedCta))]
        pub space: Space,
    }

    /// How far apart rows or columns lie.
    #[ptx_instr(part)]
    struct Stride {
        /// The distance between rows or columns, in elements.
        #[ptx_instr(is = word())]
        pub stride: Option<Operand>,
    }

    /// The load of A or of B.
    #[ptx_instr(part, has(InMemory, .., Stride), flags(is_load), rules(
        ty in [F16, Bf16, ..BYTES!] => shape in [..K16!],
        ty == Tf32 => shape == M16n16k8,
        ty in [..NIBBLES!] => shape == M8n8k32,
        ty == B1 => shape == M8n8k128,
        ty in [..BYTES!] => requires(ptx(6, 3).sm(72)),
        ty == Bf16 => requires(ptx(7, 0).sm(80)),
    ))]
    struct FactorLoad {
        #[ptx_instr(one_of(F16, Bf16, Tf32, F64, ..BYTES!, ..NIBBLES!, B1))]
        pub ty: Type,
        #[ptx_instr(def, is = wmma_fragment(Matrix::A, shape, ty).result().without_components())]
        pub d: Operand,
        #[ptx_instr(is = address(space))]
        pub addr: Address,
    }

    /// Loads a warp's fragments of the matrix A.
    #[ptx_instr("wmma.load.a.sync<aligned>.<layout>.<shape><space>.<ty> <d>, [<addr>]<stride?, <stride>>", has = FactorLoad)]
    #[ptx_instr(stem = "wmma.load.a", rules(ty in [..NIBBLES!, B1] => layout == Row))]
    pub struct WmmaLoadA {}

    /// Loads a warp's fragments of the matrix B.
    #[ptx_instr("wmma.load.b.sync<aligned>.<layout>.<shape><space>.<ty> <d>, [<addr>]<stride?, <stride>>", has = FactorLoad)]
    #[ptx_instr(stem = "wmma.load.b", rules(ty in [..NIBBLES!, B1] => layout == Col))]
    pub struct WmmaLoadB {
        #[ptx_instr(def, is = wmma_fragment(Matrix::B, shape, ty).result().without_components())]
        pub d: Operand,
    }

    /// The load of C or the store of D.
    #[ptx_instr(part, has = InMemory, rules(
        ty == F16 => shape in [..K16!],
        ty == F32 => shape in [..K16!, M16n16k8, M8n8k32, M8n8k128],
        ty == S32 => shape in [..K16!, M8n8k32, M8n8k128],
        ty == S32 => requires(ptx(6, 3).sm(72)),
    ))]
    struct Accumulator {
        #[ptx_instr(one_of(F16, F32, S32, F64))]
        pub ty: Type,
    }

    /// Loads a warp's fragments of the matrix C.
    #[ptx_instr(
        "wmma.load.c.sync<aligned>.<layout>.<shape><space>.<ty> <d>, [<addr>]<stride?, <stride>>"
    )]
    #[ptx_instr(has(Accumulator, .., Stride), stem = "wmma.load.c", flags(is_load))]
    pub struct WmmaLoadC {
        #[ptx_instr(def, is = wmma_fragment(Matrix::C, shape, ty).result().without_components())]
        pub d: Operand,
        #[ptx_instr(is = address(space))]
        pub addr: Address,
    }

    /// Stores a warp's fragments of the matrix D.
    #[ptx_instr(
        "wmma.store.d.sync<aligned>.<layout>.<shape><space>.<ty> [<addr>], <a><stride?, <stride>>"
    )]
    #[ptx_instr(has(Accumulator, .., Stride), stem = "wmma.store.d", flags(is_store))]
    pub struct WmmaStoreD {
        #[ptx_instr(is = address(space))]
        pub addr: Address,
        #[ptx_instr(is = wmma_fragment(Matrix::C, shape, ty).without_components())]
        pub a: Operand,
    }

    /// Computes `a * b + c` across a warp, where `a` and `b` hold `.f16` elements.
    #[ptx_instr(
        "wmma.mma.sync<aligned>.<alayout>.<blayout>.<shape>.<dtype>.<ctype><satfinite?.satfinite> <d>, <a>, <b>, <c>"
    )]
    #[ptx_instr(has = Wmma, stem = "wmma.mma", ordered(Type, MatrixLayout))]
    pub struct WmmaMmaHalf {
        pub alayout: MatrixLayout,
        pub blayout: MatrixLayout,
        #[ptx_instr(one_of(..K16!))]
        pub shape: MmaShape,
        #[ptx_instr(one_of(F16, F32))]
        pub dtype: Type,
        #[ptx_instr(one_of(F16, F32))]
        pub ctype: Type,
        /// Whether infinities become the largest finite number, and NaN zero.
        #[ptx_instr(requires = Needs::ANY.before_ptx(6, 5))]
        pub satfinite: bool,
        #[ptx_instr(def, is = wmma_fragment(Matrix::C, shape, dtype).result())]
        pub d: Operand,
        #[ptx_instr(is = factor(Matrix::A, shape, Type::F16))]
        pub a: Operand,
        #[ptx_instr(is = factor(Matrix::B, shape, Type::F16))]
        pub b: Operand,
        #[ptx_instr(is = wmma_fragment(Matrix::C, shape, ctype))]
        pub c: Operand,
    }

    /// Computes `a * b + c` across a warp, for elements other than `.f16`.
    #[ptx_instr(
        "wmma.mma<op?.<op>.popc>.sync<aligned>.<alayout>.<blayout>.<shape><rnd>\
         .<dtype>.<atype>.<btype>.<ctype><satfinite?.satfinite> <d>, <a>, <b>, <c>"
    )]
    #[ptx_instr(has = Wmma, stem = "wmma.mma", ordered(Type, MatrixLayout), rules(
        atype == Bf16 => btype == Bf16 && shape in [..K16!],
        atype == Tf32 => btype == Tf32 && shape == M16n16k8,
        atype == F64 => btype == F64 && shape == M8n8k4 && dtype == F64 && ctype == F64,
        atype == S8 => btype == S8 && shape in [..K16!],
        atype == U8 => btype == U8 && shape in [..K16!],
        atype == S4 => btype == S4 && shape == M8n8k32,
        atype == U4 => btype == U4 && shape == M8n8k32,
        atype == B1 => btype == B1 && shape == M8n8k128 && op,
        atype in [Bf16, Tf32] => dtype == F32 && ctype == F32,
        atype in [..BYTES!, ..NIBBLES!, B1] => dtype == S32 && ctype == S32,
        atype in [..NIBBLES!, B1] => alayout == Row && blayout == Col,
        op => atype == B1,
        rnd => atype == F64,
        satfinite => atype in [..BYTES!, ..NIBBLES!],
        atype in [..BYTES!] => requires(ptx(6, 3).sm(72)),
        atype == Bf16 => requires(ptx(7, 0).sm(80)),
        op == And => requires(ptx(7, 1).sm(80)),
    ))]
    pub struct WmmaMma {
        /// What stands for the product of two bits.
        #[ptx_instr(one_of(Xor, And))]
        pub op: Option<BoolOp>,
        pub alayout: MatrixLayout,
        pub blayout: MatrixLayout,
        pub shape: MmaShape,
        #[ptx_instr(default, one_of(Implicit, Rn, Rz, Rm, Rp))]
        pub rnd: Rounding,
        pub dtype: Type,
        #[ptx_instr(one_of(Bf16, Tf32, F64, ..BYTES!, ..NIBBLES!, B1))]
        pub atype: Type,
        pub btype: Type,
        pub ctype: Type,
        /// Whether a sum that overflows is clamped.
        pub satfinite: bool,
        #[ptx_instr(def, is = wmma_fragment(Matrix::C, shape, dtype).result())]
        pub d: Operand,
        #[ptx_instr(is = factor(Matrix::A, shape, atype))]
        pub a: Operand,
        #[ptx_instr(is = factor(Matrix::B, shape, btype))]
        pub b: Operand,
        #[ptx_instr(is = wmma_fragment(Matrix::C, shape, ctype))]
        pub c: Operand,
    }
}

/// A or B, for which the product takes other registers than the load does.
fn factor(matrix: Matrix, shape: MmaShape, ty: Type) -> Fragment {
    let holder = match ty {
        Type::F64 => Holder::Doubles,
        _ if ty.is_float() => Holder::Halves,
        _ => Holder::Integers,
    };
    wmma_fragment(matrix, shape, ty).held_in(holder)
}
