//! Code objects from clang, through the `gcn` example.

use std::fs;
use std::path::Path;
use std::process::Command;

use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget};

use crate::CPUS;

fn output_of(command: &mut Command) -> Vec<u8> {
    let done = command.output().expect("clang-22 on the path");
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    done.stdout
}

#[test]
#[ignore = "needs clang 22, and builds the example"]
fn fresh_kernels_list_and_build_back() {
    let folder = tempfile::tempdir().unwrap();
    let [compiled, listed] = ["cdna.o", "cdna.s"].map(|name| folder.path().join(name));
    for (cpu, level) in CPUS.into_iter().flat_map(|cpu| [(cpu, "-O0"), (cpu, "-O3")]) {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("kernels/cdna.cl");
        let target = ["--target=amdgcn-amd-amdhsa", &format!("-mcpu={cpu}"), level];
        let options = ["-nogpulib", "-cl-no-stdinc", "-g", "-o"];
        let clang = |stage: &str, path: &Path| {
            let mut clang = Command::new("clang-22");
            output_of(clang.args(target).arg(&source).arg(stage).args(options).arg(path))
        };
        clang("-c", &compiled);

        // The processor comes from the header.
        let gcn = || ptx_tests::examples::command("gcn");
        let listing = String::from_utf8(output_of(gcn().arg("list").arg(&compiled))).unwrap();
        assert!(
            listing.contains("product:") && listing.contains("v_mfma_f32_32x32x8"),
            "{listing}"
        );
        assert!(!listing.contains(".long") && !listing.contains(".byte"), "{listing}");

        fs::write(&listed, listing).unwrap();
        let built = output_of(gcn().args(["build", "--cpu", &cpu.to_string()]).arg(&listed));
        let elf = fs::read(&compiled).unwrap();
        let elf = object::File::parse(&*elf).unwrap();
        assert!(built == elf.section_by_name(".text").unwrap().data().unwrap(), "{cpu} {level}");

        // Its text gives the code that an assembler and a linker make of it.
        clang("-S", &listed);
        let mut assembler = Command::new("clang-22");
        output_of(assembler.args(target).arg(&listed).args(["-c", "-o"]).arg(&compiled));
        let (text, elf) = (fs::read_to_string(&listed).unwrap(), fs::read(&compiled).unwrap());
        let built = crate::build(&text.replace("@gotpcrel32", "@rel32"), cpu).unwrap();
        assert!(built == linked(&object::File::parse(&*elf).unwrap()), "{cpu} {level}");
    }
}

/// `.text`, with the distance to its symbol in each place that has a relocation.
fn linked(elf: &object::File<'_>) -> Vec<u8> {
    let text = elf.section_by_name(".text").unwrap();
    let mut code = text.data().unwrap().to_vec();
    for (at, relocation) in text.relocations() {
        let RelocationTarget::Symbol(symbol) = relocation.target() else { panic!() };
        let address = elf.symbol_by_index(symbol).unwrap().address();
        let distance = address as i64 + relocation.addend() - at as i64;
        // The second half of an address is in `s_addc_u32`.
        let shift = if code[at as usize - 1] == 0x82 { 32 } else { 0 };
        code[at as usize..][..4].copy_from_slice(&((distance >> shift) as u32).to_le_bytes());
    }
    code
}
