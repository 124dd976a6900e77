//! Finds the symbols in each part of a module.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use crate::nvptx::module::{
    BranchTarget, BranchTargets, CallPrototype, DebugAddress, DebugLabel, Declarator, Function,
    FunctionHead, Guarded, Initializer, Inlined, Item, Loc, Module, Opaque, Param, Section,
    SectionLine, Statement, Storage, Variables,
};
use crate::nvptx::{Name, Reg};
use crate::registers::{Access, Registers};

/// The names of variables, parameters, functions and labels, wherever they are declared or used.
///
/// An instruction has this through the same declaration that gives it [`Registers`]. Scopes are not
/// followed: for that, see [`Module::symbols`] and [`Module::rename_symbols`].
///
/// ```
/// use ptx_core::nvptx::{Name, isa::Inst, passes::Symbols};
///
/// let mut call: Inst = "call (sum), add, (left, %r1)".parse()?;
/// assert_eq!(call.symbol_names(), ["sum", "add", "left"]);
/// call.for_each_symbol_mut(|name| *name = Name::new(&name.to_uppercase()).unwrap());
/// assert_eq!(call.to_string(), "call (SUM), ADD, (LEFT, %r1)");
/// # Ok::<(), ptx_core::parse::ParseError>(())
/// ```
pub trait Symbols {
    /// Calls `visit` for each symbol, in the order of the fields.
    ///
    /// In an [`Opaque`] instruction that is each word that can be a name, its registers too.
    fn for_each_symbol(&self, visit: impl FnMut(&Name));

    /// As [`for_each_symbol`](Self::for_each_symbol), to rewrite them in place.
    fn for_each_symbol_mut(&mut self, visit: impl FnMut(&mut Name));

    /// The symbols, in that order.
    fn symbol_names(&self) -> Vec<Name> {
        let mut names = Vec::new();
        self.for_each_symbol(|name| names.push(name.clone()));
        names
    }
}

/// Instructions and operands, and the directives that are declared as operands are.
impl<T: Registers<Reg>> Symbols for T {
    fn for_each_symbol(&self, mut visit: impl FnMut(&Name)) {
        operand_symbols(self, Access::Use, &mut |name, _| visit(name));
    }

    fn for_each_symbol_mut(&mut self, mut visit: impl FnMut(&mut Name)) {
        operand_symbols_mut(self, &mut visit);
    }
}

/// Each symbol with the access of its field, which matters if it turns out to name a register.
pub(in crate::nvptx) fn operand_symbols(
    holder: &dyn Registers<Reg>,
    access: Access,
    visit: &mut dyn FnMut(&Name, Access),
) {
    match holder.as_symbol().and_then(|symbol| symbol.downcast_ref()) {
        Some(name) => visit(name, access),
        None => {
            holder.visit_parts(access, &mut |part, access| operand_symbols(part, access, visit))
        }
    }
}

fn operand_symbols_mut(holder: &mut dyn Registers<Reg>, visit: &mut dyn FnMut(&mut Name)) {
    match holder.as_symbol_mut().and_then(|symbol| symbol.downcast_mut()) {
        Some(name) => visit(name),
        None => {
            holder.visit_parts_mut(Access::Use, &mut |part, _| operand_symbols_mut(part, visit))
        }
    }
}

/// Writes both methods of [`Symbols`] from one table. A row is a pattern, and the bindings in it that
/// have symbols. One in brackets is a list or an `Option` of such values.
macro_rules! symbols {
    ($(impl$(<$set:ident>)? for $ty:ty { $($pattern:pat => ($($part:tt),*),)* })*) => {$(
        impl$(<$set: Registers<Reg>>)? Symbols for $ty {
            fn for_each_symbol(&self, mut visit: impl FnMut(&Name)) {
                let visit: &mut dyn FnMut(&Name) = &mut visit;
                match self {
                    $($pattern => { $(symbols!(@part $part, for_each_symbol, visit);)* })*
                }
            }

            fn for_each_symbol_mut(&mut self, mut visit: impl FnMut(&mut Name)) {
                let visit: &mut dyn FnMut(&mut Name) = &mut visit;
                match self {
                    $($pattern => { $(symbols!(@part $part, for_each_symbol_mut, visit);)* })*
                }
            }
        }
    )*};
    (@part [$list:ident], $method:ident, $visit:ident) => {
        $list.into_iter().for_each(|part| part.$method(&mut *$visit))
    };
    (@part $part:ident, $method:ident, $visit:ident) => {
        $part.$method(&mut *$visit)
    };
}

