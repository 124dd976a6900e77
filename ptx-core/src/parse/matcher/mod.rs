//! Matches text against the pieces of one template.
//!
//! Where a piece has a choice, it takes as much text as it can and matches all that follows. If
//! that fails, it goes back and takes less. So a step returns the pieces that are still to be
//! matched: those after it, or none if it has matched them itself.

mod any_order;
mod fields;
mod fixed;
mod named;
mod run;
mod state;

pub(super) use state::{Matcher, Statement};
