//! A stored search for the best builds, and a stored round robin.

use std::sync::LazyLock;

use crate::engine::{Metric, result};
use crate::fields::{FieldError, HasFields, choices, fields};
use crate::{Fields, Formula, Id, Json, Typing};

choices! {
    pub enum PickKind {
        /// A list of `count` different rows.
        #[default]
        Several = "several",
        /// A row.
        One = "one",
        /// A list of at most `count` different rows.
        UpTo = "up_to",
        /// A list with one row for each value of `slot`.
        PerSlot = "per_slot",
        /// A list that has a row once for each of `count` points.
        Points = "points",
    }
}

choices! {
    pub enum Direction {
        #[default]
        Maximize = "maximize",
        Minimize = "minimize",
    }
}

choices! {
    /// How many builds a search may try.
    pub enum SearchEffort {
        Quick = "quick",
        #[default]
        Usual = "usual",
        Thorough = "thorough",
    }
}

fields! {
    /// One choice that a build makes. Without a name, it is not in use.
    pub struct Pick {
        name: String,
        kind: PickKind,
        count: u32 = 1,
        table: Option<Id>,
        /// A condition on the rows that can be picked.
        filter: Option<Formula>,
        slot: Option<Formula>,
        /// The most points on one row.
        most: Option<u32>,
    }
}

fields! {
    pub struct SearchHead {
        name: String,
        position: f64,
        folder: String,
        direction: Direction,
        formula: Option<Formula>,
        condition: Option<Formula>,
        cost: Option<Formula>,
        budget: Option<Formula>,
        /// How many of the best builds are listed.
        top: u32 = 10,
        effort: SearchEffort,
        note: String,
    }
}

/// A pick's fields are stored as `pick1_name`, `pick1_table` and so on, so that they merge one by one.
#[derive(Clone, Debug, Default)]
pub struct Search {
    head: SearchHead,
    picks: [Pick; Search::MOST_PICKS],
    /// The names of the picks in use, which are the inputs of its formulas.
    parameters: Vec<String>,
}

fields! {
    /// Each row of a table against each other.
    pub struct Matchups {
        name: String,
        position: f64,
        folder: String,
        table: Option<Id>,
        /// A condition on the rows that take part.
        filter: Option<Formula>,
        /// The chance that the row `a` beats the row `b`.
        formula: Option<Formula>,
        note: String,
    }
}

impl std::ops::Deref for Search {
    type Target = SearchHead;

    fn deref(&self) -> &SearchHead {
        &self.head
    }
}

fn given(field: impl Into<String>, formula: &Option<Formula>) -> Option<(String, &Formula)> {
    Some((field.into(), formula.as_ref()?))
}

impl Search {
    pub const MOST_PICKS: usize = 4;
    pub const RESULTS: &[Metric] = &[
        result("best", "Best build", "", "The value of the best build."),
        result("cost", "Its cost", "", "The cost of the best build."),
        result("share", "Among the best", "%", "The share of the best builds that have a row.").of(&["row"]),
    ];

    pub(super) fn new(id: Id) -> Self {
        Self { head: SearchHead { id, ..SearchHead::default() }, ..Self::default() }
    }

    /// `place` counts from 0.
    pub fn pick_field(place: usize, field: &str) -> String {
        format!("pick{}_{field}", place + 1)
    }

    /// The reverse of `pick_field`.
    pub fn in_pick(field: &str) -> Option<(usize, &str)> {
        let (number, field) = field.strip_prefix("pick")?.split_once('_')?;
        Some(((0..Self::MOST_PICKS).find(|place| number == (place + 1).to_string())?, field))
    }

    /// Those in use, each with its place.
    pub fn picks(&self) -> impl Iterator<Item = (usize, &Pick)> + Clone {
        self.picks.iter().enumerate().filter(|(_, pick)| !pick.name.is_empty())
    }

    pub fn parameters(&self) -> &[String] {
        &self.parameters
    }

    pub(crate) fn formulas(&self) -> Vec<(String, &Formula)> {
        let of_picks = self.picks().flat_map(|(place, pick)| {
            let slot = given(Self::pick_field(place, "slot"), &pick.slot);
            [
                given(Self::pick_field(place, "filter"), &pick.filter),
                slot.filter(|_| pick.kind == PickKind::PerSlot),
            ]
        });
        let own = [
            given("formula", &self.formula),
            given("condition", &self.condition),
            given("cost", &self.cost),
            given("budget", &self.budget),
        ];
        own.into_iter().chain(of_picks).flatten().collect()
    }

    fn holder<'a>(&self, field: &'a str) -> (&dyn HasFields, &'a str) {
        Self::in_pick(field).map_or((&self.head, field), |(place, field)| (&self.picks[place], field))
    }
}

impl HasFields for Search {
    fn field_names(&self) -> &'static [&'static str] {
        static OF_PICKS: LazyLock<Vec<String>> = LazyLock::new(|| {
            let fields = Pick::default().field_names();
            (0..Search::MOST_PICKS)
                .flat_map(|at| fields.iter().map(move |it| Search::pick_field(at, it)))
                .collect()
        });
        static ALL: LazyLock<Vec<&str>> = LazyLock::new(|| {
            let own = SearchHead::default().field_names().iter().copied();
            own.chain(OF_PICKS.iter().map(String::as_str)).collect()
        });
        &ALL
    }

    fn value(&self, field: &str) -> Option<Json> {
        let (holder, field) = self.holder(field);
        holder.value(field)
    }

    fn fields(&self) -> Fields {
        let of_picks = self.picks.iter().enumerate().flat_map(|(place, pick)| {
            pick.fields().into_iter().map(move |(field, value)| (Self::pick_field(place, &field), value))
        });
        self.head.fields().into_iter().chain(of_picks).collect()
    }

    fn set(&mut self, field: &str, value: &Json) -> Result<(), FieldError> {
        let Some((place, field)) = Self::in_pick(field) else { return self.head.set(field, value) };
        self.picks[place].set(field, value)?;
        self.parameters = self.picks().map(|(_, pick)| pick.name.clone()).collect();
        Ok(())
    }

    fn read(&self, field: &str, text: &str, typing: Typing) -> Result<Json, FieldError> {
        let (holder, own) = self.holder(field);
        holder.read(own, if own == "name" { text.trim() } else { text }, typing)
    }
}

impl Matchups {
    pub const INPUTS: [&str; 2] = ["a", "b"];
    pub const RESULTS: &[Metric] = &[
        result("mean", "Win rate", "%", "A row's average chance against all the others.").of(&["row"]),
        result("share", "Share of best play", "%", "How often a row is picked under best play.").of(&["row"]),
        result("chance", "Chance", "%", "The chance that one row beats another.").of(&["row", "other"]),
        result("top_mean", "Highest overall win rate", "%", "The highest win rate of any row."),
        result("bottom_mean", "Lowest overall win rate", "%", "The lowest win rate of any row."),
        result("top_share", "Top share of best play", "%", "The largest share that a row has of best play."),
        result(
            "dominated",
            "Dominated picks",
            "",
            "How many rows another row beats or equals in every matchup.",
        ),
    ];

    pub(crate) fn formulas(&self) -> Vec<(String, &Formula)> {
        [given("formula", &self.formula), given("filter", &self.filter)].into_iter().flatten().collect()
    }
}
