//! Random numbers. A stream is found by its keys, not by how many numbers others have taken, so a change to one
//! source of chance leaves the rest as they were.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// What SplitMix64 adds to its state for each number.
const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stream(u64);

/// A chance as the count of a stream's 2^53 numbers that are below it, since whole numbers compare sooner.
#[derive(Clone, Copy, Debug)]
pub struct Chance(u64);

impl From<f64> for Chance {
    fn from(chance: f64) -> Self {
        Self((chance * (1u64 << 53) as f64).ceil() as u64)
    }
}

#[inline]
fn mix(state: u64) -> u64 {
    SplitMix64::from_seed(state.to_le_bytes()).next_u64()
}

impl Stream {
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self(mix(seed))
    }

    /// A stream of its own for a run, a unit or the like.
    #[inline]
    pub fn keyed(self, key: u64) -> Self {
        Self(mix(self.0 ^ mix(key)))
    }

    pub fn named(self, name: &str) -> Self {
        crate::name::fold(name).bytes().fold(self, |stream, byte| stream.keyed(byte.into()))
    }

    /// The stream for two keys that were each hashed already.
    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    /// Its numbers at 1, 2, 3 and so on, one for each call.
    #[inline]
    pub fn advance(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(STRIDE);
        self.at(0)
    }

    /// The stream once it has advanced so many times.
    #[inline]
    pub fn after(self, count: u64) -> Self {
        Self(self.0.wrapping_add(count.wrapping_mul(STRIDE)))
    }

    /// The whole part of what `advance` would give times a count, but for the rounding of that product.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_add(STRIDE);
        ((u128::from(mix(self.0) >> 11 << 11) * count as u128) >> 64) as usize
    }

    /// Whether `advance` would give less than the chance.
    #[inline]
    pub fn flip(&mut self, chance: Chance) -> bool {
        self.0 = self.0.wrapping_add(STRIDE);
        mix(self.0) >> 11 < chance.0
    }

    /// Its number at a place, from 0 up to 1.
    #[inline]
    pub fn at(self, place: u64) -> f64 {
        (mix(self.after(place).0) >> 11) as i64 as f64 / (1u64 << 53) as f64
    }
}
