//! Products of matrices that a warp holds in registers.

use alloc::string::String;

use super::SPECIFIC_100;
use super::fragment::{Fragment, Holder, Matrix, Word, mma_fragment, scaled_fragment};
use super::modifiers::SCALED_KINDS;
use crate::nvptx::isa::{MatrixLayout, MmaKind, MmaShape, ScaleVector, SparseMetadata};
use crate::nvptx::rules::*;
use crate::nvptx::{BoolOp, Operand, Rounding, Type};
use crate::ptx_instr;
use crate::rules::Constraint;

#[ptx_instr(spelled_out)]
const FAMILY_120: Needs = ptx(8, 7).family(&[120]);

#[ptx_instr(family = crate::nvptx::isa::common, ordered(Type, MatrixLayout), stem = "mma")]
#[ptx_instr(flags(is_convergent))]
pub mod family {
    /// The types that the dense and the sparse product take.
    #[ptx_instr(part, conditions(has_small_floats = atype in [..FLOAT6_4!] || btype in [..FLOAT6_4!]), rules(
        atype == F16 => btype == F16,
        atype == Bf16 => btype == Bf16,
        atype == Tf32 => btype == Tf32,
        atype in [..BYTES!] => btype in [..BYTES!],
        atype in [..NIBBLES!] => btype in [..NIBBLES!],
        atype in [..FLOAT8!, ..FLOAT6_4!] => btype in [..FLOAT8!, ..FLOAT6_4!],
        atype in [F16, ..FLOAT8!, ..FLOAT6_4!] => dtype in [F16, F32] && ctype in [F16, F32],
        atype in [Bf16, Tf32] => dtype == F32 && ctype == F32,
        atype in [..BYTES!, ..NIBBLES!] => dtype == S32 && ctype == S32,
        dtype == F16 => ctype == F16,
        dtype == F32 && shape != M8n8k4 => ctype == F32,
        has_small_floats => kind == F8f6f4,
        kind => atype in [..FLOAT8!, ..FLOAT6_4!],
        satfinite => atype in [..BYTES!, ..NIBBLES!],
        atype in [..FLOAT8!] => requires(ptx(8, 4).sm(89)),
        has_small_floats => requires(FAMILY_120!),
        kind => requires(SPECIFIC_100!),
        kind == Mxf4nvf4 => requires(ptx(8, 7)),
    ))]
    struct Product {
        /// Needed for floats of 6 and 4 bits. With those of 8, ptxas ignores a block-scaled kind.
        #[ptx_instr(one_of(F8f6f4, ..SCALED_KINDS!))]
        pub kind: Option<MmaKind>,
    }

    /// Computes `a * b + c` across a warp.
    #[ptx_instr(
        "mma.sync.aligned.<shape>.<alayout>.<blayout><kind><rnd><satfinite?.satfinite>\
         .<dtype>.<atype>.<btype>.<ctype><op?.<op>.popc> <d>, <a>, <b>, <c>"
    )]
    #[ptx_instr(requires = ptx(6, 4).sm(70), rules(
        atype in [F16, Bf16] => shape in [M8n8k4, M16n8k8, M16n8k16],
        atype == Tf32 => shape in [M8n8k4, M16n8k4, M16n8k8],
        atype == F64 => shape in [M8n8k4, M16n8k4, M16n8k8, M16n8k16],
        atype in [..BYTES!] => shape in [M8n8k16, M16n8k16, M16n8k32],
        atype in [..NIBBLES!] => shape in [M8n8k32, M16n8k32, M16n8k64],
        atype == B1 => shape in [M8n8k128, M16n8k128, M16n8k256],
        atype in [..FLOAT8!] => shape in [M16n8k16, M16n8k32],
        has_small_floats => shape == M16n8k32,
        atype == F64 => btype == F64 && dtype == F64 && ctype == F64,
        atype == B1 => btype == B1 && dtype == S32 && ctype == S32 && op,
        alayout == Col || blayout == Row => shape == M8n8k4 && atype != F64,
        op => atype == B1,
        rnd => atype == F64,
        shape in [M16n8k8, M8n8k16, M8n8k32] => requires(ptx(6, 5).sm(75)),
        shape == M8n8k128 => requires(ptx(7, 0).sm(75)),
        shape in [M16n8k16, M16n8k32, M16n8k64, M16n8k128, M16n8k256] => requires(ptx(7, 0).sm(80)),
        atype in [Bf16, Tf32, F64] => requires(ptx(7, 0).sm(80)),
        atype == F64 && shape != M8n8k4 => requires(ptx(7, 8).sm(90)),
        atype in [..FLOAT8!] && shape == M16n8k16 => requires(ptx(8, 7)),
        atype in [..FLOAT8!] && dtype == F16 => requires(ptx(8, 7)),
        op == And => requires(ptx(7, 1).sm(80)),
    ))]
    pub struct Mma {
        pub shape: MmaShape,
        pub alayout: MatrixLayout,
        pub blayout: MatrixLayout,
        #[ptx_instr(has)]
        product: Product,
        #[ptx_instr(default, one_of(Implicit, Rn, Rz, Rm, Rp))]
        pub rnd: Rounding,
        /// Whether a sum that overflows is clamped.
        pub satfinite: bool,
        pub dtype: Type,
        #[ptx_instr(one_of(F16, Bf16, Tf32, F64, ..BYTES!, ..NIBBLES!, B1, ..FLOAT8!, ..FLOAT6_4!))]
        pub atype: Type,
        pub btype: Type,
        pub ctype: Type,
        /// What stands for the product of two bits.
        #[ptx_instr(one_of(Xor, And))]
        pub op: Option<BoolOp>,
        #[ptx_instr(def, is = mma_fragment(Matrix::C, shape, dtype).result())]
        pub d: Operand,
        #[ptx_instr(is = mma_fragment(Matrix::A, shape, atype))]
        pub a: Operand,
        #[ptx_instr(is = mma_fragment(Matrix::B, shape, btype))]
        pub b: Operand,
        #[ptx_instr(is = mma_fragment(Matrix::C, shape, ctype))]
        pub c: Operand,
    }

    /// Computes `a * b + c` across a warp, where `a` leaves out the half of its elements that are zero.
    #[ptx_instr(
        "mma.<order>.sync.aligned.<shape>.row.col<kind><satfinite?.satfinite>\
         .<dtype>.<atype>.<btype>.<ctype> <d>, <a>, <b>, <c>, <sparse>"
    )]
    #[ptx_instr(requires = ptx(7, 1).sm(80), rules(
        atype in [F16, Bf16] => shape in [M16n8k16, M16n8k32],
        atype == Tf32 => shape in [M16n8k8, M16n8k16],
        atype in [..BYTES!] => shape in [M16n8k32, M16n8k64],
        atype in [..NIBBLES!] => shape in [M16n8k64, M16n8k128],
        atype in [..FLOAT8!, ..FLOAT6_4!] => shape == M16n8k64,
        kind => order == Ordered,
        atype in [..FLOAT8!] && dtype == F16 => order == Ordered,
        atype in [..FLOAT8!] && dtype == F16 => requires(FAMILY_120!),
        kind in [Mxf4, Mxf4nvf4] => requires(Needs::ANY.arch(&[100, 103, 107, 110, 120, 121])),
        sparse.selector is selector(shape, atype, dtype),
    ))]
    pub struct MmaSp {
        /// Whether the metadata is sorted.
        pub order: MetadataOrder,
        pub shape: MmaShape,
        #[ptx_instr(has)]
        product: Product,
        /// Whether a sum that overflows is clamped.
        pub satfinite: bool,
        pub dtype: Type,
        #[ptx_instr(one_of(F16, Bf16, Tf32, ..BYTES!, ..NIBBLES!, ..FLOAT8!, ..FLOAT6_4!))]
        pub atype: Type,
        pub btype: Type,
        pub ctype: Type,
        #[ptx_instr(def, is = sparse_fragment(Matrix::C, shape, atype, dtype).result())]
        pub d: Operand,
        #[ptx_instr(is = sparse_fragment(Matrix::SparseA, shape, atype, atype))]
        pub a: Operand,
        #[ptx_instr(is = sparse_fragment(Matrix::B, shape, atype, btype))]
        pub b: Operand,
        #[ptx_instr(is = sparse_fragment(Matrix::C, shape, atype, ctype))]
        pub c: Operand,
        /// Where the elements of `a` belong.
        pub sparse: SparseMetadata,
    }

    /// Whether the positions in the metadata of a sparse matrix ascend.
    #[ptx_instr(modifier)]
    pub enum MetadataOrder {
        /// They need not.
        #[ptx_instr(".sp")]
        Any,
        /// They do, which is faster.
        #[ptx_instr(".sp::ordered_metadata", requires = ptx(8, 5))]
        Ordered,
    }

    /// The scale factors of A or of B.
    #[ptx_instr(operand, "<factors>, <selector>")]
    pub struct MmaScale {
        /// The factors, a byte each.
        #[ptx_instr(is = Word::OrVector)]
        pub factors: Operand,
        /// Which bytes and which threads supply them: `{byte, thread}`.
        pub selector: Operand,
    }

    /// Computes `a * b + c` across a warp, with a scale factor for each block of `a` and of `b`.
    #[ptx_instr(
        "mma<sparse?.sp::ordered_metadata>.sync.aligned.<shape>.row.col.<kind>.block_scale<scale_vec>\
         .f32.<atype>.<btype>.f32.<stype> <d>, <a>, <b>, <c><sparse?, <sparse>>, <scale_a>, <scale_b>"
    )]
    #[ptx_instr(requires = FAMILY_120!, rules(
        kind == Mxf8f6f4 && !sparse => shape == M16n8k32,
        kind == Mxf8f6f4 && sparse => shape == M16n8k64,
        kind != Mxf8f6f4 && !sparse => shape == M16n8k64,
        kind != Mxf8f6f4 && sparse => shape == M16n8k128,
        kind != Mxf8f6f4 => atype == E2m1 && btype == E2m1,
        kind == Mxf8f6f4 && scale_vec => scale_vec == X1,
        kind == Mxf4 && scale_vec => scale_vec == X2,
        kind == Mxf4nvf4 => scale_vec in [X2, X4],
        stype == Ue4m3 => scale_vec == X4,
        scale_vec == X4 && stype == Ue8m0 => requires(ptx(9, 1)),
        kind != Mxf8f6f4 && sparse => requires(Needs::ANY.arch(&[120, 121])),
        sparse => a is scaled_fragment(Matrix::SparseA, shape, kind),
        !sparse => a is scaled_fragment(Matrix::A, shape, kind),
        sparse.selector is imm_in(&[0]),
        scale_a.selector is scale_selector(kind, scale_vec, 2),
        scale_b.selector is scale_selector(kind, scale_vec, 4),
    ))]
    pub struct MmaBlockScale {
        pub shape: MmaShape,
        #[ptx_instr(one_of(..SCALED_KINDS!))]
        pub kind: MmaKind,
        pub scale_vec: Option<ScaleVector>,
        #[ptx_instr(one_of(..FLOAT8!, ..FLOAT6_4!))]
        pub atype: Type,
        #[ptx_instr(one_of(..FLOAT8!, ..FLOAT6_4!))]
        pub btype: Type,
        /// The type of the scale factors.
        #[ptx_instr(one_of(Ue8m0, Ue4m3))]
        pub stype: Type,
        #[ptx_instr(def, is = mma_fragment(Matrix::C, shape, Type::F32).result())]
        pub d: Operand,
        pub a: Operand,
        #[ptx_instr(is = scaled_fragment(Matrix::B, shape, kind))]
        pub b: Operand,
        #[ptx_instr(is = mma_fragment(Matrix::C, shape, Type::F32))]
        pub c: Operand,
        /// Where the elements of `a` belong, if it is sparse.
        pub sparse: Option<SparseMetadata>,
        /// The scale factors of `a`.
        pub scale_a: MmaScale,
        /// The scale factors of `b`.
        pub scale_b: MmaScale,
    }
}

