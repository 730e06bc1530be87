//! Names the amounts, steps and queues of an economy that change nothing, and what no player ever did.

use std::any::Any;

use prumo_formula::{World, name};
use prumo_model::Column;
use prumo_present::report::{Action, Button};
use prumo_sim::{Outcome, Results, did_you_mean};
use prumo_words::{counted, listed};

use super::EconomyResults;
use super::declaration::role;
use super::game::{Game, Policy, Term};
use crate::wiring::{Finding, Wiring, button};

const NAMED: usize = 4;

pub(super) fn outputs(wiring: &Wiring<'_>, rule: &str) -> Vec<String> {
    let stocks = wiring.parts_of("stock").filter(|_| ["visit_reward", "rush"].contains(&rule));
    stocks.flat_map(|it| it.table.rows()).map(|it| it.key.to_string()).collect()
}

pub(super) fn check(wiring: &Wiring<'_>, results: &dyn Results) -> Outcome<Vec<Finding>> {
    let Some(results) = (results as &dyn Any).downcast_ref::<EconomyResults>() else { return Ok(Vec::new()) };
    let game = &Game::read(wiring.setup)?;
    let mut found = idle_steps(wiring, game);
    found.extend(idle_roles(wiring, game));
    found.extend(named_like_stocks(wiring, game));
    let scenario = wiring.project.place(wiring.scenario().id).unwrap_or_else(|| wiring.place_of("actions"));
    let stall = |(reason, players): (&str, u64)| {
        let who = if players == results.runs() { "Players stall" } else { "Some players stall" };
        Finding::warning(scenario.clone(), format!("{who}, because {reason}."))
    };
    found.extend(results.stalls().into_iter().take(NAMED).map(stall));
    for (stock, _) in game.stocks.iter().zip(&results.stocks).filter(|it| it.1.unpaid > 0.0) {
        let message =
            "It runs out, and its upkeep then goes unpaid. What needs it goes on producing all the same.";
        found.push(Finding::warning(wiring.place_in(game.mapped[stock.row_index].row, &[]), message));
    }
    found.extend(never_done(wiring, game, results));
    Ok(found)
}

/// In a cell's formula, a misspelt stock would give or cost nothing.
fn idle_steps(wiring: &Wiring<'_>, game: &Game<'_>) -> Vec<Finding> {
    let (mut found, mut seen) = (Vec::new(), Vec::new());
    for home in &game.formulas {
        let Some(((row_index, role, _), (program, _))) =
            home.cell.ok().and_then(|it| Some((it, game.project.cell_formula(it.2)?)))
        else {
            continue;
        };
        let takes_stocks = home.purpose.has_stock_steps();
        let is_output = |step: &str| {
            takes_stocks && (game.stock_named(step).is_some() || name::same(step, role.names[0]))
        };
        let has_output = program.step_names().any(is_output);
        let is_result =
            |step: &str| !has_output && program.ends_in_step() && program.step_names().last() == Some(step);
        for step in program.unread_steps().filter(|it| !is_output(it)) {
            let hint = did_you_mean(
                step,
                game.stocks.iter().filter(|_| takes_stocks).map(|it| game.key(it.row_index)),
            );
            if (is_result(step) && hint.is_empty()) || seen.contains(&(program.text(), step)) {
                continue;
            }
            seen.push((program.text(), step));
            let message = match is_result(step) {
                true => format!(
                    "The step {step} is no stock, so as the last line it counts as the {}.{hint}",
                    role.names[0]
                ),
                false => {
                    format!("The step {step} does nothing: it is no stock, and no later line reads it.{hint}")
                }
            };
            found.push(Finding::warning(wiring.place_in(game.mapped[row_index].row, role.names), message));
        }
    }
    found
}

