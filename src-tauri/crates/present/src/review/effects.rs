//! What did the changes do to the targets and the scenarios?

use prumo_analysis::{Measure, Noise, paired_noise};
use prumo_formula::{Arithmetic, Error, name};
use prumo_merge::changes;
use prumo_model::{Id, Outcome, Project, Scenario};
use prumo_sim::Simulator;
use prumo_words::{Words, listed, title};
use serde::Serialize;
use ts_rs::TS;

use super::compare::reviewed;
use super::counterpart;
use super::typed::Sides;
use crate::show::shown;
use crate::{Answer, Caveat, Failure, Shown, Standing, Status, TargetView};

/// What did it do?
#[derive(Clone, Debug, Serialize, TS)]
pub struct Effects {
    pub summary: String,
    /// Those that moved come first.
    pub targets: Vec<Shift>,
    /// Those with a result that differs.
    pub scenarios: Vec<ScenarioShifts>,
    /// Some difference is too small to tell at this many runs.
    pub needs_runs: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ScenarioShifts {
    pub title: String,
    pub moves: Vec<Shift>,
    /// What cut its results short, in either version.
    pub caveats: Vec<String>,
}

/// A target or a scenario's result, before and after.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Shift {
    pub name: String,
    /// Null where that version has no such target.
    pub old: Option<Standing>,
    pub new: Option<Standing>,
    pub goal: String,
    /// "Up 6.2 h. No longer holds."
    pub finding: String,
    /// By more than noise, or in its goal or its status.
    pub has_moved: bool,
    pub is_noise: bool,
}

fn noise(old: Measure<'_>, new: Measure<'_>) -> Answer<Noise> {
    paired_noise(old, new)
        .map_err(|error| if error.is_unsimulated() { Failure::outdated() } else { error.into() })
}

/// With so many times the runs.
pub fn longer(project: &Project, factor: f64) -> Project {
    Simulator::vary(project, |it| it.effort.runs *= factor)
}

/// The two numbers, if they differ.
fn moved(old: &Shown, new: &Shown) -> Option<(f64, f64)> {
    old.number().zip(new.number()).filter(|(from, to)| !Arithmetic::Paper.equal(*from, *to))
}

/// "Up 6.2 h."
fn shift(words: Words, difference: f64, unit: &str, noise: Option<Noise>) -> String {
    let (way, gap) = (if difference > 0.0 { "Up" } else { "Down" }, words.gap(difference, unit));
    match noise {
        Some(Noise { explains_it: true, .. }) => {
            format!("{way} {gap}, which is too small to tell at this many runs.")
        }
        Some(Noise { margin, .. }) if margin.is_infinite() => {
            format!("{way} {gap}, and perhaps by much more.")
        }
        Some(Noise { margin, .. }) if margin > difference.abs() / 20.0 => {
            format!(
                "{way} {}, give or take {}.",
                words.rough_gap(difference, unit),
                words.rough_gap(margin, unit)
            )
        }
        _ => format!("{way} {gap}."),
    }
}

/// For a target on every row, that of the row that is worst off.
fn value_of(project: &Project, view: &TargetView) -> Outcome {
    let gone = || Error::new("The target is gone.");
    let target = view.id.parse().ok().and_then(|id| project.target(id)).ok_or_else(gone)?;
    match view.rows.as_ref().zip(project.target_table(target)) {
        Some((rows, table)) => {
            let table = table?;
            project.value_in_row(target, table, table.row_keyed(&rows.worst).ok_or_else(gone)?)
        }
        None => project.value_of(target.id),
    }
}

fn turn(old: Status, new: Status) -> Option<&'static str> {
    (old != new).then_some(match (old, new) {
        (_, Status::Met) => "Now holds.",
        (_, Status::Error) => "Can no longer be worked out.",
        (_, Status::Unsure) => "Now unsure.",
        (Status::Met, _) => "No longer holds.",
        _ => "Does not hold.",
    })
}

