//! What the families of all chapters start from.

use crate::ptx_instr;

#[ptx_instr(family, base, isa = crate::nvptx::Ptx, non_exhaustive)]
#[ptx_instr(derive(Clone, Copy if modifier, Debug, PartialEq, Eq, Hash))]
pub(super) mod common {
    use super::*;
    use crate::nvptx::modifier::sets::*;
    use crate::nvptx::rules::*;
    use crate::nvptx::{Address, Imm, MemoryOrder, MemoryScope, Operand, Reg, Space, Type};

    /// `.cc`, with which a sum of integers sets the carry flag.
    #[ptx_instr(part, flags(writes_carry if cc))]
    #[ptx_instr(rules(cc => ty in [..WORDS!] && !sat, cc && ty in [S64, U64] => requires(ptx(4, 3).sm(20))))]
    struct Carry {
        /// Whether it sets the carry flag.
        pub cc: bool,
    }

    /// The modifiers of `add`, `sub` and `mul`, and the types and targets that have them.
    #[ptx_instr(part, rules(
        rnd in [..DIRECTED!] => ty in [F32, F64, F32x2],
        ftz => ty in [F32, F32x2, ..HALVES!],
        ftz => requires(ptx(1, 4)),
        rnd in [Rm, Rp] && ty == F32 => requires(sm(20)),
        rnd in [Rm, Rp] && ty == F64 => requires(sm(13)),
        ty in [..HALVES!] => requires(ptx(4, 2).sm(53)),
        ty == F32x2 => requires(ptx(8, 6).sm(100)),
        ty in [..BRAIN_FLOATS!] => requires(ptx(7, 8).sm(90)),
    ))]
    struct RoundedFloats {
        #[ptx_instr(default, one_of(Implicit, ..ROUNDINGS!))]
        pub rnd: Rounding,
        pub ftz: bool,
        pub sat: bool,
    }

    /// `.no_membermask_overlap`.
    #[ptx_instr(part)]
    struct DisjointMasks {
        /// Promises that the masks of different groups of lanes are disjoint.
        #[ptx_instr(requires = NO_OVERLAP!)]
        pub no_overlap: bool,
    }

    /// The modifiers of `vset`, `vset2` and `vset4`.
    #[ptx_instr(part)]
    struct VideoComparison {
        /// Whether `a`, or each of its lanes, is signed.
        #[ptx_instr(one_of(U32, S32))]
        pub atype: Type,
        /// Whether `b`, or each of its lanes, is signed.
        #[ptx_instr(one_of(U32, S32))]
        pub btype: Type,
        /// The comparison.
        #[ptx_instr(one_of(..INTEGER_COMPARES!))]
        pub cmp: Compare,
    }

    /// A result and a source of the type `ty`.
    #[ptx_instr(part)]
    struct Unary {
        #[ptx_instr(def, is = reg(ty))]
        pub d: Reg,
        #[ptx_instr(is = value(ty))]
        pub a: Operand,
    }

    /// A result and two sources of that type.
    #[ptx_instr(part, has = Unary)]
    struct Binary {
        #[ptx_instr(is = value(ty))]
        pub b: Operand,
    }

    /// A result and three sources of that type.
    #[ptx_instr(part, has = Binary)]
    struct Ternary {
        #[ptx_instr(is = value(ty))]
        pub c: Operand,
    }

    /// The operand of `.L2::cache_hint`.
    #[ptx_instr(part)]
    struct CachePolicy {
        /// The L2 cache policy, from `createpolicy`.
        #[ptx_instr(is = value(Type::U64).strict())]
        pub policy: Option<Operand>,
    }

    /// The mask of an instruction with `.sync`.
    #[ptx_instr(part)]
    struct Members {
        /// The lanes that take part.
        #[ptx_instr(is = ComponentFromSm90(word()))]
        pub mask: Operand,
    }

    /// `.cta_group`, on which all `tcgen05` instructions of a function agree.
    #[ptx_instr(part)]
    struct Group {
        #[ptx_instr(requires = SameGroup(cta_group))]
        pub cta_group: CtaGroup,
    }
}
