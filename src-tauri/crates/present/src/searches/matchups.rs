//! A round robin as a tier list and a heat map.

use std::collections::BTreeMap;
use std::sync::Arc;

use prumo_analysis::{Figure, RoundRobin, Standing, pairing_variant, round_robin};
use prumo_chart::{HeatAxis, HeatMap, Steps};
use prumo_formula::name;
use prumo_model::{Id, Kind, Matchups, Project};
use prumo_words::{Words, listed};

use super::replay;
use crate::caveats::caveats;
use crate::naming::row_name;
use crate::report::{
    Action, Block, Button, Effect, GroupLayout, Options, PictureBlock, Report, ReportCell, ReportRow,
    RowStyle, TextStyle, Tile, TileLook, plots,
};
use crate::{Answer, Caveat, CaveatKind, Input, Interval, PictureSpec, Quantity, Tooltip};

/// Each with the least win rate that it takes.
const TIERS: [(&str, f64); 5] = [("S", 0.6), ("A", 0.53), ("B", 0.47), ("C", 0.4), ("D", f64::MIN)];
/// The option that holds the picked cell's place, row by row.
const CELL: &str = "cell";
/// How far from a half the first side's wins must be to be worth a note.
const SIDE_EDGE: f64 = 0.03;
const RIVALS_NAMED: usize = 3;

pub struct Tiers<'a> {
    words: Words,
    project: &'a Project,
    matchups: &'a Matchups,
    pub played: Arc<RoundRobin>,
    /// In the table's order.
    pub names: Vec<String>,
    /// The rows' places, from the highest win rate down.
    pub order: Vec<usize>,
}

/// "B"; or "A–B" where its interval reaches into both.
pub fn tier(mean: &Figure) -> String {
    let of = |rate: f64| TIERS.iter().find(|it| rate >= it.1 - 1e-9).map_or("", |it| it.0);
    let (high, low) = (of(mean.interval.1), of(mean.interval.0));
    if high == low { high.to_owned() } else { format!("{high}–{low}") }
}

impl<'a> Tiers<'a> {
    pub fn of(words: Words, project: &'a Project, matchups: &'a Matchups) -> Answer<Self> {
        let (played, table) =
            (round_robin(project, matchups)?, matchups.table.and_then(|id| project.table(id)));
        let name = |it: &Standing| {
            table.and_then(|table| table.row_keyed(&it.key)).map(|it| row_name(project, it.id))
        };
        let names = played.rows.iter().map(|it| name(it).unwrap_or_default()).collect();
        let mut order: Vec<usize> = (0..played.rows.len()).collect();
        order.sort_by(|a, b| played.rows[*b].mean.value.total_cmp(&played.rows[*a].mean.value));
        Ok(Self { words, project, matchups, played, names, order })
    }

    /// `None` if nothing is simulated.
    pub fn interval(&self, figure: &Figure) -> Option<Interval> {
        (self.played.runs > 0).then(|| Interval::new(figure.interval, self.played.runs))
    }

    pub fn caveats(&self) -> Vec<Caveat> {
        let message = prumo_model::Approximation { source: None }.to_string();
        let estimate = self.played.is_estimate.then_some(Caveat { kind: CaveatKind::Estimate, message });
        caveats(&self.played.caveats).into_iter().chain(estimate).collect()
    }

    /// Where the formula favours a side, which the chances then leave out.
    pub fn side_note(&self) -> Option<String> {
        let share = self.words.amount(self.played.first_side, "%");
        ((self.played.first_side - 0.5).abs() > SIDE_EDGE).then(|| {
            format!("The first side wins {share} of all meetings. Each pair meets on both sides, and a draw counts as half a win.")
        })
    }

