//! What a rule sees of a battle.

use prumo_formula::{Error, Field, Stage, Stream, Value, name};
use prumo_sim::{Outcome, Rule, Setup, Streams};

use super::ATTACKERS;
use super::muster::Muster;

/// The numbers that change during a battle. A slot is one of these, plus `KINDS` times the index of a stack.
const COUNT: u32 = 0;
const SIDE_COUNT: u32 = 1;
const IS_FRONT: u32 = 2;
const ROUND: u32 = 3;
const KINDS: u32 = 4;

/// A battle as it stands. A record's number is the index of a stack.
pub(super) struct Scene<'a> {
    pub setup: Setup<'a>,
    pub muster: &'a Muster,
    pub counts: Vec<f64>,
    pub round: usize,
    pub stream: Stream,
    /// Whether any rule has taken a random number.
    pub has_drawn: bool,
    rule: &'static str,
    /// The striker and the target of the present call.
    stacks: [usize; 2],
    streams: Streams,
    /// By stream: the numbers that the present call has taken.
    drawn: Vec<u32>,
}

impl<'a> Scene<'a> {
    pub fn new(setup: Setup<'a>, muster: &'a Muster) -> Self {
        Self {
            setup,
            muster,
            counts: muster.stacks.iter().map(|it| it.start).collect(),
            round: 1,
            stream: Stream::default(),
            has_drawn: false,
            rule: "",
            stacks: [0; 2],
            streams: Streams::new(Vec::new(), 0),
            drawn: Vec::new(),
        }
    }

    /// Calls a rule that is given. It is planned once for each pair of stacks.
    #[inline]
    pub fn ask(&mut self, rule: &mut Rule<'a, 1>, striker: usize, target: usize) -> Outcome<f64> {
        (self.rule, self.stacks) = (rule.name, [striker, target]);
        // `memset` is very slow on a list that has no memory yet, as when no rule draws.
        if !self.drawn.is_empty() {
            self.drawn.fill(0);
        }
        let [output] = rule.run([0, striker, target], self).copied().or_else(|_| {
            self.drawn.fill(0);
            rule.run_as_written(self)
        })?;
        Ok(output)
    }

    pub fn side_count(&self, side: usize) -> f64 {
        self.counts[self.muster.sides[side].clone()].iter().sum()
    }
}

impl prumo_sim::Scene for Scene<'_> {
    fn input(&mut self, position: usize, _: &str) -> Field {
        let Some(&stack) = self.stacks.get(position) else { return Field::Number(ROUND) };
        Field::Fixed(Value::Record(stack as u32, self.muster.stacks[stack].mapped.name.clone()))
    }

    fn subject(&mut self, _: &[Field]) -> String {
        let [striker, target] = self.stacks.map(|at| self.muster.stacks[at].mapped.path(self.setup.project));
        let on = if self.stacks[0] == self.stacks[1] { String::new() } else { format!(" on {target}") };
        format!("{striker}{on} in round {}", self.round)
    }
}

impl Stage for Scene<'_> {
    fn field(&mut self, record: u32, wanted: &str) -> Outcome<Field> {
        let foreign = || Error::new(format!("{wanted} cannot be read in a battle."));
        let stack = self.muster.stacks.get(record as usize).ok_or_else(foreign)?;
        Ok(Field::Fixed(match name::fold(wanted).as_ref() {
            "count" => return Ok(Field::Number(KINDS * record + COUNT)),
            "side_count" => return Ok(Field::Number(KINDS * record + SIDE_COUNT)),
            "is_front" => return Ok(Field::Truth(KINDS * record + IS_FRONT)),
            "start_count" => Value::Number(stack.start),
            "side_start" => Value::Number(self.muster.starts[stack.side]),
            "is_attacker" => Value::Boolean(stack.side == ATTACKERS),
            "support" => self.muster.support[stack.side].clone(),
            _ => stack.mapped.require(self.setup.project, wanted)?,
        }))
    }

    #[inline]
    fn live(&self, slot: u32) -> f64 {
        let at = (slot / KINDS) as usize;
        let side = self.muster.stacks[at].side;
        match slot % KINDS {
            COUNT => self.counts[at],
            SIDE_COUNT => self.side_count(side),
            IS_FRONT => {
                f64::from(self.muster.sides[side].clone().find(|it| self.counts[*it] > 0.0) == Some(at))
            }
            _ => self.round as f64,
        }
    }

    fn stream(&mut self, step: Option<&str>) -> u32 {
        let stream = self.streams.of_step(self.rule, step);
        self.drawn.resize(self.streams.all.len(), 0);
        stream
    }

    /// The target is no part of the key: a stack has one luck in a round, whomever it is weighed against.
    #[inline]
    fn random(&mut self, stream: u32) -> f64 {
        let (drawn, side) = (&mut self.drawn[stream as usize], self.muster.stacks[self.stacks[0]].side);
        let place = self.stacks[0] - self.muster.sides[side].start;
        (*drawn, self.has_drawn) = (*drawn + 1, true);
        let turn = self.stream.keyed((2 * place + side) as u64).keyed(self.round as u64);
        turn.with(self.streams.all[stream as usize]).at((*drawn).into())
    }

    fn token(&mut self, output: &str, _: &Value) -> Outcome<f64> {
        Err(Error::new(format!("A battle has no use for {output}.")))
    }
}
