//! What the parser knows about the names around the text that it reads.

use hashbrown::HashSet;

use super::table::Table;
use crate::nvptx::{Name, Reg};
use crate::parse::Parser;

/// The [state](Parser::set_state) of a parser that reads PTX: which names in scope are registers.
///
/// Without it, and for an undeclared name, `%x` is a register and `x` a symbol. With it, equal
/// names also share one allocation.
///
/// ```
/// use ptx_core::nvptx::{Name, Names, Operand};
/// use ptx_core::parse::{Parse, Parser};
///
/// let mut names = Names::new();
/// names.declare(&Name::new("sum")?, true);
/// let mut parser = Parser::new("sum");
/// parser.set_state(names);
/// assert!(matches!(parser.read(Operand::parse)?, Operand::Reg(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Names {
    is_register: Table<bool>,
    interned: HashSet<Name>,
    hides_registers: bool,
}

impl Names {
    /// No name declared yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Opens a scope.
    pub fn enter(&mut self) {
        self.is_register.enter();
    }

    /// Closes the innermost scope that [`enter`](Self::enter) opened, if there is one.
    pub fn leave(&mut self) {
        self.is_register.leave();
    }

    /// Declares a register or a symbol. Of two declarations in one scope, the first counts.
    pub fn declare(&mut self, name: &Name, is_register: bool) {
        self.hides_registers |= !is_register && Reg::is_implied_by(name);
        self.is_register.insert(name, is_register);
    }

    /// Declares the names of `prefix<count>`.
    pub fn declare_range(&mut self, prefix: &Name, count: u32, is_register: bool) {
        self.hides_registers |= !is_register && Reg::is_implied_by(prefix);
        self.is_register.insert_range(prefix, count, is_register);
    }

    /// `None` if `name` is not declared.
    pub(crate) fn is_register(&self, name: &str) -> Option<bool> {
        self.is_register.get(name).copied()
    }

    /// Whether a name that looks like a register, such as `%r1`, has ever been declared as a symbol.
    #[inline]
    pub(crate) fn hides_registers(&self) -> bool {
        self.hides_registers
    }
}

/// The name with the text of an identifier.
pub(crate) fn intern(parser: &mut Parser<'_>, text: &str) -> Name {
    match parser.state::<Names>() {
        Some(names) => names.interned.get_or_insert_with(text, Name::trusted).clone(),
        None => Name::trusted(text),
    }
}

/// `None` if `text` is not declared.
pub(crate) fn is_register(parser: &mut Parser<'_>, text: &str) -> Option<bool> {
    parser.state::<Names>()?.is_register(text)
}

#[inline]
pub(crate) fn may_hide_numbered(parser: &mut Parser<'_>) -> bool {
    if !parser.ignores_state {
        parser.ignores_state = parser.state::<Names>().is_none_or(|names| !names.hides_registers);
    }
    !parser.ignores_state
}
