//! What the engines of units, hits, skills and effects have in common.

use prumo_model::engine::Scale::{Decimal, Share, Whole};
use prumo_model::engine::SettingKind::{Choice, Rows, Table};
use prumo_model::engine::{
    AT_LIMIT, Declaration, Metric, RowKind, SEED, Section, Setting, Word, result, truth,
};
use prumo_sim::{Cap, Limit};

prumo_model::roles! {
    MAX_HP: ["max_hp", "hp", "health"], "Its HP when unhurt. Every unit needs this.";
    MAX_MANA: ["max_mana"], "The most mana that it can hold. Without it, no limit.";
    START_MANA: ["start_mana"], "Its mana as a fight begins. Without it, full; or 0 if there is no limit.";
    SKILLS: ["skills", "actions"], "Its skills, or rows of an action table that each name one, in order.";
    START_EFFECTS: ["start_effects"], "Effects that it has as it enters.";
    OUT_OF_REACH: ["out_of_reach"], "True if nothing can hit it, as with a tower. Its side does not need it to survive.";
    COUNT: ["count"], "How many of it a line-up's row stands for. Without it, 1.";
    UNIT: ["unit"], "In a table of line-ups: the row that fights.";

    SKILL: ["skill"], "In an action table: the skill to use. Blank is the basic attack.";
    ACTION_CHANCE: ["chance"], "In an action table: how likely the row is to be tried in a turn. Without it, always.";
    TARGET: ["target"], "enemy (the default), weakest_enemy, random_enemy, all_enemies, self, ally (the most wounded), all_allies or fallen_ally.";
    COST: ["cost"], "The mana that it takes. Without it, 0.";
    COOLDOWN: ["cooldown"], "The time from one use to the next.";
    USES: ["uses"], "How often it can be used in a fight, as with a potion. Without it, no limit.";
    HITS: ["hits"], "How many times it hits each target. Without it, 1.";
    REACH: ["reach"], "On a grid: how far its target may be. Without it, any distance.";
    RADIUS: ["radius"], "On a grid: those on the target's side within this distance of it are hit too.";
    EFFECTS: ["effects"], "Effects that it puts on each target, unless it misses.";
    SUMMONS: ["summons"], "Units that it calls to the user's side.";

    DURATION: ["duration"], "How long it lasts. Without it, until the fight ends.";
    PERIOD: ["period"], "The time between its pulses of damage or healing. Without it, 1.";
    CHANCE: ["chance"], "How likely it is to take hold. Without it, always.";
    STUNS: ["stuns"], "True if its bearer cannot act.";
    STAT: ["stat"], "The name of the stat that it changes, or a list of names.";
    FLAT: ["flat"], "What it adds to the stat, for each stack; or a list, one for each stat.";
    PERCENT: ["percent"], "The share by which it raises the stat, likewise.";
    STACKING: ["stacking"], "When it comes again: refresh (the default), stack, extend, separate or ignore.";
    MAX_STACKS: ["max_stacks"], "The most stacks that one unit can bear. Without it, no limit.";
}

pub(crate) static ROW_KINDS: &[&RowKind] = &[
    &RowKind {
        name: "unit",
        roles: &[&MAX_HP, &MAX_MANA, &START_MANA, &SKILLS, &START_EFFECTS, &OUT_OF_REACH, &COUNT, &UNIT],
        live: &[
            ("hp", "Its HP now."),
            ("max_hp", "Its HP when unhurt."),
            ("hp_share", "Its HP now, as a share of that."),
            ("mana", "Its mana now."),
            ("stunned", "Whether an effect keeps it from acting."),
            ("turns", "How many turns it has had, this one included."),
            ("allies", "How many are alive on its side."),
            ("enemies", "How many are alive on the other side."),
            ("stacks", "Of an effect: unit.stacks.poison is 0 if it has none."),
        ],
    },
    &RowKind {
        name: "skill",
        roles: &[
            &SKILL,
            &ACTION_CHANCE,
            &TARGET,
            &COST,
            &COOLDOWN,
            &USES,
            &HITS,
            &REACH,
            &RADIUS,
            &EFFECTS,
            &SUMMONS,
        ],
        live: &[],
    },
    &RowKind {
        name: "effect",
        roles: &[&DURATION, &PERIOD, &CHANCE, &STUNS, &STAT, &FLAT, &PERCENT, &STACKING, &MAX_STACKS],
        live: &[],
    },
];

pub(crate) const ONE_UNIT: &[Word] = &[("unit", "The unit."), TIME];
const TIME: Word = ("time", "The time since the fight began.");
const ATTACKER: Word = ("attacker", "The unit that strikes.");
const DEFENDER: Word = ("defender", "The unit that is struck.");
const DISTANCE: Word = ("distance", "The cells between them, or 0 without a grid.");

