//! Odd values inside a project file and its text form, and then all that the window asks of a project.

use prumo_model::{Content, Kind, Project, Record};
use prumo_store::{Store, text};
use prumo_workbench::Workbench;
use prumo_workbench::api::FailureCode;
use serde_json::{Value, json};

use crate::mutation::{Dice, parts};
use crate::{content, fuzz, game, text_form};

#[test]
fn a_text_form_that_is_read_can_be_written_and_read_again() {
    let sound = text_form();
    let paths: Vec<&String> = sound.keys().collect();
    fuzz("textform", 100, |dice| {
        let (mut files, path) = (sound.clone(), *dice.pick(&paths));
        files.insert(path.clone(), dice.text(&sound[path]));
        dice.tell(&files[path]);
        let Ok(content) = text::read(&files) else { return false };
        let project = Project::new(content);
        project.problems();
        let written = text::write(&project);
        assert!(written == text::write(&Project::new(text::read(&written).unwrap())));
        true
    });
}

/// Fields that stand at their defaults are not in a record, and would never be changed.
#[rustfmt::skip]
const RARE_FIELDS: [&str; 27] = [
    "min", "max", "decimals", "start_level", "end_level", "base", "growth", "tier_step", "preset", "cumulative", "baseline", "like", "table", "bins", "type",
    "references", "key_column", "parent_column", "default", "position", "log_y", "kind", "source", "observed", "turn_seconds", "ally_level", "points.4294967295",
];

#[rustfmt::skip]
const CHOICES: [&str; 12] =
    ["tiered", "piecewise", "softCap", "diminishingReturns", "children", "reference", "date", "duration", "enum", "ranking", "line", "rpgmaker/skills"];

/// Changes fields as a person with an SQL editor might. What a project cannot hold is left out.
fn damaged(dice: &mut Dice, records: &[Record], others: &[Value]) -> (Content, Vec<String>) {
    let (mut content, mut touched) = (content(), Vec::new());
    let kinds: Vec<Kind> =
        Kind::ALL.iter().copied().filter(|kind| records.iter().any(|it| it.kind == *kind)).collect();
    for _ in 0..400 {
        let kind = *dice.pick(&kinds);
        let record = *dice.pick(&records.iter().filter(|it| it.kind == kind).collect::<Vec<_>>());
        let own: Vec<&str> = record.fields.keys().map(String::as_str).filter(|it| *it != "name").collect();
        let field =
            *if own.is_empty() || dice.below(2) == 0 { dice.pick(&RARE_FIELDS) } else { dice.pick(&own) };
        let mut value = record.fields.get(field).cloned().unwrap_or(json!(1));
        dice.json(&mut value, others);
        let mut changed = content.clone();
        if changed.set(record.id, field, &value).is_ok() {
            dice.tell(format_args!("{} = {value}", content.reference(record.id, field)));
            touched.push(
                if record.parent == prumo_model::Id::PROJECT { record.id } else { record.parent }.to_string(),
            );
            content = changed;
        }
        if touched.len() == 6 {
            break;
        }
    }
    (content, touched)
}

#[test]
fn every_view_of_an_odd_project_answers() {
    let records: Vec<Record> = game().records().collect();
    let mut others: Vec<Value> = records.iter().flat_map(|it| it.fields.values()).flat_map(parts).collect();
    others.extend(records.iter().map(|it| json!(it.id)));
    others.extend(CHOICES.repeat(20).into_iter().map(Value::from));
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    fuzz("projects", 15, |dice| {
        let (content, touched) = damaged(dice, &records, &others);
        let (folder, workbench) = (tempfile::tempdir().unwrap(), Workbench::default());
        let path = folder.path().join("odd.prumo");
        drop(Store::create(&path, &content));
        let (format, tells) = (dice.pick(prumo_exchange::FORMATS).name, dice.tells);
        let answers = |command: &str, arguments: &Value| {
            tells.then(|| println!("{command} {arguments}"));
            let answer = runtime.block_on(workbench.clone().call(command.to_owned(), arguments.clone()));
            assert!(
                answer.as_ref().err().is_none_or(|it| it.code != FailureCode::Internal),
                "{command}: {answer:?}"
            );
            answer.is_ok()
        };
        if !answers("open_project", &json!({"path": path})) {
            return false;
        }
        for command in ["problems", "constants", "overview", "profiles", "variants", "variant_targets"] {
            answers(command, &json!({}));
        }
        for id in &touched {
            let view = json!({"table": id, "sort": [], "filter": "", "only": [], "group_by": null, "collapsed": [], "parent": null});
            let arguments = json!({
                "id": id, "view": view, "start": 0, "count": 9, "heat": [], "what_if": [], "levels": [1],
            });
            let commands = [
                "form",
                "used_by",
                "table",
                "rows",
                "curve",
                "levels",
                "chart",
                "chart_settings",
                "target_rows",
                "scenario_form",
            ];
            commands.into_iter().for_each(|command| _ = answers(command, &arguments));
            let views = prumo_engines::ALL.iter().map(|it| it.views);
            let tabs = views.clone().flat_map(|it| it.tabs).map(|tab| ("scenario_tab", tab.key));
            let reports = views.flat_map(|it| it.reports).map(|(key, _)| ("scenario_report", *key));
            for (command, key) in tabs.chain(reports).collect::<std::collections::BTreeSet<_>>() {
                answers(command, &json!({"id": id, "key": key, "options": {}}));
            }
            let look = json!({"plot": "hours", "log": false, "notation": "short"});
            for kind in ["curve", "chart"] {
                let source = json!({"type": kind, "id": id, "look": look, "what_if": []});
                answers(
                    "draw",
                    &json!({"source": source, "canvas": {"width": 400, "height": 300, "theme": "light"}}),
                );
            }
        }
        let out = folder.path().join("out");
        answers(
            "export",
            &json!({"things": [], "columns": [], "format": format, "options": [], "path": out}),
        );
        answers(
            "report",
            &json!({"path": folder.path().join("report.html"), "of": {"type": "current"}, "against": null, "runs_factor": 1}),
        );
        answers("duplicate", &json!({"id": touched[0]}));
        answers("remove", &json!({"ids": [touched[1]]}));
        answers("undo", &json!({}));
        true
    });
}

#[test]
fn a_thing_at_position_0_stays_first_in_the_text_form() {
    let mut content = content();
    content.set(content.named("xp").unwrap().id(), "position", &json!(0)).unwrap();
    assert_eq!(text::read(&text::write(&content)).unwrap().curves().next().unwrap().name, "xp");
}
