//! RISC-V: RV64GC with Zba, Zbb and Zbs, in the syntax of llvm-mc.
//!
//! It is written as any other crate would write a machine of its own. Read `instructions.rs` for
//! the opcodes, `formats.rs` and `compressed.rs` for their operands' bits, and `language.rs` for
//! what only a whole program has.
//!
//! ```
//! use ptx_core::assembler::Assembler;
//! use ptx_core::prelude::*;
//! use ptx_tests::riscv::{Cpu, Inst, Reg, X};
//!
//! let program = Assembler::<Inst>::new(Cpu::Gc).build("again: addi a0, a0, -1; bnez a0, again")?;
//! assert_eq!(program.code(), [0x7D, 0x15, 0x7D, 0xFD]);
//!
//! let (first, _) = Inst::disassemble_for(Cpu::Gc, program.code())?;
//! assert_eq!(first.to_string(), "addi a0, a0, -1");
//! assert_eq!((first.opcode().mnemonic(), first.defs()), ("c.addi", vec![Reg::X(X::A0)]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Opcodes and fields have the manual's names, and the attribute documents their syntax and bits.
#![allow(missing_docs)]

pub mod compressed;
mod constants;
mod csr;
pub mod formats;
mod instructions;
mod language;
mod operands;

use ptx_core::dialect::{Case, Dialect};
use ptx_core::{Isa, ptx_instr};

pub use csr::{Csr, CsrName};
pub use instructions::{Inst, InstOpcode};
pub use language::{Directive, FarAccess, FarLoad};
pub use operands::{Accesses, F, Ordering, Pointer, Reg, Rounding, X};

/// What all instructions have in common.
pub struct Rv64;

impl Isa for Rv64 {
    type Flags = Effects;
    type Context = ();
    type Register = Reg;

    const DIALECT: Dialect = Dialect::DEFAULT
        .with_line_comments(&["#"])
        .with_line_ends(true)
        .with_name_characters(".$", ".$")
        .with_case(Case::AnyInMnemonics);
}

/// Whether a processor has the 16-bit instructions.
#[ptx_instr(cpu)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cpu {
    #[ptx_instr("rv64g")]
    G,
    #[ptx_instr("rv64gc")]
    Gc,
}

/// What an instruction does besides computing its results. Passes know each by its meanings.
#[rustfmt::skip]
#[ptx_instr(flags)]
pub struct Effects {
    #[ptx_instr(means(Move))]                pub copies: bool,
    #[ptx_instr(means(Load))]                pub loads: bool,
    #[ptx_instr(means(Store))]               pub stores: bool,
    #[ptx_instr(means(Volatile))]            pub is_atomic: bool,
    #[ptx_instr(means(OrdersMemory))]        pub fences: bool,
    #[ptx_instr(means(Branch))]              pub jumps: bool,
    #[ptx_instr(means(Branch, Conditional))] pub branches: bool,
    #[ptx_instr(means(Indirect))]            pub jumps_indirectly: bool,
    #[ptx_instr(means(Call))]                pub calls: bool,
    #[ptx_instr(means(Return))]              pub returns: bool,
    /// It reads the rounding mode in `frm`.
    #[ptx_instr(means(ReadsCarry))]          pub reads_frm: bool,
    /// It can set exception flags in `fflags`.
    #[ptx_instr(means(WritesCarry))]         pub raises: bool,
    /// It reads or changes the state of the processor, those two registers included.
    #[ptx_instr(means(Volatile, OrdersMemory, ReadsCarry, WritesCarry))]
    pub is_system: bool,
}
