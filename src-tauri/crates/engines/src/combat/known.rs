//! What could have a part in a scenario's fights, and so has a result of 0 if it had none.

use arcstr::ArcStr;
use prumo_formula::{Program, World};
use prumo_sim::Outcome;

use super::changes::What;
use super::roster::Roster;
use super::rules::Rules;

#[derive(Debug, Default)]
pub(super) struct Known {
    /// Skills, effects and triggers.
    pub sources: Vec<ArcStr>,
    pub units: Vec<ArcStr>,
    /// A trigger summons, and its formula may give any row.
    pub has_any_unit: bool,
    /// How many rows every thread reads before its first fight.
    pub read: usize,
}

impl Known {
    pub fn of(roster: &Roster<'_>, rules: &Rules<'_>) -> Outcome<Self> {
        // A trigger may use any skill, or summon a unit that has it.
        let skills = if roster.triggers.is_empty() { Vec::new() } else { roster.rows_of("skills")? };
        let skills = skills.into_iter().map(|row| roster.setup.project.key_of(row).into());
        let programs = roster.triggers.iter().filter_map(|it| rules.cells[it.then].rule.program());
        let mut changes = programs.flat_map(Program::step_names).filter_map(|it| roster.meaning("then", it));
        Ok(Self {
            sources: roster.rows.iter().map(|it| it.name.clone()).chain(skills).collect(),
            units: roster.kinds.iter().map(|it| it.mapped.name.clone()).collect(),
            has_any_unit: changes.any(|it| it.what == What::Summons),
            read: roster.rows.len(),
        })
    }
}
