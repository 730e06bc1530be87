//! The kinds of row that take part in a fight, and what the engine reads of each.

use prumo_model::engine::RowKind;

prumo_model::roles! {
    MAX_HP: ["max_hp", "hp", "health"], "Its HP when unhurt. Every unit needs this.";
    MAX_MANA: ["max_mana"], "The most mana that it can hold. Without it, no limit.";
    START_MANA: ["start_mana"], "Its mana as a fight begins. Without it, full; or 0 if there is no limit.";
    SKILLS: ["skills", "actions"], "Its skills, or rows of an action table that each name one, in order.";
    START_EFFECTS: ["start_effects"], "Effects that it has as it enters.";
    OUT_OF_REACH: ["out_of_reach"], "True if nothing can hit it, as with a tower. Its side does not need it to survive.";
    TRIGGERS: ["triggers"], "Its rows of the table of triggers. A piece of gear and an effect can have these too.";
    COUNT: ["count"], "How many of it a line-up's row stands for. Without it, 1.";
    UNIT: ["unit"], "In a table of line-ups: the row that fights.";

    SKILL: ["skill"], "In an action table: the skill to use. Blank is the basic attack.";
    ACTION_CHANCE: ["chance"], "In an action table: how likely the row is to be tried in a turn. Without it, always.";
    TARGET: ["target"], "enemy (the default), first_enemy, weakest_enemy, random_enemy, all_enemies, self, ally (the most wounded), all_allies, fallen_ally or benched_ally.";
    COST: ["cost"], "How much of its resource it takes. Without it, 0.";
    RESOURCE: ["resource"], "The variable that pays for it. Without it, mana. A list pays with one copy of the skill, as a hand does with a card.";
    COOLDOWN: ["cooldown"], "The time from one use to the next.";
    USES: ["uses"], "How often it can be used in a fight, as with a potion. Without it, no limit.";
    HITS: ["hits"], "How many times it hits each target. Without it, 1.";
    REACH: ["reach"], "On a grid: how far its target may be. Without it, any distance.";
    RADIUS: ["radius"], "On a grid: those on the target's side within this distance of it are hit too.";
    EFFECTS: ["effects"], "Effects that it puts on each target, unless it misses.";
    CHANCE_OF_EFFECTS: ["chance_of_effects"], "How likely it is to put them on a target. Without it, always.";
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
    LASTS: ["lasts"], "True if it is kept from one fight of a series to the next.";

    TYPE: ["type"], "number (the default), list or row. A row can also be a unit or a text.";
    SCOPE: ["scope"], "unit (the default), or side if a whole side shares one.";
    HOLDERS: ["applies_to"], "everyone (the default), allies or enemies.";
    START: ["start"], "Its value as a unit enters, or a formula of unit, which may draw. Without it, 0 or empty.";
    MIN: ["min"], "The least that it can be, or a formula of unit. Without it, no limit.";
    MAX: ["max"], "The most, likewise.";
    ABSORBS: ["absorbs"], "True if damage is taken from it before HP, as with a shield.";
    DISPLAY: ["display"], "In a replay: bar, number, list, lane or hidden. Without it, a bar if it has a most or absorbs, a list if it is one that pays for skills, and else a number.";

    EVENT: ["event"], "enter, leave, turn_start, turn_end, skill_used, before_hit, after_hit, before_being_hit, after_being_hit, damaged, healed, kill, death, ally_death, enemy_death, effect_gained, effect_lost, wave_end or fight_end.";
    OWNERS: ["applies_to"], "everyone, allies or enemies. Without it, only those who list it.";
    WHEN: ["when"], "A condition of unit, other, event and time. Without it, always.";
    TRIGGER_TARGET: ["target"], "self (the default), other, any target of a skill, or a formula that gives a unit or a list of units.";
    THEN: ["then"], "What happens to each target: a formula of unit, target, other, event and time.";
    TRIGGER_CHANCE: ["chance"], "How likely it is at each event. Without it, always.";
    TRIGGER_USES: ["uses"], "How often it can happen for a unit in a fight. Without it, no limit.";

    VALUE: ["value"], "A formula of unit, other, event and time. True counts as 1. Without it, 1.";
    SUMMARY: ["summary"], "What several values in a fight come to: sum (the default), mean, min, max, first or last.";
}

