//! The cost curve in a designer's words, and its plot of actual against fitted prices.

use prumo_analysis::{CostFit, NoFit, Priced, Weight, fit_cost, outclassed};
use prumo_chart::{AnyPlot, Axis, Chart, Item, Series, SeriesRole, Shape};
use prumo_formula::Value;
use prumo_words::{Words, counted, with_unit};
use serde::Serialize;
use ts_rs::TS;

use super::data::{ChartData, Plotted};
use super::groups::Groups;
use super::marks::{ChartRow, MarkValue, description};
use super::plot::{ChartPlot, series};
use crate::{Answer, Failure};

const LISTED: usize = 100;
const LABELLED: usize = 8;

#[derive(Clone, Debug, Serialize, TS)]
pub struct CostView {
    pub fit: Option<CostFitView>,
    /// The first hundred.
    pub outclassed: Vec<OutclassedRow>,
    pub outclassed_count: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CostFitView {
    /// The base price comes last.
    pub weights: Vec<StatWorth>,
    /// "A close fit".
    pub verdict: String,
    /// How much of the prices the stats explain.
    pub summary: String,
    /// The first hundred.
    pub far: Vec<FarRow>,
    pub far_count: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct StatWorth {
    /// "1 attack", "1% crit".
    pub label: String,
    pub worth: Option<String>,
    /// Why it has no worth of its own, or a doubtful one.
    pub remark: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct FarRow {
    pub row: ChartRow,
    /// "120 gold, worth 80".
    pub prices: String,
    pub is_overpriced: bool,
    /// "50% over".
    pub miss: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct OutclassedRow {
    pub row: ChartRow,
    pub price: String,
    pub by: ChartRow,
    pub by_price: String,
}

/// The rows that have a price and all the stats.
pub(super) struct Market {
    price: Plotted,
    stats: Vec<Plotted>,
    /// For each item, its row of the data.
    rows: Vec<usize>,
    items: Vec<Priced>,
    fit: Result<CostFit, NoFit>,
}

impl Market {
    pub fn of(data: &mut ChartData<'_>) -> Answer<Self> {
        let price = data.number(&data.chart.y, "the price")?;
        let mut stats = data.listed(&data.chart.x, "the stats that the price pays for")?;
        for stat in &mut stats {
            let blanks = stat.values.iter_mut().filter(|value| matches!(value, Ok(Value::Blank(_))));
            let count = blanks.map(|value| *value = Ok(Value::Number(0.0))).count();
            if count > 0 {
                data.notes.push(format!(
                    "A blank {} counts as 0, in {}.",
                    stat.label(),
                    counted(count, "row")
                ));
            }
            data.require_numbers(stat)?;
        }
        let item = |row| {
            let stats = stats.iter().map(|stat| stat.at(row)).collect::<Option<_>>()?;
            Some((row, Priced { price: price.at(row)?, stats }))
        };
        let (rows, items): (Vec<_>, Vec<_>) = (0..data.rows.len()).filter_map(item).unzip();
        Ok(Self { fit: fit_cost(&items), price, stats, rows, items })
    }

    pub fn view(&self, words: Words, data: &mut ChartData) -> CostView {
        let found = outclassed(&self.items);
        if found.checked < self.items.len() {
            let checked = counted(found.checked, "cheapest row");
            data.notes.push(format!(
                "Only the {checked} were checked for a better buy. Filter the rows to see the rest."
            ));
        }
        let fitted = self.fit.iter().flat_map(|fit| fit.fitted.iter().zip(&self.items));
        let free = fitted.filter(|(fitted, item)| **fitted < 0.0 && item.price > 0.0).count();
        if free > 0 {
            let rows = counted(free, "row");
            data.notes
                .push(format!("The fair price is below 0 in {rows}: prices may rise faster than the stats."));
        }
        let row = |item: usize| data.row(self.rows[item], &self.price);
        let price = |item: usize| self.items[item].price;
        let priced = |value: f64| with_unit(words.number(value), self.price.unit());
        let pair = |&(item, by)| OutclassedRow {
            row: row(item),
            price: priced(price(item)),
            by: row(by),
            by_price: words.number(price(by)),
        };
        let far = |fit: &CostFit, item: usize| {
            let (price, fitted) = (price(item), fit.fitted[item]);
            let side = if price > fitted { "over" } else { "under" };
            let share = words.amount_in((price / fitted - 1.0).abs(), "%", 2);
            FarRow {
                row: row(item),
                prices: format!("{}, worth {}", priced(price), words.number(fitted)),
                is_overpriced: price > fitted,
                miss: if fitted > 0.0 { format!("{share} {side}") } else { side.to_owned() },
            }
        };
        let base = |fit: &CostFit| StatWorth {
            label: "Base price".to_owned(),
            worth: Some(priced(fit.base)),
            remark: None,
        };
        let fit = self.fit.as_ref().ok().map(|fit| CostFitView {
            weights: (self.stats.iter().zip(&fit.weights))
                .map(|(stat, weight)| worth(stat, *weight, priced))
                .chain([base(fit)])
                .collect(),
            verdict: verdict(fit).to_owned(),
            summary: format!(
                "The stats explain {} of the differences in price, and a price is typically {} off.",
                words.amount(fit.explained, "%"),
                priced(fit.typical_miss)
            ),
            far: fit.far.iter().take(LISTED).map(|&item| far(fit, item)).collect(),
            far_count: fit.far.len() as u32,
        });
        CostView {
            fit,
            outclassed: found.pairs.iter().take(LISTED).map(pair).collect(),
            outclassed_count: found.pairs.len() as u32,
        }
    }

    pub fn plot(self, data: &ChartData<'_>) -> Answer<ChartPlot> {
        let Self { price, stats, rows, items, fit } = self;
        let fit = fit.map_err(|cause| Failure::invalid(refusal(cause, items.len())))?;
        let (groups, log) = (Groups::colors(data)?, data.chart.log_y);
        let dot = |(item, &row): (usize, &usize)| {
            let is_labelled = fit.far.iter().take(LABELLED).any(|far| *far == item);
            let label = if is_labelled { data.table.title(data.rows[row]).to_owned() } else { String::new() };
            Item {
                series: groups.of_row[row],
                x: fit.fitted[item],
                y: items[item].price,
                shape: Shape::Dot,
                label,
            }
        };
        // The line stops where the prices do, so as not to pull the axis below 0.
        let lowest = items.iter().map(|item| item.price).fold(0.0, f64::min);
        let shown = || fit.fitted.iter().map(|it| it.max(lowest)).filter(|fitted| !log || *fitted > 0.0);
        let ends = [shown().reduce(f64::min), shown().reduce(f64::max)];
        let points = ends.into_iter().flatten().map(|end| (end, end)).collect();
        let mut series = series(&groups.names, SeriesRole::Dots);
        series.push(Series::new("Fair price", SeriesRole::Baseline, points));
        let chart = Chart {
            x: Axis { title: format!("Fair {}, by its stats", price.title()), log, ..Axis::default() },
            y: price.axis(log),
            series,
            items: rows.iter().enumerate().map(dot).collect(),
            ..Chart::default()
        };
        let describe = move |item: usize| {
            let fair = MarkValue { label: "Fair price".to_owned(), ..price.mark_value(fit.fitted[item]) };
            let own = stats.iter().zip(&items[item].stats).map(|(stat, value)| stat.mark_value(*value));
            let values = [price.mark_value(items[item].price), fair].into_iter().chain(own).collect();
            description(&[rows[item]], &price, values)
        };
        Ok(ChartPlot { chart: AnyPlot::Chart(chart), describe: Box::new(describe) })
    }
}

fn worth(stat: &Plotted, weight: Weight, priced: impl Fn(f64) -> String) -> StatWorth {
    let (worth, remark) = match weight {
        Weight::Each(worth) => {
            (Some(priced(worth)), (worth < 0.0).then_some("Rows with more of it cost less."))
        }
        Weight::Constant => (None, Some("The same in every row, so the prices say nothing of it.")),
        Weight::Redundant => (None, Some("Follows from the stats above, which carry its worth.")),
    };
    let label = format!("1{} {}", if stat.is_percent() { "%" } else { "" }, stat.label());
    StatWorth { label, worth, remark: remark.map(str::to_owned) }
}

fn verdict(fit: &CostFit) -> &'static str {
    let weighed = fit.weights.iter().filter(|weight| matches!(weight, Weight::Each(_))).count();
    match fit.explained {
        // Even random prices fit well when each stat has only a row or two to answer for.
        _ if fit.fitted.len() < 2 * (weighed + 1) => "Too few rows to trust",
        1.0.. => "An exact fit",
        0.9.. => "A close fit",
        0.6.. => "A rough fit",
        _ => "A poor fit",
    }
}

fn refusal(cause: NoFit, count: usize) -> String {
    match cause {
        NoFit::TooFewItems(needed) => {
            let verb = if count == 1 { "is" } else { "are" };
            format!(
                "These stats need at least {needed} rows with a price, and there {verb} {count}. Add rows, or choose fewer stats."
            )
        }
        NoFit::SamePrice => "Every row has the same price, so there is nothing to fit.".to_owned(),
        NoFit::SameStats => "Every row has the same stats. Choose stats that differ.".to_owned(),
        NoFit::TooLarge => "These numbers are too large to fit. Try their logarithms, with ln(…).".to_owned(),
    }
}
