//! Games with exact answers: over many seeds, a 95% interval holds the truth, and is no wider than it need be.

use prumo_sim::Simulator;

use crate::game::{Game, game, game_with};

const SEEDS: u32 = 200;
/// True 95% coverage falls under this in one set of 200 seeds in 400.
const LEAST_COVERAGE: f64 = 0.9;

/// One blow decides: a hero wins with the chance `p`, as the foes never miss.
pub fn duel(chances: &[f64], foes: usize) -> Game {
    let table = |name: &str, chances: &[f64]| {
        let rows = chances.iter().enumerate().map(|(at, p)| format!("\n{}{at} | 1 | {p}", &name[..1]));
        format!("{name}\nid | hp | p{}", rows.collect::<String>())
    };
    game(
        &[&table("heroes", chances), &table("foes", &vec![1.0; foes])],
        "allies = 'heroes.h0'\nenemies = 'foes.f0'\nties = 'listed'\nhit = 'if(chance(attacker.p), 1, 0)'\nruns = 400",
    )
}

/// Level 2 takes 20 wins, and a fight is lost with the chance 2%.
pub fn trip(settings: &[&str]) -> Game {
    let duel = "name = 'duel'\nallies = 'units.hero'\nenemies = 'units.rat'\nties = 'listed'\nhit = 'if(chance(attacker.p), 1, 0)'";
    let journey =
        "name = 's'\nengine = 'journey'\nlike = 'duel'\nzones = 'zones'\ncurrencies = 'money'\nlast_level = 2
        patience = 1000\nxp_needed = '20'\nkill_reward = 'xp = 1'";
    let tables = [
        "units\nid | hp | p\nhero | 1 | 0.98\nrat | 1 | 1",
        "zones\nid | min_level | enemies:units\nfield | 1 | rat",
        "money\nid | start\ngems | 0\ngold | 0",
    ];
    game_with(&tables, &[("scenarios/duel.toml", duel), ("scenarios/s.toml", journey)]).with(settings)
}

fn seeded(game: &Game) -> impl Iterator<Item = Game> {
    (1..=SEEDS).map(|seed| game.with(&[&format!("s.seed={seed}")]))
}

/// Gives the mean width, which is infinite if any end is open.
#[track_caller]
fn covers(game: &Game, formula: &str, truth: f64) -> f64 {
    let intervals: Vec<(f64, f64)> =
        seeded(game).map(|game| game.measure(formula).interval.unwrap()).collect();
    let held = intervals.iter().filter(|(low, high)| (low - 1e-9..=high + 1e-9).contains(&truth)).count();
    let (share, width) = (
        held as f64 / f64::from(SEEDS),
        intervals.iter().map(|it| it.1 - it.0).sum::<f64>() / f64::from(SEEDS),
    );
    println!("{share:.3} within {width:.4}: {formula}");
    assert!(share >= LEAST_COVERAGE, "{formula} is covered in {share} of the seeds");
    width
}

/// Of a rate of a half in 400 runs.
const PLAIN_WIDTH: f64 = 2.0 * 1.96 * 0.025;

#[test]
fn rates_common_and_rare() {
    assert!(covers(&duel(&[0.5], 1), "s.win_rate", 0.5) < 1.15 * PLAIN_WIDTH);
    for p in [0.002, 0.02, 0.05, 0.99] {
        assert!(covers(&duel(&[p], 1), "s.win_rate", p) < 0.05);
    }
    assert!(covers(&duel(&[0.5], 1).with(&["s.runs=8"]), "s.win_rate", 0.5) < 0.6);
    covers(&duel(&[0.06], 1), "1 / s.win_rate", 1.0 / 0.06);
}

#[test]
fn luck_that_is_shared_does_not_average_out_and_does_cancel() {
    let mean = "mean(s.against(f).win_rate for f in foes)";
    assert!(covers(&duel(&[0.5], 12), mean, 0.5) < 1.15 * PLAIN_WIDTH);
    assert_eq!(
        duel(&[0.5], 2).measure("s.win_rate - s.against(foes.f1).win_rate").interval,
        Some((0.0, 0.0))
    );
    // Only the tenth of the fights in which the two differ counts.
    let width = covers(&duel(&[0.5, 0.6], 1), "s.with(heroes.h1).win_rate - s.win_rate", 0.1);
    assert!(width < 1.15 * 2.0 * 1.96 * (0.1 * 0.9 / 400.0_f64).sqrt());
}

