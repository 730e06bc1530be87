//! Journeys without chance, against hours worked out by hand.

use prumo_engines::journey::{Cause, JourneyResults, PlayerEvent, Stuck};
use prumo_engines::population::{Players, milestone_times};
use prumo_sim::{Effort, Results, Setup, Simulator};

use crate::game::{Game, game_with};

/// A fight takes 5 turns of 1 s, in which the rat strikes 4 times and takes 40% of the hero's HP.
const UNITS: &str = "units
    id   | hp  | attack | xp | gold
    hero | 100 | 10     | 0  | 0
    rat  | 50  | 10     | 25 | 10
    ogre | 500 | 60     | 90 | 0";
const ZONES: &str = "zones
    id    | min_level | enemies:units | duration
    field | 1         | rat           | 7
    cave  | 9         | ogre          | 7";
const PERSONAS: &str = "personas
    id    | session_minutes | sessions_per_day | days_per_week | skill | energy | energy_per_hour | daily_xp_cap | offline_xp | offline_hours
    daily | 60              | 1                | 7             | 1     |        |                 |              |            |
    rare  | 10              | 2                | 1             | 0.5   |        |                 |              |            |";
/// 50 XP in 10 minutes.
const CHORES: &str = "zones
    id    | min_level | duration | xp | energy | daily_limit | needs
    chore | 1         | 600      | 50 |        |             | 0
    raid  | 9         | 600      | 200|        |             | 0";
const MONEY: &str = "money\nid | start\ngold | 0\nstars | 0";
const DUEL: &str = "name = 'duel'\nallies = 'units.hero'\nenemies = 'units.rat'\nties = 'listed'\nhit = 'attacker.attack'
    mapping.units = 'attack = attack + sum(g.item.attack * g.quality + g.upgrade for g in gear) + sum(p.on.attack * p.points for p in points)'";

pub fn journey(tables: &[&str], settings: &str) -> Game {
    let own =
        format!("name = 's'\nengine = 'journey'\nzones = 'zones'\nlast_level = 4\nruns = 3\n{settings}");
    let fights = settings.contains("like").then_some(("scenarios/duel.toml", DUEL));
    game_with(tables, &[("scenarios/s.toml", own.as_str())].into_iter().chain(fights).collect::<Vec<_>>())
}

pub fn hunting(tables: &[&str], settings: &str) -> Game {
    let settings = format!(
        "like = 'duel'\ncurrencies = 'money'\nkill_reward = '''xp = enemy.xp\ngold = enemy.gold'''\n{settings}"
    );
    journey(&[&[UNITS, ZONES, MONEY], tables].concat(), &settings)
}

fn chores() -> Game {
    journey(&[CHORES, PERSONAS], "personas = 'personas'")
}

#[test]
fn fights_rests_and_the_way_add_up_to_the_hours() {
    // Each rat is 7 s of walking, 5 of fighting and 8 of rest. Levels take 4, 8 and 12 rats, and come before the rest.
    let game = hunting(&[], "");
    game.gives(&[
        ("s.hours_to(2) * 3600", 4.0 * 20.0 - 8.0),
        ("s.hours * 3600", 24.0 * 20.0 - 8.0),
        ("s.minutes_in(3)", 4.0),
        ("s.xp_rate_at(3)", 75.0),
        ("s.fights", 24.0),
        ("s.balance_at(money.gold, 3)", 120.0),
        ("s.from_level(3).fights", 12.0),
    ]);
    // Twice the HP: 10 turns, and 90% lost.
    game.with(&["units.rat.hp=100"]).gives(&[("s.hours * 3600", 24.0 * (7.0 + 10.0 + 18.0) - 18.0)]);
}

#[test]
fn a_hero_that_carries_on_keeps_its_wounds() {
    // It rests only after every second rat, from 20% of its HP.
    let game = hunting(
        &[],
        "rest = '''carries_on = player.hp_share > 50%\nseconds = 100 * (1 - player.hp_share)'''",
    );
    game.gives(&[("s.hours_to(2) * 3600", 4.0 * 12.0 + 80.0), ("s.losses", 0.0)]);
}

