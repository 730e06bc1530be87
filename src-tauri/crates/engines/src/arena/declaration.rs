use prumo_model::engine::{Declaration, Scale, Section, Setting, SettingKind, number, rule};

use crate::combat::declaration::{self as combat, ONE_UNIT};

const PLACES: Section = Section {
    key: "places",
    title: "Places",
    is_shared: false,
    settings: &[
        Setting {
            name: "ally_cells",
            label: "Allies' cells",
            help: "Row and column for each, as in 2:1, 4:1. The rest line up at their edge.",
            kind: SettingKind::Text,
        },
        Setting {
            name: "enemy_cells",
            label: "Enemies' cells",
            help: "Likewise, for each wave.",
            kind: SettingKind::Text,
        },
    ],
};

const GRID: Section = Section {
    key: "grid",
    title: "Grid",
    is_shared: true,
    settings: &[
        Setting { name: "rows", label: "Rows", help: "", kind: number(Some(6.0), 1.0, 32.0, Scale::Whole) },
        Setting {
            name: "columns",
            label: "Columns",
            help: "",
            kind: number(Some(10.0), 2.0, 32.0, Scale::Whole),
        },
        Setting {
            name: "range",
            label: "Range",
            help: "How far a unit's basic attack reaches, in rows plus columns. Without it, 1.",
            kind: rule(ONE_UNIT, &[("range", "")]),
        },
        Setting {
            name: "steps",
            label: "Steps in a turn",
            help: "The whole part is sure, and the fraction is the chance of one more. Without it, 1.",
            kind: rule(ONE_UNIT, &[("steps", "")]),
        },
        combat::TURN_SECONDS,
        combat::TIME_LIMIT,
        combat::AT_TIME_LIMIT,
    ],
};

pub(super) static DECLARATION: Declaration = Declaration {
    name: "arena",
    label: "Arena",
    help: "Teams on a grid. In each turn a unit casts, or moves toward the nearest enemy, or attacks it.",
    sections: &[
        combat::SIDES,
        PLACES,
        combat::ATTACKS,
        GRID,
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
