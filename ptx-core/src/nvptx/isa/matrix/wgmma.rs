//! Asynchronous products of matrices, which four warps compute together.

use alloc::string::String;

use super::descriptor;
use super::fragment::{Holder, fragment, lanes, words};
use crate::nvptx::isa::{MatrixAlignment, SparseMetadata};
use crate::nvptx::rules::*;
use crate::nvptx::{Operand, Type};
use crate::ptx_instr;
use crate::rules::{Checker, Constraint};
use family::WgmmaMmaAsync;

/// The widths that integers do not have.
#[ptx_instr(spelled_out)]
const FLOAT_WIDTHS: &[WgmmaN] = {
    use WgmmaN::*;
    &[N40, N56, N72, N88, N104, N120, N136, N152, N168, N184, N200, N216, N232, N248]
};

#[ptx_instr(family = crate::nvptx::isa::common, requires = ptx(8, 0).arch(&[90]), flags(is_convergent, has_side_effects))]
pub mod family {
    /// The signs that `wgmma` gives its factors.
    #[ptx_instr(operand, "<a>, <b>")]
    pub struct WgmmaSigns {
        /// 1, or -1 to negate A.
        #[ptx_instr(is = imm_in(&[1, -1]))]
        pub a: Imm,
        /// 1, or -1 to negate B.
        #[ptx_instr(is = imm_in(&[1, -1]))]
        pub b: Imm,
    }

    /// Which factors `wgmma` transposes.
    #[ptx_instr(operand, "<a?<a>, ><b>")]
    pub struct WgmmaTranspose {
        /// 1 to transpose A, or 0. Only a matrix in shared memory has it.
        #[ptx_instr(is = imm(0..=1))]
        pub a: Option<Imm>,
        /// 1 to transpose B, or 0.
        #[ptx_instr(is = imm(0..=1))]
        pub b: Imm,
    }

    /// What all forms of `wgmma` start with.
    #[ptx_instr(part)]
    struct Warpgroup {
        #[ptx_instr(default)]
        pub aligned: MatrixAlignment,
    }

    /// Starts to add `a * b` to `d`, across four warps.
    #[ptx_instr(
        "wgmma.mma_async<sparse?.sp>.sync<aligned>.m64n<n>k<k><satfinite?.satfinite>\
         .<dtype>.<atype>.<btype><and_popc?.and.popc> \
         <d>, <a>, <b><sparse?, <sparse>>, <accumulate><signs?, <signs>><transpose?, <transpose>>"
    )]
    #[ptx_instr(has = Warpgroup, stem = "wgmma.mma_async", check = transposes_shared_only)]
    #[ptx_instr(flags(is_load, load_space = Space::Shared), rules(
        atype == F16 => btype == F16 && dtype in [F16, F32],
        atype == Bf16 => btype == Bf16 && dtype == F32,
        atype == Tf32 => btype == Tf32 && dtype == F32,
        atype in [..FLOAT8!] => btype in [..FLOAT8!] && dtype in [F16, F32],
        atype in [..BYTES!] => btype in [..BYTES!] && dtype == S32,
        atype == B1 => btype == B1 && dtype == S32 && k == K256 && and_popc && !sparse,
        atype == Tf32 && !sparse => k == K8,
        atype == Tf32 && sparse => k == K16,
        atype in [F16, Bf16] && !sparse => k == K16,
        atype in [F16, Bf16] && sparse => k == K32,
        atype in [..FLOAT8!, ..BYTES!] && !sparse => k == K32,
        atype in [..FLOAT8!, ..BYTES!] && sparse => k == K64,
        dtype == S32 => n not in [..FLOAT_WIDTHS!] && !signs,
        dtype != S32 => signs,
        atype in [F16, Bf16] => transpose,
        transpose => atype in [F16, Bf16],
        and_popc => atype == B1,
        satfinite => atype in [..BYTES!],
        sparse => requires(ptx(8, 2)),
        atype == S8 && btype == U8 || atype == U8 && btype == S8 => requires(ptx(8, 4)),
        sparse.selector is imm(0..=i64::from(k != WgmmaK::K64)),
    ))]
    pub struct WgmmaMmaAsync {
        pub n: WgmmaN,
        pub k: WgmmaK,
        /// Whether a sum that overflows is clamped.
        pub satfinite: bool,
        pub dtype: Type,
        #[ptx_instr(one_of(F16, Bf16, Tf32, ..FLOAT8!, ..BYTES!, B1))]
        pub atype: Type,
        pub btype: Type,
        /// Says that bits are multiplied with `and`, and then counted.
        pub and_popc: bool,
        /// The accumulator.
        #[ptx_instr(def_use, is = fragment(n as usize / 2, dtype).result())]
        pub d: Operand,
        /// Four registers, or the descriptor of a matrix in shared memory.
        #[ptx_instr(is = FragmentOrDescriptor(atype))]
        pub a: Operand,
        /// The descriptor of a matrix in shared memory.
        #[ptx_instr(is = descriptor())]
        pub b: Operand,
        /// Where the elements of `a` belong, if it is sparse.
        pub sparse: Option<SparseMetadata>,
        /// A predicate. If it is false, `d` starts from zero.
        #[ptx_instr(is = pred().range(0..=1))]
        pub accumulate: Operand,
        /// The signs of the factors, which floats need.
        pub signs: Option<WgmmaSigns>,
        /// Which factors are transposed, which floats of 16 bits need.
        pub transpose: Option<WgmmaTranspose>,
    }

    /// Orders earlier accesses to registers before those of `wgmma.mma_async`.
    #[ptx_instr("wgmma.fence.sync<aligned>", has = Warpgroup, stem = "wgmma.fence")]
    #[ptx_instr(flags(is_fence, orders_registers))]
    pub struct WgmmaFence {}

    /// Makes a group of the `wgmma.mma_async` operations that are in none yet.
    #[ptx_instr("wgmma.commit_group.sync<aligned>", has = Warpgroup, stem = "wgmma.commit_group")]
    #[ptx_instr(flags(is_fence))]
    pub struct WgmmaCommitGroup {}

    /// Waits for all groups of `wgmma.mma_async` operations but the latest few.
    #[ptx_instr("wgmma.wait_group.sync<aligned> <pending>", has = Warpgroup, stem = "wgmma.wait_group")]
    #[ptx_instr(flags(is_fence, orders_registers))]
    pub struct WgmmaWaitGroup {
        /// How many groups may remain unfinished.
        #[ptx_instr(is = imm(0..=i64::MAX))]
        pub pending: Imm,
    }
}