    fn tile(&self, result: &str, figure: &Figure) -> Tile {
        let metric = Matchups::RESULTS.iter().find(|it| it.name == result);
        let (label, help, unit) = metric.map_or((result, "", ""), |it| (it.label, it.help, it.unit));
        let interval = self.interval(figure);
        Tile {
            name: result.to_owned(),
            help: help.to_owned(),
            formula: format!("{}.{result}", name::quote(&self.matchups.name)),
            interval,
            interval_text: interval.map(|it| it.text(self.words, unit)).unwrap_or_default(),
            ..Tile::number(self.words, label, unit, figure.value)
        }
    }

    fn tiles(&self) -> Block {
        let means = || self.played.rows.iter().map(|it| &it.mean);
        let top =
            Tile { caveats: self.caveats(), ..self.tile("top_mean", &Figure::extreme(means(), f64::max)) };
        let bottom = self.tile("bottom_mean", &Figure::extreme(means(), f64::min));
        TileLook::Cards.of([
            top,
            bottom,
            self.tile("top_share", &self.played.top_share),
            self.tile("dominated", &self.played.dominated),
        ])
    }

    /// With its interval.
    fn percent(&self, figure: &Figure) -> [ReportCell; 2] {
        let Tile { text, interval_text, .. } = self.tile("mean", figure);
        [ReportCell::number(text), ReportCell::left(TextStyle::Hint.of(interval_text))]
    }

    pub fn rivals(&self, places: &[usize]) -> String {
        listed(&places.iter().map(|at| &self.names[*at]).collect::<Vec<_>>(), RIVALS_NAMED)
    }

    fn table(&self) -> Block {
        let has_dominated = self.played.dominated.value > 0.0;
        let row = |at: &usize| {
            let it = &self.played.rows[*at];
            let rivals =
                [Some(&it.counters), has_dominated.then_some(&it.dominated_by)].into_iter().flatten();
            let cells = [ReportCell::text(tier(&it.mean))]
                .into_iter()
                .chain(self.percent(&it.mean))
                .chain(self.percent(&it.share));
            ReportRow::new(&self.names[*at], cells.chain(rivals.map(|it| ReportCell::text(self.rivals(it)))))
        };
        let (text, number) = (ReportCell::text, ReportCell::number);
        let headings = [
            text("Tier"),
            number("Win rate"),
            text("95% interval"),
            number("Best play"),
            text("95% interval"),
            text("Countered by"),
        ];
        let heading =
            ReportRow::new("Pick", headings.into_iter().chain(has_dominated.then(|| text("Dominated by"))));
        Block::table(
            "Tier list",
            [ReportRow { style: RowStyle::Heading, ..heading }].into_iter().chain(self.order.iter().map(row)),
        )
    }

