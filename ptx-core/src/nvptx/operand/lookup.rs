//! What the module around an operand knows of its names.
//!
//! An operand has no other tie to modules. Without the feature that has them, nothing is ever
//! declared or repeated.

#[cfg(not(feature = "nvptx-isa"))]
pub(super) use alone::{
    Repeats, intern, is_no_array, is_no_register, is_register, is_scoped, may_hide_numbered,
    reads_as_register,
};

#[cfg(feature = "nvptx-isa")]
pub(super) use crate::nvptx::{
    module::repeats::{Repeats, is_no_array, is_no_register, is_scoped},
    scope::names::{intern, is_register, may_hide_numbered, reads_as_register},
};

#[cfg(not(feature = "nvptx-isa"))]
mod alone {
    use crate::bytes::{Decoder, Encoder};
    use crate::nvptx::{Name, Reg};
    use crate::parse::Parser;

    pub fn intern(_: &mut Parser<'_>, text: &[u8]) -> Name {
        Name::from_ascii(text)
    }

    pub fn is_register(_: &mut Parser<'_>, _: &str) -> Option<bool> {
        None
    }

    pub fn reads_as_register(_: &mut Parser<'_>, name: &str) -> bool {
        Reg::is_implied_by(name)
    }

    pub fn may_hide_numbered(_: &Parser<'_>) -> bool {
        false
    }

    pub fn is_scoped(_: &Decoder<'_>) -> bool {
        false
    }

    pub fn is_no_register(_: &mut Decoder<'_>, _: &Reg) -> bool {
        false
    }

    pub fn is_no_array(_: &mut Decoder<'_>, _: &Name) -> bool {
        false
    }

    pub trait Repeats: Sized {
        fn repetition(&self, _: &mut Encoder<'_>) -> Option<u64> {
            None
        }

        fn remember(self, _: &mut Decoder<'_>) -> Self {
            self
        }

        fn repeated(_: u64, _: &mut Decoder<'_>) -> Option<Self> {
            None
        }
    }

    impl Repeats for Name {}
}
