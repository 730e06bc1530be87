//! Makes an economy that runs at once: an idle game, a base builder or a season, from the project's tables or from examples.

mod filling;
mod stocks;

use prumo_model::{Id, Table, Unit};
use prumo_present::report::{Options, Widget, WidgetKind, choices};
use prumo_present::{Answer, Choice, Failure};

use crate::template::{Questions, Template};
use crate::wiring::{
    Dialog, Editor, Link, Part, Picks, Wiring, entries, kind, table_like, table_picker, words_of,
};

pub(super) const TEMPLATE: Template = Template {
    noun: "economy",
    menu_label: "&Economy…",
    help: "An idle game, a base builder or a season, on the wall clock",
    name: "economy",
    ask,
    fill: |editor, options| {
        let answers = read(editor, &mut Dialog::new(options))?;
        answers.check().and_then(|()| filling::fill(editor, &answers))
    },
};

const ACTION: &str = "economy_action";
/// Each amount, with the input that names its stock and what the steps for single stocks begin with.
const AMOUNTS: [(&str, &str, &str); 4] = [
    ("cost", "currency", "cost_of_"),
    ("reward", "reward_in", "reward_of_"),
    ("production", "production_in", "production_of_"),
    ("storage", "storage_in", "storage_of_"),
];

/// Only a season asks for more than the first.
const PERSONA_LINES: [(&str, &[&str]); 4] = [
    ("They visit", &["sessions_per_day", "session_minutes", "offline_hours"]),
    ("They come", &["player_share", "play_chance"]),
    ("They stay", &["retention_d1", "retention_d7", "retention_d30"]),
    ("They pay", &["payer_share", "monthly_budget"]),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Genre {
    Idle,
    Builder,
    Season,
}

/// How the dialog goes for a kind of game.
struct Outline {
    genre: Genre,
    label: &'static str,
    /// The shape of its example table, and what such tables are usually called.
    shape: &'static str,
    tables: &'static str,
    stock: &'static str,
    policy: &'static str,
    /// Each is a line's label, and its inputs.
    lines: &'static [(&'static str, &'static [&'static str])],
}

const OUTLINES: [Outline; 3] = [
    Outline {
        genre: Genre::Idle,
        label: "Idle game",
        shape: "generators",
        tables: "generators businesses producers buildings",
        stock: "cash",
        policy: "payback",
        lines: &[
            ("Each costs", &["cost", "currency", "cost_growth"]),
            ("Each makes", &["production", "production_in", "cycle"]),
        ],
    },
    Outline {
        genre: Genre::Builder,
        label: "Base builder",
        shape: "buildings",
        tables: "buildings structures levels upgrades",
        stock: "gold",
        policy: "cheapest",
        lines: &[
            ("A row is", &["upgrade_of", "upgrade_level", "needs_level"]),
            ("It takes", &["cost", "currency", "duration"]),
            ("It makes", &["production", "production_in"]),
            ("It holds", &["storage", "storage_in"]),
        ],
    },
    Outline {
        genre: Genre::Season,
        label: "Season pass",
        shape: "quests",
        tables: "quests activities missions challenges tasks",
        stock: "xp",
        policy: "listed",
        lines: &[("Each gives", &["reward", "reward_in"]), ("How often", &["daily_limit", "weekly_limit"])],
    },
];

struct Answers {
    outline: &'static Outline,
    /// `None` for a new one, of examples.
    actions: Option<Id>,
    upgrades: Option<Id>,
    picks: Picks,
    /// The table of stocks, and whether the dialog adds it.
    stocks: (Id, bool),
    stock_count: usize,
    rates_per: String,
    /// The building whose level the others need.
    needed: Option<String>,
    /// A table's id, `NEW`, or empty for a player who is always on.
    personas: String,
    /// By their keys in the dialog.
    numbers: Vec<(&'static str, Option<f64>)>,
}

impl Answers {
    fn number(&self, key: &str) -> Option<f64> {
        self.numbers.iter().find(|it| it.0 == key)?.1
    }

