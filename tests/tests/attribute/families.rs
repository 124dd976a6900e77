//! Families, parts, named conditions and lists that the docs spell out.

use ptx_core::prelude::*;

use self::arithmetic::{Abs, Arithmetic, Clamp, Max, Min, Round};

#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    S32,
    F16,
    F32,
    F64,
}

mod lists {
    use super::*;

    #[ptx_instr(spelled_out)]
    pub(super) const WIDE: &[Type] = &[Type::F32, Type::F64];
}

#[ptx_instr(flags)]
pub struct Traits {
    is_pure: bool,
    commutes: bool,
}

#[ptx_instr(family, flags = Traits, flags(is_pure), comment = "#", context = ())]
#[ptx_instr(derive(Clone, Debug, PartialEq), non_exhaustive)]
#[ptx_instr(conditions(is_float = ty in [F16, ..WIDE!], is_fast = is_float && ftz))]
mod arithmetic {
    use super::lists::WIDE;
    use super::*;

    #[ptx_instr(part, rules(ftz => is_float))]
    struct Typed {
        pub ftz: bool,
        pub ty: Type,
    }

    #[ptx_instr(part, has = Typed, "<self><ftz?.ftz>.<ty> <a>, <b>", flags(commutes))]
    struct Extreme {
        pub a: u8,
        pub b: u8,
    }

    #[ptx_instr(has = Extreme)]
    pub struct Min;

    #[ptx_instr(has = Extreme, comment = ";")]
    #[derive(Clone, Copy)]
    pub struct Max {
        pub a: i64,
    }

    #[ptx_instr("clamp<sat?.sat><ftz?.ftz>.<ty> <to>", rules(sat => !is_fast))]
    pub struct Clamp {
        pub sat: bool,
        #[ptx_instr(has)]
        typed: Typed,
        pub to: u8,
    }

    #[ptx_instr(modifier)]
    pub enum Round {
        Up,
    }

    #[ptx_instr]
    pub enum Abs {
        #[ptx_instr("abs<ftz?.ftz>.<ty>", has = Typed)]
        Plain,
        #[cfg(any())]
        #[ptx_instr("abs<missing>")]
        Gone,
    }

    #[ptx_instr(wrap)]
    pub enum Arithmetic {
        Min(Min),
        Max(Max),
    }
}

fn broken(instruction: &impl Validate<()>) -> Vec<String> {
    instruction.validate(&mut ()).iter().map(ToString::to_string).collect()
}

#[test]
fn a_part_lends_its_template_fields_rules_and_flags() {
    let min = Min::new(Type::S32, 1, 2).with_ftz(true);
    assert_eq!(min.to_string(), "min.ftz.s32 1, 2");
    assert_eq!(broken(&min), ["`.ftz` needs `.f16`, `.f32` or `.f64`, not `.s32`"]);
    assert!(min.flags().commutes());
    assert_eq!(broken(&Arithmetic::Min(min)).len(), 1);
    assert_eq!("abs.ftz.f32".parse(), Ok(Abs::Plain { ftz: true, ty: Type::F32 }));
}

#[test]
fn lent_fields_stand_first_or_at_their_mark_and_can_be_replaced() {
    fn names(inst: &impl Instruction) -> Vec<&str> {
        inst.info().fields().iter().map(|field| field.name()).collect()
    }
    assert_eq!(names(&Max::new(Type::S32, -1, 2)), ["ftz", "ty", "a", "b"]);
    assert_eq!(names(&Clamp::new(Type::S32, 1)), ["sat", "ftz", "ty", "to"]);
}

#[test]
fn a_member_takes_what_suits_it_and_it_does_not_say() {
    assert!(Clamp::new(Type::S32, 1).flags().is_pure());
    assert_eq!((Min::COMMENT, Max::COMMENT), ("#", ";"));
    assert_eq!(format!("{:?}", Round::Up.clone()), "Up");
}

#[test]
fn a_named_condition_can_be_negated() {
    let clamp = |ty, ftz| broken(&Clamp::new(ty, 1).with_sat(true).with_ftz(ftz)).len();
    assert_eq!(
        [clamp(Type::F32, true), clamp(Type::F32, false), clamp(Type::S32, false)],
        [1, 0, 0]
    );
}

#[test]
fn rule_docs_spell_out_a_list() {
    let rules = Min::new(Type::S32, 1, 2).info().rules();
    assert_eq!(rules, ["If `ftz` is set: `ty` is `F16`, `F32` or `F64`."]);
}

mod bases {
    use ptx_core::ptx_instr;

    #[ptx_instr(family, base, comment = "#", flags = Traits, flags(is_pure), non_exhaustive)]
    #[ptx_instr(derive(Clone, Copy if modifier, Debug, PartialEq))]
    pub mod common {
        use super::*;
        use crate::families::{Traits, Type};

        #[ptx_instr(part, ensure = (|it: &Self, _| below(it.to, 8)))]
        struct Target {
            pub ty: Type,
            pub to: u8,
        }

        #[ptx_instr(part)]
        struct NeverHad {}
    }

    #[ptx_instr(family = common, base, comment = ";")]
    pub mod with_source {
        #[ptx_instr(part, has = Target, ensure = (|it: &Self, _| below(it.from, 4)))]
        struct Operands {
            pub from: u8,
        }
    }
}

fn below(number: u8, bound: u8) -> Result<(), String> {
    if number < bound { Ok(()) } else { Err(format!("{number} is not below {bound}")) }
}

#[ptx_instr(family = bases::with_source, flags(commutes))]
mod shifts {
    #[ptx_instr(modifier)]
    pub enum Way {
        Left,
    }

    #[ptx_instr("shift<way>.<ty> <to>, <from>", has(.., Operands))]
    pub struct Shift {
        #[ptx_instr(one_of(S32))]
        pub ty: Type,
        pub way: Way,
    }
}

#[test]
fn a_family_starts_from_a_chain_of_bases() {
    use shifts::{Shift, Way};
    let way = Way::Left;
    let shift = Shift::new(way, Type::S32, 7, 3);
    assert_eq!("shift.left.s32 7, 3 ; the later base's comment".parse(), Ok(shift.clone()));
    assert_eq!(shift.way, way);
    assert!(shift.flags().is_pure() && shift.flags().commutes());
    assert!("shift.left.f32 7, 3".parse::<Shift>().is_err());
}

#[test]
fn each_part_has_its_say_in_ensure() {
    let refusal = |text: &str| text.parse::<shifts::Shift>().unwrap_err().message().to_owned();
    assert_eq!(refusal("shift.left.s32 8, 4"), "8 is not below 8");
    assert_eq!(refusal("shift.left.s32 7, 4"), "4 is not below 4");
}
