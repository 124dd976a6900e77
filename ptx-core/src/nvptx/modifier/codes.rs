//! The modifiers that LLVM's NVPTX back end passes as numbers.

use core::fmt;
use core::str::FromStr;

use super::{Compare, Rounding, Space, Type, VectorSize};
use crate::nvptx::NEWEST_VERSION;
use crate::parse::{Mismatch, Parse, ParseError, Parser};
use crate::print::{Print, Printer, TokenKind, Version};
use crate::ptx_instr;

/// The modifiers of `cvt`, packed as LLVM packs them.
///
/// ```
/// use ptx_core::nvptx::{CvtMode, Rounding};
///
/// let mode = CvtMode { ftz: true, ..Rounding::Rn.into() };
/// assert_eq!((mode.to_string().as_str(), mode.to_bits()), (".rn.ftz", 0x15));
/// ```
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CvtMode {
    /// How the result is rounded.
    #[ptx_instr(bits(3:0))]
    pub rounding: Rounding,
    /// Whether subnormal numbers become zero.
    #[ptx_instr(bits(4))]
    pub ftz: bool,
    /// Whether the result is clamped to its range.
    #[ptx_instr(bits(5))]
    pub sat: bool,
    /// Whether a negative result becomes zero.
    #[ptx_instr(bits(6))]
    pub relu: bool,
}

impl From<Rounding> for CvtMode {
    fn from(rounding: Rounding) -> Self {
        Self { rounding, ..Self::default() }
    }
}

/// The two types of `cvt`, as in `.f32.s32`.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CvtTypes {
    /// The type of the result.
    pub dst: Type,
    /// The type of the source.
    pub src: Type,
}

/// The modifiers of `set` and `setp`, packed as LLVM packs them.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CmpMode {
    /// The comparison.
    #[ptx_instr(bits(7:0))]
    pub compare: Compare,
    /// Whether subnormal numbers count as zero.
    #[ptx_instr(bits(8))]
    pub ftz: bool,
}

impl From<Compare> for CmpMode {
    fn from(compare: Compare) -> Self {
        Self { compare, ftz: false }
    }
}

/// The modifiers of `ld` and `st`, as in `.volatile.global.v2.f32`.
///
/// LLVM passes the parts as separate numbers. Each has the same number here, in its own bits.
#[ptx_instr(modifier, "<volatile?.volatile><space><vector>.<sign><width>")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LdStCode {
    /// Whether the access is neither dropped nor merged.
    #[ptx_instr(bits(0))]
    pub volatile: bool,
    /// Where it goes.
    #[ptx_instr(space, bits(7:4))]
    pub space: Space,
    /// How many elements it has.
    #[ptx_instr(bits(11:8))]
    pub vector: VectorSize,
    /// The letter of their type.
    #[ptx_instr(bits(13:12))]
    pub sign: Sign,
    /// The number of their type.
    #[ptx_instr(bits(23:16))]
    pub width: Width,
}

impl LdStCode {
    /// An access to one element that is not volatile.
    pub const fn new(space: Space, sign: Sign, width: Width) -> Self {
        Self { volatile: false, space, vector: VectorSize::Scalar, sign, width }
    }
}

/// The letter of the type in a [`LdStCode`].
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sign {
    /// An unsigned integer.
    #[ptx_instr("u")]
    Unsigned,
    /// A signed integer.
    #[ptx_instr("s")]
    Signed,
    /// A float.
    #[ptx_instr("f")]
    Float,
    /// Untyped bits.
    #[ptx_instr("b")]
    Untyped,
}

/// The number of the type in a [`LdStCode`].
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Width {
    /// 8 bits.
    #[ptx_instr("8")]
    W8 = 8,
    /// 16 bits.
    #[ptx_instr("16")]
    W16 = 16,
    /// 32 bits.
    #[ptx_instr("32")]
    W32 = 32,
    /// 64 bits.
    #[ptx_instr("64")]
    W64 = 64,
    /// 128 bits.
    #[ptx_instr("128")]
    W128 = 128,
}

/// A part of a matrix instruction that depends on the printer's
/// [`version`](field@crate::print::Options::version).
///
/// ```
/// use ptx_core::nvptx::MmaCode;
/// use ptx_core::print::{Options, Printer, Version};
///
/// let mut text = String::new();
/// Printer::new(&mut text)
///     .options(Options::new().with_version(Version::new(6, 1)))
///     .modifier(&MmaCode::Aligned)
///     .modifier(&MmaCode::Version)
///     .finish()?;
/// assert_eq!(text, "61");
/// assert_eq!(MmaCode::Aligned.to_string(), ".aligned");
/// # Ok::<(), ptx_core::print::PrintError>(())
/// ```
#[ptx_instr(data)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MmaCode {
    /// The version as a number: `63` for PTX 6.3.
    Version,
    /// `.aligned` from PTX 6.3 on, and nothing before.
    Aligned,
}

/// The texts of [`MmaCode::Aligned`].
#[ptx_instr(modifier)]
enum Alignment {
    #[ptx_instr("")]
    Implicit,
    Aligned,
}

impl Print for MmaCode {
    fn print(&self, printer: &mut Printer<'_>) {
        let version = printer.current_options().version.unwrap_or(NEWEST_VERSION);
        match self {
            Self::Version => {
                let number = u32::from(version.major) * 10 + u32::from(version.minor);
                printer.formatted(TokenKind::Modifier, format_args!("{number}"));
            }
            Self::Aligned if version >= Version::new(6, 3) => Alignment::Aligned.print(printer),
            Self::Aligned => {}
        }
    }
}

impl Parse for MmaCode {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        if parser.take_while(|byte| byte.is_ascii_digit()).is_empty() {
            Alignment::parse(parser).map(|_| Self::Aligned)
        } else {
            Ok(Self::Version)
        }
    }
}

impl fmt::Display for MmaCode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::print::display(self, formatter)
    }
}

impl FromStr for MmaCode {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        crate::parse::value(text)
    }
}
