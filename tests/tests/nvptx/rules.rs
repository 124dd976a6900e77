//! The scope of PTX's rules, and the messages of their vocabulary.

use ptx_core::nvptx::rules::{
    Declaration, Needs, Scope, Shape, Variable, address, any_of, handle, imm, imm_in, label, pred,
    ptx, reg, sm, value,
};
use ptx_core::nvptx::{
    Address, NEWEST_VERSION, Name, Operand, Reg, Space, Target, Type, VectorSize,
};
use ptx_core::print::Version;
use ptx_core::rules::{Constraint, Requirement};

fn name(text: &str) -> Name {
    Name::new(text).unwrap()
}

fn register(ty: Type) -> Declaration {
    Declaration::Register(ty.into())
}

fn scope() -> Scope {
    let mut scope = Scope::new(NEWEST_VERSION, Target::sm(80));
    for (prefix, ty) in [
        ("%p", Type::Pred),
        ("%r", Type::B32),
        ("%rd", Type::B64),
        ("%f", Type::F32),
        ("u", Type::U32),
    ] {
        scope.declare_range(&name(prefix), 8, register(ty)).unwrap();
    }
    scope
        .declare(
            &name("%v"),
            Declaration::Register(Shape { ty: Type::F32, vector: VectorSize::V2 }),
        )
        .unwrap();
    scope
        .declare(&name("tile"), Declaration::Variable(Variable::new(Space::Shared, Type::U32)))
        .unwrap();
    scope
        .declare(&name("image"), Declaration::Variable(Variable::new(Space::Global, Type::Texref)))
        .unwrap();
    scope.declare(&name("done"), Declaration::Label).unwrap();
    scope
}

/// The message, or nothing if the operand is legal.
fn verdict<T: std::str::FromStr<Err: std::fmt::Debug>>(
    constraint: impl Constraint<T, Scope>,
    text: &str,
) -> String {
    constraint.check(&text.parse().unwrap(), &mut scope()).err().unwrap_or_default()
}

#[test]
fn the_innermost_declaration_counts() {
    let mut scope = scope();
    let type_of = |scope: &mut Scope, text: &str| {
        scope.register(&text.parse().unwrap()).map(|shape| shape.ty)
    };
    scope.enter();
    scope.declare_range(&name("%r"), 2, register(Type::B64)).unwrap();
    scope.declare(&name("%r5"), register(Type::B16)).unwrap();
    scope.declare(&name("%laneid"), register(Type::F64)).unwrap();
    let inner =
        ["%r1", "%r01", "%r2", "%r5", "%laneid"].map(|text| type_of(&mut scope, text).unwrap());
    assert_eq!(inner, [Type::B64, Type::B64, Type::B32, Type::B16, Type::F64]);
    scope.leave();
    let outer = ["%r1", "%r5", "%laneid"].map(|text| type_of(&mut scope, text).unwrap());
    assert_eq!(outer, [Type::B32, Type::B32, Type::U32]);
    assert_eq!(type_of(&mut scope, "%r8").unwrap_err(), "`%r8` is not declared");
    assert_eq!(
        type_of(&mut scope, "tile").unwrap_err(),
        "`tile` is a .shared variable, not a register"
    );
}

#[test]
fn a_scope_has_each_name_once() {
    let mut scope = scope();
    let mut alone =
        |text| scope.declare(&name(text), Declaration::Label).map_err(|error| error.to_string());
    assert_eq!(alone("%r7").unwrap_err(), "`%r7` is already declared in this scope");
    assert!(alone("done").is_err() && alone("u07").is_err() && alone("WARP_SZ").is_err());
    assert!(
        alone("%r8").is_ok() && alone("%r").is_ok() && alone("t5").is_ok() && alone("s5").is_ok()
    );
    let mut range = |text, count| scope.declare_range(&name(text), count, register(Type::B32));
    assert!(range("t", 5).is_ok() && range("%x", u32::MAX).is_ok());
    assert!(range("s", 6).is_err() && range("%r", 1).is_err());
    assert!(scope.lookup("%x4000000000").is_some());
}

#[test]
fn a_message_says_what_would_be_legal() {
    let messages = [
        (
            value(Type::S32),
            "%rd1",
            "`%rd1` is a .b64 register; expected a .b32, .u32 or .s32 register or an integer",
        ),
        (value(Type::F32), "1", "`1` is an integer; expected a .b32 or .f32 register or a float"),
        (
            reg(Type::B16).wider(),
            "%p1",
            "`%p1` is a .pred register; expected a register of 16 bits (or a wider one)",
        ),
        (pred(), "!%r1", "`%r1` is a .b32 register; expected a .pred register"),
        (reg(Type::Pred).sink(), "1", "`1` is an integer; expected a .pred register or `_`"),
        (imm(0..=15), "16", "`16` is not allowed; expected an integer from 0 to 15"),
        (
            imm(24..=256).multiple_of(8),
            "25",
            "`25` is not allowed; expected a multiple of 8 from 24 to 256",
        ),
        (imm_in(&[4, 8, 16]), "%r1", "`%r1` is a .b32 register; expected 4, 8 or 16"),
        (
            reg(Type::B32).vector(4),
            "{%r1, %r2}",
            "this is a vector of 2; expected a vector of 4, each a register of 32 bits",
        ),
        (
            value(Type::B64).packed(),
            "{%f1, 1}",
            "`%f1` and `1` differ in kind, so they cannot stand together in a vector",
        ),
        (
            value(Type::U32).special(),
            "%clusterid.x",
            "`%clusterid` needs sm_90 or later, not sm_80",
        ),
        (value(Type::U32), "%r1.x", "`%r1` is no vector, so it has no `.x`"),
    ];
    for (constraint, text, message) in messages {
        assert_eq!(verdict::<Operand>(constraint, text), message);
    }
}

