//! A formula that is filled down a column becomes the column's own, if it gives the values that were stored.

use std::collections::{BTreeMap, HashMap};

use prumo_formula::{Value, name};
use prumo_model::{
    Content, DecimalMark, Draft, Entry, Fields, Id, Json, Kind, ModelError, Project, json_number,
};
use prumo_words::{counted, excerpt};

use super::load::Page;
use super::lookup::Imported;
use super::translate::{Address, Reference, translate};
use crate::file::ImportFile;
use crate::frame::Frame;
use crate::sheet::{Cell, Form, column_letters};
use crate::table::{Merged, MergedColumn};
use crate::{ImportError, ImportReport, constants};

/// The numbers that formulas fix with `$`, each with its label. They become constants.
pub(super) type Inputs = HashMap<Address, (String, f64)>;

/// Beyond this, a formula that reads another is not translated, and its column keeps its values.
const MOST_INPUTS: usize = 300;

pub(super) fn inputs(pages: &[Page], chosen: impl Iterator<Item = usize>) -> Inputs {
    let mut inputs = Inputs::new();
    for page in chosen.map(|at| &pages[at]) {
        for formula in page.formulas.values().filter(|it| it.contains('$')) {
            translate(formula, &mut |reference| {
                if let Reference::Cell(address) = reference
                    && inputs.len() < MOST_INPUTS
                {
                    let address = on(page, address);
                    inputs.extend(input(pages, &address).map(|it| (address, it)));
                }
                Some(String::new())
            });
        }
    }
    inputs
}

fn on(page: &Page, address: Address) -> Address {
    Address { sheet: address.sheet.or_else(|| Some(page.title.clone())), ..address }
}

fn input(pages: &[Page], Address { sheet, row, column }: &Address) -> Option<(String, f64)> {
    let page = pages.iter().find(|it| Some(&it.title) == sheet.as_ref())?;
    let lines = &page.sheet.lines;
    let cell = |row: usize, column: usize| {
        Some(lines[lines.binary_search_by_key(&row, |it| it.number).ok()?].cell(column))
    };
    let value = cell(*row, *column).filter(|it| it.is_stored_number())?.number(DecimalMark::Point)?;
    let beside = [column.checked_sub(1).and_then(|left| cell(*row, left)), cell(row - 1, *column)];
    let label = beside
        .into_iter()
        .flatten()
        .find(|it| it.text.starts_with(char::is_alphabetic) && it.text.len() < 60);
    let label = label
        .map_or_else(|| format!("{} {}{row}", page.title, column_letters(*column)), |it| it.text.to_string());
    Some((name::from_label(&label), value))
}

struct Candidate<'a> {
    column: &'a MergedColumn,
    formula: String,
    /// The indexes of the lines that have it. The others keep their values, typed over it.
    lines: Vec<usize>,
}

struct Translator<'a> {
    page: &'a Page,
    frame: &'a Frame<'a>,
    merged: &'a Merged,
    table: String,
    sheets: &'a [Imported<'a>],
    content: Content,
    inputs: &'a Inputs,
    /// The name of the constant for each input.
    constants: HashMap<&'a Address, String>,
}

