//! The context of PTX's rules.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use hashbrown::HashMap;

use super::needs::{Versions, is_current};
use super::{Declaration, Needs, Shape};
use crate::Spelled;
use crate::nvptx::quoted::Quoted;
use crate::nvptx::scope::predefined::is_predefined;
use crate::nvptx::scope::table::{Table, split_number};
use crate::nvptx::{NEWEST_VERSION, Name, Reg, RegKind, SpecialReg, Target, VectorSize};
use crate::print::Version;

/// What an instruction is judged against: the module's header, and the names declared around it.
///
/// No lookup depends on the number of names.
#[derive(Clone, Debug)]
pub struct Scope {
    version: Version,
    target: Target,
    /// `None` if the module does not state it.
    address_size: Option<u32>,
    kernel_with_const_pointer: Option<Name>,
    has_independent_textures: bool,
    /// While inferring: for each of [`Target::ALL`], the versions that meet all needs so far.
    candidates: Option<Box<[Versions]>>,
    /// While inferring: the needs that have narrowed them, and so cannot again.
    noted: Vec<Needs>,
    declarations: Table<Declaration>,
    /// For each open scope and prefix, the lowest number that a single declaration has put after it.
    lowest_numbers: Vec<HashMap<String, u32>>,
    in_kernel: bool,
    /// Whether this is a kernel without `.minperctamemory`.
    lacks_block_memory: bool,
    is_guarded: bool,
    agreed: Vec<(&'static str, &'static str)>,
}

/// A name that its scope has already.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DuplicateName {
    name: String,
    is_predefined: bool,
}

impl fmt::Display for DuplicateName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let why = if self.is_predefined { ": it is a predefined name" } else { "" };
        write!(formatter, "{} is already declared in this scope{why}", Quoted(&self.name))
    }
}

impl core::error::Error for DuplicateName {}

impl Scope {
    /// The empty scope of a module with 64-bit addresses.
    pub fn new(version: Version, target: Target) -> Self {
        Self {
            version,
            target,
            address_size: Some(64),
            kernel_with_const_pointer: None,
            has_independent_textures: false,
            candidates: None,
            noted: Vec::new(),
            declarations: Table::default(),
            lowest_numbers: alloc::vec![HashMap::new()],
            in_kernel: false,
            lacks_block_memory: false,
            is_guarded: false,
            agreed: Vec::new(),
        }
    }

    /// A scope in which every requirement passes, and is noted for [`lowest`](Self::lowest).
    pub fn inferring() -> Self {
        let known = |target: &Target| target.since().map_or(Versions(0), Versions::from);
        let newest = Target::ALL[Target::ALL.len() - 1];
        Self {
            candidates: Some(Target::ALL.iter().map(known).collect()),
            ..Self::new(NEWEST_VERSION, newest)
        }
    }

    /// The module's `.version`. A rule that asks here, and not through [`Needs`], escapes inference.
    pub fn version(&self) -> Version {
        self.version
    }

    /// The module's `.target`. A rule that asks here, and not through [`Needs`], escapes inference.
    pub fn target(&self) -> Target {
        self.target
    }

    /// Follows a later `.target` directive.
    pub fn set_target(&mut self, target: Target) {
        self.target = target;
    }

    /// The module's `.address_size`. Where it states none, ptxas assumes 64.
    pub fn address_size(&self) -> u32 {
        self.address_size.unwrap_or(64)
    }

    /// Sets the module's `.address_size`.
    pub(in crate::nvptx) fn set_address_size(&mut self, bits: Option<u32>) {
        self.address_size = bits;
    }

