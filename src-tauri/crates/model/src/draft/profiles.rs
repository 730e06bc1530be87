//! The lists of ids in export profiles.

use super::Draft;
use crate::{Id, Json, ModelError, Profile};

fn to_json(ids: impl IntoIterator<Item = Id>) -> Json {
    ids.into_iter().map(|id| id.to_string()).collect()
}

impl Draft<'_> {
    /// Takes ids, or paths such as `monsters.hp`, with commas between them.
    pub(super) fn enter_ids(&mut self, profile: Id, field: &str, text: &str) -> Result<(), ModelError> {
        let known = |path: &str| path.parse().ok().filter(|id| self.content.find(*id).is_ok());
        let paths = text.split(',').map(str::trim).filter(|path| !path.is_empty());
        let ids = paths.map(|path| known(path).map_or_else(|| self.content.id_at(path), Ok));
        self.set(profile, field, to_json(ids.collect::<Result<Vec<Id>, _>>()?))
    }

    /// Takes what is about to be removed out of the profiles. The last of a choice stays, and makes its profile
    /// refuse to run: with nothing chosen, it would export everything.
    pub(super) fn leave_profiles(&mut self, id: Id) -> Result<(), ModelError> {
        let profiles: Vec<Profile> = self.content.profiles().cloned().collect();
        for profile in profiles {
            let owner = |column: Id| self.content.table_of(column).map(|table| table.id);
            let is_last = profile.columns.iter().all(|it| *it == id || owner(*it) != owner(id));
            let stays = |it: &Id| if *it == id { is_last } else { owner(*it) != Some(id) };
            let columns = to_json(profile.columns.iter().copied().filter(stays));
            self.write(profile.id, "columns", &columns)?;
            if profile.things != [id] {
                self.write(
                    profile.id,
                    "things",
                    &to_json(profile.things.into_iter().filter(|it| *it != id)),
                )?;
            }
        }
        Ok(())
    }
}