    fn is_picked(&self, table: Id, test: impl Fn(&str) -> bool) -> bool {
        self.picks.0.iter().any(|it| it.part.0 == table && test(&it.input) && !it.value.is_empty())
    }

    fn check(&self) -> Answer<()> {
        let refuse = |cause: String| Err(Failure::invalid(cause));
        if self.stock_count == 0 {
            return refuse("Name at least one currency.".to_owned());
        }
        for table in self.actions.into_iter().chain(self.upgrades) {
            let has = |input: &str| self.is_picked(table, |it| it == input);
            if let Some((amount, ..)) =
                AMOUNTS.iter().find(|it| self.stock_count > 1 && has(it.0) && !has(it.1))
            {
                return refuse(format!(
                    "There are several currencies. Choose the column that says which one the {amount} is in, or give it for each currency."
                ));
            }
            let (wanted, _, prefix) = AMOUNTS[usize::from(self.outline.genre == Genre::Season)];
            if !self.is_picked(table, |it| it == wanted || it.starts_with(prefix)) {
                return refuse(format!("Choose the column of the {wanted}."));
            }
            if self.outline.genre == Genre::Season && !has("daily_limit") && !has("weekly_limit") {
                return refuse(
                    "Choose how often each can be done, or players would do it without end.".to_owned(),
                );
            }
            if has("upgrade_of") != has("upgrade_level") {
                return refuse("Choose both the building and its level, or neither.".to_owned());
            }
        }
        match self
            .numbers
            .iter()
            .find(|it| it.1.is_some_and(|it| it < 0.0) || (it.1.is_none() && it.0 != "weekly_cap"))
        {
            Some(_) => refuse("Each of the numbers must be 0 or more.".to_owned()),
            None => Ok(()),
        }
    }

