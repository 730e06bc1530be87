//! The Set-up tab: what is connected to what.

use prumo_formula::name;
use prumo_model::engine::{Setting, SettingKind};
use prumo_model::{Column, ColumnType, Table};
use prumo_present::report::GroupLayout::{Line, Row, Section, Wrap};
use prumo_present::report::TextStyle::{Code, Hint, Title, Warning};
use prumo_present::report::{Action, Block, Button, ButtonIcon, Effect, Embedded, Options, Widget};
use prumo_present::{Answer, Choice};
use prumo_words::{listed, shorten};

use super::edits::{NEW, effect, hooks};
use super::guessing::table_like;
use super::links::{Link, Wiring};
use super::parts::Part;
use super::usual::kind_in;
use crate::shapes::shapes;
use crate::{RunContext, Tab};

pub(crate) const TAB: Tab = Tab::new("setup", "Set-up", layout);
/// The value of a picker whose setting or step is more than a table or a column.
const FORMULA: &str = "formula";
const LONGEST_FORMULA: usize = 120;
const COLUMNS_NAMED: usize = 12;

fn layout(context: &RunContext<'_>, options: &Options) -> Answer<Vec<Block>> {
    let wiring = Wiring::of(context.plain, context.scenario);
    let forms = hooks(context.scenario)?.forms.iter().map(|form| {
        let ask = Effect::Ask { key: form.noun.into(), title: format!("New {}", form.noun) };
        adding(&format!("New {}…", form.noun), "", ask).into()
    });
    let mut blocks = vec![Embedded::Fault.into(), Embedded::Findings.into()];
    blocks.extend((forms.len() > 0).then(|| Wrap.named("Add", forms)));
    blocks.extend(wiring.parts.iter().map(|part| section(&wiring, part, options)));
    let settings = context
        .scenario
        .engine()
        .listed_kinds
        .iter()
        .filter_map(|it| context.scenario.engine().setting(it.0));
    let lines: Vec<Block> = settings.map(|it| table_line(&wiring, it)).collect::<Answer<_>>()?;
    blocks.extend(
        (!lines.is_empty()).then(|| Section.named("Tables", [Title.of("Tables")].into_iter().chain(lines))),
    );
    Ok(blocks)
}

fn adding(label: &str, help: &str, effect: Effect) -> Button {
    Button { icon: Some(ButtonIcon::Add), help: help.to_owned(), ..Button::new(label, Action::of(effect)) }
}

impl<'a> Wiring<'a> {
    /// A table that takes no part, and that is called as those of a setting usually are.
    pub fn guessed_table(&self, setting: &str) -> Option<&'a Table> {
        let listed = self.holder(setting)?.engine().listed_kinds.iter().find(|it| it.0 == setting)?;
        let kind = kind_in(&self.scenario().engine, listed.1);
        let is_free =
            |table: &&Table| self.parts.iter().all(|it| it.table.id != table.id || it.kind.name == kind.name);
        let free: Vec<&Table> =
            self.project.tables().filter(|it| it.parent_column.is_none()).filter(is_free).collect();
        table_like(&kind.tables, &free)
    }
}

