use prumo_model::Fields;
use prumo_present::Failure;

use crate::api::Edited;
use crate::editing::Done;
use crate::{Answer, Workbench};

impl Workbench {
    pub fn add_comment(&self, about: String, author: String, text: String) -> Answer<Edited> {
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
