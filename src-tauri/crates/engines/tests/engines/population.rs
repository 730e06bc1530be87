//! Mixed personas, retention and real money, against their exact shares. Margins are three standard errors.

use crate::economy::economy;
use crate::game::Game;
use crate::journey::journey;

/// A point a day, and the milestone takes three.
fn season(people: &str) -> Game {
    let actions = "actions
        id    | reward | daily_limit | real_price
        quest | 1      | 1           |
        skin  |        | 1           | 4";
    economy(
        &["stocks\nid\nxp", actions, people],
        "personas = 'people'\nhorizon = 40\nruns = 10000",
        "player.xp >= 3",
    )
}

#[test]
fn personas_mix_by_their_shares() {
    let game = season("people\nid | player_share | days_per_week\nkeen | 1 | 7\nweekly | 3 | 1");
    game.near("s.reached_within(marks.done, 7)", 0.25, 0.013);
    game.near("s.earned(stocks.xp)", 0.25 * 40.0 + 0.75 * 6.0, 0.45);
    game.gives(&[("s.days", 14.0), ("s.days_to(marks.done, 10%)", 2.0), ("s.of(people.keen).days", 2.0)]);
}

#[test]
fn a_chance_of_playing_thins_the_days() {
    let game = season("people\nid | play_chance\nfitful | 0.5");
    // Three or four of four days: 5 in 16.
    game.near("s.reached_within(marks.done, 4)", 5.0 / 16.0, 0.014);
    game.near("s.active(9)", 0.5, 0.015);
    game.gives(&[("s.still_playing(30)", 1.0)]);
}

#[test]
fn those_who_leave_never_arrive() {
    let game = season("people\nid | retention_d1 | retention_d7 | retention_d30\nall | 0.4 | 0.2 | 0.05");
    for (day, share) in [(1, 0.4), (7, 0.2), (30, 0.05)] {
        game.near(&format!("s.still_playing({day})"), share, 0.015);
    }
    // The third point is earned two days after the install, on the power law from day 1 to day 7.
    game.near("s.arrival_rate(marks.done)", 0.4 * 2.0_f64.powf(0.5_f64.ln() / 7.0_f64.ln()), 0.014);
    game.gives(&[("s.days_if_reached(marks.done)", 2.0), ("s.stuck_rate", 0.0)]);
    game.fails("s.days_to(marks.done)", &["do not get there"]);
    game.with(&["s.retention=0.5 ^ day"]).near("s.arrival_rate(marks.done)", 0.25, 0.013);
    game.with(&["people.all.retention_d7=0.5"]).fails("s.days", &["retention_d7", "cannot rise"]);
}

#[test]
fn payers_spend_within_each_month_s_budget() {
    let game = season("people\nid | monthly_budget | payer_share\nall | 10 | 1");
    // Two skins in each of the two months that begin.
    game.gives(&[("s.revenue", 16.0), ("s.revenue_within(1)", 4.0), ("s.revenue_within(30)", 8.0)]);
    let few = game.with(&["people.all.payer_share=0.1"]);
    few.near("s.payer_rate", 0.1, 0.009);
    few.gives(&[("s.revenue / s.payer_rate", 16.0)]);
}

#[test]
fn a_journey_has_the_same_population() {
    // The last level takes 600 XP, which is two days of an hour.
    let zones = "zones\nid | duration | xp | weekly_limit\nchore | 600 | 50 |";
    let people = "people
        id    | player_share | retention_d1 | weekly_xp_cap
        stays | 0.3          | 1            |
        goes  | 0.7          | 0            |";
    let game = journey(&[zones, people], "personas = 'people'").with(&["s.runs=4000"]);
    game.near("s.finish_rate", 0.3, 0.022);
    game.gives(&[
        ("s.still_playing(1) - s.finish_rate", 0.0),
        ("s.days_if_reached(4)", 2.0),
        ("s.stuck_rate", 0.0),
    ]);
    for limit in ["people.stays.weekly_xp_cap=300", "zones.chore.weekly_limit=6"] {
        game.with(&[limit]).gives(&[("s.of(people.stays).days", 8.0)]);
    }
}
