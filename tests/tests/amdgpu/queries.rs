//! What a pass is told about each opcode.

use std::process::Command;

use ptx_core::amdgpu::{Inst, Reg, Space};
use ptx_core::prelude::*;
use ptx_core::registers::Access;

use crate::generate::{Generator, OPCODES};
use crate::parse;

#[test]
fn the_queries_follow_the_text() {
    let generator = &mut Generator::new(1);
    for opcode in OPCODES.iter().cycle().take(4 * OPCODES.len()) {
        let inst = parse(&generator.text(opcode));
        let (text, flags) = (inst.to_string(), inst.flags());
        let has = |words: &str| words.split(',').any(|word| text.contains(word));
        assert_eq!(
            (inst.is_load(), inst.is_store()),
            (flags.is_load(), flags.is_store()),
            "{text}"
        );

        let matters = inst.is_store() || has("wbinvl1,ds_nop, glc");
        assert_eq!(inst.has_side_effects(), matters, "{text}");
        assert_eq!(inst.orders_memory(), has("wbinvl1,gws,ordered"), "{text}");

        // With no level of detail and no gradients, a sample takes those of its neighbours.
        let explicit = ["l", "lz", "d", "cd"];
        let reads_neighbours = has("sample,gather,get_lod")
            && !opcode.mnemonic.split('_').any(|part| explicit.contains(&part));
        let is_convergent = reads_neighbours || has("swizzle_,permute,gws,append,consume,ordered");
        assert_eq!(inst.is_convergent(), is_convergent, "{text}");

        let in_data_share = has("ds_") && !has("ds_nop,swizzle_,permute") || has(" lds");
        assert_eq!(inst.can_tail_merge(), !is_convergent && !in_data_share, "{text}");
        let implicit = if in_data_share { &[Reg::EXEC, Reg::M0][..] } else { &[Reg::EXEC] };
        assert!(inst.uses().ends_with(implicit), "{text}");
    }
}

#[test]
fn accesses_have_their_spaces() {
    use Space::{Gds, Global, Lds};
    for (text, load, store) in [
        ("buffer_store_dword v0, off, s[4:7], 0", None, Some(Global)),
        ("buffer_load_dword off, s[4:7], 0 lds", Some(Global), Some(Lds)),
        ("buffer_store_lds_dword s[4:7], 0 lds", Some(Lds), Some(Global)),
        ("image_atomic_or v0, v1, s[0:7] dmask:1", Some(Global), Some(Global)),
        ("ds_read_b32 v0, v1", Some(Lds), None),
        ("ds_write_b32 v0, v1 gds", None, Some(Gds)),
        ("ds_gws_barrier v0 gds", Some(Gds), Some(Gds)),
        ("ds_bpermute_b32 v0, v1, v2", None, None),
    ] {
        let inst = parse(text);
        assert_eq!((inst.load_space(), inst.store_space()), (load, store), "{text}");
    }
}

#[test]
fn a_status_takes_one_more_register_and_old_data_can_survive() {
    use Access::{Def, DefUse, PartialDef};
    for (text, written, access) in [
        ("buffer_load_dword v0, off, s[4:7], 0", "v0", Def),
        ("buffer_load_dword v[0:1], off, s[4:7], 0 tfe", "v[0:1]", PartialDef),
        ("image_load v[0:1], v4, s[0:7] dmask:3", "v[0:1]", Def),
        ("image_load v[0:2], v4, s[0:7] dmask:3 tfe", "v[0:2]", PartialDef),
        ("image_load v[0:1], v4, s[0:7] dmask:3 lwe", "v[0:2]", PartialDef),
        ("image_load v[0:2], v4, s[0:7] dmask:3 tfe lwe", "v[0:2]", PartialDef),
        ("image_gather4 v[0:3], v5, s[0:7], s[8:11] dmask:1 lwe", "v[0:4]", PartialDef),
        ("image_atomic_or v0, v4, s[0:7] dmask:1 glc lwe", "v[0:1]", DefUse),
    ] {
        let (inst, written) = (parse(text), written.parse::<Reg>().unwrap());
        assert_eq!(inst.defs(), [written], "{text}");
        let mut rewritten = inst;
        rewritten.for_each_register_mut(|run, found| assert!(*run != written || found == access));
        assert_eq!(rewritten, inst);
    }

    let mut inst = parse("image_load v0, v4, s[0:7] lwe");
    inst.for_each_register_mut(|run, access| {
        if access.writes() {
            *run = Reg::Vector { first: 8, count: run.count() };
        }
    });
    assert_eq!(inst, parse("image_load v8, v4, s[0:7] lwe"));
}

/// llvm-mca prints LLVM's `mayLoad` and `mayStore` for each instruction.
#[test]
#[ignore = "needs llvm-mca of LLVM 22"]
fn what_loads_or_stores_in_llvm_does_here() {
    let generator = &mut Generator::new(2);
    for (cpu, name) in crate::CPUS {
        let opcodes = OPCODES.iter().filter(|opcode| opcode.cpu == cpu);
        let program: Vec<Inst> = opcodes.map(|opcode| parse(&generator.text(opcode))).collect();
        let input = tempfile::NamedTempFile::new().unwrap();
        let text: String = program.iter().map(|inst| format!("{inst}\n")).collect();
        std::fs::write(&input, text).unwrap();
        let done = Command::new("llvm-mca-22")
            .args(["-mtriple=amdgcn", &format!("-mcpu={name}"), "-iterations=1"])
            .args(["-all-views=false", "-instruction-info"])
            .arg(input.path())
            .output()
            .expect("llvm-mca-22 on the path");
        let table = String::from_utf8(done.stdout).unwrap();
        let rows: Vec<_> =
            table.lines().skip_while(|row| !row.ends_with("Instructions:")).collect();
        assert_eq!(rows.len(), 1 + program.len(), "{}", String::from_utf8_lossy(&done.stderr));
        let [loads, stores] = ["[4]", "[5]"].map(|column| rows[0].find(column).unwrap());
        for (row, inst) in rows[1..].iter().zip(program) {
            let llvm = [loads, stores].map(|column| row[column..column + 3].contains('*'));
            let ours = [inst.is_load(), inst.is_store()];
            // LLVM takes a counter's first value for a plain store.
            let is_init = inst.opcode().mnemonic() == "ds_gws_init";
            assert!(ours == llvm || is_init && ours == [true; 2], "{cpu}: {row}");
        }
    }
}
