//! The cost curve and the histogram's ranges, against values worked out by hand.
#![allow(clippy::unwrap_used)]

use prumo_analysis::{Bins, NoFit, Priced, Weight, fit_cost, outclassed};

/// Each is a price, then its stats.
fn items<const N: usize>(rows: &[[f64; N]]) -> Vec<Priced> {
    rows.iter().map(|row| Priced { price: row[0], stats: row[1..].to_vec() }).collect()
}

fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-9 * expected.abs(), "{found} is not {expected}");
}

fn worth(weight: Weight) -> f64 {
    let Weight::Each(worth) = weight else { panic!("{weight:?} has no worth") };
    worth
}

#[test]
fn one_stat_gives_the_textbook_line() {
    // Sxy = 6, Sxx = 10 and Syy = 6, about the means 3 and 4.
    let fit = fit_cost(&items(&[[2., 1.], [4., 2.], [5., 3.], [4., 4.], [5., 5.]])).unwrap();
    assert_near(worth(fit.weights[0]), 0.6);
    assert_near(fit.base, 2.2);
    assert_near(fit.explained, 0.6);
    assert_near(fit.typical_miss, (2.4f64 / 5.0).sqrt());
    // The misses are −0.8, 0.6, 1, −0.6 and −0.2.
    assert_eq!(fit.far, [2, 0]);
}

#[test]
fn constant_and_redundant_stats_get_no_weight() {
    let item = |(a, b): (f64, f64)| [10.0 + 3e-6 * a + 500.0 * b, a, 0.1, b, a / 1e6 + 2.0 * b];
    let stats = [(1e6, 0.05), (2e6, 0.0), (3e6, 0.2), (5e6, 0.1), (8e6, 0.0), (9e6, 0.3)];
    let fit = fit_cost(&items(&stats.map(item))).unwrap();
    assert_eq!([fit.weights[1], fit.weights[3]], [Weight::Constant, Weight::Redundant]);
    assert_near(worth(fit.weights[0]), 3e-6);
    assert_near(worth(fit.weights[2]), 500.0);
    assert_near(fit.base, 10.0);
    assert_eq!((fit.explained, fit.typical_miss, fit.far.len()), (1.0, 0.0, 0));
}

#[test]
fn what_cannot_be_fitted_says_why() {
    let cause = |items: Vec<Priced>| fit_cost(&items).unwrap_err();
    assert_eq!(cause(Vec::new()), NoFit::TooFewItems(3));
    assert_eq!(cause(items(&[[1., 1., 5.], [2., 2., 3.], [4., 3., 4.]])), NoFit::TooFewItems(4));
    assert_eq!(cause(items(&[[7., 1.], [7., 2.], [7., 3.]])), NoFit::SamePrice);
    assert_eq!(cause(items(&[[1., 2.], [2., 2.], [3., 2.]])), NoFit::SameStats);
    assert_eq!(cause(items(&[[1e300, 1.], [2., 2.], [-1e300, 4.]])), NoFit::TooLarge);
}

#[test]
fn a_bad_buy_names_the_cheapest_better_item() {
    let rows = [
        [50., 5., 0.3],
        [30., 5., 0.3],
        [30., 4., 0.3],
        [40., 9., 0.3],
        [90., 1., 0.4],
        [60., 9., 0.1 + 0.2],
    ];
    // The third is worse than the second, but costs no more.
    assert_eq!(outclassed(&items(&rows)).pairs, [(0, 1), (5, 3)]);
}

#[test]
fn ranges_hold_their_lower_edge() {
    let round = Bins::round(&[3.0, 47.0], 5);
    assert_eq!(round.edges, [0.0, 10.0, 20.0, 30.0, 40.0, 50.0]);
    assert_eq!([9.9, 10.0, 47.0].map(|value| round.index_of(value)), [0, 1, 4]);
    assert_eq!(Bins::round(&[0.05, 0.45], 5).index_of(0.3), 3);
    assert_eq!(Bins::round(&[2.0, 2.0], 5).edges, [2.0, 3.0]);
    assert_eq!(Bins::round(&[0.5], 5).edges, [0.5, 1.5]);
    let ratios = Bins::even(&[1.0, 1000.0], 3, true);
    assert_eq!([1.0, 10.0, 99.0, 1000.0].map(|value| ratios.index_of(value)), [0, 1, 1, 2]);
}
