//! An assembler and a disassembler for AMD's GPUs.

mod common;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, ValueEnum};
#[cfg(feature = "amdgpu-cdna")]
use ptx_core::amdgpu::cdna;
use ptx_core::amdgpu::{Cpu, Inst};

/// Translates the instructions of AMD's GPUs between text and machine code.
#[derive(Parser)]
#[command(name = "gcn", version)]
struct Arguments {
    #[command(flatten)]
    job: common::machine::Job,
    /// The processor. An ELF file names its own
    #[arg(long)]
    cpu: Option<Processor>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Processor {
    Gfx7,
    Gfx8,
    Gfx90a,
    Gfx942,
    Gfx950,
}

impl Processor {
    /// The one that the flags of a code object name.
    fn of_elf(flags: u32) -> Option<Self> {
        match flags & 0xFF {
            0x22..=0x26 | 0x3B => Some(Self::Gfx7),
            0x28..=0x2B | 0x3C => Some(Self::Gfx8),
            0x3F => Some(Self::Gfx90a),
            0x4C => Some(Self::Gfx942),
            0x4F => Some(Self::Gfx950),
            _ => None,
        }
    }
}

fn main() -> ExitCode {
    let Arguments { job, cpu } = Arguments::parse();
    let needs_cpu = || -> ! {
        let why = "`--cpu` is needed, except to list an ELF file";
        Arguments::command().error(ErrorKind::MissingRequiredArgument, why).exit()
    };
    if cpu.is_none() && !job.takes_elf() {
        needs_cpu();
    }
    job.run_each(Some(object::elf::EM_AMDGPU), |input| {
        let flags = input.elf_flags();
        match cpu.or(flags.and_then(Processor::of_elf)) {
            Some(Processor::Gfx7) => input.translate::<Inst>(Cpu::Gfx7),
            Some(Processor::Gfx8) => input.translate::<Inst>(Cpu::Gfx8),
            #[cfg(feature = "amdgpu-cdna")]
            Some(Processor::Gfx90a) => input.translate::<cdna::Inst>(cdna::Cpu::Gfx90a),
            #[cfg(feature = "amdgpu-cdna")]
            Some(Processor::Gfx942) => input.translate::<cdna::Inst>(cdna::Cpu::Gfx942),
            #[cfg(feature = "amdgpu-cdna")]
            Some(Processor::Gfx950) => input.translate::<cdna::Inst>(cdna::Cpu::Gfx950),
            #[cfg(not(feature = "amdgpu-cdna"))]
            Some(_) => {
                input.source.fail("this program was built without the feature `amdgpu-cdna`");
                Ok(())
            }
            None if flags.is_none() => needs_cpu(),
            None => {
                input.source.fail("its processor is not one of those that `--cpu` takes");
                Ok(())
            }
        }
    })
}
