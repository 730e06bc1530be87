use prumo_model::engine::Scale::{Decimal, Whole};
use prumo_model::engine::SettingKind::Text;
use prumo_model::engine::{Declaration, Metric, SEED, Section, Setting, result};

const PROGRAM: Section = Section {
    key: "program",
    title: "Program",
    is_shared: true,
    settings: &[
        Setting::new("command", "Command", Text)
            .help("Such as python3 sim.py. It starts in the project's folder, with no shell."),
        Setting::new("watched", "Other files that it reads", Text).help(
            "With spaces between them. A change to one of these, or to a file in the command, runs it again.",
        ),
        Setting::number("answer_seconds", "Seconds to wait for an answer", Decimal, 0.1..=86_400.0)
            .default(20.0)
            .help("Its start counts too. A program that takes longer is stopped."),
    ],
};

const RUNS: Section = Section {
    key: "runs",
    title: "Runs",
    is_shared: false,
    settings: &[Setting::number("runs", "Runs", Whole, 1.0..=1e8).default(1000.0), SEED],
};

pub static DECLARATION: Declaration = Declaration {
    name: "program",
    label: "Program",
    manual: "programs",
    help: "Your own simulator, with Prumo's tables, seeds, intervals and solver.",
    sections: &[PROGRAM, RUNS],
    results: &[
        result(
            "mean_of",
            "Mean",
            "",
            "Of a field that the program gives. game.won is short for game.mean_of(\"won\").",
        )
        .of(&["field"]),
        result(
            "percentile_of",
            "Percentile",
            "",
            "The value of a field that a share of the runs stay within.",
        )
        .of(&["field", "share"]),
        Metric::variant(
            "with",
            &["input"],
            &["input"],
            "The same, with a value that the program is given as input: game.with(build).won.",
        ),
    ],
    open_results: Some("mean_of"),
    reads_everything: true,
    ..Declaration::EMPTY
};
