//! Every event, role and output of a trigger.

use prumo_engines::combat::EventKind;
use prumo_sim::Simulator;

use crate::game::{Game, game_with};
use crate::small_fight::{ARENA, INTERVALS, SmallFight, TURNS, fight};

/// The hero has one trigger, `t`, and everyone a variable, `n`.
fn hero_has(cells: &str) -> SmallFight {
    fight(&["variables.n | type: number", "units.hero | triggers: t", &format!("triggers.t | {cells}")])
}

/// The trigger adds a formula to the hero's `n` at each event.
fn adding(event: &str, formula: &str) -> SmallFight {
    hero_has(&format!("event: {event} | then: n = {formula}"))
}

#[test]
fn the_events_of_turns_and_hits_come_with_their_units_and_facts() {
    for (event, formula, total) in [
        ("enter", "other.hp + time", 100.0),
        ("turn_start", "unit.living_enemies[1].hp", 100.0 + 90.0 + 80.0),
        ("turn_end", "unit.living_enemies[1].hp", 90.0 + 80.0 + 70.0),
        ("turn_end", "time", 6.0),
        ("before_hit", "other.hp + event.damage", 300.0),
        ("after_hit", "other.hp + event.damage", 270.0),
        ("before_being_hit", "unit.hp + other.power", 300.0),
        ("after_being_hit", "unit.hp + event.damage", 285.0),
        ("damaged", "event.damage * other.power", 75.0),
        ("fight_end", "unit.hp", 85.0),
    ] {
        adding(event, formula).ends_with("unit.n", total);
    }
    let missing = ["hit=damage = 9\nmissed = time == 1\ncritical = time == 2"];
    let facts = "if(event.missed, 100, 0) + if(event.critical, 1000, 0) + event.damage";
    adding("after_hit", facts).set(&missing).ends_with("unit.n", 1118.0);
    adding("damaged", "1").set(&missing).ends_with("unit.n", 2.0);
}

#[test]
fn an_event_knows_its_skill_or_its_effect() {
    let skilled =
        ["units.hero | skills: mend", "skills.mend | target: self | uses: 1 | size: 7 | does: heal = 99"];
    adding("skill_used", "event.skill.size").and(&skilled).ends_with("unit.n", 7.0);
    // Mending itself is no blow, so only its two attacks count.
    adding("after_hit", "if(is_blank(event.skill), 1, 100)").and(&skilled).ends_with("unit.n", 2.0);
    adding("after_being_hit", "if(is_blank(event.skill), 0, 100)").and(&skilled).ends_with("unit.n", 0.0);
    adding("healed", "event.healed")
        .and(&skilled)
        .set(&["ready=time == 2"])
        .in_order()
        .ends_with("unit.n", 5.0);
    let poisoned = ["effects.poison | duration: 2 | size: 7", "units.hero | start_effects: poison"];
    adding("effect_gained", "event.effect.size + time").and(&poisoned).ends_with("unit.n", 7.0);
    adding("effect_lost", "event.effect.size + time").and(&poisoned).ends_with("unit.n", 9.0);
    adding("damaged", "if(event.effect == effects.poison, event.damage, 0)")
        .and(&poisoned)
        .set(&["pulse=4"])
        .ends_with("unit.n", 8.0);
}

#[test]
fn the_events_of_deaths_and_waves() {
    let imp = ["units.imp | hp: 5 | power: 0"];
    let imps = ["enemies=[units.imp, units.imp, units.rat]"];
    adding("kill", "other.lineup_place").and(&imp).set(&imps).ends_with("unit.n", 3.0);
    adding("enemy_death", "other.max_hp").and(&imp).set(&imps).ends_with("unit.n", 10.0);
    adding("ally_death", "1").and(&imp).set(&imps).ends_with("unit.n", 0.0);
    adding("ally_death", "other.max_hp")
        .and(&imp)
        .set(&["allies=[units.imp, units.hero]"])
        .ends_with("unit.n", 5.0);
    adding("death", "other.power").and(&["units.hero | hp: 10"]).ends_with("unit.n", 5.0);
    adding("wave_end", "unit.wave")
        .and(&imp)
        .set(&["enemies=[[units.imp], [units.imp]]"])
        .ends_with("unit.n", 3.0);
    let fleeing = ["triggers.flee | event: turn_start | applies_to: allies | then: leaves = time == 2"];
    adding("leave", "time").and(&fleeing).ends_with("unit.n", 2.0);
    adding("leave", "time").and(&fleeing).gives(&[("s.loss_rate", 1.0), ("s.damage_dealt", 10.0)]);
}

