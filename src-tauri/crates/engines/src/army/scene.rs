//! What a rule sees of a battle, and how it is asked.

use prumo_formula::{Call, Error, Field, Output, Plan, Program, Stage, Stream, Value, name};

use super::ATTACKERS;
use super::muster::Muster;
use prumo_sim::{Outcome, Setup};

/// A live slot is one of these, plus `KINDS` times a stack.
const COUNT: u32 = 0;
const SIDE_COUNT: u32 = 1;
const IS_FRONT: u32 = 2;
const ROUND: u32 = 3;
const KINDS: u32 = 4;

/// A battle as it stands. A record is the place of a stack.
pub(super) struct Scene<'a> {
    pub setup: Setup<'a>,
    pub muster: &'a Muster,
    pub counts: Vec<f64>,
    pub round: usize,
    pub stream: Stream,
    /// Whether any rule has taken a random number.
    pub has_drawn: bool,
    rule: &'static str,
    striker: usize,
    streams: Vec<StepStream>,
}

struct StepStream {
    rule: &'static str,
    step: String,
    stream: Stream,
    /// In the present call of the rule.
    drawn: u32,
}

/// One of the scenario's rules, planned once for each pair of stacks that it is asked about.
pub(super) struct Rule<'a> {
    name: &'static str,
    program: &'a Program,
    output: &'static [Output; 1],
    /// How many of striker, target and round it is given.
    inputs: usize,
    plans: Vec<Vec<Option<Plan<'a, 1>>>>,
}

impl<'a> Rule<'a> {
    pub fn new(setup: &Setup<'a>, name: &'static str, output: &'static [Output; 1]) -> Outcome<Option<Self>> {
        let inputs = setup.scenario.engine().setting(name).map_or(0, |it| it.inputs().len());
        Ok(setup.rule(name)?.map(|program| Self { name, program, output, inputs, plans: Vec::new() }))
    }

    fn call(&self, scene: &Scene<'_>, stacks: [usize; 2]) -> Call<'a, 1> {
        let record =
            |at: usize| Field::Fixed(Value::Record(at as u32, scene.muster.stacks[at].part.name.clone()));
        let inputs = stacks.map(record).into_iter().chain([Field::Number(ROUND)]).take(self.inputs).collect();
        Call { program: self.program, inputs, outputs: self.output }
    }

    #[inline]
    pub fn ask(&mut self, scene: &mut Scene<'_>, striker: usize, target: usize) -> Outcome<f64> {
        scene.begin(self.name, striker);
        let project = scene.setup.project;
        let answer = match self.plans.get_mut(striker).and_then(|it| it.get_mut(target)?.as_mut()) {
            Some(plan) => plan.run(project, scene),
            None => self.plan(scene, striker, target).run(project, scene),
        };
        answer.map_or_else(|| self.ask_plainly(scene, striker, target), |[answer]| Ok(answer))
    }

    #[cold]
    fn plan(&mut self, scene: &mut Scene<'_>, striker: usize, target: usize) -> &mut Plan<'a, 1> {
        let plan = Plan::new(self.call(scene, [striker, target]), scene.setup.project, scene);
        self.plans.resize_with(scene.counts.len(), Vec::new);
        self.plans[striker].resize_with(scene.counts.len(), || None);
        self.plans[striker][target].insert(plan)
    }

    /// A plan that fails gives no cause, so the rule is run as written, from the same random numbers.
    #[cold]
    fn ask_plainly(&self, scene: &mut Scene<'_>, striker: usize, target: usize) -> Outcome<f64> {
        scene.begin(self.name, striker);
        let answer = self.call(scene, [striker, target]).run(scene.setup.project, scene);
        answer.map(|[answer]| answer).map_err(|error| {
            let path = |at: usize| scene.muster.stacks[at].part.path(scene.setup.project);
            let on = if striker == target { String::new() } else { format!(" on {}", path(target)) };
            let place = scene.setup.place(self.name);
            error.within(format!("{place}, for {}{on} in round {}", path(striker), scene.round))
        })
    }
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
            striker: 0,
            streams: Vec::new(),
        }
    }

    #[inline]
    fn begin(&mut self, rule: &'static str, striker: usize) {
        (self.rule, self.striker) = (rule, striker);
        self.streams.iter_mut().for_each(|it| it.drawn = 0);
    }

    pub fn side_count(&self, side: usize) -> f64 {
        self.counts[self.muster.sides[side].clone()].iter().sum()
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
            _ => stack.part.require(self.setup.project, wanted)?,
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
        let (rule, step) = (self.rule, step.unwrap_or_default());
        let known = self.streams.iter().position(|it| it.rule == rule && name::same(&it.step, step));
        known.unwrap_or_else(|| {
            let stream = Stream::default().named(rule).keyed(0).named(step);
            self.streams.push(StepStream { rule, step: step.to_owned(), stream, drawn: 0 });
            self.streams.len() - 1
        }) as u32
    }

    /// The target is no part of the key: a stack has one luck in a round, whomever it is weighed against.
    #[inline]
    fn random(&mut self, stream: u32) -> f64 {
        let (own, side) = (&mut self.streams[stream as usize], self.muster.stacks[self.striker].side);
        let place = self.striker - self.muster.sides[side].start;
        (own.drawn, self.has_drawn) = (own.drawn + 1, true);
        let turn = self.stream.keyed((2 * place + side) as u64).keyed(self.round as u64);
        turn.with(own.stream).at(own.drawn.into())
    }

    fn token(&mut self, output: &str, _: &Value) -> Outcome<f64> {
        Err(Error::new(format!("A battle has no use for {output}.")))
    }
}
