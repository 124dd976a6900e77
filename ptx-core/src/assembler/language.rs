//! What a set says about its assembly language.

use alloc::vec;
use alloc::vec::Vec;

use super::{Error, Output, Syntax};
use crate::Instruction;
use crate::machine::{MachineCode, Target};
use crate::parse::Parse;
use crate::passes::{Jump, Targets};

/// An instruction set in which whole programs can be written. The [module](super) has an example.
pub trait Language: MachineCode + Instruction + Parse + Clone {
    /// Its directives and pseudo-instructions: an enum with templates. It is read and listed in the
    /// set's dialect, and tried where a statement is no instruction.
    type Directive: Instruction + Parse;

    /// How its expressions are written.
    const SYNTAX: Syntax = Syntax::DEFAULT;

    /// How many bytes a listing passes over where no instruction starts.
    const UNIT: usize = 1;

    /// Does what `directive` says. If that depends on an address, this is called again each time
    /// the addresses move, and only the last call counts.
    ///
    /// # Errors
    /// Those of `out`, or one of its [own](Error::new).
    fn expand(directive: &Self::Directive, out: &mut Output<'_, Self>) -> Result<(), Error>;

    /// The directive with which a listing shows `bytes`, which are at most eight.
    fn data(bytes: &[u8]) -> Self::Directive;

    /// The directive with which a listing sets the [origin](Output::origin).
    fn origin(address: u64) -> Option<Self::Directive> {
        let _ = address;
        None
    }

    /// The directive with which a listing turns [exact mode](Output::set_exact) on or off. Without
    /// it, an instruction is listed as data if no text keeps it from shrinking.
    fn exact(is_exact: bool) -> Option<Self::Directive> {
        let _ = is_exact;
        None
    }

    /// The instructions that pad for [alignment](Output::align). Those that the processor lacks
    /// are left out. The longest come last, and zeros fill what none of them can.
    fn nops() -> Vec<Self> {
        Vec::new()
    }

    /// What replaces this instruction when its target is out of reach. `past` is the address after
    /// the replacement. [`branch_over_jump`] is the usual answer.
    fn far(&self, past: Target) -> Option<Vec<Self>> {
        let _ = past;
        None
    }

    /// What an instruction that has just been read from text means on `cpu`, for a name that
    /// processors give to different opcodes.
    #[must_use]
    fn for_cpu(self, cpu: Self::Cpu) -> Self {
        let _ = cpu;
        self
    }
}

/// A conditional `branch` as its opposite, which goes to `past`, and a jump to its target. It is
/// `None` for an instruction that has no `opposite` or `condition`.
pub fn branch_over_jump<I>(branch: &I, past: Target) -> Option<Vec<I>>
where
    I: Targets<Target> + Jump<Target> + Clone,
{
    let (mut opposite, mut target) = (branch.clone(), None);
    opposite.visit_targets_mut(&mut |old| target = Some(core::mem::replace(old, past)));
    let jump = I::jump(target?);
    opposite.reverse().then(|| vec![opposite, jump])
}
