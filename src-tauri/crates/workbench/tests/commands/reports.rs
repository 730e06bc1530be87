//! Reads the pages that are drawn from data.

use prumo_workbench::api::{Failure, FailureCode};
use serde_json::{Value, json};

use crate::window::Window;

impl Window {
    pub fn tab(&self, id: &Value, key: &str, options: Value) -> Value {
        self.call("scenario_tab", json!({"id": id, "key": key, "options": options}))
    }

    pub fn try_report(&self, id: &Value, key: &str, options: Value) -> Result<Value, Failure> {
        self.attempt("scenario_report", json!({"id": id, "key": key, "options": options, "first_look": true}))
    }

    /// Its first look.
    pub fn report(&self, id: &Value, key: &str, options: Value) -> Value {
        self.try_report(id, key, options).unwrap()
    }

    pub fn new_scenario(&self, engine: &str, name: &str, options: Value) -> Value {
        self.call("new_scenario", json!({"engine": engine, "name": name, "options": options}))["created"]
            .take()
    }

    pub fn drawn(&self, page: &Value, title: &str) -> Value {
        self.call("draw", picture(page, title))
    }

    /// The title and the first value of each read-out in a picture.
    pub fn read_outs(&self, page: &Value, title: &str) -> Vec<[String; 2]> {
        let text = |it: &Value| it.as_str().unwrap().to_owned();
        let tooltips = self.drawn(page, title)["tooltips"].take();
        tooltips.as_array().unwrap().iter().map(|it| [text(&it["title"]), text(&it["lines"][0][1])]).collect()
    }
}

/// The arguments with which to draw or save it.
pub fn picture(page: &Value, title: &str) -> Value {
    let block = objects(page).into_iter().find(|it| it["picture"]["title"] == title).unwrap();
    let canvas = json!({"width": 800, "height": 400, "theme": "light"});
    json!({"source": {"type": "kept", "id": block["picture"]["id"]}, "canvas": canvas})
}

pub fn objects(value: &Value) -> Vec<&Value> {
    match value {
        Value::Array(items) => items.iter().flat_map(objects).collect(),
        Value::Object(fields) => [value].into_iter().chain(fields.values().flat_map(objects)).collect(),
        _ => Vec::new(),
    }
}

/// The first block, tile, row or choice with this field, however deep it lies.
#[track_caller]
pub fn find<'a>(page: &'a Value, field: &str, wanted: &str) -> &'a Value {
    objects(page)
        .into_iter()
        .find(|it| it[field] == wanted)
        .unwrap_or_else(|| panic!("no {wanted} in {page}"))
}

/// Of its texts and tiles, in order.
pub fn texts(page: &Value) -> Vec<&str> {
    objects(page).into_iter().filter_map(|it| it["text"].as_str()).collect()
}

/// The label of what is chosen in the control with this key.
pub fn chosen<'a>(page: &'a Value, key: &str) -> &'a str {
    let widget = find(page, "key", key);
    find(&widget["choices"], "value", widget["value"].as_str().unwrap())["label"].as_str().unwrap()
}

/// The tile in a cell of a table's row.
pub fn cell<'a>(page: &'a Value, row: &str, column: usize) -> &'a Value {
    &find(page, "key", row)["cells"][column]["content"]["tile"]
}

#[test]
fn every_tab_of_every_sample_is_laid_out_and_reported() {
    for sample in ["starter", "army-battle", "tower-defense"] {
        let window = Window::sample(sample);
        for scenario in window.call("outline", json!({}))["scenarios"].as_array().unwrap() {
            let id = &scenario["id"];
            window.set(id, "runs", json!(2));
            for tab in window.call("scenario_form", json!({"id": id}))["tabs"].as_array().unwrap() {
                let layout = window.tab(id, tab["key"].as_str().unwrap(), json!({}));
                for block in objects(&layout).into_iter().filter(|it| it["type"] == "report") {
                    // A sample's matrix or score check may need choices, and then says which.
                    let failure = window.try_report(id, block["key"].as_str().unwrap(), json!({})).err();
                    let is_chosen = block["key"] == "matrix" || block["key"] == "score";
                    assert!(
                        failure.as_ref().is_none_or(|it| is_chosen && it.code == FailureCode::Invalid),
                        "{sample}: {failure:?}"
                    );
                }
            }
        }
    }
}
