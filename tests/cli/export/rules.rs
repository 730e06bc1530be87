//! Rules as code, run by real compilers against what Prumo's evaluator gives.

use super::{hostile, in_repository};
use crate::project::{Project, mentions};

const FORMATS: [&str; 4] = ["lua", "typescript", "unity", "godot"];

impl Project {
    fn rule(&self, name: &str, parameters: &str, formula: &str) {
        self.ok(&["add", "rule", name, &format!("parameters={parameters}"), &format!("formula={formula}")]);
    }

    /// Exports everything with its test, and runs that in each language. It gives the export's warnings.
    fn has_parity(&self) -> String {
        self.has_parity_of("", "balance_rules")
    }

    /// The same for some names, each followed by a space. `stem` is that of the file of rules.
    fn has_parity_of(&self, names: &str, stem: &str) -> String {
        let run = |format: &str| {
            std::fs::remove_dir_all(self.path(format)).ok();
            let warnings = self.export(&format!("{names}--format {format} --option test -o {format}/"));
            let test = |ending: &str| format!("{format}/{stem}_test.{ending}");
            let said = match format {
                "lua" => self.tool("lua5.4", &["-e", "package.path = 'lua/?.lua'", &test("lua")]),
                "typescript" => {
                    let flags =
                        format!("--strict --module commonjs --target es2020 --skipLibCheck {}", test("ts"));
                    self.tool(in_repository("node_modules/.bin/tsc"), &flags.split(' ').collect::<Vec<_>>())
                        .and_then(|_| self.tool("node", &[&test("js")]))
                }
                "unity" => self
                    .tool("mcs", &["-out:test.exe", "-recurse:unity/*.cs"])
                    .and_then(|_| self.tool("mono", &["test.exe"])),
                _ if std::process::Command::new("godot").arg("--version").output().is_ok() => self.tool(
                    "godot",
                    &["--headless", "--path", "godot", "--script", &format!("{stem}_test.gd")],
                ),
                // Only its syntax is checked.
                _ => self.tool(in_repository("target/readers/bin/gdparse"), &[&format!("godot/{stem}.gd")]),
            };
            said.unwrap_or_else(|it| panic!("{names}{format}: {it:.3000}"));
            warnings
        };
        let [warnings, ..] = FORMATS.map(run);
        warnings
    }

