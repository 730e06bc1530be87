//! A chart's form. Its table, kind and columns are `chart_settings`'.

use prumo_model::{Chart, ChartKind};

use super::{Fields, or_none, section};
use crate::{Choice, Control, Field, Input, Section};

pub(super) fn sections(fields: &Fields<'_>, chart: &Chart) -> Vec<Section> {
    let toggle = |key, label, is_on| Field {
        value: Input::Boolean(is_on),
        ..fields.field(key, label, Control::Toggle)
    };
    let across = toggle("log_x", "Log scale across", chart.log_x);
    let up = toggle("log_y", "Log scale up", chart.log_y);
    let title = |key, label| {
        fields.text(key, label).help("A unit may follow in brackets. With (%), 0.2 is shown as 20.")
    };
    let mut main = match chart.chart_kind {
        ChartKind::Scatter | ChartKind::Line => {
            let titles = [title("x_title", "Title across"), title("y_title", "Title up")];
            [across, up].into_iter().chain(titles).chain(baseline(fields, chart)).collect()
        }
        ChartKind::Bars => vec![up, title("y_title", "Title up")],
        ChartKind::Ranking => {
            vec![toggle("lowest_first", "Lowest first", chart.lowest_first), title("y_title", "Title")]
        }
        ChartKind::Histogram => vec![
            fields.number("bins", "Bars", None, Some("Automatic")),
            across,
            up,
            title("x_title", "Title across"),
        ],
        ChartKind::Cost => vec![toggle("log_y", "Log scales", chart.log_y)],
    };
    if matches!(chart.chart_kind, ChartKind::Scatter | ChartKind::Line | ChartKind::Bars) {
        main.extend(goal(fields));
    }
    main.push(fields.note());
    vec![section("main", "Chart", main)]
}

fn goal(fields: &Fields<'_>) -> Option<Field> {
    let mut targets = fields.project.targets().map(|it| Choice::new(it.id, &it.name)).peekable();
    targets.peek()?;
    let field = fields.choice("goal", "Target across it", or_none("None", targets));
    Some(field.help("Draws its goal, its value, and what playtests found."))
}

/// Only where there is a chart of lines to offer.
fn baseline(fields: &Fields<'_>, chart: &Chart) -> Option<Field> {
    let is_fit = |it: &&Chart| {
        it.id != chart.id && (it.chart_kind == ChartKind::Line || chart.baseline == Some(it.id))
    };
    let mut others = fields.project.charts().filter(is_fit).map(|it| Choice::new(it.id, &it.name)).peekable();
    others.peek()?;
    Some(fields.choice("baseline", "Lines behind it", or_none("None", others)))
}
