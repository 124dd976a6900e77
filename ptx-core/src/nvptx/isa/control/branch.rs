//! Branches, and the ways to leave a function.

use crate::nvptx::Name;
use crate::nvptx::isa::constraints::word;
use crate::ptx_instr;

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// Jumps to a label.
    #[ptx_instr("bra<uni?.uni> <target>", flags(is_branch))]
    pub struct Bra {
        /// All active threads of the warp go the same way.
        pub uni: bool,
        /// Where it goes.
        #[ptx_instr(target, is = label())]
        pub target: Name,
    }

    /// Jumps to one of the labels of a `.branchtargets` list.
    #[ptx_instr("brx.idx<uni?.uni> <index>, <targets>", stem = "brx.idx", requires = ptx(6, 0).sm(30))]
    #[ptx_instr(flags(is_branch, is_indirect_branch))]
    pub struct BrxIdx {
        /// All active threads of the warp go the same way.
        pub uni: bool,
        /// The label's position in the list, from 0.
        #[ptx_instr(is = word())]
        pub index: Operand,
        /// The list.
        #[ptx_instr(target, is = branch_targets())]
        pub targets: Name,
    }

    /// Returns to the caller. In a kernel, it ends the thread.
    #[ptx_instr("ret<uni?.uni>", flags(is_return, has_side_effects))]
    pub struct Ret {
        /// All active threads of the warp return together.
        pub uni: bool,
    }

    /// Ends the thread.
    #[ptx_instr("exit", flags(is_return, has_side_effects, is_convergent))]
    pub struct Exit;

    /// Ends the kernel with an error.
    #[ptx_instr("trap", flags(is_return, has_side_effects))]
    pub struct Trap;
}
