//! What holds for any two runs of edits.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use prumo_merge::{Side, changes, merge};
use prumo_model::{Edit, Project};

use crate::{game, try_after};

/// `R`, `S`, `C` and `T` stand for two rows, a column and a thing.
const ACTIONS: &[&str] = &[
    "mobs.R.C=7",
    "mobs.R.C=8",
    "mobs.R.C=",
    "mobs.R.prey=S",
    "mobs.R.kind=pest",
    "mobs.R.name=S",
    "+row mobs.R",
    "-mobs.R",
    "^mobs.R",
    "+column mobs.C",
    "-mobs.C",
    "mobs.C.name=speed",
    "mobs.C.name=gold",
    "mobs.tough.formula=C + T",
    "scale==mobs.R.C",
    "+constant T",
    "-T",
    "T.name=k",
    "T.name=scale",
    "~mobs.kind pest bird",
    "~mobs.kind beast pest",
    "~mobs.kind beast bird",
    "mobs.kind.labels=pest, bird",
    "+row mobs_drops.R",
    "mobs_drops.R.parent=S",
    "+snapshot R",
    "-snapshot R",
    "+comment T",
    "xp.growth=2",
];

fn actions() -> impl Strategy<Value = Vec<String>> {
    let row = || select(&["wolf", "bear", "rat", "elk"][..]);
    let (column, thing) = (select(&["hp", "gold", "speed"][..]), select(&["scale", "k", "xp", "mobs"][..]));
    let action = (select(ACTIONS), row(), row(), column, thing)
        .prop_map(|(it, r, s, c, t)| it.replace('R', r).replace('S', s).replace('C', c).replace('T', t));
    prop::collection::vec(action, 0..10)
}

fn after_some(project: &Project, actions: &[String]) -> Project {
    actions.iter().fold(project.clone(), |project, action| try_after(&project, action).unwrap_or(project))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn one_sides_changes_come_through_whole(actions in actions()) {
        let base = game();
        let changed = after_some(&base, &actions);
        for (ours, theirs) in [(&base, &changed), (&changed, &base), (&changed, &changed)] {
            let merged = merge(&base, ours, theirs, &|_| None).unwrap();
            prop_assert_eq!(merged.conflicts, []);
            prop_assert_eq!(changes(&changed, &merged.change.project), []);
        }
    }

    #[test]
    fn any_merge_can_be_made_and_undone(ours in actions(), theirs in actions(), side in select(&[Side::Ours, Side::Theirs][..])) {
        let base = game();
        let ours = after_some(&base, &ours);
        let change = merge(&base, &ours, &after_some(&base, &theirs), &|_| Some(side)).unwrap().change;
        let undo: Vec<Edit> = change.edits.into_iter().rev().map(Edit::inverse).collect();
        prop_assert!(change.project.replay(&undo).unwrap().records().eq(ours.records()));
    }
}
