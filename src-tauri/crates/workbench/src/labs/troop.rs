use crate::api::{ById, Edited};
use crate::editing::Done;
use crate::{Answer, Workbench};

impl Workbench {
    pub fn fight_troop(&self, ById { id }: ById) -> Answer<Edited> {
        self.edit(|draft| {
            let scenario = prumo_exchange::fight_troop(draft, id.parse()?)?;
            let name = draft.content().name_of(scenario).unwrap_or_default();
            Ok(Done { created: Some(scenario), ..Done::labelled(format!("Add the fight {name}")) })
        })
    }
}
