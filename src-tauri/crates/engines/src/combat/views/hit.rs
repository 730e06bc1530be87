//! The hit lab: one unit on another, by one rule.

use prumo_formula::name;
use prumo_present::explain::{Subject, explanation};
use prumo_present::report::GroupLayout::{Columns, Row, Section, Stack};
use prumo_present::report::TextStyle::{Code, Hint, Info, Label};
use prumo_present::report::{
    Action, Block, Button, Effect, Options, PictureBlock, Report, ReportCell, ReportRow, Tile, TileLook,
    plots,
};
use prumo_present::{Answer, Picture};
use prumo_words::Words;

use super::hit_choices::{HitChoices, NO_UNITS, ROLES};
use super::{Fighter, hit_sweep, id_of, unit_of};
use crate::RunContext;
use crate::combat::declaration::MAX_HP;
use crate::combat::{Hit, Kills, Trial};

/// One of a unit's numbers, as the rules see it.
pub(super) struct UnitStat {
    pub name: String,
    pub value: f64,
    /// Whether it has a say in this hit.
    pub is_read: bool,
}

pub(super) fn layout(context: &RunContext<'_>, options: &Options) -> Answer<Vec<Block>> {
    Ok(match HitChoices::read(context.setup(&context.own())?, options) {
        Ok(choices) => vec![choices.controls(), Block::report("hit", Vec::new())],
        Err(_) => vec![Info.of(NO_UNITS)],
    })
}

pub(super) fn heals(hit: &Hit) -> bool {
    Hit::mean(&hit.damage) == 0.0 && Hit::mean(&hit.healing) > 0.0
}

/// The attacker's and the defender's, those that the hit reads first.
pub(super) fn stats(context: &RunContext<'_>, trial: &Trial<'_>, hit: &Hit) -> [Vec<UnitStat>; 2] {
    [0, 1].map(|role| {
        let unit = &trial.units()[role];
        let hp = unit.name_for(context.project, &MAX_HP).unwrap_or_default();
        let reads_hp = role == 1 || ["hp", "max_hp", "hp_share"].iter().any(|it| hit.has_read(role, it));
        let stat = |(name, value): (String, f64)| UnitStat {
            is_read: if name::same(&name, hp) { reads_hp } else { hit.has_read(role, &name) },
            name,
            value,
        };
        let mut stats: Vec<_> = crate::combat::stats(unit, context.project).into_iter().map(stat).collect();
        stats.sort_by_key(|stat| !stat.is_read);
        stats
    })
}

pub(super) fn report(context: &RunContext<'_>, options: &Options) -> Answer<Report> {
    let (words, own) = (context.words, context.own());
    let choices = HitChoices::read(context.setup(&own)?, options)?;
    let mut trial = choices.trial()?;
    let (hit, kills) = &*context.remember(&format!("hit {}", choices.key()), || {
        let hit = trial.hit()?;
        let kills = (Hit::mean(&hit.damage) > 0.0).then(|| trial.kills()).transpose()?;
        Ok((hit, kills))
    })?;
    let (noun, amounts) = if heals(hit) { ("Healing", &hit.healing) } else { ("Damage", &hit.damage) };

    let mut figures = vec![(format!("Average {}", noun.to_lowercase()), "", Hit::mean(amounts))];
    if let [(least, _), .., (most, _)] = amounts[..] {
        figures.extend([("Least".into(), "", least), ("Most".into(), "", most)]);
    }
    let shares = [("Critical".into(), "%", hit.critical), ("Missed".into(), "%", hit.missed)];
    figures.extend(shares.into_iter().filter(|it| it.2 > 0.0));
    figures.extend(kills.as_ref().and_then(Kills::mean).map(|it| ("Hits to kill".into(), "", it)));
    let figures = figures.iter().map(|(label, unit, value)| Tile::number(words, label, unit, *value));

    let amounts = plots::distribution(words, &format!("{noun} of one hit"), [noun, "Share of hits"], amounts);
    let pictures = [amounts].into_iter().chain(kills.as_ref().map(|it| kill_picture(words, it)));
    let mut blocks = vec![Columns.of(pictures.map(|it| PictureBlock::of(it).height(180).into()))];
    blocks.extend(notes(hit, kills.as_ref()));

    let stats = stats(context, &trial, hit);
    let tables = [0, 1].map(|role| stat_table(context, options, role, choices.units[role], &stats[role]));
    blocks.push(Section.of([Columns.of([steps(context, options, &mut trial)?, Columns.of(tables)])]));
    blocks.extend(hit_sweep::section(context, options, &stats));
    Ok(Report { status: vec![TileLook::Inline.of(figures)], blocks, is_estimate: false })
}

