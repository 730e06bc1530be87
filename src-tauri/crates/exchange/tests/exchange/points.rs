use prumo_exchange::read_points;
use prumo_model::DecimalMark::{self, Comma, Point};

use crate::assert_says;

fn read(text: &str, mark: DecimalMark) -> Vec<(u32, f64)> {
    read_points(text, mark, 5).unwrap_or_else(|error| panic!("{text:?}: {error}")).into_iter().collect()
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
        assert_eq!(read(text, Point), [(5, 100.0), (6, 250.0), (7, 1200.0)], "{text:?}");
    }
    assert_eq!(read("1,000\n2,000", Point), [(5, 1000.0), (6, 2000.0)]);
    assert_eq!(read("1,5\n2,5", Comma), [(5, 1.5), (6, 2.5)]);
    assert_eq!(read("1.5\n2.125", Comma), [(5, 1.5), (6, 2.125)]);
}

#[test]
fn a_bad_line_is_named() {
    let refusal = |text| read_points(text, Point, 1).unwrap_err().to_string();
    assert_says(&refusal("1\t100\n2\tlots\n3\t5"), &["Line 2", "lots"]);
    assert_says(&refusal("1\t100\n1\t200"), &["Line 2", "twice"]);
    assert_says(&refusal("1\t100\n2.5\t200"), &["Line 2", "whole level"]);
    assert_says(&refusal(" \n"), &["empty"]);
}
