//! The settings of a search and of matchups. The usual formulas are offered in words, so that none need be typed.

use prumo_formula::name;
use prumo_model::{Column, ColumnType, Id, Matchups, Pick, PickKind, Project, Search, Table, Typing};
use prumo_words::spaced;
use serde::Serialize;
use ts_rs::TS;

use super::{Fields, described, or_none};
use crate::report::{Action, Button, ButtonIcon, Effect};
use crate::{Assignment, Choice, Field, Input};

/// What each new pick is called, in turn.
const PICK_NAMES: [&str; 5] = ["build", "unit", "extras", "others", "more"];
const LABELS_OFFERED: usize = 12;

/// Settings that stand side by side.
#[derive(Clone, Debug, Serialize, TS)]
pub struct SearchLine {
    pub label: String,
    pub settings: Vec<SearchSetting>,
    pub buttons: Vec<Button>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SearchSetting {
    pub field: Field,
    /// For a formula: the `owner` with which to inspect and complete it, and the usual ones.
    pub home: String,
    pub choices: Vec<Choice>,
}

fn holds_numbers(column: &&Column) -> bool {
    matches!(
        column.column_type,
        ColumnType::Number | ColumnType::Whole | ColumnType::Percent | ColumnType::Duration
    )
}

/// The columns that sort a table's rows into kinds, such as a slot or a class.
fn kind_columns(table: &Table) -> impl Iterator<Item = &Column> {
    let is_kind =
        |it: &&Column| matches!(it.column_type, ColumnType::Enum | ColumnType::Reference | ColumnType::Text);
    table
        .columns()
        .filter(is_kind)
        .filter(|it| Some(it.id) != table.key_column && !name::same(&it.name, "name"))
}

fn picks_with_tables<'a>(
    project: &'a Project,
    search: &'a Search,
) -> impl Iterator<Item = (&'a Pick, &'a Table)> + Clone {
    search.picks().filter_map(|(_, pick)| Some((pick, project.table(pick.table?)?)))
}

/// Each column of numbers, summed over a pick's rows.
pub fn totals(project: &Project, search: &Search) -> Vec<Choice> {
    let has_several = search.picks().count() > 1;
    let total = |pick: &Pick, column: &Column| {
        let (own, member, label) =
            (name::quote(&pick.name), name::quote_member(&column.name), spaced(&column.name));
        let of = if has_several { format!(" of {}", pick.name) } else { String::new() };
        match pick.kind {
            PickKind::One => Choice::new(format!("{own}.{member}"), prumo_words::capitalized(&label) + &of),
            _ => Choice::new(
                format!("sum(default(row.{member}, 0) for row in {own})"),
                format!("Total {label}{of}"),
            ),
        }
    };
    let picks = picks_with_tables(project, search);
    picks
        .flat_map(|(pick, table)| table.columns().filter(holds_numbers).map(move |it| total(pick, it)))
        .collect()
}

fn conditions(project: &Project, search: &Search) -> Vec<Choice> {
    let (picks, mut choices) = (picks_with_tables(project, search), Vec::new());
    for (pick, table) in picks.clone().filter(|it| it.0.kind != PickKind::One) {
        for column in kind_columns(table) {
            let (list, member, label) =
                (name::quote(&pick.name), name::quote_member(&column.name), spaced(&column.name));
            if matches!(pick.kind, PickKind::Several | PickKind::UpTo) {
                let formula = format!("count(unique([row.{member} for row in {list}])) == count({list})");
                choices.push(Choice::new(formula, format!("No two of {} with the same {label}", pick.name)));
            }
            let owners = picks
                .clone()
                .filter(|it| it.0.kind == PickKind::One && it.1.column_named(&column.name).is_some());
            choices.extend(owners.map(|(owner, _)| {
                let own = format!("{}.{member}", name::quote(&owner.name));
                let formula = format!("all(default(row.{member}, {own}) == {own} for row in {list})");
                Choice::new(formula, format!("All of {} fit the {label} of {}", pick.name, owner.name))
                    .help("A blank fits any.")
            }));
        }
    }
    choices
}