macro_rules! dimensions {
    ($(#[$doc:meta])* $name:ident: $($value:ident $text:literal $number:literal),*) => {
        $(#[$doc])*
        #[ptx_instr(modifier)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!($text, ".")] #[ptx_instr($text)] $value = $number,)*
        }
    };
}

dimensions! {
    /// How many columns the result of `wgmma` has.
    WgmmaN:
    N8 "8" 8, N16 "16" 16, N24 "24" 24, N32 "32" 32, N40 "40" 40,
    N48 "48" 48, N56 "56" 56, N64 "64" 64, N72 "72" 72, N80 "80" 80,
    N88 "88" 88, N96 "96" 96, N104 "104" 104, N112 "112" 112, N120 "120" 120,
    N128 "128" 128, N136 "136" 136, N144 "144" 144, N152 "152" 152, N160 "160" 160,
    N168 "168" 168, N176 "176" 176, N184 "184" 184, N192 "192" 192, N200 "200" 200,
    N208 "208" 208, N216 "216" 216, N224 "224" 224, N232 "232" 232, N240 "240" 240,
    N248 "248" 248, N256 "256" 256
}

dimensions! {
    /// How many products `wgmma` adds to each element of its result.
    WgmmaK: K8 "8" 8, K16 "16" 16, K32 "32" 32, K64 "64" 64, K256 "256" 256
}

/// Four registers with elements of this type, or a descriptor.
#[derive(Clone, Copy)]
struct FragmentOrDescriptor(Type);

impl Constraint<Operand, Scope> for FragmentOrDescriptor {
    fn check(&self, a: &Operand, scope: &mut Scope) -> Result<(), String> {
        if lanes(a, scope).is_none() {
            return descriptor().check(a, scope);
        }
        let holder = if self.0.is_float() { Holder::Halves } else { Holder::Any };
        words(4).held_in(holder).check(a, scope)
    }
}

fn transposes_shared_only(inst: &WgmmaMmaAsync, checker: &mut Checker<'_, Scope>) {
    let Some(transpose) = &inst.transpose else { return };
    let message = match (lanes(&inst.a, checker.context()).is_some(), transpose.a) {
        (true, Some(_)) => {
            "A is in registers, so it has no flag to transpose it; expected B's alone"
        }
        (false, None) => "A is in shared memory; expected a flag to transpose it, and one for B",
        _ => return,
    };
    checker.report_operand("transpose", message.into());
}
