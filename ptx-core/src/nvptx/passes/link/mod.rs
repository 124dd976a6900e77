//! Makes one module of several.

mod debug;
mod error;
mod header;
mod private;
mod public;

use alloc::vec::Vec;
use core::iter;

use hashbrown::HashSet;

pub use self::error::{Conflict, LinkError, LinkPlace};
use crate::Instruction;
use crate::nvptx::Reg;
use crate::nvptx::module::{Item, Module, Node};
use crate::nvptx::rules::Scope;
use crate::registers::Registers;
use crate::rules::Validate;

impl<I: Instruction + Registers<Reg> + Validate<Scope>> Module<I> {
    /// This module and `others` as one.
    ///
    /// An `.extern` name gets the definition that any module has, and stays `.extern` if none has
    /// one. A `.visible` definition replaces `.weak` and `.common` ones. A private name that another
    /// module has too gets a number. Line information stays, and the DWARF sections go.
    ///
    /// ```
    /// use ptx_core::nvptx::module::Module;
    ///
    /// let caller = Module::parse(".version 7.0 .target sm_75 .extern .func f(); .entry k() { call f; }")?;
    /// let callee = Module::parse(".version 8.0 .target sm_80 .visible .func f() { }")?;
    /// let linked = caller.link([callee.clone()])?;
    /// assert!(linked.to_string().starts_with(".version 8.0\n.target sm_80\n"));
    /// assert!(!linked.to_string().contains(".extern"));
    ///
    /// let error = linked.link([callee]).unwrap_err();
    /// assert_eq!(error.conflicts()[0].message(), "`f` is defined twice");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If no header suits them all, a name is defined twice or declared in two ways, or the whole
    /// has a [finding](Self::validate) that no part had, such as too much constant memory.
    pub fn link(self, others: impl IntoIterator<Item = Self>) -> Result<Self, LinkError> {
        let mut modules: Vec<_> = iter::once(self).chain(others).collect();
        if modules.len() == 1 {
            return Ok(modules.remove(0));
        }
        let mut linked = header::for_all(&modules)?;
        let findings = modules.iter().enumerate().flat_map(|(module, it)| {
            it.validate()
                .into_iter()
                .map(move |it| (LinkPlace { module, place: it.place() }, it.kind()))
        });
        let known: HashSet<_> = findings.collect();

        for module in &mut modules {
            module.target.debug = false;
            module.drop_dwarf();
        }
        private::rename_clashes(&mut modules)?;
        public::resolve(&mut modules)?;
        debug::renumber_files(&mut modules);
        debug::join_strings(&mut modules);

        let mut origins = Vec::new();
        for (position, module) in modules.into_iter().enumerate() {
            // The comments that open a file may hold its licence.
            if position > 0 && !module.version.comments().is_empty() {
                linked.items.push(module.version.map(|_| Item::Empty));
            }
            linked.items.extend(module.items);
            origins.resize(linked.items.len(), position);
        }
        linked.drop_dwarf();

        let conflicts = linked.validate().into_iter().filter_map(|finding| {
            let module = finding.item().and_then(|item| origins.get(item)).copied().unwrap_or(0);
            let place = LinkPlace { module, place: finding.place() };
            (!known.contains(&(place, finding.kind())))
                .then(|| Conflict::at(place, finding.message()))
        });
        LinkError::unless_empty(conflicts.collect()).map(|()| linked)
    }
}

fn place_of<T>(module: usize, node: &Node<T>) -> LinkPlace {
    LinkPlace { module, place: node.place() }
}
