use std::process::{Child, Stdio};
use std::time::Duration;

use crate::project::Project;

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
}

#[test]
fn a_running_c_sharp_game_takes_a_new_constant_into_its_rules() {
    let project = Project::empty();
    project.ok(&["add", "constant", "rate", "value=2"]);
    project.ok(&["add", "rule", "pay", "parameters=hours", "formula=hours * rate"]);
    project.export("--format unity --option rules,reloading -o now");
    project.export("--format unity --option rules,reloading -o later --set rate=2.5");
    let game = r#"using System.IO;
        class Game { static void Main() {
            var json = new System.Runtime.Serialization.Json.DataContractJsonSerializer(typeof(Balance.Constants));
            var file = new Balance.LiveFile<Balance.Constants>("now/constants.json",
                text => (Balance.Constants)json.ReadObject(new MemoryStream(System.Text.Encoding.UTF8.GetBytes(text))));
            System.Console.WriteLine(Balance.Rules.pay(4));
            File.WriteAllText("now/constants.json", File.ReadAllText("later/constants.json"));
            for (int look = 0; look < 600 && !file.Poll(); look++) System.Threading.Thread.Sleep(50);
            Balance.Rules.Use(file.Value);
            System.Console.WriteLine(Balance.Rules.pay(4));
        } }"#;
    project.write("Game.cs", game);
    project.tool("mcs", &["-r:System.Runtime.Serialization", "Game.cs", "-recurse:now/*.cs"]).unwrap();
    assert_eq!(project.tool("mono", &["Game.exe"]).unwrap(), "8\n10\n");
}
