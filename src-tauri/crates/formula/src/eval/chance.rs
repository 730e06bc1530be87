//! Draws, and the exact average over them.

use super::{Machine, Outcome, finite};
use crate::draw::Draw;
use crate::error::Fault;
use crate::explain::{Observer, TraceSource};
use crate::functions::{self, Random, Total};
use crate::program::Node;
use crate::trail::Trail;
use crate::{Arithmetic, Estimated, Roll, Span, Term, Value};

/// What the outcomes of a draw stand for.
pub(crate) enum Meaning {
    Truth,
    /// Whole numbers from this one up.
    From(f64),
    Between(f64, f64),
    Items(Vec<Value>),
}

type Run<'r, M, T> = dyn FnMut(&mut M) -> Outcome<T> + 'r;

/// Up to so many outcomes, a run for each is quicker than splitting the draws' ranges.
const FEW: usize = 1024;

const NOT_HERE: &str = "Chance has no one value. Put it inside expected(…) or probability(…), or in a rule that a scenario calls.";

/// The draw of `roll(low, high)`, and its lowest number.
#[inline]
pub(crate) fn whole_numbers(low: f64, high: f64, arithmetic: Arithmetic) -> Result<(Draw, f64), Fault> {
    let whole = |given: f64| {
        let needs = "whole numbers (round them, or write uniform)";
        let whole = arithmetic.whole(given).filter(|whole| whole.abs() < 1e15);
        whole.ok_or(Fault::Domain { function: "roll", needs, given })
    };
    let (low, high) = (whole(low)?, whole(high)?);
    functions::need(low <= high, "roll", "a high end that is not under the low one", high)?;
    Ok((Draw::Among(high - low + 1.0), low))
}

