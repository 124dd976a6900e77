//! A set that shares nothing with PTX gets every answer from its marks.

use std::ops::Not;

use ptx_core::passes::{AddressSpace, Blocks, Branch, Flow, Jump, Line, Move, Targets};
use ptx_core::prelude::*;
use ptx_core::registers::Register;

#[ptx_instr(register)]
#[derive(Clone, Debug, PartialEq)]
enum X {
    #[ptx_instr("x<0>")]
    General(u8),
    #[ptx_instr("cycles")]
    Cycles,
}

impl Register for X {
    fn is_special(&self) -> bool {
        *self == Self::Cycles
    }
}

#[ptx_instr(operand)]
#[derive(Clone, Debug, PartialEq)]
enum Source {
    #[ptx_instr("-<0>")]
    Negated(X),
    Reg(X),
    #[ptx_instr("#<0>")]
    Constant(i32),
}

#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq)]
enum Bank {
    Main,
    Scratch,
    Rom,
}

impl AddressSpace for Bank {
    fn is_shared(&self) -> bool {
        *self == Self::Scratch
    }
}

#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq)]
enum Test {
    Carry,
    Clear,
}

impl Not for Test {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::Carry { Self::Clear } else { Self::Carry }
    }
}

#[ptx_instr(flags)]
struct Traits {
    #[ptx_instr(means(Move))]
    copies: bool,
    #[ptx_instr(means(Load))]
    reads: bool,
    #[ptx_instr(means(Load, Store))]
    swaps: bool,
    #[ptx_instr(means(Branch))]
    jumps: bool,
    #[ptx_instr(means(Branch, Conditional))]
    may_jump: bool,
    #[ptx_instr(means(Indirect))]
    computed: bool,
    #[ptx_instr(means(Return))]
    returns: bool,
    #[ptx_instr(means(Call))]
    calls: bool,
    #[ptx_instr(bits(9:8), space_of(Load))]
    from: Bank,
}

/// A format: the variants that wrap it give the flags.
#[ptx_instr("<self> <a>, <b>, <to>", register = X)]
#[derive(Clone, Debug, PartialEq)]
struct Compare {
    a: X,
    b: X,
    #[ptx_instr(target)]
    to: u32,
}

#[ptx_instr("b<test> <to>", register = X, flags = Traits, flags(may_jump))]
#[derive(Clone, Debug, PartialEq)]
struct OnCarry {
    #[ptx_instr(condition)]
    test: Test,
    #[ptx_instr(target)]
    to: u32,
}

#[ptx_instr("j<far?.far> <to>", register = X, flags = Traits, flags(jumps), jump)]
#[derive(Clone, Debug, PartialEq)]
struct J {
    far: bool,
    #[ptx_instr(target)]
    to: u32,
}

#[ptx_instr(wrap, register = X, flags = Traits)]
#[derive(Clone, Debug, PartialEq)]
enum Control {
    #[ptx_instr(flags(may_jump), opposite = Bne)]
    Beq(Compare),
    #[ptx_instr(flags(may_jump), opposite = Beq)]
    Bne(Compare),
    /// It has no flag and no opposite.
    Blt(Compare),
    OnCarry(OnCarry),
    #[ptx_instr(jump)]
    J(Box<J>),
}

