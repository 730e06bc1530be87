//! The hit as one stat moves, with the values at which it takes a hit more or less to kill.

use prumo_chart::{Chart, Interval, Series, SeriesRole};
use prumo_present::report::GroupLayout::{Columns, Section, Wrap};
use prumo_present::report::{Block, Options, PictureBlock, Report, TextStyle, Widget, choices, plots};
use prumo_present::{Answer, Failure, PictureSpec, Quantity};

use super::hit::{UnitStat, heals, stats};
use super::hit_choices::{HitChoices, ROLES};
use super::unit_of;
use crate::RunContext;
use crate::combat::{Breakpoint, StatSweep};

const ENDS: [&str; 2] = ["sweep_from", "sweep_to"];

struct Varied<'a> {
    role: usize,
    stat: &'a str,
    picker: Widget,
    ends: [Widget; 2],
}

/// None if neither unit has a stat.
fn varied<'a>(
    context: &RunContext<'_>,
    options: &Options,
    stats: &'a [Vec<UnitStat>; 2],
) -> Option<Varied<'a>> {
    let mut all: Vec<_> = (0..2).flat_map(|role| stats[role].iter().map(move |it| (role, it))).collect();
    all.sort_by_key(|(_, it)| !it.is_read);
    let label = |(role, stat): &(usize, &UnitStat)| format!("{}'s {}", ROLES[*role], stat.name);
    // Of what the rule reads, the attacker's largest number is most often what its damage comes from.
    let read = all.iter().filter(|(role, it)| *role == 0 && it.is_read);
    let likely = read.min_by(|a, b| b.1.value.total_cmp(&a.1.value)).map(label);
    let picker =
        Widget::picker("sweep_stat", "Stat to vary", choices(all.iter().map(|it| (label(it), label(it)))));
    let picker = picker.at(likely).read(options).resetting(&ENDS);
    let &(role, stat) = all.get(picker.index())?;
    let percent = unit_of(context.project, &stat.name) == "%";
    let end = |key, word| Widget::numeric(key, &format!("Vary {word}"), word, percent).read(options);
    Some(Varied { role, stat: &stat.name, picker, ends: [end(ENDS[0], "from"), end(ENDS[1], "up to")] })
}

pub(super) fn section(
    context: &RunContext<'_>,
    options: &Options,
    stats: &[Vec<UnitStat>; 2],
) -> Option<Block> {
    let Varied { picker, ends: [from, to], .. } = varied(context, options, stats)?;
    let controls = vec![TextStyle::Title.of("Against"), picker.into(), from.into(), to.into()];
    Some(Section.named("Against a stat", [Block::report("hit_sweep", controls)]))
}

pub(super) fn report(context: &RunContext<'_>, options: &Options) -> Answer<Report> {
    let own = context.own();
    let choices = HitChoices::read(context.setup(&own)?, options)?;
    let mut trial = choices.trial()?;
    let hit = trial.hit()?;
    let stats = stats(context, &trial, &hit);
    let Varied { role, stat, ends, .. } = varied(context, options, &stats).ok_or_else(Failure::outdated)?;
    let ends = ends.each_ref().map(Widget::number);
    let key = format!("sweep {} {role} {stat} {ends:?}", choices.key());
    let sweep =
        &*context.remember(&key, || Ok(trial.sweep(role, stat, ends, &context.simulator.control)?))?;

    let x = Quantity::new(format!("{stat} of {}", trial.units()[role].name), unit_of(context.project, stat));
    let amounts = amounts(sweep, &x, if heals(&hit) { "Healing" } else { "Damage" });
    let picture = |chart| {
        PictureBlock::of(PictureSpec { x: x.clone(), ..PictureSpec::of(chart) }.keep()).height(200).into()
    };
    if sweep.points.iter().all(|it| it.hits.is_none()) {
        return Ok(Report { blocks: vec![picture(amounts)], ..Report::default() });
    }
    let breakpoint = |it: &Breakpoint| {
        let [before, after] =
            [it.before, it.hits].map(|hits| hits.map_or("over 200".to_owned(), |it| it.to_string()));
        TextStyle::Chip
            .of(format!("From {}: {before} → {after}", context.words.amount_in(it.value, &x.unit, 6)))
    };
    let found = if sweep.breakpoints.is_empty() {
        "No breakpoint in this range."
    } else {
        "The nearest breakpoints."
    };
    let doubt = if sweep.is_exact { "" } else { " Some are estimated." };
    let blocks = vec![
        Columns.of([amounts, hits(sweep, &x)].map(picture)),
        Wrap.named("Breakpoints", sweep.breakpoints.iter().map(breakpoint)),
        TextStyle::Hint
            .of(format!("{found} Hits to kill are the fewest that kill at least half the time.{doubt}")),
    ];
    Ok(Report { blocks, ..Report::default() })
}

/// With a dot at the stat's present value.
fn line(sweep: &StatSweep, x: &Quantity, y: &str, points: &[(f64, f64)]) -> Chart {
    let mut chart = plots::line(y, x, &Quantity::new(y, ""), points);
    let now = points.iter().find(|it| it.0 == sweep.present).map(|it| vec![(it.0 * plots::scale(x), it.1)]);
    chart.series.extend(now.map(|points| Series::new("Now", SeriesRole::Dots, points)));
    chart
}

fn amounts(sweep: &StatSweep, x: &Quantity, noun: &str) -> Chart {
    let mut chart =
        line(sweep, x, noun, &sweep.points.iter().map(|it| (it.value, it.mean)).collect::<Vec<_>>());
    if sweep.points.iter().any(|it| it.least < it.most) {
        let points = sweep.points.iter().map(|it| (it.value * plots::scale(x), it.least, it.most)).collect();
        chart.intervals.push(Interval { series: 0, name: "Least to most".into(), points });
        chart.series[0].name = "Average".into();
    }
    chart
}

fn hits(sweep: &StatSweep, x: &Quantity) -> Chart {
    // Near no damage the count runs away, which would flatten the steps that matter.
    let now = sweep.points.iter().find(|it| it.value == sweep.present).and_then(|it| it.hits);
    let counts = sweep.points.iter().filter_map(|it| Some((it.value, it.hits?)));
    let shown = counts.filter(|(_, hits)| now.is_none_or(|now| *hits <= 4 * now + 4));
    line(sweep, x, "Hits to kill", &shown.map(|(value, hits)| (value, hits as f64)).collect::<Vec<_>>())
}
