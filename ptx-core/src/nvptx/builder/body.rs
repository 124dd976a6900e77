//! A function under construction: its registers and its statements.

use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::{RefCell, RefMut};
use core::mem::take;

use super::state::{Built, Common, Owner, State, foreign};
use super::var::sealed;
use super::{Class, Var};
use crate::nvptx::isa::{Inst, Ret};
use crate::nvptx::module::{
    Comment, Dimensions, Directive, FindingKind, Function, FunctionHead, Node, Place, Statement,
};
use crate::nvptx::{Name, Operand, Reg, RegClass};

/// A kernel or a device function under construction.
///
/// Its methods take `&self`, so calls nest: `k.add(k.ld(x), 1)`. Most add one instruction and give a
/// fresh register. Each remembers the line that called it, for [`finish`](super::Builder::finish).
#[derive(Debug)]
pub struct Body<I = Inst> {
    pub(super) owner: Owner,
    state: Rc<RefCell<State>>,
    statements: RefCell<Vec<Node<Statement<I>>>>,
}

impl<I> Body<I> {
    pub(super) fn new(head: FunctionHead, common: Common) -> Self {
        let body = Self::of(Rc::new(RefCell::new(State::new(head, common))));
        #[cfg(feature = "std")]
        super::open::add(&body.state);
        body
    }

    pub(super) fn of(state: Rc<RefCell<State>>) -> Self {
        let owner = state.borrow().built.owner;
        Self { owner, state, statements: RefCell::default() }
    }

    /// The same function, for code that cannot name `I`. It may [`emit`](Self::emit), and not `push`.
    pub(super) fn shipped(&self) -> Body {
        Body::of(self.state.clone())
    }

    pub(super) fn state(&self) -> RefMut<'_, State> {
        self.state.borrow_mut()
    }

    /// A fresh register, with no value yet.
    pub fn var<T: Class>(&self) -> Var<T> {
        Var::new(self.reserve(T::REGISTERS, 1), self.owner)
    }

    pub(super) fn vars<T: Class, const N: usize>(&self) -> [Var<T>; N] {
        core::array::from_fn(|_| self.var())
    }

    /// The number of the first of `count` fresh registers in a row.
    pub(super) fn reserve(&self, class: RegClass, count: u32) -> u32 {
        let next = &mut self.state().common.next.registers[class.index()];
        *next += count;
        *next - count
    }

    /// Adds a directive to the function's head, such as `.maxnreg`.
    #[track_caller]
    pub fn directive(&self, directive: Directive) {
        self.state().head.directives.push(Node::at(Place::caller(), directive));
    }

    /// CUDA's `__launch_bounds__`: a block has at most `threads`, and ptxas leaves registers for
    /// `blocks` of them on a multiprocessor, unless that is `None`.
    #[track_caller]
    pub fn launch_bounds(&self, threads: impl Into<Dimensions>, blocks: impl Into<Option<u32>>) {
        self.directive(Directive::MaxThreads(threads.into()));
        if let Some(blocks) = blocks.into() {
            self.directive(Directive::MinBlocksPerSm(blocks));
        }
    }

    /// The register of `var`. That of another function is reported.
    #[track_caller]
    pub(super) fn register<T: Class>(&self, var: Var<T>) -> Reg {
        if var.owner != self.owner {
            self.report(FindingKind::Operand, foreign(&var.reg()));
        }
        var.reg()
    }

    #[track_caller]
    pub(super) fn report(&self, kind: FindingKind, message: impl Into<String>) {
        self.state().common.report(kind, message.into());
    }

    #[track_caller]
    pub(super) fn name(&self, text: &str) -> Name {
        self.state().common.name(text)
    }

    /// Whether the target is fixed, at `sm_{number}` or later.
    pub(super) fn has_sm(&self, number: u16) -> bool {
        self.state().common.target.is_some_and(|target| target.number() >= number)
    }

    /// Adds one of the shipped instructions.
    #[track_caller]
    pub(super) fn emit(&self, instruction: impl Into<Inst>) {
        self.state().recent.push(Node::at(Place::caller(), instruction.into()));
    }

    /// Adds the instruction that `make` gives for a fresh destination, and gives that.
    #[track_caller]
    pub(super) fn compute<T: Class, F: Into<Inst>>(
        &self,
        make: impl FnOnce(Var<T>) -> F,
    ) -> Var<T> {
        let result = self.var();
        self.emit(make(result));
        result
    }

    /// As [`compute`](Self::compute), at the start of the function.
    #[track_caller]
    pub(super) fn compute_first<T: Class, F: Into<Inst>>(
        &self,
        make: impl FnOnce(Var<T>) -> F,
    ) -> Var<T> {
        let result = self.var();
        self.state().prologue.push(Node::at(Place::caller(), make(result).into()));
        result
    }
}

impl<I: From<Inst>> Body<I> {
    /// Adds any instruction of the set.
    ///
    /// A [`Ptr`](super::Ptr) keeps its space: `finish` reports one that the instruction would take
    /// for an address in another.
    ///
    /// ```
    /// use ptx_core::nvptx::{Type, builder::Builder, isa::Popc};
    ///
    /// let mut builder = Builder::new();
    /// builder.kernel("count", |k| k.push(Popc::new(Type::B64, k.var::<u32>(), k.param::<u64>("x"))));
    /// assert!(builder.finish()?.to_string().contains("popc.b64 %r0, %rd0;"));
    /// # Ok::<(), ptx_core::nvptx::builder::BuildError>(())
    /// ```
    #[track_caller]
    pub fn push(&self, instruction: impl Into<I>) {
        self.statement(Statement::instruction(instruction));
    }

    /// Adds any statement: a `.pragma`, a `.loc`, a scope, or a declaration of your own.
    #[track_caller]
    pub fn statement(&self, statement: impl Into<Statement<I>>) {
        let statement = statement.into();
        if let Statement::Variables(variables) = &statement {
            let names = variables.declarators.iter().map(|declarator| declarator.name.clone());
            self.state().declared.extend(names);
        }
        self.append(Node::at(Place::caller(), statement));
    }

    /// Adds a comment. No text can break out of it.
    pub fn comment(&self, text: &str) {
        let mut node = Node::new(Statement::Empty);
        node.add_comment(Comment::line(text));
        self.append(node);
    }

    pub(super) fn append(&self, node: Node<Statement<I>>) {
        let mut statements = self.statements.borrow_mut();
        statements.extend(self.state().recent.drain(..).map(statement));
        statements.push(node);
    }

    /// The operand that `source` is, after any instruction that it takes.
    #[track_caller]
    pub(super) fn operand(&self, source: impl sealed::Source) -> Operand {
        source.operand(self)
    }

    /// Ends the function, and hands back what it has in common with the others.
    #[track_caller]
    pub(super) fn finish(&self) -> (Function<I>, Built, Common) {
        self.push(Inst::from(Ret::new()));
        let (state, place) = (&mut *self.state(), Place::caller());
        let mut function = Function::new(state.head.clone());
        let body = &mut function.body;
        body.extend(state.registers().map(|registers| Node::at(place, registers.into())));
        body.extend(state.addresses.drain(..).map(statement));
        body.extend(state.arrays.drain(..).map(|array| array.map(Statement::from)));
        body.extend(state.prologue.drain(..).map(statement));
        body.append(&mut self.statements.borrow_mut());
        (function, state.built, take(&mut state.common))
    }
}

fn statement<I: From<Inst>>(instruction: Node<Inst>) -> Node<Statement<I>> {
    instruction.map(Statement::instruction)
}
