//! The example programs, run as their users run them.

use std::process::Command;

/// A command that builds and runs `example`, and takes its arguments.
///
/// It selects the whole workspace, as the tests do, so that both use one build.
pub fn command(example: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.args(["run", "--quiet", "--example", example, "--"]);
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    command
}
