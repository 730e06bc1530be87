//! What a little more of each stat is worth. The same fights are played with it and without, and compared in pairs.

use prumo_formula::{Error, Row, name};
use prumo_sim::{Control, Estimate, MappedRow, Outcome, Setup};

use super::{Battle, Ending, Side};

/// Bounds memory: each fight is kept to compare with the same fight under a changed stat.
const MOST_FIGHTS: u64 = 100_000;
/// Fights that tell why a stat changed nothing.
const PROBES: u64 = 64;

/// The results that can be weighed, as formulas name them.
pub const WEIGHED_RESULTS: [&str; 8] = [
    "win_rate",
    "dps",
    "time_to_kill",
    "seconds",
    "hp_left",
    "enemy_hp_left",
    "damage_dealt",
    "damage_taken",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bearing {
    /// The fights go otherwise with it, though the result may not.
    Counts,
    /// This much changes no fight, but much more does.
    NeedsMore,
    /// No amount more changes a fight, but less does.
    Capped,
    Unread,
}

#[derive(Clone, Debug)]
pub struct StatWeight {
    pub stat: String,
    /// The average, of the allies that have it.
    pub present: f64,
    pub amount: f64,
    pub bearing: Bearing,
    /// In the order of [`WEIGHED_RESULTS`]. `None` where a result has no value, as a time to kill without wins.
    pub changes: [Option<Estimate>; 8],
    /// Likewise: whether half the amount does clearly more or less than half as much, as it does at a breakpoint.
    pub is_uneven: [bool; 8],
}

#[derive(Clone, Debug)]
pub struct Weights {
    pub fights: u64,
    pub results: [Option<f64>; 8],
    pub stats: Vec<StatWeight>,
}

#[derive(Clone, Copy, PartialEq)]
struct Played {
    is_won: bool,
    seconds: f64,
    hp_left: [f64; 2],
    taken: [f64; 2],
}

impl Played {
    /// Each result is the sum of the first number over the sum of the second.
    fn ratios(&self) -> [(f64, f64); 8] {
        let Self { seconds, hp_left, taken, .. } = *self;
        let won = f64::from(self.is_won);
        [
            (won, 1.0),
            (taken[1], seconds),
            (won * seconds, won),
            (seconds, 1.0),
            (hp_left[0], 1.0),
            (hp_left[1], 1.0),
            (taken[1], 1.0),
            (taken[0], 1.0),
        ]
    }
}

/// A result, and how far each fight pulls it from that value (the delta method).
fn pulls(fights: &[Played], result: usize) -> Option<(f64, impl Iterator<Item = f64>)> {
    let ratios = move || fights.iter().map(move |it| it.ratios()[result]);
    let (above, below) = ratios().fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
    let value = above / below;
    (below > 0.0).then(|| (value, ratios().map(move |(a, b)| (a - value * b) / below)))
}

fn change(plain: &[Played], boosted: &[Played], result: usize) -> Option<Estimate> {
    let ((old, old_pulls), (new, new_pulls)) = (pulls(plain, result)?, pulls(boosted, result)?);
    let squares: f64 = old_pulls.zip(new_pulls).map(|(a, b)| (b - a) * (b - a)).sum();
    let (count, noise) = (plain.len() as f64, 1e-12 * old.abs().max(new.abs()));
    let error = (squares * count / (count - 1.0).max(1.0)).sqrt();
    let clean = |it: f64| if it.abs() <= noise { 0.0 } else { it };
    Some(Estimate::around(clean(new - old), clean(error)))
}

/// Whether the first part of a step gives a change far from its share of the whole, beyond the noise.
fn is_uneven([plain, partway, boosted]: [&[Played]; 3], share: f64, result: usize) -> Option<bool> {
    const TOLERANCE: f64 = 0.5;
    let (part, whole) = (change(plain, partway, result)?, change(plain, boosted, result)?);
    let noise = (part.high - part.value) + share * (whole.high - whole.value);
    Some((part.value - share * whole.value).abs() > noise + TOLERANCE * share * whole.value.abs())
}

/// About a tenth, as a round number. Of a stat that is 0 nothing is known, so it gets little.
fn usual_amount(present: f64, is_whole: bool) -> f64 {
    if present == 0.0 {
        return 0.1;
    }
    let tenth = present.abs() / 10.0;
    let decimals = -libm::log10(tenth).floor() as i32;
    let amount = prumo_formula::Arithmetic::Paper.round(tenth, prumo_formula::Rounding::Nearest, decimals);
    if is_whole && present.abs() > 2.0 { amount.max(1.0) } else { amount }
}

struct Scales<'a> {
    setup: Setup<'a>,
    only: Option<Row>,
    control: Control,
}

