//! The rules that a journey calls. Those that give or take also read a step for each currency.

use prumo_model::engine::{Section, Setting, Word, truth};

const PLAYER: Word = ("player", "The player.");
const ZONE: Word = ("zone", "The zone.");
const PIECE: Word = ("piece", "A piece of gear.");
const HERO: Word = ("row", "The hero's row.");
const GAINS: &[Word] = &[("xp", "The XP gained. A step with a currency's name gives that much of it.")];

pub(super) const REWARDS: Section = Section {
    key: "rewards",
    title: "Rewards",
    is_shared: true,
    settings: &[
        Setting::rule("xp_needed", "XP for a level", &[("level", "The level.")], &[("xp", "")])
            .default_formula("100 * level")
            .help("From a level to the next, as in xp.to_next(level)."),
        Setting::rule("kill_reward", "For an enemy", &[("enemy", "The enemy."), ZONE, PLAYER], GAINS)
            .default_formula("xp = enemy.xp")
            .help("What each fallen enemy gives, beside its drops."),
        Setting::rule("zone_reward", "For a win", &[ZONE, PLAYER], GAINS)
            .default_formula("xp = zone.xp")
            .help("What a won fight or a finished activity gives."),
        Setting::rule("level_reward", "For a level", &[PLAYER], GAINS)
            .help("What a new level gives, such as points."),
        Setting::rule(
            "offline_reward",
            "While away",
            &[("hours", "The hours away, up to the persona's limit."), PLAYER],
            GAINS,
        )
        .default_formula("xp = hours * player.offline_xp")
        .help("What a player finds at the start of a session."),
        Setting::rule("power", "Power", &[PLAYER], &[("power", "")])
            .help("One number for a player, for gates and milestones. Without it, its strength."),
        Setting::rule("strength", "Strength of a unit", &[("unit", "The unit.")], &[("strength", "")])
            .help("Of a hero or an enemy, to compare them by. Without it, its HP."),
        Setting::rule(
            "reached",
            "Milestone reached",
            &[("milestone", "The milestone."), PLAYER],
            &[truth("reached")],
        )
        .default_formula("milestone.when(player)")
        .help("It is asked after every fight or activity."),
    ],
};

pub(super) const TIME: Section = Section {
    key: "time",
    title: "Time and losses",
    is_shared: true,
    settings: &[
        Setting::rule(
            "pace",
            "Pace",
            &[("seconds", "Of the fight, and the zone's duration."), ZONE, PLAYER],
            &[("seconds", "")],
        )
        .default_formula("seconds / player.skill")
        .help("The seconds of play that a fight or an activity takes."),
        Setting::rule(
            "skilled",
            "Skill in fights",
            &[("unit", "The hero, with its gear and points."), ("skill", "The persona's.")],
            &[],
        )
        .help("What a persona's skill makes of a hero. Each step replaces the stat of its name."),
        Setting::rule(
            "rest",
            "Rest",
            &[ZONE, PLAYER],
            &[
                ("seconds", "The time that it takes. A step with a currency's name costs that much."),
                ("carries_on", "True to fight on hurt instead, unless a hero has fallen."),
            ],
        )
        .default_formula("seconds = 20 * (1 - player.hp_share)")
        .help("After a win that leaves the heroes hurt. It heals them fully."),
        Setting::rule(
            "penalty",
            "Lost fight",
            &[ZONE, PLAYER],
            &[
                ("seconds", "The time lost. A step with a currency's name costs that much."),
                ("xp", "The XP lost, never below the level's start."),
            ],
        )
        .default_formula("seconds = 60")
        .help("What a loss or a timeout costs. The heroes are then healed."),
    ],
};

pub(super) const CHOICES: Section = Section {
    key: "choices",
    title: "Choices",
    is_shared: true,
    settings: &[
        Setting::rule("gate", "Gate", &[ZONE, PLAYER], &[truth("opens")])
            .help("Whether a zone opens, beside its level. It then stays open. Without it, always."),
        Setting::rule("appeal", "Appeal of a zone", &[ZONE, PLAYER], &[("appeal", "")])
            .help("A player goes to the highest, and never to one under 0. Without it, to the last listed."),
        Setting::rule("score", "Worth of a piece", &[PIECE, HERO], &[("score", "")])
            .help("A hero wears the highest in each slot. Without it, its level, then its quality."),
        Setting::rule(
            "wants",
            "Wants to buy",
            &[("offer", "The offer or recipe."), PLAYER],
            &[truth("wants")],
        )
        .help("Gear must also be better than what is worn. Without it, always."),
        Setting::rule(
            "priority",
            "Share of points",
            &[("talent", "What a point could go to."), HERO, PLAYER],
            &[("priority", "")],
        )
        .help("A hero spreads points in proportion to this; 0 gets none. Without it, evenly."),
    ],
};

pub(super) const LOOT: Section = Section {
    key: "loot",
    title: "Loot and upgrades",
    is_shared: true,
    settings: &[
        Setting::rule(
            "loot_roll",
            "Dropped piece",
            &[("item", "Its item."), PLAYER],
            &[("quality", "Without it, 100%."), ("rarity", "Without it, the item's own.")],
        )
        .help("What is rolled when gear drops."),
        Setting::rule("find_reward", "For a find", &[PIECE, PLAYER], GAINS)
            .help("What a dropped piece gives, whether it is worn or not."),
        Setting::rule("sale", "Sale", &[PIECE, PLAYER], GAINS)
            .help("What a piece brings that nobody will wear."),
        Setting::rule(
            "upgrade",
            "Upgrade",
            &[PIECE, PLAYER],
            &[
                (
                    "chance",
                    "Of success; at 0 it is not tried. A step with a currency's name costs that much.",
                ),
                ("setback", "The upgrades that a failure takes away."),
            ],
        )
        .help("One try at raising a worn piece by 1. The lowest piece goes first."),
    ],
};