#[test]
fn each_option_admits_one_more_kind_of_operand() {
    let (word, float) = (value(Type::U32), reg(Type::F32));
    let options = [
        (word, word.wider(), "%rd1"),
        (word, word.special(), "%tid.x"),
        (word, word.symbol(), "tile"),
        (word.strict(), word, "%rd1+4"),
        (word.range(0..=31), word, "WARP_SZ"),
        (float, float.sink(), "_"),
        (float, float.vector(1), "{%f1}"),
        (float, float.vector(VectorSize::V2), "%v"),
        (float.vector(2), float.vector(2).sink(), "{_, %v.y}"),
        (value(Type::B64), value(Type::B64).packed(), "{u1, %r1}"),
    ];
    for (without, with, text) in options {
        assert_ne!(verdict::<Operand>(without, text), "", "{text}");
        assert_eq!(verdict::<Operand>(with, text), "");
    }
    assert_eq!(verdict::<Reg>(word.or(float), "%f1"), "");
}

#[test]
fn places_are_held_to_their_kind() {
    assert_eq!(verdict::<Address>(address(Space::Generic), "tile+4"), "");
    assert_eq!(verdict::<Address>(address(Space::SharedCta).full_width(), "%r1"), "");
    assert_eq!(
        verdict::<Address>(address(Space::Global), "tile"),
        "`tile` is a .shared variable; expected a .global variable or a register"
    );
    assert_eq!(
        verdict::<Address>(address(Space::Global).full_width(), "%r1"),
        "`%r1` has 32 bits; expected a 64-bit address"
    );
    assert_eq!(verdict::<Operand>(handle(Type::Texref), "image"), "");
    assert_eq!(
        verdict::<Operand>(handle(Type::Surfref), "image"),
        "`image` is a .texref variable; expected a .surfref variable or a 64-bit register"
    );
    assert_eq!(verdict::<Name>(label(), "done"), "");
    assert_eq!(verdict::<Name>(label(), "tile"), "`tile` is a .shared variable; expected a label");
}

#[test]
fn suffixes_and_families_decide_which_targets_have_a_feature() {
    let targets = |needs: Needs| {
        let has_it =
            |target: &&Target| needs.check(&mut Scope::new(NEWEST_VERSION, **target)).is_ok();
        Target::ALL
            .iter()
            .filter(has_it)
            .map(|target| target.to_string().replace("sm_", " "))
            .collect::<String>()
    };
    assert_eq!(targets(sm(121)), " 121 121f 121a");
    assert_eq!(targets(sm(120).specific()), " 120f 120a 121f 121a");
    assert_eq!(
        targets(Needs::ANY.arch(&[90]).family(&[103, 110])),
        " 90a 101f 101a 103f 103a 107f 107a 110f 110a"
    );
    assert_eq!(targets(sm(61).before_sm(70)), " 61 62");
    let lack =
        ptx(8, 0).arch(&[90, 100]).check(&mut Scope::new(Version::new(7, 8), Target::sm(90)));
    assert_eq!(lack.unwrap_err(), "PTX 8.0 or later, not 7.8, and sm_90a or sm_100a, not sm_90");
}

#[test]
fn the_lowest_version_and_target_are_inferred() {
    let mut scope = Scope::inferring();
    any_of([ptx(7, 8).sm(90), ptx(8, 1).sm(89)]).check(&mut scope).unwrap();
    assert_eq!(scope.lowest(), Some((Version::new(8, 1), Target::sm(89))));
    assert_eq!(scope.lowest_version(Target::sm(90)), Some(Version::new(7, 8)));
    assert_eq!(scope.lowest_version(Target::sm(100)), Some(Version::new(8, 6)));
    assert_eq!(scope.lowest_version(Target::sm(80)), None);
    Needs::ANY.before_sm(70).or(Needs::ANY.before_ptx(6, 4)).check(&mut scope).unwrap();
    assert_eq!(scope.lowest(), None);
}

#[test]
fn targets_read_back() {
    assert!(Target::ALL.is_sorted());
    for target in Target::ALL {
        assert_eq!(target.to_string().parse().as_ref(), Ok(target));
    }
    assert_eq!("compute_90a".parse(), Ok(Target::arch(90)));
    assert_eq!("sm_130".parse::<Target>().unwrap().since(), None);
    assert!("sm_90b".parse::<Target>().is_err() && "90".parse::<Target>().is_err());
}
