//! A player's whole progression, from the content to the hours.

pub mod role;
mod rules;

use prumo_model::engine::{
    Arrivals, Declaration, Metric, SEED, Scale, Section, Setting, SettingKind, ToGoal, number, result,
};
use prumo_sim::{Cap, Limit};

use crate::combat::declaration as combat;

const fn rows(name: &'static str, label: &'static str, help: &'static str) -> Setting {
    Setting { name, label, help, kind: SettingKind::Rows }
}

const fn table(name: &'static str, label: &'static str, help: &'static str) -> Setting {
    Setting { name, label, help, kind: SettingKind::Table }
}

const PLAYERS: Section = Section {
    key: "players",
    title: "Players",
    is_shared: true,
    settings: &[
        rows("allies", "Heroes", "They all have the player's level."),
        Setting {
            name: "start_with",
            label: "Heroes start with",
            help: "",
            kind: SettingKind::Choice(&[("nothing", "Nothing"), ("own", "Their own gear and points")]),
        },
        table("personas", "Table of personas", "Without it, everyone plays an hour a day."),
        rows("persona", "Persona", "The one that results are about. Without it, the first."),
        Setting {
            name: "start_level",
            label: "First level",
            help: "",
            kind: number(Some(1.0), 0.0, 10_000.0, Scale::Whole),
        },
        Setting {
            name: "last_level",
            label: "Last level",
            help: "Without it, where the curve of the XP for a level ends; or else 50.",
            kind: number(None, 1.0, 10_000.0, Scale::Whole),
        },
    ],
};

const WORLD: Section = Section {
    key: "world",
    title: "World",
    is_shared: true,
    settings: &[
        rows("zones", "Zones", "Places to fight in, or activities. From the easiest to the hardest."),
        table("currencies", "Table of currencies", "A reward or a cost is a step with a currency's name."),
        rows("offers", "Shop and recipes", "What players can buy or craft."),
        rows("talents", "Points go to", "What heroes can spend points on."),
        rows("milestones", "Milestones", "Each has a condition, and gets its hours and days."),
        rows("events", "Events", "Days on which rewards are multiplied."),
        Setting {
            name: "start_date",
            label: "First day's date",
            help: "As in 2026-03-01, if events are given by date.",
            kind: SettingKind::Text,
        },
    ],
};

pub const HORIZON: Limit = Limit {
    cause: "the days ran out for",
    run: "player",
    setting: "Days to follow",
    at_limit: "After the last day",
};
pub const PURCHASES_CAP: Cap =
    Cap { limit: "the most purchases that a player can make", advice: "Give the offer a price or a limit." };
pub const POINTS_CAP: Cap =
    Cap { limit: "the most points that a player can spend", advice: "Give the talent a price or a limit." };
pub const UPGRADES_CAP: Cap =
    Cap { limit: "the most upgrades that a player can try", advice: "Give upgrades a cost or an end." };

const HABITS: Section = Section {
    key: "habits",
    title: "Habits",
    is_shared: true,
    settings: &[
        Setting {
            name: "errands_every",
            label: "Fights between errands",
            help: "How often a player shops, upgrades, tries gates and picks a zone. Also at each level and session.",
            kind: number(Some(1.0), 1.0, 1000.0, Scale::Whole),
        },
        Setting {
            name: "patience",
            label: "Losses before retreat",
            help: "After this many in a row, a player leaves a zone until the heroes are stronger.",
            kind: number(Some(3.0), 1.0, 1000.0, Scale::Whole),
        },
        Setting {
            name: "give_up_hours",
            label: "Hours before giving up",
            help: "A player stops after this much play with no new level, gate or milestone.",
            kind: number(Some(24.0), 0.01, 100_000.0, Scale::Decimal),
        },
        Setting {
            name: "horizon",
            label: HORIZON.setting,
            help: "A player who is not done by then never arrives.",
            kind: number(Some(3650.0), 1.0, 36_500.0, Scale::Whole),
        },
        Setting {
            name: "at_horizon",
            label: HORIZON.at_limit,
            help: "A total of journeys cut short is too low. Let the game end them if these days are a season or a trial.",
            kind: prumo_model::engine::AT_LIMIT,
        },
    ],
};

