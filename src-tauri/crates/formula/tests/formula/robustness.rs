use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use prumo_formula::{Row, Value, compile, highlight, name, offers, relink, rename_words};

use crate::world::{Game, IN_ROW, MONSTERS};

const PIECES: &str = "( ) [ ] , ; . .. + - * / ^ % = == < \n \" ` # 0 1 .5 1e308 x hp crit monsters wolf xp this \
    project builtin if for in and not true sum( max( if( prev( first( é";

fn soup() -> impl Strategy<Value = String> {
    let piece = (prop::sample::select(PIECES.split(' ').collect::<Vec<_>>()), prop::bool::ANY);
    let spaced = |(piece, space): (&str, bool)| format!("{piece}{}", if space { " " } else { "" });
    prop::collection::vec(piece.prop_map(spaced), 0..10).prop_map(|pieces| pieces.concat())
}

/// Formulas that parse, with any value in any place.
fn well_formed() -> impl Strategy<Value = String> {
    let leaves = [
        "0",
        "-1",
        "2.5",
        "1e308",
        "\"wolf\"",
        "true",
        "[]",
        "[1, 2]",
        "hp",
        "monsters.ghoul.crit",
        "this",
        "monsters",
        "xp",
    ];
    let functions: Vec<&str> = prumo_formula::functions().map(|function| function.name).collect();
    prop::sample::select(leaves.to_vec()).prop_map(str::to_owned).prop_recursive(3, 12, 3, move |inner| {
        let shapes = [
            "A + B",
            "A / B",
            "A ^ B",
            "A == B",
            "(A)[B]",
            "(A).hp",
            "(A).at(B)",
            "[A for x in B]",
            "[A, B]",
        ];
        prop_oneof![
            (prop::sample::select(shapes.to_vec()), inner.clone(), inner.clone())
                .prop_map(|(shape, a, b)| format!("({})", shape.replace('A', &a).replace('B', &b))),
            (prop::sample::select(functions.clone()), prop::collection::vec(inner, 1..4))
                .prop_map(|(function, arguments)| format!("{function}({})", arguments.join(", "))),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 6000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_a_value_or_an_error(text in prop_oneof![soup(), well_formed(), any::<String>()], cursor in 0..30usize) {
        // A range up to 1e308 is sound, but takes the whole budget to say so.
        let text = if text.contains("..") { text.replace("e308", "") } else { text };
        let game = Game::new();
        let outcome = game.run_in_row(1, &text);
        match &outcome {
            Ok(Value::Number(number)) => prop_assert!(number.is_finite()),
            Ok(_) => {}
            Err(error) => prop_assert!(text.get(error.span().unwrap().range()).is_some()),
        }
        if let Ok(program) = compile(&text, IN_ROW, &game).program {
            prop_assert_eq!(program.trace(&game, Some(Row { table: MONSTERS, slot: 1 }), &[]).value, outcome);
        }
        prop_assert!(highlight(&text).iter().all(|(span, _)| text.get(span.range()).is_some()));
        prop_assert_eq!(&relink(&text, IN_ROW, &game, &[]), &text);
        prop_assert_eq!(&rename_words(&text, |_, _| None), &text);
        offers(&text, cursor, IN_ROW, &game);
        name::path(&text);
    }
}
