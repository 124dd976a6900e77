//! What the caller can choose about reading.

/// How a [`Module`](crate::nvptx::module::Module) is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ParseOptions {
    /// Whether an instruction that the set cannot read becomes an [`Opaque`](crate::nvptx::module::Opaque)
    /// statement, and not an error. Off by default, since it also hides typing mistakes.
    pub keep_unknown: bool,
    /// After how many errors reading stops. 100 by default.
    pub max_errors: usize,
}

impl ParseOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self { keep_unknown: false, max_errors: 100 }
    }

    /// Sets [`keep_unknown`](field@Self::keep_unknown).
    #[must_use]
    pub const fn with_keep_unknown(self, keep_unknown: bool) -> Self {
        Self { keep_unknown, ..self }
    }

    /// Sets [`max_errors`](field@Self::max_errors).
    #[must_use]
    pub const fn with_max_errors(self, max_errors: usize) -> Self {
        Self { max_errors, ..self }
    }
}

impl Default for ParseOptions {
    fn default() -> Self {
        Self::new()
    }
}
