//! The registers that PTX predefines.

use super::{Component, Reg};
use crate::nvptx::Type;
use crate::ptx_instr;

/// Each row: the variant, its text, its type, the first PTX version and target, and its doc.
macro_rules! special_registers {
    ($($name:ident $text:tt $ty:ident ($major:tt, $minor:tt) $sm:tt $doc:tt;)*) => {
        /// A read-only register that needs no declaration.
        #[ptx_instr(register)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum SpecialReg {$(
            #[doc = $doc]
            #[ptx_instr($text)]
            $name,
        )*}

        impl SpecialReg {
            /// Its type, or that of each component.
            pub const fn ty(self) -> Type {
                [$(Type::$ty),*][self as usize]
            }

            pub(super) fn called(name: &str) -> Option<Self> {
                match name {
                    $($text => Some(Self::$name),)*
                    _ => None,
                }
            }

            #[cfg(feature = "nvptx-isa")]
            pub(crate) fn needs(self) -> crate::nvptx::rules::Needs {
                static FIRST: &[(u8, u8, u16)] = &[$(($major, $minor, $sm)),*];
                let (major, minor, sm) = FIRST[self as usize];
                crate::nvptx::rules::ptx(major, minor).sm(sm)
            }
        }
    };
}

// Stored bytes hold positions in this table: append only.
special_registers! {
    Tid "%tid" U32 (1, 0) 10 "The thread's index in its block.";
    Ntid "%ntid" U32 (1, 0) 10 "The size of a block.";
    Ctaid "%ctaid" U32 (1, 0) 10 "The block's index in the grid.";
    Nctaid "%nctaid" U32 (1, 0) 10 "The size of the grid, in blocks.";
    Laneid "%laneid" U32 (1, 3) 10 "The thread's index in its warp.";
    WarpSz "WARP_SZ" U32 (1, 0) 10 "The number of threads in a warp: the constant 32.";
    Warpid "%warpid" U32 (1, 3) 10 "The slot that the warp runs in now.";
    Nwarpid "%nwarpid" U32 (2, 0) 20 "The bound on `%warpid`.";
    Smid "%smid" U32 (1, 3) 10 "The multiprocessor that the thread runs on now.";
    Nsmid "%nsmid" U32 (2, 0) 20 "The bound on `%smid`.";
    Gridid "%gridid" U64 (1, 0) 10 "The number of the launch.";
    LanemaskEq "%lanemask_eq" U32 (2, 0) 20 "This thread's lane, as a mask.";
    LanemaskLe "%lanemask_le" U32 (2, 0) 20 "The lanes up to this thread's, as a mask.";
    LanemaskLt "%lanemask_lt" U32 (2, 0) 20 "The lanes below this thread's, as a mask.";
    LanemaskGe "%lanemask_ge" U32 (2, 0) 20 "The lanes from this thread's on, as a mask.";
    LanemaskGt "%lanemask_gt" U32 (2, 0) 20 "The lanes above this thread's, as a mask.";
    Clock "%clock" U32 (1, 0) 10 "The low half of the cycle counter.";
    ClockHi "%clock_hi" U32 (5, 0) 20 "The high half of the cycle counter.";
    Clock64 "%clock64" U64 (2, 0) 20 "The cycle counter.";
    Globaltimer "%globaltimer" U64 (3, 1) 30 "A timer in nanoseconds.";
    GlobaltimerLo "%globaltimer_lo" U32 (3, 1) 30 "The low half of `%globaltimer`.";
    GlobaltimerHi "%globaltimer_hi" U32 (3, 1) 30 "The high half of `%globaltimer`.";
    Clusterid "%clusterid" U32 (7, 8) 90 "The cluster's index in the grid.";
    Nclusterid "%nclusterid" U32 (7, 8) 90 "The size of the grid, in clusters.";
    ClusterCtaid "%cluster_ctaid" U32 (7, 8) 90 "The block's index in its cluster.";
    ClusterNctaid "%cluster_nctaid" U32 (7, 8) 90 "The size of a cluster.";
    ClusterCtarank "%cluster_ctarank" U32 (7, 8) 90 "The block's flat index in its cluster.";
    ClusterNctarank "%cluster_nctarank" U32 (7, 8) 90 "The number of blocks in a cluster.";
    IsExplicitCluster "%is_explicit_cluster" Pred (7, 8) 90 "Whether the launch asked for clusters.";
    TotalSmemSize "%total_smem_size" U32 (4, 1) 20 "The block's shared memory, in bytes.";
    DynamicSmemSize "%dynamic_smem_size" U32 (4, 1) 20 "The shared memory that the launch added.";
    AggrSmemSize "%aggr_smem_size" U32 (8, 1) 90 "The block's shared memory with the reserved part.";
    ReservedSmemOffsetBegin "%reserved_smem_offset_begin" U32 (7, 6) 80 "Where the reserved shared memory starts.";
    ReservedSmemOffsetEnd "%reserved_smem_offset_end" U32 (7, 6) 80 "Where it ends.";
    ReservedSmemOffsetCap "%reserved_smem_offset_cap" U32 (7, 6) 80 "How large it can be.";
    ReservedSmemOffset0 "%reserved_smem_offset_0" U32 (7, 6) 80 "A place in it.";
    ReservedSmemOffset1 "%reserved_smem_offset_1" U32 (7, 6) 80 "Another place in it.";
    CurrentGraphExec "%current_graph_exec" U64 (8, 0) 50 "The device graph that is running.";
    LocalityDomainId "%locality_domain_id" U32 (9, 5) 100 "The multiprocessor's locality domain.";
    LocalityDomainSupplementalSm "%locality_domain_supplemental_sm" U32 (9, 5) 100 "Whether it is a supplemental one.";
    Perctamemoryoffset "%perctamemoryoffset" U64 (9, 4) 80 "Where the memory of `.minperctamemory` starts.";
    Perctamemorysize "%perctamemorysize" U32 (9, 4) 80 "The size of that memory.";
    Stackend "%stackend" U32 (6, 4) 50 "The end of the stack.";
    StackinitEntry "%stackinit_entry" U32 (6, 4) 50 "The stack pointer at the kernel's entry.";
    Pm0 "%pm0" U32 (1, 3) 10 "Performance counter 0.";
    Pm1 "%pm1" U32 (1, 3) 10 "Performance counter 1.";
    Pm2 "%pm2" U32 (1, 3) 10 "Performance counter 2.";
    Pm3 "%pm3" U32 (1, 3) 10 "Performance counter 3.";
    Pm4 "%pm4" U32 (3, 0) 20 "Performance counter 4.";
    Pm5 "%pm5" U32 (3, 0) 20 "Performance counter 5.";
    Pm6 "%pm6" U32 (3, 0) 20 "Performance counter 6.";
    Pm7 "%pm7" U32 (3, 0) 20 "Performance counter 7.";
    Pm0Wide "%pm0_64" U64 (4, 0) 50 "Performance counter 0, in 64 bits.";
    Pm1Wide "%pm1_64" U64 (4, 0) 50 "Performance counter 1, in 64 bits.";
    Pm2Wide "%pm2_64" U64 (4, 0) 50 "Performance counter 2, in 64 bits.";
    Pm3Wide "%pm3_64" U64 (4, 0) 50 "Performance counter 3, in 64 bits.";
    Pm4Wide "%pm4_64" U64 (4, 0) 50 "Performance counter 4, in 64 bits.";
    Pm5Wide "%pm5_64" U64 (4, 0) 50 "Performance counter 5, in 64 bits.";
    Pm6Wide "%pm6_64" U64 (4, 0) 50 "Performance counter 6, in 64 bits.";
    Pm7Wide "%pm7_64" U64 (4, 0) 50 "Performance counter 7, in 64 bits.";
    Envreg0 "%envreg0" U32 (1, 0) 10 "Driver value 0.";
    Envreg1 "%envreg1" U32 (1, 0) 10 "Driver value 1.";
    Envreg2 "%envreg2" U32 (1, 0) 10 "Driver value 2.";
    Envreg3 "%envreg3" U32 (1, 0) 10 "Driver value 3.";
    Envreg4 "%envreg4" U32 (1, 0) 10 "Driver value 4.";
    Envreg5 "%envreg5" U32 (1, 0) 10 "Driver value 5.";
    Envreg6 "%envreg6" U32 (1, 0) 10 "Driver value 6.";
    Envreg7 "%envreg7" U32 (1, 0) 10 "Driver value 7.";
    Envreg8 "%envreg8" U32 (1, 0) 10 "Driver value 8.";
    Envreg9 "%envreg9" U32 (1, 0) 10 "Driver value 9.";
    Envreg10 "%envreg10" U32 (1, 0) 10 "Driver value 10.";
    Envreg11 "%envreg11" U32 (1, 0) 10 "Driver value 11.";
    Envreg12 "%envreg12" U32 (1, 0) 10 "Driver value 12.";
    Envreg13 "%envreg13" U32 (1, 0) 10 "Driver value 13.";
    Envreg14 "%envreg14" U32 (1, 0) 10 "Driver value 14.";
    Envreg15 "%envreg15" U32 (1, 0) 10 "Driver value 15.";
    Envreg16 "%envreg16" U32 (1, 0) 10 "Driver value 16.";
    Envreg17 "%envreg17" U32 (1, 0) 10 "Driver value 17.";
    Envreg18 "%envreg18" U32 (1, 0) 10 "Driver value 18.";
    Envreg19 "%envreg19" U32 (1, 0) 10 "Driver value 19.";
    Envreg20 "%envreg20" U32 (1, 0) 10 "Driver value 20.";
    Envreg21 "%envreg21" U32 (1, 0) 10 "Driver value 21.";
    Envreg22 "%envreg22" U32 (1, 0) 10 "Driver value 22.";
    Envreg23 "%envreg23" U32 (1, 0) 10 "Driver value 23.";
    Envreg24 "%envreg24" U32 (1, 0) 10 "Driver value 24.";
    Envreg25 "%envreg25" U32 (1, 0) 10 "Driver value 25.";
    Envreg26 "%envreg26" U32 (1, 0) 10 "Driver value 26.";
    Envreg27 "%envreg27" U32 (1, 0) 10 "Driver value 27.";
    Envreg28 "%envreg28" U32 (1, 0) 10 "Driver value 28.";
    Envreg29 "%envreg29" U32 (1, 0) 10 "Driver value 29.";
    Envreg30 "%envreg30" U32 (1, 0) 10 "Driver value 30.";
    Envreg31 "%envreg31" U32 (1, 0) 10 "Driver value 31.";
}

impl SpecialReg {
    /// Whether it has the components `.x`, `.y` and `.z`, and an unused `.w`.
    pub const fn is_vector(self) -> bool {
        use SpecialReg::{
            ClusterCtaid, ClusterNctaid, Clusterid, Ctaid, Nclusterid, Nctaid, Ntid, Tid,
        };
        matches!(
            self,
            Tid | Ntid | Ctaid | Nctaid | Clusterid | Nclusterid | ClusterCtaid | ClusterNctaid
        )
    }

    /// Its first component.
    pub fn x(self) -> Reg {
        Reg::from(self).with_component(Component::X)
    }

    /// Its second component.
    pub fn y(self) -> Reg {
        Reg::from(self).with_component(Component::Y)
    }

    /// Its third component.
    pub fn z(self) -> Reg {
        Reg::from(self).with_component(Component::Z)
    }
}
