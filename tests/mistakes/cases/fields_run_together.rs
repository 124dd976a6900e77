use ptx_core::ptx_instr;

#[ptx_instr(register, "r<0>")]
struct R(u8);

#[ptx_instr(modifier)]
enum Space {
    #[ptx_instr("")]
    Generic,
    Global,
}

#[ptx_instr]
enum Inst {
    #[ptx_instr("two <0><1>")]
    Numbers(u8, u8),
    #[ptx_instr("reg <0><1?-><2>")]
    RegisterAndNumber(R, bool, u8),
    #[ptx_instr("hex <0:x>b")]
    HexAndLetter(u8),
    #[ptx_instr("name <0>_end")]
    NameAndWord(String),
    #[ptx_instr("part <0>.x")]
    NameAndDot(String),
    #[ptx_instr("copy<0><1>")]
    EitherMayBeEmpty(Space, Space),
}

fn main() {}
