//! The lines of a dialog that makes a row. Asking and filling read the same options, through the same code.

use prumo_model::{ColumnType, Id};
use prumo_present::naming::row_name;
use prumo_present::report::{Block, GroupLayout, Options, TextStyle, Widget, WidgetKind};
use prumo_present::{Answer, Choice, Failure};

use super::columns::Cells;
use super::links::Wiring;
use super::parts::Part;
use super::usual::Input;
use crate::Questions;

const ROWS_OFFERED: usize = 500;

pub(crate) struct Dialog<'a> {
    options: &'a Options,
    lines: Vec<(String, Vec<Block>)>,
}

impl<'a> Dialog<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self { options, lines: Vec::new() }
    }

    /// Adds a line, and gives what is chosen on it.
    pub fn ask(&mut self, widget: Widget) -> Widget {
        let widget = widget.read(self.options);
        self.lines.push((widget.label.clone(), vec![widget.clone().into()]));
        widget
    }

    /// Adds controls that share a line, each under its own label.
    pub fn ask_all(&mut self, label: &str, widgets: Vec<(String, Widget)>) -> Vec<Widget> {
        let (labels, widgets): (Vec<_>, Vec<_>) =
            widgets.into_iter().map(|(label, it)| (label, it.read(self.options))).unzip();
        let fields = labels
            .iter()
            .zip(&widgets)
            .map(|(label, it)| GroupLayout::Field.named(label, [it.clone().into()]));
        self.lines.extend((!widgets.is_empty()).then(|| (label.to_owned(), fields.collect())));
        widgets
    }

    pub fn name(&mut self, placeholder: &str) -> String {
        let kind = WidgetKind::Text { placeholder: placeholder.to_owned() };
        Some(self.ask(Widget::new(kind, "name", "Name", Vec::new())).value.trim().to_owned())
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| placeholder.to_owned())
    }

    /// One of some titles, by its place.
    pub fn choose<'t>(
        &mut self,
        key: &str,
        label: &str,
        titles: impl Iterator<Item = &'t String>,
        usual: usize,
    ) -> usize {
        let choices = titles.enumerate().map(|(at, title)| Choice::new(at, title)).collect();
        self.ask(Widget::picker(key, label, choices).at(Some(usual))).index()
    }

    /// Numbers for some inputs, with those to start at. Each comes back as its cell's text. `scope` keeps them apart from others'.
    pub fn numbers<'i>(
        &mut self,
        label: &str,
        scope: &str,
        inputs: impl Iterator<Item = (&'i Input, &'i str)>,
    ) -> Vec<(String, String)> {
        let field = |(input, value): (&'i Input, &str)| {
            let is_share = input.column_type == ColumnType::Percent;
            let widget = Widget::numeric(&format!("{scope} {}", input.name), &input.label, "", is_share);
            (
                input.name.clone(),
                (input.label.clone(), Widget { help: input.help.clone(), ..widget }.at(Some(value))),
            )
        };
        let (names, fields): (Vec<_>, Vec<_>) = inputs.map(field).unzip();
        names.into_iter().zip(self.ask_all(label, fields).into_iter().map(|it| it.value)).collect()
    }

    /// A row of some tables, unless `none` is offered and chosen.
    pub fn row<'p>(
        &mut self,
        wiring: &Wiring<'_>,
        (label, none): (&str, Option<&str>),
        parts: impl Iterator<Item = Part<'p>>,
        usual: Option<Id>,
    ) -> Option<Cells> {
        let rows = parts.flat_map(|part| part.table.rows().take(ROWS_OFFERED).map(move |row| (part, row.id)));
        let mut rows: Vec<(Part<'p>, Id)> = rows.collect();
        rows.dedup_by_key(|it| it.1);
        let choices = rows
            .iter()
            .map(|(part, row)| Choice::new(row, row_name(wiring.project, *row)).help(&part.table.name));
        let chosen = self.ask(
            Widget::picker(label, label, choices.chain(none.map(|it| Choice::new("", it))).collect())
                .at(usual),
        );
        rows.get(chosen.index()).map(|(part, row)| Cells { part: part.id(), row: *row })
    }

    /// What was asked is shown even if the answers will not do, with the reason.
    pub fn questions<T>(self, note: &str, answers: Answer<T>) -> Answer<Questions> {
        let refusal = answers.err().map(|Failure { message, .. }| TextStyle::Info.of(message));
        Ok(Questions {
            lines: self.lines,
            can_create: refusal.is_none(),
            note: refusal.or(Some(TextStyle::Hint.of(note))),
        })
    }
}
