//! The formats of 16-bit instructions. Their `op_bits` are the columns of an `op`, left to right.
//!
//! A register field of three bits holds registers 8 to 15, which is its `bias`.

pub use family::*;

#[rustfmt::skip]
#[ptx_core::ptx_instr(family, isa = Rv64, cpu = Cpu, width = 16, op_bits(15:13, 1:0))]
#[ptx_instr(derive(Clone, Copy, Debug, PartialEq, Eq, Hash))]
mod family {
    use ptx_core::machine::Target;
    use ptx_core::ptx_instr;

    use crate::riscv::X::{Ra, Sp};
    use crate::riscv::{Cpu, Rv64, X};

    #[ptx_instr(part, "<self> <data>, <offset>(<rs1>)")]
    #[ptx_instr(reads("<self> <data>, (<rs1>)" if offset == 0))]
    struct Based {
        #[ptx_instr(bits(9:7), bias = 8, range(8..16))] pub rs1: X,
    }

    /// funct3, op.
    #[ptx_instr(has(.., Based), flags(loads))]
    pub struct LoadWord {
        #[ptx_instr(bits(4:2), bias = 8, range(8..16), def)] pub data: X,
        #[ptx_instr(bits(5, 12:10, 6), scale = 4)]           pub offset: u16,
    }

    /// funct3, op.
    #[ptx_instr(has(.., Based), flags(loads))]
    pub struct LoadDouble<D = X> {
        #[ptx_instr(bits(4:2), bias = 8, range(8..16), def)] pub data: D,
        #[ptx_instr(bits(6:5, 12:10), scale = 8)]            pub offset: u16,
    }

    /// funct3, op.
    #[ptx_instr(has(.., Based), flags(stores))]
    pub struct StoreWord {
        #[ptx_instr(bits(4:2), bias = 8, range(8..16))] pub data: X,
        #[ptx_instr(bits(5, 12:10, 6), scale = 4)]      pub offset: u16,
    }

    /// funct3, op.
    #[ptx_instr(has(.., Based), flags(stores))]
    pub struct StoreDouble<S = X> {
        #[ptx_instr(bits(4:2), bias = 8, range(8..16))] pub data: S,
        #[ptx_instr(bits(6:5, 12:10), scale = 8)]       pub offset: u16,
    }

    #[ptx_instr(part, "<self> <data>, <offset>(sp)", reads("<self> <data>, <offset>(x2)"), uses(Sp))]
    #[ptx_instr(reads("<self> <data>, (sp)" if offset == 0))]
    #[ptx_instr(reads("<self> <data>, (x2)" if offset == 0))]
    struct OnStack;

    /// funct3, op.
    #[ptx_instr(has = OnStack, flags(loads))]
    pub struct LoadStackWord {
        #[ptx_instr(bits(11:7), def)]               pub data: X,
        #[ptx_instr(bits(3:2, 12, 6:4), scale = 4)] pub offset: u16,
    }

    /// funct3, op.
    #[ptx_instr(has = OnStack, flags(loads))]
    pub struct LoadStackDouble<D = X> {
        #[ptx_instr(bits(11:7), def)]               pub data: D,
        #[ptx_instr(bits(4:2, 12, 6:5), scale = 8)] pub offset: u16,
    }

    /// funct3, op.
    #[ptx_instr(has = OnStack, flags(stores))]
    pub struct StoreStackWord {
        #[ptx_instr(bits(6:2))]                  pub data: X,
        #[ptx_instr(bits(8:7, 12:9), scale = 4)] pub offset: u16,
    }

    /// funct3, op.
    #[ptx_instr(has = OnStack, flags(stores))]
    pub struct StoreStackDouble<S = X> {
        #[ptx_instr(bits(6:2))]                   pub data: S,
        #[ptx_instr(bits(9:7, 12:10), scale = 8)] pub offset: u16,
    }

    /// funct3, op.
    #[ptx_instr("<self> <rd>, sp, <imm>", reads("<self> <rd>, x2, <imm>"), uses(Sp))]
    pub struct StackAddress {
        #[ptx_instr(bits(4:2), bias = 8, range(8..16), def)]         pub rd: X,
        #[ptx_instr(bits(10:7, 12:11, 5, 6), scale = 4, range(4..))] pub imm: u16,
    }

    /// funct3, op.
    #[ptx_instr("<self> sp, <imm>", reads("<self> x2, <imm>"), fixed(11:7 = 2), defs(Sp), uses(Sp))]
    pub struct MoveStack {
        #[ptx_instr(bits(12, 4:3, 5, 2, 6), signed, scale = 16, range(..0, 1..))] pub imm: i16,
    }

    #[ptx_instr(part, "<self> <rd>, <imm>")]
    struct Immediate {
        #[ptx_instr(bits(12, 6:2), signed)] pub imm: i8,
    }

