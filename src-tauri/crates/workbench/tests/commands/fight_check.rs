//! What the check of a fight names, and what it passes over.

use serde_json::{Value, json};

use crate::fight_set_up::{duel, duel_with, outcome};
use crate::window::Window;

#[test]
fn the_check_names_what_has_no_effect() {
    let idle = "does nothing: it is no output, and no later line reads it.";
    let below = "Its heal is under 0, which counts as 0. It does not have the opposite effect.";
    let cases = [
        ("hit", "damge = 10\nheal = 0", format!("warning duel.hit: The step damge {idle} Did you mean damage?")),
        ("upkeep", "mnaa = 3", "warning duel.upkeep: The step mnaa is no output, so as the last line it counts as heal. Did you mean mana?".into()),
        ("upkeep", "heal = -5", format!("warning duel.upkeep: {below}")),
        ("upkeep", "heal = unit.defense - 3", format!("warning duel.upkeep: {below}")),
        ("ally_level", "7", "warning duel.ally_level: This level changes no stat: no mapping and no rule reads it.".into()),
    ];
    for (setting, text, expected) in cases {
        let (window, id) = duel();
        window.set(&id, "time_limit", json!(20));
        window.set(&id, setting, text.into());
        assert!(window.warnings().contains(&expected), "{:?}", window.warnings());
    }
}

#[test]
fn a_column_that_one_side_lacks_is_an_error_or_is_named_before_it_becomes_one() {
    let (window, id) = duel_with([(",Sorte", ",0"), ("", "")]);
    window.set(&id, "hit", "attacker.attack - defender.defense + attacker.Sorte".into());
    assert!(
        window.warnings()[0].starts_with("error duel.hit: ")
            && window.warnings()[0].contains("feras.ogre has no Sorte")
    );
    window.type_in("tropa", "knight", "Sorte", "90");
    assert!(window.warnings()[0].starts_with("warning duel.hit: It fails as soon as this hit is made"));
    window.pick(&id, "Sorte of feras", "Couro");
    assert_eq!(window.findings(), [""; 0]);
}

#[test]
fn the_check_says_why_a_skill_is_not_used() {
    let (window, id) = duel();
    window.form(&id, "skill", &[("Name", "Jab"), ("Power", "1"), ("Cooldown", "")]);
    window.form(&id, "skill", &[("Name", "Cross")]);
    window.form(&id, "skill", &[("Name", "Mend"), ("Kind", "Heal")]);
    window.form(&id, "skill", &[("Name", "Nova"), ("Cost", "10"), ("Its user’s mana", "5")]);
    let expected = [
        "warning skills.nova.cost: nova can never be paid for: it takes 10 mana, and knight can hold only 5.",
        "note skills.mend: knight did not use it in 16 fights: its condition never held.",
        "note skills.cross: knight did not use it in 16 fights: another action always went before it.",
    ];
    assert_eq!(window.findings(), expected);
}

#[test]
fn a_column_that_looks_like_the_target_is_still_named_once_healing_has_given_one() {
    let (window, id) = duel_with([(",Truques:text", ",cura"), ("", "")]);
    window.csv("truques", "id,Sara,cooldown,Mira:text\ncura,4,5,enemy");
    window.pick(&id, "Skills of tropa", "Truques");
    window.pick(&id, "Healing of truques", "Sara");
    window.set(&window.column("truques", "Mira"), "name", "Aim".into());
    assert_eq!(window.warnings(), ["warning truques.Aim: This looks like “Target”, but nothing reads it."]);
    window.mend("truques.Aim", "Connect");
    // It heals the ogre by 4 in turns 6 and 11. Nothing is missing in the first.
    assert_eq!(window.number("duel.damage_dealt"), 108.0);
}

/// The ogre's column Manhas lists two triggers, which hurt it by 5 as each of its turns ends, and by 1 as it heals.
fn with_triggers() -> (Window, Value) {
    let (window, id) = duel_with([("", ""), (",Manhas:text", ",sangra|arde")]);
    let rows = "sangra,turn_end,damage = 5\narde,healed,damage = 1";
    window.csv("reflexos", &format!("id,event:text,then:formula(unit)\n{rows}"));
    window.set(&id, "triggers", "reflexos".into());
    (window, id)
}

