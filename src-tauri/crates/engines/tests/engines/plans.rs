//! Whatever is worked out beforehand, a fight goes as if each rule were run as written.

use prumo_engines::combat::Battle;
use prumo_formula::Stream;
use prumo_sim::{Effort, Setup};

use crate::game::game_with;
use crate::small_fight::{INTERVALS, SmallFight, TURNS, fight};

const HITS: &[&str] = &[
    "attacker.power * if(chance(20%), 2, 1) + roll(0, 3)",
    "dice(\"3d6 - 1d4\") + pick([1, 5, 9], [5, 0, 1])",
    "attacker.power * uniform(80%, 120%)",
    "ceil(attacker.power * (2 - attacker.hp_share)) + floor(defender.hp / 7) - min(2, time, 9)",
    "soften(attacker.power + roll(1, ceil(attacker.hp / 10)), defender)",
    "blow(attacker, defender)",
    "if(defender.hp < 50 and not chance(attacker.hp_share) or time == 3, blow(attacker, defender), 4)",
    "kind = ifs(attacker.hp > 70, \"high\", chance(50%), \"mid\", \"low\")\nif(kind == \"mid\", 20, 6)",
    "damage = 5 + defender.stacks.bleed\neffects = [e for e in effects if chance(attacker.hp_share / 2)]",
    "e = pick(effects)\ndamage = e.bite + time\neffects = if(defender.hp > 40, e, [])",
    "sum(x * attacker.hp_share for x in 1..4) + round(sqrt(defender.hp), 1) + clamp(-time, -2, 0) + time^1.5",
    "if(attacker.hp > 1000, 1 / 0, 7) + default(attacker.hp_share, 0)",
    "[4, 9, 15][1 + floor(2 * attacker.hp_share)] + ladder[min(time, 3)].bonus",
    "rung = ladder[min(time, 3)]\nif(time > 1000, ladder[time].bonus, rung.bonus) + [1, 2][min(0.1 * time * 10, 2)]",
    "streak(attacker.hp_share / 2) + mean([time, 3])",
    "if(defender.hp >= 60, 3, 9) + if(60 >= defender.hp, 1, 0) + if(time != 2, 0, 5) + if(2 < time, 2, 0)",
    "if(defender.hp_share <= 0.7 + 0.1, 20, 10)",
    "if(attacker.hp < 50, blow(attacker, defender), soften(attacker.power + time * time, defender))",
    "roll(1, 3) * roll(1, 4) + if(chance(0), 50, time) + roll(2, 2)",
    "attacker.style(defender.hp) + expected(roll(1, ceil(attacker.hp / 30)))",
];

#[test]
fn a_duel_that_is_looked_up_goes_as_any_fight() {
    let hits = [
        "s.hit=missed = chance(10%)\ndamage = attacker.power * roll(1, 3) / 7\nattacker_heal = damage / 3",
        "s.hit=damage = attacker.power * if(chance(30%), 2, 1) * (2 - attacker.hp_share) + defender.hp / 50\nattacker_heal = 1",
        // Some way into the fight, these need the whole of combat.
        "s.hit=damage = attacker.power + roll(0, 3)\nattacker_damage = if(defender.hp_share < 50%, 4, 0)",
        "s.hit=attacker.power + roll(0, 3) + if(defender.hp_share < 50%, time, 0)",
    ];
    let game = crate::fight::duel().with(&["s.attacks=unit.speed / 4", "s.runs=300", "s.time_limit=9"]);
    let all = "[s.win_rate, s.timeout_rate, s.seconds, s.hp_left, s.damage_taken, s.damage_by(units.hero), s.healing_by(units.ogre)]";
    let orders = ["s.ties=listed", "s.ties=random", "s.initiative=unit.speed"];
    for (hit, order) in hits.into_iter().flat_map(|hit| orders.map(|order| (hit, order))) {
        // A rule for regeneration, though it gives none, takes the fight the long way.
        let (short, long) = (game.with(&[hit, order]), game.with(&[hit, order, "s.upkeep=0"]));
        assert_eq!(short.0.evaluate(all).unwrap(), long.0.evaluate(all).unwrap(), "{hit} {order}");
    }
}

