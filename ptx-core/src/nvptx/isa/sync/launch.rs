//! What a grid says about the launch of other grids and clusters.

use crate::nvptx::VectorSize;
use crate::ptx_instr;

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// What a grid does about the grids that it is chained to.
    #[ptx_instr(modifier)]
    pub enum GridDependency {
        /// Lets the grids that depend on this one start.
        #[ptx_instr(".launch_dependents")]
        LaunchDependents,
        /// Waits for the grids that this one depends on.
        Wait,
    }

    /// Releases the grids after this one, or waits for those before it.
    #[ptx_instr("griddepcontrol.<action>", requires = ptx(7, 8).sm(90), flags(is_fence, has_side_effects))]
    pub struct Griddepcontrol {
        /// Which of the two.
        pub action: GridDependency,
    }

    /// Asks to cancel a cluster that has not started, so as to take over its work.
    #[ptx_instr(
        "clusterlaunchcontrol.try_cancel.async<space>.mbarrier::complete_tx::bytes\
         <multicast?.multicast::cluster::all>.b128 [<response>], [<mbar>]"
    )]
    #[ptx_instr(stem = "clusterlaunchcontrol.try_cancel.async", requires = ptx(8, 6).sm(100))]
    #[ptx_instr(flags(is_store, has_side_effects))]
    pub struct ClusterlaunchcontrolTryCancel {
        /// Where the response and the mbarrier lie.
        #[ptx_instr(space, default, one_of(Generic, SharedCta))]
        pub space: Space,
        /// Every block of the cluster gets the response.
        #[ptx_instr(requires = sm(100).specific())]
        pub multicast: bool,
        /// Where the 16 bytes of the response go.
        #[ptx_instr(is = address(space))]
        pub response: Address,
        /// The mbarrier that learns of the completion.
        #[ptx_instr(is = address(space))]
        pub mbar: Address,
    }

    /// What to read from the response to a request for cancellation.
    #[ptx_instr(modifier)]
    #[rustfmt::skip]
    pub enum CancelQuery {
        /// Whether a cluster was cancelled.
        #[ptx_instr(".is_canceled")] IsCanceled,
        /// The index of its first block, as a vector.
        #[ptx_instr(".get_first_ctaid")] FirstCtaid,
        /// The `x` of that index.
        #[ptx_instr(".get_first_ctaid::x")] FirstCtaidX,
        /// The `y` of that index.
        #[ptx_instr(".get_first_ctaid::y")] FirstCtaidY,
        /// The `z` of that index.
        #[ptx_instr(".get_first_ctaid::z")] FirstCtaidZ,
    }

    /// Decodes the response to `clusterlaunchcontrol.try_cancel`.
    #[ptx_instr("clusterlaunchcontrol.query_cancel.<query><vector>.<ty>.b128 <d>, <response>")]
    #[ptx_instr(stem = "clusterlaunchcontrol.query_cancel", requires = ptx(8, 6).sm(100), rules(
        query == IsCanceled => ty == Pred,
        query != IsCanceled => ty == B32,
        query == FirstCtaid => vector == V4,
        vector => query == FirstCtaid,
        vector => d is reg(ty).vector(vector).sink(),
        !vector => d is reg(ty),
    ))]
    pub struct ClusterlaunchcontrolQueryCancel {
        /// What to read.
        pub query: CancelQuery,
        /// Whether the result is a vector.
        #[ptx_instr(default, one_of(Scalar, V4))]
        pub vector: VectorSize,
        /// The type of the result.
        #[ptx_instr(one_of(Pred, B32))]
        pub ty: Type,
        /// The result.
        #[ptx_instr(def)]
        pub d: Operand,
        /// The response.
        #[ptx_instr(is = value(Type::B128))]
        pub response: Operand,
    }
}
