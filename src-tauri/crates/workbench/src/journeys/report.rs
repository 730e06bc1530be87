//! What a journey came to, in numbers and words.

use prumo_engines::journey::{self, Cause, Moment, PlayerEvent, Stock, Wall};
use prumo_sim::Argument;
use prumo_words::Words;

use super::Trip;
use crate::api::{
    Choice, FollowPlayer, JourneyReport, JourneyStock, JourneyStudy, JourneyWall, MomentKind, PlayerMoment,
    PlayerTimeline,
};
use crate::{Answer, Workbench};

const REASONS_SHOWN: usize = 4;

pub(super) fn cause_words(cause: Cause) -> &'static str {
    match cause {
        Cause::TooLittleXp => "Too little XP",
        Cause::LostFights => "Lost fights",
        Cause::Gate => "A shut gate",
        Cause::NoMoney => "No money for gear",
    }
}

impl Trip<'_> {
    fn stuck(&self, words: Words) -> Vec<String> {
        let (holdups, all) =
            (self.results.holdups(None), words.counted(self.results.players as f64, "player"));
        let some = |count: u64, which: &str| {
            format!(
                "{}{which} of {all} {}",
                words.number(count as f64),
                if count == 1 { "is" } else { "are" }
            )
        };
        let (main, rest) = holdups.split_at(holdups.len().min(REASONS_SHOWN));
        let others: u64 = rest.iter().map(|it| it.players).sum();
        let others = (others > 0).then(|| format!("{} stuck for other reasons.", some(others, " more")));
        main.iter().map(|it| format!("{} {}.", some(it.players, ""), it.words())).chain(others).collect()
    }

    fn stock(&self, stock: &Stock) -> Answer<JourneyStock> {
        let key = Argument::Name(stock.key.clone());
        Ok(JourneyStock {
            key: stock.key.clone(),
            label: stock.label.clone(),
            is_currency: stock.is_currency,
            earned: self.reading("earned", Some(&key), None)?,
            spent: self.reading("spent", Some(&key), None)?,
        })
    }
}

impl Workbench {
    pub fn journey_report(&self, asked: JourneyStudy) -> Answer<JourneyReport> {
        self.trip(&asked, |trip| {
            let (scenario, results) = (trip.bench.scenario, &trip.results);
            let personas = journey::personas(trip.bench.project, scenario.id)?.into_iter();
            let plain = scenario.engine().results.iter().filter(|it| it.parameters.is_empty());
            let wall = |wall: Wall| JourneyWall {
                level: wall.level as u32,
                cause: cause_words(wall.cause).to_owned(),
                minutes: wall.slowness.map(|it| it.0),
                times: wall.slowness.map(|it| it.1),
                stuck_share: wall.stuck_share,
            };
            // What is only ever bought, such as a skin, is a sink and no stock.
            let is_stock = |it: &&Stock| {
                it.is_currency || (!it.is_gear && (it.earned.mean() > 1.0 || it.spent.mean() > 0.0))
            };
            Ok(JourneyReport {
                personas: personas
                    .map(|it| Choice { value: it.key, label: it.label, help: String::new() })
                    .collect(),
                persona: trip.persona.as_ref().map(|it| it.key.clone()),
                players: results.players as u32,
                readings: plain.map(|it| trip.reading(it.name, None, None)).collect::<Answer<_>>()?,
                stuck: trip.stuck(self.words()),
                walls: results.walls().into_iter().map(wall).collect(),
                stocks: results
                    .stocks
                    .iter()
                    .filter(is_stock)
                    .map(|it| trip.stock(it))
                    .collect::<Answer<_>>()?,
                curve: trip.curve().map(|it| it.curve.name.clone()),
                has_fights: results.levels.iter().any(|it| it.loss_rate().is_some()),
            })
        })
    }

    pub(crate) fn journey_timeline(
        &self,
        FollowPlayer { study, player }: FollowPlayer,
    ) -> Answer<PlayerTimeline> {
        self.trip(&study, |trip| {
            let run = player.map_or_else(|| trip.results.typical_player(), |it| it.saturating_sub(1).into());
            let timeline = prumo_engines::journey::timeline(&trip.bench.setup(&trip.study)?, run)?;
            let moment = |Moment { hours, day, level, kind: deed, text, times }| {
                let kind = match deed {
                    PlayerEvent::Level => MomentKind::Level,
                    PlayerEvent::Milestone => MomentKind::Milestone,
                    PlayerEvent::Gate | PlayerEvent::Zone => MomentKind::Place,
                    PlayerEvent::Gear | PlayerEvent::Purchase | PlayerEvent::Upgrade => MomentKind::Gear,
                    PlayerEvent::Loss | PlayerEvent::Stuck => MomentKind::Trouble,
                };
                PlayerMoment { hours, day, level: level as u32, kind, text, times }
            };
            let moments = timeline.moments.into_iter().map(moment).collect();
            Ok(PlayerTimeline { player: run as u32 + 1, moments, is_cut_short: timeline.is_cut_short })
        })
    }
}
