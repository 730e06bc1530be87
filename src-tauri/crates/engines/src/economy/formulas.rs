//! Calls an economy's formulas. Each keeps its last answer for as long as the numbers that it read stay the same.

use arcstr::ArcStr;
use prumo_formula::{Error, Field, Heap, Item, Output, Plan, Stage, State, Stream, Value, name, number_text};
use prumo_sim::{MappedRow, Outcome, Rule, Streams, did_you_mean};

use super::declaration::role;
use super::game::{FormulaHome, Game, Term, slot};

const NUMBERS: [&str; 3] = ["hours", "day", "visits"];
/// The records after the player's, which is 0.
const GROUPS: [&str; 5] = ["has", "earned", "rate", "cap", "owned"];

/// What a number is for, which decides what it may be and what its formula may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Number,
    Score,
    Condition,
    Cost,
    Reward,
    Duration,
    Rate,
    Cycle,
    Cap,
}

impl Purpose {
    pub fn allows(self, number: f64) -> bool {
        match self {
            Self::Score | Self::Reward | Self::Rate => true,
            Self::Cycle => number > 0.0,
            _ => number >= 0.0,
        }
    }

    pub fn wanted(self) -> &'static str {
        match self {
            Self::Condition => "a formula of player that is true or false",
            Self::Score | Self::Reward | Self::Rate => "a number",
            Self::Cycle => "a number above 0",
            _ => "a number of 0 or more",
        }
    }

    pub fn has_stock_steps(self) -> bool {
        matches!(self, Self::Cost | Self::Reward)
    }

    /// The others are asked again and again, so a draw would be made as often.
    fn may_draw(self) -> bool {
        matches!(self, Self::Reward | Self::Duration)
    }
}

#[derive(Default)]
struct Answer {
    is_known: bool,
    /// The slots that it read, with their numbers then.
    inputs: Vec<(usize, f64)>,
    number: f64,
    amounts: Vec<(usize, f64)>,
}

impl Answer {
    #[inline(always)]
    fn holds(&self, values: &[f64]) -> bool {
        self.is_known && self.inputs.iter().all(|&(slot, seen)| values[slot] == seen)
    }
}

struct Formula<'a> {
    rule: Rule<'a, 1, Option<Plan<'a, 1>>>,
    /// Every slot that it has been seen to read.
    reads: Vec<usize>,
    /// As things are, and as they would be after an action that is only being weighed.
    answers: [Answer; 2],
}

#[derive(Default)]
struct Dice {
    player: Stream,
    /// By stream: how many numbers the player has taken.
    drawn: Vec<u64>,
    /// The streams that this call has drawn from.
    draws: Vec<usize>,
}

pub(super) struct Formulas<'a> {
    game: &'a Game<'a>,
    persona: Option<&'a MappedRow>,
    all: Vec<Formula<'a>>,
    heap: Heap,
    streams: Streams,
    dice: Dice,
    /// An action is only being weighed: its draws fall in the middle, and take no numbers.
    pub is_weighing: bool,
    /// Rises whenever a formula is seen to read another slot.
    pub reads_revision: u64,
}

impl<'a> Formulas<'a> {
    pub fn new(game: &'a Game<'a>, persona: Option<&'a MappedRow>) -> Outcome<Self> {
        let formula = |home: &FormulaHome| {
            let output = match home.purpose {
                Purpose::Condition => const { &[Output::truth("when")] },
                Purpose::Cost => const { &[Output::number("cost", 0.0)] },
                Purpose::Reward => const { &[Output::number("reward", 0.0)] },
                _ => const { &[Output::number("", 0.0)] },
            };
            let rule = match home.cell {
                Ok((row_index, role, cell)) => {
                    Rule::of_cell(&game.setup, (&game.mapped[row_index], role, cell), role::INPUTS, output)?
                }
                Err(setting) => Rule::new(&game.setup, setting, output)?,
            };
            Ok(Formula { rule, reads: Vec::new(), answers: Default::default() })
        };
        Ok(Self {
            game,
            persona,
            all: game.formulas.iter().map(formula).collect::<Outcome<_>>()?,
            heap: Heap::default(),
            streams: Streams::new(Vec::new(), 1),
            dice: Dice::default(),
            is_weighing: false,
            reads_revision: 0,
        })
    }

    pub fn begin(&mut self, player: Stream) {
        self.dice.player = player;
        self.dice.drawn.fill(0);
    }

    pub fn has_drawn(&self) -> bool {
        self.dice.drawn.iter().any(|it| *it > 0)
    }

    pub fn reads(&self, term: Term) -> &[usize] {
        if let Term::Formula(at) = term { &self.all[at].reads } else { &[] }
    }

