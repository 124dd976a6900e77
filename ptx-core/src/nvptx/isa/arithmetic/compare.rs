//! Comparison and selection.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;

use crate::nvptx::isa::constraints::ensure_before_bar;
use crate::nvptx::modifier::sets::BRAIN_FLOATS;
use crate::nvptx::rules::*;
use crate::nvptx::{BoolOp, Compare, Operand, Type};
use crate::ptx_instr;
use crate::rules::{Checker, Constraint};
use family::{CompareCombination, Setp};

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// The modifier and the last operand of `setp.lt.and.s32 %p1, %r1, %r2, !%p2`.
    #[ptx_instr(operand, "<op> <c>")]
    pub struct CompareCombination {
        /// How the outcome of the comparison and `c` are combined.
        pub op: BoolOp,
        /// A predicate, which may be negated.
        pub c: Operand,
    }

    /// Sets the predicate `p` to the outcome of a comparison.
    #[ptx_instr(
        "setp.<cmp><combine?.<combine.op>><ftz?.ftz>.<ty> <p><q?|<q>>, <a>, <b><combine?, <combine.c>>"
    )]
    #[ptx_instr(ensure = (|it: &Self, _| ensure_before_bar(&it.p, it.q.is_some())), rules(
        cmp in [Lt, Le, Gt, Ge] => ty not in [..BITS!],
        cmp in [Lo, Ls, Hi, Hs] => ty in [U16, U32, U64],
        cmp in [..UNORDERED!] => ty not in [..BITS!, ..INTEGERS!],
        ftz => ty in [F32, ..HALVES!],
        ftz => requires(ptx(1, 4)),
        ty in [..HALVES!] => requires(ptx(4, 2).sm(53)),
        ty in [..BRAIN_FLOATS!] => requires(ptx(7, 8).sm(90)),
        q => check(second_result),
    ))]
    pub struct Setp {
        pub cmp: Compare,
        /// A predicate to combine the outcome with.
        #[ptx_instr(is = CombinesWith([ty]))]
        pub combine: Option<Box<CompareCombination>>,
        pub ftz: bool,
        #[ptx_instr(one_of(..INTEGERS!, ..BITS!, ..FLOATS!, ..HALVES!, ..BRAIN_FLOATS!))]
        pub ty: Type,
        #[ptx_instr(def, is = reg(Type::Pred).sink())]
        pub p: Operand,
        /// Gets the opposite outcome, or for a pair of 16-bit floats that of the high lane.
        #[ptx_instr(def, is = reg(Type::Pred).sink())]
        pub q: Option<Box<Operand>>,
        #[ptx_instr(is = value(ty))]
        pub a: Operand,
        #[ptx_instr(is = value(ty))]
        pub b: Operand,
    }

    /// Sets `d` to 0 if a comparison fails, and otherwise to all ones, or to 1.0 if `d` is a float.
    #[ptx_instr(
        "set.<cmp><combine?.<combine.op>><ftz?.ftz>.<ty>.<atype> <d>, <a>, <b><combine?, <combine.c>>"
    )]
    #[ptx_instr(rules(
        cmp in [Lt, Le, Gt, Ge] => atype not in [..BITS!],
        cmp in [Lo, Ls, Hi, Hs] => atype in [U16, U32, U64],
        cmp in [..UNORDERED!] => atype not in [..BITS!, ..INTEGERS!],
        ftz => atype in [F32, ..HALVES!],
        ftz => requires(ptx(1, 4)),
        ftz => ty != Bf16,
        ty in [U16, S16] => atype in [F16, Bf16],
        ty == F32 => atype not in [..HALVES!, ..BRAIN_FLOATS!],
        ty == F16 => atype not in [F16x2, ..BRAIN_FLOATS!],
        ty == Bf16 => atype not in [F16x2, Bf16x2],
        ty == F16x2 => atype == F16x2,
        ty == Bf16x2 => atype == Bf16x2,
        ty in [..HALVES!] => requires(ptx(4, 2).sm(53)),
        ty in [..INTEGERS!] && atype in [..HALVES!] => requires(ptx(6, 5).sm(53)),
        ty in [..BRAIN_FLOATS!] || atype in [..BRAIN_FLOATS!] => requires(ptx(7, 8).sm(90)),
    ))]
    pub struct Set {
        pub cmp: Compare,
        /// A predicate to combine the outcome with.
        #[ptx_instr(is = CombinesWith([ty, atype]))]
        pub combine: Option<Box<CompareCombination>>,
        pub ftz: bool,
        #[ptx_instr(one_of(U32, S32, U16, S16, F32, ..HALVES!, ..BRAIN_FLOATS!))]
        pub ty: Type,
        #[ptx_instr(one_of(..INTEGERS!, ..BITS!, ..FLOATS!, ..HALVES!, ..BRAIN_FLOATS!))]
        pub atype: Type,
        #[ptx_instr(def, is = reg(ty))]
        pub d: Reg,
        #[ptx_instr(is = value(atype))]
        pub a: Operand,
        #[ptx_instr(is = value(atype))]
        pub b: Operand,
    }

    /// Compares packed integers lane by lane.
    #[ptx_instr("set.<cmp>.<ty> <d>, <a>, <b>", has(.., Binary), requires = ptx(9, 4).family(&[107]))]
    #[ptx_instr(rules(cmp in [Lo, Ls, Hi, Hs] => ty in [U16x2, U8x4]))]
    pub struct SetPacked {
        #[ptx_instr(one_of(Eq, Ne, Lt, Le, Gt, Ge, Lo, Ls, Hi, Hs))]
        pub cmp: Compare,
        #[ptx_instr(one_of(S16x2, U16x2, ..BYTE_VECTORS!))]
        pub ty: Type,
    }

    /// Takes `a` if the predicate `c` is true, and otherwise `b`.
    #[ptx_instr("selp.<ty> <d>, <a>, <b>, <c>")]
    pub struct Selp {
        #[ptx_instr(one_of(..BITS!, ..INTEGERS!, ..FLOATS!))]
        pub ty: Type,
        #[ptx_instr(has)]
        binary: Binary,
        #[ptx_instr(is = pred())]
        pub c: Operand,
    }

    /// Takes `a` if `c` is 0 or more, and otherwise `b`.
    #[ptx_instr("slct<ftz?.ftz>.<ty>.<ctype> <d>, <a>, <b>, <c>")]
    #[ptx_instr(rules(ftz => ctype == F32, ftz => requires(ptx(1, 4))))]
    pub struct Slct {
        pub ftz: bool,
        #[ptx_instr(one_of(..BITS!, ..INTEGERS!, ..FLOATS!))]
        pub ty: Type,
        #[ptx_instr(one_of(S32, F32))]
        pub ctype: Type,
        #[ptx_instr(has)]
        binary: Binary,
        #[ptx_instr(is = value(ctype))]
        pub c: Operand,
    }

    /// The floats that a [`Testp`] looks for.
    #[ptx_instr(modifier)]
    pub enum TestpClass {
        /// Neither infinite nor NaN.
        Finite,
        /// Either infinity.
        Infinite,
        /// Anything but NaN.
        Number,
        /// NaN.
        NotANumber,
        /// Finite and not subnormal. Zero counts.
        Normal,
        /// Not zero, and too small for the full precision.
        Subnormal,
        /// None is named. ptxas takes this, though PTX gives it no meaning.
        #[ptx_instr("")]
        Unstated,
    }

    /// Sets the predicate `p` to whether a float is of some class.
    #[ptx_instr("testp<class>.<ty> <p>, <a>", requires = ptx(2, 0).sm(20))]
    pub struct Testp {
        pub class: TestpClass,
        #[ptx_instr(one_of(..FLOATS!))]
        pub ty: Type,
        #[ptx_instr(def, is = reg(Type::Pred))]
        pub p: Reg,
        #[ptx_instr(is = value(ty))]
        pub a: Operand,
    }
}

/// What can be combined with a comparison that involves these types.
struct CombinesWith<const N: usize>([Type; N]);

impl<const N: usize> Constraint<Box<CompareCombination>, Scope> for CombinesWith<N> {
    fn check(
        &self,
        combination: &Box<CompareCombination>,
        scope: &mut Scope,
    ) -> Result<(), String> {
        let c = &combination.c;
        match self.0.iter().find(|ty| BRAIN_FLOATS.contains(ty)) {
            Some(ty) if c.as_int().is_some() => {
                Err(format!("`{c}` is a literal; with `{ty}` it must be a .pred register"))
            }
            _ => pred().check(c, scope),
        }
    }
}

/// Not both results are sinks, and a single 16-bit float has no second result.
fn second_result(setp: &Setp, checker: &mut Checker<'_, Scope>) {
    let is_discarded = setp.q.as_deref().is_some_and(Operand::is_sink);
    if is_discarded && setp.p.is_sink() {
        checker.report_operand("q", "both results are `_`; one must be a .pred register".into());
    } else if !is_discarded && matches!(setp.ty, Type::F16 | Type::Bf16) {
        checker.report_operand("q", format!("`{}` gives only one predicate", setp.ty));
    }
}
