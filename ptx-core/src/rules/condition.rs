//! The tables that an instruction's rules compile to.
//!
//! Each field that a rule tests is a subject, reduced to its [`Choice`](crate::modifier::Choice).

use crate::modifier::{Choices, Spellings};

/// The rules of one instruction.
pub struct Rules {
    /// The fixed start of its text.
    pub name: &'static str,
    /// The fields that are tested.
    pub subjects: &'static [Subject],
    /// The rules that are about modifiers alone.
    pub combinations: &'static [Rule],
    /// When each of the other rules applies.
    pub conditions: &'static [Condition],
}

/// A field that rules test.
pub struct Subject {
    /// What a message calls it: its text if it has only one, and otherwise its name.
    pub label: &'static str,
    /// Its values, if it is an enum of spellings.
    pub spellings: Option<&'static Spellings>,
    /// The values that it can have in this instruction.
    pub one_of: Choices,
    /// Whether it may be absent even if no spelling is empty.
    pub is_optional: bool,
}

/// `when => then`.
pub struct Rule {
    /// When it applies.
    pub when: Condition,
    /// What must hold then.
    pub then: Condition,
}

/// Holds if all tests of one alternative do.
pub struct Condition(pub &'static [&'static [Test]]);

/// Holds if the subject with this index has one of these choices.
pub struct Test(pub usize, pub Choices);

impl Test {
    #[inline]
    pub(super) fn holds(&self, choices: &[u16]) -> bool {
        self.1.has(choices[self.0])
    }
}

impl Rules {
    /// Whether the rule that has the condition with this index applies.
    #[inline]
    pub fn applies(&self, condition: usize, choices: &[u16]) -> bool {
        self.conditions[condition].holds(choices)
    }
}

impl Condition {
    /// That of a rule with no `=>`.
    pub const ALWAYS: Self = Self(&[&[]]);

    /// Whether it holds for subjects with these choices.
    #[inline]
    pub fn holds(&self, choices: &[u16]) -> bool {
        self.0.iter().any(|tests| tests.iter().all(|test| test.holds(choices)))
    }
}
