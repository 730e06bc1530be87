use std::process::{Child, Stdio};
use std::time::Duration;

use crate::project::{Project, mentions};

struct Watch(Child);

impl Drop for Watch {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

#[track_caller]
fn eventually(holds: impl Fn() -> bool) {
    assert!((0..600).any(|_| holds() || {
        std::thread::sleep(Duration::from_millis(100));
        false
    }));
}

#[test]
fn a_watch_writes_what_changed_and_waits_out_an_error() {
    let project = Project::empty();
    project.import("rats.csv", "id,hp\nrat,5\n");
    project.import("bats.csv", "id,hp\nbat,6\n");
    project.ok(&["add", "constant", "tax", "value=1"]);
    project.ok(&["add", "profile", "game", "format=csv", "things=rats,bats"]);
    let mut command = project.command(&["export", "game.prumo", "--profile", "game", "--watch"]);
    let said = std::fs::File::create(project.path("said")).unwrap();
    let _watch = Watch(command.stdout(Stdio::null()).stderr(said).spawn().unwrap());
    let holds = |file: &str, text: &str| {
        std::fs::read_to_string(project.path(file)).is_ok_and(|it| it.contains(text))
    };
    let written = || std::fs::metadata(project.path("export/bats.csv")).unwrap().modified().unwrap();
    eventually(|| holds("export/bats.csv", "bat,6"));
    let first = written();

    project.ok(&["set", "rats.rat.hp=7"]);
    eventually(|| holds("export/rats.csv", "rat,7"));
    project.run(&["set", "tax.max=0", "rats.rat.hp=8"]);
    eventually(|| holds("said", "Nothing is exported while the project has 1 error"));
    assert!(holds("export/rats.csv", "rat,7"));
    project.ok(&["set", "tax.max=9"]);
    eventually(|| holds("export/rats.csv", "rat,8"));
    assert_eq!(written(), first);

    project.write("export/bats.csv", "mine");
    project.ok(&["set", "rats.name=mice", "bats.name=owls"]);
    eventually(|| holds("said", "rats.csv is no longer exported, and was removed"));
    assert!(holds("export/mice.csv", "rat,8") && !project.path("export/rats.csv").exists());
    assert!(
        holds("export/bats.csv", "mine")
            && holds("said", "bats.csv is no longer exported, so its values are old")
    );
}

#[test]
fn a_profile_removes_its_old_files_and_a_single_export_names_them() {
    let project = Project::empty();
    project.import("rats.csv", "id,hp\nrat,5\n");
    project.import("bats.csv", "id,hp\nbat,6\n");
    project.ok(&["add", "profile", "game", "format=csv", "things=rats,bats"]);
    project.ok(&["add", "profile", "other", "format=csv", "things=bats"]);
    let run = |profile| project.ok(&["export", "--profile", profile]).err;
    let once = || project.ok(&["export", "--format", "csv", "-o", "once/"]).err;
    let is_quiet = |said: String| said.lines().all(|it| it.starts_with("Wrote "));
    assert!([run("other"), run("game"), once()].into_iter().all(is_quiet));

    project.ok(&["set", "game.things=rats"]);
    project.ok(&["set", "rats.name=mice"]);
    mentions(
        &run("game"),
        &["rats.csv is no longer exported, and was removed", "bats.csv is no longer exported, and is kept"],
    );
    mentions(&once(), &["rats.csv is no longer exported, so its values are old"]);
    let files = ["export/rats.csv", "export/mice.csv", "export/bats.csv", "once/rats.csv"];
    assert_eq!(files.map(|it| project.path(it).exists()), [false, true, true, true]);
    assert!(is_quiet(run("game")));
    mentions(&once(), &["rats.csv is no longer exported"]);

    project.ok(&["set", "game.format=lua"]);
    mentions(&run("game"), &["mice.csv is no longer exported, and was removed"]);
    project.ok(&["set", "other.format=lua", "other.things=mice", "mice.rat.hp=9"]);
    mentions(
        &run("other"),
        &["mice.lua replaced what another export wrote", "bats.csv is no longer exported, and was removed"],
    );
}

#[test]
fn files_with_a_former_name_are_named_where_another_computer_wrote_them() {
    let project = Project::empty();
    for table in ["rats", "rats_big", "bats"] {
        project.import(&format!("{table}.csv"), "id,hp\na,5\n");
    }
    project.ok(&["add", "profile", "game", "format=csv", "things=rats"]);
    std::fs::create_dir(project.path("export")).unwrap();
    let files = ["rats.csv", "bats.csv", "rats_big.csv", "rats.png", "rats_notes.csv"]
        .map(|it| format!("export/{it}"));
    for file in &files {
        project.write(file, "id,hp\na,5\n");
    }
    project.ok(&["set", "rats.name=mice"]);
    project.ok(&["remove", "bats"]);
    for _ in 0..2 {
        let said = project.ok(&["export", "--profile", "game"]).err;
        let old: Vec<&str> = said.lines().filter(|it| it.contains("values are old")).collect();
        assert_eq!(old.len(), 2, "{said}");
        mentions(&said, &["bats.csv is not part of this export", "rats.csv is not part"]);
    }
    assert!(files.iter().all(|it| project.path(it).exists()));
}

#[test]
fn old_code_is_known_by_its_notice_and_a_renamed_project_keeps_its_files() {
    let project = Project::empty();
    project.import("rats.csv", "id,hp\na,5\n");
    project.ok(&["add", "profile", "game", "format=unity"]);
    project.ok(&["export", "--profile", "game"]);
    std::fs::rename(project.path("game.prumo"), project.path("new.prumo")).unwrap();
    let said = |words: &[&str]| String::from_utf8(project.command(words).output().unwrap().stderr).unwrap();
    said(&["set", "new.prumo", "rats.name=mice"]);
    let moved = said(&["export", "new.prumo", "--profile", "game"]);
    mentions(&moved, &["rats.cs is no longer exported, and was removed"]);

    // No history has the name that these were written under.
    std::fs::rename(project.path("export"), project.path("copy")).unwrap();
    project.write("copy/mine.cs", "class Mine {}");
    said(&["undo", "new.prumo"]);
    said(&["set", "new.prumo", "game.folder=copy"]);
    let copied = said(&["export", "new.prumo", "--profile", "game"]);
    mentions(&copied, &["mice.cs is not part of this export", "mice.json is not part"]);
    assert!(!copied.contains("mine.cs") && project.path("copy/mice.cs").exists(), "{copied}");
}

#[test]
fn a_file_made_where_an_export_removed_its_own_is_not_replaced() {
    let project = Project::empty();
    project.import("rats.csv", "id,hp\na,5\n");
    project.ok(&["add", "profile", "game", "format=csv"]);
    project.ok(&["export", "--profile", "game"]);
    project.ok(&["set", "rats.name=mice"]);
    project.ok(&["export", "--profile", "game"]);
    project.write("export/rats.csv", "my own");
    project.ok(&["undo"]);
    mentions(&project.refused(&["export", "--profile", "game"]), &["rats.csv is there already"]);
    assert_eq!(std::fs::read_to_string(project.path("export/rats.csv")).unwrap(), "my own");
}

/// A rule that reads a constant, a cell that is computed from it, a flag and a curve.
fn wages() -> Project {
    let project = Project::empty();
    project.ok(&["add", "constant", "rate", "value=2"]);
    project.import("jobs.csv", "id,grade,paid\ncook,3,true\n");
    project.ok(&["add", "column", "jobs.bonus", "formula=grade * rate"]);
    project.ok(&["add", "curve", "rank", "preset=expression", "expression=level * rate"]);
    let pay = "formula=if(jobs.cook.paid, hours * rate + jobs.cook.bonus + rank(5), 0)";
    project.ok(&["add", "rule", "pay", "parameters=hours", pay]);
    project
}

/// It prints `pay(4)` and the cook's grade, at first and after it was given the files of each folder.
fn play_in_c_sharp(project: &Project, folders: &[&str]) -> String {
    let game = r#"using System; using System.IO; using Balance;
        class Game { static void Main(string[] folders) {
            var json = new System.Web.Script.Serialization.JavaScriptSerializer();
            var jobs = new LiveFile<JobsTable>("now/jobs.json", json.Deserialize<JobsTable>);
            Action show = () => Console.WriteLine(Rules.pay(4) + " " + jobs.Value.items[0].grade);
            show();
            foreach (string folder in folders) {
                System.Threading.Thread.Sleep(250);
                foreach (string file in new[] { "/jobs.json", "/rules.txt" })
                    if (File.Exists(folder + file)) File.WriteAllText("now" + file, File.ReadAllText(folder + file));
                    else File.Delete("now" + file);
                foreach (var poll in new Func<bool>[] { jobs.Poll, () => Rules.Reload("now/rules.txt") })
                    try { poll(); } catch (InvalidOperationException) { Console.Write("refused "); }
                show();
            }
        } }"#;
    project.write("Game.cs", game);
    project.tool("mcs", &["-r:System.Web.Extensions", "Game.cs", "-recurse:now/*.cs"]).unwrap();
    project.tool("mono", &[&["Game.exe"], folders].concat()).unwrap()
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn a_running_c_sharp_game_takes_all_new_numbers_or_none() {
    let project = wages();
    let export = |rest: &str| project.export(&format!("--format unity --option rules,reloading -o {rest}"));
    export("now");
    export("dearer --set rate=3 --set jobs.cook.grade=5");
    export("unpaid --set jobs.cook.paid=false");
    project.ok(&["set", "pay.formula=hours * rate", "rate=7"]);
    project.ok(&["set", "jobs.grade.name=tier"]);
    export("changed");
    project.ok(&["set", "jobs.name=trades"]);
    export("renamed");
    // 4 × 2 + 3 × 2 + 5 × 2, and 4 × 3 + 5 × 3 + 5 × 3.
    assert_eq!(
        play_in_c_sharp(&project, &["unpaid", "dearer", "changed", "renamed"]),
        "24 3\n0 3\n42 5\nrefused refused 42 5\nrefused refused 42 5\n"
    );
}
