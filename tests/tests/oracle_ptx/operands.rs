//! The vocabulary of rules and the evaluator of constants agree with ptxas.

use std::collections::BTreeSet;
use std::sync::Arc;

use ptx_core::nvptx::rules::{
    AddressRule, Declaration, Scope, Shape, Value, Variable, address, pred, reg, value,
};
use ptx_core::nvptx::{
    Address, Constant, NEWEST_VERSION, Name, Operand, Space, Target, Type, VectorSize,
};
use ptx_core::print::Version;
use ptx_core::rules::Constraint;
use ptx_tests::ptxas::{assemble, assert_same_code};

#[allow(clippy::enum_glob_use)]
use Type::*;

const REGISTER_TYPES: [Type; 17] =
    [Pred, B8, U8, S8, B16, U16, S16, F16, B32, U32, S32, F32, B64, U64, S64, F64, B128];
const VECTORS: [(&str, Type); 4] =
    [("%v2b16", B16), ("%v2b32", B32), ("%v2u32", U32), ("%v2f32", F32)];
const VARIABLES: [(&str, Space); 4] = [
    ("in_global", Space::Global),
    ("in_const", Space::Const),
    ("in_shared", Space::Shared),
    ("in_local", Space::Local),
];

/// A register that is named after its type.
fn register(ty: Type) -> String {
    ty.to_string().replace('.', "%")
}

/// The same declarations as the start of a module and as a scope.
fn declarations() -> (String, Scope) {
    let mut text =
        ".version 9.5\n.target sm_100a\n.address_size 64\n.func callee() { ret; }\n.entry k() {\n"
            .to_owned();
    let mut scope = Scope::new(NEWEST_VERSION, Target::arch(100));
    let mut declare = |name: &str, line: String, declaration| {
        text += &line;
        scope.declare(&Name::new(name).unwrap(), declaration).unwrap();
    };
    declare("callee", String::new(), Declaration::Function(Arc::default()));
    declare("here", "here:".into(), Declaration::Label);
    for ty in REGISTER_TYPES {
        declare(
            &register(ty),
            format!(".reg {ty} {};", register(ty)),
            Declaration::Register(ty.into()),
        );
    }
    for (name, ty) in VECTORS {
        declare(
            name,
            format!(".reg .v2 {ty} {name};"),
            Declaration::Register(Shape { ty, vector: VectorSize::V2 }),
        );
    }
    for (name, space) in VARIABLES {
        let mut array = Variable::new(space, B8);
        array.is_array = true;
        declare(name, format!("{space} .align 16 .b8 {name}[64];"), Declaration::Variable(array));
    }
    (text + "\n", scope)
}

/// Holds that ptxas judges each statement as the verdict beside it does.
fn assert_agreement(prelude: &str, cases: &[(String, Result<(), String>)]) {
    let body: String = cases.iter().map(|(statement, _)| format!("{statement};\n")).collect();
    let errors = assemble(&format!("{prelude}{body}}}\n")).unwrap_err().errors;
    assert!(
        !errors.iter().any(|error| error.is_fatal && error.line.is_some()),
        "{:?}",
        errors.last()
    );
    let refused: BTreeSet<_> = errors.iter().filter_map(|error| error.line).collect();
    let mut disagreements = Vec::new();
    for ((statement, ours), line) in cases.iter().zip(prelude.lines().count() + 1..) {
        // ptxas finds some faults only in a module that has no other.
        let is_refused = refused.contains(&line)
            || ours.is_err() && assemble(&format!("{prelude}{statement};\n}}\n")).is_err();
        if is_refused != ours.is_err() {
            disagreements.push(format!("{statement}: {ours:?}"));
        }
    }
    assert!(cases.iter().any(|(_, ours)| ours.is_ok()));
    assert!(disagreements.is_empty(), "of {}:\n{}", cases.len(), disagreements.join("\n"));
}

fn judged(
    forms: &[(&str, Value)],
    operands: &[String],
    scope: &mut Scope,
) -> Vec<(String, Result<(), String>)> {
    let pairs = forms.iter().flat_map(|form| operands.iter().map(move |operand| (form, operand)));
    pairs
        .map(|((form, constraint), text)| {
            (form.replace('X', text), constraint.check(&text.parse::<Operand>().unwrap(), scope))
        })
        .collect()
}

fn registers_and(others: &str) -> Vec<String> {
    REGISTER_TYPES.map(register).into_iter().chain(others.split(' ').map(String::from)).collect()
}

#[test]
#[ignore = "needs ptxas"]
fn scalars() {
    let forms = [
        ("and.b16 %b16, %b16, X", value(B16)),
        ("and.b32 %b32, %b32, X", value(B32)),
        ("and.b64 %b64, %b64, X", value(B64)),
        ("and.pred %pred, %pred, X", pred()),
        ("add.s32 %b32, %b32, X", value(S32)),
        ("add.u64 X, %b64, %b64", reg(U64)),
        ("add.f32 X, %b32, %b32", reg(F32)),
        ("add.f32 %b32, %b32, X", value(F32)),
        ("add.f64 %b64, %b64, X", value(F64)),
        ("add.f16 %b16, %b16, X", value(F16)),
        ("add.bf16x2 %b32, %b32, X", value(Bf16x2)),
        ("shl.b32 %b32, %b32, X", value(U32).strict()),
        ("mov.u16 %b16, X", value(U16).special().symbol()),
        ("mov.u64 %b64, X", value(U64).special().symbol()),
        ("cvt.u32.u16 %b32, X", value(U16).wider().special()),
        ("cvt.f64.f32 %b64, X", value(F32).wider()),
        ("cvt.f32.bf16 %b32, X", value(Bf16).wider()),
        ("ld.u8 X, [%b64]", reg(U8).wider().vector(1)),
        ("ld.f32 X, [%b64]", reg(F32).wider().vector(1)),
        ("st.b32 [%b64], X", value(B32).wider().vector(1)),
    ];
    let operands = registers_and(
        "1 1.0 0f3F800000 WARP_SZ %tid.x %laneid %clock64 in_global in_shared in_global+4 in_local[1] here \
         %b32+4 %b64+4 %f32+4 !%pred !%b32 %v2b32 %v2b32.x %v2f32.y %b32.x {%b32} {%b32,%b32} %undeclared",
    );
    let (prelude, mut scope) = declarations();
    assert_agreement(&prelude, &judged(&forms, &operands, &mut scope));
}

