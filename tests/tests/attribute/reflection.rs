//! Opcode enums and their descriptions.

use ptx_core::nvptx::{Address, Name, Reg, Space, Type};
use ptx_core::prelude::*;
use ptx_core::reflect::Role;

#[ptx_instr]
enum Inner {
    /// Loads a value
    /// from memory.
    ///
    /// More than the summary.
    #[ptx_instr("ld.weak<space>.<ty> <dst>, [<addr>]", number = 20)]
    Load {
        #[ptx_instr(space)]
        space: Space,
        #[ptx_instr(one_of(B32, B64))]
        ty: Type,
        #[ptx_instr(def)]
        dst: Reg,
        addr: Address,
    },
    #[ptx_instr("loop <0>, <1>")]
    Loop(#[ptx_instr(def_use)] Reg, #[ptx_instr(target)] Name),
}

/// Waits.
#[ptx_instr("<self> <cycles>")]
struct Delay {
    cycles: u8,
}

#[ptx_instr]
enum Outer {
    #[ptx_instr("nop")]
    Nop,
    #[ptx_instr(nest, number = 7)]
    Inner(Inner),
    #[ptx_instr(wrap, mnemonic = "s_sleep")]
    Sleep(Delay),
}

#[test]
fn nested_opcodes_are_listed_in_order() {
    use {InnerOpcode::*, OuterOpcode::*};
    assert_eq!(OuterOpcode::ALL, [Nop, Inner(Load), Inner(Loop), Sleep]);
    let of_all = |ask: fn(OuterOpcode) -> String| -> Vec<_> {
        OuterOpcode::ALL.iter().copied().map(ask).collect()
    };
    assert_eq!(of_all(|opcode| opcode.mnemonic().into()), ["nop", "ld", "loop", "s_sleep"]);
    assert_eq!(of_all(|opcode| opcode.info().name().into()), ["Nop", "Load", "Loop", "Sleep"]);
    assert_eq!(of_all(|opcode| opcode.number().to_string()), ["0", "7", "7", "8"]);
}

#[test]
fn numbers_are_per_enum() {
    assert_eq!([InnerOpcode::Load.number(), InnerOpcode::Loop.number()], [20, 21]);
    assert_eq!(InnerOpcode::from_number(21), Some(InnerOpcode::Loop));
    assert_eq!([OuterOpcode::from_number(1), OuterOpcode::from_number(7)], [None, None]);
}

#[test]
fn an_opcode_describes_its_fields() {
    let fields = |opcode: InnerOpcode| -> Vec<_> {
        opcode.info().fields().iter().map(|field| (field.name(), field.role())).collect()
    };
    assert_eq!(
        fields(InnerOpcode::Load),
        [("space", Role::Space), ("ty", Role::Modifier), ("dst", Role::Def), ("addr", Role::Use)]
    );
    assert_eq!(fields(InnerOpcode::Loop), [("0", Role::DefUse), ("1", Role::Target)]);

    let load = InnerOpcode::Load.info();
    assert_eq!(load.template(), "ld.weak<space>.<ty> <dst>, [<addr>]");
    assert_eq!(load.summary(), "Loads a value from memory.");
    assert_eq!(load.fields()[1].spellings().collect::<Vec<_>>(), [".b32", ".b64"]);
    assert_eq!(load.rules(), ["`ty` is `B32` or `B64`."]);
}

#[test]
fn a_value_knows_its_opcode() {
    let sleep = Outer::from(Delay { cycles: 1 });
    assert_eq!((sleep.opcode(), sleep.info().summary()), (OuterOpcode::Sleep, "Waits."));
    assert_eq!(Delay { cycles: 1 }.info().mnemonic(), "delay");
}