#[test]
fn gear_is_bought_when_it_can_be_paid_for_and_makes_fights_shorter() {
    let items =
        "items\nid | slot | level | attack | price\nsword | hand | 1 | 15 | 30\naxe | hand | 9 | 40 | 0";
    let game = hunting(&[items], "offers = 'items'");
    // After three rats, each takes 2 turns and 10% of the HP: 11 s.
    game.gives(&[("s.hours * 3600", 3.0 * 20.0 + 21.0 * 11.0 - 2.0), ("s.spent(money.gold)", 30.0)]);
    let variant = game.variant();
    let timeline =
        prumo_engines::journey::timeline(&Setup::new(&game.0, &variant, Effort::default()).unwrap(), 0)
            .unwrap();
    let worn: Vec<_> = timeline
        .moments
        .iter()
        .filter(|it| it.kind == PlayerEvent::Gear)
        .map(|it| (it.text.as_str(), (it.hours * 3600.0).round()))
        .collect();
    assert_eq!(worn, [("hero puts on sword", 60.0)]);
    let flows = JourneyResults::of(&game.0, &variant).unwrap().stocks[0].flows();
    let flows: Vec<_> = flows.iter().map(|it| (it.source.as_str(), it.earned, it.spent)).collect();
    assert_eq!(flows, [("Enemies", 240.0, 0.0), ("items", 0.0, 30.0)]);
}

#[test]
fn points_are_spread_by_their_shares_and_a_reset_takes_them_back() {
    let talents = "talents\nid | attack | share | min_level | currency\nmight | 1 | 3 | 1 | stars\nwit | 0 | 1 | 1 | stars\nlate | 0 | 99 | 5 | stars";
    let marks =
        "marks\nid | when:formula(player)\nsplit | player.points.might == 9 and player.points.wit == 3";
    let shop = "shop\nid | resets | min_level\nscroll | true | 3";
    let settings =
        "talents = 'talents'\nlevel_reward = 'stars = 4'\npriority = 'talent.share'\nmilestones = 'marks'";
    let game = hunting(&[talents, marks, shop], settings);
    // With 13 attack a rat takes 4 turns and 6 s of rest; with 16 the same.
    game.gives(&[
        ("s.hours_to(marks.split) * 3600", 4.0 * 20.0 + 20.0 * 17.0 - 6.0),
        ("s.spent(money.stars)", 12.0),
    ]);
    game.with(&["s.offers=shop"]).gives(&[("s.fights", 12.0 + 24.0), ("s.arrival_rate(marks.split)", 1.0)]);
}

#[test]
fn a_player_retreats_from_lost_fights_and_the_wall_says_why() {
    // The ogre wins in 2 turns. Three losses of 7 + 2 + 200 s come before the 12 rats of level 3.
    let game = hunting(&[], "penalty = '''seconds = 200\ngold = 15'''").with(&["zones.cave.min_level=3"]);
    game.gives(&[
        ("s.losses", 3.0),
        ("s.minutes_in(3) * 60", 3.0 * 209.0 + 240.0),
        ("s.spent(money.gold)", 45.0),
    ]);
    let walls = JourneyResults::of(&game.0, &game.variant()).unwrap().walls();
    assert_eq!(walls.iter().map(|it| (it.level, it.cause)).collect::<Vec<_>>(), [(3, Cause::LostFights)]);
}

