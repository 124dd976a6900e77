//! The TSFlags of PTX.

use super::Space;
use crate::ptx_instr;

/// What an opcode does. The low 13 bits are those of LLVM's NVPTX back end.
#[ptx_instr(flags)]
pub struct NvptxFlags {
    /// LLVM's kind of vector instruction.
    #[ptx_instr(bits(3:0))]
    vec_inst_type: u8,
    /// It copies its source to its destination.
    #[ptx_instr(bits(4))]
    is_simple_move: bool,
    /// It reads memory.
    #[ptx_instr(bits(5))]
    is_load: bool,
    /// It writes memory.
    #[ptx_instr(bits(6))]
    is_store: bool,
    /// It reads a texture.
    #[ptx_instr(bits(7))]
    is_tex: bool,
    /// If above 0, it loads a vector of 2^(n-1) elements from a surface.
    #[ptx_instr(bits(9:8))]
    suld: u8,
    /// It writes a surface.
    #[ptx_instr(bits(10))]
    is_sust: bool,
    /// It asks about a surface or a texture.
    #[ptx_instr(bits(11))]
    is_surf_tex_query: bool,
    /// Its texture brings its own sampler.
    #[ptx_instr(bits(12))]
    is_tex_mode_unified: bool,
    /// It reads and writes memory in one step.
    is_atomic: bool,
    /// It matters even if its results are unused.
    has_side_effects: bool,
    /// Its effect depends on which threads execute it together.
    is_convergent: bool,
    /// It synchronises threads.
    is_barrier: bool,
    /// It jumps within the function.
    is_branch: bool,
    /// It jumps to one of a list of labels.
    is_indirect_branch: bool,
    /// It calls a function.
    is_call: bool,
    /// Control does not go on in this function: `ret`, `exit` and `trap`.
    is_return: bool,
    /// It reads the carry flag.
    reads_carry: bool,
    /// It writes the carry flag.
    writes_carry: bool,
    /// The space that it reads, if no field says.
    #[ptx_instr(bits(35:32))]
    load_space: Space,
    /// The space that it writes, if no field says.
    #[ptx_instr(bits(39:36))]
    store_space: Space,
}
