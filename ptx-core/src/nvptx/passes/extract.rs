//! Cuts a module down to one kernel.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use hashbrown::HashSet;

use super::references::{Launches, References};
use super::symbols::Context;
use crate::Instruction;
use crate::nvptx::module::{Item, Module, Node, Section, Statement};
use crate::nvptx::quoted::Quoted;
use crate::nvptx::{Name, Reg};
use crate::registers::Registers;

/// A name that is not that of a kernel which the module defines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NoSuchKernel {
    name: String,
    kernels: Vec<Name>,
}

impl NoSuchKernel {
    /// The kernels that the module has.
    pub fn kernels(&self) -> &[Name] {
        &self.kernels
    }
}

impl fmt::Display for NoSuchKernel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_LISTED: usize = 5;
        write!(formatter, "there is no kernel {}; ", Quoted(&self.name.escape_debug()))?;
        // A mangled name holds the plain one.
        let (alike, others): (Vec<_>, Vec<_>) =
            self.kernels.iter().partition(|it| it.contains(&self.name));
        let listed = alike.into_iter().chain(others).take(MOST_LISTED);
        let listed: Vec<_> = listed.map(|kernel| Quoted(kernel).to_string()).collect();
        match self.kernels.len().saturating_sub(MOST_LISTED) {
            _ if listed.is_empty() => formatter.write_str("the module has none"),
            0 => write!(formatter, "the module has {}", listed.join(", ")),
            more => write!(formatter, "the module has {} and {more} more", listed.join(", ")),
        }
    }
}

impl core::error::Error for NoSuchKernel {}

impl<I: Instruction + Registers<Reg> + Clone> Module<I> {
    /// A module with this kernel, and the functions and variables that it refers to at any depth.
    ///
    /// A call through a pointer refers to every function whose address the module takes. Line
    /// information stays. The DWARF sections go, unless all that they name stays.
    ///
    /// ```
    /// use ptx_core::nvptx::module::Module;
    ///
    /// let module = Module::parse(
    ///     ".version 8.0 .target sm_80 .func f() { } .func g() { }
    ///      .entry a() { call f; } .entry b() { call g; }",
    /// )?;
    /// assert!(module.extract("b")?.functions().map(|it| it.head.name.as_str()).eq(["g", "b"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the module defines no such kernel.
    pub fn extract(&self, kernel: &str) -> Result<Self, NoSuchKernel> {
        let heads = self.functions().map(|function| &function.head);
        let kernels: Vec<_> = heads.filter(|it| it.is_kernel()).map(|it| it.name.clone()).collect();
        let table = self.symbols();
        let Some(root) = table.position(kernel).filter(|_| kernels.iter().any(|it| *it == kernel))
        else {
            return Err(NoSuchKernel { name: kernel.into(), kernels });
        };
        let is_reached = References::new(&table, Launches::Follow).reached_from([root]);
        let reached = table
            .all
            .iter()
            .zip(&is_reached)
            .filter(|(it, is_reached)| **is_reached && !it.is_local());
        let names: HashSet<_> = reached.map(|(symbol, _)| symbol.name()).collect();

        let is_item_kept = |index: usize| match &self.items[index].value {
            Item::Function(function) => names.contains(&function.head.name),
            Item::Declaration(head) => names.contains(&head.name),
            _ => true,
        };
        let keeps_dwarf = table.mentions().all(|(mention, symbol)| {
            let is_kept = if symbol.is_local() {
                is_item_kept(symbol.item())
            } else {
                names.contains(symbol.name())
            };
            is_kept || mention.context != Context::Debug
        });
        let mut module = self.clone();
        module.retain_symbols(|name| names.contains(name));
        if !keeps_dwarf {
            module.drop_dwarf();
        }
        Ok(module)
    }
}

impl<I> Module<I> {
    /// Removes the functions, variables and aliases of the module's own scope that are not `is_kept`.
    pub(super) fn retain_symbols(&mut self, is_kept: impl Fn(&Name) -> bool) {
        for mut item in core::mem::take(&mut self.items) {
            let stays = match &mut item.value {
                Item::Function(function) => {
                    let stays = is_kept(&function.head.name);
                    // What a body declares outlives it, so a later function may rely on that.
                    for statement in &mut function.body {
                        let (name, outer) = match &statement.value {
                            Statement::Declaration(head) => {
                                (&head.name, Item::Declaration((**head).clone()))
                            }
                            Statement::Alias(alias) => (&alias.name, Item::Alias(alias.clone())),
                            _ => continue,
                        };
                        if !is_kept(name) {
                            statement.value = Statement::Empty;
                        } else if !stays {
                            self.items.push(Node::at(statement.place(), outer));
                        }
                    }
                    stays
                }
                Item::Declaration(head) => is_kept(&head.name),
                Item::Alias(alias) => is_kept(&alias.name),
                Item::Variables(variables) if variables.storage.space().is_some() => {
                    variables.declarators.retain(|declarator| is_kept(&declarator.name));
                    !variables.declarators.is_empty()
                }
                _ => true,
            };
            self.items.extend(stays.then_some(item));
        }
    }

    /// Removes the DWARF data, which cannot be cut or joined without being understood.
    ///
    /// `.debug_str` stays for the `.loc`s that name its labels. The option `debug` stays too, as it
    /// decides how the code is compiled, with the two empty sections that it then needs.
    pub(super) fn drop_dwarf(&mut self) {
        self.items.retain(|item| match &item.value {
            Item::Section(section) => {
                section.name == "debug_str" || !section.name.starts_with("debug_")
            }
            other => !matches!(other, Item::Dwarf(_)),
        });
        if self.target.debug {
            for name in ["debug_abbrev", "debug_info"] {
                self.push(Section::new(Name::trusted(name)));
            }
        }
    }
}
