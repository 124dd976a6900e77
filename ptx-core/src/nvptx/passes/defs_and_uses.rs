//! What each statement of a function reads and writes.

use alloc::vec::Vec;
use core::ops::Index;
use core::{iter, slice};

use super::resolve::Resolver;
use super::symbols::Symbols;
use crate::nvptx::module::{Function, Guarded, Statement};
use crate::nvptx::rules::Shape;
use crate::nvptx::scope::bindings::Bindings;
use crate::nvptx::{Name, Reg};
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
    effects: Vec<Effect>,
    /// What every return reads. It is kept once, since a function can have many of both.
    results: Vec<(LocationId, Access)>,
    /// What every call can read and write.
    outside: Vec<LocationId>,
}

/// What a statement does beside its own accesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Effect {
    Removable,
    Returns,
    Calls,
    Other,
}

/// What one statement reads and writes, made by [`DefsAndUses::of`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Accesses<'a> {
    named: &'a [(LocationId, Access)],
    results: &'a [(LocationId, Access)],
}

impl<'a> Accesses<'a> {
    /// All of them, in their order.
    pub fn iter(self) -> <Self as IntoIterator>::IntoIter {
        self.named.iter().chain(self.results)
    }

    /// All but the function's results that a return reads.
    pub fn named(self) -> &'a [(LocationId, Access)] {
        self.named
    }
}

impl<'a> IntoIterator for Accesses<'a> {
    type Item = &'a (LocationId, Access);
    type IntoIter =
        iter::Chain<slice::Iter<'a, (LocationId, Access)>, slice::Iter<'a, (LocationId, Access)>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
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
    pub fn of(&self, statement: usize) -> Accesses<'_> {
        let named = &self.accesses[self.starts[statement]..self.starts[statement + 1]];
        let returns = self.effects[statement] == Effect::Returns;
        Accesses { named, results: if returns { &self.results } else { &[] } }
    }

    /// What a statement can change. [`of`](Self::of) tells whether it [kills](Access::kills) them.
    ///
    /// A call can also change every register that is declared [outside](Origin::Outside).
    pub fn defs(&self, statement: usize) -> impl Iterator<Item = LocationId> {
        let written = self.of(statement).named().iter().filter(|(_, access)| access.writes());
        written.map(|&(id, _)| id).chain(self.seen_by_callee(statement))
    }

    /// What a statement reads. A call can also read every register that is declared outside.
    pub fn uses(&self, statement: usize) -> impl Iterator<Item = LocationId> {
        let read = self.of(statement).iter().filter(|(_, access)| access.reads());
        read.map(|&(id, _)| id).chain(self.seen_by_callee(statement))
    }

    fn seen_by_callee(&self, statement: usize) -> impl Iterator<Item = LocationId> {
        let calls = self.effects[statement] == Effect::Calls;
        self.outside.iter().copied().take_while(move |_| calls)
    }

    /// Whether a statement is an instruction that can go if nothing reads its [`defs`](Self::defs).
    ///
    /// It has no side effect but on the carry flag, which is among its defs here, and it writes no
    /// register that outlives the function.
    pub fn is_removable(&self, statement: usize) -> bool {
        self.effects[statement] == Effect::Removable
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
        let (mut accesses, mut starts, mut effects) = (Vec::new(), Vec::new(), Vec::new());
        Bindings::default().walk(self, |bindings, _, statement| {
            let start = accesses.len();
            resolver.statement(statement, bindings, |access| accesses.extend(access));
            accesses.extend(carry(statement).map(|access| (LocationId::CARRY, access)));
            let escapes = |&(id, access): &(LocationId, Access)| {
                let origin = resolver.locations[id.0].origin;
                access.writes() && matches!(origin, Origin::Result | Origin::Outside)
            };
            effects.push(match effect(statement) {
                Effect::Removable if accesses[start..].iter().any(escapes) => Effect::Other,
                effect => effect,
            });
            starts.push(start);
        });
        starts.push(accesses.len());
        let locations = resolver.locations;
        let with = |origin| {
            (0..locations.len()).map(LocationId).filter({
                let locations = &locations;
                move |id| locations[id.0].origin == origin
            })
        };
        let results = with(Origin::Result).map(|id| (id, Access::Use)).collect();
        let outside = with(Origin::Outside).collect();
        DefsAndUses { locations, accesses, starts, effects, results, outside }
    }

    /// Calls `rewrite` for each register that an instruction or its guard names, with the location
    /// that it is in its scope. It sees a whole register: a component is put back afterward.
    ///
    /// The text of opaque instructions is rewritten too. Declarations stay as they are.
    pub fn rewrite_registers(&mut self, mut rewrite: impl FnMut(&mut Reg, &Location, Access)) {
        let (mut resolver, mut found) = (Resolver::new(&self.head), Vec::new());
        Bindings::default().walk(self, |bindings, _, statement| {
            resolver.statement(statement, bindings, |access| found.push(access));
        });
        let mut found = found.into_iter();
        // Says whether the next name is a register.
        let mut next = |reg: &mut Reg| {
            let Some((id, access)) = found.next().flatten() else { return false };
            let mut whole = reg.whole();
            rewrite(&mut whole, &resolver.locations[id.0], access);
            *reg = reg.component().into_iter().fold(whole, Reg::with_component);
            true
        };
        fn by_name(name: &mut Name, next: &mut impl FnMut(&mut Reg) -> bool) {
            let mut reg = Reg::named(name.clone());
            if next(&mut reg) {
                *name = reg.name();
            }
        }
        for statement in &mut self.body {
            match &mut statement.value {
                Statement::Instruction(guarded) => {
                    guarded.for_each_register_mut(|reg, _| _ = next(reg));
                    guarded.for_each_symbol_mut(|name| by_name(name, &mut next));
                }
                Statement::Opaque(Guarded { guard, instruction }) => {
                    guard.iter_mut().for_each(|guard| _ = next(guard.predicate_mut()));
                    instruction.for_each_symbol_mut(|name| by_name(name, &mut next));
                }
                _ => {}
            }
        }
    }
}

/// What a statement does to the carry flag.
fn carry<I: Instruction>(statement: &Statement<I>) -> Option<Access> {
    let guarded = match statement {
        Statement::Opaque(_) => return Some(Access::DefUse),
        _ => statement.as_instruction()?,
    };
    let flags = guarded.instruction.flags();
    match (flags.means(Meaning::ReadsCarry), flags.means(Meaning::WritesCarry)) {
        (true, true) => Some(Access::DefUse),
        (true, false) => Some(Access::Use),
        (false, true) if guarded.guard.is_some() => Some(Access::PartialDef),
        (false, true) => Some(Access::Def),
        (false, false) => None,
    }
}

fn effect<I: Instruction>(statement: &Statement<I>) -> Effect {
    match statement {
        Statement::Instruction(Guarded { instruction, .. }) => match instruction.flags() {
            flags if flags.means(Meaning::Return) => Effect::Returns,
            flags if flags.means(Meaning::Call) => Effect::Calls,
            _ if is_observable(instruction) => Effect::Other,
            _ => Effect::Removable,
        },
        Statement::Opaque(opaque) if opaque.instruction.mnemonic() == "ret" => Effect::Returns,
        Statement::Opaque(_) => Effect::Calls,
        _ => Effect::Other,
    }
}
