//! Stacks of troops that wear each other down, round by round.

use prumo_model::engine::{
    Declaration, Metric, RowKind, SEED, Scale, Section, Setting, SettingKind, Word, number, result, rule,
};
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
        Setting {
            name: "attackers",
            label: "Attackers",
            help: "A row for each stack, from front to back. Results are told from their side.",
            kind: SettingKind::Rows,
        },
        Setting {
            name: "defenders",
            label: "Defenders",
            help: "A row for each stack, from front to back.",
            kind: SettingKind::Rows,
        },
        Setting {
            name: "attacker_support",
            label: "Attackers' support",
            help: "Rows that do not fight, such as heroes' effects. Rules read them as striker.support.",
            kind: SettingKind::Rows,
        },
        Setting { name: "defender_support", label: "Defenders' support", help: "", kind: SettingKind::Rows },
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
        Setting {
            name: "kills",
            label: "Kills",
            help: "What one stack does to another in a round.",
            kind: rule(STRIKE, &[("kills", "The troops that the target loses. Under 0 counts as 0.")]),
        },
        Setting {
            name: "aim",
            label: "Aim",
            help: "A stack strikes the enemy for which this is highest, and of equals the one in front. Without it, the front.",
            kind: rule(STRIKE, &[("priority", "")]),
        },
        Setting {
            name: "first_strike",
            label: "Who strikes first",
            help: "",
            kind: SettingKind::Choice(&[
                ("neither", "Both at once"),
                ("attackers", "The attackers"),
                ("defenders", "The defenders"),
            ]),
        },
        Setting {
            name: "overkill",
            label: "Overkill",
            help: "",
            kind: SettingKind::Choice(&[("lost", "Is lost"), ("spills", "Goes on to the next target")]),
        },
        Setting {
            name: "round_limit",
            label: LAST_ROUND.setting,
            help: "A battle that lasts this long is a draw.",
            kind: number(Some(1000.0), 1.0, 10_000.0, Scale::Whole),
        },
        Setting {
            name: "at_round_limit",
            label: LAST_ROUND.at_limit,
            help: "A target is met only if it holds however the battles cut short would have gone. Let the game end them if it has this limit too.",
            kind: prumo_model::engine::AT_LIMIT,
        },
        Setting {
            name: "count_left",
            label: "Survivors",
            help: "What is left of a stack at the end, such as ceil(stack.count). Without it, its count.",
            kind: rule(&[("stack", "The stack.")], &[("left", "")]),
        },
    ],
};

const RUNS: Section = Section {
    key: "runs",
    title: "Runs",
    is_shared: false,
    settings: &[
        Setting {
            name: "runs",
            label: "Battles",
            help: "A battle with no chance in it is run once.",
            kind: number(Some(200.0), 1.0, 1e9, Scale::Whole),
        },
        Setting {
            name: "precision",
            label: "Precision",
            help: "Keeps doubling the battles until the win rate is known to within this.",
            kind: number(None, 0.0002, 0.5, Scale::Share),
        },
        SEED,
    ],
};

const fn of(parameters: &'static [&'static str], metric: Metric) -> Metric {
    Metric { parameters, ..metric }
}

const fn varied(
    name: &'static str,
    parameters: &'static [&'static str],
    varies: &'static [&'static str],
    help: &'static str,
) -> Metric {
    Metric { parameters, varies, ..result(name, "", "", help) }
}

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
    of(&["share"], result("rounds_at", "Rounds", "", "The length that this share of battles stay within.")),
    of(
        &["share"],
        result(
            "attackers_left_at",
            "Attackers left",
            "",
            "The survivors that this share of battles stay within.",
        ),
    ),
    of(&["share"], result("defenders_left_at", "Defenders left", "", "Likewise.")),
    of(
        &["stack"],
        result("attackers_left_in", "Attackers left in", "", "One stack's survivors, on average."),
    ),
    of(&["stack"], result("defenders_left_in", "Defenders left in", "", "Likewise.")),
    of(
        &["round"],
        result("attackers_after", "Attackers after", "", "Their troops after a round, unrounded."),
    ),
    of(&["round"], result("defenders_after", "Defenders after", "", "Likewise.")),
    varied("with", &["attackers"], &["attackers"], "The same battle with other attackers."),
    varied("against", &["defenders"], &["defenders"], "The same battle against other defenders."),
    varied(
        "with_counts",
        &["counts"],
        &["attacker_counts"],
        "The same battle with a count for each of the attackers' stacks: siege.with_counts([600, 0, 400]).margin.",
    ),
    varied("against_counts", &["counts"], &["defender_counts"], "Likewise for the defenders."),
    varied(
        "with_support",
        &["rows"],
        &["attacker_support"],
        "The same battle with other support for the attackers.",
    ),
    varied("against_support", &["rows"], &["defender_support"], "Likewise for the defenders."),
    varied(
        "boosted",
        &["stat", "amount"],
        &["boosted_stat", "boost"],
        "The same battle with this much more of a stat on each of the attackers' stacks.",
    ),
];

pub(super) static DECLARATION: Declaration = Declaration {
    name: "army",
    label: "Army battle",
    help: "Stacks of troops that wear each other down, round by round.",
    sections: &[SIDES, ROUNDS, RUNS],
    results: RESULTS,
    headline: &["win_rate", "margin", "attackers_left", "defenders_left", "rounds"],
    row_kinds: &[&STACK],
    ..Declaration::EMPTY
};
