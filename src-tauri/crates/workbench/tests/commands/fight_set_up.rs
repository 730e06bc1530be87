//! Fights that are set up by pickers and forms alone, from columns with unfamiliar names.

use serde_json::{Value, json};

use crate::reports::{chosen, find, texts};
use crate::window::Window;

/// The knight strikes first, for 12 − 2 = 10, and so wins in 10 turns. The ogre strikes 9 times for 9 − 4 = 5.
pub fn duel_with([own, other]: [(&str, &str); 2]) -> (Window, Value) {
    let window = Window::empty();
    window.csv("tropa", &format!("id,Vigor,Golpe,Casca{}\nknight,100,12,4{}", own.0, own.1));
    window.csv("feras", &format!("id,Carne,Garra,Couro{}\nogre,100,9,2{}", other.0, other.1));
    let answers = [
        ("Table of Allies", "tropa"),
        ("Table of Enemies", "feras"),
        ("HP of Allies", "Vigor"),
        ("Attack of Allies", "Golpe"),
        ("Defence of Allies", "Casca"),
        ("HP of Enemies", "Carne"),
        ("Attack of Enemies", "Garra"),
        ("Defence of Enemies", "Couro"),
    ];
    let id = window.dialog("fight", "duel", &answers);
    window.set(&id, "ties", json!("listed"));
    window.set(&id, "runs", json!(16));
    (window, id)
}

pub fn duel() -> (Window, Value) {
    duel_with([("", ""); 2])
}

/// Its turns, and the HP that the knight loses.
pub fn outcome(window: &Window) -> [f64; 2] {
    ["duel.seconds", "duel.damage_taken"].map(|it| window.number(it))
}

#[test]
fn each_kind_of_skill_moves_the_fight_as_worked_out_by_hand() {
    let once = ("Cooldown", "100");
    let cases: [(&[(&str, &str)], _); 8] = [
        // 15 in turns 1, 4 and 7, and 10 in the others.
        (&[("Kind", "Strike")], [9.0, 40.0]),
        // 3 × 10 once.
        (&[("Kind", "Area"), ("Power", "3"), once], [8.0, 35.0]),
        // It is at 55 HP in turn 10, and loses that turn.
        (&[("Kind", "Heal"), ("Share of HP", "0.6")], [11.0, 50.0]),
        // A turn to cast, 3 of 24 − 2, and 4 of 10.
        (&[("Kind", "Buff"), ("Raises by", "1"), once], [8.0, 35.0]),
        // The ogre's next 3 blows do 9 − 3 − 4 = 2, and the other 7 do 5.
        (&[("Kind", "Debuff"), ("Raises by", ""), ("Adds", "-3"), once], [11.0, 41.0]),
        // 3 pulses of 10 stand for 3 blows.
        (&[("Kind", "DoT"), ("Damage over time", "10"), once], [8.0, 35.0]),
        (&[("Kind", "Stun"), ("Duration", "2"), once], [11.0, 40.0]),
        (&[("Kind", "Shield"), once], [11.0, 30.0]),
    ];
    for (answers, expected) in cases {
        let (window, id) = duel();
        assert_eq!(outcome(&window), [10.0, 45.0]);
        window.form(&id, "skill", answers);
        assert_eq!((outcome(&window), window.findings()), (expected, Vec::new()), "{answers:?}");
    }
}

#[test]
fn skills_share_the_hits_formula_and_follow_renames() {
    let (window, id) = duel();
    window.form(
        &id,
        "skill",
        &[("Name", "Mend"), ("Kind", "Heal"), ("Share of HP", "0.9"), ("Cooldown", "100")],
    );
    window.form(
        &id,
        "skill",
        &[("Name", "Heavy Blow"), ("Power", "2"), ("Cooldown", ""), ("Cost", "5"), ("Its user’s mana", "10")],
    );
    let moves = || {
        ["duel.damage_with(skills.heavy_blow)", "duel.healing_by(tropa.knight)"].map(|it| window.number(it))
    };
    // Two blows of 20 are paid for. After 3 of the ogre's, 15 HP are missing.
    assert_eq!(moves(), [40.0, 15.0]);
    window.set(
        &window.id("rules", "basic_hit"),
        "formula",
        "damage = max(1, attacker.attack - 2 * defender.defense) * power + bonus".into(),
    );
    assert_eq!(moves()[0], 32.0);

    let before = outcome(&window);
    for (table, column) in [
        ("tropa", "skills"),
        ("tropa", "max_mana"),
        ("tropa", "Golpe"),
        ("skills", "power"),
        ("skills", "heal"),
        ("skills", "when"),
        ("skills", "target"),
        ("skills", "cost"),
    ] {
        window.set(&window.column(table, column), "name", format!("Minha {column}").into());
    }
    window.rename_row("skills", "mend", "cura");
    window.set(&window.id("tables", "skills"), "name", "golpes".into());
    assert_eq!((outcome(&window), window.warnings()), (before, Vec::new()));
    assert_eq!(window.shown_in(&id, "Power of golpes"), "Minha power");
    window.form(&id, "skill", &[("Name", "Jab"), ("Power", "0.5"), ("Cooldown", "100")]);
    assert_eq!(window.number("duel.damage_with(golpes.jab)"), 4.0);
}

