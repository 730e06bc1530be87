//! Which of a file's tables to import, and under what names.

use prumo_formula::name;
use prumo_model::{Draft, Kind};
use prumo_words::{MOST_NAMED, listed};

use super::finding::Rows;
use crate::file::ImportFile;
use crate::{ImportError, ImportOptions, Notes};

/// A table by its index, with the name to give it.
pub(super) type Chosen = (usize, String);

pub(super) fn choose(
    draft: &Draft<'_>,
    source: &ImportFile<'_>,
    options: &ImportOptions,
    found: &[(String, Rows<'_>)],
    notes: &mut Notes,
) -> Result<Vec<Chosen>, ImportError> {
    let titles: Vec<&str> = found.iter().map(|(title, _)| title.as_str()).collect();
    source.interpretation().sheets = titles.iter().map(|title| (*title).to_owned()).collect();
    let known = |title: &str| {
        let thing = draft.content().named(title).or_else(|| draft.content().named(&name::from_label(title)));
        thing.filter(|it| matches!(it.kind(), Kind::Table | Kind::Curve)).map(|it| it.name().to_owned())
    };
    let titled = |wanted: &str| {
        let is_close = |title: &&str| name::same(&name::from_label(title), &name::from_label(wanted));
        titles.iter().position(|title| *title == wanted).or_else(|| titles.iter().position(is_close))
    };
    let all = || 0..found.len();
    let chosen: Vec<usize> = match options.sheet.as_deref() {
        Some(ImportOptions::ALL_SHEETS) => all().collect(),
        Some(wanted) => {
            let cause = format!(
                "There is no sheet {wanted} with anything in it. The file has {}.",
                listed(&titles, MOST_NAMED)
            );
            vec![titled(wanted).ok_or(ImportError::BadOption(cause))?]
        }
        None => {
            let given = options.given_name();
            let wants_one = given.is_some() || options.speaks_of_one_table();
            match given.as_deref().and_then(titled) {
                Some(at) => vec![at],
                None if wants_one => all().rev().max_by_key(|at| found[*at].1.len()).into_iter().collect(),
                None => all().collect(),
            }
        }
    };
    let is_single = chosen.len() == 1;
    let first = *chosen.first().ok_or(ImportError::Empty)?;
    source.interpretation().sheet =
        Some(if is_single { titles[first] } else { ImportOptions::ALL_SHEETS }.to_owned());
    let left: Vec<&str> = all().filter(|at| !chosen.contains(at)).map(|at| titles[at]).collect();
    if !left.is_empty() && options.sheet.is_none() {
        let read: Vec<&str> = chosen.iter().map(|at| titles[*at]).collect();
        notes.offer(
            "--sheet NAME or --sheet '*'",
            format!(
                "Read {}, and not {}. You can choose another sheet, or all of them.",
                listed(&read, MOST_NAMED),
                listed(&left, MOST_NAMED)
            ),
        );
    }

    let mut named: Vec<Chosen> = Vec::new();
    for at in chosen {
        let own = Some(name::from_label(titles[at])).filter(|name| !name.is_empty());
        // The only sheet of `monsters.xlsx` is `monsters`, as that of `monsters.csv` would be.
        let plain = (options.given_name().filter(|_| is_single))
            .or_else(|| known(titles[at]))
            .or_else(|| source.name_in(draft.content()).filter(|_| found.len() == 1 || own.is_none()))
            .or(own)
            .unwrap_or_else(|| "table".to_owned());
        named.push((at, name::unused(&plain, |name| named.iter().any(|(_, it)| name::same(it, name)))));
    }
    Ok(named)
}
