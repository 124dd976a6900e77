//! Rules on a user's own set, judged in a user's own context.

use ptx_core::prelude::*;
use ptx_core::rules::{Constraint, Requirement, ViolationKind};

struct Level(u8);
struct AtMost(u8);

impl Requirement<u8> for Level {
    fn check(&self, level: &mut u8) -> Result<(), String> {
        if *level >= self.0 { Ok(()) } else { Err(format!("level {}", self.0)) }
    }
}

impl Constraint<u8, u8> for AtMost {
    fn check(&self, value: &u8, _: &mut u8) -> Result<(), String> {
        if *value <= self.0 { Ok(()) } else { Err(format!("expected at most {}", self.0)) }
    }
}

#[ptx_instr(modifier, context = u8)]
#[derive(Clone, Copy)]
enum Ty {
    I8 = 8,
    I32 = 32,
    F32,
    #[ptx_instr(requires = Level(3))]
    F64,
}

#[ptx_instr(spelled_out)]
const BASIC: Level = Level(1);
const FLOATS: &[Ty] = &[Ty::F32, Ty::F64];

#[ptx_instr(context = u8)]
enum Inst {
    #[ptx_instr("add<round?.rn><sat?.sat><wrap?.wrap>.<ty> <by><carry?, <carry>>", rules(
        round => ty in [..FLOATS],
        ty == F64 => round,
        sat => !wrap,
        sat => ty != F32,
        sat && ty == I8 || wrap => requires(Level(2)),
        ty not in [..FLOATS] => by is AtMost(ty as u8),
    ))]
    Add {
        round: bool,
        sat: bool,
        wrap: bool,
        ty: Ty,
        by: u8,
        #[ptx_instr(is = AtMost(1), requires = Level(4))]
        carry: Option<u8>,
    },
    #[ptx_instr("halt", requires = BASIC!)]
    Halt,
}

#[ptx_instr(context = u8)]
enum Outer {
    #[ptx_instr(nest)]
    Inner(Inst),
}

fn found(text: &str, mut level: u8) -> Vec<(ViolationKind, String)> {
    let violations = text.parse::<Outer>().unwrap().validate(&mut level);
    violations.iter().map(|violation| (violation.kind(), violation.to_string())).collect()
}

#[test]
fn each_kind_of_rule_says_what_would_be_legal() {
    use ViolationKind::*;
    for (text, level, kind, message) in [
        ("add.rn.i8 1", 9, Modifier, "`.rn` needs `.f32` or `.f64`, not `.i8`"),
        ("add.f64 1", 9, Modifier, "`.f64` needs `.rn`"),
        ("add.sat.wrap.i32 1", 9, Modifier, "`.sat` excludes `.wrap`"),
        ("add.sat.f32 1", 9, Modifier, "`.sat` needs `.i8`, `.i32` or `.f64`, not `.f32`"),
        ("add.sat.i8 1", 1, Target, "`.sat` with `.i8` needs level 2"),
        ("add.wrap.i32 1", 1, Target, "`.wrap` needs level 2"),
        ("add.rn.f64 1", 2, Target, "`.f64` needs level 3"),
        ("add.i8 1, 1", 3, Target, "operand `carry` needs level 4"),
        ("halt", 0, Target, "`halt` needs level 1"),
        ("add.i8 9", 9, Operand, "operand `by`: expected at most 8"),
        ("add.i8 8, 2", 9, Operand, "operand `carry`: expected at most 1"),
    ] {
        assert_eq!(found(text, level), [(kind, message.to_string())], "{text}");
    }
}

#[test]
fn legal_values_have_no_violation_and_illegal_ones_have_all() {
    for text in ["add.sat.i32 32", "add.f32 200", "add.rn.f32 1", "halt"] {
        assert_eq!(found(text, 1), []);
    }
    assert_eq!(found("add.rn.sat.wrap.i8 9, 2", 0).len(), 6);
}

#[test]
fn rule_docs_spell_out_a_requirement() {
    assert_eq!(Inst::Halt.info().rules(), ["Needs `Level(1)`."]);
}
