//! Plays fights by one scenario's engine and rules.

use std::rc::Rc;

use prumo_formula::{Row, Stream, World};
use prumo_sim::{Cap, MappedRow, Outcome, Setup};

use super::choosing::Order;
use super::lists::HEAP_LIMIT;
use super::log::Log;
use super::roster::Roster;
use super::rules::Rules;
use super::scene::State;
use super::targets::Aim;
use super::unit::Unit;
use super::{Cell, Combat, Display, Entrant, Grid, Lineup, Replay, ReplayUnit, ReplayVariable, Side, Status};
use crate::arena::Arena;
use crate::fight::Fight;

/// How a fight ended, from the allies' side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Win,
    Loss,
    Timeout,
}

enum Schedule {
    Fight(Fight),
    Arena(Arena, Grid),
}

/// Plays one fight after another on one thread, and keeps its rules' plans between them.
pub struct Battle<'a> {
    pub(super) combat: Combat<'a>,
    schedule: Schedule,
    /// The seconds in one unit of the fight's time: a turn's length, or 1.
    seconds: f64,
    cuts_short: bool,
    pub(super) cells: [Vec<Cell>; 2],
}

impl<'a> Battle<'a> {
    pub fn new(setup: Setup<'a>) -> Outcome<Self> {
        let grid = match setup.scenario.engine.as_str() {
            "arena" => {
                Some(Grid { rows: setup.number("rows")? as i32, columns: setup.number("columns")? as i32 })
            }
            "fight" => None,
            _ => return Err(setup.fault("This is not a fight or an arena.")),
        };
        let (schedule, aim) = match (grid, setup.text("targeting").as_str()) {
            (Some(grid), _) => (Schedule::Arena(Arena::default(), grid), Aim::Nearest),
            (None, "random") => (Schedule::Fight(Fight::new(&setup)), Aim::Random),
            (None, "weakest") => (Schedule::Fight(Fight::new(&setup)), Aim::LeastHp),
            (None, _) => (Schedule::Fight(Fight::new(&setup)), Aim::First),
        };
        let counts_turns = !matches!(&schedule, Schedule::Fight(fight) if !fight.counts_turns());
        let cuts_short = setup.cuts_short("at_time_limit");
        let mut cell_rules = Vec::new();
        let roster = Roster::new(setup, &mut cell_rules)?;
        let slots = |setting| Outcome::Ok(setup.optional(setting)?.map_or(usize::MAX, |it| it as usize));
        let combat = Combat {
            arithmetic: World::arithmetic(setup.project),
            rules: Rules::new(&setup, cell_rules)?,
            state: State::new(&roster.variables),
            roster,
            is_plain: false,
            grid,
            aim,
            order: match setup.text("skill_order").as_str() {
                "rotation" => Order::Rotation,
                "score" => Order::Score,
                _ => Order::Priority,
            },
            slots: [slots("ally_slots")?, slots("enemy_slots")?],
            is_series: setup.text("waves_are") == "fights",
            time_limit: setup.number("time_limit")?,
            standing: [0; 2],
            entered: [0; 2],
            has_bench: false,
            next_entry: f64::INFINITY,
            listens: 0,
            chain: Vec::new(),
            fired: 0,
            tallies: Default::default(),
            counts_turns,
            stream: Stream::default(),
            has_duel_drawn: false,
            cap: None,
            waves: Rc::default(),
            in_wave: Vec::new(),
            has_new_wave: false,
            arrivals: 0,
            candidates: Vec::new(),
            log: None,
            probe: None,
        };
        if !combat.rules.hit.is_given() {
            return Err(setup.fault_in("hit", "Say what a hit does, as in attacker.attack + roll(1, 6)."));
        }
        if combat.order == Order::Score && !combat.rules.action_score.is_given() {
            return Err(
                setup.fault_in("action_score", "Actions are chosen by their score, so say what that is.")
            );
        }
        combat.check_rules()?;
        let seconds = if counts_turns { setup.number("turn_seconds")? } else { 1.0 };
        let cells = grid.map(|grid| super::lineup::read_cells(&setup, grid)).transpose()?.unwrap_or_default();
        Ok(Self { combat, schedule, seconds, cuts_short, cells })
    }

