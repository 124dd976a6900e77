//! Labels, branches and loops.

use alloc::format;

use super::pointer::AsPointer;
use super::state::Owner;
use super::{Body, Class, Integer, Predicate, Ptr, Source, Stored, Var};
use crate::nvptx::isa::{Bra, Inst, Ret, Setp};
use crate::nvptx::module::{FindingKind, Statement};
use crate::nvptx::{Compare, Name};

/// A place in one function's code, made by [`Body::label`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    number: u32,
    owner: Owner,
}

impl Label {
    pub(super) const PREFIX: &str = "$L";

    fn name(self) -> Name {
        Name::trusted(&format!("{}{}", Self::PREFIX, self.number))
    }
}

impl From<Label> for Name {
    fn from(label: Label) -> Self {
        // A name has no mark, and another builder counts its labels from 0 too. So a stray gets a
        // name that validation cannot find.
        #[cfg(feature = "std")]
        if super::open::has_given_way(label.owner) {
            return Self::trusted(&format!("{}_of_another_function", label.name()));
        }
        label.name()
    }
}

mod sealed {
    use super::{Body, Inst};

    pub trait Values: Copy {
        /// The same values in fresh registers.
        #[track_caller]
        fn copied<I: From<Inst>>(self, body: &Body<I>) -> Self;

        /// Writes `source` to these, which are such a copy.
        #[track_caller]
        fn overwrite<I: From<Inst>>(self, source: Self, body: &Body<I>);
    }
}

/// What the arms of [`Body::if_else`] can give: `()`, a [`Var`], a [`Ptr`], or an array or a tuple
/// of those.
#[diagnostic::on_unimplemented(
    message = "the arms of `if_else` cannot give `{Self}`",
    note = "`mov` puts a constant in a register"
)]
pub trait Values: sealed::Values {}

impl<V: sealed::Values> Values for V {}

impl<T: Class> sealed::Values for Var<T> {
    fn copied<I: From<Inst>>(self, body: &Body<I>) -> Self {
        body.mov::<T>(self)
    }

    fn overwrite<I: From<Inst>>(self, source: Self, body: &Body<I>) {
        body.assign(self, source);
    }
}

impl<T: Stored> sealed::Values for Ptr<T> {
    fn copied<I: From<Inst>>(self, body: &Body<I>) -> Self {
        body.mov::<Self>(self).pointer()
    }

    fn overwrite<I: From<Inst>>(self, source: Self, body: &Body<I>) {
        body.assign(self.base.retyped::<Self>(), source);
    }
}

impl<V: sealed::Values, const N: usize> sealed::Values for [V; N] {
    fn copied<I: From<Inst>>(mut self, body: &Body<I>) -> Self {
        for value in &mut self {
            *value = value.copied(body);
        }
        self
    }

    fn overwrite<I: From<Inst>>(self, sources: Self, body: &Body<I>) {
        for (value, source) in self.into_iter().zip(sources) {
            value.overwrite(source, body);
        }
    }
}

macro_rules! tuple_values {
    ($($ty:ident $index:tt)*) => {
        #[allow(unused_variables, clippy::unused_unit)]
        impl<$($ty: sealed::Values),*> sealed::Values for ($($ty,)*) {
            fn copied<I: From<Inst>>(self, body: &Body<I>) -> Self {
                ($(self.$index.copied(body),)*)
            }

            fn overwrite<I: From<Inst>>(self, source: Self, body: &Body<I>) {
                $(self.$index.overwrite(source.$index, body);)*
            }
        }
    };
}
each_tuple!(tuple_values);

impl<I: From<Inst>> Body<I> {
    /// A fresh label. [`bind`](Self::bind) places it, before or after its branches.
    pub fn label(&self) -> Label {
        let next = &mut self.state().common.next.label;
        *next += 1;
        Label { number: *next - 1, owner: self.owner }
    }

    /// The name of `label`. That of another function is reported.
    #[track_caller]
    pub(super) fn label_name(&self, label: Label) -> Name {
        let name = label.name();
        if label.owner != self.owner {
            self.report(FindingKind::Operand, format!("`{name}` is a label of another function"));
        }
        name
    }

    /// Places `label` before the next instruction.
    #[track_caller]
    pub fn bind(&self, label: Label) {
        self.statement(Statement::Label(self.label_name(label)));
    }

