//! Every opcode, as the manual's tables have them. An opcode's aliases stand above its row.

use ptx_core::machine::Target;
use ptx_core::ptx_instr;

use super::Csr::{Named, Number};
use super::CsrName::{Cycle, Fcsr, Fflags, Frm, Instret, Time};
use super::X::{Ra, Sp, Zero};
use super::formats::*;
use super::{Cpu, F, Rv64, X, compressed as c};

/// An instruction in one of its encodings.
#[rustfmt::skip]
#[ptx_instr(wrap, prints_long, isa = Rv64, cpu = Cpu, label = Target)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Inst {
    // RV64I
    #[ptx_instr(op = 0b0110111)]          Lui(U),
    #[ptx_instr(op = 0b0010111)]          Auipc(U),
    #[ptx_instr(op = 0b1101111, jump)]    J(Jump),
    #[ptx_instr(op = 0b1101111)]          Jal(Call),
    #[ptx_instr(alias("ret" if rd == Zero && rs1 == Ra && offset == 0))]
    #[ptx_instr(alias("jr <rs1>" if rd == Zero && offset == 0))]
    #[ptx_instr(alias("jalr <rs1>" if rd == Ra && offset == 0))]
    #[ptx_instr(alias("jalr <rd>, <rs1>" if offset == 0))]
    #[ptx_instr(alias("jr <offset>(<rs1>)" if rd == Zero))]
    #[ptx_instr(alias("jalr <offset>(<rs1>)" if rd == Ra))]
    #[ptx_instr(reads("jalr <rd>, <rs1>, <offset>"), reads("jalr <rd>, (<rs1>)" if offset == 0))]
    #[ptx_instr(reads("jr <rs1>, <offset>" if rd == Zero), reads("jalr <rs1>, <offset>" if rd == Ra))]
    #[ptx_instr(reads("jr (<rs1>)" if rd == Zero && offset == 0))]
    #[ptx_instr(reads("jalr (<rs1>)" if rd == Ra && offset == 0))]
    #[ptx_instr(flags(calls if rd != Zero, returns if rd == Zero && rs1 == Ra))]
    #[ptx_instr(flags(jumps_indirectly if rd == Zero && rs1 != Ra))]
    #[ptx_instr(op = (0b000, 0b1100111))] Jalr(Indirect),

    #[ptx_instr(alias("beqz <rs1>, <to>" if rs2 == Zero))]
    #[ptx_instr(op = (0b000, 0b1100011), opposite = Bne)]  Beq(B),
    #[ptx_instr(alias("bnez <rs1>, <to>" if rs2 == Zero))]
    #[ptx_instr(op = (0b001, 0b1100011), opposite = Beq)]  Bne(B),
    #[ptx_instr(alias("bltz <rs1>, <to>" if rs2 == Zero), alias("bgtz <rs2>, <to>" if rs1 == Zero))]
    #[ptx_instr(reads("bgt <rs2>, <rs1>, <to>"))]
    #[ptx_instr(op = (0b100, 0b1100011), opposite = Bge)]  Blt(B),
    #[ptx_instr(alias("blez <rs2>, <to>" if rs1 == Zero), alias("bgez <rs1>, <to>" if rs2 == Zero))]
    #[ptx_instr(reads("ble <rs2>, <rs1>, <to>"))]
    #[ptx_instr(op = (0b101, 0b1100011), opposite = Blt)]  Bge(B),
    #[ptx_instr(reads("bgtu <rs2>, <rs1>, <to>"))]
    #[ptx_instr(op = (0b110, 0b1100011), opposite = Bgeu)] Bltu(B),
    #[ptx_instr(reads("bleu <rs2>, <rs1>, <to>"))]
    #[ptx_instr(op = (0b111, 0b1100011), opposite = Bltu)] Bgeu(B),

    #[ptx_instr(op = (0b000, 0b0000011))] Lb(Load),
    #[ptx_instr(op = (0b001, 0b0000011))] Lh(Load),
    #[ptx_instr(op = (0b010, 0b0000011))] Lw(Load),
    #[ptx_instr(op = (0b011, 0b0000011))] Ld(Load),
    #[ptx_instr(op = (0b100, 0b0000011))] Lbu(Load),
    #[ptx_instr(op = (0b101, 0b0000011))] Lhu(Load),
    #[ptx_instr(op = (0b110, 0b0000011))] Lwu(Load),
    #[ptx_instr(op = (0b000, 0b0100011))] Sb(Store),
    #[ptx_instr(op = (0b001, 0b0100011))] Sh(Store),
    #[ptx_instr(op = (0b010, 0b0100011))] Sw(Store),
    #[ptx_instr(op = (0b011, 0b0100011))] Sd(Store),

    #[ptx_instr(alias("nop" if rd == Zero && rs1 == Zero && imm == 0))]
    #[ptx_instr(alias("li <rd>, <imm>" if rs1 == Zero), alias("mv <rd>, <rs1>" if imm == 0))]
    #[ptx_instr(reads("move <rd>, <rs1>" if imm == 0), reads("add <rd>, <rs1>, <imm>"))]
    #[ptx_instr(flags(copies if imm == 0 && rd != Zero && rs1 != Zero))]
    #[ptx_instr(op = (0b000, 0b0010011))] Addi(I),
    #[ptx_instr(reads("slt <rd>, <rs1>, <imm>"))]
    #[ptx_instr(op = (0b010, 0b0010011))] Slti(I),
    #[ptx_instr(alias("seqz <rd>, <rs1>" if imm == 1), reads("sltu <rd>, <rs1>, <imm>"))]
    #[ptx_instr(op = (0b011, 0b0010011))] Sltiu(I),
    #[ptx_instr(alias("not <rd>, <rs1>" if imm == -1), reads("xor <rd>, <rs1>, <imm>"))]
    #[ptx_instr(op = (0b100, 0b0010011))] Xori(I),
    #[ptx_instr(reads("or <rd>, <rs1>, <imm>"))]
    #[ptx_instr(op = (0b110, 0b0010011))] Ori(I),
    #[ptx_instr(alias("zext.b <rd>, <rs1>" if imm == 255), reads("and <rd>, <rs1>, <imm>"))]
    #[ptx_instr(op = (0b111, 0b0010011))] Andi(I),
    #[ptx_instr(alias("sext.w <rd>, <rs1>" if imm == 0), reads("addw <rd>, <rs1>, <imm>"))]
    #[ptx_instr(op = (0b000, 0b0011011))] Addiw(I),

    #[ptx_instr(reads("sll <rd>, <rs1>, <shamt>"))]
    #[ptx_instr(op = (0b000000, 0b001, 0b0010011))]  Slli(Shift),
    #[ptx_instr(reads("srl <rd>, <rs1>, <shamt>"))]
    #[ptx_instr(op = (0b000000, 0b101, 0b0010011))]  Srli(Shift),
    #[ptx_instr(reads("sra <rd>, <rs1>, <shamt>"))]
    #[ptx_instr(op = (0b010000, 0b101, 0b0010011))]  Srai(Shift),
    #[ptx_instr(reads("sllw <rd>, <rs1>, <shamt>"))]
    #[ptx_instr(op = (0b0000000, 0b001, 0b0011011))] Slliw(ShiftWord),
    #[ptx_instr(reads("srlw <rd>, <rs1>, <shamt>"))]
    #[ptx_instr(op = (0b0000000, 0b101, 0b0011011))] Srliw(ShiftWord),
    #[ptx_instr(reads("sraw <rd>, <rs1>, <shamt>"))]
    #[ptx_instr(op = (0b0100000, 0b101, 0b0011011))] Sraiw(ShiftWord),

    #[ptx_instr(op = (0b0000000, 0b000, 0b0110011))] Add(R),
    #[ptx_instr(alias("neg <rd>, <rs2>" if rs1 == Zero))]
    #[ptx_instr(op = (0b0100000, 0b000, 0b0110011))] Sub(R),
    #[ptx_instr(op = (0b0000000, 0b001, 0b0110011))] Sll(R),
    #[ptx_instr(alias("sltz <rd>, <rs1>" if rs2 == Zero), alias("sgtz <rd>, <rs2>" if rs1 == Zero))]
    #[ptx_instr(reads("sgt <rd>, <rs2>, <rs1>"))]
    #[ptx_instr(op = (0b0000000, 0b010, 0b0110011))] Slt(R),
    #[ptx_instr(alias("snez <rd>, <rs2>" if rs1 == Zero), reads("sgtu <rd>, <rs2>, <rs1>"))]
    #[ptx_instr(op = (0b0000000, 0b011, 0b0110011))] Sltu(R),
    #[ptx_instr(op = (0b0000000, 0b100, 0b0110011))] Xor(R),
    #[ptx_instr(op = (0b0000000, 0b101, 0b0110011))] Srl(R),
    #[ptx_instr(op = (0b0100000, 0b101, 0b0110011))] Sra(R),
    #[ptx_instr(op = (0b0000000, 0b110, 0b0110011))] Or(R),
    #[ptx_instr(op = (0b0000000, 0b111, 0b0110011))] And(R),
    #[ptx_instr(op = (0b0000000, 0b000, 0b0111011))] Addw(R),
    #[ptx_instr(alias("negw <rd>, <rs2>" if rs1 == Zero))]
    #[ptx_instr(op = (0b0100000, 0b000, 0b0111011))] Subw(R),
    #[ptx_instr(op = (0b0000000, 0b001, 0b0111011))] Sllw(R),
    #[ptx_instr(op = (0b0000000, 0b101, 0b0111011))] Srlw(R),
    #[ptx_instr(op = (0b0100000, 0b101, 0b0111011))] Sraw(R),

    #[ptx_instr(op = (0b000, 0b0001111))]                                   Fence(Fence),
    #[ptx_instr(op = 0x8330_000F, mnemonic = "fence.tso", flags(fences))]   FenceTso(Bare),
    #[ptx_instr(op = 0x0000_0073, flags(calls, is_system), reads("scall"))] Ecall(Bare),
    #[ptx_instr(op = 0x0010_0073, flags(is_system), reads("sbreak"))]       Ebreak(Bare),

    // Zifencei, and the privileged instructions
    #[ptx_instr(op = 0x0000_100F, mnemonic = "fence.i", flags(fences))] FenceI(Bare),
    #[ptx_instr(op = 0x1020_0073, flags(is_system, returns))]           Sret(Bare),
    #[ptx_instr(op = 0x3020_0073, flags(is_system, returns))]           Mret(Bare),
    #[ptx_instr(op = 0x7B20_0073, flags(is_system, returns))]           Dret(Bare),
    #[ptx_instr(op = 0x1050_0073, flags(is_system))]                    Wfi(Bare),

    #[ptx_instr(op = (0b0001001, 0b000, 0b1110011), mnemonic = "sfence.vma")] SfenceVma(FencePages),

    // Zicsr
    #[ptx_instr(alias("fsflags <src>" if rd == Zero && csr == Named(Fflags)))]
    #[ptx_instr(alias("fsrm <src>" if rd == Zero && csr == Named(Frm)))]
    #[ptx_instr(alias("fscsr <src>" if rd == Zero && csr == Named(Fcsr)))]
    #[ptx_instr(reads("fssr <src>" if rd == Zero && csr == Named(Fcsr)))]
    #[ptx_instr(alias("fsflags <rd>, <src>" if csr == Named(Fflags)))]
    #[ptx_instr(alias("fsrm <rd>, <src>" if csr == Named(Frm)))]
    #[ptx_instr(alias("fscsr <rd>, <src>" if csr == Named(Fcsr)))]
    #[ptx_instr(reads("fssr <rd>, <src>" if csr == Named(Fcsr)))]
    #[ptx_instr(alias("csrw <csr>, <src>" if rd == Zero))]
    #[ptx_instr(op = (0b001, 0b1110011))] Csrrw(Control),
    #[ptx_instr(alias("frflags <rd>" if src == Zero && csr == Named(Fflags)))]
    #[ptx_instr(alias("frrm <rd>" if src == Zero && csr == Named(Frm)))]
    #[ptx_instr(alias("frcsr <rd>" if src == Zero && csr == Named(Fcsr)))]
    #[ptx_instr(reads("frsr <rd>" if src == Zero && csr == Named(Fcsr)))]
    #[ptx_instr(alias("rdcycle <rd>" if src == Zero && csr == Named(Cycle)))]
    #[ptx_instr(alias("rdtime <rd>" if src == Zero && csr == Named(Time)))]
    #[ptx_instr(alias("rdinstret <rd>" if src == Zero && csr == Named(Instret)))]
    #[ptx_instr(alias("csrr <rd>, <csr>" if src == Zero), alias("csrs <csr>, <src>" if rd == Zero))]
    #[ptx_instr(op = (0b010, 0b1110011))] Csrrs(Control),
    #[ptx_instr(alias("csrc <csr>, <src>" if rd == Zero))]
    #[ptx_instr(op = (0b011, 0b1110011))] Csrrc(Control),
    #[ptx_instr(alias("fsflagsi <src>" if rd == Zero && csr == Named(Fflags)))]
    #[ptx_instr(alias("fsrmi <src>" if rd == Zero && csr == Named(Frm)))]
    #[ptx_instr(alias("fsflagsi <rd>, <src>" if csr == Named(Fflags)))]
    #[ptx_instr(alias("fsrmi <rd>, <src>" if csr == Named(Frm)))]
    #[ptx_instr(alias("csrwi <csr>, <src>" if rd == Zero))]
    #[ptx_instr(reads("csrw <csr>, <src>" if rd == Zero), reads("csrrw <rd>, <csr>, <src>"))]
    #[ptx_instr(op = (0b101, 0b1110011))] Csrrwi(Control<u8>),
    #[ptx_instr(alias("csrsi <csr>, <src>" if rd == Zero))]
    #[ptx_instr(reads("csrs <csr>, <src>" if rd == Zero), reads("csrrs <rd>, <csr>, <src>"))]
    #[ptx_instr(op = (0b110, 0b1110011))] Csrrsi(Control<u8>),
    #[ptx_instr(alias("csrci <csr>, <src>" if rd == Zero))]
    #[ptx_instr(reads("csrc <csr>, <src>" if rd == Zero), reads("csrrc <rd>, <csr>, <src>"))]
    #[ptx_instr(op = (0b111, 0b1110011))] Csrrci(Control<u8>),

    /// It traps, as a write to a read-only register does.
    #[ptx_instr(short_for(Csrrw { rd: Zero, csr: Named(Cycle), src: Zero }))]
    #[ptx_instr(short_for(Csrrw { rd: Zero, csr: Number(0xC00), src: Zero }))]
    #[ptx_instr(op = 0xC000_1073, inside(Csrrw), flags(is_system))] Unimp(Bare),

    // M
    #[ptx_instr(op = (0b0000001, 0b000, 0b0110011))] Mul(R),
    #[ptx_instr(op = (0b0000001, 0b001, 0b0110011))] Mulh(R),
    #[ptx_instr(op = (0b0000001, 0b010, 0b0110011))] Mulhsu(R),
    #[ptx_instr(op = (0b0000001, 0b011, 0b0110011))] Mulhu(R),
    #[ptx_instr(op = (0b0000001, 0b100, 0b0110011))] Div(R),
    #[ptx_instr(op = (0b0000001, 0b101, 0b0110011))] Divu(R),
    #[ptx_instr(op = (0b0000001, 0b110, 0b0110011))] Rem(R),
    #[ptx_instr(op = (0b0000001, 0b111, 0b0110011))] Remu(R),
    #[ptx_instr(op = (0b0000001, 0b000, 0b0111011))] Mulw(R),
    #[ptx_instr(op = (0b0000001, 0b100, 0b0111011))] Divw(R),
    #[ptx_instr(op = (0b0000001, 0b101, 0b0111011))] Divuw(R),
    #[ptx_instr(op = (0b0000001, 0b110, 0b0111011))] Remw(R),
    #[ptx_instr(op = (0b0000001, 0b111, 0b0111011))] Remuw(R),

    // A
    #[ptx_instr(op = (0b00010, 0b010, 0b0101111), mnemonic = "lr.w")]      LrW(Reserve),
    #[ptx_instr(op = (0b00011, 0b010, 0b0101111), mnemonic = "sc.w")]      ScW(Atomic),
    #[ptx_instr(op = (0b00001, 0b010, 0b0101111), mnemonic = "amoswap.w")] AmoswapW(Atomic),
    #[ptx_instr(op = (0b00000, 0b010, 0b0101111), mnemonic = "amoadd.w")]  AmoaddW(Atomic),
    #[ptx_instr(op = (0b00100, 0b010, 0b0101111), mnemonic = "amoxor.w")]  AmoxorW(Atomic),
    #[ptx_instr(op = (0b01100, 0b010, 0b0101111), mnemonic = "amoand.w")]  AmoandW(Atomic),
    #[ptx_instr(op = (0b01000, 0b010, 0b0101111), mnemonic = "amoor.w")]   AmoorW(Atomic),
    #[ptx_instr(op = (0b10000, 0b010, 0b0101111), mnemonic = "amomin.w")]  AmominW(Atomic),
    #[ptx_instr(op = (0b10100, 0b010, 0b0101111), mnemonic = "amomax.w")]  AmomaxW(Atomic),
    #[ptx_instr(op = (0b11000, 0b010, 0b0101111), mnemonic = "amominu.w")] AmominuW(Atomic),
    #[ptx_instr(op = (0b11100, 0b010, 0b0101111), mnemonic = "amomaxu.w")] AmomaxuW(Atomic),

    #[ptx_instr(op = (0b00010, 0b011, 0b0101111), mnemonic = "lr.d")]      LrD(Reserve),
    #[ptx_instr(op = (0b00011, 0b011, 0b0101111), mnemonic = "sc.d")]      ScD(Atomic),
    #[ptx_instr(op = (0b00001, 0b011, 0b0101111), mnemonic = "amoswap.d")] AmoswapD(Atomic),
    #[ptx_instr(op = (0b00000, 0b011, 0b0101111), mnemonic = "amoadd.d")]  AmoaddD(Atomic),
    #[ptx_instr(op = (0b00100, 0b011, 0b0101111), mnemonic = "amoxor.d")]  AmoxorD(Atomic),
    #[ptx_instr(op = (0b01100, 0b011, 0b0101111), mnemonic = "amoand.d")]  AmoandD(Atomic),
    #[ptx_instr(op = (0b01000, 0b011, 0b0101111), mnemonic = "amoor.d")]   AmoorD(Atomic),
    #[ptx_instr(op = (0b10000, 0b011, 0b0101111), mnemonic = "amomin.d")]  AmominD(Atomic),
    #[ptx_instr(op = (0b10100, 0b011, 0b0101111), mnemonic = "amomax.d")]  AmomaxD(Atomic),
    #[ptx_instr(op = (0b11000, 0b011, 0b0101111), mnemonic = "amominu.d")] AmominuD(Atomic),
    #[ptx_instr(op = (0b11100, 0b011, 0b0101111), mnemonic = "amomaxu.d")] AmomaxuD(Atomic),

    // F
    #[ptx_instr(op = (0b010, 0b0000111))] Flw(Load<F>),
    #[ptx_instr(op = (0b010, 0b0100111))] Fsw(Store<F>),

    #[ptx_instr(op = (0b00, 0b1000011), mnemonic = "fmadd.s")]  FmaddS(R4),
    #[ptx_instr(op = (0b00, 0b1000111), mnemonic = "fmsub.s")]  FmsubS(R4),
    #[ptx_instr(op = (0b00, 0b1001011), mnemonic = "fnmsub.s")] FnmsubS(R4),
    #[ptx_instr(op = (0b00, 0b1001111), mnemonic = "fnmadd.s")] FnmaddS(R4),

    #[ptx_instr(op = (0b0000000, 0b1010011), mnemonic = "fadd.s")] FaddS(Float),
    #[ptx_instr(op = (0b0000100, 0b1010011), mnemonic = "fsub.s")] FsubS(Float),
    #[ptx_instr(op = (0b0001000, 0b1010011), mnemonic = "fmul.s")] FmulS(Float),
    #[ptx_instr(op = (0b0001100, 0b1010011), mnemonic = "fdiv.s")] FdivS(Float),

    #[ptx_instr(alias("fmv.s <rd>, <rs1>" if rs2 == rs1))]
    #[ptx_instr(op = (0b0010000, 0b000, 0b1010011), mnemonic = "fsgnj.s")]  FsgnjS(R<F>),
    #[ptx_instr(alias("fneg.s <rd>, <rs1>" if rs2 == rs1))]
    #[ptx_instr(op = (0b0010000, 0b001, 0b1010011), mnemonic = "fsgnjn.s")] FsgnjnS(R<F>),
    #[ptx_instr(alias("fabs.s <rd>, <rs1>" if rs2 == rs1))]
    #[ptx_instr(op = (0b0010000, 0b010, 0b1010011), mnemonic = "fsgnjx.s")] FsgnjxS(R<F>),

    #[ptx_instr(op = (0b0010100, 0b000, 0b1010011), mnemonic = "fmin.s", flags(raises))] FminS(R<F>),
    #[ptx_instr(op = (0b0010100, 0b001, 0b1010011), mnemonic = "fmax.s", flags(raises))] FmaxS(R<F>),
    #[ptx_instr(reads("fge.s <rd>, <rs2>, <rs1>"))]
    #[ptx_instr(op = (0b1010000, 0b000, 0b1010011), mnemonic = "fle.s", flags(raises))]  FleS(R<X, F>),
    #[ptx_instr(reads("fgt.s <rd>, <rs2>, <rs1>"))]
    #[ptx_instr(op = (0b1010000, 0b001, 0b1010011), mnemonic = "flt.s", flags(raises))]  FltS(R<X, F>),
    #[ptx_instr(op = (0b1010000, 0b010, 0b1010011), mnemonic = "feq.s", flags(raises))]  FeqS(R<X, F>),

    #[ptx_instr(op = (0b0101100, 0b00000, 0b1010011), mnemonic = "fsqrt.s")]   FsqrtS(Convert<F, F>),
    #[ptx_instr(op = (0b1100000, 0b00000, 0b1010011), mnemonic = "fcvt.w.s")]  FcvtWS(Convert<X, F>),
    #[ptx_instr(op = (0b1100000, 0b00001, 0b1010011), mnemonic = "fcvt.wu.s")] FcvtWuS(Convert<X, F>),
    #[ptx_instr(op = (0b1100000, 0b00010, 0b1010011), mnemonic = "fcvt.l.s")]  FcvtLS(Convert<X, F>),
    #[ptx_instr(op = (0b1100000, 0b00011, 0b1010011), mnemonic = "fcvt.lu.s")] FcvtLuS(Convert<X, F>),
    #[ptx_instr(op = (0b1101000, 0b00000, 0b1010011), mnemonic = "fcvt.s.w")]  FcvtSW(Convert<F, X>),
    #[ptx_instr(op = (0b1101000, 0b00001, 0b1010011), mnemonic = "fcvt.s.wu")] FcvtSWu(Convert<F, X>),
    #[ptx_instr(op = (0b1101000, 0b00010, 0b1010011), mnemonic = "fcvt.s.l")]  FcvtSL(Convert<F, X>),
    #[ptx_instr(op = (0b1101000, 0b00011, 0b1010011), mnemonic = "fcvt.s.lu")] FcvtSLu(Convert<F, X>),

    #[ptx_instr(op = (0b1110000, 0b00000, 0b001, 0b1010011), mnemonic = "fclass.s")] FclassS(Unary<X, F>),
    #[ptx_instr(reads("fmv.x.s <rd>, <rs1>"))]
    #[ptx_instr(op = (0b1110000, 0b00000, 0b000, 0b1010011), mnemonic = "fmv.x.w")]  FmvXW(Unary<X, F>),
    #[ptx_instr(reads("fmv.s.x <rd>, <rs1>"))]
    #[ptx_instr(op = (0b1111000, 0b00000, 0b000, 0b1010011), mnemonic = "fmv.w.x")]  FmvWX(Unary<F, X>),

    // D
    #[ptx_instr(op = (0b011, 0b0000111))] Fld(Load<F>),
    #[ptx_instr(op = (0b011, 0b0100111))] Fsd(Store<F>),

    #[ptx_instr(op = (0b01, 0b1000011), mnemonic = "fmadd.d")]  FmaddD(R4),
    #[ptx_instr(op = (0b01, 0b1000111), mnemonic = "fmsub.d")]  FmsubD(R4),
    #[ptx_instr(op = (0b01, 0b1001011), mnemonic = "fnmsub.d")] FnmsubD(R4),
    #[ptx_instr(op = (0b01, 0b1001111), mnemonic = "fnmadd.d")] FnmaddD(R4),

    #[ptx_instr(op = (0b0000001, 0b1010011), mnemonic = "fadd.d")] FaddD(Float),
    #[ptx_instr(op = (0b0000101, 0b1010011), mnemonic = "fsub.d")] FsubD(Float),
    #[ptx_instr(op = (0b0001001, 0b1010011), mnemonic = "fmul.d")] FmulD(Float),
    #[ptx_instr(op = (0b0001101, 0b1010011), mnemonic = "fdiv.d")] FdivD(Float),

    #[ptx_instr(alias("fmv.d <rd>, <rs1>" if rs2 == rs1))]
    #[ptx_instr(op = (0b0010001, 0b000, 0b1010011), mnemonic = "fsgnj.d")]  FsgnjD(R<F>),
    #[ptx_instr(alias("fneg.d <rd>, <rs1>" if rs2 == rs1))]
    #[ptx_instr(op = (0b0010001, 0b001, 0b1010011), mnemonic = "fsgnjn.d")] FsgnjnD(R<F>),
    #[ptx_instr(alias("fabs.d <rd>, <rs1>" if rs2 == rs1))]
    #[ptx_instr(op = (0b0010001, 0b010, 0b1010011), mnemonic = "fsgnjx.d")] FsgnjxD(R<F>),

    #[ptx_instr(op = (0b0010101, 0b000, 0b1010011), mnemonic = "fmin.d", flags(raises))] FminD(R<F>),
    #[ptx_instr(op = (0b0010101, 0b001, 0b1010011), mnemonic = "fmax.d", flags(raises))] FmaxD(R<F>),
    #[ptx_instr(reads("fge.d <rd>, <rs2>, <rs1>"))]
    #[ptx_instr(op = (0b1010001, 0b000, 0b1010011), mnemonic = "fle.d", flags(raises))]  FleD(R<X, F>),
    #[ptx_instr(reads("fgt.d <rd>, <rs2>, <rs1>"))]
    #[ptx_instr(op = (0b1010001, 0b001, 0b1010011), mnemonic = "flt.d", flags(raises))]  FltD(R<X, F>),
    #[ptx_instr(op = (0b1010001, 0b010, 0b1010011), mnemonic = "feq.d", flags(raises))]  FeqD(R<X, F>),

    #[ptx_instr(op = (0b0101101, 0b00000, 0b1010011), mnemonic = "fsqrt.d")]   FsqrtD(Convert<F, F>),
    #[ptx_instr(op = (0b0100000, 0b00001, 0b1010011), mnemonic = "fcvt.s.d")]  FcvtSD(Convert<F, F>),
    #[ptx_instr(op = (0b0100001, 0b00000, 0b1010011), mnemonic = "fcvt.d.s")]  FcvtDS(Widen<F>),
    #[ptx_instr(op = (0b1100001, 0b00000, 0b1010011), mnemonic = "fcvt.w.d")]  FcvtWD(Convert<X, F>),
    #[ptx_instr(op = (0b1100001, 0b00001, 0b1010011), mnemonic = "fcvt.wu.d")] FcvtWuD(Convert<X, F>),
    #[ptx_instr(op = (0b1100001, 0b00010, 0b1010011), mnemonic = "fcvt.l.d")]  FcvtLD(Convert<X, F>),
    #[ptx_instr(op = (0b1100001, 0b00011, 0b1010011), mnemonic = "fcvt.lu.d")] FcvtLuD(Convert<X, F>),
    #[ptx_instr(op = (0b1101001, 0b00000, 0b1010011), mnemonic = "fcvt.d.w")]  FcvtDW(Widen<X>),
    #[ptx_instr(op = (0b1101001, 0b00001, 0b1010011), mnemonic = "fcvt.d.wu")] FcvtDWu(Widen<X>),
    #[ptx_instr(op = (0b1101001, 0b00010, 0b1010011), mnemonic = "fcvt.d.l")]  FcvtDL(Convert<F, X>),
    #[ptx_instr(op = (0b1101001, 0b00011, 0b1010011), mnemonic = "fcvt.d.lu")] FcvtDLu(Convert<F, X>),

    #[ptx_instr(op = (0b1110001, 0b00000, 0b001, 0b1010011), mnemonic = "fclass.d")] FclassD(Unary<X, F>),
    #[ptx_instr(op = (0b1110001, 0b00000, 0b000, 0b1010011), mnemonic = "fmv.x.d")]  FmvXD(Unary<X, F>),
    #[ptx_instr(op = (0b1111001, 0b00000, 0b000, 0b1010011), mnemonic = "fmv.d.x")]  FmvDX(Unary<F, X>),

    // Zba
    #[ptx_instr(op = (0b0010000, 0b010, 0b0110011))]                         Sh1add(R),
    #[ptx_instr(op = (0b0010000, 0b100, 0b0110011))]                         Sh2add(R),
    #[ptx_instr(op = (0b0010000, 0b110, 0b0110011))]                         Sh3add(R),
    #[ptx_instr(alias("zext.w <rd>, <rs1>" if rs2 == Zero))]
    #[ptx_instr(op = (0b0000100, 0b000, 0b0111011), mnemonic = "add.uw")]    AddUw(R),
    #[ptx_instr(op = (0b0010000, 0b010, 0b0111011), mnemonic = "sh1add.uw")] Sh1addUw(R),
    #[ptx_instr(op = (0b0010000, 0b100, 0b0111011), mnemonic = "sh2add.uw")] Sh2addUw(R),
    #[ptx_instr(op = (0b0010000, 0b110, 0b0111011), mnemonic = "sh3add.uw")] Sh3addUw(R),
    #[ptx_instr(op = (0b000010, 0b001, 0b0011011), mnemonic = "slli.uw")]    SlliUw(Shift),

    // Zbb
    #[ptx_instr(op = (0b0100000, 0b111, 0b0110011))] Andn(R),
    #[ptx_instr(op = (0b0100000, 0b110, 0b0110011))] Orn(R),
    #[ptx_instr(op = (0b0100000, 0b100, 0b0110011))] Xnor(R),
    #[ptx_instr(op = (0b0000101, 0b100, 0b0110011))] Min(R),
    #[ptx_instr(op = (0b0000101, 0b101, 0b0110011))] Minu(R),
    #[ptx_instr(op = (0b0000101, 0b110, 0b0110011))] Max(R),
    #[ptx_instr(op = (0b0000101, 0b111, 0b0110011))] Maxu(R),
    #[ptx_instr(op = (0b0110000, 0b001, 0b0110011))] Rol(R),
    #[ptx_instr(op = (0b0110000, 0b101, 0b0110011))] Ror(R),
    #[ptx_instr(op = (0b0110000, 0b001, 0b0111011))] Rolw(R),
    #[ptx_instr(op = (0b0110000, 0b101, 0b0111011))] Rorw(R),
    #[ptx_instr(reads("ror <rd>, <rs1>, <shamt>"))]
    #[ptx_instr(op = (0b011000, 0b101, 0b0010011))]  Rori(Shift),
    #[ptx_instr(reads("rorw <rd>, <rs1>, <shamt>"))]
    #[ptx_instr(op = (0b0110000, 0b101, 0b0011011))] Roriw(ShiftWord),

    #[ptx_instr(op = (0b0110000, 0b00000, 0b001, 0b0010011))]                      Clz(Unary),
    #[ptx_instr(op = (0b0110000, 0b00001, 0b001, 0b0010011))]                      Ctz(Unary),
    #[ptx_instr(op = (0b0110000, 0b00010, 0b001, 0b0010011))]                      Cpop(Unary),
    #[ptx_instr(op = (0b0110000, 0b00000, 0b001, 0b0011011))]                      Clzw(Unary),
    #[ptx_instr(op = (0b0110000, 0b00001, 0b001, 0b0011011))]                      Ctzw(Unary),
    #[ptx_instr(op = (0b0110000, 0b00010, 0b001, 0b0011011))]                      Cpopw(Unary),
    #[ptx_instr(op = (0b0110101, 0b11000, 0b101, 0b0010011))]                      Rev8(Unary),
    #[ptx_instr(op = (0b0010100, 0b00111, 0b101, 0b0010011), mnemonic = "orc.b")]  OrcB(Unary),
    #[ptx_instr(op = (0b0110000, 0b00100, 0b001, 0b0010011), mnemonic = "sext.b")] SextB(Unary),
    #[ptx_instr(op = (0b0110000, 0b00101, 0b001, 0b0010011), mnemonic = "sext.h")] SextH(Unary),
    #[ptx_instr(op = (0b0000100, 0b00000, 0b100, 0b0111011), mnemonic = "zext.h")] ZextH(Unary),

    // Zbs
    #[ptx_instr(op = (0b0100100, 0b001, 0b0110011))] Bclr(R),
    #[ptx_instr(op = (0b0100100, 0b101, 0b0110011))] Bext(R),
    #[ptx_instr(op = (0b0110100, 0b001, 0b0110011))] Binv(R),
    #[ptx_instr(op = (0b0010100, 0b001, 0b0110011))] Bset(R),
    #[ptx_instr(reads("bclr <rd>, <rs1>, <shamt>"))]
    #[ptx_instr(op = (0b010010, 0b001, 0b0010011))]  Bclri(Shift),
    #[ptx_instr(reads("bext <rd>, <rs1>, <shamt>"))]
    #[ptx_instr(op = (0b010010, 0b101, 0b0010011))]  Bexti(Shift),
    #[ptx_instr(reads("binv <rd>, <rs1>, <shamt>"))]
    #[ptx_instr(op = (0b011010, 0b001, 0b0010011))]  Binvi(Shift),
    #[ptx_instr(reads("bset <rd>, <rs1>, <shamt>"))]
    #[ptx_instr(op = (0b001010, 0b001, 0b0010011))]  Bseti(Shift),

    // C, quadrant 0. Each prints as the first instruction that it is short for. What is short for
    // none, such as `c.li zero, 1`, is a hint and keeps its own name.
    #[ptx_instr(short_for(Unimp {}))]
    #[ptx_instr(op(Gc = 0x0000), mnemonic = "c.unimp", flags(is_system))] CUnimp(c::Bare),
    #[ptx_instr(short_for(Addi { rd, rs1: Sp, imm }))]
    #[ptx_instr(op(Gc = (0b000, 0b00)), mnemonic = "c.addi4spn")]         CAddi4spn(c::StackAddress),
    #[ptx_instr(short_for(Fld { rd: data, rs1, offset }))]
    #[ptx_instr(op(Gc = (0b001, 0b00)), mnemonic = "c.fld")]              CFld(c::LoadDouble<F>),
    #[ptx_instr(short_for(Lw { rd: data, rs1, offset }))]
    #[ptx_instr(op(Gc = (0b010, 0b00)), mnemonic = "c.lw")]               CLw(c::LoadWord),
    #[ptx_instr(short_for(Ld { rd: data, rs1, offset }))]
    #[ptx_instr(op(Gc = (0b011, 0b00)), mnemonic = "c.ld")]               CLd(c::LoadDouble),
    #[ptx_instr(short_for(Fsd { rs2: data, rs1, offset }))]
    #[ptx_instr(op(Gc = (0b101, 0b00)), mnemonic = "c.fsd")]              CFsd(c::StoreDouble<F>),
    #[ptx_instr(short_for(Sw { rs2: data, rs1, offset }))]
    #[ptx_instr(op(Gc = (0b110, 0b00)), mnemonic = "c.sw")]               CSw(c::StoreWord),
    #[ptx_instr(short_for(Sd { rs2: data, rs1, offset }))]
    #[ptx_instr(op(Gc = (0b111, 0b00)), mnemonic = "c.sd")]               CSd(c::StoreDouble),

    // C, quadrant 1
    #[ptx_instr(short_for(Addi { rd: Zero, rs1: Zero, imm } if imm == 0))]
    #[ptx_instr(op(Gc = (0b000, 0b01)), mnemonic = "c.nop")]      CNop(c::Hint),
    #[ptx_instr(short_for(Addi { rd, rs1: rd, imm } if imm != 0))]
    #[ptx_instr(op(Gc = (0b000, 0b01)), mnemonic = "c.addi")]     CAddi(c::Increment),
    #[ptx_instr(short_for(Addiw { rd, rs1: rd, imm }))]
    #[ptx_instr(op(Gc = (0b001, 0b01)), mnemonic = "c.addiw")]    CAddiw(c::Increment),
    #[ptx_instr(short_for(Addi { rd, rs1: Zero, imm } if rd != Zero))]
    #[ptx_instr(short_for(Addiw { rd, rs1: Zero, imm } if rd != Zero))]
    #[ptx_instr(op(Gc = (0b010, 0b01)), mnemonic = "c.li")]       CLi(c::Constant),
    #[ptx_instr(short_for(Addi { rd: Sp, rs1: Sp, imm }))]
    #[ptx_instr(op(Gc = (0b011, 0b01)), mnemonic = "c.addi16sp")] CAddi16sp(c::MoveStack),
    #[ptx_instr(short_for(Lui { rd, imm } if rd != Zero))]
    #[ptx_instr(op(Gc = (0b011, 0b01)), mnemonic = "c.lui")]      CLui(c::Upper),
    #[ptx_instr(short_for(Lui { rd, imm } if rd != Zero))]
    #[ptx_instr(op(Gc = (0b011, 0b01)), mnemonic = "c.lui")]      CLuiNegative(c::UpperNegative),
    #[ptx_instr(short_for(J { to }))]
    #[ptx_instr(op(Gc = (0b101, 0b01)), mnemonic = "c.j")]        CJ(c::Jump),
    #[ptx_instr(short_for(Beq { rs1, rs2: Zero, to }, Beq { rs1: Zero, rs2: rs1, to }), opposite = CBnez)]
    #[ptx_instr(op(Gc = (0b110, 0b01)), mnemonic = "c.beqz")]     CBeqz(c::Branch),
    #[ptx_instr(short_for(Bne { rs1, rs2: Zero, to }, Bne { rs1: Zero, rs2: rs1, to }), opposite = CBeqz)]
    #[ptx_instr(op(Gc = (0b111, 0b01)), mnemonic = "c.bnez")]     CBnez(c::Branch),

    #[ptx_instr(short_for(Srli { rd, rs1: rd, shamt } if shamt != 0))]
    #[ptx_instr(op(Gc = (0b100, 0b00, 0b01)), mnemonic = "c.srli")] CSrli(c::ShiftRight),
    #[ptx_instr(short_for(Srai { rd, rs1: rd, shamt } if shamt != 0))]
    #[ptx_instr(op(Gc = (0b100, 0b01, 0b01)), mnemonic = "c.srai")] CSrai(c::ShiftRight),
    #[ptx_instr(short_for(Andi { rd, rs1: rd, imm }))]
    #[ptx_instr(op(Gc = (0b100, 0b10, 0b01)), mnemonic = "c.andi")] CAndi(c::Mask),

    #[ptx_instr(short_for(Sub { rd, rs1: rd, rs2 }))]
    #[ptx_instr(op(Gc = (0b100011, 0b00, 0b01)), mnemonic = "c.sub")]  CSub(c::Arithmetic),
    #[ptx_instr(short_for(Xor { rd, rs1: rd, rs2 }, Xor { rd, rs1: rs2, rs2: rd }))]
    #[ptx_instr(op(Gc = (0b100011, 0b01, 0b01)), mnemonic = "c.xor")]  CXor(c::Arithmetic),
    #[ptx_instr(short_for(Or { rd, rs1: rd, rs2 }, Or { rd, rs1: rs2, rs2: rd }))]
    #[ptx_instr(op(Gc = (0b100011, 0b10, 0b01)), mnemonic = "c.or")]   COr(c::Arithmetic),
    #[ptx_instr(short_for(And { rd, rs1: rd, rs2 }, And { rd, rs1: rs2, rs2: rd }))]
    #[ptx_instr(op(Gc = (0b100011, 0b11, 0b01)), mnemonic = "c.and")]  CAnd(c::Arithmetic),
    #[ptx_instr(short_for(Subw { rd, rs1: rd, rs2 }))]
    #[ptx_instr(op(Gc = (0b100111, 0b00, 0b01)), mnemonic = "c.subw")] CSubw(c::Arithmetic),
    #[ptx_instr(short_for(Addw { rd, rs1: rd, rs2 }, Addw { rd, rs1: rs2, rs2: rd }))]
    #[ptx_instr(op(Gc = (0b100111, 0b01, 0b01)), mnemonic = "c.addw")] CAddw(c::Arithmetic),

    // C, quadrant 2
    #[ptx_instr(short_for(Slli { rd, rs1: rd, shamt } if rd != Zero && shamt != 0))]
    #[ptx_instr(op(Gc = (0b000, 0b10)), mnemonic = "c.slli")]  CSlli(c::ShiftLeft),
    #[ptx_instr(short_for(Fld { rd: data, rs1: Sp, offset }))]
    #[ptx_instr(op(Gc = (0b001, 0b10)), mnemonic = "c.fldsp")] CFldsp(c::LoadStackDouble<F>),
    #[ptx_instr(short_for(Lw { rd: data, rs1: Sp, offset }), ensure(data != Zero))]
    #[ptx_instr(op(Gc = (0b010, 0b10)), mnemonic = "c.lwsp")]  CLwsp(c::LoadStackWord),
    #[ptx_instr(short_for(Ld { rd: data, rs1: Sp, offset }), ensure(data != Zero))]
    #[ptx_instr(op(Gc = (0b011, 0b10)), mnemonic = "c.ldsp")]  CLdsp(c::LoadStackDouble),
    #[ptx_instr(short_for(Fsd { rs2: data, rs1: Sp, offset }))]
    #[ptx_instr(op(Gc = (0b101, 0b10)), mnemonic = "c.fsdsp")] CFsdsp(c::StoreStackDouble<F>),
    #[ptx_instr(short_for(Sw { rs2: data, rs1: Sp, offset }))]
    #[ptx_instr(op(Gc = (0b110, 0b10)), mnemonic = "c.swsp")]  CSwsp(c::StoreStackWord),
    #[ptx_instr(short_for(Sd { rs2: data, rs1: Sp, offset }))]
    #[ptx_instr(op(Gc = (0b111, 0b10)), mnemonic = "c.sdsp")]  CSdsp(c::StoreStackDouble),

    #[ptx_instr(short_for(Jalr { rd: Zero, rs1, offset: 0 }))]
    #[ptx_instr(op(Gc = (0b1000, 0b10)), mnemonic = "c.jr")]               CJr(c::JumpRegister),
    #[ptx_instr(short_for(Addi { rd, rs1: rs2, imm: 0 } if rd != Zero))]
    #[ptx_instr(short_for(Add { rd, rs1: Zero, rs2 } if rd != Zero))]
    #[ptx_instr(short_for(Add { rd, rs1: rs2, rs2: Zero } if rd != Zero))]
    #[ptx_instr(op(Gc = (0b1000, 0b10)), mnemonic = "c.mv")]               CMv(c::Move),
    #[ptx_instr(short_for(Jalr { rd: Ra, rs1, offset: 0 }))]
    #[ptx_instr(op(Gc = (0b1001, 0b10)), mnemonic = "c.jalr")]             CJalr(c::CallRegister),
    #[ptx_instr(short_for(Add { rd, rs1: rd, rs2 } if rd != Zero))]
    #[ptx_instr(short_for(Add { rd, rs1: rs2, rs2: rd } if rd != Zero))]
    #[ptx_instr(op(Gc = (0b1001, 0b10)), mnemonic = "c.add")]              CAdd(c::Sum),
    #[ptx_instr(short_for(Ebreak {}))]
    #[ptx_instr(op(Gc = 0x9002), mnemonic = "c.ebreak", flags(is_system))] CEbreak(c::Bare),
}
