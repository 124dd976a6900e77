//! Memory by its address: FLAT, GLOBAL and SCRATCH.

use alloc::string::String;

use super::prelude::*;
use crate::Fit;
use crate::amdgpu::SpecialReg;
use crate::amdgpu::cdna::operand::address::{ensure_alike, follow};
use crate::amdgpu::cdna::{Returned, ScalarAddress, ScratchAddress};

const FLAT_SCRATCH: Reg = Reg::Special(SpecialReg::FlatScratch);

#[ptx_instr(cpu = Cpu, width = 64, fixed(31:26 = 0x37), op_bits(24:18))]
#[rustfmt::skip]
struct FlatWord {
    #[ptx_instr(bits(Gfx90a = 16))] glc: bool,
    #[ptx_instr(bits(Gfx90a = 17))] slc: bool,
    #[ptx_instr(bits(Gfx90a = 25))] scc: bool,
    #[ptx_instr(bits(Gfx942 = 16, Gfx950 = 16))] sc0: bool,
    #[ptx_instr(bits(Gfx942 = 17, Gfx950 = 17))] nt: bool,
    #[ptx_instr(bits(Gfx942 = 25, Gfx950 = 25))] sc1: bool,
}

#[ptx_instr(family = super::common, like = FlatWord, uses(Reg::EXEC))]
pub mod family {
    #[ptx_instr(part, flags(is_load))]
    struct Loads {
        /// The result.
        #[ptx_instr(def, bits(55, 63:56), bias = 256, fits = Dst(DATA))]
        pub vdst: Reg,
    }

    #[ptx_instr(part, flags(is_store))]
    struct Stores {
        /// The data.
        #[ptx_instr(bits(55, 47:40), bias = 256, fits = Src0(DATA))]
        pub data: Reg,
    }

    #[ptx_instr(part, has(.., Stores), flags(is_load, is_atomic))]
    #[ptx_instr(verify = ensure_returned(*vdst, glc || sc0, *data, flags))]
    #[ptx_instr(verify = ensure_returned_for(*vdst, flags, cpu))]
    #[ptx_instr(complete = (|it: &mut Self, op| complete_returned(&mut it.vdst, it.glc || it.sc0, it.data, op)))]
    struct Atomic {
        /// What memory held. It goes with `glc` or `sc0`.
        #[ptx_instr(def, bits(63:56))]
        pub vdst: Returned,
    }

    /// The data goes to the local data share, at the address in `m0`.
    #[ptx_instr(part, flags(is_load, is_store, store_space = Space::Lds), uses(Reg::M0))]
    struct ToLds;

    #[ptx_instr(part, has(.., Cache), fixed(15:14 = 0), uses(FLAT_SCRATCH))]
    #[ptx_instr(flags(family = Family::Flat, load_space = Space::Flat, store_space = Space::Flat))]
    struct InFlat {
        /// Each lane's address.
        #[ptx_instr(bits(39:32), bias = 256, fits = Always(Type::B64, VECTOR))]
        pub addr: Reg,
        /// An offset in bytes.
        #[ptx_instr(bits(11:0), range(0..=4095))]
        pub offset: u16,
    }

    #[ptx_instr(part, has(.., Cache))]
    struct SignedOffset {
        /// An offset in bytes.
        #[ptx_instr(bits(12:0), signed, range(-4096..=4095))]
        pub offset: i16,
    }

    #[ptx_instr(part, has(.., SignedOffset), fixed(15:14 = 2), flags(family = Family::Global))]
    #[ptx_instr(verify = ensure_field("addr", *addr, VECTOR, address_width(*saddr)))]
    #[ptx_instr(complete = (|it: &mut Self, _| it.addr = it.addr.with_count(address_width(it.saddr))))]
    struct InGlobal {
        /// Each lane's address in a pair, or its offset from `saddr` in one register.
        #[ptx_instr(bits(39:32), bias = 256)]
        pub addr: Reg,
        /// An address for all lanes.
        #[ptx_instr(default, bits(54:48), fits = Always(Type::B64, PLAIN_SCALAR))]
        pub saddr: ScalarAddress,
    }

    #[ptx_instr(part, has(InGlobal, ToLds))]
    struct GlobalToLds {
        /// An address for all lanes.
        #[ptx_instr(default, bits(54:48), fits = Always(Type::B64, SCALAR))]
        pub saddr: ScalarAddress,
    }

    #[ptx_instr(part, has(.., SignedOffset), fixed(15:14 = 1), uses(FLAT_SCRATCH))]
    #[ptx_instr(flags(family = Family::Scratch, load_space = Space::Scratch, store_space = Space::Scratch))]
    #[ptx_instr(verify = addr.ensure())]
    #[ptx_instr(verify = addr.ensure_for(*saddr, cpu))]
    #[ptx_instr(complete = (|it: &mut Self, _| it.addr.complete(it.saddr)))]
    struct InScratch {
        /// Each lane's offset in its own memory.
        #[ptx_instr(default, bits(Gfx90a = 39:32, Gfx942 = 13, 39:32, Gfx950 = 13, 39:32))]
        pub addr: ScratchAddress,
        /// An offset for all lanes.
        #[ptx_instr(default, bits(54:48), fits = Always(Type::B32, SCALAR))]
        pub saddr: ScalarAddress,
    }

