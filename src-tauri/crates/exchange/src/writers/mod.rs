//! The formats that Prumo writes, other than those that share their code with a reader.

pub(crate) mod json;
mod tree;