#[test]
fn a_studios_own_skills_and_effects_are_connected_by_their_pickers() {
    let (window, id) = duel_with([(",Truques:text,Grau", ",picada,3"), ("", "")]);
    window.csv("males", "id,Voltas,Ardor,Onde:text,Quanto\nveneno,3,10,,\nfraqueza,,,Garra,-3");
    window.csv("truques", "id,Forca,Pausa,Traz:text,Aprende\npicada,200,100,veneno,5");
    window.pick(&id, "Skills of tropa", "Truques");
    assert_eq!(window.shown_in(&id, "Table of skills"), "truques");
    assert!(window.warnings()[0].starts_with("warning truques.picada: It does nothing."));
    for (picker, column) in [("Power", "Forca"), ("Cooldown", "Pausa"), ("Effects", "Traz")] {
        window.pick(&id, &format!("{picker} of truques"), column);
    }
    // 200 in a column of plain numbers is 200%.
    assert_eq!(outcome(&window), [9.0, 40.0]);
    assert!(window.warnings().iter().any(|it| it.starts_with("warning males.veneno: It does nothing")));
    for (picker, column) in
        [("Duration", "Voltas"), ("Damage over time", "Ardor"), ("Stat", "Onde"), ("Adds", "Quanto")]
    {
        window.pick(&id, &format!("{picker} of males"), column);
    }
    assert_eq!((outcome(&window), window.warnings()), ([6.0, 25.0], Vec::new()));

    // The hit knows Garra only as attack. 8 blows of 9 − 3 − 4.
    window.type_in("truques", "picada", "Traz", "fraqueza");
    assert_eq!(outcome(&window), [9.0, 16.0]);
    window.set(&window.column("feras", "Garra"), "name", "Unha".into());
    assert_eq!((outcome(&window), window.warnings()), ([9.0, 16.0], Vec::new()));

    window.pick(&id, "Unlocks at level of truques", "Aprende");
    window.pick(&id, "Level of tropa", "Grau");
    assert_eq!(outcome(&window), [10.0, 45.0]);
    assert_eq!(
        window.findings(),
        [
            "note truques.picada: knight did not use it in 16 fights: it unlocks at level 5, and knight is at level 3."
        ]
    );
    window.set(&id, "ally_level", json!(5));
    assert_eq!((outcome(&window), window.findings()), ([9.0, 16.0], Vec::new()));
}

#[test]
fn a_column_that_looks_as_if_it_counts_is_named_and_one_click_wires_it_in() {
    let cases = [
        // The ogre now strikes first.
        ([(",Agility", ",1"), (",SPD", ",2")], "tropa.Agility", [10.0, 50.0]),
        ([(",CritRate", ",100"), ("", "")], "tropa.CritRate", [5.0, 20.0]),
        ([(",Evasion:percent", ",100%"), ("", "")], "tropa.Evasion", [10.0, 0.0]),
        ([(",attacks", ",2"), ("", "")], "tropa.attacks", [5.0, 20.0]),
        // After each blow but the last it regains 5, so 19 blows take the 100 HP.
        ([("", ""), (",hp_regen", ",5")], "feras.hp_regen", [19.0, 90.0]),
        // The knight's tenth blow is at 20 s, and the ogre's 20th would be after it.
        ([(",attack_time:number", ",2"), ("", "")], "tropa.attack_time", [20.0, 95.0]),
    ];
    for (columns, place, expected) in cases {
        let (window, _) = duel_with(columns);
        assert!(
            window.warnings()[0].starts_with(&format!("warning {place}: This looks like")),
            "{:?}",
            window.warnings()
        );
        assert_eq!(outcome(&window), [10.0, 45.0]);
        window.mend(place, "Connect");
        assert_eq!((outcome(&window), window.findings()), (expected, Vec::new()), "{place}");
    }
    let (window, _) = duel_with([(",speed", ",3"), ("", "")]);
    window.mend("tropa.speed", "Leave it out");
    assert_eq!(window.findings(), [""; 0]);
}

