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
