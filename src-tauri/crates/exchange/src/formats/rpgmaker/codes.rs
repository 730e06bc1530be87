//! What the numbers in RPG Maker's files stand for.

pub(super) type Codes = &'static [(i64, &'static str)];

pub(super) const STATS: [&str; 8] = ["mhp", "mmp", "atk", "def", "mat", "mdf", "agi", "luk"];
pub(super) const EX_STATS: [&str; 10] =
    ["hit", "eva", "cri", "cev", "mev", "mrf", "cnt", "hrg", "mrg", "trg"];
pub(super) const SP_STATS: [&str; 10] =
    ["tgr", "grd", "rec", "pha", "mcr", "tcr", "pdr", "mdr", "fdr", "exr"];

#[rustfmt::skip]
pub(super) const TRAITS: Codes = &[
    (11, "element_rate"), (12, "debuff_rate"), (13, "state_rate"), (14, "state_resist"),
    (21, "parameter"), (22, "ex_parameter"), (23, "sp_parameter"),
    (31, "attack_element"), (32, "attack_state"), (33, "attack_speed"), (34, "attack_times"), (35, "attack_skill"),
    (41, "add_skill_type"), (42, "seal_skill_type"), (43, "add_skill"), (44, "seal_skill"),
    (51, "equip_weapon"), (52, "equip_armor"), (53, "lock_equip"), (54, "seal_equip"), (55, "slot_type"),
    (61, "action_times"), (62, "special_flag"), (63, "collapse_effect"), (64, "party_ability"),
];

#[rustfmt::skip]
pub(super) const EFFECTS: Codes = &[
    (11, "recover_hp"), (12, "recover_mp"), (13, "gain_tp"), (21, "add_state"), (22, "remove_state"),
    (31, "add_buff"), (32, "add_debuff"), (33, "remove_buff"), (34, "remove_debuff"),
    (41, "special"), (42, "grow"), (43, "learn_skill"), (44, "common_event"),
];

#[rustfmt::skip]
pub(super) const SCOPES: Codes = &[
    (0, "none"), (1, "one_enemy"), (2, "all_enemies"), (3, "one_random_enemy"), (4, "two_random_enemies"),
    (5, "three_random_enemies"), (6, "four_random_enemies"), (7, "one_ally"), (8, "all_allies"),
    (9, "one_dead_ally"), (10, "all_dead_allies"), (11, "user"), (12, "one_ally_dead_or_alive"),
    (13, "all_allies_dead_or_alive"), (14, "everyone"),
];

#[rustfmt::skip]
pub(super) const DAMAGE_TYPES: Codes = &[
    (0, "none"), (1, "hp_damage"), (2, "mp_damage"), (3, "hp_recover"), (4, "mp_recover"), (5, "hp_drain"), (6, "mp_drain"),
];

pub(super) const CONDITIONS: Codes =
    &[(0, "always"), (1, "turn"), (2, "hp"), (3, "mp"), (4, "state"), (5, "party_level"), (6, "switch")];
pub(super) const RESTRICTIONS: Codes =
    &[(0, "none"), (1, "attack_enemy"), (2, "attack_anyone"), (3, "attack_ally"), (4, "cannot_move")];
pub(super) const REMOVALS: Codes = &[(0, "never"), (1, "action_end"), (2, "turn_end")];
pub(super) const HIT_TYPES: Codes = &[(0, "certain"), (1, "physical"), (2, "magical")];
pub(super) const OCCASIONS: Codes = &[(0, "always"), (1, "battle"), (2, "menu"), (3, "never")];
pub(super) const ITEM_TYPES: Codes = &[(1, "regular"), (2, "key"), (3, "hidden_a"), (4, "hidden_b")];
pub(super) const DROP_KINDS: Codes = &[(0, "none"), (1, "item"), (2, "weapon"), (3, "armor")];

/// The names among which a trait's or an effect's `dataId` chooses.
pub(super) enum Subjects {
    Fixed(&'static [&'static str]),
    /// A list in `System.json`.
    System(&'static str),
}

pub(super) fn trait_subjects(code: i64) -> Option<Subjects> {
    Some(match code {
        11 | 31 => Subjects::System("elements"),
        12 | 21 => Subjects::Fixed(&STATS),
        22 => Subjects::Fixed(&EX_STATS),
        23 => Subjects::Fixed(&SP_STATS),
        41 | 42 => Subjects::System("skillTypes"),
        51 => Subjects::System("weaponTypes"),
        52 => Subjects::System("armorTypes"),
        53 | 54 => Subjects::System("equipTypes"),
        55 => Subjects::Fixed(&["normal", "dual_wield"]),
        62 => Subjects::Fixed(&["auto_battle", "guard", "substitute", "preserve_tp"]),
        _ => return None,
    })
}

pub(super) fn effect_subjects(code: i64) -> Option<Subjects> {
    matches!(code, 31..=34 | 42).then_some(Subjects::Fixed(&STATS))
}
