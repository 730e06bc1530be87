//! A first fight from two tables. What the sides' tables are usually called, and the usual formulas, are `usual.json`.

use prumo_model::{Scenario, Table};
use prumo_present::report::{Block, Options, TextStyle, Widget, choices};
use prumo_present::show::require;
use prumo_present::{Answer, Choice, Failure};
use serde::Deserialize;

use crate::template::{Questions, Template, question};
use crate::wiring::{Editor, Link, Part, Wiring, column_picker, kind, table_like};

const SIDES: [&str; 2] = ["Allies", "Enemies"];
const ROWS_OFFERED: usize = 200;
/// The most rows of a table that is offered whole.
const A_SIDE: usize = 8;
const NO_TABLE: &str = "Those who fight are rows of a table. Import a spreadsheet, or make a table, first.";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Usual {
    allies: String,
    enemies: String,
    /// The inputs of a unit whose columns the dialog asks for.
    asked: Vec<String>,
    hits: Vec<Hit>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Hit {
    title: String,
    formula: String,
}

pub(crate) const fn template(noun: &'static str, menu_label: &'static str, help: &'static str) -> Template {
    Template { noun, menu_label, help, name: "new_fight", ask, fill }
}

/// The dialog's controls, with what was chosen in them or else a guess.
struct Answers<'a> {
    sides: [SideAnswers<'a>; 2],
    /// Whether to take another fight's rules. It is asked only if there is one.
    mode: Option<Widget>,
    like: Widget,
    hit: Widget,
}

struct SideAnswers<'a> {
    table_picker: Widget,
    who: Widget,
    columns: Vec<(Link<'a>, Widget)>,
}

/// Each with the column that fills it by its name, or that looks like it.
fn asked<'a>(
    wiring: &Wiring<'a>,
    table: &'a Table,
    usual: &Usual,
) -> Vec<(Link<'a>, Option<prumo_model::Id>)> {
    let links = wiring
        .links(Part { table, kind: kind("unit") })
        .into_iter()
        .filter(|it| usual.asked.contains(&it.input.name));
    let with_column = |link: Link<'a>| {
        let named = link
            .connection
            .as_ref()
            .and_then(|it| it.column)
            .filter(|it| link.input.fits(wiring.project, table, it));
        let column = named.or(link.guess).map(|it| it.id);
        (link, column)
    };
    links.map(with_column).collect()
}

/// The tables that seem to hold the allies and the enemies: by their names, or else by the stats that they have.
fn likely_tables<'a>(wiring: &Wiring<'a>, tables: &[&'a Table], usual: &Usual) -> Option<[&'a Table; 2]> {
    let stats_in =
        |table: &'a Table| asked(wiring, table, usual).iter().take(3).filter(|it| it.1.is_some()).count();
    let mut ranked: Vec<(usize, &Table)> = tables.iter().map(|it| (stats_in(it), *it)).collect();
    ranked.sort_by_key(|it| std::cmp::Reverse(it.0));
    let all: Vec<&Table> = ranked.iter().map(|it| it.1).collect();
    let [allies, enemies] = [&usual.allies, &usual.enemies].map(|names| table_like(names, &all));
    let besides = |taken: Option<&Table>| {
        let free =
            ranked.iter().find(|(stats, it)| *stats > 0 && taken.is_none_or(|taken| taken.id != it.id));
        free.or(ranked.first()).map(|it| it.1)
    };
    let allies = allies.or_else(|| besides(enemies))?;
    Some([allies, enemies.or_else(|| besides(Some(allies)))?])
}

