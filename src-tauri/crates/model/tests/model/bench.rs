//! A project under test, with short ways to change and read it.

use prumo_model::*;
use serde_json::json;

#[derive(Clone, Default)]
pub struct Bench(pub Project);

impl std::ops::Deref for Bench {
    type Target = Project;

    fn deref(&self) -> &Project {
        &self.0
    }
}

pub fn fields(object: Json) -> Fields {
    object.as_object().unwrap().clone()
}

pub fn load(records: impl IntoIterator<Item = Record>) -> Bench {
    let mut content = Content::default();
    records.into_iter().for_each(|record| content.add(&record).unwrap());
    Bench(Project::new(content))
}

/// The table `monsters`, with the columns `hp` and `crit`, and the constant `scale`.
pub fn bestiary() -> Bench {
    let mut bench = Bench::default();
    bench.add(Kind::Table, "monsters", json!({}));
    bench.add(Kind::Column, "monsters.hp", json!({}));
    bench.add(Kind::Column, "monsters.crit", json!({"type": "percent"}));
    for row in ["wolf", "bear", "ghoul"] {
        bench.add(Kind::Row, &format!("monsters.{row}"), json!({}));
    }
    bench.add(Kind::Constant, "scale", json!({"value": 2}));
    bench.set(&[
        "monsters.wolf.hp=40",
        "monsters.bear.hp=120",
        "monsters.ghoul.hp=75",
        "monsters.wolf.crit=5%",
    ]);
    bench
}

/// The curve `xp`, with settings such as `growth=1.1`.
pub fn curve(settings: &[&str]) -> Bench {
    let mut bench = Bench::default();
    bench.add(Kind::Curve, "xp", json!({}));
    bench.tune(settings);
    bench
}

impl Bench {
    pub fn edit(
        &mut self,
        make: impl FnOnce(&mut Draft<'_>) -> Result<(), ModelError>,
    ) -> Result<Vec<Edit>, ModelError> {
        let mut draft = self.0.draft();
        make(&mut draft)?;
        let change = draft.finish();
        self.0 = change.project;
        Ok(change.edits)
    }

    pub fn id(&self, path: &str) -> Id {
        self.id_at(path).unwrap()
    }

    /// A column or a row is given as `table.name`.
    pub fn add(&mut self, kind: Kind, path: &str, object: Json) {
        let (parent, name) =
            path.split_once('.').map_or((Id::PROJECT, path), |(table, name)| (self.id(table), name));
        self.edit(|draft| draft.add(kind, parent, None, name, fields(object)).map(drop)).unwrap();
    }

    pub fn column(&mut self, path: &str, formula: &str) {
        self.add(Kind::Column, path, json!({"formula": formula}));
    }

    pub fn constant(&mut self, name: &str, formula: &str) {
        self.add(Kind::Constant, name, json!({"value": {"text": formula}}));
    }

    pub fn remove(&mut self, path: &str) -> Vec<Edit> {
        let id = self.id(path);
        self.edit(|draft| draft.remove(id)).unwrap()
    }

    /// Makes `REF=VALUE` edits as one step.
    pub fn enter(&mut self, edits: &[&str], typing: Typing) -> Result<Vec<Edit>, ModelError> {
        self.edit(|draft| {
            edits.iter().try_for_each(|edit| {
                let (reference, text) = edit.split_once('=').unwrap();
                let slot = draft.content().slot(reference)?;
                draft.enter(slot.id, &slot.field, text, typing)
            })
        })
    }

    #[track_caller]
    pub fn set(&mut self, edits: &[&str]) -> Vec<Edit> {
        self.enter(edits, Typing::Script).unwrap()
    }

    #[track_caller]
    pub fn tune(&mut self, settings: &[&str]) {
        let edits: Vec<String> = settings.iter().map(|setting| format!("xp.{setting}")).collect();
        self.set(&edits.iter().map(String::as_str).collect::<Vec<_>>());
    }

    #[track_caller]
    pub fn refusal(&mut self, edit: &str) -> String {
        self.enter(&[edit], Typing::Script).unwrap_err().to_string()
    }

    pub fn undo(&mut self, edits: &[Edit]) {
        self.0 = self.replay(&edits.iter().rev().cloned().map(Edit::inverse).collect::<Vec<_>>()).unwrap();
    }

    /// The value or the error, as it would be shown.
    pub fn show(&self, formula: &str) -> String {
        self.evaluate(formula).map_or_else(|error| error.to_string(), |value| value.words(&self.0))
    }

    #[track_caller]
    pub fn gives(&self, formula: &str, wanted: &str) {
        assert_eq!(self.show(formula), wanted, "{formula}");
    }

    #[track_caller]
    pub fn fails(&self, formula: &str, words: &str) {
        let message = self.evaluate(formula).expect_err(formula).to_string();
        assert!(message.contains(words), "{formula}: {message}");
    }

    #[track_caller]
    pub fn number(&self, formula: &str) -> f64 {
        self.evaluate(formula).unwrap().number().unwrap()
    }

    /// The values of the curve `xp`.
    #[track_caller]
    pub fn levels(&self) -> Vec<f64> {
        let reader = self.0.curve(self.id("xp")).unwrap();
        reader.curve.levels().map(|level| reader.value(level).unwrap()).collect()
    }

    /// The stored text of the formula at a REF.
    pub fn text(&self, reference: &str) -> String {
        let slot = self.slot(reference).unwrap();
        self.value(slot.id, &slot.field).unwrap()["text"].as_str().unwrap().to_owned()
    }

    /// Each problem's place and cause.
    pub fn causes(&self) -> Vec<String> {
        self.problems().iter().map(|it| format!("{}: {}", it.place.label, it.error.cause())).collect()
    }

    /// Each problem's place, and how many values it stands for.
    pub fn troubles(&self) -> Vec<String> {
        self.problems().iter().map(|it| format!("{} ×{}", it.place.label, it.count)).collect()
    }
}
