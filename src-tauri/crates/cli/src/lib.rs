//! The prumo command line.
