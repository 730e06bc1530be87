use prumo_model::{Fields, Kind};
use serde_json::json;

use crate::bench::{bestiary, curve};

#[test]
fn only_dependents_are_computed() {
    let mut bench = bestiary();
    bench.column("monsters.life", "hp * scale");
    bench.column("monsters.is_big", "life > 200");
    bench.constant("big_ones", "count(m for m in monsters if m.is_big)");
    bench.constant("bear_life", "monsters.bear.life");
    for (edit, computed) in [
        // The cell, its life and is_big, which comes out as it was.
        ("monsters.wolf.hp=41", 3),
        ("monsters.wolf.hp=500", 4),
        ("monsters.bear.hp=121", 4),
        ("monsters.bear.crit=1%", 1),
        ("monsters.bear.crit=1%", 0),
        ("monsters.note=Beasts", 0),
    ] {
        bench.set(&[edit]);
        assert_eq!(bench.values_computed(), computed, "{edit}");
    }
    bench.gives("[big_ones, bear_life]", "[2, 242]");
    bench.constant("unrelated", "1");
    assert_eq!(bench.values_computed(), 1);
}

#[test]
fn pacing_leaves_a_curves_values_alone() {
    let mut bench = curve(&["xp_per_minute=10"]);
    bench.tune(&["xp_per_minute=20"]);
    // The setting, then the rate, the minutes in and the minutes to each level.
    assert_eq!(bench.values_computed(), 1 + 100 + 100 + 101);
}

#[test]
fn a_what_if_leaves_its_project_alone() {
    let mut bench = bestiary();
    bench.column("monsters.life", "hp * scale");
    let mut what_if = bench.clone();
    what_if.set(&["scale=10", "monsters.bear.life=1"]);
    what_if.gives("[m.life for m in monsters]", "[400, 1, 750]");
    bench.gives("[m.life for m in monsters]", "[80, 240, 150]");
}

#[test]
fn only_a_cell_that_needs_itself_is_a_cycle() {
    let mut bench = bestiary();
    bench.column("monsters.a", "if(hp > 100, b, hp)");
    bench.column("monsters.b", "a + 1");
    bench.gives("monsters.wolf.b", "41");
    bench.fails("monsters.bear.a", "monsters.bear.a → monsters.bear.b → monsters.bear.a");
    assert_eq!(bench.troubles(), ["monsters.bear.a ×1", "monsters.bear.b ×1"]);
    bench.set(&["monsters.bear.b=7"]);
    bench.gives("monsters.bear.a", "7");
    bench.constant("itself", "itself + 1");
    bench.fails("itself", "cycle");
}

#[test]
fn a_chain_can_be_as_long_as_a_table() {
    let mut bench = bestiary();
    let table = bench.id("monsters");
    // The new rows come first, in the order opposite to that of their making, so the first one asked for waits for all.
    let add = |draft: &mut prumo_model::Draft<'_>| {
        let ids: Result<Vec<_>, _> = (3..100_000)
            .map(|n| draft.add(Kind::Row, table, None, &format!("r{n}"), Fields::new()))
            .collect();
        ids?.into_iter().zip(1..).try_for_each(|(id, n)| draft.set(id, "position", -n))
    };
    bench.edit(add).unwrap();
    bench.column("monsters.place", "prev(place, 0) + 1");
    bench.gives("[monsters.r99999.place, monsters.ghoul.place]", "[1, 100000]");
}

#[test]
fn a_first_row_can_total_the_rest_of_its_column() {
    let mut bench = bestiary();
    let table = bench.id("monsters");
    let add = |draft: &mut prumo_model::Draft<'_>| {
        (3..20_000)
            .try_for_each(|n| draft.add(Kind::Row, table, None, &format!("r{n}"), Fields::new()).map(drop))
    };
    bench.edit(add).unwrap();
    bench.column("monsters.pack", "if(this == monsters.wolf, sum(m.pack for m in monsters if m != this), 1)");
    bench.gives("monsters.wolf.pack", "19999");
}

