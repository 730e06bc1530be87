//! What the engines of units, hits, skills and effects have in common.

mod results;
mod roles;

use prumo_model::engine::Scale::{Decimal, Share, Whole};
use prumo_model::engine::SettingKind::{Choice, Table};
use prumo_model::engine::{AT_LIMIT, Declaration, SEED, Section, Setting, Word, truth};
use prumo_sim::{Cap, Limit};
pub(crate) use results::RESULTS;
pub use roles::*;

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
    ("attacker_mana", "The mana that the attacker gains. Any variable can stand in place of mana."),
    (
        "defender_mana",
        "The mana that the defender gains, likewise. With set_ before it, what it has instead.",
    ),
    ("effects", "Effects to put on the defender."),
    ("attacker_effects", "Effects to put on the attacker."),
    ("critical", "True to mark it as critical in the log."),
    ("missed", "True if it misses: then it does no damage and puts no effects on the defender."),
    ("remove_effects", "Effects to take off the defender, unless it misses."),
    ("ignores_shields", "True if no variable absorbs its damage."),
    ("retarget", "True if the next hit chooses its target anew."),
    ("switches", "True if the attacker changes places with the defender, which is on its bench."),
];

const ACTION: &[Word] = &[
    ("unit", "The unit."),
    ("target", "A possible target."),
    ("action", "The row of its skills or actions."),
    TIME,
    ("skill", "The skill that the action is or names. It is blank for the basic attack."),
];

/// Of the formulas in the cells of triggers and records. Only `then` has a target.
pub(super) const TRIGGER_INPUTS: &[Word] = &[
    ("unit", "The unit whose event it is."),
    ("target", "The one that it happens to."),
    ("other", "The other unit in the event, such as the attacker; or else the same."),
    ("event", "What happened."),
    TIME,
];

const TRIGGER_OUTPUTS: &[Word] = &[
    ("damage", "The HP that the target loses. It is no hit, so it sets off only damaged, death and kill."),
    ("heal", "The HP that the target gains. It brings a fallen one back."),
    ("mana", "What the target gains of it; likewise any variable. With set_ before it, what it has instead."),
    ("effects", "Effects to put on the target."),
    ("remove_effects", "Effects to take off it."),
    ("summons", "Units to call to its side."),
    ("leaves", "True if it leaves the fight."),
    ("unit_heal", "With unit_ before it, each of the above happens to the trigger's own unit."),
    (
        "use_skill",
        "A skill that the unit uses on the target, at no cost. If the target is the unit itself, the skill chooses.",
    ),
    ("attacks", "How many basic attacks it makes, likewise."),
    ("switches", "True if it changes places with the target, which is on its bench."),
    ("ignores_shields", "True if no variable absorbs this damage."),
    (
        "counts_as",
        "Effects. In the results, its damage and healing are those of the first that the target bears; or else the target's own.",
    ),
    ("hit_damage", "Before a hit: the damage that the hit does instead."),
];

pub(crate) const SIDES: Section = Section {
    key: "sides",
    title: "Sides",
    is_shared: false,
    settings: &[
        Setting::lineup("allies", "Allies").help("Results are told from their side."),
        Setting::lineup("enemies", "Enemies").help("A list of lists comes in waves."),
        Setting::number("ally_level", "Allies' level", Whole, 0.0..=1e6).help("In place of their own."),
        Setting::number("enemy_level", "Enemies' level", Whole, 0.0..=1e6).help("In place of their own."),
    ],
};

pub(crate) const ROSTERS: Section = Section {
    key: "rosters",
    title: "Bench and waves",
    is_shared: true,
    settings: &[
        Setting::number("ally_slots", "Allies on the field", Whole, 1.0..=256.0)
            .help("The others wait on the bench, and come in as places fall free. Without it, all."),
        Setting::number("enemy_slots", "Enemies on the field", Whole, 1.0..=256.0).help("Likewise."),
        Setting::rule("entry_time", "Entry", ONE_UNIT, &[("entry_time", "")])
            .help("The turn or the second of its wave in which a unit enters. Without it, at once."),
        Setting::new(
            "waves_are",
            "Waves are",
            Choice(&[("waves", "One long fight"), ("fights", "A series of fights")]),
        )
        .help("In a series only HP is kept, with the variables and the effects that last."),
        Setting::rule(
            "between_waves",
            "Between waves",
            ONE_UNIT,
            &[("heal", "The HP that it gains. Every output of a trigger works here too.")],
        )
        .help("Rest and rewards for each living ally, before the next wave or fight."),
    ],
};

