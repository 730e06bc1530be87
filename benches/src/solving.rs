//! The solver's speed, each case beside the bisection that a spreadsheet's Goal Seek would do.

use prumo_analysis::{Goal, Input, Variable, Watch, solve, what_if};
use prumo_model::Project;

use crate::Fallible;
use crate::detuning::samples;
use crate::measure::{median, set};

fn variable(project: &Project, reference: &str) -> Fallible<Variable> {
    Ok(Variable::new(project, Input::Number(project.slot(reference)?)).ok_or("not a number")?)
}

fn number(project: &Project, formula: &str) -> Fallible<f64> {
    Ok(project.evaluate(formula)?.number().ok_or("not a number")?)
}

/// The value between two ends at which a rising `measure` is within `tolerance` of `wanted`, as a share of it.
fn bisect(
    (mut low, mut high): (f64, f64),
    (wanted, tolerance): (f64, f64),
    mut measure: impl FnMut(f64) -> Fallible<f64>,
) -> Fallible<f64> {
    for _ in 0..40 {
        let middle = low.midpoint(high);
        match measure(middle)? / wanted - 1.0 {
            off if off.abs() <= tolerance => return Ok(middle),
            off if off < 0.0 => low = middle,
            _ => high = middle,
        }
    }
    Ok(low)
}

/// The project at the answer, which must be one.
fn solved(project: &Project, variables: &[Variable], goals: &[Goal]) -> Fallible<(Project, usize)> {
    let solution = solve(project, variables, goals, &Watch::default());
    let after = what_if(project, variables, &solution.values).filter(|_| solution.solved);
    Ok((after.ok_or_else(|| format!("not solved: {:?}", solution.obstacles))?, solution.trials))
}

fn milestones(starter: &Project) -> Fallible {
    let (early, late) = ("xp.hours_to(10)", "xp.hours_to(50)");
    let variables = [variable(starter, "xp.base")?, variable(starter, "xp.growth")?];
    let goals = [Goal::equal_to(starter, early, 1.0)?, Goal::equal_to(starter, late, 40.0)?];
    median("two curve parameters to two milestones", 21, |_| solved(starter, &variables, &goals).map(drop))?;
    median("  by one bisection inside another (baseline)", 21, |_| {
        let hours = |growth: f64| {
            let project = set(starter, "xp.growth", growth)?.project;
            let base = bisect((10.0, 5000.0), (1.0, 0.001), |base| {
                number(&set(&project, "xp.base", base)?.project, early)
            })?;
            number(&set(&project, "xp.base", base)?.project, late)
        };
        bisect((1.0, 1.5), (40.0, 0.001), hours).map(drop)
    })?;
    Ok(())
}

pub fn run() -> Fallible {
    println!("Solving");
    let starter = samples()?.into_iter().find(|(name, _)| name == "starter").ok_or("no starter")?.1;
    milestones(&starter)
}
