//! Resolves every name in a module to its declaration.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::table::{Context, Identity, Mention, Symbol, SymbolTable};
use super::visit::Symbols;
use crate::nvptx::module::{
    BranchTarget, Extent, FunctionHead, Item, Linkage, Module, SectionLine, Statement, Storage,
    Variables,
};
use crate::nvptx::rules::VariableRole;
use crate::nvptx::scope::bindings::{Binding, Bindings};
use crate::nvptx::scope::walk::{self, At, Declared};
use crate::nvptx::{Name, Reg};
use crate::passes::Meaning;
use crate::registers::Registers;
use crate::{Flags, Instruction};

impl<I: Instruction + Registers<Reg>> Module<I> {
    /// Finds every symbol and every mention of one, through scopes, in linear time.
    ///
    /// ```
    /// use ptx_core::nvptx::{module::Module, passes::SymbolKind};
    ///
    /// let module = Module::parse(
    ///     ".version 8.0 .target sm_80 .global .u32 n;
    ///      .visible .entry k() { st.u32 [n], 1; { .shared .u32 n; st.u32 [n], 2; } }",
    /// )?;
    /// let symbols = module.symbols();
    /// assert_eq!(symbols.get("k").unwrap().kind(), SymbolKind::Kernel);
    /// let in_body = symbols.mentions().filter(|(mention, _)| mention.statement().is_some());
    /// assert!(in_body.map(|(_, symbol)| symbol.is_local()).eq([false, true, true]));
    /// # Ok::<(), ptx_core::nvptx::module::ParseErrors>(())
    /// ```
    pub fn symbols(&self) -> SymbolTable<'_> {
        self.symbols_with(|_, _| {})
    }

    /// Also calls `inspect` for each statement, with the names that it sees.
    pub(super) fn symbols_with(
        &self,
        mut inspect: impl FnMut(&Bindings<'_>, &Statement<I>),
    ) -> SymbolTable<'_> {
        let (mut bindings, mut found) = (Bindings::default(), Found::default());
        for (index, item) in self.items.iter().enumerate() {
            let at = At { place: item.place(), statement: None };
            (found.item, found.holder) = (index, None);
            match &item.value {
                Item::Function(function) => {
                    bindings.declare(Declared::Function(&function.head), at);
                    found.declared(&bindings, Declared::Function(&function.head), at, true);
                    found.holder = bindings.of_name(&function.head.name);
                    found.head(&function.head, at);
                    bindings.walk(function, |bindings, position, statement| {
                        let place = function.body[position].place();
                        found.statement(
                            bindings,
                            statement,
                            At { place, statement: Some(position) },
                        );
                        inspect(bindings, statement);
                    });
                    found.adopt(&bindings);
                }
                Item::Declaration(head) => {
                    bindings.declare(Declared::Function(head), at);
                    found.declaration(&bindings, head, at);
                }
                Item::Variables(variables) => {
                    bindings.declare(Declared::Variables(variables), at);
                    found.declared(&bindings, Declared::Variables(variables), at, false);
                    found.variables(&bindings, variables, at);
                }
                Item::Alias(alias) => found.alias(&bindings, [&alias.name, &alias.original], at),
                Item::Section(section) => {
                    for (position, line) in section.lines.iter().enumerate() {
                        found.line(line, At { place: line.place(), statement: Some(position) });
                    }
                }
                _ => {}
            }
        }
        found.finish(&bindings)
    }
}

/// Visits the names of a module in the order of its [`Mention`]s.
pub(super) fn each_name_mut<I: Registers<Reg>>(
    module: &mut Module<I>,
    mut visit: impl FnMut(&mut Name),
) {
    for item in &mut module.items {
        let Item::Function(function) = &mut item.value else {
            item.for_each_symbol_mut(&mut visit);
            continue;
        };
        function.head.for_each_symbol_mut(&mut visit);
        for statement in &mut function.body {
            let Statement::BranchTargets(table) = &mut statement.value else {
                statement.for_each_symbol_mut(&mut visit);
                continue;
            };
            visit(&mut table.name);
            for target in &mut table.labels {
                if let BranchTarget::Label(label) = target {
                    visit(label);
                }
            }
        }
    }
}

