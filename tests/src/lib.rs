//! What the integration tests and benchmarks share.

pub mod assembling;
pub mod cdna;
pub mod examples;
pub mod inputs;
pub mod llvm_mc;
pub mod mix;
pub mod mos6502;
pub mod nvcc;
pub mod ptxas;
pub mod riscv;
pub mod samples;
pub mod stability;
pub mod toy;

#[cfg(doctest)]
mod manual {
    include!(concat!(env!("OUT_DIR"), "/manual.rs"));
}
