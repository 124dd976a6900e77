//! Loads and stores: single, and as vectors with cache hints.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::class::{bytes, in_memory};
use super::{Body, Pointer, Source, Stored, Var};
use crate::nvptx::isa::{CacheOp, Inst, L1Eviction, L2Eviction, Ld, PrefetchSize, St};
use crate::nvptx::module::FindingKind;
use crate::nvptx::{Address, Operand, Space, VectorSize};

/// How an access uses the caches. One that the access or the target lacks is a finding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Hints {
    is_read_only: bool,
    cache: Option<CacheOp>,
    l1: Option<L1Eviction>,
    l2: Option<L2Eviction>,
    prefetch: Option<PrefetchSize>,
    policy: Option<Var<u64>>,
}

impl Hints {
    /// None.
    pub const NONE: Self =
        Self { is_read_only: false, cache: None, l1: None, l2: None, prefetch: None, policy: None };
    /// `.nc`, CUDA's `__ldg`: a load of global memory that nothing writes while the kernel runs.
    pub const READ_ONLY: Self = Self { is_read_only: true, ..Self::NONE };

    /// Adds the caches to use, such as `.cg` for L2 alone.
    pub const fn with_cache(self, cache: CacheOp) -> Self {
        Self { cache: Some(cache), ..self }
    }

    /// Adds how soon L1 may evict the line.
    pub const fn with_l1(self, eviction: L1Eviction) -> Self {
        Self { l1: Some(eviction), ..self }
    }

    /// Adds how soon L2 may evict the line, for a vector of 32 bytes.
    pub const fn with_l2(self, eviction: L2Eviction) -> Self {
        Self { l2: Some(eviction), ..self }
    }

    /// Adds how much a load also brings into L2.
    pub const fn with_prefetch(self, size: PrefetchSize) -> Self {
        Self { prefetch: Some(size), ..self }
    }

    /// Adds a policy for L2, which `createpolicy` has made.
    pub const fn with_policy(self, policy: Var<u64>) -> Self {
        Self { policy: Some(policy), ..self }
    }
}

/// How many `T`s share a 32-bit word in a vector of `N`. Up to four have a register each.
const fn per_word<T: Stored, const N: usize>() -> usize {
    let size = bytes::<T>() as usize;
    assert!(N.is_power_of_two(), "the length of a vector must be a power of two");
    assert!(N * size <= 32, "a vector has at most 32 bytes");
    if N > 4 && size < 4 { 4 / size } else { 1 }
}

fn vector_size(len: usize) -> VectorSize {
    match len {
        1 => VectorSize::Scalar,
        2 => VectorSize::V2,
        4 => VectorSize::V4,
        _ => VectorSize::V8,
    }
}

impl<I: From<Inst>> Body<I> {
    /// `ld`.
    #[track_caller]
    pub fn ld<T: Stored>(&self, from: impl Pointer<T>) -> Var<T> {
        self.ld_vector::<T, 1>(from, Hints::NONE)[0]
    }

    /// `st`.
    #[track_caller]
    pub fn st<T: Stored>(&self, to: impl Pointer<T>, a: impl Source<T>) {
        self.store::<T>(self.access(to), self.operand(a), 1, Hints::NONE);
    }

    /// One `ld` of `N` elements, from an address that is aligned to all of them together.
    ///
    /// `N` is 1, 2, 4 or more, up to 16 bytes in all, or from sm_100 on up to 32.
    ///
    /// ```compile_fail,E0080
    /// # use ptx_core::nvptx::builder::{Builder, Hints};
    /// # Builder::new().kernel("k", |k| {
    /// let [x, y, z] = k.ld_vector(k.pointer::<f32>("data"), Hints::NONE);
    /// # });
    /// ```
    #[track_caller]
    pub fn ld_vector<T: Stored, const N: usize>(
        &self,
        from: impl Pointer<T>,
        hints: Hints,
    ) -> [Var<T>; N] {
        let (per_word, from, values) =
            (const { per_word::<T, N>() }, self.access(from), self.vars());
        if per_word == 1 {
            self.load(from, &values, hints);
            return values;
        }
        let words: Vec<Var<u32>> = values.chunks(per_word).map(|_| self.var()).collect();
        self.load(from, &words, hints);
        for (word, parts) in words.into_iter().zip(values.chunks(per_word)) {
            self.split(word, parts);
        }
        values
    }

    /// One `st` of `N` elements, as [`ld_vector`](Self::ld_vector) loads them.
    #[track_caller]
    pub fn st_vector<T: Stored, const N: usize>(
        &self,
        to: impl Pointer<T>,
        values: [Var<T>; N],
        hints: Hints,
    ) {
        let (per_word, to) = (const { per_word::<T, N>() }, self.access(to));
        if per_word == 1 {
            return self.store::<T>(to, self.alone_or_vector(&values), N, hints);
        }
        let mut words: Vec<Var<u32>> = Vec::new();
        for parts in values.chunks(per_word) {
            words.push(self.join(parts));
        }
        self.store::<u32>(to, self.vector(&words), words.len(), hints);
    }

    #[track_caller]
    fn load<T: Stored>(&self, (address, space): (Address, Space), into: &[Var<T>], hints: Hints) {
        let load = Ld::new(in_memory::<T>(), self.alone_or_vector(into), address);
        let Hints { is_read_only: nc, cache, l1, l2, prefetch, .. } = hints;
        let (vector, policy) = (vector_size(into.len()), self.policy(hints));
        self.emit(Ld { space, vector, nc, cache, l1, l2, prefetch, policy, ..load });
    }

    #[track_caller]
    fn store<T: Stored>(&self, to: (Address, Space), values: Operand, len: usize, hints: Hints) {
        let ((address, space), Hints { is_read_only, cache, l1, l2, prefetch, .. }) = (to, hints);
        if is_read_only || prefetch.is_some() {
            self.report(FindingKind::Modifier, "only a load can be read-only or prefetch");
        }
        if space.base() == Space::Param {
            self.report(FindingKind::Operand, "a parameter can only be read");
        }
        let store = St::new(in_memory::<T>(), address, values);
        let (vector, policy) = (vector_size(len), self.policy(hints));
        self.emit(St { space, vector, cache, l1, l2, policy, ..store });
    }

    #[track_caller]
    fn alone_or_vector<T: Stored>(&self, values: &[Var<T>]) -> Operand {
        if let [alone] = *values { self.operand(alone) } else { self.vector(values) }
    }

    #[track_caller]
    fn policy(&self, hints: Hints) -> Option<Box<Operand>> {
        Some(self.register(hints.policy?).into())
    }
}
