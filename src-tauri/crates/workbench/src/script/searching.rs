//! `prumo search` and `prumo matchups`. What the flags describe is added to a what-if, and run as a stored one is.

use prumo_formula::name;
use prumo_model::{Id, Kind, PickKind, Project, Search, Thing, Typing};
use prumo_present::searches::{BestBuilds, Tiers};

use super::changing::split;
use crate::api::{Failure, Input};
use crate::{Answer, Workbench};

/// A stored search or stored matchups, or new ones.
#[derive(Clone, Debug, Default)]
pub struct Asked {
    pub name: Option<String>,
    /// They replace the stored ones'.
    pub fields: Vec<(String, String)>,
    /// The name under which to store new ones.
    pub save: Option<String>,
    pub what_if: Vec<String>,
}

/// The fields for a pick that is written as `build = 6 of items`. `place` counts from 0.
pub fn pick_fields(place: usize, text: &str) -> Answer<Vec<(String, String)>> {
    let bad = || {
        Failure::invalid(format!(
            "{text} is not a pick. Write NAME = 6 of TABLE; or after the =, one of TABLE, up to 6 of TABLE, one per COLUMN of TABLE or 20 points over TABLE."
        ))
    };
    if place >= Search::MOST_PICKS {
        return Err(Failure::invalid(format!("A search can have at most {} picks.", Search::MOST_PICKS)));
    }
    let (own, rest) = split(text);
    let own = name::path(own.trim()).filter(|it| it.len() == 1).ok_or_else(bad)?.concat();
    let (rest, filter) = rest.map(|it| it.split_once(" where ").unwrap_or((it, ""))).ok_or_else(bad)?;
    let (rest, most) = rest
        .split_once(", at most ")
        .map_or((rest, ""), |it| (it.0, it.1.trim().trim_end_matches("each").trim()));
    let (amount, table) = rest.split_once(" of ").or_else(|| rest.split_once(" over ")).ok_or_else(bad)?;
    let (kind, count, slot) = match &amount.split_whitespace().collect::<Vec<_>>()[..] {
        ["one"] => (PickKind::One, "1", String::new()),
        ["one", "per", column @ ..] if !column.is_empty() => (PickKind::PerSlot, "1", column.join(" ")),
        ["up", "to", count] => (PickKind::UpTo, *count, String::new()),
        [count, "point" | "points"] => (PickKind::Points, *count, String::new()),
        [count] => (PickKind::Several, *count, String::new()),
        _ => return Err(bad()),
    };
    if count.parse::<u32>().is_err() || (kind != PickKind::Points && !most.is_empty()) {
        return Err(bad());
    }
    let fields = [
        ("name", &*own),
        ("kind", kind.name()),
        ("count", count),
        ("table", table),
        ("filter", filter),
        ("slot", &slot),
        ("most", most),
    ];
    Ok(fields.map(|(field, text)| (Search::pick_field(place, field), text.trim().to_owned())).into())
}

/// With its table's id in place of the name.
fn resolved(project: &Project, (field, text): &(String, String)) -> Answer<(String, String)> {
    if !field.ends_with("table") {
        return Ok((field.clone(), text.clone()));
    }
    match project.require(text.trim_matches('`'))? {
        Thing::Table(table) => Ok((field.clone(), table.id.to_string())),
        _ => Err(Failure::invalid(format!("{text} is not a table."))),
    }
}

impl Workbench {
    fn asked<T>(&self, kind: Kind, asked: &Asked, work: impl FnOnce(&Project, Id) -> Answer<T>) -> Answer<T> {
        let state = self.suppose_references(&asked.what_if)?;
        let fields =
            asked.fields.iter().map(|it| resolved(&state.project, it)).collect::<Answer<Vec<_>>>()?;
        let mut id = Id::PROJECT;
        let supposed = state.suppose(|draft| {
            id = match &asked.name {
                Some(name) => {
                    let thing = Some(draft.content().require(name)?).filter(|it| it.kind() == kind);
                    thing.ok_or_else(|| Failure::invalid(format!("{name} is no {kind}.")))?.id()
                }
                None => {
                    let name =
                        asked.save.clone().unwrap_or_else(|| draft.free_name(kind, Id::PROJECT, "this one"));
                    draft.add(kind, Id::PROJECT, None, &name, Default::default())?
                }
            };
            let assign = |(field, text): &(String, String)| {
                crate::editing::assign(
                    draft,
                    &prumo_model::Slot::new(id, field),
                    &Input::Text(text.clone()),
                    Typing::Script,
                )
            };
            fields.iter().try_for_each(assign)
        })?;
        let answer = work(&self.job.watch(&supposed.project, true), id)?;
        if let Some(name) = &asked.save {
            self.add_named(
                kind,
                name,
                &fields.iter().map(|(field, text)| format!("{field}={text}")).collect::<Vec<_>>(),
            )?;
        }
        Ok(answer)
    }

    pub fn search_named<T>(
        &self,
        asked: &Asked,
        show: impl FnOnce(&BestBuilds<'_>) -> Answer<T>,
    ) -> Answer<T> {
        self.asked(Kind::Search, asked, |project, id| {
            show(&BestBuilds::of(self.words(), project, project.search(id).ok_or_else(Failure::outdated)?)?)
        })
    }

    pub fn matchups_named<T>(&self, asked: &Asked, show: impl FnOnce(&Tiers<'_>) -> Answer<T>) -> Answer<T> {
        self.asked(Kind::Matchups, asked, |project, id| {
            show(&Tiers::of(self.words(), project, project.matchups(id).ok_or_else(Failure::outdated)?)?)
        })
    }
}
