//! The tables that a file could update, whatever it is called.

use std::cmp::Reverse;

use prumo_model::{Content, Table};

use super::columns;
use crate::frame::Frame;

const MOST_OFFERED: usize = 5;

/// Those that have three in four of the file's columns, and two at least. The closest comes first.
pub(super) fn tables(content: &Content, frame: &Frame<'_>) -> Vec<String> {
    let rank = |table: &Table| {
        let columns = columns::pair(Some(table), frame);
        let shared = columns.iter().filter(|it| it.existing.is_some()).count();
        let is_similar = shared >= 2 && 4 * shared >= 3 * columns.len();
        is_similar.then(|| (Reverse(shared), table.columns().len(), table.name.clone()))
    };
    let mut ranked: Vec<_> = content.tables().filter_map(rank).collect();
    ranked.sort();
    ranked.into_iter().take(MOST_OFFERED).map(|(.., name)| name).collect()
}
