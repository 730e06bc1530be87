//! Random runs of edits, on a project whose formulas read one another in every way that they can.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use prumo_formula::name::quote;
use prumo_model::*;
use serde_json::json;

use crate::bench::{Bench, bestiary, fields, load};

const NAMES: &[&str] =
    &["a", "b", "c", "hp", "scale", "wolf", "bear", "max", "base", "xp", "monsters", "f", "two words"];

const ANYWHERE: &[&str] = &[
    "scale",
    "a + 1",
    "b",
    "monsters",
    "xp",
    "monsters.wolf",
    "first(monsters)",
    "[m for m in monsters]",
    "count(a)",
    "concat(a)",
    "a.hp",
    "first(b).hp",
    "a.total(3)",
    "monsters.bear.b",
    "sum(m.a for m in monsters)",
    "max(scale, 3)",
    "f(monsters.bear)",
    "monsters[concat(\"wolf\")].hp",
    "xp(3)",
    "xp.total(4)",
    "xp.days_to(3)",
    "xp.matches_in(2)",
    "xp.to_next(2)",
    "xp.level_at(250)",
    "xp.growth",
    "floor(90 * (1 - 30%))",
    "1 +",
];
const IN_ROW: &[&str] = &[
    "hp * scale",
    "prev(a, 0) + hp",
    "prev(b, 1) * 2",
    "if(hp > 50, b, 1)",
    "if(hp > 50, 2, a)",
    "f(this)",
    "concat(this)",
    "this",
    "this[concat(\"h\", \"p\")]",
    "count(m for m in monsters if m.hp > hp)",
    "default(crit, 0)",
    "link.hp",
    "if(link == \"wolf\", 1, link.a)",
    "sum(d.gold for d in drops)",
    "this.own(2)",
    "kind == \"a\"",
    "crit",
];
const IN_RULE: &[&str] = &["x.hp * scale", "x.a", "x == \"wolf\"", "if(x.hp > 50, f(monsters.wolf), 1)"];
const IN_CURVE: &[&str] =
    &["base * level", "if(level <= start_level, scale, xp(level - 1) + 1)", "xp.total(level) + k"];

const SETTINGS: &[(&str, &[&str])] = &[
    ("growth", &["1.1", "2", "0"]),
    ("base", &["1", "100"]),
    ("start_level", &["0", "1", "2"]),
    ("end_level", &["3", "5"]),
    ("preset", &["linear", "exponential", "expression", "points"]),
    ("cumulative", &["true", "false"]),
    ("xp_per_minute", &["", "0", "5"]),
    ("match_duration_minutes", &["", "10", "20"]),
    ("minutes_per_day", &["", "30"]),
    ("xp_cap_per_day", &["", "20"]),
    ("rate_ranges", &["", "1-2:3"]),
    ("rate_mode", &["fixed", "formula"]),
    ("overrides.2", &["", "7"]),
    ("points.3", &["", "9"]),
    ("params.k", &["", "1", "2"]),
    ("params.scale", &["", "5"]),
    ("clamp_max", &["", "110"]),
    ("win_rate", &["0.5", "1", "3"]),
];

/// What to do, and three numbers that choose what to do it to.
type Action = (u8, [usize; 3]);

fn pick<T: Clone>(choices: &[T], number: usize) -> T {
    choices[number % choices.len()].clone()
}

