//! How much a project can hold, so that a small file cannot ask for all of the memory. See `docs/limits.md`.

use super::{Content, Table, Thing};
use crate::curve::MAX_LEVELS;
use crate::{Id, Kind, ModelError};

struct Limit(usize, &'static str);

const THINGS: Limit = Limit(10_000, "The project would have more than 10,000 named things");
const TABLES: Limit = Limit(2_000, "The project would have more than 2,000 tables");
const SCENARIOS: Limit = Limit(500, "The project would have more than 500 scenarios");
const VERSIONS: Limit = Limit(5_000, "The project would have more than 5,000 snapshots or variants");
const ALL_COLUMNS: Limit = Limit(20_000, "The project would have more than 20,000 columns");
const CELLS: Limit = Limit(30_000_000, "The project would have more than 30,000,000 cells");
const LEVELS: Limit = Limit(5_000_000, "The project's curves would have more than 5,000,000 levels");
const COLUMNS: Limit = Limit(2_000, "The table would have more than 2,000 columns");
const ROWS: Limit = Limit(1_000_000, "The table would have more than 1,000,000 rows");

/// A curve is read with the default levels before it gets its own, so one as short as that must always fit.
const SHORT_CURVE: u32 = 200;

impl Limit {
    fn check(&self, count: usize) -> Result<(), ModelError> {
        if count <= self.0 { Ok(()) } else { Err(ModelError::TooLarge(self.1)) }
    }
}

impl Content {
    /// Whether there is room for one more.
    pub(super) fn check_room(&self, kind: Kind, parent: Id) -> Result<(), ModelError> {
        let over_tables = |size: fn(&Table) -> usize| -> usize { self.things.tables().map(size).sum() };
        let cells = || over_tables(|it| it.columns.len() * it.rows.len());
        let alike = || self.things.of_kind(kind).count();
        match (kind, self.table(parent)) {
            (Kind::Row, Some(table)) => {
                ROWS.check(table.rows.len() + 1).and(CELLS.check(cells() + table.columns.len()))
            }
            (Kind::Column, Some(table)) => {
                COLUMNS.check(table.columns.len() + 1)?;
                ALL_COLUMNS.check(over_tables(|it| it.columns.len()) + 1)?;
                CELLS.check(cells() + table.rows.len())
            }
            (Kind::Snapshot | Kind::Variant, _) => VERSIONS.check(self.asides_of(kind).len() + 1),
            (Kind::Project | Kind::Row | Kind::Column | Kind::SnapshotPart | Kind::Comment, _) => Ok(()),
            (Kind::Table, _) => TABLES.check(alike() + 1).and(THINGS.check(self.things.len() + 1)),
            (Kind::Scenario, _) => SCENARIOS.check(alike() + 1).and(THINGS.check(self.things.len() + 1)),
            _ => THINGS.check(self.things.len() + 1),
        }
    }

    /// A curve that is too long by itself is a problem, and has no values.
    pub(super) fn check_levels(&self) -> Result<(), ModelError> {
        let spans = self.things.of_kind(Kind::Curve).filter_map(|it| match it {
            Thing::Curve(curve) => curve.end_level.checked_sub(curve.start_level),
            _ => None,
        });
        LEVELS
            .check(spans.filter(|it| (SHORT_CURVE..MAX_LEVELS).contains(it)).map(|it| it as usize + 1).sum())
    }
}

/// Content is put in place directly, as adding so much one by one takes a debug build minutes.
#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::review::Aside;
    use crate::{Column, Record};

    fn add(content: &mut Content, kind: Kind, parent: Id) -> Result<Id, String> {
        let id = Id::random();
        let fields = [("name".to_owned(), format!("n{id}").into())].into_iter().collect();
        content.add(&Record { id, kind, parent, fields }).map(|()| id).map_err(|error| error.to_string())
    }

    #[track_caller]
    fn holds_one_more(mut content: Content, kind: Kind, parent: Id, limit: &str) {
        add(&mut content, kind, parent).unwrap();
        let refusal = add(&mut content, kind, parent).unwrap_err();
        assert!(refusal.contains(&format!("more than {limit}")), "{refusal}");
    }

    /// Gives the first table.
    fn tables(sizes: &[(usize, usize)]) -> (Content, Id) {
        let mut content = Content::default();
        let mut table = |&(columns, rows): &(usize, usize)| {
            let (id, mut table) = (Id::random(), Table::new(Id::PROJECT));
            Arc::make_mut(&mut table.head).id = id;
            table.columns = vec![(Arc::new(Column::default()), Default::default()); columns];
            for row in 0..rows {
                Arc::make_mut(&mut table.rows).add(Id::random(), row.to_string().into(), row as f64);
            }
            content.things.insert(id, Thing::Table(table.into()));
            id
        };
        let ids: Vec<Id> = sizes.iter().map(&mut table).collect();
        (content, ids[0])
    }

    #[test]
    fn things_are_limited() {
        for (kind, most, limit) in [
            (Kind::Constant, 10_000, "10,000 named things"),
            (Kind::Table, 2_000, "2,000 tables"),
            (Kind::Scenario, 500, "500 scenarios"),
            (Kind::Variant, 5_000, "5,000 snapshots or variants"),
        ] {
            let mut content = Content::default();
            for id in (1..most).map(|_| Id::random()) {
                Thing::new(kind, id).into_iter().for_each(|it| content.things.insert(id, it));
                Arc::make_mut(&mut content.asides).extend(Aside::new(kind, id).map(|it| (id, it)));
            }
            holds_one_more(content, kind, Id::PROJECT, limit);
        }
    }

    #[test]
    fn rows_columns_and_cells_are_limited() {
        for (sizes, kind, limit) in [
            (&[(1, 999_999)][..], Kind::Row, "1,000,000 rows"),
            (&[(1_999, 0)], Kind::Column, "2,000 columns"),
            (&[(0, 0), (19_999, 0)], Kind::Column, "20,000 columns"),
            (&[(2_000, 7_499), (2_000, 7_500)], Kind::Row, "30,000,000 cells"),
            (&[(999, 30_000)], Kind::Column, "30,000,000 cells"),
        ] {
            let (content, table) = tables(sizes);
            holds_one_more(content, kind, table, limit);
        }
    }

    #[test]
    fn the_levels_of_all_curves_are_limited() {
        let mut content = Content::default();
        let mut curve = |levels: u32| {
            let id = add(&mut content, Kind::Curve, Id::PROJECT).unwrap();
            content.set(id, "end_level", &levels.into()).map_err(|error| error.to_string())
        };
        (0..5).try_for_each(|_| curve(1_000_000)).unwrap();
        curve(200).unwrap();
        assert!(curve(201).unwrap_err().contains("more than 5,000,000 levels"));
    }
}
