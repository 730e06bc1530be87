use serde_json::json;

use crate::project::{Project, mentions};

const WIKI: &str = "XP to next,Level,Total XP\n300,1,0\n600,2,300\n\"1,800\",3,900\nMax,4,\"2,700\"\n";

#[test]
fn a_fit_is_listed_and_applied() {
    let project = Project::empty();
    project.ok(&["add", "curve", "crit", "clamp_min=1"]);
    project.write("crit.txt", "0.05\n0.10\n0.15\n");
    let best = project.json(&["fit", "crit", "--points", "crit.txt"], 0)["fits"][0].take();
    assert_eq!(best["parameters"], json!({"base": 0.05, "step": 0.05, "offset": 0.0}));
    assert_eq!(project.number("crit(1)"), 100.0);
    project.ok(&["fit", "crit", "--points", "crit.txt", "--apply"]);
    assert_eq!(project.value("[crit(1), crit(2), crit(3)]"), json!([0.05, 0.1, 0.15]));
    mentions(&project.refused(&["fit", "crit", "--preset", "wavy", "--apply"]), &["wavy", "linear"]);
    mentions(&project.refused(&["fit", "crit", "--baseline"]), &["no baseline"]);
}

#[test]
fn a_wikis_columns_give_the_same_progress_in_either_form() {
    for (form, second) in [("curve", 600.0), ("totals", 300.0)] {
        let project = Project::empty();
        project.write("xp.csv", WIKI);
        project.ok(&["import", "xp.csv", "--as", form]);
        assert_eq!((project.number("xp(2)"), project.number("xp.total(4)")), (second, 2700.0), "{form}");
    }
}

#[test]
fn totals_that_update_a_curve_of_values_per_level_are_converted() {
    let project = Project::empty();
    project.ok(&["add", "curve", "xp"]);
    project.write("xp.csv", "level,value\n1,0\n2,300\n3,900\n");
    project.ok(&["import", "xp.csv"]);
    assert_eq!(project.value("[xp(1), xp(2), xp(3)]"), json!([300, 600, 132]));
}

#[test]
fn check_fails_on_a_constant_out_of_range_and_a_backward_band() {
    let project = Project::empty();
    project.ok(&["add", "constant", "crit", "value=5%", "min=0", "max=100%"]);
    mentions(&project.ok(&["set", "crit=250%"]).err, &["250% is over its highest value, 100%"]);
    project.ok(&["add", "target", "goal", "formula=1", "min=3", "max=2"]);
    let problems = project.json(&["check"], 1)["problems"].take();
    assert_eq!((&problems[0]["place"], &problems[1]["place"]), (&json!("crit"), &json!("goal")));
}

#[test]
fn a_curve_meets_arrival_times_and_never_falls() {
    let project = Project::empty();
    project.ok(&["add", "curve", "xp", "xp_per_minute=50", "minutes_per_day=60"]);
    project.write(
        "people.csv",
        "id,session_minutes,sessions_per_day,days_per_week\nregular,30,3,7\nweekend,70,1,2\n",
    );
    project.ok(&["import", "people.csv"]);
    project.ok(&["set", "xp.persona_table=people"]);
    let stops = ["10=1", "25=7", "50=30", "100=180"];
    // 90 minutes a day, and 20 on an average day, at 50 XP a minute.
    for (persona, daily) in [("regular", 4500.0), ("weekend", 1000.0)] {
        project.ok(&[&["arrivals", "xp", "--persona", persona, "--apply"], &stops[..]].concat());
        for (level, days) in [(10, 1.0), (25, 7.0), (50, 30.0), (100, 180.0)] {
            let total = project.number(&format!("sum(xp(n) for n in 1..{})", level - 1));
            assert!((total / daily / days - 1.0).abs() < 0.005, "{persona}: {total} XP to level {level}");
        }
        assert_eq!(project.value("all(xp(n + 1) >= xp(n) for n in 1..99)"), true);
        assert_eq!(project.value("all(xp(n + 1) < xp(n) * 1.25 for n in 10..99)"), true);
    }
    mentions(&project.refused(&["arrivals", "xp", "10=5", "20=4"]), &["Level 20 must come later"]);
    mentions(&project.refused(&["arrivals", "xp", "10=5", "--persona", "weekned"]), &["weekend"]);
    let hasty = project.json(&["arrivals", "xp", "10=5", "50=6"], 0);
    mentions(hasty["warnings"][0].as_str().unwrap(), &["No rising curve", "after 10"]);
}
