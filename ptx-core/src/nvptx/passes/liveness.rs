//! The live registers of a function.

use super::{DefsAndUses, LocationId, Origin};
use crate::Instruction;
use crate::nvptx::Name;
use crate::nvptx::module::Function;
use crate::passes::{Blocks, GraphError, Liveness, Targets};

impl<I: Instruction + Targets<Name>> Function<I> {
    /// The liveness of its own registers and of the carry flag, by the blocks that
    /// [`Blocks::split`] makes of its body. `found` must be its [`defs_and_uses`](Self::defs_and_uses).
    ///
    /// A step is a position in the body. Special registers, and any that are declared outside the
    /// function, are left out. A parameter counts as written.
    ///
    /// # Errors
    /// If the body has no [graph](Blocks::graph).
    pub fn liveness(&self, found: &DefsAndUses) -> Result<Liveness<LocationId>, GraphError<Name>> {
        let is_own = |id: LocationId| {
            id == LocationId::CARRY
                || !matches!(found[id].origin, Origin::Hardware | Origin::Outside)
        };
        let all = (0..found.locations().len()).map(LocationId);
        let results = all.filter(|&id| found[id].origin == Origin::Result);
        let accesses =
            |step, _: &_| found.of(step).named().iter().copied().filter(|&(id, _)| is_own(id));
        let mut liveness = Blocks::split(&self.body).liveness_by(results, accesses)?;
        liveness.unwritten_reads.retain(|read| found[read.register].origin != Origin::Param);
        Ok(liveness)
    }
}
