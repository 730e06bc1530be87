//! Uses the Set-up tab and its dialogs as a designer does: by the labels that they show.

use prumo_engines::wiring::kinds;
use prumo_workbench::api::Failure;
use serde_json::{Map, Value, json};

use crate::reports::{find, objects};
use crate::window::{Window, named, page};

impl Window {
    /// From CSV. A heading is a whole number's, unless it says otherwise: `Boost:percent`, or `Arma:>weapons` for a reference.
    pub fn csv(&self, name: &str, text: &str) {
        let add = |kind: &str, table: &Value, fields| {
            self.call("add", json!({"kind": kind, "table": table, "fields": fields}))["created"].take()
        };
        let table = add("table", &Value::Null, json!({"name": name}));
        let mut lines = text.lines().map(|line| line.trim().split(',').collect::<Vec<_>>());
        let headings: Vec<_> =
            lines.next().unwrap().iter().map(|it| it.split_once(':').unwrap_or((it, "whole"))).collect();
        for (column, kind) in &headings[1..] {
            let fields = match kind.strip_prefix('>') {
                Some(other) => json!({"name": column, "type": "reference", "references": other}),
                None if *kind == "formula(unit)" => {
                    json!({"name": column, "type": "formula", "parameters": "unit"})
                }
                None => json!({"name": column, "type": kind}),
            };
            add("column", &table, fields);
        }
        for cells in lines {
            let cells =
                headings.iter().zip(cells).map(|((column, _), cell)| ((*column).to_owned(), json!(cell)));
            add("row", &table, cells.collect::<Map<_, _>>().into());
        }
    }

    pub fn column(&self, table: &str, column: &str) -> Value {
        named(&self.call("table", json!({"id": self.id("tables", table)}))["columns"], "name", column)["id"]
            .clone()
    }

    pub fn row(&self, table: &str, key: &str) -> Value {
        named(&self.call("rows", page(&self.id("tables", table), 0, 99))["rows"], "key", key)["id"].clone()
    }

    pub fn type_in(&self, table: &str, key: &str, column: &str, text: &str) {
        self.set(&self.row(table, key), self.column(table, column).as_str().unwrap(), text.into());
    }

    pub fn rename_row(&self, table: &str, key: &str, new: &str) {
        self.set(&self.row(table, key), "name", new.into());
    }

    /// With every role in sight.
    pub fn set_up(&self, id: &Value) -> Value {
        let tab = self.tab(id, "setup", json!({}));
        let unfolding =
            objects(&tab).into_iter().filter_map(|it| it["action"]["options"].as_object()).flatten();
        self.tab(
            id,
            "setup",
            unfolding.map(|(key, value)| (key.clone(), value.clone())).collect::<Map<_, _>>().into(),
        )
    }

    pub fn shown_in(&self, id: &Value, picker: &str) -> String {
        let tab = self.set_up(id);
        let picker = widget(&tab, picker);
        find(&picker["choices"], "value", picker["value"].as_str().unwrap())["label"]
            .as_str()
            .unwrap()
            .to_owned()
    }

    pub fn pick(&self, id: &Value, picker: &str, choice: &str) {
        let tab = self.set_up(id);
        let picker = widget(&tab, picker);
        let mut effect = picker["effect"].clone();
        effect["options"]["value"] = find(&picker["choices"], "label", choice)["value"].clone();
        self.carry_out(id, &effect);
    }

    pub fn carry_out(&self, id: &Value, effect: &Value) {
        self.call("set_up", json!({"id": id, "key": effect["key"], "options": effect["options"]}));
    }

    /// Answers a dialog's controls one by one, since each answer can change the others.
    fn answers(&self, command: &str, mut question: Value, answers: &[(&str, &str)]) -> Value {
        question["options"] = json!({});
        for (label, answer) in answers {
            let lines = self.call(command, question.clone());
            let control = widget(&lines, label);
            let is_picked = control["kind"]["type"] == "picker";
            let value = if is_picked {
                find(&control["choices"], "label", answer)["value"].clone()
            } else {
                json!(answer)
            };
            question["options"][control["key"].as_str().unwrap()] = value;
        }
        question
    }

