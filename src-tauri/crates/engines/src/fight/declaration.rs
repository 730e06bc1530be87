use prumo_model::engine::SettingKind::Choice;
use prumo_model::engine::{Declaration, Section, Setting};

use crate::combat::declaration::{self as combat, ONE_UNIT};

const TIMING: Section = Section {
    key: "timing",
    title: "Timing",
    is_shared: true,
    settings: &[
        Setting::new(
            "timing",
            "Units act",
            Choice(&[("turns", "By turns"), ("intervals", "Each at its own interval")]),
        ),
        Setting::rule("initiative", "Initiative", ONE_UNIT, &[("initiative", "")])
            .help("Of units that act in the same turn or at the same moment, the highest goes first."),
        Setting::new(
            "ties",
            "When equal",
            Choice(&[("random", "At random"), ("listed", "As listed, allies first")]),
        ),
        Setting::rule("interval", "Interval", ONE_UNIT, &[("interval", "")])
            .help("The seconds from one of a unit's actions to its next. Without it, 1."),
        Setting::new(
            "opening",
            "First action",
            Choice(&[("waits", "After one interval"), ("at_once", "At once")]),
        ),
        Setting::new(
            "targeting",
            "Attacks go to",
            Choice(&[
                ("first", "The first enemy"),
                ("random", "A random enemy"),
                ("weakest", "The enemy with least HP"),
            ]),
        ),
        combat::TURN_SECONDS,
        combat::TIME_LIMIT,
        combat::AT_TIME_LIMIT,
    ],
};

pub(super) static DECLARATION: Declaration = Declaration {
    name: "fight",
    label: "Fight",
    manual: "combat",
    help: "Two sides, with no map: by turns, or each at its own interval.",
    sections: &[
        combat::SIDES,
        combat::ATTACKS,
        TIMING,
        combat::SKILL_RULES,
        combat::EFFECT_RULES,
        combat::STATE,
        combat::ROSTERS,
        combat::GEAR_RULES,
        combat::RUNS,
        crate::combat::comparison_settings::SECTION,
    ],
    results: combat::RESULTS,
    headline: &["win_rate", "seconds", "hp_left"],
    row_kinds: combat::ROW_KINDS,
    unread: crate::combat::comparison_settings::SECTION.settings,
    records: Some(("records", "mean_of")),
    ..combat::SHARED
};
