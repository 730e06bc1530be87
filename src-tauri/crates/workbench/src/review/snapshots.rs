//! Taking snapshots, going back to them, and a target's history across them.

use prumo_merge::with_names_of;
use prumo_model::{Fields, Id, Project};
use prumo_present::review::{Restorable, TargetHistory, Version, target_history};
use prumo_present::{ById, Failure, FailureCode};
use prumo_words::counted;

use crate::api::Edited;
use crate::editing::{Done, new_problems, warning};
use crate::{Answer, Workbench};

/// Whether restoring these parts gives something its old name back.
fn restores_name(old: &Project, parts: &[(Id, &Restorable)], id: Id) -> bool {
    let table = old.table_of(id);
    let key = table.filter(|it| it.row(id).is_some()).and_then(|it| it.key_column);
    parts.iter().any(|(part, Restorable { field, .. })| match field {
        Some(field) => {
            *part == id
                && (matches!(&**field, "name" | "labels") || key.is_some_and(|it| field.parse() == Ok(it)))
        }
        None => [Some(id), table.map(|it| it.id), key].contains(&Some(*part)),
    })
}

impl Workbench {
    pub fn take_snapshot(&self, name: String, note: String) -> Answer<Edited> {
        self.edit(|draft| {
            let fields =
                Fields::from_iter([("note".to_owned(), note.into()), ("time".to_owned(), super::now())]);
            let created = Some(draft.take_snapshot(&name, fields)?);
            Ok(Done { created, ..Done::labelled(format!("Take the snapshot {}", name.trim())) })
        })
    }

    /// With no parts, everything but the playtest data.
    pub fn restore(&self, from: Version, parts: Vec<Restorable>) -> Answer<Edited> {
        let from = self.resolve(&from)?;
        let old = &*from.state.project;
        let notes = self.commit(|project| {
            let (mut draft, mut whole) = (project.draft(), Vec::new());
            let wanted: Vec<(Id, &Restorable)> =
                parts.iter().map(|it| Ok((it.id.parse()?, it))).collect::<Answer<_>>()?;
            // A value that names a row or a label must mean the same one, whatever it is called now.
            let keeps = |id| restores_name(old, &wanted, id);
            let renamed = (!parts.is_empty()).then(|| with_names_of(old, project, &keeps)).transpose()?;
            let old = renamed.as_ref().unwrap_or(old);
            for &(id, part) in &wanted {
                match &part.field {
                    Some(field) => draft.set(id, field, old.value(id, field)?)?,
                    None if old.kind_of(id).or(project.kind_of(id))?.is_aside() => {
                        return Err(Failure::invalid("Only the content can be restored."));
                    }
                    None => whole.push(id),
                }
            }
            if parts.is_empty() { draft.restore_all(old) } else { draft.restore(old, &whole) }?;
            let label = match (parts.as_slice(), whole.as_slice()) {
                ([], _) => format!("Restore {}", from.name),
                ([_], [id]) => {
                    let place = old.place(*id).or_else(|| project.place(*id));
                    format!("Restore {} from {}", place.map(|it| it.label).unwrap_or_default(), from.name)
                }
                ([part], _) => {
                    let reference =
                        old.reference(part.id.parse()?, part.field.as_deref().unwrap_or_default());
                    format!("Restore {reference} from {}", from.name)
                }
                _ => format!("Restore {} from {}", counted(parts.len(), "part"), from.name),
            };
            let change = draft.finish();
            let notes = new_problems(project, &change.project).iter().map(warning).collect();
            Ok((label, change, notes))
        })?;
        self.edited(Done { notes, ..Done::default() })
    }

    /// In each snapshot that has it and can be read, oldest first, and then now.
    pub(crate) fn target_history(&self, ById { id }: ById) -> Answer<TargetHistory> {
        let (current, mut history) = (self.state()?, Vec::new());
        for snapshot in current.project.snapshots() {
            let targets = match self.targets_in(snapshot) {
                Err(failure) if failure.code == FailureCode::Invalid => continue,
                other => other?,
            };
            history
                .extend(targets.iter().find(|it| it.id == id).map(|it| (snapshot.name.clone(), it.clone())));
        }
        history.extend(
            self.judged(&current)?.into_iter().find(|it| it.id == id).map(|it| ("Now".to_owned(), it)),
        );
        Ok(target_history(&history))
    }
}
