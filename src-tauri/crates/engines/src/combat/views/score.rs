//! The score check: what the game says that each build is worth, against how it does in fights.

use prumo_analysis::{Mispriced, Scored, pricing};
use prumo_chart::{Chart, Item, Series, SeriesRole, Shape};
use prumo_formula::{Error, Workspace, name};
use prumo_model::{Column, ColumnType, Table};
use prumo_present::report::GroupLayout::{Row, Wrap};
use prumo_present::report::TextStyle::{Soft, Strong, Warning};
use prumo_present::report::{
    Action, Block, Options, PictureBlock, Report, ReportCell, ReportRow, Widget, plots,
};
use prumo_present::{Answer, Choice, Failure, Picture, PictureSpec, Quantity, Tooltip};
use prumo_sim::Estimate;
use prumo_words::{Words, counted, listed};

use super::comparison::{
    HP_LEAD, contenders_in, formula, in_control, keep_buttons, name_of, number, program_in, quantity,
    result_choices, side_choices, table_formula,
};
use super::{side_tables, unit_tables};
use crate::RunContext;
use crate::combat::{Contender, measure_pairing, pairing};

/// The option that holds the picked build's place.
const PICKED: &str = "score_build";
const RIVALS_NAMED: usize = 3;
/// Up to this many builds, every dot has its name beside it.
const ALL_NAMED: usize = 12;

struct Builds {
    names: Vec<String>,
    scored: Vec<Scored>,
    /// Why builds are left out.
    faults: Vec<Failure>,
}

/// A table's columns that could be a score, the last computed one first.
fn scores(table: &Table) -> Vec<Choice> {
    let is_number = |it: &&Column| matches!(it.column_type, ColumnType::Number | ColumnType::Whole);
    let mut columns: Vec<_> = table.columns().filter(is_number).collect();
    if let Some(last) = columns.iter().rposition(|it| it.formula.is_some()) {
        columns[..=last].rotate_right(1);
    }
    columns.iter().map(|it| Choice::new(format!("ally.{}", name::quote_member(&it.name)), &it.name)).collect()
}

/// The builds, their score and their strength.
fn controls(context: &RunContext<'_>, options: &Options) -> Answer<[Widget; 3]> {
    let own = context.own();
    let setup = context.setup(&own)?;
    let [ours, theirs] = side_tables(&setup);
    // Builds may be of either side's table.
    let mut offered = ours.map(scores).unwrap_or_default();
    let usual = offered.first().map(|it| it.value.clone());
    for score in theirs.into_iter().flat_map(scores) {
        offered.extend(offered.iter().all(|it| it.value != score.value).then_some(score));
    }
    let strengths = result_choices(context, |it| {
        ["win_rate", "dps", "hp_left", "waves_cleared", "damage_dealt"].contains(&it)
    });
    let controls = [
        formula(context, "score_builds", side_choices(&unit_tables(&setup)), ours.map(table_formula)),
        formula(context, "score_value", offered, usual),
        formula(context, "score_strength", strengths, Some(HP_LEAD.0.into())),
    ];
    Ok(controls.map(|it| super::comparison::read(context.project, it, options).resetting(&[PICKED])))
}

pub(super) fn layout(context: &RunContext<'_>, options: &Options) -> Answer<Vec<Block>> {
    let chosen = controls(context, options)?;
    let after = keep_buttons(context, &controls(context, &Options::new())?, &chosen);
    let check = match chosen[1].value.is_empty() {
        true => {
            Soft.of("Does a higher score mean a stronger build? Each build meets this scenario's enemies.")
        }
        false => Block::Report { key: "score".into(), before: Vec::new(), after },
    };
    Ok(vec![Wrap.of(chosen.map(Widget::field)), check])
}

impl Builds {
    fn run(context: &RunContext<'_>, [builds, score, strength]: &[Widget; 3]) -> Answer<Self> {
        let (project, builds) = (context.project, contenders_in(context, builds)?);
        let programs = (program_in(context, score)?, program_in(context, strength)?);
        let measure = |build: &Contender| {
            let own =
                programs.0.run(project, None, std::slice::from_ref(&build.value), &mut Workspace::default());
            let score = number(project, own).map_err(|error| (score, error))?;
            let variant = pairing(context.scenario.id, Some(build), None);
            let measured = measure_pairing(project, &programs.1, &variant, &[build]);
            let value = number(project, measured.value).map_err(|error| (strength, error))?;
            let (low, high) = measured.interval.unwrap_or((value, value));
            Ok::<_, (&Widget, Error)>(Scored { score, strength: Estimate { value, low, high } })
        };
        let (mut scored, mut names, mut faults) = (Vec::new(), Vec::new(), Vec::new());
        for (at, build) in builds.iter().enumerate() {
            (context.begin_step)(at, builds.len());
            match measure(build) {
                Ok(found) => {
                    scored.push(found);
                    names.push(name_of(build));
                }
                Err((_, error)) if error.is_unsimulated() => return Err(error.into()),
                Err((control, error)) => {
                    faults.push(in_control(control, error.within(format!("For {}", build.label))))
                }
            }
        }
        if scored.is_empty() {
            return Err(faults.swap_remove(0));
        }
        if scored.len() > 1 && scored.iter().all(|it| it.score == scored[0].score) {
            let cause = "Every build has the same one. Choose or write a score that tells them apart.";
            return Err(in_control(score, Error::new(cause)));
        }
        Ok(Self { names, scored, faults })
    }