/// What a trigger does before each hit. They read lists, other units and variables in every way that a plan can.
const DEEDS: &[&str] = &[
    "damage = sum(u.power for u in unit.living_allies if u != unit) + count(unit.living_enemies)",
    "damage = if(any(u.hp_share < 50% for u in target.living_allies), 9, 1) + if(all(u.hp > 20 for u in unit.living_allies), 2, 0)",
    "damage = argmax(u.hp for u in unit.living_enemies).armor + argmin(u.power for u in unit.living_allies).place",
    "damage = first(u for u in unit.living_enemies if u.stacks.bleed > 0, unit).power\neffects = if(chance(30%), effects.bleed, [])",
    "damage = max(u.stacks[effects.bleed] + u.rage for u in unit.living_allies)\nunit_rage = roll(1, 3)\nunit_effects = effects.bleed",
    "bag = pick(effects)\ndamage = sum(e.bite for e in take(shuffle(target.bag), 2))",
    "set_unit_bag = append(drop(unit.bag, 1), pick(effects), [effects.weak])\ndamage = unit.bag[1].bite",
    "set_unit_bag = append(without(unit.bag, effects.bleed), pick(effects))\ndamage = if(contains(unit.bag, effects.bleed), 7, 2)",
    "set_unit_mark = pick(unit.living_enemies)\ndamage = if(is_blank(unit.mark), 0, if(unit.mark == target, 12, 3))",
    "damage = default(unit.mark, unit).power + if(unit == other, 100, 0)\nset_mark = unit",
    "unit_bag = if(count(unit.bag) < 4, pick(effects), [])\neffects = [e for e in unit.bag if chance(20%)]",
    "damage = sum(a.armor * b.armor for a in unit.living_allies for b in a.living_enemies) / 10",
    "damage = if(count([u for u in [unit, target] if u.style(1) > 10]) > 0, 5, 0) + mean(u.hp for u in unit.living_allies) / 20",
    "if(unit.rage > 2, calm(unit), seethe(unit))",
    "damage = if(is_blank(unit.mark), 1, unit.mark.hp / 20)\nset_unit_mark = other",
    "damage = if(unit.bag == [effects.weak], 9, 2)\nset_unit_bag = if(chance(50%), [effects.weak], [effects.bleed])",
    "damage = unit.rage\nunit_rage = floor(target.hp / 60)\nignores_shields = target.hp < 60",
    "top = take(unit.bag, 1)\nrest = drop(unit.bag, 1)\nset_unit_bag = append(rest, top)\ndamage = top[1].bite",
    "is_short = count(unit.bag) < unit.rage\nset_unit_bag = if(is_short, append(unit.bag, pick(effects)), unit.bag)\ndamage = count(unit.bag)",
    "top = take(if(chance(50%), effects, unit.bag), 3)\nrest = drop(unit.bag, 3)\ndamage = count(top) + 2 * count(rest)\nunit_bag = top[1]",
    "damage = if(contains(unit.living_allies, unit), band(event.damage, [0, 10], [1, 6]), 50)\nrage = -1",
];

#[test]
fn planned_triggers_give_the_same_fights() {
    let units = "units
        id | hp  | power | armor | style:formula(left)
        a  | 100 | 11    | 3     | left / 10 + power
        b  | 120 | 9     | 5     | roll(1, 20)";
    let effects = "effects
        id    | duration | stat  | flat | bite
        bleed | 2        | armor | -1   | 3
        weak  | 3        | power | -2   | 8";
    let variables = "variables
        id   | type   | start:formula(unit)
        rage | number | roll(0, 4)
        bag  | list   | [effects.bleed, effects.weak]
        mark | row    |";
    let triggers = "triggers
        id   | event     | applies_to | target | then:formula(unit,target,other,event)
        deed | before_hit | everyone   | other  | 0";
    let scenario = "allies = '[units.a, units.a, units.b]'\nenemies = '[units.b, units.b, units.a]'
        hit = 'attacker.power + roll(0, 3) - defender.armor + if(attacker == defender, 99, 0)'
        targeting = 'random'\neffects = 'effects'\nvariables = 'variables'\ntriggers = 'triggers'";
    let rules =
        "[[rules]]\nname = 'calm'\nparameters = ['u']\nformula = '''set_unit_rage = 0\ndamage = u.rage'''
        [[rules]]\nname = 'seethe'\nparameters = ['u']\nformula = '''unit_rage = 1\ndamage = 1'''";
    let scenario = format!("name = 's'\n{scenario}");
    let game = game_with(
        &[units, effects, variables, triggers],
        &[("rules.toml", rules), ("scenarios/s.toml", &scenario)],
    );
    for deed in DEEDS {
        assert_plans_agree(&game.with(&[&format!("triggers.deed.then={deed}")]), deed);
    }
}

