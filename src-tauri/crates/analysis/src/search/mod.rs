//! Finds the best builds: the rows to pick for the highest or the lowest value of a formula.
//!
//! `space` knows the builds, `scoring` works them out, and `leaders` keeps the best. All are tried where that is
//! affordable, and otherwise `evolution` looks among them. Simulated builds then `race` on more and more runs.
//!
//! The search plays on seeds of its own. So the scenarios' seeds are fresh ones for whoever measures its winner.

mod build;
mod evolution;
mod leaders;
mod race;
mod reading;
mod scoring;
mod space;

use std::fmt;
use std::sync::Arc;

use prumo_formula::{Error, Estimated, number_text};
use prumo_model::{Project, Search, SearchEffort, Slot};
use prumo_sim::{Control, Outcome, Simulator};
use prumo_words::{counted, grouped};

pub use self::build::Build;
use self::leaders::{Entry, Leaders};
pub use self::reading::read_search_result;
pub use self::reading::shortlisted;
pub(crate) use self::reading::{winning_cells, with_shortlists};
use self::scoring::{Pace, Scorer};
use self::space::Space;
pub(crate) use self::space::rows_passing;

const MOST_LISTED: u32 = 1000;
/// "Among the best" is the best tenth of the legal builds, and at most so many.
const AMONG_BEST: usize = 50;
/// The points of a simulated frontier, each of which is then measured in full.
const FRONTIER_SIMULATED: usize = 12;
const FRONTIER_PLAIN: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct Found {
    /// Best first. If there is none, `obstacle` says why.
    pub best: Vec<Build>,
    pub obstacle: Option<NoBuild>,
    /// The builds that no cheaper one beats, cheapest first.
    pub frontier: Vec<Build>,
    /// The builds that count as "among the best".
    pub leading: Vec<Build>,
    /// The keys of the rows that each pick could take.
    pub candidates: Vec<Vec<String>>,
    pub is_exhaustive: bool,
    pub is_simulated: bool,
    /// How many builds there are, how many were tried, and how many of those met the conditions.
    pub total: f64,
    pub tried: usize,
    pub legal: usize,
    /// The legal builds without a value, such as those that never win, with the reason of the first.
    pub valueless: Option<(usize, Error)>,
}

/// Why a search has no build to show.
#[derive(Clone, Debug, PartialEq)]
pub enum NoBuild {
    TooFewRows {
        pick: String,
        table: String,
        rows: usize,
        is_filtered: bool,
        room: usize,
        wanted: usize,
    },
    /// No build that meets the conditions before this one meets it too.
    Condition {
        text: String,
        is_first: bool,
        sampled: Option<usize>,
    },
    Budget {
        cheapest: f64,
        budget: f64,
        sampled: Option<usize>,
    },
    NoValue(Error),
    /// Those that met a simulated condition did so by luck.
    Unconfirmed,
}

/// How many builds a search tries.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// Up to so many builds, each is held against the conditions.
    pub checked: f64,
    /// Up to so many of those that pass, each is worked out.
    pub exhaustive: usize,
    /// Beyond either, about so many are worked out.
    pub sampled: usize,
}

impl Allowance {
    fn of(scorer: &Scorer<'_>, effort: SearchEffort) -> Self {
        let scale = match effort {
            SearchEffort::Quick => 0.25,
            SearchEffort::Usual => 1.0,
            SearchEffort::Thorough => 8.0,
        };
        let most = |pace| match pace {
            Pace::Kernel => 2e7,
            Pace::Formula => 5e5,
            Pace::Simulation => 2e3,
        };
        let moves = scorer.space.move_count() as f64;
        let sampled = match scorer.pace() {
            Pace::Simulation => (20.0 * moves).clamp(2e3, 8e3),
            _ => (500.0 * moves).clamp(1e5, 5e5),
        };
        Self {
            checked: scale * most(scorer.pace_of_conditions()),
            exhaustive: (scale * most(scorer.pace())) as usize,
            sampled: (scale * sampled) as usize,
        }
    }
}

/// Runs a search, or recalls it. It reports its progress to the project's simulator, which can stop it.
pub fn search(project: &Project, search: &Search) -> Outcome<Arc<Found>> {
    Simulator::recall_or(project, project.fingerprint(search.id), |project| {
        Estimated::isolate(|| search_within(project, search, None)).0
    })
}

