use serde_json::{Value, json};

use crate::window::{Window, named};

#[track_caller]
pub fn near(got: f64, wanted: f64) {
    assert!((got - wanted).abs() < 1e-9, "{got} is not {wanted}");
}

pub fn figure(hit: &Value, label: &str) -> f64 {
    named(&hit["figures"], "label", label)["value"]["value"].as_f64().unwrap()
}

pub fn hit_choices(window: &Window, id: &Value, strike: &str) -> Value {
    let offered = window.call("lab_choices", json!({"id": id}));
    let strike = &named(&offered["strikes"], "label", strike)["value"];
    json!({"attacker": offered["attacker"], "defender": offered["defender"], "strike": strike})
}

/// Towers that hit for their attack each second, and enemies that do nothing.
fn towers() -> (Window, Value) {
    let window = Window::starter();
    for (name, text) in [
        (
            "towers",
            "id,hp,attack,gold,luck\narrow,10,5,20,1\n=bolt,10,10,50,1\nmortar,10,30,30,1\nzap,10,60,90,1\n",
        ),
        ("creeps", "id,hp,attack\nimp,30,0\ntroll,120,0\n"),
    ] {
        let path = window.folder.path().join(format!("{name}.csv"));
        std::fs::write(&path, text.replace("=bolt", "'=bolt")).unwrap();
        window.call("import", json!({"path": path}));
    }
    let fields = json!({"name": "siege", "allies": "towers.arrow", "enemies": "creeps.troll", "hit": "attacker.attack", "runs": 4});
    let id = window.call("add", json!({"kind": "scenario", "fields": fields}))["created"].take();
    (window, id)
}

fn matrix_choices(value: &str) -> Value {
    json!({"matrix_allies": "towers", "matrix_enemies": "creeps", "matrix_value": value, "matrix_min": 2, "matrix_max": 6})
}

#[test]
fn a_matrix_has_a_cell_for_each_pairing() {
    let (window, id) = towers();
    let matrix = |value| window.attempt("matrix", json!({"id": id, "choices": matrix_choices(value)}));
    let times = matrix("fight.time_to_kill").unwrap();
    assert_eq!(times["picture"]["marks"]["cells"], json!([6.0, 24.0, 3.0, 12.0, 1.0, 4.0, 1.0, 2.0]));
    assert_eq!(times["outside"], 4);
    let per_gold = matrix("fight.dps / ally.gold").unwrap();
    assert_eq!(per_gold["picture"]["marks"]["cells"][1], 0.25);
    let some = matrix("1 / (enemy.hp - 30)").unwrap();
    assert!(some["notes"][0].as_str().unwrap().starts_with("No value in 4 cells. For arrow against imp"));
    assert!(matrix("fight.dsp").unwrap_err().message.contains("Did you mean dps?"));

    let pairing = window.call("pairing", json!({"id": id, "choices": matrix_choices("1"), "cell": 5}));
    assert_eq!(pairing["title"], "mortar against troll");
    near(window.number(named(&pairing["readings"], "name", "seconds")["formula"].as_str().unwrap()), 4.0);

    let (path, canvas) =
        (window.folder.path().join("m.csv"), json!({"width": 600, "height": 300, "theme": "dark"}));
    window.call("save_lab", json!({"picture": times["picture"], "canvas": canvas, "path": path}));
    let wanted = "Time to kill,imp,troll\narrow,6,24\n'=bolt,3,12\nmortar,1,4\nzap,1,2\n";
    assert_eq!(std::fs::read_to_string(path).unwrap(), wanted);
}

#[test]
fn a_kept_matrix_follows_renames_and_runs_no_fight_again() {
    let (window, id) = towers();
    window.set(&id, "matrix_enemies", json!("[c for c in creeps if c.hp > 50]"));
    window.set(&id, "matrix_value", json!("fight.dps / ally.gold"));
    let outline = window.set(&window.id("tables", "creeps"), "name", json!("raiders"));
    assert_eq!(outline["problems"], json!([]));
    let choices = window.call("lab_choices", json!({"id": id}))["matrix"].take();
    assert_eq!(choices["matrix_enemies"], "[c for c in raiders if c.hp > 50]");
    near(window.number("siege.seconds"), 24.0);
    window.set(&id, "matrix_min", json!(1));
    // A formula that is being typed shows only what has been run already.
    let typed = window.call("inspect", json!({"text": "siege.seconds", "cursor": 0}));
    assert_eq!(typed["preview"][0]["value"]["value"], 24.0);
}