/// A fragment of the type `ty` in a sparse product. ptxas takes more registers than in a dense one.
fn sparse_fragment(matrix: Matrix, shape: MmaShape, atype: Type, ty: Type) -> Fragment {
    let fragment = mma_fragment(matrix, shape, ty);
    match (atype, ty) {
        (Type::F16, Type::F32) | (Type::Bf16 | Type::Tf32, _) => fragment.held_in(Holder::Any),
        _ => fragment,
    }
}

/// The more metadata a row has, the fewer ways four threads have to share it.
fn selector(shape: MmaShape, atype: Type, dtype: Type) -> Value {
    imm(0..=match (shape, atype) {
        (MmaShape::M16n8k16, Type::Tf32) | (MmaShape::M16n8k64, Type::S4 | Type::U4) => 1,
        (MmaShape::M16n8k8 | MmaShape::M16n8k16, _) => 3,
        (MmaShape::M16n8k32, Type::F16) if dtype == Type::F32 => 3,
        (MmaShape::M16n8k32, _) => 1,
        _ => 0,
    })
}

/// Holds the selector of an [`MmaScale`] to the bytes and threads that there are.
#[derive(Clone, Copy)]
struct ScaleSelector {
    bytes: &'static [i64],
    threads: i64,
}

fn scale_selector(kind: MmaKind, vector: Option<ScaleVector>, threads: i64) -> ScaleSelector {
    let bytes: &[i64] = match (kind, vector) {
        (_, Some(ScaleVector::X4)) => &[0],
        (MmaKind::Mxf8f6f4, _) => &[0, 1, 2, 3],
        _ => &[0, 2],
    };
    ScaleSelector { bytes, threads }
}

impl Constraint<Operand, Scope> for ScaleSelector {
    fn check(&self, selector: &Operand, scope: &mut Scope) -> Result<(), String> {
        value(Type::U16).vector(2).check(selector, scope)?;
        let limits = [imm_in(self.bytes), imm(0..=self.threads - 1)];
        (selector.as_vector().into_iter().flatten().zip(limits))
            .filter(|(part, _)| part.as_int().is_some())
            .try_for_each(|(part, limit)| limit.check(part, scope))
    }
}
