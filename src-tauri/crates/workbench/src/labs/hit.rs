//! The hit lab: one unit on another, by one rule.

use prumo_engines::combat::declaration::MAX_HP;
use prumo_engines::combat::{Hit, Kills, StatPoint, Trial};
use prumo_formula::name;
use prumo_model::{Explanation, Project};
use prumo_sim::{Effort, Growth, ScenarioVariant, Setup};

use super::choices::strike;
use super::{is_percent, row_with_id};
use crate::api::{
    self, Failure, Fighter, HitBreakpoint, HitChoices, HitQuery, HitStepsQuery, HitSweep, HitSweepQuery,
    HitView, LabAxis, LabFigure, LabMarks, LabPicture, LabPoint, Shown, UnitStat,
};
use crate::scenarios::study::RunContext;
use crate::{Answer, Workbench};
use prumo_present::explain::explanation;
use prumo_present::show::require;

fn figure(label: &str, value: f64, unit: &str) -> LabFigure {
    LabFigure { label: label.into(), value: Shown::Number { value }, unit: unit.into() }
}

fn stats(project: &Project, trial: &Trial<'_>, hit: &Hit, unit: usize) -> Vec<UnitStat> {
    let part = &trial.units()[unit];
    let hp = part.name_for(project, &MAX_HP).unwrap_or_default();
    let reads_hp = unit == 1 || ["hp", "max_hp", "hp_share"].iter().any(|it| hit.has_read(unit, it));
    let stat = |(name, value): (String, f64)| UnitStat {
        is_read: if name::same(&name, hp) { reads_hp } else { hit.has_read(unit, &name) },
        percent: is_percent(project, &name),
        name,
        value,
    };
    let mut stats: Vec<UnitStat> =
        prumo_engines::combat::stats(part, project).into_iter().map(stat).collect();
    stats.sort_by_key(|stat| !stat.is_read);
    stats
}

fn kill_picture(kills: &Kills) -> LabPicture {
    // From the last count that hardly ever kills, to the first that nearly always does.
    let first = kills.hits_for(1e-4).filter(|hits| *hits > 12).map_or(0, |hits| hits - 2);
    let counts = (1..).zip(&kills.within).take(kills.hits_for(0.9999).unwrap_or(usize::MAX)).skip(first);
    let amounts: Vec<(f64, f64)> = counts.map(|(hits, share)| (f64::from(hits), *share)).collect();
    let mut picture = LabPicture::distribution("Chance to kill", "Hits", "Killed by then", &amounts);
    if amounts.len() > 40 {
        let points = amounts.iter().map(|&(x, y)| LabPoint { x, y, ..LabPoint::default() }).collect();
        picture.marks = LabMarks::Line { points, range: String::new(), now: None };
    }
    picture
}

impl Workbench {
    fn trial<T>(
        &self,
        (id, choices): (&str, &HitChoices),
        work: impl FnOnce(&RunContext<'_>, &mut Trial<'_>) -> Answer<T>,
    ) -> Answer<T> {
        self.study(id, |bench| {
            let (project, study) = (bench.project, bench.own());
            let unit = |it: &Fighter| row_with_id(project, &it.row).map(|row| (row, it.level));
            let units = [unit(&choices.attacker)?, unit(&choices.defender)?];
            work(bench, &mut Trial::new(bench.setup(&study)?, units, strike(project, &choices.strike)?)?)
        })
    }

    pub fn hit(&self, HitQuery { id, choices }: HitQuery) -> Answer<HitView> {
        self.trial((&id, &choices), |bench, trial| {
            let hit = trial.hit()?;
            let (damage, healing) = (Hit::mean(&hit.damage), Hit::mean(&hit.healing));
            let (noun, amounts) = if damage == 0.0 && healing > 0.0 {
                ("Healing", &hit.healing)
            } else {
                ("Damage", &hit.damage)
            };
            let kills = (damage > 0.0).then(|| trial.kills()).transpose()?;
            let mut figures =
                vec![figure(&format!("Average {}", noun.to_lowercase()), Hit::mean(amounts), "")];
            if let [(least, _), .., (most, _)] = amounts[..] {
                figures.extend([figure("Least", least, ""), figure("Most", most, "")]);
            }
            let shares = [("Critical", hit.critical), ("Missed", hit.missed)];
            figures.extend(
                shares.iter().filter(|it| it.1 > 0.0).map(|(label, share)| figure(label, *share, "%")),
            );
            figures.extend(kills.as_ref().and_then(Kills::mean).map(|it| figure("Hits to kill", it, "")));
            let notes = [
                (
                    hit.puts_on_effects,
                    "This hit can put on effects. Hits to kill leaves them out, and a fight does not.",
                ),
                (
                    kills.as_ref().is_some_and(|it| it.mean().is_none()),
                    "The defender may outlast 500 hits, which is as far as they are counted.",
                ),
            ];
            Ok(HitView {
                stats: [0, 1].map(|unit| stats(bench.project, trial, &hit, unit)),
                figures,
                amounts: LabPicture::distribution(
                    &format!("{noun} of one hit"),
                    noun,
                    "Share of hits",
                    amounts,
                ),
                is_exact: hit.is_exact && kills.as_ref().is_none_or(|it| it.is_exact),
                kills: kills.as_ref().map(kill_picture),
                notes: notes.iter().filter(|it| it.0).map(|it| it.1.to_owned()).collect(),
            })
        })
    }

