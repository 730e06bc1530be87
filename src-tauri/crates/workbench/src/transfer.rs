//! Export: the files are written here, and made in `exchange`.

use std::path::Path;

use crate::api::{Export, Exported, Failure};
use crate::{Answer, Workbench};

impl Workbench {
    pub fn export(&self, Export { id, format, path }: Export) -> Answer<Exported> {
        let id = id.map(|id| id.parse()).transpose()?;
        let exported = prumo_exchange::export(&self.snapshot()?.project, id, format.into())?;
        self.write_file(path.as_ref(), &exported.bytes)?;
        Ok(Exported { warnings: exported.warnings })
    }

    /// Writes any file but the open project, whole or not at all.
    pub fn write_file(&self, path: &Path, bytes: &[u8]) -> Answer<()> {
        let (own, _) = self.with_store(|store| Ok(store.path().canonicalize().ok()))?;
        if own.is_some() && own == path.canonicalize().ok() {
            return Err(
                Failure::invalid("This is the project itself. Choose another name.").within(path.display())
            );
        }
        Ok(prumo_store::write_atomically(path, bytes)?)
    }
}
