//! A dead-code pass on the public API alone.

use std::collections::BTreeSet;

use ptx_core::nvptx::module::{Function, Statement};
use ptx_core::passes::Blocks;

use crate::{body_text, kernel};

/// Removes each instruction that has no effect and whose results no instruction that stays can read.
pub fn remove_dead_code(function: &mut Function) {
    let (found, blocks) = (function.defs_and_uses(), Blocks::split(&function.body));
    let (graph, ranges) = (blocks.graph().unwrap(), blocks.ranges().collect::<Vec<_>>());
    let mut live_in = vec![BTreeSet::new(); ranges.len()];
    let mut is_needed: Vec<_> =
        (0..function.body.len()).map(|at| !found.is_removable(at)).collect();
    let mut pending: BTreeSet<_> = (0..ranges.len()).collect();
    while let Some(block) = pending.pop_last() {
        let successors = graph.successors(block).iter();
        let mut live: BTreeSet<_> = successors.flat_map(|&next| &live_in[next]).copied().collect();
        for at in ranges[block].clone().rev() {
            is_needed[at] |= found.defs(at).any(|id| live.contains(&id));
            if is_needed[at] {
                for (id, _) in found.of(at).iter().filter(|(_, access)| access.kills()) {
                    live.remove(id);
                }
                live.extend(found.uses(at));
            }
        }
        if live != live_in[block] {
            live_in[block] = live;
            pending.extend(graph.predecessors(block));
        }
    }
    for (statement, _) in function.body.iter_mut().zip(is_needed).filter(|(_, needed)| !needed) {
        statement.value = Statement::Empty;
    }
}

/// In each body, the statements between `<` and `>` are dead.
#[test]
fn it_removes_what_is_dead_and_nothing_else() {
    for body in [
        "<mov.b32 %r1, 1;> mov.b32 %r1, 2; st.b32 [%rd1], %r1;",
        "mov.b32 %r1, 1; @%p1 mov.b32 %r1, 2; st.b32 [%rd1], %r1;",
        "mov.b32 %v.x, 1; mov.b32 %v.y, 2; st.v2.b32 [%rd1], %v;",
        "add.cc.u32 %r9, %r1, %r2; addc.u32 %r3, 0, 0; st.b32 [%rd1], %r3;",
        "<add.cc.u32 %r9, %r1, %r2; addc.u32 %r3, 0, 0;> ret;",
        "<add.cc.u32 %r9, %r1, %r2;> call f; addc.u32 %r3, 0, 0; st.b32 [%rd1], %r3;",
        "mov.u32 %r1, %clock; <mov.u32 %r2, %tid.x;> activemask.b32 %r3;",
        "setp.eq.s32 %p1, %r1, 0; @%p1 ret;",
        "mov.b32 %r1, 0; L: st.b32 [%rd1], %r1; add.s32 %r1, %r1, 1; <add.s32 %r2, %r2, 1;> bra L;",
        "mov.b32 %r1, 1; { .reg .b32 %r1; <mov.b32 %r1, 2;> } st.b32 [%rd1], %r1;",
        "<ld.b32 %r1, [%rd1];> ld.volatile.b32 %r1, [%rd1]; atom.add.u32 %r1, [%rd1], 1;",
    ] {
        let declared =
            |body| kernel(&format!(".reg .b32 %r<10>; .reg .pred %p1; .reg .v2 .b32 %v; {body}"));
        let mut function = declared(body.replace(['<', '>'], ""));
        remove_dead_code(&mut function);
        let expected = declared(body.split(['<', '>']).step_by(2).collect());
        assert_eq!(body_text(&function), body_text(&expected));
    }
}
