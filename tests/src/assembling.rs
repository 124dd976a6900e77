//! What must hold for any program text and any machine code, for the fuzzer and for tests.

use ptx_core::amdgpu::{self, Cpu};
use ptx_core::assembler::{Assembler, Disassembler, Language};

use crate::{mos6502, riscv, toy};

/// Keeps a `.zero` that the fuzzer finds from taking its time.
const MAX_LEN: usize = 1 << 14;

/// The text is refused with places inside it, in order, or its code has a [`listing`].
pub fn assembly<I: Language>(cpu: I::Cpu, text: &[u8]) {
    match Assembler::<I>::new(cpu).with_max_len(MAX_LEN).build(text) {
        Ok(program) => {
            assert!(program.code().len() <= MAX_LEN);
            builds_back(&Disassembler::<I>::new(cpu), cpu, program.code());
        }
        Err(errors) => {
            assert!(
                !errors.is_empty() && errors.iter().all(|error| error.span().end <= text.len())
            );
            assert!(errors.is_sorted_by_key(|error| (error.line(), error.column())), "{errors}");
            assert!(
                !errors.to_string().contains("cannot be read"),
                "an error has no reason: {errors}"
            );
        }
    }
}

/// The listing of `code` builds to it: plain, and with an origin, symbols and comments.
pub fn listing<I: Language>(cpu: I::Cpu, code: &[u8]) {
    builds_back(&Disassembler::<I>::new(cpu), cpu, code);
    let [low, high, rest @ ..] = code else { return };
    let origin = u64::from(u16::from_le_bytes([*low, *high]));
    // Short names are the likeliest to be taken for registers or numbers.
    let symbols = rest.chunks(3).take(8).map(|bytes| {
        (
            String::from_utf8_lossy(&bytes[1..]),
            origin + u64::from(bytes[0]) % (code.len() as u64 + 2),
        )
    });
    let disassembler = Disassembler::<I>::new(cpu).with_origin(origin).with_symbols(symbols);
    builds_back(&disassembler.with_addresses(true), cpu, code);
}

fn builds_back<I: Language>(disassembler: &Disassembler<I>, cpu: I::Cpu, code: &[u8]) {
    let listing = disassembler.list(code);
    assert!(listing.lines().iter().flat_map(|line| line.bytes).eq(code));
    let text = listing.to_string();
    let program = Assembler::<I>::new(cpu)
        .build(&text)
        .unwrap_or_else(|errors| panic!("{errors} in:\n{text}"));
    assert!(program.code() == code, "other bytes from:\n{text}");
}

/// [`assembly`] in each language.
pub fn assemblies(text: &[u8]) {
    assembly::<toy::Inst>((), text);
    assembly::<mos6502::Inst>((), text);
    assembly::<riscv::Inst>(riscv::Cpu::Gc, text);
    assembly::<amdgpu::Inst>(Cpu::Gfx8, text);
}

/// [`listing`] in each language.
pub fn listings(code: &[u8]) {
    listing::<toy::Inst>((), code);
    listing::<mos6502::Inst>((), code);
    listing::<riscv::Inst>(riscv::Cpu::Gc, code);
    listing::<amdgpu::Inst>(Cpu::Gfx8, code);
}
