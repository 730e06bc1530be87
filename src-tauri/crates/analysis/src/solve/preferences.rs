//! Which of the many answers that meet the goals is wanted.

use serde::Deserialize;
use ts_rs::TS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Preferences {
    pub change: Change,
    pub aim_at: AimAt,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "SolveChange")]
pub enum Change {
    /// The change is shared among the variables, each measured against its own size.
    #[default]
    Smallest,
    /// As few variables as possible move, however far.
    Fewest,
}

/// Where a goal that is missed should end up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "SolveAim")]
pub enum AimAt {
    /// The middle of its band, which leaves room for later edits.
    #[default]
    Middle,
    /// Just inside the nearer end, which takes the least change.
    Inside,
}
