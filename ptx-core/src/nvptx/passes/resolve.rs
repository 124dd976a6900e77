//! Finds the register that each name of an instruction means where it stands.

use alloc::vec::Vec;
use core::ptr;

use hashbrown::HashMap;

use super::symbols::{Symbols, operand_symbols};
use super::{Location, LocationId, Origin};
use crate::nvptx::module::{FunctionHead, Statement};
use crate::nvptx::rules::VariableRole;
use crate::nvptx::scope::bindings::{Binding, Bindings};
use crate::nvptx::scope::table::split_number;
use crate::nvptx::scope::walk::{self, Declared};
use crate::nvptx::{Name, Reg, RegKind};
use crate::registers::{Access, Registers};

/// Numbers the registers of one function as they are named.
pub(super) struct Resolver {
    ids: HashMap<Key, LocationId>,
    pub locations: Vec<Location>,
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    /// The address of the name in a declaration, and the register's number in that range: `%r01` is
    /// `%r1` there.
    Declared(*const Name, u32),
    Undeclared(Reg),
}

impl Resolver {
    /// The carry flag, the results and the parameters come first.
    pub fn new(head: &FunctionHead) -> Self {
        let carry = Location { reg: None, origin: Origin::Hardware, shape: None };
        let mut resolver = Self { ids: HashMap::new(), locations: alloc::vec![carry] };
        let params = walk::params(head).flat_map(|(param, at)| Binding::all(param, at));
        for param in params.filter(|param| param.register().is_some()) {
            resolver.number(&Reg::named(param.name.clone()), Some(&param));
        }
        resolver
    }

    /// Calls `visit` for each register of a statement, and then for each of its symbols, which gives
    /// `None` unless it is the name of a register.
    ///
    /// It is one in an opaque instruction, and in one that was parsed with no declarations in sight.
    pub fn statement<I: Registers<Reg>>(
        &mut self,
        statement: &Statement<I>,
        bindings: &Bindings<'_>,
        mut visit: impl FnMut(Option<(LocationId, Access)>),
    ) {
        let register =
            |position: usize| Some(&bindings.all[position]).filter(|it| it.register().is_some());
        let mut resolve = |reg: &Reg, access| {
            let id = self.number(reg, bindings.of_register(reg).and_then(register));
            let is_read_only =
                self.locations[id.0].origin == Origin::Hardware && access == Access::DefUse;
            (id, if is_read_only { Access::Use } else { access })
        };
        match statement {
            Statement::Instruction(guarded) => {
                guarded.for_each_register(|reg, access| visit(Some(resolve(reg, access))));
                operand_symbols(guarded, Access::Use, &mut |name, access| {
                    let declared = bindings.of_name(name).and_then(register);
                    visit(declared.map(|_| resolve(&Reg::named(name.clone()), access)));
                });
            }
            Statement::Opaque(guarded) => {
                if let Some(guard) = &guarded.guard {
                    visit(Some(resolve(guard.predicate(), Access::Use)));
                }
                guarded.instruction.for_each_symbol(|name| {
                    let is_register = bindings
                        .of_name(name)
                        .map_or(name.starts_with('%'), |it| register(it).is_some());
                    visit(is_register.then(|| resolve(&Reg::named(name.clone()), Access::DefUse)));
                });
            }
            _ => {}
        }
    }

    fn number(&mut self, reg: &Reg, binding: Option<&Binding<'_>>) -> LocationId {
        let (key, origin) = match binding {
            Some(binding) => {
                let number = match (binding.range(), reg.kind()) {
                    (None, _) => 0,
                    (_, RegKind::Virtual(_, number)) => number,
                    _ => split_number(&reg.name()).map_or(0, |(_, number)| number),
                };
                let origin = match (binding.declared, binding.at.statement) {
                    (Declared::Param(_, VariableRole::FunctionResult), _) => Origin::Result,
                    (_, Some(position)) => Origin::Statement(position),
                    _ => Origin::Param,
                };
                (Key::Declared(ptr::from_ref(binding.name), number), origin)
            }
            None if reg.special().is_some() => (Key::Undeclared(reg.whole()), Origin::Hardware),
            None => (Key::Undeclared(reg.whole()), Origin::Outside),
        };
        *self.ids.entry(key).or_insert_with(|| {
            let shape = binding.and_then(Binding::register);
            self.locations.push(Location { reg: Some(reg.whole()), origin, shape });
            LocationId(self.locations.len() - 1)
        })
    }
}
