use prumo_present::Interval;
use prumo_words::{DecimalMark, Words};

const WORDS: Words = Words(DecimalMark::Point);

#[test]
fn a_band_in_a_narrow_place_has_a_dash() {
    for (min, max, unit, text) in [
        (Some(19.0), Some(21.0), "h", "19–21 h"),
        (Some(0.4), Some(0.6), "%", "40%–60%"),
        (Some(3.0), None, "hits", "at least 3 hits"),
        (None, Some(500.0), "", "at most 500"),
        (None, Some(19.996), "h", "at most 19.996 h"),
        (Some(-2.0), Some(2.0), "", "−2 to 2"),
    ] {
        assert_eq!(WORDS.short_band(min, max, unit), text);
    }
}

#[test]
fn an_interval_is_worded_by_its_ends() {
    for (low, high, text) in [
        (Some(0.42), Some(0.58), "42% to 58%"),
        (Some(0.42), None, "42% or more"),
        (None, Some(0.58), "58% or less"),
        (Some(0.5), Some(0.50001), ""),
    ] {
        assert_eq!(Interval { low, high, runs: 100.0 }.text(WORDS, "%"), text);
    }
}
