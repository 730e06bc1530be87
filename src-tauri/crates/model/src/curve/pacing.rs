//! From XP to time.

use prumo_formula::Error;

use super::{Curve, RateMode, SettingFault};

impl Curve {
    pub fn has_pacing(&self) -> bool {
        match self.rate_mode {
            RateMode::Fixed => self.xp_per_minute.is_some(),
            RateMode::ByLevelRange => self.xp_per_minute.is_some() || !self.rate_ranges.is_empty(),
            RateMode::Formula => self.rate_formula.is_some(),
        }
    }

    pub fn reads_xp_per_minute(&self) -> bool {
        self.rate_mode != RateMode::Formula
            || self.rate_formula.as_ref().is_some_and(|it| it.text.contains("xp_per_minute"))
    }

    /// The one number that makes every level quicker or slower.
    pub fn pace_setting(&self) -> &'static str {
        if self.rate_mode == RateMode::Fixed { "xp_per_minute" } else { "bonus_multiplier" }
    }

    pub(crate) fn check_pacing(&self) -> Result<(), SettingFault> {
        let need = SettingFault::unless;
        for (setting, share) in [("win_rate", self.win_rate), ("loss_share", self.loss_share)] {
            need((0.0..=1.0).contains(&share), setting, "from 0% to 100% (0 to 1)")?;
        }
        for (setting, amount) in [
            ("xp_per_minute", self.xp_per_minute),
            ("bonus_multiplier", Some(self.bonus_multiplier)),
            ("match_duration_minutes", self.match_duration_minutes),
            ("sessions_per_day", self.sessions_per_day),
            ("minutes_per_day", self.minutes_per_day),
            ("xp_cap_per_session", self.xp_cap_per_session),
            ("xp_cap_per_day", self.xp_cap_per_day),
        ] {
            need(amount.is_none_or(|amount| amount >= 0.0), setting, "0 or more")?;
        }
        let are_sound =
            self.rate_ranges.iter().all(|it| it.from_level <= it.to_level && it.xp_per_minute >= 0.0);
        need(are_sound, "rate_ranges", "from a lower level to a higher one, each with a rate of 0 or more")
    }

    /// The rate that is typed in for a level: that of the first range to hold it, or else the fixed one.
    pub(crate) fn typed_rate(&self, level: u32) -> Result<f64, Error> {
        let mut ranges = self.rate_ranges.iter().filter(|_| self.rate_mode == RateMode::ByLevelRange);
        let range = ranges.find(|range| (range.from_level..=range.to_level).contains(&level));
        range.map(|range| range.xp_per_minute).or(self.xp_per_minute).ok_or_else(|| {
            Error::new(format!(
                "No range holds level {level}. Add one, or set xp_per_minute for the other levels."
            ))
        })
    }

    /// The share of the rate that a player keeps, after bonuses and lost matches.
    pub(crate) fn rate_factor(&self) -> f64 {
        self.bonus_multiplier * (self.win_rate + (1.0 - self.win_rate) * self.loss_share)
    }

    pub(crate) fn match_minutes(&self) -> Option<f64> {
        self.match_duration_minutes.filter(|minutes| *minutes > 0.0)
    }

    pub fn daily_minutes(&self) -> Option<f64> {
        self.minutes_per_day.or_else(|| Some(self.sessions_per_day? * self.match_minutes()?))
    }

    /// The most XP that a day can bring. Without `sessions_per_day`, a day is one session.
    pub(crate) fn daily_cap(&self) -> Option<f64> {
        let by_session = self.xp_cap_per_session.map(|cap| cap * self.sessions_per_day.unwrap_or(1.0));
        by_session.into_iter().chain(self.xp_cap_per_day).reduce(f64::min)
    }
}
