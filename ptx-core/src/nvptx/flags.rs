//! The TSFlags of PTX, and what they, its spaces and its registers mean to a pass.

use super::{Reg, Space};
use crate::passes::AddressSpace;
use crate::ptx_instr;
use crate::registers::Register;

/// What an opcode does. The low 13 bits are those of LLVM's NVPTX back end.
#[ptx_instr(flags)]
pub struct NvptxFlags {
    /// LLVM's kind of vector instruction.
    #[ptx_instr(bits(3:0))]
    vec_inst_type: u8,
    /// It copies its source to its destination.
    #[ptx_instr(bits(4), means(Move))]
    is_simple_move: bool,
    /// It reads memory.
    #[ptx_instr(bits(5), means(Load))]
    is_load: bool,
    /// It writes memory.
    #[ptx_instr(bits(6), means(Store))]
    is_store: bool,
    /// It reads a texture.
    #[ptx_instr(bits(7), means(Load))]
    is_tex: bool,
    /// If above 0, it loads a vector of 2^(n-1) elements from a surface.
    #[ptx_instr(bits(9:8), means(Load))]
    suld: u8,
    /// It writes a surface.
    #[ptx_instr(bits(10), means(Store))]
    is_sust: bool,
    /// It asks about a surface or a texture.
    #[ptx_instr(bits(11))]
    is_surf_tex_query: bool,
    /// Its texture brings its own sampler.
    #[ptx_instr(bits(12))]
    is_tex_mode_unified: bool,
    /// It reads and writes memory in one step.
    #[ptx_instr(means(Load, Store))]
    is_atomic: bool,
    /// It matters even if its results are unused.
    #[ptx_instr(means(SideEffects))]
    has_side_effects: bool,
    /// Its effect depends on which threads execute it together.
    #[ptx_instr(means(Convergent))]
    is_convergent: bool,
    /// It synchronises threads.
    #[ptx_instr(means(Barrier))]
    is_barrier: bool,
    /// It jumps within the function.
    #[ptx_instr(means(Branch))]
    is_branch: bool,
    /// It jumps to one of a list of labels.
    #[ptx_instr(means(Branch, Indirect))]
    is_indirect_branch: bool,
    /// It calls a function.
    #[ptx_instr(means(Call))]
    is_call: bool,
    /// Control does not go on in this function: `ret`, `exit` and `trap`.
    #[ptx_instr(means(Return))]
    is_return: bool,
    /// It reads the carry flag.
    #[ptx_instr(means(ReadsCarry))]
    reads_carry: bool,
    /// It writes the carry flag.
    #[ptx_instr(means(WritesCarry))]
    writes_carry: bool,
    /// It branches or returns only if an operand says so. A guard needs no flag.
    #[ptx_instr(means(Conditional))]
    is_conditional: bool,
    /// The space that it reads, if no field says.
    #[ptx_instr(bits(35:32), means(Load), space_of(Load))]
    load_space: Space,
    /// The space that it writes, if no field says.
    #[ptx_instr(bits(39:36), means(Store), space_of(Store))]
    store_space: Space,
}

impl AddressSpace for Space {
    fn is_shared(&self) -> bool {
        self.base() == Self::Shared
    }
}

impl Register for Reg {
    fn is_special(&self) -> bool {
        self.special().is_some()
    }
}
