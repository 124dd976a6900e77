//! The names that ptxas has declared before a module starts.

use crate::Spelled;
use crate::nvptx::{Name, Reg, SpecialReg};

/// What ptxas declares beside the special registers, though PTX does not describe it.
const UNDESCRIBED: [&str; 3] = ["%sm_ctaid", "%tcgen05_tmem_cols", "A7"];

/// The functions that the driver defines, and how the names of its other functions start.
const SYSTEM_CALLS: [&str; 6] =
    ["vprintf", "vfprintf", "malloc", "free", "__assertfail", "__profile"];
const SYSTEM_PREFIXES: [&str; 8] = [
    "__cuda_sm",
    "__cuda_syscall",
    "cnp",
    "cudaDeviceMemcpy",
    "cudaFabricOp",
    "cudaGraph",
    "cudaResizeSharedMemory",
    "cudaSubgrid",
];

/// Whether the module's own scope has `name` already. A function can hide it with its own.
pub(crate) fn is_predefined(name: &Name) -> bool {
    *name == SpecialReg::WarpSz.spelling()
        || name.starts_with('%') && Reg::named(name.clone()).special().is_some()
        || UNDESCRIBED.contains(&name.as_str())
}

/// Whether a function of this name needs no definition, and no other module.
pub(crate) fn is_system_call(name: &str) -> bool {
    SYSTEM_CALLS.contains(&name) || SYSTEM_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}
