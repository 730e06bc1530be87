//! The rules that a journey calls. Those that give or take also read a step for each currency.

use prumo_model::engine::{Section, Setting, SettingKind, Word, truth};

const PLAYER: Word = ("player", "The player.");
const ZONE: Word = ("zone", "The zone.");
const PIECE: Word = ("piece", "A piece of gear.");
const HERO: Word = ("row", "The hero's row.");
const GAINS: &[Word] = &[("xp", "The XP gained. A step with a currency's name gives that much of it.")];

const fn rule(
    (name, label, help): (&'static str, &'static str, &'static str),
    inputs: &'static [Word],
    outputs: &'static [Word],
    default: Option<&'static str>,
) -> Setting {
    Setting { name, label, help, kind: SettingKind::Rule { inputs, outputs, default } }
}

pub(super) const REWARDS: Section = Section {
    key: "rewards",
    title: "Rewards",
    is_shared: true,
    settings: &[
        rule(
            ("xp_needed", "XP for a level", "From a level to the next, as in xp.to_next(level)."),
            &[("level", "The level.")],
            &[("xp", "")],
            Some("100 * level"),
        ),
        rule(
            ("kill_reward", "For an enemy", "What each fallen enemy gives, beside its drops."),
            &[("enemy", "The enemy."), ZONE, PLAYER],
            GAINS,
            Some("xp = enemy.xp"),
        ),
        rule(
            ("zone_reward", "For a win", "What a won fight or a finished activity gives."),
            &[ZONE, PLAYER],
            GAINS,
            Some("xp = zone.xp"),
        ),
        rule(
            ("level_reward", "For a level", "What a new level gives, such as points."),
            &[PLAYER],
            GAINS,
            None,
        ),
        rule(
            ("offline_reward", "While away", "What a player finds at the start of a session."),
            &[("hours", "The hours away, up to the persona's limit."), PLAYER],
            GAINS,
            Some("xp = hours * player.offline_xp"),
        ),
        rule(
            (
                "power",
                "Power",
                "One number for a player, for gates and milestones. Without it, its strength.",
            ),
            &[PLAYER],
            &[("power", "")],
            None,
        ),
        rule(
            (
                "strength",
                "Strength of a unit",
                "Of a hero or an enemy, to compare them by. Without it, its HP.",
            ),
            &[("unit", "The unit.")],
            &[("strength", "")],
            None,
        ),
        rule(
            ("reached", "Milestone reached", "It is asked after every fight or activity."),
            &[("milestone", "The milestone."), PLAYER],
            &[truth("reached")],
            Some("milestone.when(player)"),
        ),
    ],
};

pub(super) const TIME: Section = Section {
    key: "time",
    title: "Time and losses",
    is_shared: true,
    settings: &[
        rule(
            ("pace", "Pace", "The seconds of play that a fight or an activity takes."),
            &[("seconds", "Of the fight, and the zone's duration."), ZONE, PLAYER],
            &[("seconds", "")],
            Some("seconds / player.skill"),
        ),
        rule(
            (
                "skilled",
                "Skill in fights",
                "What a persona's skill makes of a hero. Each step replaces the stat of its name.",
            ),
            &[("unit", "The hero, with its gear and points."), ("skill", "The persona's.")],
            &[],
            None,
        ),
        rule(
            ("rest", "Rest", "After a win that leaves the heroes hurt. It heals them fully."),
            &[ZONE, PLAYER],
            &[
                ("seconds", "The time that it takes. A step with a currency's name costs that much."),
                ("carries_on", "True to fight on hurt instead, unless a hero has fallen."),
            ],
            Some("seconds = 20 * (1 - player.hp_share)"),
        ),
        rule(
            ("penalty", "Lost fight", "What a loss or a timeout costs. The heroes are then healed."),
            &[ZONE, PLAYER],
            &[
                ("seconds", "The time lost. A step with a currency's name costs that much."),
                ("xp", "The XP lost, never below the level's start."),
            ],
            Some("seconds = 60"),
        ),
    ],
};

pub(super) const CHOICES: Section = Section {
    key: "choices",
    title: "Choices",
    is_shared: true,
    settings: &[
        rule(
            (
                "gate",
                "Gate",
                "Whether a zone opens, beside its level. It then stays open. Without it, always.",
            ),
            &[ZONE, PLAYER],
            &[truth("opens")],
            None,
        ),
        rule(
            (
                "appeal",
                "Appeal of a zone",
                "A player goes to the highest, and never to one under 0. Without it, to the last listed.",
            ),
            &[ZONE, PLAYER],
            &[("appeal", "")],
            None,
        ),
        rule(
            (
                "score",
                "Worth of a piece",
                "A hero wears the highest in each slot. Without it, its level, then its quality.",
            ),
            &[PIECE, HERO],
            &[("score", "")],
            None,
        ),
        rule(
            ("wants", "Wants to buy", "Gear must also be better than what is worn. Without it, always."),
            &[("offer", "The offer or recipe."), PLAYER],
            &[truth("wants")],
            None,
        ),
        rule(
            (
                "priority",
                "Share of points",
                "A hero spreads points in proportion to this; 0 gets none. Without it, evenly.",
            ),
            &[("talent", "What a point could go to."), HERO, PLAYER],
            &[("priority", "")],
            None,
        ),
    ],
};

pub(super) const LOOT: Section = Section {
    key: "loot",
    title: "Loot and upgrades",
    is_shared: true,
    settings: &[
        rule(
            ("loot_roll", "Dropped piece", "What is rolled when gear drops."),
            &[("item", "Its item."), PLAYER],
            &[("quality", "Without it, 100%."), ("rarity", "Without it, the item's own.")],
            None,
        ),
        rule(
            ("find_reward", "For a find", "What a dropped piece gives, whether it is worn or not."),
            &[PIECE, PLAYER],
            GAINS,
            None,
        ),
        rule(("sale", "Sale", "What a piece brings that nobody will wear."), &[PIECE, PLAYER], GAINS, None),
        rule(
            ("upgrade", "Upgrade", "One try at raising a worn piece by 1. The lowest piece goes first."),
            &[PIECE, PLAYER],
            &[
                (
                    "chance",
                    "Of success; at 0 it is not tried. A step with a currency's name costs that much.",
                ),
                ("setback", "The upgrades that a failure takes away."),
            ],
            None,
        ),
    ],
};
