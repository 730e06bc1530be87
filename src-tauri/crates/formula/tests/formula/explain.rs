use prumo_formula::{Context, Trace, TraceSource, compile};

use crate::world::Game;

fn trace(game: &Game, text: &str) -> Trace {
    compile(text, Context::default(), game).program.unwrap().trace(game, None, &[])
}

/// `text = value {parts}`
fn outline(game: &Game, line: &Trace) -> String {
    let parts: Vec<String> = line.parts.iter().map(|part| outline(game, part)).collect();
    let parts = if parts.is_empty() { String::new() } else { format!(" {{{}}}", parts.join("; ")) };
    format!("{} = {}{parts}", line.text, game.show(line.value.clone()))
}

#[test]
fn each_part_has_its_value() {
    let game = Game::new().with_rule("half", &["x"], "part = x / 2\npart");
    for (text, wanted) in [
        ("(1 + 2) * crit_damage", "4.5 {1 + 2 = 3; crit_damage = 1.5}"),
        ("if(1 < 2, xp(2), xp(3))", "200 {1 < 2 = true; xp(2) = 200}"),
        ("sum(m.hp for m in monsters if m.hp > 50)", "195 {m.hp = 120; m.hp = 75}"),
        ("half(8)", "4 {part = 4 {x = 8}; part = 4}"),
        ("2 * 3 + 1 / 0", "Division by zero. {2 * 3 = 6; 1 / 0 = Division by zero.}"),
    ] {
        assert_eq!(outline(&game, &trace(&game, text)), format!("{text} = {wanted}"));
    }
}

#[test]
fn a_step_shows_its_formula_and_its_source() {
    let whole = trace(&Game::new(), "life = monsters.bear.hp\nlife * 2");
    let step = &whole.parts[0];
    assert_eq!((step.text.as_str(), step.formula.as_deref()), ("life", Some("monsters.bear.hp")));
    assert!(matches!(step.source, Some(TraceSource::Spot(spot)) if spot.index == 1));
}

#[test]
fn a_long_sum_is_cut_short_but_steps_are_not() {
    let game = Game::new();
    let sum = trace(&game, "sum(x * 2 for x in 1..1000)");
    assert_eq!((sum.parts.len(), sum.omitted, game.show(sum.value)), (30, 970, "1001000".to_owned()));
    let steps: String = (0..80).map(|n| format!("s{n} = sum(x * 2 for x in 1..50)\n")).collect();
    assert_eq!(trace(&game, &steps).parts.iter().filter(|part| part.formula.is_some()).count(), 80);
}
