use prumo_formula::{Context, compile};

use crate::world::{Game, gives};

#[test]
fn literals() {
    gives(&[
        ("12", "12"),
        ("1.5", "1.5"),
        (".5", "0.5"),
        ("5.", "5"),
        ("1e6", "1000000"),
        (".5E+1", "5"),
        ("25e-2", "0.25"),
        ("15%", "0.15"),
        ("1e2%", "1"),
        (r#""say ""hi"" # now""#, r#"say "hi" # now"#),
        ("true", "true"),
        (r#"[1, "a", [false], ]"#, r#"[1, "a", [false]]"#),
        ("[]", "[]"),
        ("-0", "0"),
        ("0 * -1", "0"),
    ]);
}

#[test]
fn operators_bind_as_in_mathematics() {
    gives(&[
        ("1 + 2 * 3", "7"),
        ("(1 + 2) * 3", "9"),
        ("10 - 3 - 2", "5"),
        ("24 / 4 / 2", "3"),
        ("24 / 4 * 2", "12"),
        ("2^3^2", "512"),
        ("-2^2", "-4"),
        ("(-2)^2", "4"),
        ("2^-1", "0.5"),
        ("2 * 3^2", "18"),
        ("(-2)^3", "-8"),
        ("2 - -3", "5"),
        ("+-+2", "-2"),
        ("15% * 200", "30"),
        ("50%-1", "-0.5"),
        ("1 + 1..2 + 2", "[2, 3, 4]"),
        ("1..3 == [1, 2, 3]", "true"),
        ("not 1 > 2", "true"),
        ("not false and false", "false"),
        ("true or false and false", "true"),
        ("not not true", "true"),
    ]);
}

#[test]
fn comparisons() {
    for (sign, wanted) in [
        ("==", "[false, true, false]"),
        ("!=", "[true, false, true]"),
        ("<", "[true, false, false]"),
        ("<=", "[true, true, false]"),
        (">", "[false, false, true]"),
        (">=", "[false, true, true]"),
    ] {
        gives(&[(&format!("[x {sign} 2 for x in 1..3]"), wanted)]);
    }
    gives(&[
        (r#""a" == "A""#, "false"),
        ("[1, 2] == [1]", "false"),
        (r#"monsters.wolf == "Wolf""#, "true"),
        ("monsters.wolf == monsters.bear", "false"),
        (r#"monsters.ghoul.crit == "x""#, "false"),
    ]);
}

#[test]
fn only_what_is_needed_is_computed() {
    gives(&[
        ("if(true, 1, 1 / 0)", "1"),
        ("if(false, 1 / 0, 2)", "2"),
        ("ifs(false, 1 / 0, true, 2, 1 / 0 > 0, 3, 4)", "2"),
        ("false and 1 / 0 > 0", "false"),
        ("true or 1 / 0 > 0", "true"),
        ("default(1, 1 / 0)", "1"),
        ("first(x for x in 1..1e15 if x > 2)", "3"),
        ("any(x > 2 for x in 1..1e15)", "true"),
    ]);
}

#[test]
fn spreadsheet_habits() {
    gives(&[
        ("=IF(2 <> 3; MAX(1; 2); 0)", "2"),
        ("if(2 = 2, 5, 6)", "5"),
        ("=crit_damage = 1.5", "true"),
        ("AND(TRUE, 1 < 2, NOT(False))", "true"),
        ("Or(false; false)", "false"),
        ("PI() > 3", "true"),
        ("max(1,5)", "5"),
        ("6 × 2 ÷ 4 − 1", "2"),
        ("1 ≤ 2 and 2 ≥ 2 and 1 ≠ 2", "true"),
        ("a = 1\nAND(a > 0, a > 5)", "false"),
    ]);
}

#[test]
fn a_sign_before_a_power_warns() {
    let warnings = |text| compile(text, Context::default(), &Game::new()).warnings;
    let [warning] = &warnings("1 + -2^2")[..] else { panic!("one warning") };
    assert_eq!((warning.span.range(), warning.replacement.as_deref()), (4..8, Some("-(2^2)")));
    for quiet in ["-(2^2)", "(-2)^2", "1 - 2^2", "2^-2", "-(1 + 2)", "-2 * 3"] {
        assert_eq!(warnings(quiet), [], "{quiet}");
    }
}

#[test]
fn steps_and_comments() {
    gives(&[
        ("a = 2 # two\n\n# a line of its own\nb = a * 3\na + b\n", "8"),
        ("a = 2\r\nb = a + 1\r\n", "3"),
        ("A = 2\na * 2", "4"),
        ("crit_damage = crit_damage * 2\ncrit_damage", "3"),
        ("same = 1 = 1\nsame", "true"),
        ("unused = 1 / 0\n5", "In the step unused: Division by zero."),
    ]);
}

#[test]
fn lines_carry_on_while_unfinished() {
    gives(&[
        ("1 +\n2", "3"),
        ("1\n+ 2 # more\n* 3", "7"),
        ("a =\n5\na", "5"),
        ("max(\n1,\n2\n)", "2"),
        ("true\nand (false or true)", "true"),
        ("a = 5 -\n3\na", "2"),
        ("a = 5\n-a", "-5"),
        ("a = 5\n(a)", "5"),
        ("sum(x\nfor x in 1..3\nif x > 1)", "5"),
    ]);
}

#[test]
fn ranges_and_comprehensions() {
    gives(&[
        ("1..0", "[]"),
        ("3..3", "[3]"),
        ("-1..1", "[-1, 0, 1]"),
        ("1..2.9", "[1, 2]"),
        ("1..(1 - 0.9) * 30", "[1, 2, 3]"),
        ("[10 * a + b for a in 1..3 if a != 2 for b in a..3]", "[11, 12, 13, 33]"),
        ("x = 7\nsum(x for x in 1..x) + x", "35"),
        ("[10, 20][2]", "20"),
        ("[m for m in monsters if m.hp > 50][2].kind", "undead"),
    ]);
}