#[test]
fn gear_that_a_unit_names_adds_its_stats_after_one_click() {
    let (window, _) = duel();
    window.csv("weapons", "id,ATK,armor\naxe,10,\nstaff,1,1");
    let column = json!({"name": "Mao", "type": "reference", "references": "weapons"});
    window.call("add", json!({"kind": "column", "table": window.id("tables", "tropa"), "fields": column}));
    window.type_in("tropa", "knight", "Mao", "axe");
    assert_eq!(window.warnings(), ["warning tropa.Mao: This gear changes no stat: nothing reads it."]);
    window.mend("tropa.Mao", "Add its stats");
    assert_eq!((outcome(&window), window.findings()), ([5.0, 20.0], Vec::new()));
}

#[test]
fn a_column_that_is_added_later_takes_the_place_of_its_stand_in() {
    let (window, id) = duel();
    window.pick(&id, "Defence of feras", "None");
    assert_eq!((outcome(&window), window.findings()), ([9.0, 40.0], Vec::new()));
    window.call(
        "add",
        json!({"kind": "column", "table": window.id("tables", "feras"), "fields": {"name": "defense"}}),
    );
    assert_eq!(outcome(&window), [9.0, 40.0]);
    window.type_in("feras", "ogre", "defense", "7");
    assert_eq!(window.number("duel.damage_dealt / duel.seconds"), 5.0);

    // As an earlier release left it.
    let mapping = format!("mapping.{}", window.id("tables", "feras").as_str().unwrap());
    window.set(&id, &mapping, "max_hp = Carne\nattack = Garra\ndefense = 0".into());
    assert_eq!(
        window.warnings(),
        ["warning feras.defense: This looks like “Defence”, but a step of the table's mapping hides it."]
    );
    window.mend("feras.defense", "Connect");
    assert_eq!(window.number("duel.damage_dealt / duel.seconds"), 5.0);
}

#[test]
fn triggers_and_effects_are_made_in_forms() {
    let cases: [(&str, &[(&str, &str)], _); 5] = [
        // 10 + 3 in each round: 91 after 7.
        ("trigger", &[("Amount", "3")], [8.0, 35.0]),
        ("trigger", &[("What happens", "Attack")], [5.0, 25.0]),
        (
            "trigger",
            &[("When", "It enters the fight"), ("What happens", "Shield"), ("Amount", "12")],
            [10.0, 33.0],
        ),
        // It regains 5 after each of the knight's blows, from the first that leaves it under 50, twice.
        (
            "trigger",
            &[
                ("When", "It drops under a share of its HP"),
                ("What happens", "Healing"),
                ("Uses", "2"),
                ("Given to", "ogre"),
            ],
            [11.0, 50.0],
        ),
        (
            "effect",
            &[("Stat", "Defence"), ("Raises by", "0.5"), ("Duration", ""), ("Comes with", "knight")],
            [10.0, 27.0],
        ),
    ];
    for (form, answers, expected) in cases {
        let (window, id) = duel();
        window.form(&id, form, answers);
        assert_eq!((outcome(&window), window.findings()), (expected, Vec::new()), "{answers:?}");
    }
}

#[test]
fn a_form_that_is_refused_changes_nothing() {
    let (window, id) = duel();
    window.form(&id, "skill", &[("Name", "Jab")]);
    let steps = window.call("history", json!({}));
    assert_eq!(
        window.try_form(&id, "skill", &[("Name", "jab")]).unwrap_err().message,
        "skills has a row jab already."
    );
    assert_eq!(
        window.try_form(&id, "trigger", &[("What happens", "Effect")]).unwrap_err().message,
        "There is no effect yet. Make one first."
    );
    assert_eq!(window.call("history", json!({})), steps);
}

