//! Variables as their rows give them: what units and sides keep count of.

use arcstr::ArcStr;
use prumo_formula::{Item, Output, name};
use prumo_sim::{MappedRow, Outcome};
use serde::Serialize;
use ts_rs::TS;

use super::declaration::{self as role, ONE_UNIT};
use super::held::Held;
use super::lists::MOST_ITEMS;
use super::roster::{NO_ROW, Roster};
use super::rules::{CellRules, Given};

/// The name of the resource that every unit has. Its bounds are roles of the unit's row.
pub(super) const READY_MADE: &str = "mana";
const MOST_VARIABLES: usize = 256;

pub(super) const SIDES: [(&str, [bool; 2]); 3] =
    [("everyone", [true, true]), ("allies", [true, false]), ("enemies", [false, true])];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    List,
    Row,
}

/// How a replay shows a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "VariableDisplay")]
pub enum Display {
    Bar,
    Number,
    List,
    Lane,
    Hidden,
}

#[derive(Clone, Debug)]
pub(super) struct Variable {
    pub name: ArcStr,
    pub row_index: usize,
    pub kind: Kind,
    /// A whole side has one.
    pub is_shared: bool,
    pub sides: [bool; 2],
    pub lasts: bool,
    pub absorbs: bool,
    /// `None` for a list that is left to be shown as its use suits.
    pub display: Option<Display>,
    /// Its least, its most and its start.
    pub given: [Option<Given>; 3],
    /// By side: what it is before its formulas are asked.
    pub blank: [Held; 2],
    /// By side: whether anything is left to ask.
    pub is_asked: [bool; 2],
}

/// Which variable, and whether a whole side has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct VariableId {
    pub index: u8,
    pub is_shared: bool,
}

/// A number's start within its bounds, if none of them is a formula or at fault.
fn fixed_start(blank: Held, given: [Option<Given>; 3]) -> Option<Held> {
    let number = |at: usize, otherwise| match given[at] {
        Some(Given::Fixed(item)) => Some(f64::from(item)).filter(|it| it.is_finite()),
        Some(Given::Formula(_)) => None,
        None => Some(otherwise),
    };
    let (least, most, value) = (number(0, blank.least)?, number(1, blank.most)?, number(2, blank.value)?);
    (least <= most).then(|| Held { value, least, most }.with(value))
}

impl<'a> Roster<'a> {
    pub(super) fn read_variables(&mut self, cells: &mut CellRules<'a>) -> Outcome<()> {
        let (project, rows) = (self.setup.project, self.rows_of("variables")?);
        if rows.len() >= MOST_VARIABLES {
            return Err(self
                .setup
                .fault_in("variables", format!("There can be at most {} variables.", MOST_VARIABLES - 1)));
        }
        self.variables.push(Variable {
            name: READY_MADE.into(),
            row_index: NO_ROW,
            kind: Kind::Number,
            is_shared: false,
            sides: [true; 2],
            lasts: false,
            absorbs: false,
            display: Some(Display::Bar),
            given: [None; 3],
            blank: [Held { value: 0.0, least: 0.0, most: f64::MAX }; 2],
            is_asked: [false; 2],
        });
        for row in rows {
            let (row_index, mapped) = self.add_row(row)?;
            let variable = self.read_variable(row_index, &mapped, cells)?;
            let at = self.variable(&mapped.name).unwrap_or(self.variables.len());
            if (at == 0 || variable.absorbs) && variable.kind != Kind::Number {
                return Err(mapped.fault(project, &role::TYPE, "This must be a number."));
            }
            self.variables.splice(at..self.variables.len().min(at + 1), [variable]);
        }
        Ok(())
    }

    fn read_variable(
        &mut self,
        row_index: usize,
        mapped: &MappedRow,
        cells: &mut CellRules<'a>,
    ) -> Outcome<Variable> {
        let project = self.setup.project;
        if super::members::is_reserved(&mapped.name) || super::changes::is_reserved(&mapped.name) {
            let cause = format!(
                "{}: Fights use this name themselves. Give the variable another.",
                mapped.path(project)
            );
            return Err(self.setup.fault_in("variables", cause));
        }
        let kinds = [("number", Kind::Number), ("list", Kind::List), ("row", Kind::Row)];
        let kind = mapped.choice(project, &role::TYPE, &kinds)?.unwrap_or(Kind::Number);
        let mut given = [None; 3];
        for (given, role) in given.iter_mut().zip([&role::MIN, &role::MAX, &role::START]) {
            *given =
                self.given((row_index, mapped), role, (ONE_UNIT, const { &[Output::item("value")] }), cells)?;
            if given.is_some() && kind != Kind::Number && !std::ptr::eq(role, &role::START) {
                return Err(mapped.fault(project, role, "Only a number has bounds."));
            }
        }
        let displays = [
            ("bar", Display::Bar),
            ("number", Display::Number),
            ("list", Display::List),
            ("lane", Display::Lane),
            ("hidden", Display::Hidden),
        ];
        let is_ready_made = name::same(&mapped.name, READY_MADE);
        let absorbs = mapped.truth(project, &role::ABSORBS)?;
        let has_bar = given[1].is_some() || absorbs || is_ready_made;
        let usual = (kind != Kind::List).then_some(if has_bar { Display::Bar } else { Display::Number });
        let sides = mapped.choice(project, &role::HOLDERS, &SIDES)?.unwrap_or([true; 2]);
        let blank = match kind {
            Kind::Number => Held { value: 0.0, least: f64::MIN, most: f64::MAX },
            Kind::List => Held { value: Item::EMPTY.into(), least: 0.0, most: MOST_ITEMS },
            Kind::Row => Held { value: self.row_item(NO_ROW).into(), ..Held::default() },
        };
        let fixed = fixed_start(blank, given).filter(|_| kind == Kind::Number && !is_ready_made);
        Ok(Variable {
            // The bounds keep a side that lacks it at 0.
            blank: sides.map(|has_it| {
                if has_it { fixed.unwrap_or(blank) } else { Held { least: 0.0, most: 0.0, ..blank } }
            }),
            is_asked: sides.map(|has_it| has_it && fixed.is_none() && given.iter().any(Option::is_some)),
            name: mapped.name.clone(),
            row_index,
            kind,
            is_shared: mapped
                .choice(project, &role::SCOPE, &[("unit", false), ("side", true)])?
                .unwrap_or(false),
            sides,
            absorbs,
            lasts: mapped.truth(project, &role::LASTS)?,
            display: mapped.choice(project, &role::DISPLAY, &displays)?.or(usual),
            given,
        })
    }

    /// `unit.shield` must mean one thing.
    pub(super) fn check_variables_against(&self, unit: &MappedRow) -> Outcome<()> {
        let project = self.setup.project;
        let Some(Variable { name, .. }) =
            self.variables[1..].iter().find(|it| unit.get(project, &it.name).is_some())
        else {
            return Ok(());
        };
        let cause = format!(
            "{} has a column or a step {name}, which is also a variable. Rename one: the column could be start_{name}, and the variable's start unit.start_{name}.",
            unit.path(project)
        );
        Err(self.setup.fault_in("variables", cause))
    }

    pub(super) fn variable(&self, wanted: &str) -> Option<usize> {
        self.variables.iter().position(|it| name::same(&it.name, wanted))
    }

    #[inline]
    pub(super) fn id_of(&self, variable: usize) -> VariableId {
        VariableId { index: variable as u8, is_shared: self.variables[variable].is_shared }
    }
}