fn filters(table: Option<&Table>) -> Vec<Choice> {
    let of_column = |column: &Column| {
        let (own, label) = (name::quote(&column.name), spaced(&column.name));
        match column.column_type {
            ColumnType::Boolean => vec![
                Choice::new(&own, format!("Is {label}")),
                Choice::new(format!("not {own}"), format!("Is not {label}")),
            ],
            ColumnType::Enum => {
                let labels = column.labels.iter().take(LABELS_OFFERED);
                labels
                    .map(|it| {
                        Choice::new(
                            format!("{own} == {}", name::quote_text(&it.name)),
                            format!("With {label} {}", it.name),
                        )
                    })
                    .collect()
            }
            _ => Vec::new(),
        }
    };
    or_none("All rows", table.into_iter().flat_map(Table::columns).flat_map(of_column)).collect()
}

/// What makes a search's first free pick one of a table. `None` if it has none left.
pub fn new_pick(search: &Search, table: &Table, kind: PickKind) -> Option<Vec<Assignment>> {
    let place = (0..Search::MOST_PICKS).find(|place| search.picks().all(|it| it.0 != *place))?;
    let own = PICK_NAMES.into_iter().find(|own| !search.parameters().iter().any(|it| name::same(it, own)))?;
    let count = table.row_count().div_ceil(2).clamp(1, 3);
    let fields = [
        ("name", own.to_owned()),
        ("kind", kind.name().to_owned()),
        ("table", table.id.to_string()),
        ("count", count.to_string()),
    ];
    Some(fields.map(|(field, text)| assignment(search, place, field, Input::Text(text))).into())
}

fn assignment(search: &Search, place: usize, field: &str, input: Input) -> Assignment {
    Assignment { id: search.id.to_string(), field: Search::pick_field(place, field), input }
}

impl Fields<'_> {
    fn offering(&self, field: Field, choices: impl IntoIterator<Item = Choice>) -> SearchSetting {
        SearchSetting {
            home: self.project.formula_home(self.id, &field.key).to_string(),
            field,
            choices: choices.into_iter().collect(),
        }
    }

    fn plain(&self, field: Field) -> SearchSetting {
        self.offering(field, [])
    }

    fn table(&self, key: &str, label: &str) -> SearchSetting {
        self.plain(self.choice(key, label, self.project.tables().map(|it| Choice::new(it.id, &it.name))))
    }

    fn pick(&self, search: &Search, place: usize, pick: &Pick) -> SearchLine {
        let (key, table) =
            (|field| Search::pick_field(place, field), pick.table.and_then(|id| self.project.table(id)));
        let kinds = described([
            ("several", "Several rows", "So many different rows."),
            ("up_to", "Up to several", "As few as one, where a budget runs out."),
            ("one", "One row", "Such as the hero."),
            ("per_slot", "One for each slot", "A row for each value of a column."),
            ("points", "A split of points", "Points that are shared out among the rows."),
        ]);
        let slots = table
            .into_iter()
            .flat_map(kind_columns)
            .map(|it| Choice::new(name::quote(&it.name), spaced(&it.name)));
        let settings = [
            Some(self.plain(self.text(&key("name"), "Pick").help("What formulas call it."))),
            Some(self.plain(self.choice(&key("kind"), "Takes", kinds))),
            (!matches!(pick.kind, PickKind::One | PickKind::PerSlot))
                .then(|| self.plain(self.number(&key("count"), "How many", None, None))),
            (pick.kind == PickKind::Points)
                .then(|| self.plain(self.number(&key("most"), "Most on one", None, Some("Any")))),
            Some(self.table(&key("table"), "From")),
            (pick.kind == PickKind::PerSlot)
                .then(|| self.offering(self.formula(&key("slot"), "Slot"), or_none("Choose…", slots))),
            Some(self.offering(self.formula(&key("filter"), "Among"), filters(table))),
        ];
        let fields = ["name", "kind", "count", "table", "filter", "slot", "most"];
        let changes = fields.map(|field| assignment(search, place, field, Input::Clear)).into();
        let remove = Button::icon(
            ButtonIcon::Close,
            &format!("Remove the pick {}", pick.name),
            Action::of(Effect::Set { changes }),
        );
        let buttons = vec![Button { is_disabled: search.picks().count() == 1, ..remove }];
        SearchLine {
            label: format!("Pick {}", pick.name),
            settings: settings.into_iter().flatten().collect(),
            buttons,
        }
    }
}

