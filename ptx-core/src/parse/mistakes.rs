//! Mistakes in a template that only the types of its fields show. Generated constants call these,
//! so each is a compile error.

use core::marker::PhantomData;

use crate::Instruction;
use crate::dialect::Dialect;
use crate::text::{fail, same};
use crate::word::edge;

/// Stops the compiler if a template leaves out a part of `field`.
#[track_caller]
pub const fn parts_are_printed(field: &str, parts: &[&str], printed: &[&str]) {
    let mut part = 0;
    while part < parts.len() {
        let mut at = 0;
        while at < printed.len() && !same(printed[at], parts[part]) {
            at += 1;
        }
        if at == printed.len() {
            let name = parts[part];
            fail(&[
                "the template never prints `",
                field,
                ".",
                name,
                "`: add `<",
                field,
                ".",
                name,
                ">`",
            ]);
        }
        part += 1;
    }
}

/// A piece of a template: its name, its type if it is a plain field, and its bits of [`edge`].
type Touching<'a> = (&'a str, &'a str, u8);

/// Stops the compiler if the texts of `pieces`, which have nothing between them, cannot be told
/// apart.
#[track_caller]
pub const fn stay_apart(mut pieces: &[Touching<'_>], names_take_dots: bool) {
    while let &[(name, ty, edges), ref rest @ ..] = pieces {
        let mut later = rest;
        while let &[(next_name, next_ty, next), ref more @ ..] = later {
            let ends_name = edges & edge::ENDS_IN_NAME != 0;
            let remedy = if runs_into(edges, next) {
                "` would read the start of `"
            } else if ends_name && names_take_dots && next & edge::STARTS_WITH_DOT != 0 {
                "` is a name, which in the default dialect would read the dot of `"
            } else {
                ""
            };
            if !remedy.is_empty() {
                fail(&["`", name, remedy, next_name, "`: put a blank or punctuation between them"]);
            }
            if edges & next & edge::MAY_BE_EMPTY != 0 && !ty.is_empty() && same(ty, next_ty) {
                fail(&[
                    "where `",
                    name,
                    "` is empty, `",
                    next_name,
                    "` would be read into it: keep one of them from being empty, with `one_of`",
                ]);
            }
            later = if next & edge::MAY_BE_EMPTY != 0 { more } else { &[] };
        }
        pieces = rest;
    }
}

/// Whether a text with the edges `first` would read the start of one with the edges `next`.
const fn runs_into(first: u8, next: u8) -> bool {
    first & (edge::ENDS_IN_NUMBER | edge::ENDS_IN_HEX) != 0 && next & edge::STARTS_WITH_DIGIT != 0
        || first & edge::ENDS_IN_HEX != 0 && next & edge::STARTS_WITH_HEX_LETTER != 0
        || first & edge::ENDS_IN_NAME != 0 && next & edge::STARTS_WITH_WORD != 0
}

/// `IsInstruction::<T>::IS` says whether `T` is an instruction: the inherent constant hides that of
/// [`NoInstruction`] where its bound holds.
pub struct IsInstruction<T: ?Sized>(PhantomData<T>);

/// The answer of [`IsInstruction`].
#[derive(Clone, Copy)]
pub struct Answer(bool);

impl<T: Instruction> IsInstruction<T> {
    /// It is one.
    pub const IS: Answer = Answer(true);
}

/// The other answer of [`IsInstruction`].
pub trait NoInstruction {
    /// It is none.
    const IS: Answer = Answer(false);
}

impl<T: ?Sized> NoInstruction for IsInstruction<T> {}

impl Answer {
    /// Stops the compiler if `ty`, the type of an operand, is an instruction.
    #[track_caller]
    pub const fn deny(self, ty: &str) {
        if self.0 {
            fail(&[
                "`",
                ty,
                "` is declared as an instruction, but used as an operand: add `operand` to its `#[ptx_instr(..)]`",
            ]);
        }
    }
}

/// Stops the compiler if a statement that starts with `text` would be a comment.
#[track_caller]
pub const fn is_no_comment(text: &str, dialect: &Dialect) {
    if let Some(marker) = dialect.marker_at_start_of(text) {
        fail(&[
            "this template starts with `",
            marker,
            "`, so its text would be a comment: change it, or the dialect's comment markers",
        ]);
    }
}
