//! The marks inside a frame, a file for each kind.

pub mod dots;
pub mod intervals;
pub mod items;
pub mod lines;
pub mod marker_labels;
pub mod markers;
pub mod wanted;
