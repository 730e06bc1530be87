use serde_json::{Value, json};

use crate::labs::{figure, hit_with, near};
use crate::reports::texts;
use crate::window::{Window, named, page};

pub fn traits(all: &[(u32, u32, f64)]) -> Value {
    all.iter().map(|(code, id, value)| json!({"code": code, "dataId": id, "value": value})).collect()
}

pub fn skill(name: &str, formula: &str, more: Value) -> Value {
    let mut skill = json!({
        "name": name, "scope": 1, "hitType": 0, "successRate": 100, "repeats": 1, "mpCost": 0, "effects": [],
        "damage": {"formula": formula, "type": 1, "elementId": 0, "variance": 0, "critical": false},
    });
    change(&mut skill, &more);
    skill
}

/// Each key of `changes` is a JSON pointer, to a value or to a new field.
pub fn change(value: &mut Value, changes: &Value) {
    for (path, new) in changes.as_object().unwrap() {
        match (value.pointer_mut(path), path.rsplit_once('/').unwrap()) {
            (Some(old), _) => *old = new.clone(),
            (None, (parent, field)) => value.pointer_mut(parent).unwrap()[field] = new.clone(),
        }
    }
}

/// Gives a list's records their ids, from 1.
pub fn import(window: &Window, files: &Value) {
    let folder = window.folder.path().join("data");
    std::fs::create_dir_all(&folder).unwrap();
    for (file, content) in files.as_object().unwrap() {
        let mut content = content.clone();
        if let Some(slots) = content.as_array_mut() {
            slots.iter_mut().zip(1..).for_each(|(record, id)| record["id"] = id.into());
            slots.insert(0, Value::Null);
        }
        std::fs::write(folder.join(format!("{file}.json")), content.to_string()).unwrap();
    }
    window.call("import", json!({"path": folder}));
}

/// Ana has 45 attack and two Embers' worth of MP. Rui is not in the party.
fn game() -> Window {
    let window = Window::starter();
    let action = |skill, rating, turn: u32| json!({"skillId": skill, "rating": rating, "conditionType": turn.min(1), "conditionParam1": turn, "conditionParam2": 0});
    let actor = |name| json!({"name": name, "classId": 1, "equips": [1], "traits": [], "initialLevel": 1, "maxLevel": 2});
    let stats = [3000, 8, 20, 10, 10, 10, 500, 10].map(|it| [0, it, 2 * it]);
    let files = json!({
        "Actors": [actor("Rui"), actor("Ana")],
        "Classes": [{"name": "Knight", "expParams": [30, 20, 30, 30], "params": stats,
            "traits": traits(&[(22, 0, 0.9), (22, 2, 0.1)]), "learnings": [{"level": 1, "skillId": 2}]}],
        "Weapons": [{"name": "Spear", "params": [0, 0, 10, 0, 0, 0, 0, 0], "traits": traits(&[(21, 2, 1.5)])}],
        "Armors": [],
        "Enemies": [{"name": "Crab", "params": [3000, 0, 10, 40, 10, 10, 1, 10],
            "traits": traits(&[(22, 0, 1.0), (22, 1, 0.2), (11, 1, 2.0), (22, 6, 0.3)]),
            "actions": [action(1, 5, 0), action(3, 4, 0), action(4, 9, 2)]}],
        "Troops": [
            {"name": "Shore", "members": [{"enemyId": 1, "hidden": false}, {"enemyId": 1, "hidden": true}]},
            {"name": "Reef", "members": [{"enemyId": 1, "hidden": false}, {"enemyId": 1, "hidden": false}]},
        ],
        "Skills": [
            skill("Attack", "a.atk * 4 - b.def * 2", json!({"/hitType": 1, "/damage/variance": 20, "/damage/critical": true})),
            skill("Ember", "50 + a.mat", json!({"/hitType": 2, "/damage/elementId": 1, "/mpCost": 4,
                "/effects": [{"code": 21, "dataId": 2, "value1": 1, "value2": 0}]})),
            skill("Spit", "7", json!({})),
            skill("Roar", "v[3]", json!({})),
        ],
        "States": [
            {"name": "Knockout", "restriction": 4, "autoRemovalTiming": 0, "minTurns": 1, "maxTurns": 1, "traits": []},
            {"name": "Poison", "restriction": 0, "autoRemovalTiming": 2, "minTurns": 2, "maxTurns": 2,
                "traits": traits(&[(22, 7, -0.01), (21, 3, 0.5)])},
        ],
        "System": {"elements": ["", "Fire"], "weaponTypes": [""], "partyMembers": [2]},
    });
    import(&window, &files);
    window
}

pub fn fight(window: &Window, key: &str) -> Value {
    let rows = window.call("rows", page(&window.id("tables", "troops"), 0, 9));
    let edited = window.call("fight_troop", json!({"id": named(&rows["rows"], "key", key)["id"]}));
    assert_eq!(edited["outline"]["problems"], json!([]));
    edited["created"].clone()
}

#[test]
fn a_troop_is_hit_by_the_games_own_rules() {
    let window = game();
    let id = fight(&window, "shore");
    let hit = |strike| hit_with(&window, &id, strike);
    // 45 × 4 − 40 × 2 is 100, or 300 one time in ten, give or take a fifth. It lands 90% × 80% of the time.
    let attack = hit("Basic attack");
    near(figure(&attack, "Missed"), 0.28);
    near(figure(&attack, "Average damage"), 0.72 * 120.0);
    near(figure(&attack, "Most"), 360.0);
    assert!(texts(&attack).iter().any(|it| it.starts_with("Exact:")));
    // (50 + 10) × 2 for fire, and magic is not evaded.
    near(figure(&hit("Ember"), "Average damage"), 120.0);
    // None of the rules that the fight added is a hit between two units.
    let choices = window.tab(&id, "hits", json!({})).to_string();
    assert!(choices.contains("Ember") && !choices.contains(r#""help":"Rule""#), "{choices}");
}

#[test]
fn a_troop_follows_its_patterns_and_says_what_is_left_out() {
    let window = game();
    let id = fight(&window, "shore");
    window.set(&id, "time_limit", json!(6));
    // Two Embers, the second of which renews the poison: 1% of 3,000 HP in each of three turns.
    near(window.number(r#"shore_fight.uses_of("ember")"#), 2.0);
    near(window.number(r#"shore_fight.damage_with("poison")"#), 90.0);
    // Roar outranks all in the third turn, which MV calls 2. In the other five, ratings of 5 and 4 weigh 3 to 2.
    near(window.number(r#"shore_fight.uses_of("roar")"#), 1.0);
    assert!((window.number(r#"shore_fight.uses_of("spit")"#) - 2.0).abs() < 0.2);
    let form = window.call("scenario_form", json!({"id": id}));
    let note = form["note"]["value"].as_str().unwrap();
    for words in ["appear halfway: crab.", "count as 0: roar.", "Traits: crab (cnt).", "The game's rounding"]
    {
        assert!(note.contains(words) && !note.contains("could not be checked"), "{note}");
    }
    let second = fight(&window, "reef");
    assert_eq!(window.call("scenario_form", json!({"id": second}))["like"]["value"], id);
    window.set(&second, "time_limit", json!(3));
    near(window.number(r#"reef_fight.uses_of("roar")"#), 2.0);
}
