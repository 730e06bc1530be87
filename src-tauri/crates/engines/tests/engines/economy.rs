//! Economies, against times and amounts worked out by hand.

use crate::game::{Game, game};

const GOLD: &str = "stocks\nid | start\ngold | 0";
const NOTHING: &str = "actions\nid | cost | limit\nrest | 1 | 0";

/// Its one milestone is `marks.done`.
pub fn economy(tables: &[&str], settings: &str, when: &str) -> Game {
    let marks = format!("marks\nid | when:formula(player)\ndone | {when}");
    let own = "engine = 'economy'\nstocks = 'stocks'\nactions = 'actions'\nmilestones = 'marks'";
    game(&[tables, &[&marks]].concat(), &format!("{own}\n{settings}"))
}

const SECONDS: &str = "s.hours_to(marks.done) * 3600";

#[test]
fn each_purchase_is_dearer_and_raises_the_income() {
    let mines = "actions\nid | cost | cost_growth | production\nmine | 10 | 2 | 1";
    let game = economy(&["stocks\nid | start\ngold | 10", mines], "", "player.owned.mine >= 4");
    // The first at once, then 20 at 1 a second, 40 at 2 and 80 at 3.
    game.gives(&[
        (SECONDS, 20.0 + 20.0 + 80.0 / 3.0),
        ("s.spent(stocks.gold)", 150.0),
        ("s.income(stocks.gold)", 4.0),
        ("s.longest_wait * 3600", 80.0 / 3.0),
    ]);
    game.with(&["actions.mine.cost_growth=0.5"]).gives(&[(SECONDS, 15.0 + 22.5 / 2.0 + 33.75 / 3.0)]);
    game.with(&["s.rates_per=hour"]).gives(&[("s.hours", 40.0 + 80.0 / 3.0)]);
}

#[test]
fn a_milestone_between_two_events_gets_its_own_moment() {
    let stocks = "stocks\nid | rate\ngold | 2";
    economy(&[stocks, NOTHING], "", "player.gold >= 101").near(SECONDS, 50.5, 1e-6);
    economy(&[stocks, NOTHING], "", "player.gold * player.gold >= 10000").near(SECONDS, 50.0, 1e-6);
}

#[test]
fn a_rate_that_follows_its_stock_compounds() {
    let stocks = "stocks\nid | start | rate:formula(player)\ngold | 100 | player.gold * 10%";
    let game = economy(&[stocks, NOTHING], "rates_per = 'day'", "player.gold >= 200");
    game.near("s.days", 2.0_f64.ln() / 0.1, 0.007);
}

#[test]
fn caps_waste_what_does_not_fit() {
    let stocks = "stocks\nid | rate | cap | daily_cap | weekly_cap | resets_every\ngold | 10 | | | |";
    let game = economy(&[stocks, NOTHING], "rates_per = 'hour'\nhorizon = 10", "player.gold >= 1");
    let amounts = |change: &str, earned: f64| {
        game.with(&[change])
            .gives(&[("s.earned(stocks.gold)", earned), ("s.wasted(stocks.gold)", 2400.0 - earned)]);
    };
    amounts("stocks.gold.cap=100", 100.0);
    amounts("stocks.gold.daily_cap=50", 500.0);
    amounts("stocks.gold.weekly_cap=1000", 1000.0 + 720.0);
    game.with(&["stocks.gold.resets_every=7"]).gives(&[("s.balance(stocks.gold)", 720.0)]);
}

#[test]
fn only_so_many_hours_of_an_absence_earn() {
    let people = "people\nid | session_minutes | sessions_per_day | offline_hours\ncasual | 60 | 2 | 3";
    let settings = "rates_per = 'hour'\npersonas = 'people'\nhorizon = 5";
    // Twice a day, an hour of play and three of the eleven away.
    economy(&["stocks\nid | rate\ngold | 1", NOTHING, people], settings, "player.gold >= 10")
        .gives(&[("s.earned(stocks.gold)", 40.0), ("s.hours_to(marks.done)", 26.0)]);
}

#[test]
fn timers_run_on_the_wall_clock_and_share_their_slots() {
    let actions = "actions
        id    | duration | queue:queues | limit
        wall  | 86400    | crew         | 1
        gate  | 86400    | crew         | 1
        tower | 86400    | crew         | 1";
    let tables = [GOLD, actions, "queues\nid | slots\ncrew | 1", "people\nid | session_minutes\ndaily | 30"];
    let all = "player.owned.wall + player.owned.gate + player.owned.tower == 3";
    let game = economy(&tables, "queues = 'queues'\npersonas = 'people'", all);
    game.gives(&[("s.days", 3.0), ("s.idle_share(queues.crew)", 0.0)]);
    game.with(&["queues.crew.slots=2"]).gives(&[("s.days", 2.0), ("s.idle_share(queues.crew)", 0.25)]);
    // A wall that is done after 25 hours waits for the third day's visit.
    game.with(&["actions.wall.duration=90000"]).gives(&[("s.days", 4.0)]);
}

