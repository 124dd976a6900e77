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
mod parts;
mod set;
mod sync;
mod texture;
mod video;
mod warp;

use parts::common;

pub use arithmetic::bits::family::{
    And, Bfe, Bfi, Bfind, BitCountMode, Bmsk, Brev, Clz, Cnot, Fns, Lop3, Lop3Pred, Not, Or, Popc,
    Shf, ShfDirection, Shl, Shr, Szext, Xor,
};
pub use arithmetic::compare::family::{
    CompareCombination, Selp, Set, SetPacked, Setp, Slct, Testp, TestpClass,
};
pub use arithmetic::elementary::family::{
    Approximation, Cos, Div, DivFull, Ex2, Lg2, Rcp, Rem, Rsqrt, Sin, Sqrt, Tanh,
};
pub use arithmetic::extremes::family::{Max, Min};
pub use arithmetic::mixed::family::{
    AddMixed, AddMixedPair, AddNarrow, FmaMixed, FmaMixedPair, FmaNarrow, MulMixedPair, MulNarrow,
    SubMixed, SubMixedPair, SubNarrow,
};
pub use arithmetic::multiply::family::{
    Clmad, Dp2a, Dp2aBytes, Dp4a, Fma, Mad, Mad24, MadFloat, Madc, Mul, Mul24, MulFloat, MulMode,
};
pub use arithmetic::sum::family::{Abs, Add, Addc, Copysign, Neg, Sad, Sub, Subc};
pub use control::branch::family::{Bra, BrxIdx, Exit, Ret, Trap};
pub use control::call::CallOperands;
pub use control::call::family::Call;
pub use control::system::family::{
    Brkpt, BudgetChange, Nanosleep, Pmevent, Setmaxnreg, TraceMark, TraceMarkValue,
};
pub use conversion::moves::family::Mov;
pub use conversion::narrow::family::{
    CvtNarrow, CvtNarrowPacked, CvtQuad, CvtScale, CvtScaling, CvtWiden,
};
pub use conversion::pack::family::{CvtPack, Prmt, PrmtMode};
pub use conversion::scalar::family::{Cvt, CvtPair};
pub use copy::bulk::family::{
    CopyReport, CpAsyncBulkCluster, CpAsyncBulkCommitGroup, CpAsyncBulkLoad, CpAsyncBulkPrefetch,
    CpAsyncBulkStore, CpAsyncBulkWaitGroup, CpReduceAsyncBulkCluster, CpReduceAsyncBulkStore,
    IgnoredBytes, Multicast, MulticastWidth,
};
pub use copy::fabric::family::{
    FabricAccumulator, FabricSubmit, FabricSubmitCommitGroup, FabricTryAtom, FabricTryAtomCas,
    FabricTryGet, FabricTryPullred, FabricTryPut, FabricTryRed, FabricWait,
};
pub use copy::fabric_tensor::family::{FabricTryGetTensor, FabricTryPutTensor, FabricTryRedTensor};
pub use copy::multimem::family::{MultimemCpAsyncBulk, MultimemCpReduceAsyncBulk};
pub use copy::small::family::{
    CopySpace, CpAsync, CpAsyncCommitGroup, CpAsyncWaitAll, CpAsyncWaitGroup,
};
pub use copy::tensor::family::{
    CpAsyncBulkPrefetchTensor, CpAsyncBulkTensorLoad, CpAsyncBulkTensorStore,
    CpReduceAsyncBulkTensor, TensorLayout, TensorMode, TensorRank,
};
pub use copy::tensormap::family::{
    TensormapCpFenceproxy, TensormapField, TensormapQuery, TensormapReplace,
};
pub use matrix::mma::family::{MetadataOrder, Mma, MmaBlockScale, MmaScale, MmaSp};
pub use matrix::modifiers::MmaShape;
pub use matrix::modifiers::family::{
    MatrixAlignment, MatrixLayout, MatrixRepeat, MmaKind, ScaleVector,
};
pub use matrix::sparse::Sparsity;
pub use matrix::sparse::family::{SparseMetadata, Spcompress, Spdecompress};
pub use matrix::tensor_memory::family::{
    Tcgen05Cp, Tcgen05Ld, Tcgen05LdRed, Tcgen05LdRedSpcompress, Tcgen05LdSpcompress, Tcgen05Shift,
    Tcgen05St, TensorAccessShape, TensorCopyShape, WarpMulticast,
};
pub use matrix::tensor_mma::family::{
    CollectorA, CollectorB, MatrixSource, Tcgen05Mma, Tcgen05MmaBlockScale, Tcgen05MmaWs,
    WeightCollector,
};
pub use matrix::tensor_sync::family::{
    CommitRestrict, Tcgen05Alloc, Tcgen05Commit, Tcgen05Dealloc, Tcgen05FenceAfter,
    Tcgen05FenceBefore, Tcgen05RelinquishAllocPermit, Tcgen05WaitLd, Tcgen05WaitSt,
};
pub use matrix::transfer::family::{Ldmatrix, MatrixShape, Movmatrix, Stmatrix};
pub use matrix::wgmma::family::{
    WgmmaCommitGroup, WgmmaFence, WgmmaMmaAsync, WgmmaSigns, WgmmaTranspose, WgmmaWaitGroup,
};
pub use matrix::wgmma::{WgmmaK, WgmmaN};
pub use matrix::wmma::family::{WmmaLoadA, WmmaLoadB, WmmaLoadC, WmmaMma, WmmaMmaHalf, WmmaStoreD};
pub use memory::addresses::family::{Cvta, Getctarank, Isspacep, Mapa};
pub use memory::async_store::family::{StAsync, StBulk};
pub use memory::cache::family::{
    Applypriority, ApplypriorityAsyncBulk, ApplypriorityAsyncBulkTensor, CreatepolicyCvt,
    CreatepolicyFractional, CreatepolicyRange, Discard, Prefetch, PrefetchLevel, Prefetchu,
};
pub use memory::load_store::family::{ConstBank, L1Eviction, Ld, Ldu, St};
pub use memory::location::MemoryOperand;
pub use memory::multimem::family::{
    MultimemLdReduce, MultimemRed, MultimemRedAsync, MultimemSt, MultimemStAsync, SumPrecision,
};
pub use memory::stack::family::{Alloca, Stackrestore, Stacksave};
pub use modifiers::family::{CacheOp, CtaGroup, L2Eviction, PrefetchSize, ReduceOp};
pub use set::{Inst, InstOpcode};
pub use sync::atomic::family::{Atom, AtomCas, Red, RedAsync};
pub use sync::barrier::family::{
    BarArrive, BarRed, BarSync, BarWarpSync, BarrierArrive, BarrierClusterArrive,
    BarrierClusterWait, BarrierQuorum, BarrierRed, BarrierReduction, BarrierSync,
};
pub use sync::fence::family::{
    FabricProxy, Fence, FenceAlias, FenceMbarrierInit, FenceProxy, FenceProxyAcquire,
    FenceProxyFabric, Membar, MembarLevel, MembarProxy, ProxyKind, SyncRestrict,
};
pub use sync::launch::family::{
    CancelQuery, ClusterlaunchcontrolQueryCancel, ClusterlaunchcontrolTryCancel, GridDependency,
    Griddepcontrol,
};
pub use sync::mbarrier::family::{
    CpAsyncMbarrierArrive, MbarrierArrival, MbarrierArrive, MbarrierArriveExpectTx,
    MbarrierCheckLayout, MbarrierInit, MbarrierInval, MbarrierLayout, MbarrierPendingCount,
    MbarrierPhase, MbarrierTransaction, MbarrierTx, MbarrierWait, MbarrierWaiting,
};
pub use texture::image::family::TextureGeometry;
pub use texture::operands::TexOffset;
pub use texture::query::family::{ImageQuery, Istypep, Suq, Txq, TxqLevel};
pub use texture::read::family::{Tex, TexGrad, TexLevel, TexelChannel, Tld4};
pub use texture::surface::family::{Suld, Sured, SurfaceAccess, SurfaceBounds, Sust};
pub use video::scalar::family::{Video, VideoShift, Vmad, VmadScale, VmadSource, Vset, WordPart};
pub use video::simd::family::{Video2, Video4, Vset2, Vset4};
pub use video::simd::{ByteLanes, ByteMask, HalfLanes, HalfMask, VideoLane};
pub use warp::family::{
    Activemask, ElectSync, MatchMode, MatchSync, ReduxSync, Shfl, ShflSync, ShuffleMode, Vote,
    VoteMode, VoteSync,
};