    /// The inputs that name stocks, and those for single stocks, are asked for only where there are several.
    fn ask_columns<'a>(
        &mut self,
        wiring: &Wiring<'a>,
        dialog: &mut Dialog<'_>,
        part: Part<'a>,
        lines: &[(&str, &[&str])],
    ) {
        let (table, mut links) = (part.table, wiring.links(part));
        for (label, inputs) in lines {
            let amount = AMOUNTS.iter().find(|it| inputs.contains(&it.0));
            let place = |link: &Link<'a>| inputs.iter().position(|it| *it == link.input.name);
            let is_offered = |link: &mut Link<'a>| {
                place(link).is_some()
                    && (self.stock_count > 1 || amount.is_none_or(|it| it.1 != link.input.name))
            };
            let mut own: Vec<Link<'a>> = links.extract_if(.., is_offered).collect();
            own.sort_by_key(place);
            self.picks.ask(wiring, dialog, label, own);
            let Some((name, stock, prefix)) = amount else { continue };
            let is_said =
                self.is_picked(table.id, |it| it == *name) && self.is_picked(table.id, |it| it == *stock);
            let is_offered = |link: &mut Link<'a>| {
                link.input.name.starts_with(prefix)
                    && (link.guess.is_some() || (self.stock_count > 1 && !is_said))
            };
            let single: Vec<Link<'a>> = links.extract_if(.., is_offered).collect();
            single
                .into_iter()
                .fold(Vec::<Vec<Link<'a>>>::new(), |mut rows, link| {
                    match rows.last_mut().filter(|it| it.len() < 3) {
                        Some(row) => row.push(link),
                        None => rows.push(vec![link]),
                    }
                    rows
                })
                .into_iter()
                .for_each(|row| self.picks.ask(wiring, dialog, &format!("Or its {name} by currency"), row));
        }
    }

    fn ask_rest<'a>(&mut self, wiring: &Wiring<'a>, dialog: &mut Dialog<'_>, tables: &[&'a Table]) {
        let (project, genre) = (wiring.project, self.outline.genre);
        if let Some(table) = project.table(self.stocks.0).filter(|_| !self.stocks.1) {
            let lines: [(&str, &[&str]); 1] = [("Each currency", &["start", "rate", "cap"])];
            self.ask_columns(wiring, dialog, Part { table, kind: kind("stock") }, &lines);
        }
        let own = self.actions.and_then(|it| project.table(it));
        own.into_iter().for_each(|table| {
            self.ask_columns(wiring, dialog, Part { table, kind: kind(ACTION) }, self.outline.lines)
        });
        let column = |answers: &Self, prefix: &str| {
            let pick = answers
                .picks
                .0
                .iter()
                .filter(|it| it.input == prefix || it.input.starts_with(&format!("{prefix}_of_")));
            pick.filter_map(|it| project.find_column(it.value.parse().ok()?)).next()
        };
        if let (Some((table, buildings)), Some(_)) = (column(self, "upgrade_of"), column(self, "needs_level"))
        {
            let mut words: Vec<String> = Vec::new();
            for word in table.rows().filter_map(|row| table.entry(row, buildings.id).key()) {
                words.extend((!words.contains(&word)).then_some(word));
            }
            let usual = crate::wiring::named_like(
                "*hall *hq *headquarters *keep *castle *center *centre *base",
                true,
                &words.iter().collect::<Vec<_>>(),
                |it| it,
            )
            .cloned();
            let picker = Widget::picker(
                "needed",
                "The level that it needs is of",
                choices(words.iter().map(|it| (it, it))),
            );
            self.needed = Some(dialog.ask(picker.at(usual)).value);
        }
        if genre != Genre::Season && column(self, "cycle").is_none() {
            let units =
                choices([("second", "Second"), ("minute", "Minute"), ("hour", "Hour"), ("day", "Day")]);
            let said =
                column(self, "production").and_then(|it| Unit::named(words_of(it.1.heading()).last()?));
            let usual = match said {
                Some(Unit::Time(1.0)) => "second",
                Some(Unit::Time(60.0)) => "minute",
                Some(Unit::Time(86_400.0)) => "day",
                _ if said.is_some_and(|it| matches!(it, Unit::Time(_))) || genre == Genre::Builder => "hour",
                _ => "second",
            };
            self.rates_per = dialog
                .ask(
                    Widget::segmented(&format!("rates {}", self.outline.shape), "Production is per", units)
                        .at(Some(usual)),
                )
                .value;
        }
        let others: Vec<&Table> = tables
            .iter()
            .copied()
            .filter(|it| Some(it.id) != self.actions && it.id != self.stocks.0)
            .collect();
        if genre == Genre::Idle && own.is_some() && !others.is_empty() {
            let picker = table_picker(
                "Table of upgrades",
                &others,
                Some("None"),
                table_like("upgrades boosts multipliers", &others),
            );
            if let Some(&table) = others.get(dialog.ask(picker).index()) {
                self.upgrades = Some(table.id);
                self.ask_columns(
                    wiring,
                    dialog,
                    Part { table, kind: kind(ACTION) },
                    &[("An upgrade’s", &["cost", "currency", "boosts", "factor"])],
                );
            }
        }
        let costs = column(self, "cost")
            .into_iter()
            .flat_map(|(table, it)| entries(table, it).filter_map(|it| it.to_json().as_f64()));
        let cheapest = costs.filter(|it| *it > 0.0).reduce(f64::min);
        let mut fields = match genre {
            Genre::Idle => vec![("goal", "The goal is to earn", Some(1e9))],
            Genre::Builder => {
                vec![("builders", "Builders", Some(2.0)), ("first_level", "Starting level", Some(1.0))]
            }
            Genre::Season => vec![
                ("days", "Days", Some(56.0)),
                ("goal", "The pass takes", Some(40_000.0)),
                ("weekly_cap", "Weekly cap, if any", None),
            ],
        };
        if self.stocks.1 && genre != Genre::Season {
            fields.insert(
                0,
                (
                    "start",
                    "A new player has",
                    cheapest.or(Some(if genre == Genre::Idle { 10.0 } else { 100.0 })),
                ),
            );
        }
        let field = |&(key, label, usual): &(&str, &str, Option<f64>)| {
            (
                label.to_owned(),
                Widget::numeric(&format!("{key} {}", self.outline.shape), label, "", false).at(usual),
            )
        };
        let typed = dialog.ask_all("Numbers", fields.iter().map(field).collect());
        self.numbers = fields.iter().zip(typed).map(|(field, it)| (field.0, it.number())).collect();

        let listed =
            others.iter().filter(|it| Some(it.id) != self.upgrades).map(|it| Choice::new(it.id, &it.name));
        let offered = choices([("", "One who is always on"), (crate::wiring::NEW, "New table of personas")])
            .into_iter()
            .chain(listed);
        let usual = table_like(&kind("persona").tables, &others).map(|it| it.id.to_string());
        let usual = usual.or((genre != Genre::Idle).then(|| crate::wiring::NEW.to_owned()));
        self.personas = dialog
            .ask(
                Widget::picker(&format!("personas {}", self.outline.shape), "Players", offered.collect())
                    .at(usual),
            )
            .value;
        if let Some(table) = self.personas.parse().ok().and_then(|it| project.table(it)) {
            let lines = &PERSONA_LINES[..if genre == Genre::Season { 4 } else { 1 }];
            self.ask_columns(wiring, dialog, Part { table, kind: kind("economy_persona") }, lines);
        }
    }
}

