//! Bad set-ups and failing rules are named.

use crate::fight::duel;
use crate::game::{game, game_with};

#[test]
fn a_bad_side_is_named_before_the_run() {
    duel().with(&["s.enemies=[]"]).fails("s.win_rate", &["s.enemies", "empty"]);
    duel()
        .with(&["s.allies=[units.rat for i in 1..257]"])
        .fails("s.win_rate", &["s.allies", "257 units", "room for 256"]);
    duel().with(&["s.allies=12"]).fails("s.win_rate", &["s.allies", "Expected rows"]);
    duel().with(&["units.hero.hp=0"]).fails("s.win_rate", &["units.hero.hp", "above 0"]);
    duel().with(&["s.mapping.units=count = -1"]).fails("s.win_rate", &["units.hero.count", "0 or more"]);
    duel().with(&["s.hit="]).fails("s.win_rate", &["s.hit", "what a hit does"]);
    duel()
        .with(&["s.engine=arena", "s.ally_cells=7:1"])
        .fails("s.win_rate", &["s.ally_cells", "7:1", "6:10"]);
    duel()
        .with(&["s.timing=intervals", "s.interval=0"])
        .fails("s.win_rate", &["s.interval", "hero", "0.001"]);
    duel().fails("s.against(units.rat).winrate", &["Did you mean win_rate?"]);
}

#[test]
fn a_failing_rule_names_the_step_the_unit_and_the_seed() {
    let units = "units\nid | hp | power\nhero | 100 | 30\nogre | 100 | 20";
    let rule =
        "[[rules]]\nname = 'blow'\nparameters = ['a', 'd']\nformula = '''edge = 10 / (d.hp - 40)\na.power'''";
    let scenario = "name = 's'\nallies = 'units.hero'\nenemies = 'units.ogre'\nhit = 'blow(attacker, defender)'\nseed = 77";
    let game = game_with(&[units], &[("rules.toml", rule), ("scenarios/s.toml", scenario)]);
    game.fails(
        "s.win_rate",
        &[
            "fight 1 of s",
            "seed 77",
            "s.hit",
            "hero on ogre",
            "step edge of the rule blow",
            "Division by zero",
        ],
    );
    game.with(&["s.hit=attacker.pwer"]).fails("s.win_rate", &["has no pwer", "Did you mean power?"]);
    game.with(&["s.hit=\"much\""]).fails("s.win_rate", &["damage", "Expected a number"]);
    game.with(&["s.hit=s.win_rate"]).fails("s.win_rate", &["Only targets"]);
}

#[test]
fn gear_must_fit() {
    let items = "items\nid | slot | class | power\nsword | hand | knight | 20\nbow | hand | archer | 5\nring | finger | | 5";
    let units = "units\nid | hp | power | worn:list\nknight | 100 | 0 | sword, ring\nogre | 100 | 0 | ring";
    let scenario = "allies = 'units.knight'\nenemies = 'units.ogre'\nhit = 'attacker.power'\nslot = 'piece.slot'
        can_wear = 'default(piece.class, row.id) == row.id'
        mapping.units = '''gear = [items[key] for key in worn]\npower = sum(piece.power for piece in gear)'''";
    let game = game(&[items, units], scenario);
    game.gives(&[("s.seconds", 4.0)]);
    game.with(&["units.knight.worn=bow"]).fails("s.seconds", &["units.knight cannot wear", "bow"]);
    game.with(&["units.knight.worn=ring, ring"]).fails("s.seconds", &["two pieces", "finger"]);
}

#[test]
fn renamed_columns_keep_their_roles() {
    let game = duel().with(&["s.hit=if(defender.hp < 50, 2, 1) * attacker.power"]);
    game.gives(&[("s.seconds", 3.0)]);
    let renamed = game.with(&["units.hp.name=life", "units.power.name=might", "units.hero.name=champion"]);
    renamed.gives(&[("s.seconds", 3.0), ("s.hp_left", 0.6)]);
}

#[test]
fn a_scenario_takes_rules_from_the_one_it_is_like() {
    let units = "units\nid | hp | power\nhero | 100 | 30\nogre | 100 | 20";
    let first = "name = 's'\nallies = 'units.hero'\nenemies = 'units.ogre'\nhit = 'attacker.power'\nties = 'listed'\nseed = 5";
    let second = "name = 't'\nlike = 's'\nallies = 'units.ogre'\nenemies = 'units.ogre'";
    let game = game_with(&[units], &[("scenarios/s.toml", first), ("scenarios/t.toml", second)]);
    game.gives(&[("t.seconds", 5.0), ("t.win_rate", 1.0), ("t.seed", 1.0)]);
    game.with(&["s.mapping.units=power = 50"]).gives(&[("t.seconds", 2.0)]);
    game.with(&["s.time_limit=2"]).gives(&[("t.timeout_rate", 1.0), ("t.time_limit", 2.0)]);
}
