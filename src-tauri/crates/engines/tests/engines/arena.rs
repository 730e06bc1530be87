//! Each rule of an auto-battler's tick, written as data.

use prumo_engines::combat::EventKind;

use crate::game::{Game, game};

fn arena() -> Game {
    let units = "units
        id     | hp    | power | range | move | speed | cast_speed | regen | skills:list
        knight | 1000  | 10    | 1     | 1    | 1     | 1          | 0     |
        archer | 1000  | 10    | 4     | 1    | 1     | 1          | 0     |
        mage   | 1000  | 10    | 9     | 1    | 1     | 1.3        | 0     | bolt, nova
        post   | 10000 | 0     | 99    | 0    | 0     | 1          | 0     |";
    let skills = "skills
        id   | cost | radius | target
        bolt | 100  |        |
        nova | 39   | 1      |
        mend | 10   |        | ally";
    let scenario = "engine = 'arena'\nrows = 3\ncolumns = 10\nruns = 50\ntime_limit = 20
        allies = 'units.knight'\nenemies = 'units.post'\nskills = 'skills'\nskill_order = 'rotation'
        range = 'unit.range'\nsteps = 'unit.move + if(unit.range == 1, 1, 0)'\nattacks = 'unit.speed'
        upkeep = 'mana = unit.regen'\nskill_hit = 'if(is_main, 100, 30)'
        cost = '''needs = skill.cost / unit.cast_speed\nspends = unit.mana'''
        hit = '''damage = attacker.power\nattacker_mana = 10\ndefender_mana = 8'''";
    game(&[units, skills], scenario)
}

#[test]
fn a_unit_moves_until_in_range_and_melee_gets_a_step_more() {
    // They are 9 apart. The knight takes 8 steps, two a tick; the archer 5, one a tick.
    assert_eq!(arena().story()[0], "5 knight>post 10");
    assert_eq!(arena().with(&["s.allies=units.archer"]).story()[0], "6 archer>post 10");
    // Distance is rows plus columns: 2 + 9.
    let apart = arena().with(&["s.allies=units.archer", "s.ally_cells=1:1", "s.enemy_cells=3:10"]);
    assert_eq!(apart.story()[0], "8 archer>post 10");
}

#[test]
fn fractions_of_speed_are_chances() {
    let game = arena().with(&["s.allies=units.archer", "units.archer.range=9", "s.runs=4000"]);
    game.with(&["units.archer.speed=2.3"]).near("s.damage_dealt", 20.0 * 2.3 * 10.0, 1.0);
    game.with(&["units.archer.speed=0.5"]).near("s.damage_dealt", 20.0 * 0.5 * 10.0, 1.0);
    // Two cells out of range: it strikes in the second tick only after a double step.
    game.with(&["units.archer.range=7", "units.archer.move=1.06", "s.time_limit=2"]).near(
        "s.damage_dealt",
        0.6,
        0.1,
    );
}

#[test]
fn spells_come_in_rotation_and_empty_the_mana() {
    // 100 ÷ 1.3 needs 8 attacks, and 39 ÷ 1.3 exactly 3. The cheaper spell waits its turn.
    let game = arena().with(&["s.allies=units.mage", "s.time_limit=22"]);
    assert_eq!(game.lines("mage "), ["9 mage bolt", "13 mage nova", "22 mage bolt"]);
    assert_eq!(game.lines("9 mage>post"), ["9 mage>post 100", "19 mage>post 10"]);
    assert_eq!(game.with(&["units.mage.regen=40"]).lines("mage ")[0], "2 mage bolt");
}

#[test]
fn a_hit_taken_gives_mana() {
    let game =
        arena().with(&["s.allies=units.mage", "units.mage.speed=0", "units.post.speed=1", "s.time_limit=11"]);
    let replay = game.replay(0, None);
    let roster = replay.events.iter().position(|it| matches!(it.kind, EventKind::Uses { .. })).unwrap();
    assert_eq!(
        [roster - 1, roster].map(|at| replay.events[at].units[0].variables[0].clone()),
        [80.0, 0.0].map(|value| prumo_engines::combat::VariableState::Number { value, most: f64::INFINITY })
    );
}

#[test]
fn an_area_reaches_the_targets_neighbours_and_a_heal_the_most_wounded() {
    let game = arena().with(&["s.allies=units.mage", "units.mage.skills=nova", "s.time_limit=4"]);
    let three =
        game.with(&["s.enemies=[units.post, units.post, units.post]", "s.enemy_cells=2:8, 2:9, 2:10"]);
    assert_eq!(three.lines("4 mage>"), ["4 mage>post 100", "4 mage>post 30"]);
    let healing = game.with(&[
        "s.allies=[units.mage, units.knight]",
        "s.ally_cells=2:1, 2:9",
        "units.mage.skills=mend",
        "s.skill_hit=heal = 5",
        "units.post.speed=1",
        "units.post.power=50",
        "s.ready=target.hp_share < 1",
    ]);
    assert_eq!(healing.lines("2 mage>"), ["2 mage>knight -5"]);
}

#[test]
fn a_way_is_found_around_blockers_and_no_cell_is_shared() {
    // A wall with its gap in the third row: 2 down, 9 across and 2 up, less the last cell, is 12 steps.
    let game = arena().with(&[
        "s.allies=[units.knight, units.post, units.post]",
        "s.ally_cells=1:1, 1:5, 2:5",
        "s.enemy_cells=1:10",
    ]);
    assert_eq!(game.story()[0], "7 knight>post 10");
    let crowd = "[units.knight, units.knight, units.knight, units.archer, units.archer]";
    let brawl = arena().with(&[&format!("s.allies={crowd}"), &format!("s.enemies={crowd}")]);
    for event in (0..10).flat_map(|run| brawl.replay(run, None).events) {
        let cells: Vec<_> = event.units.iter().filter(|it| it.hp > 0.0).map(|it| it.cell).collect();
        assert!(cells.iter().enumerate().all(|(at, cell)| !cells[..at].contains(cell)));
    }
}

#[test]
fn the_nearest_is_attacked_and_equally_near_ones_by_chance() {
    let game = arena().with(&[
        "s.allies=units.mage",
        "units.mage.skills=",
        "units.archer.speed=0",
        "units.archer.move=0",
        "s.enemies=[units.post, units.archer]",
        "s.time_limit=1",
        "s.runs=4000",
        "s.hit=if(defender == units.archer, 1, 0)",
    ]);
    game.with(&["s.enemy_cells=2:6, 2:5"]).gives(&[("s.damage_dealt", 1.0)]);
    game.with(&["s.enemy_cells=1:5, 3:5"]).near("s.damage_dealt", 0.5, 0.03);
}

#[test]
fn a_mirror_match_is_even() {
    let team = "[units.knight, units.archer, units.mage]";
    let game = arena().with(&[
        &format!("s.allies={team}"),
        &format!("s.enemies={team}"),
        "s.hit=roll(100, 300)",
        "s.time_limit=200",
        "s.runs=6000",
    ]);
    game.gives(&[("s.timeout_rate", 0.0)]);
    game.near("s.win_rate", 0.5, 0.02);
}
