//! What a troop's fight leaves out, found by asking the imported tables.

use prumo_formula::Value;
use prumo_model::Project;

const ALWAYS: [&str; 2] = [
    "Battle events, plugins and notes, items, escaping, surprise, and time progress battles",
    "A player's choices: the party revives, heals under half HP, and otherwise uses its newest attack skill",
];

/// The rows that the questions are about. They follow the steps `party` and `troop`.
const CAST: &str = r#"
foes = [m.enemy for m in troop.members if not is_blank(m.enemy)]
patterns = [a for foe in foes for a in foe.actions]
worn = [piece for a in party for e in a.equips for piece in [e.weapon, e.armor] if not is_blank(piece)]
owners = [owner for group in [party, [a.class for a in party], worn, foes] for owner in group]
known = [l.skill for a in party for l in a.class.learnings if l.level <= a.level]
granted = [t.skill for owner in owners for t in owner.traits if t.kind == "add_skill"]
used = [s for group in [known, granted, [a.skill for a in patterns]] for s in group if not is_blank(s)]
caught = [e.state for s in used for e in s.effects if e.kind == "add_state"]
dealt = [t.state for owner in owners for t in owner.traits if t.kind == "attack_state"]
borne = [s for group in [caught, dealt] for s in group if not is_blank(s) and s.id != 1]
all_traits = [t for group in [owners, borne] for owner in group for t in owner.traits]
"#;

/// Each with the formula that lists where it happens.
const QUESTIONS: [(&str, &str); 11] = [
    ("Enemies that appear halfway", "m.enemy for m in troop.members if m.hidden"),
    (
        "Damage formulas that are more than arithmetic count as 0",
        r#"s for s in used if s.damage_type != "none" and is_blank(s.damage)"#,
    ),
    ("Damage formulas read full MP", r#"s for s in used if contains(default(s.damage_script, ""), ".mp")"#),
    (
        "Skills that the party does not use",
        r#"s for s in known if not is_blank(s) and s.scope != "one_dead_ally" and s.scope != "all_dead_allies" and not contains(["hp_damage", "hp_drain", "hp_recover"], s.damage_type)"#,
    ),
    (
        "Skills for several random or fallen targets go to one",
        r#"s for s in used if contains(["two_random_enemies", "three_random_enemies", "four_random_enemies", "all_dead_allies"], s.scope)"#,
    ),
    (
        "Effects of skills",
        r#"concat(s, " (", e.kind, ")") for s in used for e in s.effects if not contains(["add_state", "remove_state", "recover_hp", "recover_mp", "gain_tp"], e.kind)"#,
    ),
    (
        "Actions that wait for a switch or the party's level are never taken",
        r#"concat(a.parent, " (", a.skill, ")") for a in patterns if contains(["switch", "party_level"], a.condition)"#,
    ),
    (
        "States that make a unit attack at random",
        r#"s for s in borne if s.restriction != "none" and s.restriction != "cannot_move""#,
    ),
    (
        "In the results, HP lost or regained at a turn's end counts for the unit that acted last",
        r#"t.parent for t in all_traits if t.subject == "hrg" and t.value != 0"#,
    ),
    (
        "Stats that other traits change too are rounded and capped before a state's rate, as well as after",
        r#"concat(s, " (", t.subject, ")") for s in borne for t in s.traits if t.kind == "parameter" and
        any(own.kind == "parameter" and own.subject == t.subject for owner in owners for own in owner.traits)"#,
    ),
    (
        "Traits",
        r#"concat(t.parent, " (", default(t.subject, t.kind), ")") for t in all_traits if
        contains(["attack_skill", "party_ability"], t.kind) or t.subject == "substitute" or
        (contains(["mrf", "cnt"], t.subject) and t.value != 0) or
        (t.kind == "state_resist" and not is_blank(t.state) and t.state.id == 1) or
        ((t.kind == "add_skill" or (t.kind == "parameter" and t.subject == "mmp")) and contains(borne, t.parent))"#,
    ),
];

/// `party` and `troop` are formulas.
pub(super) fn of(project: &Project, party: &str, troop: &str) -> Vec<String> {
    let ask = |(gap, question): &(&str, &str)| {
        let places =
            match project.evaluate(&format!("party = {party}\ntroop = {troop}{CAST}unique([{question}])")) {
                Ok(Value::List(places)) => places.items().iter().map(|it| it.words(project)).collect(),
                Ok(_) => Vec::new(),
                Err(error) => vec![format!("this could not be checked ({})", error.cause())],
            };
        (!places.is_empty()).then(|| format!("{gap}: {}", crate::plan::some_of(&places)))
    };
    QUESTIONS.iter().filter_map(ask).chain(ALWAYS.map(str::to_owned)).collect()
}
