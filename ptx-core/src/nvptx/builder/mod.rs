//! Builds kernels from Rust, in place of `format!`.
//!
//! ```
//! use ptx_core::nvptx::SpecialReg::Tid;
//! use ptx_core::nvptx::builder::Builder;
//!
//! let mut builder = Builder::new();
//! builder.kernel("double", |k| {
//!     let at = k.index(k.pointer::<f32>("data"), k.special(Tid.x()));
//!     k.st(at, k.mul(k.ld(at), 2.0));
//! });
//! let text = builder.finish()?.to_string();
//! assert!(text.starts_with(".version 6.3\n.target sm_75\n.address_size 64\n"));
//! assert!(text.contains("\tmul.rn.f32 %f1, %f0, 0f40000000;\n\tst.global.f32 [%rd3], %f1;\n"));
//! # Ok::<(), ptx_core::nvptx::builder::BuildError>(())
//! ```
//!
//! A [`Builder`] holds the module and hands out a [`Body`] for each function. A [`Var`] is a
//! register of a Rust type, so rustc refuses a 64-bit register in a 32-bit add:
//!
//! ```compile_fail,E0277
//! # ptx_core::nvptx::builder::Builder::new().kernel("k", |k| {
//! let (small, large) = (k.var::<u32>(), k.var::<u64>());
//! k.add::<u32>(small, large);
//! # });
//! ```
//!
//! ```
//! # ptx_core::nvptx::builder::Builder::new().kernel("k", |k| {
//! let (small, large) = (k.var::<u32>(), k.var::<u64>());
//! k.add::<u32>(small, k.cvt::<u32>(large));
//! # });
//! ```

// A finding names the user's line through `#[track_caller]`, which does not see through a closure.
// So the methods here call one another in plain loops, never from `map` or its kin.

/// Calls a macro for each tuple of up to 12 types, with their names and their positions.
macro_rules! each_tuple {
    ($with:ident) => {
        each_tuple!($with [] T0 0 T1 1 T2 2 T3 3 T4 4 T5 5 T6 6 T7 7 T8 8 T9 9 T10 10 T11 11);
    };
    ($with:ident [$($done:tt)*]) => { $with!($($done)*); };
    ($with:ident [$($done:tt)*] $ty:ident $index:tt $($rest:tt)*) => {
        $with!($($done)*);
        each_tuple!($with [$($done)* $ty $index] $($rest)*);
    };
}

mod approximate;
mod arithmetic;
mod asm;
mod atomic;
mod body;
mod call;
mod class;
mod control;
mod convention;
mod convert;
mod copy;
mod error;
mod finish;
mod matrix;
mod memory;
mod narrow;
#[cfg(feature = "std")]
mod open;
#[cfg(feature = "std")]
mod operators;
mod pointer;
mod predicate;
mod state;
mod unwritten;
mod var;
mod variables;
mod warp;

use alloc::vec::Vec;
use core::mem::take;

pub use asm::AsmOperand;
pub use body::Body;
pub use call::Callee;
pub use class::{
    Approximate, Arithmetic, Class, Float, Integer, Logical, Number, Pair, Scalar, Signed, Stored,
};
pub use control::{Label, Values};
pub use convention::{Argument, Params, Results};
pub use error::BuildError;
pub use matrix::{Accumulator, Element, Factors, Fragment, MatrixA, MatrixB, Multiplies};
pub use memory::Hints;
pub use narrow::{Bf16, Bf16x2, E4m3, E4m3x2, E5m2, E5m2x2, F16, F16x2, Tf32};
pub use pointer::{Pointer, Ptr};
pub use predicate::Predicate;
pub use var::{Source, Var};

pub use super::isa::{ReduceOp, ShuffleMode};

use self::state::{Built, Common};
use super::isa::Inst;
use super::module::{FunctionHead, Item, Module, Node, Place};
use super::{NEWEST_VERSION, Name, Target};
use crate::print::Version;

/// The oldest target that ptxas 13 assembles for.
const DEFAULT_TARGET: Target = Target::sm(75);

/// A module under construction, whose instructions are of the set `I`.
///
/// [`new`](Self::new) makes one for the shipped set, and [`default`](Self::default) for any set
/// that nests it.
#[derive(Debug)]
pub struct Builder<I = Inst> {
    module: Module<I>,
    version: Option<Version>,
    common: Common,
    /// The functions that were built here, each after its position among the items.
    functions: Vec<(usize, Built)>,
    /// The device functions that other modules may call.
    visible: Vec<Node<Name>>,
}

impl Builder {
    /// An empty module of the shipped instructions.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }
}

impl<I> Default for Builder<I> {
    fn default() -> Self {
        Self {
            module: Module::new(NEWEST_VERSION, DEFAULT_TARGET),
            version: None,
            common: Common::default(),
            functions: Vec::new(),
            visible: Vec::new(),
        }
    }
}

impl<I> Builder<I> {
    /// Fixes the `.target`. Otherwise it is the lowest that will do, from `sm_75` on.
    ///
    /// Where a newer GPU has one instruction for what takes several on an older one, the functions
    /// that are added after this use it.
    #[must_use]
    #[track_caller]
    pub fn with_target(mut self, target: Target) -> Self {
        self.module.target.set_place(Place::caller());
        (self.module.target.arch, self.common.target) = (target, Some(target));
        self
    }

    /// Fixes the `.version`. Otherwise it is the lowest that will do.
    #[must_use]
    #[track_caller]
    pub fn with_version(mut self, version: Version) -> Self {
        self.module.version.set_place(Place::caller());
        Self { version: Some(version), ..self }
    }

    /// Adds any item, such as a global variable. Functions that come later can name it.
    #[track_caller]
    pub fn item(&mut self, item: impl Into<Item<I>>) {
        let item = item.into();
        if let Item::Variables(variables) = &item {
            let names = variables.declarators.iter().map(|declarator| declarator.name.clone());
            self.common.variables.extend(names);
        }
        self.module.push(item).set_place(Place::caller());
    }
}

impl<I: From<Inst>> Builder<I> {
    /// Adds a kernel, which `build` fills, and gives what `build` returns. The last `ret` is added.
    #[track_caller]
    pub fn kernel<T>(&mut self, name: &str, build: impl FnOnce(&Body<I>) -> T) -> T {
        let head = FunctionHead::kernel(self.common.name(name));
        let body = self.start_function(head);
        let outcome = build(&body);
        self.end_function(&body);
        outcome
    }

    fn start_function(&mut self, head: FunctionHead) -> Body<I> {
        Body::new(head, take(&mut self.common))
    }

    #[track_caller]
    fn end_function(&mut self, body: &Body<I>) {
        let (function, built);
        (function, built, self.common) = body.finish();
        let wanted = self.common.wanted.drain(..).map(|node| node.map(Item::Variables));
        self.module.items.extend(wanted);
        self.functions.push((self.module.items.len(), built));
        self.item(function);
    }
}
