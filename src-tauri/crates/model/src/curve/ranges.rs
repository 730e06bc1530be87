use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Typing;
use crate::fields::FieldValue;

/// The XP per minute for a range of levels, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RateRange {
    pub from_level: u32,
    pub to_level: u32,
    pub xp_per_minute: f64,
}

impl FieldValue for Vec<RateRange> {
    fn wanted() -> String {
        "ranges such as 1-10:50; 11-20:80".to_owned()
    }

    fn read(text: &str, typing: Typing) -> Option<Self> {
        let range = |text: &str| {
            let (levels, rate) = text.split_once(':')?;
            let (from, to) = levels.split_once(['-', '–'])?;
            let (from_level, to_level) = (from.trim().parse().ok()?, to.trim().parse().ok()?);
            Some(RateRange { from_level, to_level, xp_per_minute: typing.number(rate, false)? })
        };
        text.split(';').filter(|part| !part.trim().is_empty()).map(range).collect()
    }
}
