//! A persona's habits of play, as its row gives them.

use prumo_formula::{Spot, Value, Workspace, number_text};
use prumo_model::engine::Role;
use prumo_sim::{MappedRow, Outcome, Setup};

use super::declaration as role;

#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    pub session_seconds: f64,
    pub sessions: u32,
    pub days_per_week: f64,
    pub play_chance: f64,
    pub offline_hours: f64,
    /// By day, from the install: the share who have not left. Empty if nobody leaves.
    pub retention: Vec<f64>,
    pub budget: f64,
    pub payer_share: f64,
    /// The days for which its players are followed.
    pub horizon: u32,
}

impl Schedule {
    /// `usual_minutes` is a session's length where there is no persona, and `least_minutes` the shortest allowed.
    pub fn read(
        setup: &Setup<'_>,
        persona: Option<&MappedRow>,
        [usual_minutes, least_minutes]: [f64; 2],
        horizon: u32,
    ) -> Outcome<Self> {
        let given = |role: &Role, least: f64, most: f64| {
            let Some(persona) = persona else { return Ok(None) };
            match persona.number(setup.project, role, least)? {
                Some(number) if number > most => {
                    let most = if most == 1.0 { "100%".to_owned() } else { number_text(most) };
                    Err(persona.fault(setup.project, role, format!("This can be at most {most}.")))
                }
                number => Ok(number),
            }
        };
        let sessions = given(&role::SESSIONS, 0.0, f64::INFINITY)?.unwrap_or(1.0);
        if let Some(persona) =
            persona.filter(|_| sessions.fract() != 0.0 || !(1.0..=96.0).contains(&sessions))
        {
            return Err(persona.fault(
                setup.project,
                &role::SESSIONS,
                "Expected a whole number from 1 to 96.",
            ));
        }
        let longest = 1440.0 / sessions;
        let usual_minutes = if persona.is_some() { longest.min(60.0) } else { usual_minutes };
        let mut points = Vec::new();
        for (day, role) in
            [(1.0, &role::RETENTION_D1), (7.0, &role::RETENTION_D7), (30.0, &role::RETENTION_D30)]
        {
            let most = points.last().map_or(1.0, |it: &(f64, f64)| it.1);
            match (given(role, 0.0, 1.0)?, persona) {
                (Some(share), Some(persona)) if share > most => {
                    return Err(persona.fault(
                        setup.project,
                        role,
                        "Retention cannot rise from one day to a later one.",
                    ));
                }
                (share, _) => points.extend(share.map(|share| (day, share))),
            }
        }
        let by_points = || (0..horizon).filter_map(|day| retained(&points, day)).collect();
        Ok(Self {
            sessions: sessions as u32,
            session_seconds: 60.0
                * given(&role::SESSION_MINUTES, least_minutes, longest)?.unwrap_or(usual_minutes),
            days_per_week: given(&role::DAYS, 0.1, 7.0)?.unwrap_or(7.0),
            play_chance: given(&role::PLAY_CHANCE, 0.0, 1.0)?.unwrap_or(1.0),
            offline_hours: given(&role::OFFLINE_HOURS, 0.0, f64::INFINITY)?.unwrap_or(f64::INFINITY),
            retention: by_rule(setup, persona, horizon)?.unwrap_or_else(by_points),
            budget: given(&role::BUDGET, 0.0, f64::INFINITY)?.unwrap_or(0.0),
            payer_share: given(&role::PAYERS, 0.0, 1.0)?.unwrap_or(1.0),
            horizon,
        })
    }

    pub fn pays(&self) -> bool {
        self.budget > 0.0 && self.payer_share > 0.0
    }

    /// Whether its players differ in when they play or in what they pay.
    pub fn has_chance(&self) -> bool {
        let is_open = |share: &f64| 0.0 < *share && *share < 1.0;
        is_open(&self.play_chance)
            || (self.pays() && is_open(&self.payer_share))
            || self.retention.iter().any(is_open)
    }
}

/// A power law between the known days, and beyond them. With only one, it runs from all players on the day before day 1.
fn retained(points: &[(f64, f64)], day: u32) -> Option<f64> {
    let (day, &(first_day, first)) = (f64::from(day), points.first()?);
    if day == 0.0 {
        return Some(1.0);
    }
    let pairs = || points.windows(2).filter(|_| day >= first_day);
    Some(match pairs().find(|it| day <= it[1].0).or_else(|| pairs().next_back()) {
        Some(&[(_, 0.0), _]) => 0.0,
        Some(&[(a, x), (b, y)]) => x * libm::pow(day / a, libm::log(y / x) / libm::log(b / a)),
        _ => libm::pow(day + 1.0, libm::log(first) / libm::log(first_day + 1.0)),
    })
}

fn by_rule(setup: &Setup<'_>, persona: Option<&MappedRow>, horizon: u32) -> Outcome<Option<Vec<f64>>> {
    let Some(rule) = setup.rule("retention")? else { return Ok(None) };
    let (row, mut shares) = (persona.map_or(Value::Blank(Spot::NOWHERE), |it| Value::Row(it.row)), vec![1.0]);
    let mut workspace = Workspace::default();
    for day in 1..horizon {
        let fault = |error| setup.in_rule(error, "retention", format!("day {day}"));
        let value = rule.run(setup.project, None, &[Value::Number(day.into()), row.clone()], &mut workspace);
        let (value, before) = (value.map_err(fault)?, shares[shares.len() - 1]);
        let Some(share) = value.number().filter(|it| (0.0..=before + 1e-12).contains(it)) else {
            let (most, found) = (number_text(before), value.words(setup.project));
            let cause =
                format!("Retention cannot rise, so expected a share from 0 to {most}, but found {found}.");
            return Err(fault(prumo_formula::Error::new(cause)));
        };
        shares.push(share.min(before));
    }
    Ok(Some(shares))
}
