use prumo_workbench::api::Failure;
use prumo_workbench::{Folders, Workbench};
use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Window {
    workbench: Workbench,
    pub folder: TempDir,
}

fn run(workbench: Workbench, command: &str, arguments: Value) -> Result<Value, Failure> {
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    runtime.block_on(workbench.call(command.to_owned(), arguments)).map(|reply| reply.value)
}

impl Window {
    pub fn starter() -> Self {
        Self::sample("starter")
    }

    pub fn sample(name: &str) -> Self {
        Self::new(Some(name))
    }

    pub fn empty() -> Self {
        Self::new(None)
    }

    fn new(sample: Option<&str>) -> Self {
        let folder = TempDir::new().unwrap();
        let folders =
            Folders { settings: folder.path().join("settings"), projects: folder.path().join("projects") };
        let window = Self { workbench: Workbench::new(Some(folders), Default::default()), folder };
        window.call("new_project", json!({"sample": sample}));
        window
    }

    pub fn attempt(&self, command: &str, arguments: Value) -> Result<Value, Failure> {
        run(self.workbench.clone(), command, arguments)
    }

    /// As a job that is cancelled before it starts.
    pub fn stopped(&self, command: &str, arguments: Value) -> Result<Value, Failure> {
        self.call("cancel", json!({"job": 7}));
        run(self.workbench.with_job(7, drop), command, arguments)
    }

    pub fn call(&self, command: &str, arguments: Value) -> Value {
        self.attempt(command, arguments).unwrap()
    }

    pub fn id(&self, list: &str, name: &str) -> Value {
        named(&self.call("outline", json!({}))[list], "name", name)["id"].clone()
    }

    pub fn set(&self, id: &Value, field: &str, input: Value) -> Value {
        self.call("set", json!({"changes": [{"id": id, "field": field, "input": input}]}))["outline"].take()
    }

    pub fn number(&self, formula: &str) -> f64 {
        self.call("explain", json!({"type": "formula", "text": formula}))["value"]["value"].as_f64().unwrap()
    }

    pub fn shown(&self, formula: &str) -> String {
        self.call("explain", json!({"type": "formula", "text": formula}))["value"]["value"]
            .as_str()
            .unwrap()
            .to_owned()
    }

    /// The ids of a monster's row and of a column.
    pub fn cell(&self, key: &str, column: &str) -> (Value, String) {
        let id = self.id("tables", "monsters");
        let row = named(&self.call("rows", page(&id, 0, 99))["rows"], "key", key)["id"].clone();
        (
            row,
            named(&self.call("table", json!({"id": id}))["columns"], "name", column)["id"]
                .as_str()
                .unwrap()
                .to_owned(),
        )
    }

    pub fn curve(&self, what_if: Value) -> Value {
        self.call("curve", json!({"id": self.id("curves", "xp"), "levels": [3], "what_if": what_if}))
    }

    pub fn try_drawing(&self, source: Value, height: u32) -> Result<Value, Failure> {
        self.attempt(
            "draw",
            json!({"source": source, "canvas": {"width": 600, "height": height, "theme": "light"}}),
        )
    }

    pub fn keys(&self, id: &Value, section: &str) -> Vec<String> {
        let form = self.call("form", json!({"id": id}));
        let fields = named(&form["sections"], "key", section)["fields"].as_array().unwrap();
        fields.iter().map(|field| field["key"].as_str().unwrap().to_owned()).collect()
    }
}

pub fn named<'a>(list: &'a Value, field: &str, name: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|item| item[field] == name).unwrap()
}

pub fn view(table: &Value) -> Value {
    json!({"table": table, "sort": [], "filter": "", "only": [], "group_by": null, "collapsed": [], "parent": null})
}

pub fn page(table: &Value, start: u32, count: u32) -> Value {
    json!({"view": view(table), "start": start, "count": count, "heat": []})
}