    /// A dashed line joins the builds that are ranked rightly.
    fn picture(
        &self,
        context: &RunContext<'_>,
        mispriced: &[Mispriced],
        x: &Quantity,
        y: &Quantity,
    ) -> Picture {
        let (Self { names, scored, .. }, words) = (self, context.words);
        let item = |(at, Scored { score, strength }): (usize, &Scored)| {
            let series =
                mispriced.iter().find(|it| it.build == at).map_or(0, |it| 2 - usize::from(it.is_overrated));
            let label =
                if series > 0 || scored.len() <= ALL_NAMED { names[at].clone() } else { String::new() };
            Item { series, x: *score, y: strength.value * plots::scale(y), shape: Shape::Dot, label }
        };
        let items: Vec<Item> = scored.iter().enumerate().map(item).collect();
        let groups = ["Ranked rightly", "Scored too high", "Scored too low"];
        let groups = groups.map(|name| Series::new(name, SeriesRole::Dots, Vec::new()));
        let points = items.iter().filter(|it| it.series == 0).map(|it| (it.x, it.y)).collect();
        let chart = Chart {
            title: format!("Score against strength in {}", context.scenario.name),
            x: plots::axis(x, scored.iter().map(|it| it.score)),
            y: plots::axis(y, scored.iter().map(|it| it.strength.value)),
            series: groups.into_iter().chain([Series::new("", SeriesRole::Baseline, points)]).collect(),
            items,
            ..Chart::default()
        };
        let tooltip = |(name, Scored { score, strength }): (&String, &Scored)| {
            let Estimate { value, low, high } = *strength;
            let mut lines = vec![
                (x.label.clone(), words.number(*score)),
                (y.label.clone(), words.amount(value, &y.unit)),
            ];
            if low < high && (high - low).is_finite() {
                lines.push(("95% interval".to_owned(), words.range(low, high, &y.unit)));
            }
            Tooltip { title: name.clone(), lines }
        };
        PictureSpec { tooltips: names.iter().zip(scored).map(tooltip).collect(), ..PictureSpec::of(chart) }
            .keep()
    }

    fn line(&self, words: Words, options: &Options, it: &Mispriced) -> ReportRow {
        let [too, than, no] =
            if it.is_overrated { ["high", "Weaker", "less"] } else { ["low", "Stronger", "more"] };
        let fair =
            it.fair_score.map(|it| format!(" (about {} is fair)", words.number(it))).unwrap_or_default();
        let rivals: Vec<String> = it.against.iter().map(|at| self.names[*at].clone()).collect();
        let cells = vec![
            ReportCell::left(Strong.of(&self.names[it.build])),
            ReportCell::text(format!(
                "scores {}, too {too}{fair}.",
                words.number(self.scored[it.build].score)
            )),
            ReportCell::left(
                Soft.of(format!("{than} than {}, yet scores no {no}.", listed(&rivals, RIVALS_NAMED))),
            ),
        ];
        let is_picked = options.get(PICKED) == Some(&it.build.to_string());
        ReportRow {
            cells,
            action: Some(Action::choosing(PICKED, it.build)),
            is_picked,
            ..ReportRow::default()
        }
    }
}

pub(super) fn report(context: &RunContext<'_>, options: &Options) -> Answer<Report> {
    let (chosen, words) = (controls(context, options)?, context.words);
    let formulas = chosen.each_ref().map(|it| it.value.trim());
    let builds = context.remember(&format!("score {formulas:?}"), || Builds::run(context, &chosen))?;
    let found = pricing(&builds.scored);
    let summary = match found.pairs {
        0 => "No build is clearly stronger than another. Try other enemies, or more fights.".to_owned(),
        pairs => {
            let (right, all) =
                (words.number(found.right_pairs as f64), words.counted(pairs as f64, "clear pair"));
            format!("The stronger build scores more in {right} of {all}.")
        }
    };
    let score = quantity(context, formulas[1].strip_prefix("ally.").unwrap_or(formulas[1])).label;
    let (x, y) = (Quantity::new(format!("Score: {score}"), ""), quantity(context, formulas[2]));
    let picture = PictureBlock::of(builds.picture(context, &found.mispriced, &x, &y));
    let mut blocks = vec![PictureBlock { pick: Some(PICKED.into()), ..picture }.into()];
    let left_out = counted(builds.faults.len(), "build");
    blocks.extend(builds.faults.first().map(|first| Warning.of(format!("Left out: {left_out}. {first}"))));
    blocks.push(Block::table(
        "Mispriced builds",
        found.mispriced.iter().map(|it| builds.line(words, options, it)),
    ));
    Ok(Report { status: vec![Row.named("Summary", [Soft.of(summary)])], blocks, is_estimate: false })
}
