use prumo_formula::{Context, Workspace, compile, limits};

use crate::world::{Game, gives};

const TOO_DEEP: &str = "This is nested more than 256 deep.";
const TOO_MUCH: &str = "This takes more than 250 million steps of work, and was stopped. Shorten its ranges.";

fn on_a_small_stack(test: fn()) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

fn nest(open: &str, core: &str, close: &str, depth: usize) -> String {
    format!("{}{core}{}", open.repeat(depth), close.repeat(depth))
}

#[test]
fn nesting_stops_at_256() {
    on_a_small_stack(|| {
        let game = Game::new();
        for (open, core, close, wanted) in [
            ("(", "1", ")", "1"),
            ("abs(", "1", ")", "1"),
            ("-", "1", "", "1"),
            ("1^", "1", "", "1"),
            ("not ", "true", "", "true"),
            ("1 + 1 * (", "1", ")", "257"),
            ("sum(", "1", " for x in 1..1)", "1"),
            ("if(false or true and 0 < 0 + 1 * ", "1", ", 1, 0)", "1"),
        ] {
            let deepest = nest(open, core, close, 256);
            game.gives(&[(&deepest, wanted)]);
            let program = compile(&deepest, Context::default(), &game).program.unwrap();
            assert_eq!(game.show(program.trace(&game, None, &[]).value), wanted);
            game.gives(&[
                (&nest(open, core, close, 257), TOO_DEEP),
                (&nest(open, core, close, 20_000), TOO_DEEP),
            ]);
        }
    });
}

#[test]
fn what_grows_around_a_bracket_counts_as_nesting() {
    on_a_small_stack(|| {
        let dots = nest("(", "1", &format!("){}", ".a".repeat(120)), 120);
        let loops = nest("sum(", "1", &format!("{})", " for x in 1..1".repeat(120)), 120);
        gives(&[(&dots, TOO_DEEP), (&loops, TOO_DEEP)]);
    });
}

#[test]
fn long_is_not_deep() {
    on_a_small_stack(|| {
        let steps: String = (1..30_000).map(|n| format!("s{n} = s{} + s0\n", n - 1)).collect();
        gives(&[
            (&["1"; 100_000].join("+"), "100000"),
            (&["true"; 10_000].join(" and "), "true"),
            (&["monsters.wolf.hp"; 1000].join("+"), "40000"),
            (&format!("s0 = 1\n{steps}"), "30000"),
        ]);
    });
}

#[test]
fn rules_call_one_another_256_deep() {
    on_a_small_stack(|| {
        let deep_body = nest("abs(", "heavy(n - 1)", ")", 200);
        let game = Game::new().with_rule("down", &["n"], "if(n == 1, 1, 1 + down(n - 1))").with_rule(
            "heavy",
            &["n"],
            &format!("if(n == 1, 1, {deep_body})"),
        );
        game.gives(&[("down(256)", "256"), ("heavy(256)", "1")]);
        assert!(game.run("down(257)").unwrap_err().to_string().contains("down may be in a cycle"));
    });
}

#[test]
fn runaway_work_is_stopped() {
    let game = Game::new().with_rule("fork", &["n"], "if(n == 0, 1, fork(n - 1) + fork(n - 1))");
    game.gives(&[("sum(sum(x * y for y in 1..1e9) for x in 1..1e9)", TOO_MUCH)]);
    assert!(game.run("fork(100)").unwrap_err().to_string().ends_with(TOO_MUCH));
}

#[test]
fn runs_that_share_a_workspace_share_its_budget() {
    let game = Game::new();
    let text = format!("if(true, 1, {})", ["1"; 100_000].join("+"));
    let program = compile(&text, Context::default(), &game).program.unwrap();
    let mut workspace = Workspace::default();
    let runs = (0..10_000).take_while(|_| program.run(&game, None, &[], &mut workspace).is_ok()).count();
    assert_eq!(runs, 2499);
}

#[test]
fn lists_and_text_cannot_grow_without_end() {
    let refusal = |first: &str, next: &str, count: usize| {
        let steps: String =
            (1..count).map(|n| format!("s{n} = {}\n", next.replace('@', &format!("s{}", n - 1)))).collect();
        Game::new().run(&format!("s0 = {first}\n{steps}")).map(drop).unwrap_err().to_string()
    };
    assert!(refusal("1..1e9", "", 1).ends_with("A list is limited to 5000000 items."));
    assert!(refusal("[1]", "[@, @]", 60).ends_with("A list is limited to 5000000 items."));
    assert!(refusal("[1]", "[@]", 300).ends_with(TOO_DEEP));
    assert!(refusal("\"ab\"", "concat(@, @)", 60).ends_with("Text is limited to 1000000 bytes."));
    gives(&[(&"1".repeat(limits::TEXT_BYTES + 1), "Text is limited to 1000000 bytes.")]);
}

#[test]
fn reading_long_text_as_a_range_is_work() {
    let long = format!("\"1-{}2\"", " ".repeat(100_000));
    for reading in ["t.max", "expected(roll(t))"] {
        let program =
            compile(&format!("t = {long}\n{reading}"), Context::default(), &Game::new()).program.unwrap();
        let run = |work| program.run(&Game::new(), None, &[], &mut Workspace::allowing(work));
        assert!(run(300_000).is_ok() && run(100_000).unwrap_err().is_out_of_work(), "{reading}");
    }
}

#[test]
fn dice_and_pity_are_limited() {
    gives(&[
        (
            r#"expected(dice("1d1000002"))"#,
            "dice needs at most 1,000,000 different totals, but was given 1000001.",
        ),
        ("pity(0, 1e-6)", "pity needs a sure success within 100,000 tries, but was given 1000001."),
    ]);
}
