//! Drops and upgrades in journeys, against their exact odds.

use crate::game::Game;
use crate::journey::journey;

/// One try an hour, and the last level at once.
const ZONES: &str = "zones\nid | duration | xp\nmine | 3600 | 1000";
const THINGS: &str = "things\nid\ngem\nore";

fn digging(tables: &[&str], settings: &str, when: &str) -> Game {
    let marks = format!("marks\nid | when:formula(player)\ndone | {when}");
    let settings = format!("milestones = 'marks'\ngive_up_hours = 5000\n{settings}");
    journey(&[&[ZONES, THINGS, &marks], tables].concat(), &settings)
}

#[test]
fn a_rare_drop_takes_the_tries_that_its_odds_say() {
    let drops =
        "drops\nid | material:things | chance | pity_from | pity_step | sure_at\nrare | gem | 0.01 | | |";
    let game = digging(&[drops], "mapping.zones = 'drops = project.drops'", "player.has.gem >= 1")
        .with(&["s.runs=3000"]);
    // ln(0.5) / ln(0.99) and ln(0.05) / ln(0.99), within three standard errors.
    game.near("s.hours_to(marks.done)", 69.0, 6.0);
    game.near("s.hours_to(marks.done, 95%)", 299.0, 24.0);
    let pity =
        game.with(&["drops.rare.chance=0.006", "drops.rare.pity_from=74", "drops.rare.pity_step=0.06"]);
    pity.near("s.fights", 62.297, 1.4);
    game.with(&["drops.rare.chance=0", "drops.rare.sure_at=10", "s.runs=2"]).gives(&[("s.fights", 10.0)]);
    let brief = game.with(&["s.horizon=30"]);
    brief.near("s.arrival_rate(marks.done)", 1.0 - 0.99_f64.powi(30), 0.025);
    brief.fails("s.hours_to(marks.done)", &["of players do not get there"]);
}

#[test]
fn a_nested_table_gives_one_of_its_rows_by_weight() {
    let chests = "chests\nid | rolls\nbox | 2";
    let outer = "outer\nid | table:chests | chance\nfind | box | 0.5";
    let inner =
        "inner\nid | material:things | weight | amount\na | gem | 1 | 2d6\nb | ore | 3 | 1-3\nc | | 4 | 1";
    let settings = "mapping.zones = 'drops = outer'\nmapping.chests = 'drops = inner'";
    let game = digging(&[chests, outer, inner], settings, "player.hours >= 400").with(&["s.runs=100"]);
    // 400 rolls of the inner table: an eighth give 7, and three eighths 2.
    game.near("s.earned(things.gem)", 350.0, 17.0);
    game.near("s.earned(things.ore)", 300.0, 8.0);
    let looping = digging(
        &[chests, outer],
        "mapping.zones = 'drops = outer'\nmapping.chests = 'drops = outer'",
        "true",
    );
    looping.fails("s.hours", &["chests.box", "cannot hold itself"]);
}

#[test]
fn an_upgrade_ladder_with_pity_costs_what_its_odds_say() {
    let tables = ["money\nid\nstones", "heroes\nid\nsmith", "items\nid | slot\nblade | hand"];
    let settings =
        "currencies = 'money'\nallies = 'heroes'\noffers = 'items'\nzone_reward = '''xp = 1000\nstones = 2'''
        upgrade = '''stones = 2\nchance = if(piece.upgrade < 3, 50% + 25% * piece.failures, 0)'''";
    // Each step takes 1 + 1/2 + 1/8 tries.
    digging(&tables, settings, "player.upgrade.hand == 3").with(&["s.runs=2000"]).near(
        "s.spent(money.stones)",
        3.0 * 1.625 * 2.0,
        0.17,
    );
}

#[test]
fn the_best_roll_is_worn_and_the_rest_are_sold() {
    let tables = ["money\nid\ngold", "heroes\nid\nsmith", "items\nid | slot | level\nblade | hand | 1"];
    let settings = "currencies = 'money'\nallies = 'heroes'\nmapping.zones = 'drops = items'\nloot_roll = 'quality = uniform(0, 1)'
        sale = 'gold = 5'\nmapping.heroes = 'max_hp = 1 + sum(g.quality for g in gear)'";
    let game = digging(&tables, settings, "player.strength >= 1.9").with(&["s.runs=2000"]);
    // One roll in ten is good enough, and all but one of the pieces are sold.
    game.near("s.fights", 10.0, 0.7);
    game.gives(&[("s.earned(money.gold) / (s.fights - 1)", 5.0)]);
}

#[test]
fn a_recipe_waits_for_its_ingredients_and_takes_its_time() {
    let drops = "drops\nid | material:things | amount\nvein | ore | 2";
    let recipes = "recipes\nid | makes:things | duration\ncut | gem | 1800";
    let parts = "parts\nid | material:things | amount\na | ore | 5";
    let settings = "offers = 'recipes'\nmapping.zones = 'drops = project.drops'\nmapping.recipes = 'ingredients = parts'";
    let game = digging(&[drops, recipes, parts], settings, "player.has.gem == 1");
    game.gives(&[("s.hours_to(marks.done)", 3.5), ("s.spent(things.ore)", 5.0)]);
}

#[test]
fn a_craft_timer_runs_on_the_wall_clock_while_the_player_is_away() {
    let drops = "drops\nid | material:things | amount\nvein | ore | 5";
    let recipes = "recipes\nid | makes:things | craft_time\ncut | gem | 86400";
    let parts = "parts\nid | material:things | amount\na | ore | 5";
    let people = "people\nid | session_minutes\ndaily | 120";
    let settings = "offers = 'recipes'\npersonas = 'people'\nmapping.zones = 'drops = project.drops'
        mapping.recipes = 'ingredients = parts'";
    // It starts an hour into the first session, and is ready an hour into the second.
    let game = digging(&[drops, recipes, parts, people], settings, "player.has.gem == 1");
    game.gives(&[("s.hours_to(marks.done)", 3.0)]);
}

#[test]
fn a_player_who_saves_up_passes_over_the_cheap_piece() {
    let items = "items\nid | slot | power | price\nstick | hand | 1 | 10\nsword | hand | 10 | 50";
    let settings =
        "currencies = 'money'\nallies = 'heroes'\noffers = 'items'\nzone_reward = '''xp = 1000\ngold = 10'''
        score = 'piece.item.power'\nmapping.heroes = 'max_hp = 1 + sum(g.item.power for g in gear)'";
    let game = digging(&["money\nid\ngold", "heroes\nid\nsmith", items], settings, "player.strength >= 11");
    game.gives(&[("s.hours_to(marks.done)", 6.0), ("s.spent(money.gold)", 60.0)]);
    game.with(&["s.saving_hours=4"]).gives(&[("s.hours_to(marks.done)", 5.0), ("s.spent(money.gold)", 50.0)]);
    // After one hour, two more would not pay for the sword.
    game.with(&["s.saving_hours=2"]).gives(&[("s.hours_to(marks.done)", 6.0)]);
}

#[test]
fn there_can_be_dozens_of_currencies() {
    let lines = |line: fn(u32) -> String| (1..=40).map(line).collect::<Vec<_>>().join("\n");
    let money = format!("money\nid\n{}", lines(|it| format!("token_{it}")));
    let rewards = lines(|it| format!("token_{it} = {it}"));
    let settings = format!("currencies = 'money'\nzone_reward = '''xp = 1000\n{rewards}'''");
    digging(&[&money], &settings, "player.has.token_40 >= 120")
        .gives(&[("s.hours_to(marks.done)", 3.0), ("s.earned(money.token_17)", 51.0)]);
}
