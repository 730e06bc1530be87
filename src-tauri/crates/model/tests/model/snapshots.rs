use prumo_model::*;
use serde_json::json;

use crate::bench::{Bench, bestiary, fields};

fn take(bench: &mut Bench, name: &str) -> Content {
    bench.edit(|draft| draft.take_snapshot(name, Fields::new()).map(drop)).unwrap();
    bench.unpacked(bench.snapshots().next_back().unwrap()).unwrap()
}

fn game(content: &Content) -> Vec<Record> {
    content.records().filter(|record| !record.kind.is_aside()).collect()
}

#[test]
fn restoring_takes_back_every_sort_of_edit_as_one_step() {
    let mut bench = bestiary();
    bench.column("monsters.big", "hp * scale");
    bench.constant("pack", "monsters.wolf.big * 3");
    let old = take(&mut bench, "Build 1");
    assert_eq!(game(&old), game(&bench));

    bench.set(&["monsters.wolf.name=cub", "monsters.bear.name=wolf", "monsters.cub.name=bear"]);
    bench.set(&["monsters.hp.name=life", "scale=5", "monsters.bear.life=1", "project.name=Other"]);
    bench.remove("monsters.crit");
    bench.remove("monsters.ghoul");
    bench.add(Kind::Row, "monsters.ghoul", json!({}));
    bench.add(Kind::Column, "monsters.hp", json!({}));
    bench.add(Kind::Curve, "xp", json!({}));
    let changed = game(&bench);

    let edits = bench.edit(|draft| draft.restore_all(&old)).unwrap();
    assert_eq!(game(&bench), game(&old));
    bench.gives("pack", "240");
    assert_eq!(bench.snapshots().count(), 1);
    bench.undo(&edits);
    assert_eq!(game(&bench), changed);
}

#[test]
fn a_part_is_restored_alone_and_follows_later_renames() {
    let mut bench = bestiary();
    bench.constant("pack", "monsters.wolf.hp * scale");
    let (old, pack, wolf) = (take(&mut bench, "Build 1"), bench.id("pack"), bench.id("monsters.wolf"));
    bench.remove("pack");
    bench.set(&["scale.name=factor", "monsters.wolf.hp=1", "monsters.bear.hp=2"]);

    bench.edit(|draft| draft.restore(&old, &[pack, wolf])).unwrap();
    assert_eq!(bench.text("pack"), "monsters.wolf.hp * factor");
    bench.gives("[pack, monsters.bear.hp]", "[80, 2]");
}

#[test]
fn restoring_keeps_playtest_data() {
    let mut bench = bestiary();
    let old = take(&mut bench, "Build 1");
    bench.add(Kind::Table, "playtests", json!({"observed": true}));
    bench.add(Kind::Row, "playtests.ana", json!({}));
    bench.edit(|draft| draft.restore_all(&old)).unwrap();
    bench.gives("count(playtests)", "1");
}

#[test]
fn snapshots_share_what_did_not_change_and_cost_no_recalculation() {
    let mut bench = bestiary();
    let (table, hp) = (bench.id("monsters"), bench.id("monsters.hp").to_string());
    let row = |draft: &mut Draft<'_>, n: u32| {
        draft.add(Kind::Row, table, None, &format!("m{n}"), fields(json!({ &hp: n }))).map(drop)
    };
    bench.edit(|draft| (0..10_000).try_for_each(|n| row(draft, n))).unwrap();
    take(&mut bench, "Build 1");
    assert_eq!(bench.values_computed(), 0);
    let parts = bench.snapshot_parts().count();

    bench.set(&["monsters.m5000.hp=1"]);
    take(&mut bench, "Build 2");
    assert_eq!(bench.snapshot_parts().count(), parts + 1);

    let first = bench.snapshots().next().unwrap().id;
    bench.edit(|draft| draft.remove(first)).unwrap();
    assert_eq!(bench.snapshot_parts().count(), parts);
    assert_eq!(game(&bench.unpacked(bench.snapshots().next().unwrap()).unwrap()), game(&bench));
}

#[test]
fn a_damaged_snapshot_is_named() {
    let mut bench = bestiary();
    take(&mut bench, "Build 1");
    let part = bench.snapshot_parts().next().unwrap().id;
    bench.edit(|draft| draft.set(part, "data", "AAAA")).unwrap();
    let error = bench.unpacked(bench.snapshots().next().unwrap()).unwrap_err();
    assert_eq!(error, ModelError::DamagedSnapshot("Build 1".to_owned()));
}