fn start() -> Bench {
    let mut bench = bestiary();
    let curve =
        json!({"end_level": 5, "xp_per_minute": 5, "match_duration_minutes": 10, "sessions_per_day": 2});
    bench.add(Kind::Curve, "xp", curve);
    bench.add(Kind::Rule, "f", json!({"parameters": ["x"], "formula": IN_RULE[0]}));
    bench.column("monsters.a", "f(this)");
    bench.column("monsters.b", "prev(b, 0) + a");
    for column in ["link", "kind", "own", "drops"] {
        bench.add(Kind::Column, &format!("monsters.{column}"), json!({}));
    }
    bench.set(&[
        "monsters.wolf.link=bear",
        "monsters.link.type=reference",
        "monsters.kind.type=enum",
        "monsters.kind.labels=a, b",
    ]);
    bench.set(&[
        "monsters.own.type=formula",
        "monsters.own.parameters=x",
        "monsters.wolf.own=x * hp",
        "monsters.drops.type=children",
    ]);
    bench.add(Kind::Column, "monsters_drops.gold", json!({"default": 3}));
    bench.column("monsters.loot", "sum(d.gold for d in drops) + link.hp + this.own(scale)");
    for (name, formula) in [("a", "monsters"), ("b", "count(a)"), ("c", "xp.days_to(3) + monsters.ghoul.b")] {
        bench.constant(name, formula);
    }
    bench
}

