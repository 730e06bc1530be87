//! One axis: its range, its ticks and their labels, and where a value falls on it.

mod label;
mod names;
mod round;
mod scale;
mod ticks;

pub use label::{brief, distinct, labels};
pub use names::Names;
pub use round::Round;
pub use scale::{Range, Scale};
pub use ticks::{Ends, ticks};
