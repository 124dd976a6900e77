use ptx_core::ptx_instr;

#[ptx_instr(register, "x<0>")]
#[derive(Clone)]
struct X(u8);

#[ptx_instr(operand, "w<0>", view_of = X(n))]
struct NoRegister(u8);

#[ptx_instr(register, "b<0>.<1>", part_of = X(n))]
struct Lane(u8, u8);

#[ptx_instr("cmp", defs(X(0)))]
struct Compare;

fn main() {}
