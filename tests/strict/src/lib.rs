//! Each kind of item that the attribute takes, in the least forgiving crate.
//!
//! ```
//! use asm::prelude::*;
//!
//! let inst: ptx_strict::Inst = "load.far.sat r1, [r2+4]".parse().unwrap();
//! assert_eq!(inst.to_string(), "load.far.sat r1, [r2+4]");
//! assert_eq!(inst.validate(&mut ()).len(), 1);
//! assert_eq!(*ptx_strict::Stack::Push(ptx_strict::R(3)).assemble().unwrap(), [0x13]);
//! ```

#![no_std]
#![forbid(unsafe_code, unused_must_use)]
#![deny(warnings, missing_docs, missing_debug_implementations, rust_2018_idioms)]
#![deny(unreachable_pub, unused_qualifications, unused_results, trivial_numeric_casts)]
#![deny(clippy::all, clippy::pedantic, clippy::nursery, clippy::unwrap_used, clippy::panic)]

use asm::ptx_instr;

/// A layout of flags.
#[ptx_instr(flags, crate = asm)]
pub struct Traits {
    /// One bit.
    is_load: bool,
    /// Several.
    #[ptx_instr(bits(7:4))]
    cost: u8,
}

/// An enum of spellings.
#[ptx_instr(modifier, crate = asm)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Near,
    Far,
}

/// A packed modifier.
#[ptx_instr(modifier, crate = asm)]
#[derive(Clone, Copy, Debug)]
pub struct Mode {
    /// How far.
    #[ptx_instr(bits(0))]
    pub reach: Reach,
    /// Whether it clamps.
    pub sat: bool,
}

/// A register.
#[ptx_instr(register, "r<0>", crate = asm)]
#[derive(Clone, Copy, Debug)]
pub struct R(pub u8);

/// A composite operand.
#[ptx_instr(operand, "[<base>+<offset>]", crate = asm)]
#[derive(Debug)]
pub struct Memory {
    pub base: R,
    pub offset: i16,
}

/// An instruction struct with rules.
#[ptx_instr("load<mode> <dst>, <src>", flags = Traits, flags(is_load, cost = 3), crate = asm)]
#[ptx_instr(register = R, context = (), rules(mode.sat => mode.reach == Reach::Near))]
#[derive(Debug)]
#[non_exhaustive]
pub struct Load {
    pub mode: Mode,
    #[ptx_instr(def)]
    pub dst: R,
    pub src: Memory,
}

/// A set with machine code.
#[ptx_instr("<self> <0>", width = 8, op_bits(7:4), context = (), crate = asm)]
#[derive(Debug)]
pub enum Stack {
    #[ptx_instr(op = 1)]
    Push(#[ptx_instr(bits(3:0))] R),
}

/// A set of both.
#[ptx_instr(context = (), crate = asm)]
#[derive(Debug)]
#[non_exhaustive]
pub enum Inst {
    #[ptx_instr(wrap)]
    Load(Load),
    #[ptx_instr(nest)]
    Stack(Stack),
}