#[test]
fn triggers_that_nobody_has_or_that_are_never_set_off_are_named() {
    let (window, _) = with_triggers();
    let nobody =
        "Nobody has it. Say whom it applies to, or connect a column of units, gear or effects that lists it.";
    let expected = [
        "warning feras.Manhas: This looks like “Triggers”, but nothing reads it.".to_owned(),
        format!("warning reflexos.sangra: {nobody}"),
        format!("warning reflexos.arde: {nobody}"),
    ];
    assert_eq!(window.findings(), expected);
    window.mend("feras.Manhas", "Connect");
    // It loses 15 in each of 6 turns, and the last 10 in the seventh.
    assert_eq!(outcome(&window), [7.0, 30.0]);
    assert_eq!(window.findings(), ["note reflexos.arde: It was not set off in 16 fights."]);
}

#[test]
fn a_key_in_quotes_that_no_row_has_is_named() {
    let (window, _) = with_triggers();
    window.mend("feras.Manhas", "Connect");
    window.type_in("reflexos", "sangra", "then", "damage = if(unit == \"ogre\", 5, 0)");
    assert_eq!((outcome(&window), window.warnings()), ([7.0, 30.0], Vec::new()));
    window.rename_row("feras", "ogre", "ogres");
    assert_eq!((outcome(&window), window.warnings()), ([7.0, 30.0], Vec::new()));
    window.type_in("reflexos", "sangra", "then", "damage = if(unit == \"ogre\", 5, 0)");
    assert_eq!(
        window.warnings(),
        [
            "warning reflexos.sangra.then: There is no row \"ogre\", so unit never equals it. Did you mean ogres?"
        ]
    );
}

#[test]
fn a_card_that_is_held_but_too_dear_is_named_for_its_cost() {
    let (window, id) = duel_with([(",skills:text", ",nova"), ("", "")]);
    window.csv("cartas", "id,damage,resource:text\nnova,9,mao");
    window.csv("contas", "id,type:text,start:formula(unit)\ngas,number,3\nmao,list,[]");
    window.csv("ganchos", "id,event:text,applies_to:text,then:formula(unit)");
    window.call("add", json!({"kind": "row", "table": window.id("tables", "ganchos"), "fields": {
        "id": "compra", "event": "turn_start", "applies_to": "allies", "then": "set_mao = if(unit.turns > 1, [cartas.nova], [])",
    }}));
    for (setting, table) in [("skills", "cartas"), ("variables", "contas"), ("triggers", "ganchos")] {
        window.set(&id, setting, table.into());
    }
    window.set(&id, "skill_hit", "skill.damage".into());
    window.set(&id, "cost", "needs_gas = 5".into());
    assert_eq!(
        window.findings(),
        ["note cartas.nova: knight did not use it in 16 fights: it takes 5 gas, and it had 3 at most."]
    );
}

#[test]
fn results_from_before_the_project_was_read_again_still_show_which_skills_were_used() {
    let (window, id) = duel();
    window.form(&id, "skill", &[("Name", "Jab"), ("Power", "1")]);
    assert_eq!(window.number("duel.uses_of(skills.jab)"), 4.0);
    let path = window.call("outline", json!({}))["path"].take();
    window.call("add", json!({"kind": "constant", "table": null, "fields": {"name": "z", "value": 1}}));
    window.call("open_project", json!({"path": path}));
    assert_eq!(window.findings(), [""; 0]);
}

#[test]
fn a_zero_that_stands_in_for_a_column_is_no_idle_step() {
    let (window, id) = duel();
    ["Defence of tropa", "Defence of feras"].into_iter().for_each(|it| window.pick(&id, it, "None"));
    window.set(&id, "hit", "attacker.attack".into());
    // 9 blows of 12, and 8 of 9.
    assert_eq!((outcome(&window), window.findings()), ([9.0, 72.0], Vec::new()));
}