/// With no cache, and perhaps with another allowance than the search's own.
pub fn search_within(project: &Project, search: &Search, allowance: Option<Allowance>) -> Outcome<Found> {
    if !(1..=MOST_LISTED).contains(&search.top) {
        let cause = format!("A search can list from 1 to {} builds.", grouped(MOST_LISTED as usize));
        return Err(Slot::new(search.id, "top").blame(Error::new(cause)));
    }
    let space = match Space::of(project, search)? {
        Ok(space) => space,
        Err(obstacle) => {
            return Ok(Found { obstacle: Some(obstacle), is_exhaustive: true, ..Found::default() });
        }
    };
    let scorer = Scorer::new(project, search, &space)?;
    let (allowance, top) =
        (allowance.unwrap_or_else(|| Allowance::of(&scorer, search.effort)), search.top as usize);
    let is_simulated = scorer.pace() == Pace::Simulation;
    let mut leaders = Leaders::new(top.max(if is_simulated { race::MOST_ENTRANTS } else { AMONG_BEST }));
    let control = Simulator::of(project).map(|it| it.control.clone()).unwrap_or_default();
    let first = if is_simulated { stretch(&control, 0.0, 0.7) } else { control.clone() };
    let entrants = try_all(&scorer, allowance, &mut leaders, &first)?;
    let is_exhaustive = entrants.is_some();
    if !is_exhaustive {
        evolution::explore(&scorer, allowance.sampled, &mut leaders, &first)?;
    }
    let mut ranked = std::mem::take(&mut leaders.ranked);
    if is_simulated {
        ranked =
            race::run(&scorer, ranked, entrants.unwrap_or(usize::MAX), top, &stretch(&control, 0.7, 1.0))?;
    }
    let had_value = ranked.iter().any(|it| it.score.has_value());
    ranked.retain(|it| it.score.has_value());
    let named = |entry: &Entry| space.named(project, &entry.build);
    let confirmed = |entries: &[Entry], most: usize| -> Outcome<Vec<Build>> {
        let holds = |entry: &Entry| {
            scorer
                .holds_on_own_seeds(&entry.build, &stretch(&control, 1.0, 1.0))
                .map(|it| it.then(|| named(entry)))
        };
        entries.iter().filter_map(|it| holds(it).transpose()).take(most).collect()
    };
    let best = confirmed(&ranked, top)?;
    let valueless = scorer.first_never().filter(|_| leaders.valueless > 0).map(|it| (leaders.valueless, it));
    let obstacle = match (&leaders.nearest, scorer.first_never()) {
        _ if !best.is_empty() => None,
        (Some(nearest), _) if leaders.legal == 0 => {
            Some(scorer.obstacle(nearest, (!is_exhaustive).then_some(leaders.tried))?)
        }
        (_, Some(never)) if !had_value => Some(NoBuild::NoValue(never)),
        _ => Some(NoBuild::Unconfirmed),
    };
    let frontier = leaders.thinned_frontier(if is_simulated { FRONTIER_SIMULATED } else { FRONTIER_PLAIN });
    Ok(Found {
        best,
        obstacle,
        frontier: confirmed(&frontier, frontier.len())?,
        leading: ranked.iter().take((leaders.legal / 10).clamp(1, AMONG_BEST)).map(named).collect(),
        candidates: space.keys(project),
        is_exhaustive,
        is_simulated,
        total: space.count(),
        tried: leaders.tried,
        legal: leaders.legal,
        valueless,
    })
}

/// Tries every build, unless that turns out to be too much work. For a simulation, it gives how many builds it ran.
fn try_all(
    scorer: &Scorer<'_>,
    allowance: Allowance,
    leaders: &mut Leaders,
    control: &Control,
) -> Outcome<Option<usize>> {
    let (space, total) = (scorer.space, scorer.space.count());
    if total > allowance.checked {
        return Ok(None);
    }
    let (mut done, mut legal) = (0, 0);
    if total > allowance.exhaustive as f64 || scorer.pace() == Pace::Simulation {
        for builds in space.all() {
            legal += scorer
                .screen(&builds, &stretch(control, 0.0, 0.0))?
                .iter()
                .filter(|it| it.is_legal())
                .count();
            if legal > allowance.exhaustive {
                return Ok(None);
            }
        }
    }
    let effort = race::first_effort(legal);
    for builds in space.all() {
        let count = builds.len() / space.width;
        let control = stretch(control, done as f64 / total, (done + count) as f64 / total);
        let scores = scorer.score(&builds, effort, &control)?;
        builds.chunks_exact(space.width).zip(scores).for_each(|(build, score)| leaders.offer(build, score));
        done += count;
    }
    Ok(Some(legal))
}

/// For work that takes the progress from one share to another.
pub(crate) fn stretch(control: &Control, from: f64, to: f64) -> Control {
    let watcher =
        control.watcher.clone().map(|it| Arc::new(move |share: f64| it(from + share * (to - from))) as _);
    Control { threads: control.threads, watcher }
}

impl Found {
    /// The share of the leading builds that have a row in a pick.
    pub fn share(&self, pick: usize, key: &str) -> f64 {
        let has = |build: &&Build| build.picks[pick].iter().any(|it| it == key);
        self.leading.iter().filter(has).count() as f64 / self.leading.len().max(1) as f64
    }
}

impl fmt::Display for NoBuild {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let none = |sampled: &Option<usize>| match sampled {
            Some(tried) => format!("None of the {} that were tried", counted(*tried, "build")),
            None => "No build".to_owned(),
        };
        match self {
            Self::TooFewRows { pick, table, rows: 0, is_filtered, .. } => match is_filtered {
                true => write!(f, "No row of {table} passes the filter of {pick}."),
                false => write!(f, "{pick} has nothing to choose from: {table} has no rows."),
            },
            Self::TooFewRows { pick, table, rows, is_filtered, room, wanted } => {
                let (has, rows) = (counted(*rows, "row"), *rows);
                let passing = if *is_filtered { " after the filter" } else { "" };
                let room =
                    if *room == rows { String::new() } else { format!(", with room for {room} points") };
                write!(f, "{pick} takes {wanted}, but {table} has only {has}{passing}{room}.")
            }
            Self::Condition { text, is_first, sampled } => {
                let others = if *is_first { "" } else { " together with the other conditions" };
                write!(f, "{} meets “{}”{others}.", none(sampled), prumo_words::shorten(text, 200))
            }
            Self::Budget { cheapest, budget, sampled } => {
                let (budget, cheapest) = (number_text(*budget), number_text(*cheapest));
                write!(
                    f,
                    "{} is within the budget of {budget}. The cheapest that is otherwise legal costs {cheapest}.",
                    none(sampled)
                )
            }
            Self::NoValue(error) => {
                write!(f, "No legal build has a value: {}.", error.why_never().unwrap_or_default())
            }
            Self::Unconfirmed => write!(f, "No build met the conditions again on fresh seeds."),
        }
    }
}
