//! What a scenario's matrix and score check open on. No run reads these.

use prumo_model::engine::Scale::Decimal;
use prumo_model::engine::SettingKind::Rows;
use prumo_model::engine::{Section, Setting, Word};

const PAIRING: &[Word] = &[
    ("fight", "Their fight, with all the results of a scenario: fight.win_rate."),
    ("ally", "The row, or the level, on the allies' side."),
    ("enemy", "The row, or the level, on the enemies' side."),
];
const BUILD: Word = ("ally", "The build: a row, or a level.");
const BEFORE_A_FIGHT: &[Word] = &[BUILD];
const AFTER_A_FIGHT: &[Word] = &[PAIRING[0], BUILD];
const VALUE: &[Word] = &[("value", "")];

pub const SECTION: Section = Section {
    key: "studies",
    title: "Matrix and score",
    is_shared: false,
    settings: &[
        Setting::new("matrix_allies", "Allies", Rows).help(
            "Rows that each fight alone, lists of rows that fight together, or levels of the usual allies.",
        ),
        Setting::new("matrix_enemies", "Enemies", Rows).help("The same, for the other side."),
        Setting::rule("matrix_value", "Show", PAIRING, VALUE).help("The number in each cell of the matrix."),
        Setting::number("matrix_min", "Wanted from", Decimal, -1e15..=1e15).help("Lower cells are marked."),
        Setting::number("matrix_max", "Wanted up to", Decimal, -1e15..=1e15).help("Higher cells are marked."),
        Setting::new("score_builds", "Builds", Rows)
            .help("Rows, lists of rows or levels, each of which meets the scenario's enemies."),
        Setting::rule("score_value", "Score", BEFORE_A_FIGHT, VALUE)
            .help("What the game says that a build is worth."),
        Setting::rule("score_strength", "Strength", AFTER_A_FIGHT, VALUE)
            .help("How well a build does in its fights. More must be stronger."),
    ],
};
