//! `search` and `matchups`, and targets that read stored ones.

use serde_json::{Value, json};

use crate::project::{Project, mentions};

const ATTACK: &str = "sum(i.attack for i in build)";
const PRICE: &str = "sum(i.price for i in build)";

fn with_table(project: Project, name: &str, csv: &str) -> Project {
    let file = format!("{name}.csv");
    project.write(&file, csv);
    project.ok(&["import", &file]);
    project
}

fn shop() -> Project {
    let items = "id,slot,attack,price\naxe,hand,9,50\nclub,hand,4,10\nhelm,head,2,20\ncrown,head,6,70\nring,finger,5,30\n";
    with_table(Project::empty(), "items", items)
}

/// The best two within 80 are the axe and the ring, at 14; then the axe and the club, at 13.
fn with_stored_search() -> Project {
    let project = shop();
    let flags = ["--maximize", ATTACK, "--cost", PRICE, "--budget", "80", "--save", "rush"];
    project.ok(&[&["search", "--pick", "build = 2 of items"], &flags[..]].concat());
    project.ok(&["add", "target", "Cap", "formula=rush.best", "max=10"]);
    project
}

/// Each hero hits first, with its chance `p` and its gear's, and dies if it misses.
fn duellists(count: usize, chance: impl Fn(usize) -> f64) -> Project {
    let rows: String = (0..count).map(|at| format!("h{at},1,{}\n", chance(at))).collect();
    let project = with_table(Project::empty(), "heroes", &format!("id,hp,p\n{rows}foe,1,1\n"));
    project.ok(&[
        "add",
        "scenario",
        "duel",
        "allies=heroes.h0",
        "enemies=heroes.foe",
        "ties=listed",
        "hit=if(chance(attacker.p), 1, 0)",
    ]);
    project
}

fn near(value: &Value, wanted: f64, margin: f64) {
    assert!((value.as_f64().unwrap() - wanted).abs() <= margin, "{value}, not {wanted}");
}

#[test]
fn slots_points_and_conditions_are_written_as_the_manual_says() {
    let project = shop();
    let best = |pick: &str, more: &[&str]| {
        let answer = project.json(&[&["search", "--pick", pick, "--maximize", ATTACK], more].concat(), 0);
        (answer["best"][0]["picks"]["build"].clone(), answer["best"][0]["value"].as_f64().unwrap())
    };
    assert_eq!(best("build = one per slot of items", &[]), (json!(["axe", "crown", "ring"]), 20.0));
    assert_eq!(
        best("build = 3 points over items, at most 2 each", &[]),
        (json!(["axe", "axe", "crown"]), 24.0)
    );
    assert_eq!(
        best("build = up to 4 of items", &["--cost", PRICE, "--budget", "60"]),
        (json!(["axe", "club"]), 13.0)
    );
    assert_eq!(best("build = 2 of items where price < 50", &[]), (json!(["club", "ring"]), 9.0));
    let conditions = ["--where", "all(i.slot != \"hand\" for i in build)", "--where", "build[1].price < 60"];
    assert_eq!(best("build = 2 of items", &conditions), (json!(["helm", "crown"]), 8.0));
}

#[test]
fn an_impossible_choice_says_why() {
    let project = shop();
    let why = |pick: &str, more: &[&str]| {
        let answer = project.json(&[&["search", "--pick", pick, "--maximize", ATTACK], more].concat(), 1);
        answer["message"].as_str().unwrap().to_owned()
    };
    mentions(&why("build = 6 of items", &[]), &["takes 6", "only 5 rows"]);
    mentions(&why("build = 2 of items where price > 99", &[]), &["No row of items passes"]);
    mentions(&why("build = 2 of items", &["--cost", PRICE, "--budget", "25"]), &["budget of 25", "costs 30"]);
    let conditions = ["--where", "count(build) == 2", "--where", "(1 + max(i.attack for i in build)) > 10"];
    mentions(
        &why("build = 2 of items", &conditions),
        &["No build meets “(1 + max(i.attack for i in build)) > 10”"],
    );
}

