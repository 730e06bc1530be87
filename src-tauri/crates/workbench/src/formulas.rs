//! What the formula editor asks as the designer types.

use prumo_formula::{Offer, OfferKind, Program, Span, Value, Workspace, highlight, name};
use prumo_model::{Id, Outcome, Project, Thing};
use prumo_present::Shown;
use prumo_present::show::shown;
use serde::Serialize;
use ts_rs::TS;

use crate::{Answer, Workbench};

const SAMPLES: usize = 4;

/// A table can have a hundred thousand rows to offer.
const COMPLETIONS: usize = 500;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Inspection {
    pub tokens: Vec<Token>,
    pub diagnostics: Vec<Diagnostic>,
    /// What it gives: one value, or those of the first rows or levels. Nothing for a rule with parameters.
    pub preview: Vec<Sample>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Sample {
    /// "wolf", "Level 1", or empty.
    pub label: String,
    pub value: Shown,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Token {
    pub from: u32,
    pub to: u32,
    /// "number", "text", "keyword", "function", "name", "operator" or "comment".
    pub kind: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Diagnostic {
    pub from: u32,
    pub to: u32,
    pub is_error: bool,
    pub message: String,
    /// Text that would mend it, in place of `from..to`.
    pub replacement: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Completions {
    /// Where the word being typed begins. The options are not narrowed to it.
    pub from: u32,
    pub options: Vec<Completion>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Completion {
    pub label: String,
    pub insert: String,
    /// "column", "constant", "table", "row", "curve", "setting", "rule", "step" or "function".
    pub kind: String,
    /// A signature, such as "(x, low, high)".
    pub detail: String,
    pub help: String,
    pub example: Option<FormulaExample>,
}

/// Of a function or of an engine's rule. The manual has the same ones.
#[derive(Clone, Debug, Serialize, TS)]
pub struct FormulaExample {
    pub formula: String,
    /// What it comes to, in a sentence or two.
    pub outcome: String,
}

/// Editors count UTF-16 units, and formulas count bytes.
struct Offsets(Vec<u32>);

impl Offsets {
    fn of(text: &str) -> Self {
        let mut units = 0;
        let per_byte = text.chars().flat_map(|c| {
            let here = units;
            units += c.len_utf16() as u32;
            std::iter::repeat_n(here, c.len_utf8())
        });
        Self(per_byte.chain([text.encode_utf16().count() as u32]).collect())
    }

    fn units(&self, byte: usize) -> u32 {
        self.0[byte.min(self.0.len() - 1)]
    }

    fn range(&self, span: Span) -> (u32, u32) {
        (self.units(span.range().start), self.units(span.range().end))
    }

    fn byte(&self, units: u32) -> usize {
        self.0.partition_point(|at| *at < units).min(self.0.len() - 1)
    }
}

impl Workbench {
    /// `owner` is whose formula it is: a column, a curve, a rule, a constant or a target; or the table, for a
    /// column that is not made yet. Without one, it stands alone, as a target's does. With `is_filter`, it is a
    /// condition on the rows of the owner's table.
    pub fn inspect(
        &self,
        owner: Option<String>,
        is_filter: Option<bool>,
        text: String,
    ) -> Answer<Inspection> {
        // A simulation is not run for each key that is typed.
        let state = self.state()?;
        let project = &state.recalled();
        let owner = owner.map(|id| id.parse()).transpose()?;
        let offsets = Offsets::of(&text);
        let diagnostic = |span: Option<Span>, is_error, message, replacement| {
            let (from, to) = span.map_or((0, offsets.units(text.len())), |span| offsets.range(span));
            Diagnostic { from, to, is_error, message, replacement }
        };
        let compiled = match owner.filter(|_| is_filter == Some(true)) {
            Some(owner) => project.compile_filter(owner, &text),
            None => project.compile(owner, &text),
        };
        let mut samples =
            compiled.program.as_ref().map(|program| try_out(project, owner, program)).unwrap_or_default();
        // A target's own formula shows what its verdict rests on, which may have been run longer.
        if let Some(target) = owner.and_then(|id| project.target(id)).filter(|it| it.formula.text == text) {
            let verdict = state.verdicts.of(project, target);
            for (label, value) in &mut samples {
                let is_row = |(row, _): &&(Id, _)| project.name_of(*row) == Some(label.as_str());
                let own = verdict
                    .rows
                    .as_ref()
                    .map_or(Some(&verdict), |rows| rows.all.iter().find(is_row).map(|it| &it.1));
                own.filter(|it| it.effort > 1.0).into_iter().for_each(|it| value.clone_from(&it.value));
            }
        }
        // A formula that fails for only some rows is shown failing in its preview.
        let always_fails = samples.iter().all(|(_, value)| {
            value.as_ref().is_err_and(|error| !error.is_never() && !error.is_unsimulated())
        });
        let run_error = samples.first().filter(|_| always_fails).and_then(|(_, value)| value.as_ref().err());
        let misspelt = owner.and_then(|owner| project.misspelt_member(owner, &compiled));
        let error = compiled
            .program
            .as_ref()
            .err()
            .or(misspelt.as_ref())
            .or(run_error)
            .filter(|_| !text.trim().is_empty());
        let error =
            error.map(|it| diagnostic(it.span(), true, it.to_string(), it.suggestion().map(str::to_owned)));
        let warnings = compiled
            .warnings
            .iter()
            .map(|it| diagnostic(Some(it.span), false, it.message.clone(), it.replacement.clone()));
        let token = |(span, class): (Span, prumo_formula::TokenClass)| {
            let (from, to) = offsets.range(span);
            Token { from, to, kind: format!("{class:?}").to_lowercase() }
        };
        Ok(Inspection {
            tokens: highlight(&text).into_iter().map(token).collect(),
            diagnostics: error.into_iter().chain(warnings).collect(),
            preview: samples
                .iter()
                .map(|(label, value)| Sample { label: label.clone(), value: shown(project, value) })
                .collect(),
        })
    }

    /// The cursor counts UTF-16 units, as an editor does, and so do all offsets in the answers.
    pub fn complete(&self, owner: Option<String>, text: String, cursor: u32) -> Answer<Completions> {
        let project = &self.state()?.project;
        let offsets = Offsets::of(&text);
        let cursor = offsets.byte(cursor);
        let owner = owner.map(|id| id.parse()).transpose()?;
        let mut found = project.offers_at(owner, &text, cursor);
        crate::scenarios::add_offers(project, owner, &text, &mut found);
        if found.offers.len() > COMPLETIONS {
            let typed = name::fold(text.get(found.from..cursor).unwrap_or_default());
            found.offers.retain(|offer| name::fold(&offer.name).contains(typed.as_ref()));
        }
        let completion = |Offer { name, kind, detail, help, example }| Completion {
            insert: if found.after_dot || kind == OfferKind::Function {
                name::quote_member(&name)
            } else {
                name::quote(&name)
            }
            .into_owned(),
            kind: format!("{kind:?}").to_lowercase(),
            label: name,
            detail,
            help,
            example: example.map(|it| FormulaExample {
                formula: it.formula.into(),
                outcome: format!("Gives {}. {}", it.result, it.given).trim_end().to_owned(),
            }),
        };
        let options = found.offers.iter().take(COMPLETIONS).cloned().map(completion).collect();
        Ok(Completions { from: offsets.units(found.from), options })
    }
}

/// Runs a formula for the first rows or levels of its owner, or else once.
pub(crate) fn try_out(project: &Project, owner: Option<Id>, program: &Program) -> Vec<(String, Outcome)> {
    let mut workspace = Workspace::default();
    let mut run = |row, arguments: &[Value]| program.run(project, row, arguments, &mut workspace);
    let table = owner.and_then(|id| project.table(id).or_else(|| project.table_of(id)));
    let table = table.or_else(|| project.table(project.chart(owner?)?.table?));
    let table = table.or_else(|| project.table(project.target(owner?)?.table?));
    let table = table.or_else(|| crate::searches::table_of_home(project, owner?));
    match (table, owner.and_then(|id| project.thing(id))) {
        (Some(table), _) if owner.and_then(|id| table.column(id)).is_some_and(|it| it.is_callable()) => {
            Vec::new()
        }
        (Some(table), _) => table
            .rows()
            .take(SAMPLES)
            .map(|row| (row.key.to_string(), run(project.formula_row(table, row), &[])))
            .collect(),
        (_, Some(Thing::Curve(curve))) => {
            let mut levels: Vec<u32> = curve.levels().take(SAMPLES - 1).chain([curve.end_level]).collect();
            levels.dedup();
            levels
                .into_iter()
                .map(|level| (format!("Level {level}"), run(None, &[Value::Number(level.into())])))
                .collect()
        }
        _ if program.has_parameters() => Vec::new(),
        _ => vec![(String::new(), run(None, &[]))],
    }
}