fn assert_plans_agree(game: &crate::game::Game, formula: &str) {
    let variant = game.variant();
    let setup = Setup::new(&game.0, &variant, Effort::default()).unwrap();
    let play = |mut battle: Battle<'_>| -> Vec<_> {
        let lineup = battle.lineup().unwrap();
        let fight = |run| {
            let ending =
                battle.play(&lineup, Stream::new(run)).unwrap_or_else(|error| panic!("{formula}: {error}"));
            (ending, battle.seconds(), battle.hp_shares().collect::<Vec<_>>())
        };
        (0..60).map(fight).collect()
    };
    assert_eq!(play(Battle::new(setup).unwrap()), play(Battle::new(setup).unwrap().plainly()), "{formula}");
}

#[test]
fn planned_rules_give_the_same_fights() {
    let units = "units
        id | hp  | power | armor | style:formula(left)
        a  | 100 | 11    | 3     | left / 10 + power
        b  | 120 | 9     | 5     | roll(1, 20)";
    let effects = "effects
        id    | duration | stat  | flat | bite | stacking
        bleed | 2        | armor | -1   | 3    | stack
        weak  | 3        | power | -2   | 8    | refresh";
    let rules = "[[rules]]\nname = 'soften'\nparameters = ['raw', 'unit']\nformula = 'max(1, raw - unit.armor)'
        [[rules]]\nname = 'streak'\nparameters = ['p']\nformula = 'if(chance(p), 3 + streak(p), 2)'
        [[rules]]\nname = 'blow'\nparameters = ['a', 'd']
        formula = '''critical = chance(1 - a.hp_share)\ndamage = soften(a.power * if(critical, 3, 1), d)\nattacker_heal = damage * 10%'''";
    let scenario = "name = 's'\nallies = 'units.a'\nenemies = 'units.b'\nhit = '1'\npulse = 'stacks'";
    let game = game_with(
        &[units, effects, "ladder\nid | bonus\n3 | 7\n1 | 2\nx | 0\n2 | 5"],
        &[("rules.toml", rules), ("scenarios/s.toml", scenario)],
    );
    for (hit, arithmetic) in HITS.iter().flat_map(|hit| [(hit, "paper"), (hit, "double")]) {
        let has_effects = if hit.contains("effects") { "s.effects=effects" } else { "s.effects=" };
        let game =
            game.with(&[&format!("s.hit={hit}"), has_effects, &format!("project.arithmetic={arithmetic}")]);
        assert_plans_agree(&game, hit);
    }
}

/// Each brings in one mechanism, with the settings that it needs.
const MECHANISMS: &[(&[&str], &[&str])] = &[
    (&["variables.shield | absorbs: true | start: roll(0, 9)"], &[]),
    (&["skills.jab | resource: hand", "skills.mend | resource: hand"], &[]),
    (&["skills.jab | cooldown: 2", "skills.sweep | uses: 2"], &[]),
    (&["skills.jab | hits: 2 | effects: burn"], &["pulse=damage = stacks\nrage = 1"]),
    (&["skills.sweep | cost: 3 | resource: rage"], &[]),
    (&["skills.mend | cost: 4", "units.hero | max_mana: 9"], &["cost=needs_rage = 1"]),
    (&[], &["ready=target.hp_share < 90%"]),
    (&[], &["ready=count(unit.hand) > 1 and chance(60%)"]),
    (&[], &["skill_order=rotation"]),
    (&[], &["skill_order=score", "action_score=mod(target.hp, 7) + unit.rage"]),
    (&[], &["actions_per_turn=2.5", "target_score=-target.hp"]),
    (&[], &["enemies=[[units.rat], [units.rat, units.rat]]", "waves_are=fights", "between_waves=heal = 9"]),
    (&[], &["allies=[units.hero, units.hero, units.hero]", "ally_slots=2"]),
    (&["triggers.deal | event: turn_start | applies_to: allies | then: hand = pick(skills)"], &[]),
    (&["triggers.rage | event: damaged | applies_to: everyone | then: rage = event.damage / 4"], &[]),
    (
        &[
            "triggers.echo | event: skill_used | applies_to: allies | when: event.skill == skills.jab | then: damage = 3",
        ],
        &[],
    ),
    (
        &[
            "triggers.thorns | event: after_being_hit | applies_to: enemies | when: is_blank(event.skill) | target: other | then: damage = 2",
        ],
        &[],
    ),
    (
        &[
            "triggers.guard | event: before_being_hit | applies_to: allies | then: hit_damage = event.damage / 2",
        ],
        &[],
    ),
];

