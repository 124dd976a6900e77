//! PTX's operands, instructions and modules against ptxas, nvcc and the conformance tables.

mod agreement;
mod batch;
mod calls;
mod compiled;
mod draw;
mod inference;
mod modifiers;
mod modules;
mod operands;
mod oversights;
mod samples;
mod text;
