//! Keeps the private names of the modules apart.

use alloc::format;
use alloc::vec::Vec;

use hashbrown::{HashMap, HashSet};

use super::{Conflict, LinkError, LinkPlace};
use crate::Instruction;
use crate::nvptx::module::{Item, Module};
use crate::nvptx::passes::{Symbol, SymbolKind, Symbols};
use crate::nvptx::scope::bindings::Bindings;
use crate::nvptx::{Name, Reg};
use crate::registers::Registers;

/// Renames each private symbol whose name is public in any module, or private in an earlier one.
pub(super) fn rename_clashes<I>(modules: &mut [Module<I>]) -> Result<(), LinkError>
where
    I: Instruction + Registers<Reg>,
{
    let (mut owners, mut unused) = (HashMap::new(), Unused::default());
    for (position, module) in modules.iter().enumerate() {
        unused.avoid_names_of(module);
        for symbol in module.symbols().iter().filter(|symbol| is_outermost(module, symbol)) {
            let owner = owners.entry(symbol.name().clone()).or_insert(Some(position));
            if !symbol.is_private() {
                *owner = None;
            }
        }
    }
    for (position, module) in modules.iter_mut().enumerate() {
        let is_section: Vec<_> =
            module.items.iter().map(|it| matches!(it.value, Item::Section(_))).collect();
        let renamed = module.rename_symbols(|symbol| {
            let is_anothers =
                owners.get(symbol.name()).is_some_and(|&owner| owner != Some(position));
            let clashes = if symbol.is_local() && !is_section[symbol.item()] {
                // A branch cannot go forward to a label that has the name of an outer symbol.
                is_anothers && symbol.kind() == SymbolKind::Label
            } else {
                // Any of a range's names may clash.
                symbol.is_private() && (is_anothers || symbol.binding.range().is_some())
            };
            clashes.then(|| unused.name_like(symbol))
        });
        renamed.map_err(|clash| {
            let place = LinkPlace { module: position, place: clash.place() };
            Conflict::at(
                place,
                format_args!("`{}` cannot be kept apart from a name that is taken", clash.name()),
            )
        })?;
    }
    Ok(())
}

/// Whether all of the linked module will see it.
fn is_outermost<I>(module: &Module<I>, symbol: &Symbol<'_>) -> bool {
    !symbol.is_local() || matches!(module.items[symbol.item()].value, Item::Section(_))
}

/// Makes names that no module has in any scope.
#[derive(Default)]
struct Unused {
    taken: HashSet<Name>,
    /// The last number that was put after each name.
    numbers: HashMap<Name, usize>,
}

impl Unused {
    fn avoid_names_of<I: Registers<Reg>>(&mut self, module: &Module<I>) {
        for item in &module.items {
            let Item::Function(function) = &item.value else {
                item.for_each_symbol(|name| _ = self.taken.insert(name.clone()));
                continue;
            };
            let mut bindings = Bindings::default();
            bindings.walk(function, |_, _, _| {});
            self.taken.insert(function.head.name.clone());
            self.taken.extend(bindings.all.iter().map(|binding| binding.name.clone()));
        }
    }

    /// `count$1` for `count`. The prefix of a range cannot end in a digit, so it gets `tile$1_`.
    fn name_like(&mut self, symbol: &Symbol<'_>) -> Name {
        let (name, end) = (symbol.name(), if symbol.binding.range().is_some() { "_" } else { "" });
        let number = self.numbers.entry(name.clone()).or_default();
        loop {
            *number += 1;
            let new = Name::trusted(&format!("{name}${number}{end}"));
            if self.taken.insert(new.clone()) {
                return new;
            }
        }
    }
}
