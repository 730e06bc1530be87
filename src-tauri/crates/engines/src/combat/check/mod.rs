//! Names the skills, effects, triggers, gear and levels of a fight that have no effect.

mod effects;
mod gear;
mod skills;
mod triggers;

use std::any::Any;

pub(super) use gear::{WEAR, wear};
use prumo_formula::Row;
use prumo_sim::{Outcome, Results};

use super::{Battle, FightResults, Lineup, Seat, Strike, Trial};
use crate::wiring::{Finding, Wiring, changes_with_level};

pub(super) fn check(wiring: &Wiring<'_>, results: &dyn Results) -> Outcome<Vec<Finding>> {
    let Some(results) = (results as &dyn Any).downcast_ref::<FightResults>() else { return Ok(Vec::new()) };
    let mut battle = Battle::new(wiring.setup)?;
    let lineup = battle.lineup()?;
    let probe = battle.probe(&lineup)?;
    let mut found = effects::check(wiring, &battle.combat.roster)?;
    found.extend(skills::check(wiring, &battle, &lineup, &probe, results)?);
    found.extend(triggers::check(wiring, &battle.combat.roster, &lineup, results));
    let rules = probe.below_zero.iter().filter(|it| wiring.scenario().engine().setting(it.0).is_some());
    found.extend(rules.map(|(rule, output)| wiring.below_zero(rule, output)));
    found.extend(idle_levels(wiring, &lineup)?);
    found.extend(failing_hits(wiring, &battle, &lineup)?);
    found.extend(wiring.units().flat_map(|it| gear::idle(wiring, it)));
    Ok(found)
}

fn sides(lineup: &Lineup) -> [Vec<&Seat>; 2] {
    [lineup.allies.iter().collect(), lineup.waves.iter().flatten().collect()]
}

fn idle_levels(wiring: &Wiring<'_>, lineup: &Lineup) -> Outcome<Vec<Finding>> {
    let mut found = Vec::new();
    for (setting, seats) in ["ally_level", "enemy_level"].into_iter().zip(sides(lineup)) {
        let Some(level) = wiring.setup.optional(setting)? else { continue };
        let changes = seats.iter().map(|it| changes_with_level(wiring, it.row, [level, 2.0 * level + 10.0]));
        if !changes.collect::<Outcome<Vec<_>>>()?.contains(&true) {
            let message = "This level changes no stat: no mapping and no rule reads it.";
            found.push(Finding::warning(wiring.place_of(setting), message));
        }
    }
    Ok(found)
}

/// A unit that falls before its turn hides a column that its table lacks, until it is made stronger.
fn failing_hits(wiring: &Wiring<'_>, battle: &Battle<'_>, lineup: &Lineup) -> Outcome<Vec<Finding>> {
    let one_of_each_table = |seats: Vec<&Seat>| {
        let mut rows: Vec<(Row, Option<f64>)> = Vec::new();
        for seat in
            seats.into_iter().filter(|it| !battle.combat.roster.kinds[it.entrant.kind].is_out_of_reach)
        {
            let level = battle.combat.roster.kinds[seat.entrant.kind].mapped.level(wiring.project);
            rows.extend(rows.iter().all(|it| it.0.table != seat.row.table).then_some((seat.row, level)));
        }
        rows
    };
    // With these, a unit may never make a basic attack.
    let has_other_ways = wiring.setup.rule("attacks")?.is_some() || !battle.combat.roster.skills.is_empty();
    let [allies, enemies] = sides(lineup).map(one_of_each_table);
    let pairs = allies.iter().flat_map(|a| enemies.iter().flat_map(move |b| [[*a, *b], [*b, *a]]));
    let failed = pairs.filter(|_| !has_other_ways).find_map(|pair| {
        let error = Trial::new(wiring.setup, pair, Strike::BasicAttack).ok()?.once(0).err()?;
        Some(Finding::warning(
            wiring.place_of("hit"),
            format!("It fails as soon as this hit is made: {error}"),
        ))
    });
    Ok(Vec::from_iter(failed))
}
