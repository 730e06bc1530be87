//! The `prumo` command line. It links no webview, and holds no logic: it calls the workbench and prints.

mod arguments;
mod commands;
mod output;

use std::process::ExitCode;

use clap::Parser;
use prumo_workbench::without_panic;

/// A large import makes and frees millions of small values, which the system's allocator does slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// How a command ended, if it could be carried out.
#[derive(Clone, Copy)]
enum Ending {
    Done,
    /// A target is missed, or a goal is not solved.
    FellShort,
}

fn main() -> ExitCode {
    let arguments = arguments::Arguments::parse();
    let ending = without_panic(|| {
        commands::ALLOWS_PROGRAMS.store(arguments.allow_programs, std::sync::atomic::Ordering::Relaxed);
        let ending = commands::run(arguments.command, arguments.json);
        commands::back_up();
        ending
    });
    match ending {
        Ok(Ending::Done) => ExitCode::SUCCESS,
        Ok(Ending::FellShort) => ExitCode::from(1),
        Err(failure) => {
            output::error(&failure);
            ExitCode::from(2)
        }
    }
}
