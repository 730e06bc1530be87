//! Writes `rules.txt` into a project: named rules, a scenario's settings, and tables of variables and triggers.

use prumo_formula::name;
use prumo_model::{
    ColumnType, Content, Draft, Entry, Fields, Formula, Id, Kind, ModelError, Scenario, Table, TableRow,
    Typing,
};

use super::super::codes::{EX_STATS, SP_STATS, STATS};
use super::super::schema::FILES;
use super::super::system;
use super::{path, refusal, table};
use crate::{ImportError, plan};

const RULES: &str = include_str!("rules.txt");
const NEEDED: [&str; 8] = ["actors", "classes", "weapons", "armors", "enemies", "troops", "skills", "states"];

/// A column's name and type, and the parameters of its formulas.
type ColumnShape = (&'static str, ColumnType, &'static [&'static str]);

/// Each kind of section that is a row, with its table and the columns. The last column takes the section's formula.
const TABLES: [(&str, &str, &[ColumnShape]); 2] = [
    (
        "variable",
        "fight_variables",
        &[
            ("type", ColumnType::Text, &[]),
            ("min", ColumnType::Number, &[]),
            ("max", ColumnType::Number, &[]),
            ("display", ColumnType::Text, &[]),
            ("note", ColumnType::Text, &[]),
            ("start", ColumnType::Formula, &["unit"]),
        ],
    ),
    (
        "trigger",
        "fight_triggers",
        &[
            ("event", ColumnType::Text, &[]),
            ("applies_to", ColumnType::Text, &[]),
            ("note", ColumnType::Text, &[]),
            ("when", ColumnType::Formula, &["unit", "other", "event", "time"]),
            ("target", ColumnType::Formula, &["unit", "other", "event", "time"]),
            ("then", ColumnType::Formula, &["unit", "target", "other", "event", "time"]),
        ],
    ),
];

struct Section<'a> {
    name: &'a str,
    fields: Vec<(&'a str, &'a str)>,
    formula: String,
}

impl Section<'_> {
    fn field(&self, wanted: &str) -> Option<&str> {
        self.fields.iter().find(|(field, _)| *field == wanted).map(|(_, value)| *value)
    }
}

fn sections<'a>(text: &'a str, kind: &str) -> Vec<Section<'a>> {
    let (mut lines, mut sections) = (text.lines().peekable(), Vec::new());
    let name =
        |line: &'a str| line.strip_prefix('[')?.strip_prefix(kind)?.strip_prefix('.')?.strip_suffix(']');
    let field = |line: &'a str| line.split_once(": ").filter(|(field, _)| !field.contains(' '));
    while let Some(name) = lines.find_map(name) {
        let fields = std::iter::from_fn(|| lines.next_if(|it| field(it).is_some()).and_then(field)).collect();
        let formula = lines.by_ref().take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
        sections.push(Section { name, fields, formula });
    }
    sections
}

/// The formulas are written for the names that an import gives to columns.
fn check_columns(content: &Content) -> Result<(), ImportError> {
    let parts = FILES.iter().filter(|part| NEEDED.contains(&part.table));
    let sources = parts.flat_map(|part| {
        let lists = part.lists.iter().filter(|list| list.name != "drops").map(|list| list.table(part));
        lists.chain([part.table.to_owned()])
    });
    let formulas = RULES.lines().filter(|line| !line.starts_with('#') && !line.starts_with("note: "));
    let words: Vec<&str> =
        formulas.flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_')).collect();
    for source in sources.chain([system::TABLE.to_owned()]) {
        let table = table(content, &source)?;
        let mut read = (table.columns().map(|it| (it, it.source.trim_start_matches('@'))))
            .filter(|(_, source)| STATS.contains(source) || words.contains(source));
        if let Some((column, source)) = read.find(|(it, source)| !name::same(&it.name, source)) {
            let cause = format!("Rename it to {source} to make the fight. After that it can have any name.");
            return Err(refusal(&format!("{}.{}", table.name, column.name), cause));
        }
    }
    Ok(())
}

fn steps(stats: &[&str], step: impl Fn(&str) -> String) -> String {
    stats.iter().map(|stat| format!("{stat} = {}", step(stat))).collect::<Vec<_>>().join("\n")
}

