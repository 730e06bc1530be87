//! Journeys that are set up by their dialog and pickers alone, from columns with unfamiliar names.

use serde_json::{Value, json};

use crate::reports::{cell, chosen, find};
use crate::window::Window;

const RAT: &str = "id,Carne,Garra,Saber,Bolsa,Grau\nrat,60,0,50,10,1";
const REWARDS: [(&str, &str); 3] =
    [("XP of feras", "Saber"), ("Gold of feras", "Bolsa"), ("Level of feras", "Grau")];

/// The knight does 10 a turn, and a fight takes a second for each turn.
fn fight(enemies: &str) -> Window {
    let window = Window::empty();
    window.csv("tropa", "id,Vigor,Golpe,Treino\nknight,1000,10,10");
    window.csv("feras", enemies);
    let answers = [
        ("Table of Allies", "tropa"),
        ("Table of Enemies", "feras"),
        ("HP of Allies", "Vigor"),
        ("Attack of Allies", "Golpe"),
        ("HP of Enemies", "Carne"),
        ("Attack of Enemies", "Garra"),
    ];
    window.dialog("fight", "duel", &answers);
    window
}

/// To level 3, which takes 100 + 200 XP, with no rest and at full skill.
fn journey(window: &Window, answers: &[(&str, &str)]) -> Value {
    let id = window.dialog("journey", "trip", answers);
    for (setting, text) in [
        ("last_level", "3"),
        ("runs", "8"),
        ("rest", "0"),
        ("persona", "personas.regular"),
        ("milestones", ""),
    ] {
        window.set(&id, setting, text.into());
    }
    id
}

/// Its fights, and its seconds of play.
fn outcome(window: &Window) -> [f64; 2] {
    [window.number("trip.fights"), (window.number("trip.hours") * 3600.0).round()]
}

#[test]
fn xp_money_a_zones_rate_and_growth_each_count() {
    let window = fight(RAT);
    let id = &journey(&window, &REWARDS);
    // 6 fights of 6 turns, each after a way of 20 s.
    assert_eq!((outcome(&window), window.number("trip.earned(currencies.gold)")), ([6.0, 156.0], 60.0));
    assert_eq!(
        window.warnings(),
        ["warning trip: Levels change no stat of the heroes. Under Set-up, connect what each level adds."]
    );
    // From level 2 on, 4 fights take 3 turns.
    window.pick(id, "Attack per level of tropa", "Treino");
    assert_eq!((outcome(&window), window.findings()), ([6.0, 144.0], Vec::new()));
    assert_eq!(window.shown_in(id, "Attack of tropa"), "Golpe");
    window.type_in("zones", "zone_1", "xp_rate", "300%");
    assert_eq!(outcome(&window), [2.0, 49.0]);

    window.rename_row("currencies", "gold", "cobre");
    for (table, column) in [
        ("feras", "Saber"),
        ("feras", "Bolsa"),
        ("zones", "xp_rate"),
        ("zones", "encounters"),
        ("tropa", "Treino"),
    ] {
        window.set(&window.column(table, column), "name", format!("Novo {column}").into());
    }
    assert_eq!((outcome(&window), window.findings()), ([2.0, 49.0], Vec::new()));
    assert_eq!(
        (window.number("trip.earned(currencies.cobre)"), &*window.shown_in(id, "Gold of feras")),
        (20.0, "Novo Bolsa")
    );
}