#[test]
#[ignore = "needs ptxas"]
fn vectors() {
    let forms = [
        ("st.v2.b32 [%b64], X", value(B32).wider().vector(VectorSize::V2)),
        ("st.v2.u16 [%b64], X", value(U16).wider().vector(VectorSize::V2)),
        ("st.v2.f32 [%b64], X", value(F32).wider().vector(VectorSize::V2)),
        ("ld.v2.u32 X, [%b64]", reg(U32).wider().sink().vector(VectorSize::V2)),
        ("mov.b64 %b64, X", value(B64).packed()),
        ("mov.b32 X, %b32", reg(B32).sink().packed()),
    ];
    let elements = [
        "%b16",
        "%b32",
        "%u32",
        "%s32",
        "%f32",
        "%b64",
        "%f64",
        "%pred",
        "%tid.x",
        "1",
        "0f3F800000",
        "1.0",
        "_",
    ];
    let pairs =
        elements.iter().flat_map(|first| elements.map(|second| format!("{{{first}, {second}}}")));
    let operands: Vec<_> = pairs.chain(VECTORS.map(|(name, _)| name.into())).collect();
    let (prelude, mut scope) = declarations();
    assert_agreement(&prelude, &judged(&forms, &operands, &mut scope));
}

#[test]
#[ignore = "needs ptxas"]
fn addresses() {
    let (prelude, mut scope) = declarations();
    let bases =
        registers_and("in_global in_const in_shared+4 in_local 16 callee here %laneid %v2b32");
    let mut cases = Vec::new();
    for space in [
        Space::Generic,
        Space::Global,
        Space::Const,
        Space::Shared,
        Space::SharedCluster,
        Space::Local,
    ] {
        let place: AddressRule = address(space).full_width();
        for base in &bases {
            let ours = place.check(&base.parse::<Address>().unwrap(), &mut scope);
            cases.push((format!("ld{space}.u32 %b32, [{base}]"), ours));
        }
    }
    assert_agreement(&prelude, &cases);
}

#[test]
#[ignore = "needs ptxas"]
fn the_first_version_of_each_target() {
    let knows = |version: Version, target| {
        let refusal =
            assemble(&format!(".version {version}\n.target {target}\n.entry k {{ fault; }}\n"));
        !refusal.unwrap_err().to_string().contains("does not support .target")
    };
    // ptxas has no `-arch` for the others.
    for &target in Target::ALL.iter().filter(|target| ![82, 101].contains(&target.number())) {
        let since = target.since().unwrap();
        assert!(knows(since, target), "{target}");
        if let Some(minor) = since.minor.checked_sub(1) {
            assert!(!knows(Version::new(since.major, minor), target), "{target}");
        }
    }
}

#[test]
#[ignore = "needs ptxas"]
fn constant_expressions() {
    let atoms =
        ["3", "-7", "5U", "65", "0x8000000000000001", "~1", "(.s64)-9U", "!0", "017", "WARP_SZ"];
    let operators = "* / % + - << >> < <= > >= == != & ^ | && ||".split(' ').collect::<Vec<_>>();
    let mut expressions = Vec::new();
    for (at, first) in operators.iter().enumerate() {
        // The shift shows whether the result is signed.
        let pairs = atoms.iter().flat_map(|a| atoms.map(|b| format!("{a} {first} {b}")));
        expressions.extend(
            pairs.flat_map(|pair| [format!("(({pair}) - 99) >> 8"), format!("{pair} ? -1 : 2U")]),
        );
        expressions
            .extend(operators.iter().map(|second| format!("{} {first} 6 {second} 3", 20 + at)));
    }
    expressions.retain(|text| text.parse::<Constant>().is_ok());
    assert!(expressions.len() > 3900);
    let floats = ["0.1 + 0.2", "-1e300 * 1e-5", "1.0 / 3.", "-0.0", ".5e+1 - 0d3FF0000000000000"]
        .map(String::from);
    let module = |text: fn(&String) -> String| {
        let list = |items: &[String]| items.iter().map(text).collect::<Vec<_>>().join(",\n");
        let (integers, floats) = (list(&expressions), list(&floats));
        format!(
            ".version 9.5\n.target sm_75\n.address_size 64\n\
             .visible .global .u64 integers[] = {{{integers}}};\n.visible .global .f64 floats[] = {{{floats}}};\n"
        )
    };
    assert_same_code(
        &module(String::clone),
        &module(|text| text.parse::<Constant>().unwrap().to_string()),
    );
}
