use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};

use prumo_merge::{ChangeKind, TypedChange, changes, field_text, row_text};
use prumo_model::{Content, Json, Kind, Record};
use prumo_words::shorten;

use crate::api::{ChangeLine, TargetView};
use crate::{Answer, Workbench};

/// In letters. A table that came from another editor keeps a whole file in one field.
const LONGEST_VALUE: usize = 2000;

#[derive(Clone, Debug)]
pub struct Diff {
    pub changes: Vec<DiffLine>,
    /// Each before and after. One that was added or removed lacks a side.
    pub targets: Vec<(Option<TargetView>, Option<TargetView>)>,
}

#[derive(Clone, Debug)]
pub struct DiffLine {
    pub words: ChangeLine,
    /// Such as `row` or `curve`.
    pub of: &'static str,
    pub old: Json,
    pub new: Json,
}

pub(super) fn line(old: &Content, new: &Content, change: &TypedChange) -> ChangeLine {
    let holds = |content: &Content, id| match (id, change.of) {
        (None, _) => String::new(),
        (Some(id), Kind::Row) => row_text(content, id),
        (Some(id), kind) => {
            match [field_text(content, id, "value"), field_text(content, id, "formula")].concat() {
                text if text.is_empty() => kind.to_string(),
                text => format!("{kind}: {text}"),
            }
        }
    };
    let whole = || (holds(old, change.old_id), holds(new, change.new_id));
    let (before, after) = (change.old.text.clone(), change.new.text.clone());
    let (word, (old, new)) = match change.kind {
        ChangeKind::Added => ("added", whole()),
        ChangeKind::Removed => ("removed", whole()),
        ChangeKind::Changed => ("changed", (before, after)),
        ChangeKind::Renamed => ("renamed", (before, after)),
        ChangeKind::Moved => ("moved", (format!("place {before}"), format!("place {after}"))),
    };
    let (old, new) = (shorten(&old, LONGEST_VALUE), shorten(&new, LONGEST_VALUE));
    ChangeLine { change: word.to_owned(), place: change.place.label.clone(), old, new }
}

impl Workbench {
    /// From the project that `earlier` has open to this one.
    pub fn diff(&self, earlier: &Self) -> Answer<Diff> {
        let (old, new) = (&earlier.state()?.project, &self.state()?.project);
        let describe = |change: TypedChange| {
            let words = line(old, new, &change);
            let plain = |value: &Json, text: &str| match value {
                Json::Null | Json::Bool(_) | Json::Number(_) => value.clone(),
                _ => text.into(),
            };
            let (old, new) = (plain(&change.old.value, &words.old), plain(&change.new.value, &words.new));
            DiffLine { words, of: change.of.name(), old, new }
        };
        let (mut before, after) = (earlier.check(&[], false)?.targets, self.check(&[], false)?.targets);
        let mut targets = Vec::new();
        for target in &after {
            let is_namesake =
                |it: &TargetView| it.name == target.name && after.iter().all(|new| new.id != it.id);
            let at = before
                .iter()
                .position(|it| it.id == target.id)
                .or_else(|| before.iter().position(is_namesake));
            targets.push((at.map(|at| before.remove(at)), Some(target.clone())));
        }
        targets.extend(before.into_iter().map(|removed| (Some(removed), None)));
        Ok(Diff { changes: changes(old, new).into_iter().map(describe).collect(), targets })
    }

    /// A line for each typed-in value, which says where it is, for tools that compare lines.
    pub fn as_lines(&self) -> Answer<String> {
        let (project, mut lines) = (&self.state()?.project, String::new());
        let is_shown = |record: &Record| record.kind != Kind::SnapshotPart;
        for Record { id, kind, fields, .. } in project.records().filter(is_shown) {
            writeln!(lines, "{kind} {}", project.place(id).map(|place| place.label).unwrap_or_default()).ok();
            let is_told = |field: &&String| {
                !matches!(field.as_str(), "position" | "parts") && (*field != "name" || kind == Kind::Project)
            };
            for field in fields.keys().filter(is_told) {
                let text = field_text(project, id, field).replace('\n', "\n        ");
                write!(lines, "    {} = {}", project.reference(id, field), shorten(&text, LONGEST_VALUE))
                    .ok();
                // So that a change in the part that is cut off still shows.
                if text.chars().count() > LONGEST_VALUE {
                    let mut hasher = DefaultHasher::new();
                    text.hash(&mut hasher);
                    write!(lines, " ({:x})", hasher.finish()).ok();
                }
                lines.push('\n');
            }
        }
        Ok(lines)
    }
}
