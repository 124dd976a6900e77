//! Surroundings that have broken other derives. `tests/strict` has those that need a crate.

#![deny(warnings)]

use ptx_core::prelude::*;

use crate::assert_text;

#[test]
fn fields_named_like_generated_locals_and_keywords() {
    #[ptx_instr("op <f>, <out>, <self_>, <type>, <r#match>, <bits>, <value>, <lt?<lt.0>>")]
    #[derive(Debug, PartialEq)]
    #[non_exhaustive]
    struct Op {
        f: u8,
        out: u8,
        self_: u8,
        r#type: u8,
        r#match: u8,
        bits: u8,
        value: u8,
        lt: Option<Inner>,
    }
    #[ptx_instr(operand)]
    #[derive(Debug, PartialEq)]
    struct Inner(u8);

    assert_text(Op::new(1, 2, 3, 4, 5, 6, 7).with_lt(Inner(8)), "op 1, 2, 3, 4, 5, 6, 7, 8");
    assert_eq!(Op::new(1, 2, 3, 4, 5, 6, 7).info().fields()[3].name(), "type");
}

#[test]
fn variants_named_like_associated_items() {
    #[ptx_instr("<self>")]
    #[derive(Debug, PartialEq)]
    #[expect(clippy::upper_case_acronyms)]
    enum Inst {
        Error,
        Opcode,
        Err,
        Flags,
        Cpu,
        Some,
        None,
        ALL,
    }
    #[ptx_instr(modifier)]
    #[derive(Debug, PartialEq)]
    enum Kind {
        Err,
        Error,
        Opcode,
    }

    let all =
        [Inst::Error, Inst::Opcode, Inst::Err, Inst::Flags, Inst::Cpu, Inst::Some, Inst::None];
    for (inst, text) in
        all.into_iter().zip(["error", "opcode", "err", "flags", "cpu", "some", "none"])
    {
        assert_eq!(inst.opcode().mnemonic(), text);
        assert_text(inst, text);
    }
    assert_eq!(<InstOpcode as Opcode>::ALL.len(), 8);
    assert_text(Kind::Err, ".err");
}

#[test]
fn configured_out_and_deprecated_variants() {
    #[ptx_instr]
    #[derive(Debug, PartialEq)]
    enum Inst {
        #[cfg(any())]
        #[ptx_instr("gone <missing>")]
        Gone(NoSuchType),
        #[deprecated]
        #[ptx_instr("old")]
        Old,
        #[cfg_attr(all(), ptx_instr("new <kept>"))]
        New {
            #[cfg(any())]
            gone: NoSuchType,
            kept: u8,
        },
    }

    assert_text(Inst::New { kept: 1 }, "new 1");
    assert_eq!(InstOpcode::ALL, [InstOpcode::Old, InstOpcode::New]);
    assert_eq!("old".parse::<Inst>().unwrap().to_string(), "old");
}

#[test]
fn generics_and_associated_types() {
    trait Machine {
        type Reg;
    }
    /// Has none of the derived traits.
    struct Tiny;
    impl Machine for Tiny {
        type Reg = u8;
    }
    #[ptx_instr]
    enum Inst<M: Machine, Imm = i16, const N: usize = 2>
    where
        Imm: Copy,
    {
        #[ptx_instr("li <0><1?, <1>>")]
        Load(M::Reg, Option<Imm>),
        #[ptx_instr("push {<0*>}, {<1*>}")]
        Push([<M as Machine>::Reg; N], Vec<Imm>),
    }

    for text in ["li 1", "li 1, -2", "push {1, 2}, {-3}"] {
        let bytes = text.parse::<Inst<Tiny>>().unwrap().to_bytes();
        assert_eq!(Inst::<Tiny>::from_bytes(&bytes).unwrap().to_string(), text);
    }
}

