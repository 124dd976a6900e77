//! Validates a field if its type has rules, so that a type without any need not say so.
//!
//! `(&Probe(field)).probe(checker)` finds [`HasRules`] first, and [`HasNoRules`] only through one
//! more reference.

use super::{Checker, Validate};

/// A field to validate, and its context.
pub struct Probe<'a, T, C>(pub &'a T, pub core::marker::PhantomData<C>);

/// The choice for a type with rules.
pub trait HasRules<C> {
    /// Validates the field.
    fn __probe(&self, checker: &mut Checker<'_, C>);
}

impl<C, T: Validate<C>> HasRules<C> for Probe<'_, T, C> {
    #[inline]
    fn __probe(&self, checker: &mut Checker<'_, C>) {
        self.0.check_rules(checker);
    }
}

/// The choice for any other type.
pub trait HasNoRules<C> {
    /// Accepts the field.
    #[inline]
    fn __probe(&self, _: &mut Checker<'_, C>) {}
}

impl<C, T> HasNoRules<C> for &Probe<'_, T, C> {}