#[test]
fn a_reason_is_given_for_the_players_that_it_is_true_of() {
    let mut results = JourneyResults::of(&chores().0, &chores().variant()).unwrap().as_ref().clone();
    let stuck = |level, reason: &str, players| Stuck { level, reason: reason.to_owned(), players };
    let says = |results: &JourneyResults| results.read("hours", &[]).unwrap().value.unwrap_err().to_string();
    results.levels[3].arrival = Default::default();
    (results.cohort.players, results.stuck) =
        (100, vec![stuck(1, "it rains", 11), stuck(2, "it rains", 9), stuck(3, "it rains", 80)]);
    assert!(
        says(&results)
            .contains("100% of players do not get there: they are stuck at levels 1 to 3, because it rains")
    );
    results.stuck[2] = stuck(3, "it snows", 80);
    assert!(says(&results).contains(
        "100% of players do not get there, and 80% of all players are stuck at level 3, because it snows"
    ));
}

#[test]
fn a_player_who_cannot_go_on_is_stuck_and_says_why() {
    let game = hunting(&[], "");
    let beaten = game.with(&["units.rat.attack=200"]);
    beaten.fails("s.hours_to(2)", &["stuck at level 1, because the fights in field are lost"]);
    beaten.gives(&[("s.stuck_rate", 1.0), ("s.hours_to(1)", 0.0)]);
    game.with(&["units.rat.xp=0", "s.give_up_hours=1"]).fails("s.hours", &["nothing there gives XP"]);
    game.with(&["s.gate=player.gold > 0"]).fails("s.hours", &["the gate of field stays shut"]);
    game.with(&["s.pace=0", "units.rat.xp=0", "zones.field.enemies=", "s.runs=1"])
        .fails("s.hours", &["over 1,000,000"]);
    chores().with(&["s.horizon=1"]).fails("s.days", &["stuck at level 3", "followed for only 1 day"]);
}

#[test]
fn a_persona_turns_hours_into_days() {
    // 600 XP are 12 chores. At half the skill each fills a week's two sessions, so the last ends day 78.
    chores().gives(&[
        ("s.hours", 2.0),
        ("s.days", 2.0),
        ("s.days_to(2)", 1.0 / 3.0),
        ("s.of(personas.rare).hours", 4.0),
        ("s.of(personas.rare).days", 78.0),
    ]);
    let game = chores();
    let times = milestone_times::<JourneyResults>(&game.0, game.variant().scenario).unwrap();
    let days: Vec<_> =
        times.iter().map(|it| (it.milestones[0].label.as_str(), it.milestones[0].days[1])).collect();
    assert_eq!(days, [("Level 4", Some(2.0)), ("Level 4", Some(78.0))]);
}

#[test]
fn energy_caps_and_limits_end_a_day_early() {
    // Four chores a day, so the twelfth ends 40 minutes into the third.
    for limit in [
        &["personas.daily.energy=8", "zones.chore.energy=2"][..],
        &["personas.daily.daily_xp_cap=200"],
        &["zones.chore.daily_limit=4"],
    ] {
        chores().with(limit).gives(&[("s.hours", 2.0), ("s.days", 2.0 + 40.0 / 60.0)]);
    }
    // Four on the first day, and then the two that 24 hours bring back.
    let slow = ["personas.daily.energy=48", "zones.chore.energy=12", "personas.daily.energy_per_hour=1"];
    chores().with(&slow).gives(&[("s.days", 4.0 + 20.0 / 60.0)]);
}

#[test]
fn offline_gains_and_events_save_play() {
    // The first night gives 10 hours of 20 XP, which leaves two chores.
    let away = chores().with(&["personas.daily.offline_xp=20", "personas.daily.offline_hours=10"]);
    away.gives(&[("s.hours", 80.0 / 60.0)]);
    let events = "events\nid | first_day | last_day | factor\ndouble | 2 | 2 | 2";
    let game = journey(&[CHORES, events], "events = 'events'");
    game.gives(&[("s.hours", 1.5)]);
    // As dates, 46082 is 2026-03-01.
    let dated = game.with(&[
        "events.double.first_day=46082",
        "events.double.last_day=46082",
        "s.start_date=2026-03-01",
    ]);
    dated.gives(&[("s.hours", 1.0)]);
}

