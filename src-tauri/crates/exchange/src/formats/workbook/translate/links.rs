//! A formula that is filled down may read the row beside its own in another table. Its table then gets a column of
//! references to those rows, which unlike a count of rows stays right when rows are added, moved or renamed.

use prumo_formula::name;
use prumo_model::{ColumnType, Content, Draft, Fields, Kind, ModelError, Typing};

use super::super::homes::Homes;

struct Link {
    table: usize,
    other: usize,
    /// From a row's line to the other's.
    offset: isize,
    name: String,
    /// By which a later import finds its column.
    source: String,
}

#[derive(Default)]
pub(in super::super) struct Links(Vec<Link>);

impl Links {
    /// The name of the column of `table` that refers to `other`.
    pub(super) fn column(
        &mut self,
        homes: &Homes,
        content: &Content,
        table: usize,
        other: usize,
        offset: isize,
    ) -> &str {
        let known = self.0.iter().position(|it| (it.table, it.other, it.offset) == (table, other, offset));
        let at = known.unwrap_or_else(|| {
            let (own, target) = (homes.tables[table].id, &homes.tables[other]);
            let earlier = || self.0.iter().filter(|it| it.table == table);
            let source =
                format!("row {} of {}", earlier().filter(|it| it.other == other).count() + 1, target.id);
            let existing = content.table(own).and_then(|it| it.columns().find(|it| it.source == source));
            let is_taken = |name: &str| {
                content.holder(Kind::Column, own, name).is_some()
                    || content.named(name).is_some()
                    || earlier().any(|it| name::same(&it.name, name))
            };
            let name = existing.map_or_else(
                || name::unused(&format!("{}_row", target.name), is_taken),
                |it| it.name.clone(),
            );
            self.0.push(Link { table, other, offset, name, source });
            self.0.len() - 1
        });
        &self.0[at].name
    }

    pub fn store(&self, draft: &mut Draft<'_>, homes: &Homes) -> Result<(), ModelError> {
        for Link { table, other, offset, name, source } in &self.0 {
            let (table, other) = (&homes.tables[*table], &homes.tables[*other]);
            let fields = [
                ("type", ColumnType::Reference.name().to_owned()),
                ("references", other.id.to_string()),
                ("source", source.clone()),
                ("note", "The row that the workbook's formulas read for this one.".to_owned()),
            ];
            let fields: Fields =
                fields.into_iter().map(|(field, value)| (field.to_owned(), value.into())).collect();
            let column = match draft.content().holder(Kind::Column, table.id, name) {
                Some(column) => column,
                None => draft.add(Kind::Column, table.id, None, name, fields)?,
            };
            for row in &table.rows {
                let target = row.line.checked_add_signed(*offset).and_then(|line| other.row_on(line));
                let key = target.map_or("", |at| &other.rows[at].key);
                draft.set(
                    row.id,
                    &column.to_string(),
                    ColumnType::Reference.read(key, Typing::Script).to_json(),
                )?;
            }
        }
        Ok(())
    }
}