/// Sets what the later questions depend on, and asks them all.
fn read(editor: &mut Editor<'_, '_>, dialog: &mut Dialog<'_>) -> Answer<Answers> {
    let project = editor.draft.base();
    let tables: Vec<&Table> = project.tables().filter(|it| !it.observed).collect();
    let likely = OUTLINES.iter().rposition(|it| table_like(it.shape, &tables).is_some());
    let genres =
        Widget::segmented("genre", "Kind of game", choices(OUTLINES.iter().map(|it| it.label).enumerate()));
    let outline = &OUTLINES[dialog.ask(genres.at(likely)).index()];
    let usual = table_like(outline.tables, &tables).or(if let [only] = tables.as_slice() {
        Some(*only)
    } else {
        None
    });
    let picker =
        table_picker(&format!("Table of {}", outline.shape), &tables, Some("New table, of examples"), usual);
    let actions = tables.get(dialog.ask(picker).index()).copied();

    let others: Vec<&Table> =
        tables.iter().copied().filter(|it| actions.is_none_or(|own| own.id != it.id)).collect();
    let picker = table_picker(
        "Table of currencies",
        &others,
        Some("New table"),
        table_like(&kind("stock").tables, &others),
    );
    let known = if others.is_empty() { None } else { others.get(dialog.ask(picker).index()) };
    let stocks = match known {
        Some(table) => (table.id, false),
        None => {
            let found = actions.map(stocks::named_in).filter(|it| !it.is_empty());
            let kind = WidgetKind::Text { placeholder: "gold, wood, gems".to_owned() };
            let key = format!("stocks {} {}", outline.shape, actions.map_or("", |it| &it.name));
            let names = Widget::new(kind, &key, "Currencies", Vec::new())
                .at(Some(found.map_or(outline.stock.to_owned(), |it| it.join(", "))));
            (stocks::add_table(editor, &dialog.ask(names).value)?, true)
        }
    };
    let table = editor.draft.content().table(stocks.0).ok_or_else(Failure::outdated)?;
    let (name, stock_count) = (prumo_formula::name::quote(&table.name).into_owned(), table.rows().count());
    editor.enter(editor.scenario, "stocks", &name)?;
    let mut answers = Answers {
        outline,
        actions: actions.map(|it| it.id),
        upgrades: None,
        picks: Picks::default(),
        stocks,
        stock_count,
        rates_per: String::new(),
        needed: None,
        personas: String::new(),
        numbers: Vec::new(),
    };
    editor.with(|_, wiring| {
        let tables: Vec<&Table> = tables.iter().filter_map(|it| wiring.project.table(it.id)).collect();
        answers.ask_rest(wiring, dialog, &tables);
        Ok(answers)
    })
}

fn ask(editor: &mut Editor<'_, '_>, options: &Options) -> Answer<Questions> {
    let mut dialog = Dialog::new(options);
    let answers = read(editor, &mut dialog)?;
    let note =
        "A table of milestones is added, to edit. Set-up then has all else that rows can be connected to.";
    dialog.questions(note, answers.check())
}
