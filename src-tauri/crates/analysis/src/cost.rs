//! The cost curve: what each stat is worth, judging by the prices, and which items are a bad buy.

use nalgebra::{DMatrix, DVector};
use prumo_formula::Arithmetic;

/// An item is far from the curve if it misses by this share of its fitted price, and by more than is typical.
const FAR: f64 = 0.2;
/// A stat adds nothing if the ones before it account for all but this share of its spread.
const REDUNDANT: f64 = 1e-7;
const MOST_COMPARISONS: usize = 30_000_000;

/// An item. All have the same stats, in the same order.
#[derive(Clone, Debug)]
pub struct Priced {
    pub price: f64,
    pub stats: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Weight {
    /// What one more of the stat adds to the price.
    Each(f64),
    /// Every item has the same.
    Constant,
    /// It follows from the stats before it, which carry its worth.
    Redundant,
}

#[derive(Clone, Debug)]
pub struct CostFit {
    /// The fitted price of an item whose weighted stats are all 0.
    pub base: f64,
    pub weights: Vec<Weight>,
    pub fitted: Vec<f64>,
    /// R²: the share of the prices' variance that the stats account for.
    pub explained: f64,
    /// The root mean square of the misses.
    pub typical_miss: f64,
    /// The items far from the curve, the largest miss first.
    pub far: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoFit {
    /// With fewer than this, any prices would fit exactly.
    TooFewItems(usize),
    SamePrice,
    SameStats,
    TooLarge,
}

/// Least squares, with a base price.
pub fn fit_cost(items: &[Priced]) -> Result<CostFit, NoFit> {
    let count = items.len();
    let column = |read: &dyn Fn(&Priced) -> f64| DVector::from_iterator(count, items.iter().map(read));
    let varies = |values: &DVector<f64>| !Arithmetic::Paper.equal(values.min(), values.max());
    let stat_count = items.first().map_or(0, |item| item.stats.len());
    let stats: Vec<_> = (0..stat_count).map(|stat| column(&|item| item.stats[stat])).collect();
    let varying: Vec<usize> = (0..stat_count).filter(|&stat| varies(&stats[stat])).collect();
    let (prices, needed) = (column(&|item| item.price), varying.len().max(1) + 2);
    match () {
        () if count < needed => return Err(NoFit::TooFewItems(needed)),
        () if !varies(&prices) => return Err(NoFit::SamePrice),
        () if varying.is_empty() => return Err(NoFit::SameStats),
        () => {}
    }

    // Centred and scaled, a chance of 5% and an HP of 50,000 are judged alike.
    let centred = |values: &DVector<f64>| values.add_scalar(-values.mean());
    let mut weights = vec![Weight::Constant; stat_count];
    let (mut kept, mut columns) = (Vec::new(), Vec::new());
    for stat in varying {
        columns.push(centred(&stats[stat]).normalize());
        let last = columns.len() - 1;
        if DMatrix::from_columns(&columns).qr().r()[(last, last)].abs() > REDUNDANT {
            kept.push(stat);
        } else {
            columns.pop();
            weights[stat] = Weight::Redundant;
        }
    }
    if kept.is_empty() {
        return Err(NoFit::TooLarge);
    }
    let (design, spread) = (DMatrix::from_columns(&columns), centred(&prices));
    let (q, r) = design.clone().qr().unpack();
    let solved = r.solve_upper_triangular(&q.tr_mul(&spread)).ok_or(NoFit::TooLarge)?;
    let mut base = prices.mean();
    for (&stat, scaled) in kept.iter().zip(&solved) {
        let weight = without_noise(*scaled, spread.norm()) / centred(&stats[stat]).norm();
        weights[stat] = Weight::Each(weight);
        base -= weight * stats[stat].mean();
    }

    let size = prices.amax();
    let misses = (&spread - design * solved).map(|miss| without_noise(miss, size));
    let (fitted, typical_miss) = (&prices - &misses, misses.norm() / (count as f64).sqrt());
    let explained = 1.0 - misses.norm_squared() / spread.norm_squared();
    if !(base + explained + spread.norm()).is_finite() {
        return Err(NoFit::TooLarge);
    }
    let mut far: Vec<usize> =
        (0..count).filter(|&item| misses[item].abs() > typical_miss.max(FAR * fitted[item].abs())).collect();
    far.sort_by(|&a, &b| misses[b].abs().total_cmp(&misses[a].abs()));
    let (base, fitted) = (without_noise(base, size), fitted.iter().copied().collect());
    Ok(CostFit { base, weights, fitted, explained, typical_miss, far })
}

fn without_noise(value: f64, size: f64) -> f64 {
    if value.abs() < size * 1e-11 { 0.0 } else { value }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outclassed {
    /// An item, and the cheapest that beats or equals it on every stat for less. Cheap items come first.
    pub pairs: Vec<(usize, usize)>,
    /// How many of the cheapest items were checked: all, short of many thousands that are each a good buy.
    pub checked: usize,
}

/// More of a stat counts as better.
pub fn outclassed(items: &[Priced]) -> Outclassed {
    let at_least = |a: f64, b: f64| a >= b || Arithmetic::Paper.equal(a, b);
    let mut by_price: Vec<usize> = (0..items.len()).collect();
    by_price.sort_by(|&a, &b| items[a].price.total_cmp(&items[b].price));
    // Whatever an outclassed item beats, its better beats too, so only the good buys are compared with.
    let (mut good, mut pairs, mut comparisons) = (Vec::<usize>::new(), Vec::new(), 0);
    for index in by_price {
        let item = &items[index];
        let beats = |other: &Priced| {
            other.stats.iter().zip(&item.stats).all(|(a, b)| at_least(*a, *b))
                && !at_least(other.price, item.price)
        };
        let better = good.iter().position(|&other| beats(&items[other]));
        comparisons += better.unwrap_or(good.len());
        match better {
            Some(better) => pairs.push((index, good[better])),
            None => good.push(index),
        }
        if comparisons > MOST_COMPARISONS {
            break;
        }
    }
    Outclassed { checked: good.len() + pairs.len(), pairs }
}
