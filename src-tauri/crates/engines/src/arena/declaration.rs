use prumo_model::engine::Scale::Whole;
use prumo_model::engine::SettingKind::Text;
use prumo_model::engine::{Declaration, Section, Setting};

use crate::combat::declaration::{self as combat, ONE_UNIT};

const PLACES: Section = Section {
    key: "places",
    title: "Places",
    is_shared: false,
    settings: &[
        Setting::new("ally_cells", "Allies' cells", Text)
            .help("Row and column for each, as in 2:1, 4:1. The rest line up at their edge."),
        Setting::new("enemy_cells", "Enemies' cells", Text).help("Likewise, for each wave."),
    ],
};

const GRID: Section = Section {
    key: "grid",
    title: "Grid",
    is_shared: true,
    settings: &[
        Setting::number("rows", "Rows", Whole, 1.0..=32.0).default(6.0),
        Setting::number("columns", "Columns", Whole, 2.0..=32.0).default(10.0),
        Setting::rule("range", "Range", ONE_UNIT, &[("range", "")])
            .help("How far a unit's basic attack reaches, in rows plus columns. Without it, 1."),
        Setting::rule("steps", "Steps in a turn", ONE_UNIT, &[("steps", "")])
            .help("The whole part is sure, and the fraction is the chance of one more. Without it, 1."),
        combat::TURN_SECONDS,
        combat::TIME_LIMIT,
        combat::AT_TIME_LIMIT,
    ],
};

pub(super) static DECLARATION: Declaration = Declaration {
    name: "arena",
    label: "Arena",
    manual: "combat",
    help: "Teams on a grid. In each turn a unit casts, or moves toward the nearest enemy, or attacks it.",
    sections: &[
        combat::SIDES,
        PLACES,
        combat::ATTACKS,
        GRID,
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