#[test]
fn a_gate_opens_by_power_without_any_fight() {
    let game = journey(
        &[CHORES],
        "power = '100 * player.level + 60 * player.hours'\ngate = 'player.power >= zone.needs'",
    );
    let game = game.with(&["zones.raid.min_level=1", "zones.raid.needs=240"]);
    // Level 2 and 40 minutes. Two raids then give the other 400 XP.
    game.gives(&[("s.hours_to(zones.raid)", 40.0 / 60.0), ("s.hours", 1.0), ("s.power_at(2)", 220.0)]);
}

#[test]
fn faults_name_their_place() {
    let game = hunting(&[], "");
    game.with(&["s.zone_reward=1 / (3 - player.level)"])
        .fails("s.hours", &["player 1", "s.zone_reward", "field at level 3"]);
    game.with(&["s.gate=player.glod > 0"]).fails("s.hours", &["Did you mean gold?"]);
    game.fails("s.hours_to(5)", &["levels 1 to 4"]);
    game.fails("s.hours_to(\"feld\")", &["Did you mean field?"]);
    chores().with(&["zones.chore.duration=0"]).fails("s.hours", &["zones.chore.duration"]);
    journey(&[UNITS, ZONES], "").fails("s.hours", &["must be like a fight"]);
}

#[test]
fn threads_and_plans_do_not_change_a_player() {
    let game = hunting(&[], "zone_reward = 'xp = roll(0, 20) + if(chance(player.level / 10), 5, 0)'")
        .with(&["s.runs=21"]);
    let under = |threads| {
        let mut simulator = Simulator::default();
        simulator.control.threads = Some(threads);
        Game(simulator.attach(&game.0))
    };
    let times =
        |game: Game| ["s.hours_to(4, 10%)", "s.hours_to(4, 90%)", "s.fights"].map(|it| game.number(it));
    let alone = times(under(1));
    assert!(alone[0] < alone[1]);
    assert_eq!(alone, times(under(3)));
    // A timeline runs every rule as it is written.
    let (one, variant) = (game.with(&["s.runs=1"]), game.variant());
    let timeline =
        prumo_engines::journey::timeline(&Setup::new(&one.0, &variant, Effort::default()).unwrap(), 0)
            .unwrap();
    one.gives(&[("s.hours", timeline.moments.last().unwrap().hours)]);
}

#[test]
fn skill_can_change_who_hits_how_hard() {
    // At half the skill a rat takes 10 turns and 90% of the HP; the fight and the way take twice their time.
    let game = hunting(&[PERSONAS], "personas = 'personas'\nskilled = 'attack = unit.attack * skill'");
    game.gives(&[
        ("s.of(personas.daily).hours_to(2) * 3600", 4.0 * 20.0 - 8.0),
        ("s.of(personas.rare).hours_to(2) * 3600", 4.0 * (2.0 * 17.0 + 18.0) - 18.0),
    ]);
    game.with(&["s.skilled=unit.attack * skill"]).fails("s.hours", &["s.skilled", "Name each stat"]);
    game.with(&["s.skilled=attack = roll(1, 9)"]).fails("s.hours", &["cannot go by chance"]);
}

#[test]
fn a_term_of_a_mapping_follows_the_level_that_it_reads() {
    // The stick adds 5 a level: the rats of each level take 4, 3 and 2 turns, so 17, 14 and 11 s in all.
    let items = "items\nid | slot | level | attack | price\nstick | hand | 1 | 5 | 0";
    let sums = [
        "sum(g.item.attack * level for g in gear)",
        "sum(g.item.attack for n in 1..level for g in gear)",
        "sum(sum(g.item.attack for n in 1..level) for g in gear)",
        "sum(sum(g.item.attack for g in gear if n <= level) for n in 1..9)",
    ];
    for sum in sums {
        let mapping = format!("attack = attack + {sum}");
        let game = hunting(&[items], &format!("offers = 'items'\nmapping.units = '{mapping}'"));
        game.gives(&[("s.hours * 3600", 4.0 * 17.0 + 8.0 * 14.0 + 12.0 * 11.0 - 2.0)]);
    }
}
