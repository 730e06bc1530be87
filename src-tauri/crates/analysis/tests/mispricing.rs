use prumo_analysis::{Mispriced, Scored, pricing};
use prumo_sim::Estimate;

fn builds(pairs: &[(f64, f64)], error: f64) -> Vec<Scored> {
    pairs
        .iter()
        .map(|&(score, strength)| Scored { score, strength: Estimate::around(strength, error) })
        .collect()
}

#[test]
fn the_build_that_breaks_the_order_is_named() {
    let found = pricing(&builds(&[(10.0, 1.0), (20.0, 2.0), (30.0, 4.0), (40.0, 8.0), (50.0, 1.5)], 0.0));
    assert_eq!((found.pairs, found.right_pairs), (10, 7));
    let wanted = Mispriced { build: 4, is_overrated: true, fair_score: Some(15.0), against: vec![3, 2, 1] };
    assert_eq!(found.mispriced, [wanted]);
}

#[test]
fn a_build_stronger_than_all_has_no_fair_score() {
    let found = pricing(&builds(&[(5.0, 9.0), (20.0, 2.0), (30.0, 4.0)], 0.0));
    assert_eq!(
        found.mispriced,
        [Mispriced { build: 0, is_overrated: false, fair_score: None, against: vec![1, 2] }]
    );
}

#[test]
fn noise_misprices_nothing() {
    let found = pricing(&builds(&[(10.0, 2.0), (20.0, 1.0), (30.0, 9.0)], 0.5));
    assert_eq!((found.pairs, found.right_pairs, found.mispriced.len()), (2, 2, 0));
    assert_eq!(pricing(&[]).pairs, 0);
}