#[test]
fn the_source_of_a_poison_has_the_kill() {
    adding("kill", "time")
        .and(&["effects.poison | period: 1", "units.rat | hp: 2"])
        .set(&["hit=effects = if(attacker.is_ally, effects.poison, [])", "pulse=1"])
        .only(&[TURNS])
        .ends_with("unit.n", 2.0);
}

#[test]
fn a_condition_a_chance_a_cooldown_and_uses_hold_it_back() {
    let held = |cells: &str| adding("turn_start", "time").and(&[&format!("triggers.t | {cells}")]);
    held("when: time >= 2").ends_with("unit.n", 5.0);
    held("cooldown: 2").ends_with("unit.n", 4.0);
    held("uses: 2").ends_with("unit.n", 3.0);
    held("uses: 1 | when: time >= 2").ends_with("unit.n", 2.0);
    held("uses: 1").set(&["allies=[units.hero, units.hero]"]).ends_with("unit.n", 2.0);
    held("chance: 0.25").near("s.uses_of(triggers.t)", 0.75, 0.08);
    held("when: chance(25%)").near("s.uses_of(triggers.t)", 0.75, 0.08);
}

#[test]
fn a_trigger_belongs_to_a_side_or_to_those_who_list_it() {
    let burning = fight(&["triggers.burn | event: turn_end | then: damage = 1"]);
    burning.trades(30.0, 15.0);
    burning.and(&["units.rat | triggers: burn"]).trades(33.0, 15.0);
    burning.and(&["triggers.burn | applies_to: allies"]).trades(30.0, 18.0);
    burning.and(&["triggers.burn | applies_to: enemies", "units.rat | triggers: burn"]).trades(33.0, 15.0);
    burning.and(&["triggers.burn | applies_to: everyone"]).trades(33.0, 18.0);
}

#[test]
fn a_target_is_a_word_or_a_formula() {
    let aimed = |target: &str| {
        hero_has(&format!("event: enter | then: damage = target.power | {target}"))
            .and(&["units.imp | hp: 50 | power: 2", "units.bat | hp: 70 | power: 1"])
            .set(&[
                "allies=[units.hero, units.bat]",
                "enemies=[units.rat, units.imp, units.bat]",
                "attacks=0",
            ])
    };
    for (target, dealt, taken) in [
        ("target: self", 0.0, 10.0),
        ("target: enemy", 5.0, 0.0),
        ("target: first_enemy", 5.0, 0.0),
        ("target: weakest_enemy", 2.0, 0.0),
        ("target: all_enemies", 8.0, 0.0),
        ("target: all_allies", 0.0, 11.0),
        ("target: fallen_ally", 0.0, 0.0),
        ("target:formula(unit): last(unit.living_enemies)", 1.0, 0.0),
        ("target:formula(unit): [it for it in unit.living_enemies if it.place < 3]", 7.0, 0.0),
    ] {
        aimed(target).trades(dealt, taken);
    }
    aimed("target: random_enemy").near("s.damage_dealt", 8.0 / 3.0, 0.2);
    aimed("target: benched_ally").set(&["ally_slots=1"]).trades(0.0, 1.0);
    aimed("target:formula(unit): units.rat").fails(&["triggers.t.target", "a unit of the fight"]);
    hero_has("event: after_being_hit | target: other | then: damage = event.damage").trades(45.0, 15.0);
}

