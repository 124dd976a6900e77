//! What a compiler pass asks.

pub(crate) mod marks;
pub(crate) mod meaning;
pub(crate) mod queries;
pub(crate) mod space;

pub use marks::{Jump, Targets};
pub use meaning::Meaning;
pub use queries::{Move, Queries};
pub use space::AddressSpace;