#[test]
fn an_error_names_where_it_began_and_is_listed_there_only() {
    let mut bench = bestiary();
    bench.column("monsters.bite", "hp * crit");
    bench.constant("all_bites", "sum(m.bite for m in monsters)");
    bench.fails("all_bites + 1", "monsters.bear.bite: monsters.bear.crit is blank");
    assert_eq!(bench.troubles(), ["monsters.bear.bite ×2"]);
    bench.set(&["monsters.bear.crit=0", "monsters.ghoul.crit=lots"]);
    bench.fails("all_bites", "monsters.ghoul.crit: Expected a percentage, but found \"lots\".");
    bench.set(&["monsters.bite.formula=hp * crt"]);
    assert_eq!(bench.troubles(), ["monsters.ghoul.crit ×1", "monsters.bite ×1"]);
    bench.add(Kind::Rule, "broken", json!({"formula": "1 +"}));
    bench.add(Kind::Target, "A goal", json!({"formula": "nothing"}));
    assert_eq!(bench.troubles()[2..], ["broken ×1", "A goal ×1"]);
}

#[test]
fn a_missing_name_is_an_error_until_it_is_there() {
    let mut bench = bestiary();
    bench.constant("named", "monsters.wolf.hp");
    bench.constant("computed", r#"monsters[concat("wo", "lf")].hp"#);
    let edits = bench.remove("monsters.wolf");
    bench.fails("named", "monsters has no row wolf.");
    bench.fails("computed", "monsters has no row wolf.");
    bench.undo(&edits);
    bench.gives("named + computed", "80");
}

#[test]
fn rows_and_tables_held_as_values_stay_current() {
    let mut bench = bestiary();
    bench.constant("pool", "monsters");
    bench.constant("size", "count(pool)");
    bench.constant("leader", "first(monsters)");
    bench.constant("title", "concat(leader, leader.hp)");
    bench.add(Kind::Row, "monsters.rat", json!({}));
    bench.set(&["monsters.wolf.name=warg"]);
    bench.set(&["monsters.warg.hp=41"]);
    bench.gives("[size, title]", r#"[4, "warg41"]"#);
}

#[test]
fn arithmetic_can_be_switched() {
    let mut bench = bestiary();
    bench.constant("hit", "floor(90 * (1 - 30%))");
    bench.gives("hit", "63");
    bench.set(&["project.arithmetic=double"]);
    bench.gives("hit", "62");
}

#[test]
fn the_deepest_formula_survives_edits_on_a_small_stack() {
    let test = || {
        let mut bench = bestiary();
        let (open, close) = ("if(false or true and 0 < 0 + 1 * ".repeat(256), ", 1, 0)".repeat(256));
        bench.constant("deep", &format!("{open}scale{close}"));
        bench.set(&["scale.name=size"]);
        bench.constant("other", "deep");
        bench.gives("other", "1");
        assert!(bench.explain("deep").value.is_ok());
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn a_whole_column_at_once_equals_its_rows_one_by_one() {
    let mut bench = bestiary();
    let (table, hp) = (bench.id("monsters"), bench.id("monsters.hp").to_string());
    let fill = |draft: &mut prumo_model::Draft<'_>| {
        let rows = draft.add_rows(table, prumo_model::Gap::Last, 1100, None)?;
        rows.iter()
            .zip(-550..)
            .filter(|(_, at)| at % 97 != 1)
            .try_for_each(|(row, at)| draft.set(*row, &hp, f64::from(at) / 10.0))
    };
    bench.edit(fill).unwrap();
    for formula in [
        "max(1, floor(hp * scale + abs(hp)^1.2))",
        "min(hp, 3) - 0.1 - 0.2 + sum(hp, 0.1, -hp)",
        "1 / hp * 0 + 1^hp + hp^0",
        "unused = sqrt(hp)\nround(-hp / 3, 2)",
        "hp^0.5 + mod(7, hp) + 10^(hp * 6) / 1e300",
    ] {
        bench.column("monsters.c", formula);
        let (table, program) =
            (bench.table(table).unwrap(), bench.compile(Some(table), formula).program.unwrap());
        let cells = bench.cells(table, bench.id("monsters.c"));
        for row in table.rows() {
            let alone = program.run(&bench.0, bench.formula_row(table, row), &[], &mut Default::default());
            assert_eq!(
                cells(row).map_err(|it| it.cause()),
                alone.map_err(|it| it.cause()),
                "{formula} in {}",
                row.key
            );
        }
        drop(cells);
        bench.remove("monsters.c");
    }
}
