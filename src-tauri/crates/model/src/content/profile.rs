use crate::fields::{FieldValue, fields};
use crate::{Id, Typing};

fields! {
    /// A stored export. What it exports is kept by id, so a rename does not break it.
    pub struct Profile {
        name: String,
        position: f64,
        format: String = "json".to_owned(),
        /// Words that the format knows.
        options: Vec<String>,
        /// What is exported. Empty means everything.
        things: Vec<Id>,
        /// A table that has none of its columns here keeps them all.
        columns: Vec<Id>,
        /// From the project's own folder.
        folder: String = "export".to_owned(),
        note: String,
    }
}

impl FieldValue for Vec<Id> {
    fn wanted() -> String {
        "ids with commas between them".to_owned()
    }

    fn read(text: &str, typing: Typing) -> Option<Self> {
        Vec::<String>::read(text, typing)?.iter().map(|id| id.parse().ok()).collect()
    }
}
