//! What a journey reads of each kind of row.

use prumo_model::engine::RowKind;

use crate::combat::declaration::{COUNT, MAX_HP};
pub use crate::population::declaration::*;

prumo_model::roles! {
    SKILL: ["skill"], "By default, fights and activities take their time divided by this. Without it, 100%.";
    MAX_ENERGY: ["max_energy", "energy"], "The most energy that it can hold. Without it, no limit.";
    ENERGY_RATE: ["energy_per_hour"], "What comes back in each hour of the clock. Without it, all of it each day.";
    XP_CAP: ["daily_xp_cap"], "It stops for the day once it has played for this much XP.";
    WEEKLY_XP_CAP: ["weekly_xp_cap"], "It stops for the week once it has played for this much XP.";
    OFFLINE_XP: ["offline_xp"], "By default, its XP for each hour away.";

    MIN_LEVEL: ["min_level", "unlock_level", "level"], "The level from which it is open to a player.";
    ENEMIES: ["enemies", "encounters", "monsters"], "Units, or rows of a line-up, to meet. Without any, the zone is an activity.";
    MONSTER: ["unit", "monster"], "In a table of encounters: the row that fights.";
    PACK: ["pack"], "How many of them are drawn for a wave. Without it, 1.";
    WAVES: ["waves"], "The waves in a fight. Without it, 1.";
    DURATION: ["duration", "craft_time"], "The seconds that it takes, beside any fight.";
    ENERGY: ["energy"], "The energy that one try takes.";
    DAILY_LIMIT: ["daily_limit"], "How often it can be won in a day.";
    WEEKLY_LIMIT: ["weekly_limit"], "How often it can be won in a week.";
    LIMIT: ["limit"], "How often it can be won or bought in all. An offer that is not gear is bought once without it.";
    XP: ["xp", "xp_reward"], "By default, the XP that it gives.";
    DROPS: ["drops", "entries"], "Rows of a drop table, or things of which one is drawn.";
    ROLLS: ["rolls"], "How often its drops are rolled. Without it, once.";
    WEIGHT: ["weight"], "Of the rows that have one, a single row is drawn, by these and not by its chance.";

    ITEM: ["item", "makes", "gives"], "What it gives.";
    MATERIAL: ["material"], "Likewise.";
    CURRENCY: ["currency"], "The currency that a drop gives, or that pays for an offer or a point. Without it, the first pays.";
    TABLE: ["table"], "A row with drops of its own, which are rolled in its place.";
    CHANCE: ["chance"], "How likely it is to drop. Without it, always.";
    AMOUNT: ["amount"], "A number, a range or dice. Without it, 1.";
    PITY_FROM: ["pity_from"], "The try from which its chance rises. Without it, the second.";
    PITY_STEP: ["pity_step"], "What its chance rises by with each try, until it drops.";
    SURE_AT: ["sure_at"], "The try on which it drops for sure.";

    SLOT: ["slot"], "Where it is worn. A thing with a slot is gear.";
    QUALITY: ["quality"], "Of a piece that is bought, or worn from the start. Without it, 100%.";
    RARITY: ["rarity"], "Likewise. Without it, the item's own.";
    UPGRADE: ["upgrade"], "Likewise. Without it, 0.";
    PRICE: ["price"], "What it costs. Without it, an offer is free, and a point costs 1.";
    INGREDIENTS: ["ingredients"], "Rows, each with a material and an amount, that it uses up.";
    PLAY_TIME: ["duration"], "The seconds of play that it takes.";
    CRAFT_TIME: ["craft_time"], "The seconds on the wall clock until it is ready. The player plays on, or is away.";
    RESETS: ["resets"], "True if it takes the player back to level 1, with no points.";

    MAX_POINTS: ["max_points"], "The most points that one hero can put on it.";
    ON: ["on"], "In a hero's own points: what they are on.";
    POINTS: ["points"], "In a hero's own points: how many.";
    START: ["start"], "What a player has of it at first.";

    FIRST_DAY: ["first_day"], "Counted from 1, or a date. Without it, the first.";
    LAST_DAY: ["last_day"], "Likewise. Without it, it never ends.";
    REPEATS: ["repeats_every"], "The days after which it comes again.";
    BOOSTS: ["boosts"], "xp (the default), drops or a currency; or a list of them.";
    FACTOR: ["factor"], "What they are multiplied by.";
}

