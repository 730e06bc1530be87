//! Workbooks for the tests, and a project that they are imported into.

use prumo_exchange::{ImportOptions, ImportReport, WorkbookPreview, import_watched};
use prumo_model::{Json, Project, Typing};
use rust_xlsxwriter::{Formula, Workbook, Worksheet};

/// A cell such as `["=B2*2", 80]` is a formula with its stored value. One such as `"=B2*2"` has none.
pub fn sheet(rows: Json) -> Worksheet {
    let mut sheet = Worksheet::new();
    sheet.set_formula_result_default("");
    for (row, cells) in (0..).zip(rows.as_array().unwrap()) {
        for (column, cell) in (0..).zip(cells.as_array().unwrap()) {
            match cell {
                Json::Number(it) => sheet.write(row, column, it.as_f64()),
                Json::Array(it) => {
                    let stored = it[1].as_str().map_or_else(|| it[1].to_string(), str::to_owned);
                    sheet.write(row, column, Formula::new(it[0].as_str().unwrap()).set_result(stored))
                }
                Json::String(it) if it.starts_with('=') => sheet.write(row, column, Formula::new(it)),
                it => sheet.write(row, column, it.as_str().unwrap()),
            }
            .unwrap();
        }
    }
    sheet
}

pub fn book(sheets: impl IntoIterator<Item = Worksheet>) -> Vec<u8> {
    let mut book = Workbook::new();
    sheets.into_iter().for_each(|sheet| book.push_worksheet(sheet));
    book.save_to_buffer().unwrap()
}

/// From an object of sheets by title.
pub fn titled(sheets: Json) -> Vec<u8> {
    book(sheets.as_object().unwrap().iter().map(|(title, rows)| {
        let mut sheet = sheet(rows.clone());
        sheet.set_name(title).unwrap();
        sheet
    }))
}

#[derive(Default)]
pub struct Game {
    pub project: Project,
    pub report: ImportReport,
    pub preview: WorkbookPreview,
}

impl Game {
    pub fn of(sheets: Json) -> Self {
        let mut game = Self::default();
        game.import(sheets);
        game
    }

    pub fn import(&mut self, sheets: Json) {
        self.import_file("game.xlsx", &titled(sheets), ImportOptions::default());
    }

    pub fn import_file(&mut self, name: &str, bytes: &[u8], options: ImportOptions) {
        let (mut draft, options) = (self.project.draft(), ImportOptions { maps_cells: true, ..options });
        let (interpretation, report) = import_watched(&mut draft, name, bytes, &options, &|_, _| true);
        (self.report, self.preview) = (report.unwrap(), interpretation.workbook.unwrap_or_default());
        self.project = draft.finish().project;
    }

    /// Types into a REF, or into what the last import made of an address.
    pub fn set(&mut self, place: &str, text: &str) {
        let (slot, mut draft) = (self.project.slot(&self.reference(place)).unwrap(), self.project.draft());
        draft.enter(slot.id, &slot.field, text, Typing::Script).unwrap();
        prumo_exchange::remember_renames(&mut draft).unwrap();
        self.project = draft.finish().project;
    }

    pub fn reference(&self, place: &str) -> String {
        let cells = &self.report.map.as_ref().unwrap().cells;
        cells.get(place).and_then(Json::as_str).unwrap_or(place).to_owned()
    }

    /// The value of a formula or of an address, or else its error.
    pub fn value(&self, formula: &str) -> String {
        let value = self.project.evaluate(&self.reference(formula));
        value.map_or_else(|error| error.to_string(), |it| it.words(&self.project))
    }

    pub fn formula(&self, reference: &str) -> String {
        let slot = self.project.slot(reference).unwrap();
        self.project.value(slot.id, &slot.field).unwrap()["text"].as_str().unwrap_or_default().to_owned()
    }

    pub fn names(&self) -> String {
        self.project.things().map(|it| it.name()).collect::<Vec<_>>().join(" ")
    }

    pub fn notes(&self) -> String {
        self.report.notes.for_command_line().join("\n")
    }
}
