//! Images, which only gfx90a has: MIMG.

use alloc::format;
use alloc::string::String;

use super::prelude::*;
use crate::registers::Access;

#[ptx_instr(family = super::common, width = 64, fixed(31:26 = 0x3c), op_bits(24:18))]
#[ptx_instr(flags(family = Family::Mimg), uses(Reg::EXEC))]
pub mod family {
    #[ptx_instr(part, flags(is_volatile if glc || scc))]
    #[ptx_instr(verify = ensure_field("vdata", *vdata, DATA, data_width(dmask, d16)))]
    #[ptx_instr(verify = ensure_field("vaddr", *vaddr, VECTOR, vaddr.count().clamp(1, 4)))]
    #[ptx_instr(complete = (|it: &mut Self, _| it.vdata = it.vdata.with_count(data_width(it.dmask, it.d16))))]
    struct Image {
        /// A register for each channel of `dmask`, or with `d16` for each two.
        #[ptx_instr(bits(16, 47:40), bias = 256)]
        pub vdata: Reg,
        /// Up to four coordinates. The word lacks their count, so disassembling gives one.
        #[ptx_instr(bits(39:32), bias = 256)]
        pub vaddr: Reg,
        /// The eight scalar registers that describe the image.
        #[ptx_instr(bits(52:48), scale = 4, fits = Always(Type::B256, SCALAR))]
        pub srsrc: Reg,
        /// A bit for each of the four channels, red lowest.
        #[ptx_instr(bits(11:8), range(0..=15))]
        pub dmask: u8,
        /// Coordinates count texels, and do not run from 0 to 1.
        #[ptx_instr(bits(12))]
        pub unorm: bool,
        /// Globally coherent. An atomic with it returns the old value.
        #[ptx_instr(bits(13))]
        pub glc: bool,
        /// Streaming.
        #[ptx_instr(bits(25))]
        pub slc: bool,
        /// Coherent across the system.
        #[ptx_instr(bits(7))]
        pub scc: bool,
        /// Coordinates have 16 bits.
        #[ptx_instr(bits(15))]
        pub a16: bool,
        /// Warns of a level of detail that is not resident.
        #[ptx_instr(bits(17))]
        pub lwe: bool,
        /// The image is an array.
        #[ptx_instr(bits(14))]
        pub da: bool,
        /// The data has 16 bits a channel.
        #[ptx_instr(bits(63), fits = Needs(CdnaFlags::HAS_D16_MASK))]
        pub d16: bool,
    }

    #[ptx_instr(part, has = Image, flags(is_load))]
    struct Loads {
        /// A register for each channel of `dmask`, or with `d16` for each two.
        #[ptx_instr(def, access = if lwe { Access::PartialDef } else { Access::Def })]
        #[ptx_instr(bits(16, 47:40), bias = 256)]
        pub vdata: Reg,
    }

    /// Loads a texel, or facts about an image, with no sampler.
    #[ptx_instr(
        "<self> <vdata>, <vaddr>, <srsrc><dmask? dmask:<dmask:#x>><unorm? unorm>\
         <glc? glc><slc? slc><scc? scc><a16? a16><lwe? lwe><da? da><d16? d16>"
    )]
    #[ptx_instr(has = Loads)]
    pub struct ImageLoad {}

    /// Reads an image through a sampler.
    #[ptx_instr(
        "<self> <vdata>, <vaddr>, <srsrc>, <ssamp><dmask? dmask:<dmask:#x>><unorm? unorm>\
         <glc? glc><slc? slc><scc? scc><a16? a16><lwe? lwe><da? da><d16? d16>"
    )]
    #[ptx_instr(has = Loads, flags(is_convergent))]
    pub struct ImageSample {
        /// The four scalar registers that describe the sampler.
        #[ptx_instr(bits(57:53), scale = 4, fits = Always(Type::B128, SCALAR))]
        pub ssamp: Reg,
    }

    /// Stores a texel.
    #[ptx_instr(
        "<self> <vdata>, <vaddr>, <srsrc><dmask? dmask:<dmask:#x>><unorm? unorm>\
         <glc? glc><slc? slc><scc? scc><a16? a16><lwe? lwe><da? da><d16? d16>"
    )]
    #[ptx_instr(has = Image, flags(is_store))]
    pub struct ImageStore {}

    /// Combines a texel with `vdata`.
    #[ptx_instr(
        "<self> <vdata>, <vaddr>, <srsrc><dmask? dmask:<dmask:#x>><unorm? unorm>\
         <glc? glc><slc? slc><scc? scc><a16? a16><lwe? lwe><da? da><d16? d16>"
    )]
    #[ptx_instr(has = Image, flags(is_load, is_store, is_atomic))]
    #[ptx_instr(verify = ensure_channels(dmask, flags))]
    pub struct ImageAtomic {
        /// A register for each channel of `dmask`. With `glc`, it gets the old value.
        #[ptx_instr(def_use, access = if glc { Access::DefUse } else { Access::Use })]
        #[ptx_instr(bits(16, 47:40), bias = 256)]
        pub vdata: Reg,
    }
}

fn data_width(dmask: u8, d16: bool) -> u8 {
    (dmask.count_ones() as u8).max(1).div_ceil(1 + u8::from(d16))
}

/// An atomic works on texels of 32 or of 64 bits, and a compare-and-swap has two of them.
fn ensure_channels(dmask: u8, op: CdnaFlags) -> Result<(), String> {
    let [narrow, wide] = if op.src0() == Type::B64 { [3, 15] } else { [1, 3] };
    match dmask == narrow || dmask == wide {
        true => Ok(()),
        false => Err(format!("`dmask` is {dmask}, but must be {narrow} or {wide} in this atomic")),
    }
}