    pub fn grid(&self) -> Option<Grid> {
        self.combat.grid
    }

    /// Runs every rule as it is written, with nothing worked out beforehand. The results are the same.
    pub fn plainly(mut self) -> Self {
        self.combat.is_plain = true;
        self
    }

    pub(crate) fn entrant(&mut self, mapped: MappedRow) -> Outcome<Entrant> {
        self.combat.roster.entrant(mapped, false)
    }

    /// For a unit whose numbers will be others next time: its rules are planned once for all of them.
    pub(crate) fn grown(&mut self, mapped: MappedRow) -> Outcome<Entrant> {
        self.combat.roster.entrant(mapped, true)
    }

    /// The result depends on the line-up and the stream alone.
    #[inline]
    pub fn play(&mut self, lineup: &Lineup, stream: Stream) -> Outcome<Ending> {
        self.play_once(lineup, stream).or_else(|_| {
            let was_plain = std::mem::replace(&mut self.combat.is_plain, true);
            let ending = self.play_once(lineup, stream);
            self.combat.is_plain = was_plain;
            ending
        })
    }

    /// Sets the field as it is before anyone acts.
    pub(super) fn begin(&mut self, lineup: &Lineup, stream: Stream) -> Outcome<()> {
        let combat = &mut self.combat;
        (combat.standing, combat.entered, combat.listens) = ([0; 2], [0; 2], 0);
        combat.in_wave.clear();
        (combat.stream, combat.has_duel_drawn, combat.cap) = (stream, false, None);
        (combat.has_bench, combat.next_entry) = (false, f64::INFINITY);
        let state = &mut combat.state;
        (state.count, state.waves_entered, state.time, state.began_at) = (0, 1, 0.0, 0.0);
        state.draws.clear();
        state.rewound.clear();
        state.changes.clear();
        state.event = Default::default();
        state.heap_limit = HEAP_LIMIT;
        combat.roster.heap.clear_lists();
        combat.chain.clear();
        combat.tallies.clear();
        combat.state.living.iter_mut().for_each(Vec::clear);
        combat.candidates.clear();
        if !std::sync::Arc::ptr_eq(&combat.waves, &lineup.waves) {
            combat.waves = std::sync::Arc::clone(&lineup.waves).into();
        }
        combat.enter_all(Side::Allies, &lineup.allies)?;
        combat.enter_all(Side::Enemies, lineup.waves.first().map_or(&[], Vec::as_slice))
    }

    fn play_once(&mut self, lineup: &Lineup, stream: Stream) -> Outcome<Ending> {
        self.begin(lineup, stream)?;
        let combat = &mut self.combat;
        combat.announce(0)?;
        let ending = match (combat.ending()?, &mut self.schedule) {
            (Some(ending), _) => ending,
            (None, Schedule::Fight(fight)) => fight.play(combat)?,
            (None, Schedule::Arena(arena, grid)) => arena.play(combat, *grid)?,
        };
        combat.announce_end().map(|()| ending)
    }

    /// The first variable that lasts between fights, if any does.
    pub(crate) fn lasting_variable(&self) -> Option<&str> {
        self.combat.roster.variables.iter().find(|it| it.lasts).map(|it| it.name.as_str())
    }

    /// The length of the last fight, rounded to hide the float error of adding up intervals.
    pub fn seconds(&self) -> f64 {
        let seconds = self.combat.state.time * self.seconds;
        if seconds < 1e6 { (seconds * 1e9 + 0.5) as i64 as f64 / 1e9 } else { seconds }
    }

    /// Whether chance had a part in the last fight.
    pub(crate) fn has_drawn(&self) -> bool {
        self.combat.has_duel_drawn
            || self.units().iter().any(|it| it.drawn.borrow().iter().any(|count| *count > 0))
    }