/// The names in braces that stand for steps and for imported rows. The steps hold names of rules in turn.
fn fillings(content: &Content) -> Result<Vec<(&'static str, String)>, ImportError> {
    let of = |fold, kind, stat: &str| {
        format!(r#"{fold}(t.value for t in all_traits if t.kind == "{kind}" and t.subject == "{stat}")"#)
    };
    let held = |base: &dyn Fn(&str) -> String| {
        let both = |stat: &str| {
            let exact = format!("{} * {}", base(stat), of("product", "parameter", stat));
            format!("exact_{stat} = {exact}\n{stat} = {{held_stat}}(exact_{stat}, \"{stat}\", most_hp)")
        };
        STATS.map(both).join("\n")
    };
    let grown = |stat: &str| format!("({stat} + class.{stat}(reached) - class.{stat}(this.level))");
    let rates = [
        "max_hp = mhp\nmax_mana = mmp\nmp = mmp".to_owned(),
        steps(&EX_STATS, |it| of("sum", "ex_parameter", it)),
        steps(&SP_STATS, |it| of("product", "sp_parameter", it)),
    ];
    let (skills, system) = (table(content, "skills")?, table(content, system::TABLE)?);
    let is_first = |row: &&TableRow| {
        plan::column_from(skills, "id").is_some_and(|id| *skills.entry(row, id.id) == Entry::Number(1.0))
    };
    let attack = skills.rows().find(is_first);
    let attack = attack.ok_or_else(|| refusal(&skills.name, "Skill 1, the normal attack, is gone."))?;
    let game =
        system.row_at(0).ok_or_else(|| refusal(&system.name, "Its row is gone. Import the game again."))?;
    let quoted = |table: &Table| name::quote(&table.name).into_owned();
    Ok(vec![
        ("rates", rates.join("\n")),
        ("actor_stats", held(&grown)),
        ("enemy_stats", held(&str::to_owned)),
        ("stat_names", STATS.map(|it| format!("\"{it}\"")).join(", ")),
        ("skills", quoted(skills)),
        ("states", quoted(table(content, "states")?)),
        ("attack", path(skills, attack)),
        ("system", path(system, game)),
    ])
}

fn fill(
    draft: &mut Draft<'_>,
    table: Id,
    shapes: &[ColumnShape],
    rows: &[Section<'_>],
) -> Result<(), ModelError> {
    let mut add_column = |&(name, column_type, parameters): &ColumnShape| {
        let fields = [("type", column_type.name().into()), ("parameters", parameters.into())];
        draft.add(
            Kind::Column,
            table,
            None,
            name,
            fields.into_iter().map(|(key, it)| (key.to_owned(), it)).collect(),
        )
    };
    let key = add_column(&("key", ColumnType::Text, &[]))?;
    let columns: Vec<Id> = shapes.iter().map(add_column).collect::<Result<_, _>>()?;
    draft.set(table, "key_column", key.to_string())?;
    for row in rows {
        let mut cells = Fields::from_iter([(key.to_string(), plan::text(row.name).to_json())]);
        for (column, (name, column_type, _)) in columns.iter().zip(shapes) {
            let text =
                if columns.last() == Some(column) { Some(row.formula.as_str()) } else { row.field(name) };
            let Some(text) = text.filter(|it| !it.is_empty()) else { continue };
            let entry = match column_type {
                ColumnType::Formula => Entry::Formula(Formula::new(text).into()),
                _ => column_type.read(text, Typing::Script),
            };
            cells.insert(column.to_string(), entry.to_json());
        }
        draft.add(Kind::Row, table, None, row.name, cells)?;
    }
    Ok(())
}

pub(super) fn add(draft: &mut Draft<'_>, scenario: Id) -> Result<(), ImportError> {
    check_columns(draft.content())?;
    let mut fillings = fillings(draft.content())?;
    // All are named first, as they refer to one another.
    let mut add = |kind, wanted| {
        let name = draft.free_name(kind, Id::PROJECT, wanted);
        fillings.push((wanted, name::quote(&name).into_owned()));
        draft.add(kind, Id::PROJECT, None, &name, Fields::new())
    };
    let rules: Vec<Id> =
        sections(RULES, "rule").iter().map(|it| add(Kind::Rule, it.name)).collect::<Result<_, _>>()?;
    let tables: Vec<Id> = TABLES.iter().map(|it| add(Kind::Table, it.1)).collect::<Result<_, _>>()?;
    let text =
        fillings.iter().fold(RULES.to_owned(), |text, (hole, it)| text.replace(&format!("{{{hole}}}"), it));

    for (id, rule) in rules.into_iter().zip(sections(&text, "rule")) {
        draft.set(
            id,
            "parameters",
            rule.field("parameters").unwrap_or_default().split(", ").collect::<Vec<_>>(),
        )?;
        draft.set(id, "note", rule.field("note"))?;
        draft.set(id, "formula", rule.formula)?;
    }
    for (id, (kind, _, columns)) in tables.into_iter().zip(TABLES) {
        fill(draft, id, columns, &sections(&text, kind))?;
    }
    for setting in sections(&text, "setting") {
        draft.set(scenario, setting.name, setting.formula)?;
    }
    for mapping in sections(&text, "mapping") {
        let field = Scenario::mapping_field(table(draft.content(), mapping.name)?.id);
        draft.set(scenario, &field, mapping.formula)?;
    }
    draft.set(scenario, "targeting", "random")?;
    draft.set(scenario, "ties", "listed")?;
    Ok(draft.set(scenario, "time_limit", 100)?)
}
