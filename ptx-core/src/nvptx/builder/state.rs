//! What a function under construction keeps, whatever its instruction set.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::sync::atomic::{AtomicUsize, Ordering};

use hashbrown::HashSet;

use crate::nvptx::isa::Inst;
use crate::nvptx::module::{Finding, FindingKind, FunctionHead, Node, Place, Variables};
use crate::nvptx::{Name, Reg, RegClass, RegKind, Target};

/// Which function a register or a label belongs to, among all that the program has built.
pub(super) type Owner = usize;

/// What the functions of a module have in common. Each holds it while it is being built.
#[derive(Debug, Default)]
pub(super) struct Common {
    pub target: Option<Target>,
    pub next: Numbers,
    /// The names of the module's variables.
    pub variables: HashSet<Name>,
    /// Variables that the module must declare before the function.
    pub wanted: Vec<Node<Variables>>,
    /// Each that a function has asked of the dynamic shared memory.
    pub dynamic_alignments: Vec<Node<u32>>,
    /// Faults that the module cannot hold, such as an invalid name.
    pub findings: Vec<Finding>,
}

impl Common {
    #[track_caller]
    pub fn report(&mut self, kind: FindingKind, message: String) {
        self.findings.push(Finding::at(Place::caller(), kind, message));
    }

    /// The name `text`. For an invalid one, a finding and a stand-in that causes no further ones.
    #[track_caller]
    pub fn name(&mut self, text: &str) -> Name {
        match Name::new(text) {
            Ok(name) => name,
            Err(invalid) => {
                self.report(FindingKind::Name, invalid.to_string());
                Name::trusted(&format!("$invalid{}", self.findings.len()))
            }
        }
    }
}

/// The next label and the next register of each class. They run on across a module, so that one
/// function's cannot pass for another's, even as text.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Numbers {
    pub label: u32,
    pub registers: [u32; RegClass::ALL.len()],
}

/// What `finish` must know of a function beyond its code.
#[derive(Clone, Copy, Debug)]
pub(super) struct Built {
    pub owner: Owner,
    /// The numbers that it started from.
    pub first: Numbers,
    /// False if text that did not parse is missing from it, with whatever that would have written.
    pub is_whole: bool,
}

impl Built {
    pub fn is_foreign(&self, reg: &Reg) -> bool {
        let first = |class: RegClass| self.first.registers[class.index()];
        reg.mark.is_foreign_to(self.owner)
            || matches!(reg.kind(), RegKind::Virtual(class, number) if number < first(class))
    }
}

pub(super) fn foreign(register: &Reg) -> String {
    format!("`{register}` is a register of another function; pass it as an argument")
}

/// The lists of instructions and declarations stand in the order of the finished body.
#[derive(Debug)]
pub(super) struct State {
    pub built: Built,
    pub common: Common,
    pub head: FunctionHead,
    /// What takes the addresses of the module's variables, before any of `arrays` can hide one.
    pub addresses: Vec<Node<Inst>>,
    pub arrays: Vec<Node<Variables>>,
    /// What runs first, so that its results hold everywhere.
    pub prologue: Vec<Node<Inst>>,
    /// The shipped instructions since the last statement of any other kind.
    pub recent: Vec<Node<Inst>>,
    /// The names that the body's own statements have declared.
    pub declared: HashSet<Name>,
}

impl State {
    pub fn new(head: FunctionHead, common: Common) -> Self {
        static FUNCTIONS: AtomicUsize = AtomicUsize::new(0);
        let owner = FUNCTIONS.fetch_add(1, Ordering::Relaxed);
        Self {
            built: Built { owner, first: common.next, is_whole: true },
            common,
            head,
            addresses: Vec::new(),
            arrays: Vec::new(),
            prologue: Vec::new(),
            recent: Vec::new(),
            declared: HashSet::new(),
        }
    }

    /// A `.reg` for each class of which the function has registers.
    pub fn registers(&self) -> impl Iterator<Item = Variables> + use<> {
        let first = self.built.first.registers;
        let counts = RegClass::ALL.iter().zip(self.common.next.registers);
        counts.filter(move |&(class, count)| count > first[class.index()]).map(|(class, count)| {
            Variables::registers(class.ty(), Name::trusted(class.prefix()), count)
        })
    }
}
