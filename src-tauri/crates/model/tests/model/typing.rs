use prumo_model::{DecimalMark, Kind, Typing};
use serde_json::json;

use crate::bench::bestiary;

const POINT: Typing = Typing::Person(DecimalMark::Point);
const COMMA: Typing = Typing::Person(DecimalMark::Comma);

#[test]
fn numbers_are_read_by_who_types_them() {
    for (text, script, point, comma) in [
        ("1.5", Some(1.5), Some(1.5), Some(1.5)),
        ("1,5", None, Some(1.5), Some(1.5)),
        ("1,500", None, Some(1500.0), Some(1.5)),
        ("1.500", Some(1.5), Some(1.5), Some(1500.0)),
        ("0.500", Some(0.5), Some(0.5), Some(0.5)),
        ("−1.234,5", None, Some(-1234.5), Some(-1234.5)),
        (" 7 % ", Some(0.07), Some(0.07), Some(0.07)),
        ("2e3", Some(2000.0), Some(2000.0), Some(2000.0)),
    ] {
        assert_eq!(
            [Typing::Script, POINT, COMMA].map(|it| it.number(text, false)),
            [script, point, comma],
            "{text}"
        );
    }
    for text in ["", "-", ".", "e5", "1e", "1e999", "inf", "NaN", "1,2,3", "12 34", "0x10"] {
        assert_eq!([Typing::Script, POINT, COMMA].map(|it| it.number(text, false)), [None; 3], "{text}");
    }
}

#[test]
fn a_person_types_percentages_and_a_script_fractions() {
    assert_eq!([POINT.number("7", true), COMMA.number("7,5%", true)], [Some(0.07), Some(0.075)]);
    assert_eq!(Typing::Script.number("7", true), Some(7.0));
    for typing in [Typing::Script, POINT, COMMA] {
        for (number, is_percent) in
            [(0.07, true), (1234.567, false), (-1.5e-9, true), (1e30, false), (1.125, false)]
        {
            assert_eq!(typing.number(&typing.text(number, is_percent), is_percent), Some(number));
        }
    }
}

#[test]
fn a_script_sets_a_constant_by_its_type() {
    let mut bench = bestiary();
    bench.add(Kind::Constant, "hard", json!({"value": true}));
    bench.add(Kind::Constant, "title", json!({"value": "a"}));
    bench.set(&["hard=0", "title=12"]);
    bench.gives("[hard, title]", r#"[false, "12"]"#);
    for edit in ["scale=lots", "scale=yes", "scale=1,5", "hard=maybe"] {
        assert!(bench.refusal(edit).contains(": Expected "), "{edit}");
    }
    bench.set(&["scale==1 + 2", "hard=\"very\""]);
    bench.gives("[scale, hard]", r#"[3, "very"]"#);
}

#[test]
fn a_column_changes_type_without_losing_what_was_typed() {
    let mut bench = bestiary();
    bench.set(&["monsters.hp.type=text", "monsters.crit.type=text"]);
    bench.gives("[monsters.wolf.hp, monsters.wolf.crit]", r#"["40", "5%"]"#);
    bench.set(&["monsters.bear.hp=many", "monsters.hp.type=number", "monsters.crit.type=percent"]);
    bench.gives("[monsters.wolf.hp, monsters.wolf.crit]", "[40, 0.05]");
    bench.fails("monsters.bear.hp", "Expected a number, but found \"many\".");
}