#[test]
fn damage_healing_and_variables_go_to_the_target_or_with_unit_to_the_owner() {
    let on_rat = |then: &str| hero_has(&format!("event: after_being_hit | target: other | then: {then}"));
    on_rat("7").trades(51.0, 15.0);
    on_rat("damage = 7").gives(&[("s.damage_with(triggers.t)", 21.0), ("s.damage_by(units.hero)", 51.0)]);
    on_rat("unit_damage = 2").trades(30.0, 21.0);
    on_rat("heal = 3").in_order().gives(&[("s.enemy_hp_left", 0.79)]);
    on_rat("unit_heal = 3").gives(&[("s.hp_left", 0.94), ("s.healing_by(units.hero)", 9.0)]);
    on_rat("n = 2\nunit_n = 100").ends_with("unit.n + unit.living_enemies[1].n", 306.0);
    on_rat("set_n = 2\nset_unit_n = 100").ends_with("unit.n + unit.living_enemies[1].n", 102.0);
    on_rat("unit_mana = 4").ends_with("unit.mana", 12.0);
}

#[test]
fn effects_are_put_on_and_taken_off() {
    let weak = ["effects.weak | stat: power | flat: -4"];
    let at = |event: &str, then: &str| {
        hero_has(&format!("event: {event} | target: enemy | then: {then}")).and(&weak)
    };
    at("enter", "effects = effects.weak").trades(30.0, 3.0);
    at("enter", "unit_effects = effects.weak").trades(18.0, 15.0);
    at("enter", "remove_effects = effects.weak").and(&["units.rat | start_effects: weak"]).trades(30.0, 15.0);
    at("turn_end", "unit_remove_effects = effects")
        .and(&["units.hero | start_effects: weak"])
        .trades(26.0, 15.0);
}

#[test]
fn a_stun_that_is_taken_off_frees_its_bearer_at_once() {
    // The cleric acts first, and cleanses in the second turn. The hero strikes in that one and the next.
    let stunned = fight(&[
        "effects.frozen | stuns: true | duration: 9",
        "units.hero | start_effects: frozen",
        "units.cleric | hp: 100 | power: 0 | triggers: thaw",
        "triggers.thaw | event: turn_start | when: time == 2 | target: all_allies | then: remove_effects = effects.frozen",
    ]);
    stunned.set(&["allies=[units.cleric, units.hero]"]).in_order().trades(20.0, 15.0);
}

#[test]
fn it_summons_uses_skills_and_attacks() {
    let entering = |then: &str| {
        hero_has(&format!("event: enter | then: {then}"))
            .and(&["units.imp | hp: 50 | power: 2", "skills.bolt | cost: 99 | hits: 2 | does: damage = 4"])
    };
    entering("summons = [units.imp, units.imp]").trades(42.0, 15.0);
    entering("summons = units.imp").and(&["triggers.t | target: enemy"]).trades(30.0, 21.0);
    entering("unit_summons = units.imp").and(&["triggers.t | target: enemy"]).trades(36.0, 15.0);
    entering("use_skill = skills.bolt").trades(38.0, 15.0);
    entering("use_skill = if(unit.hp < 0, skills.bolt, [])").trades(30.0, 15.0);
    entering("attacks = 2").trades(50.0, 15.0);
    entering("attacks = 0.5").near("s.damage_dealt", 35.0, 0.6);
    entering("leaves = true")
        .and(&["triggers.t | target: enemy"])
        .gives(&[("s.win_rate", 1.0), ("s.seconds", 0.0)]);
}

#[test]
fn before_a_hit_its_damage_can_be_changed_or_its_attacker_felled() {
    let doubled = hero_has("event: before_hit | then: hit_damage = event.damage * 2");
    doubled.trades(60.0, 15.0);
    let blocking = "triggers.block | event: before_being_hit | applies_to: enemies | then: hit_damage = event.damage - 3";
    doubled.and(&[blocking]).trades(51.0, 15.0);
    hero_has("event: before_being_hit | then: hit_damage = 0").trades(30.0, 0.0);
    hero_has("event: before_being_hit | target: other | then: damage = 999").trades(100.0, 0.0);
}

