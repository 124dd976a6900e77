//! CUDA's calling convention, which ptxas follows unless the module rules it out.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt::Display;

use super::across_calls::{Calls, is_import};
use super::{FindingKind, Validator};
use crate::nvptx::module::{Linkage, Node, Param, Storage};
use crate::nvptx::passes::symbols::Context;
use crate::nvptx::passes::{Mention, Symbol, SymbolKind};
use crate::nvptx::quoted::Quoted;
use crate::nvptx::scope::predefined::is_system_call;
use crate::nvptx::scope::walk::Declared;
use crate::nvptx::{Type, VectorSize};

/// Whether the convention has no way to pass it.
pub(super) fn is_narrow(param: &Param) -> bool {
    matches!(param.ty, Type::Pred | Type::U8 | Type::S8 | Type::U16 | Type::S16)
        && param.len.is_none()
        && param.vector == VectorSize::Scalar
}

type Params<'m> = &'m [Node<Param>];

/// The results and the parameters of a device function or a prototype.
fn signature<'m>(symbol: &Symbol<'m>) -> Option<(Params<'m>, Params<'m>)> {
    match symbol.binding.declared {
        Declared::Function(head) if !head.is_kernel() => Some((&head.results, &head.params)),
        Declared::CallPrototype(prototype) => Some((&prototype.results, &prototype.params)),
        _ => None,
    }
}

/// Why ptxas gives up the convention for the whole module, if `symbol` makes it do so.
fn rules_out(symbol: &Symbol<'_>) -> Option<&'static str> {
    let is_per_thread =
        matches!(symbol.kind(), SymbolKind::Variable(Storage::Reg | Storage::Local));
    if is_per_thread && !symbol.is_local() {
        return Some("stands outside any function");
    }
    signature(symbol).filter(|(results, _)| results.len() > 1).map(|_| "has several results")
}

impl Validator<'_> {
    pub(super) fn calling_convention(&mut self, calls: &Calls<'_>) {
        let all = &calls.table.all;
        let needs_linking = all.iter().any(|it| is_import(it) && !is_system_call(it.name()));
        // ptxas passes over the functions that no kernel calls, unless it compiles for linking.
        let is_reached = calls.references.reached_from(calls.kernels.iter().copied());
        let is_compiled =
            |it: &Mention| needs_linking || it.from.is_some_and(|from| is_reached[from]);
        match all.iter().find_map(|it| Some((it, rules_out(it)?))) {
            Some((cause, why)) => {
                self.without_convention(
                    calls,
                    format_args!("{} {why}", Quoted(cause.name())),
                    is_compiled,
                );
            }
            None => self.narrow_params(calls, needs_linking, is_compiled),
        }
    }

    fn narrow_params(
        &mut self,
        calls: &Calls<'_>,
        needs_linking: bool,
        is_compiled: impl Fn(&Mention) -> bool,
    ) {
        let narrow = |symbol| {
            let (results, params) = signature(symbol)?;
            results.iter().chain(params).find(|param| is_narrow(param)).map(|param| param.ty)
        };
        let narrow: Vec<_> = calls.table.all.iter().map(narrow).collect();
        for (mention, symbol) in calls.table.mentions() {
            let is_own_head = mention.from == mention.symbol && mention.statement().is_none();
            if let Some(ty) = mention.symbol.and_then(|position| narrow[position])
                && (mention.context == Context::Call && is_compiled(mention)
                    || is_own_head && needs_linking)
            {
                let name = Quoted(symbol.name());
                self.go_to_mention(mention);
                let message = format_args!(
                    "the calling convention cannot pass the `{ty}` of {name}; declare it `.b32`"
                );
                self.report(FindingKind::Operand, message);
            }
        }
    }

    fn without_convention(
        &mut self,
        calls: &Calls<'_>,
        cause: impl Display,
        is_compiled: impl Fn(&Mention) -> bool,
    ) {
        let is_endless = in_or_before_a_circle(calls);
        let is_in_kernel = |it: &Mention| {
            it.from.is_some_and(|from| calls.table.all[from].kind() == SymbolKind::Kernel)
        };
        for (mention, symbol) in calls.table.mentions() {
            let is_extern = symbol.head().is_some_and(|it| it.linkage == Some(Linkage::Extern));
            let what = match (symbol.kind(), mention.context) {
                (SymbolKind::Function, Context::Operand) => "a function's address",
                (SymbolKind::Label, Context::Call) => "a call through a register",
                (SymbolKind::Function, Context::Call) if is_extern && is_compiled(mention) => {
                    "a call of an `.extern` function"
                }
                (SymbolKind::Function, Context::Call)
                    if is_in_kernel(mention) && mention.symbol.is_some_and(|it| is_endless[it]) =>
                {
                    "a call that leads to recursion"
                }
                _ => continue,
            };
            self.go_to_mention(mention);
            let message =
                format_args!("{what} needs the calling convention, which is off because {cause}");
            self.report(FindingKind::Operand, message);
        }
    }
}

/// For each symbol, whether its calls can go on without end. The others are taken away, from those
/// that call nothing upward.
fn in_or_before_a_circle(calls: &Calls<'_>) -> Vec<bool> {
    let all = &calls.table.all;
    let (mut callers, mut callees) = (vec![Vec::new(); all.len()], vec![0_usize; all.len()]);
    for mention in calls.table.mentions.iter().filter(|it| it.context == Context::Call) {
        if let (Some(from), Some(to)) = (mention.from, mention.symbol) {
            callers[to].push(from);
            callees[from] += 1;
        }
    }
    let mut ended: Vec<_> = (0..all.len()).filter(|&symbol| callees[symbol] == 0).collect();
    while let Some(symbol) = ended.pop() {
        for &caller in &callers[symbol] {
            callees[caller] -= 1;
            ended.extend((callees[caller] == 0).then_some(caller));
        }
    }
    callees.into_iter().map(|left| left > 0).collect()
}
