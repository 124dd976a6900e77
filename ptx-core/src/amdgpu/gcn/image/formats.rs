//! The word of MIMG, and the operands of each kind of opcode.

use alloc::format;
use alloc::string::String;

use crate::amdgpu::gcn::width::{ensure_vectors, loaded, set_count};
use crate::amdgpu::{Cpu, Descriptor, GcnFlags, Reg};
use crate::ptx_instr;
use crate::registers::{Access, FieldAccess};

#[ptx_instr(cpu = Cpu, width = 64, fixed(31:26 = 0x3c), op_bits(24:18))]
#[rustfmt::skip]
struct MimgWord {
    #[ptx_instr(bits(11:8))] dmask: u8,
    #[ptx_instr(bits(12))] unorm: bool,
    #[ptx_instr(bits(13))] glc: bool,
    #[ptx_instr(bits(14))] da: bool,
    #[ptx_instr(bits(15))] r128: bool,
    #[ptx_instr(bits(16))] tfe: bool,
    #[ptx_instr(bits(17))] lwe: bool,
    #[ptx_instr(bits(25))] slc: bool,
    #[ptx_instr(bits(39:32))] vaddr: Reg,
    #[ptx_instr(bits(47:40))] vdata: Reg,
    #[ptx_instr(bits(52:48), scale = 4)] srsrc: Descriptor<8>,
    #[ptx_instr(bits(57:53), scale = 4)] ssamp: Descriptor<4>,
    #[ptx_instr(bits(Gfx8 = 63))] d16: bool,
}

#[ptx_instr(family, cpu = Cpu, flags = GcnFlags, register = Reg, comment = ";", uses(Reg::EXEC))]
#[ptx_instr(derive(Clone, Copy, Debug, PartialEq, Eq, Hash), non_exhaustive, like = MimgWord)]
pub mod family {
    use super::*;

    /// The registers of the data and of the coordinates, and the image.
    #[ptx_instr(part)]
    #[ptx_instr(verify = ensure_widths(vdata, vaddr, dmask, tfe, flags))]
    #[ptx_instr(complete = (|it: &mut Self, op| set_count(&mut it.vdata, data_count(it.dmask, it.tfe, op))))]
    #[ptx_instr(complete = (|it: &mut Self, op: GcnFlags| set_count(&mut it.vaddr, op.min_address())))]
    struct Operands {
        /// A register for each channel of `dmask` and at least one, or four in a gather.
        /// With `tfe`, one more.
        pub vdata: Reg,
        /// The coordinates, and whatever else the opcode needs. The word lacks their count.
        pub vaddr: Reg,
        /// The image.
        pub srsrc: Descriptor<8>,
    }

    #[ptx_instr(part, has = Operands, flags(is_load, is_volatile if glc))]
    struct Load {
        /// A register for each channel of `dmask` and at least one, or four in a gather.
        /// With `tfe`, one more.
        #[ptx_instr(def, access = Texels { access: loaded(tfe || lwe), tfe, lwe })]
        pub vdata: Reg,
    }

    #[ptx_instr(part)]
    struct Modifiers {
        /// A bit for each of the four channels, red lowest.
        pub dmask: u8,
        /// Coordinates count texels, and do not run from 0 to 1.
        pub unorm: bool,
        /// Globally coherent. An atomic with it returns the old value.
        pub glc: bool,
        /// System-level coherent.
        pub slc: bool,
        /// Only the first four registers of `srsrc` count.
        pub r128: bool,
        /// The last register of `vdata` says whether the texel was resident.
        pub tfe: bool,
        /// Warns of a level of detail that is not resident: in the register of `tfe`, or
        /// else in the one after `vdata`.
        pub lwe: bool,
        /// The image is an array.
        pub da: bool,
    }

    #[ptx_instr(part, flags(has_d16), verify = ensure_d16(d16, flags))]
    struct D16 {
        /// The data has 16 bits a channel. Only gfx8 has this.
        pub d16: bool,
    }

