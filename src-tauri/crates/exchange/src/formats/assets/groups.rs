//! The table and the key of each asset.

use std::collections::{HashMap, HashSet};

use prumo_formula::name;
use prumo_model::{Content, Id, Table};
use prumo_words::{MOST_NAMED, listed};

use super::Engine;
use super::load::Asset;
use super::origin::Imported;
use crate::file::ImportFile;
use crate::file_set::stem;
use crate::plan::{self, Keys};
use crate::{ImportError, ImportOptions, limits};

/// The assets of one script, by index, with their table's name and source.
pub(super) struct Group {
    pub name: String,
    pub source: String,
    pub assets: Vec<usize>,
}

/// `table_of` gives the table that an asset was imported into before.
pub(super) fn groups(
    engine: &Engine,
    content: &Content,
    assets: &[Asset],
    table_of: impl Fn(usize) -> Option<Id>,
    options: &ImportOptions,
) -> Vec<Group> {
    let (mut groups, mut places) = (Vec::<Group>::new(), HashMap::new());
    for (at, Asset { script, address, .. }) in assets.iter().enumerate() {
        let folder = address.rsplit('/').nth(1).unwrap_or_default();
        let names = [script.name.as_str(), folder, &stem(address)].map(name::from_label);
        let name = names.into_iter().find(|it| !it.is_empty()).unwrap_or_else(|| "assets".to_owned());
        // Without a script, the files of one folder belong together.
        let id = if script.id.is_empty() {
            format!("/{}", options.given_name().unwrap_or(name.clone()))
        } else {
            script.id.clone()
        };
        let place = *places.entry(id.clone()).or_insert(groups.len());
        if place == groups.len() {
            let name = name::unused(&name, |name| groups.iter().any(|it| name::same(&it.name, name)));
            groups.push(Group { name, source: format!("{}/{id}", engine.format), assets: Vec::new() });
        }
        groups[place].assets.push(at);
        if limits::TABLES.check(groups.len()).is_err() {
            break;
        }
    }
    // A script that was moved keeps its table.
    for at in 0..groups.len() {
        let Group { source, assets: own, .. } = &groups[at];
        let is_named_anew = assets[own[0]].script.id.is_empty() && options.given_name().is_some();
        let old = own.iter().find_map(|at| content.table(table_of(*at)?)).filter(|table| {
            let is_most = 2 * own.iter().filter(|at| table_of(**at) == Some(table.id)).count() > own.len();
            is_most && groups.iter().all(|it| it.source != table.source)
        });
        if let Some(table) = old.filter(|_| !is_named_anew && plan::table_from(content, source).is_none()) {
            groups[at].source.clone_from(&table.source);
        }
    }
    groups
}

pub(super) fn choose(
    mut groups: Vec<Group>,
    source: &ImportFile<'_>,
    options: &ImportOptions,
) -> Result<Vec<Group>, ImportError> {
    limits::TABLES.check(groups.len())?;
    let titles: Vec<String> = groups.iter().map(|it| it.name.clone()).collect();
    source.interpretation().sheets.clone_from(&titles);
    if let Some(wanted) = options.sheet.as_deref().filter(|it| *it != ImportOptions::ALL_SHEETS) {
        groups.retain(|it| name::same(&it.name, wanted));
        if groups.is_empty() {
            let cause =
                format!("There is no script {wanted}. The files have {}.", listed(&titles, MOST_NAMED));
            return Err(ImportError::BadOption(cause));
        }
    }
    source.interpretation().sheet =
        Some(if let [only] = &groups[..] { &only.name } else { ImportOptions::ALL_SHEETS }.to_owned());
    match &mut groups[..] {
        [only] => only.name = options.given_name().unwrap_or(only.name.clone()),
        _ if options.types.is_empty() && options.key.is_none() => {}
        _ => {
            return Err(ImportError::BadOption(
                "Types and keys are for one table. Choose its script as the sheet.".into(),
            ));
        }
    }
    Ok(groups)
}

/// An asset keeps its row, and takes one of its name that was added in Prumo.
pub(super) fn keys(
    table: Option<&Table>,
    group: &Group,
    assets: &[Asset],
    known: &[Imported],
    pairs: &[Option<usize>],
) -> Vec<String> {
    let imported: HashSet<Id> = known.iter().map(|it| it.row).collect();
    let mut keys = Keys::new(table, |_, row| {
        Some(if imported.contains(&row.id) {
            row.id.to_string()
        } else {
            format!("/{}", name::fold(&row.key))
        })
    });
    let key = |at: &usize| {
        let wanted = plan::text(&assets[*at].name).key().unwrap_or_else(|| "asset".to_owned());
        let row =
            pairs[*at].map(|it| known[it].row).filter(|row| table.is_some_and(|it| it.row(*row).is_some()));
        keys.key(&row.map_or_else(|| format!("/{}", name::fold(&wanted)), |it| it.to_string()), &wanted)
    };
    group.assets.iter().map(key).collect()
}