impl Sides<'_> {
    fn target(&self, old: &TargetView, new: &TargetView) -> Answer<Shift> {
        let (words, mut said, mut is_noise) = (self.words, Vec::new(), false);
        let (mut before, mut after) = (old.standing(), new.standing());
        // Where one side was run longer to settle its verdict, so is the other.
        let [earlier, later] = [self.old, self.new].map(|it| longer(it, old.effort.max(new.effort)));
        let value = |project: &Project, view: &TargetView| match old.effort == new.effort {
            true => view.value.clone(),
            false => shown(project, &value_of(project, view)),
        };
        let (was, is) = (value(&earlier, old), value(&later, new));
        if let Some((from, to)) = moved(&was, &is) {
            let test = || noise((&earlier, &|it| value_of(it, old)), (&later, &|it| value_of(it, new)));
            let noise = old.interval.or(new.interval).map(|_| test()).transpose()?;
            is_noise = noise.is_some_and(|it| it.explains_it);
            said.push(shift(words, to - from, &new.unit, noise));
            let others = |other| [other].into_iter().chain(new.min).chain(new.max);
            (before.value, after.value) =
                (words.apart(from, others(to), &old.unit), words.apart(to, others(from), &new.unit));
        } else if before.value != after.value && old.status == new.status {
            said.push("Changed.".to_owned());
        }
        let held = |it: &TargetView| it.rows.as_ref().map(|rows| (rows.held, rows.count));
        if let Some(((was, of), (now, all))) = held(old).zip(held(new)).filter(|(old, new)| old != new) {
            said.push(format!("Holds for {now} of {all} rows, and held for {was} of {of}."));
        }
        said.extend(((old.min, old.max) != (new.min, new.max)).then(|| match old.goal(words) {
            goal if goal.is_empty() => "It had no goal.".to_owned(),
            goal => format!("The goal was {goal}."),
        }));
        said.extend(turn(old.status, new.status).map(str::to_owned));
        let has_moved = said.len() > usize::from(is_noise);
        said.extend(new.caveats.iter().filter(|_| has_moved).map(|it| it.message.clone()));
        Ok(Shift {
            name: new.name.clone(),
            old: Some(before),
            new: Some(after),
            goal: new.goal(words),
            has_moved,
            is_noise,
            finding: if said.is_empty() { "The same.".to_owned() } else { said.join(" ") },
        })
    }

    fn lone_target(&self, target: &TargetView, is_new: bool) -> Shift {
        let standing = target.standing();
        let (old, new, finding) = if is_new {
            (None, Some(standing), "A new target.")
        } else {
            (Some(standing), None, "No longer a target.")
        };
        let (name, goal, finding) = (target.name.clone(), target.goal(self.words), finding.to_owned());
        Shift { name, old, new, goal, finding, has_moved: true, is_noise: false }
    }

    /// None if nothing that it reads differs, which needs no run to tell.
    fn scenario(&self, scenario: &Scenario) -> Answer<Option<ScenarioShifts>> {
        let was = counterpart(scenario.id, self.new, self.old).and_then(|id| self.old.scenario(id));
        let differs = |was: &&Scenario| self.old.fingerprint(was.id) != self.new.fingerprint(scenario.id);
        let Some(was) = was.filter(differs) else { return Ok(None) };
        let (mut moves, mut caveats) = (Vec::new(), Vec::new());
        let results =
            scenario.engine().results.iter().filter(|it| it.parameters.is_empty() && it.name != "runs");
        let recorded =
            self.new.record_names(scenario).into_iter().filter(|it| self.old.record_names(was).contains(it));
        for (result, label, unit) in
            results.map(|it| (it.name, it.label, it.unit)).chain(recorded.map(|it| (it, it, "")))
        {
            let read = |id: Id| {
                move |project: &Project| {
                    project.evaluate(&format!(
                        "{}.{}",
                        name::quote(project.name_of(id).unwrap_or_default()),
                        name::quote_member(result)
                    ))
                }
            };
            let [old, new] = [(self.old, was.id), (self.new, scenario.id)].map(|(project, id)| {
                let measured = Simulator::measure(project, &read(id));
                caveats.extend(measured.caveats);
                measured.value
            });
            if [&old, &new].iter().any(|it| it.as_ref().is_err_and(Error::is_unsimulated)) {
                return Err(Failure::outdated());
            }
            let (old, new, words) = (shown(self.old, &old), shown(self.new, &new), self.words);
            let (values, noise, finding) = match moved(&old, &new) {
                Some((from, to)) => {
                    let noise = Some(noise((self.old, &read(was.id)), (self.new, &read(scenario.id)))?);
                    (
                        [words.apart(from, [to], unit), words.apart(to, [from], unit)],
                        noise,
                        shift(words, to - from, unit, noise),
                    )
                }
                None if old.number().is_some() == new.number().is_some() => continue,
                None => ([old.text(words, unit), new.text(words, unit)], None, "Changed.".to_owned()),
            };
            let [old, new] = values.map(|value| Some(Standing { value, status: None }));
            let is_noise = noise.is_some_and(|it| it.explains_it);
            moves.push(Shift {
                name: label.to_owned(),
                old,
                new,
                goal: String::new(),
                finding,
                has_moved: !is_noise,
                is_noise,
            });
        }
        let caveats = prumo_sim::Caveat::worst_of(&[(None, &caveats[..])]);
        let caveats = caveats.iter().map(|it| Caveat::from(it).message).collect();
        Ok((!moves.is_empty()).then(|| ScenarioShifts { title: title(&scenario.name), moves, caveats }))
    }
}

