//! Asynchronous copies and reductions of a run of bytes, to several devices at once.

use super::bulk::bulk_size;
use crate::nvptx::isa::ReduceOp;
use crate::ptx_instr;

#[ptx_instr(family = super::copies)]
pub mod family {
    /// Starts a copy from shared memory to every device.
    #[ptx_instr(
        "multimem.cp.async.bulk<order><scope>.global.shared::cta.bulk_group<byte_mask?.cp_mask><b128?.b128> \
         [<dst>], [<src>], <size><byte_mask?, <byte_mask>>"
    )]
    #[ptx_instr(has = BulkCopy, stem = "multimem.cp.async.bulk", requires = ptx(9, 1).sm(90))]
    #[ptx_instr(flags(load_space = Space::Shared))]
    pub struct MultimemCpAsyncBulk {
        /// Each 128 bits move in one access.
        pub b128: bool,
        #[ptx_instr(has)]
        to_global: ToGlobal,
        /// The destination, on every device.
        #[ptx_instr(is = address(Space::Global))]
        pub dst: Address,
        /// Which of each 16 bytes to copy.
        #[ptx_instr(is = value(Type::U16).strict(), requires = sm(100))]
        pub byte_mask: Option<Operand>,
    }

    /// Starts to combine an array in shared memory into one on every device.
    #[ptx_instr(
        "multimem.cp.reduce.async.bulk<order><scope>.global.shared::cta.bulk_group.<op><noftz?.noftz>.<ty> \
         [<dst>], [<src>], <size>"
    )]
    #[ptx_instr(has = GlobalReduction, stem = "multimem.cp.reduce.async.bulk", requires = ptx(9, 1).sm(90))]
    pub struct MultimemCpReduceAsyncBulk {
        /// The destination, on every device.
        #[ptx_instr(is = address(Space::Global))]
        pub dst: Address,
    }
}
