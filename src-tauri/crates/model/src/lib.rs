//! A project in memory: its things, edits, dependencies and recalculation.
