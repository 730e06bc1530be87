//! Stocks, actions and queues on the wall clock.

pub mod role;

use prumo_model::engine::Scale::Whole;
use prumo_model::engine::SettingKind::{Choice, Rows, Table};
use prumo_model::engine::{Declaration, Metric, SEED, Section, Setting, Word, result};
use prumo_sim::Cap;

use crate::population::declaration::{self as population, GOAL};

/// For a player whom no setting stops.
pub const MOST_DAYS: u32 = 3650;
pub const MOST_EVENTS: u64 = 5_000_000;
pub const EVENTS_CAP: Cap = Cap {
    limit: "the most events that one player can have, 5,000,000",
    advice: "Let one action stand for many clicks, use a rate, or follow fewer days.",
};

const PLAYER: Word = ("player", "The player.");

const GAME: Section = Section {
    key: "economy",
    title: "Economy",
    is_shared: true,
    settings: &[
        Setting::new("stocks", "Table of stocks", Table).help("Currencies, resources, energy, XP: whatever is counted."),
        Setting::new("actions", "Actions", Rows).help("What players can do: buy, build, upgrade, quest, prestige."),
        Setting::new("queues", "Table of queues", Table).help("Builders, labs and other slots that timers take."),
        Setting::new("milestones", "Milestones", Rows).help("Each has a condition, and gets its hours and days."),
        Setting::new(
            "rates_per",
            "Rates are per",
            Choice(&[("second", "Second"), ("minute", "Minute"), ("hour", "Hour"), ("day", "Day")]),
        ),
        Setting::rule("visit_reward", "For a visit", &[("hours", "The hours since the last session."), PLAYER], &[])
            .help("What the start of each session brings, such as a raid's loot. A step with a stock's name gives that much."),
        Setting::rule("rush", "Cost of rushing", &[("seconds", "What is left of the timer."), PLAYER], &[])
            .help("What it costs to end a timer at once, as steps with stocks' names. A player rushes whenever it can pay."),
    ],
};

const PLAYERS: Section = Section {
    key: "players",
    title: "Players",
    is_shared: true,
    settings: &[
        Setting::new(
            "policy",
            "Players take first",
            Choice(&[
                ("listed", "The first listed"),
                ("cheapest", "The cheapest"),
                ("payback", "The best payback"),
            ]),
        )
        .help("Among the actions with no score of their own. A player saves up for its choice."),
        Setting::new("personas", "Table of personas", Table).help("Without it, the player is always on."),
        population::PERSONA,
        population::RETENTION,
        Setting::number("horizon", "Days to follow", Whole, 1.0..=36_500.0)
            .help("A season's length, for example. Without it, until the last milestone, and at most 3,650."),
    ],
};

const RUNS: Section = Section {
    key: "runs",
    title: "Runs",
    is_shared: false,
    settings: &[
        Setting::number("runs", "Players", Whole, 1.0..=1e7)
            .default(1000.0)
            .help("Where nothing is left to chance, one is enough, and only one is played."),
        SEED,
    ],
};

const STOCK: &[&str] = &["stock"];

static RESULTS: &[Metric] = &[
    result("hours", "Hours to the last milestone", "h", "The median player's, on the wall clock."),
    result("days", "Days to the last milestone", "days", "The same in days."),
    result("finish_rate", "Finish", "%", "The share of players who reach every milestone."),
    result("stuck_rate", "Stalled", "%", "The share who can get no further."),
    result("actions_done", "Actions", "", "How many a player completes, on average."),
    result(
        "longest_wait",
        "Median longest wait",
        "h",
        "The median player's longest time from one action to the next.",
    ),
    result(
        "hours_to",
        "Hours to",
        "h",
        "Hours on the wall clock to a milestone: the median, or a percentile.",
    )
    .of(GOAL),
    result("days_to", "Days to", "days", "The same in days.").of(GOAL),
    population::ARRIVAL_RATE,
    population::HOURS_IF_REACHED,
    population::DAYS_IF_REACHED,
    population::REACHED_WITHIN,
    population::STILL_PLAYING,
    population::ACTIVE,
    population::REVENUE,
    population::REVENUE_WITHIN,
    population::PAYER_RATE,
    result("earned", "Earned, less waste", "", "Of a stock, on average.").of(STOCK),
    result("spent", "Spent", "", "Likewise, on actions, rushing and upkeep.").of(STOCK),
    result("wasted", "Wasted", "", "What did not fit under a cap.").of(STOCK),
    result("balance", "Held at the end", "", "What a player holds at the end, on average.").of(STOCK),
    result("income", "Income at the end", "", "Its rate at the end, in the scenario's unit of time.")
        .of(STOCK),
    result("owned", "Owned at the end", "", "Of an action, how many; of a building, its level.")
        .of(&["action"]),
    result("times_done", "Times done", "", "How often a player completes an action, resets or not.")
        .of(&["action"]),
    result("idle_share", "Idle", "%", "The share of the time for which a queue's slots stand empty.")
        .of(&["queue"]),
    Metric::variant(
        "of",
        &["persona"],
        &["persona"],
        "One persona's players: economy.of(personas.casual).days.",
    ),
    Metric::variant(
        "until",
        &["days"],
        &["horizon"],
        "The same, followed for so many days: economy.until(7).balance(stocks.gold).",
    ),
];

pub static DECLARATION: Declaration = Declaration {
    name: "economy",
    label: "Economy",
    manual: "economies",
    help: "Simulated players earn, save up, build and wait, on the wall clock.",
    sections: &[GAME, PLAYERS, RUNS],
    results: RESULTS,
    headline: &["days", "finish_rate", "actions_done", "longest_wait"],
    row_kinds: role::ROW_KINDS,
    assumptions: &["personas", "persona", "milestones"],
    listed_kinds: &[
        ("actions", "action"),
        ("stocks", "stock"),
        ("queues", "queue"),
        ("personas", "persona"),
        ("milestones", "milestone"),
    ],
    inputs: &[("player", Some("player")), ("owned", None)],
    members: &["persona"],
    keyed: &[("stocks", &[""])],
    keyed_steps: &[("stocks", &["cost_of_", "reward_of_", "production_of_", "storage_of_"])],
    key_lists: &[
        ("stocks", &[&role::CURRENCY, &role::REWARD_IN, &role::PRODUCTION_IN, &role::STORAGE_IN]),
        ("queues", &[&role::QUEUE]),
    ],
    cell_rules: role::CELL_RULES,
    arrivals: population::arrivals(true),
    ..Declaration::EMPTY
};