impl Scales<'_> {
    fn is_weighed(&self, mapped: &MappedRow) -> bool {
        self.only.is_none_or(|row| row == mapped.row)
    }

    fn play(&self, fights: u64, stat: &str, change: &(dyn Fn(f64) -> f64 + Sync)) -> Outcome<Vec<Played>> {
        let (setup, stream) = (self.setup, self.setup.stream()?);
        let worker = || {
            let mut battle = Battle::new(setup)?;
            let mut lineup = battle.lineup()?;
            for seat in &mut lineup.allies {
                let mapped = &battle.combat.roster.kinds[seat.entrant.kind].mapped;
                let own =
                    super::stats(mapped, setup.project).into_iter().find(|(it, _)| name::same(it, stat));
                if let Some((_, value)) = own.filter(|_| self.is_weighed(mapped)) {
                    seat.entrant = battle.entrant(mapped.with(stat, change(value)))?;
                }
            }
            Ok((lineup, battle))
        };
        self.control.tally(0..fights, 256, worker, |(lineup, battle), run, all: &mut Vec<Played>| {
            let ending =
                battle.play(lineup, stream.keyed(run)).map_err(|it| setup.in_run(it, "fight", run))?;
            let to_come = lineup.waves[battle.combat.state.waves_entered..].iter().flatten();
            let to_come: f64 = to_come.map(|it| it.entrant.max_hp).sum();
            let (mut hp, mut max_hp, mut taken) = ([0.0, to_come], [0.0, to_come], [0.0; 2]);
            for unit in battle.units() {
                let side = usize::from(unit.side == Side::Enemies);
                taken[side] += unit.damage_taken.get();
                if !unit.is_summoned() && !unit.is_out_of_reach {
                    (hp[side], max_hp[side]) = (hp[side] + unit.hp.get(), max_hp[side] + unit.max_hp.get());
                }
            }
            let hp_left = [0, 1].map(|side| if max_hp[side] > 0.0 { hp[side] / max_hp[side] } else { 1.0 });
            all.push(Played { is_won: ending == Ending::Win, seconds: battle.seconds(), hp_left, taken });
            Ok(())
        })
    }

    /// Tells whether a stat matters at all, when adding its usual amount changed none of the fights.
    fn bearing(&self, plain: &[Played], stat: &str, amount: f64) -> Outcome<Bearing> {
        let plain = &plain[..plain.len().min(PROBES as usize)];
        let differs = |change: &(dyn Fn(f64) -> f64 + Sync)| match self.play(plain.len() as u64, stat, change)
        {
            Err(error) if error.is_unsimulated() => Err(error),
            // A value that a rule fails on is one that it reads.
            played => Ok(played.map_or(true, |it| it != plain)),
        };
        Ok(match () {
            () if differs(&|it| it + 100.0 * amount)? => Bearing::NeedsMore,
            () if differs(&|it| if it < 0.0 { it * 100.0 } else { it / 100.0 })? => Bearing::Capped,
            () => Bearing::Unread,
        })
    }
}

/// Weighs every number of the allies, or of those that are one row. `amounts` replace the usual ones.
pub fn weights(
    setup: &Setup<'_>,
    only: Option<Row>,
    amounts: &[(String, f64)],
    control: &Control,
) -> Outcome<Weights> {
    let mut scales = Scales { setup: *setup, only, control: control.clone() };
    let (mut battle, mut stats) = (Battle::new(*setup)?, Vec::<(String, Vec<f64>)>::new());
    for seat in battle.lineup()?.allies {
        let mapped = &battle.combat.roster.kinds[seat.entrant.kind].mapped;
        for (stat, value) in
            super::stats(mapped, setup.project).into_iter().filter(|_| scales.is_weighed(mapped))
        {
            match stats.iter_mut().find(|(it, _)| name::same(it, &stat)) {
                Some((_, values)) => values.push(value),
                None => stats.push((stat, vec![value])),
            }
        }
    }
    if stats.is_empty() {
        return Err(Error::new("That unit is not among the allies."));
    }
    let (fights, parts) = (setup.runs()?.min(MOST_FIGHTS), 2 * stats.len() + 1);
    scales.control = control.part(0, parts);
    let plain = scales.play(fights, "", &|it| it)?;
    let results = std::array::from_fn(|result| pulls(&plain, result).map(|(value, _)| value));
    let mut weights = Weights { fights, results, stats: Vec::new() };
    for (at, (stat, values)) in stats.into_iter().enumerate() {
        scales.control = control.part(2 * at + 1, parts);
        let present = values.iter().sum::<f64>() / values.len() as f64;
        let given = amounts.iter().find(|(it, _)| name::same(it, &stat)).map(|(_, amount)| *amount);
        let amount = given.unwrap_or(usual_amount(present, values.iter().all(|it| it.fract() == 0.0)));
        let boosted = scales.play(fights, &stat, &|it| it + amount).map_err(|error| {
            if error.is_unsimulated() { error } else { error.within(format!("With more {stat}")) }
        })?;
        let bearing = if boosted == plain { scales.bearing(&plain, &stat, amount)? } else { Bearing::Counts };
        let changes = std::array::from_fn(|result| change(&plain, &boosted, result));
        scales.control = control.part(2 * at + 2, parts);
        let is_whole = values.iter().all(|it| it.fract() == 0.0) && amount.fract() == 0.0;
        let part = if is_whole { (amount / 2.0).trunc() } else { amount / 2.0 };
        let halfway = (bearing == Bearing::Counts && part != 0.0)
            .then(|| scales.play(fights, &stat, &|it| it + part))
            .transpose()?;
        let is_uneven = std::array::from_fn(|result| {
            halfway
                .as_ref()
                .and_then(|it| is_uneven([&plain, it, &boosted], part / amount, result))
                .unwrap_or(false)
        });
        weights.stats.push(StatWeight { stat, present, amount, bearing, changes, is_uneven });
    }
    Ok(weights)
}
