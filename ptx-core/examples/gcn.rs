//! An assembler and a disassembler for the memory instructions of AMD GCN.

mod common;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, ValueEnum};
use ptx_core::amdgpu::{Cpu, Inst};
use ptx_core::parse::lines;
use ptx_core::prelude::*;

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

/// What is wrong with a line, and which of its characters are at fault.
struct Fault {
    column: usize,
    width: usize,
    message: String,
}

impl Fault {
    /// A fault in all of `line` that is no comment or blank.
    fn in_code(line: &[u8], message: impl Display) -> Self {
        let indent = line.len() - line.trim_ascii_start().len();
        Self { column: indent + 1, width: code(line).len(), message: message.to_string() }
    }
}

fn main() -> ExitCode {
    let Arguments { direction, cpu, inputs } = Arguments::parse();
    let translate = match direction {
        Direction::Asm => assemble,
        Direction::Disasm => disassemble,
    };
    inputs.run(|source, output| {
        let text = source.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&source.bytes);
        for (line, number) in text.split_inclusive(|&byte| byte == b'\n').zip(1..) {
            match translate(line, cpu) {
                Ok(translation) => writeln!(output, "{translation}")?,
                Err(Fault { column, width, message }) => {
                    writeln!(output, "error: {number}:{column}: {message}")?;
                    source.error(number, column, width, message);
                }
            }
        }
        io::Result::Ok(())
    })
}

fn assemble(line: &[u8], cpu: Cpu) -> Result<String, Fault> {
    let Some(parsed) = lines::<Inst>(line).next() else { return Ok(String::new()) };
    let inst = parsed.map_err(|error| Fault {
        column: error.column(),
        width: error.span().len(),
        message: error.message().into(),
    })?;
    let word = inst.assemble_for(cpu).map_err(|error| Fault::in_code(line, error))?;
    Ok(format!("{word:x}"))
}

fn disassemble(line: &[u8], cpu: Cpu) -> Result<String, Fault> {
    let bytes = hex_bytes(code(line)).ok_or_else(|| {
        Fault::in_code(
            line,
            "expected bytes of two hexadecimal digits, as in `00 50` or `0x00,0x50`",
        )
    })?;
    if bytes.is_empty() {
        return Ok(String::new());
    }
    match Inst::disassemble_for(cpu, &bytes) {
        Ok((inst, len)) if len == bytes.len() => Ok(inst.to_string()),
        Ok((_, len)) => {
            let found = bytes.len();
            Err(Fault::in_code(
                line,
                format_args!("the instruction takes {len} bytes, not {found}"),
            ))
        }
        Err(error) => Err(Fault::in_code(line, error)),
    }
}

/// A line without its comment and the blanks around it.
fn code(line: &[u8]) -> &[u8] {
    let comment = (0..line.len()).find(|&at| matches!(line[at..], [b';', ..] | [b'/', b'/', ..]));
    line[..comment.unwrap_or(line.len())].trim_ascii()
}

/// Reads `0050`, `00 50` or, as llvm-mc writes them, `[0x00,0x50]`.
fn hex_bytes(text: &[u8]) -> Option<Vec<u8>> {
    let text = std::str::from_utf8(text).ok()?;
    let text = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')).unwrap_or(text);
    let mut bytes = Vec::new();
    for group in text.split([' ', '\t', ',']) {
        // `0x` before more than a byte would read as a number, whose bytes are in the other order.
        let digits = group.strip_prefix("0x").filter(|digits| digits.len() == 2).unwrap_or(group);
        for pair in digits.as_bytes().chunks(2) {
            let digit = |at| char::from(*pair.get(at)?).to_digit(16);
            bytes.push(u8::try_from(digit(0)? << 4 | digit(1)?).ok()?);
        }
    }
    Some(bytes)
}
