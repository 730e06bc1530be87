use prumo_workbench::api::Nothing;
use prumo_workbench::{Answer, Workbench};
use serde_json::json;

use crate::{Ending, output};

pub fn things(workbench: &Workbench, as_json: bool) -> Answer<Ending> {
    if as_json {
        output::json(&workbench.list()?)?;
    } else if let Some(outline) = workbench.outline(Nothing {})? {
        let kinds = [
            ("table", outline.tables),
            ("curve", outline.curves),
            ("constant", outline.constants),
            ("rule", outline.rules),
            ("search", outline.searches),
            ("matchups", outline.matchups),
            ("chart", outline.charts),
            ("profile", outline.profiles),
        ];
        let items = kinds
            .into_iter()
            .flat_map(|(kind, items)| items.into_iter().map(|it| [kind.to_owned(), it.name, it.summary]));
        let targets = outline
            .targets
            .into_iter()
            .map(|it| ["target".to_owned(), it.name, output::band(it.min, it.max, &it.unit)]);
        output::table(["Kind", "Name", ""], items.chain(targets))?;
    }
    Ok(Ending::Done)
}

pub fn history(workbench: &Workbench, as_json: bool) -> Answer<Ending> {
    let steps = workbench.history(Nothing {})?;
    if as_json {
        output::json(&json!({ "steps": steps }))?;
    } else {
        output::table(
            ["Step", ""],
            steps.into_iter().map(|it| [it.label, if it.undone { "undone" } else { "" }.to_owned()]),
        )?;
    }
    Ok(Ending::Done)
}
