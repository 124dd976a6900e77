//! What a name means where it stands.

pub(super) mod names;
pub(super) mod table;
