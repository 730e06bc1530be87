//! The commands of the two views that are not drawn from a report: a replay, and the placement grid.

use prumo_engines::combat::Cell;
use prumo_engines::combat::views::placement::{self, Placement};
use prumo_engines::combat::views::replay::{self, FightReplay, WhichFight};

use crate::api::{ById, Edited};
use crate::editing::Done;
use crate::{Answer, Workbench};

impl Workbench {
    pub(crate) fn fight_replay(
        &self,
        id: String,
        fight: WhichFight,
        variant: Option<String>,
    ) -> Answer<FightReplay> {
        self.with_scenario(&id, false, |context| replay::replay(context, fight, variant.as_deref()))
    }

    pub(crate) fn placement(&self, ById { id }: ById) -> Answer<Option<Placement>> {
        placement::placement(&self.state()?.project, id.parse()?)
    }

    /// Whoever stands on `to` changes places with the one on `from`.
    pub(crate) fn move_unit(&self, id: String, from: Cell, to: Cell) -> Answer<Edited> {
        let id = id.parse()?;
        self.edit(|draft| {
            placement::move_unit(draft, id, from, to)?;
            Ok(Done::labelled(format!("Move a unit of {}", draft.base().name_of(id).unwrap_or_default())))
        })
    }
}
