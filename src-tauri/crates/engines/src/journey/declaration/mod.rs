//! A player's whole progression, from the content to the hours.

pub mod role;
mod rules;

use prumo_model::engine::Scale::{Decimal, Whole};
use prumo_model::engine::SettingKind::{Choice, Rows, Table, Text};
use prumo_model::engine::{AT_LIMIT, Declaration, Metric, SEED, Section, Setting, result};
use prumo_sim::{Cap, Limit};

use crate::combat::declaration as combat;
use crate::population::declaration::{self as population, GOAL};

const PLAYERS: Section = Section {
    key: "players",
    title: "Players",
    is_shared: true,
    settings: &[
        Setting::lineup("allies", "Heroes").help("They all have the player's level."),
        Setting::new(
            "start_with",
            "Heroes start with",
            Choice(&[("nothing", "Nothing"), ("own", "Their own gear and points")]),
        ),
        Setting::new("personas", "Table of personas", Table)
            .help("Without it, everyone plays an hour a day."),
        population::PERSONA,
        population::RETENTION,
        Setting::number("start_level", "First level", Whole, 0.0..=10_000.0).default(1.0),
        Setting::number("last_level", "Last level", Whole, 1.0..=10_000.0)
            .help("Without it, where the curve of the XP for a level ends; or else 50."),
    ],
};

const WORLD: Section = Section {
    key: "world",
    title: "World",
    is_shared: true,
    settings: &[
        Setting::new("zones", "Zones", Rows)
            .help("Places to fight in, or activities. From the easiest to the hardest."),
        Setting::new("currencies", "Table of currencies", Table)
            .help("A reward or a cost is a step with a currency's name."),
        Setting::new("offers", "Shop and recipes", Rows).help("What players can buy or craft."),
        Setting::new("talents", "Points go to", Rows).help("What heroes can spend points on."),
        Setting::new("milestones", "Milestones", Rows)
            .help("Each has a condition, and gets its hours and days."),
        Setting::new("events", "Events", Rows).help("Days on which rewards are multiplied."),
        Setting::new("start_date", "First day's date", Text)
            .help("As in 2026-03-01, if events are given by date."),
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
        Setting::number("errands_every", "Fights between errands", Whole, 1.0..=1000.0).default(1.0).help("How often a player shops, upgrades, tries gates and picks a zone. Also at each level and session."),
        Setting::number("saving_hours", "Hours of saving up", Decimal, 0.01..=100_000.0).help("A player saves for the best gear that so many hours of play would pay for, and spends that money on nothing else. Without it, it buys what it can."),
        Setting::number("patience", "Losses before retreat", Whole, 1.0..=1000.0).default(3.0).help("After this many in a row, a player leaves a zone until the heroes are stronger."),
        Setting::number("give_up_hours", "Hours before giving up", Decimal, 0.01..=100_000.0).default(24.0).help("A player stops after this much play with no new level, gate or milestone."),
        Setting::number("horizon", HORIZON.setting, Whole, 1.0..=36_500.0).default(3650.0).help("A player who is not done by then never arrives."),
        Setting::new("at_horizon", HORIZON.at_limit, Choice(AT_LIMIT)).help("A total of journeys cut short is too low. Let the game end them if these days are a season or a trial."),
    ],
};

const RUNS: Section = Section {
    key: "runs",
    title: "Runs",
    is_shared: false,
    settings: &[
        Setting::number("runs", "Players", Whole, 1.0..=1e7).default(100.0),
        Setting::number("full_players", "Players who play every fight", Whole, 1.0..=1e7).help("The rest reuse the fights of these, which is quicker but narrows no interval. Without it, all of them."),
        SEED,
    ],
};

const LEVEL: &[&str] = &["level", "share?"];

static RESULTS: &[Metric] = &[
    result("hours", "Hours to the last level", "h", "The median player's hours of play."),
    result("days", "Days to the last level", "days", "The median player's calendar days."),
    result("finish_rate", "Finish", "%", "The share of players who reach the last level."),
    result("stuck_rate", "Stuck", "%", "The share who stop short of it, those who leave by retention aside."),
    result("final_level", "Level reached", "", "The median player's highest level."),
    result("fights", "Fights", "", "A player's fights and activities, on average."),
    result("losses", "Lost fights", "", "How many of them are lost, on average."),
    result(
        "hours_to",
        "Hours to",
        "h",
        "Hours of play to a level, a milestone or a zone's gate: the median, or a percentile.",
    )
    .of(GOAL),
    result(
        "days_to",
        "Days to",
        "days",
        "The same in calendar days. Its ceil is the day on which it happens.",
    )
    .of(GOAL),
    population::ARRIVAL_RATE,
    population::HOURS_IF_REACHED,
    population::DAYS_IF_REACHED,
    population::REACHED_WITHIN,
    population::STILL_PLAYING,
    population::ACTIVE,
    population::REVENUE,
    population::REVENUE_WITHIN,
    population::PAYER_RATE,
    result("minutes_in", "Minutes in", "min", "The play spent in a level, by those who finish it.").of(LEVEL),
    result("xp_rate_at", "XP per minute at", "", "All the XP earned in a level, over its minutes.")
        .of(&["level"]),
    result("loss_rate_at", "Losses at", "%", "The share of a level's fights that are lost.").of(&["level"]),
    result("power_at", "Power at", "", "A player's power on reaching a level.").of(LEVEL),
    result("balance_at", "Balance at", "", "What a player holds on reaching a level.")
        .of(&["currency", "level", "share?"]),
    result("earned", "Earned", "", "Of a currency or a material in the whole journey, on average.")
        .of(&["currency"]),
    result("spent", "Spent", "", "Likewise.").of(&["currency"]),
    Metric::variant(
        "of",
        &["persona"],
        &["persona"],
        "The journey of another persona: journey.of(personas.casual).days_to(50).",
    ),
    Metric::variant("with", &["heroes"], &["allies"], "The same journey with other heroes."),
    Metric::variant("from_level", &["level"], &["start_level"], "The same journey, begun at a level."),
];

pub static DECLARATION: Declaration = Declaration {
    name: "journey",
    label: "Journey",
    manual: "journeys",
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
    keyed: &[("currencies", &[""])],
    arrivals: population::arrivals(false),
    ..combat::SHARED
};
