//! Gives each name that the modules share one definition, declared before its first use.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::{Conflict, LinkError, LinkPlace};
use crate::Instruction;
use crate::nvptx::module::{Extent, FunctionHead, Item, Linkage, Module, Node, Param, Variables};
use crate::nvptx::passes::layout::Footprint;
use crate::nvptx::passes::{Symbol, SymbolTable, Symbols};
use crate::nvptx::quoted::Quoted;
use crate::nvptx::rules::Shape;
use crate::nvptx::{Name, Reg};
use crate::registers::Registers;

/// A name that is not private, as far as the modules have been read.
struct Public<'m> {
    /// The symbol that the linked module gets.
    chosen: Symbol<'m>,
    /// The module that it comes from.
    module: usize,
    /// The first module that has the name.
    first: usize,
    /// The strictest alignment that any module expects of a variable.
    align: u64,
}

/// Which of two symbols is chosen. Of two equals it is the first.
fn rank(symbol: &Symbol<'_>) -> (u8, u64) {
    let size = Footprint::of_symbol(symbol).map_or(0, |footprint| footprint.size);
    match symbol.linkage() {
        Some(Linkage::Extern) => (0, size),
        Some(Linkage::Common) if !has_value(symbol) => (1, size),
        Some(Linkage::Weak) => (2, 0),
        Some(Linkage::Common) => (3, 0),
        _ => (4, 0),
    }
}

fn has_value(symbol: &Symbol<'_>) -> bool {
    symbol.binding.declarator.is_some_and(|declarator| declarator.initializer.is_some())
}

pub(super) fn resolve<I>(modules: &mut [Module<I>]) -> Result<(), LinkError>
where
    I: Instruction + Registers<Reg>,
{
    let tables: Vec<_> = modules.iter().map(Module::symbols).collect();
    let publics = choose(&tables)?;
    // For each name: the module that keeps it, if any does, and its alignment.
    let mut fates = HashMap::new();
    let mut early: Vec<Vec<Node<Item<I>>>> = tables.iter().map(|_| Vec::new()).collect();
    for (position, table) in tables.iter().enumerate() {
        for symbol in table.iter().filter(|symbol| !symbol.is_private()) {
            let Some(public) = publics.get(symbol.name()).filter(|it| it.first == position) else {
                continue;
            };
            let mut keeper = Some(public.module);
            if let Some((item, is_whole)) = public.ahead().filter(|_| public.module > position) {
                early[position].push(Node::at(symbol.place(), item));
                keeper = keeper.filter(|_| !is_whole);
            }
            fates.insert(symbol.name().clone(), (keeper, public.align));
        }
    }
    drop(publics);
    drop(tables);
    for (position, (module, early)) in modules.iter_mut().zip(early).enumerate() {
        module.retain_symbols(|name| fates.get(name).is_none_or(|fate| fate.0 == Some(position)));
        module.items.splice(..0, early);
        for item in &mut module.items {
            let Item::Variables(variables) = &mut item.value else { continue };
            let expected =
                variables.declarators.iter().filter_map(|it| Some(fates.get(&it.name)?.1));
            let own = Footprint::of(
                Shape { ty: variables.ty, vector: variables.vector },
                variables.align,
                1,
            );
            if let Some(stricter) = expected.max().filter(|&align| align > own.align) {
                variables.align = stricter.try_into().ok();
            }
        }
    }
    Ok(())
}

fn choose<'m>(tables: &[SymbolTable<'m>]) -> Result<HashMap<&'m Name, Public<'m>>, LinkError> {
    let (mut publics, mut conflicts) = (HashMap::<_, Public<'_>>::new(), Vec::new());
    for (module, table) in tables.iter().enumerate() {
        for &symbol in table.iter().filter(|symbol| !symbol.is_local() && !symbol.is_private()) {
            let align = Footprint::of_symbol(&symbol).map_or(1, |footprint| footprint.align);
            let Some(public) = publics.get_mut(symbol.name()) else {
                publics
                    .insert(symbol.name(), Public { chosen: symbol, module, first: module, align });
                continue;
            };
            if let Some(fault) = fault(&public.chosen, &symbol) {
                let here = LinkPlace { module, place: symbol.place() };
                let other = LinkPlace { module: public.module, place: public.chosen.place() };
                let message = format_args!("{} {fault}", Quoted(symbol.name()));
                conflicts.push(Conflict::between(here, other, message));
            } else if rank(&symbol) > rank(&public.chosen) {
                (public.chosen, public.module) = (symbol, module);
            }
            public.align = public.align.max(align);
        }
    }
    LinkError::unless_empty(conflicts).map(|()| publics)
}

/// Why two symbols of one name cannot be one.
fn fault(a: &Symbol<'_>, b: &Symbol<'_>) -> Option<&'static str> {
    let is = |symbol: &Symbol<'_>, linkage| symbol.linkage() == Some(linkage);
    let is_final = |it| is(it, Linkage::Visible) || is(it, Linkage::Common) && has_value(it);
    if is_final(a) && is_final(b) {
        return Some("is defined twice");
    }
    if a.kind() != b.kind() {
        return Some("is declared as two kinds of thing, or in two spaces");
    }
    if let (Some(a), Some(b)) = (a.head(), b.head()) {
        // A caller depends on sizes and alignments, and not on whether a `.b32` is a `.u32`.
        let passed = |param: &Node<Param>| {
            let shape = Shape { ty: param.ty, vector: param.vector };
            (
                param.storage,
                param.len.is_some(),
                Footprint::of(shape, param.align, param.len.unwrap_or(1)),
            )
        };
        let differ = |a: &[_], b: &[_]| a.iter().map(passed).ne(b.iter().map(passed));
        let faults = [
            (differ(&a.params, &b.params), "is declared with other parameters"),
            (differ(&a.results, &b.results), "is declared with other results"),
        ];
        return faults.into_iter().find_map(|(applies, fault)| applies.then_some(fault));
    }
    let (size_a, size_b) = (Footprint::of_symbol(a)?.size, Footprint::of_symbol(b)?.size);
    // An `.extern` array can leave its length open, and a `.common` one can be the smaller.
    let yields = |symbol, own, other| {
        own == 0 || own < other && is(symbol, Linkage::Common) && !has_value(symbol)
    };
    if size_a != size_b && !yields(a, size_a, size_b) && !yields(b, size_b, size_a) {
        return Some("is declared with two sizes");
    }
    (a.variables()?.managed != b.variables()?.managed).then_some("is `.managed` in only one module")
}

impl Public<'_> {
    /// What an earlier module needs before its first use, and whether that is all of the symbol.
    ///
    /// A variable moves there whole, unless its initial value names something that comes later.
    fn ahead<I>(&self) -> Option<(Item<I>, bool)> {
        if let Some(head) = self.chosen.head() {
            let head = FunctionHead { linkage: self.chosen.linkage(), ..head.declaration() };
            return Some((head.into(), false));
        }
        let (all, mut declarator) =
            (self.chosen.variables()?, self.chosen.binding.declarator?.clone());
        let is_whole = declarator.initializer.iter().all(|value| value.symbol_names().is_empty());
        let mut linkage = all.linkage;
        if !is_whole {
            if let Extent::Array(_) = declarator.extent {
                declarator.extent = Extent::Array(declarator.lengths().collect());
            }
            (linkage, declarator.initializer) = (Some(Linkage::Extern), None);
        }
        let variables = Variables { linkage, declarators: alloc::vec![declarator], ..*all };
        Some((variables.into(), is_whole))
    }
}
