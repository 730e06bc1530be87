//! Copies of a project that are merged again and again.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use prumo_workbench::Workbench;
use prumo_workbench::api::{Kind, Merge, MergePreview, MergeSide, MergeSource, Nothing};
use prumo_workbench::script::MergeOutcome;
use tempfile::TempDir;

struct Copy {
    bench: Workbench,
    path: PathBuf,
}

/// Each has the table `t`, with the rows `a0` and `b0`, and the constant `shared`.
fn copies<const N: usize>(folder: &TempDir) -> [Copy; N] {
    let path = |name: &str| folder.path().join(format!("{name}.prumo"));
    let first = Workbench::default();
    first.create(&path("first"), None).unwrap();
    for (kind, name, field) in [
        (Kind::Constant, "shared", "value=0"),
        (Kind::Table, "t", "note=rows"),
        (Kind::Column, "t.hp", "type=whole"),
        (Kind::Row, "t.a0", "hp=0"),
        (Kind::Row, "t.b0", "hp=0"),
    ] {
        first.add_named(kind, name, &[field.to_owned()]).unwrap();
    }
    std::array::from_fn(|at| {
        let copy = Copy { bench: Workbench::default(), path: path(&at.to_string()) };
        fs::copy(path("first"), &copy.path).unwrap();
        copy.bench.open(&copy.path).unwrap();
        copy
    })
}

impl Copy {
    fn set(&self, reference: &str, value: u64) {
        self.bench.set_references(&[format!("{reference}={value}")]).unwrap();
    }

    fn undo(&self) {
        self.bench.undo(Nothing {}).unwrap();
    }

    /// As it is now, like a copy in the mail.
    fn sent(&self) -> PathBuf {
        let sent = self.path.with_extension("sent");
        fs::copy(&self.path, &sent).unwrap();
        sent
    }

    fn merge(&self, other: PathBuf, prefer: Option<MergeSide>) -> MergePreview {
        let source = MergeSource::Copy { path: other.display().to_string(), base: None };
        let request = Merge { source, choices: BTreeMap::new(), prefer };
        let MergeOutcome { preview, .. } = self.bench.merge_if_settled(&request, false).unwrap();
        assert_eq!(preview.notes, [""; 0]);
        preview
    }

    fn take(&self, other: &Self) {
        assert_eq!(self.merge(other.sent(), None).conflict_count, 0);
    }

    /// The typed-in numbers, by REF.
    fn values(&self) -> BTreeMap<String, u64> {
        let lines = self.bench.as_lines().unwrap();
        let pairs = lines.lines().filter_map(|line| line.trim().split_once(" = "));
        let numbers = pairs.filter_map(|(place, value)| Some((place.to_owned(), value.parse().ok()?)));
        numbers.filter(|(place, _)| place == "shared" || place.ends_with(".hp")).collect()
    }
}

#[test]
fn a_second_merge_takes_what_was_set_back_or_deleted_and_asks_nothing_twice() {
    let folder = TempDir::new().unwrap();
    let [ours, theirs] = copies(&folder);
    ours.set("shared", 1);
    theirs.set("shared", 2);
    theirs.set("t.b0.hp", 5);
    theirs.bench.add_named(Kind::Row, "t.b1", &["hp=7".to_owned()]).unwrap();
    assert_eq!(ours.merge(theirs.sent(), Some(MergeSide::Ours)).conflict_count, 1);
    theirs.set("t.b0.hp", 0);
    theirs.bench.remove_named(&["t.b1".to_owned()], false).unwrap();
    ours.take(&theirs);
    let wanted = [("shared", 1), ("t.a0.hp", 0), ("t.b0.hp", 0)].map(|(place, it)| (place.to_owned(), it));
    assert_eq!(ours.values(), wanted.into());
}

#[test]
fn a_merge_that_changes_nothing_is_remembered_and_one_that_is_undone_is_not() {
    let folder = TempDir::new().unwrap();
    let [ours, theirs] = copies(&folder);
    ours.set("shared", 1);
    theirs.set("shared", 2);
    let conflicts = |prefer| ours.merge(theirs.sent(), prefer).conflict_count;
    assert_eq!([conflicts(Some(MergeSide::Ours)), conflicts(None)], [1, 0]);
    ours.undo();
    assert_eq!(conflicts(None), 1);
    ours.bench.redo(Nothing {}).unwrap();
    assert_eq!((conflicts(None), ours.values()["shared"]), (0, 1));
}

