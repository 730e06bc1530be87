//! Triggers that nobody can have, or that were never set off.

use std::collections::HashSet;

use prumo_sim::Results;
use prumo_words::counted;

use crate::combat::roster::Roster;
use crate::combat::triggers::Trigger;
use crate::combat::{FightResults, Lineup, declaration as role};
use crate::wiring::{Finding, Wiring};

pub(super) fn check(
    wiring: &Wiring<'_>,
    roster: &Roster<'_>,
    lineup: &Lineup,
    results: &FightResults,
) -> Vec<Finding> {
    let project = wiring.project;
    // An owner may be in another fight, or be gear that a journey gives.
    let is_listed = project.scenarios().any(|scenario| {
        project.tables().any(|table| project.connection(scenario, table, role::TRIGGERS.names).is_some())
    });
    let sides = super::sides(lineup).into_iter().enumerate();
    let listeners = sides.flat_map(|(side, seats)| {
        seats.into_iter().map(move |it| &roster.kinds[it.entrant.kind].listeners[side])
    });
    let owned: HashSet<usize> =
        listeners.flat_map(|it| &it.by_event).flat_map(|it| &it.triggers).map(|it| it.index).collect();
    let finding = |(at, trigger): (usize, &Trigger)| {
        let row = roster.row(trigger.row_index)?.row;
        let mut sources = results.units.iter().flat_map(|it| &it.sources);
        let (place, fights) = (wiring.place_in(row, &[]), counted(results.runs() as usize, "fight"));
        if !is_listed && trigger.occasion.sides == [false; 2] {
            let message = "Nobody has it. Say whom it applies to, or connect a column of units, gear or effects that lists it.";
            return Some(Finding::warning(place, message));
        }
        let is_idle = owned.contains(&at) && !sources.any(|it| it.id == project.id_of(row));
        is_idle.then(|| Finding::note(place, format!("It was not set off in {fights}.")))
    };
    roster.triggers.iter().enumerate().filter_map(finding).collect()
}