    /// funct3, op.
    #[ptx_instr(has(.., Immediate))]
    pub struct Constant {
        #[ptx_instr(bits(11:7), def)] pub rd: X,
    }

    /// funct3, op.
    #[ptx_instr(has(.., Immediate))]
    pub struct Increment {
        #[ptx_instr(bits(11:7), range(1..), def_use)] pub rd: X,
    }

    /// funct3, funct2, op.
    #[ptx_instr(has(.., Immediate), op_bits(15:13, 11:10, 1:0))]
    pub struct Mask {
        #[ptx_instr(bits(9:7), bias = 8, range(8..16), def_use)] pub rd: X,
    }

    /// funct3, op.
    #[ptx_instr("<self><imm? <imm>>", has = Immediate, fixed(11:7 = 0))]
    pub struct Hint;

    /// funct3, op. The sign of six bits fills the twenty of `lui`: this half has them clear.
    #[ptx_instr("<self> <rd>, <imm>", fixed(12 = 0))]
    pub struct Upper {
        #[ptx_instr(bits(11:7), range(0, 1, 3..), def)] pub rd: X,
        #[ptx_instr(bits(6:2), range(1..32))]           pub imm: u32,
    }

    /// funct3, op. This half has them set.
    #[ptx_instr("<self> <rd>, <imm>", fixed(12 = 1))]
    pub struct UpperNegative {
        #[ptx_instr(bits(11:7), range(0, 1, 3..), def)]                   pub rd: X,
        #[ptx_instr(bits(6:2), bias = 0xFFFE0, range(0xFFFE0..=0xFFFFF))] pub imm: u32,
    }

    /// funct3, op.
    #[ptx_instr("<self> <rd>, <shamt>")]
    pub struct ShiftLeft {
        #[ptx_instr(bits(11:7), def_use)] pub rd: X,
        #[ptx_instr(bits(12, 6:2))]       pub shamt: u8,
    }

    /// funct3, funct2, op.
    #[ptx_instr("<self> <rd>, <shamt>", op_bits(15:13, 11:10, 1:0))]
    pub struct ShiftRight {
        #[ptx_instr(bits(9:7), bias = 8, range(8..16), def_use)] pub rd: X,
        #[ptx_instr(bits(12, 6:2))]                              pub shamt: u8,
    }

    /// funct6, funct2, op.
    #[ptx_instr("<self> <rd>, <rs2>", op_bits(15:10, 6:5, 1:0))]
    pub struct Arithmetic {
        #[ptx_instr(bits(9:7), bias = 8, range(8..16), def_use)] pub rd: X,
        #[ptx_instr(bits(4:2), bias = 8, range(8..16))]          pub rs2: X,
    }

    /// funct4, op.
    #[ptx_instr("<self> <rd>, <rs2>", op_bits(15:12, 1:0), flags(copies if rd != Zero))]
    pub struct Move {
        #[ptx_instr(bits(11:7), def)]       pub rd: X,
        #[ptx_instr(bits(6:2), range(1..))] pub rs2: X,
    }

    /// funct4, op.
    #[ptx_instr("<self> <rd>, <rs2>", op_bits(15:12, 1:0))]
    pub struct Sum {
        #[ptx_instr(bits(11:7), def_use)]   pub rd: X,
        #[ptx_instr(bits(6:2), range(1..))] pub rs2: X,
    }

    #[ptx_instr(part, "<self> <rs1>", op_bits(15:12, 1:0), fixed(6:2 = 0))]
    struct ToRegister {
        #[ptx_instr(bits(11:7), range(1..))] pub rs1: X,
    }

    /// funct4, op.
    #[ptx_instr(has = ToRegister, flags(returns if rs1 == Ra, jumps_indirectly if rs1 != Ra))]
    pub struct JumpRegister;

    /// funct4, op.
    #[ptx_instr(has = ToRegister, flags(calls), defs(Ra))]
    pub struct CallRegister;

    /// funct3, op.
    #[ptx_instr("<self> <to>", flags(jumps))]
    pub struct Jump {
        #[ptx_instr(bits(12, 8, 10:9, 6, 7, 2, 11, 5:3), signed, scale = 2, relative = Start, target)]
        pub to: Target,
    }

    /// funct3, op.
    #[ptx_instr("<self> <rs1>, <to>", flags(branches))]
    pub struct Branch {
        #[ptx_instr(bits(9:7), bias = 8, range(8..16))] pub rs1: X,
        #[ptx_instr(bits(12, 6:5, 2, 11:10, 4:3), signed, scale = 2, relative = Start, target)]
        pub to: Target,
    }

    /// The whole halfword.
    #[ptx_instr("<self>", op_bits(15:0))]
    pub struct Bare;
}