/// Roles that do nothing without another. Each table is named once for each.
fn idle_roles(wiring: &Wiring<'_>, game: &Game<'_>) -> Vec<Finding> {
    let (mut found, mut seen) = (Vec::new(), Vec::new());
    for (at, action) in game.actions.iter().enumerate() {
        let mapped = &game.mapped[action.row_index];
        let has = |role| matches!(mapped.role(game.project, role), Ok(Some(_)));
        let idle = [
            (&role::BOOSTS, has(&role::BOOSTS) && !has(&role::FACTOR), "It boosts nothing without a factor."),
            (
                &role::CYCLE,
                has(&role::CYCLE) && game.sources.iter().all(|it| it.action != Some(at)),
                "It has a cycle, but no production.",
            ),
            (
                &role::LEVEL,
                has(&role::LEVEL) && action.upgrade.is_none(),
                "It has a level, but is of no building.",
            ),
            (
                &role::QUEUE,
                action.queue.is_some() && mapped.name_for(game.project, &role::DURATION).is_none(),
                "It has a queue, but no duration.",
            ),
            (
                &role::REAL_PRICE,
                action.real_price.is_some_and(|it| it != Term::Fixed(0.0))
                    && game.schedules.iter().all(|it| !it.pays()),
                "Nobody can buy it: no persona has a budget of real money.",
            ),
        ];
        for (role, _, message) in idle.into_iter().filter(|it| it.1) {
            if !seen.contains(&(mapped.row.table, message)) {
                seen.push((mapped.row.table, message));
                found.push(Finding::warning(wiring.place_in(mapped.row, role.names), message));
            }
        }
    }
    // As when a building was renamed in only some of its rows.
    let leaps = game
        .actions
        .iter()
        .filter_map(|it| Some((it, it.upgrade?)))
        .filter(|(_, it)| it.from == 0.0 && it.to == 2.0);
    for (action, upgrade) in
        leaps.filter(|_| game.actions.iter().any(|it| it.upgrade.is_some_and(|it| it.to == 1.0)))
    {
        let message = format!(
            "{} has no level 1, as other buildings do. Check how its rows spell it.",
            game.buildings[upgrade.building].label
        );
        found.push(Finding::warning(
            wiring.place_in(game.mapped[action.row_index].row, role::BUILDING.names),
            message,
        ));
    }
    let is_used = |queue: usize| game.actions.iter().any(|it| it.queue == Some(queue));
    let unused = game.queues.iter().enumerate().filter(|it| !is_used(it.0));
    found.extend(unused.map(|(_, it)| {
        Finding::warning(wiring.place_in(game.mapped[it.0].row, &[]), "No action takes a slot of this queue.")
    }));
    let has_timers = game.actions.iter().any(|it| it.duration.is_some());
    found.extend((game.rush.is_some() && !has_timers).then(|| {
        Finding::warning(wiring.place_of("rush"), "There is nothing to rush: no action has a duration.")
    }));
    found
}

/// A column that is called just as a stock is could be a cost or a reward, so it is never a guess for either.
fn named_like_stocks(wiring: &Wiring<'_>, game: &Game<'_>) -> Vec<Finding> {
    let mut found = Vec::new();
    for part in wiring.parts_of("economy_action") {
        let links = wiring.links(part);
        let is_free = |it: &&Column| {
            it.column_type.is_numeric()
                && !it.left_out
                && links.iter().all(|link| link.guess.is_none_or(|guess| guess.id != it.id))
        };
        for column in wiring.unread(part).into_iter().filter(is_free) {
            let Some((stock, place)) = game.stock_named(&column.name).zip(wiring.project.place(column.id))
            else {
                continue;
            };
            let key = game.key(game.stocks[stock].row_index);
            let fix = |(label, (_, _, prefix)): (&str, role::Amount)| {
                let link = links.iter().find(|it| name::same(&it.input.name, &format!("{prefix}{key}")))?;
                Some(Button::new(label, Action::of(link.connecting(column.id))))
            };
            let fixes = [("It is a cost", role::COSTS), ("It is a reward", role::REWARDS)]
                .into_iter()
                .filter_map(fix);
            let leave = Button {
                is_quiet: true,
                ..button("Leave it out", "leave_out", [("column", column.id.to_string())])
            };
            let message = format!("This is called as the stock {key} is, but nothing reads it.");
            found.push(Finding { fixes: fixes.chain([leave]).collect(), ..Finding::warning(place, message) });
        }
    }
    found
}

/// One note for each table.
fn never_done(wiring: &Wiring<'_>, game: &Game<'_>, results: &EconomyResults) -> Vec<Finding> {
    let is_undone = |at: &usize| game.actions[*at].start == 0.0 && results.counts[*at][1].mean() == 0.0;
    let undone: Vec<usize> = (0..game.actions.len()).filter(is_undone).collect();
    let row = |at: usize| game.mapped[game.actions[at].row_index].row;
    let who = if results.runs() == 1 {
        "The player never did".to_owned()
    } else {
        format!("None of {} did", counted(results.runs() as usize, "player"))
    };
    let note = |alike: &[usize]| {
        let names: Vec<String> = alike.iter().map(|it| game.action_label(*it)).collect();
        let raises_no_rate = |at: &usize| {
            let action = &game.actions[*at];
            action.score.is_none()
                && !action.costs.is_empty()
                && game.sources.iter().all(|it| it.action != Some(*at))
                && game.mapped[action.row_index].name_for(game.project, &role::FACTOR).is_none()
        };
        let hint = match game.policy == Policy::Payback && alike.iter().any(raises_no_rate) {
            true => " What raises no rate comes last by payback, unless it has a score of its own.",
            false => "",
        };
        Finding::note(wiring.place_in(row(alike[0]), &[]), format!("{who} {}.{hint}", listed(&names, NAMED)))
    };
    undone.chunk_by(|a, b| row(*a).table == row(*b).table).map(note).collect()
}
