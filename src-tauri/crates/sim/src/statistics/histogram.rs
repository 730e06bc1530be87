//! The distribution of a number, in memory that does not grow with the runs.

use rustc_hash::FxHashMap;

/// Numbers that agree in their first 10 binary digits, or to 0.1%, are kept as one.
const DROPPED_BITS: u32 = 42;

#[derive(Clone, Debug, Default)]
pub struct Histogram {
    count: u64,
    /// Sums are of the distance from the first number, so that equal numbers give exactly no variance.
    origin: f64,
    sum: f64,
    squares: f64,
    buckets: FxHashMap<u32, Bucket>,
}

#[derive(Clone, Copy, Debug)]
struct Bucket {
    count: u64,
    /// The value of the first run that fell in this bin.
    value: f64,
    run: u64,
}

impl Histogram {
    #[inline(always)]
    pub fn add(&mut self, value: f64, run: u64) {
        if self.count == 0 {
            self.origin = value;
        }
        let off = value - self.origin;
        (self.count, self.sum, self.squares) = (self.count + 1, self.sum + off, self.squares + off * off);
        let key = ((value + 0.0).to_bits() >> DROPPED_BITS) as u32;
        match self.buckets.get_mut(&key) {
            Some(bucket) => bucket.count += 1,
            None => self.open(key, Bucket { count: 1, value, run }),
        }
    }

    /// Kept out of line, so that `add` is short enough to be inlined.
    #[cold]
    #[inline(never)]
    fn open(&mut self, key: u32, bucket: Bucket) {
        self.buckets.insert(key, bucket);
    }

    pub fn merge(&mut self, later: Self) {
        if self.count == 0 {
            *self = later;
            return;
        }
        let (shift, count) = (later.origin - self.origin, later.count as f64);
        self.squares += later.squares + 2.0 * shift * later.sum + count * shift * shift;
        self.sum += later.sum + count * shift;
        self.count += later.count;
        for (key, bucket) in later.buckets {
            let own = self.buckets.entry(key).or_insert(Bucket { count: 0, ..bucket });
            *own = Bucket {
                count: own.count + bucket.count,
                ..if bucket.run < own.run { bucket } else { *own }
            };
        }
    }

    /// Counts a 0 for each of the runs that gave nothing.
    pub fn pad(&mut self, runs: u64) {
        let count = runs.saturating_sub(self.count);
        let buckets = (count > 0).then_some((0, Bucket { count, value: 0.0, run: u64::MAX }));
        self.merge(Self {
            count,
            origin: if count > 0 { 0.0 } else { self.origin },
            buckets: buckets.into_iter().collect(),
            ..Self::default()
        });
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// The least that a run is taken to give: 0, unless one gave less.
    pub(super) fn floor(&self) -> f64 {
        if self.buckets.values().any(|it| it.value < 0.0) { f64::NEG_INFINITY } else { 0.0 }
    }

    pub fn variance(&self) -> f64 {
        let n = self.count.max(1) as f64;
        ((self.squares - self.sum * self.sum / n) / (n - 1.0).max(1.0)).max(0.0)
    }

    pub fn mean(&self) -> f64 {
        self.origin + self.sum / self.count.max(1) as f64
    }

    /// The lowest value that this share of the runs stay within.
    pub fn percentile(&self, share: f64) -> f64 {
        let values = self.values();
        values.get(Self::place(&values, share * self.count as f64)).map_or(0.0, |it| it.0)
    }

    /// Where among [`Self::values`] so many runs are reached; past the end if there are fewer.
    pub(super) fn place(values: &[(f64, u64)], runs: f64) -> usize {
        let mut passed = 0;
        let is_short = |(_, count): &&(f64, u64)| {
            passed += count;
            (passed as f64) < runs - 1e-6
        };
        values.iter().take_while(is_short).count()
    }

    /// The commonest value, and how many runs gave another.
    pub(super) fn mode(&self) -> (f64, u64) {
        let usual = self.buckets.iter().max_by_key(|(key, it)| (it.count, **key));
        usual.map_or((0.0, 0), |(_, it)| (it.value, self.count - it.count))
    }

    /// Each value with how many runs gave it, from the lowest.
    pub fn values(&self) -> Vec<(f64, u64)> {
        self.sorted().into_iter().map(|bucket| (bucket.value, bucket.count)).collect()
    }

    /// A run in the middle, unless they are all alike.
    pub fn middle_run(&self) -> Option<u64> {
        self.median_run().filter(|_| self.buckets.len() > 1)
    }

    pub fn median_run(&self) -> Option<u64> {
        self.sorted().get(Self::place(&self.values(), self.count as f64 / 2.0)).map(|bucket| bucket.run)
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.buckets.capacity() * size_of::<(u32, Bucket)>()
    }

    fn sorted(&self) -> Vec<Bucket> {
        let mut buckets: Vec<Bucket> = self.buckets.values().copied().collect();
        buckets.sort_by(|a, b| a.value.total_cmp(&b.value));
        buckets
    }
}
