//! Follows the slopes toward the aims, and learns from each step instead of measuring again.

use std::rc::Rc;

use super::slopes::{MOST_VARIABLES, PROBE, Slopes};
use super::stride::{Stride, plan, weigh_middles};
use super::trials::{Trial, Trials, Tried};

pub(super) const MOST_ECONOMISED: usize = 40;
const MOST_STEPS: usize = 60;

pub(super) fn descend(trials: &mut Trials, mut here: Rc<Trial>) -> Tried<()> {
    if trials.rulers.len() > MOST_VARIABLES {
        return Ok(());
    }
    let (mut width, is_thorough) = (PROBE, trials.task.is_retry && trials.rulers.len() > 1);
    while !trials.is_on_aim(&trials.best) {
        let (before, gaps) = (trials.cost(&here), here.gaps());
        let mut slopes = Slopes::measure(trials, &here, width)?;
        here = follow(trials, here, &mut slopes, width)?;
        trials.slopes = Some(slopes);
        if trials.best.gaps() < here.gaps() {
            // A probe found values where there were none.
            here = Rc::clone(&trials.best);
        }
        let is_promising = here.gaps() < gaps || trials.cost(&here) < 0.8 * before;
        match (trials.is_costly, is_promising) {
            (true, _) if trials.is_met(&trials.best) && (!is_thorough || trials.is_clear(&trials.best)) => {
                break;
            }
            (_, true) => {}
            // A variable that works in stairs, such as a price, may show no slope nearby.
            (true, false) if is_thorough && width == PROBE => width *= 3.0,
            // Near a bend, a wide probe misleads. In a simulation, a narrow one would only measure noise.
            (false, false) if width > PROBE / 30.0 => width /= 8.0,
            _ => break,
        }
    }
    Ok(())
}

/// The first answer is rarely the smallest change, so this slides along the answers toward the start.
pub(super) fn economise(trials: &mut Trials) -> Tried<()> {
    for _ in 0..4 {
        let found = Rc::clone(&trials.best);
        let (change, free) = (trials.change(&found), trials.is_held.iter().filter(|it| !**it).count());
        if !(2..=MOST_ECONOMISED).contains(&free) || change == 0.0 || !trials.is_on_aim(&found) {
            break;
        }
        let Some(mut slopes) =
            Slopes::near(trials, &found, if trials.is_costly { PROBE } else { PROBE / 2.0 })?
        else {
            break;
        };
        let mut here = Rc::clone(&found);
        for step in 0..5 {
            weigh_middles(trials, &here, &slopes);
            let moves = plan(trials, &here, &slopes, 1.0).moves;
            let planned =
                trials.moves(&trials.start, &here).into_iter().zip(&moves).map(|(so_far, by)| so_far + by);
            // A simulation is not spent on a small saving.
            if trials.is_costly && step == 0 && planned.fold(0.0, libm::hypot) > 0.95 * change {
                break;
            }
            let next = trials.moved(&here, moves.into_iter().enumerate())?;
            slopes.learn(trials, &here, &next, PROBE);
            here = next;
            if trials.is_on_aim(&here) {
                break;
            }
        }
        trials.slopes = Some(slopes);
        if trials.change(&trials.best) >= 0.99 * change {
            break;
        }
    }
    Ok(())
}

/// Goes on for as long as the slopes serve.
pub(super) fn follow(trials: &mut Trials, mut here: Rc<Trial>, slopes: &mut Slopes, width: f64) -> Tried {
    let (mut reach, mut failures) = (1.0, 0);
    for _ in 0..MOST_STEPS {
        weigh_middles(trials, &here, slopes);
        let cost = trials.cost(&here);
        let Stride { moves, gain, .. } = plan(trials, &here, slopes, reach);
        if trials.is_on_aim(&trials.best) || failures >= 3 || gain <= cost * 1e-5 {
            break;
        }
        let next = past_plateau(trials, &here, &moves)?;
        let length = trials.moves(&here, &next).into_iter().map(f64::abs).fold(0.0, f64::max);
        if length == 0.0 {
            break;
        }
        slopes.learn(trials, &here, &next, width);
        let is_better = trials.is_better(&next, &here) && !next.is_level_with(&here);
        match is_better && cost - trials.cost(&next) > 0.3 * gain {
            true => (reach, failures) = (f64::max(reach, 2.0 * length), 0),
            false => (reach, failures) = (length * if is_better { 1.0 } else { 0.5 }, failures + 1),
        }
        if is_better {
            here = next;
        }
    }
    Ok(here)
}

/// A step that changes nothing fell short of the next stair, so it is doubled.
fn past_plateau(trials: &mut Trials, here: &Trial, moves: &[f64]) -> Tried {
    let is_met = trials.is_met(here);
    let mut times = |factor: f64| trials.moved(here, moves.iter().map(|by| by * factor).enumerate());
    let mut next = times(1.0)?;
    for factor in [2.0, 4.0, 8.0].into_iter().take(if is_met { 1 } else { 3 }) {
        if next.is_level_with(here) {
            next = times(factor)?;
        }
    }
    Ok(next)
}
