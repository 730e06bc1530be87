//! What an import tells the user. The option that a note is about is kept apart from its sentence, since the
//! command line names a flag where the window has a control.

use std::fmt::Display;

#[derive(Clone, Debug)]
pub struct Note {
    text: String,
    /// The option that does what the last sentence offers, as the command line spells it.
    flag: Option<String>,
    /// Which of a file's several tables it is about.
    table: Option<String>,
}

impl Note {
    pub fn new(text: impl Display, flag: Option<&str>) -> Self {
        Self { text: text.to_string(), flag: flag.map(str::to_owned), table: None }
    }

    pub fn for_window(&self) -> String {
        self.table.as_ref().map_or_else(|| self.text.clone(), |table| format!("{table}: {}", self.text))
    }

    pub fn for_command_line(&self) -> String {
        let text = self.for_window();
        match &self.flag {
            Some(flag) => format!("{} ({flag}).", text.trim_end_matches('.')),
            None => text,
        }
    }
}

/// What was skipped or guessed, in the order in which it is told.
#[derive(Clone, Debug, Default)]
pub struct Notes(Vec<Note>);

impl Notes {
    pub fn push(&mut self, text: String) {
        self.0.push(Note::new(text, None));
    }

    pub fn extend(&mut self, texts: impl IntoIterator<Item = String>) {
        texts.into_iter().for_each(|text| self.push(text));
    }

    pub(crate) fn append(&mut self, mut others: Self) {
        self.0.append(&mut others.0);
    }

    /// Adds a note that ends by offering what `flag` does.
    pub fn offer(&mut self, flag: &str, text: impl Display) {
        self.0.push(Note::new(text, Some(flag)));
    }

    /// A note on the whole file goes before the others.
    pub(crate) fn lead_with(&mut self, note: Note) {
        self.0.insert(0, note);
    }

    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    /// Says which table the notes from `start` on are about, except those of a table inside it.
    pub(crate) fn attribute(&mut self, start: usize, table: &str) {
        for note in &mut self.0[start..] {
            note.table.get_or_insert_with(|| table.to_owned());
        }
    }

    /// Those of one of a file's tables.
    pub(crate) fn about(&self, table: &str) -> Vec<String> {
        self.0.iter().filter(|it| it.table.as_deref() == Some(table)).map(|it| it.text.clone()).collect()
    }

    /// Those that are about no one table.
    pub fn general(&self) -> Vec<String> {
        self.0.iter().filter(|it| it.table.is_none()).map(Note::for_window).collect()
    }

    pub fn for_window(&self) -> Vec<String> {
        self.0.iter().map(Note::for_window).collect()
    }

    pub fn for_command_line(&self) -> Vec<String> {
        self.0.iter().map(Note::for_command_line).collect()
    }
}
