//! Fields whose type does not say all: the opcode's flags say the rest.

use alloc::format;
use alloc::string::String;

use crate::parse::private::{Around, Slot};
use crate::parse::{Mismatch, Parse, Parser};

/// What a field of the type `T` takes in an opcode with the flags `F`: `#[ptx_instr(fits = ..)]`.
///
/// It lets one format serve opcodes whose operands differ in width or in type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not say which `{T}` fits an opcode with `{F}`",
    note = "implement `ptx_core::Fit<{T}, {F}>` for it"
)]
pub trait Fit<T, F = ()>: Copy {
    /// Reads the field, where the opcode decides what a text stands for.
    ///
    /// # Errors
    /// If the text here is no such value.
    #[inline]
    fn parse(self, parser: &mut Parser<'_>, flags: F) -> Result<T, Mismatch>
    where
        T: Parse,
    {
        let _ = flags;
        T::parse(parser)
    }

    /// Fills in what the bits of a disassembled value only imply.
    #[inline]
    fn complete(self, value: &mut T, flags: F) {
        let _ = (value, flags);
    }

    /// Judges a value that is parsed, decoded, assembled or disassembled.
    ///
    /// # Errors
    /// What is wrong, in words that follow the field's name: "must be a pair here".
    #[inline]
    fn ensure(self, value: &T, flags: F) -> Result<(), String> {
        let _ = (value, flags);
        Ok(())
    }
}

/// A refusal of [`Fit::ensure`] as a whole message.
#[cold]
#[inline(never)]
pub fn misfit(field: &str, why: String) -> String {
    format!("`{field}` {why}")
}

/// The slot of a field that has `fits`: its value, its name, and what judges it.
pub struct FitSlot<'a, T, K, F>(pub &'a mut Option<T>, pub &'static str, pub K, pub F);

impl<T: Parse, K: Fit<T, F>, F: Copy> Slot for FitSlot<'_, T, K, F> {
    fn read(&mut self, parser: &mut Parser<'_>, _: Around<'_>) -> Result<(), Mismatch> {
        let (start, Self(slot, field, fit, flags)) = (parser.position(), self);
        let Ok(value) = fit.parse(parser, *flags) else { return Err(Mismatch) };
        // The whole instruction is judged in any case. This only points an error at the operand.
        if parser.takes_notes()
            && let Err(why) = fit.ensure(&value, *flags)
        {
            parser.misfit(start..parser.position(), format_args!("`{field}` {why}"));
        }
        **slot = Some(value);
        Ok(())
    }

    fn set(&mut self, position: Option<usize>) {
        self.0.set(position);
    }
}
