//! From a REF, such as `monsters.wolf.hp`, to the field that it names.

use prumo_formula::{Error, name};

use crate::curve::POINTS;
use crate::fields::same_word;
use crate::{Content, Id, ModelError, Table, Thing};

/// One field of one record: what an edit, a what-if or the solver sets.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Slot {
    pub id: Id,
    pub field: String,
}

impl Slot {
    pub fn new(id: Id, field: impl ToString) -> Self {
        Self { id, field: field.to_string() }
    }

    /// The innermost field that an error names, which is the one to mend.
    pub fn at_fault(error: &Error) -> Option<Self> {
        error.field().map(|(id, field)| Self::new(Id(id), field))
    }

    /// Records this field in the error, unless that names one already.
    pub fn blame(&self, error: Error) -> Error {
        error.in_field(self.id.0, &self.field)
    }
}

impl Content {
    /// Besides constants, cells and settings, a REF can name a level (`xp(12)`), and any other field of
    /// a thing, column or row (`crit_damage.max`, `monsters.dps.formula`, `monsters.wolf.name`).
    pub fn slot(&self, reference: &str) -> Result<Slot, ModelError> {
        let bad = || ModelError::BadReference(reference.to_owned());
        let reference = reference.trim();
        if let Some((curve, level)) = reference.strip_suffix(')').and_then(|call| call.rsplit_once('(')) {
            let (path, level) =
                (name::path(curve).ok_or_else(bad)?, level.trim().parse::<u32>().map_err(|_| bad())?);
            let Thing::Curve(curve) = self.require(path.last().ok_or_else(bad)?)? else { return Err(bad()) };
            let is_point = curve.preset == POINTS && !curve.overrides.contains_key(&level);
            let list = if is_point { "points" } else { "overrides" };
            return Ok(Slot::new(curve.id, format!("{list}.{level}")));
        }
        let path = name::path(reference).ok_or_else(bad)?;
        let path = match path.as_slice() {
            [project, field] if project == "project" && self.named(field).is_none() => {
                return self.field(Id::PROJECT, field);
            }
            [project, rest @ ..] if project == "project" && !reference.starts_with('`') => rest,
            whole => whole,
        };
        let (first, rest) = path.split_first().ok_or_else(bad)?;
        match (self.require(first)?, rest) {
            (Thing::Constant(constant), []) => Ok(Slot::new(constant.id, "value")),
            (Thing::Table(table), [member, field]) => self.in_table(table, member, field),
            (Thing::Table(table), [member]) if table.row_keyed(member).is_some() => Err(bad()),
            (Thing::Curve(curve), [setting]) => match curve.setting_field(setting) {
                Some(field) => Ok(Slot::new(curve.id, field)),
                None => self.field(curve.id, setting),
            },
            (Thing::Curve(curve), [params, param]) if params == "params" => {
                Ok(Slot::new(curve.id, format!("params.{param}")))
            }
            (Thing::Scenario(scenario), [mapping, table]) if mapping == "mapping" => match self
                .require(table)?
            {
                Thing::Table(table) => Ok(Slot::new(scenario.id, crate::Scenario::mapping_field(table.id))),
                _ => Err(bad()),
            },
            (thing, [field]) => self.field(thing.id(), field),
            _ => Err(bad()),
        }
    }

    /// The thing, column or row at a path such as `monsters.wolf`.
    pub fn id_at(&self, path: &str) -> Result<Id, ModelError> {
        if let Some(thing) = self.named(path) {
            return Ok(thing.id());
        }
        let names = name::path(path).unwrap_or_else(|| vec![path.to_owned()]);
        match (self.require(&names[0])?, &names[1..]) {
            (thing, []) => Ok(thing.id()),
            (Thing::Table(table), [member]) => {
                let id =
                    table.row_keyed(member).map(|row| row.id).or(table.column_named(member).map(|it| it.id));
                let names = table
                    .rows()
                    .map(|row| row.key.as_str())
                    .chain(table.columns().map(|it| it.name.as_str()));
                id.ok_or_else(|| ModelError::unknown(&table.name, "row or column", member, names))
            }
            _ => Err(ModelError::BadReference(path.to_owned())),
        }
    }

    fn in_table(&self, table: &Table, member: &str, field: &str) -> Result<Slot, ModelError> {
        match (table.row_keyed(member), table.column_named(field), table.column_named(member)) {
            (Some(row), Some(column), _) => Ok(Slot::new(row.id, column.id)),
            (Some(row), None, _) if field == "name" => Ok(Slot::new(row.id, field)),
            (_, _, Some(column)) => self.field(column.id, field),
            (Some(_), ..) => {
                Err(ModelError::unknown(&table.name, "column", field, table.columns().map(|it| &it.name)))
            }
            _ => {
                Err(ModelError::unknown(&table.name, "row", member, table.rows().map(|row| row.key.as_str())))
            }
        }
    }

    fn field(&self, id: Id, wanted: &str) -> Result<Slot, ModelError> {
        let found = self.find(id)?;
        let mut names = found.fields().into_iter().flat_map(|fields| fields.field_names());
        names
            .find(|field| same_word(field, wanted))
            .map(|field| Slot::new(id, field))
            .ok_or_else(|| found.lacks(wanted))
    }
}