#[test]
fn a_fault_names_its_place() {
    let project = shop();
    let refused =
        |pick: &str, formula: &str| project.refused(&["search", "--pick", pick, "--maximize", formula]);
    mentions(&refused("build = some of items", ATTACK), &["is not a pick"]);
    mentions(&refused("build = 2 of itmes", ATTACK), &["Did you mean items"]);
    mentions(&refused("build = 2 of items", "sum(i.atack for i in build)"), &["atack", "attack"]);
    mentions(
        &refused("build = 2 of items", "sum(1 / (i.attack - 2) for i in build)"),
        &["axe and helm", "zero"],
    );
    mentions(&refused("build = 9999 points over items", ATTACK), &["at most 500"]);
    mentions(
        &project.refused(&["matchups", "--of", "items", "--value", "a.attack"]),
        &["axe against club", "0% to 100%"],
    );
    let project = with_stored_search();
    project.ok(&["set", "rush.formula=rush.best"]);
    mentions(&project.refused(&["eval", "rush.best"]), &["cannot read the results of a search"]);
}

#[test]
fn a_missed_target_names_the_build_and_the_solver_mends_every_build() {
    let project = with_stored_search();
    let target = &project.json(&["check"], 1)["targets"][0];
    near(&target["value"], 14.0, 0.0);
    mentions(target["build"].as_str().unwrap(), &["axe, ring", "All 10 builds"]);
    project.ok(&["solve", "--vary", "items.attack", "--apply"]);
    let attack = |key: &str| project.number(&format!("items.{key}.attack"));
    for [a, b] in [["axe", "ring"], ["axe", "club"], ["axe", "helm"], ["club", "crown"], ["club", "ring"]] {
        assert!(attack(a) + attack(b) <= 10.0, "{a} and {b}");
    }
    project.ok(&["check"]);
}

#[test]
fn a_stored_search_survives_renames_undo_and_the_text_form() {
    let project = with_stored_search();
    project.ok(&["set", "rush.pick1_filter=price < 70"]);
    for rename in [
        "items.attack.name=power",
        "items.price.name=gold",
        "items.name=gear",
        "rush.pick1_name=kit",
        "rush.name=raid",
    ] {
        project.ok(&["set", rename]);
    }
    assert_eq!(project.json(&["search", "raid"], 0)["best"][0]["picks"], json!({"kit": ["axe", "ring"]}));
    project.ok(&["set", "gear.ring.power=1"]);
    assert_eq!((project.number("raid.best"), project.number("raid.cost")), (13.0, 60.0));
    project.ok(&["undo"]);
    project.ok(&["unpack", "text"]);
    project.raw(&["pack", "text", "copy.prumo"]);
    let copy = project.raw(&["check", "copy.prumo"]);
    mentions(&copy.out, &["MISSED", "14", "axe, ring"]);
    mentions(&project.refused(&["remove", "gear"]), &["used by", "raid"]);
}

#[test]
fn a_fight_can_be_given_gear_and_the_winner_is_measured_on_fresh_seeds() {
    let charms: String = (0..12).map(|at| format!("c{at},{}\n", f64::from(at) / 50.0)).collect();
    let project = with_table(duellists(1, |_| 0.1), "charms", &format!("id,luck\n{charms}"));
    let search = ["search", "--pick", "build = 3 of charms", "--maximize", "duel.wearing(build).win_rate"];
    mentions(&project.refused(&search), &["No ally's stats read its gear"]);
    project.ok(&["set", "duel.mapping.heroes=p = this.p + sum(piece.luck for piece in gear)"]);
    let answer = project.json(&search, 0);
    let best = &answer["best"][0];
    assert_eq!(
        (&best["picks"]["build"], &answer["exhaustive"]),
        (&json!(["c9", "c10", "c11"]), &json!(true))
    );
    near(&best["value"], 0.1 + 0.6, 0.045);
    assert_eq!(best["value"], project.value("duel.wearing([charms.c9, charms.c10, charms.c11]).win_rate"));
}

