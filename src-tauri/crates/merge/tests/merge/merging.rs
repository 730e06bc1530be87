use prumo_merge::{Merged, Side, merge};
use prumo_model::{Content, Project};

use crate::{after, game, show};

fn merged_from(base: &Project, ours: &str, theirs: &str, side: Option<Side>) -> Merged {
    merge(base, &after(base, ours), &after(base, theirs), &|_| side).unwrap()
}

/// Whichever side is ours, there is no conflict and no new error.
#[track_caller]
fn clean(one: &str, other: &str, formula: &str, wanted: &str) {
    for (ours, theirs) in [(one, other), (other, one)] {
        let Merged { change, conflicts, problems, .. } = merged_from(&game(), ours, theirs, None);
        assert!(conflicts.is_empty() && problems.is_empty(), "{conflicts:?} {problems:?}");
        assert_eq!(show(&change.project, formula), wanted);
    }
}

/// `wanted` is the one conflict, then the formula's value if ours wins, and if theirs does.
#[track_caller]
fn clash(ours: &str, theirs: &str, formula: &str, wanted: [&str; 3]) {
    let [(conflicts, first), (_, second)] = [Side::Ours, Side::Theirs].map(|side| {
        let Merged { change, conflicts, .. } = merged_from(&game(), ours, theirs, Some(side));
        let words = conflicts.iter().map(|it| format!("{}: {} | {}", it.place, it.ours, it.theirs));
        (words.collect::<Vec<_>>().join("\n"), show(&change.project, formula))
    });
    assert_eq!([conflicts, first, second], wanted);
}

#[test]
fn different_cells_and_settings_merge() {
    clean(
        "mobs.wolf.hp=50; xp(2)=7",
        "mobs.wolf.gold=4; scale=3; xp(3)=8",
        "[mobs.wolf.tough, mobs.wolf.gold, xp(2), xp(3)]",
        "[150, 4, 7, 8]",
    );
    clean("mobs.wolf.hp=50", "mobs.wolf.hp=50", "mobs.wolf.hp", "50");
    clash("mobs.wolf.hp=50", "mobs.wolf.hp=60", "mobs.wolf.hp", ["mobs.wolf.hp: 50 | 60", "50", "60"]);
    clash("xp.base=5", "xp.base=6", "xp(1)", ["xp.base: 5 | 6", "5", "6"]);
}

#[test]
fn added_rows_stay_together_with_ours_first() {
    let rows = |names: [&str; 2]| names.map(|name| format!("+row mobs.{name}; mobs.{name}.hp=1")).join(";");
    let project = merged_from(&game(), &rows(["a", "b"]), &rows(["c", "d"]), None).change.project;
    let keys: Vec<&str> = project.tables().next().unwrap().rows().map(|row| row.key.as_str()).collect();
    assert_eq!(keys, ["wolf", "bear", "rat", "a", "b", "c", "d"]);
}

#[test]
fn one_key_for_two_rows_is_a_conflict_that_keeps_both_with_their_uses() {
    clash(
        "+row mobs.elk; mobs.elk.hp=1; mobs.bear.prey=elk",
        "+row mobs.elk; mobs.elk.hp=2; mobs.wolf.prey=elk",
        "[mobs.elk.hp, mobs.elk_2.hp, mobs.bear.prey.hp, mobs.wolf.prey.hp]",
        ["mobs.elk: added a row: hp 1 | added a row: hp 2", "[1, 2, 1, 2]", "[2, 1, 1, 2]"],
    );
    clash(
        "+constant k; k=1",
        "scale.name=k",
        "[k, k_2, mobs.rat.tough]",
        ["k: added a constant | renamed scale to it", "[1, 2, 10]", "[2, 1, 10]"],
    );
}

#[test]
fn what_both_added_alike_is_there_once() {
    let table = "+table gems; +column gems.price; +row gems.ruby; gems.ruby.price=7;";
    let more = format!("{table} +row gems.opal; gems.opal.price=4; scale==gems.ruby.price");
    clean(table, &more, "[sum(g.price for g in gems), scale]", "[11, 7]");
}

#[test]
fn a_row_that_was_deleted_and_made_again_is_the_same_row() {
    let again = "-mobs.bear; +row mobs.bear; mobs.bear.hp=130; mobs.bear.gold=9";
    clean(again, "mobs.bear.gold=10", "[count(mobs), mobs.bear.hp, mobs.bear.gold]", "[3, 130, 10]");
}

#[test]
fn child_rows_need_no_question_about_their_keys() {
    let drop = |odds| format!("+row mobs_drops.1; mobs_drops[1].parent=wolf; mobs_drops[1].odds={odds}");
    clean(&drop(3), &drop(4), "sum(d.odds for d in mobs.wolf.drops)", "7");
    clean(&drop(3), "mobs.wolf.name=dog", "sum(d.odds for d in mobs.dog.drops)", "3");
}

#[test]
fn playtest_records_from_both_sides_are_all_kept() {
    let base = after(&game(), "+table runs; runs.observed=true; +column runs.hours");
    let runs = |a, b| format!("+row runs.1; runs[1].hours={a}; +row runs.2; runs[2].hours={b}");
    let merged = merged_from(&base, &runs(5, 6), &runs(7, 8), None);
    assert_eq!(merged.conflicts, []);
    assert_eq!(show(&merged.change.project, "[runs[n].hours for n in 1..4]"), "[5, 6, 7, 8]");
}

