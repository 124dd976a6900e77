//! Every instruction of PTX 9.5: a struct for each form, and [`Inst`], which holds any of them.
//!
//! Search for a mnemonic to find its structs. Each page shows the syntax and the rules.

mod arithmetic;
mod constraints;
mod control;
mod conversion;
mod copy;
mod matrix;
mod memory;
mod modifiers;
mod set;
mod sync;
mod texture;
mod video;
mod warp;

pub use arithmetic::bits::{
    And, Bfe, Bfi, Bfind, BitCountMode, Bmsk, Brev, Clz, Cnot, Fns, Lop3, Lop3Pred, Not, Or, Popc,
    Shf, ShfDirection, Shl, Shr, Szext, Xor,
};
pub use arithmetic::compare::{
    CompareCombination, Selp, Set, SetPacked, Setp, Slct, Testp, TestpClass,
};
pub use arithmetic::elementary::{
    Approximation, Cos, Div, DivFull, Ex2, Lg2, Rcp, Rem, Rsqrt, Sin, Sqrt, Tanh,
};
pub use arithmetic::extremes::{Max, Min};
pub use arithmetic::mixed::{
    AddMixed, AddMixedPair, AddNarrow, FmaMixed, FmaMixedPair, FmaNarrow, MulMixedPair, MulNarrow,
    SubMixed, SubMixedPair, SubNarrow,
};
pub use arithmetic::multiply::{
    Clmad, Dp2a, Dp2aBytes, Dp4a, Fma, Mad, Mad24, MadFloat, Madc, Mul, Mul24, MulFloat, MulMode,
};
pub use arithmetic::sum::{Abs, Add, Addc, Copysign, Neg, Sad, Sub, Subc};
pub use control::branch::{Bra, BrxIdx, Exit, Ret, Trap};
pub use control::call::{Call, CallOperands};
pub use control::system::{
    Brkpt, BudgetChange, Nanosleep, Pmevent, Setmaxnreg, TraceMark, TraceMarkValue,
};
pub use conversion::moves::Mov;
pub use conversion::narrow::{CvtNarrow, CvtNarrowPacked, CvtQuad, CvtScale, CvtScaling, CvtWiden};
pub use conversion::pack::{CvtPack, Prmt, PrmtMode};
pub use conversion::scalar::{Cvt, CvtPair};
pub use copy::bulk::{
    CopyReport, CpAsyncBulkCluster, CpAsyncBulkCommitGroup, CpAsyncBulkLoad, CpAsyncBulkPrefetch,
    CpAsyncBulkStore, CpAsyncBulkWaitGroup, CpReduceAsyncBulkCluster, CpReduceAsyncBulkStore,
    IgnoredBytes, Multicast, MulticastWidth,
};
pub use copy::fabric::{
    FabricAccumulator, FabricSubmit, FabricSubmitCommitGroup, FabricTryAtom, FabricTryAtomCas,
    FabricTryGet, FabricTryPullred, FabricTryPut, FabricTryRed, FabricWait,
};
pub use copy::fabric_tensor::{FabricTryGetTensor, FabricTryPutTensor, FabricTryRedTensor};
pub use copy::multimem::{MultimemCpAsyncBulk, MultimemCpReduceAsyncBulk};
pub use copy::small::{CopySpace, CpAsync, CpAsyncCommitGroup, CpAsyncWaitAll, CpAsyncWaitGroup};
pub use copy::tensor::{
    CpAsyncBulkPrefetchTensor, CpAsyncBulkTensorLoad, CpAsyncBulkTensorStore,
    CpReduceAsyncBulkTensor, TensorLayout, TensorMode, TensorRank,
};
pub use copy::tensormap::{
    TensormapCpFenceproxy, TensormapField, TensormapQuery, TensormapReplace,
};
pub use matrix::mma::{MetadataOrder, Mma, MmaBlockScale, MmaScale, MmaSp};
pub use matrix::modifiers::{
    MatrixAlignment, MatrixLayout, MatrixRepeat, MmaKind, MmaShape, ScaleVector,
};
pub use matrix::sparse::{SparseMetadata, Sparsity, Spcompress, Spdecompress};
pub use matrix::tensor_memory::{
    Tcgen05Cp, Tcgen05Ld, Tcgen05LdRed, Tcgen05LdRedSpcompress, Tcgen05LdSpcompress, Tcgen05Shift,
    Tcgen05St, TensorAccessShape, TensorCopyShape, WarpMulticast,
};
pub use matrix::tensor_mma::{
    CollectorA, CollectorB, MatrixSource, Tcgen05Mma, Tcgen05MmaBlockScale, Tcgen05MmaWs,
    WeightCollector,
};
pub use matrix::tensor_sync::{
    CommitRestrict, Tcgen05Alloc, Tcgen05Commit, Tcgen05Dealloc, Tcgen05FenceAfter,
    Tcgen05FenceBefore, Tcgen05RelinquishAllocPermit, Tcgen05WaitLd, Tcgen05WaitSt,
};
pub use matrix::transfer::{Ldmatrix, MatrixShape, Movmatrix, Stmatrix};
pub use matrix::wgmma::{
    WgmmaCommitGroup, WgmmaFence, WgmmaK, WgmmaMmaAsync, WgmmaN, WgmmaSigns, WgmmaTranspose,
    WgmmaWaitGroup,
};
pub use matrix::wmma::{WmmaLoadA, WmmaLoadB, WmmaLoadC, WmmaMma, WmmaMmaHalf, WmmaStoreD};
pub use memory::addresses::{Cvta, Getctarank, Isspacep, Mapa};
pub use memory::async_store::{StAsync, StBulk};
pub use memory::cache::{
    Applypriority, ApplypriorityAsyncBulk, ApplypriorityAsyncBulkTensor, CreatepolicyCvt,
    CreatepolicyFractional, CreatepolicyRange, Discard, Prefetch, PrefetchLevel, Prefetchu,
};
pub use memory::load_store::{ConstBank, L1Eviction, Ld, Ldu, St};
pub use memory::location::MemoryOperand;
pub use memory::multimem::{
    MultimemLdReduce, MultimemRed, MultimemRedAsync, MultimemSt, MultimemStAsync, SumPrecision,
};
pub use memory::stack::{Alloca, Stackrestore, Stacksave};
pub use modifiers::{CacheOp, CtaGroup, L2Eviction, PrefetchSize, ReduceOp};
pub use set::{Inst, InstOpcode};
pub use sync::atomic::{Atom, AtomCas, Red, RedAsync};
pub use sync::barrier::{
    BarArrive, BarRed, BarSync, BarWarpSync, BarrierArrive, BarrierClusterArrive,
    BarrierClusterWait, BarrierQuorum, BarrierRed, BarrierReduction, BarrierSync,
};
pub use sync::fence::{
    FabricProxy, Fence, FenceAlias, FenceMbarrierInit, FenceProxy, FenceProxyAcquire,
    FenceProxyFabric, Membar, MembarLevel, MembarProxy, ProxyKind, SyncRestrict,
};
pub use sync::launch::{
    CancelQuery, ClusterlaunchcontrolQueryCancel, ClusterlaunchcontrolTryCancel, GridDependency,
    Griddepcontrol,
};
pub use sync::mbarrier::{
    CpAsyncMbarrierArrive, MbarrierArrival, MbarrierArrive, MbarrierArriveExpectTx,
    MbarrierCheckLayout, MbarrierInit, MbarrierInval, MbarrierLayout, MbarrierPendingCount,
    MbarrierPhase, MbarrierTransaction, MbarrierTx, MbarrierWait, MbarrierWaiting,
};
pub use texture::image::TextureGeometry;
pub use texture::operands::TexOffset;
pub use texture::query::{ImageQuery, Istypep, Suq, Txq, TxqLevel};
pub use texture::read::{Tex, TexGrad, TexLevel, TexelChannel, Tld4};
pub use texture::surface::{Suld, Sured, SurfaceAccess, SurfaceBounds, Sust};
pub use video::scalar::{Video, VideoShift, Vmad, VmadScale, VmadSource, Vset, WordPart};
pub use video::simd::{
    ByteLanes, ByteMask, HalfLanes, HalfMask, Video2, Video4, VideoLane, Vset2, Vset4,
};
pub use warp::{
    Activemask, ElectSync, MatchMode, MatchSync, ReduxSync, Shfl, ShflSync, ShuffleMode, Vote,
    VoteMode, VoteSync,
};
