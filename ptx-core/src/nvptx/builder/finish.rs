//! The header of a built module, and the faults that only the whole of it shows.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use hashbrown::HashSet;

use super::state::{Built, foreign};
use super::unwritten::unwritten_reads;
use super::variables::DYNAMIC_SHARED;
use super::{BuildError, Builder, DEFAULT_TARGET};
use crate::Instruction;
use crate::nvptx::module::{Finding, FindingKind, Function, Item, Linkage, Module, Statement};
use crate::nvptx::operand::mark::Mark;
use crate::nvptx::rules::{Scope, is_current};
use crate::nvptx::{NEWEST_VERSION, Name, Reg, Target};
use crate::passes::Targets;
use crate::print::Version;
use crate::registers::Registers;
use crate::rules::Validate;

impl<I: Instruction + Validate<Scope> + Registers<Reg> + Targets<Name>> Builder<I> {
    /// Writes the header and validates the module.
    ///
    /// # Errors
    /// All that the assembler would refuse, and what it would take though it cannot be meant, such
    /// as a read of a register that has no value. Each names the line of Rust that added it.
    pub fn finish(mut self) -> Result<Module<I>, BuildError> {
        self.show_visible();
        self.align_dynamic_shared();
        (self.module.version.value, self.module.target.arch) = self.header();
        let mut findings = core::mem::take(&mut self.common.findings);
        let mut unwritten = Vec::new();
        for (position, built) in &self.functions {
            let Item::Function(function) = &self.module.items[*position].value else { continue };
            find_foreign_registers(function, built, &mut findings);
            unwritten
                .extend(built.is_whole.then(|| unwritten_reads(function)).into_iter().flatten());
        }
        // One fault of an operand brings others: a foreign register is also undeclared and unwritten.
        for later in [self.module.validate(), unwritten] {
            let operands = findings.iter().filter(|found| found.kind() == FindingKind::Operand);
            let blamed: HashSet<_> = operands.map(Finding::place).collect();
            findings.extend(later.into_iter().filter(|found| !blamed.contains(&found.place())));
        }
        if findings.is_empty() {
            self.remove_marks();
            return Ok(self.module);
        }
        // A line in a loop of Rust makes the same mistake each time round.
        let mut seen = HashSet::new();
        findings.retain(|found| seen.insert((found.place(), String::from(found.message()))));
        Err(BuildError(findings))
    }

    fn show_visible(&mut self) {
        let names: HashSet<&Name> = self.visible.iter().map(|name| &name.value).collect();
        let mut defined = HashSet::new();
        for item in &mut self.module.items {
            let (head, is_defined) = match &mut item.value {
                Item::Function(function) => (&mut function.head, true),
                Item::Declaration(head) if head.linkage.is_none() => (head, false),
                _ => continue,
            };
            if let Some(&name) = names.get(&head.name) {
                head.linkage = Some(Linkage::Visible);
                defined.extend(is_defined.then_some(name));
            }
        }
        for name in self.visible.iter().filter(|name| !defined.contains(&name.value)) {
            let message = format!("`{}` is not defined in this module", name.value);
            self.common.findings.push(Finding::at(name.place(), FindingKind::Name, message));
        }
    }

    /// One that is no power of two wins, for validation to report.
    fn align_dynamic_shared(&mut self) {
        let asked = self.common.dynamic_alignments.iter();
        let Some(strictest) = asked.max_by_key(|align| (!align.is_power_of_two(), align.value))
        else {
            return;
        };
        for item in &mut self.module.items {
            if let Item::Variables(area) = &mut item.value
                && area.declarators.iter().any(|it| it.name == DYNAMIC_SHARED)
            {
                area.align = Some(strictest.value);
                item.set_place(strictest.place());
            }
        }
    }

    /// The lowest header that will do. If none will, one against which validation names the causes.
    fn header(&self) -> (Version, Target) {
        // Only among older headers than the default does the same code mean different things.
        let is_old = self.module.target.arch < DEFAULT_TARGET;
        let needs = if is_old { self.module.needs() } else { self.module.legal_headers() };
        let is_allowed = |target: &Target| match self.common.target {
            Some(fixed) => *target == fixed,
            None => *target >= DEFAULT_TARGET && is_current(*target),
        };
        let allowed = Target::ALL.iter().copied().filter(is_allowed);
        let mut headers =
            allowed.filter_map(|target| Some((needs.lowest_version(target)?, target)));
        let in_version =
            |&(lowest, _): &(Version, Target)| self.version.is_none_or(|v| lowest <= v);
        let (version, target) = (headers.clone().find(in_version).or_else(|| headers.next()))
            .unwrap_or((NEWEST_VERSION, self.common.target.unwrap_or(DEFAULT_TARGET)));
        (self.version.unwrap_or(version), target)
    }

    /// A pass may move a register of the finished module anywhere.
    fn remove_marks(&mut self) {
        for guarded in self.module.functions_mut().flat_map(Function::instructions_mut) {
            guarded.for_each_register_mut(|reg, _| reg.mark = Mark::NONE);
        }
    }
}

/// A pushed instruction holds plain registers, which their marks or their numbers give away.
fn find_foreign_registers<I: Registers<Reg>>(
    function: &Function<I>,
    built: &Built,
    findings: &mut Vec<Finding>,
) {
    for node in &function.body {
        let mut check = |reg: &Reg| {
            if built.is_foreign(reg) {
                findings.push(Finding::at(node.place(), FindingKind::Operand, foreign(reg)));
            }
        };
        match &node.value {
            Statement::Instruction(guarded) => guarded.for_each_register(|reg, _| check(reg)),
            Statement::Opaque(opaque) => opaque.guard.iter().for_each(|it| check(it.predicate())),
            _ => {}
        }
    }
}