const HIT_OUTPUTS: &[Word] = &[
    ("damage", "The HP that the defender loses. Under 0 counts as 0."),
    ("heal", "The HP that the defender gains. It brings a fallen one back."),
    ("attacker_heal", "The HP that the attacker gains."),
    ("attacker_damage", "The HP that the attacker loses, if the defender survives."),
    ("attacker_mana", "The mana that the attacker gains."),
    ("defender_mana", "The mana that the defender gains."),
    ("effects", "Effects to put on the defender."),
    ("attacker_effects", "Effects to put on the attacker."),
    ("critical", "True to mark it as critical in the log."),
    ("missed", "True if it misses: then it does no damage and puts no effects on the defender."),
];

pub(crate) const SIDES: Section = Section {
    key: "sides",
    title: "Sides",
    is_shared: false,
    settings: &[
        Setting::new("allies", "Allies", Rows).help("Results are told from their side."),
        Setting::new("enemies", "Enemies", Rows).help("A list of lists comes in waves."),
        Setting::number("ally_level", "Allies' level", Whole, 0.0..=1e6).help("In place of their own."),
        Setting::number("enemy_level", "Enemies' level", Whole, 0.0..=1e6).help("In place of their own."),
    ],
};

pub(crate) const RUNS: Section = Section {
    key: "runs",
    title: "Runs",
    is_shared: false,
    settings: &[
        Setting::number("runs", "Fights", Whole, 1.0..=1e9).default(1000.0),
        Setting::number("precision", "Precision", Share, 0.0002..=0.5)
            .help("Keeps doubling the fights until the win rate is known to within this."),
        SEED,
    ],
};

pub const TIMEOUT: Limit = Limit {
    cause: "the time limit cut short",
    run: "fight",
    setting: "Time limit",
    at_limit: "At the time limit",
};
pub const UNITS_CAP: Cap = Cap {
    limit: "the most units that a fight can hold",
    advice: "Limit the uses of the skill that summons.",
};
pub const EFFECTS_CAP: Cap =
    Cap { limit: "the most effects that a unit can bear", advice: "Give the effect a limit of stacks." };

pub(crate) const TIME_LIMIT: Setting = Setting::number("time_limit", TIMEOUT.setting, Decimal, 0.001..=1e6)
    .default(600.0)
    .help("A fight that lasts this long is a timeout.");

pub(crate) const AT_TIME_LIMIT: Setting = Setting::new("at_time_limit", TIMEOUT.at_limit, Choice(AT_LIMIT)).help("A target is met only if it holds however the fights cut short would have gone. Let the game end them if it has a timer of its own.");

pub(crate) const TURN_SECONDS: Setting =
    Setting::number("turn_seconds", "Seconds in a turn", Decimal, 0.001..=1e6)
        .default(1.0)
        .help("Rules, cooldowns and effects count in turns. This makes seconds of them for the results.");

pub(crate) const ATTACKS: Section = Section {
    key: "attacks",
    title: "Basic attack",
    is_shared: true,
    settings: &[
        Setting::rule("hit", "Hit", &[ATTACKER, DEFENDER, TIME, DISTANCE], HIT_OUTPUTS)
            .help("What one basic attack does."),
        Setting::rule("attacks", "Attacks in a turn", ONE_UNIT, &[("attacks", "")])
            .help("The whole part is sure, and the fraction is the chance of one more. Without it, 1."),
        Setting::rule(
            "upkeep",
            "Regeneration",
            ONE_UNIT,
            &[("heal", "The HP that it gains."), ("mana", "The mana that it gains.")],
        )
        .help("What a unit gains in each of its turns; by intervals, each second."),
    ],
};

pub(crate) const SKILL_RULES: Section = Section {
    key: "skills",
    title: "Skills",
    is_shared: true,
    settings: &[
        Setting::new("skills", "Table of skills", Table)
            .help("Where skills are looked up that a unit lists by their keys."),
        Setting::new(
            "skill_order",
            "Order",
            Choice(&[("priority", "The first that can be used"), ("rotation", "One after another")]),
        ),
        Setting::rule(
            "skill_hit",
            "Skill's hit",
            &[
                ATTACKER,
                DEFENDER,
                ("skill", "The skill."),
                ("is_main", "False for the other targets of an area."),
                TIME,
                DISTANCE,
            ],
            HIT_OUTPUTS,
        )
        .help("What a skill does to each of its targets."),
        Setting::rule(
            "ready",
            "Condition",
            &[
                ("unit", "The unit."),
                ("target", "A possible target."),
                ("action", "The row of its skills or actions."),
                TIME,
            ],
            &[truth("ready")],
        )
        .help("Whether a unit wants to take an action on a target. Without it, always."),
        Setting::rule(
            "cost",
            "Cost",
            &[("unit", "The unit."), ("skill", "The skill.")],
            &[
                ("needs", "The mana that it must have."),
                ("spends", "The mana that it loses, if that differs."),
            ],
        )
        .help("The mana for a skill. Without it, the skill's own cost."),
    ],
};