#[test]
fn players_buy_the_better_sword_and_it_counts() {
    let window = fight(RAT);
    window.csv("bazar", "id,Gume,Preco\nfaca,5,10\nespada,20,30\nlenda,50,999");
    let gear = [("Table of gear", "bazar"), ("Price of bazar", "Preco"), ("Attack of bazar", "Gume")];
    let id = &journey(&window, &[&REWARDS[..], &gear].concat());
    // A fight of 6 turns pays for the knife, 3 of 4 turns for the sword, and the last 2 take 2.
    assert_eq!(outcome(&window), [6.0, 142.0]);
    assert_eq!(
        window.findings()[1..],
        ["note bazar.lenda: None of 8 players bought lenda: they never had enough to pay."]
    );

    window.set(id, "score", "".into());
    assert!(window.warnings().iter().any(|it| {
        it.starts_with("warning trip.score: Players cannot tell that espada is better or worse than faca")
    }));
    window.set(id, "score", "piece.attack".into());
    window.set(
        &window.id("scenarios", "duel"),
        &format!("mapping.{}", window.id("tables", "tropa").as_str().unwrap()),
        "max_hp = Vigor\nattack = Golpe\ndefense = 0".into(),
    );
    assert!(
        window.warnings().iter().any(|it| it.starts_with("warning trip: Gear is worn, but changes no stat"))
    );
}

#[test]
fn a_drop_is_made_in_a_form_or_read_from_a_column_of_any_name() {
    let window = fight(RAT);
    window.csv("items", "id,atk\nespada,20");
    let id = &journey(&window, &REWARDS);
    window.form(id, "drop", &[("Drop", "espada"), ("Chance", "1")]);
    // The first fight takes 6 turns, and the other 5 take 2.
    assert_eq!(outcome(&window), [6.0, 136.0]);
    window.form(id, "drop", &[("Drop", "Gold"), ("Chance", "1"), ("Amount", "5")]);
    assert_eq!(window.number("trip.earned(currencies.gold)"), 90.0);

    let window = fight("id,Carne,Garra,Saber,Bolsa,Grau,loot:text\nrat,60,0,50,10,1,espada");
    window.csv("items", "id,atk\nespada,20");
    let id = &journey(&window, &[&REWARDS[..], &[("Drops of feras", "None")]].concat());
    assert!(
        window
            .warnings()
            .contains(&"warning feras.loot: This looks like “Drops”, but nothing reads it.".to_owned())
    );
    window.mend("feras.loot", "Connect");
    window.rename_row("items", "espada", "sabre");
    assert_eq!((outcome(&window), &*window.shown_in(id, "Drops of feras")), ([6.0, 136.0], "loot"));
}

#[test]
fn a_new_journey_takes_the_fights_enemies_and_keeps_the_dragon_out_of_the_first_zone() {
    let window = fight("id,Carne,Garra,EXP\ndragon,9000,300,5000\nrat,60,1,50\nwolf,90,2,50");
    let questions = window.call("scenario_questions", json!({"engine": "journey", "options": {}}));
    assert_eq!(chosen(&questions, "Table of enemies"), "feras");
    journey(&window, &[]);
    assert_eq!(window.shown("[e.monster for e in zones.zone_1.encounters]"), "[rat, wolf]");
    assert_eq!(window.number("trip.fights"), 6.0);
    assert!(window.findings().contains(
        &"note zones.zone_2: None of 8 players entered Zone 2: no player got past level 3.".to_owned()
    ));
}

#[test]
fn zones_that_exist_get_their_enemies_by_level_or_by_a_column() {
    let enemies = "id,Carne,Garra,Saber,Bolsa,Grau\nrat,60,0,50,10,1\nwolf,20,0,100,10,2";
    let zones = [
        ("Table of zones", "terras"),
        ("Opens at level of terras", "Desde"),
        ("Seconds for each try of terras", "Caminho"),
    ];
    let window = fight(enemies);
    window.csv("terras", "id,Desde,Caminho,Bonus\nprado,1,10,100\nmata,2,30,200");
    let id = &journey(&window, &[&REWARDS[..], &zones].concat());
    // 2 rats of 6 + 10 s, and 2 wolves of 2 + 30 s.
    assert_eq!(outcome(&window), [4.0, 96.0]);
    window.pick(id, "XP rate of terras", "Bonus");
    assert_eq!(outcome(&window), [3.0, 64.0]);

    let window = fight(enemies);
    window.csv("terras", "id,Desde,Caminho\nprado,1,10\nmata,2,30");
    let column = json!({"name": "Lar", "type": "reference", "references": "terras"});
    window.call("add", json!({"kind": "column", "table": window.id("tables", "feras"), "fields": column}));
    window.type_in("feras", "rat", "Lar", "mata");
    window.type_in("feras", "wolf", "Lar", "prado");
    journey(&window, &[&REWARDS[..], &zones].concat());
    // A wolf of 2 + 10 s, and 4 rats of 6 + 30 s.
    assert_eq!(outcome(&window), [5.0, 156.0]);
}