#[test]
fn a_score_that_misprices_a_build_is_found_out() {
    let (window, id) = towers();
    let choices =
        json!({"score_builds": "towers", "score_value": "ally.gold", "score_strength": "fight.dps"});
    let check = window.call("score_check", json!({"id": id, "choices": choices}));
    assert_eq!((&check["pairs"], &check["right_pairs"]), (&json!(6), &json!(5)));
    // The line through all four puts =bolt 17.9 off, and mortar 15.4.
    let [build] = &check["mispriced"].as_array().unwrap()[..] else { panic!("{check}") };
    assert_eq!((&build["name"], &build["is_overrated"]), (&json!("=bolt"), &json!(true)));
    near(build["fair_score"].as_f64().unwrap(), 20.0 + 10.0 * 5.0 / 25.0);
}

#[test]
fn weights_tell_what_is_unread_from_what_feeds_other_stats() {
    let (window, id) = towers();
    window.set(
        &id,
        &format!("mapping.{}", window.id("tables", "towers").as_str().unwrap()),
        json!("attack = gold / 4"),
    );
    let weights = window.call("stat_weights", json!({"id": id, "ally": null, "amounts": [["attack", 3]]}));
    let stats = &named(&weights["results"], "name", "seconds")["stats"];
    let stat = |name| named(stats, "name", name);
    // 120 HP go in 15 hits of 8, and not 24 of 5.
    assert_eq!((&stat("attack")["change"], &stat("attack")["weight"]), (&json!(-9.0), &json!(-3.0)));
    assert_eq!((&stat("luck")["change"], &stat("luck")["bearing"]), (&json!(0.0), &json!("unread")));
    assert_eq!((&stat("gold")["change"], &stat("gold")["bearing"]), (&Value::Null, &json!("feeds")));
}

#[test]
fn a_stat_is_explained_at_the_level_that_is_tried() {
    let window = Window::starter();
    let id = window.id("scenarios", "duel");
    let mut choices = hit_choices(&window, &id, "Basic attack");
    choices["attacker"]["level"] = json!(30);
    let hit = window.call("hit", json!({"id": id, "choices": choices}));
    let attack = named(&hit["stats"][0], "name", "attack");
    let gear = "sum(piece.item.attack for piece in heroes.knight.gear)";
    assert_eq!(
        attack["value"],
        window.number(&format!("round(hero_attack(30) * heroes.knight.might * 60%) + {gear}"))
    );
    let why = window.call(
        "explain",
        json!({"type": "stat", "scenario": id, "unit": choices["attacker"], "stat": "attack"}),
    );
    assert_eq!(why["value"]["value"], attack["value"]);
    named(&why["parts"], "text", "hero_attack(30)");
}

#[test]
fn odds_are_drawn_from_their_distribution() {
    let window = Window::starter();
    let drop = window.call("odds", json!({"type": "drop", "chance": 0.5, "rise": 0.25, "from_try": null}));
    let shares = |odds: &Value| -> Value {
        odds["amounts"]["marks"]["bars"]
            .as_array()
            .unwrap()
            .iter()
            .take(3)
            .map(|it| json!([it["from"], it["share"]]))
            .collect()
    };
    assert_eq!(shares(&drop), json!([[1.0, 0.5], [2.0, 0.375], [3.0, 0.125]]));
    assert_eq!(drop["readings"][0]["formula"], "tries_needed(pity(50%, 25%))");
    let ladder = window.call("odds", json!({"type": "ladder", "chances": "[50%, 50%]", "costs": "[10, 20]"}));
    assert_eq!(shares(&ladder), json!([[30.0, 0.25], [40.0, 0.125], [50.0, 0.1875]]));
    assert_eq!(ladder["readings"][0]["value"]["value"], 60.0);
}