fn table_line(wiring: &Wiring<'_>, setting: &Setting) -> Answer<Block> {
    let (project, key) = (wiring.project, setting.name);
    let text = project.scenario_text(wiring.scenario(), key);
    let named = project
        .scenario_table(wiring.scenario(), key)
        .filter(|_| name::path(text).is_some_and(|it| it.len() == 1));
    let tables = project.tables().map(|it| Choice::new(it.id, &it.name));
    let mut choices: Vec<Choice> = [Choice::new("", "None")].into_iter().chain(tables).collect();
    let names: Vec<&String> = wiring.parts.listed(key).into_iter().map(|it| &it.name).collect();
    let is_formula = named.is_none() && !text.is_empty();
    choices.extend(is_formula.then(|| Choice::new(FORMULA, listed(&names, 3))));
    let using = |value: &str| effect("use_table", [("setting", key.to_owned()), ("value", value.to_owned())]);
    let picker = Widget { effect: Some(using("")), ..Widget::picker(key, setting.label, choices) };
    let mut blocks = vec![picker.at(named.map(|it| it.id)).at(is_formula.then_some(FORMULA)).into()];
    blocks.push(if is_formula { Code.of(shorten(text, LONGEST_FORMULA)) } else { Hint.of(setting.help) });
    if let Some(guess) = wiring.guessed_table(key).filter(|_| text.is_empty()) {
        blocks.push(
            Button::new(format!("Use {}", guess.name), Action::of(using(&guess.id.to_string()))).into(),
        );
    } else if text.is_empty() && shapes()?.iter().any(|it| it.name == key) {
        blocks.push(adding("New table", &format!("Add a table of {key}"), using(NEW)).into());
    } else if !text.is_empty() && matches!(setting.kind, SettingKind::Rows) {
        let listed = wiring.parts.listed(key);
        let others = project
            .tables()
            .filter(|it| it.parent_column.is_none() && listed.iter().all(|own| own.id != it.id));
        let choices = [Choice::new("", "Add a table…")]
            .into_iter()
            .chain(others.map(|it| Choice::new(it.id, &it.name)));
        let effect = Some(effect("use_table", [("setting", key.to_owned()), ("is_added", String::new())]));
        blocks.push(
            Widget {
                effect,
                ..Widget::picker(key, &format!("{}: add a table", setting.label), choices.collect())
            }
            .into(),
        );
    }
    Ok(Line.named(setting.label, blocks))
}

/// It stands at the column that fills the input. Its key and its label name the table too.
pub(crate) fn column_picker<'a>(wiring: &Wiring<'a>, link: &Link<'a>) -> Widget {
    let (Part { table, .. }, input) = (link.part, &link.input);
    let is_own = |column: &Column| link.column().is_some_and(|it| it.id == column.id);
    let columns = table.columns().filter(|it| is_own(it) || input.fits(wiring.project, table, it));
    let may_lack = input.without.is_some()
        || input.is_per_stock
        || (input.role.is_some() && !input.is_needed)
        || !link.is_read;
    let mut choices = Vec::from_iter(may_lack.then(|| Choice::new("", "None")));
    choices.extend(columns.map(|it| Choice::new(it.id, it.heading())));
    choices.extend(wiring.back_references(link).iter().map(|it| Choice::new(it.column.id, it.label())));
    let column = link.column().or(wiring.back_reference(link).map(|it| it.column));
    choices.extend((link.is_computed() && column.is_none()).then(|| Choice::new(FORMULA, "A formula")));
    let value = match column {
        Some(column) => column.id.to_string(),
        None => (if link.is_computed() { FORMULA } else { "" }).to_owned(),
    };
    let (key, label) = (format!("{} {}", table.id, input.name), format!("{} of {}", input.label, table.name));
    Widget { value, help: input.help.clone(), ..Widget::picker(&key, &label, choices) }
}

fn word_lines<'a>(wiring: &Wiring<'a>, link: &Link<'a>) -> Vec<Block> {
    // A mapping that does not parse is named as a problem.
    let (choices, words) = wiring.words(link).unwrap_or_default();
    let line = |(word, value): (String, String)| {
        let note = value.is_empty().then(|| Warning.of("Say what this word of the column stands for."));
        let picker = Widget::picker(
            &format!("{} {word}", link.input.name),
            &format!("{word} in {}", link.part.table.name),
            choices.clone(),
        );
        let picker = Widget { value, effect: Some(link.translating(&word)), ..picker };
        Line.named(&format!("“{word}” means"), [picker.into()].into_iter().chain(note))
    };
    words.into_iter().map(line).collect()
}

