//! A first fight from two tables. What tables and columns are usually called, and the usual formulas, are `usual.json`.

mod rules;

use prumo_formula::name;
use prumo_model::{Column, ColumnType, Draft, Id, Project, Scenario, Table, Typing};
use prumo_present::report::{Block, Options, TextStyle, Widget, choices};
use prumo_present::show::require;
use prumo_present::{Answer, Choice, Failure};
use serde::Deserialize;

use self::rules::{Side, Stat, is_thrown, throwing};
use crate::template::{Questions, Template, question};

const SIDES: [&str; 2] = ["Allies", "Enemies"];
const ROWS_OFFERED: usize = 200;
/// The most rows of a table that is offered whole.
const A_SIDE: usize = 8;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Usual {
    allies: Vec<String>,
    enemies: Vec<String>,
    stats: Vec<Stat>,
    hits: Vec<Hit>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Hit {
    title: String,
    formula: String,
}

fn usual() -> Answer<Usual> {
    serde_json::from_str(include_str!("usual.json")).map_err(Failure::internal)
}

/// One that has a usual name; or else the shortest that has one as a word of its name.
fn guess<T: Copy>(usual: &[String], among: &[T], name_of: impl Fn(&T) -> &str) -> Option<T> {
    let exact = |wanted: &String| among.iter().find(|it| name::same(name_of(it), wanted));
    let partial = |wanted: &String| {
        let has_word = |it: &&T| name_of(it).split(['_', ' ']).any(|word| name::same(word, wanted));
        among.iter().filter(has_word).min_by_key(|it| name_of(it).len())
    };
    usual.iter().find_map(exact).or_else(|| usual.iter().find_map(partial)).copied()
}

/// The dialog's controls, with what was chosen in them or else a guess.
struct Answers<'a> {
    stats: Vec<Stat>,
    sides: [SideAnswers<'a>; 2],
    /// Whether to take another fight's rules. It is asked only if there is one.
    mode: Option<Widget>,
    like: Widget,
    hit: Widget,
}

struct SideAnswers<'a> {
    table: &'a Table,
    table_picker: Widget,
    who: Widget,
    /// One for each stat.
    columns: Vec<Widget>,
}

pub(crate) const fn template(noun: &'static str, menu_label: &'static str, help: &'static str) -> Template {
    Template { noun, menu_label, help, name: "new_fight", ask, fill }
}

fn number_columns(table: &Table) -> Vec<&Column> {
    let is_number =
        |it: &&Column| matches!(it.column_type, ColumnType::Number | ColumnType::Whole) || is_thrown(it);
    table.columns().filter(is_number).collect()
}

fn guessed_column(table: &Table, stat: &Stat) -> Option<Id> {
    guess(&stat.columns, &number_columns(table), |it| &it.name).map(|it| it.id)
}

/// The tables that seem to hold the allies and the enemies: by their names, or else by the stats that they have.
fn likely_tables<'a>(tables: &[&'a Table], usual: &Usual) -> Option<[&'a Table; 2]> {
    let stats_in = |table: &Table| usual.stats.iter().filter_map(|it| guessed_column(table, it)).count();
    let mut ranked = tables.to_vec();
    ranked.sort_by_cached_key(|it| std::cmp::Reverse(stats_in(it)));
    let [allies, enemies] = [&usual.allies, &usual.enemies].map(|names| guess(names, &ranked, |it| &it.name));
    let besides = |taken: Option<&Table>| {
        let is_free = |it: &&Table| stats_in(it) > 0 && taken.is_none_or(|taken| taken.id != it.id);
        ranked.iter().copied().find(is_free).or(ranked.first().copied())
    };
    let allies = allies.or_else(|| besides(enemies))?;
    Some([allies, enemies.or_else(|| besides(Some(allies)))?])
}

