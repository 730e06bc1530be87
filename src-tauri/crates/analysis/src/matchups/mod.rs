//! Each row of a table against each other: win rates, counters, dominated picks and best play.
//!
//! Every pair meets twice, once on each side. Their chance is the mean of the two, so moving first gives no edge and
//! a draw counts as half a win.

mod equilibrium;
mod figure;

use std::sync::Arc;

use prumo_formula::{Error, Estimated, Program, Row, Value, Workspace, World};
use prumo_model::{Matchups, Project, Slot};
use prumo_sim::{
    BATCHES, Caveat, Cut, Estimate, Input, Measured, Outcome, Readout, ScenarioVariant, Simulator,
};
use prumo_words::counted;

pub use self::equilibrium::equilibrium;
pub use self::figure::Figure;
use self::figure::within_bounds;
use crate::search::{rows_passing, stretch};

const MOST_ROWS: usize = 200;
/// Chances that differ by less are the same.
const TIE: f64 = 1e-9;

#[derive(Clone, Debug)]
pub struct RoundRobin {
    /// In the table's order.
    pub rows: Vec<Standing>,
    pub top_share: Figure,
    /// How many rows are dominated. Its interval reaches up to those that could be.
    pub dominated: Figure,
    /// Behind each meeting; 0 if nothing is simulated.
    pub runs: u64,
    pub caveats: Vec<Caveat>,
    /// The mean of what the formula gives. Far from a half, one side has an edge or there are many draws.
    pub first_side: f64,
    pub is_estimate: bool,
}

#[derive(Clone, Debug)]
pub struct Standing {
    pub key: String,
    /// Its chance against each row.
    pub chances: Vec<Figure>,
    /// Against all the others.
    pub mean: Figure,
    /// Of best play.
    pub share: Figure,
    /// The rows that do at least as well against every row, and better against some.
    pub dominated_by: Vec<usize>,
    /// The rows that surely beat it, the strongest first.
    pub counters: Vec<usize>,
}

/// What the formula gives for one row against another.
struct Meeting {
    chance: Figure,
    runs: u64,
    caveats: Vec<Caveat>,
    is_estimate: bool,
}

/// Plays it, or recalls it. It reports its progress to the project's simulator, which can stop it.
pub fn round_robin(project: &Project, matchups: &Matchups) -> Outcome<Arc<RoundRobin>> {
    let effort = Simulator::of(project).map(|it| it.effort).unwrap_or_default();
    let key = (project.fingerprint(matchups.id), effort.runs.to_bits(), effort.reseed);
    Simulator::recall_or(project, key, |project| play(project, matchups))
}

fn program<'a>(project: &'a Project, matchups: &Matchups) -> Outcome<&'a Program> {
    let missing =
        || Err(Slot::new(matchups.id, "formula").blame(Error::new("Choose how a winner is decided.")));
    project.search_formula(matchups.id, "formula").unwrap_or_else(missing)
}

/// The fight, or other run of a scenario, that decides between two rows, by their keys.
pub fn pairing_variant(project: &Project, matchups: &Matchups, keys: [&str; 2]) -> Option<ScenarioVariant> {
    let (table, program) = (project.table(matchups.table?)?, program(project, matchups).ok()?);
    let [a, b] = keys.map(|key| project.formula_row(table, table.row_keyed(key)?).map(Value::Row));
    let arguments = [a?, b?];
    Simulator::variant_in(project, &|project| {
        program.run(project, None, &arguments, &mut Workspace::default())
    })
}

fn play(project: &Project, matchups: &Matchups) -> Outcome<RoundRobin> {
    let simulator = Simulator::of(project).cloned().unwrap_or_default();
    let rows = rows_passing(project, matchups.id, ["table", "filter"], matchups.table)?;
    let (program, count) = (program(project, matchups)?, rows.len());
    if !(2..=MOST_ROWS).contains(&count) {
        let rows = counted(count, "row");
        return Err(Error::new(format!("This gives {rows}, and a round robin takes from 2 to {MOST_ROWS}.")));
    }
    let is_simulated = project.may_simulate(&project.compile(Some(matchups.id), program.text()));
    let (plain, cells) = (project.simulated_by(None), count * count);
    let meet_in = |(): &mut (), at: u64, all: &mut Vec<Meeting>| {
        let ([a, b], share) =
            ([at as usize / count, at as usize % count].map(|it| rows[it]), at as f64 / cells as f64);
        let simulating = is_simulated.then(|| {
            let mut own = simulator.for_trials();
            (own.effort, own.control) = (simulator.effort, stretch(&simulator.control, share, share));
            own.attach(project)
        });
        let place = |error: Error| match error.is_unsimulated() {
            true => error,
            false => Slot::new(matchups.id, "formula").blame(error).within(format!(
                "For {} against {}",
                project.key_of(a),
                project.key_of(b)
            )),
        };
        all.push(meet(simulating.as_ref().unwrap_or(&plain), program, [a, b]).map_err(place)?);
        Ok(())
    };
    let meetings =
        simulator.control.tally(0..cells as u64, if is_simulated { 1 } else { 256 }, || Ok(()), meet_in)?;
    summarize(rows.iter().map(|row| project.key_of(*row).to_owned()).collect(), &meetings)
}

