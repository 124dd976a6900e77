//! The heads of functions: parameters, results and directives.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::mem::discriminant;

use super::convention::is_narrow;
use super::pragma::Stands;
use super::variable::variable;
use super::{FindingKind, Validator};
use crate::nvptx::module::{
    CallPrototype, Directive, FunctionHead, Language, Linkage, Node, Param, Pointee, Storage,
};
use crate::nvptx::passes::layout::{SMALL_PARAM_BYTES, param_bytes};
use crate::nvptx::rules::{Declaration, Needs, Shape, Signature, VariableRole, ptx};

/// The most bytes of a kernel's parameters, and what more than each number needs.
const MOST_PARAM_BYTES: u64 = 32764;
const PARAM_BYTES: [(u64, Needs); 2] = [(SMALL_PARAM_BYTES, ptx(8, 1).sm(70)), (256, ptx(1, 5))];

pub(super) fn declared(param: &Param, role: VariableRole) -> Declaration {
    let shape = Shape { ty: param.ty, vector: param.vector };
    variable(param.storage, shape, param.align, param.len.as_slice(), role)
}

fn param_role(is_kernel: bool) -> VariableRole {
    if is_kernel { VariableRole::KernelParam } else { VariableRole::FunctionParam }
}

pub(super) fn never_returns(directives: &[Node<Directive>]) -> bool {
    directives.iter().any(|directive| directive.value == Directive::NoReturn)
}

/// What a head and a prototype have in common.
struct Parts<'p> {
    results: &'p [Node<Param>],
    params: &'p [Node<Param>],
    directives: &'p [Node<Directive>],
    is_kernel: bool,
    has_body: bool,
}

