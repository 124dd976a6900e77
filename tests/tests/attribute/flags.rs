//! TSFlags.

use ptx_core::prelude::*;

#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq)]
enum Unit {
    Alu,
    Memory,
    Branch,
}

#[ptx_instr(flags)]
struct Layout {
    is_cheap: bool,
    is_pinned: bool,
    #[ptx_instr(bits(5:4))]
    unit: Unit,
    #[ptx_instr(bits(63:56))]
    latency: u8,
}

const SLOW: u8 = 200;

#[ptx_instr("<self><volatile?.volatile>", flags = Layout)]
#[ptx_instr(flags(unit = Unit::Memory, is_pinned if volatile))]
struct Access {
    volatile: bool,
}

#[ptx_instr("<self>", flags = Layout, flags(is_cheap, latency = 1))]
enum Inner {
    Add,
    #[ptx_instr(flags(is_cheap = false, latency = SLOW + 55))]
    Divide,
    #[ptx_instr(flags(unit = Unit::Branch))]
    Jump,
}

#[ptx_instr]
enum Outer {
    #[ptx_instr(nest)]
    Inner(Inner),
    #[ptx_instr(wrap, flags(latency = SLOW))]
    Load(Access),
    #[ptx_instr(wrap)]
    Store(Access),
}

#[test]
fn masks_and_shifts_are_constants() {
    const MASKS: [u64; 4] =
        [Layout::IS_CHEAP_MASK, Layout::IS_PINNED_MASK, Layout::UNIT_MASK, Layout::LATENCY_MASK];
    assert_eq!(MASKS, [1, 2, 0x30, 0xFF << 56]);
    assert_eq!([Layout::IS_PINNED_SHIFT, Layout::UNIT_SHIFT, Layout::LATENCY_SHIFT], [1, 4, 56]);
}

#[test]
fn a_variant_overrides_the_defaults_of_its_set() {
    const BITS: [u64; 3] = [
        InnerOpcode::Add.flags().bits(),
        InnerOpcode::Divide.flags().bits(),
        InnerOpcode::Jump.flags().bits(),
    ];
    assert_eq!(BITS, [1 << 56 | 1, 0xFF << 56, 1 << 56 | 0x21]);
    const UNIT: Unit = InnerOpcode::Jump.flags().unit();
    assert_eq!(UNIT, Unit::Branch);
}

#[test]
fn a_wrapper_keeps_and_amends_the_flags_within() {
    assert_eq!(Outer::from(Inner::Divide).flags().latency(), 255);
    assert_eq!(OuterOpcode::Inner(InnerOpcode::Add).flags(), Inner::Add.flags());
    let (load, store) = (OuterOpcode::Load.flags(), OuterOpcode::Store.flags());
    assert_eq!((load.unit(), load.latency()), (Unit::Memory, SLOW));
    assert_eq!((store.unit(), store.latency()), (Unit::Memory, 0));
}

#[test]
fn a_conditional_flag_belongs_to_the_value() {
    let volatile = Outer::Load(Access { volatile: true });
    assert!(volatile.flags().is_pinned() && !volatile.opcode().flags().is_pinned());
    assert_eq!(volatile.flags().latency(), SLOW);
    assert!(!Outer::Store(Access { volatile: false }).flags().is_pinned());
}

#[ptx_instr("<self> <to>, <from>")]
struct Pair {
    to: u8,
    from: u8,
}

#[ptx_instr(flags = Layout)]
enum Tested {
    #[ptx_instr("wait <ticks>", flags(is_pinned if ticks > 3, latency = 9 if ticks == 9))]
    Wait { ticks: u8 },
    #[ptx_instr(wrap, flags(is_pinned if to == from))]
    Copy(Pair),
    #[ptx_instr(wrap)]
    Swap(Pair),
}

#[test]
fn a_flag_can_test_numbers_and_the_fields_of_a_wrapped_struct() {
    let flags = |text: &str| text.parse::<Tested>().unwrap().flags();
    let texts = ["wait 3", "wait 4", "copy 1, 2", "copy 2, 2", "swap 2, 2"];
    assert_eq!(texts.map(|text| flags(text).is_pinned()), [false, true, false, true, false]);
    assert_eq!((flags("wait 8").latency(), flags("wait 9").latency()), (0, 9));
}

#[test]
fn from_bits_is_checked() {
    assert_eq!(Layout::from_bits(0x21).map(Layout::unit), Some(Unit::Branch));
    assert_eq!([Layout::from_bits(0x30), Layout::from_bits(0x4)], [None, None]);
}

#[test]
fn a_flag_can_depend_on_a_register() {
    #[ptx_instr(register)]
    enum X {
        #[ptx_instr("x<0>")]
        Numbered(u8),
        Xzr,
    }
    #[ptx_instr(flags)]
    struct Copies {
        copies: bool,
    }
    #[ptx_instr("orr<sets?s> <d>, <n>, <m>", flags = Copies, flags(copies if n == Xzr && !sets))]
    struct Orr {
        sets: bool,
        d: X,
        n: X,
        m: X,
    }
    let texts = ["orr x0, xzr, x1", "orr x0, x2, x1", "orrs x0, xzr, x1"];
    assert_eq!(
        texts.map(|text| text.parse::<Orr>().unwrap().flags().copies()),
        [true, false, false]
    );
}
