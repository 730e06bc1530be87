use crate::bench::{Bench, bestiary, curve};

/// The average of a square root cannot be counted out.
const ROUGH: &str = "expected(sqrt(uniform(0, 1)))";

/// Where the estimate behind a formula was made.
fn source(bench: &Bench, formula: &str) -> Option<String> {
    let (value, approximation) = bench.watch_estimates(|| bench.evaluate(formula));
    value.unwrap();
    approximation.map(|it| it.source.map_or_else(|| "itself".to_owned(), |place| place.label))
}

#[test]
fn an_estimate_marks_the_values_that_read_it_and_no_others() {
    let mut bench = bestiary();
    bench.constant("luck", ROUGH);
    bench.column("monsters.bite", "if(hp > 100, luck, 1)");
    bench.column("monsters.twice", "bite * 2");
    bench.column("monsters.lucky", "hp * luck");
    bench.constant("total", "sum(m.twice for m in monsters)");
    assert_eq!(source(&bench, ROUGH).unwrap(), "itself");
    for formula in ["luck", "monsters.bear.twice", "monsters.wolf.lucky", "total > 0"] {
        assert_eq!(source(&bench, formula).as_deref(), Some("luck"), "{formula}");
    }
    assert_eq!(source(&bench, "monsters.wolf.twice + scale"), None);
    let found = bench.approximated(bench.id("monsters.twice")).unwrap();
    assert_eq!((found.first.label.as_str(), found.count), ("monsters.bear.twice", 1));
}

#[test]
fn the_mark_follows_an_edit_that_leaves_the_number_as_it_was() {
    let mut bench = bestiary();
    bench.constant("one", "1");
    bench.column("monsters.bite", "hp * one");
    let edits = bench.set(&[&format!("one==round({ROUGH})")]);
    bench.gives("monsters.wolf.bite", "40");
    assert_eq!(source(&bench, "monsters.wolf.bite").unwrap(), "one");
    bench.undo(&edits);
    assert_eq!(source(&bench, "monsters.wolf.bite"), None);
}

#[test]
fn a_curve_passes_the_mark_on_from_the_level_that_has_it() {
    let mut bench = curve(&["xp_per_minute=10"]);
    bench.constant("luck", ROUGH);
    bench.tune(&["preset=expression", "expression=100 * if(level == 5, luck, 1)"]);
    assert_eq!(source(&bench, "xp(6) + xp.hours_to(5)"), None);
    assert_eq!(source(&bench, "xp.hours_to(6)").unwrap(), "luck");
}