/// As [`MECHANISMS`], for a turn of several cards against one enemy.
const TWISTS: &[(&[&str], &[&str])] = &[
    (&["variables.ward | absorbs: true | start: roll(0, 9)"], &[]),
    (&["variables.rage | scope: side"], &[]),
    (&["skills.brace | cooldown: 2"], &[]),
    (&["skills.jab | resource: rage"], &[]),
    (&["skills.jab | does: damage = roll(3, 9)"], &[]),
    (
        &["skills.smash | does: damage = if(defender.hp < 60, 15, 4)\nattacker_rage = 1\ndefender_rage = -1"],
        &[],
    ),
    (&["skills.smash | does: damage = 9\nattacker_heal = 3"], &[]),
    (&["units.rat | skills: jab, smash"], &[]),
    (&[], &["ready=unit.rage < 4"]),
    (&[], &["ready=count(unit.hand) > 2"]),
    (&[], &["enemies=[[units.rat], [units.hero], [units.rat, units.rat]]", "waves_are=fights"]),
    (&["triggers.calm | event: turn_end | applies_to: everyone | then: rage = -1"], &[]),
    (&["triggers.mimic | event: kill | applies_to: everyone | then: set_rage = other.power"], &[]),
    (
        &[
            "triggers.thorns | event: damaged | applies_to: enemies | when: unit.rage > 2 | target: other | then: damage = 2",
        ],
        &[],
    ),
];

#[test]
fn turns_of_cards_give_the_same_fights() {
    let cards = fight(&[
        "units.hero | skills: smash, brace, jab",
        "skills.smash | resource: hand | cost: 2 | does: damage = if(defender.rage > 1, 12, 7)",
        "skills.brace | resource: hand | cost: 1 | target: self | does: set_attacker_rage = 1",
        "skills.jab | resource: hand | cost: 1 | does: damage = 3\ndefender_rage = 1",
        "variables.rage | min: 0 | max: 6",
        "variables.energy",
        "variables.hand | type: list",
        "triggers.deal | event: turn_start | applies_to: everyone | then: hand = [pick(skills), pick(skills)]\nenergy = 3",
    ]);
    let cards = cards.set(&["actions_per_turn=3", "cost=needs_energy = skill.cost"]);
    assert_mixes_agree(&cards, TWISTS);
}

#[test]
fn mechanisms_in_any_mix_give_the_same_fights() {
    let plain = fight(&[
        "units.hero | skills: mend, sweep, jab",
        "skills.mend | target: ally | does: heal = 6",
        "skills.sweep | target: all_enemies | does: damage = roll(2, 5) + count(attacker.hand)",
        "skills.jab | does: damage = if(defender.rage > 1, 12, 7)\ndefender_rage = 1",
        "effects.burn | duration: 2 | stacking: stack",
        "variables.rage | max: 6",
        "variables.hand | type: list | start: shuffle([skills.jab, skills.mend, skills.jab])",
    ]);
    assert_mixes_agree(&plain, MECHANISMS);
}

fn assert_mixes_agree(plain: &SmallFight, mechanisms: &[(&[&str], &[&str])]) {
    let mut luck = Stream::new(1);
    for _ in 0..40 {
        let mix: Vec<_> = mechanisms.iter().filter(|_| luck.advance() < 0.35).collect();
        let fight = mix.iter().fold(plain.set(&["time_limit=20"]), |all, it| all.and(it.0).set(it.1));
        for way in [TURNS, INTERVALS, "engine = 'arena'"] {
            assert_plans_agree(&fight.only(&[way]).game(), &format!("{way}: {mix:?}"));
        }
    }
}

#[test]
fn there_may_be_more_kinds_than_a_binding_holds() {
    let rats: Vec<_> = (1..=30).map(|it| format!("units.r{it} | hp: {it} | power: 0")).collect();
    // Each falls to one hit of its own HP, and there are 30 turns.
    fight(&rats.iter().map(String::as_str).collect::<Vec<_>>())
        .and(&["units.hero | skills: fell", "skills.fell | does: damage = defender.max_hp"])
        .set(&[
            "enemies=[it for it in units if it.power == 0]",
            "time_limit=30",
            "ready=target.hp <= target.max_hp",
        ])
        .in_order()
        .gives(&[("s.win_rate", 1.0), ("s.uses_of(skills.fell)", 30.0), ("s.damage_dealt", 465.0)]);
}