pub(crate) const EFFECT_RULES: Section = Section {
    key: "effects",
    title: "Effects",
    is_shared: true,
    settings: &[
        Setting::new("effects", "Table of effects", Table).help("Every timed effect is a row of it."),
        Setting::rule(
            "pulse",
            "Pulse",
            &[
                ("source", "The unit that put it on."),
                ("unit", "Its bearer."),
                ("effect", "The effect."),
                ("stacks", "How many."),
            ],
            &[
                ("damage", "The HP that the bearer loses."),
                ("heal", "The HP that it gains."),
                ("mana", "The mana that it gains."),
            ],
        )
        .help("What an effect does to its bearer, once in each of its periods."),
        Setting::rule(
            "combine",
            "Changed stat",
            &[
                ("base", "Without effects."),
                ("flat", "Their flat changes, added up."),
                ("percent", "Their shares, added up."),
                ("stat", "Its name."),
            ],
            &[("value", "")],
        )
        .default_formula("(base + flat) * (1 + percent)")
        .help("A stat under all the effects on it."),
    ],
};

pub(crate) const GEAR_RULES: Section = Section {
    key: "gear",
    title: "Gear",
    is_shared: true,
    settings: &[
        Setting::rule("slot", "Slot", &[("piece", "A piece of gear.")], &[("slot", "")])
            .help("Where a piece of gear is worn. A unit with two pieces in one slot is refused."),
        Setting::rule(
            "can_wear",
            "Can wear",
            &[("row", "The unit's row."), ("level", "Its level."), ("piece", "A piece of gear.")],
            &[truth("can_wear")],
        )
        .help("A unit with a piece that it cannot wear is refused."),
    ],
};

const SHARE: &[&str] = &["share"];

pub(crate) static RESULTS: &[Metric] = &[
    result("win_rate", "Wins", "%", "The share of fights that the allies win."),
    result("loss_rate", "Losses", "%", "The share that they lose."),
    result("timeout_rate", "Timeouts", "%", "The share that reach the time limit."),
    result("seconds", "Length", "s", "The average length of a fight."),
    result("time_to_kill", "Time to kill", "s", "The average length of a fight that is won."),
    result("hp_left", "HP left", "%", "The average share of their HP that the allies end with."),
    result("enemy_hp_left", "Enemies' HP left", "%", "The same of the enemies, waves to come included."),
    result("survivors", "Survivors", "", "How many allies are alive at the end, on average."),
    result("waves_cleared", "Waves cleared", "", "On average."),
    result("damage_dealt", "Damage dealt", "", "The HP that the enemies lose in a fight, on average."),
    result("damage_taken", "Damage taken", "", "The HP that the allies lose in a fight, on average."),
    result("dps", "Damage per second", "", "The damage dealt in all the fights, over their time."),
    result("seconds_at", "Length", "s", "The length that this share of fights stay within.").of(SHARE),
    result("time_to_kill_at", "Time to kill", "s", "The same, of fights that are won.").of(SHARE),
    result("hp_left_at", "HP left", "%", "The HP left that this share of fights stay within.").of(SHARE),
    result("damage_by", "Damage by", "", "A unit's damage in a fight: the average, or a percentile.")
        .of(&["unit", "share?"]),
    result("damage_with", "Damage with", "", "The same of a skill or an effect.").of(&["skill", "share?"]),
    result("healing_by", "Healing by", "", "The HP that a unit restores in a fight, on average.")
        .of(&["unit"]),
    result("uses_of", "Uses of", "", "How often a skill is used in a fight, on average.").of(&["skill"]),
    result("death_rate", "Deaths of", "%", "The share of fights that a unit ends fallen.").of(&["unit"]),
    Metric::variant(
        "against",
        &["enemies"],
        &["enemies"],
        "The same fight against others: duel.against(monsters.wolf).seconds.",
    ),
    Metric::variant("with", &["allies"], &["allies"], "The same fight with other allies."),
    Metric::variant("at_level", &["level"], &["ally_level"], "The same fight with the allies at a level."),
    Metric::variant(
        "against_level",
        &["level"],
        &["enemy_level"],
        "The same fight with the enemies at a level.",
    ),
    Metric::variant(
        "boosted",
        &["stat", "amount"],
        &["boosted_stat", "boost"],
        "The same fight with this much more of a stat on each ally.",
    ),
];

/// What is the same for every engine that plays or reads fights.
pub(crate) const SHARED: Declaration = Declaration {
    only_with: &[
        ("interval", "timing", Some("intervals")),
        ("opening", "timing", Some("intervals")),
        ("turn_seconds", "timing", Some("turns")),
        ("pulse", "effects", None),
        ("combine", "effects", None),
    ],
    key_lists: &[("skills", &[&SKILLS, &SKILL]), ("effects", &[&EFFECTS, &START_EFFECTS])],
    listed_kinds: &[("skills", "skill"), ("effects", "effect")],
    name_lists: &[&STAT],
    inputs: &[("action", Some("skill")), ("piece", None)],
    ..Declaration::EMPTY
};
