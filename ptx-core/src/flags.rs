//! TSFlags: the target-specific bits that describe an opcode.

use core::fmt::Debug;
use core::marker::PhantomData;

use crate::member::HasFlags;
use crate::passes::Meaning;
use crate::passes::space::SpaceFlag;

/// A layout of TSFlags, declared with `#[ptx_instr(flags)]`. `()` is the layout with no field.
///
/// Only the attribute implements it, so it may gain items.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a layout of flags",
    note = "put `#[ptx_instr(flags)]` on a struct"
)]
pub trait Flags: Copy + Debug + Default + Eq + Send + Sync + 'static {
    /// Has an inherent `const fn __from_trusted_bits`, which no trait can promise.
    #[doc(hidden)]
    type Maker;

    /// The mask of each flag that has a meaning.
    #[doc(hidden)]
    const __MEANINGS: &'static [(Meaning, u64)] = &[];

    /// The flags that name an address space.
    #[doc(hidden)]
    const __SPACES: &'static [SpaceFlag] = &[];

    /// All fields as one integer.
    fn bits(self) -> u64;

    /// Reads [`bits`](Self::bits) back. `None` if a bit belongs to no field or a value is reserved.
    fn from_bits(bits: u64) -> Option<Self>;

    /// Whether a flag that has this meaning is set.
    #[inline]
    fn means(self, meaning: Meaning) -> bool {
        Self::__MEANINGS.iter().any(|&(its, mask)| its == meaning && self.bits() & mask != 0)
    }

    #[doc(hidden)]
    fn from_trusted_bits(bits: u64) -> Self;
}

/// Makes the flags of a set that has none.
pub struct NoFlags;

impl NoFlags {
    #[doc(hidden)]
    pub const fn __from_trusted_bits(_: u64) {}
}

impl Flags for () {
    type Maker = NoFlags;

    fn bits(self) -> u64 {
        0
    }

    fn from_bits(bits: u64) -> Option<Self> {
        (bits == 0).then_some(())
    }

    fn from_trusted_bits(_: u64) {}
}

/// Has a layout's fields as those of a struct, so that rustc reports and corrects a misspelt flag.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no flags to set",
    note = "name a struct with `#[ptx_instr(flags)]` in the option `flags = ..`"
)]
pub trait FlagFields {
    /// A struct of [`FlagField`]s.
    type Fields;
    /// Its one value.
    const FIELDS: Self::Fields;
}

/// Where a flag of type `T` lies.
pub struct FlagField<T> {
    mask: u64,
    too_wide: &'static str,
    value: PhantomData<T>,
}

impl<T> FlagField<T> {
    /// A field under `mask`, with the message for a value that does not fit.
    pub const fn new(mask: u64, too_wide: &'static str) -> Self {
        Self { mask, too_wide, value: PhantomData }
    }

    /// Replaces this field in `bits`. `_typed` is `value` before its cast, to have its type checked.
    #[track_caller]
    pub const fn set(&self, bits: u64, _typed: &T, value: u64) -> u64 {
        let shift = self.mask.trailing_zeros();
        assert!(value <= self.mask >> shift, "{}", self.too_wide);
        bits & !self.mask | value << shift
    }
}

/// Compiles if a set with the flags `Outer` can hold an instruction with the flags `Inner`.
pub const fn same_flags<Inner: HasFlags<Outer>, Outer>() {}