/// `fights` are formulas that the engines offer, and `units` is the table whose rows fight in them.
pub fn search_form(
    project: &Project,
    search: &Search,
    typing: Typing,
    fights: Vec<Choice>,
    units: Option<Id>,
) -> Vec<SearchLine> {
    let fields = Fields { project, id: search.id, typing, problem: None };
    let mut lines: Vec<SearchLine> =
        search.picks().map(|(place, pick)| fields.pick(search, place, pick)).collect();
    let is_free = |table: &&Table| search.picks().all(|it| it.1.table != Some(table.id));
    let table = units
        .and_then(|id| project.table(id))
        .into_iter()
        .chain(project.tables())
        .find(is_free)
        .or(project.tables().next());
    let add = table.and_then(|it| new_pick(search, it, PickKind::One));
    let add =
        add.map(|changes| Button::icon(ButtonIcon::Add, "Add a pick", Action::of(Effect::Set { changes })));
    let directions = described([("maximize", "Highest", ""), ("minimize", "Lowest", "")]);
    let efforts = described([
        ("quick", "Quick", "A quarter of the usual builds."),
        ("usual", "Usual", ""),
        ("thorough", "Thorough", "Eight times the usual builds."),
    ]);
    let ranks = fights.into_iter().chain(totals(project, search));
    let ranks: Vec<Choice> =
        if search.formula.is_some() { ranks.collect() } else { or_none("Choose…", ranks).collect() };
    let goal = vec![
        fields.plain(fields.choice("direction", "Find the", directions)),
        fields.offering(fields.formula("formula", "Ranked by"), ranks),
        fields.offering(
            fields.formula("condition", "Only if"),
            or_none("Any build", conditions(project, search)),
        ),
    ];
    let constants = project.constants().map(|it| Choice::new(name::quote(&it.name), &it.name));
    let budget =
        fields.formula("budget", "Budget").help("A number, or a formula. Dearer builds are not legal.");
    let limits = vec![
        fields.offering(fields.formula("cost", "Cost"), or_none("None", totals(project, search))),
        fields.offering(budget, constants),
        fields.plain(fields.number("top", "List the best", None, None)),
        fields.plain(fields.choice("effort", "Effort", efforts)),
    ];
    match lines.last_mut() {
        Some(last) => last.buttons.splice(..0, add).for_each(drop),
        None => lines.push(SearchLine {
            label: "Picks".into(),
            settings: Vec::new(),
            buttons: add.map(|it| Button { label: it.help.clone(), ..it }).into_iter().collect(),
        }),
    }
    lines.extend([("Goal", goal), ("Limits", limits)].map(|(label, settings)| SearchLine {
        label: label.into(),
        settings,
        buttons: Vec::new(),
    }));
    lines
}

/// `fights` are formulas that the engines offer.
pub fn matchups_form(
    project: &Project,
    matchups: &Matchups,
    typing: Typing,
    fights: Vec<Choice>,
) -> Vec<SearchLine> {
    let (fields, table) = (
        Fields { project, id: matchups.id, typing, problem: None },
        matchups.table.and_then(|id| project.table(id)),
    );
    let by_column = table.into_iter().flat_map(Table::columns).filter(holds_numbers).map(|it| {
        let member = name::quote_member(&it.name);
        Choice::new(
            format!("a.{member} / (a.{member} + b.{member})"),
            format!("The ratio of their {}", spaced(&it.name)),
        )
    });
    let choices = fights.into_iter().chain(by_column);
    let choices: Vec<Choice> =
        if matchups.formula.is_some() { choices.collect() } else { or_none("Choose…", choices).collect() };
    let settings = vec![
        fields.table("table", "Rows of"),
        fields.offering(fields.formula("filter", "Among"), filters(table)),
        fields.offering(
            fields.formula("formula", "Decided by").help("The chance that the row a beats the row b."),
            choices,
        ),
    ];
    vec![SearchLine { label: "Round robin".into(), settings, buttons: Vec::new() }]
}
