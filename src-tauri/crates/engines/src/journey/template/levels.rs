//! Where a new journey takes the XP for a level from: a curve, or a table with a row for each level.

use prumo_formula::name;
use prumo_model::{Entry, Table};
use prumo_present::report::Widget;
use prumo_present::{Answer, Choice};

use crate::wiring::{Dialog, Editor};

const COLUMNS_OFFERED: usize = 8;

struct Source {
    choice: Choice,
    formula: String,
    last_level: Option<usize>,
}

/// Of a table whose keys count up from 1.
fn columns_of(table: &Table) -> Vec<Source> {
    let has_levels =
        table.row_count() > 1 && table.rows().zip(1..).all(|(row, level)| row.key.parse() == Ok(level));
    let columns = table
        .columns()
        .filter(|it| has_levels && it.column_type.is_numeric() && table.key_column != Some(it.id));
    let sources = columns.take(COLUMNS_OFFERED).flat_map(|column| {
        let at = |level: &str| {
            format!("{}[{level}].{}", name::quote(&table.name), name::quote_member(&column.name))
        };
        let ends_blank = column.formula.is_none()
            && table.rows().next_back().is_some_and(|it| *table.entry(it, column.id) == Entry::Blank);
        let totals = format!("{} - default({}, 0)", at("level + 1"), at("level"));
        [("to the next level", at("level"), false), ("as running totals", totals, ends_blank)].map(
            |(how, formula, is_short)| Source {
                choice: Choice::new(
                    format!("{} {how}", column.id),
                    format!("{} of {}, {how}", column.heading(), table.name),
                ),
                formula,
                last_level: Some(table.row_count() - usize::from(is_short)),
            },
        )
    });
    sources.collect()
}

pub(super) fn ask(editor: &mut Editor<'_, '_>, dialog: &mut Dialog<'_>) -> Answer<()> {
    let (project, id) = (editor.draft.base(), editor.scenario);
    let mut curves: Vec<_> = project.curves().collect();
    curves.sort_by_key(|it| !it.has_pacing());
    let curves = curves
        .into_iter()
        .map(|it| (Choice::new(it.id, &it.name), format!("{}.to_next(level)", name::quote(&it.name))));
    let usual = (
        Choice::new("", "100 times the level").help("Or make a curve, or a table with a row for each level"),
        String::new(),
    );
    let plain = curves.chain([usual]).map(|(choice, formula)| Source { choice, formula, last_level: None });
    let sources: Vec<Source> = plain.chain(project.tables().flat_map(columns_of)).collect();
    let picker =
        Widget::picker("curve", "XP for each level", sources.iter().map(|it| it.choice.clone()).collect());
    let Source { formula, last_level, .. } = &sources[dialog.ask(picker).index()];
    editor.enter(id, "xp_needed", formula)?;
    Ok(editor.draft.set(id, "last_level", last_level.map(|it| it.min(10_000)))?)
}
