//! What many fights came to: numbers, and their distributions.

use prumo_formula::name;
use prumo_model::Project;
use prumo_present::Answer;
use prumo_present::report::GroupLayout::{Columns, Row, Stack, Wrap};
use prumo_present::report::TextStyle::{Hint, Tip, Title};
use prumo_present::report::{
    Action, Block, Embedded, Options, Report, ReportCell, ReportRow, RowStyle, SampleTiles, Tile, TileLook,
    Widget, choices,
};
use prumo_sim::Results;

use super::caption::caption;
use super::distribution::{Call, Distribution, readable};
use crate::RunContext;
use crate::combat::{FightResults, Side, SourceResults, UnitResults};

const MAIN: [&str; 5] = ["win_rate", "loss_rate", "timeout_rate", "time_to_kill", "hp_left"];
/// The option that names the line of the damage table whose distribution is shown.
const LINE: &str = "damage_line";

pub(super) fn layout(_: &RunContext<'_>, _: &Options) -> Answer<Vec<Block>> {
    Ok(vec![Block::report("results", vec![Embedded::InlineSettings { section: "runs".into() }.into()])])
}

pub(super) fn report(context: &RunContext<'_>, options: &Options) -> Answer<Report> {
    let own = context.own();
    let tiles = &context.run(&own)?;
    let results = &*tiles.results::<FightResults>()?;
    let caption = caption(context.words, &context.setup(&own)?, results.runs() as f64)?;
    let is_built_in = |tile: &Tile| context.scenario.engine().metric(&tile.name).is_some();
    let (main, mut more): (Vec<_>, Vec<_>) =
        tiles.all().into_iter().filter(is_built_in).partition(|it| MAIN.contains(&&*it.name));
    // The main tiles have said what cut the fights short.
    more.iter_mut().for_each(|tile| tile.caveats.clear());
    let ranges = (results.runs() > 1).then(|| Tip.of("A range under a number is its 95% interval."));
    let caption = Wrap.of([Hint.of(caption)].into_iter().chain(ranges));
    let mut blocks = vec![
        Stack.named("Outcome", [TileLook::Cards.of(main), caption]),
        Columns.of(distributions(tiles, results, options)),
        damage(context.project, tiles, results, options),
        Stack.named("More results", [Title.of("More results"), TileLook::Cards.of(more)]),
    ];
    blocks.splice(1..1, super::records::blocks(context, tiles, results, options)?);
    Ok(Report { blocks, ..Report::default() })
}

/// Of time, and of the HP that is left.
fn distributions(tiles: &SampleTiles<'_>, results: &FightResults, options: &Options) -> [Block; 2] {
    let has_wins = results.time_to_kill.count() > 0;
    let times = [("time_to_kill", "Time to kill"), ("length", "Length of all fights")];
    let time =
        Widget::segmented("time", "Time shown", choices(times.into_iter().skip(usize::from(!has_wins))));
    let hp = Widget::segmented(
        "hp",
        "HP shown",
        choices([("allies", "Allies’ HP left"), ("enemies", "Enemies’ HP left")]),
    );
    [time, hp.at((!has_wins).then_some("enemies"))].map(|switch| {
        let switch = switch.read(options);
        let (histogram, title, unit, result) = match switch.value.as_str() {
            "time_to_kill" => (&results.time_to_kill, "Time to kill", "s", Some("time_to_kill_at")),
            "length" => (&results.seconds, "Length", "s", Some("seconds_at")),
            "allies" => (&results.hp_left, "HP left", "%", Some("hp_left_at")),
            _ => (&results.enemy_hp_left, "Enemies' HP left", "%", None),
        };
        let call = result.map(|it| (it, None));
        Distribution { histogram, title: title.to_owned(), unit, call }.block(tiles, Some(switch.into()))
    })
}

/// A formula reads only the first unit of a name.
fn of_unit<'a>(results: &FightResults, result: &'static str, unit: &'a UnitResults) -> Option<Call<'a>> {
    let first = results.units.iter().find(|it| name::same(&it.name, &unit.name))?;
    std::ptr::eq(first, unit).then_some((result, Some(&unit.name)))
}

