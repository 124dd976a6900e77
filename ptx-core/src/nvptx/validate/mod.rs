//! The rules that hold across a module, and the lowest header that it needs.

mod across_calls;
mod body;
mod convention;
mod debug;
mod finding;
mod function;
mod initializer;
mod linking;
pub(super) mod meaning;
mod pragma;
mod variable;

use alloc::string::ToString;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::Display;

use hashbrown::{HashMap, HashSet};

use self::across_calls::Summary;
use self::finding::Site;
pub use self::finding::{Finding, FindingKind};
use self::linking::KnownFunction;
use self::meaning::Reliance;
use self::pragma::Stands;
use super::module::{
    AddressSize, Item, Module, Node, Pointee, Quoted, SourcePosition, TargetDirective, TextureMode,
    Variables,
};
use crate::Instruction;
use crate::nvptx::rules::{Needs, Scope, Signature, is_current, ptx};
use crate::nvptx::{NEWEST_VERSION, Name, Reg, Target};
use crate::print::Version;
use crate::registers::Registers;
use crate::rules::{Requirement, Validate};

/// The last minor number of each major version of PTX, from 1 on.
const LAST_MINORS: [u8; 9] = [5, 3, 2, 3, 1, 5, 8, 8, NEWEST_VERSION.minor];

impl<I: Instruction + Registers<Reg> + Validate<Scope>> Module<I> {
    /// Everything that the assembler would refuse, as far as the rules know, in the module's order.
    /// An [`Opaque`](super::module::Opaque) instruction is not judged, but for its guard.
    ///
    /// ```
    /// use ptx_core::nvptx::module::{FindingKind, Module};
    ///
    /// let module = Module::parse(".version 7.0 .target sm_80\n.entry k() .explicitcluster {}")?;
    /// let findings = module.validate();
    /// assert_eq!(findings[0].kind(), FindingKind::Target);
    /// assert!(findings[0].to_string().starts_with("2:12: `.explicitcluster` needs"));
    /// # Ok::<(), ptx_core::nvptx::module::ParseErrors>(())
    /// ```
    #[must_use]
    pub fn validate(&self) -> Vec<Finding> {
        let mut validator = Validator::new(Scope::new(*self.version, self.target.arch));
        validator.version(&self.version);
        validator.site.place = self.target.place();
        validator.architectures(&self.target);
        validator.module(self);
        validator.findings.sort_by_key(|finding| (finding.site.item, finding.site.statement));
        validator.findings
    }

    /// The lowest `.target` and `.version` under which the module computes what it does now.
    ///
    /// They have all that it uses, whether or not its stated header does. That header tells what it
    /// means: floats keep it from going below sm_20, for one, where subnormals are flushed. Of the
    /// targets that will do, one that runs on the stated GPU comes first. `None` if no pair will do,
    /// as when it mixes instructions of two architectures.
    ///
    /// ```
    /// use ptx_core::nvptx::{Target, module::Module};
    /// use ptx_core::print::Version;
    ///
    /// let module = Module::parse(".version 9.0 .target sm_120 .entry k() .explicitcluster {}")?;
    /// assert_eq!(module.lowest_version_and_target(), Some((Version::new(7, 8), Target::sm(90))));
    /// assert_eq!(module.lowest_version(Target::sm(100)), Some(Version::new(8, 6)));
    /// assert_eq!(module.lowest_version(Target::sm(80)), None);
    /// # Ok::<(), ptx_core::nvptx::module::ParseErrors>(())
    /// ```
    pub fn lowest_version_and_target(&self) -> Option<(Version, Target)> {
        let needs = self.needs();
        let targets =
            Target::ALL.iter().filter(|&&it| is_current(it) && self.target.arch.runs_code_for(it));
        let mut headers =
            targets.filter_map(|&target| Some((needs.lowest_version(target)?, target)));
        headers.next().or_else(|| needs.lowest())
    }

    /// The lowest `.version` for `target` by the same rules, if there is one.
    pub fn lowest_version(&self, target: Target) -> Option<Version> {
        self.needs().lowest_version(target)
    }

    /// The headers under which the module assembles.
    pub(super) fn legal_headers(&self) -> Scope {
        self.inferred().scope
    }

    fn inferred(&self) -> Validator<'_> {
        let mut validator = Validator::new(Scope::inferring());
        self.target.earlier.iter().for_each(|&arch| validator.architecture(arch));
        validator.module(self);
        validator
    }

    /// Those of them under which it also computes the same.
    pub(super) fn needs(&self) -> Scope {
        let mut validator = self.inferred();
        let reliance = Reliance::of(self);
        reliance.floors().for_each(|floor| validator.require("its meaning", floor));
        reliance.wishes().for_each(|wish| validator.scope.prefer(wish));
        validator.scope
    }
}

/// Walks a module in order, as the assembler does.
struct Validator<'m> {
    scope: Scope,
    findings: Vec<Finding>,
    /// What is being judged.
    site: Site,
    functions: HashMap<&'m Name, KnownFunction<'m>>,
    /// The module's variables, with the lengths of their arrays.
    variables: HashMap<&'m Name, (&'m Variables, &'m [u64])>,
    /// Each signature once, so that equal ones can be told by their address.
    signatures: HashSet<Arc<Signature>>,
    files: HashSet<u32>,
    positions: HashSet<SourcePosition>,
    section_labels: HashSet<&'m Name>,
    has_metadata: bool,
    /// The `{` of each scope that is open in this function.
    open_scopes: Vec<Site>,
    summary: Summary,
}

