use serde_json::json;

use crate::project::{Project, mentions};

/// The wolf kills in one bite, which lands half the time, and so does the bear. The wolf, going first, wins 2 in 3.
fn coin_fight() -> Project {
    let project = Project::bestiary();
    let settings = [
        "allies=monsters.wolf",
        "enemies=monsters.bear",
        "hit=if(chance(50%), defender.hp, 0)",
        "ties=listed",
    ];
    project.ok(&[&["add", "scenario", "brawl"], &settings[..]].concat());
    project
}

#[test]
fn sim_prints_what_formulas_read() {
    let project = coin_fight();
    let ran = project.json(&["sim", "brawl"], 0);
    assert_eq!(ran["results"]["win_rate"], project.value("brawl.win_rate"));
    assert_eq!(
        (&ran["runs"], &ran["seed"], &project.json(&["list"], 0)["scenarios"]),
        (&json!(1000), &json!(1), &json!(["brawl"]))
    );
    let long = |flags: &[&str]| {
        project.json(&[&["sim", "brawl", "--runs", "20000"], flags].concat(), 0)["results"].take()
    };
    assert!((long(&[])["win_rate"].as_f64().unwrap() - 2.0 / 3.0).abs() < 0.012);
    assert_eq!(long(&["--threads", "1"]), long(&["--threads", "5"]));
    assert_eq!(long(&["--seed", "9"]), long(&["--set", "brawl.seed=9"]));
    assert_ne!(long(&["--seed", "9"]), long(&[]));
    mentions(&project.ok(&["sim", "brawl"]).out, &["win_rate", "95% interval"]);
}

#[test]
fn what_cannot_run_is_refused_with_its_place() {
    let project = coin_fight();
    mentions(&project.refused(&["sim", "brawll"]), &["Did you mean brawl?"]);
    mentions(&project.refused(&["sim", "monsters"]), &["not a scenario"]);
    mentions(&project.refused(&["sim", "brawl", "--runs", "0"]), &["--runs"]);
    mentions(&project.refused(&["set", "brawl.timing=often"]), &["turns, intervals"]);
    mentions(&project.refused(&["set", "brawl.hit=atacker.hp"]), &["brawl.hit", "Did you mean attacker?"]);
    mentions(&project.refused(&["add", "constant", "odds", "value==brawl.win_rate"]), &["Only targets"]);
    mentions(
        &project.refused(&["sim", "brawl", "--seed", "31", "--set", "brawl.hit=defender.crit / (time - 1)"]),
        &["seed 31", "brawl.hit", "wolf on bear"],
    );
    project.ok(&["set", "brawl.enemies=[]"]);
    mentions(&project.run(&["check"]).err, &["brawl.enemies", "empty"]);
}

#[test]
fn a_target_on_the_edge_is_run_longer_and_then_unsure() {
    let project = coin_fight();
    let status = |least: &str, flags: &[&str], exit: i32| {
        let band = format!("odds.min={least}");
        project.json(&[&["check", "--set", &band], flags].concat(), exit)["targets"][0]["status"].take()
    };
    project.ok(&["add", "target", "odds", "formula=brawl.win_rate"]);
    // A thousand fights are good to 3 points, and 16,000 to 0.7.
    assert_eq!(status("0.65", &["--strict"], 0), "met");
    assert_eq!(status("0.685", &[], 1), "missed");
    assert_eq!(status("0.6667", &[], 0), "unsure");
    assert_eq!(status("0.6667", &["--strict"], 1), "unsure");
}

#[test]
fn scenarios_survive_the_text_form_and_a_merge() {
    let project = Project::starter();
    let results = project.value("[duel.seconds, boss_fight.win_rate]");
    project.ok(&["unpack", "text"]);
    assert_eq!(project.raw(&["pack", "text", "base.prumo"]).status, 0);
    assert_eq!(
        project
            .raw(&["eval", "base.prumo", "[duel.seconds, boss_fight.win_rate]", "--json"])
            .out
            .parse::<serde_json::Value>()
            .unwrap()["value"],
        results
    );
    project.write("theirs.prumo", project.read("base.prumo"));
    assert_eq!(
        project.raw(&["set", "theirs.prumo", "duel.hit=damage(attacker.attack, 0)", "duel.seed=4"]).status,
        0
    );
    project.ok(&["set", "damage.name=wound", "duel.runs=50"]);
    let merged = project.raw(&["merge", "base.prumo", "game.prumo", "theirs.prumo"]);
    assert_eq!(
        (merged.status, project.value("[duel.runs, duel.seed]")),
        (0, json!([50, 4])),
        "{}",
        merged.err
    );
    project.ok(&["unpack", "text"]);
    mentions(
        &String::from_utf8(project.read("text/scenarios/duel.toml")).unwrap(),
        &["wound(attacker.attack, 0)"],
    );
}

