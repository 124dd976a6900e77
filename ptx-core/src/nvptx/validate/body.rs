//! The statements of a function, and their scopes.

use alloc::format;
use alloc::string::ToString;
use alloc::sync::Arc;
use alloc::vec::Vec;

use hashbrown::HashSet;

use super::function::declared;
use super::pragma::Stands;
use super::{Finding, FindingKind, Validator};
use crate::nvptx::module::{
    BranchTarget, BranchTargets, CallTargets, Directive, Function, Guard, MAX_SCOPE_DEPTH, Node,
    Place, Statement,
};
use crate::nvptx::passes::Symbols;
use crate::nvptx::rules::{Callees, Declaration, Scope, Signature, ptx, reg};
use crate::nvptx::scope::predefined::is_predefined;
use crate::nvptx::scope::walk::{At, Declared, Visitor, walk};
use crate::nvptx::{Name, Type};
use crate::rules::{Constraint, Validate, Violation};

impl<'m, I: Validate<Scope>> Visitor<'m, I> for Validator<'m> {
    fn enter(&mut self) {
        self.scope.enter();
    }

    fn leave(&mut self) {
        self.scope.leave();
    }

    fn is_label(&self, name: &Name) -> Option<bool> {
        let declared = self.scope.lookup(name).map(|it| *it == Declaration::Label);
        declared.or_else(|| is_predefined(name).then_some(false))
    }

    fn declare(&mut self, what: Declared<'m>, at: At) {
        // A parameter that a program added may have no place, and is then at its function.
        if at.statement.is_some() || at.place != Place::Unknown {
            self.site.place = at.place;
        }
        self.site.statement = at.statement;
        match what {
            Declared::Function(head) => {
                self.ensure(!head.is_kernel(), "a kernel must be declared outside any function");
                self.declaration(head);
            }
            Declared::Param(param, role) => {
                param.name.iter().for_each(|name| self.declare(name, declared(param, role)));
            }
            Declared::Variables(variables) => self.variables(variables, false),
            Declared::Label(name) => self.declare(name, Declaration::Label),
            Declared::BranchTargets(table) => self.branch_targets(table),
            Declared::CallTargets(list) => self.call_targets(list),
            Declared::CallPrototype(prototype) => self.call_prototype(prototype),
        }
    }

    #[inline]
    fn statement(&mut self, position: usize, node: &'m Node<Statement<I>>) {
        (self.site.place, self.site.statement) = (node.place(), Some(position));
        let Statement::Instruction(guarded) = &node.value else { return self.directive(node) };
        self.guard(guarded.guard.as_ref());
        let violations = guarded.instruction.validate(&mut self.scope);
        if !violations.is_empty() {
            self.violations(violations);
        }
    }
}

impl<'m> Validator<'m> {
    pub(super) fn function<I: Validate<Scope>>(&mut self, function: &'m Function<I>, item: usize) {
        let mut directives = function.head.directives.iter();
        let has_block_memory =
            directives.any(|it| matches!(it.value, Directive::MinPerBlockMemory(_)));
        self.scope.start_function(function.head.is_kernel(), has_block_memory);
        self.define(&function.head);
        walk(function, self);
        for site in core::mem::take(&mut self.open_scopes) {
            self.site = site;
            self.report(FindingKind::Directive, "this scope is never closed");
        }
        self.summary.end_function(item, &self.scope);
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
            Statement::Opaque(guarded) => {
                self.guard(guarded.guard.as_ref());
                // It may be a call.
                guarded.instruction.for_each_symbol(|name| self.scope.note_result(name));
            }
            Statement::Open => {
                self.open_scopes.push(self.site);
                let message =
                    format_args!("nested too deeply: the limit is {MAX_SCOPE_DEPTH} scopes");
                self.ensure(self.open_scopes.len() != MAX_SCOPE_DEPTH + 1, message);
            }
            Statement::Close => {
                let was_open = self.open_scopes.pop().is_some();
                self.ensure(was_open, "this `}` closes no scope");
            }
            Statement::Loc(loc) => self.loc(loc),
            Statement::IntermediateLoc(_) => self.require("`.loc_intermediate`", ptx(9, 4)),
            Statement::Pragma(pragma) => self.pragma(pragma, Stands::InBody),
            Statement::Alias(alias) => self.alias(alias),
            Statement::Target(target) => {
                self.architectures(target);
                self.target_options(target);
                self.scope.set_target(target.arch);
            }
            Statement::Instruction(_)
            | Statement::Label(_)
            | Statement::Variables(_)
            | Statement::BranchTargets(_)
            | Statement::CallTargets(_)
            | Statement::CallPrototype(_)
            | Statement::Declaration(_)
            | Statement::Empty => {}
        }
    }

    fn branch_targets(&mut self, table: &BranchTargets) {
        self.require("`.branchtargets`", ptx(6, 0).sm(30));
        self.ensure(!table.labels.is_empty(), "`.branchtargets` needs a label");
        self.declare(&table.name, Declaration::BranchTargets);
        let missing = table.labels.iter().find_map(|target| match target {
            BranchTarget::Range(prefix, count) => self
                .scope
                .first_without_label(prefix, *count)
                .map(|number| format!("{prefix}{number}")),
            BranchTarget::Label(name) => {
                let is_label = self.scope.lookup(name).is_some_and(Declaration::is_branch_target);
                (!is_label).then(|| name.to_string())
            }
        });
        if let Some(name) = missing {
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
        let mut seen = HashSet::new();
        let distinct = functions.into_iter().filter_map(|name| {
            let signature = self.signature_of(name)?;
            seen.insert(Arc::as_ptr(signature)).then(|| (name.clone(), signature.clone()))
        });
        Callees(Arc::new(distinct.collect()))
    }
}
