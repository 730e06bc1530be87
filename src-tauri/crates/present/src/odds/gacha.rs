//! The odds of a gacha's guarantees and collections, and of any distribution.

use prumo_formula::{Value, decimal_text};
use prumo_model::Project;

use super::{DISCLOSED, Odds, chances_in, percent};
use crate::report::GroupLayout::Field;
use crate::report::{Block, Options, Widget, WidgetKind, choices};
use crate::{Answer, Failure};

pub(super) fn of_gacha(project: &Project, options: &Options) -> (Vec<Block>, Answer<Odds>) {
    let number = |key, label, empty, is_share, usual: Option<f64>| {
        Widget::numeric(key, label, empty, is_share).at(usual).read(options)
    };
    let chance = number("top_chance", "Chance of a top prize", "", true, Some(0.006));
    let rise = number("top_rise", "Each failure adds", "nothing", true, Some(0.06));
    let from = number("top_from", "From pull", "2", false, Some(74.0));
    let sure = number("top_sure", "Sure at pull", "never", false, None);
    let goals = choices([("featured", "The featured prize"), ("all", "Every prize")]);
    let goal = Widget::segmented("goal", "The player wants", goals).read(options);

    let first = percent(chance.number().unwrap_or_default());
    let mut chances = match rise.number() {
        Some(rise) => {
            format!("pity({first}, {}, {})", percent(rise), decimal_text(from.number().unwrap_or(2.0)))
        }
        None => first.clone(),
    };
    if let Some(sure) = sure.number() {
        let failures = decimal_text(sure - 1.0);
        let early = if rise.number() > Some(0.0) {
            format!("take({chances}, {failures})")
        } else {
            format!("[{first} for pull in 1..{failures}]")
        };
        chances = format!("append({early}, 100%)");
    }
    let mut fields = vec![chance, rise, from, sure, goal.clone()];
    let wanted = if goal.value == "all" {
        let prizes = number("prizes", "Prizes, all as likely", "", false, Some(7.0));
        let wanted =
            format!("repeat(top, collection({}))", decimal_text(prizes.number().unwrap_or_default()));
        fields.push(prizes);
        wanted
    } else {
        let share = number("featured", "Its share of the top prizes", "all", true, Some(0.5));
        let guarantees = choices([("sure", "Sure"), ("same", "The same")]);
        let after = Widget::segmented("guarantee", "After a miss it is", guarantees).read(options);
        let copies = number("copies", "Copies", "1", false, None);
        let one = match share.number().filter(|it| *it != 1.0) {
            None => "top".to_owned(),
            Some(share) if after.value == "sure" => {
                format!("mix([top, top + top], [{}, {}])", percent(share), percent(1.0 - share))
            }
            Some(share) => format!("repeat(top, tries({}))", percent(share)),
        };
        let wanted = copies
            .number()
            .map_or_else(|| one.clone(), |copies| format!("repeat({one}, {})", decimal_text(copies)));
        fields.extend([share, after, copies]);
        wanted
    };
    let odds = odds_of(project, &format!("top = tries({chances})\n"), &wanted, "Pulls");
    (
        fields.into_iter().map(Widget::field).collect(),
        odds.map(|it| Odds { chances: chances_in(project, &chances), ..it }),
    )
}

pub(super) fn of_formula(project: &Project, options: &Options) -> (Vec<Block>, Answer<Odds>) {
    let widget = Widget::new(WidgetKind::Formula { home: None }, "distribution", "Distribution", Vec::new());
    let widget = widget.at(Some("repeat(tries(10%), 3) + tries(1%)")).read(options);
    let (steps, last) = widget.value.trim().rsplit_once('\n').unwrap_or(("", widget.value.trim()));
    let odds =
        odds_of(project, &if steps.is_empty() { String::new() } else { format!("{steps}\n") }, last, "Tries");
    (
        vec![Field.named(
            "A distribution, made with tries, collection, mix, repeat and +",
            [widget.clone().into()],
        )],
        odds,
    )
}

/// `steps` are whole lines, and `wanted` is the line after them.
fn odds_of(project: &Project, steps: &str, wanted: &str, noun: &'static str) -> Answer<Odds> {
    let Value::Distribution(distribution) = project.evaluate(&format!("{steps}{wanted}"))? else {
        return Err(Failure::invalid("This must give a distribution, as tries(10%) does."));
    };
    let last = distribution.percentile(1.0).or(distribution.percentile(DISCLOSED)).unwrap_or(f64::INFINITY);
    // A table of pulls begins at the first, though nobody is done that soon.
    let first = distribution.amounts().next().map_or(1.0, |it| it.0);
    let early = (1..first as u32).filter(|_| noun == "Pulls").map(|it| (f64::from(it), 0.0));
    Ok(Odds {
        mean: format!("{steps}mean({wanted})"),
        percentile: [format!("{steps}percentile({wanted}, "), ")".to_owned()],
        chances: Vec::new(),
        noun,
        amounts: early.chain(distribution.amounts().take_while(|it| it.0 <= last)).collect(),
        is_exact: true,
    })
}
