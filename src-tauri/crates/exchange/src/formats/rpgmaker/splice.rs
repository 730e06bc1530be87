//! Replaces values inside JSON text, and leaves every other byte.

use std::collections::HashMap;
use std::ops::Range;

use prumo_model::Json;
use serde_json::value::RawValue;

/// `text` holds `old`, and `new` has the same lists and fields.
pub(super) fn splice(text: &str, old: &Json, new: &Json) -> serde_json::Result<String> {
    let mut changes = Vec::new();
    compare(text, serde_json::from_str(text.trim_start_matches('\u{feff}'))?, old, new, &mut changes)?;
    changes.sort_by_key(|(range, _)| range.start);
    let (mut spliced, mut done) = (String::with_capacity(text.len()), 0);
    for (range, value) in changes {
        spliced.extend([&text[done..range.start], &value]);
        done = range.end;
    }
    Ok(spliced + &text[done..])
}

fn compare(
    text: &str,
    raw: &RawValue,
    old: &Json,
    new: &Json,
    changes: &mut Vec<(Range<usize>, String)>,
) -> serde_json::Result<()> {
    match old {
        _ if old == new => {}
        Json::Array(_) => {
            for (index, raw) in serde_json::from_str::<Vec<&RawValue>>(raw.get())?.into_iter().enumerate() {
                compare(text, raw, &old[index], &new[index], changes)?;
            }
        }
        Json::Object(_) => {
            for (field, raw) in serde_json::from_str::<HashMap<String, &RawValue>>(raw.get())? {
                compare(text, raw, &old[&field], &new[&field], changes)?;
            }
        }
        _ => {
            // A raw value is a slice of the text.
            let start = raw.get().as_ptr().addr() - text.as_ptr().addr();
            changes.push((start..start + raw.get().len(), new.to_string()));
        }
    }
    Ok(())
}
