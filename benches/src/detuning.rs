//! How often the solver restores a sample's targets after three of their inputs were knocked off.

use std::path::Path;
use std::time::Instant;

use prumo_analysis::{Goal, Input, Status, Variable, Watch, judge, solve, what_if};
use prumo_model::Project;
use prumo_sim::Lab;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::Fallible;

const ROUNDS: usize = 20;
/// A draw that breaks no target would be a free success, so it is drawn again, up to so many times.
const DRAWS: usize = 200;

pub fn samples() -> Fallible<Vec<(String, Project)>> {
    let mut samples = Vec::new();
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("../data").read_dir()? {
        let folder = entry?.path();
        if let (true, Some(name)) = (folder.is_dir(), folder.file_name()) {
            samples.push((
                name.display().to_string(),
                Lab::default().attach(&Project::new(prumo_store::text::pack(&folder)?)),
            ));
        }
    }
    samples.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(samples)
}

/// As `prumo check` would say.
pub fn holds(project: &Project) -> bool {
    project.targets().all(|target| !matches!(judge(project, target).status, Status::Missed | Status::Error))
}

pub fn goals(project: &Project) -> Vec<Goal> {
    project.targets().flat_map(|target| Goal::of_target(project, target)).collect()
}

fn detune(sample: &Project, pool: &[Variable], random: &mut StdRng) -> Fallible<(Project, Vec<Input>)> {
    for _ in 0..DRAWS {
        let three: Vec<Variable> = pool.sample(random, 3).cloned().collect();
        let values: Vec<f64> =
            three.iter().map(|it| it.allow(it.start * random.random_range(0.7..1.4))).collect();
        if let Some(detuned) = what_if(sample, &three, &values).filter(|it| !holds(it)) {
            return Ok((detuned, three.into_iter().map(|it| it.input).collect()));
        }
    }
    Err("no detuning breaks a target".into())
}

/// The project after solving for the inputs together, and the trials that it took.
fn restore(project: &Project, inputs: &[Input]) -> (Project, usize) {
    let variables = inputs.iter().filter_map(|input| Variable::new(project, input.clone()));
    let variables: Vec<Variable> = variables.map(Variable::kept_positive).collect();
    let solution = solve(project, &variables, &goals(project), &Watch::default());
    (what_if(project, &variables, &solution.values).unwrap_or_else(|| project.clone()), solution.trials)
}

/// `wanted` may name samples.
pub fn run(wanted: &[String]) -> Fallible {
    println!("Detuning: three inputs by 0.7 to 1.4 times, until a target is missed; restored of {ROUNDS}");
    let samples = samples()?;
    let is_any_named = samples.iter().any(|(name, _)| wanted.contains(name));
    for (name, sample) in samples.iter().filter(|(name, _)| !is_any_named || wanted.contains(name)) {
        let mut pool: Vec<Variable> = Vec::new();
        for variable in sample.targets().flat_map(|target| Variable::behind(sample, target.id)) {
            let is_number = matches!(variable.input, Input::Number(_)) && variable.start != 0.0;
            if is_number && pool.iter().all(|it| it.input != variable.input) {
                pool.push(variable);
            }
        }
        let mut random = StdRng::seed_from_u64(8);
        let (mut together, mut singly, mut trials, mut seconds) = (0, 0, 0, 0.0);
        for _ in 0..ROUNDS {
            let (detuned, inputs) = detune(sample, &pool, &mut random)?;
            let start = Instant::now();
            let (restored, count) = restore(&detuned, &inputs);
            (trials, seconds) = (trials + count, seconds + start.elapsed().as_secs_f64());
            if holds(&restored) {
                together += 1;
            } else {
                let slots = inputs
                    .iter()
                    .filter_map(|it| if let Input::Number(slot) = it { Some(slot) } else { None });
                let named = slots
                    .map(|it| format!("{}={:?}", detuned.reference(it.id, &it.field), detuned.number_in(it)));
                println!("    not restored: {}", named.collect::<Vec<_>>().join(" "));
            }
            singly += usize::from(inputs.chunks(1).any(|input| holds(&restore(&detuned, input).0)));
        }
        let (trials, seconds) = (trials / ROUNDS, seconds / ROUNDS as f64);
        println!(
            "  {name:<16} {together:>2}, in {trials} trials and {seconds:.3} s each; by any one input alone (baseline) {singly}"
        );
    }
    Ok(())
}
