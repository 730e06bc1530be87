//! Names what was typed in order to have an effect, and has none.

use prumo_formula::{Outline, Program, Row, Value, name};
use prumo_model::engine::{MAPPING_INPUTS, Setting, SettingKind};
use prumo_model::{Column, Id, Place, Project, Scenario};
use prumo_present::Answer;
use prumo_present::report::{Action, Button};
use prumo_sim::{Growth, Outcome, ScenarioVariant, Simulator, did_you_mean};
use serde::Serialize;
use ts_rs::TS;

use super::edits::{button, hooks};
use super::links::{Link, Wiring};
use super::parts::Part;
use super::usual::kind;

/// For each scenario.
const MOST_FINDINGS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// The scenario cannot run.
    Error,
    /// Something has no effect, and could have none in any run.
    Warning,
    /// Something never happened in the runs that were made.
    Note,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub severity: Severity,
    pub place: Place,
    pub message: String,
    pub fixes: Vec<Button>,
}

impl Finding {
    pub(crate) fn warning(place: Place, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, place, message: message.into(), fixes: Vec::new() }
    }

    pub(crate) fn note(place: Place, message: impl Into<String>) -> Self {
        Self { severity: Severity::Note, ..Self::warning(place, message) }
    }
}

/// Its findings, and why it cannot run if it cannot. It makes a few runs, unless the simulator has them all.
pub fn findings(
    simulator: &Simulator,
    project: &Project,
    scenario: &Scenario,
) -> Answer<(Vec<Finding>, Outcome<()>)> {
    let (plain, hooks) = (&project.simulated_by(None), hooks(scenario)?);
    let wiring = Wiring::of(plain, scenario);
    let links: Vec<_> = wiring.parts.iter().flat_map(|part| wiring.links(part)).collect();
    let mut found: Vec<Finding> =
        links.iter().filter_map(|it| wiring.unread_column(it).or_else(|| wiring.undivided(it))).collect();
    found.extend(wiring.doubled(&links));
    found.extend(wiring.unknown_keys());
    let rules = scenario.engine().settings().filter(|it| plain.setting_applies(scenario, it.name));
    for rule in rules.filter(|it| matches!(it.kind, SettingKind::Rule { .. })) {
        found.extend(wiring.idle_steps(rule, hooks.unsigned));
    }
    found.extend(wiring.parts.iter().flat_map(|part| wiring.idle_mapping(part)));

    let own = ScenarioVariant::of(scenario.id);
    let has_many = wiring.setup.number("runs")? > hooks.runs;
    let few = if has_many { own.clone().with("runs", Value::Number(hooks.runs)) } else { own.clone() };
    let has_precision = wiring.setup.optional("precision")?.is_some();
    let few = if has_precision { few.with("precision", Value::Boolean(false)) } else { few };
    let results = match simulator.recalling().results(project, &own) {
        Err(error) if error.is_unsimulated() => simulator.results(project, &few),
        known => known,
    };
    let ran = results.and_then(|results| (hooks.check)(&wiring, &*results)).map(|more| found.extend(more));
    found.sort_by_key(|it| it.severity);
    found.truncate(MOST_FINDINGS);
    Ok((found, ran))
}

/// Whether anything that the fights read of a unit differs between two levels.
pub(crate) fn changes_with_level(wiring: &Wiring<'_>, row: Row, levels: [f64; 2]) -> Outcome<bool> {
    let is_level = |step: &str| name::same(step, MAPPING_INPUTS[0]);
    let [low, high] = levels
        .map(|level| wiring.setup.map_row(row, &Growth { level: Some(level), ..Growth::default() }, None));
    // A mapping that fails at some level reads it.
    let (Ok(low), Ok(high)) = (low, high) else { return Ok(true) };
    let skills = wiring.project.tables().filter(|it| !wiring.units().any(|unit| unit.table.id == it.id));
    let mut skills =
        skills.filter(|it| !wiring.parts.has(it, &MAPPING_INPUTS[..1])).filter_map(|it| wiring.mapping(it));
    Ok(low.steps.iter().zip(&high.steps).any(|(low, high)| low != high && !is_level(&low.0))
        || wiring.reach.reads_member(MAPPING_INPUTS[0], &|it| it != "enemy" && kind("unit").may_be(it))
        || skills.any(|it| it.reads_parameter(0)))
}

impl<'a> Wiring<'a> {
    /// Of a setting or a mapping, in the scenario that gives it.
    pub fn place_of(&self, field: &str) -> Place {
        let thing = self.project.giver(self.scenario(), field).unwrap_or(self.scenario()).id;
        Place { thing, column: None, row: None, level: None, label: self.project.reference(thing, field) }
    }

