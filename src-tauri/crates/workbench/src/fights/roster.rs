//! The units of a fight, with the numbers that they enter it with.

use prumo_engines::combat::declaration::MAX_HP;
use prumo_formula::{Value, highlight, name};
use prumo_model::{Project, Scenario};
use prumo_sim::{Effort, MappedRow, ScenarioVariant, Setup};

use crate::api::{ById, FightSide, Roster, RosterUnit, Shown};
use crate::{Answer, Workbench};
use prumo_present::show::shown;

const UNITS_LISTED: usize = 100;

/// What stands after a dot in the scenario's own rules, and in the project's.
fn members_read(project: &Project, scenario: &Scenario) -> Vec<String> {
    let own = scenario.engine().settings().filter(|it| !it.inputs().is_empty());
    let own = own.filter_map(|it| project.scenario_formula(scenario, it.name)?.ok()).map(|it| it.text());
    let mut members = Vec::new();
    for text in own.chain(project.rules().map(|rule| rule.formula.text.as_str())) {
        let words: Vec<&str> = highlight(text).into_iter().map(|(span, _)| &text[span.range()]).collect();
        let after_dot = words.windows(2).filter(|pair| pair[0] == ".");
        members.extend(after_dot.map(|pair| pair[1].trim_matches('`').to_owned()));
    }
    members
}

impl Workbench {
    pub fn roster(&self, ById { id }: ById) -> Answer<Roster> {
        let (project, study) =
            (&self.snapshot()?.project.simulated_by(None), ScenarioVariant::of(id.parse()?));
        let setup = Setup::new(project, &study, Effort::default())?;
        let mut parts: Vec<(FightSide, MappedRow)> = Vec::new();
        for (side, rows, level) in
            [(FightSide::Allies, "allies", "ally_level"), (FightSide::Enemies, "enemies", "enemy_level")]
        {
            let Some(value) = setup.value(rows)? else { continue };
            for part in prumo_engines::combat::units_in(&setup, &value, setup.optional(level)?)? {
                if parts.len() < UNITS_LISTED && !parts.iter().any(|it| it.0 == side && it.1 == part) {
                    parts.push((side, part));
                }
            }
        }
        let number = |part: &MappedRow, stat: &str| match part.get(project, stat)? {
            Ok(Value::Number(number)) => Some(number),
            _ => None,
        };
        let mut stats: Vec<String> = Vec::new();
        for member in members_read(project, setup.scenario) {
            let is_new = !MAX_HP
                .names
                .iter()
                .copied()
                .chain(stats.iter().map(String::as_str))
                .any(|it| name::same(it, &member));
            if is_new && parts.iter().any(|(_, part)| number(part, &member).is_some()) {
                stats.push(member);
            }
        }
        let unit = |(side, part): &(FightSide, MappedRow)| {
            let value = |stat: &str| part.get(project, stat).map_or(Shown::Blank, |it| shown(project, &it));
            RosterUnit {
                row: project.row_of(part.row).map(|(_, row)| row.id.to_string()).unwrap_or_default(),
                name: part.name.to_string(),
                side: *side,
                hp: part.name_for(project, &MAX_HP).map_or(Shown::Blank, value),
                values: stats.iter().map(|stat| value(stat)).collect(),
            }
        };
        Ok(Roster { units: parts.iter().map(unit).collect(), stats })
    }
}