pub(crate) const STATE: Section = Section {
    key: "state",
    title: "Variables, triggers and records",
    is_shared: true,
    settings: &[
        Setting::new("variables", "Table of variables", Table)
            .help("What a unit or a side keeps count of: a shield, rage, potions, a hand of cards."),
        Setting::new("triggers", "Table of triggers", Table)
            .help("What happens at an event: a counter-attack, a burst on death."),
        Setting::new("records", "Table of records", Table)
            .help("Results of your own: each row is a value taken at an event."),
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
            &[("heal", "The HP that it gains."), ("mana", "The mana that it gains; likewise any variable.")],
        )
        .help("What a unit gains in each of its turns; by intervals, each second."),
        Setting::rule(
            "target_score",
            "Target's score",
            &[("unit", "The unit."), ("target", "An enemy."), TIME],
            &[("score", "")],
        )
        .help("Attacks, and skills on an enemy, go to the highest. Among equals, the usual choice holds."),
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
            Choice(&[("priority", "The first that can be used"), ("rotation", "One after another"), ("score", "The one with the highest score")]),
        ),
        Setting::rule("actions_per_turn", "Actions in a turn", ONE_UNIT, &[("actions", "")])
            .help("Each is a skill, or else its basic attacks. The fraction is the chance of one more. Without it, 1."),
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
            ACTION,
            &[truth("ready")],
        )
        .help("Whether a unit wants to take an action on a target. Chance falls alike for all its targets. Without it, always."),
        Setting::rule("action_score", "Action's score", ACTION, &[("score", "")])
            .help("An action goes to the target with the highest score."),
        Setting::rule(
            "cost",
            "Cost",
            &[("unit", "The unit."), ("skill", "The skill.")],
            &[
                ("needs", "How much of the skill's resource it must have."),
                ("spends", "How much it loses, if that differs."),
                ("needs_mana", "Any variable that it pays besides: an amount, or the items to take from a list."),
            ],
        )
        .help("What a skill takes. Without it, the skill's own cost."),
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
                ("mana", "The mana that it gains; likewise any variable."),
                ("ignores_shields", "True if no variable absorbs its damage."),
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
                ("unit", "Its bearer."),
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

/// What is the same for every engine that plays or reads fights.
pub(crate) const SHARED: Declaration = Declaration {
    only_with: &[
        ("interval", "timing", Some("intervals")),
        ("opening", "timing", Some("intervals")),
        ("turn_seconds", "timing", Some("turns")),
        ("pulse", "effects", None),
        ("combine", "effects", None),
    ],
    key_lists: &[
        ("skills", &[&SKILLS, &SKILL]),
        ("effects", &[&EFFECTS, &START_EFFECTS]),
        ("triggers", &[&TRIGGERS]),
        ("variables", &[&RESOURCE]),
    ],
    listed_kinds: &[
        ("skills", "skill"),
        ("effects", "effect"),
        ("variables", "variable"),
        ("triggers", "trigger"),
        ("records", "record"),
    ],
    cell_rules: &[
        (&THEN, TRIGGER_INPUTS, TRIGGER_OUTPUTS),
        (&WHEN, TRIGGER_INPUTS, &[]),
        (&VALUE, TRIGGER_INPUTS, &[]),
        (&START, ONE_UNIT, &[]),
    ],
    only_listed: &["variables", "triggers", "records"],
    keyed: &[("variables", super::changes::VARIABLE_PREFIXES), ("effects", &[]), ("records", &[])],
    name_lists: &[&STAT],
    inputs: &[("action", Some("skill")), ("piece", None), ("other", Some("unit"))],
    ..Declaration::EMPTY
};