#[test]
fn a_unit_that_its_death_trigger_heals_has_not_died() {
    let saved = hero_has("event: death | uses: 1 | then: heal = 10").and(&[
        "units.hero | hp: 5",
        "records.deaths | event: death",
        "records.kills | event: kill",
    ]);
    saved.set(&["time_limit=2"]).gives(&[
        ("s.hp_left", 0.0),
        ("s.seconds", 2.0),
        ("s.deaths", 1.0),
        ("s.kills", 1.0),
    ]);
    saved.set(&["time_limit=1"]).gives(&[("s.hp_left", 1.0), ("s.deaths", 0.0), ("s.kills", 0.0)]);
}

#[test]
fn a_death_save_leaves_the_time_of_the_next_action_as_it_was() {
    // The rat fells it at 1 s. It strikes at 1.5 and 3 s all the same.
    hero_has("event: death | then: heal = 5")
        .and(&["units.hero | hp: 5"])
        .set(&["interval=if(unit.is_ally, 1.5, 1)"])
        .only(&[INTERVALS])
        .gives(&[("s.damage_dealt", 20.0)]);
}

#[test]
fn bursts_run_through_a_side_and_a_last_one_can_win_for_the_fallen() {
    let bombs = fight(&[
        "units.bomb | hp: 10 | power: 0 | triggers: burst",
        "triggers.burst | event: death | target: ally | then: damage = 10",
    ]);
    let many = bombs.set(&["enemies=[units.bomb for n in 1..200]", "runs=1"]).in_order();
    many.gives(&[("s.seconds", 1.0), ("s.damage_dealt", 2000.0)]);
    let last =
        bombs.and(&["triggers.burst | target: enemy | then: damage = 100"]).set(&["enemies=units.bomb"]);
    last.gives(&[("s.loss_rate", 1.0)]);
}

#[test]
fn an_endless_chain_names_its_loop() {
    let rally = fight(&[
        "triggers.ping | event: damaged | applies_to: allies | target: other | then: unit_heal = 99\ndamage = 1",
        "triggers.pong | event: damaged | applies_to: enemies | target: other | then: unit_heal = 99\ndamage = 1",
    ]);
    // Each is healed only after the other has answered, so they need HP for the whole chain.
    let rally = rally.and(&["units.hero | hp: 9999", "units.rat | hp: 9999"]);
    for way in [TURNS, INTERVALS, ARENA] {
        rally.only(&[way]).fails(&["without end", "ping → pong", "pong → ping", ".then"]);
    }
    rally.and(&["triggers.ping | uses: 1"]).set(&["time_limit=1"]).in_order().trades(11.0, 7.0);
    // It is only 20 deep, but doubles at each step.
    let tree = "triggers.echo | event: after_hit | when: unit.n < 20 | then: n = 1\nattacks = 2";
    let back = "triggers.back | event: after_hit | then: n = -1";
    fight(&["variables.n | min: 0", tree, back, "units.hero | power: 0 | triggers: echo, back"])
        .fails(&["without end", "echo"]);
}

#[test]
fn an_effect_has_its_triggers_while_it_is_borne() {
    let thorny = fight(&[
        "effects.thorns | duration: 2.5 | triggers: prick",
        "effects.other | duration: 1",
        "triggers.prick | event: after_hit | target: other | then: damage = 4",
        "triggers.blast | event: effect_lost | target: enemy | then: damage = 20",
        "units.hero | start_effects: thorns, other",
    ]);
    thorny.and(&["effects.thorns | duration: 2"]).only(&[TURNS, ARENA]).trades(38.0, 15.0);
    thorny.only(&[INTERVALS]).trades(38.0, 15.0);
    thorny.and(&["effects.thorns | triggers: blast"]).trades(50.0, 15.0);
    let last_word =
        ["triggers.blast | event: death", "effects.thorns | triggers: blast", "units.hero | hp: 5"];
    thorny.and(&last_word).in_order().trades(30.0, 5.0);
}

const SPIKES: &str = "triggers.spikes | event: after_being_hit | target: other | then: damage = 4";

