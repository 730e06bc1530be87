//! Which backups stay: many of the last hour's work, and fewer the further back they go.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::Backup;

const DAY: u64 = 86_400;
const GIGABYTE: u64 = 1 << 30;

const NEWEST_KEPT: usize = 3;
/// A period's length in seconds, and how many periods keep their last backup. One without work does not count.
const PERIODS: [(u64, usize); 3] = [(600, 6), (DAY, 7), (7 * DAY, 4)];
const BYTES_KEPT: u64 = GIGABYTE;

const LOST_PROJECTS_KEPT: usize = 100;
const LOST_BYTES_KEPT: u64 = 2 * GIGABYTE;

/// Those to remove, of a project's backups with the newest first. The newest stays, however large.
pub(super) fn surplus(backups: &[Backup]) -> Vec<&Backup> {
    let mut seen = PERIODS.map(|_| BTreeSet::new());
    let (mut bytes, mut surplus) = (0, Vec::new());
    for (index, backup) in backups.iter().enumerate() {
        let mut is_wanted = index < NEWEST_KEPT;
        for ((length, count), seen) in PERIODS.iter().zip(&mut seen) {
            is_wanted |= seen.len() < *count && seen.insert(backup.time / length);
        }
        if index == 0 || is_wanted && bytes + backup.bytes <= BYTES_KEPT {
            bytes += backup.bytes;
        } else {
            surplus.push(backup);
        }
    }
    surplus
}

/// Those to forget, of the projects that are no longer where they were. Each is its backups.
pub(super) fn surplus_projects(mut lost: Vec<Vec<Backup>>) -> Vec<Vec<Backup>> {
    lost.sort_by_key(|backups| Reverse(backups.first().map(|newest| newest.time)));
    let mut bytes = 0;
    let fits = |backups: &&Vec<Backup>| {
        bytes += backups.iter().map(|backup| backup.bytes).sum::<u64>();
        bytes <= LOST_BYTES_KEPT
    };
    let kept = lost.iter().take(LOST_PROJECTS_KEPT).take_while(fits).count();
    lost.split_off(kept)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn backup(time: u64, bytes: u64) -> Backup {
        Backup { number: 0, time, bytes, path: time.to_string().into() }
    }

    /// The times of those that are left after taking one at each time.
    fn left(times: impl Iterator<Item = u64>, bytes: u64) -> Vec<u64> {
        let mut backups = Vec::new();
        for time in times {
            backups.insert(0, backup(time, bytes));
            let gone: Vec<u64> = surplus(&backups).iter().map(|it| it.time).collect();
            backups.retain(|it| !gone.contains(&it.time));
        }
        backups.iter().map(|it| it.time).collect()
    }

    #[test]
    fn ten_weeks_of_a_backup_a_minute_leave_minutes_days_and_weeks() {
        let end = 70 * DAY - 60;
        let ages: Vec<u64> = left((0..=end).step_by(60), 1).iter().map(|time| (end - time) / 60).collect();
        let days = [1, 2, 3, 4, 5, 6, 7, 14, 21].map(|days| days * 1440);
        assert_eq!(ages, [&[0, 1, 2, 10, 20, 30, 40, 50][..], &days].concat());
    }

    #[test]
    fn a_burst_of_changes_after_a_long_pause_leaves_the_old_backups() {
        let burst = (0..500).map(|second| 400 * DAY + second);
        assert_eq!(left([0, DAY].into_iter().chain(burst), 1)[3..], [DAY, 0]);
    }

    #[test]
    fn large_backups_are_fewer_but_never_none() {
        let days = || (1..=5).map(|day| day * DAY);
        assert_eq!(left(days(), GIGABYTE / 2), [5 * DAY, 4 * DAY]);
        assert_eq!(left(days(), GIGABYTE * 3), [5 * DAY]);
    }

    #[test]
    fn the_projects_that_were_lost_longest_ago_are_forgotten() {
        let forgotten = |count, bytes| {
            let lost = (1..=count).map(|time| vec![backup(time, bytes)]).collect();
            surplus_projects(lost).iter().map(|backups| backups[0].time).collect::<Vec<_>>()
        };
        assert_eq!(forgotten(102, 1), [2, 1]);
        assert_eq!(forgotten(3, GIGABYTE), [1]);
    }
}
