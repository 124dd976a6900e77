//! The formats of 32-bit instructions. Their `op_bits` are the columns of an `op`, left to right.

pub use family::*;

#[rustfmt::skip]
#[ptx_core::ptx_instr(family, isa = Rv64, cpu = Cpu, width = 32)]
#[ptx_instr(derive(Clone, Copy, Debug, PartialEq, Eq, Hash))]
mod family {
    use ptx_core::machine::Target;
    use ptx_core::ptx_instr;

    use crate::riscv::{Accesses, Cpu, Csr, F, Ordering, Pointer, Rounding, Rv64, X};

    /// funct7, funct3, opcode.
    #[ptx_instr("<self> <rd>, <rs1>, <rs2>", op_bits(31:25, 14:12, 6:0))]
    pub struct R<D = X, S = D> {
        #[ptx_instr(bits(11:7), def)] pub rd: D,
        #[ptx_instr(bits(19:15))]     pub rs1: S,
        #[ptx_instr(bits(24:20))]     pub rs2: S,
    }

    /// funct7, the place of rs2, funct3, opcode.
    #[ptx_instr("<self> <rd>, <rs1>", op_bits(31:25, 24:20, 14:12, 6:0))]
    pub struct Unary<D = X, S = D> {
        #[ptx_instr(bits(11:7), def)] pub rd: D,
        #[ptx_instr(bits(19:15))]     pub rs1: S,
    }

    /// funct3, opcode. The `range` makes the parser leave a wider `li` to the pseudo-instruction.
    #[ptx_instr("<self> <rd>, <rs1>, <imm>", op_bits(14:12, 6:0))]
    pub struct I {
        #[ptx_instr(bits(11:7), def)]                         pub rd: X,
        #[ptx_instr(bits(19:15))]                             pub rs1: X,
        #[ptx_instr(bits(31:20), signed, range(-2048..2048))] pub imm: i16,
    }

    /// funct6, funct3, opcode.
    #[ptx_instr("<self> <rd>, <rs1>, <shamt>", op_bits(31:26, 14:12, 6:0))]
    pub struct Shift {
        #[ptx_instr(bits(11:7), def)] pub rd: X,
        #[ptx_instr(bits(19:15))]     pub rs1: X,
        #[ptx_instr(bits(25:20))]     pub shamt: u8,
    }

    /// funct7, funct3, opcode.
    #[ptx_instr("<self> <rd>, <rs1>, <shamt>", op_bits(31:25, 14:12, 6:0))]
    pub struct ShiftWord {
        #[ptx_instr(bits(11:7), def)] pub rd: X,
        #[ptx_instr(bits(19:15))]     pub rs1: X,
        #[ptx_instr(bits(24:20))]     pub shamt: u8,
    }

    /// opcode.
    #[ptx_instr("<self> <rd>, <imm>", op_bits(6:0))]
    pub struct U {
        #[ptx_instr(bits(11:7), def)] pub rd: X,
        #[ptx_instr(bits(31:12))]     pub imm: u32,
    }

    /// funct3, opcode.
    #[ptx_instr("<self> <rd>, <offset>(<rs1>)", reads("<self> <rd>, (<rs1>)" if offset == 0))]
    #[ptx_instr(op_bits(14:12, 6:0), flags(loads))]
    pub struct Load<D = X> {
        #[ptx_instr(bits(11:7), def)]     pub rd: D,
        #[ptx_instr(bits(19:15))]         pub rs1: X,
        #[ptx_instr(bits(31:20), signed)] pub offset: i16,
    }

    /// funct3, opcode.
    #[ptx_instr("<self> <rs2>, <offset>(<rs1>)", reads("<self> <rs2>, (<rs1>)" if offset == 0))]
    #[ptx_instr(op_bits(14:12, 6:0), flags(stores))]
    pub struct Store<S = X> {
        #[ptx_instr(bits(24:20))]               pub rs2: S,
        #[ptx_instr(bits(19:15))]               pub rs1: X,
        #[ptx_instr(bits(31:25, 11:7), signed)] pub offset: i16,
    }

    /// funct3, opcode.
    #[ptx_instr("<self> <rs1>, <rs2>, <to>", op_bits(14:12, 6:0), flags(branches))]
    pub struct B {
        #[ptx_instr(bits(19:15))] pub rs1: X,
        #[ptx_instr(bits(24:20))] pub rs2: X,
        #[ptx_instr(bits(31, 7, 30:25, 11:8), signed, scale = 2, relative = Start, target)]
        pub to: Target,
    }

    #[ptx_instr(part, op_bits(6:0))]
    struct J {
        #[ptx_instr(bits(31, 19:12, 20, 30:21), signed, scale = 2, relative = Start, target)]
        pub to: Target,
    }

    /// opcode. It links no register, so to a pass it is a plain branch.
    #[ptx_instr("jal zero, <to>", has = J, fixed(11:7 = 0), flags(jumps), jump)]
    #[ptx_instr(alias("j <to>"), reads("jal x0, <to>"))]
    pub struct Jump;

    /// opcode.
    #[ptx_instr("<self> <rd>, <to>", has(.., J), flags(calls), alias("<self> <to>" if rd == Ra))]
    pub struct Call {
        #[ptx_instr(bits(11:7), range(1..), def)] pub rd: X,
    }

