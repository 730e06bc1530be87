//! What keeps a formula from hanging or crashing the program. `docs/limits.md` states the same figures.

/// Brackets, calls, signs and powers inside one another; also rules that call rules, and lists in lists.
pub const NESTING: usize = 256;

/// Steps of work for one formula, or for one column or curve as a whole: a few seconds' worth.
pub const WORK: u64 = 250_000_000;

/// Items in one list, counting those of the lists inside it.
pub const LIST_ITEMS: usize = 5_000_000;

/// Bytes in a formula, and in text that a formula makes.
pub const TEXT_BYTES: usize = 1_000_000;

/// Different texts that the variables and the plans of one simulation can hold.
pub const SIMULATED_TEXTS: usize = 10_000;

/// Dice times sides, or times dice if that is more, in the terms of one throw that keep only some dice.
pub const DICE_POOL: u64 = 10_000;

/// Ways for the draws inside `expected` or `probability` to fall, up to which the answer is exact.
pub const OUTCOMES: usize = 300_000;

/// Runs from which it is estimated beyond that.
pub const SAMPLES: usize = 20_000;
