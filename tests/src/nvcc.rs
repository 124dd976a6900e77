//! NVIDIA's compiler and its linker. Without them these functions panic.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// `$NVCC`, or the nvcc beside `$PTXAS` or beside the ptxas on the path.
fn nvcc() -> Command {
    let on_path = || {
        let folders = env::var_os("PATH")?;
        env::split_paths(&folders).map(|folder| folder.join("ptxas")).find(|path| path.exists())
    };
    Command::new(env::var_os("NVCC").map(PathBuf::from).unwrap_or_else(|| {
        let ptxas =
            env::var_os("PTXAS").map(PathBuf::from).or_else(on_path).expect("set NVCC or PTXAS");
        ptxas.canonicalize().expect("the path of ptxas").with_file_name("nvcc")
    }))
}

/// The PTX of a file in `tests/kernels`.
///
/// # Panics
/// If nvcc cannot be run, or refuses it.
pub fn compile(kernel: &str, arguments: &[&str]) -> String {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let output = folder.path().join("kernel.ptx");
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("kernels").join(kernel);
    let done = nvcc().arg("-ptx").args(arguments).arg(source).arg("-o").arg(&output).output();
    let done = done.expect("nvcc runs");
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    fs::read_to_string(output).expect("the PTX")
}

/// Assembles each of `modules` for `arch`, and has nvlink join them.
///
/// # Errors
/// All that they wrote, if one of them refuses or warns.
///
/// # Panics
/// If nvcc cannot be run.
pub fn link(arch: &str, modules: &[&str]) -> Result<(), String> {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let mut command = nvcc();
    command.current_dir(&folder).args(["-arch", arch, "-dlink", "-cubin", "-cudadevrt", "none"]);
    for (position, module) in modules.iter().enumerate() {
        let name = format!("m{position}.ptx");
        fs::write(folder.path().join(&name), module).expect("the module is written");
        command.arg(name);
    }
    let done = command.args(["-o", "linked.cubin"]).output().expect("nvcc runs");
    let report = String::from_utf8_lossy(&done.stderr);
    if done.status.success() && report.is_empty() { Ok(()) } else { Err(report.into()) }
}
