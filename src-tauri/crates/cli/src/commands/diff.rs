use prumo_workbench::api::{ChangeLine, TargetView};
use prumo_workbench::script::{Diff, DiffLine};
use prumo_workbench::{Answer, Workbench};
use serde_json::{Value, json};

use super::check::{status_word, target_json};
use crate::{Ending, output};

type Pair = (Option<TargetView>, Option<TargetView>);

pub fn run(old: &Workbench, new: &Workbench, as_json: bool) -> Answer<Ending> {
    let Diff { changes, targets } = new.diff(old)?;
    if as_json {
        let change = |DiffLine { words, of, old, new }: &DiffLine| json!({ "change": words.change, "of": of, "place": words.place, "old": old, "new": new });
        let target = |pair: &Pair| json!({ "name": name(pair), "old": pair.0.as_ref().map(target_json), "new": pair.1.as_ref().map(target_json) });
        output::json(&json!({
            "changes": changes.iter().map(change).collect::<Value>(),
            "targets": targets.iter().map(target).collect::<Value>(),
        }))?;
        return Ok(Ending::Done);
    }
    if changes.is_empty() {
        output::line("Nothing was typed differently.")?;
    } else {
        output::table(["Change", "Where", "Before", "After"], changes.iter().map(|it| row(&it.words)))?;
    }
    if !targets.is_empty() {
        output::line("")?;
        output::table(["Target", "Before", "After", "Wanted", "Status"], targets.iter().map(target_row))?;
    }
    Ok(Ending::Done)
}

pub fn or_blank(text: &str) -> String {
    if text.is_empty() { "(blank)" } else { text }.to_owned()
}

fn row(ChangeLine { change, place, old, new }: &ChangeLine) -> [String; 4] {
    let [old, new] = [old, new].map(|text| if change == "changed" { or_blank(text) } else { text.clone() });
    [change.clone(), place.clone(), old, new]
}

fn name((old, new): &Pair) -> &str {
    new.as_ref().or(old.as_ref()).map_or("", |target| &target.name)
}

fn target_row(pair @ (old, new): &Pair) -> [String; 5] {
    let value = |target: &Option<TargetView>| {
        target.as_ref().map(|it| output::shown(&it.value, &it.unit)).unwrap_or_default()
    };
    let status = match (old, new) {
        (Some(old), Some(new)) if old.status != new.status => {
            format!("{}, was {}", status_word(new), status_word(old).to_lowercase())
        }
        (Some(_), Some(new)) => status_word(new).to_owned(),
        (None, Some(new)) => format!("{}, new", status_word(new)),
        (_, None) => "removed".to_owned(),
    };
    let band = new.as_ref().or(old.as_ref()).map(|it| output::band(it.min, it.max, &it.unit));
    [name(pair).to_owned(), value(old), value(new), band.unwrap_or_default(), status]
}
