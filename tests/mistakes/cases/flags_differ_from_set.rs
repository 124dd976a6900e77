use ptx_core::ptx_instr;

#[ptx_instr(flags)]
struct Ours {
    is_load: bool,
}

#[ptx_instr(flags)]
struct Theirs {
    is_store: bool,
}

#[ptx_instr("st", flags = Theirs)]
struct St;

#[ptx_instr(wrap, flags = Ours)]
enum Inst {
    St(St),
}

fn main() {}
