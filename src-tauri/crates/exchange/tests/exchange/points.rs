use prumo_exchange::read_points;
use prumo_model::DecimalMark::{self, Comma, Point};
use prumo_model::curve::Points;

use crate::assert_says;

fn pasted(text: &str, mark: DecimalMark, cumulative: Option<bool>) -> Points {
    read_points(text, mark, cumulative, None).unwrap_or_else(|error| panic!("{text:?}: {error}")).points
}

fn read(text: &str, mark: DecimalMark) -> Vec<(u32, f64)> {
    pasted(text, mark, None).values.into_iter().collect()
}

#[test]
fn levels_with_values() {
    for text in [
        "1\t100\n2\t250\n3\t1200",
        "Level\tXP\r\n1\t100\r\n2\t250\r\n\r\n3\t1,200\r\n",
        "1;100\n2;250\n3;1 200",
        "level,xp\n1,100\n2,250\n3,\"1,200\"",
        "1, 100\n2, 250\n3, 1200",
        "1 100\n2   250\n3 1,200",
        "Level\t1\t2\t3\nXP\t100\t250\t1200",
    ] {
        assert_eq!(read(text, Point), [(1, 100.0), (2, 250.0), (3, 1200.0)], "{text:?}");
    }
    assert_eq!(read("1,100\n2,250", Point), [(1, 100.0), (2, 250.0)]);
    assert_eq!(read("1;0,5\n10;1.200", Comma), [(1, 0.5), (10, 1200.0)]);
}

#[test]
fn values_alone() {
    for text in [
        "100\n250\n1,200",
        "XP\n100\n250\n1 200",
        "100\t250\t1,200",
        "100, 250, 1200",
        "100,250,1200",
        "XP 100 250 1200",
    ] {
        assert_eq!(read(text, Point), [(1, 100.0), (2, 250.0), (3, 1200.0)], "{text:?}");
    }
    assert_eq!(read("1,000\n2,000", Point), [(1, 1000.0), (2, 2000.0)]);
    assert_eq!(read("1,5\n2,5", Comma), [(1, 1.5), (2, 2.5)]);
    assert_eq!(read("1.5\n2.125", Comma), [(1, 1.5), (2, 2.125)]);
}

#[test]
fn a_bad_line_is_named() {
    let refusal = |text| read_points(text, Point, None, None).unwrap_err().to_string();
    assert_says(&refusal("1\t100\n2\tlots\n3\t5"), &["Line 2", "lots"]);
    assert_says(&refusal("1\t100\n1\t200"), &["Line 2", "twice"]);
    assert_says(&refusal("1\t100\n2.5\t200"), &["Line 2", "whole level"]);
    assert_says(&refusal("Level\tTotal\tGold\n1\t0\t5\n2\tlots\t6\n3\t900\t8"), &["Line 3", "lots"]);
    assert_says(&refusal(" \n"), &["empty"]);
}

#[test]
fn running_totals_are_told_by_their_heading_or_their_start() {
    for (text, cumulative) in [
        ("1\t0\n2\t300\n3\t900", true),
        ("Level\tTotal XP\n2\t300\n3\t900", true),
        ("Level\tXP to next\n1\t0\n2\t300\n3\t900", false),
        ("1\t100\n2\t300\n3\t900", false),
        ("0\n5\n3", false),
    ] {
        assert_eq!(pasted(text, Point, None).cumulative, cumulative, "{text:?}");
        assert_eq!(
            pasted(text, Point, Some(!cumulative)),
            Points { cumulative: !cumulative, ..pasted(text, Point, None) }
        );
    }
}

#[test]
fn a_wikis_columns_in_any_order_and_form() {
    for text in [
        "Level\tTotal XP\tTo next\n1\t0\t300\n2\t300\t600\n3\t900\t1,800\n4\t2,700\t—",
        "To next\tTotal\tLevel\n300\t0\t1\n600\t300\t2\n1 800\t900\t3\n\t2 700\t4",
        "300\t1\t0\n600\t2\t300\n1800\t3\t900\nMAX\t4\t2700",
        "1\t0\t300\n2\t300\t600\n3\t900\t1800\n4\t2700\t0",
        "Level\tExp.\tExp. Diff\n1\t0\tN/A\n2\t300\t300\n3\t900\t600\n4\t2,700\t1,800",
        "Level\tNeeded\tSum\n1\t300\t300\n2\t600\t900\n3\t1,800\t2,700",
        "Experience\nLv\tUnlocks\tXP\tGap\n1\tDash\t0\t300\n2\t\t300\t600\n3\tSlot 2\t900\t1,800\n4\tMount\t2,700",
        "| Level | Total | Next |\n|---|---|---|\n| 1 | 0 | 300 |\n| 2 | 300 | 600 |\n| 3 | 900 | 1,800 |\n| 4 | 2,700 | - |",
        "level,total,next\n1,0,300\n2,300,600\n3,900,\"1,800\"\n4,\"2,700\",",
        "Level Total XP To next\n1 0 300\n2 300 600\n3 900 1,800\n4 2,700 -",
        "Stufe;Gesamt;Bis\n1;0;300\n2;300;600\n3;900;1.800\n4;2.700;",
        "Level\t1\t2\t3\t4\nTotal\t0\t300\t900\t2700\nNext\t300\t600\t1800\t-",
    ] {
        let values = |points: Points| points.values.into_iter().collect::<Vec<_>>();
        let (steps, totals) =
            ([(1, 300.0), (2, 600.0), (3, 1800.0)], [(1, 0.0), (2, 300.0), (3, 900.0), (4, 2700.0)]);
        for mark in [Point, Comma] {
            assert_eq!(values(pasted(text, mark, None).converted(true, |_| 0.0)), totals, "{text:?}");
            assert_eq!(values(pasted(text, mark, Some(false))), steps, "{text:?}");
            assert_eq!(values(pasted(text, mark, Some(true))), totals, "{text:?}");
        }
    }
}

#[test]
fn columns_that_are_left_out_are_named() {
    let pasted = read_points("Level\tHP\tMana\n1\t50\t7\n2\t65\t9\n3\t90\t12", Point, None, None).unwrap();
    assert_eq!(pasted.points.values, [(1, 50.0), (2, 65.0), (3, 90.0)].into());
    assert_says(&pasted.notes.join(" "), &["those of HP", "left out"]);
}