    fn in_lua(&self, names: &str, expression: &str) -> String {
        self.export(&format!("{names} --format lua -o rules.lua"));
        self.tool("lua5.4", &["-e", &format!("local m = dofile('rules.lua') print({expression})")]).unwrap()
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn every_rule_of_every_sample_has_parity_unless_it_is_named_as_left_out() {
    let samples: [(&str, &[&str]); 10] = [
        ("starter", &[]),
        ("auto-battler", &[]),
        ("army-battle", &[]),
        ("jrpg", &[]),
        ("deck-builder", &[]),
        ("power-score", &["printed"]),
        ("tower-defense", &["average_hit"]),
        ("idle", &[]),
        ("base-builder", &[]),
        ("season-pass", &["featured_pulls"]),
    ];
    for (sample, refused) in samples {
        let warnings = Project::sample(sample).has_parity();
        let left_out = warnings
            .lines()
            .filter_map(|it| it.split_once(" is left out of the code.")?.0.rsplit(' ').next());
        assert_eq!(
            left_out.filter(|it| !it.contains('.')).collect::<Vec<_>>(),
            refused,
            "{sample}: {warnings}"
        );
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn the_rules_of_the_samples_scenarios_have_parity() {
    let samples = [
        "starter",
        "auto-battler",
        "army-battle",
        "deck-builder",
        "hero-roster",
        "power-score",
        "tower-defense",
    ];
    for sample in samples {
        let project = Project::sample(sample);
        let scenarios = project.json(&["list"], 0)["scenarios"].take();
        let names: Vec<&str> = scenarios.as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect();
        let stem = if let [only] = names[..] { only } else { "rules" };
        let warnings = project.has_parity_of(&(names.join(" ") + " "), stem);
        assert!(!warnings.contains("left out"), "{sample}: {warnings}");
    }
}

#[test]
fn a_named_scenario_is_refused_if_code_cannot_hold_one_of_its_rules() {
    let project = Project::sample("jrpg");
    // What a skill does is a number in one row, and an effect in another.
    mentions(
        &project.refused(&["export", "boss_fight", "--format", "lua", "-o", "lua/"]),
        &["skills.taunt.does"],
    );
    assert!(!project.path("lua").exists());
}

#[test]
fn no_test_is_written_that_has_nothing_to_check() {
    let project = Project::sample("hero-roster");
    mentions(
        &project.export("--format lua --option test -o lua/"),
        &["no rule to export", "name the scenario"],
    );
    assert_eq!(std::fs::read_dir(project.path("lua")).unwrap().count(), 1);
}

/// `N` is a number, `B` a condition and `L` a list, each written out by one of its forms.
fn formula(kind: char, depth: u32, state: &mut u64) -> String {
    let forms = match (kind, depth) {
        ('N', 0) => "a;b;c;a;b;1;3;0.1;30%;7%;100;2.5;0",
        ('B', 0) => "(a < b);(b >= c);(a == c)",
        ('L', 0) => "[a, b, c];[1, 2, 3];[0.1, 0.2, a]",
        ('N', _) => {
            "(N + N);(N - N);(N - N - N);(N * N);(N * N);(N / N);(-N);(N ^ 2);abs(N);sign(N);sqrt(abs(N));mod(N, N);min(N, N);\
            max(N, N, N);clamp(N, 0, 50);lerp(N, N, 30%);floor(N);ceil(N);round(N);trunc(N);round_up(N);floor(N, 1);ceil(N, 2);\
            round(N, 2);round(N, -1);trunc(N, 1);round_up(N, 1);if(B, N, N);ifs(B, N, B, N, N);sum(L);product(L);mean(L);median(L);\
            max(L, N);min(L);count(L);first(L, N);last(L, N);percentile(L, 30%);argmax(L);argmin(abs(x - N) for x in L);\
            first((x * 2 for x in L if x > N), 7);band(N, [-1e300, 1, 10], [N, 2, 3]);interpolate(N, [0, 3, 50], [1, N, 2]);\
            roll(1, 6);roll(3, 3);dice(\"2d6+1\");uniform(N, 9);pick(L);pick([1, N], [1, 3]);default(if(B, blank(), N), N);[a, N][2];\
            lucky(N);twice(N);first((lucky(x) + y for x in L for y in L if y > N), 0)"
        }
        ('B', _) => {
            "(N < N);(N <= N);(N > N);(N >= N);(N == N);(N != N);(B and B);(B or B);(not B);chance(30%);chance(N);\
            any(x > N for x in L);all(x < N for x in L);contains(L, N);if(B, B, B)"
        }
        _ => {
            "[N, N];[x * N for x in L];[x for x in L if x > N];[x + y for x in L for y in [1, N]];(1..clamp(floor(N), 0, 4));sort(L);\
            take(L, 2);drop(L, 1);append(L, N, L);unique(L);shuffle(L);sort_by(-x for x in L);[roll(1, 4) for x in L if chance(50%)];\
            [lucky(x) for x in L];[twice(x) for x in L]"
        }
    };
    *state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
    let forms: Vec<&str> = forms.split(';').collect();
    let form = forms[(*state >> 33) as usize % forms.len()];
    form.chars()
        .map(|it| if "NBL".contains(it) { formula(it, depth - 1, state) } else { it.to_string() })
        .collect()
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn random_formulas_have_parity_in_both_kinds_of_arithmetic() {
    for (arithmetic, mut state) in [("paper", 1), ("double", 2)] {
        let project = Project::empty();
        let rule = |at: usize| {
            let formula = formula(['N', 'N', 'N', 'B', 'L'][at % 5], 2 + at as u32 % 2, &mut state);
            format!("[[rules]]\nname = 'r{at}'\nparameters = ['a', 'b', 'c']\nformula = '{formula}'\n")
        };
        std::fs::create_dir(project.path("text")).unwrap();
        project.write("text/project.toml", format!("format = 2\narithmetic = '{arithmetic}'"));
        let called = "[[rules]]\nname = 'lucky'\nparameters = ['n']\nformula = 'n + roll(1, 9)'\n\
            [[rules]]\nname = 'twice'\nparameters = ['n']\nformula = 'n * 2'\n";
        project.write("text/rules.toml", (0..150).map(rule).collect::<String>() + called);
        assert_eq!(project.raw(&["pack", "text", "game.prumo", "--replace"]).status, 0);
        let warnings = project.has_parity();
        let mut left_out = warnings.lines().filter(|it| it.contains("is left out of the code"));
        assert!(
            left_out.clone().count() < 5
                && left_out.all(|it| it.ends_with("this takes one loop.") || it.ends_with("since it draws.")),
            "{warnings}"
        );
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn nested_loops_take_their_draws_in_turn() {
    let project = Project::empty();
    project.rule("die", "sides", "roll(1, sides)");
    let inner = "[die(10) for n in 1..2]";
    project.rule("two", "unused", &format!("[10 * tens + die(10) for tens in {inner}]"));
    project.rule("then", "least", &format!("100 * first((x for x in {inner} if x > least), 0) + die(10)"));
    project.rule("ever", "least", &format!("if(any(x > least for x in {inner}), 100, 0) + die(10)"));
    // This generator throws 1, 2, 3 and so on.
    let dice = "(function() local n = -1 return function() n = n + 1 return n / 10 + 0.05 end end)()";
    let calls = format!("table.concat(m.two(0, {dice}), ' '), m.then_(0, {dice}), m.ever(0, {dice})");
    assert_eq!(project.in_lua("two then ever", &calls), "12.0 34.0\t102.0\t102.0\n");
    assert!(!project.has_parity().contains("left out"));
    project.rule("best", "unused", &format!("argmax(die(x) for x in {inner})"));
    mentions(&project.refused(&["export", "best", "--format", "lua"]), &["a step of its own"]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn code_rounds_as_the_project_does() {
    let project = Project::empty();
    project.rule("net", "raw, share", "floor(raw * (1 - share))");
    assert_eq!(project.in_lua("net", "m.net(90, 0.3)"), "63.0\n");
    project.export("net --format lua --option test -o .");
    project.write("net.lua", project.text("net.lua").replace("round_down(raw", "math.floor(raw"));
    mentions(&project.tool("lua5.4", &["net_test.lua"]).unwrap_err(), &["and Prumo gives", "checks failed"]);
    project.ok(&["set", "project.arithmetic=double"]);
    assert_eq!(project.in_lua("net", "m.net(90, 0.3)"), "62.0\n");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn steps_comments_rows_curves_and_chance_come_along() {
    let project = Project::empty();
    project.import("kinds.csv", "id,hit,extra\nFire,2-4,\nIce,1d6,5\n");
    project.ok(&["add", "curve", "xp", "growth=2", "end_level=4"]);
    let formula = "# Before armour\nraw = roll(kinds[kind].hit) + default(kinds[kind].extra, 0)\ndamage = raw * unit.might\nreward = xp(unit.level)";
    project.rule("blow", "unit, kind", formula);
    // The lowest throw of each.
    let steps = |kind| format!("m.blow_steps({{might = 2, level = 3}}, '{kind}', function() return 0 end)");
    let calls = format!("{0}.damage, {0}.reward, {1}.damage", steps("Fire"), steps("Ice"));
    assert_eq!(project.in_lua("blow", &calls), "4.0\t400.0\t12.0\n");
    mentions(&project.text("rules.lua"), &["  -- Before armour\n  local raw = ", "---@field might number"]);
    project.export("xp --option rules --format lua -o curve.lua");
    let totals = "local m = dofile('curve_rules.lua') print(m.xp_total(4), m.xp_level_at(650))";
    assert_eq!(project.tool("lua5.4", &["-e", totals]).unwrap(), "700.0\t3.0\n");
    project.has_parity();
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn a_scenario_s_own_rule_is_exported_by_its_name() {
    let project = Project::empty();
    project.import("units.csv", "id,atk,def\nrat,1,1\n");
    project.ok(&["add", "scenario", "duel", "hit=max(1, attacker.atk - defender.def)"]);
    assert_eq!(project.in_lua("duel", "m.duel_hit({atk = 9.0}, {def = 2})"), "7.0\n");

    project.import("ills.csv", "id,duration,tick\nburn,2,3\nbleed,2,5\n");
    let hit = "duel.hit=damage = attacker.atk\neffects = if(damage > 5, ills.bleed, [])";
    project.ok(&["set", "duel.effects=ills", hit, "duel.pulse=effect.tick * stacks"]);
    let (blow, ill) = ("({atk = 9.0}, {})", "m.duel_hit_steps({atk = 9.0}, {}).effects[1]");
    let calls = format!("m.duel_hit{blow}, {ill}.key, m.duel_pulse({{}}, {{}}, {ill}, 2)");
    assert_eq!(project.in_lua("duel", &calls), "9.0\tbleed\t10.0\n");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn a_row_that_comes_along_has_what_rules_read_of_a_parameter() {
    let project = Project::empty();
    project.import("units.csv", "id,armor,resists\nmage,5,0.5\norc,10,\n");
    project.rule("harm", "unit", "(100 - unit.armor) * (1 - default(unit.resists, 0))");
    project.rule("total", "times", "sum(it.armor * times for it in units)");
    let calls = "m.harm(m.units_by_key.mage), m.harm(m.units_by_key.orc)";
    assert_eq!(project.in_lua("harm total", calls), "47.5\t90.0\n");
    project.has_parity();
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn what_code_cannot_hold_is_refused_with_its_place() {
    let project = Project::empty();
    for (name, formula, words) in [
        ("label", "upper(x)", "at upper(x): Code has no upper"),
        ("either", "if(x > 0, 1, \"none\")", "a number in one place and text in another"),
        ("mean_hit", "1 + expected(roll(1, x))", "at expected(roll(1, x))"),
    ] {
        project.rule(name, "x", formula);
        mentions(&project.refused(&["export", name, "--format", "unity"]), &[name, words]);
    }
    project.rule("fixed_hit", "x", "x * expected(roll(1, 6))");
    assert_eq!(project.in_lua("fixed_hit", "m.fixed_hit(2)"), "7.0\n");
    mentions(&project.refused(&["export", "label", "--format", "csv"]), &["label is a rule"]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn hostile_names_and_text_stay_names_and_text() {
    let project = hostile();
    let formula = "# */ ]] \" \\\n`if` = end + units[\"big orc\"].`max hp`\nmath = floor(`if`)\nif(rules == \"$1 \"\" \\\", math, units.None.speed)";
    project.rule("function", "end, rules", formula);
    project.rule("add", "noise", "noise + 1");
    project.has_parity();
    assert_eq!(project.in_lua("add function", "m.add(1), m.function_(2, '$1 \" \\\\')"), "2.0\t2.0\n");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs what scripts/test installs")]
fn lua_reads_a_field_by_its_own_name_and_transliterates_a_function() {
    let project = Project::empty();
    project.rule("урон", "força", "default(força.życie, 0) * 2 + força.end");
    assert_eq!(project.in_lua("урон", "m.uron({ ['życie'] = 5, ['end'] = 1 })"), "11.0\n");
    project.import("units.csv", "id,życie,end\norc,5,1\n");
    project.has_parity();
}
