//! What `ptx_core::passes` learns from the declaration.

use ptx_core::assembler::Disassembler;
use ptx_core::machine::Target;
use ptx_core::passes::{Blocks, Branch, Flow, Line};
use ptx_core::prelude::*;
use ptx_tests::riscv::{Cpu, F, Inst, Reg, X};

use crate::{assert_agree, build};

fn inst(text: &str) -> Inst {
    text.parse().unwrap()
}

fn names<'a>(registers: impl IntoIterator<Item = &'a Reg>) -> String {
    let mut names: Vec<_> = registers.into_iter().map(Reg::to_string).collect();
    names.sort();
    names.join(" ")
}

#[test]
fn defs_and_uses_span_both_files_and_what_the_text_leaves_out() {
    let rows = [
        ("add a0, a1, a2", "a0", "a1 a2"),
        ("fsd fa0, 8(a0)", "", "a0 fa0"),
        ("fcvt.l.d a0, fa0, rtz", "a0", "fa0"),
        ("fmadd.s ft0, ft1, ft2, ft3", "ft0", "ft1 ft2 ft3"),
        ("amoadd.w a0, a1, (a2)", "a0", "a1 a2"),
        ("csrrwi a0, frm, 1", "a0", ""),
        ("jal 8", "ra", ""),
        ("j 8", "", ""),
        ("c.add a0, a1", "a0", "a0 a1"),
        ("c.jalr t0", "ra", "t0"),
        ("c.fldsp fs0, 8(sp)", "fs0", "sp"),
        ("c.addi4spn a0, sp, 8", "a0", "sp"),
        ("c.addi16sp sp, -32", "sp", "sp"),
    ];
    assert_agree(rows.into_iter().map(|(text, defs, uses)| {
        (
            text,
            [names(&inst(text).defs()), names(&inst(text).uses())],
            [defs, uses].map(String::from),
        )
    }));
}

#[test]
fn a_short_instruction_answers_as_its_long_form_does() {
    let answers = |inst: Inst| {
        let real = |mut all: Vec<Reg>| {
            all.retain(|&register| register != Reg::X(X::Zero));
            names(&all)
        };
        let queries = [inst.is_load(), inst.is_store(), inst.is_pure(), inst.is_move()];
        (real(inst.defs()), real(inst.uses()), queries, Flow::of::<_, Target>(&inst, false))
    };
    assert_agree((0..=u16::MAX).filter_map(|half| {
        let (short, _) = Inst::disassemble_for(Cpu::Gc, &half.to_le_bytes()).ok()?;
        Some((short, answers(short), answers(inst(&short.to_string()))))
    }));
}

#[test]
fn the_registers_of_a_jump_say_what_kind_it_is() {
    let rows = [
        ("j 8", Flow::Jump),
        ("bgeu a0, a1, 8", Flow::Branch),
        ("jal 8", Flow::Next),
        ("jalr t0, 8(a0)", Flow::Next),
        ("jr a0", Flow::Switch { is_conditional: false }),
        ("ret", Flow::Return { is_conditional: false }),
        ("mret", Flow::Return { is_conditional: false }),
    ];
    let flow = |text| Flow::of::<_, Target>(&inst(text), false);
    assert_agree(rows.into_iter().map(|(text, right)| (text, flow(text), right)));
}

#[test]
fn queries_follow_the_operands() {
    let copy = inst("mv a0, s1");
    assert_eq!(copy.as_move().map(|it| [*it.dst, *it.src]), Some([X::A0, X::S1].map(Reg::X)));
    assert!(!inst("addi a0, s1, 1").is_move() && inst("addi a0, s1, 1").is_pure());
    assert!(inst("lr.w.aq a0, (a1)").orders_memory() && !inst("lr.w a0, (a1)").orders_memory());
    assert!(inst("fsqrt.d fa0, fa0").reads_carry() && !inst("fsqrt.d fa0, fa0, rtz").reads_carry());
    assert!(inst("fneg.d fa0, fa0").is_pure() && inst("flt.d a0, fa0, fa1").writes_carry());
    assert!(inst("rdcycle a0").is_volatile() && inst("fence").orders_memory());
}

#[test]
fn a_register_can_be_renamed_in_its_own_file() {
    let mut load = inst("fld fa0, 8(a0)");
    load.for_each_register_mut(|register: &mut Reg, _| {
        *register = if matches!(register, Reg::X(_)) { Reg::X(X::T0) } else { Reg::F(F::Fs1) };
    });
    assert_eq!(load.to_string(), "fld fs1, 8(t0)");
}

#[test]
fn machine_code_has_a_graph_and_live_registers() {
    let sum = "
        fmv.d.x fa0, zero
    1:  beqz a1, 2f
        fld ft0, (a0); fadd.d fa0, fa0, ft0; addi a0, a0, 8; addi a1, a1, -1
        j 1b
    2:  ret";
    for cpu in [Cpu::G, Cpu::Gc] {
        let code = build(sum, cpu).unwrap();
        let mut blocks = Blocks::split(Disassembler::<Inst>::new(cpu).list(&code).code());
        let graph = blocks.graph().unwrap();
        assert_eq!([0, 1, 2, 3].map(|at| graph.successors(at)), [&[1][..], &[3, 2], &[1], &[]]);
        let live = blocks.liveness([Reg::F(F::Fa0)]).unwrap();
        assert_eq!([0, 2].map(|at| names(live.live_in(at))), ["a0 a1 ra", "a0 a1 fa0 ra"]);

        let Some(Branch::Conditional(is_zero, _)) = blocks[1].analyze_branch() else { panic!() };
        let (is_not_zero, [near, far]) =
            (is_zero.reverse_condition().unwrap(), [8, 64].map(Target::Number));
        blocks[1].remove_branch();
        blocks[1].insert_branch(Branch::TwoWay(is_not_zero, near, far));
        let texts = blocks[1].steps.iter().filter_map(|line| match line {
            Line::Instruction(inst) => Some(inst.to_string()),
            Line::Label(_) => None,
        });
        assert!(texts.eq(["bnez a1, 8", "j 64"]));
    }
}
