use ptx_core::ptx_instr;

#[ptx_instr]
enum Inst {
    #[ptx_instr("op <r><a?, <a>><b?, <b>>")]
    Groups { r: u8, a: u8, b: i32 },
    #[ptx_instr("cvt<0><1>")]
    Options(Option<Type>, Option<Type>),
    #[ptx_instr("push <0*><1?, <1>>")]
    List(Vec<u8>, Option<u8>),
    #[ptx_instr("call<0? <0*>>")]
    NoneOrEmpty(Option<Vec<u8>>),
    #[ptx_instr("ld<a?.hint><b?.mask> <r><a?, <a>><b?, <b>>")]
    ToldApartByModifiers { r: u8, a: Option<u8>, b: Option<u8> },
}

#[ptx_instr(modifier)]
enum Type {
    S32,
}

#[ptx_instr(operand)]
enum Expr {
    Number(u8),
    #[ptx_instr("<0> + <1>")]
    Sum(Box<Expr>, Box<Expr>),
}

fn main() {}
