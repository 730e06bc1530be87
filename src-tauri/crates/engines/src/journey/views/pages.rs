//! The tabs that are mostly charts: progress, walls, strength and economy.

use prumo_present::Answer;
use prumo_present::report::GroupLayout::{Columns, Stack};
use prumo_present::report::TextStyle::{Good, Soft, Warning};
use prumo_present::report::{Block, Options, TileLook, Widget, choices};
use prumo_sim::Argument;
use prumo_words::Words;

use super::{PersonaRun, rates, time_unit};
use crate::journey::{Cause, Stock, Wall};

pub(super) fn cause_words(cause: Cause) -> &'static str {
    match cause {
        Cause::TooLittleXp => "Too little XP",
        Cause::LostFights => "Lost fights",
        Cause::Gate => "A shut gate",
        Cause::NoMoney => "No money for gear",
    }
}

pub(super) fn progress(run: &PersonaRun<'_>, options: &Options) -> Answer<Vec<Block>> {
    let (switch, unit) = time_unit::<crate::journey::JourneyResults>(options);
    Ok(vec![TileLook::Cards.of(run.tiles.headline()), run.progress(unit).under([switch.into()]).into()])
}

pub(super) fn walls(run: &PersonaRun<'_>, options: &Options) -> Answer<Vec<Block>> {
    let plots = choices([("minutes", "Minutes in each level"), ("xp_rate", "XP per minute")]);
    let switch = Widget::segmented("pace", "Pace shown", plots).read(options);
    let picture = if switch.value == "minutes" { run.minutes() } else { run.xp_rate() };
    let mut walls: Vec<Block> = run.results.walls().iter().map(|it| wall(run.context.words, it)).collect();
    if walls.is_empty() {
        walls.push(Good.of(
            "No walls. A wall is a level that stops 5% of the players, or that takes 5 minutes or more and half as long \
             again as each of the three before it.",
        ));
    }
    let header = [switch.into()].into_iter().chain(rates::button(run));
    Ok(vec![picture.under(header).into(), Stack.named("Walls", walls)])
}

fn wall(words: Words, wall: &Wall) -> Block {
    let mut text = format!("Level {}: {}.", wall.level, cause_words(wall.cause));
    if let Some((minutes, times)) = wall.slowness {
        let (minutes, times) = (words.number(minutes), words.number(times));
        text += &format!(
            " It takes {minutes} min, {times} times as long as the slowest of the three levels before."
        );
    }
    if wall.stuck_share > 0.0 {
        text += &format!(" {} of players stop here.", words.amount(wall.stuck_share, "%"));
    }
    Warning.of(text)
}

pub(super) fn strength(run: &PersonaRun<'_>, _: &Options) -> Answer<Vec<Block>> {
    let mut blocks = Vec::new();
    if run.results.levels.iter().any(|it| it.loss_rate().is_some()) {
        blocks.extend([run.strength().into(), run.losses().height(160).into()]);
    }
    if run.context.project.giver(run.context.scenario, "power").is_some() {
        blocks.push(run.power().into());
    }
    if blocks.is_empty() {
        blocks.push(Soft.of(
            "This journey has no fights. Give it a rule for power, under Rules, to see how players grow.",
        ));
    }
    Ok(blocks)
}

pub(super) fn economy(run: &PersonaRun<'_>, options: &Options) -> Answer<Vec<Block>> {
    // What is only ever bought, such as a skin, is a sink and no stock.
    let is_stock =
        |it: &Stock| it.is_currency || (!it.is_gear && (it.earned.mean() > 1.0 || it.spent.mean() > 0.0));
    let stocks: Vec<_> = run.results.stocks.iter().enumerate().filter(|(_, it)| is_stock(it)).collect();
    let offered = choices(stocks.iter().map(|(_, it)| (&it.key, &it.label)));
    let picker = Widget::picker("stock", "Currency or material", offered).read(options);
    let Some(&(at, stock)) = stocks.get(picker.index()) else {
        return Ok(vec![Soft.of(
            "Players earn nothing but XP. Give the journey a table of currencies, under Rules, to see their \
             faucets and sinks.",
        )]);
    };
    let totals =
        ["earned", "spent"].map(|result| run.tiles.tile(result, &[Argument::Name(stock.key.clone())]));
    let flows = run
        .flows(stock)
        .map_or_else(|| Soft.of(format!("Nothing gives or takes {}.", stock.label)), Block::from);
    let balance = stock.is_currency.then(|| run.balance(at, &stock.label).into());
    Ok(vec![
        Columns.of([picker.field(), TileLook::Cards.of(totals)]),
        Columns.of([flows].into_iter().chain(balance)),
    ])
}