fn kill_picture(words: Words, kills: &Kills) -> Picture {
    // From the last count that hardly ever kills, to the first that nearly always does.
    let first = kills.hits_for(1e-4).filter(|hits| *hits > 12).map_or(0, |hits| hits - 2);
    let counts = (1..).zip(&kills.within).take(kills.hits_for(0.9999).unwrap_or(usize::MAX)).skip(first);
    let amounts: Vec<(f64, f64)> = counts.map(|(hits, share)| (f64::from(hits), *share)).collect();
    plots::cumulative(words, "Chance to kill", ["Hits", "Killed by then"], &amounts)
}

fn notes(hit: &Hit, kills: Option<&Kills>) -> Vec<Block> {
    let mut notes = vec![match hit.is_exact && kills.is_none_or(|it| it.is_exact) {
        true => Hint.of("Exact: every way that the chances can fall is counted."),
        false => Info.of("Estimated: there are too many ways for the chances to fall to count them all."),
    }];
    if hit.puts_on_effects {
        notes.push(
            Info.of("This hit can put on effects. Hits to kill leaves them out, and a fight does not."),
        );
    }
    if kills.is_some_and(|it| it.mean().is_none()) {
        notes.push(Info.of("The defender may outlast 500 hits, which is as far as they are counted."));
    }
    notes
}

/// One hit, with the luck that the option `roll` keys.
fn steps(context: &RunContext<'_>, options: &Options, trial: &mut Trial<'_>) -> Answer<Block> {
    let roll: u32 = options.get("roll").and_then(|it| it.parse().ok()).unwrap_or_default();
    let again = Button::quiet("Roll again", Action::choosing("roll", roll.wrapping_add(1)));
    let explanation = explanation(context.project, trial.example(roll.into())?).into();
    Ok(Stack.named(
        "Steps",
        [Row.of([Label.of("One hit, step by step"), again.into()]), Block::Explanation { explanation }],
    ))
}

fn stat_table(
    context: &RunContext<'_>,
    options: &Options,
    role: usize,
    (row, level): Fighter,
    stats: &[UnitStat],
) -> Block {
    let title = format!("{}'s stats", ROLES[role]);
    let shows_all = options.contains_key(&title);
    let line = |UnitStat { name, value, .. }: &UnitStat| {
        let (scenario, row) = (context.scenario.id.to_string(), id_of(context.project, row));
        let subject = Subject::Stat { scenario, row, level, stat: name.clone() };
        let value = context.words.amount_in(*value, unit_of(context.project, name), 6);
        ReportRow {
            key: name.clone(),
            cells: vec![ReportCell::left(Code.of(name)), ReportCell::number(value)],
            action: Some(Action::of(Effect::Explain { subject })),
            ..ReportRow::default()
        }
    };
    let lines = stats.iter().filter(|it| it.is_read || shows_all).map(line);
    let table = Block::table(&title, [ReportRow::heading(&title, [""])].into_iter().chain(lines));
    let unread = stats.iter().filter(|it| !it.is_read).count();
    let toggle = match shows_all {
        true => Button::quiet("Only what it reads", Action::forgetting([&title])),
        false => Button::quiet(format!("{unread} more"), Action::choosing(&title, "all")),
    };
    Stack.of([table].into_iter().chain((unread > 0).then(|| Row.of([toggle.into()]))))
}
