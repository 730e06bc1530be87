//! The odds of a drop or of an upgrade ladder, each number with the formula that gives it.

use prumo_formula::{Ladder, Value, decimal_text, number_text};
use prumo_model::Project;

use crate::api::{
    Failure, LabAxis, LabBar, LabMarks, LabPicture, LabPoint, OddsQuery, OddsView, ScenarioReading,
};
use crate::{Answer, Workbench};
use prumo_present::show::shown;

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

/// `call` lacks its closing bracket.
fn readings(project: &Project, call: &str) -> Vec<ScenarioReading> {
    let reading = |(name, label, share): (&str, &str, &str)| {
        let formula = format!("{call}{share})");
        let (value, help) = (shown(project, &project.evaluate(&formula)), formula.clone());
        ScenarioReading {
            name: name.into(),
            label: label.into(),
            help,
            formula,
            unit: String::new(),
            value,
            interval: None,
            caveats: Vec::new(),
        }
    };
    SHARES.map(reading).into()
}

fn view(readings: Vec<ScenarioReading>, noun: &str, amounts: &[(f64, f64)], is_exact: bool) -> OddsView {
    let (mut done, stride) = (0.0, amounts.len().div_ceil(MOST_POINTS).max(1));
    let point = |near: &[(f64, f64)]| {
        done += near.iter().map(|it| it.1).sum::<f64>();
        LabPoint { x: near[near.len() - 1].0, y: done, ..LabPoint::default() }
    };
    let points: Vec<LabPoint> = amounts.chunks(stride).map(point).collect();
    // A line would show shares at totals that nobody pays.
    let marks = match points.len() {
        ..=40 => LabMarks::Bars {
            bars: points.iter().map(|it| LabBar { from: it.x, to: it.x, share: it.y }).collect(),
        },
        _ => LabMarks::Line { points, range: String::new(), now: None },
    };
    OddsView {
        readings,
        amounts: LabPicture::distribution(
            &format!("{noun} of each player"),
            noun,
            "Share of players",
            amounts,
        ),
        within: LabPicture {
            title: "Players who are done".into(),
            x: LabAxis::new(noun, ""),
            y: LabAxis::new("Done by then", "%"),
            marks,
        },
        is_exact,
    }
}

fn drop_odds(project: &Project, chance: &str) -> Answer<OddsView> {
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
    let amounts: Vec<_> = (0..).zip(shares.items()).filter_map(amount).collect();
    Ok(view(readings(project, &format!("tries_needed({chance}")), "Tries", &amounts, true))
}

impl Workbench {
    pub fn odds(&self, query: OddsQuery) -> Answer<OddsView> {
        let project = &self.snapshot()?.project.simulated_by(None);
        let percent = |share: f64| format!("{}%", number_text(share * 100.0));
        let (chances, costs) = match query {
            OddsQuery::Drop { chance, rise: None, .. } => return drop_odds(project, &percent(chance)),
            OddsQuery::Drop { chance, rise: Some(rise), from_try } => {
                let from = from_try.map(|it| format!(", {}", decimal_text(it))).unwrap_or_default();
                return drop_odds(project, &format!("pity({}, {}{from})", percent(chance), percent(rise)));
            }
            OddsQuery::Ladder { chances, costs } => (chances, costs),
        };
        let value = |label, text: &str| project.evaluate(text).map_err(|it| Failure::from(it).within(label));
        let ladder = Ladder::new(&value("Chances", &chances)?, &value("Costs", &costs)?, project)?;
        let totals = ladder.costs(SHOWN)?;
        let last = totals.at(SHOWN).unwrap_or(f64::INFINITY);
        let amounts = totals.shares.iter().enumerate().map(|(at, share)| (totals.total(at), *share));
        let amounts: Vec<_> = amounts.filter(|(total, share)| *share > 1e-12 && *total <= last).collect();
        let noun = if costs.trim() == "1" { "Tries" } else { "Cost" };
        let call = format!("ladder_cost({}, {}", chances.trim(), costs.trim());
        Ok(view(readings(project, &call), noun, &amounts, totals.is_exact))
    }
}
