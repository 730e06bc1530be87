//! Who hits whom in the hit lab, and with what. It opens on the scenario's first ally and first enemy.

use prumo_formula::{Names, Symbol, Value};
use prumo_model::{Project, Table};
use prumo_present::report::GroupLayout::{Field, Wrap};
use prumo_present::report::{Action, Block, Button, ButtonIcon, Options, Widget, choices};
use prumo_present::{Answer, Choice, Failure};
use prumo_sim::Setup;

use super::{Fighter, fighters, id_of, row_with_id, unit_tables};
use crate::combat::{Strike, Trial};

const ROWS_OFFERED: usize = 1000;
pub(super) const ROLES: [&str; 2] = ["Attacker", "Defender"];
/// For each role, the options that hold its row, its level and its table.
const KEYS: [[&str; 3]; 2] =
    [["attacker", "attacker_level", "attacker_table"], ["defender", "defender_level", "defender_table"]];
pub(super) const NO_UNITS: &str =
    "The hit lab tries one unit on another. Give this scenario its sides first.";

pub(super) struct HitChoices<'a> {
    setup: Setup<'a>,
    tables: Vec<&'a Table>,
    pub units: [Fighter; 2],
    strike: Widget,
}

fn rows_of<'a>(table: &'a Table, help: &'a str) -> impl Iterator<Item = Choice> + 'a {
    table.rows().take(ROWS_OFFERED).map(|row| Choice::new(row.id, table.title(row)).help(help))
}

/// From the id of a skill's row or of a rule.
fn strike(project: &Project, id: &str) -> Strike {
    match id.parse().ok().and_then(|id| project.symbol(&project.rule(id)?.name)) {
        Some(Symbol::Rule { handle, parameters: 2 }) => Strike::Rule(handle),
        _ => row_with_id(project, id).map_or(Strike::BasicAttack, Strike::Skill),
    }
}

fn strikes(setup: &Setup<'_>, units: [Fighter; 2]) -> Vec<Choice> {
    let (project, mut strikes) = (setup.project, vec![Choice::new("", "Basic attack")]);
    if let Ok(Some(Value::Table(skills))) = setup.value("skills") {
        strikes.extend(project.table_at(skills).into_iter().flat_map(|table| rows_of(table, "Skill")));
    }
    if let Ok(mut trial) = Trial::new(*setup, units, Strike::BasicAttack) {
        // Parameters have no types, so a rule takes two units if it works on two.
        for rule in project.rules().filter(|rule| rule.parameters.len() == 2) {
            trial.set_strike(strike(project, &rule.id.to_string()));
            strikes.extend(trial.once(0).is_ok().then(|| Choice::new(rule.id, &rule.name).help("Rule")));
        }
    }
    strikes
}

/// Makes these the attacker and the defender.
pub(super) fn choosing(project: &Project, units: [Fighter; 2]) -> Action {
    units.into_iter().zip(KEYS).fold(Action::default(), |action, ((row, level), keys)| {
        let level = level.map(|it| it.to_string()).unwrap_or_default();
        action.and_choosing(keys[0], id_of(project, row)).and_choosing(keys[1], level)
    })
}

impl<'a> HitChoices<'a> {
    pub fn read(setup: Setup<'a>, options: &Options) -> Answer<Self> {
        let (project, tables, sides) = (setup.project, unit_tables(&setup), fighters(&setup));
        let first_of = |table: &&Table| project.formula_row(table, table.rows().next()?);
        let unit = |role: usize| {
            let (usual, [row, level, table]) = (sides[role].first(), KEYS[role].map(|key| options.get(key)));
            let table = tables.iter().find(|it| table == Some(&it.id.to_string()));
            let row = row.and_then(|id| row_with_id(project, id)).or_else(|| first_of(table?));
            let row = row.or(usual.map(|it| it.0)).or_else(|| first_of(tables.first()?));
            let level = level.map_or(usual.and_then(|it| it.1), |it| it.parse().ok());
            row.map(|row| (row, level)).ok_or_else(|| Failure::invalid(NO_UNITS))
        };
        let units = [unit(0)?, unit(1)?];
        let strike = Widget::picker("strike", "Attack, skill or rule", strikes(&setup, units)).read(options);
        Ok(Self { setup, tables, units, strike })
    }

    /// The same for the same choices.
    pub fn key(&self) -> String {
        format!("{:?} {}", self.units, self.strike.value)
    }

    pub fn trial(&self) -> Answer<Trial<'a>> {
        Ok(Trial::new(self.setup, self.units, strike(self.setup.project, &self.strike.value))?)
    }

    pub fn controls(self) -> Block {
        let project = self.setup.project;
        let field = |at: usize| {
            let (role, (row, level), [row_key, level_key, table_key]) = (ROLES[at], self.units[at], KEYS[at]);
            let (table, tables) =
                (project.table_at(row.table), choices(self.tables.iter().map(|it| (it.id, &it.name))));
            let rows = table.into_iter().flat_map(|it| rows_of(it, "")).collect();
            let widgets = [
                Widget::picker(table_key, &format!("{role}'s table"), tables)
                    .at(table.map(|it| it.id))
                    .resetting(&[row_key]),
                Widget::picker(row_key, role, rows).at(Some(id_of(project, row))),
                Widget::numeric(level_key, &format!("{role}'s level"), "Level", false).at(level),
            ];
            Field.named(role, widgets.map(Block::from))
        };
        let swapped = choosing(project, [self.units[1], self.units[0]]);
        let swap = Button::icon(ButtonIcon::Swap, "Swap attacker and defender", swapped);
        Wrap.of([field(0), field(1), Field.named("With", [self.strike.into(), swap.into()])])
    }
}
