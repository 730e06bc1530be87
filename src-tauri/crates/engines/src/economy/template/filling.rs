//! Sets a new economy up by the dialog's answers.

use prumo_formula::{name, number_text};
use prumo_model::{Id, Table};
use prumo_present::{Answer, Failure};
use prumo_words::{DecimalMark, Words};

use super::{ACTION, AMOUNTS, Answers, Genre};
use crate::economy::game::Game;
use crate::shapes::{add_shaped, add_shaped_for};
use crate::wiring::{Cells, Editor, NEW, PartId, Pick, add_row};

const MOST_MILESTONES: usize = 10;

fn table<'e>(editor: &'e Editor<'_, '_>, id: Id) -> Answer<&'e Table> {
    editor.draft.content().table(id).ok_or_else(Failure::outdated)
}

fn quoted(editor: &Editor<'_, '_>, id: Id) -> Answer<String> {
    Ok(name::quote(&table(editor, id)?.name).into_owned())
}

/// How a formula names a table's first row.
fn first_row(editor: &Editor<'_, '_>, id: Id) -> Answer<String> {
    let row = table(editor, id)?.rows().next().ok_or_else(Failure::outdated)?;
    Ok(format!("{}.{}", quoted(editor, id)?, name::quote_member(&row.key)))
}

fn set(editor: &mut Editor<'_, '_>, setting: &str, text: &str) -> Answer<()> {
    editor.enter(editor.scenario, setting, text)
}

fn use_table(editor: &mut Editor<'_, '_>, setting: &str, id: Id) -> Answer<()> {
    let name = quoted(editor, id)?;
    set(editor, setting, &name)
}

pub(super) fn fill(editor: &mut Editor<'_, '_>, answers: &Answers) -> Answer<()> {
    let Answers { outline, upgrades, stocks: (stocks, is_new), .. } = *answers;
    let actions = answers.actions.map_or_else(|| add_shaped(editor.draft, outline.shape, None, None), Ok)?;
    let listed = match upgrades {
        Some(upgrades) => format!("[{}, {}]", quoted(editor, actions)?, quoted(editor, upgrades)?),
        None => quoted(editor, actions)?,
    };
    for (setting, text) in
        [("actions", listed.as_str()), ("policy", outline.policy), ("rates_per", &answers.rates_per)]
    {
        set(editor, setting, text)?;
    }
    let personas = match answers.personas.as_str() {
        "" => None,
        NEW => Some(add_shaped_for(editor.draft, Some("economy"), "personas", None, None)?),
        id => Some(id.parse()?),
    };
    personas.into_iter().try_for_each(|it| use_table(editor, "personas", it))?;
    for Pick { part, input, value, .. } in
        answers.picks.0.iter().filter(|it| !(it.is_done && it.value.is_empty()))
    {
        editor.choose(*part, input, value)?;
    }
    let rows: Vec<Id> = table(editor, stocks)?.rows().map(|it| it.id).collect();
    let cells = |row: Id| Cells { part: (stocks, "stock"), row };
    if let Some(start) = answers.number("start").filter(|_| is_new) {
        rows.iter().try_for_each(|row| cells(*row).put(editor, "start", &number_text(start)))?;
    }
    match outline.genre {
        Genre::Idle => upgrades.into_iter().try_for_each(|it| give(editor, (it, ACTION), "limit", "1"))?,
        Genre::Builder => add_builders(editor, answers, actions)?,
        Genre::Season => {
            set(editor, "horizon", &number_text(answers.number("days").unwrap_or(1.0)))?;
            let cap = answers.number("weekly_cap").map(number_text).unwrap_or_default();
            cells(rows[0]).put(editor, "weekly_cap", &cap)?;
        }
    }
    let parts: Vec<PartId> = editor.with(|_, wiring| Ok(wiring.parts.iter().map(|it| it.id()).collect()))?;
    for part in parts {
        let asked: Vec<String> =
            answers.picks.0.iter().filter(|it| it.part.0 == part.0).map(|it| it.input.clone()).collect();
        editor.connect_guesses(part, &asked)?;
    }
    // Said outright, so that a second stock can be added later.
    let first = first_row(editor, stocks)?;
    for (part, (amount, stock, _)) in
        [actions].into_iter().chain(upgrades).flat_map(|it| AMOUNTS.map(|amount| ((it, ACTION), amount)))
    {
        if editor.with(|_, wiring| Ok(wiring.link(wiring.part(part)?, amount)?.is_filled()))? {
            give(editor, part, stock, &first)?;
        }
    }
    add_milestones(editor, answers)
}

