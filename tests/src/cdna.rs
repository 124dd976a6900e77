//! What must hold for any text and any machine code of CDNA, for the fuzzer and for tests.

use ptx_core::amdgpu::cdna::{Cpu, Inst};
use ptx_core::parse::lines;
use ptx_core::prelude::*;

/// Each line is refused with a place in the text, or is stable. Says whether any is read.
pub fn text(text: &[u8]) -> bool {
    crate::assembling::assembly::<Inst>(Cpu::Gfx950, text);
    let mut is_read = false;
    for line in lines::<Inst>(text) {
        match line {
            Ok(inst) => is_read |= stable(inst),
            Err(error) => assert!(error.span().end <= text.len()),
        }
    }
    is_read
}

/// What disassembles gives its bytes back, and is stable. Says whether any processor reads it.
pub fn machine_code(bytes: &[u8]) -> bool {
    crate::assembling::listing::<Inst>(Cpu::Gfx950, bytes);
    let mut is_read = false;
    for &cpu in Cpu::ALL {
        let Ok((inst, len)) = Inst::disassemble_for(cpu, bytes) else { continue };
        assert_eq!(inst.assemble_for(cpu).as_deref(), Ok(&bytes[..len]), "{inst}");
        is_read |= stable(inst);
    }
    is_read
}

/// It survives portable bytes, its text and its machine code. Says whether it has any.
fn stable(inst: Inst) -> bool {
    assert_eq!(Inst::from_bytes(&inst.to_bytes()), Ok(inst));
    let text = inst.to_string();
    let read: Inst = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
    let mut has_code = false;
    for &cpu in Cpu::ALL {
        let Ok(word) = inst.assemble_for(cpu) else { continue };
        // Several offsets of a swizzle print alike.
        assert!(read.assemble_for(cpu) == Ok(word) || text.contains("BITMASK_PERM"), "{text}");
        let (back, len) =
            Inst::disassemble_for(cpu, &word).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((back.assemble_for(cpu), len), (Ok(word), word.len()), "{text}");
        has_code = true;
    }
    has_code
}