    pub fn try_form(&self, id: &Value, form: &str, answers: &[(&str, &str)]) -> Result<Value, Failure> {
        self.attempt("set_up", self.answers("set_up_questions", json!({"id": id, "key": form}), answers))
    }

    pub fn form(&self, id: &Value, form: &str, answers: &[(&str, &str)]) {
        self.try_form(id, form, answers).unwrap();
    }

    pub fn dialog(&self, engine: &str, name: &str, answers: &[(&str, &str)]) -> Value {
        let options =
            self.answers("scenario_questions", json!({"engine": engine}), answers)["options"].take();
        self.new_scenario(engine, name, options)
    }

    /// Each as `severity place: message`.
    pub fn findings(&self) -> Vec<String> {
        let line = |it: &Value| {
            let [severity, place, message] =
                [&it["severity"], &it["place"]["label"], &it["message"]].map(|it| it.as_str().unwrap());
            format!("{severity} {place}: {message}")
        };
        assert_eq!(self.call("problems", json!({})), json!([]));
        self.call("scenario_findings", json!({})).as_array().unwrap().iter().map(line).collect()
    }

    pub fn warnings(&self) -> Vec<String> {
        self.findings().into_iter().filter(|it| !it.starts_with("note")).collect()
    }

    /// Clicks a button of the finding at a place.
    pub fn mend(&self, place: &str, button: &str) {
        let all = self.call("scenario_findings", json!({}));
        let finding = all
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["place"]["label"] == place)
            .unwrap_or_else(|| panic!("no {place} in {all}"));
        self.carry_out(
            &finding["scenarios"][0],
            &find(&finding["fixes"], "label", button)["action"]["effect"],
        );
    }
}

#[track_caller]
fn widget<'a>(page: &'a Value, label: &str) -> &'a Value {
    let widgets: Vec<_> = objects(page).into_iter().filter(|it| it["type"] == "widget").collect();
    let labels = || widgets.iter().map(|it| &it["label"]).collect::<Vec<_>>();
    widgets.iter().find(|it| it["label"] == label).unwrap_or_else(|| panic!("no {label} in {:?}", labels()))
}

#[test]
fn every_role_of_every_engine_has_a_picker_and_every_picker_has_a_help() {
    prumo_engines::install();
    let inputs = || kinds().iter().flat_map(|it| &it.inputs);
    for engine in prumo_engines::ALL {
        for role in engine.runner.declaration.row_kinds.iter().flat_map(|it| it.roles) {
            assert!(inputs().any(|it| it.role.is_some_and(|it| it.names == role.names)), "{role:?}");
        }
    }
    assert_eq!(inputs().filter(|it| it.help.is_empty()).map(|it| &it.name).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_samples_ignore_nothing() {
    let fights =
        ["starter", "army-battle", "auto-battler", "deck-builder", "jrpg", "power-score", "tower-defense"];
    for sample in fights.into_iter().chain(["hero-roster", "idle", "base-builder", "season-pass"]) {
        assert_eq!(Window::sample(sample).warnings(), [""; 0], "{sample}");
    }
}

#[test]
fn an_armys_count_is_connected_by_its_picker_and_a_misspelt_step_is_named() {
    let window = Window::empty();
    let id = &window.new_scenario("army", "siege", json!({}));
    window.csv("host", "id,Lancas,attack,defense,hp\npikes,7,1,1,1");
    window.set(id, "attackers", "host".into());
    window.pick(id, "Troops of host", "Lancas");
    window.set(id, "kills", "bonsu = 2\nkills = 0".into());
    assert_eq!(window.number("siege.attackers_left"), 7.0);
    assert_eq!(
        window.warnings(),
        ["warning siege.kills: The step bonsu does nothing: it is no output, and no later line reads it."]
    );
}

#[test]
fn a_loop_over_a_list_gives_the_table_of_what_it_yields() {
    let window = Window::sample("auto-battler");
    // The heroes' skills are the spells that their rows of `spending` lead to.
    let set_up = window.set_up(&window.id("scenarios", "hunt")).to_string();
    assert!(set_up.contains("Cooldown of spells") && !set_up.contains("Skill of spending"), "{set_up:.3000}");
}
