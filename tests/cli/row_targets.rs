use serde_json::json;

use crate::project::{Project, mentions};

/// The wolf, the bear and the ghoul take 4, 12 and 7.5 hits.
fn with_target() -> Project {
    let project = Project::bestiary();
    project.ok(&["add", "target", "hits", "table=monsters", "formula=hp / 10", "min=3", "max=8"]);
    project
}

#[test]
fn the_row_that_is_worst_off_speaks_for_the_target() {
    let project = with_target();
    let target = &project.json(&["check"], 1)["targets"][0];
    assert_eq!((&target["value"], &target["status"]), (&json!(12.0), &json!("missed")));
    let failing = json!([{"key": "bear", "value": 12.0, "status": "missed"}]);
    assert_eq!(
        target["rows"],
        json!({"table": "monsters", "count": 3, "held": 2, "worst": "bear", "failing": failing})
    );
    // 7.5 is half a hit from an end, and 4 a whole one.
    project.ok(&["set", "hits.filter=this != \"bear\""]);
    let rows = &project.json(&["check"], 0)["targets"][0]["rows"];
    assert_eq!((&rows["count"], &rows["worst"]), (&json!(2), &json!("ghoul")));
}

#[test]
fn its_formula_and_filter_follow_a_rename() {
    let project = with_target();
    project.ok(&["set", "hits.filter=hp < 100"]);
    project.ok(&["set", "monsters.hp.name=life"]);
    assert_eq!(project.json(&["check"], 0)["targets"][0]["value"], 7.5);
}

#[test]
fn a_target_with_no_rows_to_judge_does_not_hold() {
    let project = with_target();
    for (filter, words) in [("hp > 999", "No row passes"), ("hp", "not true or false"), ("crit > 0", "ghoul")]
    {
        let report = project.json(&["check", "--set", &format!("hits.filter={filter}")], 1);
        assert_eq!(report["targets"][0]["status"], "error");
        mentions(report["targets"][0]["message"].as_str().unwrap(), &[words]);
    }
    mentions(&project.refused(&["remove", "monsters"]), &["hits"]);
}