#[test]
fn an_estimate_is_called_one() {
    let project = Project::empty();
    mentions(&project.ok(&["eval", "expected(sqrt(uniform(0, 1)))"]).err, &["not exact"]);
    project.ok(&["add", "constant", "odds", "value==probability(roll(1, 1000000) <= 10)"]);
    assert_eq!(project.value("odds"), 0.00001);
    assert_eq!(project.ok(&["export", "--format", "json"]).err, "");
    project.ok(&["add", "constant", "luck", "value==expected(sqrt(uniform(0, 1)))"]);
    project.ok(&["add", "constant", "bonus", "value==luck * 3"]);
    mentions(&project.ok(&["eval", "bonus + 1"]).err, &["not exact", "rests on luck"]);
    let exported = project.ok(&["export", "--format", "json"]).err;
    mentions(&exported, &["luck is not exact. It is an estimate", "bonus is not exact. It rests on luck"]);
    assert_eq!(project.ok(&["export", "odds", "--format", "json"]).err, "");
    assert_eq!(project.ok(&["eval", r#"expected(dice("2d6+3"))"#]).err, "");
    assert_eq!(project.value(r#"expected(dice("2d6+3"))"#), 10);
}

#[test]
fn the_auto_battlers_worked_examples() {
    let project = Project::empty();
    std::fs::remove_file(project.path("game.prumo")).unwrap();
    project.ok(&["new", "--from", "auto-battler"]);
    for (formula, wanted) in [
        (
            "[mitigate(100, 20, 10%), mitigate(100, 500, 0), mitigate(90, 0, 70%), mitigate(2, 50, 0)]",
            json!([70, 15, 27, 1]),
        ),
        (
            "[lifesteal_heal(100, 7%), round(cast_threshold(100, 1.3)), round(undead_bonus(12), 9)]",
            json!([7, 77, 1.8]),
        ),
        ("[round(aging_multiplier(n), 9) for n in [0, 9, 19, 24]]", json!([1, 1.18, 1.58, 1.88])),
        ("[round(xp_factor(level, 10, 10), 9) for level in [20, 21, 60]]", json!([1, 0.95, 0.1])),
        (
            "[count(monsters), min(m.skin_price for m in monsters), max(m.skin_price for m in monsters)]",
            json!([83, 150, 1200]),
        ),
    ] {
        assert_eq!(project.value(formula), wanted, "{formula}");
    }
    assert_eq!(
        project.json(&["eval", "round(aging_multiplier(24), 3)", "--set", "aging_compounds=true"], 0)["value"],
        2.367
    );
    let duels = project.json(&["sim", "reference_duel", "--runs", "50000"], 0);
    assert!((duels["results"]["win_rate"].as_f64().unwrap() - 0.975).abs() < 0.003);
}

#[test]
fn a_tab_reads_the_same_on_the_command_line_and_in_the_report() {
    let project = coin_fight();
    project.ok(&["set", "brawl.hit=defender.hp"]);
    let parts = project.json(&["sim", "brawl", "--tab", "results"], 0)["parts"].take();
    let rows = parts.as_array().unwrap().iter().filter_map(|it| it["rows"].as_array()).flatten();
    let second_cell = |name: &str| rows.clone().find(|row| row[0] == name).map(|row| row[1].clone());
    assert_eq!(second_cell("Wins"), Some(json!("100%")));
    // The wolf's one bite takes all of the bear's HP.
    let bite = project.value("monsters.bear.hp").as_f64().unwrap().to_string();
    assert_eq!((second_cell("wolf"), second_cell("bear")), (Some(json!(bite)), Some(json!("0"))));
    let printed = project.ok(&["sim", "brawl", "--tab", "Results"]).out;
    assert!(printed.contains("Damage by unit and skill") && !printed.contains("Pick a line"), "{printed}");

    let page = project.path("report.html");
    project.ok(&["report", "-o", page.to_str().unwrap()]);
    let cells = format!("<th>wolf</th><td><span class=\"value\">{bite}</span>");
    mentions(&std::fs::read_to_string(page).unwrap(), &["Brawl: all results", &cells]);
    mentions(&project.refused(&["sim", "brawl", "--tab", "Loot"]), &["no tab Loot", "Results, "]);
    mentions(&project.refused(&["sim", "brawl", "--tab", "Replay"]), &["Only the window"]);
}

#[test]
fn a_scenario_is_added_with_its_mapping() {
    let project = Project::empty();
    project.write("units.csv", "id,Vigor\nknight,90\nrat,30\n");
    project.ok(&["import", "units.csv"]);
    let settings = ["allies=units.knight", "enemies=units.rat", "hit=10", "mapping.units=max_hp = Vigor"];
    project.ok(&[&["add", "scenario", "duel"], &settings[..]].concat());
    assert_eq!(project.ok(&["eval", "duel.seconds"]).out.trim(), "3");
}
