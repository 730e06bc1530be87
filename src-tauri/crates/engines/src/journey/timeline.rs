//! What one player did, and when.

use prumo_formula::{Stream, number_text};
use prumo_sim::Outcome;
use prumo_words::percent_text;

use super::game::Game;
use super::player::Piece;
use super::travel::Traveller;

/// After this many moments, only levels, gates, milestones and the end are noted.
const MOST_MOMENTS: usize = 3000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerEvent {
    Level,
    Milestone,
    Gate,
    Stuck,
    Zone,
    Gear,
    Purchase,
    Upgrade,
    Loss,
}

#[derive(Clone, Debug)]
pub struct Moment {
    pub hours: f64,
    /// From 1.
    pub day: u32,
    pub level: usize,
    pub kind: PlayerEvent,
    pub text: String,
    /// How often it happened in a row.
    pub times: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Timeline {
    pub moments: Vec<Moment>,
    pub is_cut_short: bool,
}

impl Traveller<'_> {
    pub fn follow(mut self, stream: Stream) -> Outcome<Timeline> {
        (self.timeline, self.is_plain) = (Some(Timeline::default()), true);
        self.travel(stream)?;
        Ok(self.timeline.unwrap_or_default())
    }

    #[inline]
    pub fn note(&mut self, kind: PlayerEvent, text: impl FnOnce(&Game<'_>) -> String) {
        let Some(timeline) = &mut self.timeline else { return };
        let (text, clock) = (text(self.game), &self.player.clock);
        let is_minor = !matches!(
            kind,
            PlayerEvent::Level | PlayerEvent::Milestone | PlayerEvent::Gate | PlayerEvent::Stuck
        );
        let is_full = is_minor && timeline.moments.len() >= MOST_MOMENTS;
        match timeline.moments.last_mut() {
            Some(last) if last.text == text => last.times += 1,
            _ if is_full => timeline.is_cut_short = true,
            _ => timeline.moments.push(Moment {
                hours: clock.seconds / 3600.0,
                day: clock.day + 1,
                level: self.player.level,
                kind,
                text,
                times: 1,
            }),
        }
    }

    pub fn note_piece(&mut self, kind: PlayerEvent, hero: usize, piece: Piece, verb: &str) {
        let rarity = piece
            .rarity
            .checked_sub(1)
            .filter(|_| self.timeline.is_some())
            .map(|it| self.named.rarities[it].clone());
        self.note(kind, |game| {
            let mut text = format!(
                "{} {verb} {}",
                game.label(game.recruits[hero].row_index),
                game.label(game.goods[piece.item].row_index)
            );
            text.extend((piece.upgrade > 0.0).then(|| format!(" +{}", number_text(piece.upgrade))));
            let quality =
                (piece.quality != 1.0).then(|| format!("{}% quality", percent_text(piece.quality, 2)));
            let notes: Vec<String> =
                rarity.map(|it| it.words(game.project)).into_iter().chain(quality).collect();
            if notes.is_empty() { text } else { format!("{text} ({})", notes.join(", ")) }
        });
    }
}
