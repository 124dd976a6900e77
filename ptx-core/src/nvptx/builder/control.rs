//! Labels, branches, guards and loops.

use alloc::format;
use core::ops::Not;

use super::{Body, Var};
use crate::nvptx::isa::{And, BarSync, Bra, Inst, Ret};
use crate::nvptx::module::{Guard, Statement};
use crate::nvptx::{Name, Operand, Type};

/// A place in one function's code, made by [`Body::label`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(u32);

impl From<Label> for Name {
    fn from(label: Label) -> Self {
        Self::trusted(&format!("$L{}", label.0))
    }
}

/// A predicate `p`, or its opposite `!p`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Predicate {
    predicate: Var<bool>,
    is_negated: bool,
}

impl From<Var<bool>> for Predicate {
    fn from(predicate: Var<bool>) -> Self {
        Self { predicate, is_negated: false }
    }
}

impl Not for Var<bool> {
    type Output = Predicate;

    fn not(self) -> Predicate {
        !Predicate::from(self)
    }
}

impl Not for Predicate {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_negated: !self.is_negated, ..self }
    }
}

impl From<Predicate> for Guard {
    fn from(Predicate { predicate, is_negated }: Predicate) -> Self {
        if is_negated { Self::unless(predicate.reg()) } else { Self::when(predicate.reg()) }
    }
}

pub(super) fn as_source(guard: &Guard) -> Operand {
    if guard.is_negated() { Operand::negated(guard.predicate()) } else { guard.predicate().into() }
}

impl<I: From<Inst>> Body<I> {
    /// A fresh label. [`bind`](Self::bind) places it, before or after its branches.
    pub fn label(&self) -> Label {
        let next = &mut self.state.borrow_mut().next.label;
        *next += 1;
        Label(*next - 1)
    }

    /// Places `label` before the next instruction.
    #[track_caller]
    pub fn bind(&self, label: Label) {
        self.append(Statement::Label(label.into()));
    }

    /// `bra`: jumps to `label`.
    #[track_caller]
    pub fn bra(&self, label: Label) {
        self.emit(Bra::new(label));
    }

    /// `@p bra`: jumps to `label` if `condition` holds.
    #[track_caller]
    pub fn bra_if(&self, condition: impl Into<Predicate>, label: Label) {
        let guard = self.condition(condition).into();
        self.statement(Statement::guarded(guard, Inst::from(Bra::new(label))));
    }

    /// Guards each instruction that `build` adds, and gives what `build` returns.
    ///
    /// Calls nest. Where `condition` is false, the registers that were made inside have no value:
    /// [`assign`](Self::assign) to one from outside. Only the last may assign to the predicate.
    #[track_caller]
    pub fn when<T>(&self, condition: impl Into<Predicate>, build: impl FnOnce() -> T) -> T {
        let (own, outer) = (self.condition(condition), self.state.borrow().condition);
        let inner = match outer {
            Some(outer) => self.both(outer, &own.into()),
            None => {
                self.state.borrow_mut().guard = Some((own.predicate.reg(), false));
                own
            }
        };
        self.state.borrow_mut().condition = Some(inner);
        let outcome = build();
        let state = &mut *self.state.borrow_mut();
        state.condition = outer;
        state.guard.take_if(|_| outer.is_none());
        outcome
    }

    /// A loop: runs what `build` adds for as long as what `test` adds gives true.
    #[track_caller]
    pub fn repeat_while<C: Into<Predicate>>(&self, test: impl FnOnce() -> C, build: impl FnOnce()) {
        let (top, end) = (self.label(), self.label());
        self.bind(top);
        self.bra_if(!test().into(), end);
        build();
        self.bra(top);
        self.bind(end);
    }

    /// `ret`: ends the thread, or leaves a device function that has no result.
    #[track_caller]
    pub fn ret(&self) {
        self.refuse_if_a_result_is_due();
        self.emit(Ret::new());
    }

    /// `bar.sync 0`: waits for all threads of the block.
    #[track_caller]
    pub fn bar_sync(&self) {
        self.emit(BarSync::new(0));
    }

    #[track_caller]
    pub(super) fn condition(&self, condition: impl Into<Predicate>) -> Predicate {
        let condition = condition.into();
        self.operand(condition.predicate);
        condition
    }

    /// Computes whether both hold. This has no guard, since its result must be false outside `outer`.
    #[track_caller]
    pub(super) fn both(&self, outer: Predicate, inner: &Guard) -> Predicate {
        let both = self.var::<bool>();
        let and = And::new(Type::Pred, both, as_source(&outer.into()), as_source(inner));
        self.append(Statement::instruction(Inst::from(and)));
        both.into()
    }
}