    /// funct3, opcode.
    #[ptx_instr("<self> <rd>, <offset>(<rs1>)", op_bits(14:12, 6:0))]
    pub struct Indirect {
        #[ptx_instr(bits(11:7), def)]     pub rd: X,
        #[ptx_instr(bits(19:15))]         pub rs1: X,
        #[ptx_instr(bits(31:20), signed)] pub offset: i16,
    }

    /// The whole word.
    #[ptx_instr("<self>", op_bits(31:0))]
    pub struct Bare;

    /// funct3, opcode. Its other fields are reserved.
    #[ptx_instr("<self> <pred>, <succ>", alias("<self>" if pred == Iorw && succ == Iorw))]
    #[ptx_instr(op_bits(14:12, 6:0), fixed(31:28 = 0), flags(fences))]
    pub struct Fence {
        #[ptx_instr(bits(27:24))] pub pred: Accesses,
        #[ptx_instr(bits(23:20))] pub succ: Accesses,
    }

    /// funct7, funct3, opcode.
    #[ptx_instr("<self> <address>, <space>", op_bits(31:25, 14:12, 6:0), flags(is_system))]
    #[ptx_instr(alias("<self>" if address == Zero && space == Zero))]
    #[ptx_instr(alias("<self> <address>" if space == Zero))]
    pub struct FencePages {
        #[ptx_instr(bits(19:15))] pub address: X,
        #[ptx_instr(bits(24:20))] pub space: X,
    }

    /// funct3, opcode. The source is a register or a number.
    #[ptx_instr("<self> <rd>, <csr>, <src>", op_bits(14:12, 6:0), flags(is_system))]
    pub struct Control<S = X> {
        #[ptx_instr(bits(11:7), def)] pub rd: X,
        #[ptx_instr(bits(31:20))]     pub csr: Csr,
        #[ptx_instr(bits(19:15))]     pub src: S,
    }

    #[ptx_instr(part, op_bits(31:27, 14:12, 6:0))]
    #[ptx_instr(flags(loads, is_atomic, fences if ordering != Relaxed))]
    struct AtomicAccess {
        #[ptx_instr(bits(26:25))]     pub ordering: Ordering,
        #[ptx_instr(bits(11:7), def)] pub rd: X,
        #[ptx_instr(bits(19:15))]     pub rs1: Pointer,
    }

    /// funct5, funct3, opcode.
    #[ptx_instr("<self><ordering> <rd>, <rs1>", has = AtomicAccess)]
    pub struct Reserve;

    /// funct5, funct3, opcode.
    #[ptx_instr("<self><ordering> <rd>, <rs2>, <rs1>", has = AtomicAccess, flags(stores))]
    pub struct Atomic {
        #[ptx_instr(bits(24:20))] pub rs2: X,
    }

    #[ptx_instr(part, flags(raises, reads_frm if rm == Dyn))]
    struct Rounded {
        #[ptx_instr(bits(14:12))] pub rm: Rounding,
    }

    /// funct7, opcode.
    #[ptx_instr("<self> <rd>, <rs1>, <rs2>, <rm>", op_bits(31:25, 6:0), has(.., Rounded))]
    #[ptx_instr(alias("<self> <rd>, <rs1>, <rs2>" if rm == Dyn))]
    pub struct Float {
        #[ptx_instr(bits(11:7), def)] pub rd: F,
        #[ptx_instr(bits(19:15))]     pub rs1: F,
        #[ptx_instr(bits(24:20))]     pub rs2: F,
    }

    /// fmt, opcode.
    #[ptx_instr("<self> <rd>, <rs1>, <rs2>, <rs3>, <rm>", op_bits(26:25, 6:0), has(.., Rounded))]
    #[ptx_instr(alias("<self> <rd>, <rs1>, <rs2>, <rs3>" if rm == Dyn))]
    pub struct R4 {
        #[ptx_instr(bits(11:7), def)] pub rd: F,
        #[ptx_instr(bits(19:15))]     pub rs1: F,
        #[ptx_instr(bits(24:20))]     pub rs2: F,
        #[ptx_instr(bits(31:27))]     pub rs3: F,
    }

    /// funct7, the place of rs2, opcode.
    #[ptx_instr("<self> <rd>, <rs1>, <rm>", op_bits(31:25, 24:20, 6:0), has(.., Rounded))]
    #[ptx_instr(alias("<self> <rd>, <rs1>" if rm == Dyn))]
    pub struct Convert<D, S> {
        #[ptx_instr(bits(11:7), def)] pub rd: D,
        #[ptx_instr(bits(19:15))]     pub rs1: S,
    }

    /// funct7, the place of rs2, opcode. It is exact, so the rounding mode is rarely written.
    #[ptx_instr("<self> <rd>, <rs1><rm?, <rm>>", op_bits(31:25, 24:20, 6:0), has(.., Rounded))]
    pub struct Widen<S> {
        #[ptx_instr(bits(11:7), def)] pub rd: F,
        #[ptx_instr(bits(19:15))]     pub rs1: S,
    }
}