    /// Of a row, or of the cell that has one of some names.
    pub fn place_in(&self, row: Row, names: &[&str]) -> Place {
        let place = self.project.row_of(row).and_then(|(table, row)| {
            let column = self.project.connection(self.scenario(), table, names).and_then(|it| it.column);
            self.project.place_of_field(row.id, &column.map(|it| it.id.to_string()).unwrap_or_default())
        });
        place.unwrap_or_else(|| self.place_of("note"))
    }

    /// The steps that a rule can give. The first is also its last line.
    pub(super) fn outputs(&self, rule: &Setting) -> Vec<String> {
        let declared = if let SettingKind::Rule { outputs, .. } = rule.kind { outputs } else { &[] };
        let more = hooks(self.scenario()).map(|it| (it.outputs)(self, rule.name)).unwrap_or_default();
        declared.iter().map(|it| it.0.to_owned()).chain(more).collect()
    }

    fn unread_column(&self, link: &Link<'a>) -> Option<Finding> {
        let column = link.telling_guess().or_else(|| Some(self.guessed_back_reference(link)?.column))?;
        let is_hidden = link
            .connection
            .as_ref()
            .is_some_and(|it| it.formula.is_some() && name::same(&it.name, &column.name));
        let why = if is_hidden { "a step of the table's mapping hides it" } else { "nothing reads it" };
        let message = format!("This looks like “{}”, but {why}.", link.input.label);
        let fixes = vec![
            Button {
                help: link.input.help.clone(),
                ..Button::new("Connect", Action::of(link.connecting(column.id)))
            },
            Button {
                is_quiet: true,
                ..button("Leave it out", "leave_out", [("column", column.id.to_string())])
            },
        ];
        Some(Finding { fixes, ..Finding::warning(self.project.place(column.id)?, message) })
    }

