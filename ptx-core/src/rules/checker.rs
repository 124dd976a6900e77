use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::condition::Rules;
use super::probe::Probe;
use super::{Constraint, Requirement, message};

/// A broken rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    kind: ViolationKind,
    field: Option<&'static str>,
    message: String,
}

/// What a [`Violation`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ViolationKind {
    /// A modifier, or a combination of them.
    Modifier,
    /// An operand.
    Operand,
    /// The target lacks a feature.
    Target,
}

impl Violation {
    /// What it is about.
    pub fn kind(&self) -> ViolationKind {
        self.kind
    }

    /// The operand at fault, by the name of its field.
    pub fn field(&self) -> Option<&'static str> {
        self.field
    }

    /// What is wrong, and what would be legal.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.field {
            Some(field) => write!(formatter, "operand `{field}`: {}", self.message),
            None => formatter.write_str(&self.message),
        }
    }
}

impl core::error::Error for Violation {}

/// Collects the violations of a value. A `check` function reports to it.
#[derive(Debug)]
pub struct Checker<'a, C> {
    context: &'a mut C,
    violations: Vec<Violation>,
}

impl<'a, C> Checker<'a, C> {
    /// A checker that has found nothing yet.
    #[inline]
    pub fn new(context: &'a mut C) -> Self {
        Self { context, violations: Vec::new() }
    }

    /// The context that rules are judged in.
    #[inline]
    pub fn context(&mut self) -> &mut C {
        self.context
    }

    /// What has been reported, in that order.
    #[inline]
    pub fn into_violations(self) -> Vec<Violation> {
        self.violations
    }

    /// Reports a violation that no single operand causes.
    #[cold]
    pub fn report(&mut self, kind: ViolationKind, message: String) {
        self.violations.push(Violation { kind, field: None, message });
    }

    /// Reports a violation in the operand `field`.
    #[cold]
    pub fn report_operand(&mut self, field: &'static str, message: String) {
        self.violations.push(Violation {
            kind: ViolationKind::Operand,
            field: Some(field),
            message,
        });
    }

    /// Reports "`feature` needs .." unless the target meets `requirement`.
    #[inline]
    pub fn require(&mut self, feature: &str, requirement: impl Requirement<C>) {
        if let Err(lack) = requirement.check(self.context) {
            self.report_lack(&format!("`{feature}`"), &lack);
        }
    }

    /// Reports the operand `field` unless it meets `constraint`.
    #[inline]
    pub fn operand<T: ?Sized>(
        &mut self,
        field: &'static str,
        operand: &T,
        constraint: impl Constraint<T, C>,
    ) {
        if let Err(message) = constraint.check(operand, self.context) {
            self.report_operand(field, message);
        }
    }

    #[cold]
    fn report_lack(&mut self, feature: &str, lack: &str) {
        self.report(ViolationKind::Target, format!("{feature} needs {lack}"));
    }

    #[doc(hidden)]
    #[inline]
    pub fn __probe_for<'f, T>(&self, field: &'f T) -> Probe<'f, T, C> {
        Probe(field, core::marker::PhantomData)
    }

    /// Checks the rules that are about modifiers alone.
    #[doc(hidden)]
    pub fn __rules(&mut self, rules: &Rules, choices: &[u16]) {
        for rule in rules.combinations {
            if rule.when.holds(choices) && !rule.then.holds(choices) {
                self.report(ViolationKind::Modifier, message::broken(rules, rule, choices));
            }
        }
    }

    /// Checks a requirement that applies because the condition with this index holds.
    #[doc(hidden)]
    #[inline]
    pub fn __require(
        &mut self,
        rules: &Rules,
        condition: usize,
        choices: &[u16],
        requirement: impl Requirement<C>,
    ) {
        if let Err(lack) = requirement.check(self.context) {
            self.report_lack(&message::cause(rules, &rules.conditions[condition], choices), &lack);
        }
    }
}