symbols! {
    impl<I> for Module<I> {
        Self { items, .. } => ([items]),
    }
    impl<I> for Item<I> {
        Self::Function(function) => (function),
        Self::Declaration(head) => (head),
        Self::Variables(variables) => (variables),
        Self::Alias(alias) => (alias),
        Self::Section(Section { lines, .. }) => ([lines]),
        _ => (),
    }
    impl<I> for Function<I> {
        Self { head, body } => (head, [body]),
    }
    impl for FunctionHead {
        Self { name, results, params, .. } => (name, [results], [params]),
    }
    impl for Param {
        Self { storage: Storage::Reg, .. } => (),
        Self { name, .. } => ([name]),
    }
    impl<I> for Statement<I> {
        Self::Instruction(guarded) => (guarded),
        Self::Opaque(Guarded { instruction, .. }) => (instruction),
        Self::Label(name) => (name),
        Self::Variables(variables) => (variables),
        Self::Loc(Loc { inlined: Some(Inlined { function_name: DebugAddress { label: DebugLabel::Name(name), .. }, .. }), .. }) => (name),
        Self::BranchTargets(table) => (table),
        Self::CallTargets(list) => (list),
        Self::CallPrototype(prototype) => (prototype),
        Self::Declaration(head) => (head),
        Self::Alias(alias) => (alias),
        _ => (),
    }
    impl for CallPrototype {
        Self { name, results, params, .. } => (name, [results], [params]),
    }
    impl for Variables {
        Self { storage: Storage::Reg, .. } => (),
        Self { declarators, .. } => ([declarators]),
    }
    impl for Declarator {
        Self { name, initializer, .. } => (name, [initializer]),
    }
    impl for Initializer {
        Self::Address(address) => (address),
        Self::MaskedAddress(_, address) => (address),
        Self::List(elements) => ([elements]),
        _ => (),
    }
    impl for SectionLine {
        Self::Label(name) => (name),
        Self::Address(_, DebugAddress { label: DebugLabel::Name(name), .. }) => (name),
        Self::Difference(_, end, start) => (end, start),
        _ => (),
    }
}

impl BranchTargets {
    /// As [`Symbols::for_each_symbol`]: its own name, and each label of [`names`](Self::names).
    pub fn for_each_symbol(&self, mut visit: impl FnMut(&Name)) {
        visit(&self.name);
        self.names().for_each(|label| visit(&label));
    }

    /// As [`Symbols::for_each_symbol_mut`]. If a label changes, the ranges are written out.
    pub fn for_each_symbol_mut(&mut self, mut visit: impl FnMut(&mut Name)) {
        visit(&mut self.name);
        let mut labels: Vec<_> = self.names().collect();
        labels.iter_mut().for_each(visit);
        if self.names().zip(&labels).any(|(old, new)| old != *new) {
            self.labels = labels.into_iter().map(BranchTarget::Label).collect();
        }
    }
}

impl Symbols for Opaque {
    fn for_each_symbol(&self, mut visit: impl FnMut(&Name)) {
        names_in(self).for_each(|(_, name)| visit(&name));
    }

    fn for_each_symbol_mut(&mut self, mut visit: impl FnMut(&mut Name)) {
        let (mut text, mut copied) = (String::new(), 0);
        for (span, mut name) in names_in(self) {
            visit(&mut name);
            text.extend([&self.as_str()[copied..span.start], &name]);
            copied = span.end;
        }
        text.push_str(&self.as_str()[copied..]);
        *self = text.parse().expect("a name in place of a name leaves the text well-formed");
    }
}

/// The words after the mnemonic that can be names, without a component or a selector: `v` in `v.x`.
fn names_in(opaque: &Opaque) -> impl Iterator<Item = (Range<usize>, Name)> {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || "_$%.:".contains(c);
    let mut start = 0;
    opaque.as_str().split(move |c| !is_in_word(c)).filter_map(move |word| {
        let at = start;
        start += word.len() + 1;
        let name = Name::new(word.split(['.', ':']).next().filter(|_| at > 0)?).ok()?;
        Some((at..at + name.len(), name))
    })
}