/// A table in the making.
#[derive(Default)]
struct Found<'m> {
    /// A symbol for each of the bindings, at the same position.
    bound: Vec<Symbol<'m>>,
    /// Those that are in no scope: the labels of sections, and parameters with no body to see them.
    apart: Vec<Symbol<'m>>,
    section_labels: HashMap<&'m Name, usize>,
    mentions: Vec<Mention>,
    /// The mentions that are resolved last, with the addresses of their names.
    pending: Vec<(usize, Identity)>,
    item: usize,
    /// What [`Mention::from`] is for now.
    holder: Option<usize>,
}

impl<'m> Found<'m> {
    fn symbol(&self, binding: Binding<'m>, is_local: bool) -> Symbol<'m> {
        let (linkage, is_defined) = match binding.declared {
            Declared::Function(head) => (head.linkage, false),
            Declared::Variables(it) => (it.linkage, it.linkage != Some(Linkage::Extern)),
            _ => (None, true),
        };
        Symbol { binding, first: binding.name, item: self.item, linkage, is_local, is_defined }
    }

    /// Makes symbols of the bindings that have none yet.
    fn adopt(&mut self, bindings: &Bindings<'m>) {
        for &binding in &bindings.all[self.bound.len()..] {
            let is_function = matches!(binding.declared, Declared::Function(_));
            self.bound.push(self.symbol(binding, self.holder.is_some() && !is_function));
        }
    }

    /// Notes a declaration in the module's own scope, which may define what an earlier one named.
    fn declared(
        &mut self,
        bindings: &Bindings<'m>,
        declared: Declared<'m>,
        at: At,
        has_body: bool,
    ) {
        self.adopt(bindings);
        for binding in Binding::all(declared, at) {
            let new = self.symbol(binding, false);
            let Some(known) = bindings.of_name(binding.name).map(|at| &mut self.bound[at]) else {
                continue;
            };
            if binding.range().is_none() && !known.is_defined && (has_body || new.is_defined) {
                let linkage = new.linkage.or(known.linkage);
                *known = Symbol { first: known.first, linkage, is_defined: true, ..new };
            }
        }
    }

    fn mention(&mut self, name: &Name, symbol: Option<usize>, context: Context, at: At) {
        self.pending.extend(symbol.is_none().then_some((self.mentions.len(), name as Identity)));
        let (name, from, item) = (name.clone(), self.holder, self.item);
        self.mentions.push(Mention { name, symbol, from, context, item, at });
    }

    fn all(&mut self, bindings: &Bindings<'m>, holder: &impl Symbols, context: Context, at: At) {
        holder.for_each_symbol(|name| self.mention(name, bindings.of_name(name), context, at));
    }

    fn head(&mut self, head: &impl Symbols, at: At) {
        head.for_each_symbol(|name| self.mention(name, None, Context::Directive, at));
    }

    fn declare_apart(&mut self, declared: Declared<'m>, at: At) {
        let symbols: Vec<_> = Binding::all(declared, at).map(|it| self.symbol(it, true)).collect();
        self.apart.extend(symbols);
    }

    fn declaration(&mut self, bindings: &Bindings<'m>, head: &'m FunctionHead, at: At) {
        self.adopt(bindings);
        walk::params(head).for_each(|(param, at)| self.declare_apart(param, at));
        self.head(head, at);
    }

    fn variables(&mut self, bindings: &Bindings<'m>, variables: &Variables, at: At) {
        let holder = self.holder;
        for declarator in variables.declarators.iter().filter(|_| variables.storage != Storage::Reg)
        {
            let name = &declarator.name;
            let symbol = match declarator.extent {
                Extent::Range(_) => bindings.of_range(name),
                _ => bindings.of_name(name),
            };
            self.mention(name, symbol, Context::Directive, at);
            if let Some(initializer) = &declarator.initializer {
                self.holder = symbol;
                self.all(bindings, initializer, Context::Initializer, at);
                self.holder = holder;
            }
        }
    }

    fn alias(&mut self, bindings: &Bindings<'m>, [name, original]: [&Name; 2], at: At) {
        self.adopt(bindings);
        let (holder, alias) = (self.holder, bindings.of_name(name));
        self.mention(name, alias, Context::Directive, at);
        self.holder = alias;
        self.mention(original, bindings.of_name(original), Context::Directive, at);
        self.holder = holder;
        alias.into_iter().for_each(|alias| self.bound[alias].is_defined = true);
    }

    fn statement<I>(&mut self, bindings: &Bindings<'m>, statement: &'m Statement<I>, at: At)
    where
        I: Instruction + Registers<Reg>,
    {
        match statement {
            Statement::Instruction(guarded) => {
                let is_call = guarded.instruction.flags().means(Meaning::Call);
                self.all(
                    bindings,
                    guarded,
                    if is_call { Context::Call } else { Context::Operand },
                    at,
                );
            }
            Statement::Opaque(_) => self.all(bindings, statement, Context::Operand, at),
            Statement::Variables(variables) => self.variables(bindings, variables, at),
            Statement::Alias(alias) => self.alias(bindings, [&alias.name, &alias.original], at),
            Statement::Declaration(head) => self.declaration(bindings, head, at),
            Statement::CallPrototype(prototype) => {
                for param in prototype.results.iter().chain(&prototype.params) {
                    self.declare_apart(Declared::Param(param, VariableRole::FunctionParam), at);
                }
                self.head(statement, at);
            }
            // A range can be huge, and has no name for each label that could be rewritten.
            Statement::BranchTargets(table) => {
                self.all(bindings, &table.name, Context::Directive, at);
                for target in &table.labels {
                    if let BranchTarget::Label(label) = target {
                        self.all(bindings, label, Context::Directive, at);
                    }
                }
            }
            Statement::Loc(_) => {
                statement.for_each_symbol(|name| self.mention(name, None, Context::Debug, at));
            }
            _ => self.all(bindings, statement, Context::Directive, at),
        }
    }

    fn line(&mut self, line: &'m SectionLine, at: At) {
        if let SectionLine::Label(name) = line
            && self.section_labels.try_insert(name, self.apart.len()).is_ok()
        {
            self.declare_apart(Declared::Label(name), at);
        }
        line.for_each_symbol(|name| self.mention(name, None, Context::Debug, at));
    }

    /// Resolves what is pending. Debug data stands in no scope: it can name a label of a section,
    /// a symbol of the module, or the first one of that name in any function.
    fn finish(self, bindings: &Bindings<'m>) -> SymbolTable<'m> {
        let Self { bound: mut all, apart, section_labels, mut mentions, pending, .. } = self;
        let (bound, mut in_module, mut in_functions) = (all.len(), HashMap::new(), HashMap::new());
        for (position, symbol) in all.iter().enumerate() {
            let names = if symbol.is_local { &mut in_functions } else { &mut in_module };
            if symbol.binding.register().is_none() {
                names.entry(symbol.name().as_str()).or_insert(position);
            }
        }
        all.extend(apart);
        let declaring: HashMap<_, _> = all
            .iter()
            .enumerate()
            .map(|(position, symbol)| (symbol.identity(), position))
            .collect();
        for (position, address) in pending {
            let Mention { name, context, symbol, .. } = &mut mentions[position];
            let is_debug = *context == Context::Debug;
            *symbol = (declaring.get(&address).copied())
                .or_else(|| section_labels.get(name).filter(|_| is_debug).map(|at| bound + at))
                .or_else(|| bindings.of_name(name))
                .or_else(|| in_functions.get(name.as_str()).copied().filter(|_| is_debug));
        }
        SymbolTable { all, mentions, in_module }
    }
}
