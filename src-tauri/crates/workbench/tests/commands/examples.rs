//! Runs the examples of the reference, and writes the functions' part of `docs/formulas.md`.

use std::path::{Path, PathBuf};

use prumo_engines::combat::{contenders, measure_pairing, pairing};
use prumo_engines::examples;
use prumo_formula::{Example, Offer, Workspace, functions};
use prumo_model::engine::SettingKind;
use prumo_model::{Outcome, Project, Typing};
use prumo_sim::Simulator;
use serde_json::json;

use crate::engines_doc::table;
use crate::window::{Window, named};

fn docs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../docs")
}

pub fn game() -> Project {
    prumo_engines::install();
    Simulator::default().attach(&Project::new(prumo_store::text::pack(&docs().join("example-game")).unwrap()))
}

/// `write` gives a page as it should be, from the page as it is.
pub fn keep_up_to_date(page: &str, write: impl Fn(&str) -> String) {
    let committed = std::fs::read_to_string(docs().join(page)).unwrap().replace("\r\n", "\n");
    if std::env::var_os("PRUMO_WRITE_ENGINES_DOC").is_some() {
        std::fs::write(docs().join(page), write(&committed)).unwrap();
    } else {
        assert!(committed == write(&committed), "docs/{page} is out of date: run scripts/engines-doc");
    }
}

pub fn with(game: &Project, changes: &[&str]) -> Project {
    let mut draft = game.draft();
    for (reference, value) in changes.iter().map(|it| it.split_once('=').unwrap()) {
        let slot = draft.content().slot(reference).unwrap();
        draft.enter(slot.id, &slot.field, value, Typing::Script).unwrap();
    }
    draft.finish().project
}

pub fn words(game: &Project, outcome: Outcome) -> String {
    outcome.map_or_else(|error| error.to_string(), |value| value.words(game))
}

/// As the matrix and the score check ask it.
fn ask_about_hero_and_rat(game: &Project, rule: &str) -> Outcome {
    let duel = game.scenario(game.named("duel").unwrap().id()).unwrap();
    let program = game.scenario_formula(duel, rule).unwrap()?;
    let [hero, rat] = ["units.hero", "units.rat"].map(|it| contenders(game, it).unwrap().remove(0));
    match duel.engine().setting(rule).unwrap().inputs().len() {
        1 => program.run(game, None, &[hero.value], &mut Workspace::default()),
        inputs => {
            measure_pairing(
                game,
                program,
                &pairing(duel.id, Some(&hero), Some(&rat)),
                &[&hero, &rat][..inputs - 1],
            )
            .value
        }
    }
}

#[test]
fn each_rules_example_gives_what_it_says_and_would_not_without_the_rule() {
    let (game, mut faults) = (game(), Vec::new());
    for example in examples::all() {
        let without = with(&game, example.given);
        let game = with(&without, &[&format!("{}={}", example.place, example.formula)]);
        let outcome = match example.reading {
            "" => ask_about_hero_and_rat(&game, example.place.trim_start_matches("duel.")),
            reading => game.evaluate(reading),
        };
        let (got, otherwise) = (words(&game, outcome), words(&without, without.evaluate(example.reading)));
        if got != example.result || got == otherwise || !game.problems().is_empty() {
            faults.push(format!(
                "{}: {got}, and without it {otherwise}. {:?}",
                example.place,
                game.problems()
            ));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn each_rule_has_a_sentence_and_an_example() {
    let settings = prumo_engines::ALL.iter().map(|it| it.runner.declaration).flat_map(|it| it.settings());
    for rule in settings.filter(|it| matches!(it.kind, SettingKind::Rule { .. })) {
        assert!(rule.help.ends_with('.') && examples::of(rule.name).is_some(), "{}", rule.name);
    }
}

fn curve_functions(game: &Project) -> Vec<(Offer, Example)> {
    let offers = game.offers_at(None, "xp.", 3).offers.into_iter();
    offers.filter_map(|offer| offer.example.map(|example| (offer, example))).collect()
}

#[test]
fn each_curve_functions_example_gives_what_it_says() {
    let game = game();
    assert_eq!(curve_functions(&game).len(), 9);
    for (_, Example { formula, result, .. }) in curve_functions(&game) {
        assert_eq!(words(&game, game.evaluate(formula)), result, "{formula}");
    }
}

#[test]
fn the_functions_in_formulas_md_are_up_to_date() {
    const START: &str = "<!-- Written from the functions' declarations by scripts/engines-doc. -->\n";
    const HEADINGS: [&str; 4] = ["Function", "Gives", "Example", "Result"];
    let line = |signature: String, help: &str, it: Example| {
        vec![
            format!("`{signature}`"),
            help.to_owned(),
            format!("`{}`", it.formula),
            format!("`{}`", it.result),
        ]
    };
    let (built_in, of_curves) =
        (functions().map(|it| line(it.signature(), it.help, it.example())), curve_functions(&game()));
    let given = of_curves[0].1.given;
    let of_curves = of_curves
        .iter()
        .map(|(it, example)| line(format!("xp.{}{}", it.name, it.detail), &it.help, *example));
    let tables = format!(
        "{}\n### A curve's functions\n\nThe examples read a [curve](curves.md) called `xp`. {given}\n{}",
        table(&HEADINGS, built_in),
        table(&HEADINGS, of_curves)
    );
    keep_up_to_date("formulas.md", |page| {
        let (before, rest) = page.split_once(START).unwrap();
        format!("{before}{START}{tables}{}", &rest[rest.find("\n## ").unwrap()..])
    });
}

#[test]
fn the_editor_is_given_the_examples() {
    let window = Window::starter();
    let options = window.call("complete", json!({"text": "cla", "cursor": 3}))["options"].take();
    assert_eq!(
        named(&options, "label", "clamp")["example"],
        json!({"formula": "clamp(12, 0, 10)", "outcome": "Gives 10."})
    );
    let form = window.call("scenario_form", json!({"id": window.id("scenarios", "journey")}));
    let rewards = &named(&form["sections"], "key", "rewards")["settings"];
    assert_eq!(rewards[0]["example"]["formula"], "150 * level");
}

#[test]
fn a_misspelt_member_of_an_input_is_a_problem_before_any_fight() {
    let problems = |changes: &[&str]| -> Vec<String> {
        with(&game(), changes).problems().iter().map(|it| it.error.to_string()).collect()
    };
    assert_eq!(
        problems(&["duel.hit=attacker.atack"]),
        ["duel.hit: Unknown column or step atack. Did you mean attack?"]
    );
    assert_eq!(
        problems(&["trip.gate=player.glod > 0"]),
        ["trip.gate: Unknown column or step glod. Did you mean gold?"]
    );
    let sound = [
        "duel.hit=attacker.fury * defender.hp_share",
        "skirmish.mapping.units=fury = 2",
        "trip.gate=player.gold > 0",
    ];
    assert_eq!(problems(&sound), [""; 0]);
}

#[test]
fn skills_and_effects_that_are_listed_by_key_follow_a_rename() {
    let listed =
        with(&game(), &["units.hero.skills=fireball, fireball", "units.rat.start_effects=poison, rage"]);
    let game = with(&listed, &["skills.fireball.id=flame", "effects.rage.id=fury"]);
    assert_eq!(
        words(&game, game.evaluate("[units.hero.skills, units.rat.start_effects]")),
        r#"[["flame", "flame"], ["poison", "fury"]]"#
    );
    assert_eq!(words(&game, game.evaluate("duel.uses_of(skills.flame)")), "2");
}
