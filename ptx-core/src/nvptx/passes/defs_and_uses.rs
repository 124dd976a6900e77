//! What each statement of a function reads and writes.

use alloc::vec::Vec;
use core::ops::Index;

use super::resolve::Resolver;
use crate::nvptx::Reg;
use crate::nvptx::module::{Function, Guarded, Opaque, Statement};
use crate::nvptx::rules::Shape;
use crate::passes::Meaning;
use crate::passes::queries::is_observable;
use crate::registers::{Access, Registers};
use crate::{Flags, Instruction};

/// A [`Location`] of one function. They are numbered from 0 without gaps, to index tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocationId(pub(super) usize);

impl LocationId {
    /// The carry flag, in every function.
    pub const CARRY: Self = Self(0);

    /// Its position in [`DefsAndUses::locations`].
    pub const fn index(self) -> usize {
        self.0
    }
}

/// A register of one declaration, or the carry flag.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The register, without any component. `None` for the carry flag.
    pub reg: Option<Reg>,
    /// Where it is declared.
    pub origin: Origin,
    /// Its type, if the function declares it.
    pub shape: Option<Shape>,
}

/// Where a [`Location`] is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Origin {
    /// In the statement at this position of the body.
    Statement(usize),
    /// Among the function's parameters.
    Param,
    /// Among its results, which the caller reads.
    Result,
    /// Nowhere: it is a special register or the carry flag.
    Hardware,
    /// Outside the function, if anywhere, so other functions can read and write it.
    Outside,
}

/// The defs and uses of each statement of a function, as its body stood when they were found.
///
/// Registers of one name in different scopes are different [`Location`]s. It is indexed by
/// [`LocationId`]. The methods that take a statement take its position in the body, and panic if
/// there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DefsAndUses {
    locations: Vec<Location>,
    accesses: Vec<(LocationId, Access)>,
    /// Where each statement's accesses start, and then where the last one's end.
    starts: Vec<usize>,
    is_removable: Vec<bool>,
}

impl DefsAndUses {
    /// The carry flag, the results and parameters, and every register that a statement names.
    pub fn locations(&self) -> &[Location] {
        &self.locations
    }

    /// What a statement reads and writes: its guard, its fields in order, and then what it does
    /// not name, which is the carry flag and, for a return, the function's results.
    ///
    /// An opaque instruction reads and writes the carry flag and every register that it names.
    pub fn of(&self, statement: usize) -> &[(LocationId, Access)] {
        &self.accesses[self.starts[statement]..self.starts[statement + 1]]
    }

    /// What a statement can change. [`of`](Self::of) tells whether it [kills](Access::kills) them.
    pub fn defs(&self, statement: usize) -> impl Iterator<Item = LocationId> {
        self.of(statement).iter().filter(|(_, access)| access.writes()).map(|&(id, _)| id)
    }

    /// What a statement reads.
    pub fn uses(&self, statement: usize) -> impl Iterator<Item = LocationId> {
        self.of(statement).iter().filter(|(_, access)| access.reads()).map(|&(id, _)| id)
    }

    /// Whether a statement is an instruction that can go if nothing reads its [`defs`](Self::defs).
    ///
    /// It has no side effect but on the carry flag, which is among its defs here, and it writes no
    /// register that outlives the function.
    pub fn is_removable(&self, statement: usize) -> bool {
        self.is_removable[statement]
    }
}

impl Index<LocationId> for DefsAndUses {
    type Output = Location;

    fn index(&self, id: LocationId) -> &Location {
        &self.locations[id.0]
    }
}

