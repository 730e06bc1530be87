//! An example for each rule, worked out by hand. A test plays each in `docs/example-game`.

#[derive(Debug)]
pub struct Example {
    /// The REF of the rule in that game: a scenario, and the setting.
    pub place: &'static str,
    pub formula: &'static str,
    /// Other changes to the game, each as `REF=VALUE`.
    pub given: &'static [&'static str],
    /// The formula that shows its effect. A rule that no run calls has none, and is asked about the hero and the rat.
    pub reading: &'static str,
    /// A value, or the refusal.
    pub result: &'static str,
    /// Why, in words that need no look at the game.
    pub working: &'static str,
}

pub fn all() -> impl Iterator<Item = &'static Example> {
    crate::ALL.iter().flat_map(|engine| engine.examples)
}

/// For a setting's name, or for `mapping`.
pub fn of(rule: &str) -> Option<&'static Example> {
    all().find(|it| it.place.split('.').nth(1) == Some(rule))
}