    /// A timeout in which both sides fell came to its end.
    pub(crate) fn is_cut_short(&self, ending: Ending) -> bool {
        self.cuts_short && ending == Ending::Timeout && self.combat.standing != [0; 2]
    }

    /// The cap that the last fight met, if any.
    pub(crate) fn cap(&self) -> Option<&'static Cap> {
        self.combat.cap
    }

    pub(super) fn units(&self) -> &[Rc<Unit>] {
        self.combat.units()
    }

    /// The share of its HP that each of the line-up's allies ended the last fight with.
    pub fn hp_shares(&self) -> impl Iterator<Item = f64> {
        self.units().iter().take_while(|unit| unit.side == Side::Allies).map(|unit| unit.hp_share())
    }

    /// The enemies that fell in the last fight, summoned ones aside.
    pub(crate) fn fallen_enemies(&self) -> impl Iterator<Item = Row> {
        let fallen = self.units().iter().filter(|unit| {
            unit.side == Side::Enemies && unit.status.get() == Status::Fallen && !unit.is_summoned()
        });
        fallen.map(|unit| unit.kind.mapped.row)
    }

    pub fn waves_cleared(&self, ending: Ending) -> usize {
        self.combat.state.waves_entered - usize::from(ending != Ending::Win)
    }

    /// Plays a fight with its log. `explained` is the place of an event that has a rule.
    pub fn replay(&mut self, lineup: &Lineup, stream: Stream, explained: Option<usize>) -> Outcome<Replay> {
        let (ending, mut log) = self.logged(lineup, stream, None)?;
        if let Some(at) = explained.filter(|at| log.events.get(*at).is_some_and(|it| it.kind.has_rule())) {
            // A rule whose answer is kept is called in the first play only, so calls are numbered in a second.
            let call = self.logged(lineup, stream, None)?.1.events.get(at).map(|it| it.call);
            log = self.logged(lineup, stream, call)?.1;
        }
        let roster = &self.combat.roster;
        let unit = |unit: &Rc<Unit>| {
            let mapped = &unit.kind.mapped;
            ReplayUnit {
                row: mapped.row,
                name: roster.setup.project.title_of(mapped.row).into(),
                side: unit.side,
            }
        };
        // A list that pays for skills is a hand of cards.
        let is_hand = |at| roster.skills.iter().any(|it| it.resource == at);
        let variables = roster.variables.iter().enumerate().map(|(at, it)| ReplayVariable {
            name: it.name.clone(),
            display: it.display.unwrap_or(if is_hand(at) { Display::List } else { Display::Number }),
            is_shared: it.is_shared,
            sides: it.sides,
        });
        Ok(Replay {
            ending,
            time: self.combat.state.time,
            counts_turns: self.combat.counts_turns,
            grid: self.combat.grid,
            units: self.units().iter().map(unit).collect(),
            variables: variables.collect(),
            explanation: log.trace.map(|(rule, trace)| (rule, roster.setup.project.explain_trace(trace))),
            events: log.events,
            is_cut_short: log.is_cut_short,
        })
    }

    fn logged(&mut self, lineup: &Lineup, stream: Stream, traced: Option<u64>) -> Outcome<(Ending, Log)> {
        let was_plain = std::mem::replace(&mut self.combat.is_plain, true);
        self.combat.log = Some(Log::explaining(traced));
        let ending = self.play_once(lineup, stream);
        self.combat.is_plain = was_plain;
        let log = self.combat.log.take().unwrap_or_default();
        Ok((ending?, log))
    }
}

/// One of the scenario's own fights, counted from 0.
pub fn replay(setup: &Setup<'_>, run: u64, explained: Option<usize>) -> Outcome<Replay> {
    let mut battle = Battle::new(*setup)?;
    let lineup = battle.lineup()?;
    battle
        .replay(&lineup, setup.stream()?.keyed(run), explained)
        .map_err(|error| setup.in_run(error, "fight", run))
}
