//! How a printer writes.

use core::fmt;

/// How a [`Printer`](super::Printer) writes. Everything is off by default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Options {
    /// Whether registers and immediates are marked, as in `<reg:%r1>` and `<imm:42>`.
    pub markup: bool,
    /// Whether integer immediates are hexadecimal, as in `0x2a` and `-0x4`.
    pub hex_immediates: bool,
    /// Whether each instruction prints under its own name, and never as an alias.
    pub no_aliases: bool,
    /// The version of the target's assembly language, for text that depends on it. `None` is the
    /// newest.
    pub version: Option<Version>,
}

impl Options {
    /// The defaults.
    pub const fn new() -> Self {
        Self { markup: false, hex_immediates: false, no_aliases: false, version: None }
    }

    /// Sets [`markup`](field@Self::markup).
    #[must_use]
    pub const fn with_markup(self, markup: bool) -> Self {
        Self { markup, ..self }
    }

    /// Sets [`hex_immediates`](field@Self::hex_immediates).
    #[must_use]
    pub const fn with_hex_immediates(self, hex_immediates: bool) -> Self {
        Self { hex_immediates, ..self }
    }

    /// Sets [`no_aliases`](field@Self::no_aliases).
    #[must_use]
    pub const fn with_no_aliases(self, no_aliases: bool) -> Self {
        Self { no_aliases, ..self }
    }

    /// Sets [`version`](field@Self::version).
    #[must_use]
    pub const fn with_version(self, version: Version) -> Self {
        Self { version: Some(version), ..self }
    }
}

/// A version of an assembly language, such as PTX 7.8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    /// The number before the dot.
    pub major: u8,
    /// The number after it.
    pub minor: u8,
}

impl Version {
    /// The version `major.minor`.
    pub const fn new(major: u8, minor: u8) -> Self {
        Self { major, minor }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}", self.major, self.minor)
    }
}