impl<'m> Validator<'m> {
    fn new(scope: Scope) -> Self {
        Self {
            scope,
            findings: Vec::new(),
            site: Site::default(),
            functions: HashMap::new(),
            variables: HashMap::new(),
            signatures: HashSet::new(),
            files: HashSet::new(),
            positions: HashSet::new(),
            section_labels: HashSet::new(),
            has_metadata: false,
            open_scopes: Vec::new(),
            summary: Summary::default(),
        }
    }

    #[cold]
    fn report(&mut self, kind: FindingKind, message: impl Display) {
        self.findings.push(Finding {
            site: self.site,
            kind,
            field: None,
            message: message.to_string(),
        });
    }

    /// Reports an illegal directive unless `holds`.
    fn ensure(&mut self, holds: bool, message: impl Display) {
        if !holds {
            self.report(FindingKind::Directive, message);
        }
    }

    fn require(&mut self, feature: impl Display, needs: impl Requirement<Scope>) {
        if let Err(lack) = needs.check(&mut self.scope) {
            self.report(FindingKind::Target, format_args!("{feature} needs {lack}"));
        }
    }

    fn module<I>(&mut self, module: &'m Module<I>)
    where
        I: Instruction + Registers<Reg> + Validate<Scope>,
    {
        self.site.place = module.target.place();
        self.target_options(&module.target);
        let has_section = module.items.iter().any(|item| matches!(item.value, Item::Section(_)));
        self.ensure(
            has_section || !module.target.debug,
            "the option `debug` needs a `.section` of DWARF data",
        );
        if let Some(size) = &module.address_size {
            self.site.place = size.place();
            self.require("`.address_size`", ptx(2, 3));
            let message = "ptxas no longer assembles 32-bit code; expected `.address_size 64`";
            self.ensure(size.value != AddressSize::Bits32, message);
        }
        self.scope.set_address_size(module.address_size.as_ref().map(|size| size.bits()));
        let mut heads = module.functions().map(|function| &function.head);
        let kernel =
            heads.find(|head| head.params.iter().any(|it| it.pointee == Some(Pointee::Const)));
        self.scope.set_kernel_with_const_pointer(kernel.map(|head| head.name.clone()));
        // A `.loc` names labels of sections that come later.
        for (index, item) in module.items.iter().enumerate() {
            if let Item::Section(section) = &item.value {
                self.site = Site { place: item.place(), item: Some(index), statement: None };
                self.section(section);
            }
        }
        for (index, item) in module.items.iter().enumerate() {
            self.site = Site { place: item.place(), item: Some(index), statement: None };
            match &item.value {
                Item::Function(function) => self.function(function, index),
                Item::Declaration(head) => self.declaration(head),
                Item::Variables(variables) => self.variables(variables, true),
                Item::Alias(alias) => self.alias(alias),
                Item::Pragma(pragma) => self.pragma(pragma, Stands::InModule),
                Item::File(file) => self.file(file),
                Item::Dwarf(_) => self.require("`@@DWARF`", Needs::ANY.before_ptx(2, 0)),
                Item::IntermediateSource(blocks) => self.intermediate_source(blocks),
                Item::Metadata(metadata) => self.metadata(metadata),
                Item::Section(_) | Item::Empty => {}
            }
        }
        self.undefined_functions();
        self.across_calls(module);
    }

    fn version(&mut self, version: &Node<Version>) {
        self.site.place = version.place();
        let Version { major, minor } = version.value;
        match usize::from(major).checked_sub(1).and_then(|index| LAST_MINORS.get(index)) {
            Some(&last) if minor <= last => {}
            Some(last) => self.report(
                FindingKind::Target,
                format_args!(
                    "there is no PTX {major}.{minor}; expected {major}.0 to {major}.{last}"
                ),
            ),
            None => self.report(
                FindingKind::Target,
                format_args!("there is no PTX {major}.{minor}; expected 1.0 to {NEWEST_VERSION}"),
            ),
        }
    }

    fn architectures(&mut self, target: &TargetDirective) {
        target.earlier.iter().chain([&target.arch]).for_each(|&arch| self.architecture(arch));
    }

    fn architecture(&mut self, arch: Target) {
        if let Some(since) = arch.since() {
            return self.require(format_args!("`{arch}`"), ptx(since.major, since.minor));
        }
        let nearest = Target::ALL.iter().min_by_key(|known| known.number().abs_diff(arch.number()));
        let nearest = nearest.unwrap_or(&arch);
        let message =
            format_args!("PTX {NEWEST_VERSION} has no target `{arch}`; the nearest is `{nearest}`");
        self.report(FindingKind::Target, message);
    }

    fn target_options(&mut self, target: &TargetDirective) {
        if target.debug {
            self.require("the option `debug`", ptx(3, 0));
        }
        if target.map_f64_to_f32 {
            self.require("the option `map_f64_to_f32`", Needs::ANY.before_sm(13));
        }
        if target.textures == Some(TextureMode::Independent) {
            self.require("the option `texmode_independent`", ptx(1, 5));
            self.scope.set_independent_textures(true);
        }
    }

    fn string(&mut self, string: &Quoted) {
        let message = r"a string must be ASCII; write other bytes in octal, as in `\351`";
        self.ensure(string.as_str().is_ascii(), message);
    }
}
