//! The studio's own simulator, as scripts that each test writes.

use crate::project::{Project, mentions};

const ALLOW: &str = "--allow-programs";

/// `answer` is a Python expression of `seed` and `content`.
fn script(answer: &str) -> String {
    format!(
        "import json, os, random, sys
for line in sys.stdin:
    request = json.loads(line)
    content = request.get('content') or content
    print(os.getpid(), 'content' in request, file=open('log', 'a'))
    print(json.dumps([{answer} for seed in request['seeds']]), flush=True)"
    )
}

fn with_script(source: &str) -> Project {
    let project = Project::empty();
    project.write("my sim.py", source);
    project.ok(&["add", "constant", "skill", "value=0.4"]);
    project.ok(&[
        "add",
        "scenario",
        "game",
        "engine=program",
        "command=python3 \"my sim.py\"",
        "runs=2000",
        "answer_seconds=15",
    ]);
    project
}

#[test]
fn nothing_is_started_without_consent() {
    let project = with_script(&script("{'won': True}"));
    project.run(&["add", "target", "wins", "formula=game.won", "min=50%"]);
    for command in [
        &["check"][..],
        &["eval", "game.won"],
        &["report", "-o", "r.html"],
        &["sweep", "game.won", "--vary", "skill=0..1"],
    ] {
        project.run(command);
    }
    mentions(&project.refused(&["sim", "game"]), &["Not run", "my sim.py", ALLOW]);
    assert!(!project.path("log").exists());
    project.ok(&["check", ALLOW]);
}

#[test]
fn a_process_stays_alive_and_gets_the_content_only_when_it_changes() {
    let project = with_script(&script("{'twice': 2 * content['skill']}"));
    assert_eq!(
        project.json(&["sim", "game", "--threads", "1", "--set", "skill=3", ALLOW], 0)["results"]["twice"],
        6.0
    );
    let log = String::from_utf8(project.read("log")).unwrap();
    let lines: Vec<(&str, &str)> = log.lines().filter_map(|it| it.split_once(' ')).collect();
    assert!(
        lines.len() > 2
            && lines.iter().enumerate().all(|(at, it)| it.0 == lines[0].0 && (it.1 == "True") == (at == 0)),
        "{log}"
    );
    let points =
        project.json(&["sweep", "game.twice", "--vary", "skill=1..3", "--points", "3", ALLOW], 0)["points"]
            .take();
    assert_eq!([0, 1, 2].map(|at| points[at]["value"].as_f64().unwrap()), [2.0, 4.0, 6.0]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn the_examples_give_their_exact_odds_and_are_solved_for() {
    let project = with_script(include_str!("../../docs/simulators/sim.py"));
    project.write("Sim.cs", include_str!("../../docs/simulators/Sim.cs"));
    let built = std::process::Command::new("mcs")
        .args(["-r:System.Runtime.Serialization", "Sim.cs"])
        .current_dir(project.path(""))
        .status();
    assert!(built.unwrap().success());
    for command in ["game.command=mono Sim.exe", "game.command=python3 'my sim.py'"] {
        project.ok(&["set", command]);
        let found = project
            .json(&["eval", "[game.won, game.gold / 10, game.percentile_of(\"gold\", 90%) / 10]", ALLOW], 0);
        // Three standard errors of 2,000 tosses.
        for (at, wanted) in [0.4, 0.5, 0.9].into_iter().enumerate() {
            assert!((found["value"][at].as_f64().unwrap() - wanted).abs() < 0.033, "{command}: {found}");
        }
    }
    let solved = project.json(&["solve", "--vary", "skill=0..1", "--goal", "game.won = 0.7", ALLOW], 0);
    assert!((solved["values"]["skill"].as_f64().unwrap() - 0.7).abs() < 0.04, "{solved}");
    mentions(&project.refused(&["eval", "game.wom", ALLOW]), &["gives no wom", "won"]);
}

#[test]
fn each_failure_is_named_and_quoted() {
    let cases = [
        ("raise SystemExit('no such deck')".to_owned(), &["ended without an answer", "no such deck"][..]),
        ("print('Loading'); input(); input()".to_owned(), &["printed “Loading”"]),
        ("input(); print('[]')".to_owned(), &["0 answers for 1 seed"]),
        ("while True: print('x' * 9999, end='')".to_owned(), &["over 16 MB"]),
        (script("{'won': 'yes'}"), &["\"yes\" for won"]),
        (script("{'a' if seed % 2 else 'b': 1}"), &["of 2000 runs"]),
    ];
    for (source, words) in cases {
        mentions(&with_script(&source).refused(&["sim", "game", ALLOW]), words);
    }
    let project = with_script("");
    project.ok(&["set", "game.command=no-such-simulator; touch made"]);
    mentions(&project.refused(&["sim", "game", ALLOW]), &["could not be started"]);
    assert!(!project.path("made").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn a_hang_ends_the_program_and_what_it_started() {
    let source = "import subprocess, sys, time
child = subprocess.Popen(['sleep', '600'])
print(child.pid, file=open('child', 'w'))
print('thinking', file=sys.stderr)
time.sleep(600)";
    let project = with_script(source);
    let said = project.refused(&["sim", "game", "--threads", "1", "--set", "game.answer_seconds=4", ALLOW]);
    mentions(&said, &["no answer in 4 s", "thinking"]);
    let child = String::from_utf8(project.read("child")).unwrap();
    let state = std::fs::read_to_string(format!("/proc/{}/stat", child.trim())).unwrap_or_default();
    assert!(state.is_empty() || state.contains(") Z"), "{state}");
}

#[test]
fn a_seed_that_gives_two_answers_is_a_warning() {
    let warnings = |answer| with_script(&script(answer)).ok(&["sim", "game", ALLOW]).err;
    mentions(&warnings("{'luck': random.random()}"), &["gave two different answers"]);
    assert_eq!(warnings("{'luck': random.Random(seed).random()}"), "");
}

#[test]
fn a_formula_can_hand_the_program_an_input() {
    let project = with_script(&script("{'letters': len(''.join(request['input']))}"));
    project.write("cards.csv", "id,cost\nzap,1\nmeteor,5\n");
    project.ok(&["import", "cards.csv"]);
    let found =
        project.json(&["eval", "[game.with(cards).letters, game.with([cards.zap]).letters]", ALLOW], 0);
    assert_eq!(found["value"], serde_json::json!([9, 3]));
}