    /// `bra`: jumps to `label`.
    #[track_caller]
    pub fn bra(&self, label: Label) {
        self.emit(Bra::new(self.label_name(label)));
    }

    /// `@p bra`: jumps to `label` if `condition` holds.
    #[track_caller]
    pub fn bra_if(&self, condition: impl Into<Predicate>, label: Label) {
        let (condition, branch) = (condition.into(), Bra::new(self.label_name(label)));
        self.register(condition.register);
        self.statement(Statement::guarded(condition.into(), Inst::from(branch)));
    }

    /// An `if`: runs what `build` adds if `condition` holds now, and gives what `build` returns.
    ///
    /// Where `condition` is false, the registers that were made inside have no value:
    /// [`assign`](Self::assign) to one from outside, or use [`if_else`](Self::if_else).
    // A branch, and not a guard on each instruction: ptxas must keep the old value of a register
    // that is written under a guard, so even temporaries would stay live. It adds guards itself.
    #[track_caller]
    pub fn when<T>(&self, condition: impl Into<Predicate>, build: impl FnOnce() -> T) -> T {
        let end = self.label();
        self.bra_if(!condition.into(), end);
        let outcome = build();
        self.bind(end);
        outcome
    }

    /// Runs what `then` adds if `condition` holds, and else what `otherwise` adds. It gives the
    /// values of the arm that ran, in fresh registers. A pointer is in the space of the first arm's.
    #[track_caller]
    pub fn if_else<V: Values>(
        &self,
        condition: impl Into<Predicate>,
        then: impl FnOnce() -> V,
        otherwise: impl FnOnce() -> V,
    ) -> V {
        let (second, end) = (self.label(), self.label());
        self.bra_if(!condition.into(), second);
        let values = then().copied(self);
        self.bra(end);
        self.bind(second);
        values.overwrite(otherwise(), self);
        self.bind(end);
        values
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

    /// `for i in (start..end).step_by(step)`, where `step` must be positive.
    ///
    /// As in Rust, the three are read once, `i` is a copy, and the count never wraps around.
    #[track_caller]
    pub fn for_range<T: Integer>(
        &self,
        start: impl Source<T>,
        end: impl Source<T>,
        step: impl Source<T>,
        build: impl FnOnce(Var<T>),
    ) {
        let (stated_end, stated_step) = (self.operand(end).as_int(), self.operand(step).as_int());
        if let Some(step) = stated_step.filter(|&step| exact::<T>(step) <= 0) {
            self.report(FindingKind::Operand, format!("the step is {step}; it must be positive"));
        }
        let (top, done) = (self.label(), self.label());
        let (i, end, step) = (self.mov(start), self.mov(end), self.mov(step));
        self.bra_if(self.setp::<T>(Compare::Ge, i, end), done);
        self.bind(top);
        build(self.mov::<T>(i));
        let next = self.add::<T>(i, step);
        // ptxas can count the turns of the first form, and so unroll it.
        let goes_on = if cannot_wrap::<T>(stated_end, stated_step) {
            self.setp::<T>(Compare::Lt, next, end)
        } else {
            let left = self.sub::<T>(end, i);
            self.compute(|p| Setp::new(Compare::Gt, T::Bits::TYPE, p, left, step))
        };
        self.assign(i, next);
        self.bra_if(goes_on, top);
        self.bind(done);
    }

    /// `ret`: ends the thread, or leaves a device function that has no result.
    #[track_caller]
    pub fn ret(&self) {
        if !self.state().head.results.is_empty() {
            let message = "this `ret` leaves the result unwritten; branch to a label at the end";
            self.report(FindingKind::Directive, message);
        }
        self.emit(Ret::new());
    }
}

/// The value of a constant of the type `T`, whose operand holds 64 bits.
fn exact<T: Integer>(bits: i64) -> i128 {
    if T::TYPE.is_signed() { bits.into() } else { bits.cast_unsigned().into() }
}

/// Whether a count below `end` has room for another `step`. Each is `None` unless it is a constant.
fn cannot_wrap<T: Integer>(end: Option<i64>, step: Option<i64>) -> bool {
    let largest = (1 << (T::TYPE.bits() - u32::from(T::TYPE.is_signed()))) - 1;
    let last = end.map_or(largest, exact::<T>) - 1;
    step.is_some_and(|step| last + exact::<T>(step) <= largest)
}
