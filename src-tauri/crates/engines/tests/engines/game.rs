//! A project from a few lines of text.

use prumo_engines::combat::{EventKind, Replay};
use prumo_formula::Value;
use prumo_model::{Project, Typing};
use prumo_sim::{Effort, ScenarioVariant, Setup, Simulator};
use prumo_store::text::{self, Files};

pub struct Game(pub Project);

/// A table is its name, then lines of cells with `|` between them. A heading may end in `:list`, `:formula(a,b)` or
/// `:other_table`. `<br>` parts a formula's lines. The scenario is called `s`, and is given in its text form.
pub fn game(tables: &[&str], scenario: &str) -> Game {
    game_with(tables, &[("scenarios/s.toml", &format!("name = 's'\n{scenario}"))])
}

pub fn game_with(tables: &[&str], others: &[(&str, &str)]) -> Game {
    prumo_engines::install();
    let mut files: Files = others.iter().map(|(path, text)| (path.to_string(), text.to_string())).collect();
    files.insert("project.toml".into(), "format = 1".into());
    for table in tables {
        let mut lines = table.trim().lines().map(|line| line.split('|').map(str::trim).collect::<Vec<_>>());
        let (name, headings) = (lines.next().unwrap()[0], lines.next().unwrap());
        let rows: Vec<_> = lines.collect();
        let mut text = format!("name = '{name}'\nkey_column = 'id'\n");
        let mut cells = vec![String::new(); rows.len()];
        for (at, heading) in headings.iter().enumerate() {
            let (column, kind) = heading.split_once(':').unwrap_or((heading, ""));
            let given = || rows.iter().map(|row| row[at]).filter(|cell| !cell.is_empty());
            let kind = match kind {
                "" if given().all(|cell| cell.parse::<f64>().is_ok()) => "'number'".to_owned(),
                "" if given().all(|cell| cell.parse::<bool>().is_ok()) => "'boolean'".to_owned(),
                "" => "'text'".to_owned(),
                "list" => "'list'".to_owned(),
                _ => match kind.strip_prefix("formula(") {
                    Some(inputs) => format!(
                        "'formula'\nparameters = {:?}",
                        inputs.trim_end_matches(')').split(',').collect::<Vec<_>>()
                    ),
                    None => format!("'reference'\nreferences = '{kind}'"),
                },
            };
            text += &format!("[[columns]]\nname = '{column}'\ntype = {kind}\n");
            for (row, cells) in rows.iter().zip(&mut cells).filter(|(row, _)| !row[at].is_empty()) {
                *cells += &match &kind[..4] {
                    "'num" | "'boo" => format!("cells.{column} = {}\n", row[at]),
                    "'for" => format!("cells.{column}.text = '''{}'''\n", row[at].replace("<br>", "\n")),
                    _ => format!("cells.{column} = '{}'\n", row[at]),
                };
            }
        }
        text.extend(cells.iter().map(|cells| format!("[[rows]]\n{cells}")));
        files.insert(format!("tables/{name}.toml"), text);
    }
    let project = Project::new(text::read(&files).unwrap());
    let problems: Vec<String> = project.problems().iter().map(|it| it.error.to_string()).collect();
    assert!(problems.is_empty(), "{problems:?}");
    Game(Simulator::default().attach(&project))
}

impl Game {
    /// Under what-ifs such as `units.hero.hp=10`.
    pub fn with(&self, changes: &[&str]) -> Self {
        let mut draft = self.0.draft();
        for (reference, value) in changes.iter().map(|it| it.split_once('=').unwrap()) {
            let slot = draft.content().slot(reference).unwrap();
            draft.enter(slot.id, &slot.field, value, Typing::Script).unwrap();
        }
        Self(draft.finish().project)
    }

    #[track_caller]
    pub fn number(&self, formula: &str) -> f64 {
        match self.0.evaluate(formula) {
            Ok(Value::Number(number)) => number,
            Ok(other) => panic!("{formula}: {other:?}"),
            Err(error) => panic!("{formula}: {error}"),
        }
    }

    #[track_caller]
    pub fn gives(&self, cases: &[(&str, f64)]) {
        cases.iter().for_each(|(formula, wanted)| self.near(formula, *wanted, 1e-9));
    }

    #[track_caller]
    pub fn near(&self, formula: &str, wanted: f64, tolerance: f64) {
        let got = self.number(formula);
        assert!((got - wanted).abs() <= tolerance, "{formula} is {got}, not {wanted}");
    }

    #[track_caller]
    pub fn fails(&self, formula: &str, words: &[&str]) {
        let message = self.0.evaluate(formula).unwrap_err().to_string();
        assert!(words.iter().all(|word| message.contains(word)), "{message}");
    }

    pub fn measure(&self, formula: &str) -> prumo_sim::Measured {
        Simulator::measure(&self.0, &|it| it.evaluate(formula))
    }

    pub fn variant(&self) -> ScenarioVariant {
        ScenarioVariant::of(self.0.named("s").unwrap().id())
    }

    pub fn replay(&self, run: u64, explained: Option<usize>) -> Replay {
        prumo_engines::combat::replay(
            &Setup::new(&self.0, &self.variant(), Effort::default()).unwrap(),
            run,
            explained,
        )
        .unwrap()
    }

    /// The first fight's hits and skills, as `time actor>target damage` and `time actor skill`.
    pub fn story(&self) -> Vec<String> {
        let Replay { units, events, .. } = self.replay(0, None);
        let line = |event: &prumo_engines::combat::Event| {
            let (time, actor, target) = (event.time, &units[event.actor].name, &units[event.target].name);
            match &event.kind {
                EventKind::Hits { damage, healed, .. } | EventKind::Pulses { damage, healed, .. } => {
                    Some(format!("{time} {actor}>{target} {}", damage - healed))
                }
                EventKind::Uses { skill } => Some(format!("{time} {actor} {skill}")),
                _ => None,
            }
        };
        events.iter().filter_map(line).collect()
    }

    /// The lines of the story that hold some text.
    pub fn lines(&self, part: &str) -> Vec<String> {
        self.story().into_iter().filter(|line| line.contains(part)).collect()
    }
}
