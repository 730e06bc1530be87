//! Keeps a bare name from passing to something else of that name when what it meant goes away.
//!
//! A column hides a constant, and a rule hides a built-in. If the inner one goes, the formula would still compile and
//! give a believable wrong number. So the name is qualified, as in `this.hp`, and fails with its cause.

use std::collections::HashSet;

use prumo_formula::{BareName, Context, Meaning, Scope, name, respell_bare_names};

use crate::{Content, Edit, Formula, Id, Project, Thing};

/// Rewrites the formulas that the edits left as they were, and adds the edits that this took.
pub(super) fn keep_meanings(before: &Project, content: &mut Content, edits: &mut Vec<Edit>) {
    let touched: HashSet<Id> = edits.iter().filter_map(loses_a_name).collect();
    if touched.is_empty() {
        return;
    }
    let mut updates = Vec::new();
    for (id, field, formula) in before.formulas() {
        let home = before.formula_home(id, &field);
        if !touched.contains(&home) && !formula.uses.iter().flatten().any(|(id, _)| touched.contains(id)) {
            continue;
        }
        let old = serde_json::json!(formula);
        if content.value(id, &field).ok().as_ref() != Some(&old) {
            continue;
        }
        let (site, context) =
            (Site { before, after: content, home }, before.catalog.field_context(before, id, &field));
        let text = respell_bare_names(&formula.text, context, before, |name| site.respelled(name));
        // A step with a parameter's new name would take its place. The old name is then left for the user to mend.
        let renamed = Context { parameters: parameters(content, home), ..context };
        let is_captured = site.renamed_parameters().next().is_some()
            && parameter_uses(&text, renamed, before) < parameter_uses(&formula.text, context, before);
        if text != formula.text && !is_captured {
            let new = serde_json::json!(Formula { text, ..formula.clone() });
            updates.push(Edit::Set { id, field, old, new });
        }
    }
    edits.extend(updates.into_iter().filter(|edit| content.apply(edit).is_ok()));
}

/// What was removed, or whose formulas see other names now.
fn loses_a_name(edit: &Edit) -> Option<Id> {
    match edit {
        Edit::Remove(record) => Some(record.id),
        Edit::Set { id, field, new, .. } => {
            let drops_parameter = field.starts_with("params.") && new.is_null();
            let names_pick = matches!(crate::Search::in_pick(field), Some((_, "name")));
            (drops_parameter || field == "table" || field == "parameters" || names_pick).then_some(*id)
        }
        _ => None,
    }
}

/// Where a formula stands, before the edits and after them.
struct Site<'a> {
    before: &'a Project,
    after: &'a Content,
    home: Id,
}

impl Site<'_> {
    fn respelled(&self, bare: &BareName<'_>) -> Option<String> {
        let Self { before, after, home } = *self;
        let is_lost = match bare.meaning {
            Meaning::Parameter => {
                let renamed = self.renamed_parameters().find(|(old, _)| name::same(old, bare.name));
                return renamed.map(|(_, new)| name::quote(new).into_owned());
            }
            Meaning::Setting => after.curve(home)?.setting_field(bare.name).is_none(),
            Meaning::In(Scope::Columns(table)) => {
                self.has_lost_column(before.catalog.node(table).thing(), bare.name)
            }
            Meaning::In(_) => after.thing(before.named(bare.name)?.id()).is_none(),
        };
        let is_in_project = after.named(bare.name).is_some();
        let (owner, is_taken) = match bare.meaning {
            Meaning::In(Scope::Project) => ("project".into(), bare.hides_built_in && !is_in_project),
            Meaning::In(_) => ("this".into(), is_in_project || bare.hides_built_in),
            _ => (name::quote(after.name_of(home)?), is_in_project || bare.hides_built_in),
        };
        let is_hidden = self.renamed_parameters().any(|(_, new)| name::same(new, bare.name));
        ((is_lost && is_taken) || is_hidden).then(|| format!("{owner}.{}", name::quote_member(bare.name)))
    }

    /// The column was deleted, or the formula moved to a table without one of that name.
    fn has_lost_column(&self, old_table: Id, wanted: &str) -> bool {
        let table = match self.after.thing(self.home) {
            Some(Thing::Chart(chart)) => chart.table,
            Some(Thing::Target(target)) => target.table,
            _ => Some(old_table),
        };
        let column = self.before.table(old_table).and_then(|table| table.column_named(wanted));
        table
            .and_then(|id| self.after.table(id))
            .is_none_or(|table| table.column_named(wanted).or_else(|| table.column(column?.id)).is_none())
    }

    /// A parameter has no id. It was renamed if a new name stands in its place in a list of the same length.
    fn renamed_parameters(&self) -> impl Iterator<Item = (&String, &String)> {
        let (old, new) = (parameters(self.before, self.home), parameters(self.after, self.home));
        let lacks = |list: &[String], wanted: &str| !list.iter().any(|it| name::same(it, wanted));
        old.iter()
            .zip(new)
            .filter(move |(was, is)| old.len() == new.len() && lacks(new, was) && lacks(old, is))
    }
}

fn parameters(content: &Content, id: Id) -> &[String] {
    let of_column = || Some(&content.table_of(id)?.column(id)?.parameters);
    let own = content.rule(id).map(|rule| &rule.parameters).or_else(of_column).map(Vec::as_slice);
    own.or_else(|| content.search(id).map(crate::Search::parameters)).unwrap_or_default()
}

fn parameter_uses(text: &str, context: Context<'_>, project: &Project) -> usize {
    let mut count = 0;
    respell_bare_names(text, context, project, |bare| {
        count += usize::from(bare.meaning == Meaning::Parameter);
        None
    });
    count
}
