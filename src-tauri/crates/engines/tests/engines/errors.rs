//! An engine's error names the innermost field at fault as data.

use prumo_model::Slot;

use crate::game::{Game, game};

fn duel() -> Game {
    game(
        &["units\nid | hp | attack\nhero | 10 | 2\nrat | 5 | 1"],
        "allies = 'units.hero'\nenemies = 'units.rat'\nhit = 'attacker.attack'",
    )
}

#[track_caller]
fn blames(game: &Game, reference: &str, began_in_a_cell: bool) {
    let error = game.0.evaluate("s.win_rate").unwrap_err();
    assert_eq!(Slot::at_fault(&error), game.0.slot(reference).ok(), "{error}");
    assert_eq!(error.has_origin(), began_in_a_cell, "{error}");
}

#[test]
fn the_field_at_fault_is_the_innermost() {
    blames(&duel().with(&["s.hit=1 / (defender.hp - 5)"]), "s.hit", false);
    blames(&duel().with(&["s.enemies=[]"]), "s.enemies", false);
    blames(&duel().with(&["units.rat.hp=0"]), "units.rat.hp", false);
    blames(&duel().with(&["units.rat.attack==1 / 0"]), "units.rat.attack", true);
}

#[test]
fn text_that_looks_like_a_place_is_not_taken_for_one() {
    blames(&duel().with(&["s.hit=\"see units.rat.hp, then\""]), "s.hit", false);
}
