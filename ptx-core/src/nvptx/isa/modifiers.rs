//! The modifiers that instructions of several chapters have.

use crate::ptx_instr;

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// How a load or a store uses the caches.
    #[ptx_instr(modifier)]
    pub enum CacheOp {
        /// Keeps the data in every level.
        Ca,
        /// Keeps it in L2 only.
        Cg,
        /// Expects it to be used once.
        Cs,
        /// Marks its last use.
        Lu,
        /// Fetches it again, even if it is cached.
        Cv,
        /// Writes back.
        Wb,
        /// Writes through to memory.
        Wt,
    }

    /// How soon L2 gives up a line.
    #[ptx_instr(modifier, ".L2::evict_<self>")]
    pub enum L2Eviction {
        /// As soon as any other.
        Normal,
        /// Before others.
        First,
        /// After others.
        Last,
        /// As it would have anyway.
        Unchanged,
    }

    /// How much an access also brings into L2.
    #[ptx_instr(modifier)]
    pub enum PrefetchSize {
        /// 64 bytes.
        #[ptx_instr(".L2::64B")]
        Bytes64,
        /// 128 bytes.
        #[ptx_instr(".L2::128B")]
        Bytes128,
        /// 256 bytes.
        #[ptx_instr(".L2::256B")]
        Bytes256,
    }

    /// How an atomic or a reduction combines two values.
    #[ptx_instr(modifier)]
    pub enum ReduceOp {
        /// The sum.
        Add,
        /// The lesser.
        Min,
        /// The greater.
        Max,
        /// Bitwise and.
        And,
        /// Bitwise or.
        Or,
        /// Bitwise exclusive or.
        Xor,
        /// Counts up, and wraps to 0 at the operand.
        Inc,
        /// Counts down, and wraps to the operand at 0.
        Dec,
        /// Replaces the value.
        Exch,
    }

    /// How many blocks take part in a tensor-core operation or its copies.
    #[ptx_instr(modifier)]
    pub enum CtaGroup {
        /// This block alone.
        #[ptx_instr(".cta_group::1")]
        One,
        /// This block and its peer.
        #[ptx_instr(".cta_group::2")]
        Two,
    }
}