pub(crate) static ROW_KINDS: &[&RowKind] = &[
    &RowKind {
        name: "unit",
        roles: &[
            &MAX_HP,
            &MAX_MANA,
            &START_MANA,
            &SKILLS,
            &START_EFFECTS,
            &OUT_OF_REACH,
            &TRIGGERS,
            &COUNT,
            &UNIT,
        ],
        live: &[
            ("hp", "Its HP now."),
            ("max_hp", "Its HP when unhurt."),
            ("hp_share", "Its HP now, as a share of that."),
            ("mana", "Its mana now."),
            ("stunned", "Whether an effect keeps it from acting."),
            ("turns", "How many turns it has had, this one included."),
            ("allies", "How many are alive on its side."),
            ("enemies", "How many are alive on the other side."),
            (
                "stacks",
                "Of an effect: unit.stacks.poison is 0 if it has none. unit.stacks[effect] takes a row.",
            ),
            ("living_allies", "The units on the field on its side, itself included."),
            ("living_enemies", "Those on the other side."),
            ("bench", "The units on its side's bench."),
            ("is_ally", "Whether it is on the allies' side."),
            ("place", "Its place among those on the field on its side, from 1; or 0."),
            ("lineup_place", "Its place in its line-up or its wave, from 1; 0 if it was summoned."),
            ("grid_row", "On a grid: its row, from 1."),
            ("grid_column", "On a grid: its column, from 1."),
            ("wave", "The number of the wave, or of the fight in a series."),
            ("hit_number", "Which hit of a skill, or which attack of a turn, it is making."),
        ],
    },
    &RowKind {
        name: "skill",
        roles: &[
            &SKILL,
            &ACTION_CHANCE,
            &TARGET,
            &COST,
            &RESOURCE,
            &COOLDOWN,
            &USES,
            &HITS,
            &REACH,
            &RADIUS,
            &EFFECTS,
            &CHANCE_OF_EFFECTS,
            &SUMMONS,
        ],
        live: &[],
    },
    &RowKind {
        name: "effect",
        roles: &[
            &DURATION,
            &PERIOD,
            &CHANCE,
            &STUNS,
            &STAT,
            &FLAT,
            &PERCENT,
            &STACKING,
            &MAX_STACKS,
            &LASTS,
            &TRIGGERS,
        ],
        live: &[],
    },
    &RowKind {
        name: "variable",
        roles: &[&TYPE, &SCOPE, &HOLDERS, &START, &MIN, &MAX, &LASTS, &ABSORBS, &DISPLAY],
        live: &[],
    },
    &RowKind {
        name: "trigger",
        roles: &[&EVENT, &OWNERS, &WHEN, &TRIGGER_TARGET, &THEN, &TRIGGER_CHANCE, &COOLDOWN, &TRIGGER_USES],
        live: &[],
    },
    &RowKind { name: "record", roles: &[&EVENT, &HOLDERS, &WHEN, &VALUE, &SUMMARY], live: &[] },
    &RowKind {
        name: "event",
        roles: &[],
        live: &[
            ("damage", "Before a hit, what it would do. After that, the HP that was lost."),
            ("absorbed", "What shields took of it."),
            ("healed", "The HP that was restored."),
            ("critical", "Whether the hit is critical."),
            ("missed", "Whether it misses."),
            ("skill", "The skill, if there is one. It is blank for a basic attack."),
            ("effect", "The effect that was gained or lost, or that did the damage."),
        ],
    },
];
