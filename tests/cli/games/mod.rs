//! The games that are nothing but data, against figures worked out by hand or by a separate program.

mod army;
mod economies;
mod genres;
mod power;
mod towers;

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;

use crate::project::Project;

/// Computes all the formulas in one command, under what-ifs such as `attackers.cavalry.count=0`.
#[track_caller]
fn values(project: &Project, what_if: &[&str], formulas: &[&str]) -> Vec<Value> {
    let list = format!("[{}]", formulas.join(",\n"));
    let arguments: Vec<&str> =
        ["eval", &list].into_iter().chain(what_if.iter().flat_map(|it| ["--set", it])).collect();
    serde_json::from_value(project.json(&arguments, 0)["value"].take()).unwrap()
}

#[track_caller]
fn near(project: &Project, what_if: &[&str], tolerance: f64, cases: &[(&str, f64)]) {
    let formulas: Vec<&str> = cases.iter().map(|(formula, _)| *formula).collect();
    for ((formula, wanted), got) in cases.iter().zip(values(project, what_if, &formulas)) {
        assert!((got.as_f64().unwrap() - wanted).abs() <= tolerance, "{formula} is {got}, not {wanted}");
    }
}

#[track_caller]
fn gives(project: &Project, what_if: &[&str], cases: &[(&str, f64)]) {
    near(project, what_if, 1e-6, cases);
}

#[track_caller]
fn holds(project: &Project, what_if: &[&str], conditions: &[&str]) {
    for (condition, got) in conditions.iter().zip(values(project, what_if, conditions)) {
        assert_eq!(got, true, "{condition}");
    }
}

#[test]
fn every_target_of_the_games_holds() {
    for sample in ["tower-defense", "army-battle", "power-score", "hero-roster", "jrpg", "deck-builder"] {
        let checked = Project::sample(sample).json(&["check", "--strict"], 0);
        assert!(checked["targets"].as_array().unwrap().len() >= 4, "{sample}");
    }
}

fn words_in(folder: &Path, found: &mut BTreeSet<(String, String)>) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        // These are small games of their own.
        if path.file_stem().is_some_and(|name| name == "examples" || name == "template") {
            continue;
        }
        if path.is_dir() {
            words_in(&path, found);
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap().to_lowercase();
        let words = text.split(|letter: char| !letter.is_alphabetic());
        found.extend(words.map(|word| (word.to_owned(), path.display().to_string())));
    }
}

#[test]
fn the_engines_name_no_stat_damage_type_or_troop_of_a_game() {
    let names = "armor armour resistance shrapnel dodge physical magic explosive electric \
        lethality defense infantry cavalry archer archers skillmod damageup defenseup oppdamagedown oppdefensedown \
        atk affinity aegis resilience mastery accuracy";
    let (crates, mut found) = (Path::new(env!("CARGO_MANIFEST_DIR")).join(".."), BTreeSet::new());
    for folder in ["engines/src", "sim/src", "model/src/engine", "formula/src/plan", "analysis/src"] {
        words_in(&crates.join(folder), &mut found);
    }
    assert!(found.iter().any(|(word, _)| word == "striker"), "the search missed the army engine");
    found.retain(|(word, _)| names.split_whitespace().any(|name| name == word));
    assert_eq!(found, BTreeSet::new());
}
