//! Fights from a project's formulas, beside the same fights written by hand.

mod arena;
mod deck;
mod duel;
mod jrpg;

use std::iter::chain;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use prumo_formula::Value;
use prumo_model::{Project, Typing};
use prumo_sim::{Control, Effort, ScenarioVariant, Setup};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::measure::{Size, forget_peak, peak};
use crate::{Benchmark, Fallible};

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

/// Plays so many fights, and gives the win rate and its seconds.
type Player<'a> = (&'a str, Box<dyn Fn(u32) -> Fallible<(f64, f64)> + 'a>);

/// Prints each one's median beside the first's, which it must agree with. They take turns, since the machine's pace drifts.
fn race<'a>(Fights(runs, repeats): Fights, players: impl IntoIterator<Item = Player<'a>>) -> Fallible {
    let mut players: Vec<_> = players.into_iter().map(|player| (player, Vec::new())).collect();
    forget_peak();
    for _ in 0..repeats {
        for ((_, play), results) in &mut players {
            results.push(play(runs)?);
        }
    }
    let mut baseline = None;
    for ((label, _), mut results) in players {
        results.sort_by(|a, b| a.1.total_cmp(&b.1));
        let (wins, seconds) = results[repeats / 2];
        let (first_wins, first_seconds) = *baseline.get_or_insert((wins, seconds));
        let (rate, beside) = (f64::from(runs) / seconds, first_seconds / seconds);
        println!("  {label:<40} {rate:>12.0} a second, {:.2}% won  {beside:.3} of the first", wins * 100.0);
        if (wins - first_wins).abs() > 5.0 * (11.0 * wins * (1.0 - wins) / f64::from(runs)).sqrt() {
            return Err("The programs disagree.".into());
        }
    }
    println!("  {}", peak());
    Ok(())
}

fn by_hand<'a>(is_won: impl Fn(&mut Dice) -> bool + 'a) -> Player<'a> {
    let play = move |runs| {
        let (start, mut dice) = (Instant::now(), Dice(Xoshiro256PlusPlus::seed_from_u64(1)));
        let wins = (0..runs).filter(|_| is_won(&mut dice)).count();
        Ok((wins as f64 / f64::from(runs), start.elapsed().as_secs_f64()))
    };
    ("Rust, by hand", Box::new(play))
}

fn in_prumo<'a>(project: &'a Project, scenario: &'a str) -> [Player<'a>; 2] {
    [("Prumo, one thread", 1), ("Prumo, two threads", 2)].map(|(label, threads)| -> Player<'a> {
        let play = move |runs: u32| {
            let study =
                ScenarioVariant::of(project.require(scenario)?.id()).with("runs", Value::Number(runs.into()));
            let (start, control) = (Instant::now(), Control { threads: Some(threads), watcher: None });
            let results = Setup::new(project, &study, Effort::default())?.run(&control)?;
            Ok((results.all.read("win_rate", &[])?.value?, start.elapsed().as_secs_f64()))
        };
        (label, Box::new(play))
    })
}

fn in_luajit<'a>() -> Player<'a> {
    let play = |runs: u32| {
        let script = format!("{HERE}/src/combat/duel.lua");
        let text =
            String::from_utf8(Command::new("luajit").arg(script).arg(runs.to_string()).output()?.stdout)?;
        let (wins, seconds) = text.trim().split_once('\t').ok_or("LuaJIT printed no result.")?;
        Ok((wins.parse()?, seconds.parse()?))
    };
    ("LuaJIT, by hand", Box::new(play))
}

/// It plays a tenth of the fights, and its time is scaled up.
fn in_python<'a>(module: &'a str, function: &'a str) -> Player<'a> {
    let play = move |runs: u32| {
        let script = format!(
            "import {module}, time; start = time.perf_counter(); \
            print({module}.{function}(runs={})['win_rate'], time.perf_counter() - start)",
            runs / 10
        );
        let output = Command::new("python3")
            .args(["-B", "-c", &script])
            .current_dir(format!("{HERE}/src/combat"))
            .output()?;
        let text = String::from_utf8(output.stdout)?;
        let (wins, seconds) = text.trim().split_once(' ').ok_or("Python printed no result.")?;
        Ok((wins.parse()?, seconds.parse::<f64>()? * 10.0))
    };
    ("Python, by hand", Box::new(play))
}

fn load(folder: &str) -> Fallible<Project> {
    Ok(Project::new(prumo_store::text::pack(&Path::new(HERE).join(folder))?))
}

/// With a part of one formula replaced.
fn edited(project: &Project, setting: &str, (old, new): (&str, &str)) -> Fallible<Project> {
    let (slot, mut draft) = (project.slot(setting)?, project.draft());
    let formula = project.value(slot.id, &slot.field)?;
    let text = formula["text"].as_str().filter(|it| it.contains(old)).ok_or("The sample has changed.")?;
    draft.enter(slot.id, &slot.field, &text.replace(old, new), Typing::Script)?;
    Ok(draft.finish().project)
}

fn duels(size: Size) -> Fallible {
    let project = load("../data/auto-battler")?;
    println!("The reference duel, {} times", DUELS * size.0);
    let others = [by_hand(duel::is_won::<false>), in_luajit()];
    race(fights(size, 1), chain(others, in_prumo(&project, "reference_duel")))?;

    println!("The same, with damage that reads current HP");
    let fury = "crit_damage, 1) * (130% - 30% * attacker.hp / attacker.max_hp)";
    let project = edited(&project, "reference_duel.hit", ("crit_damage, 1)", fury))?;
    race(fights(size, 4), chain([by_hand(duel::is_won::<true>)], in_prumo(&project, "reference_duel")))
}

fn brawls(size: Size) -> Fallible {
    println!("Four against six in the arena");
    race(fights(size, 20), chain([by_hand(arena::is_won)], in_prumo(&load("arena")?, "brawl")))
}

fn bosses(size: Size) -> Fallible {
    println!("The JRPG's boss");
    let others = [by_hand(jrpg::is_won), in_python("jrpg", "boss_fight")];
    race(fights(size, 20), chain(others, in_prumo(&load("../data/jrpg")?, "boss_fight")))
}

fn decks(size: Size) -> Fallible {
    println!("The deck-builder's run");
    let others = [by_hand(deck::is_won), in_python("deck", "run")];
    let project = load("../data/deck-builder")?;
    // Nobody has mana, so the fights are the same, but no card is a simple skill.
    let harder = edited(&project, "run.skill_hit", ("skill.damage", "(skill.damage + attacker.mana)"))?;
    let [(_, slower), _] = in_prumo(&harder, "run");
    let slower = [("One thread, a hit that reads two numbers", slower)];
    race(fights(size, 20), chain(others, in_prumo(&project, "run")).chain(slower))
}

/// One for so many duels.
fn fights(size: Size, duels: u32) -> Fights {
    Fights(DUELS * size.0 / duels, size.repeats(11))
}

pub fn run(size: Size) -> Fallible {
    let races: [(&str, Benchmark); 4] =
        [("duel", duels), ("arena", brawls), ("jrpg", bosses), ("deck-builder", decks)];
    crate::wanted(races.into()).into_iter().try_for_each(|(_, race)| race(size))
}
