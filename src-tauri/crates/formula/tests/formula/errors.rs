use crate::world::Game;

/// Each case is a formula, the part that is marked, and words of the message.
#[track_caller]
fn refuses(cases: &[(&str, &str, &str)]) {
    let game = Game::new().with_rule("half", &["x"], "x / 2");
    for (text, marked, words) in cases {
        let error = game.run(text).expect_err(text);
        assert!(error.to_string().contains(words), "{text}: {error}");
        assert_eq!(&text[error.span().unwrap().range()], *marked, "{text}: {error}");
    }
}

#[test]
fn mistakes_of_syntax() {
    refuses(&[
        (" # nothing", "", "The formula is empty."),
        ("min(1, 2", "(", "The closing ) is missing."),
        ("if(\nkind = 2, 1, 0)", "(", "missing before the next step. If that line is a comparison, write =="),
        ("[1, 2)", "[", "The closing ] is missing."),
        ("1 + \"abc", "\"abc", "The closing \" is missing."),
        ("1 +", "", "Expected a value, but the line ends here."),
        ("1 + * 2", "*", "Expected a value, but found *."),
        ("1)", ")", "Expected an operator, but found )."),
        ("[x for x of y]", "of", "Expected the word in"),
        ("2 hp", "hp", "An operator is missing"),
        ("3d12 + 1", "d12", "To throw dice"),
        ("7 % 2", "%", "write mod(a, b)"),
        ("2 ** 3", "**", "Write ^"),
        ("1 < 2 < 3", "<", "cannot be chained"),
        ("1\n2", "1", "Only the last line can be the result."),
        ("a = 1\nA = 2", "A", "already a step called A"),
        ("true && true", "&", "Write and"),
        ("'a'", "'", "straight double quotes"),
        ("1,5", ",", "decimal point"),
        ("MAX(1,5; 2)", ",", "decimal point"),
    ]);
}

#[test]
fn mistakes_of_naming() {
    refuses(&[
        ("count(x > 1 for x in 1..3)", "x > 1", "count takes its condition last"),
        ("zzz + 1", "zzz", "Unknown name zzz."),
        ("monsters.hp", "hp", "hp is a column, and needs a row."),
        ("goal", "goal", "goal is a target, which formulas cannot read."),
        ("half + 1", "half", "half needs brackets"),
        ("floor", "floor", "floor needs brackets"),
        ("crit_damage(2)", "crit_damage", "takes no brackets"),
        ("half(1, 2)", "half(1, 2)", "takes 1 argument, not 2."),
        ("round()", "round()", "round(x, decimals?) takes 1 to 2 arguments, not 0."),
        ("if(true, 1)", "if(true, 1)", "takes 3 arguments, not 2."),
        ("ifs(true, 1, false, 2)", "ifs(true, 1, false, 2)", "needs a last value"),
        ("log(100)", "log(100)", "Write ln(x) or log(x, 10)."),
        ("this", "this", "only in a table's column"),
        ("prev(hp, 0)", "prev", "only in a table's column"),
        ("VLOOKUP(a, b, 2)", "VLOOKUP", "table[key].column"),
        ("=SUMIF($A$1:$A$9; \">5\")", "SUMIF", "sum(r.column for r in table if …)"),
        ("SUM(A1:A9)", ":", "Cells are read by name"),
    ]);
}

#[test]
fn values_that_cannot_be() {
    refuses(&[
        ("1 / (2 - 2)", "2 - 2", "Division by zero."),
        ("mod(1, 0)", "mod(1, 0)", "Division by zero."),
        ("0^-1", "0^-1", "Division by zero."),
        ("1 / 10^400", "10^400", "Overflow"),
        ("1e999", "1e999", "Overflow"),
        ("1e308 * 10 * 0", "1e308 * 10 * 0", "Overflow"),
        ("product(1..200)", "product(1..200)", "Overflow"),
        ("sqrt(-1)", "sqrt(-1)", "sqrt needs a number of 0 or more, but was given -1."),
        ("ln(0)", "ln(0)", "above 0"),
        ("log(5, 1)", "log(5, 1)", "other than 1"),
        ("(-8)^0.5", "(-8)^0.5", "a whole exponent"),
        ("round(1, 0.5)", "round(1, 0.5)", "a whole number of decimals"),
        ("clamp(1, 5, 0)", "clamp(1, 5, 0)", "not under the low one"),
        ("monsters.ghoul.crit * 2", "monsters.ghoul.crit", "monsters.ghoul.crit is blank"),
        ("sum(m.crit for m in monsters)", "m.crit", "monsters.ghoul.crit is blank"),
        ("1 + \"2\"", "\"2\"", "Expected a number, but this is the text \"2\"."),
        ("if(1, 2, 3)", "1", "Expected a condition"),
        ("1 == \"1\"", "1 == \"1\"", "compares a number with text"),
        ("max([])", "max([])", "max was given no items."),
        ("stdev([1])", "stdev([1])", "2 numbers or more"),
        ("first([])", "first([])", "Nothing matches."),
        ("[1, 2][3]", "3", "from 1 to its length"),
        ("band(0, [1], [2])", "band(0, [1], [2])", "not under the first start"),
        ("band(1, [2, 1], [1, 2])", "band(1, [2, 1], [1, 2])", "rising order"),
        ("[x for x in 5]", "5", "a range such as 1..10"),
        ("monsters[concat(\"wol\")]", "concat(\"wol\")", "monsters has no row wol. Did you mean wolf?"),
    ]);
}

#[test]
fn a_suggestion_mends_the_formula() {
    let game = Game::new();
    for (text, mended) in [
        ("flor(2.5)", "floor(2.5)"),
        ("1 + crit_damge", "1 + crit_damage"),
        ("pocão", "poção"),
        ("max_level", "`max level`"),
        ("monsters.wlof.hp", "monsters.wolf.hp"),
        ("monsters[\"wlof\"].hp", "monsters[\"wolf\"].hp"),
        ("monsters.wolf.crt", "monsters.wolf.crit"),
        ("xp.bse", "xp.base"),
        ("total = 1\ntotl", "total = 1\ntotal"),
    ] {
        let (error, mut text) = (game.run(text).unwrap_err(), text.to_owned());
        text.replace_range(error.span().unwrap().range(), error.suggestion().unwrap());
        assert_eq!(text, mended);
    }
}

#[test]
fn an_error_in_a_rule_names_the_rule_and_the_step() {
    let game =
        Game::new().with_rule("share", &["n"], "part = 1 / n\npart").with_rule("outer", &[], "share(0)");
    let error = game.run("1 + outer()").unwrap_err();
    assert_eq!(error.to_string(), "In the step part of the rule share: Division by zero.");
    assert_eq!(error.span().unwrap().range(), 4..11);
    let (text, span) = error.excerpt().unwrap();
    assert_eq!((text, span.range()), ("part = 1 / n\npart", 11..12));
}
