//! What the attribute derives from the marks on branches.

use alloc::boxed::Box;

/// The labels of type `L` that an instruction names in its fields with the role `target`.
///
/// Every instruction and set has it.
#[diagnostic::on_unimplemented(
    message = "the branches of `{Self}` do not go to labels of type `{L}`",
    note = "all fields with the role `target` in a set hold one type of label"
)]
pub trait Targets<L> {
    /// Calls `visit` for each, in the order of the fields.
    fn visit_targets<'a>(&'a self, visit: &mut dyn FnMut(&'a L)) {
        let _ = visit;
    }

    /// As [`visit_targets`](Self::visit_targets), to rewrite them.
    fn visit_targets_mut(&mut self, visit: &mut dyn FnMut(&mut L)) {
        let _ = visit;
    }

    /// Makes it branch exactly when it did not: it becomes its `opposite`, or its `condition` field
    /// is negated. Says whether it has either mark.
    #[must_use]
    fn reverse(&mut self) -> bool {
        false
    }
}

/// A set in which a variant is marked `jump`, or a struct that is.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not say how to jump to a `{L}`",
    note = "mark its unconditional branch with `jump`, and so each variant that wraps or nests it"
)]
pub trait Jump<L> {
    /// The unconditional branch to `label`, with its other fields at their defaults.
    fn jump(label: L) -> Self;
}

impl<L, T: Targets<L>> Targets<L> for Box<T> {
    fn visit_targets<'a>(&'a self, visit: &mut dyn FnMut(&'a L)) {
        T::visit_targets(self, visit);
    }

    fn visit_targets_mut(&mut self, visit: &mut dyn FnMut(&mut L)) {
        T::visit_targets_mut(self, visit);
    }

    fn reverse(&mut self) -> bool {
        T::reverse(self)
    }
}

impl<L, T: Jump<L>> Jump<L> for Box<T> {
    fn jump(label: L) -> Self {
        Self::new(T::jump(label))
    }
}