#[test]
fn a_timer_is_rushed_once_the_rest_can_be_paid_for() {
    let tables = [
        "stocks\nid | start\ngems | 30",
        "actions\nid | duration | limit\nwall | 259200 | 1",
        "people\nid | session_minutes\ndaily | 0",
    ];
    // 72 hours are left at the first visit, 48 at the second and 24 at the third.
    economy(&tables, "personas = 'people'\nrush = 'gems = seconds / 3600'", "player.owned.wall == 1")
        .gives(&[("s.days", 2.0), ("s.spent(stocks.gems)", 24.0)]);
}

#[test]
fn each_policy_has_its_order_and_saves_up_for_its_choice() {
    let actions = "actions
        id    | cost | production | limit | score
        fancy | 100  | 2          | 1     |
        cheap | 10   | 0.01       | 1     |
        sound | 30   | 9          | 1     |";
    let game = economy(&["stocks\nid | rate\ngold | 1", actions], "", "player.owned.sound == 1");
    game.gives(&[(SECONDS, 100.0 + 10.0 / 3.0 + 30.0 / 3.01)]);
    game.with(&["s.policy=cheapest"]).gives(&[(SECONDS, 10.0 + 30.0 / 1.01)]);
    game.with(&["s.policy=payback"]).gives(&[(SECONDS, 30.0)]);
    game.with(&["s.policy=payback", "actions.cheap.score=1"]).gives(&[(SECONDS, 10.0 + 30.0 / 1.01)]);
}

#[test]
fn a_building_takes_its_levels_in_order_and_only_the_highest_produces() {
    let levels = "actions
        id | upgrade_of:buildings | upgrade_level | cost | production | start
        c  | mine                 | 3             | 50   | 7          | 0
        a  | mine                 | 1             | 0    | 1          | 1
        b  | mine                 | 2             | 100  | 5          | 0";
    economy(&[GOLD, "buildings\nid\nmine", levels], "", "player.owned.mine == 3")
        .gives(&[(SECONDS, 110.0), ("s.income(stocks.gold)", 7.0)]);
}

#[test]
fn a_prestige_resets_what_it_names_and_keeps_its_bonus() {
    let stocks = "stocks\nid | rate:formula(player)\ngold | 1 + player.stars\nstars | 0";
    let actions = "actions
        id      | when:formula(player) | reward:formula(player)
        sell_up | player.gold >= 60    | stars = 1";
    economy(&[stocks, actions], "mapping.actions = 'resets = stocks.gold'", "player.stars == 3").near(
        SECONDS,
        60.0 + 30.0 + 20.0,
        1e-5,
    );
}

#[test]
fn rewards_draw() {
    let actions =
        "actions\nid | reward:formula(player) | daily_limit\ndig | gold = if(chance(25%), 1, 0) | 1";
    let game = economy(&[GOLD, actions], "runs = 4000\nhorizon = 8", "player.gold >= 1");
    // Within three standard errors.
    game.near("s.earned(stocks.gold)", 2.0, 0.06);
    game.near("s.reached_within(marks.done, 2)", 1.0 - 0.75 * 0.75, 0.024);
}

#[test]
fn a_stall_names_its_cause() {
    let stocks = "stocks\nid | rate | cap\ngold | 100 | 550000\ngems | 0 |";
    let actions = "actions\nid | cost | currency:stocks | when:formula(player)\nhall | 750000 | gold | true";
    let game = economy(&[stocks, actions], "", "player.owned.hall >= 1");
    game.fails("s.days", &["hall costs 750,000 gold, and storage holds 550,000"]);
    game.gives(&[("s.stuck_rate", 1.0)]);
    game.with(&["actions.hall.currency=gems"]).fails("s.days", &["nothing gives more gems"]);
    game.with(&["actions.hall.when=player.gems > 0"]).fails("s.days", &["conditions of hall are never met"]);
}

#[test]
fn an_overflow_and_an_endless_action_are_errors_with_their_time() {
    let doubling = "actions\nid | reward:formula(player) | duration\nbet | gold = player.gold | 3600";
    // 2 ^ 1024 is past the largest number, and 1,024 hours are 42 days and 16 hours.
    economy(&["stocks\nid | start\ngold | 1", doubling], "", "false")
        .fails("s.days", &["After 42", "1.8e308"]);
    economy(&[GOLD, "actions\nid | reward\ntap | 1"], "", "false")
        .fails("s.days", &["At the start", "actions.tap is done over 200,000 times"]);
}
