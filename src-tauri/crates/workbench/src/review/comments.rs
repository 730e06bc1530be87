use prumo_model::{Comment, Fields, Project};

use crate::api::{AddComment, CommentView, Edited, Failure};
use crate::editing::Done;
use crate::{Answer, Workbench};
use prumo_present::show;

pub(super) fn views(project: &Project) -> Vec<CommentView> {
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

impl Workbench {
    pub fn add_comment(&self, AddComment { about, author, text }: AddComment) -> Answer<Edited> {
        if text.trim().is_empty() {
            return Err(Failure::invalid("The comment is empty."));
        }
        let fields = [("author", author.trim().into()), ("text", text.trim().into()), ("time", super::now())];
        let (about, fields) =
            (about.parse()?, Fields::from_iter(fields.map(|(key, it)| (key.to_owned(), it))));
        self.edit(|draft| {
            let created = Some(draft.add_comment(about, fields)?);
            let place = draft.content().place(about).map(|place| place.label).unwrap_or_default();
            Ok(Done { created, ..Done::labelled(format!("Comment on {place}")) })
        })
    }
}
