//! The rules that span a kernel and all that it calls.
//!
//! They need the module's symbols and references. Finding those costs as much as all other rules
//! together, so the walk keeps a [`Summary`], which shows that most modules cannot break them.

use alloc::vec::Vec;

use super::finding::Site;
use super::meaning::LINKING;
use super::{FindingKind, Validator};
use crate::Instruction;
use crate::nvptx::module::{Declarator, Extent, Item, Linkage, Module, Storage, Variables};
use crate::nvptx::passes::layout::{Footprint, SharedMemory, footprints, is_dynamic_shared};
use crate::nvptx::passes::references::{Launches, References};
use crate::nvptx::passes::symbols::Context;
use crate::nvptx::passes::{Mention, Symbol, SymbolKind, SymbolTable};
use crate::nvptx::quoted::Quoted;
use crate::nvptx::rules::{Needs, Scope};
use crate::nvptx::scope::predefined::is_system_call;
use crate::nvptx::{NEWEST_VERSION, Reg, Target, Type};
use crate::registers::Registers;
use crate::rules::Requirement;

const MOST_CONST_BYTES: u64 = 65_536;
/// The most static shared memory of a kernel on any target, and on those that allow more.
const MOST_SHARED_BYTES: [(u64, Needs); 3] = [
    (49_152, Needs::ANY),
    (101_376, Needs::ANY.arch(&[90, 100, 103, 107, 110, 120, 121])),
    (232_448, Needs::ANY.arch(&[90, 100, 103, 107, 110])),
];
/// The most variables of each opaque type that a kernel can name.
const MOST_HANDLES: [(Type, usize); 3] =
    [(Type::Texref, 256), (Type::Samplerref, 32), (Type::Surfref, 32)];

/// What the walk has seen. Each count of bytes allows for the worst padding.
#[derive(Default)]
pub(super) struct Summary {
    const_bytes: u64,
    /// The shared memory that any kernel may reach, that of this kernel, and the most of one kernel.
    common_shared_bytes: u64,
    own_shared_bytes: u64,
    most_own_shared_bytes: u64,
    handles: usize,
    agreed: Vec<Agreed>,
    /// Where the pragma `enable_smem_spilling` stands.
    pub spilling: Vec<Site>,
    /// Whether a function has something that the calling convention has no place for.
    pub strains_convention: bool,
    /// Whether a function is `.extern` in a version that cannot be linked.
    pub lacks_linking: bool,
}

/// One value of a topic of [`Scope::agree`], and the items of the functions that have it.
struct Agreed {
    topic: &'static str,
    value: &'static str,
    items: Vec<usize>,
}

impl Summary {
    /// The pairs of values that no kernel may reach both of.
    fn disagreements(&self) -> impl Iterator<Item = [&Agreed; 2]> {
        let pairs = self.agreed.iter().enumerate().flat_map(|(position, one)| {
            self.agreed[position + 1..].iter().map(move |other| [one, other])
        });
        pairs.filter(|[one, other]| one.topic == other.topic)
    }

    pub fn variable(&mut self, variables: &Variables, declarator: &Declarator, is_in_kernel: bool) {
        let total = match variables.storage {
            Storage::Const => &mut self.const_bytes,
            Storage::Shared if is_in_kernel => &mut self.own_shared_bytes,
            Storage::Shared => &mut self.common_shared_bytes,
            _ => return self.handles += usize::from(variables.ty.is_opaque()),
        };
        let Footprint { size, align } = Footprint::of_variable(variables, declarator);
        let padded = match declarator.extent {
            Extent::Range(count) => align.saturating_mul(u64::from(count) + 1),
            _ => size.saturating_add(align.max(SharedMemory::DYNAMIC_ALIGN)),
        };
        *total = total.saturating_add(padded.saturating_add(align));
    }