#[test]
fn a_heal_goes_to_an_ally_and_a_skills_mapping_has_its_users_level() {
    let (window, id) = duel_with([(",Truques:text", ",cura"), ("", "")]);
    window.csv("truques", "id,Sara,cooldown\ncura,4,5");
    window.pick(&id, "Skills of tropa", "Truques");
    window.pick(&id, "Healing of truques", "Sara");
    // In turns 1, 6 and 11. Nothing is missing in the first.
    assert_eq!((window.number("duel.healing_by(tropa.knight)"), window.number("duel.seconds")), (8.0, 13.0));
    let mapping = format!("mapping.{}", window.id("tables", "truques").as_str().unwrap());
    window.set(&id, &mapping, "damage = 0\nheal = Sara * level\ntarget = \"self\"".into());
    assert_eq!(window.number("duel.at_level(3).healing_by(tropa.knight)"), 24.0);
    window.set(&id, &mapping, "damage = 0\nheal = Sara".into());
    assert_eq!(
        window.warnings(),
        ["warning truques.cura: It heals an enemy, since it has no target. Give it the target ally or self."]
    );
}

#[test]
fn a_matrix_follows_the_rename_of_its_table_and_weights_name_the_enemy_and_a_breakpoint() {
    let (window, id) = duel();
    let picker = find(&window.tab(&id, "matrix", json!({})), "key", "matrix_enemies").clone();
    let mut options = picker["also"].clone();
    options.as_object_mut().unwrap().retain(|_, it| !it.is_null());
    options["matrix_enemies"] = json!("tropa");
    window.set(&window.id("tables", "tropa"), "name", "guarda".into());
    assert_eq!(chosen(&window.tab(&id, "matrix", options), "matrix_enemies"), "guarda");

    // 11 a turn still takes 10 turns, and 12 takes 9.
    let report = window.report(&id, "weights", json!({"add.attack": "2", "weighed_by": "seconds"}));
    assert!(texts(&report).iter().any(|it| it.starts_with("From 16 fights of knight against ogre.")));
    assert_eq!(texts(find(&report, "key", "attack"))[2..], ["−1", "", "", "Crosses a breakpoint"]);
}

#[test]
fn a_tables_own_words_for_targets_and_stats_are_taken_by_pickers() {
    let (window, id) = duel_with([(",Truques:text", ",grito"), ("", "")]);
    window.csv("effects", "id,attribute:text,flat\nfuria,Forca,10");
    window.csv("truques", "id,Alvo:text,effects:text,uses\ngrito,eu,furia,1");
    window.pick(&id, "Skills of tropa", "Truques");
    assert!(window.call("problems", json!({})).to_string().contains("but found eu"));
    window.pick(&id, "eu in truques", "Self");
    window.pick(&id, "Forca in effects", "Attack");
    // A turn to shout, and 5 blows of 20.
    assert_eq!((outcome(&window), window.findings()), ([6.0, 25.0], Vec::new()));
    window.set(&window.column("truques", "Alvo"), "name", "Mira".into());
    assert_eq!(
        [window.shown_in(&id, "Target of truques"), window.shown_in(&id, "eu in truques")],
        ["Mira", "Self"]
    );
}

#[test]
fn a_skill_that_both_hurts_and_heals_is_no_heal_and_none_hurts_its_own_side() {
    let (window, id) = duel_with([(",skills:text", ",soco"), ("", "")]);
    window.csv("moves", "id,damage,healing,Mira:text\nsoco,30,10,");
    window.pick(&id, "Table of skills", "moves");
    // 20 net in each turn, until the fifth blow of 30 finds 20 HP.
    assert_eq!((outcome(&window), window.findings()), ([5.0, 20.0], Vec::new()));
    window.pick(&id, "Target of moves", "Mira");
    window.type_in("moves", "soco", "Mira", "self");
    window.set(&id, "time_limit", json!(3));
    // It makes up each of the ogre's blows but the last.
    assert_eq!((window.number("duel.healing_by(tropa.knight)"), window.findings()), (10.0, Vec::new()));
    window.set(&id, "skill_hit", "damage = skill.damage\nheal = skill.heal".into());
    assert_eq!(
        window.warnings(),
        ["warning moves.soco.Mira: It is aimed at its own side, and does damage there."]
    );
    window.type_in("moves", "soco", "damage", "");
    window.type_in("moves", "soco", "healing", "");
    assert!(window.warnings()[0].starts_with("warning moves.soco: It does nothing."));
}

