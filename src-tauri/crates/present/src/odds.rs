//! The odds of a drop or of an upgrade ladder, each number with the formula that gives it.

use prumo_formula::{Ladder, Value, decimal_text, number_text};
use prumo_model::Project;
use prumo_words::Words;

use crate::report::GroupLayout::{Columns, Field, Wrap};
use crate::report::{
    Block, Options, PictureBlock, TextStyle, Tile, TileLook, Widget, WidgetKind, choices, plots,
};
use crate::show::shown;
use crate::{Answer, Failure};

/// The share of players that the pictures reach.
const SHOWN: f64 = 0.995;
const MOST_POINTS: usize = 600;
const SHARES: [(&str, &str, &str); 5] = [
    ("mean", "Average", ""),
    ("p10", "Luckiest 10%", ", 10%"),
    ("p50", "Half of players", ", 50%"),
    ("p95", "95% of players", ", 95%"),
    ("p99", "99% of players", ", 99%"),
];

struct Odds {
    /// The call that gives the average, without its closing bracket.
    call: String,
    noun: &'static str,
    /// Each total, with the share of players who pay it.
    amounts: Vec<(f64, f64)>,
    is_exact: bool,
}

pub fn page(words: Words, project: &Project, options: &Options) -> Vec<Block> {
    let kinds = choices([("drop", "A drop"), ("ladder", "An upgrade ladder")]);
    let kind = Widget::segmented("kind", "Odds of", kinds).read(options);
    let (fields, odds) =
        if kind.value == "drop" { of_drop(project, options) } else { of_ladder(project, options) };
    let found = match odds {
        Ok(odds) => odds.blocks(words, project),
        Err(failure) => vec![TextStyle::Error.of(failure.message)],
    };
    [Wrap.of([kind.field()].into_iter().chain(fields))].into_iter().chain(found).collect()
}

fn of_drop(project: &Project, options: &Options) -> (Vec<Block>, Answer<Odds>) {
    let chance = Widget::numeric("chance", "Chance", "", true).at(Some(0.01)).read(options);
    let rise = Widget::numeric("rise", "Each failure adds", "nothing", true).read(options);
    let from_try = Widget::numeric("from_try", "From try", "2", false).read(options);
    let percent = |share: f64| format!("{}%", number_text(share * 100.0));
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
    let last = project.evaluate(&format!("tries_needed({chance}, {SHOWN})"))?.number().unwrap_or(1.0);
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
    Ok(Odds { call: format!("tries_needed({chance}"), noun: "Tries", amounts, is_exact: true })
}

fn ladder_odds(project: &Project, chances: &str, costs: &str) -> Answer<Odds> {
    let value = |label, text: &str| project.evaluate(text).map_err(|it| Failure::from(it).within(label));
    let totals = Ladder::new(&value("Chances", chances)?, &value("Costs", costs)?, project)?.costs(SHOWN)?;
    let last = totals.at(SHOWN).unwrap_or(f64::INFINITY);
    let amounts = totals.shares.iter().enumerate().map(|(at, share)| (totals.total(at), *share));
    Ok(Odds {
        call: format!("ladder_cost({chances}, {costs}"),
        noun: if costs == "1" { "Tries" } else { "Cost" },
        amounts: amounts.filter(|(total, share)| *share > 1e-12 && *total <= last).collect(),
        is_exact: totals.is_exact,
    })
}

impl Odds {
    fn blocks(&self, words: Words, project: &Project) -> Vec<Block> {
        let Self { call, noun, amounts, is_exact } = self;
        let tile = |(name, label, share): (&str, &str, &str)| {
            let formula = format!("{call}{share})");
            let value = shown(project, &project.evaluate(&formula));
            Tile { name: name.into(), help: formula.clone(), formula, ..Tile::new(words, label, "", value) }
        };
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
        let mut blocks = vec![TileLook::Cards.of(SHARES.map(tile))];
        if !is_exact {
            let note = "There are too many different totals, so the percentiles use rounded costs.";
            blocks.push(TextStyle::Info.of(note));
        }
        blocks.push(Columns.of(pictures.map(|it| PictureBlock::of(it).into())));
        blocks
    }
}