fn line<'a>(wiring: &Wiring<'a>, link: &Link<'a>, has_words: bool) -> Block {
    let picker = Widget { effect: Some(link.connecting("")), ..column_picker(wiring, link) };
    let is_plain = |formula: &&str| !formula.contains(['+', '*', '/']);
    // Connecting it would change nothing, as no rule would be written for it.
    let idle = link.connection.as_ref().and_then(|it| it.column);
    if let Some(idle) = idle.filter(|_| !link.is_read && link.input.writes.is_empty()) {
        let note = Hint.of(format!("No rule reads it yet. One that does will find {}.", idle.heading()));
        return Line.named(&link.input.label, [picker.into(), note]);
    }
    let note = match (link.guess, link.formula().filter(|it| picker.value == FORMULA || !is_plain(it))) {
        (Some(guess), _) if link.telling_guess().is_some() => {
            Warning.of(format!("{} looks like it, and nothing reads it.", guess.heading()))
        }
        _ if has_words => Hint.of("Its words are taken as follows."),
        (_, Some(formula)) => Code.of(shorten(formula, LONGEST_FORMULA)),
        _ if is_missing(link) => Warning.of("It is needed, and no column gives it."),
        _ => Hint.of(&link.input.help),
    };
    let mut blocks = vec![picker.into(), note];
    if let Some(guess) = link.guess {
        blocks.push(
            Button::new(format!("Connect {}", guess.heading()), Action::of(link.connecting(guess.id))).into(),
        );
    } else if !link.is_filled() && link.input.column_type != ColumnType::Reference {
        let help = format!("Add a column for {} to {}", link.input.label, link.part.table.name);
        blocks.push(Button { is_quiet: true, ..adding("Add column", &help, link.connecting(NEW)) }.into());
    }
    Line.named(&link.input.label, blocks)
}

fn is_missing(link: &Link<'_>) -> bool {
    let is_stat = link.input.role.is_none() && link.input.is_main && !link.input.is_of_others;
    link.connection.is_none() && (link.input.is_needed || (is_stat && link.is_read))
}

fn section<'a>(wiring: &Wiring<'a>, part: Part<'a>, options: &Options) -> Block {
    let (links, key) = (wiring.links(part), format!("all {} {}", part.table.id, part.kind.name));
    let can_count = |it: &&Link<'_>| {
        it.is_read || !it.input.writes.is_empty() || it.input.without.as_deref() == Some("level")
    };
    let is_telling = |it: &&Link<'_>| {
        it.is_filled()
            || it.guess.is_some()
            || it.input.is_main
            || it.input.is_shown
            || it.input.is_needed
            || (it.is_read && it.input.role.is_none() && !it.input.is_per_stock)
    };
    let (shown, rest): (Vec<_>, Vec<_>) =
        links.iter().filter(can_count).partition(|it| options.contains_key(&key) || is_telling(it));
    let mut head = vec![Title.of(&part.table.name)];
    head.extend((!part.kind.title.eq_ignore_ascii_case(&part.table.name)).then(|| Hint.of(&part.kind.title)));
    if options.contains_key(&key) {
        head.push(Button::quiet("Show fewer", Action::forgetting([&key])).into());
    } else if !rest.is_empty() {
        let help = listed(&rest.iter().map(|it| &it.input.label).collect::<Vec<_>>(), usize::MAX);
        head.push(
            Button { help, ..Button::quiet(format!("Show {} more", rest.len()), Action::choosing(&key, "")) }
                .into(),
        );
    }
    let mut blocks = vec![Row.of(head)];
    for link in shown {
        let words = word_lines(wiring, link);
        blocks.extend([line(wiring, link, !words.is_empty())].into_iter().chain(words));
    }
    let is_data = |it: &&Column| {
        !name::same(&it.name, "name")
            && links.iter().all(|link| link.guess.is_none_or(|guess| guess.id != it.id))
    };
    let unread: Vec<&str> = wiring.unread(part).into_iter().filter(is_data).map(Column::heading).collect();
    let is_last = wiring
        .parts
        .iter()
        .filter(|it| it.table.id == part.table.id)
        .last()
        .is_some_and(|it| it.id() == part.id());
    blocks.extend(
        (is_last && !unread.is_empty())
            .then(|| Hint.of(format!("Not read here: {}.", listed(&unread, COLUMNS_NAMED)))),
    );
    Section.named(&format!("{}: {}", part.kind.title, part.table.name), blocks)
}
