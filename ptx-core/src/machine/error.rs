use alloc::format;
use alloc::string::String;
use core::fmt;
use core::ops::RangeInclusive;

use super::numbers::describe;

/// Why an instruction has no machine code.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AssembleError {
    /// A value does not fit its field, or is not a multiple of the field's scale.
    #[non_exhaustive]
    OutOfRange {
        /// The field's name.
        field: &'static str,
        /// The value.
        value: i128,
        /// The least that fits.
        min: i128,
        /// The most that fits.
        max: i128,
        /// What the value must be a multiple of.
        scale: u32,
    },
    /// A value is outside its field's `range`.
    #[non_exhaustive]
    Excluded {
        /// The field's name.
        field: &'static str,
        /// The value.
        value: i128,
        /// What the field takes.
        allowed: &'static [RangeInclusive<i128>],
    },
    /// The operands give the bits of another instruction, which lies `inside` this one.
    #[non_exhaustive]
    Taken {
        /// That instruction's mnemonic.
        by: &'static str,
    },
    /// A field's type refused the value.
    #[non_exhaustive]
    BadValue {
        /// The field's name.
        field: &'static str,
        /// The type's reason.
        reason: String,
    },
    /// The processor lacks the instruction, or a field that is set.
    #[non_exhaustive]
    Unavailable {
        /// The mnemonic, or the field's name.
        what: &'static str,
        /// The processor's name.
        cpu: &'static str,
    },
    /// The instruction's `ensure` or a `one_of` refused it, for this reason.
    Malformed(String),
}

impl fmt::Display for AssembleError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfRange { field, value, min, max, scale } => {
                write!(formatter, "{} is {value}, but must be ", subject(field))?;
                if value % i128::from(*scale) != 0 {
                    write!(formatter, "a multiple of {scale} ")?;
                }
                write!(formatter, "from {min} to {max}")
            }
            Self::Excluded { field, value, allowed } => {
                let allowed = describe(allowed, |number| number);
                write!(formatter, "{} is {value}, but must be {allowed}", subject(field))
            }
            Self::Taken { by } => write!(formatter, "these operands give the bits of `{by}`"),
            Self::BadValue { field, reason } if is_position(field) => formatter.write_str(reason),
            Self::BadValue { field, reason } => write!(formatter, "`{field}`: {reason}"),
            Self::Unavailable { what, cpu } => write!(formatter, "{cpu} has no `{what}`"),
            Self::Malformed(reason) => formatter.write_str(reason),
        }
    }
}

impl core::error::Error for AssembleError {}

/// Whether `field` is one of a tuple. In a message, its name would read as a value.
pub(super) fn is_position(field: &str) -> bool {
    field.starts_with(|first: char| first.is_ascii_digit())
}

fn subject(field: &str) -> String {
    if is_position(field) { "the value".into() } else { format!("`{field}`") }
}

/// Why bytes are no instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DisassembleError {
    /// The bytes end inside an instruction.
    #[non_exhaustive]
    Truncated {
        /// How many the shortest instruction that starts like this takes.
        needed: usize,
        /// How many there are.
        found: usize,
    },
    /// No instruction has these fixed bits.
    UnknownOpcode,
    /// Bits that belong to no field are set.
    #[non_exhaustive]
    StrayBits {
        /// The instruction that the other bits select.
        mnemonic: &'static str,
        /// Those bits, in their places in the word.
        bits: u128,
    },
    /// A field holds a number that is no value of its type.
    #[non_exhaustive]
    Reserved {
        /// The field's name.
        field: &'static str,
        /// The number, scaled.
        value: i128,
    },
    /// The instruction's `ensure` or a `one_of` refused it, for this reason.
    Malformed(String),
}

impl fmt::Display for DisassembleError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Truncated { needed, found } => {
                let plural = if *needed == 1 { "" } else { "s" };
                write!(formatter, "the instruction needs {needed} byte{plural}, but ")?;
                match found {
                    0 => formatter.write_str("none are left"),
                    1 => formatter.write_str("only 1 is left"),
                    _ => write!(formatter, "only {found} are left"),
                }
            }
            Self::UnknownOpcode => formatter.write_str("unknown opcode"),
            Self::StrayBits { mnemonic, bits } => {
                write!(formatter, "`{mnemonic}` has no field for the bits {bits:#x}")
            }
            Self::Reserved { field, value } if is_position(field) => {
                write!(formatter, "the value {value} is reserved")
            }
            Self::Reserved { field, value } => {
                write!(formatter, "the value {value} is reserved in `{field}`")
            }
            Self::Malformed(reason) => formatter.write_str(reason),
        }
    }
}

impl core::error::Error for DisassembleError {}
