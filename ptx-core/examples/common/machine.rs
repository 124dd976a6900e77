//! The front end of an assembler and disassembler, for any [`Language`].

use std::io::{self, Write};
use std::process::ExitCode;

use object::elf::Machine;
use ptx_core::assembler::{Assembler, Disassembler, Language};
use ptx_core::parse::value;
use ptx_core::print::{Options, Printer};

use super::elf::Image;
use super::lines::{Fault, hex_bytes, translate_lines};
use super::{Inputs, Output, Source};

/// The most bytes that `asm` writes for one line.
const LONGEST_LINE: usize = 1 << 16;

/// What to do, to `#[command(flatten)]` into a program's arguments.
#[derive(clap::Args)]
pub struct Job {
    /// What to make of each input
    verb: Verb,
    /// The address of the first byte
    #[arg(long, value_name = "ADDRESS", value_parser = value::<u64>)]
    origin: Option<u64>,
    /// Print each instruction under its own name
    #[arg(long)]
    no_aliases: bool,
    /// Show the address and the bytes of each line of a listing
    #[arg(long)]
    addresses: bool,
    /// List the input as code, even if it starts as an ELF file does
    #[arg(long)]
    raw: bool,
    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Verb {
    /// A line of hexadecimal bytes for each line of text; a bad one gives a line that starts with `error`
    Asm,
    /// The other way round
    Disasm,
    /// The raw bytes of a whole program
    Build,
    /// A listing of raw bytes or of an ELF file's code, which builds to the same bytes
    List,
}

impl Job {
    /// Does the job for one processor, and gives the exit status. `machine` is the number that its
    /// ELF files have, if there are any.
    pub fn run<I: Language>(&self, cpu: I::Cpu, machine: Option<Machine>) -> ExitCode {
        self.run_each(machine, |input| input.translate::<I>(cpu))
    }

    /// As [`run`](Self::run), where the processor depends on the input.
    pub fn run_each(
        &self,
        machine: Option<Machine>,
        mut work: impl FnMut(Input<'_>) -> io::Result<()>,
    ) -> ExitCode {
        self.inputs.run(|source, output| {
            let is_elf = self.takes_elf() && source.bytes.starts_with(&object::elf::ELFMAG);
            match machine
                .filter(|_| is_elf)
                .map(|machine| Image::read(&source.bytes, machine))
                .transpose()
            {
                Ok(image) => work(Input { job: self, source, output, image })?,
                Err(why) => source.fail(why),
            }
            Ok(())
        })
    }

    /// Whether an input may be an ELF file.
    pub fn takes_elf(&self) -> bool {
        self.verb == Verb::List && !self.raw
    }
}

/// One input of a [`Job`].
pub struct Input<'a> {
    job: &'a Job,
    /// Its name and its bytes.
    pub source: &'a Source,
    output: &'a mut Output,
    image: Option<Image<'a>>,
}

impl Input<'_> {
    /// The flags in its header, if it is an ELF file.
    pub fn elf_flags(&self) -> Option<u32> {
        self.image.as_ref().map(|image| image.flags)
    }

    /// Does the job with it.
    pub fn translate<I: Language>(self, cpu: I::Cpu) -> io::Result<()> {
        let Self { job, source, output, image } = self;
        let assembler = || match job.origin {
            Some(origin) => Assembler::<I>::new(cpu).with_origin(origin),
            None => Assembler::new(cpu),
        };
        let options = Options::new().with_no_aliases(job.no_aliases);
        let origin = job.origin.or(image.as_ref().map(|image| image.origin)).unwrap_or(0);
        let disassembler = Disassembler::<I>::new(cpu).with_origin(origin).with_options(options);
        let dialect = const { &I::DIALECT.with_line_ends(true) };
        match job.verb {
            Verb::Asm => translate_lines(source, dialect, output, |line| {
                let program = assembler().with_max_len(LONGEST_LINE).build(line);
                let program = program.map_err(|errors| Fault::from(&errors[0]))?;
                Ok(program.code().iter().map(|byte| format!("{byte:02x}")).collect())
            }),
            Verb::Disasm => translate_lines(source, dialect, output, |line| {
                let bytes = hex_bytes(line, dialect)?;
                disassemble(&bytes, &disassembler, options).map_err(|why| Fault::whole(line, why))
            }),
            Verb::Build => match assembler().build(&source.bytes) {
                Ok(program) => output.write_all(program.code()),
                Err(errors) => {
                    errors.iter().for_each(|error| source.parse_error(error));
                    Ok(())
                }
            },
            Verb::List => {
                let (code, symbols, data) = match &image {
                    Some(image) => (&image.code, &image.symbols[..], &image.data[..]),
                    None => (&source.bytes, &[][..], &[][..]),
                };
                let address = |offset| origin.wrapping_add(offset);
                let disassembler = disassembler
                    .with_symbols(symbols.iter().map(|(name, offset)| (&**name, address(*offset))))
                    .with_data(data.iter().map(|data| address(data.start)..address(data.end)))
                    .with_addresses(job.addresses);
                write!(output, "{}", disassembler.list(code))
            }
        }
    }
}

fn disassemble<I: Language>(
    bytes: &[u8],
    disassembler: &Disassembler<I>,
    options: Options,
) -> Result<String, String> {
    let (instruction, len) = disassembler.instruction(bytes).map_err(|error| error.to_string())?;
    if len != bytes.len() {
        return Err(format!("the instruction takes {len} of these {} bytes", bytes.len()));
    }
    let mut text = String::new();
    Printer::new(&mut text).options(options).instruction(&instruction);
    Ok(text)
}
