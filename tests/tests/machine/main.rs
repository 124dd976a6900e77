//! Machine code of sets of a user's own.

#![deny(dead_code)]

mod aarch64;
mod ebpf;
mod fits;
mod forms;
mod judge;
mod limits;
mod members;
mod operands;
mod patterns;
mod targets;
mod words;

use std::fmt::{Debug, Display};
use std::str::FromStr;

use ptx_core::machine::DisassembleError;
use ptx_core::prelude::*;

fn code<I: MachineCode<Cpu = ()> + FromStr<Err: Debug>>(text: &str) -> Result<String, String> {
    let word = text.parse::<I>().unwrap().assemble();
    word.map(|word| format!("{word:x}")).map_err(|error| error.to_string())
}

fn refusal<I: MachineCode<Cpu = ()> + Debug>(bytes: &[u8]) -> String {
    I::disassemble(bytes).unwrap_err().to_string()
}

fn assert_reassembles<I: MachineCode<Cpu = ()>>(bytes: &[u8]) {
    match I::disassemble(bytes) {
        Ok((inst, len)) => assert_eq!(*inst.assemble().unwrap(), bytes[..len]),
        Err(DisassembleError::Truncated { needed, found, .. }) => {
            assert!(found == bytes.len() && needed > found)
        }
        Err(_) => {}
    }
}

/// Holds that each text gives its bytes, and the bytes that text.
#[track_caller]
fn assert_both_ways<I>(rows: &[(&str, &str)])
where
    I: MachineCode<Cpu = ()> + Display + FromStr<Err: Debug>,
{
    for &(text, hex) in rows {
        assert_eq!(code::<I>(text).as_deref(), Ok(hex), "{text}");
        let word = text.parse::<I>().unwrap().assemble().unwrap();
        let (inst, len) = I::disassemble(&[&word[..], &[0xAA; 3]].concat()).unwrap();
        assert_eq!((inst.to_string().as_str(), len), (text, word.len()));
    }
}

/// The message for a text that does not parse.
fn complaint<I: FromStr<Err = ptx_core::parse::ParseError> + Debug>(text: &str) -> String {
    text.parse::<I>().unwrap_err().message().into()
}
