//! Moves, loads, stores, atomics and control flow.
