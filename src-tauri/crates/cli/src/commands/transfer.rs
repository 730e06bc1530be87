use prumo_workbench::api::ExportFormat;
use prumo_workbench::{Answer, Workbench};

use crate::arguments::{Export, Format};
use crate::{Ending, output};

pub fn export(workbench: &Workbench, export: &Export) -> Answer<Ending> {
    let format = match export.format {
        Format::Csv => ExportFormat::Csv,
        Format::Json => ExportFormat::Json,
        Format::Xpbalance => ExportFormat::XpBalance,
    };
    let (bytes, warnings) = workbench.export_named(export.name.as_deref(), format, &export.what_if.set)?;
    output::warn(&warnings);
    match &export.output {
        Some(path) => workbench.write_file(path, &bytes),
        None => output::bytes(&bytes),
    }?;
    Ok(Ending::Done)
}
