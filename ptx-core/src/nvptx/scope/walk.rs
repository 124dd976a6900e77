//! The order in which a function's names come into scope, and go out of it.

use crate::nvptx::Name;
use crate::nvptx::module::{
    BranchTargets, CallPrototype, CallTargets, Function, FunctionHead, Node, Param, Place,
    Statement, Variables,
};
use crate::nvptx::rules::VariableRole;
use crate::passes::hoisted::{Gathered, Hoisted};

/// What brings one or more names into scope.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Declared<'m> {
    Function(&'m FunctionHead),
    Param(&'m Param, VariableRole),
    Variables(&'m Variables),
    Label(&'m Name),
    BranchTargets(&'m BranchTargets),
    CallTargets(&'m CallTargets),
    CallPrototype(&'m CallPrototype),
}

/// Where a declaration stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct At {
    pub place: Place,
    /// Its position in a function's body, if it is a statement.
    pub statement: Option<usize>,
}

/// What [`walk`] tells of a function.
pub(crate) trait Visitor<'m, I> {
    fn enter(&mut self);

    fn leave(&mut self);

    /// Whether `name` means a label now. `None` if it means nothing.
    fn is_label(&self, name: &Name) -> Option<bool>;

    fn declare(&mut self, declared: Declared<'m>, at: At);

    /// Called for each statement, once what it declares is in scope.
    fn statement(&mut self, position: usize, node: &'m Node<Statement<I>>);
}

/// The results and the parameters of a head.
pub(crate) fn params(head: &FunctionHead) -> impl Iterator<Item = (Declared<'_>, At)> {
    let role =
        if head.is_kernel() { VariableRole::KernelParam } else { VariableRole::FunctionParam };
    let results = head.results.iter().map(|result| (result, VariableRole::FunctionResult));
    results.chain(head.params.iter().map(move |param| (param, role))).map(|(param, role)| {
        (Declared::Param(param, role), At { place: param.place(), statement: None })
    })
}

/// Walks a function from the module's scope, and ends there however its braces are paired.
pub(crate) fn walk<'m, I>(function: &'m Function<I>, visitor: &mut impl Visitor<'m, I>) {
    let at =
        |position, node: &Node<Statement<I>>| At { place: node.place(), statement: Some(position) };
    let mut labels = Gathered::new();
    for (position, node) in function.body.iter().enumerate() {
        match &node.value {
            Statement::Label(name) => labels.add((name, at(position, node))),
            Statement::Open => labels.open(),
            Statement::Close => labels.close(),
            // A function outlives the body that declares it.
            Statement::Declaration(head) => {
                visitor.declare(Declared::Function(head), at(position, node));
            }
            _ => {}
        }
    }
    let (mut labels, mut depth) = (labels.hoist(), 0_usize);

    visitor.enter();
    params(&function.head).for_each(|(param, at)| visitor.declare(param, at));
    declare_labels(&mut labels, visitor);
    for (position, node) in function.body.iter().enumerate() {
        let declared = match &node.value {
            Statement::Variables(variables) => Some(Declared::Variables(variables)),
            Statement::BranchTargets(table) => Some(Declared::BranchTargets(table)),
            Statement::CallTargets(list) => Some(Declared::CallTargets(list)),
            Statement::CallPrototype(prototype) => Some(Declared::CallPrototype(prototype)),
            Statement::Label(name) if visitor.is_label(name) != Some(true) => {
                Some(Declared::Label(name))
            }
            Statement::Open => {
                depth += 1;
                visitor.enter();
                declare_labels(&mut labels, visitor);
                None
            }
            Statement::Close if depth > 0 => {
                depth -= 1;
                visitor.leave();
                None
            }
            _ => None,
        };
        if let Some(declared) = declared {
            visitor.declare(declared, at(position, node));
        }
        visitor.statement(position, node);
    }
    (0..=depth).for_each(|_| visitor.leave());
}

/// Declares the labels of a scope as it opens, so that a branch can go forward. A name that means
/// something else there, such as an outer register, keeps that meaning up to the label itself.
fn declare_labels<'m, I>(labels: &mut Hoisted<(&'m Name, At)>, visitor: &mut impl Visitor<'m, I>) {
    for (name, at) in labels.enter() {
        if visitor.is_label(name) != Some(false) {
            visitor.declare(Declared::Label(name), at);
        }
    }
}
