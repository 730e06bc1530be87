//! Writes `docs/engines.md` from the engines' declarations. To bring it up to date, run `scripts/engines-doc`.

use std::collections::HashMap;

use prumo_engines::examples;
use prumo_formula::number_text;
use prumo_model::Project;
use prumo_model::engine::{Declaration, Metric, Role, RowKind, Scale, Section, Setting, SettingKind, Word};

use crate::examples::{game, keep_up_to_date};

const OPENING: &str = "# Engines

<!-- Written from the engines' declarations by scripts/engines-doc. -->

Every setting, rule, role and result of each engine. A setting's name is its key in the [text form](project-file.md),
and follows the scenario's dot in a REF: `prumo set game.prumo duel.runs=5000`. A rule reads its inputs by name, and
gives its outputs as steps; a last line that is no step is the first output. A role is read from a step of the table's
mapping, or else from a column, of one of its names.

Each rule has an example, which a test plays in [the example game](#the-example-game), and which the window shows beside the rule.
";

pub fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| {
        format!(
            "| {} |\n",
            cells.iter().map(|it| it.trim().replace('|', "\\|")).collect::<Vec<_>>().join(" | ")
        )
    };
    let rows: String = rows.into_iter().map(line).collect();
    let head = format!("\n| {} |\n|{}\n", headings.join(" | "), "---|".repeat(headings.len()));
    if rows.is_empty() { rows } else { head + &rows }
}

fn takes(setting: &Setting) -> Option<String> {
    Some(match setting.kind {
        SettingKind::Number { default, min, max, scale } => {
            let text = |it: f64| match scale {
                Scale::Share => format!("{}%", number_text((it * 1e8).round() / 1e6)),
                _ => number_text(it),
            };
            let noun = if scale == Scale::Whole { "A whole number" } else { "A number" };
            let default = default.map(|it| format!("; by default {}", text(it))).unwrap_or_default();
            format!("{noun} from {} to {}{default}", text(min), text(max))
        }
        SettingKind::Choice(options) => {
            let options: Vec<_> =
                options.iter().map(|(value, label)| format!("`{value}`: {label}")).collect();
            format!("{}. The first is the default", options.join(". "))
        }
        SettingKind::Text => "Text".into(),
        SettingKind::Rows => "A row, a list of rows or a table".into(),
        SettingKind::Table => "A table".into(),
        SettingKind::Rule { .. } => return None,
    })
}

fn inputs_and_outputs(inputs: &[Word], outputs: &[Word]) -> String {
    let words = |kind: &str, words: &[Word]| -> Vec<_> {
        let help = |help: &str| if help.is_empty() { "The rule's result." } else { help }.to_owned();
        words.iter().map(|(name, text)| vec![kind.to_owned(), format!("`{name}`"), help(text)]).collect()
    };
    table(&["", "Name", "Is"], [words("Input", inputs), words("Output", outputs)].concat())
}

fn cell_rule((role, inputs, outputs): &(&Role, &[Word], &[Word])) -> String {
    let name = role.names[0];
    format!(
        "\n**`{name}`** as a column of formulas can have any of these inputs.\n{}",
        inputs_and_outputs(inputs, outputs)
    )
}

fn rule(setting: &Setting) -> Option<String> {
    let SettingKind::Rule { inputs, outputs, default } = setting.kind else { return None };
    let default =
        default.map(|it| format!(" By default `{}`.", it.replace('\n', "`, then `"))).unwrap_or_default();
    let words = inputs_and_outputs(inputs, outputs);
    let inputs: Vec<&str> = inputs.iter().map(|(name, _)| *name).collect();
    let Setting { name, label, help, .. } = setting;
    Some(format!(
        "\n**`{name}({})`** ({label}). {help}{default}\n{words}{}",
        inputs.join(", "),
        example(name)
    ))
}

fn example(rule: &str) -> String {
    let it = examples::of(rule).unwrap_or_else(|| panic!("{rule} needs an example"));
    let given =
        if it.given.is_empty() { String::new() } else { format!(" and `{}`", it.given.join("` and `")) };
    let verb = if it.result.parse::<f64>().is_ok() { "is" } else { "fails:" };
    let result = match it.reading {
        "" => String::new(),
        reading => format!(
            " With this as `{}`{given}, `{reading}` {verb} {}.",
            it.place,
            it.result.trim_end_matches('.')
        ),
    };
    format!("\n```\n{}\n```\n\n{}{result}\n", it.formula, it.working)
}

