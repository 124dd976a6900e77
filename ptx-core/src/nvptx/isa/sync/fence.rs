//! Fences: they order a thread's memory accesses, within one proxy or between two.

use crate::ptx_instr;

#[ptx_instr(family = crate::nvptx::isa::common, flags(is_fence, has_side_effects))]
pub mod family {
    /// The threads that `membar` orders accesses for.
    #[ptx_instr(modifier)]
    pub enum MembarLevel {
        /// Those of the block.
        Cta,
        /// Those of the device.
        Gl,
        /// Those of all devices, and the host.
        #[ptx_instr(requires = ptx(2, 0).sm(20))]
        Sys,
    }

    /// The only accesses that a fence or a wait covers.
    #[ptx_instr(modifier, ".sync_restrict::<self>")]
    #[rustfmt::skip]
    pub enum SyncRestrict {
        /// Those to the block's shared memory.
        #[ptx_instr(".sync_restrict::shared::cta", requires = ptx(8, 6).sm(90))] SharedCta,
        /// Those to the cluster's shared memory.
        #[ptx_instr(".sync_restrict::shared::cluster", requires = ptx(8, 6).sm(90))] SharedCluster,
        /// Reads of the cluster's shared memory.
        #[ptx_instr(".sync_restrict::shared::cluster::read", requires = ptx(9, 4).sm(90))] SharedClusterRead,
        /// Those of the asynchronous proxy.
        #[ptx_instr(".sync_restrict::proxy::async", requires = ptx(9, 5).sm(90))] ProxyAsync,
        /// Reads.
        #[ptx_instr(requires = ptx(9, 5).sm(90))] Read,
        /// Reads, in the spelling that PTX 9.5 deprecates.
        Reads,
    }

    /// The ways of reaching memory that a proxy fence stands between.
    #[ptx_instr(modifier)]
    pub enum ProxyKind {
        /// Two virtual addresses of one location.
        Alias,
        /// Ordinary and asynchronous accesses, both ways.
        #[ptx_instr(requires = ptx(8, 0).sm(90))]
        Async,
        /// From ordinary accesses to asynchronous ones.
        #[ptx_instr(".async::generic", requires = ptx(8, 3).sm(90))]
        AsyncGeneric,
        /// From ordinary accesses to reads of a tensor map.
        #[ptx_instr(".tensormap::generic", requires = ptx(8, 3).sm(90))]
        TensormapGeneric,
    }

    /// The way in which a fence orders fabric accesses.
    #[ptx_instr(modifier)]
    pub enum FabricProxy {
        /// From ordinary accesses to fabric ones.
        #[ptx_instr(".fabric::generic")]
        FabricGeneric,
        /// From fabric accesses to ordinary ones.
        #[ptx_instr(".generic::fabric")]
        GenericFabric,
        /// From fabric accesses to others.
        #[ptx_instr(".fabric::fabric")]
        FabricFabric,
    }

    /// Makes earlier accesses visible before later ones.
    #[ptx_instr("membar.<level>", requires = ptx(1, 4))]
    pub struct Membar {
        /// To whom.
        pub level: MembarLevel,
    }

    /// Orders accesses that go through different proxies.
    #[ptx_instr("membar.proxy.<proxy>", stem = "membar.proxy", requires = ptx(7, 5).sm(60))]
    pub struct MembarProxy {
        /// Which proxies.
        #[ptx_instr(one_of(Alias, Async))]
        pub proxy: ProxyKind,
    }

