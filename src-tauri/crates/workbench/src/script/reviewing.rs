//! Snapshots, variants, comments and reports, by name.

use std::path::Path;

use prumo_merge::with_names_of;
use prumo_model::{Fields, Id, Kind, Slot, Typing, Variant};

use super::changing::{pair, vet};
use crate::api::{Approval, ById, Failure, Input, Restorable, Version};
use crate::editing::{Done, changes_label};
use crate::review::typed_overrides;
use crate::{Answer, Workbench};

impl Workbench {
    fn aside(&self, kind: Kind, name: &str) -> Answer<Id> {
        Ok(self.state()?.project.require_aside(kind, name)?)
    }

    pub fn remove_snapshot(&self, name: &str) -> Answer<()> {
        self.remove_aside(Kind::Snapshot, name)
    }

    pub fn remove_variant(&self, name: &str) -> Answer<()> {
        self.remove_aside(Kind::Variant, name)
    }

    fn remove_aside(&self, kind: Kind, name: &str) -> Answer<()> {
        self.remove(vec![self.aside(kind, name)?.to_string()]).map(drop)
    }

    /// Each part is a thing, a row, a column or a REF. It gives warnings.
    pub fn restore_named(&self, name: &str, parts: &[String]) -> Answer<Vec<String>> {
        let from = Version::Snapshot { id: self.aside(Kind::Snapshot, name)?.to_string() };
        let (old, now) = (self.project_of(&from)?, self.project_of(&Version::Stored)?);
        // It has what was deleted since, under what its table is called today.
        let renamed = with_names_of(&old, &now, &|_| false)?;
        let part = |path: &String| match old
            .id_at(path)
            .or_else(|_| renamed.id_at(path))
            .or_else(|_| now.id_at(path))
        {
            Ok(id) => Ok(Restorable { id: id.to_string(), field: None }),
            Err(_) => (old.slot(path).or_else(|_| renamed.slot(path)))
                .map(|Slot { id, field }| Restorable { id: id.to_string(), field: Some(field) }),
        };
        Ok(self.restore(from, parts.iter().map(part).collect::<Result<_, _>>()?)?.notes)
    }

    pub fn mark_snapshot(&self, name: &str, approval: Approval, reviewer: &str) -> Answer<()> {
        let id = self.aside(Kind::Snapshot, name)?;
        let mark = |draft: &mut prumo_model::Draft<'_>| {
            draft.set(id, "approval", approval.name())?;
            draft.set(id, "reviewer", reviewer)?;
            Ok(Done::labelled(changes_label(draft, &[Slot::new(id, "approval")])))
        };
        self.edit(mark).map(drop)
    }

    /// Makes the variant if it is new, and gives it `REF=VALUE`s, or takes `unset` out of it.
    pub fn set_in_variant(
        &self,
        name: &str,
        assignments: &[String],
        unset: &[String],
        note: Option<&str>,
    ) -> Answer<Vec<String>> {
        let edited = self.edit(|draft| {
            let (project, mut notes) = (draft.base(), Vec::new());
            let known = project.require_aside(Kind::Variant, name);
            let id = known.or_else(|_| draft.add(Kind::Variant, Id::PROJECT, None, name, Fields::new()))?;
            note.map_or(Ok(()), |note| draft.set(id, "note", note))?;
            unset.iter().try_for_each(|reference| draft.set_override(id, &project.slot(reference)?, None))?;
            let mut tried = Vec::new();
            for assignment in assignments {
                let (reference, Input::Text(text)) = pair(assignment)? else { continue };
                let variant: &Variant =
                    draft.content().variant(id).ok_or_else(|| Failure::internal("a variant is gone"))?;
                let slot = project.slot(reference)?;
                let (overrides, after) = typed_overrides(project, variant, &slot, &text, Typing::Script)?;
                overrides
                    .into_iter()
                    .try_for_each(|(slot, value)| draft.set_override(id, &slot, Some(value)))?;
                tried.push(slot);
                if tried.len() == assignments.len() {
                    notes = vet(project, &after, &tried)?;
                }
            }
            Ok(Done { notes, ..Done::labelled(format!("Change the variant {name}")) })
        });
        Ok(edited?.notes)
    }

    pub fn apply_named_variant(&self, name: &str) -> Answer<Vec<String>> {
        Ok(self.apply_variant(ById { id: self.aside(Kind::Variant, name)?.to_string() })?.notes)
    }

    /// On a thing, a row or a column, or else on a snapshot.
    pub fn comment_on(&self, path: &str, author: &str, text: &str) -> Answer<()> {
        let about = self
            .state()?
            .project
            .id_at(path)
            .or_else(|error| self.aside(Kind::Snapshot, path).map_err(|_| error))?;
        self.add_comment(about.to_string(), author.to_owned(), text.to_owned()).map(drop)
    }

    /// Without `against`, a what-if is compared with the stored project, and that with its latest snapshot.
    pub fn report_named(
        &self,
        path: &Path,
        against: Option<&str>,
        variant: Option<&str>,
        what_if: &[String],
        runs_factor: u32,
    ) -> Answer<()> {
        let mut of =
            variant.map_or(Ok(Version::Current), |name| self.version_named(&format!("variant:{name}")))?;
        let latest = self
            .state()?
            .project
            .snapshots()
            .next_back()
            .map(|it| Version::Snapshot { id: it.id.to_string() });
        let against = match against {
            Some(name) => Some(self.version_named(name)?),
            None if variant.is_some() || !what_if.is_empty() => Some(Version::Stored),
            None => latest,
        };
        if !what_if.is_empty() {
            match variant {
                Some(name) => drop(self.try_variant(name)?),
                None => drop(self.start_trial(true, None)?),
            }
            self.set_references(what_if)?;
            of = Version::Current;
        }
        self.report(path.to_string_lossy().into_owned(), of, against, runs_factor)
    }
}
