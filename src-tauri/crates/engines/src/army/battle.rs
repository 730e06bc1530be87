//! The rounds of one battle.

use prumo_formula::{Arithmetic, Output, Stream, World};
use prumo_sim::{Outcome, Rule, Setup};

use super::muster::Muster;
use super::scene::Scene;
use super::{ATTACKERS, DEFENDERS};

prumo_sim::rules! {
    Rule();
    kills: 1 = const { &[Output::number("kills", 0.0)] };
    aim: 1 = const { &[Output::number("priority", 0.0)] };
    count_left: 1 = const { &[Output::number("left", 0.0)] };
}

/// Plays one battle after another, so that the rules are planned only once.
pub(super) struct Battle<'a> {
    pub scene: Scene<'a>,
    rules: Rules<'a>,
    /// The sides that strike together, in order.
    volleys: &'static [&'static [usize]],
    spills: bool,
    round_limit: usize,
    cuts_short: bool,
    arithmetic: Arithmetic,
    /// The counts once the present volley has landed.
    after: Vec<f64>,
    /// By stack: the troops that it has killed.
    pub killed: Vec<f64>,
    /// Every stack's count after each round, one round after another.
    pub history: Vec<f64>,
}

impl<'a> Battle<'a> {
    pub fn new(setup: &Setup<'a>, muster: &'a Muster) -> Outcome<Self> {
        let rules = Rules::new(setup)?;
        if !rules.kills.is_given() {
            return Err(setup.fault_in("kills", "This needs a formula, such as striker.count / 10."));
        }
        Ok(Self {
            scene: Scene::new(*setup, muster),
            rules,
            volleys: match setup.text("first_strike").as_str() {
                "attackers" => &[&[ATTACKERS], &[DEFENDERS]],
                "defenders" => &[&[DEFENDERS], &[ATTACKERS]],
                _ => &[&[ATTACKERS, DEFENDERS]],
            },
            spills: setup.text("overkill") == "spills",
            round_limit: setup.number("round_limit")? as usize,
            cuts_short: setup.cuts_short("at_round_limit"),
            arithmetic: setup.project.arithmetic(),
            after: Vec::new(),
            killed: vec![0.0; muster.stacks.len()],
            history: Vec::new(),
        })
    }

    /// Plays one round, which finds most faults of the rules and of the rows that they read.
    pub(crate) fn rehearse(mut self) -> Outcome<()> {
        self.round_limit = 1;
        self.play(Stream::default())?;
        (0..self.killed.len()).try_for_each(|stack| self.left(stack).map(drop))
    }

    /// Gives the side that won, if one did.
    pub fn play(&mut self, stream: Stream) -> Outcome<Option<usize>> {
        let muster = self.scene.muster;
        self.scene.counts.iter_mut().zip(&muster.stacks).for_each(|(count, stack)| *count = stack.start);
        self.after.clone_from(&self.scene.counts);
        self.killed.fill(0.0);
        self.history.clear();
        self.scene.stream = stream;
        for round in 1..=self.round_limit {
            self.scene.round = round;
            for sides in self.volleys {
                for striker in sides.iter().flat_map(|side| muster.sides[*side].clone()) {
                    if self.scene.counts[striker] > 0.0 {
                        self.strike(striker)?;
                    }
                }
                self.scene.counts.copy_from_slice(&self.after);
            }
            self.history.extend_from_slice(&self.after);
            match [ATTACKERS, DEFENDERS].map(|side| self.scene.side_count(side) > 0.0) {
                [true, true] => {}
                [true, false] => return Ok(Some(ATTACKERS)),
                [false, true] => return Ok(Some(DEFENDERS)),
                [false, false] => break,
            }
        }
        Ok(None)
    }

    /// Whether the last battle was stopped with both sides still standing.
    pub fn is_cut_short(&self) -> bool {
        self.cuts_short && [ATTACKERS, DEFENDERS].iter().all(|side| self.scene.side_count(*side) > 0.0)
    }

    /// A stack's survivors, as the game counts them.
    pub fn left(&mut self, stack: usize) -> Outcome<f64> {
        match self.rules.count_left.is_given() {
            true => Ok(self.scene.ask(&mut self.rules.count_left, stack, stack)?.max(0.0)),
            false => Ok(self.scene.counts[stack]),
        }
    }

    /// Where overkill is lost, a stack that others have just wiped out is still a target.
    fn target_of(&mut self, striker: usize) -> Outcome<Option<usize>> {
        let (muster, mut best) = (self.scene.muster, None);
        for target in muster.sides[1 - muster.stacks[striker].side].clone() {
            if if self.spills { self.after[target] } else { self.scene.counts[target] } > 0.0 {
                if !self.rules.aim.is_given() {
                    return Ok(Some(target));
                }
                let priority = self.scene.ask(&mut self.rules.aim, striker, target)?;
                if best.is_none_or(|(highest, _)| self.arithmetic.less(highest, priority)) {
                    best = Some((priority, target));
                }
            }
        }
        Ok(best.map(|(_, target)| target))
    }

    fn strike(&mut self, striker: usize) -> Outcome<()> {
        let mut strength = 1.0;
        while let Some(target) = self.target_of(striker)? {
            let kills = strength * self.scene.ask(&mut self.rules.kills, striker, target)?.max(0.0);
            let (had, left) = (self.after[target], self.arithmetic.add(self.after[target], -kills));
            self.after[target] = left.max(0.0);
            self.killed[striker] += had - self.after[target];
            if !self.spills || left >= 0.0 {
                break;
            }
            // The next target has defences of its own, so what goes on is a share of the strike.
            strength *= -left / kills;
        }
        Ok(())
    }
}