    /// Loads from any memory.
    #[ptx_instr(
        "<self> <vdst>, <addr><offset? offset:<offset>>\
         <glc? glc><slc? slc><scc? scc><sc0? sc0><nt? nt><sc1? sc1>"
    )]
    #[ptx_instr(has(Loads, InFlat))]
    pub struct FlatLoad {}

    /// Stores to any memory.
    #[ptx_instr(
        "<self> <addr>, <data><offset? offset:<offset>>\
         <glc? glc><slc? slc><scc? scc><sc0? sc0><nt? nt><sc1? sc1>"
    )]
    #[ptx_instr(has(Stores, InFlat))]
    pub struct FlatStore {}

    /// Combines any memory with `data`.
    #[ptx_instr(
        "<self> <vdst?<vdst>, ><addr>, <data><offset? offset:<offset>>\
         <glc? glc><slc? slc><scc? scc><sc0? sc0><nt? nt><sc1? sc1>"
    )]
    #[ptx_instr(has(Atomic, InFlat))]
    pub struct FlatAtomic {}

    /// Loads from the device's memory.
    #[ptx_instr(
        "<self> <vdst>, <addr>, <saddr><offset? offset:<offset>>\
         <glc? glc><slc? slc><scc? scc><sc0? sc0><nt? nt><sc1? sc1>"
    )]
    #[ptx_instr(has(Loads, InGlobal), fixed(13 = 0))]
    pub struct GlobalLoad {}

    /// Stores to the device's memory.
    #[ptx_instr(
        "<self> <addr>, <data>, <saddr><offset? offset:<offset>>\
         <glc? glc><slc? slc><scc? scc><sc0? sc0><nt? nt><sc1? sc1>"
    )]
    #[ptx_instr(has(Stores, InGlobal))]
    pub struct GlobalStore {}

    /// Combines the device's memory with `data`.
    #[ptx_instr(
        "<self> <vdst?<vdst>, ><addr>, <data>, <saddr><offset? offset:<offset>>\
         <glc? glc><slc? slc><scc? scc><sc0? sc0><nt? nt><sc1? sc1>"
    )]
    #[ptx_instr(has(Atomic, InGlobal))]
    pub struct GlobalAtomic {}

    /// Loads from the device's memory into the local data share, after gfx90a.
    #[ptx_instr(
        "<self> <addr>, <saddr><offset? offset:<offset>>\
         <glc? glc><slc? slc><scc? scc><sc0? sc0><nt? nt><sc1? sc1>"
    )]
    #[ptx_instr(has = GlobalToLds)]
    pub struct GlobalLoadLds {}

    /// The same on gfx90a, where that is a modifier.
    #[ptx_instr(
        "<self> <addr>, <saddr><offset? offset:<offset>>\
         <glc? glc><slc? slc><scc? scc><sc0? sc0><nt? nt><sc1? sc1> lds"
    )]
    #[ptx_instr(has = GlobalToLds, fixed(13 = 1))]
    pub struct GlobalLoadWithLds {}

    /// Loads from a lane's own memory.
    #[ptx_instr(
        "<self> <vdst>, <addr>, <saddr><offset? offset:<offset>>\
         <glc? glc><slc? slc><scc? scc><sc0? sc0><nt? nt><sc1? sc1>"
    )]
    #[ptx_instr(has(Loads, InScratch), fixed(Gfx90a: 13 = 0))]
    pub struct ScratchLoad {}

    /// Stores to a lane's own memory.
    #[ptx_instr(
        "<self> <addr>, <data>, <saddr><offset? offset:<offset>>\
         <glc? glc><slc? slc><scc? scc><sc0? sc0><nt? nt><sc1? sc1>"
    )]
    #[ptx_instr(has(Stores, InScratch))]
    pub struct ScratchStore {}

    /// Loads from a lane's own memory into the local data share, after gfx90a.
    #[ptx_instr(
        "<self> <addr>, <saddr><offset? offset:<offset>>\
         <glc? glc><slc? slc><scc? scc><sc0? sc0><nt? nt><sc1? sc1>"
    )]
    #[ptx_instr(has(InScratch, ToLds))]
    pub struct ScratchLoadLds {}

    /// The same on gfx90a, where that is a modifier.
    #[ptx_instr(
        "<self> <addr>, <saddr><offset? offset:<offset>>\
         <glc? glc><slc? slc><scc? scc><sc0? sc0><nt? nt><sc1? sc1> lds"
    )]
    #[ptx_instr(has(InScratch, ToLds), fixed(Gfx90a: 13 = 1))]
    pub struct ScratchLoadWithLds {}
}

#[inline]
fn address_width(saddr: ScalarAddress) -> u8 {
    if saddr == ScalarAddress::Off { 2 } else { 1 }
}

/// A word that returns nothing but names a register other than 0 keeps it, and is then refused.
#[inline]
fn complete_returned(vdst: &mut Returned, returns: bool, data: Reg, op: CdnaFlags) {
    match vdst {
        Returned::Reg(Reg::Vector { first: 0, .. }) if !returns => *vdst = Returned::Off,
        Returned::Reg(registers) => {
            Dst(DATA).complete(registers, op);
            follow(registers, data);
        }
        Returned::Off => {}
    }
}

#[inline]
fn ensure_returned(vdst: Returned, returns: bool, data: Reg, op: CdnaFlags) -> Result<(), String> {
    match (vdst, returns) {
        (Returned::Off, false) => Ok(()),
        (Returned::Reg(vdst), true) => {
            ensure_field("vdst", vdst, DATA, op.dst().registers())?;
            ensure_alike(vdst, data)
        }
        _ => Err("an atomic has a result if it has `glc` or `sc0`, and only then".into()),
    }
}

#[inline]
fn ensure_returned_for(vdst: Returned, op: CdnaFlags, cpu: Cpu) -> Result<(), String> {
    match vdst {
        Returned::Reg(vdst) if op.returns_to_vectors() && cpu != Cpu::Gfx90a => {
            ensure_field("vdst", vdst, VECTOR, op.dst().registers())
        }
        _ => Ok(()),
    }
}
