//! Goes through every way that a formula's draws can fall, by running it once for each.

use arcstr::ArcStr;

use crate::draw::Draw;
use crate::limits;

#[derive(Clone, Debug)]
pub(crate) struct Fork {
    pub draw: Draw,
    pub step: Option<ArcStr>,
    pub outcome: usize,
}

#[derive(Debug)]
pub(crate) enum Trail {
    /// The draws of this run, of which `passed` have been made. It gives up beyond `most` outcomes.
    Every { forks: Vec<Fork>, passed: usize, most: usize },
    /// For draws that cannot be gone through: evenly spread samples, the same each time.
    Sample { index: usize, passed: usize },
}

/// Square roots of primes, whose multiples spread evenly and independently.
const STRIDES: [f64; 7] = [2.0, 3.0, 5.0, 7.0, 11.0, 13.0, 17.0];

impl Trail {
    pub fn every() -> Self {
        Self::up_to(limits::OUTCOMES)
    }

    pub fn up_to(most: usize) -> Self {
        Self::Every { forks: Vec::new(), passed: 0, most }
    }

    pub fn sampled() -> Self {
        Self::Sample { index: 0, passed: 0 }
    }

    /// `None` if the draw has too many outcomes to go through.
    pub fn draw(&mut self, draw: &Draw, step: Option<&ArcStr>) -> Option<f64> {
        match self {
            Self::Every { forks, passed, most } => {
                if *passed == forks.len() {
                    draw.count().filter(|count| count <= most)?;
                    forks.push(Fork {
                        draw: draw.clone(),
                        step: step.cloned(),
                        outcome: draw.possible_from(0)?,
                    });
                }
                *passed += 1;
                Some(forks[*passed - 1].outcome as f64)
            }
            Self::Sample { index, passed } => {
                let middle = *index as f64 + 0.5;
                let random = match passed.checked_sub(1).map(|earlier| STRIDES.get(earlier)) {
                    None => middle / limits::SAMPLES as f64,
                    Some(Some(stride)) => (middle * stride.sqrt()).fract(),
                    Some(None) => crate::Stream::new(*index as u64).keyed(*passed as u64).at(0),
                };
                *passed += 1;
                Some(draw.pick(random))
            }
        }
    }

    pub fn forks(&self) -> &[Fork] {
        if let Self::Every { forks, .. } = self { forks } else { &[] }
    }

    /// How likely the run that just ended is.
    pub fn share(&self) -> f64 {
        match self {
            Self::Every { forks, .. } => forks.iter().map(|fork| fork.draw.share(fork.outcome)).product(),
            Self::Sample { .. } => 1.0 / limits::SAMPLES as f64,
        }
    }

    /// Moves on to the next run, if there is one.
    pub fn advance(&mut self) -> bool {
        match self {
            Self::Every { forks, passed, .. } => {
                *passed = 0;
                while let Some(fork) = forks.pop() {
                    if let Some(outcome) = fork.draw.possible_from(fork.outcome + 1) {
                        forks.push(Fork { outcome, ..fork });
                        return true;
                    }
                }
                false
            }
            Self::Sample { index, passed } => {
                (*index, *passed) = (*index + 1, 0);
                *index < limits::SAMPLES
            }
        }
    }
}