    pub(crate) fn hit_steps(&self, query: HitStepsQuery) -> Answer<api::Explanation> {
        self.trial((&query.id, &query.choices), |bench, trial| {
            Ok(explanation(bench.project, trial.example(query.roll.into())?))
        })
    }

    pub(crate) fn hit_sweep(&self, query: HitSweepQuery) -> Answer<HitSweep> {
        let HitSweepQuery { id, choices, of_defender, stat, from, to } = query;
        self.trial((&id, &choices), |bench, trial| {
            let unit = usize::from(of_defender);
            let label = format!("{stat} of {}", trial.units()[unit].name);
            let hit = trial.hit()?;
            let heals = Hit::mean(&hit.damage) == 0.0 && Hit::mean(&hit.healing) > 0.0;
            let sweep = trial.sweep(unit, &stat, [from, to], &bench.lab.control)?;
            let picture = |y: &str, range: &str, point: &dyn Fn(&StatPoint) -> Option<LabPoint>| LabPicture {
                title: y.into(),
                x: LabAxis::new(label.as_str(), if is_percent(bench.project, &stat) { "%" } else { "" }),
                y: LabAxis::new(y, ""),
                marks: LabMarks::Line {
                    points: sweep.points.iter().filter_map(point).collect(),
                    range: range.into(),
                    now: Some(sweep.present),
                },
            };
            let range = if sweep.points.iter().any(|it| it.least < it.most) { "Least to most" } else { "" };
            let damage = picture(if heals { "Healing" } else { "Damage" }, range, &|it| {
                Some(LabPoint {
                    x: it.value,
                    y: it.mean,
                    ends: Some((it.least, it.most)),
                    ..LabPoint::default()
                })
            });
            // Near no damage the count runs away, which would flatten the steps that matter.
            let now = sweep.points.iter().find(|it| it.value == sweep.present).and_then(|it| it.hits);
            let hits = picture("Hits to kill", "", &|it| {
                let hits = it.hits.filter(|hits| now.is_none_or(|now| *hits <= 4 * now + 4))?;
                Some(LabPoint { x: it.value, y: hits as f64, ..LabPoint::default() })
            });
            let count = |hits: Option<usize>| hits.map(|it| it as u32);
            let breakpoints = sweep.breakpoints.iter();
            Ok(HitSweep {
                damage,
                hits: sweep.points.iter().any(|it| it.hits.is_some()).then_some(hits),
                breakpoints: breakpoints
                    .map(|it| HitBreakpoint {
                        value: it.value,
                        before: count(it.before),
                        hits: count(it.hits),
                    })
                    .collect(),
                is_exact: sweep.is_exact,
            })
        })
    }
}

/// The step of the mapping that gives a stat, or else the row's own cell.
pub(crate) fn explain_stat(
    project: &Project,
    scenario: &str,
    unit: &Fighter,
    stat: &str,
) -> Answer<Explanation> {
    let (project, study) =
        (&project.simulated_by(None), ScenarioVariant::of(require(scenario, |id| project.scenario(id))?.id));
    let (row, growth) = (row_with_id(project, &unit.row)?, Growth { level: unit.level, ..Growth::default() });
    let mapped = Setup::new(project, &study, Effort::default())?.explain_mapping(row, &growth)?;
    let is_step = |line: &Explanation| line.formula.is_some() && name::same(&line.text, stat);
    if let Some(step) = mapped.and_then(|it| it.parts.into_iter().rfind(is_step)) {
        return Ok(step);
    }
    let (table, row) = project.row_of(row).ok_or_else(|| Failure::invalid("That row is gone."))?;
    Ok(match unit.level.filter(|_| name::same(stat, "level")) {
        Some(level) => Explanation {
            text: stat.into(),
            note: Some("chosen here".into()),
            ..project.explain(&prumo_formula::decimal_text(level))
        },
        None => project.explain_in_row(table, row, &name::quote(stat)),
    })
}
