//! The GPUs that a module can be written for.

use core::fmt;
use core::str::FromStr;

use super::operand::continues_name;
use super::rules::Scope;
use super::{NvptxFlags, Reg, Space, Type};
use crate::parse::{Mismatch, Parse, ParseError, Parser};
use crate::print::{Print, Printer, TokenKind, Version};
use crate::reflect::Spellings;
use crate::{Isa, Spelled, ptx_instr};

/// The options that PTX instructions share: `#[ptx_instr(isa = Ptx)]`.
#[derive(Clone, Copy, Debug)]
pub enum Ptx {}

impl Isa for Ptx {
    type Flags = NvptxFlags;
    type Context = Scope;
    type Register = Reg;

    const ORDERED: &'static [&'static Spellings] = &[Type::SPELLINGS, Space::SPELLINGS];
}

/// The architecture in a `.target` directive, such as `sm_90a`.
///
/// Any number is a target, so that a module for a later GPU can be read. `compute_90` reads as `sm_90`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Target {
    number: u16,
    suffix: TargetSuffix,
}

/// How closely a [`Target`] binds code to one GPU. Each offers all features of those before it.
#[ptx_instr(data)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum TargetSuffix {
    /// None: the code runs on every later GPU.
    Plain,
    /// `f`: it runs on the later GPUs of the same family.
    Family,
    /// `a`: it runs on this GPU only.
    Arch,
}

/// Each row: a target, and the first version of PTX that has it.
macro_rules! known_targets {
    ($($kind:ident($number:literal) $major:literal $minor:literal,)*) => {
        /// The targets that [`NEWEST_VERSION`](super::NEWEST_VERSION) knows, in ascending order.
        pub const ALL: &'static [Self] = &[$(Self::$kind($number)),*];
        const SINCE: &'static [Version] = &[$(Version::new($major, $minor)),*];
    };
}

impl Target {
    known_targets! {
        sm(10) 1 0, sm(11) 1 0, sm(12) 1 2, sm(13) 1 2,
        sm(20) 2 0, sm(21) 2 0,
        sm(30) 3 0, sm(32) 4 0, sm(35) 3 1, sm(37) 4 1,
        sm(50) 4 0, sm(52) 4 1, sm(53) 4 2,
        sm(60) 5 0, sm(61) 5 0, sm(62) 5 0,
        sm(70) 5 1, sm(72) 6 1, sm(75) 6 3,
        sm(80) 7 0, sm(82) 6 2, sm(86) 7 1, sm(87) 7 4, sm(88) 9 0, sm(89) 7 8,
        sm(90) 7 8, arch(90) 8 0,
        sm(100) 8 6, family(100) 8 8, arch(100) 8 6,
        sm(101) 8 6, family(101) 8 8, arch(101) 8 6,
        sm(103) 8 8, family(103) 8 8, arch(103) 8 8,
        sm(107) 9 4, family(107) 9 4, arch(107) 9 4,
        sm(110) 9 0, family(110) 9 0, arch(110) 9 0,
        sm(120) 8 7, family(120) 8 8, arch(120) 8 7,
        sm(121) 8 8, family(121) 8 8, arch(121) 8 8,
    }

    /// `sm_90`, for 90.
    pub const fn sm(number: u16) -> Self {
        Self { number, suffix: TargetSuffix::Plain }
    }

    /// `sm_100f`, for 100.
    pub const fn family(number: u16) -> Self {
        Self { number, suffix: TargetSuffix::Family }
    }

    /// `sm_90a`, for 90.
    pub const fn arch(number: u16) -> Self {
        Self { number, suffix: TargetSuffix::Arch }
    }

    /// The number after `sm_`.
    pub const fn number(self) -> u16 {
        self.number
    }

    /// The letter after the number.
    pub const fn suffix(self) -> TargetSuffix {
        self.suffix
    }

    /// The first version of PTX in which ptxas takes this target. `None` if it is not in [`ALL`](Self::ALL).
    pub fn since(self) -> Option<Version> {
        self.position().map(|position| Self::SINCE[position])
    }

    /// Whether code that was written for `other` is legal under this target too.
    ///
    /// ```
    /// use ptx_core::nvptx::Target;
    ///
    /// assert!(Target::arch(103).runs_code_for(Target::family(100)));
    /// assert!(!Target::sm(100).runs_code_for(Target::arch(90)));
    /// ```
    #[inline]
    pub fn runs_code_for(self, other: Self) -> bool {
        let (own, its) = (self.chip(), other.chip());
        self.suffix >= other.suffix
            && match other.suffix {
                TargetSuffix::Plain => own >= its,
                TargetSuffix::Family => own >= its && own / 10 == its / 10,
                TargetSuffix::Arch => own == its,
            }
    }

    /// The GPU's present number: PTX 9.0 renamed `sm_101` to `sm_110`.
    pub(super) const fn chip(self) -> u16 {
        if self.number == 101 { 110 } else { self.number }
    }

    /// Where it stands in [`ALL`](Self::ALL).
    pub(super) fn position(self) -> Option<usize> {
        Self::ALL.binary_search(&self).ok()
    }
}

impl Print for Target {
    fn print(&self, printer: &mut Printer<'_>) {
        let suffix = match self.suffix {
            TargetSuffix::Plain => "",
            TargetSuffix::Family => "f",
            TargetSuffix::Arch => "a",
        };
        printer.formatted(TokenKind::Keyword, format_args!("sm_{}{suffix}", self.number));
    }
}

impl Parse for Target {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        let start = parser.position();
        let has_prefix = parser.eat("sm_") || parser.eat("compute_");
        let digits = core::str::from_utf8(parser.take_while(|byte| byte.is_ascii_digit()));
        let number = digits.ok().filter(|_| has_prefix).and_then(|digits| digits.parse().ok());
        match (number, parser.take_while(continues_name)) {
            (Some(number), b"") => Ok(Self::sm(number)),
            (Some(number), b"f") => Ok(Self::family(number)),
            (Some(number), b"a") => Ok(Self::arch(number)),
            _ => {
                parser.seek(start);
                Err(parser.expected("a target such as `sm_90a`"))
            }
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::print::display(self, formatter)
    }
}

impl FromStr for Target {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        crate::parse::value(text)
    }
}
