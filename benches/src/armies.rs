//! Ranking 1,000 troop mixes against one defender, by the sample's rules and by the same loop in plain Rust.

use prumo_formula::Value;
use prumo_model::Project;
use prumo_sim::Simulator;

use crate::Fallible;
use crate::measure::{Size, median, set};
use crate::samples::sample;

/// About 100 rounds.
const DIVISOR: f64 = 190.0;
const BATTLE: &str = "field_battle.with_counts([4000 + 200 * a + d, 1000 + 200 * b, 2000 + 200 * c])";

/// Offence and toughness for each troop, then SkillMod.
type Side = ([[f64; 2]; 3], f64);

fn numbers(project: &Project, formula: &str) -> Fallible<Vec<f64>> {
    let Value::List(list) = project.evaluate(formula)? else { return Err("not a list".into()) };
    Ok(list.items().iter().filter_map(Value::number).collect())
}

fn side(project: &Project, own: &str, other: &str) -> Fallible<Side> {
    let stats = numbers(project, &format!("[n for s in {own}s for n in [s.offense, s.toughness]]"))?;
    let heroes = numbers(project, &format!("[skill_mod({own}_effects, {other}_effects)]"))?;
    Ok((std::array::from_fn(|troop| [stats[2 * troop], stats[2 * troop + 1]]), heroes[0]))
}

fn plain_margin(sides: &[Side; 2], mut counts: [[f64; 3]; 2]) -> f64 {
    let starts = counts.map(|side| side.iter().sum::<f64>());
    let front = |side: &[f64; 3]| side.iter().position(|count| *count > 0.0);
    while let (Some(first), Some(second)) = (front(&counts[0]), front(&counts[1])) {
        let before = counts;
        for (own, target) in [(0, second), (1, first)] {
            for (troop, count) in before[own].iter().enumerate() {
                let counter = if target == (troop + 1) % 3 { 1.1 } else { 1.0 };
                let ratio = sides[own].0[troop][0] / sides[1 - own].0[target][1] * sides[own].1;
                let kills = (count.ceil() * starts[0].min(starts[1])).sqrt() * ratio / DIVISOR * counter;
                counts[1 - own][target] = (counts[1 - own][target] - kills).max(0.0);
            }
        }
    }
    let left = |side: usize| counts[side].iter().map(|count| count.ceil()).sum::<f64>() / starts[side];
    left(0) - left(1)
}

pub fn run(size: Size) -> Fallible {
    let project = set(&sample("army-battle")?, "kill_divisor", DIVISOR)?.project;
    let count = 1000 * size.0;
    let line_ups = format!("for a in 1..10 for b in 1..10 for c in 1..10 for d in 0..{}", size.0 - 1);
    let rounds =
        numbers(&Simulator::default().attach(&project), &format!("[mean({BATTLE}.rounds {line_ups})]"))?[0];
    println!("Armies: {count} line-ups of three tier-6 types a side, {rounds:.0} rounds on average");

    let (mut ranked, mut plain) = (Vec::new(), Vec::new());
    median("ranked by a formula, on one core", size.repeats(5), |_| {
        ranked =
            numbers(&Simulator::default().attach(&project), &format!("sort([{BATTLE}.margin {line_ups}])"))?;
        Ok(())
    })?;
    let sides = [side(&project, "attacker", "defender")?, side(&project, "defender", "attacker")?];
    let defenders: [f64; 3] =
        numbers(&project, "[s.count for s in defenders]")?.try_into().map_err(|_| "not three")?;
    median("  the same loop in plain Rust (baseline)", 5, |_| {
        let more = |digit: u32| f64::from(200 * (digit % 10 + 1));
        let attackers = (0..count)
            .map(|n| [4000.0 + more(n / 100) + f64::from(n / 1000), 1000.0 + more(n / 10), 2000.0 + more(n)]);
        plain = attackers.map(|attackers| plain_margin(&sides, [attackers, defenders])).collect();
        plain.sort_by(f64::total_cmp);
        Ok(())
    })?;
    let agree = ranked.len() == plain.len() && ranked.iter().zip(&plain).all(|(a, b)| (a - b).abs() < 1e-9);
    if agree { Ok(()) } else { Err("the two rankings differ".into()) }
}
