//! The odds of a drop, an upgrade ladder or a gacha, each number with the formula that gives it.

mod disclosure;
mod gacha;

use prumo_formula::{Ladder, Value, decimal_text, number_text};
use prumo_model::Project;
use prumo_words::Words;

use crate::report::GroupLayout::{Columns, Field, Wrap};
use crate::report::{
    Block, Options, PictureBlock, TextStyle, Tile, TileLook, Widget, WidgetKind, choices, plots,
};
use crate::show::shown;
use crate::{Answer, Failure};

use self::disclosure::Disclosure;

/// The share of players that the pictures reach.
const SHOWN: f64 = 0.995;
/// The share that a disclosure table reaches, where no guarantee ends it sooner.
const DISCLOSED: f64 = 0.999_999;
const MOST_POINTS: usize = 600;
const SHARES: [(&str, &str, &str); 5] = [
    ("mean", "Average", ""),
    ("p10", "Luckiest 10%", "10%"),
    ("p50", "Half of players", "50%"),
    ("p95", "95% of players", "95%"),
    ("p99", "99% of players", "99%"),
];

struct Odds {
    /// The formula of the average, and what stands before and after the share in that of a percentile.
    mean: String,
    percentile: [String; 2],
    /// The chance of each try since the last success, where there is such a thing.
    chances: Vec<f64>,
    noun: &'static str,
    /// Each total, with the share of players who pay it.
    amounts: Vec<(f64, f64)>,
    is_exact: bool,
}

pub fn page(words: Words, project: &Project, options: &Options) -> Vec<Block> {
    let kinds =
        [("drop", "A drop"), ("ladder", "An upgrade ladder"), ("gacha", "A gacha"), ("formula", "A formula")];
    let kind = Widget::segmented("kind", "Odds of", choices(kinds)).read(options);
    let (mut fields, odds) = match kind.value.as_str() {
        "drop" => of_drop(project, options),
        "ladder" => of_ladder(project, options),
        "gacha" => gacha::of_gacha(project, options),
        _ => gacha::of_formula(project, options),
    };
    let counts_tries = odds.as_ref().map_or(true, |it| it.noun != "Cost");
    let label = if counts_tries { "Price of a try, in money" } else { "Money for each 1 of cost" };
    let price = Widget::numeric("price", label, "none", false).read(options);
    let found = match odds {
        Ok(odds) => odds.blocks(words, project, price.number().filter(|it| *it > 0.0)),
        Err(failure) => vec![TextStyle::Error.of(failure.message)],
    };
    fields.push(price.field());
    [Wrap.of([kind.field()].into_iter().chain(fields))].into_iter().chain(found).collect()
}

fn percent(share: f64) -> String {
    format!("{}%", number_text(share * 100.0))
}

/// Of a chance, or of a list of them.
fn chances_in(project: &Project, formula: &str) -> Vec<f64> {
    match project.evaluate(formula) {
        Ok(Value::List(list)) => list.items().iter().filter_map(Value::number).collect(),
        other => Vec::from_iter(other.ok().and_then(|it| it.number())),
    }
}

fn of_drop(project: &Project, options: &Options) -> (Vec<Block>, Answer<Odds>) {
    let chance = Widget::numeric("chance", "Chance", "", true).at(Some(0.01)).read(options);
    let rise = Widget::numeric("rise", "Each failure adds", "nothing", true).read(options);
    let from_try = Widget::numeric("from_try", "From try", "2", false).read(options);
    let first = percent(chance.number().unwrap_or_default());
    let Some(step) = rise.number() else {
        return (vec![chance.field(), rise.field()], drop_odds(project, &first));
    };
    let from = from_try.number().map(|it| format!(", {}", decimal_text(it))).unwrap_or_default();
    let odds = drop_odds(project, &format!("pity({first}, {}{from})", percent(step)));
    (vec![chance.field(), rise.field(), from_try.field()], odds)
}

fn of_ladder(project: &Project, options: &Options) -> (Vec<Block>, Answer<Odds>) {
    let formula = |key, label, example| {
        Widget::new(WidgetKind::Formula { home: None }, key, label, Vec::new())
            .at(Some(example))
            .read(options)
    };
    let chances = formula("chances", "Chances", "[100%, 60%, pity(30%, 10%)]");
    let costs = formula("costs", "Costs", "[10, 20, 40]");
    let odds = ladder_odds(project, chances.value.trim(), costs.value.trim());
    let fields = vec![
        Field.named("The chance of each step, as in [u.chance for u in upgrades]", [chances.into()]),
        Field.named("The cost of a try at each step, or 1 to count tries", [costs.into()]),
    ];
    (fields, odds)
}