#[test]
fn each_piece_of_gear_brings_its_triggers() {
    let geared = fight(&[SPIKES, "items.mail | triggers: spikes"]);
    geared.and(&["units.hero | gear:items: mail"]).trades(42.0, 15.0);
    geared.set(&["mapping.units=gear = if(id == \"hero\", [items.mail, items.mail], [])"]).trades(54.0, 15.0);

    let loadouts = "name = 'gear'\nparent_column = 'hero'\nrows = [{ key = '1', cells = { hero = 'hero', item = 'mail' } }]
        columns = [{ name = 'hero', type = 'reference', references = 'units' }, { name = 'item', type = 'reference', references = 'items' }]";
    let scenario = "name = 's'\nallies = 'units.hero'\nenemies = 'units.rat'\nhit = 'attacker.power'\ntime_limit = 3
        triggers = 'triggers'\nmapping.units = 'gear = [piece for piece in project.gear if piece.hero == this]'";
    let tables = geared.tables();
    let tables: Vec<&str> = tables.values().map(String::as_str).collect();
    let game = game_with(&tables, &[("tables/gear.toml", loadouts), ("scenarios/s.toml", scenario)]);
    game.gives(&[("s.damage_dealt", 42.0)]);
    game.with(&["items.mail.triggers="]).gives(&[("s.damage_dealt", 30.0)]);
}

#[test]
fn gear_that_is_bought_in_a_journey_brings_its_triggers() {
    let items = "items\nid | slot | attack | price | triggers:list\nsword | hand | 1 | 30 | ambush";
    let triggers = "triggers\nid | event | target | then:formula(unit)\nambush | enter | enemy | damage = 39";
    let game =
        crate::journey::hunting(&[items, triggers], "offers = 'items'").with(&["duel.triggers=triggers"]);
    // After three rats of 20 s, each takes 7 s of walking and one turn.
    game.gives(&[("s.hours * 3600", 3.0 * 20.0 + 21.0 * 8.0)]);
    // With 11 attack and 30 HP to go: three turns, and 4 s of rest.
    game.with(&["triggers.ambush.then=damage = 20"]).gives(&[("s.hours * 3600", 60.0 + 21.0 * 14.0 - 4.0)]);
}

#[test]
fn an_edit_to_anything_that_a_trigger_reads_is_played_again() {
    let game = hero_has(
        "event: turn_end | target: enemy | uses: 9 | when: true | then: damage = unit.n + unit.spite",
    )
    .and(&[
        "variables.n | start: 1 | max: 5",
        "units.hero | spite: 2",
        "records.seen | event: enter | value: 1",
    ])
    .game();
    game.gives(&[("s.damage_dealt", 39.0), ("s.seen", 2.0)]);
    for (edit, dealt) in [
        ("triggers.t.then=damage = 1", 33.0),
        ("triggers.t.when=false", 30.0),
        ("triggers.t.event=enter", 33.0),
        ("triggers.t.target=self", 30.0),
        ("triggers.t.uses=2", 36.0),
        ("units.hero.triggers=", 30.0),
        ("units.hero.spite=4", 45.0),
        ("variables.n.start=4", 48.0),
        ("variables.n.max=0", 36.0),
    ] {
        game.with(&[edit]).gives(&[("s.damage_dealt", dealt)]);
    }
    game.with(&["records.seen.value=3"]).gives(&[("s.seen", 6.0)]);
}

#[test]
fn a_replay_has_a_line_for_a_trigger_that_explain_can_open() {
    let game = hero_has("event: enter | then: n = unit.power * 3").game();
    let is_it = |kind: &EventKind| matches!(kind, EventKind::Triggers { trigger } if trigger == "t");
    let at = game.replay(0, None).events.iter().position(|it| is_it(&it.kind));
    assert_eq!(game.replay(0, at).explanation.unwrap().0, "triggers.t.then");
}

