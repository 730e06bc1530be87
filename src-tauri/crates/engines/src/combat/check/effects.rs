//! Effects that change nothing.

use std::collections::HashMap;

use prumo_formula::Value;
use prumo_model::Scenario;
use prumo_model::engine::Role;
use prumo_sim::{Growth, MappedRow, Outcome, did_you_mean};

use crate::combat::declaration as role;
use crate::combat::roster::Roster;
use crate::combat::stats::{changed_by, is_read};
use crate::wiring::{Finding, Part, Wiring};

/// `roster` has played some fights.
pub(super) fn check(wiring: &Wiring<'_>, roster: &Roster<'_>) -> Outcome<Vec<Finding>> {
    let (project, setup, mut found) = (wiring.project, &wiring.setup, Vec::new());
    let Some(part) = wiring.parts_of("effect").next() else { return Ok(found) };
    let awaits_connection = wiring.links(part).iter().any(|it| it.telling_guess().is_some());
    // In a table that scenarios share, an effect may be meant for another.
    let names_it =
        |it: &&Scenario| project.scenario_table(it, "effects").is_some_and(|it| it.id == part.table.id);
    let is_shared = project.scenarios().filter(names_it).nth(1).is_some();
    let (pulses, mut unread) = (pulse_reads(wiring, part)?, HashMap::new());
    let has_numbers = wiring.unread(part).iter().any(|it| it.column_type.is_numeric() && !it.left_out);
    if has_numbers && !awaits_connection && !wiring.parts.has(part.table, role::DURATION.names) {
        let message = "No column gives a duration, so each of these effects lasts until the fight ends.";
        found.extend(project.place(part.table.id).map(|it| Finding::warning(it, message)));
    }
    let rows = part.table.rows().filter_map(|it| project.formula_row(part.table, it)).enumerate();
    for (_, row) in rows.filter(|(at, _)| !is_shared || roster.effect_lists.iter().any(|it| it.contains(at)))
    {
        let mapped = setup.map_row(row, &Growth::default(), None)?;
        let is_set = |role: &Role| {
            Ok::<_, prumo_formula::Error>(!values(wiring, mapped.role(project, role)?).is_empty())
        };
        let stats = values(wiring, mapped.role(project, &role::STAT)?);
        for stat in stats.iter().map(|it| it.words(project)) {
            let message = unread.entry(stat.clone()).or_insert_with(|| unread_stat(wiring, &stat)).clone();
            found.extend(message.map(|it| Finding::warning(wiring.place_in(row, role::STAT.names), it)));
        }
        let stacks = mapped
            .role(project, &role::STACKING)?
            .is_some_and(|it| ["stack", "separate"].contains(&&*it.words(project)));
        if !stacks && mapped.number(project, &role::MAX_STACKS, 1.0)? > Some(1.0) {
            let message = "It never has more than one stack: its stacking is neither stack nor separate.";
            found.push(Finding::warning(wiring.place_in(row, role::MAX_STACKS.names), message));
        }
        if awaits_connection || is_watched(wiring, &mapped) {
            continue;
        }
        let has_amount = is_set(&role::FLAT)? || is_set(&role::PERCENT)?;
        let has_pulse = pulses.as_ref().is_some_and(|read| {
            read.is_empty()
                || read
                    .iter()
                    .any(|it| !values(wiring, mapped.get(project, it).and_then(Result::ok)).is_empty())
        });
        let reads_amount = || wiring.reads(part.kind, "flat") || wiring.reads(part.kind, "percent");
        if has_amount && stats.is_empty() && !reads_amount() {
            found.push(Finding::warning(
                wiring.place_in(row, role::STAT.names),
                "It has an amount, but no stat to change.",
            ));
        } else if !(has_amount || has_pulse || is_set(&role::STUNS)? || is_set(&role::TRIGGERS)?) {
            let message =
                "It does nothing: it changes no stat, does not stun, and does no damage or healing.";
            found.push(Finding::warning(wiring.place_in(row, &[]), message));
        }
    }
    Ok(found)
}

/// Those of a cell that are not blank, 0 or false.
fn values(wiring: &Wiring<'_>, value: Option<Value>) -> Vec<Value> {
    let mut all = match value {
        Some(Value::List(list)) => list.items().to_vec(),
        one => Vec::from_iter(one),
    };
    let is_nothing =
        |it: &Value| matches!(it, Value::Blank(_) | Value::Boolean(false)) || it.number() == Some(0.0);
    all.retain(|it| !is_nothing(it) && !it.words(wiring.project).is_empty());
    all
}

/// What the rule for a pulse reads of an effect, if there is such a rule.
fn pulse_reads(wiring: &Wiring<'_>, part: Part<'_>) -> Outcome<Option<Vec<String>>> {
    let reach = wiring.project.reach_of(wiring.scenario(), "pulse");
    let read = reach.members().filter(|it| part.kind.may_be(it.0)).map(|it| it.1.to_owned()).collect();
    Ok(wiring.setup.rule("pulse")?.map(|_| read))
}

/// Whether it may be a mark that rules look for.
fn is_watched(wiring: &Wiring<'_>, effect: &MappedRow) -> bool {
    let reach = &wiring.reach;
    // The condition of the skill that puts it on is no use of it.
    let uses = |text: &str| {
        text.contains("stacks[")
            || text.replace(&format!("target.stacks.{} == 0", effect.name), "").contains(&*effect.name)
    };
    reach.reads_member("effect", &|_| true)
        || (reach.reads_member("stacks", &|_| true) && reach.texts().any(uses))
}

fn unread_stat(wiring: &Wiring<'_>, stat: &str) -> Option<String> {
    if changed_by(&wiring.setup, stat).iter().any(|it| is_read(&wiring.reach, it)) {
        return None;
    }
    let names: Vec<String> = wiring.stats().into_iter().map(|it| it.value).collect();
    let hint = Some(did_you_mean(stat, &names)).filter(|it| !it.is_empty());
    let hint = hint.unwrap_or_else(|| format!(" They read {}.", prumo_words::listed(&names, 6)));
    Some(format!("It changes {stat}, which no rule of {} reads.{hint}", wiring.scenario().name))
}
