use crate::game::{Game, game};

fn party() -> Game {
    let units = "units
        id     | hp  | power | max_mana | skills:list
        knight | 100 | 10    |          |
        cleric | 50  | 0     | 25       | mend
        boss   | 200 | 35    |          |
        imp    | 5   | 2     |          |";
    let skills = "skills
        id     | target      | damage | heal | cost | cooldown | uses | hits | summons:units | below
        mend   | ally        | 0      | 40   | 10   |          |      |      |               | 0.35
        smash  | enemy       | 50     | 0    |      | 3        |      |      |               |
        potion | self        | 0      | 30   |      |          | 1    |      |               | 0.5
        quake  | all_enemies | 7      | 0    |      |          |      | 2    |               |
        raise  | fallen_ally | 0      | 20   |      |          | 1    |      |               |
        call   |             | 0      | 0    |      |          |      | 0    | imp           |";
    let actions = "actions
        id     | skill:skills | uses | when:formula(unit)
        enrage | quake        | 1    | unit.hp_share <= 90%
        rest   |              |      | true";
    let scenario =
        "allies = '[units.knight, units.cleric]'\nenemies = 'units.boss'\nties = 'listed'\nruns = 4
        skills = 'skills'\nhit = 'attacker.power'\nskill_hit = '''damage = skill.damage\nheal = skill.heal'''
        ready = 'target.hp_share < default(action.below, 2)'";
    game(&[units, skills, actions], scenario)
}

#[test]
fn a_healer_waits_for_its_condition_and_its_mana() {
    // The knight is at 65, 30 (healed to 70), 35, and falls. Then the cleric, at 15, mends itself once more.
    assert_eq!(party().lines("mend"), ["3 cleric mend", "6 cleric mend"]);
    party().gives(&[
        ("s.uses_of(skills.mend)", 2.0),
        ("s.healing_by(units.cleric)", 75.0),
        ("s.death_rate(units.knight)", 1.0),
    ]);
}

#[test]
fn cooldowns_and_consumables() {
    let game =
        party().with(&["units.knight.skills=potion, smash", "s.allies=units.knight", "units.boss.power=20"]);
    assert_eq!(
        game.lines("knight "),
        [
            "1 knight smash",
            "1 boss>knight 20",
            "2 boss>knight 20",
            "3 boss>knight 20",
            "4 knight potion",
            "4 knight>knight -30",
            "4 boss>knight 20",
            "5 knight smash",
            "5 boss>knight 20",
            "6 boss>knight 20",
            "7 boss>knight 20"
        ]
    );
    game.gives(&[("s.damage_with(skills.smash)", 100.0), ("s.damage_by(units.knight)", 140.0)]);
}

#[test]
fn an_action_table_gives_a_boss_its_phase() {
    let mapping = "s.mapping.units=skills = if(id == \"boss\", actions, [])";
    let game = party().with(&[mapping, "s.ready=action.when(unit)"]);
    let second = ["2 boss quake", "2 boss>knight 7", "2 boss>knight 7", "2 boss>cleric 7", "2 boss>cleric 7"];
    assert_eq!(game.lines("2 boss"), second);
    assert_eq!(game.lines("3 boss"), ["3 boss>knight 35"]);
}

#[test]
fn the_fallen_rise_and_fight_on() {
    let game = party().with(&["units.cleric.skills=raise"]);
    assert_eq!(game.lines("4 "), ["4 cleric raise", "4 cleric>knight -20", "4 boss>knight 35"]);
    game.with(&["s.time_limit=4", "s.hit=if(time < 4, attacker.power, 0)"]).gives(&[("s.survivors", 2.0)]);
}

#[test]
fn summons_join_up_to_256_a_side() {
    let game = party().with(&[
        "units.boss.skills=call",
        "s.allies=units.knight",
        "units.knight.power=0",
        "units.imp.power=0",
        "s.time_limit=9",
    ]);
    assert_eq!(game.lines("call").len(), 9);
    assert_eq!(game.lines("9 imp").len(), 8);
    game.with(&["units.knight.hp=1e9", "s.time_limit=260", "s.runs=1"])
        .gives(&[("s.uses_of(skills.call)", 255.0)]);
}
