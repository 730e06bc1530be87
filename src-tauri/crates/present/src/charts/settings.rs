//! Setting a chart up from lists, with no formula to write.

use prumo_model::{Chart, ChartKind, Draft, Fields, Id, Json, Kind, Project, Table, Typing};
use serde::Serialize;
use ts_rs::TS;

use super::columns::{Columns, Offer, list};
use super::data::{items_of, text_of};
use crate::Answer;

#[derive(Clone, Debug, Serialize, TS)]
pub struct ChartSettings {
    pub table: Option<String>,
    pub kind: ChartKind,
    pub channels: Vec<Channel>,
}

/// One of a chart's formulas, with the ways to fill it in from a list.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Channel {
    /// The chart's field.
    pub key: String,
    pub label: String,
    pub text: String,
    /// Several options can be chosen at once.
    pub many: bool,
    /// The options cannot say what the text does.
    pub is_formula: bool,
    pub options: Vec<ChannelOption>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ChannelOption {
    pub label: String,
    pub chosen: bool,
    /// The channel's text with this alone.
    pub alone: String,
    /// The channel's text with this added, or removed if it is chosen.
    pub toggled: String,
}

pub fn settings(project: &Project, chart: &Chart) -> ChartSettings {
    let table = chart.table.and_then(|table| project.table(table));
    ChartSettings {
        table: table.map(|table| table.id.to_string()),
        kind: chart.chart_kind,
        channels: table.map(|it| channels(project, chart, &Columns::of(project, it))).unwrap_or_default(),
    }
}

/// Gives `old`, or else a new chart, a table and a kind, with columns that suit them.
pub fn shape(
    draft: &mut Draft<'_>,
    old: Option<&Chart>,
    table: &Table,
    kind: Option<ChartKind>,
) -> Answer<Id> {
    let project = draft.base();
    let columns = Columns::of(project, table);
    let kind = kind.unwrap_or_else(|| columns.usual_kind());
    let id = match old {
        Some(old) => old.id,
        None => {
            let name = draft.free_name(Kind::Chart, Id::PROJECT, &format!("Chart of {}", table.name));
            draft.add(Kind::Chart, Id::PROJECT, None, &name, Fields::new())?
        }
    };
    draft.set(id, "table", table.id.to_string())?;
    draft.set(id, "kind", kind.name())?;

    let kept = old.filter(|old| old.table == Some(table.id));
    let is_dots = |kind| matches!(kind, ChartKind::Scatter | ChartKind::Line);
    let mut formulas = Vec::new();
    if kept.is_none() {
        let color = if kind == ChartKind::Line { String::new() } else { columns.usual_color() };
        formulas.extend([("color", color), ("filter", String::new())]);
    }
    let is_bars = |kind| matches!(kind, ChartKind::Bars | ChartKind::Ranking);
    let is_akin = |old| old == kind || is_dots(old) && is_dots(kind) || is_bars(old) && is_bars(kind);
    if !kept.is_some_and(|old| is_akin(old.chart_kind)) {
        let measure = kept.and_then(|old| {
            let shown = if old.chart_kind == ChartKind::Histogram { &old.x } else { &old.y };
            items_of(project, old, text_of(shown)).into_iter().next()
        });
        let (x, y) = columns.usual_axes(kind, measure);
        formulas.extend([("x", x), ("y", y)]);
        ["log_x", "log_y"].into_iter().try_for_each(|scale| draft.set(id, scale, false))?;
        draft.set(id, "x_title", "")?;
        if kept.is_none() {
            draft.set(id, "y_title", "")?;
        }
    }
    for (field, text) in formulas {
        // The same text would otherwise stay tied to the old table's columns.
        draft.set(id, field, Json::Null)?;
        if !text.is_empty() {
            draft.enter(id, field, &text, Typing::Script)?;
        }
    }
    Ok(id)
}

fn channels(project: &Project, chart: &Chart, columns: &Columns) -> Vec<Channel> {
    let channel = |key: &str, label: &str, many: bool, offers: Vec<Offer>| {
        let text = text_of(match key {
            "x" => &chart.x,
            "y" => &chart.y,
            "color" => &chart.color,
            _ => &chart.filter,
        });
        let chosen = if many { items_of(project, chart, text) } else { vec![text.to_owned()] };
        let is_offered = |item: &String| item.is_empty() || offers.iter().any(|offer| offer.formula == *item);
        let is_formula = !chosen.iter().all(is_offered);
        let option = |Offer { label, formula }| {
            let mut others: Vec<String> = chosen.iter().filter(|it| **it != formula).cloned().collect();
            let chosen = chosen.contains(&formula);
            others.extend((!chosen).then(|| formula.clone()));
            ChannelOption { label, chosen, alone: formula, toggled: list(&others) }
        };
        let options = offers.into_iter().map(option).collect();
        Channel {
            key: key.to_owned(),
            label: label.to_owned(),
            text: text.to_owned(),
            many,
            is_formula,
            options,
        }
    };
    let or_none = |label: &str, offers: Vec<Offer>| {
        [Offer { label: label.to_owned(), formula: String::new() }].into_iter().chain(offers).collect()
    };
    let one = |key, label| channel(key, label, false, columns.numbers());
    let several = |key, label| channel(key, label, true, columns.numbers());
    let mut channels = match chart.chart_kind {
        ChartKind::Scatter | ChartKind::Line => vec![one("x", "Across"), several("y", "Up")],
        ChartKind::Bars => {
            vec![
                channel("x", "A bar for each", false, or_none("Row", columns.groupings())),
                several("y", "Height"),
            ]
        }
        ChartKind::Ranking => {
            vec![
                channel("x", "A bar for each", false, or_none("Row", columns.groupings())),
                one("y", "Rank by"),
            ]
        }
        ChartKind::Histogram => vec![one("x", "Values")],
        ChartKind::Cost => vec![one("y", "Price"), several("x", "Stats")],
    };
    // Several values up the side take a colour each.
    if items_of(project, chart, text_of(&chart.y)).len() < 2 {
        channels.push(channel("color", "Colour by", false, or_none("Nothing", columns.groupings())));
    }
    channels.push(channel("filter", "Rows", false, or_none("All", columns.filters())));
    channels
}
