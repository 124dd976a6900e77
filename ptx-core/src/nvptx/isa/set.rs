//! The set of all instructions. The numbers are part of the byte format: never change one.

use alloc::boxed::Box;

use super::*;
use crate::nvptx::Ptx;
use crate::ptx_instr;

/// Any PTX instruction, without its guard and its `;`.
///
/// Of the forms of one mnemonic, the parser takes the first that fits.
#[ptx_instr(wrap, isa = Ptx)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[rustfmt::skip]
pub enum Inst {
    // arithmetic

    // memory

    // conversion

    // matrix

    // synchronization
    #[ptx_instr(number = 105)] BarSync(BarSync),
    #[ptx_instr(number = 500)] BarArrive(BarArrive),
    #[ptx_instr(number = 501)] BarRed(BarRed),
    #[ptx_instr(number = 107)] BarWarpSync(BarWarpSync),
    #[ptx_instr(number = 106)] BarrierSync(BarrierSync),
    #[ptx_instr(number = 502)] BarrierArrive(BarrierArrive),
    #[ptx_instr(number = 503)] BarrierRed(BarrierRed),
    #[ptx_instr(number = 504)] BarrierClusterArrive(BarrierClusterArrive),
    #[ptx_instr(number = 505)] BarrierClusterWait(BarrierClusterWait),
    #[ptx_instr(number = 506)] Griddepcontrol(Griddepcontrol),
    #[ptx_instr(number = 507)] ClusterlaunchcontrolTryCancel(ClusterlaunchcontrolTryCancel),
    #[ptx_instr(number = 508)] ClusterlaunchcontrolQueryCancel(ClusterlaunchcontrolQueryCancel),
    #[ptx_instr(number = 108)] ShflSync(Box<ShflSync>),
    #[ptx_instr(number = 509)] Shfl(Box<Shfl>),
    #[ptx_instr(number = 109)] VoteSync(VoteSync),
    #[ptx_instr(number = 510)] Vote(Vote),
    #[ptx_instr(number = 511)] MatchSync(MatchSync),
    #[ptx_instr(number = 512)] ReduxSync(ReduxSync),
    #[ptx_instr(number = 118)] ElectSync(ElectSync),
    #[ptx_instr(number = 119)] Activemask(Activemask),
    #[ptx_instr(number = 513)] Membar(Membar),
    #[ptx_instr(number = 514)] MembarProxy(MembarProxy),
    #[ptx_instr(number = 116)] Fence(Fence),
    #[ptx_instr(number = 515)] FenceMbarrierInit(FenceMbarrierInit),
    #[ptx_instr(number = 516)] FenceAlias(FenceAlias),
    #[ptx_instr(number = 517)] FenceProxyAcquire(FenceProxyAcquire),
    #[ptx_instr(number = 117)] FenceProxy(FenceProxy),
    #[ptx_instr(number = 518)] FenceProxyFabric(FenceProxyFabric),
    #[ptx_instr(number = 115)] MbarrierInit(MbarrierInit),
    #[ptx_instr(number = 519)] MbarrierInval(MbarrierInval),
    #[ptx_instr(number = 113)] MbarrierArrive(Box<MbarrierArrive>),
    #[ptx_instr(number = 520)] MbarrierArriveExpectTx(Box<MbarrierArriveExpectTx>),
    #[ptx_instr(number = 521)] MbarrierTx(MbarrierTx),
    #[ptx_instr(number = 114)] MbarrierWait(Box<MbarrierWait>),
    #[ptx_instr(number = 522)] MbarrierPendingCount(MbarrierPendingCount),
    #[ptx_instr(number = 523)] MbarrierCheckLayout(MbarrierCheckLayout),
    #[ptx_instr(number = 110)] CpAsync(Box<CpAsync>),
    #[ptx_instr(number = 111)] CpAsyncCommitGroup(CpAsyncCommitGroup),
    #[ptx_instr(number = 112)] CpAsyncWaitGroup(CpAsyncWaitGroup),
    #[ptx_instr(number = 524)] CpAsyncWaitAll(CpAsyncWaitAll),
    #[ptx_instr(number = 525)] CpAsyncMbarrierArrive(CpAsyncMbarrierArrive),
    #[ptx_instr(number = 526)] CpAsyncBulkLoad(Box<CpAsyncBulkLoad>),
    #[ptx_instr(number = 527)] CpAsyncBulkCluster(Box<CpAsyncBulkCluster>),
    #[ptx_instr(number = 528)] CpAsyncBulkStore(Box<CpAsyncBulkStore>),
    #[ptx_instr(number = 529)] CpAsyncBulkPrefetch(CpAsyncBulkPrefetch),
    #[ptx_instr(number = 530)] CpReduceAsyncBulkStore(Box<CpReduceAsyncBulkStore>),
    #[ptx_instr(number = 531)] CpReduceAsyncBulkCluster(Box<CpReduceAsyncBulkCluster>),
    #[ptx_instr(number = 532)] CpAsyncBulkCommitGroup(CpAsyncBulkCommitGroup),
    #[ptx_instr(number = 533)] CpAsyncBulkWaitGroup(CpAsyncBulkWaitGroup),
    #[ptx_instr(number = 534)] CpAsyncBulkTensorLoad(Box<CpAsyncBulkTensorLoad>),
    #[ptx_instr(number = 535)] CpAsyncBulkTensorStore(Box<CpAsyncBulkTensorStore>),
    #[ptx_instr(number = 536)] CpReduceAsyncBulkTensor(Box<CpReduceAsyncBulkTensor>),
    #[ptx_instr(number = 537)] CpAsyncBulkPrefetchTensor(Box<CpAsyncBulkPrefetchTensor>),
    #[ptx_instr(number = 538)] TensormapReplace(TensormapReplace),
    #[ptx_instr(number = 539)] TensormapCpFenceproxy(TensormapCpFenceproxy),
    #[ptx_instr(number = 540)] TensormapQuery(TensormapQuery),
    #[ptx_instr(number = 541)] FabricTryGet(Box<FabricTryGet>),
    #[ptx_instr(number = 542)] FabricTryPut(Box<FabricTryPut>),
    #[ptx_instr(number = 543)] FabricTryRed(Box<FabricTryRed>),
    #[ptx_instr(number = 544)] FabricTryAtom(Box<FabricTryAtom>),
    #[ptx_instr(number = 545)] FabricTryAtomCas(Box<FabricTryAtomCas>),
    #[ptx_instr(number = 546)] FabricTryPullred(Box<FabricTryPullred>),
    #[ptx_instr(number = 547)] FabricSubmit(FabricSubmit),
    #[ptx_instr(number = 548)] FabricSubmitCommitGroup(FabricSubmitCommitGroup),
    #[ptx_instr(number = 549)] FabricWait(FabricWait),
    #[ptx_instr(number = 550)] FabricTryGetTensor(Box<FabricTryGetTensor>),
    #[ptx_instr(number = 551)] FabricTryPutTensor(Box<FabricTryPutTensor>),
    #[ptx_instr(number = 552)] FabricTryRedTensor(Box<FabricTryRedTensor>),
}
