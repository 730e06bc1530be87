//! A search's best builds, each measured on seeds that the search did not see.

use std::sync::Arc;

use prumo_analysis::{Build, Found};
use prumo_formula::{Value, member_call, name};
use prumo_model::{Direction, Project, Search, UnitSource};
use prumo_sim::Simulator;
use prumo_words::{Words, counted, listed};

use super::{build_words, coverage, pictures, replay};
use crate::caveats::caveats;
use crate::naming::row_name;
use crate::report::{Block, Button, GroupLayout, Report, ReportCell, ReportRow, TextStyle, Tile, TileLook};
use crate::show::shown;
use crate::{Answer, Caveat, CaveatKind, Interval, Quantity};

/// A row in this share of the best builds is a must-have.
const MUST_HAVE: f64 = 0.9;
/// With fewer builds among the best, their rows say nothing that the list does not.
const FEWEST_COUNTED: usize = 5;
const ROWS_NAMED: usize = 40;

pub struct BestBuilds<'a> {
    pub(super) words: Words,
    pub(super) project: &'a Project,
    pub search: &'a Search,
    pub found: Arc<Found>,
    pub quantity: Quantity,
    /// The winner of the search, and then the others by their values.
    pub best: Vec<MeasuredBuild>,
    pub frontier: Vec<MeasuredBuild>,
}

#[derive(Clone, Debug)]
pub struct MeasuredBuild {
    pub build: Build,
    pub name: String,
    pub value: Tile,
    pub cost: Option<f64>,
    /// Chance could explain how it differs from the winner.
    pub is_tied: bool,
}

/// What the formula gives, where it ends in a scenario's result.
fn quantity(project: &Project, search: &Search, found: &Found) -> Quantity {
    let text = search.formula.as_ref().map_or("", |it| it.text.as_str());
    let scenario = found.best.first().and_then(|it| project.scenario(it.variant(project, search)?.scenario));
    let result = member_call(text).filter(|it| it.whole == (0..text.len())).zip(scenario);
    if let Some(metric) =
        result.and_then(|(call, scenario)| scenario.engine().metric(&text[call.name.range()]))
    {
        return Quantity::new(metric.label, metric.unit);
    }
    match project.unit_sources(Some(search.id), text)[..] {
        [UnitSource::BuiltIn(unit)] => Quantity::new("Value", unit),
        _ => Quantity::new("Value", ""),
    }
}

impl<'a> BestBuilds<'a> {
    pub fn of(words: Words, project: &'a Project, search: &'a Search) -> Answer<Self> {
        let found = prumo_analysis::search(project, search)?;
        let quantity = quantity(project, search, &found);
        let mut all = Self {
            words,
            project,
            search,
            found: found.clone(),
            quantity,
            best: Vec::new(),
            frontier: Vec::new(),
        };
        // The search has told its progress, and these short runs would start it again.
        let project = &Simulator::vary(project, |simulator| {
            simulator.control.watcher =
                simulator.control.watcher.take().map(|it| Arc::new(move |_| it(1.0)) as _);
        });
        all.best = found
            .best
            .iter()
            .map(|it| all.measure(project, it, found.best.first()))
            .collect::<Answer<_>>()?;
        all.frontier =
            found.frontier.iter().map(|it| all.measure(project, it, None)).collect::<Answer<_>>()?;
        let sign = if search.direction == Direction::Maximize { 1.0 } else { -1.0 };
        let merit = |it: &MeasuredBuild| it.value.value.number().map_or(f64::NEG_INFINITY, |it| sign * it);
        if let Some(others) = all.best.get_mut(1..) {
            others.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        }
        // A build may have reached the frontier by luck.
        let mut so_far = f64::NEG_INFINITY;
        all.frontier.retain(|it| {
            let is_better = merit(it) > so_far;
            so_far = so_far.max(merit(it));
            is_better
        });
        Ok(all)
    }