const RUNS: Section = Section {
    key: "runs",
    title: "Runs",
    is_shared: false,
    settings: &[
        Setting {
            name: "runs",
            label: "Players",
            help: "",
            kind: number(Some(100.0), 1.0, 1e7, Scale::Whole),
        },
        Setting {
            name: "full_players",
            label: "Players who play every fight",
            help: "The rest reuse the fights of these, which is quicker but narrows no interval. Without it, all of them.",
            kind: number(None, 1.0, 1e7, Scale::Whole),
        },
        SEED,
    ],
};

const fn of(parameters: &'static [&'static str], metric: Metric) -> Metric {
    Metric { parameters, ..metric }
}

const GOAL: &[&str] = &["goal", "share?"];
const LEVEL: &[&str] = &["level", "share?"];

static RESULTS: &[Metric] = &[
    result("hours", "Hours to the last level", "h", "The median player's hours of play."),
    result("days", "Days to the last level", "days", "The median player's calendar days."),
    result("finish_rate", "Finish", "%", "The share of players who reach the last level."),
    result("stuck_rate", "Stuck", "%", "The share who do not."),
    result("final_level", "Level reached", "", "The median player's highest level."),
    result("fights", "Fights", "", "A player's fights and activities, on average."),
    result("losses", "Lost fights", "", "How many of them are lost, on average."),
    of(
        GOAL,
        result(
            "hours_to",
            "Hours to",
            "h",
            "Hours of play to a level, a milestone or a zone's gate: the median, or a percentile.",
        ),
    ),
    of(
        GOAL,
        result(
            "days_to",
            "Days to",
            "days",
            "The same in calendar days. Its ceil is the day on which it happens.",
        ),
    ),
    of(&["goal"], result("arrival_rate", "Arrive at", "%", "The share of players who get there.")),
    of(
        LEVEL,
        result("minutes_in", "Minutes in", "min", "The play spent in a level, by those who finish it."),
    ),
    of(
        &["level"],
        result("xp_rate_at", "XP per minute at", "", "All the XP earned in a level, over its minutes."),
    ),
    of(&["level"], result("loss_rate_at", "Losses at", "%", "The share of a level's fights that are lost.")),
    of(LEVEL, result("power_at", "Power at", "", "A player's power on reaching a level.")),
    of(
        &["currency", "level", "share?"],
        result("balance_at", "Balance at", "", "What a player holds on reaching a level."),
    ),
    of(
        &["currency"],
        result("earned", "Earned", "", "Of a currency or a material in the whole journey, on average."),
    ),
    of(&["currency"], result("spent", "Spent", "", "Likewise.")),
    Metric {
        parameters: &["persona"],
        varies: &["persona"],
        ..result("of", "", "", "The journey of another persona: journey.of(personas.casual).days_to(50).")
    },
    Metric {
        parameters: &["heroes"],
        varies: &["allies"],
        ..result("with", "", "", "The same journey with other heroes.")
    },
    Metric {
        parameters: &["level"],
        varies: &["start_level"],
        ..result("from_level", "", "", "The same journey, begun at a level.")
    },
];

pub static DECLARATION: Declaration = Declaration {
    name: "journey",
    label: "Journey",
    help: "Simulated players fight, loot, shop and level up, day by day.",
    sections: &[
        PLAYERS,
        WORLD,
        rules::REWARDS,
        rules::TIME,
        rules::CHOICES,
        rules::LOOT,
        combat::GEAR_RULES,
        HABITS,
        RUNS,
    ],
    results: RESULTS,
    headline: &["hours", "days", "finish_rate", "fights"],
    row_kinds: role::ROW_KINDS,
    assumptions: &["personas", "persona", "milestones"],
    listed_kinds: &[
        ("personas", "persona"),
        ("zones", "zone"),
        ("currencies", "currency"),
        ("offers", "offer"),
        ("talents", "talent"),
        ("milestones", "milestone"),
        ("events", "event"),
    ],
    members: &["persona"],
    arrivals: Some(Arrivals {
        hours: ToGoal { last: "hours", any: "hours_to" },
        days: ToGoal { last: "days", any: "days_to" },
        rate: ToGoal { last: "finish_rate", any: "arrival_rate" },
    }),
    ..combat::SHARED
};