pub(super) fn adopt(
    draft: &mut Draft<'_>,
    &Imported { page, frame, merged, .. }: &Imported<'_>,
    sheets: &[Imported<'_>],
    inputs: &Inputs,
    source: &ImportFile<'_>,
    report: &mut ImportReport,
) -> Result<(), ImportError> {
    if page.formulas.is_empty() {
        return Ok(());
    }
    let table = draft.content().name_of(merged.table).unwrap_or_default().to_owned();
    let (content, constants) = (draft.content().clone(), name_inputs(draft, inputs, merged));
    let translator = Translator { page, frame, merged, table, sheets, content, inputs, constants };
    let mut candidates = Vec::new();
    let mut keep_values = |column: &MergedColumn, why: &str| {
        let mut formulas = (0..frame.lines.len()).filter_map(|line| translator.formula(column, line));
        if let Some(first) = formulas.next() {
            let (count, first) = (counted(1 + formulas.count(), "formula"), excerpt(&format!("={first}")));
            report
                .notes
                .push(format!("{} has the values of {count}, such as {first}, since {why}.", column.name));
        }
    };
    for column in merged.columns.iter().filter(|it| it.is_new_value) {
        match translator.candidate(column) {
            Ok(candidate) => candidates.push(candidate),
            Err(why) => keep_values(column, why),
        }
    }
    let verdicts = translator.try_out(draft, &candidates)?;
    let (sound, unsound): (Vec<_>, Vec<_>) =
        candidates.iter().zip(verdicts).partition(|(_, is_sound)| *is_sound);
    unsound.iter().for_each(|(it, _)| keep_values(it.column, "Prumo would compute other values"));

    for (name, value) in translator.used(sound.iter().map(|(it, _)| *it)) {
        if draft.content().named(name).is_none() {
            constants::store(draft, name, &Entry::Number(value), report)?;
        }
    }
    for (Candidate { column, formula, lines }, _) in sound {
        draft.set(column.id, "formula", formula.as_str())?;
        for line in lines {
            let row = draft.content().holder(Kind::Row, merged.table, &merged.keys[*line]);
            draft.set(row.ok_or(ModelError::Missing(merged.table))?, &column.id.to_string(), Json::Null)?;
        }
        let typed = frame.lines.len() - lines.len();
        let except = if typed > 0 {
            format!(", with {} typed over it", counted(typed, "value"))
        } else {
            String::new()
        };
        report.notes.push(format!("{} is computed as {formula}{except}.", column.name));
        if let Some(shown) = source.interpretation().columns.iter_mut().find(|it| it.name == column.name) {
            shown.formula = Some(formula.clone());
        }
    }
    Ok(())
}

/// A constant that has the name and the value already is the same input, met on another sheet.
fn name_inputs<'a>(draft: &Draft<'_>, inputs: &'a Inputs, merged: &Merged) -> HashMap<&'a Address, String> {
    let mut sorted: Vec<_> = inputs.iter().collect();
    sorted.sort_by_key(|(it, _)| (&it.sheet, it.row, it.column));
    let mut names = HashMap::new();
    for (address, (label, value)) in sorted {
        let content = draft.content();
        let is_same = |id| content.constant(id).is_some_and(|it| it.value == Entry::Number(*value));
        let is_taken = |name: &str| {
            content.named(name).is_some_and(|it| !is_same(it.id()))
                || names
                    .values()
                    .chain(merged.columns.iter().map(|it| &it.name))
                    .any(|it| name::same(it, name))
        };
        let name = name::unused(label, is_taken);
        names.insert(address, name);
    }
    names
}

impl<'a> Translator<'a> {
    fn formula(&self, column: &MergedColumn, line: usize) -> Option<&'a String> {
        self.page.formulas.get(&(self.frame.lines[line].number, self.frame.left + column.index))
    }

    fn candidate(&self, column: &'a MergedColumn) -> Result<Candidate<'a>, &'static str> {
        let count = self.frame.lines.len();
        let mut lines_of: BTreeMap<Option<String>, Vec<usize>> = BTreeMap::new();
        for (line, formula) in (0..count).filter_map(|line| Some((line, self.formula(column, line)?))) {
            lines_of.entry(translate(formula, &mut |it| self.resolve(it, line))).or_default().push(line);
        }
        let (formula, lines) =
            lines_of.into_iter().max_by_key(|(_, lines)| lines.len()).ok_or("there are none")?;
        let formula = formula.ok_or("Prumo cannot translate them")?;
        let cell = |line: usize| -> &Cell<'_> { self.frame.lines[line].cell(column.index) };
        if lines.iter().any(|line| cell(*line).form == Form::Unknown) {
            return Err("not all of them have a stored value to check against");
        }
        // A blank cell among them would get a value that it did not have.
        let is_filled_down = 2 * lines.len() > count
            && (0..count).all(|line| !cell(line).is_blank() && !cell(line).is_placeholder());
        if is_filled_down {
            Ok(Candidate { column, formula, lines })
        } else {
            Err("it is not one formula filled down")
        }
    }

    fn resolve(&self, reference: Reference<'_>, line: usize) -> Option<String> {
        let Self { frame, merged, .. } = self;
        let named = |index: usize| {
            merged.columns.iter().find(|it| it.index == index).map(|it| name::quote(&it.name).into_owned())
        };
        let column = |at: usize| named(at.checked_sub(frame.left)?);
        let is_here = |it: &Address| it.sheet.as_ref().is_none_or(|sheet| *sheet == self.page.title);
        let is_on = |it: &Address, line: usize| is_here(it) && frame.lines[line].number == it.row;
        match reference {
            Reference::Lookup(lookup) => lookup.text(&self.content, self.page, self.sheets),
            Reference::Heading(heading) => named(frame.headings.iter().position(|it| it.text == heading)?),
            Reference::Cell(it) if is_on(&it, line) && column(it.column).is_some() => column(it.column),
            Reference::Cell(it) if line > 0 && is_on(&it, line - 1) && column(it.column).is_some() => {
                Some(format!("prev({}, 0)", column(it.column)?))
            }
            Reference::Cell(it) => {
                let row = frame
                    .lines
                    .binary_search_by_key(&it.row, |line| line.number)
                    .ok()
                    .filter(|_| is_here(&it));
                match row.zip(column(it.column)) {
                    Some((row, column)) => Some(format!(
                        "{}[{}].{column}",
                        name::quote(&self.table),
                        name::quote_text(&merged.keys[row])
                    )),
                    None => Some(name::quote(self.constants.get(&on(self.page, it))?).into_owned()),
                }
            }
            Reference::Cells(first, last) if is_on(&first, line) && is_on(&last, line) => {
                Some((first.column..=last.column).map(column).collect::<Option<Vec<_>>>()?.join(", "))
            }
            Reference::Cells(first, last) => {
                let is_whole =
                    first.column == last.column && is_on(&first, 0) && is_on(&last, frame.lines.len() - 1);
                Some(format!(
                    "[r.{} for r in {}]",
                    column(first.column).filter(|_| is_whole)?,
                    name::quote(&self.table)
                ))
            }
        }
    }

    /// The constants that these formulas name.
    fn used<'c>(&self, candidates: impl Iterator<Item = &'c Candidate<'c>>) -> BTreeMap<&str, f64> {
        let mut used = BTreeMap::new();
        for Candidate { column, lines, .. } in candidates {
            translate(self.formula(column, lines[0]).map_or("", String::as_str), &mut |reference| {
                let address =
                    if let Reference::Cell(it) = &reference { Some(on(self.page, it.clone())) } else { None };
                let text = self.resolve(reference, lines[0])?;
                let known =
                    address.and_then(|it| Some((self.constants.get(&it)?.as_str(), self.inputs.get(&it)?.1)));
                used.extend(known.filter(|(name, _)| name::quote(name) == text));
                Some(text)
            });
        }
        used
    }

    /// Computes each formula in a spare column of a copy of the project, beside the stored values.
    fn try_out(&self, draft: &Draft<'_>, candidates: &[Candidate<'_>]) -> Result<Vec<bool>, ImportError> {
        if candidates.is_empty() {
            return Ok(Vec::new());
        }
        let (copy, id) = (Project::new(draft.content().clone()), self.merged.table);
        let mut trial = copy.draft();
        for (name, value) in
            self.used(candidates.iter()).into_iter().filter(|(name, _)| copy.named(name).is_none())
        {
            trial.add(
                Kind::Constant,
                Id::PROJECT,
                None,
                name,
                Fields::from_iter([("value".into(), json_number(value))]),
            )?;
        }
        let mut spares = Vec::new();
        for candidate in candidates {
            let mut fields = Fields::from_iter([("formula".into(), candidate.formula.as_str().into())]);
            fields.insert("type".into(), copy.value(candidate.column.id, "type")?);
            spares.push(trial.add(
                Kind::Column,
                id,
                None,
                &trial.free_name(Kind::Column, id, "spare"),
                fields,
            )?);
        }
        let project = trial.finish().project;
        let table = project.table(id).ok_or(ModelError::Missing(id))?;
        let agrees = |(candidate, spare): (&Candidate<'_>, Id)| {
            let (stored, computed) = (project.cells(table, candidate.column.id), project.cells(table, spare));
            let rows = candidate.lines.iter().filter_map(|line| table.row_keyed(&self.merged.keys[*line]));
            rows.into_iter().all(|row| match (stored(row), computed(row)) {
                (Ok(Value::Number(a)), Ok(Value::Number(b))) => (a - b).abs() <= 1e-12 * a.abs().max(1.0),
                (Ok(a), Ok(b)) => a == b,
                _ => false,
            })
        };
        Ok(candidates.iter().zip(spares).map(agrees).collect())
    }
}
