//! Formulas from the grammar, with any value in any place, and the manual's examples with damage.

use prumo_engines::examples;
use prumo_formula::{Value, Workspace, functions, highlight};
use prumo_sim::Simulator;

use crate::mutation::Dice;
use crate::{fuzz, game};

#[rustfmt::skip]
const LEAVES: [&str; 26] = [
    "3", "25%", "100%", "true", "\"rat\"", "\"2d6+1\"", "\"1-3\"", "\"\"", "[]", "[1, 2]", "[50%, 100%]", "[[1], [0.5, 1]]", "(1..3)", "units", "units.rat",
    "units.hero.xp", "xp", "scale", "kinds.a.own", "kinds.a.parts", "kinds.a.hit", "kinds.b.grows", "kinds.a.rank", "this", "hp", "attack",
];

#[rustfmt::skip]
const FORMS: [&str; 22] = [
    "(§ + §)", "(§ - §)", "(§ * §)", "(§ / §)", "(§ ^ §)", "-§", "(§ == §)", "(§ < §)", "(§ and §)", "(not §)", "(§)[§]", "(§).hp", "(§).max", "(§).at(§)",
    "[§, §]", "[§ for hp in §]", "[§ for hp in § if §]", "if(§ > §, §, §)", "expected(§)", "strike(§, §)", "xp.level_at(§)", "xp.days_to(§)",
];

fn formula(dice: &mut Dice, leaves: &[&str], depth: usize) -> String {
    let form = match dice.below(if depth == 0 { 2 } else { 6 }) {
        0 => return dice.number().to_owned(),
        1 => return (*dice.pick(leaves)).to_owned(),
        2 | 3 => (*dice.pick(&FORMS)).to_owned(),
        _ => {
            let function = *dice.pick(&functions().collect::<Vec<_>>());
            let count =
                function.parameters.split(',').filter(|it| !it.ends_with('?') || dice.below(2) == 0).count();
            format!("{}({})", function.name, vec!["§"; count].join(", "))
        }
    };
    let mut pieces = form.split('§');
    let first = pieces.next().unwrap().to_owned();
    pieces.fold(first, |text, piece| text + &formula(dice, leaves, depth - 1) + piece)
}

#[test]
fn any_formula_gives_a_value_or_an_error_and_explain_agrees() {
    let game = game();
    let units = game.table(game.named("units").unwrap().id()).unwrap();
    let row = game.formula_row(units, units.row_at(1).unwrap());
    let written: Vec<String> =
        functions().map(|it| it.example().formula.replace("monsters", "units")).collect();
    fuzz("formulas", 6000, |dice| {
        let text = match dice.below(4) {
            0 => {
                let example = dice.pick(&written);
                dice.text(example)
            }
            1 => format!("hp = {}\n{}", formula(dice, &LEAVES, 1), formula(dice, &LEAVES, 2)),
            _ => formula(dice, &LEAVES, 3),
        };
        dice.tell(&text);
        assert!(highlight(&text).iter().all(|(span, _)| text.get(span.range()).is_some()));
        game.offers_at(Some(units.id), &text, dice.below(text.len() + 1));
        let Ok(program) = game.compile(Some(units.id), &text).program else { return false };
        let outcome = program.run(&game, row, &[], &mut Workspace::allowing(100_000));
        match &outcome {
            Ok(Value::Number(number)) => assert!(number.is_finite()),
            Ok(other) => drop(other.words(&game)),
            Err(error) if error.is_out_of_work() => return false,
            Err(error) => assert!(!error.to_string().is_empty()),
        }
        // On a small budget, an error goes without its suggestion.
        assert_eq!(
            program.trace(&game, row, &[]).value.map_err(|it| it.span()),
            outcome.clone().map_err(|it| it.span())
        );
        outcome.is_ok()
    });
}

#[test]
fn any_rule_gives_a_result_or_an_error() {
    let game = Simulator::default().attach(&game());
    let examples: Vec<_> = examples::all().filter(|it| !it.reading.is_empty()).collect();
    fuzz("rules", 250, |dice| {
        let example = dice.pick(&examples);
        let words = example
            .formula
            .split([' ', '(', ')', ',', '-', '\n'])
            .filter(|it| it.starts_with(char::is_alphanumeric));
        let leaves: Vec<&str> = words.chain(["chance(50%)", "roll(1, 3)", "2"]).collect();
        let (old, depth) = (*dice.pick(&leaves[..leaves.len() - 3]), dice.below(3));
        let rule =
            format!("{}={}", example.place, example.formula.replacen(old, &formula(dice, &leaves, depth), 1));
        dice.tell(&rule);
        let mut draft = game.draft();
        let brief = ["trip.give_up_hours=0.1", "trip.horizon=3", "duel.time_limit=30", &rule];
        for (reference, value) in example.given.iter().chain(&brief).map(|it| it.split_once('=').unwrap()) {
            let slot = draft.content().slot(reference).unwrap();
            draft.enter(slot.id, &slot.field, value, prumo_model::Typing::Script).unwrap();
        }
        let outcome = draft.finish().project.evaluate(example.reading);
        assert!(outcome.as_ref().ok().and_then(Value::number).is_none_or(f64::is_finite));
        outcome.is_ok()
    });
}
