//! The statements of a function, and their scopes.

use alloc::collections::BTreeSet;
use alloc::string::ToString;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::{Finding, FindingKind, Validator};
use crate::nvptx::module::{
    BranchTargets, CallTargets, Directive, Function, Guard, MAX_SCOPE_DEPTH, Node, Place, Statement,
};
use crate::nvptx::rules::{Callees, Declaration, Scope, Signature, ptx, reg};
use crate::nvptx::{Name, Type};
use crate::rules::{Constraint, Validate, Violation};

/// A label, after the number of its scope. Scopes are numbered as they open.
type Label<'m> = (usize, usize, Place, &'m Name);

impl<'m> Validator<'m> {
    pub(super) fn function<I: Validate<Scope>>(&mut self, function: &'m Function<I>) {
        let site = self.site;
        self.define(&function.head);
        let labels = self.look_ahead(&function.body);
        let mut labels = &labels[..];
        self.site = site;
        let mut directives = function.head.directives.iter();
        let has_block_memory =
            directives.any(|it| matches!(it.value, Directive::MinPerBlockMemory(_)));
        self.scope.enter_function(function.head.is_kernel(), has_block_memory);
        self.declare_params(&function.head);
        self.declare_labels(&mut labels, 0);

        let (mut open, mut opened) = (Vec::new(), 0);
        for (index, node) in function.body.iter().enumerate() {
            (self.site.place, self.site.statement) = (node.place(), Some(index));
            match &node.value {
                Statement::Instruction(guarded) => {
                    self.guard(guarded.guard.as_ref());
                    let violations = guarded.instruction.validate(&mut self.scope);
                    if !violations.is_empty() {
                        self.violations(violations);
                    }
                }
                Statement::Open => {
                    open.push(self.site);
                    opened += 1;
                    let message =
                        format_args!("nested too deeply: the limit is {MAX_SCOPE_DEPTH} scopes");
                    self.ensure(open.len() != MAX_SCOPE_DEPTH + 1, message);
                    self.scope.enter();
                    self.declare_labels(&mut labels, opened);
                }
                Statement::Close if open.pop().is_some() => self.scope.leave(),
                Statement::Close => self.report(FindingKind::Directive, "this `}` closes no scope"),
                other => self.directive(other),
            }
        }
        for site in open {
            self.site = site;
            self.report(FindingKind::Directive, "this scope is never closed");
            self.scope.leave();
        }
        self.scope.leave();
    }