#[test]
fn the_cheapest_build_that_wins_enough_is_found() {
    let project = duellists(9, |at| 0.1 + at as f64 / 10.0);
    let flags = ["--minimize", "hero.p", "--where", "duel.with(hero).win_rate > 65%"];
    let answer = project.json(&[&["search", "--pick", "hero = one of heroes"], &flags[..]].concat(), 0);
    assert_eq!((&answer["best"][0]["picks"]["hero"], &answer["legal"]), (&json!("h6"), &json!(4)));
}

#[test]
fn items_stand_in_for_worn_pieces_and_two_in_a_slot_are_left_out() {
    let project = Project::starter();
    let own = "[piece.item for piece in first(h for h in heroes).gear]";
    assert_eq!(project.value(&format!("duel.wearing({own}).seconds")), project.value("duel.seconds"));
    let pick = "build = 2 of items where slot == \"weapon\"";
    let answer = project.json(&["search", "--pick", pick, "--maximize", "duel.wearing(build).dps"], 1);
    mentions(answer["message"].as_str().unwrap(), &["two pieces in the slot weapon"]);
}

#[test]
fn each_pair_of_a_round_robin_meets_on_both_sides() {
    let chances = [0.2, 0.4, 0.6];
    let project = duellists(3, |at| chances[at]);
    let flags = [
        "--of",
        "heroes",
        "--where",
        "p < 1",
        "--value",
        "duel.with(a).against(b).win_rate",
        "--save",
        "ladder",
    ];
    let rows = project.json(&[&["matchups"], &flags[..]].concat(), 0)["rows"].clone();
    let first = |a: f64, b: f64| a / (1.0 - (1.0 - a) * (1.0 - b));
    let chance = |a: f64, b: f64| (first(a, b) + 1.0 - first(b, a)) / 2.0;
    let mean = (chance(0.6, 0.2) + chance(0.6, 0.4)) / 2.0;
    near(&rows[0]["mean"], mean, 0.02);
    near(&rows[0]["interval"][1], mean + 0.015, 0.025);
    assert_eq!(
        (&rows[0]["key"], &rows[0]["share"], &rows[0]["tier"]),
        (&json!("h2"), &json!(1.0), &json!("S"))
    );
    assert_eq!(
        (&rows[2]["counters"], &rows[2]["dominated_by"]),
        (&json!(["h2", "h1"]), &json!(["h1", "h2"]))
    );

    project.ok(&[
        "add",
        "target",
        "Fair",
        "table=heroes",
        "filter=p < 1",
        "formula=ladder.mean(this)",
        "min=0.45",
        "max=0.55",
    ]);
    let target = &project.json(&["check"], 1)["targets"][0];
    assert!(
        target["rows"]["held"] == 1 && target["interval"][0].as_f64() < target["interval"][1].as_f64(),
        "{target}"
    );
    project.ok(&["solve", "--vary", "heroes.h0.p=0.1..0.9", "--vary", "heroes.h2.p=0.1..0.9", "--apply"]);
    let [a, b, c] = ["h0", "h1", "h2"].map(|it| project.number(&format!("heroes.{it}.p")));
    for mean in [chance(a, b) + chance(a, c), chance(c, a) + chance(c, b)].map(|it| it / 2.0) {
        assert!((0.45..=0.55).contains(&mean), "{mean}");
    }
}

