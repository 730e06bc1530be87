//! Stacks of troops that wear each other down, round by round.

use prumo_model::engine::Scale::{Share, Whole};
use prumo_model::engine::SettingKind::Choice;
use prumo_model::engine::{AT_LIMIT, Declaration, Metric, RowKind, SEED, Section, Setting, Word, result};
use prumo_sim::Limit;

prumo_model::roles! {
    COUNT: ["count"], "How many troops it starts with. Every stack needs this, and it may be 0.";
}

static STACK: RowKind = RowKind {
    name: "stack",
    roles: &[&COUNT],
    live: &[
        ("count", "Its troops now, fractions included."),
        ("start_count", "Its troops as the battle began."),
        ("side_count", "All the troops on its side now."),
        ("side_start", "All the troops that its side began with."),
        ("is_front", "Whether it is the first of its side that has troops left."),
        ("is_attacker", "False for the defenders' stacks."),
        ("support", "The rows that support its side."),
    ],
};

const STRIKE: &[Word] = &[
    ("striker", "The stack that strikes."),
    ("target", "A stack of the other side."),
    ("round", "The round, from 1."),
];

const SIDES: Section = Section {
    key: "sides",
    title: "Sides",
    is_shared: false,
    settings: &[
        Setting::lineup("attackers", "Attackers")
            .help("A row for each stack, from front to back. Results are told from their side."),
        Setting::lineup("defenders", "Defenders").help("A row for each stack, from front to back."),
        Setting::lineup("attacker_support", "Attackers' support")
            .help("Rows that do not fight, such as heroes' effects. Rules read them as striker.support."),
        Setting::lineup("defender_support", "Defenders' support"),
    ],
};

pub const LAST_ROUND: Limit = Limit {
    cause: "the last round cut short",
    run: "battle",
    setting: "Most rounds",
    at_limit: "At the last round",
};

const ROUNDS: Section = Section {
    key: "rounds",
    title: "Each round",
    is_shared: true,
    settings: &[
        Setting::rule("kills", "Kills", STRIKE, &[("kills", "The troops that the target loses. Under 0 counts as 0.")]).help("What one stack does to another in a round."),
        Setting::rule("aim", "Aim", STRIKE, &[("priority", "")]).help("A stack strikes the enemy for which this is highest, and of equals the one in front. Without it, the front."),
        Setting::new("first_strike", "Who strikes first", Choice(&[
                ("neither", "Both at once"),
                ("attackers", "The attackers"),
                ("defenders", "The defenders"),
            ])),
        Setting::new("overkill", "Overkill", Choice(&[("lost", "Is lost"), ("spills", "Goes on to the next target")])),
        Setting::number("round_limit", LAST_ROUND.setting, Whole, 1.0..=10_000.0).default(1000.0).help("A battle that lasts this long is a draw."),
        Setting::new("at_round_limit", LAST_ROUND.at_limit, Choice(AT_LIMIT)).help("A target is met only if it holds however the battles cut short would have gone. Let the game end them if it has this limit too."),
        Setting::rule("count_left", "Survivors", &[("stack", "The stack.")], &[("left", "")]).help("What is left of a stack at the end, such as ceil(stack.count). Without it, its count."),
    ],
};

const RUNS: Section = Section {
    key: "runs",
    title: "Runs",
    is_shared: false,
    settings: &[
        Setting::number("runs", "Battles", Whole, 1.0..=1e9)
            .default(200.0)
            .help("A battle with no chance in it is run once."),
        Setting::number("precision", "Precision", Share, 0.0002..=0.5)
            .help("Keeps doubling the battles until the win rate is known to within this."),
        SEED,
    ],
};

static RESULTS: &[Metric] = &[
    result("win_rate", "Wins", "%", "The share of battles that the attackers win."),
    result("loss_rate", "Losses", "%", "The share that they lose."),
    result("draw_rate", "Draws", "%", "The share that reach the last round, or leave nobody."),
    result("rounds", "Rounds", "", "The average length of a battle."),
    result("attackers_left", "Attackers left", "", "Their survivors, on average."),
    result("defenders_left", "Defenders left", "", "Likewise."),
    result("attackers_lost", "Attackers lost", "", "The troops that they began with, less their survivors."),
    result("defenders_lost", "Defenders lost", "", "Likewise."),
    result(
        "margin",
        "Margin",
        "%",
        "The share of the attackers left, less that of the defenders: one number to rank wins and losses by.",
    ),
    result("rounds_at", "Rounds", "", "The length that this share of battles stay within.").of(&["share"]),
    result(
        "attackers_left_at",
        "Attackers left",
        "",
        "The survivors that this share of battles stay within.",
    )
    .of(&["share"]),
    result("defenders_left_at", "Defenders left", "", "Likewise.").of(&["share"]),
    result("attackers_left_in", "Attackers left in", "", "One stack's survivors, on average.").of(&["stack"]),
    result("defenders_left_in", "Defenders left in", "", "Likewise.").of(&["stack"]),
    result("attackers_after", "Attackers after", "", "Their troops after a round, unrounded.").of(&["round"]),
    result("defenders_after", "Defenders after", "", "Likewise.").of(&["round"]),
    Metric::variant("with", &["attackers"], &["attackers"], "The same battle with other attackers."),
    Metric::variant("against", &["defenders"], &["defenders"], "The same battle against other defenders."),
    Metric::variant(
        "with_counts",
        &["counts"],
        &["attacker_counts"],
        "The same battle with a count for each of the attackers' stacks: siege.with_counts([600, 0, 400]).margin.",
    ),
    Metric::variant("against_counts", &["counts"], &["defender_counts"], "Likewise for the defenders."),
    Metric::variant(
        "with_support",
        &["rows"],
        &["attacker_support"],
        "The same battle with other support for the attackers.",
    ),
    Metric::variant("against_support", &["rows"], &["defender_support"], "Likewise for the defenders."),
    Metric::variant(
        "boosted",
        &["stat", "amount"],
        &["boosted_stat", "boost"],
        "The same battle with this much more of a stat on each of the attackers' stacks.",
    ),
];

pub(super) static DECLARATION: Declaration = Declaration {
    name: "army",
    label: "Army battle",
    manual: "armies",
    help: "Stacks of troops that wear each other down, round by round.",
    sections: &[SIDES, ROUNDS, RUNS],
    results: RESULTS,
    headline: &["win_rate", "margin", "attackers_left", "defenders_left", "rounds"],
    row_kinds: &[&STACK],
    ..Declaration::EMPTY
};
