//! Runs a program again and again under `strace`, with a fault at each of the system calls by which it writes.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output};

const WRITES: &str = "pwrite64 write fsync fdatasync ftruncate";
const MOVES: &str = "rename renameat renameat2 linkat unlink unlinkat";
const SIGKILL: i32 = 9;

/// `prepare` sets the scene anew and gives the command. `check` looks at what each faulty run left.
pub fn kill_at_every_moment(prepare: impl FnMut() -> Command, check: impl FnMut(&Output)) {
    at_every_call(&format!("{WRITES} {MOVES}"), "signal=KILL", prepare, check);
}

pub fn fill_disk_at_every_moment(prepare: impl FnMut() -> Command, check: impl FnMut(&Output)) {
    at_every_call("pwrite64 write", "error=ENOSPC", prepare, check);
}

fn at_every_call(
    calls: &str,
    fault: &str,
    mut prepare: impl FnMut() -> Command,
    mut check: impl FnMut(&Output),
) {
    let log = tempfile::NamedTempFile::new().unwrap();
    for call in calls.split(' ') {
        for nth in 1.. {
            let mut strace = Command::new("strace");
            // The question mark allows a call that this processor does not have.
            strace.args([
                "-f",
                "-qq",
                &format!("--trace=?{call}"),
                &format!("--inject=?{call}:{fault}:when={nth}"),
            ]);
            strace.arg("-o").arg(log.path());
            let output = through(strace, &prepare());
            let is_injected =
                String::from_utf8_lossy(&std::fs::read(log.path()).unwrap()).contains("(INJECTED)");
            if !is_injected && output.status.signal() != Some(SIGKILL) {
                assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
                break;
            }
            // Shown if the check fails.
            println!("{fault} at {call} number {nth}");
            check(&output);
        }
    }
}

/// Runs a command as the last arguments of another.
pub fn through(mut wrapper: Command, command: &Command) -> Output {
    wrapper.arg(command.get_program()).args(command.get_args());
    wrapper.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    wrapper.current_dir(command.get_current_dir().unwrap_or(".".as_ref()));
    wrapper.output().unwrap_or_else(|error| panic!("{:?} is needed: {error}", wrapper.get_program()))
}
