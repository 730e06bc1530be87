//! How often the solver restores a sample's targets after three of their inputs were knocked off.

use prumo_analysis::{Input, Preferences, Status, Variable, Watch, judge, solve, what_if};
use prumo_model::{Project, Target};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::Fallible;
use crate::measure::Size;
use crate::samples::{goals, samples};

const ROUNDS: usize = 20;
/// A draw that breaks no target would be a free success, so it is drawn again, up to so many times.
const DRAWS: usize = 200;

/// As `prumo check` would say.
fn holds(project: &Project) -> bool {
    project.targets().all(|target| !matches!(judge(project, target).status, Status::Missed | Status::Error))
}

/// For each target, the numbers that it depends on.
fn inputs_of_targets(sample: &Project) -> Vec<Vec<Variable>> {
    let is_number = |it: &Variable| matches!(it.input, Input::Number(_)) && it.start != 0.0;
    let behind =
        |target: &Target| Variable::behind(sample, target.id).into_iter().filter(is_number).collect();
    sample.targets().map(behind).filter(|it: &Vec<_>| !it.is_empty()).collect()
}

/// Each input is of a target drawn first, or a journey's thousand cells would crowd out all the others.
fn detune(
    sample: &Project,
    pools: &[Vec<Variable>],
    random: &mut StdRng,
) -> Option<(Project, Vec<Variable>)> {
    for _ in 0..DRAWS {
        let three: Vec<Variable> =
            (0..3).filter_map(|_| pools.choose(random)?.choose(random).cloned()).collect();
        if (1..three.len()).any(|at| three[..at].iter().any(|it| it.input == three[at].input)) {
            continue;
        }
        let values: Vec<f64> =
            three.iter().map(|it| it.allow(it.start * random.random_range(0.7..1.4))).collect();
        if let Some(detuned) = what_if(sample, &three, &values).filter(|it| !holds(it)) {
            let moved = three.into_iter().filter_map(|it| Variable::new(&detuned, it.input));
            let moved = moved.map(Variable::kept_positive).collect();
            return Some((detuned, moved));
        }
    }
    None
}

/// What a designer might do by hand: each input alone, up and down in steps of a tenth.
fn is_restored_by_hand(project: &Project, variables: &[Variable]) -> bool {
    [0.9, 1.1, 0.8, 1.2, 0.7, 1.3, 1.4].into_iter().any(|factor| {
        let tried = |one: &[Variable]| what_if(project, one, &[one[0].allow(one[0].start * factor)]);
        variables.chunks(1).filter_map(tried).any(|it| holds(&it))
    })
}

fn describe(project: &Project, variable: &Variable) -> String {
    match &variable.input {
        Input::Number(slot) => format!("{}={}", project.reference(slot.id, &slot.field), variable.start),
        Input::Column(_) => String::new(),
    }
}

/// It counts successes, so it has only one size.
pub fn run(size: Size) -> Fallible {
    if size.0 > 1 {
        return Ok(());
    }
    println!("Detuning: three inputs by 0.7 to 1.4 times, until a target is missed; restored of {ROUNDS}");
    // Each trial of a sample with matchups is a whole round robin, which would take too long here.
    'samples: for (name, sample) in samples()?.iter().filter(|it| !it.1.has_searches()) {
        let (pools, mut random) = (inputs_of_targets(sample), StdRng::seed_from_u64(8));
        let (mut solved, mut by_hand, mut trials) = (0, 0, 0);
        for _ in 0..ROUNDS {
            let Some((detuned, variables)) = detune(sample, &pools, &mut random) else {
                println!("  {name:<16} no such change was found");
                continue 'samples;
            };
            let solution =
                solve(&detuned, &variables, &goals(&detuned), Preferences::default(), &Watch::default());
            trials += solution.trials;
            if what_if(&detuned, &variables, &solution.values).is_some_and(|it| holds(&it)) {
                solved += 1;
            } else {
                let inputs: Vec<String> = variables.iter().map(|it| describe(&detuned, it)).collect();
                println!("    not restored: {}", inputs.join(" "));
            }
            by_hand += usize::from(is_restored_by_hand(&detuned, &variables));
        }
        let trials = trials / ROUNDS;
        println!(
            "  {name:<16} {solved:>2}, in {trials} trials each; by one input in tenths (baseline) {by_hand}"
        );
    }
    Ok(())
}
