//! What an economy reads of each kind of row.

use prumo_model::engine::{Role, RowKind, Word, truth};

pub use crate::population::declaration::*;

prumo_model::roles! {
    START: ["start"], "What a new player has of it. Without it, 0.";
    RATE: ["rate"], "What it gains by itself in the scenario's unit of time. Under 0, it drains.";
    CAP: ["cap"], "The most that can be held, before any storage is added. Without either, no limit.";
    DAILY_CAP: ["daily_cap"], "The most that can be gained in a day.";
    WEEKLY_CAP: ["weekly_cap"], "The most that can be gained in a week.";
    RESETS_EVERY: ["resets_every"], "The days after which it goes back to its start.";
    WORTH: ["worth"], "What one of it counts for when players compare costs and gains. Without it, 1.";

    COST: ["cost", "price"], "What it takes when it is started. In a formula, a step with a stock's name is an amount of that.";
    CURRENCY: ["currency"], "The stock that its cost is in.";
    GROWTH: ["cost_growth"], "What each one that is owned multiplies its cost by, such as 1.15. Under 1, it is the rise: 15% means 1.15.";
    REWARD: ["reward"], "What it gives when it is done. A formula may draw, and a step with a stock's name is an amount of that.";
    REWARD_IN: ["reward_in"], "The stock that its reward is in.";
    PRODUCTION: ["production"], "What each one that is owned makes in the scenario's unit of time, or in a cycle.";
    PRODUCTION_IN: ["production_in"], "The stock that it makes.";
    CYCLE: ["cycle"], "The seconds in which it makes that much.";
    STORAGE: ["storage"], "What each one that is owned adds to a stock's cap.";
    STORAGE_IN: ["storage_in"], "The stock that it stores.";
    BOOSTS: ["boosts"], "The actions, buildings or stocks whose production it multiplies. Without any, all.";
    FACTOR: ["factor"], "What each one that is owned multiplies that production by.";
    CONDITION: ["when"], "A formula of player, which must be true for it to start.";
    NEEDS: ["needs"], "The actions or buildings that must be owned first.";
    NEEDS_LEVEL: ["needs_level"], "How many of each, or which level. Without it, 1.";
    LIMIT: ["limit"], "The most that can be owned.";
    DAILY_LIMIT: ["daily_limit"], "How often it can be started in a day.";
    WEEKLY_LIMIT: ["weekly_limit"], "How often it can be started in a week.";
    SCORE: ["score"], "The highest is taken first. Without it, the policy gives one of 0 or less.";
    DURATION: ["duration"], "The seconds on the wall clock until it is done. It does not run twice at once.";
    QUEUE: ["queue"], "The queue of which it holds a slot meanwhile.";
    RESETS: ["resets"], "The stocks, actions or tables that go back to their start once it is done.";
    BUILDING: ["upgrade_of"], "The building of which it is one level. Levels are taken in order, and only the highest produces or stores.";
    LEVEL: ["upgrade_level"], "Which level of that building it is.";

    SLOTS: ["slots"], "How many of its actions can run at once. Without it, 1.";
}

/// An amount that an action has of stocks: its role, the role that names its stock, and what stands before a stock's
/// key in the name of a mapping's step that gives the amount of that stock.
pub(crate) type Amount = (&'static Role, &'static Role, &'static str);

pub(crate) static COSTS: Amount = (&COST, &CURRENCY, "cost_of_");
pub(crate) static REWARDS: Amount = (&REWARD, &REWARD_IN, "reward_of_");
pub(crate) static PRODUCTS: Amount = (&PRODUCTION, &PRODUCTION_IN, "production_of_");
pub(crate) static STORES: Amount = (&STORAGE, &STORAGE_IN, "storage_of_");

pub(super) static ROW_KINDS: &[&RowKind] = &[
    &RowKind {
        name: "player",
        roles: &[],
        live: &[
            (
                "hours",
                "The hours on the wall clock since it began. It also has its persona's columns, and each stock by name.",
            ),
            ("day", "The calendar day, from 1."),
            ("visits", "How many sessions it has begun."),
            ("has", "Of a stock, what it holds: player.has.gold."),
            ("earned", "Of a stock, all that it ever got. Resets leave this."),
            ("rate", "Of a stock, what it gains in the scenario's unit of time."),
            ("cap", "Of a stock, the most that it can hold."),
            ("owned", "Of an action, how often it was done since a reset; of a building, its level."),
        ],
    },
    &RowKind {
        name: "stock",
        roles: &[&START, &RATE, &CAP, &DAILY_CAP, &WEEKLY_CAP, &RESETS_EVERY, &WORTH, &LABEL],
        live: &[],
    },
    &RowKind {
        name: "action",
        roles: &[
            &COST,
            &CURRENCY,
            &GROWTH,
            &REAL_PRICE,
            &REWARD,
            &REWARD_IN,
            &PRODUCTION,
            &PRODUCTION_IN,
            &CYCLE,
            &STORAGE,
            &STORAGE_IN,
            &BOOSTS,
            &FACTOR,
            &CONDITION,
            &NEEDS,
            &NEEDS_LEVEL,
            &LIMIT,
            &DAILY_LIMIT,
            &WEEKLY_LIMIT,
            &SCORE,
            &DURATION,
            &QUEUE,
            &RESETS,
            &BUILDING,
            &LEVEL,
            &START,
            &LABEL,
        ],
        live: &[],
    },
    &RowKind { name: "queue", roles: &[&SLOTS, &LABEL], live: &[] },
    &RowKind {
        name: "persona",
        roles: &[
            &SESSION_MINUTES,
            &SESSIONS,
            &DAYS,
            &PLAY_CHANCE,
            &SHARE,
            &RETENTION_D1,
            &RETENTION_D7,
            &RETENTION_D30,
            &BUDGET,
            &PAYERS,
            &OFFLINE_HOURS,
            &LABEL,
        ],
        live: &[],
    },
    &MILESTONE,
];

pub(crate) const INPUTS: &[Word] = &[
    ("player", "The player."),
    ("owned", "How many of this row it owns; or its building's level, or what it holds of this stock."),
];

pub(super) static CELL_RULES: &[(&Role, &[Word], &[Word])] = &[
    (&COST, INPUTS, &[("cost", "In its currency. A step with a stock's name costs that much.")]),
    (&REWARD, INPUTS, &[("reward", "In its stock. A step with a stock's name gives that much.")]),
    (&CONDITION, INPUTS, &[truth("when")]),
];