#[test]
fn a_rename_meets_an_edit_or_a_new_use() {
    clean(
        "mobs.rat.name=mouse",
        "mobs.rat.hp=6; mobs.bear.prey=rat; scale==mobs.rat.hp",
        "[mobs.bear.prey.hp, scale]",
        "[6, 6]",
    );
    clean("mobs.rat.name=mouse", "mobs.wolf.prey=bear", "mobs.wolf.prey.hp", "120");
    clean(
        "mobs.hp.name=life",
        "mobs.tough.formula=hp * 10; half.formula=unit.hp / 4",
        "[mobs.wolf.tough, half(mobs.wolf)]",
        "[400, 10]",
    );
    clean("mobs.hp.name=life", "scale.name=factor", "mobs.wolf.tough", "80");
    clean(
        "~mobs.kind pest vermin",
        "mobs.bear.kind=pest; scale==count(m for m in mobs if m.kind == \"pest\")",
        "[mobs.bear.kind == \"vermin\", scale]",
        "[true, 2]",
    );
    clean(
        "xp.name=need",
        "+column mobs.pace; mobs.pace.type=curve; mobs.rat.pace=xp",
        "mobs.rat.pace(1)",
        "100",
    );
    clean(
        "mobs.rat.name=x; mobs.bear.name=rat; mobs.x.name=bear",
        "mobs.bear.prey=rat",
        "[mobs.rat.hp, mobs.rat.prey.hp]",
        "[120, 5]",
    );
    clash(
        "mobs.rat.name=a",
        "mobs.rat.name=b",
        "concat(mobs.wolf.prey)",
        ["The name of mobs.rat: a | b", "a", "b"],
    );
}

#[test]
fn a_new_column_does_not_capture_the_other_sides_formula() {
    clean("+column mobs.scale", "mobs.tough.formula=hp + scale", "mobs.wolf.tough", "42");
}

#[test]
fn labels_added_on_both_sides_get_different_numbers() {
    let merged = merged_from(
        &game(),
        "mobs.kind.labels=beast, pest, bird",
        "mobs.kind.labels=fish, beast, pest",
        None,
    );
    let column = merged.change.project.tables().next().unwrap().column_named("kind").unwrap();
    let labels: Vec<_> = column.labels.iter().map(|it| (it.name.as_str(), it.number)).collect();
    assert_eq!(labels, [("fish", 3), ("beast", 0), ("pest", 1), ("bird", 2)]);
    assert!(merged.conflicts.is_empty() && merged.notes[0].contains("fish is now exported as 3"));
}

#[test]
fn a_deletion_yields_to_nothing_but_a_change_or_a_new_use() {
    clean(
        "-mobs.bear",
        "+column mobs.speed; mobs.bear.speed=2; mobs.gold.name=coins; ^mobs.bear",
        "count(mobs)",
        "2",
    );
    clean("-mobs.gold", "+row mobs.elk; mobs.elk.hp=1; mobs.elk.gold=2", "count(mobs)", "4");
    clash(
        "-mobs.bear",
        "mobs.bear.hp=1",
        "sum(m.hp for m in mobs)",
        ["mobs.bear: deleted it | set mobs.bear.hp to 1", "45", "46"],
    );
    clash(
        "mobs.wolf.prey=bear",
        "-mobs.bear",
        "count(mobs)",
        ["mobs.bear: used it in mobs.wolf.prey | deleted it", "3", "2"],
    );
    let kept = merged_from(&game(), "-mobs.gold", "mobs.rat.gold=2", Some(Side::Theirs));
    assert_eq!(show(&kept.change.project, "[m.gold for m in mobs]"), "[3, 9, 2]");
    let kept = merged_from(&game(), "-mobs", "mobs.rat.gold=2", Some(Side::Theirs));
    assert_eq!((kept.conflicts.len(), kept.change.project.tables().count()), (1, 2));
}

#[test]
fn a_row_that_is_kept_keeps_its_children() {
    let base = after(&game(), "+row mobs_drops.1; mobs_drops[1].parent=bear; mobs_drops[1].odds=3");
    let merged = merged_from(&base, "-mobs.bear", "mobs.bear.hp=1", Some(Side::Theirs));
    assert_eq!(show(&merged.change.project, "sum(d.odds for d in mobs.bear.drops)"), "3");
}

#[test]
fn an_error_that_neither_side_had_is_told() {
    let base = after(&game(), "+constant k; k=1; +constant broken; broken==1/0");
    let merged = merged_from(&base, "k==scale", "scale==k", None);
    assert!(merged.conflicts.is_empty() && !merged.problems.is_empty());
    assert!(merged.problems.iter().all(|it| ["k", "scale"].contains(&it.place.label.as_str())));
}

#[test]
fn snapshots_and_comments_of_both_sides_stay_whole() {
    let base = after(&game(), "+snapshot old");
    let theirs = "+snapshot new; +comment mobs; scale=5";
    let project = merged_from(&base, "-snapshot old; +comment scale", theirs, None).change.project;
    let kept: Vec<Content> = project.snapshots().map(|it| project.unpacked(it).unwrap()).collect();
    assert_eq!((kept.len(), project.comments().count()), (1, 2));
    assert_eq!(show(&Project::new(kept[0].clone()), "mobs.wolf.tough"), "80");
}
