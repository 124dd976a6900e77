//! The tensor cores.