#[test]
fn a_round_robin_that_the_time_limit_cuts_short_is_never_plainly_met() {
    let project = duellists(2, |_| 0.0);
    project.ok(&["set", "duel.time_limit=3"]);
    project.ok(&[
        "add",
        "matchups",
        "ladder",
        "table=heroes",
        "filter=p < 1",
        "formula=duel.with(a).against(b).win_rate",
    ]);
    project.ok(&["add", "target", "Fair", "formula=ladder.top_mean", "max=0.53"]);
    let target = &project.json(&["check", "--strict"], 1)["targets"][0];
    assert_eq!((&target["status"], &target["caveats"][0]["kind"]), (&json!("unsure"), &json!("time_limit")));
}

#[test]
fn the_report_has_the_builds_and_the_tiers() {
    let project = with_stored_search();
    project.ok(&["add", "matchups", "duels", "table=items", "formula=a.attack / (a.attack + b.attack)"]);
    project.ok(&["report", "-o", "report.html"]);
    let page = String::from_utf8(project.read("report.html")).unwrap();
    mentions(
        &page,
        &[
            "The best build is axe, ring",
            "<h2>Best builds",
            "The best at each cost",
            "<h2>Matchups",
            "Countered by",
        ],
    );
}

#[test]
fn two_copies_that_changed_a_search_merge_across_a_rename() {
    let project = with_stored_search();
    ["base.prumo", "theirs.prumo"].iter().for_each(|copy| project.write(copy, project.read("game.prumo")));
    project.ok(&["set", "items.price.name=gold", "rush.budget=120"]);
    assert_eq!(
        project.raw(&["set", "theirs.prumo", "rush.pick1_count=3", "rush.pick1_filter=price < 70"]).status,
        0
    );
    assert_eq!(project.raw(&["merge", "base.prumo", "game.prumo", "theirs.prumo"]).status, 0);
    assert_eq!(
        project.json(&["search", "rush"], 0)["best"][0]["picks"]["build"],
        json!(["axe", "club", "ring"])
    );
}

#[test]
fn a_fight_can_be_given_skills_and_points() {
    let project = with_table(duellists(1, |_| 0.0), "spells", "id,power\nspark,0.25\nbolt,0.5\n");
    let project = with_table(project, "stats", "id,aim\nfocus,0.1\nluck,0.02\n");
    let rules = [
        "duel.skills=spells",
        "duel.skill_hit=if(chance(skill.power), 1, 0)",
        "duel.mapping.heroes=p = this.p + sum(it.aim for it in points)",
    ];
    project.ok(&[&["set"], &rules[..]].concat());
    let best = |pick: &str, formula: &str| {
        project.json(&["search", "--pick", pick, "--maximize", formula], 0)["best"][0].take()
    };
    let spell = best("spell = one of spells", "duel.using(spell).win_rate");
    assert_eq!(spell["picks"]["spell"], "bolt");
    near(&spell["value"], 0.5, 0.05);
    let points = best("split = 4 points over stats, at most 3 each", "duel.spending(split).win_rate");
    assert_eq!(points["picks"]["split"], json!(["focus", "focus", "focus", "luck"]));
    near(&points["value"], 0.32, 0.05);
}

#[test]
fn a_target_says_that_not_every_build_was_tried() {
    let rows: String = (0..90).map(|at| format!("i{at},{}\n", at % 7)).collect();
    let project = with_table(Project::empty(), "items", &format!("id,attack\n{rows}"));
    project.ok(&["search", "--pick", "build = 12 of items", "--maximize", ATTACK, "--save", "rush"]);
    // Twelve items have an attack of 6.
    project.ok(&["add", "target", "Cap", "formula=rush.best", "max=100"]);
    project.ok(&["add", "target", "Floor", "formula=rush.best", "min=60"]);
    let targets = project.json(&["check"], 0)["targets"].take();
    assert_eq!(
        [&targets[0]["status"], &targets[1]["status"], &targets[0]["value"]],
        [&json!("met"), &json!("met"), &json!(72.0)]
    );
    assert!(targets[0]["caveats"].to_string().contains("not every build was tried"), "{targets}");
}
