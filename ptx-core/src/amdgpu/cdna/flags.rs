//! The TSFlags of CDNA, and what they mean to a pass.

use super::Type;
use crate::amdgpu::Space;
use crate::ptx_instr;

/// The layout of an instruction's word. For an opcode with several forms, that of the shortest.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[rustfmt::skip]
pub enum Family {
    /// Scalar, with two sources.
    #[ptx_instr("SOP2")] Sop2,
    /// Scalar, with a constant of 16 bits.
    #[ptx_instr("SOPK")] Sopk,
    /// Scalar, with one source.
    #[ptx_instr("SOP1")] Sop1,
    /// A scalar comparison.
    #[ptx_instr("SOPC")] Sopc,
    /// Control of the program.
    #[ptx_instr("SOPP")] Sopp,
    /// Memory, through the scalar cache.
    #[ptx_instr("SMEM")] Smem,
    /// Vector, with one source.
    #[ptx_instr("VOP1")] Vop1,
    /// Vector, with two sources.
    #[ptx_instr("VOP2")] Vop2,
    /// A vector comparison.
    #[ptx_instr("VOPC")] Vopc,
    /// Vector, with only a word of 64 bits.
    #[ptx_instr("VOP3")] Vop3,
    /// Vector, on packed values.
    #[ptx_instr("VOP3P")] Vop3p,
    /// A product of matrices, dense or sparse.
    #[ptx_instr("MFMA")] Matrix,
    /// The local data share.
    #[ptx_instr("DS")] Ds,
    /// Any memory, told by the address.
    #[ptx_instr("FLAT")] Flat,
    /// The device's memory.
    #[ptx_instr("GLOBAL")] Global,
    /// A lane's private memory.
    #[ptx_instr("SCRATCH")] Scratch,
    /// A buffer whose descriptor gives the format.
    #[ptx_instr("MUBUF")] Mubuf,
    /// A buffer whose format is in the instruction.
    #[ptx_instr("MTBUF")] Mtbuf,
    /// An image.
    #[ptx_instr("MIMG")] Mimg,
}

pub use layout::CdnaFlags;

#[ptx_instr(family = crate::amdgpu::flags::shared)]
mod layout {
    use super::*;

    /// What an opcode does, and which operands and modifiers it takes.
    #[ptx_instr(flags)]
    pub struct CdnaFlags {
        /// The type of its result.
        #[ptx_instr(bits(4:0))]
        dst: Type,
        /// The type of its first source; in memory, of the data that it stores.
        #[ptx_instr(bits(9:5))]
        src0: Type,
        /// The type of its second source; in SMEM, of `sbase`.
        #[ptx_instr(bits(14:10))]
        src1: Type,
        /// The type of its third source.
        #[ptx_instr(bits(19:15))]
        src2: Type,
        /// Its family.
        #[ptx_instr(bits(24:20))]
        family: Family,

        /// Its form of 64 bits takes `clamp`.
        has_clamp: bool,
        /// Its form of 64 bits takes `mul:2`, `mul:4` and `div:2`.
        has_omod: bool,
        /// It takes `op_sel`.
        has_op_sel: bool,
        /// It has the form `_sdwa`.
        has_sdwa: bool,
        /// It takes `d16`.
        has_d16: bool,
        /// It is a dot product, whose `op_sel` only gfx90a has.
        is_dot: bool,
        /// It is an atomic on floats, whose `scc` gfx90a lacks.
        is_float_atomic: bool,
        /// After gfx90a, its result cannot go to accumulators.
        returns_to_vectors: bool,
        /// Its result may start at an odd register.
        is_unaligned: bool,
        /// It is a product of matrices that has another name on gfx90a.
        is_renamed: bool,
        /// It reads `vcc` over the constant bus, though its text does not show that.
        has_hidden_vcc: bool,

        /// It copies its source.
        #[ptx_instr(means(Move))]
        is_move: bool,
        #[ptx_instr(has)]
        transfers: Transfers,
        #[ptx_instr(has)]
        effects: Effects,
        /// It waits for loads to fill their registers, or changes which registers a number names.
        #[ptx_instr(means(OrdersRegisters))]
        orders_registers: bool,
        /// It jumps.
        #[ptx_instr(means(Branch))]
        is_branch: bool,
        /// It jumps only sometimes.
        #[ptx_instr(means(Conditional))]
        is_conditional: bool,
        /// It jumps to an address in registers.
        #[ptx_instr(means(Indirect))]
        is_indirect: bool,
        /// It calls a function.
        #[ptx_instr(means(Call))]
        is_call: bool,
        /// It ends the wavefront, or leaves the trap handler.
        #[ptx_instr(means(Return))]
        is_return: bool,
        /// The memory that it reads, if it is a load.
        #[ptx_instr(bits(60:58), space_of(Load))]
        load_space: Space,
        /// The memory that it writes, if it is a store.
        #[ptx_instr(bits(63:61), space_of(Store))]
        store_space: Space,
    }
}
