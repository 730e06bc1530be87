//! A hero against a rat, with a few rows added, played by turns, by intervals and in the arena.

use std::collections::BTreeMap;

use crate::game::{Game, game};

/// In the three turns before the time limit, the hero deals 30 and takes 15.
const UNITS: [&str; 2] = ["units.hero | hp: 100 | power: 10", "units.rat | hp: 100 | power: 5"];
const SCENARIO: &str =
    "allies = 'units.hero'\nenemies = 'units.rat'\nhit = 'attacker.power'\ntime_limit = 3\nruns = 6";

pub const TURNS: &str = "ties = 'listed'";
pub const INTERVALS: &str = "ties = 'listed'\ntiming = 'intervals'";
/// All are in range, and strike the first enemy, as without a grid. Only the order is shuffled.
pub const ARENA: &str = "engine = 'arena'\nrange = '99'\ntarget_score = '-target.place'";

#[derive(Clone)]
pub struct SmallFight {
    rows: Vec<String>,
    settings: Vec<String>,
    ways: Vec<&'static str>,
}

/// A row is `table.key | column: cell | …`. One that is given again has those cells added or replaced.
pub fn fight(rows: &[&str]) -> SmallFight {
    SmallFight { rows: Vec::new(), settings: Vec::new(), ways: vec![TURNS, INTERVALS, ARENA] }
        .and(&UNITS)
        .and(rows)
}

fn heading(table: &str, column: &str) -> String {
    let kind = match (table, column) {
        (_, "skills" | "triggers" | "start_effects" | "effects") => ":list",
        ("skills", "does") => ":formula(attacker,defender)",
        ("variables", "start") => ":formula(unit)",
        ("triggers", "then") => ":formula(unit,target,other,event,time)",
        ("triggers" | "records", "when" | "value") => ":formula(unit,other,event,time)",
        _ => "",
    };
    format!("{column}{kind}")
}

impl SmallFight {
    pub fn and(&self, rows: &[&str]) -> Self {
        let mut next = self.clone();
        next.rows.extend(rows.iter().map(|it| it.replace('\n', "<br>")));
        next
    }

    /// Settings of the scenario, as `name=value`.
    pub fn set(&self, settings: &[&str]) -> Self {
        let mut next = self.clone();
        next.settings.extend(settings.iter().map(|it| format!("s.{it}")));
        next
    }

    pub fn only(&self, ways: &[&'static str]) -> Self {
        Self { ways: ways.to_vec(), ..self.clone() }
    }

    /// For a result that needs the allies to act first.
    pub fn in_order(&self) -> Self {
        self.only(&[TURNS, INTERVALS])
    }

    pub fn tables(&self) -> BTreeMap<&str, String> {
        let mut tables = BTreeMap::<&str, Vec<(&str, BTreeMap<&str, &str>)>>::new();
        for row in &self.rows {
            let mut parts = row.split('|').map(str::trim);
            let (table, key) = parts.next().unwrap().split_once('.').unwrap();
            let rows = tables.entry(table).or_default();
            let at = rows.iter().position(|it| it.0 == key).unwrap_or(rows.len());
            rows.resize(rows.len().max(at + 1), (key, BTreeMap::new()));
            rows[at].1.extend(parts.map(|it| it.split_once(": ").unwrap()));
        }
        let text = |table: &str, rows: Vec<(&str, BTreeMap<&str, &str>)>| {
            let columns: std::collections::BTreeSet<_> = rows.iter().flat_map(|it| it.1.keys()).collect();
            let mut text = format!("{table}\nid");
            text.extend(columns.iter().map(|it| format!("|{}", heading(table, it))));
            for (key, cells) in &rows {
                text += &format!("\n{key}");
                text.extend(columns.iter().map(|it| format!("|{}", cells.get(*it).unwrap_or(&""))));
            }
            text
        };
        tables.into_iter().map(|(table, rows)| (table, text(table, rows))).collect()
    }

    fn played(&self, way: &str) -> Game {
        let (tables, mut scenario) = (self.tables(), format!("{SCENARIO}\n{way}"));
        let named = ["skills", "effects", "variables", "triggers", "records"];
        scenario
            .extend(named.iter().filter(|it| tables.contains_key(*it)).map(|it| format!("\n{it} = '{it}'")));
        if tables.get("skills").is_some_and(|it| it.contains("|does:")) {
            scenario += "\nskill_hit = 'skill.does(attacker, defender)'";
        }
        let settings: Vec<&str> = self.settings.iter().map(String::as_str).collect();
        game(&tables.values().map(String::as_str).collect::<Vec<_>>(), &scenario).with(&settings)
    }

    /// Played in the first of its ways.
    pub fn game(&self) -> Game {
        self.played(self.ways[0])
    }

    fn games(&self) -> impl Iterator<Item = Game> {
        // A test that fails shows this line last.
        self.ways.iter().inspect(|way| println!("{}", way.replace('\n', ", "))).map(|way| self.played(way))
    }

    #[track_caller]
    pub fn gives(&self, cases: &[(&str, f64)]) {
        for game in self.games() {
            game.gives(cases);
        }
    }

    #[track_caller]
    pub fn trades(&self, dealt: f64, taken: f64) {
        self.gives(&[("s.damage_dealt", dealt), ("s.damage_taken", taken)]);
    }

    /// Over 1,000 fights.
    #[track_caller]
    pub fn near(&self, formula: &str, wanted: f64, tolerance: f64) {
        for game in self.set(&["runs=1000"]).games() {
            game.near(formula, wanted, tolerance);
        }
    }

    /// A formula of `unit`, added up over the allies as the fight ends.
    #[track_caller]
    pub fn ends_with(&self, formula: &str, wanted: f64) {
        self.and(&[&format!("records.at_end | event: fight_end | applies_to: allies | value: {formula}")])
            .gives(&[("s.at_end", wanted)]);
    }

    #[track_caller]
    pub fn fails(&self, words: &[&str]) {
        self.game().fails("s.win_rate", words);
    }
}
