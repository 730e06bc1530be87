//! An army battle's results: who wins, what is left of each stack, and how it went round by round.

use prumo_chart::{Axis, Chart, Series, SeriesRole};
use prumo_model::Project;
use prumo_present::charts::MOST_COLORS;
use prumo_present::report::GroupLayout::{Columns, Row};
use prumo_present::report::{
    Block, Options, PictureBlock, Report, ReportCell, ReportRow, TextStyle, TileLook, Widget, choices,
};
use prumo_present::{Answer, PictureSpec, Quantity};
use prumo_sim::Results;
use prumo_words::Words;

use super::{ArmyResults, StackResults};
use crate::{RunContext, Tab, Views};

pub(super) static VIEWS: Views = Views {
    tabs: &[
        Tab {
            key: "results",
            label: "Results",
            sections: &["sides"],
            layout: |_, _| Ok(vec![Block::report("results", Vec::new()), Block::settings("sides")]),
        },
        crate::wiring::TAB,
    ],
    reports: &[("results", results)],
    actions: &[],
};

fn results(context: &RunContext<'_>, options: &Options) -> Answer<Report> {
    let (tiles, words) = (context.run(&context.own())?, context.words);
    let army = &*tiles.results::<ArmyResults>()?;
    let lines = Widget::segmented("lines", "Lines", choices([("stack", "By stack"), ("side", "By side")]))
        .read(options);
    let by_stack = lines.value == "stack";
    let survivors = |it: &StackResults| (0..).map(f64::from).zip(it.counts()).collect();
    let losses = |it: &StackResults| (1..).map(f64::from).zip(it.losses()).collect();
    Ok(Report {
        status: vec![lines.into(), Row.named("Verdict", [TextStyle::Strong.of(verdict(words, army)?)])],
        blocks: vec![
            TileLook::Cards.of(tiles.headline()),
            Columns.of([
                rounds(context.project, army, by_stack, ["Survivors", "Troops left"], survivors),
                rounds(
                    context.project,
                    army,
                    by_stack,
                    ["Losses per round", "Troops lost in the round"],
                    losses,
                ),
            ]),
            Columns.of([stacks(context, army, "Attackers", true), stacks(context, army, "Defenders", false)]),
        ],
        ..Report::default()
    })
}

fn verdict(words: Words, army: &ArmyResults) -> Answer<String> {
    let mut likeliest = (0.0, "");
    for (name, ending) in [
        ("win_rate", "The attackers win"),
        ("loss_rate", "The defenders win"),
        ("draw_rate", "Neither side wins"),
    ] {
        let share = army.read(name, &[])?.value?;
        likeliest = if share > likeliest.0 { (share, ending) } else { likeliest };
    }
    let (share, ending) = likeliest;
    Ok(match army.has_chance {
        false => format!("{ending}. No chance plays a part, so one battle tells all."),
        true => {
            let (share, runs) = (words.amount(share, "%"), words.counted(army.runs() as f64, "battle"));
            format!("{ending} in {share} of {runs}. The charts show their average.")
        }
    })
}

/// A line for each stack if that is wanted and there are colours enough, or else for each side.
fn rounds(
    project: &Project,
    army: &ArmyResults,
    by_stack: bool,
    [title, y]: [&str; 2],
    points: impl Fn(&StackResults) -> Vec<(f64, f64)>,
) -> Block {
    let stacks = || army.stacks.iter().filter(|stack| stack.start > 0.0);
    let by_stack = by_stack && stacks().count() <= MOST_COLORS;
    let mut series: Vec<Series> = Vec::new();
    for stack in stacks() {
        let name = match (by_stack, stack.is_attacker) {
            (true, true) => format!("Attacking {}", project.title_or(stack.id, &stack.name)),
            (true, false) => format!("Defending {}", project.title_or(stack.id, &stack.name)),
            (false, true) => "Attackers".to_owned(),
            (false, false) => "Defenders".to_owned(),
        };
        match series.last_mut().filter(|last| !by_stack && last.name == name) {
            Some(side) => side.points.iter_mut().zip(points(stack)).for_each(|(sum, more)| sum.1 += more.1),
            None => series.push(Series::new(name, SeriesRole::Line, points(stack))),
        }
    }
    let chart = Chart {
        title: title.to_owned(),
        x: Axis::counting("Round"),
        y: Axis::titled(y),
        series,
        ..Chart::default()
    };
    let picture = PictureSpec { x: Quantity::new("Round", ""), ..PictureSpec::of(chart) };
    PictureBlock::of(picture.keep()).height(230).into()
}

/// What became of one side's stacks, on average.
fn stacks(context: &RunContext<'_>, army: &ArmyResults, side: &str, are_attackers: bool) -> Block {
    let row = |it: &StackResults| {
        let counts = [it.start, it.left.mean(), it.start - it.left.mean(), it.kills.mean()];
        ReportRow::new(
            context.project.title_or(it.id, &it.name),
            counts.map(|count| ReportCell::number(context.words.number(count.round()))),
        )
    };
    let rows = army.stacks.iter().filter(|it| it.is_attacker == are_attackers).map(row);
    let heading = ReportRow::heading(side, ["At the start", "Left", "Lost", "Kills"]);
    Block::table(side, [heading].into_iter().chain(rows))
}
