//! Scalar arithmetic and the control of the program: SOP2, SOPK, SOP1, SOPC and SOPP.

use super::prelude::*;
use crate::amdgpu::cdna::{GprIndex, HwReg, Immediate, Message, Number, Waitcnt};
use crate::machine::Target;

#[ptx_instr(cpu = Cpu, width = 32, fixed(31:30 = 2), op_bits(29:23))]
struct Sop2Word;

#[ptx_instr(cpu = Cpu, width = 32, fixed(31:28 = 0xb), op_bits(27:23))]
struct SopkWord;

#[ptx_instr(cpu = Cpu, width = 32, fixed(31:23 = 0x17d), op_bits(15:8))]
struct Sop1Word;

#[ptx_instr(cpu = Cpu, width = 32, fixed(31:23 = 0x17e), op_bits(22:16))]
struct SopcWord;

#[ptx_instr(cpu = Cpu, width = 32, fixed(31:23 = 0x17f), op_bits(22:16))]
struct SoppWord;

#[ptx_instr(family = super::common)]
pub mod family {
    #[ptx_instr(part)]
    struct Writes {
        /// The result.
        #[ptx_instr(def, bits(22:16), fits = Dst(SCALAR))]
        pub sdst: Reg,
    }

    #[ptx_instr(part)]
    struct Reads {
        /// The source, in the bits where other opcodes have their result.
        #[ptx_instr(bits(22:16), fits = Src0(SCALAR))]
        pub src0: Reg,
    }

    #[ptx_instr(part)]
    struct OneSource {
        /// The first source.
        #[ptx_instr(bits(7:0), fits = Src0(UNIFORM | LITERAL))]
        pub src0: Source,
    }

    #[ptx_instr(part, has = OneSource, verify = ensure_one_literal(*src0, *src1))]
    struct TwoSources {
        /// The second source.
        #[ptx_instr(bits(15:8), fits = Src1(UNIFORM | LITERAL))]
        pub src1: Source,
    }

    #[ptx_instr(part)]
    struct RegisterSource {
        /// The source.
        #[ptx_instr(bits(7:0), fits = Src0(SCALAR))]
        pub src0: Reg,
    }

    #[ptx_instr(part)]
    struct Jumps {
        /// Where it goes. As a number, that is how many words after the next instruction.
        #[ptx_instr(target, bits(15:0), either_sign, relative = End, unit = 4)]
        pub to: Target,
    }

    #[ptx_instr(part)]
    struct Short {
        /// A constant, which the opcode extends to 32 bits.
        #[ptx_instr(bits(15:0), fits = Src1(0))]
        pub imm: u16,
    }

    #[ptx_instr(part, like = SopkWord, flags(family = Family::Sopk, has_side_effects))]
    struct Hardware {
        /// The bits of a hardware register.
        #[ptx_instr(bits(15:0))]
        pub hwreg: HwReg,
    }

    #[ptx_instr(part, like = Sop2Word, flags(family = Family::Sop2))]
    struct InSop2;
    #[ptx_instr(part, like = SopkWord, flags(family = Family::Sopk))]
    struct InSopk;
    #[ptx_instr(part, like = Sop1Word, flags(family = Family::Sop1))]
    struct InSop1;
    #[ptx_instr(part, like = SopcWord, flags(family = Family::Sopc))]
    struct InSopc;
    #[ptx_instr(part, like = SoppWord, flags(family = Family::Sopp, has_side_effects))]
    struct InSopp;

    /// Combines two sources.
    #[ptx_instr("<self> <sdst>, <src0>, <src1>", has(InSop2, Writes, TwoSources))]
    pub struct Sop2 {}

    /// Leaves the trap handler for an address, and restores a context.
    #[ptx_instr("<self> <src0>, <src1>", has(InSop2, TwoSources))]
    pub struct Restore {}

    /// Splits the active lanes by a mask, and sends some to an address.
    #[ptx_instr("<self> <src0>, <src1>", has = InSop2)]
    pub struct Fork {
        /// The mask.
        #[ptx_instr(bits(7:0), fits = Src0(UNIFORM))]
        pub src0: Source,
        /// The address.
        #[ptx_instr(bits(15:8), fits = Src1(UNIFORM))]
        pub src1: Source,
    }