fn summary(words: Words, typed: usize, targets: &[Shift]) -> Vec<String> {
    if typed == 0 {
        return vec!["Nothing in the design differs.".to_owned()];
    }
    let opening = format!("{} typed in", words.counted(typed as f64, "change"));
    let mut said = vec![match targets.iter().filter(|it| it.has_moved).count() {
        _ if targets.is_empty() => format!("{opening}."),
        0 if targets.iter().any(|it| it.is_noise) => format!("{opening}, and no target clearly moved."),
        0 => format!("{opening}, and no target moved."),
        moved => {
            format!("{opening}, and {moved} of {} moved.", words.counted(targets.len() as f64, "target"))
        }
    }];
    said.extend(match targets.iter().filter(|it| !it.has_moved && it.is_noise).count() {
        0 => None,
        1 => Some("The change in 1 target is too small to tell at this many runs.".to_owned()),
        count => Some(format!("The changes in {count} targets are too small to tell at this many runs.")),
    });
    let turns = [(Status::Met, Status::Missed, "no longer hold"), (Status::Missed, Status::Met, "now hold")];
    for (from, to, verb) in turns {
        let has_turned = |it: &&Shift| it.old.iter().chain(&it.new).filter_map(|it| it.status).eq([from, to]);
        let names: Vec<String> =
            targets.iter().filter(has_turned).map(|it| format!("“{}”", it.name)).collect();
        said.extend(
            (!names.is_empty())
                .then(|| format!("{} {verb}{}.", listed(&names, 3), if names.len() == 1 { "s" } else { "" })),
        );
    }
    said
}

/// `judged` has the targets of the old version and of the new. `on_scenario` is called before each scenario is compared.
pub fn effects(sides: &Sides<'_>, judged: [Vec<TargetView>; 2], on_scenario: &dyn Fn()) -> Answer<Effects> {
    let ([mut before, after], mut targets) = (judged, Vec::new());
    for target in after {
        let was = counterpart(target.id.parse()?, sides.new, sides.old).map(|id| id.to_string());
        targets.push(match before.iter().position(|it| Some(&it.id) == was.as_ref()) {
            Some(at) => sides.target(&before.remove(at), &target)?,
            None => sides.lone_target(&target, true),
        });
    }
    targets.extend(before.iter().map(|it| sides.lone_target(it, false)));
    targets.sort_by_key(|it| (!it.has_moved, !it.is_noise));

    let changes = changes(sides.old, sides.new);
    let mut summary = summary(sides.words, reviewed(sides, &changes).len(), &targets);
    let observations =
        |it: &Project| it.tables().filter(|it| it.observed).map(|it| it.row_count()).sum::<usize>();
    summary.extend(match observations(sides.new).saturating_sub(observations(sides.old)) {
        0 => changes.iter().any(|it| sides.is_observed(it)).then(|| "The playtest data differs.".to_owned()),
        more => Some(format!("The playtest data has {}.", sides.words.counted(more as f64, "more row"))),
    });
    let scenarios: Vec<ScenarioShifts> = sides
        .new
        .scenarios()
        .inspect(|_| on_scenario())
        .filter_map(|it| sides.scenario(it).transpose())
        .collect::<Answer<_>>()?;
    let needs_runs = targets.iter().chain(scenarios.iter().flat_map(|it| &it.moves)).any(|it| it.is_noise);
    Ok(Effects { summary: summary.join(" "), targets, scenarios, needs_runs })
}
