use prumo_formula::{TokenClass, highlight, offers, rename_words};

use crate::world::{Game, IN_ROW};

/// The names offered at the `|`, and the word that they would replace the start of.
fn offered(text: &str) -> (Vec<String>, String) {
    let (cursor, text) = (text.find('|').unwrap(), text.replace('|', ""));
    let found = offers(&text, cursor, IN_ROW, &Game::new());
    (found.offers.into_iter().map(|offer| offer.name).collect(), text[found.from..cursor].to_owned())
}

#[test]
fn unfinished_text_is_coloured() {
    use TokenClass::*;
    let text = "if(poção > 5% and \"a\" # why\n\"open";
    let found: Vec<_> =
        highlight(text).into_iter().map(|(span, class)| (&text[span.range()], class)).collect();
    let wanted = [
        ("if", Function),
        ("(", Operator),
        ("poção", Name),
        (">", Operator),
        ("5", Number),
        ("%", Number),
        ("and", Keyword),
        ("\"a\"", Text),
        ("# why", Comment),
    ];
    assert_eq!(found, wanted);
}

#[test]
fn a_dot_offers_what_its_owner_has() {
    for text in ["monsters.|", "max(1, monsters.wo|", "a = [monsters.|\nb = )"] {
        assert_eq!(offered(text).0, ["wolf", "bear", "ghoul"], "{text}");
    }
    for text in [
        "monsters.wolf.|",
        "this.h|",
        "sum(m.| for m in monsters)",
        "sum(1 for m in monsters if m.|",
        "prev(h|, 0)",
    ] {
        assert_eq!(offered(text).0, ["hp", "crit", "kind"], "{text}");
    }
    assert_eq!(offered("1 + xp.ba|"), (vec!["at".to_owned(), "base".to_owned()], "ba".to_owned()));
}

#[test]
fn a_word_offers_all_that_is_in_sight() {
    let (names, word) = offered("before = 1\nhere = po|\nafter = 2");
    let has = |name: &str| names.iter().any(|it| it == name);
    assert_eq!(word, "po");
    assert!(["before", "hp", "poção", "monsters", "floor"].into_iter().all(has));
    assert!(!has("here") && !has("after"));
}

#[test]
fn text_numbers_and_comments_offer_nothing() {
    for text in ["\"mon|", "\"mon|\"", "1 # mon|", "12|", "crit_damage.|"] {
        assert!(offered(text).0.is_empty(), "{text}");
    }
}

#[test]
fn words_are_renamed_by_how_they_are_called() {
    let renamed = rename_words("log(max(1, 2)) + log(8, 2) + a.log(1) + log # log(1)", |word, arguments| {
        (word == "log" && arguments == Some(1)).then(|| "ln".to_owned())
    });
    assert_eq!(renamed, "ln(max(1, 2)) + log(8, 2) + a.log(1) + log # log(1)");
}
