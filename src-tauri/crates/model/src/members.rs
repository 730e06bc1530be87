//! Finds a misspelt `attacker.atack` without running a fight.
//!
//! What an input holds is only known as the engine runs, so a name is at fault only if nothing that it could hold has it.

use prumo_formula::{Compiled, Error, Spot, name};

use crate::catalog::Node;
use crate::engine::{Declaration, Setting};
use crate::place::WHOLE;
use crate::{Id, Problem, Project, Scenario};

impl Project {
    /// The first name after an input's dot that cannot be read, if `owner` is the home of a scenario's rule.
    pub fn misspelt_member(&self, owner: Id, compiled: &Compiled) -> Option<Error> {
        let is_home = |scenario: &&Scenario| {
            scenario.engine().settings().any(|it| self.formula_home(scenario.id, it.name) == owner)
        };
        self.unknown_member(self.scenarios().find(is_home)?, compiled)
    }

    pub(crate) fn member_problems<'a>(&'a self, scenario: &'a Scenario) -> impl Iterator<Item = Problem> {
        let in_use =
            |it: &&Setting| scenario.own(it.name).is_some() && self.setting_applies(scenario, it.name);
        scenario.engine().settings().filter(in_use).filter_map(|setting| {
            let series = self.catalog.handle(&Node::Setting(scenario.id, setting.name.into()))?;
            let error = self.unknown_member(scenario, self.catalog.compiled(series)?)?;
            let spot = Spot { series, index: WHOLE };
            // It is stored all the same: the column may be the next thing that is added.
            let error = self.began_in(spot, error);
            Some(Problem { place: self.place_of(spot)?, error, count: 1, has_value: true, field: None })
        })
    }

    fn unknown_member(&self, scenario: &Scenario, compiled: &Compiled) -> Option<Error> {
        let text = compiled.program.as_ref().ok().filter(|_| !compiled.parameter_members.is_empty())?.text();
        let known = self.member_names(scenario.engine());
        let is_known = |wanted: &str| known.iter().any(|it| name::same(it, wanted));
        let (wanted, span) = compiled.parameter_members.iter().find(|(it, _)| !is_known(it))?;
        let nearest = name::nearest(wanted, &known);
        Some(Error::unknown_member(text, *span, nearest.as_deref()))
    }

    fn member_names(&self, engine: &Declaration) -> Vec<&str> {
        let live = engine.row_kinds.iter().flat_map(|kind| kind.live).map(|(it, _)| *it);
        let own = live
            .chain(engine.role_names())
            .chain(engine.results.iter().map(|it| it.name))
            .chain(engine.members.iter().copied());
        let mut names: Vec<&str> =
            own.chain(engine.settings().filter(|it| !it.is_formula()).map(|it| it.name)).collect();
        names.extend(self.tables().flat_map(|table| table.columns()).map(|it| it.name.as_str()));
        // Of every scenario, as one that is like this one runs these rules on mappings of its own.
        for scenario in self.scenarios() {
            let mappings = scenario.formulas().filter(|(field, _)| Scenario::mapped_table(field).is_some());
            let programs = mappings.filter_map(|(field, _)| self.scenario_formula(scenario, field)?.ok());
            names.extend(programs.flat_map(|it| it.step_names()));
            let keyed = engine.keyed.iter().filter_map(|(setting, _)| self.scenario_table(scenario, setting));
            names.extend(keyed.flat_map(|it| it.rows()).map(|it| it.key.as_str()));
        }
        names
    }
}
