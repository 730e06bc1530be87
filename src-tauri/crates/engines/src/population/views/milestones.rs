//! The times to every milestone, for every persona.

use prumo_present::TimeUnit;
use prumo_present::report::{
    Block, Options, ReportCell, ReportRow, RowStyle, TextStyle, Tile, Widget, choices,
};
use prumo_sim::Argument;

use super::{PersonaRun, time_unit};
use crate::population::{Mark, Players};

/// Each is a column's heading, the share of players, and what a target's name ends with.
const RANKS: [(&str, Option<f64>, &str); 3] =
    [("10%", Some(0.1), ", quick"), ("Median", None, ""), ("90%", Some(0.9), ", slow")];

pub(crate) struct TimeTables<'r, 'a, R> {
    runs: &'r [PersonaRun<'a, R>],
    unit: TimeUnit,
    /// Whether times are among all players or those who arrive. It is offered only where the two differ.
    among: Option<Widget>,
    ranks: &'static [(&'static str, Option<f64>, &'static str)],
}

impl<'r, 'a, R: Players> TimeTables<'r, 'a, R> {
    pub fn new(runs: &'r [PersonaRun<'a, R>], options: &Options) -> Self {
        let cohorts = || runs.iter().map(|it| it.results.cohort());
        let differs = cohorts()
            .any(|all| all.milestones.iter().any(|it| (1..all.players).contains(&it.arrival.days.count())));
        let among = choices([("all", "All players"), ("arrivals", "Those who arrive")]);
        let usual = cohorts().any(|it| it.has_churn()).then_some("arrivals");
        let among = differs.then(|| Widget::segmented("among", "Times among", among).at(usual).read(options));
        let are_alike = R::IS_ELAPSED && cohorts().all(|it| !it.has_chance);
        Self {
            runs,
            unit: time_unit::<R>(options).1,
            among,
            ranks: if are_alike { &RANKS[1..2] } else { &RANKS },
        }
    }

    /// The table of milestones, under the choice of whose times it shows.
    pub fn milestones(&self, none: &str) -> Vec<Block> {
        let table = self.table("Milestones", |results| &results.cohort().milestones);
        self.among
            .clone()
            .map(Block::from)
            .into_iter()
            .chain([table.unwrap_or_else(|| TextStyle::Soft.of(none))])
            .collect()
    }

    pub fn hint(&self) -> Block {
        let ranks = (self.ranks.len() > 1)
            .then(|| TextStyle::Hint.of("The time within which 10%, half and 90% of the players arrive."));
        let tip = TextStyle::Tip.of("Click a time to make a target of it.");
        prumo_present::report::GroupLayout::Wrap.of(ranks.into_iter().chain([tip]))
    }

    fn cell(
        run: &PersonaRun<'_, R>,
        result: &str,
        (mark, share): (&Mark, Option<f64>),
        rank: &str,
    ) -> ReportCell {
        let who = run.persona.as_ref().map(|it| format!(", {}", it.label)).unwrap_or_default();
        let arguments: Vec<_> =
            [Argument::Name(mark.key.clone())].into_iter().chain(share.map(Argument::Number)).collect();
        let tile = run.tiles.tile(result, &arguments);
        let title = format!("{} {}{who}{rank}", tile.label, mark.label);
        let text = if tile.unit == "%" { tile.text.clone() } else { tile.value.text(run.context.words, "") };
        ReportCell::value(Tile { title, text, ..tile })
    }

    /// None if every mark is reached at the very start.
    pub fn table(&self, title: &str, marks: fn(&R) -> &[Mark]) -> Option<Block> {
        let Self { runs, unit, ranks, .. } = *self;
        let is_of_arrivals = self.among.as_ref().is_some_and(|it| it.value == "arrivals");
        let result = match unit {
            _ if !is_of_arrivals => unit.function(),
            TimeUnit::Hours => "hours_if_reached",
            TimeUnit::Days => "days_if_reached",
        };
        let across = |cell: ReportCell| ReportCell { span: ranks.len() as u32, ..cell };
        let mut rows = Vec::new();
        for (at, mark) in marks(&runs.first()?.results).iter().enumerate() {
            let arrival = |run: &'r PersonaRun<'a, R>| &marks(&run.results)[at].arrival;
            let is_missed = runs.iter().any(|run| arrival(run).days.count() < run.results.runs());
            if !is_missed && runs.iter().all(|run| arrival(run).days.mean() == 0.0) {
                continue;
            }
            let times = runs.iter().flat_map(|run| {
                ranks.iter().map(move |&(_, share, rank)| ReportCell {
                    is_strong: share.is_none(),
                    ..Self::cell(run, result, (mark, share), rank)
                })
            });
            rows.push(ReportRow::new(&mark.label, times));
            if is_missed && ranks.len() > 1 {
                let shares = runs.iter().map(|run| across(Self::cell(run, "arrival_rate", (mark, None), "")));
                rows.push(ReportRow { style: RowStyle::Minor, ..ReportRow::new("Arrive", shares) });
            }
        }
        let in_unit = format!("{title} ({})", if unit == TimeUnit::Hours { "hours" } else { "days" });
        let names = runs.iter().map(|run| across(ReportCell::number(run.label())));
        let mut headings = vec![ReportRow {
            style: RowStyle::Heading,
            ..ReportRow::new(if ranks.len() > 1 { "" } else { &in_unit }, names)
        }];
        headings.extend(
            (ranks.len() > 1)
                .then(|| ReportRow::heading(&in_unit, runs.iter().flat_map(|_| RANKS.map(|it| it.0)))),
        );
        (!rows.is_empty()).then(|| Block::table(title, headings.into_iter().chain(rows)))
    }
}