#[test]
fn a_misspelt_currency_is_named() {
    let window = fight(RAT);
    let id = &journey(&window, &[("XP of feras", "Saber")]);
    window.set(id, "kill_reward", "xp = enemy.xp\nglod = 10".into());
    let expected = "warning trip.kill_reward: The step glod does nothing: it is no output, and no later line reads it. Did you mean gold?";
    assert!(window.warnings().contains(&expected.to_owned()), "{:?}", window.warnings());
}

#[test]
fn a_target_keeps_its_persona_and_its_milestone() {
    let window = Window::empty();
    let id = &window.new_scenario("journey", "trip", json!({}));
    window.set(id, "runs", json!(8));
    window.set(id, "last_level", json!(10));
    let tile = cell(&window.report(id, "milestones", json!({})), "Level 5", 2).clone();
    let add = |name: &str, formula: &Value| {
        window.call("add", json!({"kind": "target", "fields": {"name": name, "formula": formula, "max": 99}}))
            ["created"]
            .take()
    };
    let target = add("First goal", &tile["formula"]);
    add("Casual end", &json!("trip.hours"));

    window.set(id, "persona", "personas.hardcore".into());
    window.rename_row("milestones", "level_5", "early");
    window.set(&window.column("milestones", "when"), "name", "Quando".into());
    let form = window.call("form", json!({"id": target}));
    let formula = find(&form, "key", "formula")["value"].as_str().unwrap();
    // 1,000 XP at 100 for two minutes, at the casual player's 85%.
    assert!((window.number(formula) - 20.0 / 60.0 / 0.85).abs() < 1e-3, "{formula}");
    let expected = "warning Casual end: It is named for Casual, but measures Hardcore, the journey's own persona. Put .of(personas.casual) after the journey's name.";
    assert_eq!(window.warnings(), [expected]);
}

#[test]
fn tables_of_levels_and_of_loot_are_taken_as_they_are_kept() {
    let window = fight(RAT);
    window.csv("ranks", "id,Precisa\n1,0\n2,50\n3,200");
    window.csv("bazar", "id,Gume,Preco\nespada,20,\nlenda,50,999");
    window.csv("sobras", "id,Quem:text,Coisa:text,Sorte\na,rat,espada,100");
    let answers = [
        ("XP for each level", "Precisa of ranks, as running totals"),
        ("Drops of feras", "sobras, by Quem"),
        ("Table of gear", "bazar"),
        ("Price of bazar", "Preco"),
        ("Attack of bazar", "Gume"),
    ];
    let id = &journey(&window, &[&REWARDS[..], &answers].concat());
    window.pick(id, "Chance of sobras", "Sorte");
    window.rename_row("feras", "rat", "rato");
    window.rename_row("bazar", "espada", "sabre");
    // The sword is not for sale, so the first of 4 fights takes 6 turns. The others take 2.
    assert_eq!((outcome(&window), &*window.shown_in(id, "Drops of feras")), ([4.0, 92.0], "sobras, by Quem"));

    window.set(id, "offers", "bazar".into());
    assert!(window.warnings().contains(&"warning bazar.sabre.Preco: It is blank, so players get this for nothing. If that is meant, type 0.".to_owned()));
}
