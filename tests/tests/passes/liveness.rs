//! Liveness, against its definition on a set of our own, and on PTX.

use std::collections::BTreeSet;

use proptest::prelude::*;
use ptx_core::amdgpu;
use ptx_core::nvptx::passes::LocationId;
use ptx_core::passes::{Blocks, Line};
use ptx_core::prelude::*;
use ptx_core::registers::Register;

use crate::{function, kernel};

#[ptx_instr(register, "x<0>")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct X(u8);

impl Register for X {
    fn is_special(&self) -> bool {
        false
    }
}

#[ptx_instr(flags)]
struct Traits {
    #[ptx_instr(means(Branch))]
    jumps: bool,
    #[ptx_instr(means(Conditional))]
    may_not: bool,
    #[ptx_instr(means(Return))]
    returns: bool,
}

#[ptx_instr(flags = Traits, register = X)]
#[derive(Clone, Copy, Debug, PartialEq)]
enum Inst {
    #[ptx_instr("li <0>")]
    Set(#[ptx_instr(def)] X),
    #[ptx_instr("mv <0>, <1>")]
    Move(#[ptx_instr(def)] X, X),
    #[ptx_instr("cmv <0>, <1>", flags(may_not))]
    MayMove(#[ptx_instr(def)] X, X),
    #[ptx_instr("bz <0>, <1>", flags(jumps, may_not))]
    Bz(X, #[ptx_instr(target)] u32),
    #[ptx_instr("j <0>", flags(jumps))]
    J(#[ptx_instr(target)] u32),
    #[ptx_instr("ret", flags(returns))]
    Ret,
}

type Code = [Line<Inst, u32>];

const RESULT: X = X(0);

/// The steps that can follow `step`. The length of the code stands for leaving it.
fn next(code: &Code, step: usize) -> Vec<usize> {
    let find = |label| code.iter().position(|line| *line == Line::Label(label)).unwrap();
    match code[step] {
        Line::Instruction(Inst::Ret) => vec![code.len()],
        Line::Instruction(Inst::J(label)) => vec![find(label)],
        Line::Instruction(Inst::Bz(_, label)) => vec![find(label), step + 1],
        _ => vec![step + 1],
    }
}

fn operands(code: &Code, step: usize) -> (Option<X>, Option<X>, bool) {
    match code[step] {
        Line::Instruction(Inst::Set(d)) => (Some(d), None, true),
        Line::Instruction(Inst::Move(d, a)) => (Some(d), Some(a), true),
        Line::Instruction(Inst::MayMove(d, a)) => (Some(d), Some(a), false),
        Line::Instruction(Inst::Bz(a, _)) => (None, Some(a), true),
        _ => (None, None, true),
    }
}

/// What is live before each step, found step by step until nothing changes.
fn live_before(code: &Code) -> Vec<BTreeSet<X>> {
    let mut live = vec![BTreeSet::new(); code.len()];
    live.push([RESULT].into());
    loop {
        let old = live.clone();
        for step in (0..code.len()).rev() {
            let (written, read, is_certain) = operands(code, step);
            let after = next(code, step).into_iter().flat_map(|next| &live[next]).copied();
            live[step] = after.filter(|&x| !is_certain || Some(x) != written).chain(read).collect();
        }
        if old == live {
            return live;
        }
    }
}

/// The reads of `x` that every run reaches with no value, where a run ends at such a read.
fn unwritten_reads(code: &Code, x: X) -> Vec<usize> {
    let (mut seen, mut pending) = (BTreeSet::new(), vec![(0, false)]);
    while let Some((step, has_value)) = pending.pop() {
        if step < code.len() && seen.insert((step, has_value)) {
            let (written, read, is_certain) = operands(code, step);
            if has_value || !is_certain || read != Some(x) {
                let has_value = has_value || written == Some(x);
                pending.extend(next(code, step).into_iter().map(|next| (next, has_value)));
            }
        }
    }
    let is_unwritten = |&step: &_| seen.contains(&(step, false)) && !seen.contains(&(step, true));
    (0..code.len()).filter(|&step| operands(code, step).1 == Some(x)).filter(is_unwritten).collect()
}

fn programs() -> impl Strategy<Value = Vec<Line<Inst, u32>>> {
    // A few registers meet often, and the others fill several groups of 64.
    let x = || prop_oneof![0..4_u8, any::<u8>()].prop_map(X);
    let instruction = prop_oneof![
        4 => x().prop_map(Inst::Set),
        12 => (x(), x()).prop_map(|(d, a)| Inst::Move(d, a)),
        4 => (x(), x()).prop_map(|(d, a)| Inst::MayMove(d, a)),
        6 => (x(), 0..8_u32).prop_map(|(a, label)| Inst::Bz(a, label)),
        1 => prop_oneof![(0..8_u32).prop_map(Inst::J), Just(Inst::Ret)],
    ];
    let lines = prop::collection::vec(instruction.prop_map(Line::Instruction), 0..200);
    let labelled =
        lines.prop_map(|lines| lines.into_iter().chain((0..8).map(Line::Label)).collect());
    labelled.prop_shuffle()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn it_agrees_with_its_definition(code in programs()) {
        let (blocks, before) = (Blocks::split(code.clone()), live_before(&code));
        let liveness = blocks.liveness([RESULT]).unwrap();
        let after = |step| next(&code, step).into_iter().flat_map(|next| &before[next]).copied();
        let weight = |x: &X| usize::from(x.0 % 3);
        let mut peak = 0;
        for (block, steps) in blocks.ranges().enumerate() {
            let live_in: BTreeSet<_> = liveness.live_in(block).copied().collect();
            prop_assert_eq!(&live_in, &before[steps.start]);
            prop_assert!((0..=255).map(X).all(|x| liveness.is_live_in(block, &x) == live_in.contains(&x)));
            // The second branch of a block adds nothing to where its first can go.
            let is_branch = |&step: &usize| matches!(code[step], Line::Instruction(Inst::Bz(..)));
            let first_branch = steps.clone().find(is_branch);
            let last = steps.clone().find(|&step| next(&code, step) != [step + 1] || matches!(code[step], Line::Instruction(Inst::J(_) | Inst::Ret)));
            let live_out: BTreeSet<_> = after(first_branch.or(last).unwrap_or(steps.end - 1)).collect();
            prop_assert_eq!(&liveness.live_out(block).copied().collect::<BTreeSet<_>>(), &live_out);
            for step in steps {
                let with_result: BTreeSet<_> = after(step).chain(operands(&code, step).0).collect();
                let counts = [&with_result, &before[step]].map(|set| set.iter().map(weight).sum());
                peak = counts.into_iter().fold(peak, usize::max);
            }
        }
        prop_assert_eq!(liveness.peak_by(weight).count, peak);

        let of = |x| unwritten_reads(&code, x).into_iter().map(move |step| (step, x));
        let expected: BTreeSet<_> = before[0].iter().copied().flat_map(of).collect();
        let found = liveness.unwritten_reads().iter().map(|read| (read.step, read.register));
        prop_assert_eq!(found.collect::<Vec<_>>(), Vec::from_iter(expected));
    }
}

#[test]
fn a_run_of_gcn_registers_is_live_unit_by_unit() {
    let code = ["ds_read_b64 v[4:5], v0", "ds_write_b64 v1, v[5:6]"];
    let code = code.map(|text| Line::<amdgpu::Inst, u32>::Instruction(text.parse().unwrap()));
    let liveness = Blocks::split(code).liveness([amdgpu::Reg::v(4)]).unwrap();
    let mut live: Vec<_> = liveness.live_in(0).map(ToString::to_string).collect();
    live.sort();
    assert_eq!(live, ["exec_hi", "exec_lo", "m0", "v0", "v1", "v6"]);
    assert_eq!(liveness.peak().count, 7);
}

#[test]
fn a_ptx_function_has_its_scopes_its_results_and_the_carry() {
    let function = function(
        ".func (.reg .b32 out) f(.reg .b32 n) {
            .reg .b32 i, t; .reg .pred p;
            mov.u32 i, %tid.x;
         again:
            { .reg .b32 i; add.cc.u32 i, n, 1; }
            @p mov.u32 t, 1;
            @p bra again;
            addc.u32 out, i, t;
         }",
    );
    let found = function.defs_and_uses();
    let liveness = function.liveness(&found).unwrap();
    let name =
        |id: &LocationId| found[*id].reg.as_ref().map_or("carry".into(), ToString::to_string);
    let live_in = |block| liveness.live_in(block).map(name).collect::<Vec<_>>().join(" ");
    assert_eq!([0, 1, 2].map(live_in), ["n p t", "i n p t", "i carry t"]);
    assert_eq!(liveness.live_out(2).map(name).collect::<Vec<_>>(), ["out"]);
    // Both `i`, `n`, `p`, `t` and the carry.
    assert_eq!((liveness.peak().count, liveness.peak().step), (6, 6));
    let unwritten = liveness.unwritten_reads().iter().map(|read| (read.step, name(&read.register)));
    assert_eq!(unwritten.collect::<Vec<_>>(), [(8, "p".into()), (9, "p".into())]);
}

#[test]
fn many_results_are_not_counted_at_each_of_many_returns() {
    let results: Vec<_> = (0..2000).map(|n| format!(".reg .b32 r{n}")).collect();
    let returns = "@%p1 ret;".repeat(2000);
    let function = function(&format!(".func ({}) f() {{ {returns} }}", results.join(",")));
    let found = function.defs_and_uses();
    let heap = allocation_counter::measure(|| {
        assert_eq!(function.liveness(&found).unwrap().live_in(0).count(), 2000);
    });
    assert!(heap.bytes_max < 2 * 2000 * 2000, "{heap:?}");
}

#[test]
fn registers_that_live_through_many_blocks_take_a_bit_in_each() {
    const COUNT: usize = 3000;
    let each = |line: fn(usize) -> String| (0..COUNT).map(line).collect::<String>();
    let writes = each(|n| format!("mov.b32 %r{n}, 0; L{n}: @%p1 bra L{n};"));
    let reads = each(|n| format!("st.b32 [%rd1], %r{n};"));
    let function = kernel(&format!(".reg .b32 %r<{COUNT}>; {writes} {reads}"));
    let found = function.defs_and_uses();
    let heap = allocation_counter::measure(|| {
        assert_eq!(function.liveness(&found).unwrap().peak().count, COUNT);
    });
    assert!(heap.bytes_max < (COUNT * COUNT) as u64, "{heap:?}");
}