fn meet(project: &Project, program: &Program, rows: [Row; 2]) -> Outcome<Meeting> {
    if rows[0] == rows[1] {
        return Ok(Meeting {
            chance: Figure::exactly(0.5),
            runs: 0,
            caveats: Vec::new(),
            is_estimate: false,
        });
    }
    let formula =
        |project: &Project| program.run(project, None, &rows.map(Value::Row), &mut Workspace::default());
    let ((measured, batches), estimated) = Estimated::isolate(|| match project.simulator() {
        Some(_) => Simulator::measure_batches(project, &formula),
        None => (Measured::plain(formula(project)), None),
    });
    let value = match measured.value? {
        Value::Boolean(wins) => f64::from(wins),
        Value::Number(chance) if (-TIE..=1.0 + TIE).contains(&chance) => chance.clamp(0.0, 1.0),
        other => {
            return Err(Error::new(format!(
                "Expected a chance from 0% to 100%, but found {}.",
                other.words(project)
            )));
        }
    };
    let chance = match measured.noise.zip(measured.interval) {
        Some((noise, interval)) => Figure {
            value,
            noise: within_bounds(noise),
            interval: within_bounds(interval),
            shifts: batches.filter(|_| !measured.is_condition).map(|all| all.map(|it| it - value)),
        },
        None => Figure::exactly(value),
    };
    Ok(Meeting { chance, runs: measured.runs, caveats: measured.caveats, is_estimate: estimated.is_some() })
}

fn summarize(keys: Vec<String>, meetings: &[Meeting]) -> Outcome<RoundRobin> {
    let count = keys.len();
    let both_sides = |a: usize, b: usize, weight: f64| {
        [(weight, &meetings[a * count + b].chance), (-weight, &meetings[b * count + a].chance)]
    };
    let against_all = |a| (0..count).map(|b| Figure::half_plus(both_sides(a, b, 0.5))).collect();
    let chances: Vec<Vec<Figure>> = (0..count).map(against_all).collect();
    let (mut shares, runs) = (shares(&chances)?, meetings.iter().map(|it| it.runs).max().unwrap_or(0));
    let top_share = shares.remove(count);
    let dominates = |b: usize, a: usize| {
        let pairs = || chances[b].iter().zip(&chances[a]);
        pairs().all(|(own, other)| own.value >= other.value - TIE)
            && pairs().any(|(own, other)| own.interval.0 > other.interval.1 + TIE)
    };
    let may_dominate = |b: usize, a: usize| {
        let pairs = || chances[b].iter().zip(&chances[a]);
        a != b
            && pairs().all(|(own, other)| own.interval.1 >= other.interval.0 - TIE)
            && pairs().any(|(own, other)| own.interval.1 > other.interval.0 + TIE)
    };
    let standing = |(a, (key, share)): (usize, (String, Figure))| {
        let mut counters: Vec<usize> = (0..count).filter(|b| chances[*b][a].is_surely_over_half()).collect();
        counters.sort_by(|x, y| chances[a][*x].value.total_cmp(&chances[a][*y].value));
        Standing {
            key,
            chances: chances[a].clone(),
            mean: Figure::half_plus((0..count).flat_map(|b| both_sides(a, b, 0.5 / (count - 1) as f64))),
            share,
            dominated_by: (0..count).filter(|b| dominates(*b, a)).collect(),
            counters,
        }
    };
    let rows: Vec<Standing> = keys.into_iter().zip(shares).enumerate().map(standing).collect();
    let dominated = rows.iter().filter(|it| !it.dominated_by.is_empty()).count() as f64;
    let ends = (dominated, (0..count).filter(|a| (0..count).any(|b| may_dominate(b, *a))).count() as f64);
    let sum: f64 = meetings.iter().map(|it| it.chance.value).sum();
    Ok(RoundRobin {
        rows,
        top_share,
        dominated: Figure { value: dominated, noise: ends, interval: ends, shifts: None },
        runs,
        caveats: caveats(meetings),
        first_side: (sum - 0.5 * count as f64) / (count * (count - 1)) as f64,
        is_estimate: meetings.iter().any(|it| it.is_estimate),
    })
}

