//! An assembler and a disassembler for the memory instructions of AMD GCN.

mod common;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, ValueEnum};
use ptx_core::amdgpu::{Cpu, Inst};
use ptx_core::parse::{self, Mismatch, Parse, Statements};
use ptx_core::prelude::*;

use common::{Output, Source};

/// Translates GCN's memory instructions between text and machine code.
///
/// Each line in gives one line out. Machine code is hexadecimal bytes in memory order. A line that
/// is blank or only a comment gives an empty line, and a bad one a line that starts with `error`.
#[derive(Parser)]
#[command(name = "gcn", version)]
struct Arguments {
    /// Which way to translate
    direction: Direction,
    /// The generation of the processor
    #[arg(long, value_parser = PossibleValuesParser::new(Cpu::SPELLINGS.iter()).try_map(|name| name.parse::<Cpu>()))]
    cpu: Cpu,
    #[command(flatten)]
    inputs: common::Inputs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Direction {
    /// From text to machine code
    Asm,
    /// From machine code to text
    Disasm,
}

fn main() -> ExitCode {
    let Arguments { direction, cpu, inputs } = Arguments::parse();
    inputs.run(|source, output| match direction {
        Direction::Asm => translate_lines(source, output, |inst: Inst| assemble(inst, cpu)),
        Direction::Disasm => translate_lines(source, output, |code| disassemble(code, cpu)),
    })
}

/// Writes the translation of each statement on the line of the output on which it starts in the
/// input. A comment in `/* */` can make a statement, or a gap between two, span several lines.
fn translate_lines<T: Parse>(
    source: &Source,
    output: &mut Output,
    translate: impl Fn(T) -> Result<String, String>,
) -> io::Result<()> {
    let dialect = const { &Inst::DIALECT.with_line_ends(true) };
    let (mut statements, mut written) = (Statements::<T>::new(&source.bytes, dialect), 0);
    while let Some(parsed) = statements.next() {
        let (place, width) = (statements.place(), statements.span().len());
        let translation = match parsed {
            Ok(value) => translate(value).map_err(|message| (place, width, message)),
            Err(it) => Err(((it.line(), it.column()), it.span().len(), it.message().to_owned())),
        };
        (written + 1..place.0).try_for_each(|_| writeln!(output))?;
        written = place.0;
        match translation {
            Ok(translation) => writeln!(output, "{translation}")?,
            Err(((line, column), width, message)) => {
                writeln!(output, "error: {line}:{column}: {message}")?;
                source.error(line, column, width, message);
            }
        }
    }
    // The end of a text that closes its last line is at the start of one more.
    let (line, column) = parse::Parser::new(&source.bytes).place(source.bytes.len());
    (written..line - usize::from(column == 1)).try_for_each(|_| writeln!(output))
}

fn assemble(inst: Inst, cpu: Cpu) -> Result<String, String> {
    let word = inst.assemble_for(cpu).map_err(|error| error.to_string())?;
    Ok(format!("{word:x}"))
}

fn disassemble(HexBytes(bytes): HexBytes, cpu: Cpu) -> Result<String, String> {
    match Inst::disassemble_for(cpu, &bytes).map_err(|error| error.to_string())? {
        (inst, len) if len == bytes.len() => Ok(inst.to_string()),
        (_, len) => Err(format!("the instruction takes {len} bytes, not {}", bytes.len())),
    }
}

/// `0050`, `00 50` or, as llvm-mc writes them, `[0x00,0x50]`.
struct HexBytes(Vec<u8>);

impl Parse for HexBytes {
    fn parse(parser: &mut parse::Parser<'_>) -> Result<Self, Mismatch> {
        const EXPECTED: &str = "bytes of two hexadecimal digits, as in `00 50` or `0x00,0x50`";
        let is_bracketed = parser.eat("[");
        let (mut bytes, mut end) = (Vec::new(), parser.position());
        loop {
            parser.skip_blanks();
            let start = parser.position();
            match parser.take_while(|byte| byte.is_ascii_alphanumeric()) {
                [] if parser.eat(",") => {}
                [] => break,
                group => bytes.extend(hex_group(group).ok_or_else(|| {
                    parser.invalid(start..parser.position(), format_args!("expected {EXPECTED}"))
                })?),
            }
            end = parser.position();
        }
        if bytes.is_empty() {
            return Err(parser.expected(EXPECTED));
        }
        match is_bracketed {
            true => parser.expect("]")?,
            false => parser.seek(end),
        }
        Ok(Self(bytes))
    }
}

fn hex_group(group: &[u8]) -> Option<Vec<u8>> {
    // `0x` before more than a byte would read as a number, whose bytes are in the other order.
    let digits = group.strip_prefix(b"0x").filter(|digits| digits.len() == 2).unwrap_or(group);
    let byte = |pair: &[u8]| {
        let digit = |at| char::from(*pair.get(at)?).to_digit(16);
        u8::try_from(digit(0)? << 4 | digit(1)?).ok()
    };
    digits.chunks(2).map(byte).collect()
}
