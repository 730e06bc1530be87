//! Who fought whom, in a sentence.

use prumo_formula::{Row, Value};
use prumo_present::Answer;
use prumo_present::naming::row_name;
use prumo_sim::Setup;
use prumo_words::{Words, listed_of};

use crate::combat::units_in;

const KINDS_NAMED: usize = 4;

/// "From 400 fights of 3 × Knight and Mage against Bone Lord." It names the line-ups, and not what they summon.
pub(super) fn caption(words: Words, setup: &Setup<'_>, runs: f64) -> Answer<String> {
    let side = |rows: &str, level: &str| -> Answer<(String, usize)> {
        let value = setup.value(rows)?.unwrap_or(Value::Boolean(false));
        let mut kinds: Vec<(Row, usize)> = Vec::new();
        for unit in units_in(setup, &value, setup.optional(level)?)? {
            match kinds.iter_mut().find(|it| it.0 == unit.row) {
                Some(kind) => kind.1 += 1,
                None => kinds.push((unit.row, 1)),
            }
        }
        let name = |&(row, count): &(Row, usize)| {
            let name =
                setup.project.row_of(row).map(|(_, row)| row_name(setup.project, row.id).replace('_', " "));
            format!(
                "{}{}",
                if count > 1 { format!("{count} × ") } else { String::new() },
                name.unwrap_or_default()
            )
        };
        let names: Vec<String> = kinds.iter().take(KINDS_NAMED).map(name).collect();
        let unnamed: usize = kinds.iter().skip(KINDS_NAMED).map(|it| it.1).sum();
        Ok((listed_of(&names, KINDS_NAMED, names.len() + unnamed), prumo_sim::waves_in(&value).len()))
    };
    let ((allies, _), (enemies, waves)) = (side("allies", "ally_level")?, side("enemies", "enemy_level")?);
    let waves = if waves > 1 { format!(", in {waves} waves") } else { String::new() };
    Ok(format!("From {} of {allies} against {enemies}{waves}.", words.counted(runs, "fight")))
}