    /// Loads a texel, or facts about an image, with no sampler.
    #[ptx_instr(
        "<self> <vdata>, <vaddr>, <srsrc><dmask? dmask:<dmask:#x>><unorm? unorm><glc? glc>\
         <slc? slc><r128? r128><tfe? tfe><lwe? lwe><da? da><d16? d16>"
    )]
    #[ptx_instr(has(Load, Modifiers, D16))]
    pub struct ImageLoad {}

    /// Stores a texel.
    #[ptx_instr(
        "<self> <vdata>, <vaddr>, <srsrc><dmask? dmask:<dmask:#x>><unorm? unorm><glc? glc>\
         <slc? slc><r128? r128><tfe? tfe><lwe? lwe><da? da><d16? d16>"
    )]
    #[ptx_instr(has(Operands, Modifiers, D16), flags(is_store))]
    pub struct ImageStore {}

    /// Combines `vdata` with a texel. With `glc`, `vdata` gets the old value.
    #[ptx_instr(
        "<self> <vdata>, <vaddr>, <srsrc><dmask? dmask:<dmask:#x>><unorm? unorm><glc? glc>\
         <slc? slc><r128? r128><tfe? tfe><lwe? lwe><da? da>"
    )]
    #[ptx_instr(has(Operands, Modifiers), flags(is_load, is_store, is_atomic, data_dwords = 1))]
    pub struct ImageAtomic {
        /// A register for each channel of `dmask` and at least one, or four in a gather.
        /// With `tfe`, one more.
        #[ptx_instr(def_use, access = Texels { access: Access::DefUse, tfe, lwe })]
        pub vdata: Reg,
    }

    #[ptx_instr(part)]
    struct Sampler {
        /// The sampler.
        pub ssamp: Descriptor<4>,
    }

    /// Reads an image through a sampler.
    #[ptx_instr(
        "<self> <vdata>, <vaddr>, <srsrc>, <ssamp><dmask? dmask:<dmask:#x>><unorm? unorm>\
         <glc? glc><slc? slc><r128? r128><tfe? tfe><lwe? lwe><da? da><d16? d16>"
    )]
    #[ptx_instr(has(Load, Sampler, Modifiers, D16))]
    pub struct ImageSample {}
}

/// The registers that an image instruction writes. The text counts the register of the status
/// among those of `vdata` with `tfe`, but not with `lwe` alone.
struct Texels {
    access: Access,
    tfe: bool,
    lwe: bool,
}

impl FieldAccess<Reg, Reg> for Texels {
    fn visit(self, vdata: &Reg, visit: &mut dyn FnMut(&Reg, Access)) {
        self.visit_mut(&mut { *vdata }, &mut |run, access| visit(run, access));
    }

    fn visit_mut(self, vdata: &mut Reg, visit: &mut dyn FnMut(&mut Reg, Access)) {
        let hidden = u8::from(self.lwe && !self.tfe && vdata.count() < u8::MAX);
        set_count(vdata, vdata.count() + hidden);
        visit(vdata, self.access);
        set_count(vdata, vdata.count().saturating_sub(hidden));
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn ensure_widths(
    vdata: &Reg,
    vaddr: &Reg,
    dmask: u8,
    tfe: bool,
    flags: GcnFlags,
) -> Result<(), String> {
    ensure_dmask(dmask, tfe, flags)?;
    ensure_vectors("vdata", vdata, data_count(dmask, tfe, flags))?;
    ensure_address(vaddr, flags)
}

#[inline]
fn ensure_d16(d16: bool, flags: GcnFlags) -> Result<(), String> {
    if d16 && !flags.has_d16() { Err("this opcode takes no `d16`".into()) } else { Ok(()) }
}

#[inline]
fn data_count(dmask: u8, tfe: bool, flags: GcnFlags) -> u8 {
    // Quicker than counting, where the processor has no instruction for that.
    const CHANNELS: &[u8; 16] = &[1, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
    u8::from(tfe) + if flags.is_gather() { 4 } else { CHANNELS[usize::from(dmask % 16)] }
}

#[inline]
fn ensure_dmask(dmask: u8, tfe: bool, flags: GcnFlags) -> Result<(), String> {
    let (is_legal, legal) = if flags.is_gather() {
        (matches!(dmask, 1 | 2 | 4 | 8), "1, 2, 4 or 8 in a gather")
    } else if !flags.is_atomic() {
        (dmask < 16, "from 0 to 15")
    } else if flags.data_dwords() == 1 {
        (matches!(dmask, 1 | 3), "1 or 3 in this atomic")
    } else {
        // LLVM counts the register of `tfe` among the two that a compare-and-swap needs.
        (matches!(dmask, 3 | 15) || dmask == 1 && tfe, "3 or 15 in a compare-and-swap")
    };
    if is_legal { Ok(()) } else { Err(refuse_dmask(dmask, legal)) }
}

#[cold]
#[inline(never)]
fn refuse_dmask(dmask: u8, legal: &str) -> String {
    format!("`dmask` is {dmask}, but must be {legal}")
}

#[inline]
fn ensure_address(vaddr: &Reg, flags: GcnFlags) -> Result<(), String> {
    match *vaddr {
        Reg::Vector { count, .. }
            if flags.min_address() <= count && count <= flags.max_address() =>
        {
            ensure_vectors("vaddr", vaddr, count)
        }
        _ => ensure_padded_address(vaddr, flags),
    }
}

#[cold]
#[inline(never)]
fn ensure_padded_address(vaddr: &Reg, flags: GcnFlags) -> Result<(), String> {
    let (least, most) = (flags.min_address(), flags.max_address());
    let padded = match most {
        5..8 if vaddr.count() == 8 => return ensure_vectors("vaddr", vaddr, 8),
        5..8 => ", or 8,",
        _ => "",
    };
    Err(format!("`vaddr` must be {least} to {most} vector registers{padded} here, not `{vaddr}`"))
}
