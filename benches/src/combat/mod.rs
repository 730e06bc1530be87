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
use crate::measure::{Size, forget_peak, peak};

const HERE: &str = env!("CARGO_MANIFEST_DIR");
const DUELS: u32 = 1_000_000;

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

/// How many, and how often they are timed.
#[derive(Clone, Copy)]
struct Fights(u32, usize);

/// Fights a second, and the share that was won.
#[derive(Clone, Copy)]
struct Pace(f64, f64);

/// `play` gives the win rate and its seconds. The median is printed, beside a baseline that it must agree with.
fn pace(
    label: &str,
    Fights(runs, repeats): Fights,
    baseline: Option<Pace>,
    mut play: impl FnMut() -> Fallible<(f64, f64)>,
) -> Fallible<Pace> {
    forget_peak();
    let mut times = (0..repeats).map(|_| play()).collect::<Fallible<Vec<_>>>()?;
    times.sort_by(|a, b| a.1.total_cmp(&b.1));
    let (wins, rate) = (times[repeats / 2].0, f64::from(runs) / times[repeats / 2].1);
    let beside = baseline.map(|it| format!("  {:.2} of the first", rate / it.0)).unwrap_or_default();
    println!("  {label:<40} {rate:>12.0} a second, {:.2}% won{beside:<20}  {}", wins * 100.0, peak());
    let noise = 5.0 * (2.0 * wins * (1.0 - wins) / f64::from(runs)).sqrt();
    match baseline {
        Some(Pace(_, wanted)) if (wins - wanted).abs() > noise => Err("The programs disagree.".into()),
        _ => Ok(Pace(rate, wins)),
    }
}

fn by_hand(fights @ Fights(runs, _): Fights, is_won: impl Fn(&mut Dice) -> bool) -> Fallible<Pace> {
    pace("Rust, by hand", fights, None, || {
        let (start, mut dice) = (Instant::now(), Dice(Xoshiro256PlusPlus::seed_from_u64(1)));
        let wins = (0..runs).filter(|_| is_won(&mut dice)).count();
        Ok((wins as f64 / f64::from(runs), start.elapsed().as_secs_f64()))
    })
}

fn in_prumo(project: &Project, scenario: &str, fights: Fights, baseline: Pace) -> Fallible {
    let study = Study::of(project.require(scenario)?.id()).with("runs", Value::Number(fights.0.into()));
    for (label, threads) in [("Prumo, one thread", 1), ("Prumo, two threads", 2)] {
        pace(label, fights, Some(baseline), || {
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

pub fn run(size: Size) -> Fallible {
    let [duels, furious_duels, brawls] =
        [1, 4, 20].map(|part| Fights(DUELS * size.0 / part, size.repeats(5)));
    let project = load("../data/auto-battler")?;
    println!("The reference duel, {} times", duels.0);
    let baseline = by_hand(duels, duel::is_won::<false>)?;
    pace("LuaJIT, by hand", duels, Some(baseline), || in_luajit(duels.0))?;
    in_prumo(&project, "reference_duel", duels, baseline)?;

    println!("The same, with damage that reads current HP");
    let (slot, mut draft) = (project.slot("reference_duel.hit")?, project.draft());
    let hit = project.value(slot.id, &slot.field)?["text"].as_str().unwrap_or_default().to_owned();
    let furious =
        hit.replace("crit_damage, 1)", "crit_damage, 1) * (130% - 30% * attacker.hp / attacker.max_hp)");
    draft.enter(slot.id, &slot.field, &furious, Typing::Script)?;
    in_prumo(
        &draft.finish().project,
        "reference_duel",
        furious_duels,
        by_hand(furious_duels, duel::is_won::<true>)?,
    )?;

    println!("Four against six in the arena");
    in_prumo(&load("arena")?, "brawl", brawls, by_hand(brawls, arena::is_won)?)
}
