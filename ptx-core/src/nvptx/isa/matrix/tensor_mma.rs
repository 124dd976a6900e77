//! Asynchronous products of matrices that accumulate in tensor memory.

use alloc::string::String;

use super::fragment::words;
use super::modifiers::SCALED_KINDS;
use super::tensor_memory::TensorAddress;
use super::tensor_sync::SameGroup;
use super::{TCGEN05, TCGEN05_ARCH, descriptor};
use crate::nvptx::isa::constraints::{FAMILY_107, word};
use crate::nvptx::isa::{CtaGroup, MmaKind, ScaleVector};
use crate::nvptx::rules::*;
use crate::nvptx::{OtherSpace, Vector};
use crate::ptx_instr;
use crate::rules::{Checker, Constraint};
use family::{MatrixSource, Tcgen05Mma};

#[ptx_instr(spelled_out)]
const UNSCALED_KINDS: &[MmaKind] =
    &[MmaKind::F16, MmaKind::Tf32, MmaKind::F8f6f4, MmaKind::I8, MmaKind::Ti16];

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// Where `tcgen05.mma` finds the matrix A.
    #[ptx_instr(operand)]
    pub enum MatrixSource {
        /// In tensor memory, at this address.
        #[ptx_instr("[<0>]")]
        Tensor(Address),
        /// In shared memory, as this descriptor says.
        #[ptx_instr("<0>")]
        Shared(Operand),
    }

    /// How a product uses the buffer that keeps A for the next one.
    #[ptx_instr(modifier, ".collector::a::<self>")]
    pub enum CollectorA {
        /// A is read and kept in the buffer.
        Fill,
        /// A is taken from the buffer, and stays.
        Use,
        /// A is taken from the buffer for the last time.
        #[ptx_instr(".collector::a::lastuse")]
        LastUse,
        /// A is read, and not kept in the buffer.
        Discard,
    }

    /// How a product uses the buffer that keeps B for the next one.
    #[ptx_instr(modifier, ".collector::b::<self>")]
    pub enum CollectorB {
        /// B is read and kept in the buffer.
        Fill,
        /// B is taken from the buffer, and stays.
        Use,
        /// B is taken from the buffer for the last time.
        #[ptx_instr(".collector::b::lastuse")]
        LastUse,
        /// B is read, and not kept in the buffer.
        Discard,
    }

    /// How a weight-stationary product uses one of the four buffers that keep B.
    #[ptx_instr(modifier)]
    #[rustfmt::skip]
    pub enum WeightCollector {
        /// B is read and kept in buffer 0.
        #[ptx_instr(".collector::b0::fill")] B0Fill,
        /// B is taken from buffer 0, and stays.
        #[ptx_instr(".collector::b0::use")] B0Use,
        /// B is taken from buffer 0 for the last time.
        #[ptx_instr(".collector::b0::lastuse")] B0LastUse,
        /// B is read, and not kept in buffer 0.
        #[ptx_instr(".collector::b0::discard")] B0Discard,
        /// B is read and kept in buffer 1.
        #[ptx_instr(".collector::b1::fill")] B1Fill,
        /// B is taken from buffer 1, and stays.
        #[ptx_instr(".collector::b1::use")] B1Use,
        /// B is taken from buffer 1 for the last time.
        #[ptx_instr(".collector::b1::lastuse")] B1LastUse,
        /// B is read, and not kept in buffer 1.
        #[ptx_instr(".collector::b1::discard")] B1Discard,
        /// B is read and kept in buffer 2.
        #[ptx_instr(".collector::b2::fill")] B2Fill,
        /// B is taken from buffer 2, and stays.
        #[ptx_instr(".collector::b2::use")] B2Use,
        /// B is taken from buffer 2 for the last time.
        #[ptx_instr(".collector::b2::lastuse")] B2LastUse,
        /// B is read, and not kept in buffer 2.
        #[ptx_instr(".collector::b2::discard")] B2Discard,
        /// B is read and kept in buffer 3.
        #[ptx_instr(".collector::b3::fill")] B3Fill,
        /// B is taken from buffer 3, and stays.
        #[ptx_instr(".collector::b3::use")] B3Use,
        /// B is taken from buffer 3 for the last time.
        #[ptx_instr(".collector::b3::lastuse")] B3LastUse,
        /// B is read, and not kept in buffer 3.
        #[ptx_instr(".collector::b3::discard")] B3Discard,
    }

    /// What all forms of `tcgen05.mma` share.
    #[ptx_instr(part, has = Group, requires = TCGEN05!)]
    #[ptx_instr(flags(is_load, is_store, has_side_effects, other_load_space = OtherSpace::Tensor))]
    #[ptx_instr(flags(other_store_space = OtherSpace::Tensor, load_space = Space::Shared), rules(
        kind == I8 => requires(Needs::ANY.arch(&[100, 110])),
        kind == Ti16 => requires(FAMILY_107!),
    ))]
    struct TensorProduct {
        #[ptx_instr(one_of(..UNSCALED_KINDS!))]
        pub kind: MmaKind,
        /// The accumulator, in tensor memory.
        #[ptx_instr(is = TensorAddress::Untyped)]
        pub d: Address,
        #[ptx_instr(is = AddressOrDescriptor)]
        pub a: MatrixSource,
        /// The descriptor of a matrix in shared memory.
        #[ptx_instr(is = descriptor())]
        pub b: Operand,
        /// The metadata of `a` in tensor memory, if it is sparse.
        #[ptx_instr(is = TensorAddress::Untyped)]
        pub sparse: Option<Address>,
        /// Describes the shapes and the types.
        #[ptx_instr(is = word())]
        pub idesc: Operand,
        /// A predicate. If it is false, `d` starts from zero.
        #[ptx_instr(is = pred())]
        pub accumulate: Operand,
    }

    /// How a product gets its factors.
    #[ptx_instr(part)]
    struct Buffers {
        pub collector_a: Option<CollectorA>,
        #[ptx_instr(requires = FAMILY_107!)]
        pub collector_b: Option<CollectorB>,
        /// A table in tensor memory, if the elements of `b` are indices into it.
        #[ptx_instr(is = TensorAddress::Untyped, requires = FAMILY_107!)]
        pub lut: Option<Address>,
    }

    /// Starts to add `a * b` to `d`.
    #[ptx_instr(
        "tcgen05.mma<sparse?.sp>.<cta_group>.<kind><lut?.decompress::lut::b><ashift?.ashift>\
         <collector_a><collector_b> [<d>], <a>, <b><sparse?, [<sparse>]><lut?, [<lut>]>, <idesc>\
         <disabled_lanes?, <disabled_lanes>>, <accumulate><scale?, <scale>>"
    )]
    #[ptx_instr(has = TensorProduct, stem = "tcgen05.mma", rules(
        lut => kind == F8f6f4 && !sparse && !ashift,
        ashift => collector_a not in [Fill, Use],
        ashift => check(shifts_tensor_memory),
        scale => kind in [F16, Tf32, I8],
        kind != I8 => scale is imm(0..=15),
        kind == I8 => scale is pred(),
        scale && sparse && disabled_lanes => kind in [F16, Tf32],
        scale && kind in [F16, Tf32] => requires(Needs::ANY.family(&[100])),
    ))]
    pub struct Tcgen05Mma {
        /// Whether the rows of `a` move down by one.
        pub ashift: bool,
        #[ptx_instr(has)]
        buffers: Buffers,
        /// A bit for each lane of `d` that stays as it is.
        #[ptx_instr(is = words(if cta_group == CtaGroup::One { 4 } else { 8 }))]
        pub disabled_lanes: Option<Vector>,
        /// How many times `d` is halved first. With `.kind::i8`, ptxas takes any number or predicate.
        pub scale: Option<Operand>,
    }

    /// Starts to add `a * b` to `d`, with a scale factor for each block of `a` and of `b`.
    #[ptx_instr(
        "tcgen05.mma<sparse?.sp>.<cta_group>.<kind>.block_scale<lut?.decompress::lut::b><scale_vec>\
         <collector_a><collector_b> [<d>], <a>, <b><sparse?, [<sparse>]><lut?, [<lut>]>, <idesc>, \
         [<scale_a>], [<scale_b>], <accumulate>"
    )]
    #[ptx_instr(has = TensorProduct, stem = "tcgen05.mma", rules(
        kind == Mxf8f6f4 && scale_vec => scale_vec in [X1, Block32],
        kind == Mxf4 && scale_vec => scale_vec in [X2, Block32],
        kind == Mxf4nvf4 => scale_vec in [X2, X4, Block16, Block32],
        lut => kind == Mxf8f6f4 && !sparse,
        kind == Mxf4nvf4 => requires(ptx(8, 7)),
        scale_vec in [X1, X2, X4] => requires(TCGEN05_ARCH!),
        scale_vec in [Block16, Block32] => requires(ptx(8, 8)),
        sparse && kind != Mxf8f6f4 => requires(TCGEN05_ARCH!),
    ))]
    pub struct Tcgen05MmaBlockScale {
        #[ptx_instr(one_of(..SCALED_KINDS!))]
        pub kind: MmaKind,
        pub scale_vec: Option<ScaleVector>,
        #[ptx_instr(has)]
        buffers: Buffers,
        /// The scale factors of `a`, in tensor memory.
        #[ptx_instr(is = TensorAddress::Untyped)]
        pub scale_a: Address,
        /// The scale factors of `b`, in tensor memory.
        #[ptx_instr(is = TensorAddress::Untyped)]
        pub scale_b: Address,
    }

    /// Starts to add `a * b` to `d`, where `b` holds weights that several products share.
    #[ptx_instr(
        "tcgen05.mma.ws<sparse?.sp>.<cta_group>.<kind><collector> \
         [<d>], <a>, <b><sparse?, [<sparse>]>, <idesc>, <accumulate><zero_columns?, <zero_columns>>"
    )]
    #[ptx_instr(has = TensorProduct, stem = "tcgen05.mma.ws", rules(cta_group == One))]
    pub struct Tcgen05MmaWs {
        pub collector: Option<WeightCollector>,
        /// Describes the columns of `b` that count as zero.
        #[ptx_instr(is = descriptor())]
        pub zero_columns: Option<Operand>,
    }
}

/// A [`MatrixSource`] with a legal address or descriptor.
#[derive(Clone, Copy)]
struct AddressOrDescriptor;

impl Constraint<MatrixSource, Scope> for AddressOrDescriptor {
    fn check(&self, source: &MatrixSource, scope: &mut Scope) -> Result<(), String> {
        match source {
            MatrixSource::Tensor(address) => TensorAddress::Untyped.check(address, scope),
            MatrixSource::Shared(operand) => descriptor().check(operand, scope),
        }
    }
}

fn shifts_tensor_memory(inst: &Tcgen05Mma, checker: &mut Checker<'_, Scope>) {
    if !matches!(inst.a, MatrixSource::Tensor(_)) {
        let message = "`.ashift` needs A in tensor memory; expected an address in brackets";
        checker.report_operand("a", message.into());
    }
}
