//! The numbers by which plans read a fight.

use super::members::{Live, Members};
use super::scene::{HookArgs, State};

/// What a plan reads, and of which of the call's units. The commonest things need no look-up.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub which: u8,
    pub field: u8,
    pub index: u16,
}

impl Slot {
    /// Of a unit's own.
    pub const VARIABLE: u8 = 1 << 7;
    pub const HP: u8 = 1;
    pub const HP_SHARE: u8 = 2;
    pub const TURNS: u8 = 3;
    pub const STAT: u8 = 4;
    pub const STACKS: u8 = 5;
    pub const DAMAGE: u8 = 6;
    pub const SKILL: u8 = 7;
    /// Its index is among [`Members::others`].
    const OTHER: u8 = 0;

    /// One that can always be read.
    pub const ANY: Self = Self { which: 0, field: Self::VARIABLE, index: 0 };

    pub const EVENT_SKILL: Self = Self { which: 0, field: Self::SKILL, index: 0 };

    pub fn of(which: u8, live: Live, others: &mut Vec<Live>) -> Self {
        let (field, index) = match live {
            Live::Amount(id) | Live::Row(id) | Live::List(id) if !id.is_shared => {
                (Self::VARIABLE, id.index.into())
            }
            Live::Hp => (Self::HP, 0),
            Live::HpShare => (Self::HP_SHARE, 0),
            Live::Turns => (Self::TURNS, 0),
            Live::Damage => (Self::DAMAGE, 0),
            Live::Skill => (Self::SKILL, 0),
            Live::Stat(stat) => (Self::STAT, stat),
            Live::Stacks(effect) if effect >> 16 == 0 => (Self::STACKS, effect as u16),
            _ => (Self::OTHER, crate::place_in(others, live) as u16),
        };
        Self { which, field, index }
    }
}

/// A variable's cell is 32 bytes, so an index that starts at this bit is its offset too.
const INDEX_AT: u32 = 5;

impl From<Slot> for u32 {
    fn from(Slot { which, field, index }: Slot) -> Self {
        Self::from(which) | Self::from(index) << INDEX_AT | Self::from(field) << 24
    }
}

impl From<u32> for Slot {
    #[inline(always)]
    fn from(slot: u32) -> Self {
        Self { which: slot as u8 & 3, field: (slot >> 24) as u8, index: (slot >> INDEX_AT) as u16 }
    }
}

impl State {
    #[inline(always)]
    pub fn live(&self, slot: u32, args: &HookArgs<'_>, members: &Members) -> f64 {
        let Slot { which, field, index } = slot.into();
        let (unit, index) = (args.unit(which), usize::from(index));
        if field & Slot::VARIABLE != 0 {
            return unit.own(index as u8).value.get();
        }
        match field {
            Slot::HP => unit.hp.get(),
            Slot::HP_SHARE => unit.hp_share(),
            Slot::TURNS => unit.turns.get(),
            Slot::DAMAGE => self.event.damage,
            Slot::STAT => unit.stat(index),
            Slot::STACKS => unit.stacks(index),
            _ => self.number(unit, args.units[1], &members.others[index]),
        }
    }
}
