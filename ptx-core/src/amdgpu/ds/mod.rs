//! DS: access to the local data share, or with `gds` to the global one.

mod formats;
mod opcodes;
mod swizzle;

pub use formats::{
    DsAtomic, DsAtomicPair, DsAtomicPairRtn, DsAtomicRtn, DsAtomicSrc2, DsCounter, DsExchange2,
    DsNop, DsOrderedCount, DsPermute, DsRead, DsRead2, DsSwizzle, DsWrite, DsWrite2, GwsSignal,
    GwsValue,
};
pub use opcodes::{Ds, DsOpcode};
pub use swizzle::Swizzle;
