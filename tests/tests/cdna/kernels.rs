//! Code objects from clang, through the `gcn` example.

use std::path::Path;
use std::process::Command;

use object::{Object, ObjectSection};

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
        let options = ["-nogpulib", "-cl-no-stdinc", "-c", "-o"];
        output_of(Command::new("clang-22").args(target).arg(source).args(options).arg(&compiled));

        // The processor comes from the header.
        let gcn = || ptx_tests::examples::command("gcn");
        let listing = String::from_utf8(output_of(gcn().arg("list").arg(&compiled))).unwrap();
        assert!(
            listing.contains("product:") && listing.contains("v_mfma_f32_32x32x8"),
            "{listing}"
        );
        assert!(!listing.contains(".long") && !listing.contains(".byte"), "{listing}");

        std::fs::write(&listed, listing).unwrap();
        let built = output_of(gcn().args(["build", "--cpu", &cpu.to_string()]).arg(&listed));
        let elf = std::fs::read(&compiled).unwrap();
        let elf = object::File::parse(&*elf).unwrap();
        assert!(built == elf.section_by_name(".text").unwrap().data().unwrap(), "{cpu} {level}");
    }
}
