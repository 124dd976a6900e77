//! What the integration tests and benchmarks share.

pub mod ptxas;

#[cfg(doctest)]
mod manual {
    include!(concat!(env!("OUT_DIR"), "/manual.rs"));
}
pub mod samples;
