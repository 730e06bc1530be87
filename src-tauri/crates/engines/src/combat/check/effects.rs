//! Effects that change nothing.

use prumo_formula::{Value, name};
use prumo_model::Scenario;
use prumo_model::engine::Role;
use prumo_sim::{Growth, Outcome, did_you_mean};

use crate::combat::declaration as role;
use crate::combat::roster::Roster;
use crate::combat::stats::changed_by;
use crate::wiring::{Finding, Wiring, kind};

/// `roster` has played some fights.
pub(super) fn check(wiring: &Wiring<'_>, roster: &Roster<'_>) -> Outcome<Vec<Finding>> {
    let (project, setup, mut found) = (wiring.project, &wiring.setup, Vec::new());
    let is_read = |stat: &String| {
        role::MAX_HP.names.iter().any(|it| name::same(it, stat)) || wiring.reads(kind("unit"), stat)
    };
    // Any effect may then be a mark that the rules look for.
    let is_watched =
        wiring.reach.reads_member("stacks", |_| true) || wiring.reach.reads_member("effect", |_| true);
    let has_pulse = setup.rule("pulse")?.is_some();
    for part in wiring.parts_of("effect") {
        let awaits_connection = wiring.links(part).iter().any(|it| it.telling_guess().is_some());
        // In a table that scenarios share, an effect may be meant for another.
        let names_it =
            |it: &&Scenario| project.scenario_table(it, "effects").is_some_and(|it| it.id == part.table.id);
        let is_shared = project.scenarios().filter(names_it).nth(1).is_some();
        let rows = part.table.rows().filter_map(|it| project.formula_row(part.table, it)).enumerate();
        for (_, row) in
            rows.filter(|(at, _)| !is_shared || roster.effect_lists.iter().any(|it| it.contains(at)))
        {
            let mapped = setup.map_row(row, &Growth::default(), None)?;
            let values = |role: &Role| -> Outcome<Vec<Value>> {
                let all = match mapped.role(project, role)? {
                    Some(Value::List(list)) => list.items().to_vec(),
                    one => Vec::from_iter(one),
                };
                Ok(all
                    .into_iter()
                    .filter(|it| it.number() != Some(0.0) && !it.words(project).is_empty())
                    .collect())
            };
            let (stats, has_amount) = (
                values(&role::STAT)?,
                !(values(&role::FLAT)?.is_empty() && values(&role::PERCENT)?.is_empty()),
            );
            let mut warn = |role: &[&str], message: String| {
                found.push(Finding::warning(wiring.place_in(row, role), message))
            };
            for stat in stats
                .iter()
                .map(|it| it.words(project))
                .filter(|it| !changed_by(setup, it).iter().any(is_read))
            {
                warn(
                    role::STAT.names,
                    format!("It changes {stat}, which no rule reads.{}", other_stat(wiring, &stat)),
                );
            }
            let does_more =
                has_pulse || mapped.truth(project, &role::STUNS)? || !values(&role::TRIGGERS)?.is_empty();
            match (stats.is_empty(), has_amount) {
                _ if awaits_connection || is_watched => {}
                (true, true) if !wiring.reads(part.kind, "flat") && !wiring.reads(part.kind, "percent") => {
                    warn(role::STAT.names, "It has an amount, but no stat to change.".to_owned());
                }
                (_, false) if !does_more => warn(
                    &[],
                    "It does nothing: it changes no stat, does not stun, and does no damage or healing."
                        .to_owned(),
                ),
                _ => {}
            }
        }
    }
    Ok(found)
}

/// Names the stats that an effect could change instead.
fn other_stat(wiring: &Wiring<'_>, stat: &str) -> String {
    let names: Vec<String> = wiring.stats().into_iter().map(|it| it.value).collect();
    match did_you_mean(stat, &names) {
        hint if hint.is_empty() && !names.is_empty() => {
            format!(" They read {}.", prumo_words::listed(&names, 6))
        }
        hint => hint,
    }
}
