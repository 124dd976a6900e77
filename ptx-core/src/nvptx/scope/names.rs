//! What the parser knows about the names around the text that it reads.

use core::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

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
    /// Found by their bytes, which spares checking a text for UTF-8 each time that it occurs.
    interned: HashTable<Name>,
    hasher: DefaultHashBuilder,
    /// The [`length_bit`] of each register's name. Most symbols differ from all in length alone.
    register_lengths: u64,
    /// Whether a name that looks like a register, such as `%r1`, has ever been declared as a symbol.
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
        self.register_lengths |= if is_register { length_bit(name) } else { 0 };
        self.is_register.insert(name, is_register);
    }

    /// Declares the names of `prefix<count>`.
    pub fn declare_range(&mut self, prefix: &Name, count: u32, is_register: bool) {
        self.hides_registers |= !is_register && Reg::is_implied_by(prefix);
        if is_register && !prefix.starts_with('%') {
            self.register_lengths = u64::MAX;
        }
        self.is_register.insert_range(prefix, count, is_register);
    }

    /// `None` if `name` is not declared.
    pub(crate) fn is_register(&self, name: &str) -> Option<bool> {
        self.is_register.get(name).copied()
    }

    /// Whether `name` is a register where a symbol could stand too.
    pub(crate) fn reads_as_register(&self, name: &str) -> bool {
        let is_implied = Reg::is_implied_by(name);
        let may_differ = if is_implied {
            self.hides_registers
        } else {
            self.register_lengths & length_bit(name) != 0
        };
        if may_differ { self.is_register(name).unwrap_or(is_implied) } else { is_implied }
    }
}

fn length_bit(name: &str) -> u64 {
    1 << name.len().min(63)
}

/// The state of a module's reader as long as no symbol is named like a register. Its type alone
/// tells that `%r1` is a register, with no look at the names.
#[derive(Default)]
pub(crate) struct Ordinary(Names);

#[inline]
fn names<'p>(parser: &'p mut Parser<'_>) -> Option<&'p mut Names> {
    if parser.has_state::<Names>() {
        parser.state()
    } else {
        parser.state().map(|Ordinary(names)| names)
    }
}

/// The name with the text of an identifier.
pub(crate) fn intern(parser: &mut Parser<'_>, text: &[u8]) -> Name {
    let Some(Names { interned, hasher, .. }) = names(parser) else {
        return Name::from_ascii(text);
    };
    let hash = |name: &Name| hasher.hash_one(name.as_bytes());
    let entry = interned.entry(hasher.hash_one(text), |name| name.as_bytes() == text, hash);
    entry.or_insert_with(|| Name::from_ascii(text)).get().clone()
}

pub(crate) fn reads_as_register(parser: &mut Parser<'_>, name: &str) -> bool {
    names(parser).map_or(Reg::is_implied_by(name), |names| names.reads_as_register(name))
}

/// `None` if `text` is not declared.
pub(crate) fn is_register(parser: &mut Parser<'_>, text: &str) -> Option<bool> {
    names(parser)?.is_register(text)
}

/// Whether a name such as `%r1` may be declared as a symbol.
#[inline]
pub(crate) fn may_hide_numbered(parser: &Parser<'_>) -> bool {
    parser.has_state::<Names>()
}

/// Changes the names that `parser` has in scope.
pub(crate) fn change_names(parser: &mut Parser<'_>, change: impl FnOnce(&mut Names)) {
    let Some(names) = names(parser) else { return };
    change(names);
    if names.hides_registers
        && let Some(Ordinary(names)) = parser.state().map(core::mem::take)
    {
        parser.set_state(names);
    }
}
