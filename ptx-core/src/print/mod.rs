//! Printing: the [`Print`] trait, the [`Printer`] that it writes to, and ways to change the output.
//!
//! ```
//! use ptx_core::print::{Options, Printer};
//! use ptx_core::ptx_instr;
//!
//! #[ptx_instr("sleep <0>")]
//! struct Sleep(u32);
//!
//! let mut text = String::new();
//! Printer::new(&mut text)
//!     .options(Options::new().with_markup(true).with_hex_immediates(true))
//!     .instruction(&Sleep(42))
//!     .annotation("a nap")
//!     .finish()?;
//! assert_eq!(text, "sleep <imm:0x2a> // a nap");
//! # Ok::<(), ptx_core::print::PrintError>(())
//! ```

mod hooks;
mod options;
mod output;
mod printer;
mod tokens;
mod values;

use core::fmt;

pub use hooks::Hooks;
pub use options::{Options, Version};
pub use output::{PrintError, TokenKind, TokenSink};
pub use printer::{Printer, RegisterPrefix};

/// A value that has a text: an instruction, an operand, a modifier or a register.
///
/// ```
/// use ptx_core::print::{Print, Printer, TokenKind};
///
/// struct Label(u32);
///
/// impl Print for Label {
///     fn print(&self, printer: &mut Printer<'_>) {
///         printer.formatted(TokenKind::Symbol, format_args!("$L{}", self.0));
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be printed by a template",
    label = "this type has no text",
    note = "derive one with `#[ptx_instr(modifier)]` or `#[ptx_instr(operand, \"template\")]`, \
            or implement `ptx_core::print::Print`"
)]
pub trait Print {
    /// Writes the text. A failure of the output is kept for [`Printer::finish`].
    fn print(&self, printer: &mut Printer<'_>);

    /// Whether the text is known to be empty or to start with a dot, which speeds up `.<f>`.
    #[doc(hidden)]
    #[inline]
    fn brings_dot(&self) -> bool {
        false
    }

    /// What a rule sees of `Some(self)`.
    #[doc(hidden)]
    #[inline]
    fn choice_in_option(&self) -> u16 {
        1
    }
}

/// Implements [`fmt::Display`] for a value that prints, with the formatter's width and alignment.
///
/// # Errors
/// Those of the formatter.
pub fn display(value: &dyn Print, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    let print = |output: &mut dyn fmt::Write| {
        let mut printer = Printer::new(output);
        value.print(&mut printer);
        printer.finish().map_err(|_| fmt::Error)
    };
    if formatter.width().is_none() {
        return print(formatter);
    }
    let mut text = alloc::string::String::new();
    print(&mut text)?;
    formatter.pad(&text)
}
