//! Skills that cannot be paid for, do nothing, heal the enemy, or were never used.

use prumo_formula::{name, number_text};
use prumo_sim::{MappedRow, Outcome, Results};
use prumo_words::counted;

use crate::combat::changes::VARIABLE_PREFIXES;
use crate::combat::probe::{Obstacle, Probe};
use crate::combat::skills::{Skill, Target};
use crate::combat::{Battle, FightResults, Lineup, Side, Strike, Trial, declaration as role};
use crate::wiring::{Finding, Wiring};

/// A skill of one kind of unit in the line-up.
struct Known<'a> {
    user: &'a MappedRow,
    mapped: &'a MappedRow,
    skill: &'a Skill,
    /// The nearest that any of the unit's actions with it came.
    obstacle: Option<Obstacle>,
    /// The most that its user can hold of what pays for it.
    most: f64,
}

pub(super) fn check(
    wiring: &Wiring<'_>,
    battle: &Battle<'_>,
    lineup: &Lineup,
    probe: &Probe,
    results: &FightResults,
) -> Outcome<Vec<Finding>> {
    let (roster, mut found, mut seen) = (&battle.combat.roster, Vec::new(), Vec::new());
    let [allies, enemies] = super::sides(lineup);
    for (side, seats, others) in [(Side::Allies, &allies, &enemies), (Side::Enemies, &enemies, &allies)] {
        for seat in seats {
            let kind = &roster.kinds[seat.entrant.kind];
            for (index, _) in kind.actions.iter().filter_map(|it| it.skill) {
                let skill = &roster.skills[index];
                let Some(mapped) = roster.row(skill.row_index).filter(|_| !seen.contains(&(seat.row, index)))
                else {
                    continue;
                };
                seen.push((seat.row, index));
                let own = kind
                    .actions
                    .iter()
                    .enumerate()
                    .filter(|(_, it)| it.skill.is_some_and(|it| it.0 == index));
                let obstacles =
                    own.filter_map(|(at, _)| probe.nearest.get(&(seat.entrant.kind, at)).copied());
                let obstacle = obstacles.reduce(|a, b| if b > a { b } else { a });
                let is_ready_made = roster.variables[0].given[1].is_none();
                let most = if skill.resource == 0 && is_ready_made {
                    seat.entrant.resource[1]
                } else {
                    f64::INFINITY
                };
                let known = Known { user: &kind.mapped, mapped, skill, obstacle, most };
                let units = results.units.iter().filter(|it| it.side == side && it.row == Some(seat.row));
                let mut sources =
                    units.flat_map(|it| &it.sources).filter(|it| it.name.as_ref() == Some(&mapped.name));
                if !sources.any(|it| it.uses.mean() > 0.0) {
                    found.push(known.unused(wiring, battle, results.runs()));
                }
                let is_aimed = kind
                    .actions
                    .iter()
                    .any(|it| it.skill.is_some_and(|it| it.0 == index) && it.target != skill.target);
                found.extend(known.idle(
                    wiring,
                    battle,
                    others.first().filter(|_| !is_aimed).map(|it| it.row),
                )?);
            }
        }
    }
    Ok(found)
}

impl Known<'_> {
    fn unused(&self, wiring: &Wiring<'_>, battle: &Battle<'_>, runs: u64) -> Finding {
        let (user, project) = (&self.user.name, wiring.project);
        let why = match self.obstacle {
            Some(Obstacle::Cost { variable, had, needs }) if needs > 0.0 => {
                let variable = &battle.combat.roster.variables[variable].name;
                let gives = |step: &str| {
                    let mut prefixes = VARIABLE_PREFIXES.iter().filter(|it| **it != "needs_");
                    prefixes.any(|prefix| name::same(&format!("{prefix}{variable}"), step))
                };
                let can_gain = wiring.reach.step_names().any(gives)
                    || wiring.setup.rule("cost").is_ok_and(|it| it.is_some());
                let (needs_text, had) = (number_text(needs), number_text(had));
                if needs > self.most || !can_gain {
                    let has = match (needs > self.most, had.as_str()) {
                        (true, _) => format!("can hold only {}", number_text(self.most)),
                        (false, "0") => {
                            format!("has none. Give it a column for its {variable}, under Set-up")
                        }
                        (false, _) => format!("has {had}, and gains none"),
                    };
                    let message = format!(
                        "{} can never be paid for: it takes {needs_text} {variable}, and {user} {has}.",
                        self.mapped.name
                    );
                    return Finding::warning(wiring.place_in(self.mapped.row, role::COST.names), message);
                }
                format!("it takes {needs_text} {variable}, and it had {had} at most")
            }
            Some(Obstacle::Cost { variable, .. }) => {
                format!("it was never in its {}", battle.combat.roster.variables[variable].name)
            }
            Some(Obstacle::Limits) => "it has no uses, or no room to summon".to_owned(),
            Some(Obstacle::NoTarget) => "it never had a target".to_owned(),
            Some(Obstacle::Condition) => {
                let unlock = self.mapped.get(project, "unlock_level").and_then(|it| it.ok()?.number());
                let level = self.user.level(project).unwrap_or(1.0);
                match unlock.filter(|it| *it > level) {
                    Some(unlock) => format!(
                        "it unlocks at level {}, and {user} is at level {}",
                        number_text(unlock),
                        number_text(level)
                    ),
                    None => "its condition never held".to_owned(),
                }
            }
            Some(Obstacle::None) => "another action always went before it".to_owned(),
            None => "it never got a turn".to_owned(),
        };
        let message = format!("{user} did not use it in {}: {why}.", counted(runs as usize, "fight"));
        Finding::note(wiring.place_in(self.mapped.row, &[]), message)
    }

    /// `enemy` is whom it would be used on, unless an action table aims it.
    fn idle(
        &self,
        wiring: &Wiring<'_>,
        battle: &Battle<'_>,
        enemy: Option<prumo_formula::Row>,
    ) -> Outcome<Option<Finding>> {
        let (project, Self { skill, mapped, .. }) = (wiring.project, self);
        let roster = &battle.combat.roster;
        let does_more =
            skill.effects != 0 || !skill.summons.is_empty() || !roster.triggers.is_empty() || skill.hits == 0;
        if !battle.combat.rules.skill_hit.is_given() {
            let message =
                "It does nothing. Under Set-up, connect a column for its power, its damage or its healing.";
            return Ok((!does_more).then(|| Finding::warning(wiring.place_in(mapped.row, &[]), message)));
        }
        let is_unaimed =
            skill.target == Target::Enemy(None) && mapped.role(project, &role::TARGET)?.is_none();
        let Some(enemy) = enemy.filter(|_| is_unaimed) else { return Ok(None) };
        let units = [(self.user.row, self.user.level(project)), (enemy, None)];
        let hit = Trial::new(wiring.setup, units, Strike::Skill(mapped.row)).and_then(|mut it| it.once());
        let message = "It heals an enemy, since it has no target. Give it the target ally or self.";
        Ok(hit
            .is_ok_and(|[damage, heal]| damage <= 0.0 && heal > 0.0)
            .then(|| Finding::warning(wiring.place_in(mapped.row, role::TARGET.names), message)))
    }
}