impl<'a> Answers<'a> {
    fn read(wiring: &Wiring<'a>, options: &Options) -> Answer<Self> {
        let usual: Usual = serde_json::from_str(include_str!("usual.json")).map_err(Failure::internal)?;
        let project = wiring.project;
        let tables: Vec<&Table> = project.tables().filter(|it| it.row_count() > 0).collect();
        let likely = likely_tables(wiring, &tables, &usual).ok_or_else(|| Failure::invalid(NO_TABLE))?;
        let side = |at: usize, allies: Option<&SideAnswers<'a>>| {
            let (side, all) = (SIDES[at], choices(tables.iter().map(|it| (it.id, &it.name))));
            let label = format!("Table of {side}");
            let table_picker = Widget::picker(&label, &label, all).at(Some(likely[at].id)).read(options);
            let table = tables[table_picker.index()];
            let mut fighters = choices(table.rows().take(ROWS_OFFERED).map(|row| (row.id, table.title(row))));
            let fits = (2..=A_SIDE).contains(&table.row_count());
            fighters.extend(fits.then(|| Choice::new(table.id, "All its rows together")));
            // Two sides from one table begin as its first two rows.
            let second = table
                .rows()
                .nth(1)
                .filter(|_| allies.is_some_and(|it| it.table_picker.value == table_picker.value));
            let who = Widget::picker(side, side, fighters).at(second.map(|it| it.id)).read(options);
            let column = |(link, column): (Link<'a>, _)| {
                let mut picker = Widget {
                    label: format!("{} of {side}", link.input.label),
                    ..column_picker(wiring, &link)
                };
                picker.choices.retain(|it| {
                    !it.value.is_empty() || link.input.without.is_some() || link.input.role.is_some()
                });
                let theirs =
                    allies.and_then(|it| it.columns.iter().find(|it| it.0.input.name == link.input.name));
                let theirs = theirs.and_then(|it| {
                    it.1.choices
                        .get(it.1.index())
                        .filter(|own| own.value == it.1.value && !own.value.is_empty())
                });
                let alike = picker
                    .choices
                    .iter()
                    .find(|it| theirs.is_some_and(|theirs| theirs.label == it.label))
                    .map(|it| it.value.clone());
                (link, picker.at(column).at(alike).read(options))
            };
            SideAnswers {
                table_picker,
                who,
                columns: asked(wiring, table, &usual).into_iter().map(column).collect(),
            }
        };
        let allies = side(0, None);
        let enemies = side(1, Some(&allies));
        let can_lend = |it: &&Scenario| {
            it.engine().setting("allies").is_some()
                && it.engine().setting("hit").is_some()
                && project.giver(it, "hit").is_some()
        };
        let others = choices(project.scenarios().filter(can_lend).map(|it| (it.id, &it.name)));
        let modes = choices([("like", "Like another fight"), ("own", "New rules")]);
        let hits = choices(usual.hits.iter().map(|it| (&it.formula, &it.title)));
        Ok(Self {
            mode: (!others.is_empty()).then(|| Widget::segmented("rules", "Rules", modes).read(options)),
            like: Widget::picker("like", "Like", others).read(options),
            hit: Widget::picker("hit", "Damage", hits).read(options),
            sides: [allies, enemies],
        })
    }

    fn takes_rules(&self) -> bool {
        self.mode.as_ref().is_some_and(|it| it.value == "like")
    }

    fn lines(self) -> Vec<(String, Vec<Block>)> {
        let both = |label: &str, widget: &dyn Fn(&SideAnswers<'_>) -> Widget| -> (String, Vec<Block>) {
            (label.to_owned(), self.sides.iter().map(|side| widget(side).into()).collect())
        };
        let mut lines = vec![
            (String::new(), SIDES.map(|side| TextStyle::Title.of(side)).into()),
            both("Table", &|side| side.table_picker.clone()),
            both("Who fights", &|side| side.who.clone()),
        ];
        lines.extend(self.mode.clone().map(question));
        if self.takes_rules() {
            lines.push(question(self.like));
        } else {
            let inputs = self.sides[0].columns.iter().enumerate();
            lines.extend(
                inputs.map(|(at, (link, _))| both(&link.input.label, &|side| side.columns[at].1.clone())),
            );
            let formula = TextStyle::Code.of(&self.hit.value);
            lines.extend([question(self.hit), (String::new(), vec![formula])]);
        }
        lines
    }
}

fn ask(editor: &mut Editor<'_, '_>, options: &Options) -> Answer<Questions> {
    if editor.draft.base().tables().all(|it| it.row_count() == 0) {
        return Ok(Questions {
            lines: Vec::new(),
            note: Some(TextStyle::Info.of(NO_TABLE)),
            can_create: false,
        });
    }
    let note = TextStyle::Hint
        .of("Afterwards, connect more columns and add skills under Set-up, and add units under Line-up.");
    editor.with(|_, wiring| {
        Ok(Questions { lines: Answers::read(wiring, options)?.lines(), note: Some(note), can_create: true })
    })
}

fn fill(editor: &mut Editor<'_, '_>, options: &Options) -> Answer<()> {
    editor.with(|editor, wiring| {
        let (answers, id) = (Answers::read(wiring, options)?, editor.scenario);
        for (setting, side) in ["allies", "enemies"].into_iter().zip(&answers.sides) {
            editor.enter(id, setting, &require(&side.who.value, |id| wiring.project.place(id))?.label)?;
        }
        let columns = answers.sides.iter().flat_map(|it| &it.columns);
        if answers.takes_rules() {
            editor.draft.set(id, "like", answers.like.value.as_str())?;
            let is_new = |it: &&SideAnswers<'_>| {
                let known = require(&answers.like.value, |id| wiring.project.scenario(id))
                    .map(|it| wiring.project.tables_of(it));
                known.is_ok_and(|known| !known.contains(&it.columns[0].0.part.table.id))
            };
            return answers
                .sides
                .iter()
                .filter(is_new)
                .try_for_each(|it| editor.connect_guesses(it.columns[0].0.part.id(), &[]));
        }
        editor.enter(id, "hit", &answers.hit.value)?;
        for (link, picker) in columns {
            let Link { input, part, .. } = link;
            if picker.value.is_empty() && picker.choices.first().is_none_or(|it| !it.value.is_empty()) {
                return Err(Failure::invalid(format!(
                    "Choose the column of {} that holds {}.",
                    part.table.name, input.label
                )));
            }
            // Only a stat that the hit reads needs a stand-in.
            if !picker.value.is_empty()
                || link.connection.is_some()
                || (input.is_main && input.role.is_none())
            {
                editor.choose(part.id(), &input.name, &picker.value)?;
            }
        }
        Ok(())
    })
}
