//! What a feature needs of the PTX version and the target.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Scope, alternatives};
use crate::nvptx::{Target, TargetSuffix};
use crate::print::Version;
use crate::rules::Requirement;

/// The versions and targets that have a feature.
///
/// ```
/// use ptx_core::nvptx::Target;
/// use ptx_core::nvptx::rules::{Needs, Scope, ptx};
/// use ptx_core::print::Version;
/// use ptx_core::rules::Requirement;
///
/// const TCGEN05: Needs = ptx(8, 6).family(&[100, 110]);
///
/// assert!(TCGEN05.check(&mut Scope::new(Version::new(9, 0), Target::arch(103))).is_ok());
/// assert!(TCGEN05.check(&mut Scope::new(Version::new(9, 0), Target::sm(103))).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Needs {
    since: Version,
    before: Option<Version>,
    from_sm: u16,
    before_sm: Option<u16>,
    suffix: TargetSuffix,
    arch: &'static [u16],
    family: &'static [u16],
}

/// This version of PTX or a later one.
#[inline]
pub const fn ptx(major: u8, minor: u8) -> Needs {
    Needs { since: Version::new(major, minor), ..Needs::ANY }
}

/// This target or one with a higher number.
#[inline]
pub const fn sm(number: u16) -> Needs {
    Needs::ANY.sm(number)
}

/// One of several alternatives.
#[inline]
pub const fn any_of<const N: usize>(choices: [Needs; N]) -> AnyOf<N> {
    AnyOf(choices)
}

/// Alternative [`Needs`], made by [`any_of`] or [`Needs::or`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct AnyOf<const N: usize>([Needs; N]);

impl Needs {
    /// Nothing: every version and target.
    pub const ANY: Self = Self {
        since: Version::new(0, 0),
        before: None,
        from_sm: 0,
        before_sm: None,
        suffix: TargetSuffix::Plain,
        arch: &[],
        family: &[],
    };

    /// And this target or one with a higher number.
    #[inline]
    pub const fn sm(self, number: u16) -> Self {
        Self { from_sm: number, ..self }
    }

    /// And the `a` target with one of these numbers, or one that [`family`](Self::family) names.
    #[inline]
    pub const fn arch(self, numbers: &'static [u16]) -> Self {
        Self { arch: numbers, ..self }
    }

    /// And the `f` or `a` target with one of these numbers or a later one of its family, or one that
    /// [`arch`](Self::arch) names.
    #[inline]
    pub const fn family(self, numbers: &'static [u16]) -> Self {
        Self { family: numbers, ..self }
    }

    /// And any `f` or `a` target.
    #[inline]
    pub const fn specific(self) -> Self {
        Self { suffix: TargetSuffix::Family, ..self }
    }

    /// And a version before the one that removed the feature.
    #[inline]
    pub const fn before_ptx(self, major: u8, minor: u8) -> Self {
        Self { before: Some(Version::new(major, minor)), ..self }
    }

    /// And a target before the one that removed the feature.
    #[inline]
    pub const fn before_sm(self, number: u16) -> Self {
        Self { before_sm: Some(number), ..self }
    }

    /// This or `other`.
    #[inline]
    pub const fn or(self, other: Self) -> AnyOf<2> {
        AnyOf([self, other])
    }

    #[inline]
    fn has_version(&self, version: Version) -> bool {
        version >= self.since && self.before.is_none_or(|before| version < before)
    }

    #[inline]
    fn has_target(&self, target: Target) -> bool {
        target.number() >= self.from_sm
            && self.before_sm.is_none_or(|before| target.number() < before)
            && target.suffix() >= self.suffix
            && (self.arch.is_empty() && self.family.is_empty() || self.lists(target))
    }

    fn lists(&self, target: Target) -> bool {
        self.arch.iter().any(|&number| target.runs_code_for(Target::arch(number)))
            || self.family.iter().any(|&number| target.runs_code_for(Target::family(number)))
    }

    #[inline]
    pub(in crate::nvptx) fn is_met(&self, version: Version, target: Target) -> bool {
        self.has_version(version) && self.has_target(target)
    }

    /// The versions that have the feature on `target`.
    pub(super) fn versions(&self, target: Target) -> Versions {
        let removed = self.before.map_or(0, |before| Versions::from(before).0);
        Versions(if self.has_target(target) { Versions::from(self.since).0 & !removed } else { 0 })
    }

    /// What this version and target lack.
    #[cold]
    pub(super) fn lack(&self, version: Version, target: Target) -> String {
        let versions = match self.before {
            _ if self.has_version(version) => None,
            Some(before) if version >= before => {
                Some(format!("a version before PTX {before}, not {version}"))
            }
            _ => Some(format!("PTX {} or later, not {version}", self.since)),
        };
        let targets =
            (!self.has_target(target)).then(|| format!("{}, not {target}", self.targets(target)));
        versions.into_iter().chain(targets).collect::<Vec<_>>().join(", and ")
    }

    /// The targets to name to someone whose `target` lacks the feature.
    fn targets(&self, target: Target) -> String {
        if !self.arch.is_empty() || !self.family.is_empty() || self.suffix > TargetSuffix::Plain {
            let is_legal = |known: &&Target| self.has_target(**known) && is_current(**known);
            return alternatives(Target::ALL.iter().filter(is_legal));
        }
        match self.before_sm {
            Some(before) if target.number() >= before => format!("a target before sm_{before}"),
            _ => format!("sm_{} or later", self.from_sm),
        }
    }
}

/// Whether `target` goes by its present name.
pub(in crate::nvptx) fn is_current(target: Target) -> bool {
    target.chip() == target.number()
}

impl Requirement<Scope> for Needs {
    #[inline]
    fn check(&self, scope: &mut Scope) -> Result<(), String> {
        scope.require(core::slice::from_ref(self))
    }
}

impl<const N: usize> Requirement<Scope> for AnyOf<N> {
    #[inline]
    fn check(&self, scope: &mut Scope) -> Result<(), String> {
        scope.require(&self.0)
    }
}

/// A set of PTX versions, in which 7.8 is bit 78.
#[derive(Clone, Copy, Debug)]
pub(super) struct Versions(pub u128);

impl Versions {
    /// `first` and all later ones.
    pub fn from(first: Version) -> Self {
        Self(u128::MAX.unbounded_shl(u32::from(first.major) * 10 + u32::from(first.minor)))
    }

    pub fn lowest(self) -> Option<Version> {
        let bit = self.0.trailing_zeros() as u8;
        (self.0 != 0).then(|| Version::new(bit / 10, bit % 10))
    }
}
