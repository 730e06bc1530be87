//! The cells that are shown as percentages, which calamine tells only for xlsx.

use std::collections::HashSet;

/// `0%` and `0.00%`, which files do not spell out.
pub(super) const BUILT_IN: [u16; 2] = [9, 10];

/// Two bytes of a binary workbook's record.
pub(super) fn word(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

/// For each sheet, in the file's order, by row and column from 0.
#[derive(Default)]
pub(super) struct Percents(Vec<HashSet<(u32, u32)>>);

impl Percents {
    pub fn begin_sheet(&mut self) {
        self.0.push(HashSet::new());
    }

    pub fn add(&mut self, row: usize, column: usize) {
        self.0.last_mut().map(|cells| cells.insert((row as u32, column as u32)));
    }

    pub fn has(&self, sheet: usize, at: (u32, u32)) -> bool {
        self.0.get(sheet).is_some_and(|cells| cells.contains(&at))
    }
}

/// A `%` that is quoted or escaped is only a sign after the number.
pub(super) fn is_percent(format: &str) -> bool {
    format.split('"').step_by(2).any(|part| part.replace("\\%", "").contains('%'))
}
