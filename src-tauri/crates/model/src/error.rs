use crate::{Id, Kind};

/// Why an edit cannot be made. A formula that does not work is not one of these: it is stored, and is a problem.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ModelError {
    #[error("{0:?} is not an id, which is 16 hexadecimal digits.")]
    NotAnId(String),
    #[error("This no longer exists: it may have been deleted.")]
    Missing(Id),
    #[error("Two things have the id {0}. Delete the id of the copy.")]
    IdTaken(Id),
    #[error("A {0} cannot stand there.")]
    Misplaced(Kind),
    #[error(
        "A name cannot be empty, hold a line break, or be longer than {} letters.",
        crate::content::NAME_LENGTH
    )]
    BadName,
    #[error("{0}, which is the limit.")]
    TooLarge(&'static str),
    #[error("There is already a {kind} called {name}. Names must differ in more than case.")]
    NameTaken { kind: Kind, name: String },
    #[error("{owner} has no {what} {name}.{}", nearest.as_ref().map(|n| format!(" Did you mean {n}?")).unwrap_or_default())]
    Unknown { owner: String, what: &'static str, name: String, nearest: Option<String> },
    #[error("{place}: {cause}")]
    BadValue { place: String, cause: String },
    #[error(
        "{0} does not name one value. Write a constant (crit_damage), a cell (monsters.wolf.hp) or a setting (xp.growth)."
    )]
    BadReference(String),
    #[error(
        "The snapshot {0} cannot be read: a part of it is missing or damaged. The project itself is whole."
    )]
    DamagedSnapshot(String),
}

impl ModelError {
    pub(crate) fn unknown<S: AsRef<str>>(
        owner: &str,
        what: &'static str,
        name: &str,
        choices: impl IntoIterator<Item = S>,
    ) -> Self {
        let nearest = prumo_formula::name::nearest(name, choices);
        Self::Unknown { owner: owner.to_owned(), what, name: name.to_owned(), nearest }
    }
}