#[test]
fn a_conflict_that_each_copy_settled_its_own_way_is_asked_again() {
    let folder = TempDir::new().unwrap();
    let [ours, theirs] = copies(&folder);
    ours.set("shared", 1);
    ours.bench.remove_named(&["t.a0".to_owned()], false).unwrap();
    theirs.set("shared", 2);
    theirs.set("t.a0.hp", 3);
    let sent = [ours.sent(), theirs.sent()];
    for (copy, other) in [&theirs, &ours].into_iter().zip(sent) {
        assert_eq!(copy.merge(other, Some(MergeSide::Ours)).conflict_count, 2);
    }
    for (copy, other) in [(&ours, &theirs), (&theirs, &ours)] {
        let places: Vec<_> =
            copy.merge(other.sent(), None).conflicts.into_iter().map(|it| it.place).collect();
        assert_eq!(places, ["t.a0", "shared"]);
    }
}

#[test]
fn a_value_that_is_set_back_reaches_a_third_copy_by_either_way() {
    let folder = TempDir::new().unwrap();
    let [ana, bo, cy] = copies(&folder);
    ana.set("shared", 1);
    bo.take(&ana);
    cy.take(&bo);
    ana.set("shared", 0);
    cy.take(&ana);
    bo.take(&cy);
    assert_eq!([&ana, &bo, &cy].map(|it| it.values()["shared"]), [0; 3]);
}

/// Each copy edits only its own rows, so after a merge it must have its own as it left them, and the other's as
/// they were sent. Values are few, so that many are set back.
#[test]
fn copies_that_are_merged_back_and_forth_lose_nothing() {
    type Rows = BTreeMap<String, u64>;
    for seed in 1..=6_u64 {
        let mut state = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut below = |count: usize| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            (state >> 33) as usize % count
        };
        let folder = TempDir::new().unwrap();
        let sides: [Copy; 2] = copies(&folder);
        let mut own = ["t.a0", "t.b0"].map(|row| Rows::from([(row.to_owned(), 0)]));
        let mut seen = [own[1].clone(), own[0].clone()];
        // The copy's own rows before each step since its last merge.
        let mut past: [Vec<Rows>; 2] = Default::default();
        for turn in 1..=80 {
            let (me, action, value) = (below(2), below(10), below(3) as u64);
            let (copy, before) = (&sides[me], own[me].clone());
            let row = own[me].keys().nth(below(own[me].len().max(1))).cloned();
            match (action, row) {
                (0..=2, Some(row)) => {
                    copy.set(&format!("{row}.hp"), value);
                    own[me].insert(row, value);
                }
                (3, Some(row)) => {
                    copy.bench.remove_named(std::slice::from_ref(&row), false).unwrap();
                    own[me].remove(&row);
                }
                (0..=4, _) => {
                    let row = format!("t.{}{turn}", ["a", "b"][me]);
                    copy.bench.add_named(Kind::Row, &row, &[format!("hp={value}")]).unwrap();
                    own[me].insert(row, value);
                }
                (5, _) => {
                    if let Some(earlier) = past[me].pop() {
                        copy.undo();
                        own[me] = earlier;
                    }
                }
                _ => {
                    // Now and then, the two copies cross in the mail.
                    let sent = sides.each_ref().map(Copy::sent);
                    for side in [me, 1 - me].into_iter().take(if action == 9 { 2 } else { 1 }) {
                        let preview = sides[side].merge(sent[1 - side].clone(), None);
                        assert_eq!(preview.conflict_count, 0, "seed {seed}, turn {turn}");
                        seen[side] = own[1 - side].clone();
                        past[side].clear();
                    }
                }
            }
            if action <= 4 && own[me] != before {
                past[me].push(before);
            }
            for side in 0..2 {
                let cells = own[side].iter().chain(&seen[side]).map(|(row, hp)| (format!("{row}.hp"), *hp));
                let wanted: Rows = cells.chain([("shared".to_owned(), 0)]).collect();
                assert_eq!(sides[side].values(), wanted, "seed {seed}, turn {turn}");
            }
        }
    }
}

#[test]
fn an_open_conflict_is_among_the_problems() {
    let folder = TempDir::new().unwrap();
    let [ours, theirs] = copies(&folder);
    ours.set("shared", 1);
    theirs.set("shared", 2);
    let source = MergeSource::Copy { path: theirs.sent().display().to_string(), base: None };
    ours.bench.merge_keeping_conflicts(&Merge { source, choices: BTreeMap::new(), prefer: None }).unwrap();
    let outline = ours.bench.outline(Nothing {}).unwrap().unwrap();
    let overview = ours.bench.overview(Nothing {}).unwrap();
    for problems in [outline.problems, overview.problems, ours.bench.problems(Nothing {}).unwrap()] {
        assert_eq!(problems.iter().map(|it| &*it.place.label).collect::<Vec<_>>(), ["shared"]);
    }
}