    #[inline(always)]
    pub fn number(&mut self, term: Term, values: &[f64]) -> Outcome<f64> {
        match term {
            Term::Fixed(number) => Ok(number),
            Term::Formula(at) => Ok(self.ask(at, values)?.0),
        }
    }

    /// Its plain number, and the amounts of its steps by stock.
    #[inline(always)]
    pub fn ask(&mut self, at: usize, values: &[f64]) -> Outcome<(f64, &[(usize, f64)])> {
        let answers = &self.all[at].answers;
        let which = usize::from(self.is_weighing && !answers[0].holds(values));
        if (which == 1 || !self.is_weighing) && !answers[which].holds(values) {
            self.work_out(at, which, values)?;
        }
        let answer = &self.all[at].answers[which];
        Ok((answer.number, &answer.amounts))
    }

    /// Says that an error happened in a formula.
    pub fn fault(&self, at: usize, cause: impl Into<String>) -> Error {
        self.all[at].rule.fault(Error::new(cause.into()), "the player")
    }

    #[inline(never)]
    fn work_out(&mut self, at: usize, which: usize, values: &[f64]) -> Outcome<()> {
        let (game, Formula { rule, reads, answers }) = (self.game, &mut self.all[at]);
        let (home, answer, known_reads) = (&game.formulas[at], &mut answers[which], reads.len());
        answer.is_known = false;
        answer.amounts.clear();
        self.dice.draws.clear();
        self.heap.clear_lists();
        let mut scene = Scene {
            game,
            persona: self.persona,
            home,
            values,
            reads,
            amounts: &mut answer.amounts,
            heap: &mut self.heap,
            streams: &mut self.streams,
            dice: &mut self.dice,
            is_weighing: self.is_weighing,
        };
        if rule.plans.is_none() {
            rule.plans = rule.call(&mut scene).map(|call| Plan::new(call, game.project, &mut scene));
        }
        answer.number = match rule.plans.as_mut().and_then(|plan| plan.run(&mut scene)) {
            Some([number]) => *number,
            // A plan that fails gives no cause, so the formula runs as written from the same luck.
            None => {
                scene.rewind();
                rule.run_as_written(&mut scene)?[0]
            }
        };
        self.reads_revision += u64::from(reads.len() > known_reads);
        answer.inputs.clear();
        answer.inputs.extend(reads.iter().map(|&slot| (slot, values[slot])));
        let mut numbers = answer.amounts.iter().map(|it| it.1).chain([answer.number]);
        if let Some(number) = numbers.find(|it| !home.purpose.allows(*it)) {
            return Err(self.fault(
                at,
                format!("Expected {}, but it gives {}.", home.purpose.wanted(), number_text(number)),
            ));
        }
        answer.is_known = self.dice.draws.is_empty();
        if !answer.is_known && !home.purpose.may_draw() {
            return Err(self.fault(
                at,
                "Only a reward or a duration can draw. Let a reward keep its draw in a stock, and read that.",
            ));
        }
        Ok(())
    }
}

struct Scene<'s> {
    game: &'s Game<'s>,
    persona: Option<&'s MappedRow>,
    home: &'s FormulaHome,
    values: &'s [f64],
    reads: &'s mut Vec<usize>,
    amounts: &'s mut Vec<(usize, f64)>,
    heap: &'s mut Heap,
    streams: &'s mut Streams,
    dice: &'s mut Dice,
    is_weighing: bool,
}

