//! A function under construction: its registers, its declarations and its statements.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::sync::atomic::{AtomicUsize, Ordering};

use super::var::{Owner, sealed};
use super::{Class, Predicate, Var, error};
use crate::nvptx::isa::{Inst, Ret};
use crate::nvptx::module::{
    Comment, Directive, Finding, FindingKind, Function, FunctionHead, Guard, Guarded, Node, Place,
    Statement, Variables,
};
use crate::nvptx::{Name, Operand, Reg, RegClass, RegKind};

/// A kernel or a device function under construction.
///
/// Its methods take `&self`, so calls nest: `k.add(k.ld(x), 1)`. Most add one instruction and give a
/// fresh register. Each remembers the line that called it, for [`finish`](super::Builder::finish).
#[derive(Debug)]
pub struct Body<I = Inst> {
    owner: Owner,
    pub(super) state: RefCell<State<I>>,
}

#[derive(Debug)]
pub(super) struct State<I> {
    pub head: FunctionHead,
    /// The numbers that this function started from, and those that come next.
    first: Numbers,
    pub next: Numbers,
    pub variables: Vec<Node<Statement<I>>>,
    /// What runs first and under no guard, so that its results hold everywhere.
    pub prologue: Vec<Node<Statement<I>>>,
    statements: Vec<Node<Statement<I>>>,
    /// What [`Body::when`] has put around the next statement.
    pub condition: Option<Predicate>,
    /// The register of the outermost `when`, and whether it has been assigned since.
    pub guard: Option<(Reg, bool)>,
    findings: Vec<Finding>,
}

/// The next label and the next register of each class. They run on across a module, so that one
/// function's cannot pass for another's.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Numbers {
    pub label: u32,
    registers: [u32; RegClass::ALL.len()],
}

impl Numbers {
    /// Whether `reg` was made before these numbers came next.
    pub fn has_passed(&self, reg: &Reg) -> bool {
        matches!(reg.kind(), RegKind::Virtual(class, number) if number < self.registers[class.index()])
    }
}

pub(super) fn foreign(register: &dyn core::fmt::Display) -> String {
    format!("`{register}` is a register of another function; pass it as an argument")
}

impl<I> Body<I> {
    pub(super) fn new(head: FunctionHead, first: Numbers) -> Self {
        static BODIES: AtomicUsize = AtomicUsize::new(0);
        let state = State {
            head,
            first,
            next: first,
            variables: Vec::new(),
            prologue: Vec::new(),
            statements: Vec::new(),
            condition: None,
            guard: None,
            findings: Vec::new(),
        };
        Self { owner: BODIES.fetch_add(1, Ordering::Relaxed), state: RefCell::new(state) }
    }

    /// A fresh register, with no value yet.
    pub fn var<T: Class>(&self) -> Var<T> {
        let count = &mut self.state.borrow_mut().next.registers[T::REGISTERS.index()];
        *count += 1;
        Var::new(*count - 1, self.owner)
    }

    /// Adds a directive to the function's head, such as `.maxntid`.
    #[track_caller]
    pub fn directive(&self, directive: Directive) {
        self.state.borrow_mut().head.directives.push(Node::at(Place::caller(), directive));
    }

    /// Adds a comment. No text can break out of it.
    pub fn comment(&self, text: &str) {
        let mut node = Node::new(Statement::Empty);
        node.add_comment(Comment::line(text));
        self.state.borrow_mut().statements.push(node);
    }

    /// The operand that `source` is. A register of another function is reported.
    #[track_caller]
    pub(super) fn operand(&self, source: impl sealed::Source) -> Operand {
        let (operand, owner) = source.parts();
        if owner.is_some_and(|owner| owner != self.owner) {
            self.report(FindingKind::Operand, foreign(&operand));
        }
        operand
    }

    #[track_caller]
    pub(super) fn report(&self, kind: FindingKind, message: String) {
        self.state.borrow_mut().findings.push(Finding::at(Place::caller(), kind, message));
    }

    #[track_caller]
    pub(super) fn name(&self, text: &str) -> Name {
        error::name(text, &mut self.state.borrow_mut().findings)
    }

    /// Adds `statement` as it is, whatever the condition.
    #[track_caller]
    pub(super) fn append(&self, statement: Statement<I>) {
        self.state.borrow_mut().statements.push(Node::at(Place::caller(), statement));
    }
}

impl<I: From<Inst>> Body<I> {
    /// Adds any instruction of the set.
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
        let mut statement = statement.into();
        if let Statement::Instruction(Guarded { guard, .. })
        | Statement::Opaque(Guarded { guard, .. }) = &mut statement
        {
            *guard = self.with_condition(guard.take());
        }
        self.append(statement);
    }

    /// The guard that holds if both `own` and the condition of [`when`](Self::when) do.
    #[track_caller]
    fn with_condition(&self, own: Option<Guard>) -> Option<Guard> {
        if self.state.borrow_mut().guard.take_if(|(_, is_assigned)| *is_assigned).is_some() {
            let message = "the predicate of `when` was assigned before this; guard with a copy";
            self.report(FindingKind::Operand, message.into());
        }
        let condition = self.state.borrow().condition;
        match (condition, own) {
            (Some(outer), Some(own)) => Some(self.both(outer, &own).into()),
            (outer, own) => own.or(outer.map(Guard::from)),
        }
    }

    /// Adds one of the shipped instructions.
    #[track_caller]
    pub(super) fn emit(&self, instruction: impl Into<Inst>) {
        self.push(instruction.into());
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
        let statement = Statement::instruction(make(result).into());
        self.state.borrow_mut().prologue.push(Node::at(Place::caller(), statement));
        result
    }

    /// Ends the function, and hands over the number of the next label and the findings.
    #[track_caller]
    pub(super) fn finish(self, numbers: &mut Numbers, findings: &mut Vec<Finding>) -> Function<I> {
        self.emit(Ret::new());
        let (state, place) = (self.state.into_inner(), Place::caller());
        *numbers = state.next;
        findings.extend(state.findings);
        let used = RegClass::ALL.iter().zip(state.next.registers);
        let used = used.filter(|&(class, count)| count > state.first.registers[class.index()]);
        let registers = used.map(|(class, count)| {
            let range = Variables::registers(class.ty(), Name::trusted(class.prefix()), count);
            Node::at(place, range.into())
        });
        let mut function = Function::new(state.head);
        function
            .body
            .extend(registers.chain(state.variables).chain(state.prologue).chain(state.statements));
        function
    }
}