/// `None` if the project has nothing to do it to, or refuses.
fn act(draft: &mut Draft<'_>, (what, [x, y, z]): Action) -> Option<()> {
    let records: Vec<Record> = draft.content().records().skip(1).collect();
    let one = |kinds: &[Kind], number: usize| {
        let ids: Vec<Id> = records.iter().filter(|it| kinds.contains(&it.kind)).map(|it| it.id).collect();
        (!ids.is_empty()).then(|| pick(&ids, number))
    };
    let formula = |own: &[&'static str]| if z % 2 == 0 { pick(own, y) } else { pick(ANYWHERE, y) };
    let mut enter = |id, field: &str, text: &str| draft.enter(id, field, text, Typing::Script).ok();
    match what {
        0..=3 => enter(
            one(&[Kind::Row], x)?,
            &one(&[Kind::Column], y)?.to_string(),
            pick(&["", "1", "60", "200", "x", "wolf", "bear", "a", "xp", "=hp + scale", "=a", "2-5"], z),
        ),
        4..=6 => enter(one(&[Kind::Column], x)?, "formula", if z % 9 == 0 { "" } else { formula(IN_ROW) }),
        7..=9 => enter(one(&[Kind::Constant], x)?, "value", &format!("={}", pick(ANYWHERE, y))),
        10 => enter(one(&[Kind::Constant], x)?, "value", pick(&["1", "3"], y)),
        11 => enter(one(&[Kind::Rule], x)?, "formula", formula(IN_RULE)),
        12 => enter(one(&[Kind::Curve], x)?, pick(&["expression", "rate_formula"], x), formula(IN_CURVE)),
        13..=16 => enter(one(&[Kind::Curve], x)?, pick(SETTINGS, y).0, pick(pick(SETTINGS, y).1, z)),
        17 => enter(Id::PROJECT, "arithmetic", pick(&["paper", "double"], x)),
        18 => enter(one(&[Kind::Column], x)?, "type", pick(ColumnType::ALL, y).name()),
        19 | 20 => enter(one(Kind::ALL, x)?, "name", pick(NAMES, y)),
        21 => enter(one(&[Kind::Table], x)?, "key_column", &one(&[Kind::Column], y)?.to_string()),
        22 | 23 => {
            // Equal positions would be ordered by random ids, and a failure would not repeat.
            let position = (y % 5) as f64 + 1.0 / (2 + z) as f64;
            draft.set(one(&[Kind::Row], x)?, "position", position).ok()
        }
        24 => draft.remove(one(Kind::ALL, x)?).ok(),
        25 => draft.remove(one(&[Kind::Row], x)?).ok(),
        26 | 27 => {
            let after = one(&[Kind::Row], x).filter(|_| z % 2 == 0);
            draft.add(Kind::Row, one(&[Kind::Table], x)?, after, pick(NAMES, y), Fields::new()).ok().map(drop)
        }
        28 => draft
            .add(
                Kind::Column,
                one(&[Kind::Table], x)?,
                None,
                pick(NAMES, x),
                fields(json!({"formula": formula(IN_ROW)})),
            )
            .ok()
            .map(drop),
        29 => enter(one(&[Kind::Column], x)?, pick(&["min", "max"], y), pick(&["", "50"], z)),
        30 => enter(one(&[Kind::Column], x)?, "references", &one(&[Kind::Table], y)?.to_string()),
        31 => enter(one(&[Kind::Column], x)?, "parameters", pick(&["", "x"], y)),
        32 => {
            draft.set_labels(one(&[Kind::Column], x)?, &[(Some("a"), pick(NAMES, y)), (Some("b"), "z")]).ok()
        }
        33 | 34 => draft
            .add_rows(one(&[Kind::Table], x)?, Gap::First, 1 + z % 2, one(&[Kind::Row], y))
            .ok()
            .map(drop),
        35 => draft.duplicate_rows(&[one(&[Kind::Row], x)?], Gap::Last).ok().map(drop),
        _ => draft
            .add(Kind::Constant, Id::PROJECT, None, pick(NAMES, x), fields(json!({"value": 4})))
            .ok()
            .map(drop),
    }
}

/// Makes one undo step, which is empty if any of its actions is refused.
fn step(bench: &mut Bench, actions: &[Action]) -> Vec<Edit> {
    let refused = || ModelError::BadName;
    bench
        .edit(|draft| actions.iter().try_for_each(|action| act(draft, *action).ok_or_else(refused)))
        .unwrap_or_default()
}

/// Every stored value, and every error's words.
fn values(bench: &Bench) -> Vec<String> {
    let words =
        |outcome: Outcome| outcome.map_or_else(|error| error.to_string(), |value| value.words(&bench.0));
    let mut all: Vec<String> =
        bench.constants().map(|it| format!("{}: {}", it.name, words(bench.value_of(it.id)))).collect();
    for table in bench.tables() {
        for column in table.columns() {
            let cell = bench.cells(table, column.id);
            all.extend(table.rows().map(|row| format!("{}.{}: {}", row.key, column.name, words(cell(row)))));
        }
    }
    for curve in bench.curves() {
        for function in ["at", "total", "rate_at", "minutes_in", "hours_to", "days_to"] {
            let formulas = (0..7).map(|level| format!("{}.{function}({level})", quote(&curve.name)));
            all.extend(formulas.map(|formula| format!("{formula}: {}", bench.show(&formula))));
        }
    }
    all
}

#[track_caller]
fn assert_current(bench: &Bench) {
    let fresh = load(bench.records());
    for (loaded, kept) in fresh.records().zip(bench.records()) {
        assert_eq!(loaded, kept, "loading rewrote a formula");
    }
    for (kept, computed) in values(bench).iter().zip(values(&fresh)) {
        assert_eq!(*kept, computed);
    }
    assert_eq!(bench.troubles(), fresh.troubles());
}

fn steps() -> impl Strategy<Value = Vec<Vec<Action>>> {
    let action = (0..37u8, [0..1000usize, 0..1000, 0..1000]);
    prop::collection::vec(prop::collection::vec(action, 1..3), 1..25)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 80, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 300, ..ProptestConfig::default() })]

    #[test]
    fn values_are_those_of_a_fresh_load(steps in steps()) {
        let mut bench = start();
        for actions in &steps {
            step(&mut bench, actions);
            assert_current(&bench);
        }
    }

    #[test]
    fn undo_restores_the_records_and_redo_repeats_them(steps in steps()) {
        let mut bench = start();
        let history: Vec<(Bench, Vec<Edit>)> = steps.iter().map(|actions| (bench.clone(), step(&mut bench, actions))).collect();
        let last = bench.clone();
        for (before, edits) in history.iter().rev() {
            bench.undo(edits);
            prop_assert!(bench.records().eq(before.records()));
            prop_assert_eq!(values(&bench), values(before));
        }
        let all: Vec<Edit> = history.into_iter().flat_map(|(_, edits)| edits).collect();
        let redone = Bench(bench.replay(&all).unwrap());
        prop_assert!(redone.records().eq(last.records()));
        assert_current(&redone);
    }
}
