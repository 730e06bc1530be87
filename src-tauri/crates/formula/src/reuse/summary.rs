//! The aggregate of any stretch of a sorted group, without going through the stretch.

use std::ops::Range;

use crate::functions::Total;
use crate::{Arithmetic, Estimated};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aggregate {
    Count,
    Sum,
    Mean,
    First,
    Last,
    Min,
    Max,
    ArgMin,
    ArgMax,
}

impl Aggregate {
    /// Whether the items' order alone decides, and not what the comprehension gives for them.
    pub fn is_by_place(self) -> bool {
        matches!(self, Self::First | Self::Last)
    }
}

/// An item in its group.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    /// What the group is sorted by.
    pub key: f64,
    /// Among all the items, as the loop takes them.
    pub place: u32,
    /// What the comprehension gives for it, where that is added up or compared.
    pub number: f64,
    pub estimated: Option<Estimated>,
}

#[derive(Debug, Default)]
pub(super) enum Summary {
    #[default]
    None,
    Count,
    /// Of numbers whose total does not depend on their order.
    Totals(SegmentTree<Total>),
    /// Of other numbers, where sorting left them in order: the total up to each.
    Running(Vec<Total>),
    /// Scores and places, of which the lowest wins.
    Best(SegmentTree<(f64, u32)>),
}

pub(super) enum Answer {
    Number(f64),
    /// The place of the one item that decides the result.
    Item(u32),
}

/// On paper, a running total this near to 0 may be taken for noise.
const TINY: f64 = 1e-9;

/// Up to here, doubles hold every whole number.
const EXACT: f64 = 9e15;

impl Summary {
    pub fn of(aggregate: Aggregate, entries: &[Entry], arithmetic: Arithmetic) -> Self {
        let best = |score: &dyn Fn(&Entry) -> f64| {
            let scores = entries.iter().map(|it| (score(it), it.place)).collect();
            Self::Best(SegmentTree::new(scores, |a, b| if b < a { b } else { a }))
        };
        match aggregate {
            Aggregate::Count => Self::Count,
            Aggregate::Sum | Aggregate::Mean => Self::of_totals(entries, arithmetic),
            Aggregate::First => best(&|_| 0.0),
            Aggregate::Last => best(&|it| -f64::from(it.place)),
            Aggregate::Min => best(&|it| it.number),
            Aggregate::Max => best(&|it| -it.number),
            Aggregate::ArgMin => best(&|it| arithmetic.rank(it.number)),
            Aggregate::ArgMax => best(&|it| -arithmetic.rank(it.number)),
        }
    }

    fn of_totals(entries: &[Entry], arithmetic: Arithmetic) -> Self {
        let numbers = || entries.iter().map(|it| it.number);
        let size: f64 = numbers().map(f64::abs).sum();
        if !(2.0 * size).is_finite() || numbers().any(|x| x != 0.0 && x.abs() < TINY) {
            return Self::None;
        }
        // A sum on paper keeps what rounding loses, so only numbers that cancel make its order matter.
        let is_one_sided = numbers().all(|x| x >= 0.0) || numbers().all(|x| x <= 0.0);
        if (size < EXACT && numbers().all(|x| x.fract() == 0.0))
            || (is_one_sided && arithmetic == Arithmetic::Paper)
        {
            return Self::Totals(SegmentTree::new(numbers().map(Total::of).collect(), Total::joined));
        }
        if !entries.is_sorted_by_key(|it| it.place) {
            return Self::None;
        }
        let running = numbers().scan(Total::default(), |total, x| {
            total.add(x, arithmetic);
            Some(*total)
        });
        Self::Running(running.collect())
    }

    /// For two stretches together. `None` if both are empty.
    pub fn over(&self, stretches: [Range<usize>; 2], aggregate: Aggregate) -> Option<Answer> {
        let count = Some(stretches[0].len() + stretches[1].len()).filter(|count| *count > 0)? as f64;
        let total = match (self, &stretches) {
            (Self::Count, _) => return Some(Answer::Number(count)),
            (Self::Best(tree), _) => return Some(Answer::Item(tree.over(stretches)?.1)),
            (Self::Totals(tree), _) => tree.over(stretches)?,
            (Self::Running(totals), [Range { start: 0, end }, rest]) if rest.is_empty() => totals[end - 1],
            (Self::Running(_) | Self::None, _) => return None,
        };
        Some(Answer::Number(total.get() / if aggregate == Aggregate::Mean { count } else { 1.0 } + 0.0))
    }
}

/// The items are the second half of `nodes`, and node n joins the nodes 2n and 2n + 1.
#[derive(Debug)]
pub(super) struct SegmentTree<T> {
    nodes: Vec<T>,
    /// It must not mind the order of its arguments.
    join: fn(T, T) -> T,
}

impl<T: Copy> SegmentTree<T> {
    fn new(items: Vec<T>, join: fn(T, T) -> T) -> Self {
        let mut nodes = items.repeat(2);
        for at in (1..items.len()).rev() {
            nodes[at] = join(nodes[2 * at], nodes[2 * at + 1]);
        }
        Self { nodes, join }
    }

    fn over(&self, stretches: [Range<usize>; 2]) -> Option<T> {
        let (half, mut result) = (self.nodes.len() / 2, None);
        for stretch in stretches {
            let (mut start, mut end) = (half + stretch.start, half + stretch.end);
            // The root joins all the items, wherever the halves are cut.
            if stretch.len() == half && half > 0 {
                return Some(self.nodes[1]);
            }
            while start < end {
                let ends = [(start % 2 == 1).then_some(start), (end % 2 == 1).then_some(end - 1)];
                let nodes = ends.into_iter().flatten().map(|at| self.nodes[at]);
                result = result.into_iter().chain(nodes).reduce(self.join);
                (start, end) = (start.div_ceil(2), end / 2);
            }
        }
        result
    }
}
