//! The idle game and the season, beside the same games written by hand in Python.

use std::process::Command;

use prumo_formula::Value;
use prumo_model::Project;
use prumo_sim::{Control, Effort, ScenarioVariant, Setup};

use crate::Fallible;
use crate::measure::{Size, median, set};
use crate::samples::sample;

const PLAYERS: u32 = 100_000;

/// The two numbers that a script prints before its seconds, and its milliseconds.
fn in_python(script: &str, arguments: &[&str]) -> Fallible<([f64; 2], f64)> {
    let path = format!("{}/src/economy/{script}", env!("CARGO_MANIFEST_DIR"));
    let text = String::from_utf8(Command::new("python3").arg(path).args(arguments).output()?.stdout)?;
    let numbers = text.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
    let [first, second, seconds] = numbers[..] else { return Err("Python printed no result.".into()) };
    println!("  {:<62} {:>10.3} ms", "Python, by hand (baseline)", seconds * 1000.0);
    Ok(([first, second], seconds * 1000.0))
}

/// Two of its results, and the median of its milliseconds.
fn in_prumo(project: &Project, (runs, threads): (u32, usize), names: [&str; 2]) -> Fallible<([f64; 2], f64)> {
    let study =
        ScenarioVariant::of(project.require("economy")?.id()).with("runs", Value::Number(runs.into()));
    let (control, mut values) = (Control { threads: Some(threads), watcher: None }, [0.0; 2]);
    let time = median(&format!("Prumo, threads: {threads}"), if runs > PLAYERS { 1 } else { 5 }, |_| {
        let results = Setup::new(project, &study, Effort::default())?.run(&control)?.all;
        values = [results.read(names[0], &[])?.value?, results.read(names[1], &[])?.value?];
        Ok(())
    })?;
    Ok((values, time))
}

pub fn run(size: Size) -> Fallible {
    if size.0 == 1 {
        println!("The idle game to 1e18, with prestige at 1.5");
        let project = set(&set(&sample("idle")?, "goal", 1e18)?.project, "prestige_at", 1.5)?.project;
        let ([hours, actions], time) = in_prumo(&project, (1, 1), ["hours", "actions_done"])?;
        let ([wanted, purchases], baseline) = in_python("idle.py", &["1e18", "1.5"])?;
        println!(
            "    {hours:.3} h and {actions} actions, against {wanted:.3} h and {purchases}; {:.1} times as fast",
            baseline / time
        );
        if (hours / wanted - 1.0).abs() > 1e-3 {
            return Err("The programs disagree.".into());
        }
    }
    let players = PLAYERS * size.0;
    println!("{players} players through the season");
    let ([finished, _], _) = in_prumo(&sample("season-pass")?, (players, 2), ["finish_rate", "revenue"])?;
    let ([wanted, _], _) = in_python("season.py", &[&players.to_string()])?;
    println!("    {:.2}% finish, against {:.2}%", finished * 100.0, wanted * 100.0);
    let error = (2.0 * wanted * (1.0 - wanted) / f64::from(players)).sqrt();
    if (finished - wanted).abs() > 4.0 * error { Err("The programs disagree.".into()) } else { Ok(()) }
}