    /// The rows' places in each cell of the heat map.
    fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.order.iter().flat_map(|a| self.order.iter().map(move |b| (*a, *b)))
    }

    fn heat_map(&self) -> Block {
        let names: Vec<String> = self.order.iter().map(|at| self.names[*at].clone()).collect();
        let axis = |title: &str| HeatAxis { title: title.to_owned(), steps: Steps::Names(names.clone()) };
        let chance = |a: usize, b: usize| &self.played.rows[a].chances[b];
        let map = HeatMap {
            title: "Each pick's chance against each other".into(),
            x: axis("Against"),
            y: axis("Pick"),
            value: plots::axis(&Quantity::new("Wins", "%"), []),
            values: self
                .cells()
                .map(|(a, b)| if a == b { f64::NAN } else { (chance(a, b).value * 100.0).round() })
                .collect(),
            range: Some((0.0, 100.0)),
            diverges: true,
            ..HeatMap::default()
        };
        let tooltip = |(a, b): (usize, usize)| {
            let Tile { text, interval_text, .. } = self.tile("chance", chance(a, b));
            let lines = [("Wins".to_owned(), text), ("95% interval".to_owned(), interval_text)];
            Tooltip {
                title: self.pairing(a, b),
                lines: lines.into_iter().filter(|it| !it.1.is_empty()).collect(),
            }
        };
        let height = (110 + 20 * names.len() as u32).clamp(240, 760);
        let spec = PictureSpec {
            tooltips: self.cells().map(tooltip).collect(),
            page_height: height,
            ..PictureSpec::of(map)
        };
        PictureBlock { pick: Some(CELL.into()), ..PictureBlock::of(spec.keep()).height(height) }.into()
    }

    fn pairing(&self, a: usize, b: usize) -> String {
        format!("{} against {}", self.names[a], self.names[b])
    }

    fn picked(&self, options: &Options) -> Option<Block> {
        let (a, b) = self.cells().nth(options.get(CELL)?.parse().ok()?).filter(|(a, b)| a != b)?;
        let Tile { text, interval_text, .. } = self.tile("chance", &self.played.rows[a].chances[b]);
        let variant =
            pairing_variant(self.project, self.matchups, [a, b].map(|at| self.played.rows[at].key.as_str()));
        let watch = replay(self.project, variant, self.pairing(a, b))
            .map(|it| Button::new("Watch a fight", it).into());
        let said = [
            TextStyle::Strong.of(format!("{}: {text}", self.pairing(a, b))),
            TextStyle::Hint.of(interval_text),
        ];
        Some(GroupLayout::Row.named("Pairing", said.into_iter().chain(watch)))
    }

    /// Offers a target for every row.
    fn target_button(&self, label: &str, result: &str, band: [Option<f64>; 2]) -> Block {
        let Matchups { name, table, filter, .. } = self.matchups;
        let own = Matchups::RESULTS.iter().find(|it| it.name == result).map_or(result, |it| it.label);
        let texts = [
            ("name", self.project.draft().free_name(Kind::Target, Id::PROJECT, &format!("{own} in {name}"))),
            ("table", table.map(|it| it.to_string()).unwrap_or_default()),
            ("filter", filter.as_ref().map(|it| it.text.clone()).unwrap_or_default()),
            ("formula", format!("{}.{result}(this)", name::quote(name))),
            ("unit", "%".to_owned()),
        ];
        let ends =
            ["min", "max"].into_iter().zip(band).filter_map(|(end, it)| Some((end, Input::Number(it?))));
        let fields = texts.into_iter().map(|(field, text)| (field, Input::Text(text))).chain(ends);
        let fields: BTreeMap<String, Input> = fields.map(|(field, it)| (field.to_owned(), it)).collect();
        Button::new(label, Action::of(Effect::AddTarget { fields })).into()
    }

    pub fn report(&self, options: &Options) -> Report {
        let (words, count) = (self.words, self.names.len());
        let runs = match self.played.runs {
            0 => String::new(),
            runs => format!(", each with {} on either side", words.counted(runs as f64, "run")),
        };
        let most = (2.0 / count as f64).max(0.25);
        let targets = [
            self.target_button("Target: each wins 47 to 53%", "mean", [Some(0.47), Some(0.53)]),
            self.target_button(
                &format!("Target: none over {} of best play", words.amount(most, "%")),
                "share",
                [None, Some(most)],
            ),
        ];
        let legend = "Tiers go by win rate: S from 60%, A from 53%, B from 47%, C from 40%. Best play is how often a pick is chosen when both players choose as well as they can.";
        let blocks = [
            Some(self.tiles()),
            Some(self.heat_map()),
            self.picked(options),
            Some(self.table()),
            Some(TextStyle::Hint.of(legend)),
        ];
        let blocks = blocks.into_iter().flatten().chain(self.side_note().map(|it| TextStyle::Info.of(it)));
        Report {
            status: vec![
                TextStyle::Soft
                    .of(format!("{}{runs}.", words.counted((count * (count - 1) / 2) as f64, "pairing"))),
            ],
            blocks: blocks.chain([GroupLayout::Wrap.of(targets)]).collect(),
            is_estimate: false,
        }
    }
}
