//! Gear that a unit's row names, and that adds nothing to it.

use prumo_formula::name;
use prumo_model::engine::MAPPING_INPUTS;
use prumo_model::{Column, ColumnType, Table};
use prumo_present::report::{Button, Options};
use prumo_present::{Answer, Failure};

use crate::wiring::{Editor, Finding, Link, Part, Wiring, button, id_in, kind, named_like};

pub(in crate::combat) const WEAR: &str = "wear";

/// What a column of a unit leads to.
struct Worn<'a> {
    items: &'a Table,
    /// In a list of pieces, the column that names the item.
    link: Option<&'a Column>,
}

impl<'a> Worn<'a> {
    fn behind(wiring: &Wiring<'a>, column: &Column) -> Option<Self> {
        let table = wiring.project.table(column.other_table()?)?;
        let mut links = table
            .columns()
            .filter(|it| it.column_type == ColumnType::Reference && Some(it.id) != table.parent_column);
        let link = links.next().filter(|_| table.parent_column.is_some());
        let items = link.map_or(Some(table), |it| wiring.project.table(it.references?))?;
        let names = [column.name.as_str(), items.name.as_str()];
        let usual: String = kind("item").tables.split_whitespace().map(|it| format!("*{it} ")).collect();
        named_like(&usual, true, &names, |it| it).map(|_| Self { items, link })
    }

    /// Each stat that the items have a column for.
    fn stats(&self, wiring: &Wiring<'a>) -> Vec<(Link<'a>, &'a Column)> {
        let links = wiring.links(Part { table: self.items, kind: kind("item") });
        let stats = links.into_iter().filter(|it| it.input.role.is_none());
        stats.filter_map(|it| it.guess.map(|column| (it, column))).collect()
    }
}

pub(super) fn idle<'a>(wiring: &Wiring<'a>, part: Part<'a>) -> Vec<Finding> {
    let finding = |column: &Column| {
        let has_stats = Worn::behind(wiring, column).is_some_and(|it| !it.stats(wiring).is_empty());
        let is_gear =
            name::same(&column.name, MAPPING_INPUTS[1]) && wiring.parts_of("trigger").next().is_none();
        let wear = button("Add its stats", WEAR, [("column", column.id.to_string())]);
        let leave = Button {
            is_quiet: true,
            ..button("Leave it out", "leave_out", [("column", column.id.to_string())])
        };
        let fixes = has_stats.then_some(wear).into_iter().chain([leave]).collect();
        let place = wiring.project.place(column.id).filter(|_| has_stats || is_gear)?;
        Some(Finding { fixes, ..Finding::warning(place, "This gear changes no stat: nothing reads it.") })
    };
    wiring.unread(part).into_iter().filter(|it| !it.left_out).filter_map(finding).collect()
}

/// Adds each stat of the gear in a column to its wearer's.
pub(in crate::combat) fn wear(editor: &mut Editor<'_, '_>, options: &Options) -> Answer<String> {
    let id = id_in(options, "column")?;
    editor.with(|editor, wiring| {
        let (table, column) = wiring.project.find_column(id).ok_or_else(Failure::outdated)?;
        let part = wiring.units().find(|it| it.table.id == table.id).ok_or_else(Failure::outdated)?;
        let worn = Worn::behind(wiring, column).ok_or_else(Failure::outdated)?;
        let is_input = name::same(&column.name, MAPPING_INPUTS[1]);
        let list =
            if is_input { column.name.clone() } else { format!("this.{}", name::quote_member(&column.name)) };
        let offered = wiring.links(part);
        for (link, stat) in
            worn.stats(wiring).iter().filter(|it| offered.iter().any(|own| own.input.name == it.0.input.name))
        {
            let item = worn.link.map(|it| format!(".{}", name::quote_member(&it.name))).unwrap_or_default();
            let term = |piece: &str| {
                wiring.converted(link, stat, &format!("{piece}{item}.{}", name::quote_member(&stat.name)))
            };
            let formula = match column.column_type {
                ColumnType::Children => format!("sum({} for piece in {list})", term("piece")),
                _ => format!("if(is_blank({list}), 0, {})", term(&list)),
            };
            editor.add_to_stat(part.id(), &link.input.name, formula)?;
        }
        Ok(format!("Add the stats of {} to {}", column.heading(), table.name))
    })
}