/// Each row's share of best play, and then the largest of them.
///
/// A share moves in jumps, so the spread of the batches says little of it. Its interval is instead the range that it
/// takes when the chances are off by as much as those of all the runs could be, toward each batch and away from it.
fn shares(chances: &[Vec<Figure>]) -> Outcome<Vec<Figure>> {
    let solve = |read: &dyn Fn(&Figure) -> f64| {
        let mut shares =
            equilibrium(&chances.iter().map(|row| row.iter().map(read).collect()).collect::<Vec<_>>())?;
        shares.push(shares.iter().copied().fold(0.0, f64::max));
        Some(shares)
    };
    let centre = solve(&|it| it.value)
        .ok_or_else(|| Error::new("Best play could not be worked out for these chances."))?;
    let mut shares: Vec<Figure> =
        centre.into_iter().map(|it| Figure { shifts: None, ..Figure::exactly(it) }).collect();
    let is_noisy = chances.iter().flatten().any(|it| it.shifts.is_some() && it.noise.0 < it.noise.1);
    let scale = (BATCHES as f64 - 1.0).sqrt().recip();
    for (batch, scale) in
        (0..BATCHES).filter(|_| is_noisy).flat_map(|batch| [(batch, scale), (batch, -scale)])
    {
        let moved = solve(&|it| it.value + it.shifts.map_or(0.0, |shifts| scale * shifts[batch]));
        for (share, moved) in shares.iter_mut().zip(moved.unwrap_or_default()) {
            share.noise = (share.noise.0.min(moved), share.noise.1.max(moved));
        }
    }
    // One pairing that could have gone otherwise can move any share.
    let is_cut_short = chances.iter().flatten().any(|it| it.interval != it.noise);
    shares.iter_mut().for_each(|it| it.interval = if is_cut_short { (0.0, 1.0) } else { it.noise });
    Ok(shares)
}

/// Each kind once, counted over all the meetings.
fn caveats(meetings: &[Meeting]) -> Vec<Caveat> {
    let (mut all, of) = (Vec::<Caveat>::new(), meetings.iter().map(|it| it.runs).sum::<u64>());
    for caveat in meetings.iter().flat_map(|it| &it.caveats) {
        match all.iter_mut().find(|it| it.scenario == caveat.scenario && it.cause == caveat.cause) {
            Some(known) => known.count = of.min(known.count + caveat.count),
            None => all.push(Caveat { of, is_worst: false, ..caveat.clone() }),
        }
    }
    all
}

pub(crate) fn read(
    simulator: &Simulator,
    project: &Project,
    matchups: &Matchups,
    result: &'static str,
    arguments: &[Value],
) -> Outcome<Value> {
    let played = round_robin(project, matchups)?;
    let place = |value: &Value| {
        let is_own =
            matches!(value, Value::Row(row) if project.table_at(row.table).map(|it| it.id) == matchups.table);
        let key = value.words(project);
        let place = played.rows.iter().position(|it| is_own && it.key == key);
        place.ok_or_else(|| Error::new(format!("{key} is not one of the rows that take part.")))
    };
    let places: Vec<usize> = arguments.iter().map(place).collect::<Outcome<_>>()?;
    let means = played.rows.iter().map(|it| &it.mean);
    let figure = match (result, &places[..]) {
        ("mean", [row]) => played.rows[*row].mean.clone(),
        ("share", [row]) => played.rows[*row].share.clone(),
        ("chance", [row, other]) => played.rows[*row].chances[*other].clone(),
        ("top_mean", []) => Figure::extreme(means, f64::max),
        ("bottom_mean", []) => Figure::extreme(means, f64::min),
        ("top_share", []) => played.top_share.clone(),
        ("dominated", []) => played.dominated.clone(),
        _ => return Err(Error::new(format!("{result} takes other arguments."))),
    };
    if played.is_estimate {
        Estimated { origin: None }.note();
    }
    if played.runs == 0 {
        return Ok(Value::Number(figure.value));
    }
    let Figure { value, noise, interval, shifts } = figure;
    let mut readout = Readout::of(Estimate { value, low: noise.0, high: noise.1 }, shifts.is_none());
    readout.slack = (noise.0 - interval.0, interval.1 - noise.1);
    readout.cuts =
        played.caveats.iter().map(|it| Cut { cause: it.cause.clone(), count: it.count, of: it.of }).collect();
    let scenario = played.caveats.first().map(|it| it.scenario.clone()).unwrap_or_default();
    let batches = shifts.map(|all| all.map(|it| value + it));
    let input = Input { name: result.into(), readout, batches, runs: played.runs, scenario };
    simulator.read_input((project.fingerprint(matchups.id), result, places), input).map(Value::Number)
}
