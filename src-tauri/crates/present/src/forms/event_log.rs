//! What a table of raw events, each with a player and a time, offers to a target.

use std::collections::BTreeSet;

use prumo_formula::name;
use prumo_model::{Column, ColumnType, Project, Table, Target};

use crate::Choice;

/// A column with more different words than this names no kinds of event.
const MOST_KINDS: usize = 60;
const PLAYER_WORDS: [&str; 8] =
    ["player", "user", "tester", "account", "device", "uid", "jogador", "distinct"];
/// Unix times of this century are above these, in seconds and in milliseconds.
const UNIX_UNITS: [(f64, f64); 2] = [(9e11, 86_400_000.0), (9e8, 86_400.0)];

fn different(table: &Table, column: &Column) -> BTreeSet<String> {
    table.rows().filter_map(|row| table.entry(row, column.id).key()).collect()
}

/// How an event's time reads in days, if this column holds times.
fn days_in(table: &Table, column: &Column) -> Option<String> {
    let read = format!("e.{}", name::quote_member(&column.name));
    let first = table.entry(table.rows().next()?, column.id).to_json().as_f64();
    match column.column_type {
        ColumnType::Date => Some(read),
        ColumnType::Number | ColumnType::Whole if !is_player(column) => UNIX_UNITS
            .iter()
            .find(|it| first.is_some_and(|time| (it.0..it.0 * 5.0).contains(&time)))
            .map(|it| format!("{read} / {}", it.1)),
        _ => None,
    }
}

fn is_player(column: &Column) -> bool {
    PLAYER_WORDS.iter().any(|it| name::fold(&column.name).contains(it))
}

pub(super) fn offers(project: &Project, table: &Table, target: &Target) -> Option<Vec<Choice>> {
    let (time, days) = table.columns().find_map(|it| Some((it.id, days_in(table, it)?)))?;
    let is_words =
        |it: &&Column| matches!(it.column_type, ColumnType::Text | ColumnType::Enum | ColumnType::Reference);
    let columns = table.columns().filter(|it| it.id != time && (is_words(it) || is_player(it)));
    let mut repeating: Vec<(&Column, BTreeSet<String>)> =
        columns.map(|it| (it, different(table, it))).collect();
    repeating.retain(|it| it.1.len() < table.rows().count());
    let most_varied = (0..repeating.len()).max_by_key(|at| repeating[*at].1.len());
    let (player, _) = repeating.remove(repeating.iter().position(|it| is_player(it.0)).or(most_varied)?);

    let (call, log) = (project.result_call(target)?, name::quote(&table.name));
    let events = format!(
        "players = [e.{} for e in {log}]\ntimes = [{days} for e in {log}]",
        name::quote_member(&player.name)
    );
    let by = format!("for each {} in {}", player.heading(), table.name);
    if let ("still_playing", [day]) = (call.name.as_str(), call.arguments.as_slice()) {
        let formula = format!("{events}\n[days >= {day} for days in days_seen(players, times)]");
        return Some(vec![Choice::new(formula, format!("Whether it is seen after {day} days, {by}"))]);
    }
    let (result, what) = match call.name.split('_').next()? {
        "days" => ("days_until(players, times, arrives)", "Days until"),
        "hours" if prumo_analysis::is_elapsed(project, target) => (
            "[if(is_blank(days), days, days * 24) for days in days_until(players, times, arrives)]",
            "Hours until",
        ),
        "hours" => ("hours_played_until(players, times, arrives)", "Hours of play until"),
        "arrival" | "finish" => {
            ("[not is_blank(days) for days in days_until(players, times, arrives)]", "Whether it gets to")
        }
        _ => return None,
    };
    let offer = |condition: String, label: String| {
        Choice::new(
            format!("{events}\narrives = [{condition} for e in {log}]\n{result}"),
            format!("{what} {label}, {by}"),
        )
    };
    let level = call.arguments.first().filter(|it| it.parse::<u32>().is_ok());
    let counts =
        table.columns().filter(|it| it.column_type.is_numeric() && it.id != time && it.id != player.id);
    let by_level = counts.filter_map(|it| {
        Some(offer(
            format!("default(e.{}, 0) >= {}", name::quote_member(&it.name), level?),
            format!("{} {}", it.heading(), level?),
        ))
    });
    let by_kind = repeating.iter().filter(|it| it.1.len() <= MOST_KINDS).flat_map(|(column, kinds)| {
        let read = name::quote_member(&column.name);
        kinds
            .iter()
            .map(move |kind| offer(format!("e.{read} == {}", name::quote_text(kind)), format!("“{kind}”")))
    });
    Some(by_level.chain(by_kind).collect())
}
