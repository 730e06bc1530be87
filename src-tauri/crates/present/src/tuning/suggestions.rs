//! What a solve of a target should start from.
//!
//! The strongest input is often a level, which says what a thing is rather than how strong, and has few values to
//! choose from. So of a table's columns that move the target well, the one with the finest steps is taken.

use prumo_analysis::{Influence, Input, Variable};
use prumo_model::{Column, ColumnType, Id, Project, Table, Target};

const SUGGESTED: usize = 3;
/// An input moves a target well if a tenth each way spans this share of the target's value, or of the widest swing.
const OF_VALUE: f64 = 0.1;
const OF_STRONGEST: f64 = 0.5;

struct Candidate<'a> {
    influence: &'a Influence,
    /// With its table, for a column or a cell.
    column: Option<(&'a Table, &'a Column)>,
    /// A whole number with a top, or a setting that counts something.
    is_count: bool,
    fineness: f64,
}

impl<'a> Candidate<'a> {
    fn new(project: &'a Project, influence: &'a Influence) -> Self {
        let variable = &influence.variable;
        let column = variable.column().and_then(|id| project.find_column(id));
        let is_count = match column {
            Some((_, column)) => column.column_type == ColumnType::Whole && column.max.is_some(),
            None => variable.step.is_some(),
        };
        Self { influence, column, is_count, fineness: variable.fineness(project) }
    }

    fn is_column(&self) -> bool {
        matches!(self.influence.variable.input, Input::Column(_))
    }

    fn table(&self) -> Option<Id> {
        self.column.map(|(table, _)| table.id)
    }
}

/// For a target on every row, one column of its table. Otherwise the strongest single numbers.
/// `ranked` has the strongest first, and `value` is the target's.
pub(super) fn suggested<'a>(
    project: &'a Project,
    target: &Target,
    ranked: &'a [Influence],
    value: Option<f64>,
) -> Vec<&'a Variable> {
    let mut all: Vec<Candidate> = ranked.iter().map(|it| Candidate::new(project, it)).collect();
    let is_own_column = |it: &Candidate| it.is_column() && it.table() == target.table;
    prefer(&mut all, is_own_column);
    // A broken build is mended in its items, and not by making the boss harder for every other build.
    for rows in crate::searches::winning_rows(project, target.id) {
        prefer(
            &mut all,
            |it| matches!(&it.influence.variable.input, Input::Number(cell) if rows.contains(&cell.id)),
        );
    }
    prefer(&mut all, |it| !it.is_count);
    // A column would move its own cells a second time.
    prefer(&mut all, |it| !it.is_column());
    let is_chosen = |it: &&Candidate| {
        let column = it.column.map(|(_, column)| column.id);
        it.table().is_none_or(|table| finest(&all, table, value) == column)
    };
    all.iter().filter(is_chosen).take(SUGGESTED).map(|it| &it.influence.variable).collect()
}

/// Keeps only those that pass, if any do.
fn prefer<'a>(all: &mut Vec<Candidate<'a>>, passes: impl Fn(&Candidate<'a>) -> bool) {
    if all.iter().any(&passes) {
        all.retain(passes);
    }
}

/// Among equals it is the one furthest left: a table starts with its main stats.
fn finest(all: &[Candidate], table: Id, value: Option<f64>) -> Option<Id> {
    let own = || all.iter().filter(|it| it.table() == Some(table));
    let strongest = own().next()?.influence.swing;
    let enough = value.map_or(f64::MAX, |it| OF_VALUE * it.abs()).min(OF_STRONGEST * strongest);
    let strong =
        own().filter(|it| it.influence.swing >= enough).filter_map(|it| Some((it.fineness, it.column?.1)));
    let best = strong.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.position.total_cmp(&a.1.position)));
    best.map(|(_, column)| column.id)
}
