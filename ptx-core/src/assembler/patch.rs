//! The short way for a JIT, whose branches rarely change their size.
//!
//! An instruction from Rust that names an address takes its room in the code at once. If each then
//! fits its room, no label moves, and there is nothing to lay out.

use super::layout::Stride;
use super::output::{Choice, encode};
use super::statement::{Late, NO_TEXT, Statement};
use super::symbols::Definition;
use super::{Assembler, Language};
use crate::machine::{Place, Word};

/// An instruction, and its room in the code.
pub struct Patch<I> {
    pub instruction: I,
    pub offset: usize,
    pub len: u8,
    pub is_exact: bool,
}

impl<I> Patch<I> {
    fn choice(&self) -> Choice {
        Choice { is_exact: self.is_exact, ..Choice::default() }
    }
}

/// The bytes of `instruction`, if it assembles and has no twins to choose from.
#[inline(always)]
pub fn only_word<I: Language>(instruction: &I, cpu: I::Cpu, place: &Place<'_>) -> Option<Word> {
    if instruction.__encoding(cpu).twin_len.is_some() {
        return None;
    }
    instruction.__assemble_inline(cpu, Some(place)).map_err(drop).ok()
}

impl<I: Language> Assembler<I> {
    /// Writes each patch into its room, and says whether all fit. There must be no holes.
    pub(super) fn apply_patches(&mut self) -> bool {
        let Self { cpu, code, patches, layout, symbols, .. } = self;
        let address_at = |offset: usize| layout.origin.wrapping_add(offset as u64);
        let address_of = |label| match symbols.definition(label) {
            Definition::Place(position) => Some(address_at(position.offset)),
            Definition::Address(address) => Some(address),
            _ => None,
        };
        patches.iter().all(|patch| {
            let place = Place::new(address_at(patch.offset), &address_of);
            let word = only_word(&patch.instruction, *cpu, &place).or_else(|| {
                encode(&patch.instruction, *cpu, &place.clone(), patch.choice(), 0).ok()
            });
            let word = word.filter(|word| word.size() == patch.len);
            word.map(|word| word.write_over(&mut code[patch.offset..])).is_some()
        })
    }

    /// Leaves the patches to the layout, as late statements like any other.
    pub(super) fn turn_patches_into_holes(&mut self) {
        for patch in self.patches.drain(..) {
            self.layout.add_hole(patch.offset, patch.len, Stride::bytes(patch.len.into()));
            let (choice, statement) = (patch.choice(), Statement::Instruction(patch.instruction));
            self.late.push(Late { statement, choice, offset: NO_TEXT });
        }
    }
}
