//! Device functions, and calls that rustc checks.

use alloc::format;
use alloc::vec::Vec;
use core::marker::PhantomData;

use super::{Body, Builder, Number, Var, error};
use crate::nvptx::isa::{Call, Inst, St};
use crate::nvptx::module::{FindingKind, FunctionHead, Linkage, Param};
use crate::nvptx::{Name, Operand, Space, Type};

mod sealed {
    use super::{Body, Inst, Operand, Type, Vec};

    pub trait List: Copy {
        const TYPES: &[Type];

        /// A list of fresh registers.
        #[track_caller]
        fn make<I: From<Inst>>(body: &Body<I>, origin: Origin) -> Self;

        #[track_caller]
        fn operands<I>(self, body: &Body<I>) -> Vec<Operand>;
    }

    /// Where the registers of a list get their values.
    #[derive(Clone, Copy)]
    pub enum Origin {
        Params,
        Call,
    }
}
use sealed::{List, Origin};

/// What a device function takes: `()`, a [`Var`] of a [`Number`], or a tuple of up to 12.
#[diagnostic::on_unimplemented(
    message = "a device function cannot take `{Self}`",
    label = "expected `()`, a `Var` of a number, or a tuple of those"
)]
pub trait Params: List {}

/// What a device function gives: `()`, or a [`Var`] of a [`Number`].
#[diagnostic::on_unimplemented(
    message = "a device function cannot give `{Self}`",
    label = "expected `()` or a `Var` of a number"
)]
pub trait Results: List {}

impl Results for () {}
impl<T: Number> Results for Var<T> {}
impl<T: Number> Params for Var<T> {}

impl<T: Number> List for Var<T> {
    const TYPES: &[Type] = &[T::TYPE];

    fn make<I: From<Inst>>(body: &Body<I>, origin: Origin) -> Self {
        body.list_item(origin, 0)
    }

    fn operands<I>(self, body: &Body<I>) -> Vec<Operand> {
        alloc::vec![body.operand(self)]
    }
}

macro_rules! tuples {
    ([$($ty:ident $index:tt)*] $($next:ident $next_index:tt $($rest:tt)*)?) => {
        impl<$($ty: Number),*> Params for ($(Var<$ty>,)*) {}

        #[allow(unused_variables, clippy::unused_unit)]
        impl<$($ty: Number),*> List for ($(Var<$ty>,)*) {
            const TYPES: &[Type] = &[$($ty::TYPE),*];

            fn make<I: From<Inst>>(body: &Body<I>, origin: Origin) -> Self {
                ($(body.list_item::<$ty>(origin, $index),)*)
            }

            fn operands<I>(self, body: &Body<I>) -> Vec<Operand> {
                alloc::vec![$(body.operand(self.$index)),*]
            }
        }

        tuples!(@next [$($ty $index)*] $($next $next_index $($rest)*)?);
    };
    (@next [$($done:tt)*] $ty:ident $index:tt $($rest:tt)*) => { tuples!([$($done)* $ty $index] $($rest)*); };
    (@next [$($done:tt)*]) => {};
}
tuples!([] T0 0 T1 1 T2 2 T3 3 T4 4 T5 5 T6 6 T7 7 T8 8 T9 9 T10 10 T11 11);

/// A device function that takes `P` and gives `R`.
#[derive(Clone, Debug)]
pub struct Callee<P, R> {
    name: Name,
    signature: PhantomData<fn(P) -> R>,
}

impl<P: Params, R: Results> Callee<P, R> {
    /// Its name, which is its address as an operand.
    pub fn name(&self) -> &Name {
        &self.name
    }

    fn head(&self) -> FunctionHead {
        // The ABI wants narrow integers untyped.
        let param = |ty: Type, name| Param::new(Type::untyped(ty.bits()).unwrap_or(ty), name);
        let mut head = FunctionHead::device(self.name.clone());
        head.results.extend(R::TYPES.iter().map(|&ty| param(ty, result_name()).into()));
        head.params.extend(
            P::TYPES.iter().enumerate().map(|(index, &ty)| param(ty, param_name(index)).into()),
        );
        head
    }
}

fn param_name(index: usize) -> Name {
    Name::trusted(&format!("$param{index}"))
}

fn result_name() -> Name {
    Name::trusted("$result")
}

impl<I: From<Inst>> Builder<I> {
    /// Adds a device function. `build` gets its parameters and gives its result.
    ///
    /// ```
    /// use ptx_core::nvptx::builder::{Builder, Var};
    ///
    /// let mut builder = Builder::new();
    /// let square = builder.function("square", |f, x: Var<f32>| f.mul(x, x));
    /// builder.kernel("k", |k| k.st(k.pointer("out"), k.call(&square, k.param("x"))));
    /// assert!(builder.finish()?.to_string().contains("call (%f3), square, (%f2);"));
    /// # Ok::<(), ptx_core::nvptx::builder::BuildError>(())
    /// ```
    #[track_caller]
    pub fn function<P: Params, R: Results>(
        &mut self,
        name: &str,
        build: impl FnOnce(&Body<I>, P) -> R,
    ) -> Callee<P, R> {
        let callee = self.callee(name);
        self.define(&callee, build);
        callee
    }

    /// Declares a device function that [`define`](Self::define) adds later, so that it can recurse.
    #[track_caller]
    pub fn declare<P: Params, R: Results>(&mut self, name: &str) -> Callee<P, R> {
        let callee = self.callee(name);
        self.item(callee.head());
        callee
    }

    /// Declares a device function of another module, such as `vprintf`.
    #[track_caller]
    pub fn external<P: Params, R: Results>(&mut self, name: &str) -> Callee<P, R> {
        let callee = self.callee(name);
        self.item(callee.head().with_linkage(Linkage::Extern));
        callee
    }

    /// Adds the body of a function that has been [declared](Self::declare).
    #[track_caller]
    pub fn define<P: Params, R: Results>(
        &mut self,
        callee: &Callee<P, R>,
        build: impl FnOnce(&Body<I>, P) -> R,
    ) {
        let body = Body::new(callee.head(), self.next);
        let results = build(&body, P::make(&body, Origin::Params)).operands(&body);
        for (&ty, result) in R::TYPES.iter().zip(results) {
            body.emit(St::new(ty, result_name(), result).with_space(Space::Param));
        }
        self.add_function(body);
    }

    #[track_caller]
    fn callee<P, R>(&mut self, name: &str) -> Callee<P, R> {
        Callee { name: error::name(name, &mut self.findings), signature: PhantomData }
    }
}

impl<I: From<Inst>> Body<I> {
    /// `call`.
    #[track_caller]
    pub fn call<P: Params, R: Results>(&self, callee: &Callee<P, R>, args: P) -> R {
        let results = R::make(self, Origin::Call);
        let listed = |operands: Vec<Operand>| (!operands.is_empty()).then(|| operands.into());
        let mut call = Call::new(&callee.name);
        (call.results, call.args) = (listed(results.operands(self)), listed(args.operands(self)));
        self.emit(call);
        results
    }

    #[track_caller]
    fn list_item<T: Number>(&self, origin: Origin, index: usize) -> Var<T> {
        match origin {
            Origin::Params => self.read_param(param_name(index)),
            Origin::Call => self.var(),
        }
    }

    #[track_caller]
    pub(super) fn refuse_if_a_result_is_due(&self) {
        if !self.state.borrow().head.results.is_empty() {
            let message = "this `ret` leaves the result unwritten; branch to a label at the end";
            self.report(FindingKind::Directive, message.into());
        }
    }
}
