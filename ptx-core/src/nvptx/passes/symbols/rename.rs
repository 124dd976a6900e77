//! Renames symbols, and proves that each name still means what it did.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use hashbrown::HashSet;

use super::resolve::each_name_mut;
use super::table::{Identity, Symbol, SymbolKind};
use crate::Instruction;
use crate::nvptx::module::{BranchTarget, Item, Module, Place, Statement};
use crate::nvptx::quoted::Quoted;
use crate::nvptx::scope::predefined::is_predefined;
use crate::nvptx::{Name, Reg};
use crate::registers::Registers;

/// A new name that would make a name mean something else. It displays as `PLACE: message`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NameClash {
    name: Name,
    place: Place,
}

impl NameClash {
    /// The name that would have two meanings.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// Where it would have the wrong one.
    pub fn place(&self) -> Place {
        self.place
    }
}

impl fmt::Display for NameClash {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: the name {} is taken here", self.place, Quoted(&self.name))
    }
}

impl core::error::Error for NameClash {}

/// A symbol's position among the module's, and its identity.
type Meaning = (usize, Identity);

/// What the names of a module mean.
struct Meanings {
    /// For each mention: its name, its place, and its symbol.
    mentions: Vec<(Name, Place, Option<Meaning>)>,
    /// The registers whose names lead to a symbol.
    hidden_registers: Vec<NameClash>,
}

impl<I: Instruction + Registers<Reg>> Module<I> {
    /// Gives each symbol the name that `choose` returns for it, in its declarations and all its
    /// uses. Those in debug sections and in opaque instructions are rewritten too.
    ///
    /// ```
    /// use ptx_core::nvptx::{Name, module::Module};
    ///
    /// let mut module = Module::parse(
    ///     ".version 8.0 .target sm_80 .global .u32 n; .visible .entry k() { st.u32 [n], 1; }",
    /// )?;
    /// module.rename_symbols(|symbol| {
    ///     symbol.is_private().then(|| Name::new(&format!("my_{}", symbol.name())).unwrap())
    /// })?;
    /// assert!(module.to_string().contains("st.u32 [my_n], 1;"));
    /// assert!(module.rename_symbols(|_| Name::new("same").ok()).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a new name is taken in its scope, or hides a name or is hidden by one where it is used.
    /// Every symbol then keeps its name.
    pub fn rename_symbols(
        &mut self,
        mut choose: impl FnMut(&Symbol<'_>) -> Option<Name>,
    ) -> Result<(), NameClash> {
        // For each symbol that changes: the length of its old name, and its new one.
        let (mut changes, mut label_stems) = (Vec::new(), HashSet::new());
        for symbol in &self.symbols().all {
            let is_symbol = symbol.binding.register().is_none();
            let new =
                is_symbol.then(|| choose(symbol)).flatten().filter(|new| new != symbol.name());
            if let Some(new) = &new {
                if *new == "WARP_SZ" || !symbol.is_local() && is_predefined(new) {
                    return Err(NameClash { name: new.clone(), place: symbol.place() });
                }
                let owner = (symbol.kind() == SymbolKind::Label).then(|| symbol.item());
                label_stems.extend([symbol.name(), new].map(|name| (owner, stem(name))));
            }
            changes.push(new.map(|new| (symbol.name().len(), new)));
        }
        if changes.iter().all(Option::is_none) {
            return Ok(());
        }
        self.write_out_ranges(|item, prefix| label_stems.contains(&(Some(item), stem(prefix))));

        let before = self.meanings();
        let renamed = before.mentions.iter().map(|(old, _, symbol)| {
            match symbol.and_then(|(position, _)| changes[position].as_ref()) {
                Some((len, new)) if *len == old.len() => new.clone(),
                // One of a range, as `tile3` is of `tile<4>`.
                Some((len, new)) => Name::trusted(&format!("{new}{}", &old[*len..])),
                None => old.clone(),
            }
        });
        self.set_names(renamed);
        let Some(clash) = self.meanings().first_difference(&before) else { return Ok(()) };
        self.set_names(before.mentions.into_iter().map(|(old, ..)| old));
        Err(clash)
    }

    fn set_names(&mut self, mut names: impl Iterator<Item = Name>) {
        each_name_mut(self, |name| *name = names.next().expect("a name for each mention"));
    }

    fn meanings(&self) -> Meanings {
        let mut hidden_registers = Vec::new();
        let table = self.symbols_with(|bindings, statement| {
            let mut check = |reg: &Reg, _| {
                let binding = bindings.of_register(reg).map(|position| &bindings.all[position]);
                let symbol = binding.filter(|binding| binding.register().is_none());
                hidden_registers
                    .extend(symbol.map(|it| NameClash { name: reg.name(), place: it.at.place }));
            };
            match statement {
                Statement::Instruction(guarded) => guarded.for_each_register(check),
                Statement::Opaque(opaque) => {
                    opaque
                        .guard
                        .iter()
                        .for_each(|guard| guard.predicate().for_each_register(&mut check));
                }
                _ => {}
            }
        });
        let mentions = table.mentions.iter().map(|mention| {
            let symbol = mention.symbol.map(|position| (position, table.all[position].identity()));
            (mention.name().clone(), mention.place(), symbol)
        });
        Meanings { mentions: mentions.collect(), hidden_registers }
    }

    /// Turns `L<2>` into `L0, L1`, so that each label can have a name of its own.
    fn write_out_ranges(&mut self, is_affected: impl Fn(usize, &Name) -> bool) {
        for (index, item) in self.items.iter_mut().enumerate() {
            let Item::Function(function) = &mut item.value else { continue };
            // A longer range names labels that do not exist, and can be huge.
            let longest = function.body.len();
            for statement in &mut function.body {
                let Statement::BranchTargets(table) = &mut statement.value else { continue };
                let ranges = table.labels.iter().filter_map(|target| match target {
                    BranchTarget::Range(prefix, count) => Some((prefix, *count as usize)),
                    _ => None,
                });
                if ranges.clone().any(|(prefix, _)| is_affected(index, prefix))
                    && ranges.clone().all(|(_, count)| count <= longest)
                {
                    table.labels = table.names().map(BranchTarget::Label).collect();
                }
            }
        }
    }
}

/// `L` for `L12`.
fn stem(name: &Name) -> String {
    name.trim_end_matches(|c: char| c.is_ascii_digit()).into()
}

impl Meanings {
    fn first_difference(mut self, before: &Self) -> Option<NameClash> {
        let identity = |symbol: &Option<(usize, Identity)>| symbol.map(|(_, identity)| identity);
        let mut pairs = self.mentions.into_iter().zip(&before.mentions);
        let changed = pairs.find(|(new, old)| identity(&new.2) != identity(&old.2));
        let hides_more = self.hidden_registers.len() > before.hidden_registers.len();
        (changed.map(|((name, place, _), _)| NameClash { name, place }))
            .or_else(|| self.hidden_registers.pop().filter(|_| hides_more))
    }
}
