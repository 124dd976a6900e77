//! What the parser knows of a name. Without modules nothing is ever declared.

#[cfg(feature = "nvptx-isa")]
pub(super) use crate::nvptx::scope::names::{intern, is_register, may_hide_numbered};
#[cfg(not(feature = "nvptx-isa"))]
pub(super) use undeclared::{intern, is_register, may_hide_numbered};

#[cfg(not(feature = "nvptx-isa"))]
mod undeclared {
    use crate::nvptx::Name;
    use crate::parse::Parser;

    pub fn intern(_: &mut Parser<'_>, text: &str) -> Name {
        Name::trusted(text)
    }

    pub fn is_register(_: &mut Parser<'_>, _: &str) -> Option<bool> {
        None
    }

    pub fn may_hide_numbered(_: &mut Parser<'_>) -> bool {
        false
    }
}
