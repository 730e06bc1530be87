use prumo_formula::{Pin, Scope, relink};

use crate::world::{Game, IN_ROW, MONSTERS};

const COLUMNS: Scope = Scope::Columns(MONSTERS);

fn relinked(game: &Game, text: &str, pins: &[(Scope, &str, &str)]) -> String {
    let pin = |&(scope, written, current): &(Scope, &str, &str)| Pin {
        scope,
        written: written.into(),
        current: current.into(),
    };
    relink(text, IN_ROW, game, &pins.iter().map(pin).collect::<Vec<_>>())
}

#[test]
fn renames_keep_the_rest_of_the_text() {
    let mut game = Game::new();
    (game.table, game.keys[0], game.columns[0]) = ("foes", "dire wolf", "if");
    let pins = [
        (Scope::Project, "monsters", "foes"),
        (Scope::Rows(MONSTERS), "wolf", "dire wolf"),
        (COLUMNS, "hp", "if"),
    ];
    assert_eq!(
        relinked(&game, "monsters.wolf.hp+ monsters[\"wolf\"][\"hp\"] * HP + typo # hp", &pins),
        "foes.`dire wolf`.if+ foes[\"dire wolf\"][\"if\"] * `if` + typo # hp"
    );
}

#[test]
fn two_names_can_swap() {
    let pins = [(COLUMNS, "hp", "crit"), (COLUMNS, "crit", "hp")];
    assert_eq!(relinked(&Game::new(), "hp / crit", &pins), "crit / hp");
}

#[test]
fn a_name_that_would_be_hidden_is_qualified() {
    let game = Game::new().constant("hp", 1.0);
    let pins = [(Scope::Project, "bonus", "hp"), (COLUMNS, "hp", "hp")];
    assert_eq!(relinked(&game, "bonus + hp", &pins), "project.hp + hp");
    assert_eq!(relinked(&game, "hp + 1", &[(Scope::Project, "hp", "hp")]), "project.hp + 1");
    let pins = [(COLUMNS, "life", "hp")];
    assert_eq!(relinked(&game, "hp = life\nhp + life", &pins), "hp = hp\nhp + this.hp");
    assert_eq!(relinked(&game, "sum(life for hp in 1..2)", &pins), "sum(this.hp for hp in 1..2)");
}

#[test]
fn a_built_in_outlives_a_new_name() {
    let game = Game::new().with_rule("max", &[], "1").constant("pi", 3.0);
    let text = relinked(&game, "max(pi, 2)", &[]);
    assert_eq!(text, "builtin.max(builtin.pi, 2)");
    game.gives(&[(&format!("round({text}, 2)"), "3.14")]);
}
