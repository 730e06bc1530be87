//! Read-only mode and variants.

use serde_json::{Value, json};

use crate::window::{Window, named};

fn add_variant(window: &Window, name: &str, from: Value) -> Value {
    window.call("add_variant", json!({"name": name, "note": "", "from": from}))["created"].take()
}

#[test]
fn read_only_mode_refuses_what_it_would_not_keep() {
    let window = Window::starter();
    let path = |name: &str| window.folder.path().join(name);
    let (wolf, hp) = window.cell("wolf", "hp");
    let snapshot = window.call("take_snapshot", json!({"name": "old", "note": ""}))["created"].take();
    let comment =
        window.call("add_comment", json!({"about": wolf, "author": "", "text": "Hm"}))["created"].take();
    window.call("save_as", json!({"path": path("copy.prumo")}));
    window.set(&wolf, &hp, json!(77));
    std::fs::write(path("monsters.csv"), "id,hp\nwolf,5\n").unwrap();

    window.call("read_only", json!({"is_on": true}));
    let other = json!({"from": "copy", "path": path("projects/starter.prumo")});
    for (command, arguments) in [
        ("merge", json!({"source": other, "choices": {}})),
        ("merge", json!({"source": {"from": "displaced"}, "choices": {}})),
        ("import", json!({"path": path("monsters.csv")})),
        (
            "restore",
            json!({"from": {"type": "snapshot", "id": snapshot}, "parts": [{"id": wolf, "field": hp}]}),
        ),
        ("remove", json!({"ids": [comment]})),
    ] {
        let refusal = window.attempt(command, arguments).unwrap_err().message;
        assert!(refusal.contains("read-only"), "{command}: {refusal}");
    }

    window.set(&wolf, &hp, json!(88));
    let copied = window.call("save_as", json!({"path": path("again.prumo")}));
    assert_eq!(copied["review"]["what_ifs"], json!(["monsters.wolf.hp = 88"]));
    assert_eq!(copied["review"]["has_unkept_what_ifs"], true);
    add_variant(&window, "Big", json!({"type": "current"}));
    assert_eq!(window.call("outline", json!({}))["review"]["has_unkept_what_ifs"], false);
}

#[test]
fn a_variant_overrides_a_computed_cell_refuses_a_bad_value_and_is_duplicated_whole() {
    let window = Window::starter();
    let (price, variant) =
        ("items.iron_sword.price", add_variant(&window, "Dear", json!({"type": "stored"})));
    let set = |reference, text| {
        window.attempt("set_override", json!({"variant": variant, "reference": reference, "text": text}))
    };
    let values = || named(&window.call("variants", json!({}))["overrides"], "reference", price).clone();
    for reference in ["monsters.wolf.hp", price] {
        assert!(set(reference, "abc").unwrap_err().message.contains(reference));
    }
    assert_eq!(window.call("references", json!({"text": price})), json!([price]));
    set(price, "150").unwrap();
    assert_eq!((&values()["stored"], &values()["values"]), (&json!("110"), &json!([null, null, "150"])));

    window.call("apply_variant", json!({"id": variant}));
    add_variant(&window, "Dear too", json!({"type": "variant", "id": variant}));
    assert_eq!(values()["values"], json!([null, null, "150", "150"]));
}
