//! From a field to its column, and from each of its values to a cell.

use std::collections::HashSet;

use prumo_formula::name;
use prumo_model::{ColumnType, Entry, Formula, Id, Json, Kind, Label};

use super::codes::Subjects;
use super::field::{Field, Holds, NORMAL_ATTACK, source_of};
use super::game::name_of;
use super::read::{At, Reader};
use super::schema::SCRIPT;
use super::{classes, script};
use crate::ImportError;
use crate::plan::{self, ColumnPlan};

pub(super) enum Unread {
    Expected(&'static str),
    Failed(ImportError),
}

impl Reader<'_, '_> {
    /// `None` for a reference into a file that the folder lacks.
    pub fn column(&self, field: &Field) -> Option<ColumnPlan> {
        let of = |column_type| ColumnPlan::new(field.name, column_type);
        let choice = |labels| ColumnPlan { labels, has_fixed_numbers: true, ..of(ColumnType::Enum) };
        let column = match field.holds {
            Holds::Text | Holds::Subject(_) => of(ColumnType::Text),
            Holds::Boolean => of(ColumnType::Boolean),
            // A formula of the designer's may give fractions, which export rounds.
            Holds::Number | Holds::Whole(..) => of(ColumnType::Number),
            Holds::Percent => of(ColumnType::Percent),
            Holds::XpCurve | Holds::StatCurve(..) => of(ColumnType::Curve),
            Holds::Damage => ColumnPlan { parameters: &["a", "b"], ..of(ColumnType::Formula) },
            Holds::Row(table) => {
                self.game.file(table)?;
                ColumnPlan::link(field.name, ColumnType::Reference, &source_of(table))
            }
            Holds::Choice(codes) => choice(
                codes
                    .iter()
                    .map(|(code, name)| Label { name: (*name).into(), number: *code as u32 })
                    .collect(),
            ),
            Holds::Named(list) => {
                let mut labels = Vec::new();
                let names = self.game.system[list].as_array().into_iter().flatten();
                for (number, name) in (0..).zip(names) {
                    if let Some(name) = name.as_str().and_then(|name| plan::text(name).key()) {
                        add_label(&mut labels, &name, number);
                    }
                }
                choice(labels)
            }
        };
        Some(ColumnPlan { note: field.note, ..column })
    }

    /// `None` leaves the cell as it is.
    pub fn cell(
        &mut self,
        field: &Field,
        column: &mut ColumnPlan,
        value: &Json,
        at: &At<'_>,
    ) -> Result<Option<Entry>, Unread> {
        let number = || value.as_f64().ok_or(Unread::Expected("a number"));
        let text = || value.as_str().ok_or(Unread::Expected("text"));
        Ok(Some(match field.holds {
            Holds::Text => plan::text(text()?.trim()),
            Holds::Boolean => Entry::Boolean(value.as_bool().ok_or(Unread::Expected("true or false"))?),
            Holds::Number | Holds::Whole(..) => Entry::Number(number()?),
            Holds::Percent => Entry::Number(number()? / 100.0),
            Holds::Choice(_) | Holds::Named(_) => {
                let number = Some(number()?).filter(|it| *it >= 0.0).map_or(NORMAL_ATTACK, |it| it as u32);
                let name = match number {
                    0 => "none".to_owned(),
                    NORMAL_ATTACK => "normal_attack".to_owned(),
                    _ => format!("{}_{number}", field.name),
                };
                crate::limits::LABELS.check(column.labels.len()).map_err(Unread::Failed)?;
                plan::text(&add_label(&mut column.labels, &name, number))
            }
            Holds::Row(table) => {
                let key = self.keys[table].get(&(number()? as usize));
                if key.is_none() && number()? > 0.0 {
                    self.dangling.push(format!("{}.{}.{}", at.table, at.key, field.name));
                }
                key.map_or(Entry::Blank, |key| plan::reference(key))
            }
            Holds::Subject(subjects) => {
                let index = number()? as usize;
                let name =
                    at.record["code"].as_i64().and_then(subjects).and_then(|subjects| match subjects {
                        Subjects::Fixed(names) => names.get(index).copied(),
                        Subjects::System(list) => self.game.system[list][index].as_str(),
                    });
                plan::text(name.unwrap_or_default().trim())
            }
            Holds::Damage => return Ok(self.damage(field, text()?.trim(), at)),
            Holds::XpCurve | Holds::StatCurve(..) => return self.curve(field, value, at),
        }))
    }

    /// What a cell held before this import.
    fn present(&self, at: &At<'_>, column: &str) -> Option<&Entry> {
        let table = plan::table_from(self.draft.content(), &source_of(at.table))?;
        Some(table.entry(table.row_keyed(at.key)?, plan::column_from(table, column)?.id))
    }

    /// The designer's formula stays until the game's script changes to something else.
    fn damage(&mut self, field: &Field, script: &str, at: &At<'_>) -> Option<Entry> {
        let own = self.present(at, field.name).filter(|it| **it != Entry::Blank);
        if own.is_some() && self.present(at, SCRIPT) == Some(&plan::text(script)) {
            return None;
        }
        let formula = script::translate(script);
        if formula.is_none() && !script.is_empty() {
            self.scripts.push(format!("{}.{}", at.table, at.key));
        }
        Some(formula.map_or(Entry::Blank, |formula| Entry::Formula(Formula::new(formula).into())))
    }

    fn curve(&mut self, field: &Field, value: &Json, at: &At<'_>) -> Result<Option<Entry>, Unread> {
        let is_xp = matches!(field.holds, Holds::XpCurve);
        let (least, wanted) = if is_xp { (4, "four numbers") } else { (2, "a number for each level") };
        let values =
            classes::numbers(value).filter(|it| it.len() >= least).ok_or(Unread::Expected(wanted))?;
        let own = self.present(at, field.name).and_then(Entry::key);
        let own =
            own.filter(|name| self.draft.content().named(name).is_some_and(|it| it.kind() == Kind::Curve));
        // A curve that the designer gave to several classes takes the values of the first.
        if own.as_ref().is_some_and(|name| self.curves.iter().any(|curve| curve.name == *name)) {
            return Ok(None);
        }
        let name = own.unwrap_or_else(|| {
            self.draft.free_name(Kind::Curve, Id::PROJECT, &format!("{}_{}", at.key, field.name))
        });
        let item = plan::store_curve(self.draft, &name, |draft, item| {
            if item.is_new {
                draft.set(
                    item.id,
                    "label",
                    format!("{} {}", name_of(at.record), field.name.to_uppercase()),
                )?;
            }
            match is_xp {
                true => classes::store_xp(draft, item.id, item.is_new, &values, at.record),
                false => classes::store_stat(draft, item.id, item.is_new, &values),
            }
        });
        self.curves.push(item.map_err(Unread::Failed)?);
        Ok(Some(plan::text(&name)))
    }
}

/// The name of the label with that number, which is added if there is none.
fn add_label(labels: &mut Vec<Label>, name: &str, number: u32) -> String {
    if let Some(label) = labels.iter().find(|label| label.number == number) {
        return label.name.clone();
    }
    let taken: HashSet<_> = labels.iter().map(|it| name::fold(&it.name)).collect();
    let name = name::unused(name, |name| taken.contains(&name::fold(name)));
    labels.push(Label { name: name.clone(), number });
    name
}