#[test]
fn a_skills_own_chance_holds_in_an_action_table_and_its_uses_are_not_its_effects() {
    let (window, id) = duel();
    window.csv("effects", "id,stuns:boolean,duration\nzap,true,1");
    window.csv("skills", "id,chance:percent,effects:text\nzap,0%,zap");
    window.csv("plans", "id,skill:>skills\nfirst,zap\nsecond,");
    let mapping = format!("mapping.{}", window.id("tables", "tropa").as_str().unwrap());
    window.set(&id, &mapping, "max_hp = Vigor\nattack = Golpe\ndefense = Casca\nactions = plans".into());
    window.pick(&id, "Table of effects", "effects");
    window.set(&id, "time_limit", json!(20));
    assert_eq!(
        ["skills.zap", "effects.zap"].map(|it| window.number(&format!("duel.uses_of({it})"))),
        [20.0, 20.0]
    );
    window.mend("skills.chance", "Connect");
    assert_eq!(outcome(&window), [10.0, 45.0]);
}

#[test]
fn connecting_keeps_a_formula_of_the_users_own_and_percentages_are_noticed_later() {
    let (window, id) = duel_with([(",crit:number", ",1"), ("", "")]);
    window.set(&id, "hit", "critical = attacker.defense > 3\ndamage = attacker.attack".into());
    let all = window.call("scenario_findings", json!({}));
    let effect = &find(&all, "label", "Connect")["action"]["effect"];
    let refusal =
        window.attempt("set_up", json!({"id": id, "key": effect["key"], "options": effect["options"]}));
    assert!(refusal.unwrap_err().message.starts_with("duel.hit is a formula of your own"));

    window.set(&id, "hit", "attacker.attack - defender.defense".into());
    window.mend("tropa.crit", "Connect");
    window.type_in("tropa", "knight", "crit", "100");
    assert_eq!(
        window.warnings(),
        ["warning tropa.crit: “Critical chance” is read as a fraction, so 15 in this column means 1,500%."]
    );
    window.mend("tropa.crit", "Read as percent");
    assert_eq!((outcome(&window), window.findings()), ([5.0, 20.0], Vec::new()));
}

#[test]
fn an_effect_on_hp_changes_no_other_stat_of_the_same_column() {
    let (window, id) = duel();
    window.form(
        &id,
        "effect",
        &[("Stat", "HP"), ("Raises by", "1"), ("Duration", ""), ("Comes with", "knight")],
    );
    window.pick(&id, "Attack of tropa", "Vigor");
    // 98 a turn.
    assert_eq!(outcome(&window), [2.0, 5.0]);
}

#[test]
fn one_column_of_power_heals_a_friend_and_effects_come_by_chance_and_end() {
    let (window, id) = duel_with([(",Truques:text", ",cura"), ("", "")]);
    window.csv("effects", "id,Lasts,dot,max_stacks\nveneno,2,4,3");
    window
        .csv("truques", "id,Forca:number,target:text,Pega,effects:text\ncura,0.25,self,,\ndardo,,,25,veneno");
    window.pick(&id, "Skills of tropa", "Truques");
    window.pick(&id, "Power of truques", "Forca");
    window.set(&id, "time_limit", json!(4));
    // A quarter of 12, after each of the ogre's first three blows.
    assert_eq!(window.number("duel.healing_by(tropa.knight)"), 9.0);
    assert_eq!(window.shown_in(&id, "Duration of effects"), "Lasts");
    let expected = "warning effects.veneno.max_stacks: It never has more than one stack: its stacking is neither stack nor separate.";
    assert_eq!(window.warnings(), [expected]);

    window.type_in("tropa", "knight", "Truques", "dardo");
    window.pick(&id, "Chance of its effects of truques", "Pega");
    window.set(&id, "runs", json!(4000));
    assert!((window.number("duel.uses_of(effects.veneno)") - 1.0).abs() < 0.06);
}

#[test]
fn another_table_of_enemies_is_connected_as_the_first_is() {
    let (window, id) = duel_with([(",Pressa", ",1"), (",Pressa", ",0")]);
    window.pick(&id, "Speed of tropa", "Pressa");
    window.csv("elites", "id,Carne,Garra,Couro,Pressa\ntroll,50,9,2,5");
    window.dialog("fight", "second", &[("Table of Allies", "tropa"), ("Table of Enemies", "elites")]);
    // The troll strikes first, in each of 5 turns.
    assert_eq!(
        (["second.seconds", "second.damage_taken"].map(|it| window.number(it)), window.findings()),
        ([5.0, 25.0], Vec::new())
    );
}
