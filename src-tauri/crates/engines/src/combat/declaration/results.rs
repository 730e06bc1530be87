//! What formulas can read of a scenario of fights.

use prumo_model::engine::{Metric, result};

use crate::combat::loadout::{GIVEN_GEAR, GIVEN_POINTS, GIVEN_SKILLS};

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
    result(
        "death_rate",
        "Deaths of",
        "%",
        "Of the times that a unit takes part, the share that it ends fallen.",
    )
    .of(&["unit"]),
    result(
        "mean_of",
        "Average of",
        "",
        "What a record comes to, on average. Its name alone gives the same: run.floors_cleared.",
    )
    .of(&["record"]),
    result("percentile_of", "Percentile of", "", "What it stays within in this share of the fights.")
        .of(&["record", "share"]),
    result(
        "in_wave",
        "In a wave",
        "",
        "What it comes to in one wave, or one fight of a series, where that is reached.",
    )
    .of(&["record", "wave", "share?"]),
    Metric {
        is_filter: true,
        ..Metric::variant(
            "given",
            &["record", "value", "up_to?"],
            &["given_record", "given_from", "given_to"],
            "Only the fights in which a record came to a value, or to between two: run.given(records.has_parry, 1).win_rate.",
        )
    },
    Metric::variant(
        "against",
        &["enemies"],
        &["enemies"],
        "The same fight against others: duel.against(monsters.wolf).seconds.",
    ),
    Metric::variant("with", &["allies"], &["allies"], "The same fight with other allies."),
    Metric::variant(
        "wearing",
        &["gear"],
        &[GIVEN_GEAR],
        "The same fight with each ally in this gear, in place of its own.",
    ),
    Metric::variant(
        "using",
        &["skills"],
        &[GIVEN_SKILLS],
        "The same fight with these skills on each ally, in place of its own.",
    ),
    Metric::variant(
        "spending",
        &["points"],
        &[GIVEN_POINTS],
        "The same fight with these points on each ally: a list with a row once for each point.",
    ),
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