#[test]
fn best_less_worst_counts_its_own_bias() {
    let mut chances = [0.5; 13];
    chances[1] = 0.6;
    // Each hero has dice of its own, in other digits of the draw.
    let own_dice = "s.hit=u = uniform(0, 1) * attacker.n\nif(u - floor(u) < attacker.p, 1, 0)";
    let rows = chances
        .iter()
        .enumerate()
        .map(|(at, p)| format!("\nh{at} | 1 | {p} | {}", 1 + 1009 * at))
        .collect::<String>();
    let game = game(
        &[&format!("heroes\nid | hp | p | n{rows}"), "foes\nid | hp | p | n\nf | 1 | 1 | 1"],
        "allies = 'heroes.h0'\nenemies = 'foes.f'\nties = 'listed'\nhit = '1'\nruns = 200",
    );
    let gap = "w = [s.with(h).win_rate for h in heroes]\nmax(w) - min(w)";
    assert!(covers(&game.with(&[own_dice]), gap, 0.1) < 0.4);
    covers(&game.with(&[own_dice]), &format!("{gap} < 0.11"), 1.0);
    assert!(covers(&duel(&chances, 1), gap, 0.1) < 0.1);
}

#[test]
fn counts_and_conditions_at_their_edge() {
    let game = duel(&[0.3, 0.49, 0.7], 1);
    assert!(covers(&game, "count(h for h in heroes if s.with(h).win_rate > 0.5)", 1.0) <= 1.0);
    covers(&game, "s.with(heroes.h1).win_rate > 0.5", 0.0);
    assert_eq!(game.measure("s.win_rate < 0.5").interval, Some((1.0, 1.0)));
}

#[test]
fn percentiles_within_the_sample_and_beyond_it() {
    // One activity, which takes an hour times a uniform or an exponential draw.
    let game = |pace: &str| trip(&["s.xp_needed=1", "units.hero.p=1", &format!("s.pace=3600 * {pace}")]);
    let (even, skewed) = (game("uniform(0, 1)"), game("-ln(1 - uniform(0, 1))"));
    assert!(covers(&even, "s.hours", 0.5) < 0.25);
    assert!(covers(&even, "s.hours_to(2, 99%)", 0.99).is_infinite());
    for share in [0.1, 0.75, 0.95] {
        assert!(covers(&skewed, &format!("s.hours_to(2, {share})"), -f64::ln(1.0 - share)).is_finite());
    }
    // A median that can only be 1 or 2, and is barely 2.
    covers(&game("if(chance(49%), 1, 2)"), "s.hours", 2.0);
    assert_eq!(game("if(chance(20%), 1, 2)").measure("s.hours").interval, Some((2.0, 2.0)));
}

#[test]
fn reused_fights_share_the_luck_of_the_first_players() {
    // The losses before 20 wins are negative binomial.
    assert!(covers(&trip(&["s.runs=300", "s.full_players=40"]), "s.losses", 20.0 * 0.02 / 0.98) < 0.55);
}

#[test]
fn a_drop_that_few_players_get() {
    // One kill in 2,000 gives 100 gems more.
    for base in [0.0, 5.0] {
        let reward = format!("s.kill_reward=xp = 1\ngold = 3\ngems = {base} + if(chance(0.0005), 100, 0)");
        let game = trip(&[&reward, "units.hero.p=1"]);
        assert!(covers(&game, "s.earned(money.gems)", 20.0 * base + 1.0).is_infinite());
        assert_eq!(game.measure("s.earned(money.gold)").interval, Some((60.0, 60.0)));
    }
}

#[test]
fn without_chance_one_run_tells_all() {
    let game = duel(&[1.0], 1).with(&["s.hit=1"]);
    for (formula, value) in [("s.win_rate", 1.0), ("s.damage_taken", 0.0), ("s.seconds_at(100%)", 1.0)] {
        assert_eq!(game.measure(formula).interval, Some((value, value)));
    }
}

#[test]
fn two_versions_are_told_apart_about_as_well_as_by_a_plain_test() {
    // With a step more the dice are others. A z-test finds 50% against 55% in 61% of seeds, at 1,000 runs.
    let found = |p: &str| {
        let is_found = |old: &Game| {
            let new = old.with(&[p, "s.hit=lands = chance(attacker.p)\nif(lands, 1, 0)"]);
            let rate = |it: &prumo_model::Project| it.evaluate("s.win_rate").map(|it| it.number().unwrap());
            let change = Simulator::measure_across([&old.0, &new.0], &|[old, new]| {
                Ok(prumo_formula::Value::Number(rate(new)? - rate(old)?))
            });
            change.interval.is_some_and(|(low, high)| low > 0.0 || high < 0.0)
        };
        seeded(&duel(&[0.5], 1).with(&["s.runs=1000"])).filter(is_found).count() as f64 / f64::from(SEEDS)
    };
    assert!(found("heroes.h0.p=0.55") > 0.5);
    assert!(found("heroes.h0.p=0.5") < 1.0 - LEAST_COVERAGE);
}