    /// Two stats that add to one rule, such as damage and healing, seldom mean to share a column.
    fn doubled(&self, links: &[Link<'a>]) -> Vec<Finding> {
        let adding = links.iter().filter(|it| it.part.kind.wires_all && !it.input.writes.is_empty());
        let adding: Vec<_> = adding.filter_map(|it| Some((it.column()?.id, &it.input.label))).collect();
        let finding = |(at, (column, first)): (usize, &(Id, &String))| {
            let (_, second) = adding[at + 1..].iter().find(|it| it.0 == *column)?;
            Some(Finding::warning(
                self.project.place(*column)?,
                format!("It counts twice: as “{first}”, and as “{second}”."),
            ))
        };
        adding.iter().enumerate().filter_map(finding).collect()
    }

    /// The compiler cannot check a key in quotes against an input, whose table it does not know.
    fn unknown_keys(&self) -> Vec<Finding> {
        let finding = |(place, input, key): (Place, &str, &str)| {
            let word = input.strip_prefix("event.").unwrap_or(input);
            let tables: Vec<_> = self.parts.iter().filter(|it| it.kind.is_read_as(word)).collect();
            let is_known = key.is_empty() || self.project.tables().any(|it| it.row_keyed(key).is_some());
            (!is_known && !tables.is_empty()).then(|| {
                let hint = did_you_mean(key, tables.iter().flat_map(|it| it.table.rows()).map(|it| &it.key));
                let key = name::quote_text(key);
                Finding::warning(place, format!("There is no row {key}, so {input} never equals it.{hint}"))
            })
        };
        self.reach.loose_texts(self.project).filter_map(finding).take(MOST_FINDINGS).collect()
    }

    /// A column may get its first 15, meant as 15%, or its unit of time, after it was connected.
    fn undivided(&self, link: &Link<'a>) -> Option<Finding> {
        let is_plain = link.formula().is_none_or(|it| !it.contains(['/', '*']));
        let column = link.column().filter(|_| is_plain)?;
        let (how, fix) = match Self::seconds_in(link, column) {
            Some(_) => ("in seconds, but this column is in another unit", "Convert to seconds"),
            None if self.is_in_percent(link, column) => {
                ("as a fraction, so 15 in this column means 1,500%", "Read as percent")
            }
            None => return None,
        };
        let message = format!("“{}” is read {how}.", link.input.label);
        let fixes = vec![Button::new(fix, Action::of(link.connecting(column.id)))];
        Some(Finding { fixes, ..Finding::warning(self.project.place(column.id)?, message) })
    }

    fn idle_steps(&self, rule: &Setting, unsigned: &[&str]) -> Vec<Finding> {
        let is_studied = self.scenario().engine().unread.iter().any(|it| it.name == rule.name);
        let Some(Ok(own)) = self.project.scenario_formula(self.scenario(), rule.name).filter(|_| !is_studied)
        else {
            return Vec::new();
        };
        let (outputs, mut found) = (self.outputs(rule), Vec::new());
        let is_output = |step: &str| outputs.iter().any(|it| name::same(it, step));
        let reach = self.project.reach_of(self.scenario(), rule.name);
        for (place, program) in reach.callable(self.project) {
            // What it calls may serve others too, so there only a near miss counts.
            let is_own = std::ptr::eq(program, own);
            let stands_for_first =
                |step: &str| is_last(program, step) && !program.step_names().any(is_output);
            for step in program.unread_steps().filter(|it| !is_output(it)) {
                let nearest = name::nearest(step, &outputs).filter(|it| is_own || it.len() <= step.len() + 2);
                let hint = nearest.as_ref().map(|it| format!(" Did you mean {it}?")).unwrap_or_default();
                let message = match (stands_for_first(step), outputs.first()) {
                    (true, Some(first))
                        if is_own
                            && nearest
                                .as_ref()
                                .is_some_and(|it| it != first && it.len() <= step.len() + 2) =>
                    {
                        format!(
                            "The step {step} is no output, so as the last line it counts as {first}.{hint}"
                        )
                    }
                    (false, _) if is_own || (nearest.is_some() && !is_last(program, step)) => {
                        format!(
                            "The step {step} does nothing: it is no output, and no later line reads it.{hint}"
                        )
                    }
                    _ => continue,
                };
                found.push(Finding::warning(place.clone(), message));
            }
        }
        if let Ok(outline) = Outline::of(own.text()) {
            let lines = outline.lines().iter().filter(|it| {
                outline
                    .formula(it)
                    .strip_prefix(['-', '−'])
                    .is_some_and(|it| it.trim().parse::<f64>().is_ok())
            });
            let steps = lines.filter_map(|it| it.step.as_deref().or(outputs.first().map(String::as_str)));
            let steps =
                steps.filter(|step| is_output(step) && unsigned.iter().any(|it| name::same(it, step)));
            found.extend(steps.map(|step| self.below_zero(rule.name, step)));
        }
        found
    }

    pub fn below_zero(&self, rule: &str, output: &str) -> Finding {
        let message =
            format!("Its {output} is under 0, which counts as 0. It does not have the opposite effect.");
        Finding::warning(self.place_of(rule), message)
    }

    /// A mapping serves every scenario that shares it, so a step is idle only if it is in all of them.
    fn idle_mapping(&self, part: Part<'a>) -> Vec<Finding> {
        let Some(program) = self.mapping(part.table) else { return Vec::new() };
        let (project, field) = (self.project, Scenario::mapping_field(part.table.id));
        let alike = || self.parts.iter().filter(|it| it.table.id == part.table.id);
        let mut found = Vec::new();
        let has_level =
            alike().any(|it| it.kind.has_level) || self.parts.has(part.table, &MAPPING_INPUTS[..1]);
        let is_shared = self.relatives().nth(1).is_some() && part.kind.is_unit();
        if program.reads_parameter(0)
            && !has_level
            && !is_shared
            && program.step_names().all(|it| it != MAPPING_INPUTS[0])
        {
            let message = format!(
                "Its level is always 1, since {} has no column for it. A rule can read a unit's level.",
                part.table.name
            );
            found.push(Finding::warning(self.place_of(&field), message));
        }
        let roles = self
            .relatives()
            .flat_map(|it| it.engine().row_kinds)
            .flat_map(|it| it.roles)
            .flat_map(|it| it.names);
        let roles: Vec<&str> = roles.copied().chain(MAPPING_INPUTS).collect();
        let links = self.links(part);
        let is_idle = |step: &&str| {
            // A rename wrote it, for the sake of what read the old name then.
            let is_old_name = |it: &Column| it.former_names.keys().any(|old| name::same(old, step));
            // Set-up wrote it in place of a column, and a rule may yet read it again.
            let stands_in = |it: &Link<'_>| {
                let formula = it.connection.as_ref().and_then(|it| it.formula);
                name::same(&it.input.name, step)
                    && formula.is_some()
                    && formula == it.input.without.as_deref()
            };
            !part.table.columns().any(is_old_name)
                && !links.iter().any(stands_in)
                && !roles.iter().any(|it| name::same(it, step))
                && !links.iter().any(|it| it.input.is_per_stock && name::same(&it.input.name, step))
                && !self.reach.reads_member(step, &|_| true)
                && !self.relatives().any(|it| {
                    project.reach(it).reads_member(step, &|_| true) || project.effects_change(it, step)
                })
        };
        for step in program.unread_steps().filter(is_idle) {
            let own = alike()
                .flat_map(|it| &it.kind.inputs)
                .filter(|it| it.role.is_some())
                .map(|it| it.name.as_str());
            let mut known: Vec<&str> = own.chain(self.reach.members().map(|it| it.1)).collect();
            known.sort_unstable();
            let message = format!(
                "The step {step} does nothing: it is no role, and no rule reads it.{}",
                did_you_mean(step, known)
            );
            found.push(Finding::warning(self.place_of(&field), message));
        }
        found
    }
}

fn is_last(program: &Program, step: &str) -> bool {
    program.ends_in_step() && program.step_names().last() == Some(step)
}
