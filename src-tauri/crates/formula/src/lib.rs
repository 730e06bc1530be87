//! The formula language: parse, compile, evaluate, explain.
