//! Builds the UI before the shell embeds it, so that `cargo run` and `cargo install --git` need no other step.

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::SystemTime;
use std::{env, fs};

const LOCK_FILE: &str = "package-lock.json";
const UI_SOURCES: [&str; 5] = ["ui/src", "docs", "ui/index.html", "ui/vite.config.ts", LOCK_FILE];

fn main() -> Result<(), Box<dyn Error>> {
    if env::var_os("CARGO_FEATURE_CUSTOM_PROTOCOL").is_some() {
        build_ui()?;
    }
    println!("cargo::rerun-if-changed=src-tauri/capabilities");
    let attributes =
        tauri_build::Attributes::new().capabilities_path_pattern("src-tauri/capabilities/*.json");
    Ok(tauri_build::try_build(attributes)?)
}

fn build_ui() -> Result<(), Box<dyn Error>> {
    for source in UI_SOURCES {
        println!("cargo::rerun-if-changed={source}");
    }
    // Each profile, and clippy, runs this script anew; they share one build of the UI.
    if is_stale("ui/dist/index.html", &UI_SOURCES) {
        if is_stale("node_modules/.package-lock.json", &[LOCK_FILE]) {
            npm(&["ci", "--include=dev"])?;
        }
        npm(&["run", "build"])?;
    }
    Ok(())
}

fn is_stale(product: &str, sources: &[&str]) -> bool {
    let built = last_change(Path::new(product));
    sources.iter().any(|source| last_change(Path::new(source)) > built)
}

/// When a file, or anything in a folder, last changed. `None` if it is missing.
fn last_change(path: &Path) -> Option<SystemTime> {
    let own = fs::metadata(path).and_then(|metadata| metadata.modified()).ok();
    let entries = fs::read_dir(path).into_iter().flatten().flatten();
    entries.map(|entry| last_change(&entry.path())).fold(own, Option::max)
}

fn npm(arguments: &[&str]) -> Result<(), Box<dyn Error>> {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    // Cargo reads this script's standard output as instructions.
    let status =
        Command::new(program).args(arguments).stdout(std::io::stderr()).status().map_err(|error| {
            format!("building the window needs Node.js 20.19 or later, with npm: {error}")
        })?;
    if !status.success() {
        return Err(format!("npm {} failed: {status}", arguments.join(" ")).into());
    }
    Ok(())
}
