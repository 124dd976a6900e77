//! Addition, subtraction and changes of sign.

use super::PACKED_BYTES;
use crate::nvptx::Rounding;
use crate::ptx_instr;

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// What `add` and `sub` share.
    #[ptx_instr(part, has(RoundedFloats, Carry, .., Binary), rules(
        rnd => ty not in [..INTEGERS!, ..PACKED_INTEGERS!],
        ty in [..BYTE_VECTORS!] => requires(PACKED_BYTES!),
    ))]
    struct Sum {
        #[ptx_instr(one_of(..INTEGERS!, ..FLOATS!, ..HALVES!, ..BRAIN_FLOATS!, F32x2, ..PACKED_INTEGERS!))]
        pub ty: Type,
    }

    /// Adds two integers or floats, or packed ones lane by lane.
    #[ptx_instr("add<rnd><ftz?.ftz><sat?.sat><cc?.cc>.<ty> <d>, <a>, <b>", has = Sum, rules(
        sat => ty in [S32, U32, F32, ..HALVES!, ..PACKED_INTEGERS!],
        sat && ty in [U32, S16x2, U16x2] => requires(PACKED_BYTES!),
        ty in [S16x2, U16x2] => requires(ptx(8, 0).sm(90)),
        cc => requires(ptx(1, 2)),
    ))]
    pub struct Add {}

    /// Subtracts `b` from `a`: integers or floats, or packed ones lane by lane.
    #[ptx_instr("sub<rnd><ftz?.ftz><sat?.sat><cc?.cc>.<ty> <d>, <a>, <b>", has = Sum, rules(
        ty not in [S16x2, U16x2],
        sat => ty in [S32, F32, ..HALVES!, ..BYTE_VECTORS!],
        cc => requires(ptx(1, 3)),
    ))]
    pub struct Sub {}

    /// What `addc` and `subc` share.
    #[ptx_instr(part, has(.., Binary), flags(reads_carry), rules(sat => ty == S32))]
    struct CarriedSum {
        pub sat: bool,
        #[ptx_instr(has)]
        carry: Carry,
        #[ptx_instr(one_of(..INTEGERS!))]
        pub ty: Type,
    }

    /// Adds two integers and the carry flag.
    #[ptx_instr("addc<sat?.sat><cc?.cc>.<ty> <d>, <a>, <b>", has = CarriedSum, requires = ptx(1, 2))]
    pub struct Addc {}

    /// Subtracts `b` and the carry flag, which stands for a borrow, from `a`.
    #[ptx_instr("subc<sat?.sat><cc?.cc>.<ty> <d>, <a>, <b>", has = CarriedSum, requires = ptx(1, 3))]
    pub struct Subc {}

    /// Adds the distance between `a` and `b` to `c`.
    #[ptx_instr("sad.<ty> <d>, <a>, <b>, <c>", has(.., Ternary))]
    pub struct Sad {
        #[ptx_instr(one_of(..INTEGERS!))]
        pub ty: Type,
    }

    /// What `abs` and `neg` share.
    #[ptx_instr(part, rules(
        ftz => ty in [F32, ..HALVES!],
        ftz => requires(ptx(1, 4)),
        ty in [..BRAIN_FLOATS!] => requires(ptx(7, 0).sm(80)),
    ))]
    struct SignChange {
        pub ftz: bool,
    }

    /// Takes the absolute value.
    #[ptx_instr("abs<ftz?.ftz>.<ty> <d>, <a>", has(SignChange, .., Unary))]
    #[ptx_instr(rules(ty in [..HALVES!] => requires(ptx(6, 5).sm(53))))]
    pub struct Abs {
        #[ptx_instr(one_of(S32, S64, S16, ..FLOATS!, ..HALVES!, ..BRAIN_FLOATS!))]
        pub ty: Type,
    }

    /// Changes the sign.
    #[ptx_instr("neg<ftz?.ftz>.<ty> <d>, <a>", has(SignChange, .., Unary))]
    #[ptx_instr(rules(ty in [..HALVES!] => requires(ptx(6, 0).sm(53)), ty == S8x4 => requires(PACKED_BYTES!)))]
    pub struct Neg {
        #[ptx_instr(one_of(S32, S64, S16, S8x4, ..FLOATS!, ..HALVES!, ..BRAIN_FLOATS!))]
        pub ty: Type,
    }

    /// Gives `b` the sign of `a`.
    #[ptx_instr("copysign.<ty> <d>, <a>, <b>", has(.., Binary), requires = ptx(2, 0).sm(20))]
    pub struct Copysign {
        #[ptx_instr(one_of(..FLOATS!))]
        pub ty: Type,
    }
}
