use prumo_model::engine::{Declaration, Section, Setting, SettingKind, rule};

use crate::combat::declaration::{self as combat, ONE_UNIT};

const TIMING: Section = Section {
    key: "timing",
    title: "Timing",
    is_shared: true,
    settings: &[
        Setting {
            name: "timing",
            label: "Units act",
            help: "",
            kind: SettingKind::Choice(&[("turns", "By turns"), ("intervals", "Each at its own interval")]),
        },
        Setting {
            name: "initiative",
            label: "Initiative",
            help: "Of units that act in the same turn or at the same moment, the highest goes first.",
            kind: rule(ONE_UNIT, &[("initiative", "")]),
        },
        Setting {
            name: "ties",
            label: "When equal",
            help: "",
            kind: SettingKind::Choice(&[("random", "At random"), ("listed", "As listed, allies first")]),
        },
        Setting {
            name: "interval",
            label: "Interval",
            help: "The seconds from one of a unit's actions to its next. Without it, 1.",
            kind: rule(ONE_UNIT, &[("interval", "")]),
        },
        Setting {
            name: "opening",
            label: "First action",
            help: "",
            kind: SettingKind::Choice(&[("waits", "After one interval"), ("at_once", "At once")]),
        },
        Setting {
            name: "targeting",
            label: "Attacks go to",
            help: "",
            kind: SettingKind::Choice(&[
                ("first", "The first enemy"),
                ("random", "A random enemy"),
                ("weakest", "The enemy with least HP"),
            ]),
        },
        combat::TURN_SECONDS,
        combat::TIME_LIMIT,
        combat::AT_TIME_LIMIT,
    ],
};

pub(super) static DECLARATION: Declaration = Declaration {
    name: "fight",
    label: "Fight",
    help: "One to eight a side, with no map: by turns, or each at its own interval.",
    sections: &[
        combat::SIDES,
        combat::ATTACKS,
        TIMING,
        combat::SKILL_RULES,
        combat::EFFECT_RULES,
        combat::GEAR_RULES,
        combat::RUNS,
        crate::combat::comparison_settings::SECTION,
    ],
    results: combat::RESULTS,
    headline: &["win_rate", "seconds", "hp_left"],
    row_kinds: combat::ROW_KINDS,
    unread: crate::combat::comparison_settings::SECTION.settings,
    ..combat::SHARED
};