    fn measure(&self, project: &Project, build: &Build, winner: Option<&Build>) -> Answer<MeasuredBuild> {
        let (words, search, Quantity { label, unit, .. }) = (self.words, self.search, &self.quantity);
        let (measured, estimate) = project.watch_estimates(|| build.measure(project, search));
        if let Some(stopped) = measured.value.as_ref().err().filter(|it| it.is_unsimulated()) {
            return Err(stopped.clone().into());
        }
        let interval = measured.interval.map(|ends| Interval::new(ends, measured.runs));
        let estimate = estimate.map(|it| Caveat { kind: CaveatKind::Estimate, message: it.to_string() });
        let value = Tile {
            interval,
            interval_text: interval.map(|it| it.text(words, unit)).unwrap_or_default(),
            caveats: caveats(&measured.caveats).into_iter().chain(estimate).collect(),
            ..Tile::new(words, label, unit, shown(project, &measured.value))
        };
        let lead_of = |winner: &Build| {
            let number = |build: &Build, project: &Project| {
                build.value(project, search).map(|it| it.number().unwrap_or_default())
            };
            Simulator::measure(project, &|project| {
                Ok(Value::Number(number(winner, project)? - number(build, project)?))
            })
            .noise
        };
        let lead = winner.filter(|it| *it != build && measured.runs > 0).and_then(lead_of);
        let is_tied =
            lead.is_some_and(
                |(low, high)| if search.direction == Direction::Maximize { low <= 0.0 } else { high >= 0.0 },
            );
        let (name, cost) = (build_words(project, search, build), build.cost(project, search));
        Ok(MeasuredBuild { build: build.clone(), name, value, cost, is_tied })
    }