    /// The end of a message about a 32-bit address. Old modules have those and no `.address_size`.
    pub(in crate::nvptx) fn why_64_bits(&self) -> &'static str {
        match self.address_size {
            Some(_) => "",
            None => {
                ": with no `.address_size` this is 32-bit code, which ptxas no longer assembles"
            }
        }
    }

    /// A kernel of the module that has a `.ptr .const` parameter.
    pub(in crate::nvptx) fn kernel_with_const_pointer(&self) -> Option<&Name> {
        self.kernel_with_const_pointer.as_ref()
    }

    pub(in crate::nvptx) fn set_kernel_with_const_pointer(&mut self, kernel: Option<Name>) {
        self.kernel_with_const_pointer = kernel;
    }

    /// Whether `.target` says `texmode_independent`, so that samplers are apart from textures.
    pub fn has_independent_textures(&self) -> bool {
        self.has_independent_textures
    }

    /// Sets the module's texture mode.
    pub(in crate::nvptx) fn set_independent_textures(&mut self, are_independent: bool) {
        self.has_independent_textures = are_independent;
    }

    /// The lowest target that meets all that an [inferring](Self::inferring) scope was asked, with
    /// its lowest version. `None` if no target does, and in any other scope.
    pub fn lowest(&self) -> Option<(Version, Target)> {
        let mut targets = Target::ALL.iter().copied().filter(|&target| is_current(target));
        targets.find_map(|target| Some((self.lowest_version(target)?, target)))
    }

    /// As [`lowest`](Self::lowest), for a given target.
    pub fn lowest_version(&self, target: Target) -> Option<Version> {
        self.candidates.as_ref()?[target.position()?].lowest()
    }

    /// While inferring, notes `needs` unless no header would then be left.
    pub(in crate::nvptx) fn prefer(&mut self, needs: Needs) {
        let before = self.candidates.clone();
        if self.require(&[needs]).is_ok() && self.lowest().is_none() {
            self.candidates = before;
            self.noted.clear();
        }
    }

    /// While inferring, notes that no header will do.
    pub(in crate::nvptx) fn rule_out_all_headers(&mut self) {
        self.candidates.iter_mut().for_each(|candidates| candidates.fill(Versions(0)));
    }

    /// Checks that one of `alternatives` is met.
    #[inline]
    pub(super) fn require(&mut self, alternatives: &[Needs]) -> Result<(), String> {
        if self.candidates.is_none()
            && alternatives.iter().any(|needs| needs.is_met(self.version, self.target))
        {
            Ok(())
        } else {
            self.note_or_refuse(alternatives)
        }
    }

    #[inline(never)]
    fn note_or_refuse(&mut self, alternatives: &[Needs]) -> Result<(), String> {
        let Some(candidates) = &mut self.candidates else {
            let lacks = alternatives.iter().map(|needs| needs.lack(self.version, self.target));
            return Err(lacks.collect::<Vec<_>>().join("; or "));
        };
        if let [needs] = alternatives {
            if self.noted.contains(needs) {
                return Ok(());
            }
            self.noted.push(*needs);
        }
        for (versions, &target) in candidates.iter_mut().zip(Target::ALL) {
            versions.0 &= alternatives.iter().fold(0, |any, needs| any | needs.versions(target).0);
        }
        Ok(())
    }

    /// Checks `needs` on behalf of an operand, which `feature` names.
    pub(super) fn require_for(
        &mut self,
        feature: &dyn fmt::Display,
        needs: Needs,
    ) -> Result<(), String> {
        self.require(&[needs]).map_err(|lack| format!("{} needs {lack}", Quoted(feature)))
    }

    /// Opens a block.
    pub fn enter(&mut self) {
        self.declarations.enter();
        self.lowest_numbers.push(HashMap::new());
    }

    /// Says whose instructions are judged from now on.
    pub(in crate::nvptx) fn start_function(&mut self, is_kernel: bool, has_block_memory: bool) {
        self.in_kernel = is_kernel;
        self.lacks_block_memory = is_kernel && !has_block_memory;
        self.agreed.clear();
    }

    /// Closes the innermost block or function, if one is open.
    pub fn leave(&mut self) {
        self.declarations.leave();
        if self.lowest_numbers.len() > 1 {
            self.lowest_numbers.pop();
        }
    }

    /// Whether the function that is being judged is a kernel.
    pub fn in_kernel(&self) -> bool {
        self.in_kernel
    }

    /// Whether the instruction that is being judged has a guard.
    pub fn is_guarded(&self) -> bool {
        self.is_guarded
    }

    /// Says whether the instructions that are judged from now on have a guard.
    pub(in crate::nvptx) fn set_guarded(&mut self, is_guarded: bool) {
        self.is_guarded = is_guarded;
    }

    /// Holds a function to one `value` for each `topic`, and a kernel with its callees too.
    ///
    /// # Errors
    /// The other value that the function has used.
    pub fn agree(&mut self, topic: &'static str, value: &'static str) -> Result<(), &'static str> {
        match self.agreed.iter().find(|agreed| agreed.0 == topic) {
            Some(&(_, earlier)) if earlier != value => return Err(earlier),
            Some(_) => {}
            None => self.agreed.push((topic, value)),
        }
        Ok(())
    }

    /// The topics and values that this function has [agreed](Self::agree) on.
    pub(in crate::nvptx) fn agreed(&self) -> &[(&'static str, &'static str)] {
        &self.agreed
    }

    /// Whether ptxas has `name` here before the module says anything.
    fn is_predefined(&self, name: &Name) -> bool {
        let is_in_module = self.lowest_numbers.len() == 1;
        *name == SpecialReg::WarpSz.spelling() || is_in_module && is_predefined(name)
    }

    /// Declares `name` in the innermost scope.
    ///
    /// # Errors
    /// If that scope has the name, alone or in a range. The earlier declaration then stays.
    pub fn declare(&mut self, name: &Name, declaration: Declaration) -> Result<(), DuplicateName> {
        let is_predefined = self.is_predefined(name);
        if is_predefined || !self.declarations.insert(name, declaration) {
            return Err(DuplicateName { name: name.as_str().into(), is_predefined });
        }
        if let (Some((prefix, number)), Some(lowest)) =
            (split_number(name), self.lowest_numbers.last_mut())
        {
            let lowest = lowest.entry_ref(prefix).or_insert(number);
            *lowest = number.min(*lowest);
        }
        Ok(())
    }

    /// Declares the names of `prefix<count>` in the innermost scope, whatever their number.
    ///
    /// # Errors
    /// If that scope has one of the names, or another range with this prefix.
    pub fn declare_range(
        &mut self,
        prefix: &Name,
        count: u32,
        declaration: Declaration,
    ) -> Result<(), DuplicateName> {
        let duplicate = |name| Err(DuplicateName { name, is_predefined: false });
        if !self.declarations.insert_range(prefix, count, declaration) {
            return duplicate(format!("{prefix}<..>"));
        }
        match self.lowest_numbers.last().and_then(|lowest| lowest.get(prefix.as_str())) {
            Some(&number) if number < count => duplicate(format!("{prefix}{number}")),
            _ => Ok(()),
        }
    }

    /// The innermost declaration of `name`.
    pub fn lookup(&self, name: &str) -> Option<&Declaration> {
        self.declarations.get(name)
    }

    /// As [`lookup`](Self::lookup), to complete a declaration.
    pub(in crate::nvptx) fn lookup_mut(&mut self, name: &str) -> Option<&mut Declaration> {
        self.declarations.get_mut(name)
    }

    /// The first name of `prefix<count>` that is not a label, in time that repeating it does not add to.
    pub(in crate::nvptx) fn first_without_label(
        &mut self,
        prefix: &Name,
        count: u32,
    ) -> Option<u32> {
        self.declarations.first_unfit(prefix, count, Declaration::is_branch_target)
    }

    /// Notes that a call has the variable `name` among its results, so that it can be loaded.
    pub fn note_result(&mut self, name: &str) {
        if let Some(Declaration::Variable(variable)) = self.lookup_mut(name) {
            variable.has_result = true;
        }
    }

    /// As [`lookup`](Self::lookup), for a constraint.
    ///
    /// # Errors
    /// A message that `name` is not declared.
    pub fn symbol(&self, name: &Name) -> Result<&Declaration, String> {
        self.lookup(name).ok_or_else(|| undeclared(name))
    }

    /// The type of a declared or special register, or of its component.
    ///
    /// # Errors
    /// A message that it is no register, has no components, or is special and too new.
    #[inline]
    pub fn register(&mut self, reg: &Reg) -> Result<Shape, String> {
        match self.declared_numbered(reg) {
            Some(shape) => Ok(shape),
            None => self.any_register(reg),
        }
    }

    /// The type of a declared register such as `%r1`. `None` for all else.
    #[inline(always)]
    pub(super) fn declared_numbered(&self, reg: &Reg) -> Option<Shape> {
        let (RegKind::Virtual(class, number), None) = (reg.kind(), reg.component()) else {
            return None;
        };
        match self.declarations.get_numbered(class, number)? {
            Declaration::Register(shape) => Some(*shape),
            _ => None,
        }
    }

    /// The special register that `reg` names, unless a declaration hides it.
    pub(super) fn special(&self, reg: &Reg) -> Option<SpecialReg> {
        reg.special().filter(|special| self.lookup(special.spelling()).is_none())
    }

    fn any_register(&mut self, reg: &Reg) -> Result<Shape, String> {
        let declaration = match reg.kind() {
            RegKind::Virtual(class, number) => self.declarations.get_numbered(class, number),
            RegKind::Physical(physical) => self.lookup(physical.spelling()),
            RegKind::Special(special) => self.lookup(special.spelling()),
            RegKind::Named(name) => self.lookup(name),
        };
        let shape = match (declaration, reg.special()) {
            (Some(Declaration::Register(shape)), _) => *shape,
            (Some(other), _) => {
                return Err(format!("{} is {other}, not a register", Quoted(&reg.whole())));
            }
            (None, None) => return Err(undeclared(&reg.whole())),
            (None, Some(special)) => {
                self.require_for(&special, special.needs())?;
                if self.lacks_block_memory
                    && matches!(
                        special,
                        SpecialReg::Perctamemoryoffset | SpecialReg::Perctamemorysize
                    )
                {
                    return Err(format!("`{special}` needs a kernel with `.minperctamemory`"));
                }
                Shape {
                    ty: special.ty(),
                    vector: if special.is_vector() { VectorSize::V4 } else { VectorSize::Scalar },
                }
            }
        };
        match reg.component() {
            None => Ok(shape),
            Some(_) if shape.vector != VectorSize::Scalar => Ok(shape.ty.into()),
            Some(component) => {
                Err(format!("{} is no vector, so it has no `{component}`", Quoted(&reg.whole())))
            }
        }
    }
}

#[cold]
fn undeclared(name: &dyn fmt::Display) -> String {
    format!("{} is not declared", Quoted(name))
}
