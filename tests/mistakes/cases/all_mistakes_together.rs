use ptx_core::ptx_instr;

#[ptx_instr(opcod = Op)]
#[derive(Debug, PartialEq)]
enum Inst {
    #[ptx_instr("add <dts>")]
    Add { dst: u8 },
    #[ptx_instr("sub [<0>")]
    Sub(u8),
    #[ptx_instr("mul", number = 0)]
    Mul,
}

#[ptx_instr("neg <a>, <bb>")]
#[non_exhaustive]
struct Neg {
    a: u8,
    b: Option<u8>,
}

fn main() {
    use ptx_core::prelude::*;
    let add: Inst = "add 1".parse().unwrap();
    assert_eq!(Inst::from_bytes(&add.to_bytes()).unwrap().opcode(), InstOpcode::Add);
    println!("{add} {}", Neg::new(1).with_b(2));
}
