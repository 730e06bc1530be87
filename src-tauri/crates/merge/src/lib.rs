//! What differs between two versions of a project, and the merge of three. It does no I/O.

mod changes;
mod merge;

pub use changes::{ChangeKind, Shown, TypedChange, changes, field_text, row_text};
pub use merge::{
    Base, Conflict, ConflictKind, Merged, Side, edits_between, merge, merge_watched, with_names_of,
};
