//! Validation: the rules that stand beside an instruction, checked against a context.
//!
//! The context is any type of yours that knows the target and what has been declared. A
//! [`Requirement`] asks it about the target, and a [`Constraint`] about an operand.
//!
//! ```
//! use ptx_core::prelude::*;
//! use ptx_core::rules::Requirement;
//!
//! struct Target { level: u8 }
//! struct Level(u8);
//!
//! impl Requirement<Target> for Level {
//!     fn check(&self, target: &mut Target) -> Result<(), String> {
//!         if target.level >= self.0 { Ok(()) } else { Err(format!("level {}", self.0)) }
//!     }
//! }
//!
//! #[ptx_instr("sqrt<fast?.fast><exact?.exact>", context = Target, rules(
//!     fast => !exact,
//!     exact => requires(Level(2)),
//! ))]
//! struct Sqrt { fast: bool, exact: bool }
//!
//! let found = Sqrt { fast: true, exact: true }.validate(&mut Target { level: 1 });
//! assert_eq!(found[0].message(), "`.fast` excludes `.exact`");
//! assert_eq!(found[1].message(), "`.exact` needs level 2");
//! ```

mod checker;
pub(crate) mod condition;
mod message;
pub(crate) mod probe;

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

pub use checker::{Checker, Violation, ViolationKind};

/// A value with rules that a context of type `C` can judge.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no rules for the context `{C}`",
    note = "give it the same `context = ..` or `isa = ..` as the set that holds it"
)]
pub trait Validate<C> {
    /// Reports each broken rule to `checker`. To get them, call [`validate`](Self::validate).
    fn check_rules(&self, checker: &mut Checker<'_, C>);

    /// Every broken rule. Empty if the value is legal.
    fn validate(&self, context: &mut C) -> Vec<Violation> {
        let mut checker = Checker::new(context);
        self.check_rules(&mut checker);
        checker.into_violations()
    }
}

/// Something that the target must offer: what follows `requires`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a requirement on the context `{C}`",
    note = "implement `ptx_core::rules::Requirement`, and name the context with `context = ..`"
)]
pub trait Requirement<C> {
    /// Asks the context, which may also take note of the question.
    ///
    /// # Errors
    /// What is lacking, worded to follow "needs": "sm_90 or later".
    fn check(&self, context: &mut C) -> Result<(), String>;
}

/// Something that an operand of type `T` must be: what follows `is`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a constraint on a `{T}` in the context `{C}`",
    note = "implement `ptx_core::rules::Constraint`, and name the context with `context = ..`"
)]
pub trait Constraint<T: ?Sized, C> {
    /// Judges `operand`.
    ///
    /// # Errors
    /// What is wrong and what would be legal: "`%rd1` is 64 bits wide; expected 32".
    fn check(&self, operand: &T, context: &mut C) -> Result<(), String>;
}

impl<C, T: Validate<C> + ?Sized> Validate<C> for Box<T> {
    #[inline]
    fn check_rules(&self, checker: &mut Checker<'_, C>) {
        T::check_rules(self, checker);
    }
}

macro_rules! validate_items {
    ($([$($generics:tt)*] $ty:ty),*) => {$(
        impl<C, T: Validate<C>, $($generics)*> Validate<C> for $ty {
            #[inline]
            fn check_rules(&self, checker: &mut Checker<'_, C>) {
                for item in self.iter() {
                    item.check_rules(checker);
                }
            }
        }
    )*};
}
validate_items!([] Option<T>, [] [T], [] Vec<T>, [const N: usize] [T; N]);