impl<'a> Answers<'a> {
    /// None if no table has a row.
    fn read(project: &'a Project, options: &Options, usual: Usual) -> Option<Self> {
        let tables: Vec<&Table> = project.tables().filter(|it| it.row_count() > 0).collect();
        let likely = likely_tables(&tables, &usual)?;
        let side = |at: usize, allies: Option<&Table>| {
            let (side, all) = (SIDES[at], choices(tables.iter().map(|it| (it.id, &it.name))));
            let label = format!("Table of {side}");
            let table_picker = Widget::picker(&label, &label, all).at(Some(likely[at].id)).read(options);
            let table = tables[table_picker.index()];
            let mut fighters = choices(table.rows().take(ROWS_OFFERED).map(|row| (row.id, &row.key)));
            let fits = (2..=A_SIDE).contains(&table.row_count());
            fighters.extend(fits.then(|| Choice::new(table.id, "All its rows together")));
            // Two sides from one table begin as its first two rows.
            let second = table.rows().nth(1).filter(|_| allies.is_some_and(|it| it.id == table.id));
            let who = Widget::picker(side, side, fighters).at(second.map(|it| it.id)).read(options);
            let column = |stat: &Stat| {
                let none = stat.without.as_ref().map(|_| Choice::new("", "None"));
                let columns = number_columns(table).into_iter().map(|it| Choice::new(it.id, it.heading()));
                let (key, label) =
                    (format!("{} {}", table.id, stat.name), format!("{} of {side}", stat.label));
                let value = guessed_column(table, stat).map(|id| id.to_string()).unwrap_or_default();
                Widget { value, ..Widget::picker(&key, &label, none.into_iter().chain(columns).collect()) }
                    .read(options)
            };
            SideAnswers { table, table_picker, who, columns: usual.stats.iter().map(column).collect() }
        };
        let allies = side(0, None);
        let enemies = side(1, Some(allies.table));
        let can_lend =
            |it: &&Scenario| it.engine().setting("allies").is_some() && project.giver(it, "hit").is_some();
        let others = choices(project.scenarios().filter(can_lend).map(|it| (it.id, &it.name)));
        let modes = choices([("like", "Like another fight"), ("own", "New rules")]);
        let hits = choices(usual.hits.iter().map(|it| (&it.formula, &it.title)));
        Some(Self {
            mode: (!others.is_empty()).then(|| Widget::segmented("rules", "Rules", modes).read(options)),
            like: Widget::picker("like", "Like", others).read(options),
            hit: Widget::picker("hit", "Damage", hits).read(options),
            sides: [allies, enemies],
            stats: usual.stats,
        })
    }

    fn takes_rules(&self) -> bool {
        self.mode.as_ref().is_some_and(|it| it.value == "like")
    }
}

const NO_TABLE: &str = "Those who fight are rows of a table. Import a spreadsheet, or make a table, first.";

fn ask(project: &Project, options: &Options) -> Answer<Questions> {
    let Some(answers) = Answers::read(project, options, usual()?) else {
        return Ok(Questions {
            lines: Vec::new(),
            note: Some(TextStyle::Info.of(NO_TABLE)),
            can_create: false,
        });
    };
    let both = |label: &str, widget: &dyn Fn(&SideAnswers<'_>) -> Widget| -> (String, Vec<Block>) {
        (label.to_owned(), answers.sides.iter().map(|side| widget(side).into()).collect())
    };
    let mut lines = vec![
        (String::new(), SIDES.map(|side| TextStyle::Title.of(side)).into()),
        both("Table", &|side| side.table_picker.clone()),
        both("Who fights", &|side| side.who.clone()),
    ];
    lines.extend(answers.mode.clone().map(question));
    if answers.takes_rules() {
        lines.push(question(answers.like));
    } else {
        let stats = answers.stats.iter().enumerate();
        lines.extend(stats.map(|(at, stat)| both(&stat.label, &|side| side.columns[at].clone())));
        let formula = TextStyle::Code.of(&answers.hit.value);
        lines.extend([question(answers.hit), (String::new(), vec![formula])]);
    }
    let note =
        TextStyle::Hint.of("Afterwards, add more units under Line-up, and change any formula under Rules.");
    Ok(Questions { lines, note: Some(note), can_create: true })
}

fn fill(draft: &mut Draft<'_>, id: Id, options: &Options) -> Answer<()> {
    let project = draft.base();
    let answers = Answers::read(project, options, usual()?).ok_or_else(|| Failure::invalid(NO_TABLE))?;
    for (setting, side) in ["allies", "enemies"].into_iter().zip(&answers.sides) {
        draft.enter(id, setting, &require(&side.who.value, |id| project.place(id))?.label, Typing::Script)?;
    }
    if answers.takes_rules() {
        return Ok(draft.set(id, "like", answers.like.value)?);
    }
    let sides = answers.sides.map(|SideAnswers { table, columns, .. }| Side {
        table,
        columns: columns.iter().map(|it| table.column(it.value.parse().ok()?)).collect(),
    });
    for (side, other) in sides.iter().zip(sides.iter().rev()) {
        let mapping = side.mapping(&answers.stats, other)?;
        draft.enter(id, &Scenario::mapping_field(side.table.id), &mapping, Typing::Script)?;
    }
    Ok(draft.enter(id, "hit", &throwing(answers.hit.value, &answers.stats, &sides), Typing::Script)?)
}
