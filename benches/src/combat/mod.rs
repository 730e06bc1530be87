//! Fights from a project's formulas, beside the same fights written by hand.

mod arena;
mod duel;

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use prumo_formula::Value;
use prumo_model::{Project, Typing};
use prumo_sim::{Control, Effort, Setup, Study};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::Fallible;

const HERE: &str = env!("CARGO_MANIFEST_DIR");
const TIMES: usize = 5;

pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn throw(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as i64 as f64 / (1u64 << 53) as f64
    }

    fn below(&mut self, count: usize) -> usize {
        if count > 1 { (self.throw() * count as f64) as usize } else { 0 }
    }

    fn times(&mut self, rate: f64) -> u32 {
        let whole = rate as u32;
        whole + u32::from(self.throw() < rate - f64::from(whole))
    }
}

/// Fights a second, and the share that was won.
#[derive(Clone, Copy)]
struct Pace(f64, f64);

/// `play` gives the win rate and its seconds. The median is printed, beside a baseline that it must agree with.
fn pace(
    label: &str,
    runs: u32,
    baseline: Option<Pace>,
    mut play: impl FnMut() -> Fallible<(f64, f64)>,
) -> Fallible<Pace> {
    let mut times = (0..TIMES).map(|_| play()).collect::<Fallible<Vec<_>>>()?;
    times.sort_by(|a, b| a.1.total_cmp(&b.1));
    let (wins, rate) = (times[TIMES / 2].0, f64::from(runs) / times[TIMES / 2].1);
    let beside = baseline.map(|it| format!("  {:.2} of the first", rate / it.0)).unwrap_or_default();
    println!("  {label:<40} {rate:>12.0} a second, {:.2}% won{beside}", wins * 100.0);
    let noise = 5.0 * (2.0 * wins * (1.0 - wins) / f64::from(runs)).sqrt();
    match baseline {
        Some(Pace(_, wanted)) if (wins - wanted).abs() > noise => Err("The programs disagree.".into()),
        _ => Ok(Pace(rate, wins)),
    }
}

fn by_hand(runs: u32, is_won: impl Fn(&mut Dice) -> bool) -> Fallible<Pace> {
    pace("Rust, by hand", runs, None, || {
        let (start, mut dice) = (Instant::now(), Dice(Xoshiro256PlusPlus::seed_from_u64(1)));
        let wins = (0..runs).filter(|_| is_won(&mut dice)).count();
        Ok((wins as f64 / f64::from(runs), start.elapsed().as_secs_f64()))
    })
}

fn in_prumo(project: &Project, scenario: &str, runs: u32, baseline: Pace) -> Fallible {
    let study = Study::of(project.require(scenario)?.id()).with("runs", Value::Number(runs.into()));
    for (label, threads) in [("Prumo, one thread", 1), ("Prumo, two threads", 2)] {
        pace(label, runs, Some(baseline), || {
            let (start, control) = (Instant::now(), Control { threads: Some(threads), watcher: None });
            let results = Setup::new(project, &study, Effort::default())?.run(&control)?;
            Ok((results.read("win_rate", &[])?.value, start.elapsed().as_secs_f64()))
        })?;
    }
    Ok(())
}

fn in_luajit(runs: u32) -> Fallible<(f64, f64)> {
    let output =
        Command::new("luajit").arg(format!("{HERE}/src/combat/duel.lua")).arg(runs.to_string()).output()?;
    let text = String::from_utf8(output.stdout)?;
    let (wins, seconds) = text.trim().split_once('\t').ok_or("LuaJIT printed no result.")?;
    Ok((wins.parse()?, seconds.parse()?))
}

fn load(folder: &str) -> Fallible<Project> {
    Ok(Project::new(prumo_store::text::pack(&Path::new(HERE).join(folder))?))
}

pub fn run() -> Fallible {
    const DUELS: u32 = 1_000_000;
    let project = load("../data/auto-battler")?;
    println!("The reference duel");
    let baseline = by_hand(DUELS, duel::is_won::<false>)?;
    pace("LuaJIT, by hand", DUELS, Some(baseline), || in_luajit(DUELS))?;
    in_prumo(&project, "reference_duel", DUELS, baseline)?;

    println!("The same, with damage that reads current HP");
    let (slot, mut draft) = (project.slot("reference_duel.hit")?, project.draft());
    let hit = project.value(slot.id, &slot.field)?["text"].as_str().unwrap_or_default().to_owned();
    let furious =
        hit.replace("crit_damage, 1)", "crit_damage, 1) * (130% - 30% * attacker.hp / attacker.max_hp)");
    draft.enter(slot.id, &slot.field, &furious, Typing::Script)?;
    in_prumo(
        &draft.finish().project,
        "reference_duel",
        DUELS / 4,
        by_hand(DUELS / 4, duel::is_won::<true>)?,
    )?;

    println!("Four against six in the arena");
    in_prumo(&load("arena")?, "brawl", DUELS / 20, by_hand(DUELS / 20, arena::is_won)?)
}
