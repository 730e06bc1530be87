//! Which of RPG Maker's fields become which columns. Pictures, sounds, messages and events are left alone.

use super::codes::{self, effect_subjects, trait_subjects};
use super::field::Holds::{
    Boolean, Choice, Damage, Named, Number, Percent, Row, StatCurve, Subject, Text, Whole, XpCurve,
};
use super::field::When::{Always, Is, IsNot, WeaponSlot};
use super::field::{Field, FileSchema, List, field};

pub(super) const IN_PARTY: &str = "in_party";
pub(super) const SCRIPT: &str = "damage_script";
pub(super) const SCRIPT_PATH: &str = "/damage/formula";

const NAME: &[Field] = &[field("name", "/name", Text)];
const NOTE: &[Field] = &[field("note", "/note", Text)];
const PRICE: &[Field] = &[field("price", "/price", Whole(0, 999_999))];

macro_rules! stats {
    ($mhp:expr, $mmp:expr, $others:expr) => {
        &[
            field("mhp", "/params/0", $mhp).note("Max HP."),
            field("mmp", "/params/1", $mmp).note("Max MP."),
            field("atk", "/params/2", $others).note("Attack."),
            field("def", "/params/3", $others).note("Defense."),
            field("mat", "/params/4", $others).note("Magic attack."),
            field("mdf", "/params/5", $others).note("Magic defense."),
            field("agi", "/params/6", $others).note("Agility."),
            field("luk", "/params/7", $others).note("Luck."),
        ]
    };
}

const GEAR_STATS: &[Field] = stats!(Whole(-5000, 5000), Whole(-5000, 5000), Whole(-500, 500));

const USABLE: &[Field] = &[
    field("damage", SCRIPT_PATH, Damage)
        .note("Of the user a and the target b, before elements, crits and variance. The game takes a negative result as 0."),
    field("damage_type", "/damage/type", Choice(codes::DAMAGE_TYPES)),
    field("element", "/damage/elementId", Named("elements")),
    field("variance", "/damage/variance", Percent),
    field("critical", "/damage/critical", Boolean),
    field("scope", "/scope", Choice(codes::SCOPES)),
    field("hit_type", "/hitType", Choice(codes::HIT_TYPES)),
    field("success_rate", "/successRate", Percent),
    field("repeats", "/repeats", Whole(1, 9)),
    field("speed", "/speed", Whole(-2000, 2000)),
    field("tp_gain", "/tpGain", Whole(0, 100)),
    field("occasion", "/occasion", Choice(codes::OCCASIONS)),
    field(SCRIPT, SCRIPT_PATH, Text).note("The damage formula as the game has it, in JavaScript."),
];

const SUBJECT_NOTE: &str =
    "What data_id stood for at the last import. To change it in the game, change data_id.";

const TRAITS: List = List {
    name: "traits",
    path: "/traits",
    when: Always,
    fields: &[
        field("kind", "/code", Choice(codes::TRAITS)),
        field("subject", "/dataId", Subject(trait_subjects)).note(SUBJECT_NOTE),
        field("value", "/value", Number),
        field("state", "/dataId", Row("states")).when(Is("/code", &[13, 14, 32])),
        field("skill", "/dataId", Row("skills")).when(Is("/code", &[35, 43, 44])),
        field("data_id", "/dataId", Whole(0, 9999)).when(IsNot("/code", &[13, 14, 32, 35, 43, 44])),
    ],
};

const EFFECTS: List = List {
    name: "effects",
    path: "/effects",
    when: Always,
    fields: &[
        field("kind", "/code", Choice(codes::EFFECTS)),
        field("subject", "/dataId", Subject(effect_subjects)).note(SUBJECT_NOTE),
        field("value1", "/value1", Number)
            .note("The share recovered, a state's chance, a buff's turns, or the amount gained."),
        field("value2", "/value2", Number).note("The flat amount recovered."),
        field("state", "/dataId", Row("states"))
            .when(Is("/code", &[21, 22]))
            .note("Blank means the states of a normal attack."),
        field("skill", "/dataId", Row("skills")).when(Is("/code", &[43])),
        field("data_id", "/dataId", Whole(0, 9999)).when(IsNot("/code", &[21, 22, 43])),
    ],
};

const ACTIONS: List = List {
    name: "actions",
    path: "/actions",
    when: Always,
    fields: &[
        field("skill", "/skillId", Row("skills")),
        field("rating", "/rating", Whole(1, 9)),
        field("condition", "/conditionType", Choice(codes::CONDITIONS)),
        field("condition_a", "/conditionParam1", Number)
            .note("The first turn, the lowest share of HP or MP, a level, or an id."),
        field("condition_b", "/conditionParam2", Number)
            .note("The turns between uses, or the highest share of HP or MP."),
    ],
};

