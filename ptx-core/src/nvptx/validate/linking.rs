//! Names that a module may declare more than once: functions, aliases and `.extern` variables.

use super::finding::Site;
use super::function::never_returns;
use super::meaning::LINKING;
use super::{FindingKind, Validator};
use crate::nvptx::Name;
use crate::nvptx::module::{Alias, Directive, FunctionHead, Linkage, Node, Param, Variables};
use crate::nvptx::rules::{Declaration, Shape, ptx};
use crate::nvptx::scope::predefined::is_system_call;

pub(super) struct KnownFunction<'m> {
    /// Its first declaration.
    head: &'m FunctionHead,
    site: Site,
    is_defined: bool,
    is_alias: bool,
}

/// What differs between two heads that must match.
fn difference(a: &FunctionHead, b: &FunctionHead) -> Option<&'static str> {
    let layout = |param: &Node<Param>| {
        let natural = Shape { ty: param.ty, vector: param.vector }.bytes();
        (
            param.storage,
            param.ty,
            param.vector,
            param.len,
            natural.max(param.align.unwrap_or(0).into()),
        )
    };
    let differ =
        |a: &[Node<Param>], b: &[Node<Param>]| a.iter().map(layout).ne(b.iter().map(layout));
    let preserved = |head: &FunctionHead| {
        head.directives.iter().fold([None; 2], |[data, control], directive| match directive.value {
            Directive::AbiPreserve(count) => [Some(count), control],
            Directive::AbiPreserveControl(count) => [data, Some(count)],
            _ => [data, control],
        })
    };
    [
        (a.kind != b.kind, "kind, `.entry` or `.func`"),
        (a.params.len() != b.params.len(), "number of parameters"),
        (differ(&a.params, &b.params), "types, spaces and alignments of parameters"),
        (differ(&a.results, &b.results), "results"),
        (never_returns(&a.directives) != never_returns(&b.directives), "`.noreturn`"),
        (preserved(a) != preserved(b), "`.abi_preserve`"),
    ]
    .into_iter()
    .find_map(|(differs, what)| differs.then_some(what))
}

impl<'m> Validator<'m> {
    pub(super) fn linkage(&mut self, linkage: Option<Linkage>) {
        match linkage {
            Some(Linkage::Weak) => self.require("`.weak`", ptx(3, 1)),
            Some(Linkage::Common) => self.require("`.common`", ptx(5, 0)),
            _ => {}
        }
    }

    pub(super) fn declaration(&mut self, head: &'m FunctionHead) {
        self.link_function(head, false);
    }

    pub(super) fn define(&mut self, head: &'m FunctionHead) {
        self.link_function(head, true);
    }

    fn link_function(&mut self, head: &'m FunctionHead, is_defined: bool) {
        let (name, declaration) = (&head.name, self.head(head, is_defined));
        let Some(known) = self.functions.get_mut(name) else {
            self.functions
                .insert(name, KnownFunction { head, site: self.site, is_defined, is_alias: false });
            return self.declare(name, declaration);
        };
        let (first, was_defined) = (known.head, known.is_defined || known.is_alias && is_defined);
        known.is_defined |= is_defined;
        let inherits_linkage = head.linkage.is_none() && first.linkage != Some(Linkage::Extern);
        let difference = difference(first, head);
        if was_defined {
            let message =
                format_args!("`{name}` is already defined; a declaration must come before that");
            self.report(FindingKind::Name, message);
        } else if let Some(what) =
            difference.or((first.linkage != head.linkage && !inherits_linkage).then_some("linkage"))
        {
            let message =
                format_args!("`{name}` must have the same {what} as its first declaration");
            self.report(FindingKind::Name, message);
        }
    }

    pub(super) fn alias(&mut self, Alias { name, original }: &Alias) {
        self.require("`.alias`", ptx(6, 3).sm(30));
        let (Some(alias), Some(target)) = (self.functions.get(name), self.functions.get(original))
        else {
            let missing = if self.functions.contains_key(name) { original } else { name };
            let message =
                format_args!("`{missing}` must be declared as a device function before this");
            return self.report(FindingKind::Name, message);
        };
        let is_replaceable = matches!(target.head.linkage, Some(Linkage::Extern | Linkage::Weak));
        let fault = [
            (name == original, "they must be two functions"),
            (alias.is_defined || alias.is_alias, "it must have no other definition"),
            (alias.head.is_kernel() || target.head.is_kernel(), "both must be device functions"),
            (is_replaceable || target.is_alias, "that must be defined here, and not `.weak`"),
        ];
        let fault = fault.into_iter().find_map(|(applies, fault)| applies.then_some(fault));
        let start = alloc::format!("`{name}` cannot be an alias of `{original}`");
        match (fault, difference(alias.head, target.head)) {
            (Some(fault), _) => self.report(FindingKind::Name, format_args!("{start}: {fault}")),
            (None, Some(what)) => self
                .report(FindingKind::Name, format_args!("{start}: they must have the same {what}")),
            (None, None) => {}
        }
        self.functions.get_mut(name).into_iter().for_each(|alias| alias.is_alias = true);
    }

    pub(super) fn undefined_functions(&mut self) {
        for (name, known) in core::mem::take(&mut self.functions) {
            if known.is_defined || known.is_alias || is_system_call(name) {
                continue;
            }
            self.site = known.site;
            if known.head.linkage == Some(Linkage::Extern) {
                // ptxas compiles no older module for linking.
                self.summary.lacks_linking |=
                    !LINKING.is_met(self.scope.version(), self.scope.target());
            } else {
                self.report(
                    FindingKind::Name,
                    format_args!("`{name}` is never defined; define it, or declare it `.extern`"),
                );
            }
        }
    }

    /// Declares a variable of the module, which may be declared `.extern` as well.
    pub(super) fn link_variable(
        &mut self,
        name: &'m Name,
        variables: &'m Variables,
        lengths: &'m [u64],
        declaration: Declaration,
    ) {
        let is_extern = |variables: &Variables| variables.linkage == Some(Linkage::Extern);
        let (first, first_lengths) = match self.variables.get(name) {
            Some(&(first, lengths)) if is_extern(first) || is_extern(variables) => (first, lengths),
            _ => {
                self.variables.insert(name, (variables, lengths));
                return self.declare(name, declaration);
            }
        };
        let has_same_lengths = lengths.len() == first_lengths.len()
            && lengths.iter().zip(first_lengths).all(|(&a, &b)| a == b || a == 0 || b == 0);
        if (first.ty, first.vector) != (variables.ty, variables.vector) || !has_same_lengths {
            let message = format_args!(
                "`{name}` must have the same type and length as its first declaration"
            );
            self.report(FindingKind::Name, message);
        } else if variables.linkage.is_none() {
            self.report(
                FindingKind::Name,
                format_args!("`{name}` was declared `.extern`, so it must be `.visible`"),
            );
        }
        if !is_extern(variables) {
            self.variables.insert(name, (variables, lengths));
            self.scope
                .lookup_mut(name)
                .into_iter()
                .for_each(|known| known.clone_from(&declaration));
        }
    }
}