impl Scene<'_> {
    fn read(&mut self, slot: usize) -> Field {
        if !self.reads.contains(&slot) {
            self.reads.push(slot);
        }
        Field::Number(slot as u32)
    }

    fn rewind(&mut self) {
        self.amounts.clear();
        while let Some(stream) = self.dice.draws.pop() {
            self.dice.drawn[stream] -= u64::from(!self.is_weighing);
        }
    }

    fn of_player(&mut self, wanted: &str) -> Outcome<Field> {
        let (game, place_in) =
            (self.game, |names: &[&str]| names.iter().position(|it| name::same(it, wanted)));
        if let Some(slot) = game.stock_named(wanted).map(|it| game.held(it)).or_else(|| place_in(&NUMBERS)) {
            return Ok(self.read(slot));
        }
        if let Some(group) = place_in(&GROUPS) {
            return Ok(Field::Fixed(Value::Record(group as u32 + 1, wanted.into())));
        }
        let own = self.persona.filter(|_| name::same(wanted, "persona")).map(|it| Ok(Value::Row(it.row)));
        let value = own.or_else(|| self.persona?.get(game.project, wanted)).unwrap_or_else(|| {
            let stocks = game.stocks.iter().map(|it| game.key(it.row_index).to_string());
            let columns = self.persona.into_iter().flat_map(|it| it.names(game.project));
            let names = NUMBERS.into_iter().chain(GROUPS).map(str::to_owned).chain(stocks).chain(columns);
            let hint = match game.counted().find(|it| name::same(it.0, wanted)) {
                Some((key, _)) => format!(" Did you mean owned.{}?", name::quote_member(key)),
                None => did_you_mean(wanted, names),
            };
            Err(Error::new(format!("A player has no {wanted}.{hint}")))
        });
        value.map(Field::Fixed)
    }

    fn slot_in(&self, group: &str, wanted: &str) -> Outcome<usize> {
        let game = self.game;
        if group == "owned" {
            let mut found = game.counted().filter(|it| name::same(it.0, wanted));
            return match (found.next(), found.next()) {
                (Some((_, only)), None) => Ok(game.slot_of(only)),
                (Some(_), Some(_)) => {
                    Err(Error::new(format!("Several actions or buildings are called {wanted}. Rename one.")))
                }
                _ => {
                    let hint = did_you_mean(wanted, game.counted().map(|it| it.0));
                    Err(Error::new(format!("This economy has no action or building called {wanted}.{hint}")))
                }
            };
        }
        let stock = game.stock_named(wanted).ok_or_else(|| {
            let hint = did_you_mean(wanted, game.stocks.iter().map(|it| game.key(it.row_index)));
            Error::new(format!("This economy has no stock called {wanted}.{hint}"))
        })?;
        match (group, self.home.purpose) {
            ("rate", Purpose::Rate | Purpose::Cycle)
            | ("cap", Purpose::Rate | Purpose::Cycle | Purpose::Cap) => {
                Err(Error::new(format!("A {group} cannot be read here, as it is worked out from this.")))
            }
            ("rate", _) => Ok(game.rate(stock)),
            ("cap", _) => Ok(game.cap(stock)),
            ("earned", _) => Ok(game.earned(stock)),
            _ => Ok(game.held(stock)),
        }
    }
}

impl prumo_sim::Scene for Scene<'_> {
    fn input(&mut self, _: usize, name: &str) -> Field {
        match name {
            "player" => Field::Fixed(Value::Record(0, arcstr::literal!("player"))),
            "owned" => self.read(self.home.owned),
            _ => self.read(slot::GIVEN),
        }
    }

    fn subject(&mut self, _: &[Field]) -> String {
        "the player".to_owned()
    }
}

impl Stage for Scene<'_> {
    fn field(&mut self, record: u32, wanted: &str) -> Outcome<Field> {
        match (record as usize).checked_sub(1).map(|it| GROUPS.get(it)) {
            None => self.of_player(wanted),
            Some(Some(group)) => self.slot_in(group, wanted).map(|slot| self.read(slot)),
            Some(None) => Err(Error::new(format!("{wanted} cannot be read here."))),
        }
    }

    #[inline(always)]
    fn live(&self, slot: u32) -> f64 {
        self.values[slot as usize]
    }

    fn stream(&mut self, step: Option<&str>) -> u32 {
        let rule = match self.home.cell {
            Ok((row_index, role, _)) => format!("{}.{}", self.game.key(row_index), role.names[0]),
            Err(setting) => setting.to_owned(),
        };
        let stream = self.streams.of_step(&rule, step);
        self.dice.drawn.resize(self.streams.all.len(), 0);
        stream
    }

    #[inline]
    fn random(&mut self, stream: u32) -> f64 {
        let (stream, dice) = (stream as usize, &mut *self.dice);
        dice.draws.push(stream);
        if self.is_weighing {
            return 0.5;
        }
        dice.drawn[stream] += 1;
        dice.player.with(self.streams.all[stream]).at(dice.drawn[stream])
    }

    fn token(&mut self, output: &str, _: &Value) -> Outcome<f64> {
        Err(Error::new(format!("{output} must be a number.")))
    }

    fn change(&mut self, step: &str) -> Option<(u32, Output)> {
        let stock = self.game.stock_named(step).filter(|_| self.home.purpose.has_stock_steps())?;
        Some((stock as u32, Output::number("", 0.0)))
    }

    #[inline]
    fn emit(&mut self, stock: u32, amount: f64) {
        self.amounts.push((stock as usize, amount));
    }

    #[inline]
    fn state(&mut self) -> Option<&mut dyn State> {
        Some(self)
    }
}

/// Only so that plans can build lists: all that changes in an economy is numbers.
impl State for Scene<'_> {
    #[inline]
    fn heap(&mut self) -> &mut Heap {
        self.heap
    }

    fn item(&mut self, _: u32) -> Item {
        Item::MISSING
    }

    fn individual(&self, stand_in: u32) -> u32 {
        stand_in
    }

    fn name(&self, _: u32) -> ArcStr {
        ArcStr::new()
    }

    fn member(&mut self, _: u32, _: u32) -> Item {
        Item::MISSING
    }
}
