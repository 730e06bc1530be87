//! The commands of the two views that are not drawn from a report: a replay, and the placement grid.

use prumo_engines::combat::views::placement::{self, GridCell, Placement};
use prumo_engines::combat::views::replay::{self, FightReplay, WhichFight};
use serde::Deserialize;
use ts_rs::TS;

use crate::api::{ById, Edited};
use crate::editing::Done;
use crate::{Answer, Workbench};

#[derive(Clone, Debug, Deserialize, TS)]
pub struct ReplayQuery {
    pub id: String,
    pub fight: WhichFight,
}

/// Whoever stands on `to` changes places with the one on `from`.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct MoveUnit {
    pub id: String,
    pub from: GridCell,
    pub to: GridCell,
}

impl Workbench {
    pub(crate) fn fight_replay(&self, ReplayQuery { id, fight }: ReplayQuery) -> Answer<FightReplay> {
        self.with_scenario(&id, false, |context| replay::replay(context, fight))
    }

    pub(crate) fn placement(&self, ById { id }: ById) -> Answer<Option<Placement>> {
        placement::placement(&self.state()?.project, id.parse()?)
    }

    pub(crate) fn move_unit(&self, MoveUnit { id, from, to }: MoveUnit) -> Answer<Edited> {
        let id = id.parse()?;
        self.edit(|draft| {
            placement::move_unit(draft, id, from, to)?;
            Ok(Done::labelled(format!("Move a unit of {}", draft.base().name_of(id).unwrap_or_default())))
        })
    }
}
