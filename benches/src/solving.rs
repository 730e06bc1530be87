//! The solver's speed, each case beside the bisection that a spreadsheet's Goal Seek would do.

use prumo_analysis::{Goal, Input, Preferences, Variable, Watch, solve, what_if};
use prumo_model::{Fields, Gap, Id, Kind, Project, Typing};
use prumo_sim::Simulator;

use crate::Fallible;
use crate::measure::{Size, median, set};
use crate::samples::{goals, sample};

const MONSTERS: usize = 83;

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
    let solution = solve(project, variables, goals, Preferences::default(), &Watch::default());
    let after = what_if(project, variables, &solution.values).filter(|_| solution.solved);
    Ok((after.ok_or_else(|| format!("not solved: {:?}", solution.obstacles))?, solution.trials))
}

/// A larger size has more levels.
fn milestones(starter: &Project, size: Size) -> Fallible {
    let (last, hours) = (50 * size.0, f64::from(40 * size.0));
    let starter = &set(starter, "xp.end_level", last.into())?.project;
    let (early, late) = ("xp.hours_to(10)", &format!("xp.hours_to({last})"));
    let variables = [variable(starter, "xp.base")?, variable(starter, "xp.growth")?];
    let goals = [Goal::equal_to(starter, early, 1.0)?, Goal::equal_to(starter, late, hours)?];
    median(&format!("two curve parameters to two milestones, {last} levels"), 21, |_| {
        solved(starter, &variables, &goals).map(drop)
    })?;
    median("  by one bisection inside another (baseline)", 21, |_| {
        let measure = |growth: f64| {
            let project = set(starter, "xp.growth", growth)?.project;
            let base = bisect((10.0, 5000.0), (1.0, 0.001), |base| {
                number(&set(&project, "xp.base", base)?.project, early)
            })?;
            number(&set(&project, "xp.base", base)?.project, late)
        };
        bisect((1.0, 1.5), (hours, 0.001), measure).map(drop)
    })?;
    Ok(())
}

/// Hits miss, vary and crit, so each fight is noisy. Each monster should last from 10 to 40 seconds.
fn bestiary(monsters: usize) -> Fallible<Project> {
    let empty = Project::default();
    let mut draft = empty.draft();
    let table = draft.add(Kind::Table, Id::PROJECT, None, "units", Fields::new())?;
    let mut columns = Vec::new();
    for name in ["hp", "power", "armor", "wanted"] {
        columns.push(draft.add(Kind::Column, table, None, name, Fields::new())?.to_string());
    }
    for (row, at) in draft.add_rows(table, Gap::Last, monsters + 1, None)?.into_iter().zip(0..) {
        let monster = [40 + at * 37 % 900, 2 + at % 7, at % 60, 10 + at * 7 % 31];
        for (column, cell) in columns.iter().zip(if at == 0 { [5000, 30, 20, 0] } else { monster }) {
            draft.set(row, column, cell)?;
        }
    }
    draft.add(Kind::Scenario, Id::PROJECT, None, "duel", Fields::new())?;
    draft.add(Kind::Target, Id::PROJECT, None, "length", Fields::new())?;
    let hit = "raw = attacker.power * uniform(0.8, 1.2) * if(chance(15%), 2, 1)
        if(chance(90%), floor(raw * 100 / (100 + defender.armor)), 0)";
    for (reference, text) in [
        ("duel.allies", "units[1]"),
        ("duel.enemies", "units[2]"),
        ("duel.hit", hit),
        ("duel.runs", "1000"),
        ("length.table", "units"),
        ("length.filter", "wanted > 0"),
        ("length.formula", "duel.against(this).seconds / wanted"),
        ("length.min", "0.95"),
        ("length.max", "1.05"),
    ] {
        let slot = draft.content().slot(reference)?;
        draft.enter(slot.id, &slot.field, text, Typing::Script)?;
    }
    Ok(draft.finish().project)
}

/// With nothing simulated yet.
fn cold(project: &Project) -> Project {
    Simulator::default().attach(project)
}

fn monsters(size: Size) -> Fallible {
    let monsters = MONSTERS * size.0 as usize;
    let project = bestiary(monsters)?;
    let mut variables = Variable::cells(&project, project.id_at("units.hp")?);
    variables.iter_mut().for_each(|hp| (hp.low, hp.step) = (1.0, Some(1.0)));
    let mut trials = 0;
    median(&format!("the HP of {monsters} monsters to their fight lengths"), 1, |_| {
        solved(&cold(&project), &variables, &goals(&project)).map(|(_, count)| trials = count)
    })?;
    println!("    {trials} trials of 1,000 fights; then judged, and confirmed on fresh seeds");
    median("  by a bisection for each, unconfirmed (baseline)", 1, |_| {
        let project = cold(&project);
        (2..=monsters + 1).try_for_each(|row| {
            let length = format!("duel.against(units[{row}]).seconds / units[{row}].wanted");
            let measure = |hp| number(&set(&project, &format!("units[{row}].hp"), hp)?.project, &length);
            bisect((1.0, 4000.0), (1.0, 0.0125), measure).map(drop)
        })
    })?;
    Ok(())
}

/// The targets are what other values give, give or take 5%, so there is an answer. A larger size has more players.
fn journey(starter: &Project, size: Size) -> Fallible {
    let players = f64::from(100 * size.0);
    let starter = &set(starter, "journey.runs", players)?.project;
    let others = [
        ("xp.base", 130.0),
        ("xp.growth", 1.105),
        ("monster_hp_scale", 1.2),
        ("hero_attack_interval", 1.3),
        ("gold_per_power", 16.0),
    ];
    let variables = others
        .iter()
        .map(|(it, _)| Ok(variable(starter, it)?.kept_positive()))
        .collect::<Fallible<Vec<_>>>()?;
    let other = what_if(starter, &variables, &others.map(|(_, value)| value)).ok_or("no other values")?;
    let (mut draft, mut targets) = (starter.draft(), Vec::new());
    for level in [5, 10, 20, 35, 50] {
        let formula = format!("journey.hours_to({level})");
        let hours = number(&other, &formula)?;
        let fields =
            [("formula", formula.into()), ("min", (hours * 0.95).into()), ("max", (hours * 1.05).into())];
        let fields = fields.into_iter().map(|(field, value)| (field.to_owned(), value)).collect();
        targets.push(draft.add(Kind::Target, Id::PROJECT, None, &format!("Benchmark {level}"), fields)?);
    }
    let project = draft.finish().project;
    let goals: Vec<Goal> = targets.iter().filter_map(|id| project.target(*id)).map(Goal::whole).collect();
    let mut trials = 0;
    median(&format!("five parameters to five journey targets, {players} players"), 1, |_| {
        solved(&cold(&project), &variables, &goals).map(|(_, count)| trials = count)
    })?;
    println!("    {trials} trials; then judged, and confirmed on fresh seeds");
    median("  one trial (baseline)", 3, |_| number(&cold(&project), "journey.hours_to(50)").map(drop))?;
    Ok(())
}

pub fn run(size: Size) -> Fallible {
    println!("Solving");
    let starter = sample("starter")?;
    milestones(&starter, size)?;
    journey(&starter, size)?;
    monsters(size)
}
