//! What must hold for any input, for the fuzzer and for tests: it is refused with a place inside
//! it, or it prints, and that text reads back and prints to itself.
//!
//! A function that returns a `bool` says whether it took the input, so that a test can count those.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use ptx_core::amdgpu::{self, Cpu};
use ptx_core::bytes::DecodeError;
use ptx_core::nvptx::Name;
use ptx_core::nvptx::isa::Inst;
use ptx_core::nvptx::module::{Module, ParseOptions};
use ptx_core::parse::lines;
use ptx_core::prelude::*;

#[track_caller]
fn reread<T: Display, E: Debug>(value: &T, read: impl Fn(&str) -> Result<T, E>) {
    let text = value.to_string();
    let again = read(&text).unwrap_or_else(|error| panic!("{error:?} in:\n{text}"));
    assert_eq!(again.to_string(), text);
}

fn survives_bytes<T: Encode + Decode + PartialEq + Debug>(value: &T) {
    assert_eq!(T::from_bytes(&value.to_bytes()).as_ref(), Ok(value));
}

fn read_keeping_unknown(text: &[u8]) -> Result<Module, ptx_core::nvptx::module::ParseErrors> {
    Module::parse_with(text, ParseOptions::new().with_keep_unknown(true).with_max_errors(2))
}

/// Also runs the validator, the passes and the tools on the module, which must not panic.
pub fn ptx_text(text: &[u8]) -> bool {
    let mut module = match read_keeping_unknown(text) {
        Ok(module) => module,
        Err(errors) => {
            assert!(errors.iter().all(|error| error.span().end <= text.len()));
            return false;
        }
    };
    reread(&module, |text| read_keeping_unknown(text.as_bytes()));
    survives_bytes(&module);
    analyse(&mut module);
    true
}

fn analyse(module: &mut Module) {
    let _ = (module.validate(), module.lowest_version_and_target());
    for kernel in module.launch_layouts(module.target.arch) {
        let _ = module.extract(&kernel.name);
    }
    let _ = module.clone().link([module.clone()]);
    let _ = module.clone().rename_symbols(|it| Name::new(&format!("{}_", it.name())).ok());
    for function in module.functions_mut() {
        let _ = function.defs_and_uses();
        let before = function.body.clone();
        function.edit_blocks(|blocks| drop(blocks.graph()));
        assert_eq!(function.body, before);
    }
}

/// Also holds that what assembles disassembles to the same bytes.
pub fn gcn_text(text: &[u8]) {
    for line in lines::<amdgpu::Inst>(text) {
        match line {
            Ok(inst) => gcn_instruction(&inst),
            Err(error) => assert!(error.span().end <= text.len()),
        }
    }
}

fn gcn_instruction(inst: &amdgpu::Inst) {
    survives_bytes(inst);
    for &cpu in Cpu::ALL {
        let Ok(word) = inst.assemble_for(cpu) else { continue };
        let (read, len) = amdgpu::Inst::disassemble_for(cpu, &word).expect("it was assembled");
        assert_eq!((read.assemble_for(cpu), len), (Ok(word), word.len()));
    }
    // Several swizzle offsets print alike, and the one that is read back may print more simply.
    let text = inst.to_string();
    let settled =
        if text.contains("BITMASK_PERM") { text.parse().expect("it was printed") } else { *inst };
    reread(&settled, amdgpu::Inst::from_str);
}

/// Also holds that the instruction assembles to the bytes that it came from.
pub fn gcn_machine_code(bytes: &[u8]) {
    for &cpu in Cpu::ALL {
        let Ok((inst, len)) = amdgpu::Inst::disassemble_for(cpu, bytes) else { continue };
        assert_eq!(inst.assemble_for(cpu).as_deref(), Ok(&bytes[..len]));
        gcn_instruction(&inst);
    }
}

/// The bytes as a PTX instruction, a GCN instruction and a PTX module.
pub fn portable_bytes(bytes: &[u8]) -> bool {
    fn decoded<T: Encode + Decode + PartialEq + Debug>(bytes: &[u8]) -> Option<T> {
        let is_placed = |error: DecodeError| assert!(error.offset() <= bytes.len());
        T::from_bytes(bytes).map_err(is_placed).ok().inspect(survives_bytes)
    }
    let is_ptx = decoded(bytes).inspect(|inst| reread(inst, Inst::from_str)).is_some();
    let is_gcn = decoded(bytes).inspect(gcn_instruction).is_some();
    let Some(mut module) = decoded::<Module>(bytes) else { return is_ptx || is_gcn };
    analyse(&mut module);
    // A program can build a module whose parts contradict each other, such as a register that is
    // declared as a variable. Validation finds that.
    let is_legal = module.validate().is_empty();
    if is_legal || read_keeping_unknown(module.to_string().as_bytes()).is_ok() {
        reread(&module, |text| read_keeping_unknown(text.as_bytes()));
    }
    true
}
