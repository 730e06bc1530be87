//! Tells a caller that a result rests on an estimate, however many formulas, curves and stored values lie between.

use std::cell::Cell;

use crate::Spot;

/// A value was worked out from samples or from rounded costs, or from another value that was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimated {
    /// The stored value whose formula made the estimate. `None` if the formula that was run made it.
    pub origin: Option<Spot>,
}

thread_local! {
    /// The first estimate that the innermost `watch` or `isolate` on this thread has met.
    static MET: Cell<Option<Estimated>> = const { Cell::new(None) };
}

impl Estimated {
    pub(crate) const HERE: Self = Self { origin: None };

    /// Records that the value being worked out rests on this.
    pub fn note(self) {
        MET.set(MET.get().or(Some(self)));
    }

    /// The result of `work`, and the first estimate that it met. An outer `watch` learns of that too.
    #[inline]
    pub fn watch<T>(work: impl FnOnce() -> T) -> (T, Option<Self>) {
        let (result, met) = Self::isolate(work);
        met.into_iter().for_each(Self::note);
        (result, met)
    }

    /// As `watch`, for work that is no part of the outer result.
    #[inline]
    pub fn isolate<T>(work: impl FnOnce() -> T) -> (T, Option<Self>) {
        let outer = MET.take();
        let result = work();
        (result, MET.replace(outer))
    }
}
