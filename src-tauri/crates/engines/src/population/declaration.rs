//! The roles, settings and results that every engine with players has.

use prumo_model::engine::SettingKind::Rows;
use prumo_model::engine::{Arrivals, Metric, RowKind, Setting, ToGoal, result};

prumo_model::roles! {
    SESSION_MINUTES: ["session_minutes", "minutes_per_session"], "The length of a session. Without it, 60.";
    SESSIONS: ["sessions_per_day"], "On a day of play. Without it, 1.";
    DAYS: ["days_per_week"], "Days of play, spread evenly over the week. Without it, 7.";
    PLAY_CHANCE: ["play_chance"], "How likely it is to play on each of its days. Without it, 100%.";
    SHARE: ["player_share"], "Its share of the players, or its weight. With it, results are of all the personas together.";
    RETENTION_D1: ["retention_d1"], "The share who still play 1 day after they install. Without any retention, nobody leaves.";
    RETENTION_D7: ["retention_d7"], "Likewise, after 7 days.";
    RETENTION_D30: ["retention_d30"], "Likewise, after 30 days.";
    BUDGET: ["monthly_budget"], "The real money that a payer will spend in each 30 days. Without it, none.";
    PAYERS: ["payer_share"], "The share of its players who have that budget. Without it, all.";
    OFFLINE_HOURS: ["offline_hours"], "The most hours of one absence that count. Without it, all.";

    REAL_PRICE: ["real_price"], "What it costs in real money, out of a persona's budget.";
    WHEN: ["when"], "A formula of player, which is true once it is reached.";
    LABEL: ["label", "name"], "What it is called on screen. Without it, its key.";
}

pub(crate) static MILESTONE: RowKind = RowKind { name: "milestone", roles: &[&WHEN, &LABEL], live: &[] };

pub(crate) const PERSONA: Setting = Setting::new("persona", "Persona", Rows).help(
    "The one that results are about. Without it, all of them by their shares; or with no shares, the first.",
);

pub(crate) const RETENTION: Setting = Setting::rule(
    "retention",
    "Retention",
    &[("day", "The days since the install, from 1."), ("persona", "The persona's row.")],
    &[("share", "")],
)
.help("The share of players who have not left by a day. Without it, it follows the personas' retention.");

pub(crate) const fn arrivals(is_elapsed: bool) -> Option<Arrivals> {
    Some(Arrivals {
        hours: ToGoal { last: "hours", any: "hours_to" },
        days: ToGoal { last: "days", any: "days_to" },
        rate: ToGoal { last: "finish_rate", any: "arrival_rate" },
        is_elapsed,
    })
}

pub(crate) const GOAL: &[&str] = &["goal", "share?"];
const DAYS_ONLY: &[&str] = &["days"];

pub(crate) const ARRIVAL_RATE: Metric =
    result("arrival_rate", "Arrive at", "%", "The share of players who get there.").of(&["goal"]);
pub(crate) const HOURS_IF_REACHED: Metric =
    result("hours_if_reached", "Hours to", "h", "As hours_to, but among only the players who get there.")
        .of(GOAL);
pub(crate) const DAYS_IF_REACHED: Metric =
    result("days_if_reached", "Days to", "days", "As days_to, but among only the players who get there.")
        .of(GOAL);
pub(crate) const REACHED_WITHIN: Metric =
    result("reached_within", "Reach", "%", "The share of players who get there in their first so many days.")
        .of(&["goal", "days"]);
pub(crate) const STILL_PLAYING: Metric = result(
    "still_playing",
    "Still playing",
    "%",
    "The share who have not left so many days after they install: still_playing(7) is D7 retention.",
)
.of(DAYS_ONLY);
pub(crate) const ACTIVE: Metric = result(
    "active",
    "Active",
    "%",
    "The share who play on that very day, up to 365 days after they install.",
)
.of(DAYS_ONLY);
pub(crate) const REVENUE: Metric =
    result("revenue", "Revenue per install", "", "The real money that a player spends, on average.");
pub(crate) const REVENUE_WITHIN: Metric =
    result("revenue_within", "Revenue per install", "", "The same, in the first so many days.").of(DAYS_ONLY);
pub(crate) const PAYER_RATE: Metric =
    result("payer_rate", "Payers", "%", "The share who spend any real money.");
