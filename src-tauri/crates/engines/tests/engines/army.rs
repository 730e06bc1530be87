use crate::game::{Game, game};

const REDS: &str = "reds
    id | count | power | toughness
    spears | 100 | 0.1 | 1
    bows | 50 | 0.4 | 1";
const BLUES: &str = "blues
    id | count | power | toughness
    shields | 40 | 0.5 | 1
    slings | 60 | 0.5 | 2";
const BANNERS: &str = "banners
    id | bonus
    drum | 0.5
    horn | 0.5";

fn battle(settings: &str) -> Game {
    let kills = "kills = 'striker.count * striker.power * (1 + sum(s.bonus for s in striker.support)) / target.toughness'";
    let kills = if settings.contains("kills =") { "" } else { kills };
    let scenario = format!("engine = 'army'\nattackers = 'reds'\ndefenders = 'blues'\n{kills}\n{settings}");
    game(&[REDS, BLUES, BANNERS], &scenario)
}

#[test]
fn both_sides_strike_the_front_from_the_counts_at_the_start_of_the_round() {
    // Round 1: 10 + 20 fall of the shields, 20 + 30 of the spears.
    // Round 2: 5 + 20 on the last 10 shields; 5 + 30 on the 50 spears.
    // Round 3: (1.5 + 20) / 2 of the slings; 30 on the last 15 spears.
    // Round 4: 10 of the slings; 24.625 of the bows. Round 5: 5.075 of the slings; 19.625 of the bows.
    // Round 6: 1.15 of the slings, and the last 5.75 bows.
    battle("").gives(&[
        ("s.attackers_after(0)", 150.0),
        ("s.attackers_after(1)", 100.0),
        ("s.defenders_after(1)", 70.0),
        ("s.attackers_after(2)", 65.0),
        ("s.defenders_after(2)", 60.0),
        ("s.attackers_after(3)", 50.0),
        ("s.defenders_after(3)", 49.25),
        ("s.rounds", 6.0),
        ("s.defenders_after(99)", 33.025),
        ("s.defenders_left", 33.025),
        ("s.defenders_left_in(blues.shields)", 0.0),
        ("s.defenders_left_in(\"slings\")", 33.025),
        ("s.attackers_lost", 150.0),
        ("s.loss_rate", 1.0),
        ("s.margin", -0.33025),
    ]);
}

#[test]
fn survivors_are_counted_by_the_rule_and_the_last_round_is_a_draw() {
    let game = battle("count_left = 'ceil(stack.count)'");
    game.gives(&[("s.defenders_left", 34.0), ("s.defenders_lost", 66.0)]);
    game.with(&["s.round_limit=3"]).gives(&[
        ("s.draw_rate", 1.0),
        ("s.defenders_left", 50.0),
        ("s.margin", -1.0 / 6.0),
    ]);
}

#[test]
fn sides_that_fall_together_draw() {
    battle("kills = '1000'").gives(&[("s.draw_rate", 1.0), ("s.rounds", 2.0), ("s.margin", 0.0)]);
}

#[test]
fn a_side_may_strike_first() {
    // The 10 shields that are left and the slings kill 5 + 30.
    battle("first_strike = 'attackers'")
        .gives(&[("s.attackers_after(1)", 115.0), ("s.defenders_after(1)", 70.0)]);
    battle("first_strike = 'defenders'")
        .gives(&[("s.attackers_after(1)", 100.0), ("s.defenders_after(1)", 75.0)]);
}

#[test]
fn overkill_that_spills_meets_the_next_stacks_own_defence() {
    // In round 2 the bows need a quarter of their strike for the last 5 shields. The rest kills 15 / 2 slings.
    battle("overkill = 'spills'").gives(&[("s.defenders_after(2)", 52.5)]);
}

#[test]
fn aim_chooses_the_target() {
    let game = battle("aim = 'if(striker == reds.bows and not target.is_front, 1, 0)'\nround_limit = 1");
    game.gives(&[("s.defenders_left_in(blues.shields)", 30.0), ("s.defenders_left_in(blues.slings)", 50.0)]);
}

#[test]
fn rules_read_the_sides_and_the_round() {
    let kills = "if(striker == reds.bows, round + striker.start_count / 10 + target.side_start / 100 + striker.side_count / 150, \
        if(striker.is_attacker, 0, -5))";
    battle(&format!("kills = '{kills}'"))
        .gives(&[("s.defenders_after(2)", 83.0), ("s.attackers_after(2)", 150.0)]);
}

