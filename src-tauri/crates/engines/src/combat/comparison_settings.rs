//! What a scenario's matrix and score check open on. No run reads these.

use prumo_model::engine::{Scale, Section, Setting, SettingKind, Word, number, rule};

const PAIRING: &[Word] = &[
    ("fight", "Their fight, with all the results of a scenario: fight.win_rate."),
    ("ally", "The row, or the level, on the allies' side."),
    ("enemy", "The row, or the level, on the enemies' side."),
];
const BUILD: Word = ("ally", "The build: a row, or a level.");
const BEFORE_A_FIGHT: &[Word] = &[BUILD];
const AFTER_A_FIGHT: &[Word] = &[PAIRING[0], BUILD];
const VALUE: &[Word] = &[("value", "")];
const ANY_NUMBER: SettingKind = number(None, -1e15, 1e15, Scale::Decimal);

pub const SECTION: Section = Section {
    key: "studies",
    title: "Matrix and score",
    is_shared: false,
    settings: &[
        Setting {
            name: "matrix_allies",
            label: "Allies",
            help: "Rows that each fight alone, lists of rows that fight together, or levels of the usual allies.",
            kind: SettingKind::Rows,
        },
        Setting {
            name: "matrix_enemies",
            label: "Enemies",
            help: "The same, for the other side.",
            kind: SettingKind::Rows,
        },
        Setting {
            name: "matrix_value",
            label: "Show",
            help: "The number in each cell of the matrix.",
            kind: rule(PAIRING, VALUE),
        },
        Setting {
            name: "matrix_min",
            label: "Wanted from",
            help: "Lower cells are marked.",
            kind: ANY_NUMBER,
        },
        Setting {
            name: "matrix_max",
            label: "Wanted up to",
            help: "Higher cells are marked.",
            kind: ANY_NUMBER,
        },
        Setting {
            name: "score_builds",
            label: "Builds",
            help: "Rows, lists of rows or levels, each of which meets the scenario's enemies.",
            kind: SettingKind::Rows,
        },
        Setting {
            name: "score_value",
            label: "Score",
            help: "What the game says that a build is worth.",
            kind: rule(BEFORE_A_FIGHT, VALUE),
        },
        Setting {
            name: "score_strength",
            label: "Strength",
            help: "How well a build does in its fights. More must be stronger.",
            kind: rule(AFTER_A_FIGHT, VALUE),
        },
    ],
};