/// A formula reads a skill of all its users together.
fn of_source<'a>(
    results: &FightResults,
    result: &'static str,
    source: &'a SourceResults,
) -> Option<Call<'a>> {
    let name = source.name.as_ref()?;
    let all = results.units.iter().flat_map(|unit| &unit.sources);
    (all.filter(|it| it.name == source.name).count() == 1).then_some((result, Some(name)))
}

/// A unit's line and those of its skills, each with the distribution of its damage.
fn lines<'a>(
    project: &Project,
    tiles: &SampleTiles<'_>,
    results: &FightResults,
    unit: &'a UnitResults,
) -> Vec<(ReportRow, Distribution<'a>)> {
    let (who, words) = (project.title_or(unit.id, &unit.name), tiles.words);
    let cell = |title: String, symbol, call: Option<Call<'_>>, value| {
        let tile = readable(tiles, call, None).unwrap_or_else(|| Tile::number(words, "", symbol, value));
        ReportCell::value(Tile { title, ..tile })
    };
    let (title, call) = (format!("Damage by {who}"), of_unit(results, "damage_by", unit));
    let cells = [
        cell(title.clone(), "", call, unit.damage.mean()),
        ReportCell::number(""),
        cell(format!("Healing by {who}"), "", of_unit(results, "healing_by", unit), unit.healing.mean()),
        cell(format!("Deaths of {who}"), "%", of_unit(results, "death_rate", unit), unit.death_rate()),
    ];
    let own = (ReportRow::new(who, cells), Distribution { histogram: &unit.damage, title, unit: "", call });
    let of_skill = |source: &'a SourceResults| {
        let own = source.name.as_deref().map(|key| project.title_or(source.id, key));
        let (name, call) = (own.unwrap_or("Basic attack"), of_source(results, "damage_with", source));
        let healing = source.healing / results.runs() as f64;
        let cells = [
            cell(format!("Damage with {name}"), "", call, source.damage.mean()),
            cell(format!("Uses of {name}"), "", of_source(results, "uses_of", source), source.uses.mean()),
            ReportCell::number(if healing > 0.0 { words.number(healing) } else { String::new() }),
            ReportCell::number(""),
        ];
        let title = format!("Damage by {who} with {}", own.unwrap_or("basic attacks"));
        let row = ReportRow { style: RowStyle::Minor, ..ReportRow::new(name, cells) };
        (row, Distribution { histogram: &source.damage, title, unit: "", call })
    };
    let mut sources: Vec<&SourceResults> = unit.sources.iter().collect();
    sources.sort_by(|a, b| b.damage.mean().total_cmp(&a.damage.mean()));
    [own].into_iter().chain(sources.into_iter().map(of_skill)).collect()
}

fn damage(project: &Project, tiles: &SampleTiles<'_>, results: &FightResults, options: &Options) -> Block {
    let (mut rows, mut shown) = (Vec::new(), None);
    for (side, heading) in [(Side::Allies, "Allies"), (Side::Enemies, "Enemies")] {
        rows.push(ReportRow::heading(heading, ["Damage", "Uses", "Healing", "Falls"]));
        let units = results.units.iter().filter(|it| it.side == side);
        for (row, distribution) in units.flat_map(|unit| lines(project, tiles, results, unit)) {
            let key = format!("{heading}: {}", distribution.title);
            if shown.is_none() || options.get(LINE) == Some(&key) {
                shown = Some((rows.len(), distribution));
            }
            rows.push(ReportRow { action: Some(Action::choosing(LINE, key)), ..row });
        }
    }
    let picture = shown.map(|(at, distribution)| {
        rows[at].is_picked = true;
        distribution.block(tiles, None)
    });
    let (title, tip) = ("Damage by unit and skill", "Pick a line to see how its damage is spread.");
    Stack.of([
        Row.of([Title.of(title), Hint.of("Averages for one fight."), Tip.of(tip)]),
        Columns.of([Block::table(title, rows)].into_iter().chain(picture)),
    ])
}
