//! What the same text computes differently under another header.

use alloc::string::String;

use crate::nvptx::module::{FunctionHead, Item, Linkage, Module, Statement, Storage, Variables};
use crate::nvptx::passes::Symbols;
use crate::nvptx::rules::{Needs, ptx, sm};
use crate::nvptx::scope::predefined::is_system_call;
use crate::nvptx::{Target, TargetSuffix};
use crate::passes::Meaning;
use crate::print::{Printer, Version};
use crate::{Flags, Instruction};

/// ptxas compiles a module for linking from here on.
pub(super) const LINKING: Needs = ptx(3, 1);

/// A point among the headers at which some code changes its meaning.
struct Border {
    /// The headers from it on.
    after: Needs,
    /// Those before it, if code that was written for them can break after it.
    before: Option<Needs>,
    /// What then changes.
    change: &'static str,
    is_felt: fn(&Reliance) -> bool,
}

const BORDERS: [Border; 6] = [
    Border {
        after: sm(13),
        before: Some(Needs::ANY.before_sm(13)),
        change: "its doubles would no longer be computed as floats",
        is_felt: |it| it.has_doubles,
    },
    Border {
        after: sm(20),
        before: Some(Needs::ANY.before_sm(20)),
        change: "its subnormal floats would no longer be flushed to zero",
        is_felt: |it| it.has_floats,
    },
    // From here on each thread of a warp makes progress of its own, which a spin lock relies on.
    Border { after: sm(70), before: None, change: "", is_felt: |it| it.has_cooperation },
    Border {
        after: ptx(3, 1),
        before: Some(Needs::ANY.before_ptx(3, 1)),
        change: "the addresses in its initial values would no longer be generic ones",
        is_felt: |it| it.has_initial_address,
    },
    Border { after: LINKING, before: None, change: "", is_felt: |it| it.has_linkage },
    // Here `rsqrt.approx.f64` and the square roots got other approximations.
    Border { after: ptx(4, 0), before: None, change: "", is_felt: |it| it.has_doubles },
];

/// What a module has that makes its header a part of its meaning. In doubt, it has it.
pub(in crate::nvptx) struct Reliance {
    version: Version,
    target: Target,
    has_floats: bool,
    has_doubles: bool,
    /// Whether its threads can see each other run: through atomics, barriers, votes or calls.
    has_cooperation: bool,
    has_initial_address: bool,
    has_linkage: bool,
    /// Whether it has a variable or a function that only linking can give it.
    has_import: bool,
    /// Whether it has an instruction of which nothing is known.
    has_opaque: bool,
}

impl Reliance {
    pub fn of<I: Instruction>(module: &Module<I>) -> Self {
        let mut reliance = Self {
            version: *module.version,
            target: module.target.arch,
            has_floats: false,
            has_doubles: false,
            has_cooperation: false,
            has_initial_address: false,
            has_linkage: false,
            has_import: false,
            has_opaque: false,
        };
        let mut text = String::new();
        for item in &module.items {
            match &item.value {
                Item::Function(function) => {
                    reliance.has_linkage |= function.head.linkage.is_some();
                    function.body.iter().for_each(|it| reliance.statement(it, &mut text));
                }
                Item::Declaration(head) => reliance.declaration(head),
                Item::Variables(variables) => reliance.variables(variables),
                _ => {}
            }
        }
        reliance
    }

    fn statement<I: Instruction>(&mut self, statement: &Statement<I>, text: &mut String) {
        match statement {
            Statement::Instruction(guarded) => {
                let flags = guarded.instruction.flags();
                let is_atomic = flags.means(Meaning::Load) && flags.means(Meaning::Store);
                let is_plain_store =
                    flags.means(Meaning::Store) && !flags.means(Meaning::OrdersMemory);
                self.has_cooperation |= is_atomic
                    || [Meaning::Convergent, Meaning::Barrier, Meaning::Call]
                        .iter()
                        .any(|&it| flags.means(it))
                    || flags.means(Meaning::SideEffects)
                        && !flags.means(Meaning::Return)
                        && !is_plain_store;
                // A type can be a field or a part of the template. The text has both.
                text.clear();
                guarded.instruction.print(&mut Printer::new(text));
                for word in text.split(' ').next().unwrap_or_default().split('.') {
                    self.has_floats |= matches!(word, "f16" | "f32");
                    self.has_doubles |= word == "f64";
                    self.has_cooperation |= word == "volatile";
                }
            }
            Statement::Opaque(_) => self.has_opaque = true,
            Statement::Variables(variables) => self.variables(variables),
            Statement::Declaration(head) => self.declaration(head),
            _ => {}
        }
    }

    fn declaration(&mut self, head: &FunctionHead) {
        self.has_linkage |= head.linkage.is_some();
        self.has_import |= head.linkage == Some(Linkage::Extern) && !is_system_call(&head.name);
    }

    fn variables(&mut self, variables: &Variables) {
        self.has_linkage |= variables.linkage.is_some();
        self.has_import |= variables.linkage == Some(Linkage::Extern)
            && variables.storage != Storage::Shared
            && variables.bank.is_none();
        let mut values = variables.declarators.iter().flat_map(|it| &it.initializer);
        self.has_initial_address |= values.any(|value| !value.symbol_names().is_empty());
    }

    fn felt(&self) -> impl Iterator<Item = &'static Border> {
        BORDERS.iter().filter(|border| (border.is_felt)(self))
    }

    /// What a lower header must still have, so that the module computes the same.
    pub fn floors(&self) -> impl Iterator<Item = Needs> {
        let passed = self.felt().map(|border| border.after);
        let stated = ptx(self.version.major, self.version.minor).sm(self.target.number());
        let stated =
            if self.target.suffix() > TargetSuffix::Plain { stated.specific() } else { stated };
        let passed = passed.filter(|after| after.is_met(self.version, self.target));
        passed.chain(self.has_opaque.then_some(stated))
    }

    /// What a header should have too, unless the module uses something that rules it out.
    pub fn wishes(&self) -> impl Iterator<Item = Needs> {
        let ceilings = self.felt().filter_map(|border| border.before);
        let ceilings = ceilings.filter(|before| before.is_met(self.version, self.target));
        self.has_import.then_some(LINKING).into_iter().chain(ceilings)
    }

    /// How a later header would change what the module computes, if it would.
    pub fn changed_by(&self, version: Version, target: Target) -> Option<&'static str> {
        let is_crossed =
            |it: Needs| it.is_met(self.version, self.target) && !it.is_met(version, target);
        self.felt().find(|border| border.before.is_some_and(is_crossed)).map(|border| border.change)
    }
}
