//! Control and status registers.

use ptx_core::ptx_instr;

/// A control and status register. Any can be written as its number.
#[rustfmt::skip]
#[ptx_instr(operand)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Csr {
    #[ptx_instr("sstateen<0>",    codes = 0x10C..=0x10F)] Sstateen(u8),
    #[ptx_instr("mstateen<0>",    codes = 0x30C..=0x30F)] Mstateen(u8),
    #[ptx_instr("mhpmevent<0>",   codes = 0x323..=0x33F)] Mhpmevent(#[ptx_instr(bias = 3)] u8),
    #[ptx_instr("pmpaddr<0>",     codes = 0x3B0..=0x3EF)] Pmpaddr(u8),
    #[ptx_instr("hstateen<0>",    codes = 0x60C..=0x60F)] Hstateen(u8),
    #[ptx_instr("mhpmcounter<0>", codes = 0xB03..=0xB1F)] Mhpmcounter(#[ptx_instr(bias = 3)] u8),
    #[ptx_instr("hpmcounter<0>",  codes = 0xC03..=0xC1F)] Hpmcounter(#[ptx_instr(bias = 3)] u8),
    #[ptx_instr(otherwise,        codes = 0x000..=0xFFF)] Named(CsrName),
    #[ptx_instr(otherwise,        codes = 0x000..=0xFFF)] Number(u16),
}

/// The registers whose names are in no long series. Each counts on from the one before it.
#[rustfmt::skip]
#[ptx_instr(operand)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CsrName {
    // Unprivileged
    Fflags = 0x001, Frm, Fcsr,
    Vstart = 0x008, Vxsat, Vxrm, Vcsr = 0x00F,
    Ssp = 0x011, Seed = 0x015, Jvt = 0x017,
    Cycle = 0xC00, Time, Instret,
    Vl = 0xC20, Vtype, Vlenb,

    // Supervisor
    Sstatus = 0x100, Sie = 0x104, Stvec, Scounteren, Senvcfg = 0x10A, Scountinhibit = 0x120,
    Sscratch = 0x140, Sepc, Scause, Stval, Sip,
    Stimecmp = 0x14D, Sctrctl, Sctrstatus, Siselect, Sireg, Sireg2, Sireg3,
    Sireg4 = 0x155, Sireg5, Sireg6, Stopei = 0x15C, Sctrdepth = 0x15F,
    Satp = 0x180, Srmcfg, Scontext = 0x5A8, Scountovf = 0xDA0, Stopi = 0xDB0,

    // Virtual supervisor
    Vsstatus = 0x200, Vsie = 0x204, Vstvec,
    Vsscratch = 0x240, Vsepc, Vscause, Vstval, Vsip,
    Vstimecmp = 0x24D, Vsctrctl, Vsiselect = 0x250, Vsireg, Vsireg2, Vsireg3,
    Vsireg4 = 0x255, Vsireg5, Vsireg6, Vstopei = 0x25C, Vsatp = 0x280, Vstopi = 0xEB0,

    // Hypervisor
    Hstatus = 0x600, Hedeleg = 0x602, Hideleg, Hie, Htimedelta, Hcounteren, Hgeie,
    Hvien, Hvictl, Henvcfg,
    Htval = 0x643, Hip, Hvip, Hviprio1, Hviprio2, Htinst = 0x64A,
    Hgatp = 0x680, Hcontext = 0x6A8, Hgeip = 0xE12,

    // Machine
    Mstatus = 0x300, Misa, Medeleg, Mideleg, Mie, Mtvec, Mcounteren,
    Mvien = 0x308, Mvip, Menvcfg, Mcountinhibit = 0x320, Mcyclecfg, Minstretcfg,
    Mscratch = 0x340, Mepc, Mcause, Mtval, Mip, Mtinst = 0x34A, Mtval2, Mctrctl = 0x34E,
    Miselect = 0x350, Mireg, Mireg2, Mireg3, Mireg4 = 0x355, Mireg5, Mireg6, Mtopei = 0x35C,
    Pmpcfg0 = 0x3A0, Pmpcfg2 = 0x3A2, Pmpcfg4 = 0x3A4, Pmpcfg6 = 0x3A6,
    Pmpcfg8 = 0x3A8, Pmpcfg10 = 0x3AA, Pmpcfg12 = 0x3AC, Pmpcfg14 = 0x3AE,
    Mnscratch = 0x740, Mnepc, Mncause, Mnstatus = 0x744, Mseccfg = 0x747,
    Mcycle = 0xB00, Minstret = 0xB02,
    Mvendorid = 0xF11, Marchid, Mimpid, Mhartid, Mconfigptr, Mtopi = 0xFB0,

    // Debug
    Tselect = 0x7A0, Tdata1, Tdata2, Tdata3, Tinfo, Tcontrol,
    Mcontext = 0x7A8, Mscontext = 0x7AA,
    Dcsr = 0x7B0, Dpc, Dscratch0, Dscratch1,
}
