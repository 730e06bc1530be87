//! The designer's main job, from the sample to an export.

use serde_json::json;

use crate::project::{Project, mentions};

/// The starter's curve, worked out apart from the engine: base 100, and 30 + 4.2 × level XP a minute.
fn hours_to_50(growth: f64) -> f64 {
    (0..49).map(|n| (100.0 * growth.powi(n)).round() / (34.2 + 4.2 * f64::from(n))).sum::<f64>() / 60.0
}

#[test]
fn a_milestone_is_set_missed_fixed_and_exported() {
    let project = Project::starter();
    project.write(
        "monsters.csv",
        "id,name,level,hp,gold,ferocity,boss\nwolf,Grey Wolf,3,50,6,110%,false\nimp,Imp,4,60,8,100%,false\n",
    );
    let imported = project.json(&["import", "monsters.csv"], 0);
    assert_eq!((&imported["items"][0]["added"], &imported["items"][0]["changed"]), (&json!(1), &json!(1)));

    project.ok(&["set", "monsters.wolf.hp=70"]);
    // 16 attack against 6 defence is floor(16 × 100 / 106) = 15, and 15.75 with crits: 70 HP takes 5.
    assert_eq!(project.value("[monsters.wolf.fight_hp, monsters.wolf.hits_to_kill]"), json!([70, 5]));

    project.ok(&["set", "xp.growth=1.11"]);
    assert!((project.number("xp.hours_to(50)") - hours_to_50(1.11)).abs() < 1e-9);

    project.ok(&["add", "target", "Level 50 in 20 hours", "formula=xp.hours_to(50)", "min=19", "max=21"]);
    let status = |exit| {
        project.json(&["check"], exit)["targets"].as_array().unwrap().last().unwrap()["status"].clone()
    };
    assert_eq!(status(1), "missed");

    let solved =
        project.json(&["solve", "--vary", "xp.growth", "--goal", "xp.hours_to(50) = 20", "--apply"], 0);
    let growth = solved["values"]["xp.growth"].as_f64().unwrap();
    assert!((hours_to_50(growth) - 20.0).abs() < 0.1, "{growth}");
    assert_eq!(status(0), "met");

    mentions(&project.ok(&["undo"]).out, &["xp.growth"]);
    assert_eq!(status(1), "missed");
    project.ok(&["redo"]);
    assert_eq!(project.number("xp.growth"), growth);

    project.ok(&["export", "monsters", "--format", "csv", "-o", "out.csv"]);
    let csv = String::from_utf8(project.read("out.csv")).unwrap();
    assert_eq!(csv.lines().count(), 22);
    mentions(&csv, &["wolf,Grey Wolf,beast,3,70,6,110%,false,12,6,70,5,7.5,"]);
}

#[test]
fn the_starter_s_curve_agrees_with_its_journey_and_its_gold_is_spent() {
    let shares = "[xp.hours_to(20) / journey.hours_to(20), xp.hours_to(50) / journey.hours_to(50), \
        journey.spent(currencies.gold) / journey.earned(currencies.gold)]";
    let shares = Project::starter().value(shares);
    assert!(
        shares.as_array().unwrap().iter().all(|it| (it.as_f64().unwrap() - 1.0).abs() < 0.07),
        "{shares}"
    );
}

#[test]
fn the_starter_holds_its_targets() {
    let project = Project::starter();
    let checked = project.json(&["check"], 0);
    assert_eq!((checked["targets"].as_array().unwrap().len(), &checked["problems"]), (10, &json!([])));
    assert_eq!(
        project.value("[count(items), count(monsters), monster_hp_scale, xp.end_level]"),
        json!([30, 20, 1, 50])
    );
}
