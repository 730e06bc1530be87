//! Snapshots and comments.

use prumo_model::{Approval, Comment, Project, Snapshot};
use serde::Serialize;
use ts_rs::TS;

use crate::{Place, show};

#[derive(Clone, Debug, Serialize, TS)]
pub struct SnapshotView {
    pub id: String,
    pub name: String,
    pub note: String,
    /// Seconds since 1970.
    pub time: Option<f64>,
    pub approval: Approval,
    pub reviewer: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CommentView {
    pub id: String,
    /// The id of the thing, row or snapshot.
    pub about: String,
    /// Null if that was deleted.
    pub place: Option<Place>,
    pub author: String,
    pub text: String,
    pub time: Option<f64>,
    pub resolved: bool,
}

pub fn snapshot_views(project: &Project) -> Vec<SnapshotView> {
    let view = |it: &Snapshot| SnapshotView {
        id: it.id.to_string(),
        name: it.name.clone(),
        note: it.note.clone(),
        time: it.time,
        approval: it.approval,
        reviewer: it.reviewer.clone(),
    };
    project.snapshots().map(view).collect()
}

pub fn comment_views(project: &Project) -> Vec<CommentView> {
    let view = |it: &Comment| CommentView {
        id: it.id.to_string(),
        about: it.about.to_string(),
        place: project.place(it.about).map(|place| show::place(project, place)),
        author: it.author.clone(),
        text: it.text.clone(),
        time: it.time,
        resolved: it.resolved,
    };
    project.comments().map(view).collect()
}