#[test]
fn equal_losses_on_paper_empty_a_stack() {
    let game = battle("kills = 'if(striker == reds.spears, 0.1, 0)'");
    game.gives(&[("s.against_counts([1, 0]).rounds", 10.0)]);
    game.with(&["project.arithmetic=double"]).gives(&[("s.against_counts([1, 0]).rounds", 11.0)]);
}

#[test]
fn formulas_try_other_line_ups() {
    battle("").gives(&[
        ("s.with_counts([0, 25]).defenders_after(1)", 90.0),
        ("s.with(reds.spears).defenders_after(1)", 90.0),
        ("s.against(blues.slings).defenders_after(1)", 45.0),
        ("s.with_support(banners.drum).against(blues.slings).defenders_after(1)", 37.5),
        ("s.against_support(banners).attackers_after(1)", 50.0),
        ("s.boosted(\"power\", 0.02).defenders_after(1)", 67.0),
    ]);
}

#[test]
fn a_stack_has_one_luck_in_a_round_whatever_it_aims_at() {
    // Were the chance drawn for each target, the slings would be struck in 16% of the battles.
    let aim = "if(striker == reds.bows and chance(20%), target.toughness, 0)";
    let game = battle(&format!("aim = '{aim}'\nround_limit = 1\nat_round_limit = 'ends'\nruns = 5000"));
    game.near("s.defenders_left_in(blues.slings)", 58.0, 0.2);
    game.gives(&[("s.defenders_left_at(50%)", 70.0), ("s.defenders_left_at(90%)", 80.0)]);
    let interval =
        |formula: &str| prumo_sim::Simulator::measure(&game.0, &|it| it.evaluate(formula)).interval.unwrap();
    let (end, after) = (interval("s.defenders_left"), interval("s.defenders_after(1)"));
    assert!((end.0 - after.0).abs() < 1e-6 && (end.1 - after.1).abs() < 1e-6, "{end:?} {after:?}");
    // The standard deviation is 10 × √(0.2 × 0.8) = 4. Twenty batches tell it to about a sixth.
    assert!(((end.1 - end.0) / (2.0 * 2.093 * 4.0 / 5000_f64.sqrt()) - 1.0).abs() < 0.35, "{end:?}");
}

#[test]
fn a_battle_without_chance_is_run_once_and_is_exact() {
    let measured =
        prumo_sim::Simulator::measure(&battle("runs = 1000000").0, &|it| it.evaluate("s.loss_rate"));
    assert_eq!((measured.runs, measured.interval), (1, Some((1.0, 1.0))));
}

#[test]
fn threads_change_nothing() {
    let game = battle("kills = 'striker.count * uniform(0, 0.5)'\nruns = 500");
    let with = |threads| {
        let project = prumo_sim::Simulator::default().attach(&game.0);
        let game =
            Game(prumo_sim::Simulator::vary(&project, |simulator| simulator.control.threads = Some(threads)));
        ["s.margin", "s.rounds", "s.attackers_after(2)"].map(|formula| game.number(formula))
    };
    assert_eq!(with(1), with(4));
}

#[test]
fn bad_set_ups_are_named() {
    let game = battle("");
    game.with(&["reds.bows.count=-5"]).fails("s.rounds", &["reds.bows.count", "0 or more", "-5"]);
    game.fails("s.against_counts([0, 0]).rounds", &["s.defenders", "empty"]);
    game.fails("s.with([]).rounds", &["s.attackers", "empty"]);
    game.fails("s.with_counts([1]).rounds", &["a list of 2 counts"]);
    game.fails("s.with(banners).rounds", &["banners.drum.count", "needs a count"]);
    game.fails("s.boosted(\"powr\", 1).rounds", &["powr", "Did you mean power?"]);
    game.fails("s.attackers_left_in(\"bow\")", &["Did you mean bows?"]);
    game.with(&["s.kills="]).fails("s.rounds", &["s.kills", "needs a formula"]);
    game.with(&["blues.slings.toughness=0"])
        .fails("s.rounds", &["battle 1", "s.kills", "reds.spears on blues.slings in round 3", "zero"]);
}
