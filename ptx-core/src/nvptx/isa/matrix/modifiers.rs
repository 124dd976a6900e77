//! The modifiers that several matrix instructions have.

use crate::ptx_instr;
use family::MmaKind;

#[ptx_instr(spelled_out)]
pub(super) const SCALED_KINDS: &[MmaKind] = &[MmaKind::Mxf8f6f4, MmaKind::Mxf4, MmaKind::Mxf4nvf4];

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// The order of a matrix's elements.
    #[ptx_instr(modifier)]
    pub enum MatrixLayout {
        /// Row by row.
        Row,
        /// Column by column.
        Col,
    }

    /// Whether the text says that the whole warp executes the instruction, as it must anyway.
    #[ptx_instr(modifier)]
    #[derive(Default)]
    pub enum MatrixAlignment {
        /// It does.
        #[default]
        Aligned,
        /// It does not.
        #[ptx_instr("")]
        Implicit,
    }

    /// How many times an instruction repeats its unit of work.
    #[ptx_instr(modifier)]
    pub enum MatrixRepeat {
        /// Once.
        X1 = 1,
        /// Twice.
        X2 = 2,
        /// 4 times.
        X4 = 4,
        /// 8 times.
        X8 = 8,
        /// 16 times.
        X16 = 16,
        /// 32 times.
        X32 = 32,
        /// 64 times.
        X64 = 64,
        /// 128 times.
        X128 = 128,
    }

    /// The class of types that A and B have.
    #[ptx_instr(modifier, ".kind::<self>")]
    pub enum MmaKind {
        /// Floats of 16 bits.
        F16,
        /// `.tf32`.
        Tf32,
        /// Floats of 8, 6 or 4 bits.
        F8f6f4,
        /// Integers of 8 bits.
        I8,
        /// Integers of 16 bits.
        Ti16,
        /// Floats of 8, 6 or 4 bits, scaled by blocks.
        Mxf8f6f4,
        /// Floats of 4 bits, scaled by blocks with powers of two.
        Mxf4,
        /// Floats of 4 bits, scaled by blocks with either type of factor.
        Mxf4nvf4,
    }

    /// How many scale factors a row of A or a column of B has.
    #[ptx_instr(modifier)]
    pub enum ScaleVector {
        /// One.
        #[ptx_instr(".scale_vec::1X")]
        X1,
        /// Two.
        #[ptx_instr(".scale_vec::2X")]
        X2,
        /// Four.
        #[ptx_instr(".scale_vec::4X")]
        X4,
        /// One for every 16 elements.
        Block16,
        /// One for every 32 elements.
        Block32,
    }
}

macro_rules! shapes {
    ($($name:ident = $m:literal $n:literal $k:literal,)*) => {
        /// The size of a warp's product: A has `m` by `k` elements, B `k` by `n`, C and D `m` by `n`.
        #[ptx_instr(modifier)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum MmaShape {
            $(#[doc = concat!($m, " by ", $n, " sums of ", $k, " products.")] $name,)*
        }

        impl MmaShape {
            /// `m`, `n` and `k`.
            pub const fn dimensions(self) -> (usize, usize, usize) {
                match self {
                    $(Self::$name => ($m, $n, $k),)*
                }
            }
        }
    };
}

shapes! {
    M8n8k4 = 8 8 4,
    M8n8k16 = 8 8 16,
    M8n8k32 = 8 8 32,
    M8n8k128 = 8 8 128,
    M8n32k16 = 8 32 16,
    M16n8k4 = 16 8 4,
    M16n8k8 = 16 8 8,
    M16n8k16 = 16 8 16,
    M16n8k32 = 16 8 32,
    M16n8k64 = 16 8 64,
    M16n8k128 = 16 8 128,
    M16n8k256 = 16 8 256,
    M16n16k8 = 16 16 8,
    M16n16k16 = 16 16 16,
    M32n8k16 = 32 8 16,
}
