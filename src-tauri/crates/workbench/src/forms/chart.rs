//! A chart's form. Its table, kind and columns are `chart_settings`'.

use prumo_model::{Chart, ChartKind};

use super::{Fields, section};
use crate::api::{Control, Input, Section};

pub(super) fn sections(fields: &Fields<'_>, chart: &Chart) -> Vec<Section> {
    let toggle = |key, label, is_on| crate::api::Field {
        value: Input::Boolean(is_on),
        ..fields.field(key, label, Control::Toggle)
    };
    let across = toggle("log_x", "Log scale across", chart.log_x);
    let up = toggle("log_y", "Log scale up", chart.log_y);
    let mut main = match chart.chart_kind {
        ChartKind::Scatter | ChartKind::Line => vec![across, up],
        ChartKind::Bars => vec![up],
        ChartKind::Histogram => vec![fields.number("bins", "Bars", None, Some("Automatic")), across, up],
        ChartKind::Cost => vec![toggle("log_y", "Log scales", chart.log_y)],
    };
    main.push(fields.note());
    vec![section("main", "Chart", main)]
}
