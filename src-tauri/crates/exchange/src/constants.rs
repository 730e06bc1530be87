//! Named values that stand beside a file's tables, as in Prumo's own exports.

use prumo_formula::Arithmetic;
use prumo_model::{Draft, Entry, Kind};

use crate::{ImportError, ImportReport, ImportedItem};

/// Makes a constant or updates it. One with a formula keeps it.
pub(crate) fn store(
    draft: &mut Draft<'_>,
    name: &str,
    value: &Entry,
    report: &mut ImportReport,
) -> Result<(), ImportError> {
    let mut item = ImportedItem::open(draft, Kind::Constant, name)?;
    let before = draft.edit_count();
    if draft.content().constant(item.id).is_some_and(|it| it.value.formula().is_some()) {
        let is_same = match (draft.base().value_of(item.id), value) {
            (Ok(prumo_formula::Value::Number(ours)), Entry::Number(theirs)) => {
                Arithmetic::Paper.equal(ours, *theirs)
            }
            _ => true,
        };
        report
            .notes
            .extend((!is_same).then(|| format!("{name} keeps its formula. Ignored its value in the file.")));
    } else {
        draft.set(item.id, "value", value.to_json())?;
    }
    item.count(item.is_new, draft.edit_count() > before);
    report.items.push(item);
    Ok(())
}