    /// Orders earlier accesses against later ones.
    #[ptx_instr("fence<is_async?.async><order><restrict>.<scope>", requires = ptx(6, 0).sm(70), rules(
        order in [Acquire, Release] => requires(ptx(8, 6).sm(90)),
        restrict == SharedCta => order == Release && scope == Cluster,
        restrict == SharedCluster => order == Acquire && scope == Cluster,
    ))]
    pub struct Fence {
        /// A qualifier that ptxas takes although the manual does not list it.
        #[ptx_instr(requires = ptx(8, 0).sm(90))]
        pub is_async: bool,
        /// The ordering; acquire and release if absent.
        #[ptx_instr(one_of(Sc, AcqRel, Acquire, Release))]
        pub order: Option<MemoryOrder>,
        /// Limits the accesses that are ordered.
        #[ptx_instr(one_of(SharedCta, SharedCluster))]
        pub restrict: Option<SyncRestrict>,
        /// The threads that the ordering holds for.
        pub scope: MemoryScope,
    }

    /// Releases earlier initialisations of mbarriers to the cluster.
    #[ptx_instr("fence.mbarrier_init.release<restrict>.cluster", requires = ptx(8, 0).sm(90))]
    pub struct FenceMbarrierInit {
        /// Limits the accesses that are ordered.
        #[ptx_instr(one_of(SharedCta, SharedCluster))]
        pub restrict: Option<SyncRestrict>,
    }

    /// Releases earlier reads, through any alias, to the system.
    #[ptx_instr("fence.alias.sync_restrict::read.release.sys", requires = ptx(9, 5).sm(90))]
    pub struct FenceAlias;

    /// Acquires a tensor map that ordinary accesses have changed.
    #[ptx_instr("fence.proxy.<proxy>.<order>.<scope> [<addr>], <size>", stem = "fence.proxy")]
    #[ptx_instr(rules(proxy == AsyncGeneric => order == AcqRel, order == Acquire => size is imm_in(&[128])))]
    pub struct FenceProxyAcquire {
        /// Which proxies.
        #[ptx_instr(one_of(TensormapGeneric, AsyncGeneric))]
        pub proxy: ProxyKind,
        /// The ordering.
        #[ptx_instr(one_of(Acquire, AcqRel))]
        pub order: MemoryOrder,
        /// The threads that the ordering holds for.
        pub scope: MemoryScope,
        /// The tensor map.
        pub addr: Address,
        /// Its size in bytes.
        pub size: Imm,
    }

    /// Orders accesses that go through different proxies.
    #[ptx_instr("fence.proxy.<proxy><order><restrict><scope><space>", stem = "fence.proxy")]
    #[ptx_instr(requires = ptx(7, 5).sm(70), rules(
        order => scope,
        scope => order,
        proxy == Alias => !space,
        proxy == Alias && order => order in [Acquire, Release] && scope == Sys,
        proxy == Alias && order => requires(ptx(9, 4).sm(90)),
        proxy == Async => !order && space != Shared,
        proxy == TensormapGeneric => order in [Release, AcqRel],
        proxy == AsyncGeneric => order,
        proxy == AsyncGeneric && order == Acquire => restrict == SharedCluster && scope == Cluster,
        proxy == AsyncGeneric && order == Release =>
            restrict == SharedCta && scope == Cluster || restrict == SharedClusterRead && scope in [Cta, Cluster],
    ))]
    pub struct FenceProxy {
        /// Which proxies.
        pub proxy: ProxyKind,
        /// The ordering of a one-way fence.
        #[ptx_instr(one_of(Acquire, Release, AcqRel))]
        pub order: Option<MemoryOrder>,
        /// Limits the accesses that are ordered.
        #[ptx_instr(one_of(SharedCta, SharedCluster, SharedClusterRead))]
        pub restrict: Option<SyncRestrict>,
        /// The threads that the ordering holds for.
        pub scope: Option<MemoryScope>,
        /// The only space that is ordered.
        #[ptx_instr(default, one_of(Generic, Global, Shared, SharedCta, SharedCluster))]
        pub space: Space,
    }

    /// Orders fabric accesses against others to the same memory.
    #[ptx_instr("fence.proxy.<proxy>.alias.<order><restrict>.<scope><space>", stem = "fence.proxy")]
    #[ptx_instr(requires = ptx(9, 3).sm(100), rules(order != AcqRel => scope == Sys))]
    pub struct FenceProxyFabric {
        /// Which way.
        pub proxy: FabricProxy,
        /// The ordering.
        #[ptx_instr(one_of(Acquire, Release, AcqRel))]
        pub order: MemoryOrder,
        /// Limits the accesses that are ordered.
        #[ptx_instr(one_of(SharedCta, SharedCluster, SharedClusterRead))]
        pub restrict: Option<SyncRestrict>,
        /// The threads that the ordering holds for.
        pub scope: MemoryScope,
        /// The only space that is ordered.
        #[ptx_instr(default, one_of(Generic, Global, Shared, SharedCta, SharedCluster))]
        pub space: Space,
    }
}
