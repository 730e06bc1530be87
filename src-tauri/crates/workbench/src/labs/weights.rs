//! Stat weights, for each result that can be weighed.

use prumo_engines::combat::{Bearing, StatWeight, WEIGHED_RESULTS};
use prumo_formula::{name, number_text};
use prumo_model::{Entry, Scenario, Table};

use super::choices::fighters;
use super::{is_percent, row_with_id};
use crate::api::{
    LabAxis, LabFigure, LabMarks, LabPicture, LabPoint, Shown, StatBearing, StatWeightView, WeighedResult,
    WeightsQuery, WeightsView,
};
use crate::scenarios::study::RunContext;
use crate::{Answer, Workbench};

impl RunContext<'_> {
    /// Whether the table's mapping or another of its columns is worked out from a column.
    fn feeds_others(&self, table: &Table, stat: &str) -> bool {
        let mapping = self.project.setting_of(self.scenario, &Scenario::mapping_field(table.id));
        let mut formulas =
            table.columns().filter_map(|it| it.formula.as_ref()).chain(Entry::formula(&mapping));
        let column = table.column_named(stat);
        (name::same(stat, "level") && mapping != Entry::Blank)
            || formulas.any(|it| it.uses.iter().flatten().any(|(id, _)| Some(*id) == column.map(|it| it.id)))
    }

    fn weight(&self, tables: &[&Table], weight: &StatWeight, result: usize) -> StatWeightView {
        let (change, percent) = (weight.changes[result], is_percent(self.project, &weight.stat));
        let feeds = || tables.iter().any(|table| self.feeds_others(table, &weight.stat));
        let bearing = match weight.bearing {
            Bearing::Counts if change.is_some_and(|it| it.low < 0.0 && 0.0 < it.high) => StatBearing::Unclear,
            Bearing::Counts => StatBearing::Counts,
            Bearing::NeedsMore => StatBearing::NeedsMore,
            Bearing::Capped => StatBearing::Capped,
            Bearing::Unread if feeds() => StatBearing::Feeds,
            Bearing::Unread => StatBearing::Unread,
        };
        let (change, steps) = (
            change.filter(|_| bearing != StatBearing::Feeds),
            weight.amount * if percent { 100.0 } else { 1.0 },
        );
        StatWeightView {
            name: weight.stat.clone(),
            present: weight.present,
            amount: weight.amount,
            percent,
            change: change.map(|it| it.value),
            ends: change.filter(|it| it.low < it.high).map(|it| (it.low, it.high)),
            weight: change.filter(|_| steps != 0.0).map(|it| it.value / steps),
            bearing,
        }
    }
}

fn picture(label: &str, unit: &str, stats: &[StatWeightView], has_comma: bool) -> Option<LabPicture> {
    let (unit, scale) = if unit == "%" { ("points", 100.0) } else { (unit, 1.0) };
    let point = |it: &StatWeightView| {
        let (amount, sign) = if it.percent { (it.amount * 100.0, "%") } else { (it.amount, "") };
        let amount = number_text(amount).replace('.', if has_comma { "," } else { "." });
        Some(LabPoint {
            name: format!("{}{amount}{sign} {}", if it.amount < 0.0 { "" } else { "+" }, it.name),
            x: it.change.filter(|change| *change != 0.0)? * scale,
            ends: it.ends.map(|(low, high)| (low * scale, high * scale)),
            ..LabPoint::default()
        })
    };
    let points: Vec<LabPoint> = stats.iter().filter_map(point).collect();
    (!points.is_empty()).then(|| LabPicture {
        title: format!("Stat weights: {label}"),
        x: LabAxis::new(format!("{label}: change"), unit),
        y: LabAxis::default(),
        marks: LabMarks::Ranking { points },
    })
}

impl Workbench {
    pub fn stat_weights(&self, WeightsQuery { id, ally, amounts }: WeightsQuery) -> Answer<WeightsView> {
        let has_comma = self.decimal_mark() == prumo_model::DecimalMark::Comma;
        self.study(&id, |bench| {
            let (project, study) = (bench.project, bench.own());
            let (setup, only) = (bench.setup(&study)?, ally.map(|id| row_with_id(project, &id)).transpose()?);
            let weights = prumo_engines::combat::weights(&setup, only, &amounts, &bench.lab.control)?;
            let allies = fighters(&setup, "allies", "ally_level");
            let tables: Vec<&Table> =
                allies.iter().filter_map(|(row, _)| project.table_at(row.table)).collect();
            let result = |(at, name): (usize, &&str)| {
                let reading = bench.scenario.engine().metric(name)?;
                let mut stats: Vec<_> =
                    weights.stats.iter().map(|it| bench.weight(&tables, it, at)).collect();
                let size = |it: &StatWeightView| it.change.map_or(0.0, f64::abs);
                stats.sort_by(|a, b| {
                    size(b).total_cmp(&size(a)).then((a.bearing as u8).cmp(&(b.bearing as u8)))
                });
                let value = Shown::Number { value: weights.results[at]? };
                Some(WeighedResult {
                    name: reading.name.into(),
                    figure: LabFigure { label: reading.label.into(), value, unit: reading.unit.into() },
                    picture: picture(reading.label, reading.unit, &stats, has_comma),
                    stats,
                })
            };
            let mut results: Vec<_> = WEIGHED_RESULTS.iter().enumerate().filter_map(result).collect();
            // A fight that nearly always ends one way is told apart by the HP that is left.
            let telling = match weights.results[0] {
                Some(0.95..) => "hp_left",
                Some(..0.05) => "enemy_hp_left",
                _ => "win_rate",
            };
            results.sort_by_key(|it| (it.picture.is_none(), it.name != telling));
            Ok(WeightsView { fights: weights.fights as u32, results })
        })
    }
}
