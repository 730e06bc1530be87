//! The sentences beside charts, fights and milestones, on data that can be checked by eye.

use serde_json::{Value, json};

use crate::reports::find;
use crate::window::Window;

const BEASTS: &str = "id,kind,element,hp,bite\n\
    rat,small,fire,0,7\nbat,small,ice,1,7\ncat,small,fire,1,7\nfox,small,ice,1,7\n\
    ox,large,fire,3,7\nyak,large,fire,3,7\ngiant,huge,ice,4,7\n";

fn project(csv: &str) -> Window {
    let window = Window::starter();
    window.call("new_project", json!({}));
    let path = window.folder.path().join("beasts.csv");
    std::fs::write(&path, csv).unwrap();
    window.call("import", json!({"path": path}));
    window
}

fn chart(window: &Window, kind: &str, fields: &[(&str, &str)]) -> Value {
    let id =
        window.call("shape_chart", json!({"table": window.id("tables", "beasts"), "kind": kind}))["created"]
            .take();
    for (field, value) in [("x", ""), ("y", ""), ("color", "")].iter().chain(fields) {
        window.set(&id, field, (*value).into());
    }
    id
}

fn caption(window: &Window, id: &Value) -> Value {
    window.call("simulate_card", json!({"id": id}))["finding"].take()
}

#[test]
fn a_caption_says_what_its_chart_shows() {
    let window = project(BEASTS);
    let says =
        |kind, fields: &[_], text: &str| assert_eq!(caption(&window, &chart(&window, kind, fields)), text);
    says(
        "histogram",
        &[("x", "hp"), ("color", "element")],
        "HP is most often 1, in 3 of 7 rows. Coloured by element.",
    );
    says("histogram", &[("x", "hp"), ("bins", "2")], "HP is most often from 0 to under 2, in 4 of 7 rows.");
    says(
        "histogram",
        &[("x", "hp"), ("filter", "hp == 0 or hp == 4")],
        "HP is most often 0 or 4, each in 1 of 2 rows.",
    );
    says(
        "bars",
        &[("y", "hp"), ("log_y", "true")],
        "HP: lowest for bat and 2 more (1), highest for giant (4).",
    );
    says(
        "bars",
        &[("y", "hp"), ("x", "kind")],
        "HP: lowest for small, the mean of 4 rows (0.75), highest for huge (4).",
    );
    says(
        "ranking",
        &[("y", "hp"), ("filter", "hp < 4")],
        "HP: highest for ox and yak (3), lowest for rat (0).",
    );
    says("bars", &[("y", "[hp, bite]")], "HP: lowest for rat (0), highest for giant (4). Bite: 7 for all.");
}

#[test]
fn a_ranking_draws_both_bars_that_its_caption_names() {
    let rows: String = (1..=60).map(|n| format!("beast{n},{n}\n")).collect();
    let window = project(&format!("id,hp\n{rows}"));
    let id = chart(&window, "ranking", &[("y", "hp"), ("lowest_first", "true")]);
    assert_eq!(caption(&window, &id), "HP: lowest for beast1 (1), highest for beast60 (60).");

    let drawing = window.try_drawing(json!({"type": "card", "id": id}), 220).unwrap()["drawing"].take();
    assert_eq!(drawing["spots"].as_array().unwrap().len(), 60);

    let path = window.folder.path().join("report.html");
    window
        .call("report", json!({"path": path, "of": {"type": "current"}, "against": null, "runs_factor": 1}));
    let page = std::fs::read_to_string(path).unwrap();
    let picture = page.split_once("<svg").unwrap().1;
    assert!(
        picture.contains("beast60") && picture.contains("The first 28 and the last of 60 are shown."),
        "{picture}"
    );
}

#[test]
fn a_fights_caption_names_its_line_ups() {
    let window = Window::starter();
    let id = window.id("scenarios", "boss_fight");
    let caption = || {
        let text = find(&window.report(&id, "results", json!({})), "style", "hint")["text"].clone();
        text.as_str().unwrap().replace(" A range under a number is its 95% interval.", "")
    };
    assert_eq!(caption(), "From 400 fights of Knight, Rogue, Mage and Cleric against Bone Lord.");

    window.set(&id, "allies", "[heroes.knight, heroes.knight]".into());
    window.set(&id, "enemies", "[[monsters.wolf, monsters.wolf], [monsters.wolf, monsters.orc]]".into());
    assert_eq!(caption(), "From 400 fights of 2 × Knight against 3 × Wolf and Orc Raider, in 2 waves.");
}

/// Level 10 takes 1.5 h at full skill, which is more than a casual player plays in five days.
#[test]
fn personas_who_never_arrive_get_a_sentence_of_their_own() {
    let window = project(BEASTS);
    let id = window.new_scenario("journey", "journey", json!({}));
    window.set(&id, "horizon", "5".into());
    let finding = window.call("timelines", json!({}))[0]["card"]["finding"].take();
    let said = "The milestone “Level 10” is reached by Regular players on day 2 and Hardcore players on day 1. \
                100% of Casual players never get to “Level 10”.";
    assert_eq!(finding, said);
}
