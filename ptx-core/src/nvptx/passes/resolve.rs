//! Finds the declaration that a register's name means where it stands.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::{Location, LocationId, Origin};
use crate::nvptx::module::{Extent, FunctionHead, Node, Param, Storage, Variables};
use crate::nvptx::rules::Shape;
use crate::nvptx::scope::table::{Table, split_number};
use crate::nvptx::{Name, Reg, RegKind};

/// Follows the scopes of one function, and numbers its registers as they are named.
pub(super) struct Resolver {
    declarations: Table<Declaration>,
    declaration_count: usize,
    ids: HashMap<Key, LocationId>,
    locations: Vec<Location>,
    result_count: usize,
}

#[derive(Clone, Copy)]
struct Declaration {
    serial: usize,
    origin: Origin,
    shape: Shape,
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    /// A declaration's serial, and the register's number in its range: `%r01` is `%r1` there.
    Declared(usize, u32),
    Undeclared(Reg),
}

impl Resolver {
    pub fn new(head: &FunctionHead) -> Self {
        let carry = Location { reg: None, origin: Origin::Hardware, shape: None };
        let mut resolver = Self {
            declarations: Table::default(),
            declaration_count: 0,
            ids: HashMap::new(),
            locations: alloc::vec![carry],
            result_count: 0,
        };
        resolver.declare_params(&head.results, Origin::Result);
        resolver.result_count = resolver.locations.len() - 1;
        resolver.declare_params(&head.params, Origin::Param);
        resolver
    }

    fn declare_params(&mut self, params: &[Node<Param>], origin: Origin) {
        for param in params.iter().filter(|param| param.storage == Storage::Reg) {
            let Some(name) = &param.name else { continue };
            let declaration =
                self.declaration(origin, Shape { ty: param.ty, vector: param.vector });
            self.declarations.insert(name, declaration);
            self.resolve(&Reg::named(name.clone()));
        }
    }

    fn declaration(&mut self, origin: Origin, shape: Shape) -> Declaration {
        self.declaration_count += 1;
        Declaration { serial: self.declaration_count, origin, shape }
    }

    /// Notes the registers that the statement at `position` declares.
    pub fn declare(&mut self, variables: &Variables, position: usize) {
        let shape = Shape { ty: variables.ty, vector: variables.vector };
        for declarator in variables.declarators.iter().filter(|_| variables.storage == Storage::Reg)
        {
            let (name, declaration) =
                (&declarator.name, self.declaration(Origin::Statement(position), shape));
            match declarator.extent {
                Extent::Range(count) => self.declarations.insert_range(name, count, declaration),
                _ => self.declarations.insert(name, declaration),
            };
        }
    }

    pub fn enter(&mut self) {
        self.declarations.enter();
    }

    pub fn leave(&mut self) {
        self.declarations.leave();
    }

    pub fn resolve(&mut self, reg: &Reg) -> LocationId {
        let (declaration, number) = match reg.kind() {
            RegKind::Virtual(class, number) => {
                (self.declarations.get_numbered(class, number), number)
            }
            _ => {
                let name = reg.name();
                (self.declarations.get(&name), split_number(&name).map_or(0, |(_, number)| number))
            }
        };
        let (key, origin) = match declaration {
            Some(declaration) => (Key::Declared(declaration.serial, number), declaration.origin),
            None if reg.special().is_some() => (Key::Undeclared(reg.whole()), Origin::Hardware),
            None => (Key::Undeclared(reg.whole()), Origin::Outside),
        };
        *self.ids.entry(key).or_insert_with(|| {
            let shape = declaration.map(|declaration| declaration.shape);
            self.locations.push(Location { reg: Some(reg.whole()), origin, shape });
            LocationId(self.locations.len() - 1)
        })
    }

    /// The register that a word of an opaque instruction names, if it can be one.
    pub fn resolve_word(&mut self, word: &str) -> Option<LocationId> {
        let is_register = word.starts_with('%') || self.declarations.get(word).is_some();
        let name = Name::new(word).ok().filter(|_| is_register)?;
        Some(self.resolve(&Reg::named(name)))
    }

    pub fn origin(&self, id: LocationId) -> Origin {
        self.locations[id.0].origin
    }

    /// The function's results that are registers.
    pub fn results(&self) -> impl Iterator<Item = LocationId> + use<> {
        (1..=self.result_count).map(LocationId)
    }

    pub fn into_locations(self) -> Vec<Location> {
        self.locations
    }
}
