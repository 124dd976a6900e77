//! What a name means where it stands.
//!
//! A [`table`] holds the names in force. The reader fills one as it goes ([`names`]). All else
//! takes the one [`walk`] through a function's declarations and labels: the validator with a table
//! of its own, and the passes with [`bindings`].

pub(super) mod bindings;
pub(super) mod names;
pub(super) mod predefined;
pub(super) mod table;
pub(super) mod walk;