fn drop_odds(project: &Project, chance: &str) -> Answer<Odds> {
    let needed = |share: f64| project.evaluate(&format!("tries_needed({chance}, {share})"));
    let last = needed(1.0).or_else(|_| needed(DISCLOSED))?.number().unwrap_or(1.0);
    // The tries of a very rare drop are taken in tens, hundreds and so on.
    let step =
        std::iter::successors(Some(1.0), |it| Some(it * 10.0)).find(|it| last / it <= 2000.0).unwrap_or(1.0);
    let (count, size) = ((last / step).ceil(), decimal_text(step));
    let each = format!("chance_within(each, n * {size}) - chance_within(each, (n - 1) * {size})");
    let Value::List(shares) = project.evaluate(&format!("each = {chance}\n[{each} for n in 1..{count}]"))?
    else {
        return Err(Failure::internal("the shares are no list"));
    };
    let amount = |(n, share): (u32, &Value)| Some((f64::from(n) * step + 1.0, share.number()?));
    let amounts = (0..).zip(shares.items()).filter_map(amount).collect();
    Ok(Odds {
        chances: chances_in(project, chance),
        ..Odds::of_call(&format!("tries_needed({chance}"), "Tries", amounts)
    })
}

fn ladder_odds(project: &Project, chances: &str, costs: &str) -> Answer<Odds> {
    let value = |label, text: &str| project.evaluate(text).map_err(|it| Failure::from(it).within(label));
    let totals = Ladder::new(&value("Chances", chances)?, &value("Costs", costs)?, project)?.costs(0.9999)?;
    let last = totals.at(0.9999).unwrap_or(f64::INFINITY);
    let amounts = totals.shares.iter().enumerate().map(|(at, share)| (totals.total(at), *share));
    let amounts = amounts.filter(|(total, share)| *share > 1e-12 && *total <= last).collect();
    let odds = Odds::of_call(
        &format!("ladder_cost({chances}, {costs}"),
        if costs == "1" { "Tries" } else { "Cost" },
        amounts,
    );
    Ok(Odds { is_exact: totals.is_exact, ..odds })
}

impl Odds {
    /// `call` gives the average, and lacks its closing bracket.
    fn of_call(call: &str, noun: &'static str, amounts: Vec<(f64, f64)>) -> Self {
        let percentile = [format!("{call}, "), ")".to_owned()];
        Self { mean: format!("{call})"), percentile, chances: Vec::new(), noun, amounts, is_exact: true }
    }

    fn blocks(&self, words: Words, project: &Project, price: Option<f64>) -> Vec<Block> {
        let Self { mean, percentile: [before, after], noun, amounts, is_exact, .. } = self;
        let tiles = |prefix: &str, factor: String| {
            let tile = |(name, label, share): (&str, &str, &str)| {
                let formula = if share.is_empty() {
                    format!("{mean}{factor}")
                } else {
                    format!("{before}{share}{after}{factor}")
                };
                let (value, name) = (shown(project, &project.evaluate(&formula)), format!("{prefix}{name}"));
                Tile { name, help: formula.clone(), formula, ..Tile::new(words, label, "", value) }
            };
            let is_sure = project.evaluate(&format!("{before}100%{after}")).is_ok();
            SHARES
                .into_iter()
                .filter(|it| !is_sure || it.0 != "p99")
                .chain(is_sure.then_some(("p100", "At worst", "100%")))
                .map(tile)
                .collect::<Vec<_>>()
        };
        let mut reached = 0.0;
        let is_shown = |it: &&(f64, f64)| {
            reached += it.1;
            it.1 > 1e-12 && reached - it.1 < SHOWN
        };
        let amounts: &Vec<(f64, f64)> = &amounts.iter().filter(is_shown).copied().collect();
        let (mut done, stride) = (0.0, amounts.len().div_ceil(MOST_POINTS).max(1));
        let point = |near: &[(f64, f64)]| {
            done += near.iter().map(|it| it.1).sum::<f64>();
            (near[near.len() - 1].0, done)
        };
        let within: Vec<_> = amounts.chunks(stride).map(point).collect();
        let pictures = [
            plots::distribution(
                words,
                &format!("{noun} of each player"),
                [noun, "Share of players"],
                amounts,
            ),
            plots::cumulative(words, "Players who are done", [noun, "Done by then"], &within),
        ];
        let mut blocks = vec![TileLook::Cards.of(tiles("", String::new()))];
        if let Some(price) = price {
            let money = TileLook::Cards.of(tiles("money_", format!(" * {}", decimal_text(price))));
            blocks.extend([TextStyle::Label.of("In money"), money]);
        }
        if !is_exact {
            let note = "There are too many different totals, so the percentiles use rounded costs.";
            blocks.push(TextStyle::Info.of(note));
        }
        blocks.push(Columns.of(pictures.map(|it| PictureBlock::of(it).into())));
        blocks.push(Wrap.of([Disclosure { odds: self, price }.button(words)]));
        blocks
    }
}