/// The same for all of a table's rows, unless it has a column for it.
fn give(editor: &mut Editor<'_, '_>, part: PartId, input: &str, formula: &str) -> Answer<()> {
    let is_given = editor.with(|_, wiring| {
        let link = wiring.link(wiring.part(part)?, input)?;
        Ok(link.is_filled() || link.guess.is_some())
    })?;
    if is_given { Ok(()) } else { editor.set_step(part.0, input, formula.to_owned()) }
}

fn add_builders(editor: &mut Editor<'_, '_>, answers: &Answers, buildings: Id) -> Answer<()> {
    let (queues, part) = (add_shaped(editor.draft, "queues", None, None)?, (buildings, ACTION));
    use_table(editor, "queues", queues)?;
    let (row, queue) =
        (table(editor, queues)?.rows().next().ok_or_else(Failure::outdated)?.id, first_row(editor, queues)?);
    Cells { part: (queues, "queue"), row }.put(
        editor,
        "slots",
        &number_text(answers.number("builders").unwrap_or(1.0)),
    )?;
    give(editor, part, "queue", &queue)?;
    if answers.actions.is_some() && !answers.is_picked(buildings, |it| it == "upgrade_level") {
        return give(editor, part, "limit", "1");
    }
    let level = number_text(answers.number("first_level").unwrap_or(0.0));
    give(editor, part, "start", &format!("upgrade_level <= {level}"))?;
    let needed = answers.needed.as_deref().map(name::quote_text);
    needed.into_iter().try_for_each(|it| {
        give(editor, part, "needs", &format!("if(default(needs_level, 0) > 0, {it}, blank())"))
    })
}

/// Each is a name and a condition.
fn milestones(game: &Game<'_>, answers: &Answers) -> Vec<(String, String)> {
    let owned =
        |key: &str, least: f64| format!("player.owned.{} >= {}", name::quote_member(key), number_text(least));
    if answers.outline.genre != Genre::Builder {
        let (goal, stock) = (answers.number("goal").unwrap_or(0.0), game.key(game.stocks[0].row_index));
        let shares = if answers.outline.genre == Genre::Idle { [1e-6, 1e-3, 1.0] } else { [0.25, 0.5, 1.0] };
        let earned = |amount: f64| {
            let name = format!("{} {}", Words(DecimalMark::Point).number(amount), game.stock_label(0));
            (
                format!("Earn {name}"),
                format!("player.earned.{} >= {}", name::quote_member(stock), number_text(amount)),
            )
        };
        return shares
            .map(|it| goal * it)
            .into_iter()
            .filter(|it| *it >= 1.0 || *it == goal)
            .map(earned)
            .collect();
    }
    let levels = |building: usize| -> Vec<f64> {
        let upgrades = game.actions.iter().filter_map(|it| it.upgrade).filter(|it| it.building == building);
        let mut levels: Vec<f64> =
            upgrades.map(|it| it.to).filter(|it| *it > game.buildings[building].start).collect();
        levels.sort_by(|a, b| b.total_cmp(a));
        levels
    };
    let of_building = |(at, level): (usize, f64)| {
        (
            format!("{} {}", game.buildings[at].label, number_text(level)),
            owned(&game.buildings[at].key, level),
        )
    };
    let needed = game.buildings.iter().position(|it| Some(&it.key) == answers.needed.as_ref());
    let all: Vec<(String, String)> = match needed {
        _ if game.buildings.is_empty() => game
            .actions
            .iter()
            .rev()
            .map(|it| (game.label(it.row_index), owned(game.key(it.row_index), 1.0)))
            .collect(),
        Some(at) => levels(at).into_iter().map(|level| of_building((at, level))).collect(),
        None => (0..game.buildings.len())
            .rev()
            .filter_map(|at| Some((at, *levels(at).first()?)))
            .map(of_building)
            .collect(),
    };
    let step = all.len().div_ceil(MOST_MILESTONES).max(1);
    all.into_iter().step_by(step).rev().collect()
}

fn add_milestones(editor: &mut Editor<'_, '_>, answers: &Answers) -> Answer<()> {
    // It is read before it has milestones, so it needs an end. If it cannot be read, its page will say why.
    let kept = editor.draft.clone();
    set(editor, "horizon", "1")?;
    let all = editor.with(|_, wiring| {
        Ok(Game::read(wiring.setup).map(|game| milestones(&game, answers)).unwrap_or_default())
    })?;
    *editor.draft = kept;
    let table = add_shaped_for(editor.draft, Some("economy"), "milestones", None, None)?;
    use_table(editor, "milestones", table)?;
    for (title, condition) in all {
        let row = add_row(editor, table, &title)?;
        Cells { part: (table, "milestone"), row }.put(editor, "when", &condition)?;
    }
    Ok(())
}
