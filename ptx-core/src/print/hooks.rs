use super::{Print, Printer, TokenKind};

/// Changes one aspect of printing. Every method has the usual behaviour as its default.
///
/// ```
/// use ptx_core::print::{Hooks, Printer, TokenKind};
/// use ptx_core::ptx_instr;
///
/// #[ptx_instr(register, "x<0>")]
/// struct X(u8);
///
/// #[ptx_instr("mv <0>, <1>")]
/// struct Move(X, X);
///
/// struct AbiNames;
///
/// impl Hooks for AbiNames {
///     fn register_name(&self, name: &str, printer: &mut Printer<'_>) {
///         printer.token(TokenKind::Register, if name == "x2" { "sp" } else { name });
///     }
/// }
///
/// let mut text = String::new();
/// Printer::new(&mut text).hooks(&AbiNames).instruction(&Move(X(8), X(2))).finish()?;
/// assert_eq!(text, "mv x8, sp");
/// # Ok::<(), ptx_core::print::PrintError>(())
/// ```
pub trait Hooks {
    /// Prints what was given to [`Printer::instruction`].
    fn instruction(&self, instruction: &dyn Print, printer: &mut Printer<'_>) {
        instruction.print(printer);
    }

    /// Prints a field among the operands. The parts of a composite operand do not come here again.
    fn operand(&self, operand: &dyn Print, printer: &mut Printer<'_>) {
        operand.print(printer);
    }

    /// Prints a field that is attached to the mnemonic.
    fn modifier(&self, modifier: &dyn Print, printer: &mut Printer<'_>) {
        modifier.print(printer);
    }

    /// Prints a register whose usual text is `name`. Markup goes around the result.
    fn register_name(&self, name: &str, printer: &mut Printer<'_>) {
        printer.token(TokenKind::Register, name);
    }
}
