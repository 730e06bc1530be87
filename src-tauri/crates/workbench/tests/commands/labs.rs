use serde_json::{Value, json};

use crate::reports::{find, picture, texts};
use crate::window::{Window, named};

#[track_caller]
pub fn near(got: f64, wanted: f64) {
    assert!((got - wanted).abs() < 1e-9, "{got} is not {wanted}");
}

pub fn figure(hit: &Value, label: &str) -> f64 {
    find(hit, "label", label)["value"]["value"].as_f64().unwrap()
}

pub fn hit_with(window: &Window, id: &Value, strike: &str) -> Value {
    let strike = find(&window.tab(id, "hits", json!({})), "label", strike)["value"].clone();
    window.report(id, "hit", json!({"strike": strike}))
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
    json!({"matrix_allies": "towers", "matrix_enemies": "creeps", "matrix_value": value, "matrix_min": "2", "matrix_max": "6"})
}

#[test]
fn a_matrix_has_a_cell_for_each_pairing() {
    let (window, id) = towers();
    let matrix = |value| window.try_report(&id, "matrix", matrix_choices(value));
    let times = matrix("fight.time_to_kill").unwrap();
    let cells = window.read_outs(&times, "Time to kill in siege").into_iter().map(|[_, value]| value);
    assert_eq!(cells.collect::<Vec<_>>(), [6, 24, 3, 12, 1, 4, 1, 2].map(|it| format!("{it} s")));
    assert_eq!(texts(&times)[0], "4 of 8 pairings outside the wanted band.");
    let per_gold = matrix("fight.dps / ally.gold").unwrap();
    assert_eq!(
        window.read_outs(&per_gold, "fight.dps / ally.gold in siege")[1],
        ["arrow against troll", "0.25"]
    );
    let some = matrix("1 / (enemy.hp - 30)").unwrap();
    assert!(
        texts(find(&some, "style", "warning"))[0].starts_with("No value in 4 cells. For arrow against imp")
    );
    assert!(matrix("fight.dsp").unwrap_err().message.contains("Did you mean dps?"));
    // The controls are there to mend it with.
    assert_eq!(
        find(&window.tab(&id, "matrix", matrix_choices("fight.dsp")), "key", "matrix_value")["value"],
        "fight.dsp"
    );

    let pairing = window.report(&id, "pairing", json!({"matrix_cell": "5"}));
    assert_eq!(texts(&pairing)[0], "mortar against troll");
    near(window.number(find(&pairing, "name", "seconds")["formula"].as_str().unwrap()), 4.0);

    let (path, mut save) = (window.folder.path().join("m.csv"), picture(&times, "Time to kill in siege"));
    save["path"] = json!(path);
    window.call("save_picture", save);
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
    let tab = window.tab(&id, "matrix", json!({}));
    assert_eq!(find(&tab, "key", "matrix_enemies")["value"], "[c for c in raiders if c.hp > 50]");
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
    let check = window.report(&id, "score", choices);
    assert_eq!(texts(&check)[0], "The stronger build scores more in 5 of 6 clear pairs.");
    // The line through all four puts =bolt 17.9 off, and mortar 15.4. Its fair score is 20 + 10 × 5 / 25.
    let line =
        ["=bolt", "scores 50, too high (about 22 is fair).", "Weaker than mortar, yet scores no less."];
    assert_eq!(texts(find(&check, "label", "Mispriced builds")), line);
}

#[test]
fn weights_tell_what_is_unread_from_what_feeds_other_stats() {
    let (window, id) = towers();
    window.set(
        &id,
        &format!("mapping.{}", window.id("tables", "towers").as_str().unwrap()),
        json!("attack = gold / 4"),
    );
    let weights = window.report(&id, "weights", json!({"add.attack": "3", "weighed_by": "seconds"}));
    // The change, its interval, the change for each 1, and the remark.
    let stat = |name| texts(find(&weights, "key", name)).split_off(2);
    // 120 HP go in 15 hits of 8, and not 24 of 5.
    assert_eq!(stat("attack"), ["−9", "", "−3", ""]);
    assert_eq!(stat("luck"), ["0", "", "0", "Nothing here depends on it"]);
    assert_eq!(stat("gold"), ["", "", "", "Counts through other stats"]);
}

#[test]
fn a_stat_is_explained_at_the_level_that_is_tried() {
    let window = Window::starter();
    let id = window.id("scenarios", "duel");
    let hit = window.report(&id, "hit", json!({"attacker_level": "30"}));
    let attack = find(find(&hit, "label", "Attacker's stats"), "key", "attack");
    let gear = "sum(piece.item.attack for piece in heroes.knight.gear)";
    let wanted = window.number(&format!("round(hero_attack(30) * heroes.knight.might * 60%) + {gear}"));
    assert_eq!(texts(attack)[1], wanted.to_string());
    let why = window.call("explain", attack["action"]["effect"]["subject"].clone());
    assert_eq!(why["value"]["value"], wanted);
    named(&why["parts"], "text", "hero_attack(30)");
}

#[test]
fn odds_are_drawn_from_their_distribution() {
    let window = Window::starter();
    let drop = window.call("odds", json!({"options": {"chance": "0.5", "rise": "0.25"}}));
    let shares = window.read_outs(&drop, "Tries of each player");
    assert_eq!(shares[..3], [["Tries: 1", "50%"], ["Tries: 2", "37.5%"], ["Tries: 3", "12.5%"]]);
    assert_eq!(find(&drop, "name", "mean")["formula"], "tries_needed(pity(50%, 25%))");
    let options = json!({"kind": "ladder", "chances": "[50%, 50%]", "costs": "[10, 20]"});
    let ladder = window.call("odds", json!({"options": options}));
    let shares = window.read_outs(&ladder, "Cost of each player");
    assert_eq!(shares[..3], [["Cost: 30", "25%"], ["Cost: 40", "12.5%"], ["Cost: 50", "18.75%"]]);
    assert_eq!(find(&ladder, "name", "mean")["value"]["value"], 60.0);
}

#[test]
fn a_gacha_is_shown_in_pulls_and_in_money() {
    let window = Window::empty();
    let shown = |options: serde_json::Value| {
        let page = window.call("odds", json!({"options": options}));
        ["p50", "p95", "money_p95"].map(|it| find(&page, "name", it)["value"]["value"].as_f64().unwrap())
    };
    // Sure at the 90th pull, and the featured prize at the second top one.
    let page = window.call("odds", json!({"options": {"kind": "gacha"}}));
    assert_eq!(find(&page, "name", "p100")["value"]["value"], 180.0);
    assert_eq!(shown(json!({"kind": "gacha", "price": "2.5"})), [80.0, 158.0, 395.0]);
    assert_eq!(shown(json!({"kind": "gacha", "price": "1", "copies": "7"})), [654.0, 843.0, 843.0]);
    assert_eq!(shown(json!({"kind": "gacha", "price": "1", "goal": "all"})), [1032.0, 2043.0, 2043.0]);
}
