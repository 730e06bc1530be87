//! A verdict is only as sure as what it rests on, and says why.

use serde_json::{Value, json};

use crate::project::{Project, mentions};

/// The boss takes 1,200 blows of a second each, and the time limit is 600.
fn raid() -> Project {
    let project = Project::empty();
    project
        .write("units.csv", "id,hp,attack,boss\nhero,1000000,10,false\nimp,5000,1,true\nboss,12000,1,true\n");
    project.ok(&["import", "units.csv"]);
    let fight = ["allies=units.hero", "enemies=units.boss", "hit=attacker.attack", "runs=20"];
    project.ok(&[&["add", "scenario", "raid"][..], &fight].concat());
    project
}

/// One activity, which takes 10 minutes or more than the one day that is followed.
fn trip(arriving: f64) -> Project {
    let project = Project::empty();
    project.write("zones.csv", "id,min_level,duration\nfield,1,1\n");
    project.ok(&["import", "zones.csv"]);
    let pace = format!("pace=if(chance({arriving}), 600, 90000)");
    let journey = [
        "engine=journey",
        "zones=zones",
        "last_level=2",
        "xp_needed=1",
        "zone_reward=xp = 1",
        "horizon=1",
        &pace,
    ];
    project.ok(&[&["add", "scenario", "trip"][..], &journey].concat());
    project.ok(&["add", "target", "t", "formula=trip.hours_to(2, 90%)", "max=2"]);
    project
}

fn target(project: &Project, what_if: &[&str]) -> Value {
    let sets = what_if.iter().flat_map(|it| ["--set", it]);
    let ran = project.run(&["check", "--json"].into_iter().chain(sets).collect::<Vec<_>>());
    serde_json::from_str::<Value>(&ran.out).unwrap()["targets"][0].take()
}

#[test]
fn a_fight_that_is_cut_short_meets_no_length() {
    let project = raid();
    project.ok(&["add", "target", "t", "formula=raid.seconds", "min=480", "max=720"]);
    let found = target(&project, &[]);
    assert_eq!(
        json!([found["status"], found["interval"], found["caveats"][0]["kind"]]),
        json!(["unsure", [600.0, null], "time_limit"])
    );
    let reason = "the time limit cut short every fight";
    mentions(&project.ok(&["check"]).err, &["t is unsure", reason]);
    mentions(&project.ok(&["eval", "raid.seconds / 60"]).err, &[reason]);
    mentions(&project.ok(&["sim", "raid"]).err, &[reason]);
    mentions(
        &project.ok(&["sweep", "t", "--vary", "units.hero.attack=10..20:10", "-o", "-"]).out,
        &["caveats", reason],
    );
    project.ok(&["report", "-o", "report.html"]);
    mentions(&String::from_utf8(project.read("report.html")).unwrap(), &[reason, "600 or more"]);

    let status = |what_if: &[&str]| target(&project, what_if)["status"].take();
    assert_eq!(status(&["raid.time_limit=2000"]), "missed");
    assert_eq!(status(&["raid.at_time_limit=ends"]), "met");
    assert_eq!(status(&["t.max="]), "met", "it lasts at least 8 minutes however it ends");
    assert_eq!(
        status(&["t.formula=raid.win_rate", "t.min=0.5", "t.max="]),
        "missed",
        "a stalemate must fail a check"
    );
    assert_eq!(status(&["t.formula=raid.seconds <= 720"]), "unsure");
    let rows = target(&project, &["t.table=units", "t.filter=boss", "t.formula=raid.against(this).seconds"]);
    assert_eq!(
        json!([rows["status"], rows["rows"]["held"], rows["rows"]["worst"]]),
        json!(["unsure", 1, "boss"])
    );
}

#[test]
fn never_is_unsure_while_chance_could_decide_it() {
    let statuses = |arriving: f64| -> Vec<Value> {
        let project = trip(arriving);
        (1..=8).map(|seed| target(&project, &[&format!("trip.seed={seed}")])["status"].take()).collect()
    };
    assert!(statuses(0.5).iter().all(|it| it == "missed"));
    assert!(statuses(0.99).iter().all(|it| it == "met"));
    // At the very edge, 19 seeds in 20 are unsure at each of the three lengths of run.
    assert!(statuses(0.9).iter().filter(|it| *it == "unsure").count() >= 5);
}

#[test]
fn a_target_on_an_estimate_is_not_met() {
    let project = Project::empty();
    project.ok(&["add", "constant", "reach", "value==expected(sqrt(uniform(0, 1)))"]);
    project.ok(&["add", "target", "t", "formula=reach * 3", "min=1", "max=3"]);
    let found = target(&project, &[]);
    assert_eq!(json!([found["status"], found["caveats"][0]["kind"]]), json!(["unsure", "estimate"]));
    assert_eq!(target(&project, &["t.max=1.5"])["status"], "missed");
}

#[test]
fn a_value_is_not_rounded_across_its_band() {
    let project = Project::empty();
    project.ok(&["add", "target", "under", "formula=19.99996", "min=20"]);
    project.ok(&["add", "target", "over", "formula=20", "max=19.9999996"]);
    project.ok(&["add", "target", "condition", "formula=1 > 2"]);
    let words = project.run(&["check"]).out.split_whitespace().collect::<Vec<_>>().join(" ");
    mentions(&words, &["under 19.99996 at least 20", "over 20 at most 19.9999996", "condition false true"]);
}

#[test]
fn a_comparison_can_be_given_more_runs() {
    // The change turns 1 fight in 100. That is lost in 100 fights, and clear in 10,000.
    let project = raid();
    project.ok(&["add", "constant", "aim", "value=0.5"]);
    project.ok(&[
        "set",
        "raid.hit=if(attacker.boss or chance(aim), 1000000, 0)",
        "raid.ties=listed",
        "raid.runs=100",
    ]);
    project.ok(&["add", "target", "t", "formula=raid.win_rate", "min=0.1"]);
    let report = |factor: &str| {
        project.ok(&["report", "-o", "report.html", "--set", "aim=0.51", "--runs-factor", factor]);
        String::from_utf8(project.read("report.html")).unwrap()
    };
    assert!(!report("1").contains("1 of 1 target moved"));
    mentions(&report("100"), &["1 of 1 target moved"]);
    mentions(
        &project.refused(&["report", "-o", "report.html", "--set", "aim=0.51", "--runs-factor", "0"]),
        &["1 to 1000"],
    );
}

#[test]
fn a_caveat_of_one_foe_is_not_said_of_all() {
    let project = raid();
    let mean = |foes: &str| {
        project.ok(&["eval", &format!("mean(raid.against(u).win_rate for u in units if {foes})")]).err
    };
    mentions(&mean("u.boss"), &["cut short up to 100% of the fights"]);
    mentions(&mean("u.hp == 12000"), &["cut short every fight"]);
}