impl Validator<'_> {
    /// Judges a head by itself, and returns what its name is to stand for.
    pub(super) fn head(&mut self, head: &FunctionHead, has_body: bool) -> Declaration {
        let is_kernel = head.is_kernel();
        self.linkage(head.linkage);
        self.ensure(
            head.linkage != Some(Linkage::Common),
            "`.common` is for global variables; use `.weak`",
        );
        self.ensure(
            !has_body || head.linkage != Some(Linkage::Extern),
            "an `.extern` function has no body; use `.visible`",
        );
        if head.unified.is_some() {
            self.require("`.unified`", ptx(8, 0).sm(90));
            self.ensure(!is_kernel, "`.unified` is for device functions and global variables");
        }
        if is_kernel {
            self.ensure(head.results.is_empty(), "a kernel returns nothing");
            self.kernel_params(&head.params);
            if !has_body {
                self.require("a kernel's declaration", ptx(3, 0));
            }
        }
        let is_named = head.results.iter().chain(&head.params).all(|param| param.name.is_some());
        self.ensure(is_named, "each parameter needs a name; `_` is for `.callprototype`");
        let (results, params, directives) = (&head.results, &head.params, &head.directives);
        let signature = self.signature(&Parts { results, params, directives, is_kernel, has_body });
        if is_kernel { Declaration::Kernel(signature) } else { Declaration::Function(signature) }
    }

    pub(super) fn call_prototype(&mut self, prototype: &CallPrototype) {
        self.require("`.callprototype`", ptx(2, 1).sm(20));
        let CallPrototype { name, results, params, directives } = prototype;
        let parts = Parts { results, params, directives, is_kernel: false, has_body: false };
        let signature = self.signature(&parts);
        self.declare(name, Declaration::Prototype(signature));
    }

    /// Runs `judge` at the place of `node`, if it has one.
    fn within<T>(&mut self, node: &Node<T>, judge: impl FnOnce(&mut Self)) {
        let outer = self.site.place;
        if node.place() != Default::default() {
            self.site.place = node.place();
        }
        judge(self);
        self.site.place = outer;
    }

    fn signature(&mut self, parts: &Parts<'_>) -> Arc<Signature> {
        let are_registers = parts.results.iter().all(|result| result.storage == Storage::Reg);
        self.ensure(parts.results.len() < 2 || are_registers, "several results must all be `.reg`");
        let mut passed = parts.results.iter().chain(parts.params);
        self.summary.strains_convention |=
            parts.results.len() > 1 || !parts.is_kernel && passed.any(|it| is_narrow(it));
        for result in parts.results {
            self.within(result, |validator| validator.param(result, parts.is_kernel, false));
        }
        for (position, param) in parts.params.iter().enumerate() {
            let may_be_unsized = !parts.is_kernel && position + 1 == parts.params.len();
            self.within(param, |validator| validator.param(param, parts.is_kernel, may_be_unsized));
        }
        let mut seen = Vec::new();
        for directive in parts.directives {
            let is_repeated = seen.contains(&discriminant(&directive.value));
            self.within(directive, |validator| {
                validator.ensure(
                    parts.is_kernel || !is_repeated,
                    "a device function takes each directive once",
                );
                validator.function_directive(directive, parts);
            });
            seen.extend((!is_repeated).then_some(discriminant(&directive.value)));
        }
        self.directive_combinations(parts.directives);

        let all = |params: &[Node<Param>], role| {
            params.iter().map(|param| declared(param, role)).collect()
        };
        let results = all(parts.results, VariableRole::FunctionResult);
        let mut signature = Signature::new(results, all(parts.params, param_role(parts.is_kernel)));
        signature.no_return = never_returns(parts.directives);
        self.signatures.get_or_insert(Arc::new(signature)).clone()
    }

    fn param(&mut self, param: &Param, is_kernel: bool, may_be_unsized: bool) {
        let shape = Shape { ty: param.ty, vector: param.vector };
        self.variable_type(param.storage, shape, param.align);
        self.variable_extent(param.storage, shape, param.len.is_some());
        match param.storage {
            Storage::Param if is_kernel => {}
            _ if is_kernel => {
                self.report(FindingKind::Directive, "a kernel's parameter must be `.param`")
            }
            Storage::Param => self.require("a function's `.param`", ptx(2, 0).sm(20)),
            storage => {
                self.ensure(storage == Storage::Reg, "a parameter must be `.param` or `.reg`")
            }
        }
        if !is_kernel {
            self.call_param_align(param.storage, param.align);
            self.ensure(
                !param.ty.is_opaque(),
                format_args!("only a kernel takes a `{}`; pass a `.u64` handle", param.ty),
            );
        }
        if param.len == Some(0) {
            self.require("a parameter of any length", ptx(6, 0).sm(30));
            self.ensure(
                may_be_unsized,
                "this needs a length of at least 1; only a device function's last parameter can be `[]`",
            );
        }
        if param.pointee.is_some() || param.pointee_align.is_some() {
            self.require("`.ptr`", ptx(2, 2));
            self.ensure(
                is_kernel,
                "only a kernel's parameter takes `.ptr` or `.align` after its type",
            );
            self.alignment(param.pointee_align);
        }
        if let Some(Pointee::Texref | Pointee::Samplerref | Pointee::Surfref) = param.pointee {
            self.require("a `.ptr` to a texture, a sampler or a surface", ptx(4, 3));
        }
    }

    fn kernel_params(&mut self, params: &[Node<Param>]) {
        if !params.is_empty() {
            self.require("a kernel's parameter list", ptx(1, 4));
        }
        let bytes = param_bytes(params);
        let message =
            format_args!("the parameters take {bytes} bytes; the most is {MOST_PARAM_BYTES}");
        self.ensure(bytes <= MOST_PARAM_BYTES, message);
        if let Some((limit, needs)) = PARAM_BYTES.into_iter().find(|(limit, _)| bytes > *limit) {
            self.require(format_args!("a kernel with over {limit} bytes of parameters"), needs);
        }
    }

    fn function_directive(&mut self, directive: &Directive, parts: &Parts<'_>) {
        /// What a directive can follow.
        #[derive(PartialEq)]
        enum Owner {
            Kernel,
            Device,
            Definition,
        }
        use Owner::{Definition, Device, Kernel};
        let (owner, needs) = match directive {
            Directive::MaxThreads(_) | Directive::MaxRegisters(_) => (Kernel, ptx(1, 3)),
            Directive::RequiredThreads(_) => (Kernel, ptx(2, 1)),
            Directive::MinBlocksPerSm(_) => (Kernel, ptx(2, 0)),
            Directive::MaxBlocksPerSm(_) => (Kernel, ptx(1, 3).before_ptx(2, 1)),
            Directive::MinPerBlockMemory(_) => (Kernel, ptx(9, 4).sm(80)),
            Directive::RequiredBlocksPerCluster(_)
            | Directive::MaxClusterRank(_)
            | Directive::ExplicitCluster => (Kernel, ptx(7, 8).sm(90)),
            Directive::BlocksAreClusters => (Kernel, ptx(9, 0).sm(90)),
            Directive::Pragma(pragma) => {
                self.pragma(pragma, Stands::AfterHead);
                (Kernel, Needs::ANY)
            }
            Directive::NoReturn => (Device, ptx(6, 4).sm(30)),
            Directive::AbiPreserve(_) | Directive::AbiPreserveControl(_) => {
                (Device, ptx(9, 0).sm(80))
            }
            Directive::LocalMaxRegisters(_) => (Definition, ptx(8, 8)),
            Directive::Language(_) => (Definition, ptx(9, 2)),
        };
        self.require(format_args!("`{directive}`"), needs);
        let (fits, owner) = match owner {
            Kernel => (parts.is_kernel && parts.has_body, "a kernel with a body"),
            Device => (!parts.is_kernel, "a device function"),
            Definition => (parts.has_body, "a function with a body"),
        };
        self.ensure(fits, format_args!("`{directive}` is only for {owner}"));

        let (holds, legal) = match directive {
            Directive::MaxThreads(size) | Directive::RequiredThreads(size) => {
                (!size.sizes().contains(&0), "sizes of 1 or more")
            }
            Directive::MaxRegisters(count)
            | Directive::MinBlocksPerSm(count)
            | Directive::LocalMaxRegisters(count) => (*count > 0, "1 or more"),
            Directive::NoReturn => (parts.results.is_empty(), "a function with no results"),
            Directive::Language(languages) => {
                let is_known = |language: &Language| (language.0 as usize) < Language::NAMES.len();
                (!languages.is_empty() && languages.iter().all(is_known), "languages from 0 to 10")
            }
            _ => return,
        };
        self.ensure(holds, format_args!("`{directive}` needs {legal}"));
    }

    fn directive_combinations(&mut self, directives: &[Node<Directive>]) {
        macro_rules! has {
            ($variant:ident) => {
                directives
                    .iter()
                    .any(|directive| matches!(directive.value, Directive::$variant { .. }))
            };
        }
        let (has_threads, has_cluster) = (has!(RequiredThreads), has!(RequiredBlocksPerCluster));
        self.ensure(!(has_threads && has!(MaxThreads)), "`.reqntid` excludes `.maxntid`");
        self.ensure(
            !(has_cluster && has!(MaxClusterRank)),
            "`.reqnctapercluster` excludes `.maxclusterrank`",
        );
        let message = "`.blocksareclusters` needs `.reqntid` and `.reqnctapercluster`";
        self.ensure(has_threads && has_cluster || !has!(BlocksAreClusters), message);
    }
}
