//! Reads of registers that have no value.

use alloc::format;
use alloc::vec::Vec;

use hashbrown::HashSet;

use crate::nvptx::module::{Finding, FindingKind, Function, Statement};
use crate::nvptx::{Name, Reg, RegKind};
use crate::passes::{Meaning, Targets};
use crate::registers::Registers;
use crate::{Flags, Instruction};

pub(super) fn unwritten_reads<I: Instruction + Registers<Reg> + Targets<Name>>(
    function: &Function<I>,
) -> Vec<Finding> {
    if writes_before_it_reads(function) {
        return Vec::new();
    }
    let found = function.defs_and_uses();
    // Without a graph, validation has a label to report.
    let Ok(liveness) = function.liveness(&found) else { return Vec::new() };
    // An opaque instruction is only taken to read what it names.
    let reads = liveness.unwritten_reads().iter().map(|read| (&function.body[read.step], read));
    let reads = reads.filter(|(node, _)| node.as_instruction().is_some());
    let findings = reads.map(|(node, read)| {
        let message = match &found[read.register].reg {
            Some(reg) => format!("`{reg}` is read before anything has written it"),
            None => "the carry flag is read before anything has written it".into(),
        };
        Finding::at(node.place(), FindingKind::Operand, message)
    });
    findings.collect()
}

/// Whether control can run through the function from top to bottom, and then writes each register
/// before it reads it. That clears most functions, in a fraction of the time that liveness takes.
fn writes_before_it_reads<I: Instruction + Registers<Reg>>(function: &Function<I>) -> bool {
    let (mut written, mut writes) = (HashSet::with_capacity(function.body.len()), Vec::new());
    let mut has_left = false;
    function.body.iter().all(|node| {
        let Some(guarded) = node.as_instruction() else {
            // In a scope, a name can mean another register.
            return !matches!(node.value, Statement::Open);
        };
        let flags = guarded.instruction.flags();
        let mut is_clear = !has_left && !flags.means(Meaning::ReadsCarry);
        let leaves = [Meaning::Branch, Meaning::Indirect, Meaning::Return];
        has_left = guarded.guard.is_none() && leaves.into_iter().any(|it| flags.means(it));
        guarded.for_each_register(|reg, access| match reg.kind() {
            RegKind::Virtual(class, number) => {
                is_clear &= !access.reads() || written.contains(&(class, number));
                writes.extend(access.writes().then_some((class, number)));
            }
            _ => is_clear &= reg.special().is_some(),
        });
        written.extend(writes.drain(..));
        is_clear
    })
}
