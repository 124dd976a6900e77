//! The types of operands and modifiers, and what each opcode takes of them.

pub(super) mod address;
mod codes;
pub(super) mod constant;
pub(super) mod hwreg;
pub(super) mod input;
pub(super) mod lanes;
pub(super) mod message;
pub(super) mod number;
pub(super) mod per_source;
mod relative;
pub(super) mod source;
pub(super) mod swizzle;
pub(super) mod takes;
pub(super) mod types;
pub(super) mod waitcnt;
