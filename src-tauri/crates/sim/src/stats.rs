//! A unit's numbers, to list and to vary.

use prumo_formula::{Value, name};
use prumo_model::Project;
use prumo_model::engine::combat::MAX_HP;

use crate::Part;

impl Part {
    /// Its steps and columns that are numbers. Of the names for HP, only the one that counts is among them.
    pub fn stats(&self, project: &Project) -> Vec<(String, f64)> {
        let hp = self.name_for(project, &MAX_HP).unwrap_or_default();
        let counts =
            |it: &String| name::same(it, hp) || !MAX_HP.names.iter().any(|other| name::same(other, it));
        let stat = |name: String| Some((self.get(project, &name)?.ok()?.number()?, name));
        self.names(project).into_iter().filter(counts).filter_map(stat).map(|(it, name)| (name, it)).collect()
    }

    /// The same, with one stat replaced after the mapping has run.
    pub(crate) fn with(&self, stat: &str, value: f64) -> Self {
        let mut part = self.clone();
        part.steps.push((stat.into(), Value::Number(value)));
        part
    }
}
