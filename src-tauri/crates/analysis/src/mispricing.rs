//! Which builds a score ranks wrongly. Only the order counts, as strength seldom follows a score in a straight line.

use prumo_sim::Estimate;

/// A gap in strength counts from this share of the whole range on.
const CLEAR_GAP: f64 = 0.05;

#[derive(Clone, Copy, Debug)]
pub struct Scored {
    pub score: f64,
    pub strength: Estimate,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mispriced {
    pub build: usize,
    pub is_overrated: bool,
    /// The score of the rightly ranked builds at its strength, if that lies among theirs.
    pub fair_score: Option<f64>,
    /// The builds that it is wrongly ranked against, the widest gap first.
    pub against: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Pricing {
    /// How many pairs of builds clearly differ in strength.
    pub pairs: usize,
    /// How many of those pairs give the stronger build the higher score.
    pub right_pairs: usize,
    /// The worst first. Without these, no pair is wrong.
    pub mispriced: Vec<Mispriced>,
}

pub fn pricing(builds: &[Scored]) -> Pricing {
    let strength = |at: usize| builds[at].strength.value;
    let all = || 0..builds.len();
    let range = all().map(strength).fold(f64::MIN, f64::max) - all().map(strength).fold(f64::MAX, f64::min);
    let beats = |a: usize, b: usize| {
        builds[a].strength.low > builds[b].strength.high && strength(a) - strength(b) > CLEAR_GAP * range
    };
    let is_wrong = |a: usize, b: usize| beats(a, b) && builds[a].score <= builds[b].score;
    let count =
        |holds: &dyn Fn(usize, usize) -> bool| all().map(|a| all().filter(|b| holds(a, *b)).count()).sum();
    let (pairs, wrong_pairs): (usize, usize) = (count(&beats), count(&is_wrong));
    let mut rivals: Vec<Vec<usize>> =
        all().map(|a| all().filter(|b| is_wrong(a, *b) || is_wrong(*b, a)).collect()).collect();
    // Of two that only disagree with each other, the one further from the trend of all is to blame.
    let mean = |of: &dyn Fn(usize) -> f64| all().map(of).sum::<f64>() / builds.len() as f64;
    let (middle_score, middle) = (mean(&|at| builds[at].score), mean(&strength));
    let slope = mean(&|at| (builds[at].score - middle_score) * (strength(at) - middle))
        / mean(&|at| (builds[at].score - middle_score).powi(2)).max(f64::MIN_POSITIVE);
    let miss = |at: usize| (strength(at) - middle - slope * (builds[at].score - middle_score)).abs();
    let mut mispriced = Vec::new();
    while let Some(build) = all()
        .filter(|at| !rivals[*at].is_empty())
        .max_by(|a, b| rivals[*a].len().cmp(&rivals[*b].len()).then(miss(*a).total_cmp(&miss(*b))))
    {
        let mut against = std::mem::take(&mut rivals[build]);
        against.iter().for_each(|other| rivals[*other].retain(|it| *it != build));
        let gap = |other: &usize| (strength(*other) - strength(build)).abs();
        against.sort_by(|a, b| gap(b).total_cmp(&gap(a)));
        let is_overrated = strength(against[0]) > strength(build);
        against.retain(|other| (strength(*other) > strength(build)) == is_overrated);
        mispriced.push(Mispriced { build, is_overrated, fair_score: None, against });
    }
    let mut sound: Vec<usize> = all().filter(|at| mispriced.iter().all(|it| it.build != *at)).collect();
    sound.sort_by(|a, b| strength(*a).total_cmp(&strength(*b)));
    for Mispriced { build, fair_score, .. } in &mut mispriced {
        let above = sound.partition_point(|it| strength(*it) < strength(*build));
        *fair_score = above.checked_sub(1).zip(sound.get(above)).map(|(below, &high)| {
            let low = sound[below];
            let share = (strength(*build) - strength(low)) / (strength(high) - strength(low));
            builds[low].score + share * (builds[high].score - builds[low].score)
        });
    }
    Pricing { pairs, right_pairs: pairs - wrong_pairs, mispriced }
}
