//! NVPTX's names, registers, operands and addresses: their text, their bytes and LLVM's encoding.

use std::fmt::{Debug, Display};

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use ptx_core::bytes::DecodeErrorKind;
use ptx_core::nvptx::{
    Address, AddressPair, Base, Component, Constant, Element, Imm, Name, Names, Operand,
    PhysicalReg, Prototype, Reg, RegClass, RegKind, SpecialReg, Vector,
};
use ptx_core::parse::{MAX_DEPTH, Parser};
use ptx_core::prelude::*;
use ptx_core::print::{Options, Printer};
use ptx_core::registers::Access;

fn name(text: &str) -> Name {
    Name::new(text).unwrap()
}

fn operand(text: &str) -> Operand {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn refusal(text: &str) -> String {
    text.parse::<Operand>().expect_err(text).message().to_owned()
}

fn printed(value: &impl Print, options: Options) -> String {
    let mut text = String::new();
    Printer::new(&mut text).options(options).operand(value).finish().unwrap();
    text
}

#[test]
fn the_types_are_small_and_can_cross_threads() {
    fn size<T: Send + Sync>() -> usize {
        size_of::<Option<T>>()
    }
    assert_eq!(size::<Name>(), size_of::<usize>());
    assert!(size::<Reg>() <= 16 && size::<Operand>() <= 16 && size::<Vector>() <= 16);
    assert!(size::<Address>() <= 32);
}

#[test]
fn a_name_must_be_an_identifier() {
    for text in ["a", "Z9", "_a", "__", "$L__BB0_1", "%1", "%r1", "a$b", "add"] {
        assert_eq!(name(text).to_string(), text);
    }
    let refused = [
        "",
        "_",
        "$",
        "%",
        "1a",
        "a.b",
        "a b",
        "a%b",
        "%%a",
        "é",
        "aé",
        "a\n",
        "a\0",
        "x;trap",
        "inlined_at",
    ];
    for text in refused {
        assert_eq!(Name::new(text).unwrap_err().text(), text);
    }
    let message = Name::new("a\nb").unwrap_err().to_string();
    assert!(message.starts_with(r"`a\nb` is not a PTX identifier"), "{message}");
}

#[test]
fn virtual_registers_have_llvms_classes() {
    let classes = [
        (Reg::p(5), "%p5", 1),
        (Reg::rs(5), "%rs5", 2),
        (Reg::r(5), "%r5", 3),
        (Reg::rd(5), "%rd5", 4),
        (Reg::f(5), "%f5", 5),
        (Reg::fd(5), "%fd5", 6),
        (Reg::h(5), "%h5", 7),
        (Reg::hh(5), "%hh5", 8),
    ];
    for (reg, text, class) in classes {
        assert_eq!(reg.to_string(), text);
        assert_eq!(reg.to_bits(), Ok(class << 28 | 5));
        assert_eq!(Reg::from_bits(class << 28 | 5), Some(reg));
    }
}

#[test]
fn physical_and_special_registers_are_in_class_zero() {
    assert_eq!(
        PhysicalReg::ALL.iter().map(|&reg| Reg::from(reg).to_bits().unwrap()).collect::<Vec<_>>(),
        [1, 2, 3]
    );
    assert_eq!(Reg::from(SpecialReg::Tid).to_bits(), Ok(16));
    assert_eq!(SpecialReg::Ctaid.y().to_bits(), Ok(0x2_0012));
    for &special in SpecialReg::ALL {
        for reg in [special.into(), special.z()] {
            let bits = reg.to_bits().unwrap();
            assert_eq!(bits >> 28, 0);
            assert_eq!(Reg::from_bits(bits), Some(reg));
        }
    }
}

#[test]
fn what_does_not_fit_32_bits_is_refused() {
    assert_eq!(Reg::r((1 << 28) - 1).to_bits(), Ok(0x3FFF_FFFF));
    let message = |reg: Reg| reg.to_bits().unwrap_err().to_string();
    assert_eq!(
        message(Reg::r(1 << 28)),
        "`%r268435456` has no 32-bit encoding: its number has more than 28 bits"
    );
    assert!(message(name("sum").into()).contains("not a numbered, physical or special register"));
    assert!(message(Reg::r(1).with_component(Component::X)).contains("no components"));
    for bits in [0, 4, 15, 0xFFFF, 0x5_0010, 0x100_0010, 0x9000_0000, u32::MAX] {
        assert_eq!(Reg::from_bits(bits), None, "{bits:#x}");
    }
}

#[test]
fn one_name_is_one_register() {
    assert_eq!(Reg::named(name("%rd12")), Reg::rd(12));
    assert_eq!(Reg::named(name("%SP")).kind(), RegKind::Physical(PhysicalReg::Sp));
    for &special in SpecialReg::ALL {
        assert_eq!(Reg::named(name(special.spelling())).special(), Some(special));
    }
    for text in ["%r01", "%r", "%r1x", "%rq1", "%r4294967296", "p"] {
        let reg: Reg = text.parse().unwrap();
        assert_eq!(reg.kind(), RegKind::Named(&name(text)));
        assert_eq!(reg.to_string(), text);
    }
    assert_eq!("%tid .g".parse(), Ok(SpecialReg::Tid.y()));
    assert_eq!(SpecialReg::Tid.y().name(), "%tid");
}

#[test]
fn floats_keep_every_bit() {
    let floats: [(Operand, &str); 7] = [
        (1.0_f32.into(), "0f3F800000"),
        ((-0.0_f32).into(), "0f80000000"),
        (Operand::F32(0x7FC0_0001), "0f7FC00001"),
        (f32::from_bits(1).into(), "0f00000001"),
        (f64::NEG_INFINITY.into(), "0dFFF0000000000000"),
        ((-0.0_f64).into(), "0d8000000000000000"),
        (Operand::F64(0xFFF0_0000_0000_0001), "0dFFF0000000000001"),
    ];
    for (value, text) in floats {
        assert_eq!(value.to_string(), text);
        assert_eq!(operand(text), value);
    }
    assert_ne!(Operand::from(0.0_f32), Operand::from(-0.0_f32));
}

#[test]
fn memory_operands_print_in_both_forms() {
    let forms = [(0, "%rd1", "%rd1, 0"), (4, "%rd1+4", "%rd1, 4"), (-4, "%rd1+-4", "%rd1, -4")];
    for (offset, plain, add) in forms {
        let address = Address::new(Reg::rd(1), offset);
        assert_eq!((address.to_string().as_str(), plain.parse()), (plain, Ok(address.clone())));
        let pair = AddressPair::from(address);
        assert_eq!((pair.to_string().as_str(), add.parse()), (add, Ok(pair.clone())));
    }
    assert_eq!("table + (1 << 4) - 4".parse(), Ok(Address::new(name("table"), 12)));
    assert_eq!("2 * 8".parse(), Ok(Address::new(Base::Absolute, 16)));
    assert!("%rd1-4".parse::<Address>().is_err(), "ptxas refuses it too");
    assert_eq!(Prototype(name("prototype_0")).to_string(), "prototype_0");
}

#[test]
fn a_written_zero_offset_is_kept() {
    for text in ["%rd1", "%rd1+0", "table+0", "%rd1+-1", "%rd1+1"] {
        let address: Address = text.parse().unwrap();
        assert_eq!(address.to_string(), text);
        assert_eq!(Address::from_bytes(&address.to_bytes()), Ok(address));
    }
}

#[test]
fn operands_print_in_one_layout() {
    let layouts = [
        ("table + 8", "table+8"),
        ("table+0", "table+0"),
        ("%r1 + -1", "%r1+-1"),
        ("table [ %r1 + 1 ]", "table[%r1+1]"),
        ("table[0]", "table[0]"),
        ("! %p1", "!%p1"),
        ("{ %r1,_ , /* c */ v.y,1+1 }", "{%r1, _, v.y, 2}"),
        ("WARP_SZ", "WARP_SZ"),
    ];
    for (typed, usual) in layouts {
        assert_eq!(operand(typed).to_string(), usual);
    }
    for text in
        ["{}", "{{%r1}}", "{%r1+1}", "{%r1,}", "%tid.x+1", "%r1.xy", "table[1]+4", "!!%p1", "%é"]
    {
        assert!(text.parse::<Operand>().is_err(), "{text}");
    }
}

#[test]
fn markup_and_hex_are_options() {
    let markup = Options::new().with_markup(true);
    assert_eq!(printed(&Operand::Int(42), Options::new()), "42");
    assert_eq!(printed(&Operand::Int(42), markup), "<imm:42>");
    assert_eq!(printed(&operand("{%r1, 0f3F800000}"), markup), "{<reg:%r1>, <imm:0f3F800000>}");
    assert_eq!(printed(&operand("table+4"), markup), "table+<imm:4>");
    assert_eq!(
        printed(&Address::new(Reg::rd(1), -16), Options::new().with_hex_immediates(true)),
        "%rd1+-0x10"
    );
}

#[test]
fn every_literal_form_is_read() {
    let integers =
        [("017", 15), ("0B11U", 3), ("42U", 42), ("+7", 7), ("- 3", -3), ("-0x10", -16), ("0", 0)];
    for (text, value) in integers {
        assert_eq!(operand(text), Operand::Int(value), "{text}");
    }
    assert_eq!(operand("0xFFFFFFFFFFFFFFFF"), Operand::Int(-1));
    assert_eq!(operand("-9223372036854775808"), Operand::Int(i64::MIN));
    for (text, value) in
        [(".5", 0.5), ("3.", 3.0), ("2.5E-1", 0.25), ("1e2", 100.0), ("-0D3ff0000000000000", -1.0)]
    {
        assert_eq!(operand(text), Operand::from(value), "{text}");
    }
    for text in ["08", "0x", "1u", "1.0f", "0f3F80", "0f3F8000000", "1e"] {
        assert!(refusal(text).starts_with("this is not a number"), "{text}");
    }
}

#[test]
fn constant_expressions_follow_ptxas() {
    let expressions = [
        ("1 | 2 ^ 3 & 4", 3),
        ("2 + 3 * 4 - 10 / 3", 11),
        ("1 == 1 < 2", 1),
        ("0 ? 2 : 0 ? 3 : 4", 4),
        ("(2 > 1) + !0 + (1 && 2) + (0 || 0)", 3),
        ("-1 >> 60", -1),
        ("(.u64)-1 >> 60", 15),
        ("~0 >> 60", 15),
        ("-1 < 1U", 0),
        ("-7 % 3", 0),
        ("1 << 65", 2),
        ("WARP_SZ * 2 - WARP_SZ", 32),
        ("1.5 < 2.0", 1),
    ];
    for (text, value) in expressions {
        assert_eq!(operand(text), Operand::Int(value), "{text}");
    }
    assert_eq!("1.0 / 4.0 + 1.0".parse(), Ok(Constant::from(1.25)));
}

#[test]
fn a_bad_expression_names_its_fault() {
    assert_eq!(refusal("1 / (2 - 2)"), "this divides by zero");
    assert_eq!(refusal("(-9223372036854775807 - 1) / -1"), "this quotient does not fit in 64 bits");
    assert_eq!(refusal("18446744073709551616"), "this integer does not fit in 64 bits");
    assert!(refusal("1e400").contains("outside the normal range"));
    assert!(refusal("1.0 + 2").contains("mixes an integer and a float"));
    assert!(refusal("-0f3F800000").contains("`0f` literal"));
    assert_eq!("1.5".parse::<Imm>().unwrap_err().message(), "expected an integer, not a float");
}

#[test]
fn expressions_may_be_long_but_not_deep() {
    assert_eq!(operand(&format!("{}1", "1+".repeat(300_000))), Operand::Int(300_001));
    let nested =
        |depth: usize| format!("{}1{}", "(1|1^1&1==1<1<<1+1*".repeat(depth), ")".repeat(depth));
    assert_eq!(operand(&nested(MAX_DEPTH as usize)), Operand::Int(1));
    for text in [nested(100_000), "-~".repeat(100_000) + "1", "1?1:".repeat(100_000) + "1"] {
        assert!(refusal(&text).contains("nested too deeply"));
    }
}

#[test]
fn the_declaration_in_scope_tells_registers_from_symbols() {
    let mut names = Names::new();
    names.declare_range(&name("%r"), 4, true);
    names.declare_range(&name("t"), 4, true);
    names.enter();
    names.declare(&name("%r1"), false);
    let read = |names: &Names, text| {
        let mut parser = Parser::new(text);
        parser.set_state(names.clone());
        parser.read(Operand::parse).unwrap()
    };
    assert_eq!(read(&names, "%r1"), Operand::Symbol(name("%r1")));
    assert_eq!(read(&names, "%r2"), Operand::Reg(Reg::r(2)));
    assert_eq!(read(&names, "t3"), Operand::Reg(name("t3").into()));
    assert_eq!(read(&names, "t4"), Operand::Symbol(name("t4")));
    names.leave();
    assert_eq!(read(&names, "%r1"), Operand::Reg(Reg::r(1)));
}

#[test]
fn a_written_operand_reports_each_access() {
    let accesses = |text| {
        let mut found = Vec::new();
        operand(text)
            .visit(Access::Def, &mut |reg: &Reg, access| found.push(format!("{reg} {access:?}")));
        found
    };
    assert_eq!(accesses("{%r1, _, %v.y}"), ["%r1 Def", "%v.y PartialDef"]);
    assert_eq!(accesses("table[%r2]"), ["%r2 Use"]);
    assert_eq!(accesses("%rd3+4"), ["%rd3 Use"]);
}

#[test]
fn the_bytes_are_fixed() {
    let golden: [(&str, &[u8]); 17] = [
        ("%r7", &[0x73]),
        ("%rd1023", &[0xF4, 0x7F]),
        ("%SP", &[0x20]),
        ("%tid.y", &[0x1A, 0x80, 0x02]),
        ("%envreg31", &[0xB0, 0x0D]),
        ("%x", &[0x29, b'%', b'x']),
        ("3", &[0x6B]),
        ("-1", &[0x1B]),
        ("0x4000000000000000", &[0x2E, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x01]),
        ("0f3F800000", &[0x3E, 0, 0, 0x80, 0x3F]),
        ("1.0", &[0x4E, 0, 0, 0, 0, 0, 0, 0xF0, 0x3F]),
        ("g", &[0x1C, b'g']),
        ("g+-4", &[0x5E, 0x1C, b'g', 7]),
        ("g[3]", &[0x6E, 1, b'g', 0x0E, 6]),
        ("!%p1", &[0x1E, 0x11]),
        ("_", &[0x0E]),
        ("{%f1, %f2}", &[0x2D, 0x15, 0x25]),
    ];
    for (text, bytes) in golden {
        assert_eq!(operand(text).to_bytes(), bytes, "{text}");
        assert_eq!(Operand::from_bytes(bytes), Ok(operand(text)));
    }
    assert_eq!(Address::new(Reg::rd(1), 4).to_bytes(), [0x14, 8]);
}

#[test]
fn corrupt_bytes_are_refused() {
    let fault =
        |bytes: &[u8]| Operand::from_bytes(bytes).map_err(|error| (error.offset(), error.kind()));
    assert_eq!(fault(&[0x00]), Err((0, DecodeErrorKind::Invalid("register"))));
    assert_eq!(
        fault(&[0x2D, 0x15, 0x1C, b';']),
        Err((2, DecodeErrorKind::Invalid("PTX identifier")))
    );
    assert_eq!(fault(&[0xFD, 0xFF, 0xFF, 0xFF, 0xFF, 0x7F]), Err((6, DecodeErrorKind::Truncated)));
    assert!(matches!(fault(&[0x1D; 10_000]), Err((1, DecodeErrorKind::Invalid(_)))));
}

fn whole_regs() -> impl Strategy<Value = Reg> {
    prop_oneof![
        (select(RegClass::ALL), prop_oneof![0..2000_u32, any::<u32>()])
            .prop_map(|(class, n)| Reg::numbered(class, n)),
        select(PhysicalReg::ALL).prop_map(Reg::from),
        select(SpecialReg::ALL)
            .prop_filter("a constant", |&reg| reg != SpecialReg::WarpSz)
            .prop_map(Reg::from),
        "%[rfdsh0-9_$]{1,5}".prop_map(|text| name(&text).into()),
    ]
}

fn regs() -> impl Strategy<Value = Reg> {
    (whole_regs(), prop::option::of(select(Component::ALL)))
        .prop_map(|(reg, component)| component.into_iter().fold(reg, Reg::with_component))
}

fn symbols() -> impl Strategy<Value = Name> {
    "([a-z]|[_$][a-z0-9])[a-zA-Z0-9_$]{0,6}".prop_map(|text| name(&text))
}

fn addresses() -> impl Strategy<Value = Address> {
    let bases = prop_oneof![
        whole_regs().prop_map(Base::Reg),
        symbols().prop_map(Base::Symbol),
        Just(Base::Absolute)
    ];
    (bases, prop_oneof![-2..3_i64, any::<i64>()])
        .prop_map(|(base, offset)| Address::new(base, offset))
}

fn scalars() -> impl Strategy<Value = Operand> {
    prop_oneof![
        regs().prop_map(Operand::Reg),
        (any::<i64>(), 0..64).prop_map(|(value, shift)| Operand::Int(value >> shift)),
        any::<u32>().prop_map(Operand::F32),
        any::<u64>().prop_map(Operand::F64),
        symbols().prop_map(Operand::Symbol),
        Just(Operand::Sink),
    ]
}

fn operands() -> impl Strategy<Value = Operand> {
    let sums = addresses().prop_filter("a sum has a base", |sum| sum.base != Base::Absolute);
    prop_oneof![
        4 => scalars(),
        1 => regs().prop_map(Operand::negated),
        1 => sums.prop_map(|sum| Operand::Offset(Box::new(sum))),
        1 => (symbols(), addresses()).prop_map(|(array, index)| Element { array, index }.into()),
        1 => prop::collection::vec(scalars(), 1..9).prop_map(Operand::from),
    ]
}

fn round_trips<
    T: Print + Display + std::str::FromStr<Err: Debug> + Encode + Decode + Debug + PartialEq,
>(
    value: &T,
) {
    assert_eq!(&value.to_string().parse::<T>().unwrap(), value);
    assert_eq!(
        &printed(value, Options::new().with_hex_immediates(true)).parse::<T>().unwrap(),
        value
    );
    let bytes = value.to_bytes();
    assert_eq!(&T::from_bytes(&bytes).unwrap(), value);
    for len in 0..bytes.len() {
        assert_eq!(T::from_bytes(&bytes[..len]).unwrap_err().kind(), DecodeErrorKind::Truncated);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn operands_survive_text_and_bytes(operand in operands()) {
        round_trips(&operand);
    }

    #[test]
    fn addresses_survive_text_and_bytes(address in addresses()) {
        round_trips(&address);
        round_trips(&AddressPair::from(address));
    }

    #[test]
    fn registers_survive_text_bytes_and_bits(reg in regs()) {
        round_trips(&reg);
        if let Ok(bits) = reg.to_bits() {
            prop_assert_eq!(Reg::from_bits(bits), Some(reg));
        }
    }

    #[test]
    fn accepted_text_prints_to_itself(text in r"(%r1|g|%tid|WARP_SZ|0x|0f|\.x|[-+~!(){}\[\],_|<?:. 0-2e]){1,6}") {
        if let Ok(operand) = text.parse::<Operand>() {
            prop_assert_eq!(operand.to_string().parse(), Ok(operand));
        }
    }
}

#[test]
fn a_symbol_declared_between_two_operands_hides_a_numbered_register() {
    let mut parser = Parser::new("%r1,%r1");
    parser.set_state(Names::new());
    assert_eq!(parser.read(Operand::parse), Ok(Reg::r(1).into()));
    parser.state::<Names>().unwrap().declare(&name("%r1"), false);
    parser.advance(1);
    assert_eq!(parser.read(Operand::parse), Ok(Operand::Symbol(name("%r1"))));
}
