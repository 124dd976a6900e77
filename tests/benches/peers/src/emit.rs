//! A small JIT: bytecode to machine code, with labels. Registers and numbers are known only at run time.

use std::hint::black_box;

use dynasmrt::riscv::RiscvRelocation;
use dynasmrt::{DynasmApi, DynasmLabelApi, VecAssembler, dynasm};
use ptx_core::Spelled;
use ptx_core::assembler::{Assembler, Error};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::Runner;
use crate::riscv::formats::{B, I, Jump, Load, R, Shift, Store};
use crate::riscv::{Cpu, Inst, X};

const BLOCKS: usize = 10_000;

/// A step of bytecode, on the registers `a` and `b`. It takes two to four instructions.
#[derive(Clone, Copy)]
enum Step {
    Increment { a: u8, b: u8, by: i16 },
    Index { a: u8, b: u8, shift: u8 },
    Compare { a: u8, b: u8, then: usize, otherwise: usize },
}

/// Blocks that each end in branches to nearby ones.
fn bytecode() -> Vec<Vec<Step>> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let block = |at: usize| {
        let near = at.saturating_sub(20)..(at + 20).min(BLOCKS);
        let steps = (0..random.random_range(2..=4)).rev().map(|left| {
            let (a, b) = (random.random_range(5..32), random.random_range(5..32));
            let [then, otherwise] = [(); 2].map(|()| random.random_range(near.clone()));
            match (left, random.random()) {
                (0, _) => Step::Compare { a, b, then, otherwise },
                (_, true) => Step::Increment { a, b, by: random.random_range(-100..100) },
                (_, false) => Step::Index { a, b, shift: random.random_range(1..4) },
            }
        });
        steps.collect()
    };
    (0..BLOCKS).map(block).collect()
}

fn ours(blocks: &[Vec<Step>], cpu: Cpu) -> Result<Vec<u8>, Error> {
    let x = |number: u8| X::ALL[usize::from(number)];
    let mut code = Assembler::new(cpu);
    let labels: Vec<_> = blocks.iter().map(|_| code.label()).collect();
    for (steps, &label) in blocks.iter().zip(&labels) {
        code.bind(label)?;
        for &step in steps {
            match step {
                Step::Increment { a, b, by } => {
                    code.push(Inst::Ld(Load { rd: x(a), rs1: x(b), offset: 8 }))?;
                    code.push(Inst::Addi(I { rd: x(a), rs1: x(a), imm: by }))?;
                    code.push(Inst::Sd(Store { rs2: x(a), rs1: x(b), offset: 8 }))?;
                }
                Step::Index { a, b, shift } => {
                    code.push(Inst::Slli(Shift { rd: x(a), rs1: x(a), shamt: shift }))?;
                    code.push(Inst::Add(R { rd: x(a), rs1: x(a), rs2: x(b) }))?;
                    code.push(Inst::Lw(Load { rd: x(a), rs1: x(a), offset: 0 }))?;
                    code.push(Inst::Xor(R { rd: x(b), rs1: x(b), rs2: x(a) }))?;
                }
                Step::Compare { a, b, then, otherwise } => {
                    code.push(Inst::Blt(B { rs1: x(a), rs2: x(b), to: labels[then].into() }))?;
                    code.push(Inst::J(Jump { to: labels[otherwise].into() }))?;
                }
            }
        }
    }
    Ok(code.finish()?.into_code())
}

fn theirs(blocks: &[Vec<Step>]) -> Vec<u8> {
    let mut code = VecAssembler::<RiscvRelocation>::new(0);
    let labels: Vec<_> = blocks.iter().map(|_| code.new_dynamic_label()).collect();
    for (steps, &label) in blocks.iter().zip(&labels) {
        dynasm!(code; .arch riscv64; =>label);
        for &step in steps {
            match step {
                Step::Increment { a, b, by } => dynasm!(code
                    ; .arch riscv64
                    ; ld X(a), [X(b), 8]
                    ; addi X(a), X(a), by.into()
                    ; sd X(a), [X(b), 8]
                ),
                Step::Index { a, b, shift } => dynasm!(code
                    ; .arch riscv64
                    ; slli X(a), X(a), shift.into()
                    ; add X(a), X(a), X(b)
                    ; lw X(a), [X(a), 0]
                    ; xor X(b), X(b), X(a)
                ),
                Step::Compare { a, b, then, otherwise } => dynasm!(code
                    ; .arch riscv64
                    ; blt X(a), X(b), =>labels[then]
                    ; j =>labels[otherwise]
                ),
            }
        }
    }
    code.finalize().expect("every label is in reach")
}

pub fn runners() -> Vec<Runner<'static>> {
    let blocks = &*bytecode().leak();
    let code = theirs(blocks);
    assert!(ours(blocks, Cpu::G).expect("it assembles") == code, "both give the same bytes");
    let count = code.len() / 4;
    let runner = |name, emit: fn(&[Vec<Step>]) -> Vec<u8>| -> Runner<'static> {
        let pass = move || {
            black_box(emit(black_box(blocks)));
            count
        };
        (name, Box::new(pass))
    };
    vec![
        runner("ours", |blocks| ours(blocks, Cpu::G).expect("it assembles")),
        runner("ours-compressed", |blocks| ours(blocks, Cpu::Gc).expect("it assembles")),
        runner("dynasm-rs", theirs),
    ]
}