impl<I: Instruction + Registers<Reg>> Function<I> {
    /// Finds the defs and uses of every statement, in one walk over the body.
    pub fn defs_and_uses(&self) -> DefsAndUses {
        let mut resolver = Resolver::new(&self.head);
        let (mut accesses, mut starts, mut is_removable) = (Vec::new(), Vec::new(), Vec::new());
        for (position, statement) in self.body.iter().enumerate() {
            let start = accesses.len();
            match &statement.value {
                Statement::Instruction(guarded) => known(guarded, &mut resolver, &mut accesses),
                Statement::Opaque(guarded) => opaque(guarded, &mut resolver, &mut accesses),
                Statement::Variables(variables) => resolver.declare(variables, position),
                Statement::Open => resolver.enter(),
                Statement::Close => resolver.leave(),
                _ => {}
            }
            let escapes = |&(id, access): &(LocationId, Access)| {
                access.writes() && matches!(resolver.origin(id), Origin::Result | Origin::Outside)
            };
            let is_pure = |guarded: &Guarded<I>| !is_observable(&guarded.instruction);
            is_removable.push(
                statement.as_instruction().is_some_and(is_pure)
                    && !accesses[start..].iter().any(escapes),
            );
            starts.push(start);
        }
        starts.push(accesses.len());
        DefsAndUses { locations: resolver.into_locations(), accesses, starts, is_removable }
    }

    /// Calls `rewrite` for each register that an instruction or its guard names, with the location
    /// that it is in its scope. It sees a whole register: a component is put back afterward.
    ///
    /// Declarations stay as they are, and so does the text of opaque instructions.
    pub fn rewrite_registers(&mut self, mut rewrite: impl FnMut(&mut Reg, &Location, Access)) {
        let found = self.defs_and_uses();
        for (position, statement) in self.body.iter_mut().enumerate() {
            let mut ids = found.of(position).iter().map(|&(id, _)| id);
            let mut visit = |reg: &mut Reg, access| {
                let Some(id) = ids.next() else { return };
                let mut whole = reg.whole();
                rewrite(&mut whole, &found[id], access);
                *reg = reg.component().into_iter().fold(whole, Reg::with_component);
            };
            match &mut statement.value {
                Statement::Instruction(guarded) => guarded.for_each_register_mut(visit),
                Statement::Opaque(Guarded { guard: Some(guard), .. }) => {
                    visit(guard.predicate_mut(), Access::Use);
                }
                _ => {}
            }
        }
    }
}

fn known<I: Instruction + Registers<Reg>>(
    guarded: &Guarded<I>,
    resolver: &mut Resolver,
    accesses: &mut Vec<(LocationId, Access)>,
) {
    guarded.for_each_register(|reg, access| accesses.push((resolver.resolve(reg), access)));
    let flags = guarded.instruction.flags();
    let carry = match (flags.means(Meaning::ReadsCarry), flags.means(Meaning::WritesCarry)) {
        (true, true) => Some(Access::DefUse),
        (true, false) => Some(Access::Use),
        (false, true) if guarded.guard.is_some() => Some(Access::PartialDef),
        (false, true) => Some(Access::Def),
        (false, false) => None,
    };
    accesses.extend(carry.map(|access| (LocationId::CARRY, access)));
    if flags.means(Meaning::Return) {
        accesses.extend(resolver.results().map(|id| (id, Access::Use)));
    }
}

fn opaque(
    guarded: &Guarded<Opaque>,
    resolver: &mut Resolver,
    accesses: &mut Vec<(LocationId, Access)>,
) {
    let guard =
        guarded.guard.iter().map(|guard| (resolver.resolve(guard.predicate()), Access::Use));
    accesses.extend(guard);
    let operands = guarded.instruction.as_str().strip_prefix(guarded.instruction.mnemonic());
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || "_$%.:".contains(c);
    for word in operands.unwrap_or_default().split(|c| !is_in_word(c)) {
        let id = word.split(['.', ':']).next().and_then(|name| resolver.resolve_word(name));
        let access = |id| match resolver.origin(id) {
            Origin::Hardware => Access::Use,
            _ => Access::DefUse,
        };
        accesses.extend(id.map(|id| (id, access(id))));
    }
    accesses.push((LocationId::CARRY, Access::DefUse));
}
