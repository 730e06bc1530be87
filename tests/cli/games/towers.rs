use super::{gives, holds, near};
use crate::project::Project;

fn sample() -> Project {
    Project::sample("tower-defense")
}

#[test]
fn protection_and_both_roundings() {
    let hits = [
        // Damage, protection's arguments, the protection, and an enemy's loss.
        (21, r#""physical", 30%, 90%, 0, false"#, 0.3, 14.0),
        (51, r#""magic", 90%, 60%, 0, false"#, 0.6, 20.0),
        (88, r#""explosive", 80%, 50%, 0, false"#, 0.4, 52.0),
        (88, r#""explosive", 80%, 50%, 0, true"#, 0.2, 70.0),
        (500, r#""physical", 100%, 0, 0, false"#, 1.0, 0.0),
        (500, r#""physical", 130%, 0, 0, false"#, 1.0, 0.0),
        (100, r#""explosive", 100%, 0, 0, false"#, 0.5, 50.0),
        (100, r#""electric", 100%, 0, 0, true"#, 0.5, 50.0),
        (2000, r#""true", 98%, 98%, 0, true"#, 0.0, 2000.0),
        (7, r#""poison", 50%, 50%, 0, false"#, 0.0, 7.0),
        (100, r#""physical", 80%, 0, 25%, false"#, 0.55, 45.0),
        (100, r#""physical", 10%, 0, 25%, false"#, 0.0, 100.0),
        (100, r#""explosive", 80%, 0, 20%, false"#, 0.3, 70.0),
        (100, r#""physical", 80%, 0, 0, false"#, 0.8, 20.0),
    ];
    let both = |(damage, arguments, stopped, loss)| {
        [
            (format!("protection({arguments})"), stopped),
            (format!("enemy_loss({damage}, protection({arguments}))"), loss),
        ]
    };
    let cases: Vec<(String, f64)> = hits.into_iter().flat_map(both).collect();
    let mut cases: Vec<(&str, f64)> =
        cases.iter().map(|(formula, wanted)| (formula.as_str(), *wanted)).collect();
    cases.push(("unit_loss(21, 30%)", 15.0));
    let project = sample();
    gives(&project, &[], &cases);
    gives(&project, &["project.arithmetic=double"], &[("enemy_loss(100, 80%)", 19.0)]);
}

#[test]
fn shrapnel_counts_in_fights_for_the_marked_attacks_only() {
    let project = sample();
    // 380 HP and 80% armour: 8 hits of 52, or 6 of 70, one each 2.5 seconds.
    let steady = "towers.siege_mortar.damage=88-88";
    gives(&project, &[steady], &[("tower_trial.time_to_kill", 20.0)]);
    gives(&project, &[steady, "shrapnel_upgrade=true"], &[("tower_trial.time_to_kill", 15.0)]);
    let skills = ["skills.cluster_blast.damage=100-100", "skills.seeker_rocket.damage=100-100"];
    let what_if = [
        &skills[..],
        &["shrapnel_upgrade=true", "tower_trial.allies=towers.earthshaker", "tower_trial.time_limit=6"],
    ]
    .concat();
    let cases = [
        ("tower_trial.damage_with(skills.cluster_blast)", 80.0),
        ("tower_trial.damage_with(skills.seeker_rocket)", 60.0),
    ];
    gives(&project, &what_if, &cases);
}

#[test]
fn armour_is_ignored_for_a_hit_and_reduced_for_good() {
    let project = sample();
    let nest = [
        "tower_trial.allies=towers.longshot_nest",
        "towers.longshot_nest.damage=100-100",
        "tower_trial.time_limit=5",
    ];
    // Three hits, on 80%, 75% and 70% armour, each less 25 points.
    gives(&project, &nest, &[("tower_trial.damage_dealt", 45.0 + 50.0 + 55.0)]);
    // On 5% armour, the reductions stop at 0.
    let thin = [&nest[..], &["towers.longshot_nest.ignores=0", "enemies.iron_reaver.armor=5%"]].concat();
    gives(&project, &thin, &[("tower_trial.damage_dealt", 95.0 + 100.0 + 100.0)]);
}

#[test]
fn poison_alone_wears_down_full_armour() {
    let anvil = |tower: &str, result: &str| {
        format!("tower_trial.with(towers.{tower}).against(enemies.walking_anvil).{result}")
    };
    let cases = [
        (&*anvil("bowyer_lodge", "damage_dealt"), 0.0),
        (&anvil("thorn_rangers", "damage_with(effects.poisoned)"), 500.0),
    ];
    gives(&sample(), &[], &cases);
}

#[test]
fn a_soldier_loses_by_its_own_rounding() {
    // Two hits of 21 on 30% armour each way.
    let what_if = [
        "melee.enemies=enemies.raider",
        "enemies.raider.damage=21-21",
        "units.knight.damage=21-21",
        "melee.time_limit=2.5",
    ];
    gives(&sample(), &what_if, &[("melee.damage_taken", 30.0), ("melee.damage_dealt", 28.0)]);
}

#[test]
fn an_instant_kill_needs_less_than_2000_hp_and_a_boss_devours_anyone() {
    let project = sample();
    let reap =
        ["melee.allies=units.sable_the_reaper", "melee.enemies=enemies.walking_anvil", "melee.time_limit=1"];
    let at = |hp: &'static str| [&reap[..], &[hp]].concat();
    gives(
        &project,
        &at("enemies.walking_anvil.hp=1999"),
        &[("melee.damage_with(skills.reap)", 1999.0), ("melee.win_rate", 1.0)],
    );
    gives(&project, &at("enemies.walking_anvil.hp=2000"), &[("melee.uses_of(skills.reap)", 0.0)]);
    let meal = ["melee.enemies=enemies.the_gullet", "units.knight.hp=99999", "units.knight.armor=100%"];
    gives(&project, &meal, &[("melee.seconds", 2.0), ("melee.damage_taken", 99_999.0)]);
}

#[test]
fn melee_is_dodged_unless_the_enemy_is_stunned_and_towers_never_miss() {
    let project = sample();
    let blade = [
        "melee.enemies=enemies.night_blade",
        "units.knight.damage=10-10",
        "melee.time_limit=3.5",
        "melee.runs=2000",
    ];
    near(&project, &blade, 0.6, &[("melee.damage_dealt", 15.0)]);
    // The coil strikes at 2 seconds, and then stuns for good. The knight's hits at 2.5 and 5 seconds both land.
    let stunned = [
        "melee.allies=[units.knight, towers.storm_coil]",
        "melee.enemies=enemies.night_blade",
        "enemies.night_blade.dodge=100%",
        "units.knight.damage=10-10",
        "units.knight.cooldown=2.5",
        "effects.jolted.duration=99",
        "melee.time_limit=5.5",
    ];
    let with = |chance: &'static str| [&stunned[..], &[chance]].concat();
    gives(&project, &with("effects.jolted.chance=100%"), &[("melee.damage_by(units.knight)", 20.0)]);
    holds(
        &project,
        &with("effects.jolted.chance=0"),
        &["melee.damage_by(units.knight) == 0", "melee.damage_by(towers.storm_coil, 0%) >= 44"],
    );
}
