use prumo_model::Draft;

use crate::source::Source;
use crate::{ImportError, ImportOptions, ImportReport};

/// Refuses JSON that no other format claimed, which would otherwise be misread as CSV.
pub(crate) fn read(
    _: &mut Draft<'_>,
    source: &Source<'_>,
    _: &ImportOptions,
) -> Result<Option<ImportReport>, ImportError> {
    source.json()?.map_or(Ok(None), |_| Err(ImportError::Unsupported("JSON that holds no xpBalance curve")))
}
