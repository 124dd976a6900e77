//! Copies from global to shared memory that go on while the thread does. They need sm_80.

use super::class::bytes;
use super::{Body, Pointer, Source, Stored};
use crate::nvptx::isa::{CacheOp, CopySpace, CpAsync, CpAsyncCommitGroup, CpAsyncWaitGroup, Inst};
use crate::nvptx::{Imm, Space};

impl<I: From<Inst>> Body<I> {
    /// `cp.async`: starts a copy of `len` elements from global to shared memory.
    ///
    /// They must make 4, 8 or 16 bytes, to which both addresses are aligned. 16 bytes bypass L1.
    #[track_caller]
    pub fn cp_async<T: Stored>(&self, to: impl Pointer<T>, from: impl Pointer<T>, len: u32) {
        self.emit(self.copy(to, from, len));
    }

    /// As [`cp_async`](Self::cp_async), but it reads only the first `valid` elements, at most `len`,
    /// and writes zeros for the others. That suits the edge of a matrix.
    #[track_caller]
    pub fn cp_async_padded<T: Stored>(
        &self,
        to: impl Pointer<T>,
        from: impl Pointer<T>,
        len: u32,
        valid: impl Source<u32>,
    ) {
        let read = self.mul::<u32>(self.min::<u32>(valid, len), bytes::<T>());
        self.emit(self.copy(to, from, len).with_read(read));
    }

    #[track_caller]
    fn copy<T: Stored>(&self, to: impl Pointer<T>, from: impl Pointer<T>, len: u32) -> CpAsync {
        let to = self.in_space(to.pointer(), Space::Shared);
        let from = self.in_space(from.pointer(), Space::Global);
        let size = i64::from(len) * i64::from(bytes::<T>());
        let cache = if size == 16 { CacheOp::Cg } else { CacheOp::Ca };
        CpAsync::new(cache, CopySpace::Shared, to, from, Imm(size))
    }

    /// `cp.async.commit_group`: makes a group of the thread's copies since the last.
    #[track_caller]
    pub fn cp_async_commit(&self) {
        self.emit(CpAsyncCommitGroup::new());
    }

    /// `cp.async.wait_group`: waits for all of the thread's groups but the latest `pending`. Other
    /// threads see the data after a [`bar_sync`](Self::bar_sync).
    #[track_caller]
    pub fn cp_async_wait(&self, pending: u32) {
        self.emit(CpAsyncWaitGroup::new(Imm(pending.into())));
    }
}
