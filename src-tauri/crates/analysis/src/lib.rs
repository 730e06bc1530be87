//! Targets, solving, curve metrics and fitting.