    /// Declares the functions in a body, which outlive it, and returns its labels by their scopes.
    fn look_ahead<I>(&mut self, body: &'m [Node<Statement<I>>]) -> Vec<Label<'m>> {
        let (mut labels, mut open, mut opened) = (Vec::new(), Vec::new(), 0);
        for (index, node) in body.iter().enumerate() {
            match &node.value {
                Statement::Label(name) => {
                    labels.push((open.last().copied().unwrap_or(0), index, node.place(), name));
                }
                Statement::Open => {
                    opened += 1;
                    open.push(opened);
                }
                Statement::Close => _ = open.pop(),
                Statement::Declaration(head) => {
                    (self.site.place, self.site.statement) = (node.place(), Some(index));
                    self.ensure(
                        !head.is_kernel(),
                        "a kernel must be declared outside any function",
                    );
                    self.declaration(head);
                }
                _ => {}
            }
        }
        labels.sort_by_key(|label| label.0);
        labels
    }

    fn declare_labels(&mut self, labels: &mut &[Label<'m>], scope: usize) {
        while let [(its_scope, index, place, name), rest @ ..] = *labels
            && *its_scope == scope
        {
            (self.site.place, self.site.statement) = (*place, Some(*index));
            // A name that already means something else keeps that meaning up to the label.
            if matches!(self.scope.lookup(name), None | Some(Declaration::Label)) {
                self.declare(name, Declaration::Label);
            }
            *labels = rest;
        }
    }

    pub(super) fn declare(&mut self, name: &Name, declaration: Declaration) {
        if let Err(duplicate) = self.scope.declare(name, declaration) {
            self.report(FindingKind::Name, duplicate);
        }
    }

    #[inline]
    fn guard(&mut self, guard: Option<&Guard>) {
        self.scope.set_guarded(guard.is_some());
        if let Some(guard) = guard
            && let Err(message) = reg(Type::Pred).check(guard.predicate(), &mut self.scope)
        {
            self.report(FindingKind::Operand, format_args!("guard: {message}"));
        }
    }

    #[cold]
    fn violations(&mut self, violations: Vec<Violation>) {
        self.findings.extend(violations.iter().map(|violation| Finding {
            site: self.site,
            kind: violation.kind().into(),
            field: violation.field(),
            message: violation.to_string(),
        }));
    }

    fn directive<I>(&mut self, statement: &'m Statement<I>) {
        match statement {
            Statement::Opaque(guarded) => self.guard(guarded.guard.as_ref()),
            Statement::Label(name) if self.scope.lookup(name) != Some(&Declaration::Label) => {
                self.declare(name, Declaration::Label)
            }
            Statement::Variables(variables) => self.variables(variables, false),
            Statement::Loc(loc) => self.loc(loc),
            Statement::IntermediateLoc(_) => self.require("`.loc_intermediate`", ptx(9, 4)),
            Statement::Pragma(pragma) => self.pragma(pragma),
            Statement::BranchTargets(table) => self.branch_targets(table),
            Statement::CallTargets(list) => self.call_targets(list),
            Statement::CallPrototype(prototype) => self.call_prototype(prototype),
            Statement::Alias(alias) => self.alias(alias),
            Statement::Target(target) => {
                self.architectures(target);
                self.target_options(target);
                self.scope.set_target(target.arch);
            }
            Statement::Instruction(_)
            | Statement::Label(_)
            | Statement::Open
            | Statement::Close
            | Statement::Declaration(_)
            | Statement::Empty => {}
        }
    }

    fn branch_targets(&mut self, table: &BranchTargets) {
        self.require("`.branchtargets`", ptx(6, 0).sm(30));
        self.ensure(!table.labels.is_empty(), "`.branchtargets` needs a label");
        self.declare(&table.name, Declaration::BranchTargets);
        // A range can be huge, so this stops at the first fault.
        let is_label = |name: &Name| {
            matches!(self.scope.lookup(name), Some(Declaration::Label | Declaration::BranchTargets))
        };
        if let Some(name) = table.names().find(|name| !is_label(name)) {
            self.report(
                FindingKind::Name,
                format_args!("`{name}` is not a label of this scope or one around it"),
            );
        }
    }

    fn call_targets(&mut self, list: &CallTargets) {
        self.require("`.calltargets`", ptx(2, 1).sm(20));
        self.ensure(!list.functions.is_empty(), "`.calltargets` needs a function");
        for name in &list.functions {
            if self.signature_of(name).is_none() {
                let message =
                    format_args!("`{name}` is not a function that is declared before this");
                self.report(FindingKind::Name, message);
            }
        }
        self.declare(&list.name, Declaration::CallTargets(self.callees(&list.functions)));
    }

    pub(super) fn signature_of(&self, function: &Name) -> Option<&Arc<Signature>> {
        match self.scope.lookup(function)? {
            Declaration::Function(signature) | Declaration::Kernel(signature) => Some(signature),
            _ => None,
        }
    }

    /// Functions of one signature count once, so a long table costs each call no more than a short.
    pub(super) fn callees<'n>(&self, functions: impl IntoIterator<Item = &'n Name>) -> Callees {
        let mut seen = BTreeSet::new();
        let distinct = functions.into_iter().filter_map(|name| {
            let signature = self.signature_of(name)?;
            seen.insert(Arc::as_ptr(signature)).then(|| (name.clone(), signature.clone()))
        });
        Callees(Arc::new(distinct.collect()))
    }
}