#[test]
fn a_bad_trigger_is_named_with_its_cause() {
    let cases: [(&str, &[&str]); 12] = [
        ("event: after_hti | then: n = 1", &["triggers.t.event", "after_hit"]),
        ("then: n = 1", &["triggers.t", "at which event"]),
        ("event: enter", &["triggers.t", "Say what happens"]),
        ("event: enter | then: damge = 1", &["triggers.t.then", "damge", "Did you mean damage?"]),
        ("event: enter | then: efects = []\nn = 1", &["triggers.t.then", "Did you mean effects?"]),
        ("event: enter | then: hit_damage = 1", &["triggers.t.then", "before_hit"]),
        ("event: enter | then: n = \"one\"", &["triggers.t.then", "Expected a number"]),
        ("event: enter | then: n = 1 / time", &["triggers.t.then", "hero", "Division by zero"]),
        ("event: enter | then: n = event.damge", &["triggers.t.then", "damge"]),
        ("event: enter | then: n = 1 | when: unit.hp", &["triggers.t.when", "Expected a condition"]),
        ("event: enter | then: n = 1 | target: foe", &["triggers.t.target", "enemy"]),
        ("event: enter | then:formula(attacker): n = 1", &["triggers.t.then", "input attacker"]),
    ];
    cases.iter().for_each(|(cells, words)| hero_has(cells).fails(words));
    adding("enter", "1")
        .game()
        .with(&["units.hero.triggers=tt"])
        .fails("s.win_rate", &["units.hero.triggers", "tt"]);
    adding("enter", "1").set(&["between_waves=hael = 5"]).fails(&["s.between_waves", "Did you mean heal?"]);
}

/// A hero whose triggers use skills that it does not list. `a` does 1 and `b` 100, so which comes first is up to luck.
fn with_unlisted_skills() -> SmallFight {
    fight(&[
        "units.rat | hp: 9999",
        "skills.a | does: damage = 1",
        "skills.b | does: damage = 100",
        "skills.last | does: damage = 7",
        "triggers.ta | event: turn_start | applies_to: allies | chance: 0.1 | then: use_skill = skills.a",
        "triggers.tb | event: turn_start | applies_to: allies | chance: 0.1 | then: use_skill = skills.b",
        "triggers.dying | event: death | applies_to: allies | then: use_skill = skills.last",
    ])
}

#[test]
fn threads_that_meet_skills_in_another_order_keep_them_apart() {
    for seed in 1..=8 {
        let game = with_unlisted_skills().set(&["runs=4096", &format!("seed={seed}")]).game();
        let game = Game(Simulator::vary(&game.0, |simulator| simulator.control.threads = Some(8)));
        game.near("s.damage_with(skills.a) - s.uses_of(triggers.ta)", 0.0, 1e-9);
        game.near("s.damage_with(skills.b) - 100 * s.uses_of(triggers.tb)", 0.0, 1e-9);
    }
}

#[test]
fn a_skill_whose_trigger_is_never_set_off_has_no_uses() {
    with_unlisted_skills().gives(&[("s.uses_of(skills.last)", 0.0)]);
}

#[test]
fn a_unit_that_never_enters_does_no_damage() {
    let ghost = ["units.ghost | hp: 9 | power: 9"];
    let call = ["triggers.call | event: death | applies_to: allies | then: summons = units.ghost"];
    fight(&ghost).and(&call).gives(&[("s.damage_by(units.ghost)", 0.0)]);
    fight(&ghost).set(&["enemies=[[units.rat], [units.ghost]]"]).gives(&[("s.damage_by(units.ghost)", 0.0)]);
    fight(&ghost).game().fails("s.damage_by(units.ghost)", &["No unit called ghost"]);
}

#[test]
fn a_skill_is_not_used_on_a_target_that_the_hit_has_felled() {
    // 10 and 1, and 10 more, which is all of its 21.
    fight(&[
        "units.rat | hp: 21",
        "skills.spark | does: damage = 1",
        "triggers.t | event: after_hit | applies_to: allies | when: is_blank(event.skill) | target: other | then: use_skill = skills.spark",
    ])
    .gives(&[("s.uses_of(skills.spark)", 1.0), ("s.uses_of(triggers.t)", 2.0)]);
}