fn example_game(game: &Project) -> String {
    let scenarios = game
        .scenarios()
        .map(|it| vec![format!("`{}`", it.name), format!("`{}`", it.engine), it.note.clone()]);
    let mut text = format!(
        "\n## Mappings\n\n**`mapping.TABLE(level, gear, points)`**. Its steps add to the columns of each row of a table, or replace them, \
         for the engine alone.\n{}\n## The example game\n\nIt is in [`example-game`](example-game). To try an example:\n\n```sh\n\
         prumo pack docs/example-game example.prumo\nprumo eval example.prumo duel.damage_taken --set duel.attacks=unit.speed\n```\n{}",
        example("mapping"),
        table(&["Scenario", "Engine", "As it stands"], scenarios)
    );
    for it in game.tables() {
        let headings: Vec<&str> =
            [it.name.as_str()].into_iter().chain(it.columns().skip(1).map(|it| it.name.as_str())).collect();
        let cells = |row| {
            it.columns()
                .map(|column| column.column_type.text(it.entry(row, column.id), prumo_model::Typing::Script))
                .collect()
        };
        text += &table(&headings, it.rows().map(cells));
    }
    text
}

fn section(section: &Section) -> String {
    let row =
        |it: &Setting| Some(vec![format!("`{}`", it.name), it.label.into(), takes(it)?, it.help.into()]);
    let shared =
        if section.is_shared { "\nA scenario that is `like` another takes these from it.\n" } else { "" };
    let settings = table(&["Setting", "Shown as", "Takes", "Note"], section.settings.iter().filter_map(row));
    format!("{shared}{settings}{}", section.settings.iter().filter_map(rule).collect::<String>())
}

fn part(engine: &Declaration, part: &RowKind) -> String {
    let roles = part.roles.iter().map(|it| vec![format!("`{}`", it.names.join("`, `")), it.help.into()]);
    let live = part.live.iter().map(|(name, help)| vec![format!("`{name}`"), (*help).into()]);
    let is_own = |role: &Role| part.roles.iter().any(|it| (it.names, it.help) == (role.names, role.help));
    let rules: String = engine.cell_rules.iter().filter(|it| is_own(it.0)).map(cell_rule).collect();
    table(&["Role", "Is"], roles) + &table(&["Rules can also read", "Is"], live) + &rules
}

fn result(reading: &Metric) -> Vec<String> {
    let brackets = match reading.parameters {
        [] => String::new(),
        all => format!("({})", all.join(", ")),
    };
    let words: Vec<_> = [reading.label, reading.help].into_iter().filter(|it| !it.is_empty()).collect();
    vec![format!("`{}{brackets}`", reading.name), reading.unit.into(), words.join(". ")]
}

fn chapters(engine: &Declaration) -> Vec<(String, String)> {
    let sections = engine.sections.iter().map(|it| (it.title.to_owned(), section(it)));
    let parts = engine.row_kinds.iter().map(|it| (format!("Roles of each {}", it.name), part(engine, it)));
    let results = table(&["Result", "Unit", "Is"], engine.results.iter().map(result));
    sections.chain(parts).chain([("Results".to_owned(), results)]).collect()
}

/// What an engine has in common with an earlier one is not written again.
fn reference() -> String {
    let index = prumo_engines::ALL
        .iter()
        .map(|it| it.runner.declaration)
        .map(|it| vec![format!("[`{0}`](#{0})", it.name), it.help.into()]);
    let (mut text, mut written) = (OPENING.to_owned() + &table(&["Engine", "Is"], index), HashMap::new());
    for engine in prumo_engines::ALL.iter().map(|it| it.runner.declaration) {
        let (mut own, mut borrowed) = (String::new(), Vec::new());
        for (title, body) in chapters(engine) {
            match *written.entry((title.clone(), body.clone())).or_insert(engine.name) {
                first if first == engine.name => own += &format!("\n### {title}\n{body}"),
                first => borrowed.push((first, title)),
            }
        }
        text += &format!("\n## {}\n\n{}\n", engine.name, engine.help);
        for same in borrowed.chunk_by(|a, b| a.0 == b.0) {
            let titles: Vec<&str> = same.iter().map(|(_, title)| title.as_str()).collect();
            text += &format!("\nAs in [`{0}`](#{0}): {1}.\n", same[0].0, titles.join("; "));
        }
        text += &own;
    }
    text + &example_game(&game())
}

#[test]
fn the_engines_reference_is_up_to_date() {
    keep_up_to_date("engines.md", |_| reference());
}
