//! Integer operations on both half-words or all four bytes of a word at once.

use crate::nvptx::isa::constraints::NoComponent;
use crate::nvptx::{Compare, Ptx};
use crate::ptx_instr;

#[ptx_instr(family = crate::nvptx::isa::common, requires = ptx(3, 0).sm(30))]
pub mod family {
    /// The operands, as they are for half-words.
    #[ptx_instr(part)]
    struct Lanes {
        /// Adds the lanes of `mask` to `c`, in place of merging them into it.
        pub add: bool,
        /// The result.
        #[ptx_instr(def, is = NoComponent(reg(Type::U32)))]
        pub d: Reg,
        /// The lanes that count: all, if there is none.
        pub mask: Option<HalfMask>,
        /// The first source.
        #[ptx_instr(is = NoComponent(reg(Type::U32)))]
        pub a: Reg,
        /// The lanes to take in place of those of `a`.
        pub asel: Option<HalfLanes>,
        /// The second source.
        #[ptx_instr(is = NoComponent(reg(Type::U32)))]
        pub b: Reg,
        /// The lanes to take in place of those of `b`.
        pub bsel: Option<HalfLanes>,
        /// What the lanes are merged into or added to.
        #[ptx_instr(is = NoComponent(reg(Type::U32)))]
        pub c: Reg,
    }

    /// Arithmetic, lane by lane.
    #[ptx_instr(
        "<self>.<dtype>.<atype>.<btype><sat?.sat><add?.add> <d><mask>, <a><asel>, <b><bsel>, <c>"
    )]
    #[ptx_instr(part, has(.., Lanes), rules(sat => !add))]
    struct Arithmetic {
        /// Whether the result's lanes are signed.
        #[ptx_instr(one_of(U32, S32))]
        pub dtype: Type,
        /// Whether the first source's lanes are signed.
        #[ptx_instr(one_of(U32, S32))]
        pub atype: Type,
        /// Whether the second source's lanes are signed.
        #[ptx_instr(one_of(U32, S32))]
        pub btype: Type,
        /// Clamps each lane to its range.
        pub sat: bool,
    }

    /// The format of `vadd2`, `vsub2`, `vavrg2`, `vabsdiff2`, `vmin2` and `vmax2`: arithmetic on two half-words.
    #[ptx_instr(has = Arithmetic)]
    pub struct Video2 {}

    /// The format of `vadd4`, `vsub4`, `vavrg4`, `vabsdiff4`, `vmin4` and `vmax4`: arithmetic on four bytes.
    #[ptx_instr(has = Arithmetic)]
    pub struct Video4 {
        /// The lanes that count: all, if there is none.
        pub mask: Option<ByteMask>,
        /// The lanes to take in place of those of `a`.
        pub asel: Option<ByteLanes>,
        /// The lanes to take in place of those of `b`.
        pub bsel: Option<ByteLanes>,
    }

    /// A comparison, lane by lane.
    #[ptx_instr(part, has(VideoComparison, .., Lanes))]
    struct Comparison {
        /// The result.
        #[ptx_instr(def, is = NoComponent(reg(Type::U32).strict()))]
        pub d: Reg,
        /// What the lanes are merged into or added to.
        #[ptx_instr(is = NoComponent(reg(Type::U32).strict()))]
        pub c: Reg,
    }

    /// Compares two pairs of half-words, and gives 1 or 0 for each.
    #[ptx_instr("vset2.<atype>.<btype>.<cmp><add?.add> <d><mask>, <a><asel>, <b><bsel>, <c>", has = Comparison)]
    pub struct Vset2 {}

    /// Compares four pairs of bytes, and gives 1 or 0 for each.
    #[ptx_instr("vset4.<atype>.<btype>.<cmp><add?.add> <d><mask>, <a><asel>, <b><bsel>, <c>", has = Comparison)]
    pub struct Vset4 {
        /// The lanes that count: all, if there is none.
        pub mask: Option<ByteMask>,
        /// The lanes to take in place of those of `a`.
        pub asel: Option<ByteLanes>,
        /// The lanes to take in place of those of `b`.
        pub bsel: Option<ByteLanes>,
    }
}

/// One of the half-words or bytes of two sources, counted from the lowest of `a` to the highest of `b`.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VideoLane {
    /// Lane 0.
    #[ptx_instr("0")]
    L0,
    /// Lane 1.
    #[ptx_instr("1")]
    L1,
    /// Lane 2.
    #[ptx_instr("2")]
    L2,
    /// Lane 3.
    #[ptx_instr("3")]
    L3,
    /// Lane 4.
    #[ptx_instr("4")]
    L4,
    /// Lane 5.
    #[ptx_instr("5")]
    L5,
    /// Lane 6.
    #[ptx_instr("6")]
    L6,
    /// Lane 7.
    #[ptx_instr("7")]
    L7,
}

/// The half-words that make up a source, as in `.h10`.
#[ptx_instr(modifier, ".h<high><low>", isa = Ptx)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HalfLanes {
    /// Where the high half-word comes from.
    #[ptx_instr(one_of(L0, L1, L2, L3))]
    pub high: VideoLane,
    /// Where the low half-word comes from.
    #[ptx_instr(one_of(L0, L1, L2, L3))]
    pub low: VideoLane,
}

/// The bytes that make up a source, as in `.b3210`.
#[ptx_instr(modifier, ".b<byte3><byte2><byte1><byte0>")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ByteLanes {
    /// Where the highest byte comes from.
    pub byte3: VideoLane,
    /// Where byte 2 comes from.
    pub byte2: VideoLane,
    /// Where byte 1 comes from.
    pub byte1: VideoLane,
    /// Where the lowest byte comes from.
    pub byte0: VideoLane,
}

/// The half-words of a result that count. The discriminant has a bit for each.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HalfMask {
    /// The low one.
    H0 = 0b01,
    /// The high one.
    H1 = 0b10,
    /// Both.
    H10 = 0b11,
}

/// The bytes of a result that count. The discriminant has a bit for each.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ByteMask {
    /// Byte 0.
    B0 = 0b0001,
    /// Byte 1.
    B1 = 0b0010,
    /// Bytes 1 and 0.
    B10 = 0b0011,
    /// Byte 2.
    B2 = 0b0100,
    /// Bytes 2 and 0.
    B20 = 0b0101,
    /// Bytes 2 and 1.
    B21 = 0b0110,
    /// Bytes 2, 1 and 0.
    B210 = 0b0111,
    /// Byte 3.
    B3 = 0b1000,
    /// Bytes 3 and 0.
    B30 = 0b1001,
    /// Bytes 3 and 1.
    B31 = 0b1010,
    /// Bytes 3, 1 and 0.
    B310 = 0b1011,
    /// Bytes 3 and 2.
    B32 = 0b1100,
    /// Bytes 3, 2 and 0.
    B320 = 0b1101,
    /// Bytes 3, 2 and 1.
    B321 = 0b1110,
    /// Bytes 3, 2, 1 and 0.
    B3210 = 0b1111,
}
