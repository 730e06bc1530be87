//! The chance to kill in so many hits, from the share of defenders that are left at each HP.

use std::rc::Rc;

use prumo_sim::Outcome;
use rustc_hash::FxHashMap;

use super::{Hit, Trial};

/// A share too small to show in a sum near 1.
const NEGLIGIBLE: f64 = 1e-17;

#[derive(Clone, Debug)]
pub struct Kills {
    /// The chance that the defender has fallen after one hit, after two, and so on.
    pub within: Vec<f64>,
    pub is_exact: bool,
}

/// Where to stop, and from where on near amounts are taken as one.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub share: f64,
    pub hits: usize,
    /// Pairs of an HP and a damage, in one hit.
    pub pairs: usize,
    /// Runs of a rule that reads the HP.
    pub runs: usize,
}

impl Kills {
    /// The fewest hits that kill this often.
    pub fn hits_for(&self, share: f64) -> Option<usize> {
        self.within.iter().position(|it| *it >= share - 1e-12).map(|at| at + 1)
    }

    /// `None` if too many outlast the hits that were counted.
    pub fn mean(&self) -> Option<f64> {
        (*self.within.last()? > 1.0 - 1e-6).then(|| 1.0 + self.within.iter().map(|it| 1.0 - it).sum::<f64>())
    }
}

/// Joins sorted amounts into at most about so many, each at the average of those that it stands for.
fn coarse(amounts: &[(f64, f64)], most: usize) -> Vec<(f64, f64)> {
    let (Some((low, _)), Some((high, _))) = (amounts.first(), amounts.last()) else { return Vec::new() };
    let bin = |amount: f64| ((amount - low) / (high - low) * most as f64) as usize;
    let join = |bin: &[(f64, f64)]| {
        let share: f64 = bin.iter().map(|it| it.1).sum();
        (Hit::mean(bin) / share, share)
    };
    amounts.chunk_by(|a, b| bin(a.0) == bin(b.0)).map(join).collect()
}

/// Whole amounts that do not depend on the HP, as most are, need no search for equal ones, so far more can be counted.
fn in_whole_numbers(hp: f64, damage: &[(f64, f64)], reach: Reach) -> Option<Vec<f64>> {
    let fits = hp * damage.len() as f64 <= 50.0 * reach.pairs as f64 && hp <= reach.pairs as f64;
    if !fits || hp.fract() != 0.0 || damage.iter().any(|(amount, _)| amount.fract() != 0.0) {
        return None;
    }
    // The shares that have lost `least` HP, one more, and so on.
    let (mut standing, mut least) = (vec![1.0], 0);
    let (mut within, mut fallen, most) = (Vec::new(), 0.0, damage.last()?.0 as usize);
    while fallen < reach.share && within.len() < reach.hits && !standing.is_empty() {
        let mut next = vec![0.0; standing.len().saturating_add(most).min(hp as usize - least)];
        for &(amount, chance) in damage {
            let start = (amount as usize).min(next.len());
            let (live, die) = standing.split_at(standing.len().min(next.len() - start));
            next[start..].iter_mut().zip(live).for_each(|(sum, share)| *sum += share * chance);
            fallen += chance * die.iter().sum::<f64>();
        }
        next.truncate(next.iter().rposition(|it| *it > NEGLIGIBLE).map_or(0, |last| last + 1));
        let first = next.iter().position(|it| *it > NEGLIGIBLE).unwrap_or(0);
        (standing, least) = (next.split_off(first), least + first);
        within.push(if standing.is_empty() { 1.0 } else { fallen.min(1.0) });
    }
    Some(within)
}

impl Trial<'_> {
    /// Only the defender's HP is carried from one hit to the next.
    pub fn kills(&mut self) -> Outcome<Kills> {
        let reach = Reach { share: 1.0 - 1e-9, hits: 500, pairs: 400_000, runs: 400_000 };
        let hit = self.hit()?;
        self.kills_after(&hit, reach)
    }

    /// `first` is the hit that was just worked out.
    pub(super) fn kills_after(&mut self, first: &Hit, reach: Reach) -> Outcome<Kills> {
        let (full, arithmetic) = (self.battle.combat.units()[1].hp.get(), self.battle.combat.arithmetic);
        if !first.reads_current_hp()
            && let Some(within) = in_whole_numbers(full, &first.damage, reach)
        {
            return Ok(Kills { within, is_exact: first.is_exact });
        }
        let (side, mut is_exact) = (reach.pairs.isqrt(), first.is_exact);
        let damage_of = |hit: &Hit, is_exact: &mut bool| -> Rc<[(f64, f64)]> {
            let fits = hit.damage.len() <= 2 * side;
            *is_exact &= hit.is_exact && fits;
            if fits { hit.damage.as_slice().into() } else { coarse(&hit.damage, side / 4).into() }
        };
        let (usual, key) = (damage_of(first, &mut is_exact), |hp: f64| (hp / full * 1e12).round() as u64);
        let mut known = FxHashMap::from_iter([(key(full), Rc::clone(&usual))]);
        let levels = (reach.runs / first.work).max(8);
        let (mut standing, mut within, mut fallen) = (vec![(full, 1.0)], Vec::new(), 0.0);
        while fallen < reach.share && within.len() < reach.hits && !standing.is_empty() {
            let mut next: FxHashMap<u64, (f64, f64)> = FxHashMap::default();
            for &(hp, share) in &standing {
                let mut damage = Rc::clone(&usual);
                if first.reads_current_hp() {
                    let mut at = hp;
                    if known.len() > levels && !known.contains_key(&key(hp)) {
                        (at, is_exact) = ((hp / full * levels as f64).ceil() * full / levels as f64, false);
                    }
                    damage = match known.get(&key(at)) {
                        Some(damage) => Rc::clone(damage),
                        None => damage_of(&self.hit_at(at)?, &mut is_exact),
                    };
                    known.insert(key(at), Rc::clone(&damage));
                }
                for (amount, chance) in damage.iter() {
                    let left = arithmetic.add(hp, -amount);
                    if left > 0.0 {
                        next.entry(key(left)).or_insert((left, 0.0)).1 += share * chance;
                    } else {
                        fallen += share * chance;
                    }
                }
            }
            standing = next.into_values().filter(|(_, share)| *share > NEGLIGIBLE).collect();
            standing.sort_by(|a, b| a.0.total_cmp(&b.0));
            if standing.len() * usual.len() > reach.pairs {
                (standing, is_exact) = (coarse(&standing, (reach.pairs / usual.len()).min(2 * side)), false);
            }
            within.push(if standing.is_empty() { 1.0 } else { fallen.min(1.0) });
        }
        Ok(Kills { within, is_exact })
    }
}
