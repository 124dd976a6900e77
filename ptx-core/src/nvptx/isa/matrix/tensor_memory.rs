//! Loads, stores and copies of tensor memory.

use alloc::format;
use alloc::string::String;

use super::fragment::{Fragment, fragment, register_shape, words};
use super::tensor_sync::SameGroup;
use super::{ARCH_107, TCGEN05, TCGEN05_ARCH, descriptor};
use crate::nvptx::isa::{CtaGroup, MatrixRepeat, ReduceOp};
use crate::nvptx::quoted::Quoted;
use crate::nvptx::rules::*;
use crate::nvptx::{Address, Base, Operand, OtherSpace, Type};
use crate::ptx_instr;
use crate::rules::Constraint;
use family::TensorAccessShape;

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// The lanes of tensor memory, and the bits of each, that a warp loads or stores in one step.
    #[ptx_instr(modifier)]
    #[rustfmt::skip]
    pub enum TensorAccessShape {
        /// 32 lanes of 32 bits.
        #[ptx_instr(".32x32b")] L32B32,
        /// 16 lanes of 64 bits.
        #[ptx_instr(".16x64b")] L16B64,
        /// 16 lanes of 128 bits.
        #[ptx_instr(".16x128b")] L16B128,
        /// 16 lanes of 256 bits.
        #[ptx_instr(".16x256b")] L16B256,
        /// Two separate halves, each 16 lanes of 32 bits.
        #[ptx_instr(".16x32bx2")] L16B32Twice,
    }

    /// An access that has a choice of shapes.
    #[ptx_instr(part, flags(is_convergent, has_side_effects), rules(
        shape == L16B128 => num != X128,
        shape == L16B256 => num not in [X64, X128],
        shape == L16B32Twice => split,
        split => shape == L16B32Twice,
    ))]
    struct Shaped {
        pub shape: TensorAccessShape,
        /// How many steps it takes.
        pub num: MatrixRepeat,
    }

    /// Where an access goes.
    #[ptx_instr(part)]
    struct InTensorMemory {
        /// The address in tensor memory.
        #[ptx_instr(is = TensorAddress::Integer)]
        pub taddr: Address,
    }

    /// Where such an access goes.
    #[ptx_instr(part, has = InTensorMemory)]
    struct Columns {
        /// How many columns after the first half of `.16x32bx2` the second starts.
        pub split: Option<Imm>,
    }

    /// Starts to load registers from tensor memory.
    #[ptx_instr(
        "tcgen05.ld.sync.aligned.<shape>.<num><pack?.pack::16b>.b32 <d>, [<taddr>]<split?, <split>>"
    )]
    #[ptx_instr(has(Shaped, .., Columns), stem = "tcgen05.ld", requires = TCGEN05!)]
    #[ptx_instr(flags(is_load, other_load_space = OtherSpace::Tensor))]
    pub struct Tcgen05Ld {
        /// Whether each register gets 16 bits from each of two columns.
        pub pack: bool,
        #[ptx_instr(def, is = accessed(shape, num).whole_result())]
        pub d: Operand,
    }

    /// Starts to store registers in tensor memory.
    #[ptx_instr("tcgen05.st.sync.aligned.<shape>.<num><unpack?.unpack::16b>.b32 [<taddr>]<split?, <split>>, <a>", has = Shaped)]
    #[ptx_instr(stem = "tcgen05.st", requires = TCGEN05!)]
    #[ptx_instr(flags(is_store, other_store_space = OtherSpace::Tensor))]
    pub struct Tcgen05St {
        /// Whether the halves of each register go to two columns.
        pub unpack: bool,
        #[ptx_instr(has)]
        columns: Columns,
        #[ptx_instr(is = accessed(shape, num))]
        pub a: Operand,
    }

    /// Starts to load registers from tensor memory, and finds the least or the greatest value.
    #[ptx_instr(
        "tcgen05.ld.red.sync.aligned.<shape>.<num>.<op><abs?.abs><nan?.NaN>.<ty> \
         <d>, <extreme>, [<taddr>]<split?, <split>>"
    )]
    #[ptx_instr(has(Shaped, .., Columns), stem = "tcgen05.ld.red", requires = ptx(8, 8).family(&[103, 110]))]
    #[ptx_instr(flags(is_load, other_load_space = OtherSpace::Tensor))]
    #[ptx_instr(rules(shape in [L32B32, L16B32Twice], num != X1, abs || nan => ty == F32))]
    pub struct Tcgen05LdRed {
        #[ptx_instr(one_of(Min, Max))]
        pub op: ReduceOp,
        /// Whether magnitudes are compared.
        pub abs: bool,
        /// Whether a NaN makes the result NaN.
        pub nan: bool,
        #[ptx_instr(one_of(F32, U32, S32))]
        pub ty: Type,
        #[ptx_instr(def, is = accessed(shape, num).whole_result())]
        pub d: Operand,
        /// The least or the greatest value.
        #[ptx_instr(def, is = reg(Type::B32).vector(1))]
        pub extreme: Operand,
    }

    /// A load that keeps two of every four values.
    #[ptx_instr(part, requires = ARCH_107!)]
    #[ptx_instr(flags(is_load, other_load_space = OtherSpace::Tensor, is_convergent, has_side_effects))]
    #[ptx_instr(rules(num not in [X1, X2]))]
    struct Compressing {
        /// How many values each thread reads.
        pub num: MatrixRepeat,
        /// Whether the lesser or the greater values are kept.
        #[ptx_instr(one_of(Min, Max))]
        pub op: ReduceOp,
        /// Whether magnitudes are compared.
        pub abs: bool,
        /// The positions of the kept values.
        #[ptx_instr(def, is = fragment(num as usize / 2, Type::B2).whole_result())]
        pub metadata: Operand,
        /// The kept values.
        #[ptx_instr(def, is = words(num as usize / 2).whole_result())]
        pub d: Operand,
    }

    /// Starts to load two of every four values from tensor memory, and their positions.
    #[ptx_instr(
        "tcgen05.ld.spcompress.sync.aligned.32x32b.<num>.<op>.sp::2:4<abs?.abs>.f32.b2 \
         <metadata>, <d>, [<taddr>]"
    )]
    #[ptx_instr(has(Compressing, InTensorMemory), stem = "tcgen05.ld.spcompress")]
    pub struct Tcgen05LdSpcompress {}

    /// Starts to load two of every four values from tensor memory, and finds the extreme one.
    #[ptx_instr(
        "tcgen05.ld.red.spcompress.sync.aligned.32x32b.<num>.<op>.sp::2:4<abs?.abs><nan?.NaN>.f32.b2 \
         <metadata>, <d>, <extreme>, [<taddr>]"
    )]
    #[ptx_instr(has(Compressing, .., InTensorMemory), stem = "tcgen05.ld.red.spcompress")]
    pub struct Tcgen05LdRedSpcompress {
        /// Whether a NaN makes the extreme value NaN.
        pub nan: bool,
        /// The least or the greatest value.
        #[ptx_instr(def, is = reg(Type::B32).vector(1))]
        pub extreme: Operand,
    }

    /// The lanes of tensor memory, and the bits of each, that a copy fills.
    #[ptx_instr(modifier)]
    #[rustfmt::skip]
    pub enum TensorCopyShape {
        /// 128 lanes of 256 bits.
        #[ptx_instr(".128x256b")] L128B256,
        /// 4 lanes of 256 bits.
        #[ptx_instr(".4x256b")] L4B256,
        /// 128 lanes of 128 bits.
        #[ptx_instr(".128x128b")] L128B128,
        /// 64 lanes of 128 bits.
        #[ptx_instr(".64x128b")] L64B128,
        /// 32 lanes of 128 bits.
        #[ptx_instr(".32x128b")] L32B128,
    }

    /// The warps that get the same data from a copy.
    #[ptx_instr(modifier)]
    pub enum WarpMulticast {
        /// Warps 0 and 2, and warps 1 and 3.
        #[ptx_instr(".warpx2::02_13")]
        Alternate,
        /// Warps 0 and 1, and warps 2 and 3.
        #[ptx_instr(".warpx2::01_23")]
        Adjacent,
        /// All four.
        #[ptx_instr(".warpx4")]
        Four,
    }

    /// Starts a copy from shared memory to tensor memory.
    #[ptx_instr("tcgen05.cp.<cta_group>.<shape><multicast><source?.b8x16.<source>> [<taddr>], <desc>", has = Group)]
    #[ptx_instr(stem = "tcgen05.cp", requires = TCGEN05!)]
    #[ptx_instr(flags(is_load, is_store, has_side_effects, load_space = Space::Shared, is_convergent))]
    #[ptx_instr(flags(other_store_space = OtherSpace::Tensor), rules(
        shape == L64B128 => multicast in [Alternate, Adjacent],
        shape == L32B128 => multicast == Four,
        multicast => shape in [L64B128, L32B128],
    ))]
    pub struct Tcgen05Cp {
        pub shape: TensorCopyShape,
        pub multicast: Option<WarpMulticast>,
        /// The type of the elements in shared memory, if they are widened to bytes.
        #[ptx_instr(one_of(B4x16P64, B6x16P32))]
        pub source: Option<Type>,
        #[ptx_instr(has)]
        in_tensor_memory: InTensorMemory,
        /// The descriptor of the matrix in shared memory.
        #[ptx_instr(is = descriptor())]
        pub desc: Operand,
    }

    /// Starts to move the rows of a matrix in tensor memory down by one.
    #[ptx_instr(
        "tcgen05.shift.<cta_group>.down [<taddr>]",
        has(Group, InTensorMemory),
        stem = "tcgen05.shift"
    )]
    #[ptx_instr(requires = TCGEN05_ARCH!, flags(is_load, is_store, has_side_effects, is_convergent))]
    #[ptx_instr(flags(other_load_space = OtherSpace::Tensor, other_store_space = OtherSpace::Tensor))]
    pub struct Tcgen05Shift {}
}

/// An address in tensor memory: a 32-bit register and an offset.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TensorAddress {
    Integer,
    /// `tcgen05.mma` takes only `.b32` registers.
    Untyped,
}

impl Constraint<Address, Scope> for TensorAddress {
    fn check(&self, address: &Address, scope: &mut Scope) -> Result<(), String> {
        let base = match &address.base {
            Base::Reg(register) => Operand::from(register),
            Base::Symbol(name) => Operand::from(name),
            Base::Absolute => Operand::Int(address.offset),
        };
        reg(Type::U32).strict().special().check(&base, scope)?;
        match register_shape(&base, scope) {
            Some(shape) if *self == Self::Untyped && !shape.ty.is_untyped() => {
                Err(format!("{} is a {shape} register; expected a .b32 register", Quoted(&base)))
            }
            _ => Ok(()),
        }
    }
}

fn accessed(shape: TensorAccessShape, num: MatrixRepeat) -> Fragment {
    words(match shape {
        TensorAccessShape::L16B128 => 2 * num as usize,
        TensorAccessShape::L16B256 => 4 * num as usize,
        _ => num as usize,
    })
}
