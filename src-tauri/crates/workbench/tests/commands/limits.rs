//! The refusals in `docs/limits.md` that take a whole project.

use prumo_model::{Fields, Id, Kind, Project};
use serde_json::{Value, json};

use crate::examples::{game, with, words};
use crate::window::{Window, view};

#[track_caller]
fn says(message: &str, limit: &str) {
    assert!(message.contains(limit), "{limit:?} is not in: {message}");
}

#[test]
fn the_formulas_of_a_project_have_one_budget_between_them() {
    // The second die asks for 250,000 million steps at once, and so uses up a formula's budget in no time.
    let greedy = (0..8).map(|at| (format!("greedy_{at}"), r#"expected(dice("2d500000"))"#.to_owned()));
    // These name the others, so that they come after them, but do not read them.
    let after = (0..8).map(|at| format!("greedy_{at}")).collect::<Vec<_>>().join(" + ");
    let late = [("large", "sum(1..1e5)"), ("small", "2 + 2")]
        .map(|(name, it)| (name.to_owned(), format!("if(true, {it}, {after})")));
    let empty = Project::default();
    let mut draft = empty.draft();
    for (name, text) in greedy.chain(late) {
        let fields = Fields::from_iter([("value".to_owned(), json!({"text": text}))]);
        draft.add(Kind::Constant, Id::PROJECT, None, &name, fields).unwrap();
    }
    let project = draft.finish().project;
    says(&words(&project, project.evaluate("large")), "together take more than 2,000 million steps");
    assert_eq!(words(&project, project.evaluate("small")), "4");
    let mended = with(&project, &["greedy_0=1"]);
    assert_eq!(words(&mended, mended.evaluate("large")), "5000050000");
}

#[test]
fn scenarios_are_limited() {
    let game = game();
    let waves = "duel.enemies=[[units.rat] for wave in 1..101]";
    let drops = "trip.mapping.zones=drops = marks";
    for (changes, reading, limit) in [
        (&["duel.enemies=[units.rat for n in 1..257]"][..], "duel.seconds", "a side has room for 256"),
        (&["skirmish.enemies=[units.rat for n in 1..6]"], "skirmish.seconds", "a side has room for 5"),
        (&["duel.mapping.units=count = 1025"], "duel.seconds", "at most 1,024 units"),
        (&[waves], "duel.seconds", "at most 100 waves"),
        (&["duel.attacks=1001"], "duel.seconds", "at most 1000"),
        (&["siege.attackers=[reds.spears for n in 1..101]"], "siege.rounds", "a side has room for 100"),
        (&["reds.spears.count=2e12"], "siege.rounds", "at most 1e12 troops"),
        (&[drops, "trip.mapping.marks=item = items.axe\namount = 10001"], "trip.hours", "over 10,000 rolls"),
        (
            &[drops, "trip.mapping.marks=item = items.axe\namount = \"1001d2\""],
            "trip.hours",
            "up to 1,000 dice",
        ),
    ] {
        let game = with(&game, changes);
        says(&words(&game, game.evaluate(reading)), limit);
    }
    let with_rows = |table: &str, count| {
        let mut draft = game.draft();
        draft.add_rows(game.named(table).unwrap().id(), prumo_model::Gap::Last, count, None).unwrap();
        draft.finish().project
    };
    // Each of these rows has the one above it as its drop table.
    let chain = [
        "trip.mapping.zones=drops = [m for m in marks][20]",
        "trip.mapping.marks=drops = [m for m in marks if m.id == prev(id, \"\")]",
    ];
    let deep = with(&with_rows("marks", 19), &chain);
    says(&words(&deep, deep.evaluate("trip.hours")), "over 16 deep");
}

#[test]
fn settings_and_names_are_limited() {
    let game = game();
    for (reference, value, limit) in [
        ("duel.runs", json!(1e9 + 1.0), "to 1000000000"),
        ("trip.runs", json!(1e7 + 1.0), "to 10000000"),
        ("trip.last_level", json!(10_001), "to 10000"),
        ("trip.horizon", json!(36_501), "to 36500"),
        ("duel.time_limit", json!(1e6 + 1.0), "to 1000000"),
        ("skirmish.rows", json!(33), "to 32"),
        ("siege.round_limit", json!(10_001), "to 10000"),
        ("xp.name", json!("x".repeat(1001)), "1000 letters"),
        ("items.axe.slot", json!("x".repeat(1_000_001)), "1,000,000 bytes"),
    ] {
        let slot = game.slot(reference).unwrap();
        says(&game.draft().set(slot.id, &slot.field, value).unwrap_err().to_string(), limit);
    }
}

#[test]
fn what_the_window_can_ask_for_is_limited() {
    let window = Window::starter();
    let refusal = |command: &str, arguments: Value| window.attempt(command, arguments).unwrap_err().message;
    let monsters = view(&window.id("tables", "monsters"));
    says(
        &refusal("insert_rows", json!({"view": monsters, "before": null, "count": 100_001})),
        "100,000 rows",
    );
    says(&refusal("new_table", json!({"shape": "levels", "name": "t", "levels": 100_001})), "100,000");
    let curve = window.id("curves", "xp");
    let longest = json!({"changes": [{"id": curve, "field": "end_level", "input": "1000001"}]});
    says(&refusal("set", longest), "limited to 1,000,000 levels");
    window.set(&curve, "end_level", json!(10_001));
    let pace = json!({"curve": curve, "scenario": null, "stops": [[1, 5], [9, 9]]});
    says(&refusal("pace", pace), "up to 10,000 levels");
    let fight = window.id("scenarios", "duel");
    for (levels, limit) in [("1..501", "1 to 500"), ("1..71", "a matrix holds 5000")] {
        let choices =
            json!({"matrix_allies": levels, "matrix_enemies": levels, "matrix_value": "fight.seconds"});
        says(&window.try_report(&fight, "matrix", choices).unwrap_err().message, limit);
    }
}