pub(super) static ROW_KINDS: &[&RowKind] = &[
    &RowKind { name: "unit", roles: &[&MAX_HP], live: &[] },
    &RowKind { name: "enemy", roles: &[&MAX_HP, &XP, &DROPS, &ROLLS, &WEIGHT], live: &[] },
    &RowKind { name: "encounter", roles: &[&MONSTER, &COUNT, &WEIGHT], live: &[] },
    &MILESTONE,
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
            &SKILL,
            &MAX_ENERGY,
            &ENERGY_RATE,
            &XP_CAP,
            &WEEKLY_XP_CAP,
            &OFFLINE_XP,
            &OFFLINE_HOURS,
            &LABEL,
        ],
        live: &[],
    },
    &RowKind {
        name: "player",
        roles: &[],
        live: &[
            ("level", "Its level. It also has its persona's columns, and each currency by name."),
            ("xp", "Its XP toward the next level."),
            ("hours", "Its hours of play."),
            ("day", "The calendar day, from 1."),
            ("energy", "Its energy now."),
            ("hp_share", "The share of their HP that its heroes have."),
            ("strength", "Its heroes' strengths, added up."),
            ("power", "What the rule for power gives."),
            ("kills", "The enemies that it has felled."),
            ("losses", "The fights that it has lost."),
            (
                "has",
                "Of a currency or a material, what it holds; of an item, how many it has got: player.has.ruby.",
            ),
            ("earned", "Of the same, all that it ever got."),
            ("cleared", "Of a zone, its wins there."),
            ("upgrade", "Of a slot, the highest upgrade that is worn there."),
            ("points", "Of a talent, the most points that a hero has on it."),
            ("during", "Of an event, whether it is on."),
        ],
    },
    &RowKind {
        name: "zone",
        roles: &[
            &MIN_LEVEL,
            &ENEMIES,
            &PACK,
            &WAVES,
            &DURATION,
            &ENERGY,
            &DAILY_LIMIT,
            &WEEKLY_LIMIT,
            &LIMIT,
            &XP,
            &DROPS,
        ],
        live: &[],
    },
    &RowKind {
        name: "drop",
        roles: &[
            &ITEM, &MATERIAL, &CURRENCY, &TABLE, &CHANCE, &WEIGHT, &AMOUNT, &PITY_FROM, &PITY_STEP, &SURE_AT,
        ],
        live: &[],
    },
    &RowKind { name: "item", roles: &[&SLOT, &MIN_LEVEL], live: &[] },
    &RowKind {
        name: "piece",
        roles: &[&ITEM, &QUALITY, &RARITY, &UPGRADE],
        live: &[("failures", "Its failed upgrades since the last success. It also has its item's columns.")],
    },
    &RowKind {
        name: "offer",
        roles: &[
            &ITEM,
            &MATERIAL,
            &AMOUNT,
            &PRICE,
            &CURRENCY,
            &INGREDIENTS,
            &MIN_LEVEL,
            &LIMIT,
            &PLAY_TIME,
            &CRAFT_TIME,
            &REAL_PRICE,
            &RESETS,
        ],
        live: &[],
    },
    &RowKind {
        name: "talent",
        roles: &[&CURRENCY, &PRICE, &MIN_LEVEL, &MAX_POINTS, &ON, &POINTS],
        live: &[],
    },
    &RowKind { name: "currency", roles: &[&START, &LABEL], live: &[] },
    &RowKind { name: "event", roles: &[&FIRST_DAY, &LAST_DAY, &REPEATS, &BOOSTS, &FACTOR], live: &[] },
];
