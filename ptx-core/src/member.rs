//! What a variant with `wrap` or `nest` needs of the type that it holds.

use alloc::string::String;

use crate::parse::private::Start;
use crate::reflect::OpcodeInfo;
use crate::text::fail;
use crate::{Instruction, Opcode};

/// A struct, a `format` enum or a set. Each has all that both `wrap` and `nest` use, so that the
/// wrong one of those is one error, from [`suits_variant`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an instruction",
    note = "put `#[ptx_instr(\"template\")]` on a struct, or `#[ptx_instr]` on an enum"
)]
pub trait Form: Instruction {
    /// The opcode enum of a set.
    type Nested: Opcode;

    /// Its description, which a wrapping variant amends. That of a set is empty.
    const INFO: &'static OpcodeInfo;

    /// How its text starts, for the index of a set.
    const START: Start = Start::of_format(0);

    /// Prints it as the opcode that `mnemonic` names.
    fn print_as(&self, mnemonic: &str, printer: &mut crate::print::Printer<'_>) {
        let _ = mnemonic;
        self.print(printer);
    }

    /// The flags `bits` of its opcode, and those that its modifiers add.
    fn flag_bits(&self, bits: u64) -> u64 {
        bits
    }

    /// Whether it meets its `range` and `ensure`, as an opcode with the flags `bits`.
    fn verdict(&self, bits: u64) -> Result<(), String> {
        let _ = bits;
        Ok(())
    }

    /// The opcode of a set.
    fn nested(&self) -> Self::Nested {
        unreachable!("`suits_variant` lets only a set be nested")
    }
}

/// Holds for a wrapped instruction whose flags are those of the set around it, or none.
#[diagnostic::on_unimplemented(
    message = "the wrapped instruction's flags are `{Self}`, but this set's are `{F}`",
    note = "give both the same `flags = ..`"
)]
pub trait HasFlags<F> {}

impl<F> HasFlags<F> for () {}

impl<T: Form> Form for alloc::boxed::Box<T> {
    type Nested = T::Nested;
    const INFO: &'static OpcodeInfo = T::INFO;
    const START: Start = T::START;

    fn print_as(&self, mnemonic: &str, printer: &mut crate::print::Printer<'_>) {
        T::print_as(self, mnemonic, printer);
    }

    fn flag_bits(&self, bits: u64) -> u64 {
        T::flag_bits(self, bits)
    }

    fn verdict(&self, bits: u64) -> Result<(), String> {
        T::verdict(self, bits)
    }

    fn nested(&self) -> T::Nested {
        T::nested(self)
    }
}

/// The [`Form::Nested`] of what is no set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum NoOpcode {}

impl NoOpcode {
    /// As on a generated opcode enum.
    pub const fn info(self) -> &'static OpcodeInfo {
        match self {}
    }
}

impl Opcode for NoOpcode {
    const ALL: &'static [Self] = &[];

    fn info(self) -> &'static OpcodeInfo {
        match self {}
    }

    fn number(self) -> u32 {
        match self {}
    }
}

/// Stops the compiler unless the type with this `info` suits a variant that nests it, that gives it
/// a `mnemonic`, or that is a form of a `format` enum.
#[track_caller]
pub const fn suits_variant(info: &OpcodeInfo, is_nested: bool, is_renamed: bool, is_form: bool) {
    let (name, is_set) = (info.name(), info.name().is_empty());
    if is_set && !is_nested {
        fail(&[
            "this is a set: write `nest`, or give it `format` if its variants are forms of one opcode",
        ]);
    } else if is_nested && !is_set {
        fail(&["`", name, "` is no set of instructions: write `wrap`"]);
    } else if (is_renamed || is_form) && !info.mnemonic().is_empty() {
        fail(&["`", name, "` has a mnemonic of its own: start its template with `<self>`"]);
    }
}
