use prumo_model::{Fields, Kind};
use serde_json::json;

use crate::bench::{bestiary, load};

#[test]
fn a_ref_names_a_field_and_is_written_back_the_same() {
    let mut bench = bestiary();
    bench.add(Kind::Curve, "xp", json!({"params.k": 1}));
    bench.add(Kind::Row, "monsters.dire wolf", json!({}));
    bench.add(Kind::Row, "monsters.3", json!({}));
    for (typed, written) in [
        ("SCALE", "scale"),
        ("project.scale", "scale"),
        ("scale.max", "scale.max"),
        ("Monsters.Wolf.HP", "monsters.wolf.hp"),
        (r#"monsters["dire wolf"].hp"#, "monsters.`dire wolf`.hp"),
        ("monsters[3].crit", "monsters[3].crit"),
        ("xp.tierStep", "xp.tier_step"),
        ("xp.k", "xp.k"),
        ("xp( 12 )", "xp(12)"),
        ("monsters.hp.type", "monsters.hp.type"),
        ("project.arithmetic", "project.arithmetic"),
    ] {
        let slot = bench.slot(typed).unwrap();
        assert_eq!(bench.reference(slot.id, &slot.field), written);
        assert_eq!(bench.slot(written), Ok(slot));
    }
    for (typed, words) in [
        ("scael", "Did you mean scale?"),
        ("monsters.wlof.hp", "no row wlof. Did you mean wolf?"),
        ("monsters.wolf.crt", "no column crt. Did you mean crit?"),
        ("xp.grwoth", "Did you mean growth?"),
        ("monsters.wolf", "does not name one value"),
        ("1 + 1", "does not name one value"),
        ("", "does not name one value"),
        ("project", "does not name one value"),
        ("scale(2)", "does not name one value"),
    ] {
        let message = bench.slot(typed).unwrap_err().to_string();
        assert!(message.contains(words), "{typed}: {message}");
    }
}

#[test]
fn names_are_unique_whatever_their_case_or_accents() {
    let mut bench = bestiary();
    bench.constant("poção", "1");
    for edit in [
        "scale.name=MONSTERS",
        "scale.name=POC\u{327}A\u{303}O",
        "monsters.hp.name=Crit",
        "monsters.wolf.name=Bear",
    ] {
        assert!(bench.refusal(edit).starts_with("There is already a"), "{edit}");
    }
    assert!(bench.refusal("scale.name= ").starts_with("A name cannot be empty"));
}

#[test]
fn a_key_and_its_cell_follow_each_other() {
    let mut bench = bestiary();
    bench.add(Kind::Column, "monsters.id", json!({"type": "text"}));
    let (table, column) = (bench.id("monsters"), bench.id("monsters.id"));
    bench.edit(|draft| draft.set(table, "key_column", column.to_string())).unwrap();
    bench.constant("life", "monsters.wolf.hp");
    bench.set(&["monsters.wolf.id=warg", "monsters.bear.name=boar", "monsters.ghoul.id=Warg"]);
    bench.gives("[concat(m, \":\", m.id) for m in monsters]", r#"["warg:warg", "boar:boar", "Warg_2:Warg"]"#);
    assert_eq!(bench.text("life"), "monsters.warg.hp");
    bench.remove("monsters.id");
    assert_eq!(bench.table(table).unwrap().key_column, None);
}

#[test]
fn rows_can_be_inserted_at_one_place_without_end() {
    let mut bench = bestiary();
    let (table, wolf) = (bench.id("monsters"), bench.id("monsters.wolf"));
    let insert = |draft: &mut prumo_model::Draft<'_>| {
        (0..200).try_for_each(|n| {
            draft.add(Kind::Row, table, Some(wolf), &n.to_string(), Fields::new()).map(drop)
        })
    };
    bench.edit(insert).unwrap();
    let inserted: Vec<String> = (0..200).rev().map(|n| n.to_string()).collect();
    bench.gives("[m for m in monsters]", &format!("[wolf, {}, bear, ghoul]", inserted.join(", ")));
}

#[test]
fn a_deleted_table_comes_back_whole() {
    let mut bench = bestiary();
    bench.column("monsters.life", "hp * scale");
    bench.constant("total", "sum(m.life for m in monsters)");
    let before = bench.clone();
    let edits = bench.remove("monsters");
    bench.fails("total", "Unknown name monsters.");
    bench.undo(&edits);
    assert!(bench.records().eq(before.records()));
    bench.gives("total", "470");
    load(bench.records()).gives("total", "470");
}

#[test]
fn typing_what_is_there_is_no_edit() {
    let mut bench = bestiary();
    bench.column("monsters.life", "hp * scale");
    assert_eq!(bench.set(&["scale=2.0", "monsters.wolf.crit=0.05", "monsters.life.formula=hp * scale"]), []);
}
