//! Damaged and odd input must give a value or a refusal, and never a panic. `docs/limits.md` says how to run it for longer.
#![allow(clippy::unwrap_used)]

mod formulas;
mod imports;
mod mutation;
mod projects;

use std::fs::File;
use std::io::{Seek, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::Instant;

use prumo_model::{Content, Project};

use mutation::Dice;

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..").join(path)
}

/// The example game, with a thing of each kind that it lacks.
fn text_form() -> prumo_store::text::Files {
    prumo_engines::install();
    let mut files =
        prumo_store::text::write(&prumo_store::text::pack(&in_repository("docs/example-game")).unwrap());
    let more = include_str!("more.txt").split("--- ").skip(1).map(|file| file.split_once('\n').unwrap());
    files.extend(more.map(|(path, text)| (path.trim().to_owned(), text.to_owned())));
    files
}

fn content() -> Content {
    prumo_store::text::read(&text_form()).unwrap()
}

fn game() -> Project {
    Project::new(content())
}

/// Runs cases, each of which follows from its number alone. A case says whether its input was accepted.
fn fuzz(name: &str, usual_count: u64, case: impl Fn(&mut Dice) -> bool) {
    let setting = |name: &str| std::env::var(name).ok().map(|it| it.parse::<u64>().unwrap());
    let (first, count) = (setting("PRUMO_FUZZ_FROM").unwrap_or(0), setting("PRUMO_FUZZ_CASES"));
    let (mut failed, mut accepted, mut slowest) = (Vec::new(), 0, Default::default());
    // A hang or an abort leaves no other sign of which case it was.
    let mut trace =
        File::create(Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("fuzz-{name}"))).unwrap();
    for number in first..first + count.unwrap_or(usual_count) {
        let (mut dice, start) = (Dice::new(name, number), Instant::now());
        dice.tells = count == Some(1);
        trace.rewind().and_then(|()| trace.write_all(number.to_string().as_bytes())).unwrap();
        match catch_unwind(AssertUnwindSafe(|| case(&mut dice))) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(_) => failed.push(number),
        }
        slowest = (start.elapsed(), number).max(slowest);
    }
    println!("{name}: {accepted} accepted; the slowest took {:?}, and was case {}", slowest.0, slowest.1);
    assert!(
        failed.is_empty(),
        "To see one of {failed:?}, set PRUMO_FUZZ_FROM to it and PRUMO_FUZZ_CASES to 1."
    );
    // Input that is all refused at the door would try nothing.
    assert!(count.is_some() || accepted > usual_count / 50, "only {accepted} cases were accepted");
}
