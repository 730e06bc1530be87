use serde_json::{Value, json};

use crate::window::{Window, named, page, view};

/// A table in the window, through a view.
pub struct Sheet {
    pub window: Window,
    pub view: Value,
}

impl Sheet {
    pub fn of(window: Window, table: Value) -> Self {
        Self { window, view: view(&table) }
    }

    pub fn starter(table: &str) -> Self {
        let window = Window::starter();
        let id = window.id("tables", table);
        Self::of(window, id)
    }

    /// A blank table, with this text pasted into it.
    pub fn pasted(text: &str) -> Self {
        let window = Window::empty();
        let id = window.call("new_table", json!({"shape": "new_table", "name": "t"}))["created"].take();
        let sheet = Self::of(window, id);
        sheet.paste(0, 0, &["id"], text);
        sheet
    }

    pub fn animals() -> Self {
        Self::pasted(
            "id\tkind\thp\tcrit\r\nwolf\tbeast\t40\t5%\r\nghoul\tundead\t75\t\r\nbear\tbeast\t120\t15%\r\n",
        )
    }

    pub fn column(&self, name: &str) -> Value {
        named(&self.window.call("table", json!({"id": self.view["table"]}))["columns"], "name", name)["id"]
            .clone()
    }

    pub fn select(&self, top: u32, bottom: u32, columns: &[&str]) -> Value {
        json!({"view": self.view, "revision": self.page(&[])["revision"], "top": top, "bottom": bottom, "columns": columns.iter().map(|it| self.column(it)).collect::<Vec<_>>()})
    }

    pub fn paste(&self, top: u32, bottom: u32, columns: &[&str], text: &str) -> Value {
        self.window.call(
            "paste",
            json!({"selection": self.select(top, bottom, columns), "further_columns": [], "text": text}),
        )
    }

    pub fn page(&self, heat: &[Value]) -> Value {
        self.window.call("rows", json!({"view": self.view, "start": 0, "count": 999, "heat": heat}))
    }

    /// Each line's texts, with `|` between cells and spaces between lines.
    pub fn text(&self) -> String {
        let line = |row: &Value| {
            row["cells"]
                .as_array()
                .unwrap()
                .iter()
                .map(|cell| cell["text"].as_str().unwrap())
                .collect::<Vec<_>>()
                .join("|")
        };
        self.page(&[])["rows"].as_array().unwrap().iter().map(line).collect::<Vec<_>>().join(" ")
    }

    pub fn keys(&self) -> String {
        self.page(&[])["rows"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row["key"].as_str().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// Applies the view as the window does, so that its rows then stay put.
    pub fn apply(&mut self) {
        let applied = self.view["held"]["applied"].as_u64().unwrap_or(0) + 1;
        self.view["held"] = json!({"grid": "grid", "applied": applied});
        self.keep_names();
    }

    /// Takes the view's names from an answer, as the window does.
    pub fn keep_names(&mut self) {
        for (part, value) in self.page(&[])["names"].as_object().unwrap() {
            self.view[part] = value.clone();
        }
    }

    pub fn sort_by(&mut self, column: &str) {
        self.view["sort"] = json!([{"column": self.column(column), "descending": false}]);
        self.apply();
    }

    pub fn row(&self, key: &str) -> Value {
        named(&self.window.call("rows", page(&self.view["table"], 0, 999))["rows"], "key", key)["id"].clone()
    }

    pub fn type_in(&self, key: &str, column: &str, text: &str) {
        self.window.set(&self.row(key), self.column(column).as_str().unwrap(), json!(text));
    }

    pub fn copy(&self, top: u32, bottom: u32, columns: &[&str]) -> String {
        let arguments = json!({"selection": self.select(top, bottom, columns), "with_headings": false});
        self.window.call("copy_cells", arguments).as_str().unwrap().to_owned()
    }

    pub fn add_computed(&self, name: &str, formula: &str) {
        let fields = json!({"name": name, "formula": formula});
        self.window.call("add", json!({"kind": "column", "table": self.view["table"], "fields": fields}));
    }
}
