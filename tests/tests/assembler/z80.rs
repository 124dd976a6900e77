//! What the Z80 and its assemblers need, on a few of its instructions.

use ptx_core::assembler::{Assembler, Error, Language, Operator, Output, Syntax, Value};
use ptx_core::dialect::{Dialect, Notation};
use ptx_core::machine::Target;
use ptx_core::prelude::*;

const ZILOG: Dialect =
    Dialect::DEFAULT.with_numbers(&[Notation::suffix("h", 16), Notation::suffix("b", 2)]);

#[ptx_instr(width = 8, dialect = ZILOG)]
#[derive(Clone)]
#[rustfmt::skip]
enum Inst {
    #[ptx_instr("ld a,<0:#x>", fixed(7:0 = 0x3E))]
    Load(#[ptx_instr(trailing = 8, either_sign)] i16),
    #[ptx_instr("ld b,<0>", fixed(7:0 = 0x06))]
    LoadB(#[ptx_instr(trailing)] u8),
    #[ptx_instr("ld a,(<0>)", fixed(7:0 = 0x3A))]
    LoadFrom(#[ptx_instr(trailing = 16)] Target),
    #[ptx_instr("ld a,(ix<0:+>)", width = 16, fixed(15:0 = 0x7EDD))]
    LoadIndexed(#[ptx_instr(trailing)] i8),
    #[ptx_instr("cp <0>", fixed(7:0 = 0xFE))]
    Compare(#[ptx_instr(trailing)] u8),
    #[ptx_instr("jp <0>", fixed(7:0 = 0xC3))]
    Jp(#[ptx_instr(trailing = 16)] Target),
    #[ptx_instr("jr <to>", fixed(7:0 = 0x18), short_for(Jp { 0: to }))]
    Jr { #[ptx_instr(trailing = 8, signed, relative = End)] to: Target },
}

#[ptx_instr(no_encode)]
enum Directive {
    #[ptx_instr("db <0*>")]
    Bytes(Vec<Value>),
    #[ptx_instr("org <0>")]
    Org(u16),
    #[ptx_instr("<0> equ <1>")]
    Equ(String, Value),
}

impl Language for Inst {
    type Directive = Directive;

    /// The suffix is PowerPC's.
    const SYNTAX: Syntax = Syntax::DEFAULT
        .with_indirect_parentheses()
        .with_operators(&[Operator::new("@l", |value| Ok(value & 0xFF)).suffix()]);

    fn expand(directive: &Directive, out: &mut Output<'_, Self>) -> Result<(), Error> {
        match directive {
            Directive::Bytes(values) => return out.integers(1, values),
            Directive::Equ(name, value) => return out.define(name, *value),
            Directive::Org(address) => out.origin((*address).into()),
        }
        Ok(())
    }

    fn data(bytes: &[u8]) -> Directive {
        Directive::Bytes(Value::of_bytes(bytes))
    }
}

#[test]
fn each_text_gives_the_bytes_that_it_means() {
    for (text, code) in [
        ("jp 5", &[0xC3, 5, 0][..]),
        ("here: jp here", &[0x18, 0xFE]),
        ("ix1: ld a,(ix1)", &[0x3A, 0, 0]),
        ("ld a,(ix+1)", &[0xDD, 0x7E, 1]),
        ("cp (1+2)*3; ld b,(1+2)*3; db (1), (2)", &[0xFE, 9, 0x06, 9, 1, 2]),
        ("ld a,-1; ld a,0ffh", &[0x3E, 0xFF, 0x3E, 0xFF]),
        ("org 1234h; a: cp a+1@l; cp 300@l; db a@l", &[0xFE, 0x35, 0xFE, 44, 0x34]),
        ("2: jr 2b", &[0x18, 0xFE]),
    ] {
        let program = Assembler::<Inst>::new(()).build(text).expect(text);
        assert_eq!(program.code(), code, "{text}");
    }
    assert_eq!(Inst::disassemble(&[0x3E, 0xFF]).unwrap().0.to_string(), "ld a,0ffh");
}

#[test]
fn nothing_is_taken_for_something_else() {
    for (text, wanted) in [
        ("ld a,65535", "1:6: this number must be from -32768 to 32767"),
        ("org 0ff80h; table: ld a,table", "1:25: this number must be from -32768 to 32767"),
        ("ld b,(5)", "1:6: expected an operand that is not indirect, found `(`"),
        ("1: jr 1b", "1:1: `1b` would be read as a number: choose another label"),
        ("size eq 1", "1:6: expected `equ`, found `eq`; did you mean `equ`?"),
        (
            "org 1000h; a: ld a,(a - 1001h)",
            "1:15: the target is out of reach: the value is -1, but must be from 0 to 65535",
        ),
    ] {
        let errors = Assembler::<Inst>::new(()).build(text).expect_err(text);
        assert_eq!(errors.to_string(), wanted, "{text}");
    }
}
