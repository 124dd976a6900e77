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
//! assert!(text.contains("\tmul.f32 %f1, %f0, 0f40000000;\n\tst.global.f32 [%rd2], %f1;\n\tret;\n"));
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

mod arithmetic;
mod body;
mod call;
mod class;
mod control;
mod error;
mod memory;
mod var;

use alloc::vec::Vec;

pub use body::Body;
pub use call::{Callee, Params, Results};
pub use class::{Class, Float, Integer, Logical, Number, Signed, Stored};
pub use control::{Label, Predicate};
pub use error::BuildError;
pub use memory::Ptr;
pub use var::{Source, Var};

pub use super::isa::{ReduceOp, ShuffleMode};

use self::body::{Numbers, foreign};
use super::isa::Inst;
use super::module::{Finding, FindingKind, FunctionHead, Item, Module, Place};
use super::rules::Scope;
use super::{NEWEST_VERSION, Reg, Target};
use crate::print::Version;
use crate::registers::Registers;
use crate::rules::Validate;

/// The oldest target that ptxas 13 assembles for.
const DEFAULT_TARGET: Target = Target::sm(75);

/// A module under construction, whose instructions are of the set `I`.
///
/// [`new`](Self::new) makes one for the shipped set, and [`default`](Self::default) for any set
/// that nests it.
#[derive(Debug)]
pub struct Builder<I = Inst> {
    module: Module<I>,
    target: Option<Target>,
    version: Option<Version>,
    /// Faults that the module cannot hold, such as an invalid name.
    findings: Vec<Finding>,
    next: Numbers,
    /// For each function that was built here, its position among the items and its first numbers.
    functions: Vec<(usize, Numbers)>,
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
        let module = Module::new(NEWEST_VERSION, DEFAULT_TARGET);
        Self {
            module,
            target: None,
            version: None,
            findings: Vec::new(),
            next: Numbers::default(),
            functions: Vec::new(),
        }
    }
}

impl<I> Builder<I> {
    /// Fixes the `.target`. Otherwise it is the lowest that will do, from `sm_75` on.
    #[must_use]
    #[track_caller]
    pub fn with_target(mut self, target: Target) -> Self {
        self.module.target.set_place(Place::caller());
        Self { target: Some(target), ..self }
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
        self.module.push(item).set_place(Place::caller());
    }
}

impl<I: From<Inst>> Builder<I> {
    /// Adds a kernel, which `build` fills, and gives what `build` returns. The last `ret` is added.
    #[track_caller]
    pub fn kernel<T>(&mut self, name: &str, build: impl FnOnce(&Body<I>) -> T) -> T {
        let head = FunctionHead::kernel(error::name(name, &mut self.findings));
        let body = Body::new(head, self.next);
        let outcome = build(&body);
        self.add_function(body);
        outcome
    }

    #[track_caller]
    fn add_function(&mut self, body: Body<I>) {
        self.functions.push((self.module.items.len(), self.next));
        let function = body.finish(&mut self.next, &mut self.findings);
        self.item(function);
    }
}

impl<I: Validate<Scope> + Registers<Reg>> Builder<I> {
    /// Writes the header and validates the module.
    ///
    /// # Errors
    /// All that the assembler would refuse, each with the line of Rust that added it.
    pub fn finish(mut self) -> Result<Module<I>, BuildError> {
        let (version, target) = self.header();
        (self.module.version.value, self.module.target.arch) =
            (self.version.unwrap_or(version), target);
        self.find_foreign_registers();
        let known = self.findings.len();
        for finding in self.module.validate() {
            // A register of another function may be undeclared too.
            if self.findings[..known].iter().all(|first| {
                first.place() != finding.place() || first.kind() != FindingKind::Operand
            }) {
                self.findings.push(finding);
            }
        }
        if self.findings.is_empty() { Ok(self.module) } else { Err(BuildError(self.findings)) }
    }

    /// The lowest header that will do. If none will, one against which validation names the causes.
    fn header(&self) -> (Version, Target) {
        let target = self.target.unwrap_or(DEFAULT_TARGET);
        match self.module.lowest_version(target) {
            Some(version) => (version, target),
            None if self.target.is_some() => (NEWEST_VERSION, target),
            None => self.module.lowest_version_and_target().unwrap_or((NEWEST_VERSION, target)),
        }
    }

    /// A pushed instruction holds plain registers, which only their numbers give away.
    fn find_foreign_registers(&mut self) {
        for (position, first) in &self.functions {
            let Item::Function(function) = &self.module.items[*position].value else { continue };
            for node in &function.body {
                let Some(instruction) = node.as_instruction() else { continue };
                instruction.for_each_register(|reg, _| {
                    if first.has_passed(reg) {
                        let finding = Finding::at(node.place(), FindingKind::Operand, foreign(reg));
                        let is_new = !self.findings.contains(&finding);
                        self.findings.extend(is_new.then_some(finding));
                    }
                });
            }
        }
    }
}