    /// Each pick's name, whether it is a list, and its rows' keys.
    pub fn picks<'b>(
        &'b self,
        build: &'b MeasuredBuild,
    ) -> impl Iterator<Item = (&'b str, bool, &'b [String])> {
        let picks = self.search.picks().zip(&build.build.picks);
        picks
            .map(|((_, pick), keys)| (pick.name.as_str(), pick.kind != prumo_model::PickKind::One, &keys[..]))
    }

    /// Whether it was exhaustive, in a sentence.
    pub fn summary(&self) -> String {
        coverage(self.words, &self.found)
    }

    /// What was left out, or has no effect.
    pub fn warnings(&self) -> Vec<String> {
        let (project, search) = (self.project, self.search);
        let valueless = self.found.valueless.iter().filter(|_| !self.best.is_empty()).map(|(count, why)| {
            format!(
                "No value for {}. In one, {}.",
                counted(*count, "build"),
                why.why_never().unwrap_or_default()
            )
        });
        let programs =
            ["formula", "condition", "cost", "budget"].map(|it| project.search_formula(search.id, it)?.ok());
        let is_read = |at: usize| programs.iter().flatten().any(|it| it.reads_parameter(at));
        let unread = search.parameters().iter().enumerate().filter(|it| !is_read(it.0));
        let unread = unread.map(|(_, pick)| {
            format!("No formula of the search reads {pick}, so that pick makes no difference.")
        });
        valueless.chain(unread).collect()
    }

    /// For each pick, its rows' keys and names, with their shares of the best builds, the highest first.
    pub fn usage(&self) -> Vec<Vec<(&str, String, f64)>> {
        let of_pick = |(at, ((_, pick), keys)): (usize, ((usize, &prumo_model::Pick), _))| {
            let (table, keys): (_, &Vec<String>) = (pick.table.and_then(|id| self.project.table(id)), keys);
            let named = |key: &str| {
                table
                    .and_then(|it| it.row_keyed(key))
                    .map(|it| row_name(self.project, it.id))
                    .unwrap_or_default()
            };
            let mut rows: Vec<_> =
                keys.iter().map(|key| (key.as_str(), named(key), self.found.share(at, key))).collect();
            rows.sort_by(|a, b| b.2.total_cmp(&a.2));
            rows
        };
        self.search.picks().zip(&self.found.candidates).enumerate().map(of_pick).collect()
    }

    /// The must-haves, and the rows that are never worth taking: each a heading and a sentence.
    pub fn findings(&self) -> Vec<(&'static str, String)> {
        let (usage, count) = (self.usage(), self.found.leading.len());
        if count < FEWEST_COUNTED {
            return Vec::new();
        }
        let is_on_frontier = |pick: usize, key: &str| {
            self.found.frontier.iter().any(|it| it.picks[pick].iter().any(|it| it == key))
        };
        let rows = || {
            usage
                .iter()
                .enumerate()
                .filter(|it| it.1.len() > 1)
                .flat_map(|(pick, rows)| rows.iter().map(move |it| (pick, it)))
        };
        let wanted: Vec<&str> =
            rows().filter(|(_, it)| it.2 >= MUST_HAVE).map(|(_, it)| it.1.as_str()).collect();
        let unused: Vec<&str> = rows()
            .filter(|(pick, it)| it.2 == 0.0 && !is_on_frontier(*pick, it.0))
            .map(|(_, it)| it.1.as_str())
            .collect();
        let frontier = if self.found.frontier.is_empty() { "" } else { ", nor on the frontier" };
        let all = [
            ("Must-haves", wanted, format!("in 90% or more of the best {count} builds")),
            ("Never worth taking", unused, format!("in none of the best {count} builds{frontier}")),
        ];
        all.into_iter()
            .filter(|it| !it.1.is_empty())
            .map(|(title, rows, why)| (title, format!("{}: {why}.", listed(&rows, ROWS_NAMED))))
            .collect()
    }

    fn table(&self) -> Block {
        let has_costs = self.best.iter().any(|it| it.cost.is_some());
        let has_intervals = self.found.is_simulated && self.best.iter().any(|it| it.value.interval.is_some());
        let values = || self.best.iter().filter_map(|it| it.value.value.number());
        let row = |it: &MeasuredBuild| {
            let value = it
                .value
                .value
                .number()
                .filter(|_| !has_intervals)
                .map(|it| self.words.apart(it, values(), &self.quantity.unit));
            let cells = [
                Some(ReportCell::value(Tile {
                    text: value.unwrap_or_else(|| it.value.text.clone()),
                    ..it.value.clone()
                })),
                has_intervals.then(|| ReportCell::number(&it.value.interval_text)),
                it.cost.map(|cost| ReportCell::number(self.words.amount_in(cost, "", 6))),
                has_intervals
                    .then(|| ReportCell::right(TextStyle::Hint.of(if it.is_tied { "As good" } else { "" }))),
            ];
            let action = replay(self.project, it.build.variant(self.project, self.search), it.name.clone());
            ReportRow { action, ..ReportRow::new(&it.name, cells.into_iter().flatten()) }
        };
        let rows: Vec<ReportRow> = self.best.iter().map(row).collect();
        let headings = [
            Some(self.quantity.label.as_str()),
            has_intervals.then_some("95% interval"),
            has_costs.then_some("Cost"),
            has_intervals.then_some(""),
        ];
        Block::table(
            "Best builds",
            [ReportRow::heading("Build", headings.into_iter().flatten())].into_iter().chain(rows),
        )
    }

    pub fn report(&self) -> Report {
        let Some(winner) = self.best.first() else {
            let why = self.found.obstacle.iter().map(|it| TextStyle::Banner.of(it.to_string()));
            return Report { blocks: why.collect(), ..Report::default() };
        };
        let read = |result: &str| format!("{}.{result}", name::quote(&self.search.name));
        let label = format!("{} of the best build", self.quantity.label);
        let best = Tile {
            name: "best".into(),
            formula: read("best"),
            title: label.clone(),
            label,
            ..winner.value.clone()
        };
        let cost = winner.cost.map(|it| Tile {
            name: "cost".into(),
            formula: read("cost"),
            ..Tile::number(self.words, "Its cost", "", it)
        });
        let mut blocks = vec![TileLook::Cards.of([best].into_iter().chain(cost))];
        blocks.extend(self.warnings().into_iter().map(|it| TextStyle::Warning.of(it)));
        blocks.push(self.table());
        if self.found.is_simulated {
            let tied = self
                .best
                .iter()
                .any(|it| it.is_tied)
                .then_some(" “As good” marks those that chance cannot tell from the first.");
            let raced = "The builds raced on shared seeds, and these values are from fresh ones.";
            blocks.push(TextStyle::Hint.of(format!("{raced}{}", tied.unwrap_or_default())));
        }
        let pictures = [
            pictures::frontier(self),
            pictures::usage(self).filter(|_| self.found.leading.len() >= FEWEST_COUNTED),
        ];
        blocks.push(GroupLayout::Columns.of(pictures.into_iter().flatten().map(Block::from)));
        let finding = |(title, text)| {
            GroupLayout::Stack.named(title, [TextStyle::Label.of(title), TextStyle::Plain.of(text)])
        };
        blocks.extend(self.findings().into_iter().map(finding));
        let watch =
            replay(self.project, winner.build.variant(self.project, self.search), winner.name.clone());
        let watch = watch.map(|it| {
            Button {
                help: "A click on any build in the list opens its fight.".into(),
                ..Button::new("Watch the best", it)
            }
            .into()
        });
        Report {
            status: [TextStyle::Soft.of(self.summary())].into_iter().chain(watch).collect(),
            blocks,
            is_estimate: false,
        }
    }
}