    /// Moves a constant of 16 bits to a register, or combines the two.
    #[ptx_instr("<self> <sdst>, <imm:#x>", has(InSopk, Writes, Short))]
    pub struct Sopk {}

    /// Compares a register with a constant of 16 bits.
    #[ptx_instr("<self> <src0>, <imm:#x>", has(InSopk, Reads, Short), defs(Reg::SCC))]
    pub struct SopkCompare {}

    /// Splits the active lanes by a mask, and sends some to a label.
    #[ptx_instr("<self> <src0>, <to>", has(InSopk, Reads, Jumps))]
    pub struct ForkTo {}

    /// Jumps to a label, and keeps the address of the next instruction.
    #[ptx_instr("<self> <sdst>, <to>", has(InSopk, Writes, Jumps))]
    pub struct Call {}

    /// Reads a hardware register.
    #[ptx_instr("<self> <sdst>, <hwreg>", has(Writes, Hardware), flags(is_volatile))]
    pub struct GetReg {}

    /// Writes a hardware register.
    #[ptx_instr("<self> <hwreg>, <src0>", has(Hardware, Reads))]
    pub struct SetReg {}

    /// Writes a constant to a hardware register.
    #[ptx_instr("<self> <hwreg>, <value>", has = Hardware)]
    pub struct SetRegImm {
        /// The constant.
        #[ptx_instr(trailing = 32)]
        pub value: Immediate,
    }

    /// Computes a result from one source.
    #[ptx_instr("<self> <sdst>, <src0>", has(InSop1, Writes, OneSource))]
    pub struct Sop1 {}

    /// Copies the registers that lie `m0` places after its source.
    #[ptx_instr("<self> <sdst>, <src0>", has(InSop1, Writes, RegisterSource))]
    pub struct MoveRelative {}

    /// Has a result and no source.
    #[ptx_instr("<self> <sdst>", has(InSop1, Writes))]
    pub struct Sop1Result {}

    /// Has a source in registers, and no result.
    #[ptx_instr("<self> <src0>", has(InSop1, RegisterSource))]
    pub struct Sop1Register {}

    /// Has any source, and no result.
    #[ptx_instr("<self> <src0>", has(InSop1, OneSource))]
    pub struct Sop1Source {}

    /// Compares two sources.
    #[ptx_instr("<self> <src0>, <src1>", has(InSopc, TwoSources))]
    pub struct Sopc {}

    /// Starts to index vector registers by its source.
    #[ptx_instr("<self> <src0>, <operands>", has(InSopc, OneSource))]
    pub struct IndexOn {
        /// Which operands.
        #[ptx_instr(bits(11:8))]
        pub operands: GprIndex,
    }

    /// Changes which operands are indexed.
    #[ptx_instr("<self> <operands>", has = InSopp)]
    pub struct IndexMode {
        /// Which operands.
        #[ptx_instr(bits(3:0))]
        pub operands: GprIndex,
    }

    /// Controls the wavefront, with a number.
    #[ptx_instr("<self> <imm>", has = InSopp)]
    pub struct Sopp {
        /// The number.
        #[ptx_instr(bits(15:0))]
        pub imm: Number,
    }

    /// Controls the wavefront, with no operand.
    #[ptx_instr("<self>", has = InSopp)]
    #[derive(Default)]
    pub struct Control {}

    /// Ends the wavefront.
    #[ptx_instr("<self><imm? <imm>>", has = InSopp)]
    #[derive(Default)]
    pub struct EndProgram {
        /// A number that the hardware ignores.
        #[ptx_instr(bits(15:0), fits = Src1(0))]
        pub imm: u16,
    }

    /// Jumps to a label.
    #[ptx_instr(
        "<self> <to>",
        has(InSopp, Jumps),
        flags(is_branch, has_side_effects = false),
        jump
    )]
    pub struct Branch {}

    /// Waits until few enough operations are under way.
    #[ptx_instr("<self> <counters>", has = InSopp)]
    pub struct Wait {
        /// How many of each kind.
        #[ptx_instr(bits(15:0))]
        pub counters: Waitcnt,
    }

    /// Sends a message to the host or to another unit.
    #[ptx_instr("<self> <message>", has = InSopp)]
    pub struct SendMessage {
        /// The message.
        #[ptx_instr(bits(15:0))]
        pub message: Message,
    }
}