    pub fn end_function(&mut self, item: usize, scope: &Scope) {
        let own = core::mem::take(&mut self.own_shared_bytes);
        self.most_own_shared_bytes = self.most_own_shared_bytes.max(own);
        for &(topic, value) in scope.agreed() {
            match self.agreed.iter_mut().find(|it| (it.topic, it.value) == (topic, value)) {
                Some(agreed) => agreed.items.push(item),
                None => self.agreed.push(Agreed { topic, value, items: alloc::vec![item] }),
            }
        }
    }

    fn is_harmless(&self) -> bool {
        self.const_bytes <= MOST_CONST_BYTES
            && self.common_shared_bytes.saturating_add(self.most_own_shared_bytes)
                <= MOST_SHARED_BYTES[0].0
            && MOST_HANDLES.iter().all(|&(_, most)| self.handles <= most)
            && self.disagreements().next().is_none()
            && self.spilling.is_empty()
            && !self.strains_convention
            && !self.lacks_linking
    }
}

/// A module's symbols, who refers to which, and its kernels.
pub(super) struct Calls<'m> {
    pub table: SymbolTable<'m>,
    pub references: References,
    pub kernels: Vec<usize>,
}

impl Validator<'_> {
    pub(super) fn across_calls<I: Instruction + Registers<Reg>>(&mut self, module: &Module<I>) {
        let summary = core::mem::take(&mut self.summary);
        if summary.is_harmless() {
            return;
        }
        let table = module.symbols();
        let is_kernel = |it: &Symbol<'_>| {
            it.kind() == SymbolKind::Kernel && it.linkage() != Some(Linkage::Extern)
        };
        let kernels = (0..table.all.len()).filter(|&at| is_kernel(&table.all[at])).collect();
        let calls = Calls { references: References::new(&table, Launches::Ignore), table, kernels };
        let function_at = |item: usize| match &module.items[item].value {
            Item::Function(function) => calls.table.position(&function.head.name),
            _ => None,
        };

        // ptxas comes to the convention last, and only in a module with no other fault.
        if summary.strains_convention && self.findings.is_empty() {
            self.calling_convention(&calls);
        }
        if summary.lacks_linking {
            self.imports(&calls.table);
        }
        self.const_memory(&calls.table);
        self.shared_memory(&calls);
        self.handles(&calls);
        for pair in summary.disagreements() {
            let users = pair.map(|it| {
                calls.references.leading_to(it.items.iter().filter_map(|&item| function_at(item)))
            });
            self.disagreement(&calls, pair, &users);
        }
        let dynamic =
            (0..calls.table.all.len()).filter(|&at| is_dynamic_shared(&calls.table.all[at]));
        let dynamic = calls.references.leading_to(dynamic);
        for site in summary.spilling {
            if let Some(variable) =
                site.item.and_then(function_at).and_then(|kernel| dynamic[kernel])
            {
                let name = Quoted(calls.table.all[variable].name());
                self.site = site;
                self.report(
                    FindingKind::Directive,
                    format_args!("this pragma excludes dynamic shared memory, such as {name}"),
                );
            }
        }
    }

    fn go_to(&mut self, symbol: &Symbol<'_>) {
        let statement = symbol.binding.at.statement;
        self.site = Site { place: symbol.place(), item: Some(symbol.item()), statement };
    }

    pub(super) fn go_to_mention(&mut self, mention: &Mention) {
        let (place, statement) = (mention.place(), mention.statement());
        self.site = Site { place, item: Some(mention.item()), statement };
    }

    fn imports(&mut self, table: &SymbolTable<'_>) {
        for (mention, symbol) in table.mentions() {
            if mention.context != Context::Directive
                && is_import(symbol)
                && !is_system_call(symbol.name())
            {
                self.go_to_mention(mention);
                self.require(
                    format_args!("linking with the module that defines {}", Quoted(symbol.name())),
                    LINKING,
                );
            }
        }
    }

    /// The limit is the module's, whether or not anything uses the variables.
    fn const_memory(&mut self, table: &SymbolTable<'_>) {
        let all = table.all.iter().zip(footprints(table, Storage::Const));
        let own = all.filter_map(|(symbol, footprint)| Some((symbol, footprint?)));
        let own = own.filter(|(it, _)| it.linkage() != Some(Linkage::Extern));
        // ptxas lays out the private ones last.
        let (private, linked): (Vec<_>, Vec<_>) = own.partition(|(it, _)| it.is_private());
        let (mut bytes, mut first_past) = (0, None);
        for (symbol, footprint) in linked.into_iter().chain(private) {
            bytes = footprint.after(bytes);
            first_past = first_past.or((bytes > MOST_CONST_BYTES).then_some(symbol));
        }
        if let Some(symbol) = first_past {
            self.go_to(symbol);
            let message = format_args!(
                "the module has {bytes} bytes of constant memory, with padding; the most is {MOST_CONST_BYTES}"
            );
            self.report(FindingKind::Limit, message);
        }
    }

    fn shared_memory(&mut self, calls: &Calls<'_>) {
        let mut shared = SharedMemory::new(&calls.table, &calls.references);
        for &kernel in &calls.kernels {
            let bytes = *shared.bytes_of(kernel).start();
            let enough = MOST_SHARED_BYTES.iter().find(|&&(most, _)| bytes <= most);
            if enough.is_some_and(|(_, needs)| needs.check(&mut self.scope).is_ok()) {
                continue;
            }
            self.scope.rule_out_all_headers();
            let (kernel, target) = (&calls.table.all[kernel], self.scope.target());
            self.go_to(kernel);
            let message = format_args!(
                "{} has {bytes} bytes of static shared memory, with its callees' and with padding; the most on {target} is {}",
                Quoted(kernel.name()),
                most_shared_bytes(target),
            );
            self.report(FindingKind::Limit, message);
        }
    }

    fn handles(&mut self, calls: &Calls<'_>) {
        let all = &calls.table.all;
        for (ty, most) in MOST_HANDLES {
            let of_type: Vec<_> = (0..all.len())
                .filter(|&at| all[at].variables().is_some_and(|it| it.ty == ty))
                .collect();
            if of_type.len() <= most {
                continue;
            }
            let mut search = calls.references.search_for(of_type);
            for &kernel in &calls.kernels {
                let (count, name) = (search.goals_of(kernel).len(), Quoted(all[kernel].name()));
                if count > most {
                    self.go_to(&all[kernel]);
                    let message = format_args!(
                        "{name} and its callees use {count} `{ty}` variables; the most is {most}"
                    );
                    self.report(FindingKind::Limit, message);
                }
            }
        }
    }

    /// `users` has, for both values and each symbol, a function with that value which it leads to.
    fn disagreement(
        &mut self,
        calls: &Calls<'_>,
        pair: [&Agreed; 2],
        users: &[Vec<Option<usize>>; 2],
    ) {
        let name = |symbol: usize| Quoted(calls.table.all[symbol].name());
        let (topic, [one, other]) = (pair[0].topic, pair.map(|it| it.value));
        for &kernel in &calls.kernels {
            if let [Some(here), Some(there)] = users.each_ref().map(|users| users[kernel].map(name))
            {
                self.go_to(&calls.table.all[kernel]);
                let message = format_args!(
                    "each `{topic}` that {} reaches must agree, but {here} has `{one}` and {there} has `{other}`",
                    name(kernel)
                );
                self.report(FindingKind::Modifier, message);
            }
        }
    }
}

/// Whether it is a device function that the module does not define.
pub(super) fn is_import(symbol: &Symbol<'_>) -> bool {
    symbol.kind() == SymbolKind::Function && symbol.linkage() == Some(Linkage::Extern)
}

fn most_shared_bytes(target: Target) -> u64 {
    let allowed =
        MOST_SHARED_BYTES.iter().filter(|(_, needs)| needs.is_met(NEWEST_VERSION, target));
    allowed.map(|&(most, _)| most).max().unwrap_or_default()
}
