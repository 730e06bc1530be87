//! Skills that cannot be paid for, do nothing, go to the wrong side, or were never used.

use prumo_formula::{Names, Row, name, number_text};
use prumo_sim::{MappedRow, Outcome, Results};
use prumo_words::counted;

use crate::combat::changes::VARIABLE_PREFIXES;
use crate::combat::probe::{Obstacle, Probe};
use crate::combat::skills::Skill;
use crate::combat::triggers::On;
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
    is_used: bool,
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
            for skill in kind.actions.iter().filter_map(|it| it.skill.as_ref()) {
                let index = skill.row_index;
                let Some(mapped) = roster.row(skill.row_index).filter(|_| !seen.contains(&(seat.row, index)))
                else {
                    continue;
                };
                seen.push((seat.row, index));
                let own = kind
                    .actions
                    .iter()
                    .enumerate()
                    .filter(|(_, it)| it.skill.as_ref().is_some_and(|it| it.row_index == index));
                let obstacles =
                    own.filter_map(|(at, _)| probe.nearest.get(&(seat.entrant.kind, at)).copied());
                let obstacle = obstacles.reduce(|a, b| if b > a { b } else { a });
                let is_ready_made = roster.variables[0].given[1].is_none();
                let most = if skill.resource == 0 && is_ready_made {
                    seat.entrant.resource[1]
                } else {
                    f64::INFINITY
                };
                // By its id, since results that were kept may be older than the rows' present places.
                let id = wiring.project.id_of(seat.row);
                let units = results.units.iter().filter(|it| it.side == side && it.id == id);
                let table = Names::name_of(wiring.project, mapped.row.table);
                let sources = units
                    .flat_map(|it| &it.sources)
                    .filter(|it| it.name.as_ref() == Some(&mapped.name) && it.table == table);
                let is_used = sources.clone().any(|it| it.uses.mean() > 0.0);
                let known = Known { user: &kind.mapped, mapped, skill, obstacle, most, is_used };
                found.extend((!is_used).then(|| known.unused(wiring, battle, results.runs())));
                let has_done = sources.into_iter().any(|it| it.damage.mean() > 0.0 || it.healing > 0.0);
                let is_aimed = kind.actions.iter().any(|it| {
                    it.skill.as_ref().is_some_and(|it| it.row_index == index) && it.target != skill.target
                });
                found.extend(known.idle(
                    wiring,
                    battle,
                    others.first().filter(|_| !is_aimed).map(|it| it.row),
                    has_done,
                ));
            }
        }
    }
    Ok(found)
}

impl Known<'_> {
    fn unused(&self, wiring: &Wiring<'_>, battle: &Battle<'_>, runs: u64) -> Finding {
        let (user, project) = (&self.user.name, wiring.project);
        let why = match self.obstacle {
            Some(Obstacle::Cost { variable, had, needs, .. }) if needs > 0.0 => {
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

    /// `enemy` is any of the other side, unless an action table aims the skill. `has_done` is whether it did damage or healing.
    fn idle(
        &self,
        wiring: &Wiring<'_>,
        battle: &Battle<'_>,
        enemy: Option<Row>,
        has_done: bool,
    ) -> Option<Finding> {
        const ROLLS: u64 = 16;
        let (project, Self { skill, mapped, .. }) = (wiring.project, self);
        let (triggers, reads_skill) =
            (&battle.combat.roster.triggers, wiring.reach.reads_member("skill", &|it| it == "event"));
        let is_heard = triggers.iter().any(|it| reads_skill || it.occasion.on == On::SkillUsed);
        let does_more = skill.effects != 0 || !skill.summons.is_empty() || is_heard || skill.hits == 0;
        let is_friendly = skill.target.is_friendly();
        let mut hits = Vec::new();
        if battle.combat.rules.skill_hit.is_given() && skill.hits > 0 {
            let user = (self.user.row, self.user.level(project));
            let target = if is_friendly { enemy.map(|_| user)? } else { (enemy?, None) };
            let mut trial = Trial::new(wiring.setup, [user, target], Strike::Skill(mapped.row)).ok()?;
            hits = (0..ROLLS).map(|roll| trial.once(roll)).collect::<Outcome<_>>().ok()?;
        }
        let (harms, heals) = (hits.iter().any(|it| it.0 > 0.0), hits.iter().any(|it| it.1 > 0.0));
        let is_unaimed = mapped.role(project, &role::TARGET).is_ok_and(|it| it.is_none());
        // A rule that reads how the fight stands may do nothing only as it begins.
        let is_idle = !(harms || heals || does_more || has_done || hits.iter().any(|it| it.2))
            && (hits.is_empty() || self.is_used);
        let (names, message) = match () {
            () if is_idle => (
                &[][..],
                "It does nothing. Under Set-up, connect a column for its power, its damage or its healing, and fill it in.",
            ),
            () if heals && !harms && !is_friendly && is_unaimed => (
                role::TARGET.names,
                "It heals an enemy, since it has no target. Give it the target ally or self.",
            ),
            () if harms && is_friendly => {
                (role::TARGET.names, "It is aimed at its own side, and does damage there.")
            }
            () => return None,
        };
        Some(Finding::warning(wiring.place_in(mapped.row, names), message))
    }
}