pub(super) const DROPS: List = List {
    name: "drops",
    path: "/dropItems",
    when: IsNot("/kind", &[0]),
    fields: &[
        field("kind", "/kind", Choice(codes::DROP_KINDS)),
        field("item", "/dataId", Row("items")).when(Is("/kind", &[1])),
        field("weapon", "/dataId", Row("weapons")).when(Is("/kind", &[2])),
        field("armor", "/dataId", Row("armors")).when(Is("/kind", &[3])),
        field("denominator", "/denominator", Whole(1, 1000)).note("It drops once in this many times."),
    ],
};

const MEMBERS: List = List {
    name: "members",
    path: "/members",
    when: Always,
    fields: &[
        field("enemy", "/enemyId", Row("enemies")),
        field("hidden", "/hidden", Boolean).note("It appears halfway through."),
    ],
};

const LEARNINGS: List = List {
    name: "learnings",
    path: "/learnings",
    when: Always,
    fields: &[field("level", "/level", Whole(1, 99)), field("skill", "/skillId", Row("skills"))],
};

const EQUIPS: List = List {
    name: "equips",
    path: "/equips",
    when: Always,
    fields: &[
        field("weapon", "", Row("weapons")).when(WeaponSlot(true)),
        field("armor", "", Row("armors")).when(WeaponSlot(false)),
    ],
};

const ENEMY: &[Field] =
    &[field("exp", "/exp", Whole(0, 9_999_999)), field("gold", "/gold", Whole(0, 9_999_999))];
const WEAPON: &[Field] = &[field("type", "/wtypeId", Named("weaponTypes"))];
const ARMOR: &[Field] =
    &[field("type", "/atypeId", Named("armorTypes")), field("equip_type", "/etypeId", Named("equipTypes"))];
const ITEM: &[Field] =
    &[field("type", "/itypeId", Choice(codes::ITEM_TYPES)), field("consumable", "/consumable", Boolean)];

const ACTOR: &[Field] = &[
    field("class", "/classId", Row("classes")),
    field("level", "/initialLevel", Whole(1, 99)).note("The level at which the actor joins."),
    field("max_level", "/maxLevel", Whole(1, 99)),
];

const SKILL: &[Field] = &[
    field("type", "/stypeId", Named("skillTypes")),
    field("mp_cost", "/mpCost", Whole(0, 9999)),
    field("tp_cost", "/tpCost", Whole(0, 100)),
];

const STATE: &[Field] = &[
    field("restriction", "/restriction", Choice(codes::RESTRICTIONS)),
    field("priority", "/priority", Whole(0, 100)),
    field("auto_removal", "/autoRemovalTiming", Choice(codes::REMOVALS)),
    field("min_turns", "/minTurns", Whole(0, 9999)),
    field("max_turns", "/maxTurns", Whole(0, 9999)),
    field("remove_at_battle_end", "/removeAtBattleEnd", Boolean),
    field("remove_by_restriction", "/removeByRestriction", Boolean),
    field("remove_by_damage", "/removeByDamage", Boolean),
    field("chance_by_damage", "/chanceByDamage", Percent),
    field("remove_by_walking", "/removeByWalking", Boolean),
    field("steps_to_remove", "/stepsToRemove", Whole(0, 9999)),
];

const ENEMY_STATS: &[Field] = stats!(Whole(1, 999_999), Whole(0, 9999), Whole(1, 999));
const CLASS_STATS: &[Field] = stats!(StatCurve(1, 9999), StatCurve(0, 9999), StatCurve(1, 999));
const CLASS_XP: &[Field] = &[field("xp", "/expParams", XpCurve).note("The total XP to reach each level.")];

#[rustfmt::skip]
pub(super) static FILES: [FileSchema; 9] = [
    FileSchema { file: "Enemies.json", table: "enemies", fields: &[NAME, ENEMY_STATS, ENEMY, NOTE], lists: &[ACTIONS, DROPS, TRAITS] },
    FileSchema { file: "Troops.json", table: "troops", fields: &[NAME], lists: &[MEMBERS] },
    FileSchema { file: "Actors.json", table: "actors", fields: &[NAME, ACTOR, NOTE], lists: &[EQUIPS, TRAITS] },
    FileSchema { file: "Classes.json", table: "classes", fields: &[NAME, CLASS_XP, CLASS_STATS, NOTE], lists: &[LEARNINGS, TRAITS] },
    FileSchema { file: "Skills.json", table: "skills", fields: &[NAME, SKILL, USABLE, NOTE], lists: &[EFFECTS] },
    FileSchema { file: "Items.json", table: "items", fields: &[NAME, PRICE, ITEM, USABLE, NOTE], lists: &[EFFECTS] },
    FileSchema { file: "Weapons.json", table: "weapons", fields: &[NAME, WEAPON, PRICE, GEAR_STATS, NOTE], lists: &[TRAITS] },
    FileSchema { file: "Armors.json", table: "armors", fields: &[NAME, ARMOR, PRICE, GEAR_STATS, NOTE], lists: &[TRAITS] },
    FileSchema { file: "States.json", table: "states", fields: &[NAME, STATE, NOTE], lists: &[TRAITS] },
];