#[test]
fn lifetimes() {
    #[ptx_instr("call <name>, (<args*>)")]
    struct Call<'a, 'b: 'a> {
        name: &'a str,
        args: &'b [u8],
    }
    #[ptx_instr(wrap)]
    enum Inst<'a> {
        Call(Call<'a, 'a>),
    }

    let name = String::from("f");
    let call = Inst::from(Call { name: &name, args: &[1, 2] });
    assert_eq!((call.to_string().as_str(), call.opcode()), ("call f, (1, 2)", InstOpcode::Call));
    assert_eq!(call.to_bytes(), [0, 0b11, 1, b'f', 2, 1, 2]);
}

#[test]
fn inside_macro_rules() {
    macro_rules! set {
        ($name:ident, $template:literal, $flag:ty, $ty:ty, $($variant:ident = $number:expr),*) => {
            #[ptx_instr($template)]
            #[derive(Debug, PartialEq)]
            enum $name {
                $(#[ptx_instr(number = $number)] $variant { sat: $flag, value: $ty }),*
            }
        };
    }
    set!(Inst, "<self><sat?.sat><value? <value>>", bool, Option<u8>, Inc = 4, Dec = 9);

    assert_text(Inst::Dec { sat: true, value: Some(0) }, "dec.sat 0");
    assert_eq!(InstOpcode::Dec.number(), 9);
}

#[expect(dead_code, non_camel_case_types, unused_macros)]
mod shadowed {
    #![no_implicit_prelude]

    mod core {}
    mod std {}
    mod alloc {}
    mod ptx_core {}
    struct Result;
    struct Option;
    struct Some;
    struct None;
    struct Ok;
    struct Err;
    struct Box;
    struct Default;
    struct u64;
    struct u32;
    struct usize;
    struct str;
    macro_rules! panic {
        () => {};
    }
    macro_rules! format_args {
        () => {};
    }
    macro_rules! assert {
        () => {};
    }

    #[::ptx_core::ptx_instr(flags)]
    pub struct Layout {
        #[ptx_instr(bits(3:0))]
        cost: u8,
    }

    #[::ptx_core::ptx_instr(modifier)]
    pub enum Side {
        Left,
        Right,
    }

    #[::ptx_core::ptx_instr(modifier)]
    pub struct Mode {
        #[ptx_instr(bits(0))]
        side: Side,
        sat: bool,
    }

    #[::ptx_core::ptx_instr(flags = Layout, width = 16, op_bits(15:12))]
    pub enum Inst {
        #[ptx_instr("shift<0> <1:#x>", op = 1, flags(cost = 2))]
        Shift(#[ptx_instr(bits(9:8))] Mode, #[ptx_instr(bits(7:0))] u8),
    }
}

#[test]
fn shadowed_names() {
    let shift: shadowed::Inst = "shift.sat.right 7".parse().unwrap();
    assert_eq!((shift.to_string().as_str(), shift.flags().cost()), ("shift.right.sat 0x7", 2));
    assert_eq!(*shift.assemble().unwrap(), [7, 0x13]);
}

#[test]
fn empty_enums() {
    #[ptx_instr]
    #[derive(Debug)]
    enum Nothing {}
    #[ptx_instr(modifier)]
    #[derive(Debug)]
    enum NoModifier {}
    #[ptx_instr]
    #[derive(Debug)]
    enum Around {
        #[ptx_instr(nest)]
        Nothing(Nothing),
    }

    assert!(NothingOpcode::ALL.is_empty() && AroundOpcode::ALL.is_empty());
    assert!("x".parse::<Around>().is_err() && ".x".parse::<NoModifier>().is_err());
    assert!(Around::from_bytes(&[0, 0]).is_err());
}

#[test]
fn other_derives_before_and_after() {
    #[derive(Clone, Debug)]
    #[ptx_instr(modifier)]
    #[derive(Default, PartialEq)]
    #[repr(u8)]
    enum Mode {
        #[default]
        Fast = 7,
    }

    assert_text(Mode::default().clone(), ".fast");
    assert_eq!(Mode::Fast.to_bits(), 7);
}
