//! What the module around an operand knows of its names.
//!
//! An operand has no other tie to modules. Without the feature that has them, the types here are
//! stand-ins that know nothing.

#[cfg(not(feature = "nvptx-isa"))]
pub(super) use alone::{
    Repeats, decoded_scope, intern, is_register, may_hide_numbered, reads_as_register,
};

#[cfg(feature = "nvptx-isa")]
pub(super) use crate::nvptx::{
    module::repeats::{Repeats, scope as decoded_scope},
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

    pub fn may_hide_numbered(_: &mut Parser<'_>) -> bool {
        false
    }

    pub enum Names {}

    impl Names {
        pub fn is_register(&self, _: &str) -> Option<bool> {
            match *self {}
        }

        pub fn reads_as_register(&self, _: &str) -> bool {
            match *self {}
        }

        pub fn hides_registers(&self) -> bool {
            match *self {}
        }
    }

    pub fn decoded_scope(_: &mut Decoder<'_>) -> Option<Names> {
        None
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