impl<O: Observer> Machine<'_, O> {
    pub(super) fn random(&mut self, random: Random, arguments: &[Node], span: Span) -> Outcome {
        let values = self.values(arguments)?;
        let (draw, meaning) = self.drawing(random, &values, span)?;
        self.drawn_value(&draw, meaning, span)
    }

    #[inline]
    pub(super) fn drawn_value(&mut self, draw: &Draw, meaning: Meaning, span: Span) -> Outcome {
        let outcome = self.draw(draw, span)?;
        Ok(match meaning {
            Meaning::Truth => Value::Boolean(outcome != 0.0),
            Meaning::From(low) => Value::Number(low + outcome),
            Meaning::Between(low, high) => Value::Number(finite(low + (high - low) * outcome, span)?),
            Meaning::Items(mut items) => items.swap_remove(outcome as usize),
        })
    }

    pub(crate) fn drawing(
        &mut self,
        random: Random,
        values: &[Value],
        span: Span,
    ) -> Outcome<(Draw, Meaning)> {
        if let [text @ Value::Text(_)] = values {
            self.spend(text.key_work(), span)?;
        }
        let number = |this: &Self, at: usize| this.as_number(&values[at], span);
        let arithmetic = self.arithmetic;
        let between = |low, high| {
            let (draw, low) = whole_numbers(low, high, arithmetic).map_err(|fault| fault.at(span))?;
            Ok((draw, Meaning::From(low)))
        };
        match (random, values) {
            (Random::Chance, _) => Ok((Draw::Chance(number(self, 0)?), Meaning::Truth)),
            (Random::Uniform, _) => Ok((Draw::Uniform, Meaning::Between(number(self, 0)?, number(self, 1)?))),
            (Random::Roll, [Value::Text(text)]) if text.contains(['d', 'D']) => self.dice(text, span),
            (Random::Roll, [only]) => {
                let range = if let Value::Text(text) = only { Roll::range(text) } else { None };
                let wanted = r#"two numbers, a range such as "16–26", or dice such as "2d6+3""#;
                let range = range.ok_or_else(|| self.wrong_kind(wanted, only, span))?;
                between(range.min, range.max)
            }
            (Random::Roll, _) => between(number(self, 0)?, number(self, 1)?),
            (Random::Pick, _) => self.pick(values, span),
        }
    }

    fn pick(&mut self, values: &[Value], span: Span) -> Outcome<(Draw, Meaning)> {
        let items = functions::listed(&values[0], self.world).map_err(|fault| fault.at(span))?;
        self.spend(items.len() as u64 * 4, span)?;
        let draw = || {
            if items.is_empty() {
                return Err(Fault::NoItems("pick"));
            }
            let Some(weights) = values.get(1) else { return Ok(Draw::Among(items.len() as f64)) };
            let weights = functions::numbers(weights, self.world)?;
            let (lowest, total) = (weights.iter().copied().fold(0.0, f64::min), weights.iter().sum::<f64>());
            functions::need(
                weights.len() == items.len(),
                "pick",
                "a weight for each item",
                weights.len() as f64,
            )?;
            functions::need(lowest >= 0.0, "pick", "weights of 0 or more", lowest)?;
            functions::need(total > 0.0 && total.is_finite(), "pick", "a weight above 0", 0.0)?;
            Ok(Draw::weighted(&weights))
        };
        Ok((draw().map_err(|fault| fault.at(span))?, Meaning::Items(items)))
    }

    /// Fisher and Yates's shuffle, from the last item down.
    pub(super) fn shuffled(&mut self, items: &Node, span: Span) -> Outcome {
        let items = self.value(items)?;
        let mut items = functions::listed(&items, self.world).map_err(|fault| fault.at(span))?;
        self.spend(items.len() as u64 * 20, span)?;
        for last in (0..items.len()).rev() {
            let other = self.draw(&Draw::Among(last as f64 + 1.0), span)?;
            items.swap(last, other as usize);
        }
        Value::checked_list(items).map_err(|fault| fault.at(span))
    }

    /// All the dice are one draw, so `10d6` has 51 outcomes and not 60 million.
    fn dice(&mut self, text: &arcstr::ArcStr, span: Span) -> Outcome<(Draw, Meaning)> {
        if let Some((_, draw, low)) = self.workspace.dice.iter().find(|(known, ..)| known == text) {
            return Ok((draw.clone(), Meaning::From(*low)));
        }
        let Some(terms) = Roll::terms(text) else {
            return Err(self.wrong_kind(r#"dice such as "2d6+3""#, &Value::Text(text.clone()), span));
        };
        if !Term::are_within_limit(&terms) {
            return Err(
                Fault::Misuse("Too many dice to keep or drop some of. The limit is 100d100.").at(span)
            );
        }
        let range: f64 = terms.iter().map(|it| it.highest() - f64::from(it.kept())).sum();
        functions::need(range <= 1e6, "dice", "at most 1,000,000 different totals", range)
            .map_err(|fault| fault.at(span))?;
        let low: f64 =
            terms.iter().map(|it| if it.is_taken { -it.highest() } else { it.kept().into() }).sum();
        let mut shares = vec![1.0];
        for term in terms.iter().filter(|term| term.sides > 1 && term.count > 0) {
            self.spend(term.work(), span)?;
            let (weights, whole, count) = term.parts();
            for _ in 0..count {
                self.spend((shares.len() * weights.len()) as u64, span)?;
                let mut next = vec![0.0; shares.len() + weights.len() - 1];
                for (total, share) in shares.iter().enumerate() {
                    next[total..].iter_mut().zip(&weights).for_each(|(it, weight)| *it += share * weight);
                }
                shares = next.into_iter().map(|share| share / whole).collect();
            }
        }
        let draw = Draw::weighted(&shares);
        self.workspace.dice.insert(0, (text.clone(), draw.clone(), low));
        self.workspace.dice.truncate(16);
        Ok((draw, Meaning::From(low)))
    }

    pub(super) fn draw(&mut self, draw: &Draw, span: Span) -> Outcome<f64> {
        match (&mut self.trail, &mut self.stage, draw.sure()) {
            (None, None, _) => Err(Fault::Misuse(NOT_HERE).at(span)),
            (.., Some(outcome)) => Ok(outcome),
            (Some(trail), ..) => trail.draw(draw, self.step.as_ref()).ok_or_else(|| Fault::Countless.into()),
            (None, Some(_), _) if O::PLANS => Err(Fault::Live.into()),
            (None, Some(stage), _) => {
                let stream = stage.stream(self.step.as_deref());
                Ok(draw.pick(stage.random(stream)))
            }
        }
    }

    pub(super) fn expected(&mut self, node: &Node, of_truth: bool, cost: u64) -> Outcome {
        self.observer.mute();
        let mut run = |this: &mut Self| {
            this.spend(cost + 4, node.span)?;
            if of_truth { this.truth(node).map(f64::from) } else { this.number(node) }
        };
        let mut all = self.follow(Trail::up_to(FEW), &mut run);
        if is_countless(&all) {
            all = self.follow(Trail::every(), &mut |this: &mut Self| {
                this.spend(cost + 4, node.span)?;
                this.mean_by_splitting(node, of_truth)
            });
        }
        let outcomes = self.or_sampled(all, &mut run);
        self.observer.discard();
        let (outcomes, is_exact) = outcomes?;
        if !is_exact {
            Estimated::HERE.note();
            self.observer.source(|| TraceSource::Estimate);
        }
        // The shares are added up too, so that their rounding cancels.
        let (mut total, mut shares) = (Total::default(), Total::default());
        for (share, number) in outcomes {
            total.add_exactly(share * number);
            shares.add_exactly(share);
        }
        let mean = finite(total.get() / shares.get(), node.span)?;
        // Sixths do not add up to exactly 10 in binary, but on paper they do.
        let short = format!("{mean:.11e}").parse().ok();
        let short = short.filter(|short: &f64| (short - mean).abs() <= 4.0 * f64::EPSILON * mean.abs());
        Ok(Value::Number(short.unwrap_or(mean)))
    }

    /// Each result of `run` with its share, and whether those are exact.
    pub(crate) fn outcomes<T>(&mut self, run: &mut Run<'_, Self, T>) -> Outcome<(Vec<(f64, T)>, bool)> {
        let all = self.follow(Trail::every(), run);
        self.or_sampled(all, run)
    }

    fn or_sampled<T>(
        &mut self,
        all: Outcome<Vec<(f64, T)>>,
        run: &mut Run<'_, Self, T>,
    ) -> Outcome<(Vec<(f64, T)>, bool)> {
        if is_countless(&all) { Ok((self.follow(Trail::sampled(), run)?, false)) } else { Ok((all?, true)) }
    }

    fn follow<T>(&mut self, trail: Trail, run: &mut Run<'_, Self, T>) -> Outcome<Vec<(f64, T)>> {
        let most = if let Trail::Every { most, .. } = trail { most } else { usize::MAX };
        let outer = (self.trail.replace(trail), self.step.clone(), self.workspace.locals.len());
        let mut outcomes = Vec::new();
        let ending = loop {
            match (run(self), &mut self.trail) {
                (Err(error), _) => break Err(error),
                (Ok(result), Some(trail)) if outcomes.len() < most => {
                    outcomes.push((trail.share(), result));
                    if !trail.advance() {
                        break Ok(outcomes);
                    }
                }
                _ => break Err(Fault::Countless.into()),
            }
        };
        (self.trail, self.step) = (outer.0, outer.1);
        self.workspace.locals.truncate(outer.2);
        ending
    }
}

fn is_countless<T>(outcome: &Outcome<T>) -> bool {
    outcome.as_ref().is_err_and(|error| error.is(&Fault::Countless))
}