#[ptx_instr(register = X, flags = Traits)]
#[derive(Clone, Debug, PartialEq)]
#[rustfmt::skip]
enum Toy {
    #[ptx_instr(nest, jump)]
    Control(Control),
    #[ptx_instr("mv <d>, <a>", flags(copies))]
    Mv { #[ptx_instr(def)] d: X, a: Source },
    #[ptx_instr("addi <d>, <a>, <by>", flags(copies if !by))]
    Addi { #[ptx_instr(def)] d: X, a: X, by: i32 },
    #[ptx_instr("ld<bank> <d>, <at>", flags(reads))]
    Ld { #[ptx_instr(space)] bank: Bank, #[ptx_instr(def)] d: X, at: X },
    #[ptx_instr("pop <d>", flags(reads))]
    Pop { #[ptx_instr(def)] d: X },
    #[ptx_instr("init<bank> <at>", flags(swaps, from = Bank::Rom))]
    Init { #[ptx_instr(space)] bank: Option<Bank>, at: X },
    #[ptx_instr("bz <0>, <1>", flags(may_jump), opposite = Bnz)]
    Bz(X, #[ptx_instr(target)] u32),
    #[ptx_instr("bnz <0>, <1>", flags(may_jump), opposite = Bz)]
    Bnz(X, #[ptx_instr(target)] u32),
    #[ptx_instr("loop <count>, <to>", flags(may_jump))]
    Loop { #[ptx_instr(def_use)] count: X, #[ptx_instr(target)] to: u32 },
    #[ptx_instr("switch <index>, [<to*>]", flags(jumps))]
    Switch { index: X, #[ptx_instr(target)] to: Vec<u32> },
    #[ptx_instr("jr <0>", flags(computed))]
    Jr(X),
    #[ptx_instr("call <0>", flags(calls))]
    Call(#[ptx_instr(target)] u32),
    #[ptx_instr("ret", flags(returns))]
    Ret,
}

fn toy(text: &str) -> Toy {
    text.parse().unwrap()
}

fn code(text: &str) -> Vec<Line<Toy, u32>> {
    let line = |text: &str| match text.strip_suffix(':') {
        Some(label) => Line::Label(label.parse().unwrap()),
        None => Line::Instruction(toy(text)),
    };
    text.split("; ").map(line).collect()
}

fn successors(text: &str) -> Vec<Vec<usize>> {
    let graph = Blocks::split(code(text)).graph().unwrap();
    (0..graph.block_count()).map(|block| graph.successors(block).to_vec()).collect()
}

#[test]
fn a_move_copies_one_plain_register() {
    let (dst, src) = (&X::General(1), &X::General(2));
    for text in ["mv x1, x2", "addi x1, x2, 0"] {
        assert_eq!(toy(text).as_move(), Some(Move { dst, src }), "{text}");
    }
    for text in ["mv x1, -x2", "mv x1, #2", "addi x1, x2, 4", "ld.main x1, x2", "ret"] {
        assert!(!toy(text).is_move(), "{text}");
    }
}

#[test]
fn a_space_comes_from_a_set_flag_then_the_field_then_the_flags_zero() {
    let spaces = |text| (toy(text).load_space::<Bank>(), toy(text).store_space::<Bank>());
    assert_eq!(spaces("init.scratch x1"), (Some(Bank::Rom), Some(Bank::Scratch)));
    assert_eq!(spaces("init x1"), (Some(Bank::Rom), None));
    assert_eq!(spaces("ld.scratch x1, x2"), (Some(Bank::Scratch), None));
    assert_eq!(spaces("pop x1"), (Some(Bank::Main), None));
    assert_eq!(spaces("mv x1, x2"), (None, None));
}

#[test]
fn the_other_queries_follow_the_meanings() {
    let all = ["mv x1, -cycles", "ld.scratch x1, x2", "init.main x1", "blt x1, x2, 7", "call 7"];
    let answers = |query: fn(&Toy) -> bool| all.map(|text| u8::from(query(&toy(text))));
    assert_eq!(answers(Toy::reads_special_reg), [1, 0, 0, 0, 0]);
    assert_eq!(answers(Toy::can_tail_merge), [1, 0, 1, 1, 1]);
    assert_eq!(answers(Toy::has_side_effects), [0, 0, 1, 1, 1]);
    assert_eq!(answers(Toy::is_branch), [0, 0, 0, 1, 0]);
    let looping = toy("loop x3, 1");
    assert_eq!((looping.defs(), looping.uses()), (vec![X::General(3)], vec![X::General(3)]));
}

#[test]
fn each_kind_of_branch_has_its_edges() {
    assert_eq!(successors("1:; bz x1, 2; j 1; 2:; ret"), [vec![1, 0], vec![]]);
    assert_eq!(successors("1:; blt x1, x2, 1; call 9; ret"), [vec![0, 1], vec![]]);
    assert_eq!(successors("switch x1, [2, 1, 2]; 1:; ret; 2:; ret"), [vec![2, 1], vec![], vec![]]);
    assert_eq!(
        successors("jr x1; ret; 1:; pop x1; 2:; ret"),
        [vec![2, 3], vec![], vec![3], vec![]]
    );
    assert_eq!(successors("1:; loop x1, 1; ret"), [vec![0, 1], vec![]]);
}

#[test]
fn a_branch_that_writes_a_register_is_not_analysed_or_removed() {
    assert_eq!(Flow::of(&toy("loop x1, 1"), false), Flow::Switch { is_conditional: true });
    let mut blocks = Blocks::split(code("1:; loop x1, 1"));
    assert_eq!((blocks[0].analyze_branch(), blocks[0].remove_branch()), (None, 0));
}

#[test]
fn conditions_reverse_through_every_kind_of_mark() {
    for (before, after) in [
        ("bz x1, 1; j.far 2", "bnz x1, 2; j 1"),
        ("bnz x1, 1; j 2", "bz x1, 2; j 1"),
        ("beq x1, x2, 1; j 2", "bne x1, x2, 2; j 1"),
        ("b.carry 1; j 2", "b.clear 2; j 1"),
    ] {
        let mut blocks = Blocks::split(code(before));
        let Some(Branch::TwoWay(condition, taken, otherwise)) = blocks[0].analyze_branch() else {
            panic!("{before}");
        };
        assert_eq!(blocks[0].remove_branch(), 2);
        let swapped = Branch::TwoWay(condition.reverse_condition().unwrap(), otherwise, taken);
        assert_eq!(blocks[0].insert_branch(swapped), 2);
        assert_eq!(blocks.join(), code(after));
    }
    assert!(!toy("blt x1, x2, 1").reverse());
}

#[test]
fn a_dead_jump_goes_only_if_changes_are_allowed() {
    let mut blocks = Blocks::split(code("j 1; j 2"));
    assert_eq!(blocks[0].analyze_branch(), Some(Branch::Unconditional(1)));
    assert_eq!(blocks[0].steps.len(), 2);
    assert_eq!(blocks[0].analyze_branch_mut(), Some(Branch::Unconditional(1)));
    assert_eq!(blocks.join(), code("j 1"));
}

#[test]
fn labels_can_be_borrowed_or_generic() {
    #[ptx_instr(no_parse, no_encode)]
    #[derive(Debug, PartialEq)]
    enum Generic<L, S> {
        #[ptx_instr("j <0>", jump)]
        J(#[ptx_instr(target)] L),
        #[ptx_instr("ld<0>")]
        Ld(#[ptx_instr(space)] S),
    }

    let mut jump = Generic::<&str, Bank>::jump("start");
    jump.visit_targets_mut(&mut |label| *label = "end");
    assert_eq!(jump.to_string(), "j end");
    assert_eq!(Generic::<&str, _>::Ld(Bank::Rom).load_space::<Bank>(), None, "it is no load");
}

#[test]
fn a_set_that_only_wraps_can_name_its_labels() {
    #[ptx_instr(wrap, label = u32)]
    enum Jumps {
        #[ptx_instr(jump)]
        J(J),
    }

    assert_eq!(Flow::of(&Jumps::jump(3), true), Flow::Branch);
}
