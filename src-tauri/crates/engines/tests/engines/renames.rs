//! Rules know variables, effects, triggers, records and currencies by their keys, and follow a rename of one.

use std::path::Path;

use prumo_model::Project;
use prumo_sim::Simulator;

use crate::game::Game;
use crate::small_fight::fight;

fn sample(name: &str, what_if: &[&str]) -> Game {
    prumo_engines::install();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../data").join(name);
    Game(Simulator::default().attach(&Project::new(prumo_store::text::pack(&folder).unwrap()))).with(what_if)
}

/// Renames each row and column of the tables, and each table, one at a time.
#[track_caller]
fn keeps_its_targets(game: &Game, tables: &[&str], is_played: impl Fn(&str) -> bool) {
    let values = |game: &Game| -> Vec<String> {
        let played = game.0.targets().filter(|it| is_played(&it.name));
        played.map(|target| format!("{:?}", game.0.evaluate(&target.formula.text))).collect()
    };
    let (before, mut faults) = (values(game), Vec::new());
    assert!(!before.is_empty() && before.iter().all(|it| it.starts_with("Ok")), "{before:?}");
    for table in game.0.tables().filter(|it| tables.contains(&it.name.as_str())) {
        let members =
            table.rows().map(|it| it.key.to_string()).chain(table.columns().map(|it| it.name.to_string()));
        for reference in members.map(|it| format!("{}.{it}", table.name)).chain([table.name.to_string()]) {
            let renamed = game.with(&[&format!("{reference}.name=renamed")]);
            if values(&renamed) != before || !renamed.0.problems().is_empty() {
                faults.push(format!("{reference}: {:?} {:?}", values(&renamed), renamed.0.problems()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

const TABLES: [&str; 4] = ["variables", "effects", "triggers", "records"];

#[test]
fn the_jrpg_keeps_its_targets() {
    keeps_its_targets(&sample("jrpg", &["boss_fight.runs=6", "dungeon.runs=3"]), &TABLES, |_| true);
}

#[test]
fn the_deck_builder_keeps_its_targets() {
    // A row's name keys the luck of its formulas, so nothing is shuffled in them here.
    let game = sample("deck-builder", &["run.runs=24", "variables.pile.start=unit.deck"]);
    let draw =
        include_str!("../../../../../data/deck-builder/tables/triggers.toml").split("'''").nth(1).unwrap();
    let game = game.with(&[&format!("triggers.draw.then={}", draw.trim().replace("shuffle(", "append("))]);
    keeps_its_targets(&game, &TABLES, |_| true);
}

#[test]
fn the_lane_keeps_its_target() {
    keeps_its_targets(&sample("tower-defense", &[]), &TABLES, |name| name.contains("lane"));
}

#[test]
fn a_name_that_a_column_has_too_is_followed_only_where_it_means_the_variable() {
    // The skill's rage is a column, and the units' a variable: 1, 8 and 15 more.
    let game = fight(&[
        "variables.rage | start: 1",
        "skills.smash | rage: 7",
        "units.hero | skills: smash",
        "records.total | event: fight_end | value: unit.rage + other.rage",
    ])
    .set(&["skill_hit=attacker_rage = skill.rage\ndamage = attacker.rage"])
    .game();
    let results = [("s.damage_dealt", 24.0), ("s.total", 46.0)];
    game.gives(&results);
    game.with(&["variables.rage.name=fury"]).gives(&results);
    game.with(&["skills.rage.name=fury"]).gives(&results);
}

#[test]
fn a_variable_an_effect_a_record_and_a_live_word_of_one_name_stay_apart() {
    let game = fight(&[
        "variables.rage | start: 2",
        "effects.rage | stacking: stack",
        "effects.stunned | stuns: true",
        "units.hero | start_effects: rage",
        "records.rage | event: enter",
        "records.turns | event: enter",
    ])
    .set(&["hit=if(attacker.stunned, 0, attacker.rage + 10 * attacker.stacks.rage + attacker.turns)"])
    .game();
    for row in ["variables.rage", "effects.rage", "records.rage", "effects.stunned", "records.turns"] {
        println!("{row}");
        game.with(&[&format!("{row}.name=renamed")]).gives(&[("s.damage_dealt", 36.0 + 6.0)]);
    }
}

#[test]
fn a_key_that_gear_an_effect_or_a_skill_lists_is_followed() {
    let game = fight(&[
        "variables.rage | start: 1",
        "triggers.prick | event: after_hit | target: other | then: damage = 4",
        "effects.thorns | triggers: prick",
        "items.mail | triggers: prick",
        "skills.smash | resource: rage | cost: 1 | does: damage = 20",
        "units.hero | gear:items: mail | start_effects: thorns | skills: smash",
    ])
    .game();
    for rename in
        ["triggers.prick", "variables.rage", "items.triggers", "effects.triggers", "skills.resource"]
    {
        println!("{rename}");
        game.with(&[&format!("{rename}.name=renamed")]).gives(&[("s.damage_dealt", 40.0 + 24.0)]);
    }
}

#[test]
fn a_journeys_currency_is_followed() {
    let items = "items\nid | slot | attack | price\nsword | hand | 15 | 30";
    let marks = "marks\nid | when:formula(player)\nrich | player.gold >= 50 and player.earned.gold >= 80";
    let game = crate::journey::hunting(&[items, marks], "offers = 'items'\nmilestones = 'marks'");
    // Three rats of 20 s pay for the sword, and five of 11 s for the milestone, which comes before the rest.
    let results = [("s.hours * 3600", 60.0 + 21.0 * 11.0 - 2.0), ("s.hours_to(marks.rich) * 3600", 113.0)];
    game.gives(&results);
    let renamed = game.with(&["money.gold.name=coins"]);
    renamed.gives(&results);
    renamed.gives(&[("s.earned(money.coins)", 240.0)]);
}

#[test]
fn a_key_in_quotes_follows_the_row_that_an_input_is_compared_with() {
    let game = fight(&[
        "units.hero | skills: zap",
        "skills.zap | does: damage = if(defender == \"rat\", 7, 1)",
        "triggers.echo | event: after_hit | applies_to: allies | when: event.skill == \"zap\" | target: other | then: damage = 2",
    ])
    .set(&["hit=if(\"rat\" != attacker, 0, 4)"])
    .game();
    for rename in ["s.seed=1", "units.rat.name=vermin", "skills.zap.name=bolt"] {
        game.with(&[rename]).gives(&[("s.damage_dealt", 27.0), ("s.damage_taken", 12.0)]);
    }
}
