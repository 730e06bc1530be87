//! The difference between two versions, and their merge.
#![allow(clippy::unwrap_used)]

mod changes;
mod merging;
mod random;

use prumo_model::{Draft, Fields, Gap, Id, Kind, ModelError, Project, Typing};

/// One of `REF=VALUE`, `+KIND PATH`, `-PATH`, `^ROW` (to the top) and `~COLUMN OLD NEW` (a label).
fn act(draft: &mut Draft<'_>, action: &str) -> Result<(), ModelError> {
    let (sign, rest) = action.split_at(1);
    let words: Vec<&str> = rest.split(' ').collect();
    match (sign, &words[..]) {
        ("+", ["snapshot", name]) => draft.take_snapshot(name, Fields::new()).map(drop),
        ("+", ["comment", about]) => {
            draft.add_comment(draft.content().id_at(about)?, Fields::new()).map(drop)
        }
        ("+", [kind, path]) => {
            let kind = Kind::ALL.iter().copied().find(|it| it.name() == *kind).unwrap();
            let (parent, name) = match path.split_once('.') {
                Some((table, name)) => (draft.content().id_at(table)?, name),
                None => (Id::PROJECT, *path),
            };
            draft.add(kind, parent, None, name, Fields::new()).map(drop)
        }
        ("-", ["snapshot", name]) => draft.remove(draft.content().require_aside(Kind::Snapshot, name)?),
        ("-", _) => draft.remove(draft.content().id_at(rest)?),
        ("^", _) => draft.move_to(&[draft.content().id_at(rest)?], Gap::First),
        ("~", [path, old, new]) => {
            let id = draft.content().id_at(path)?;
            let labels = draft.content().table_of(id).unwrap().column(id).unwrap().labels.clone();
            let labels =
                labels.iter().map(|it| (Some(&*it.name), if it.name == *old { *new } else { &*it.name }));
            draft.set_labels(id, &labels.collect::<Vec<_>>())
        }
        _ => {
            let (reference, text) = action.split_once('=').unwrap();
            match reference.strip_suffix(".name") {
                Some(path) => draft.set(draft.content().id_at(path)?, "name", text),
                None => {
                    let slot = draft.content().slot(reference)?;
                    draft.enter(slot.id, &slot.field, text, Typing::Script)
                }
            }
        }
    }
}

fn try_after(project: &Project, action: &str) -> Result<Project, ModelError> {
    let mut draft = project.draft();
    act(&mut draft, action).map(|()| draft.finish().project)
}

/// Actions have semicolons between them.
fn after(project: &Project, actions: &str) -> Project {
    let actions = actions.split(';').map(str::trim).filter(|it| !it.is_empty());
    actions.fold(project.clone(), |project, it| try_after(&project, it).map_err(|error| (it, error)).unwrap())
}

fn game() -> Project {
    after(
        &Project::default(),
        "+table mobs; +column mobs.hp; +column mobs.gold; +column mobs.kind; +column mobs.prey; +column mobs.drops;
        +row mobs.wolf; +row mobs.bear; +row mobs.rat; +constant scale; scale=2; +curve xp; xp.end_level=5;
        mobs.wolf.hp=40; mobs.bear.hp=120; mobs.rat.hp=5; mobs.wolf.gold=3; mobs.bear.gold=9; mobs.rat.gold=1;
        mobs.kind.type=enum; mobs.kind.labels=beast, pest; mobs.wolf.kind=beast; mobs.rat.kind=pest;
        mobs.wolf.prey=rat; mobs.prey.type=reference; mobs.drops.type=children; +column mobs_drops.odds;
        +column mobs.tough; mobs.tough.formula=hp * scale; +rule half; half.parameters=unit; half.formula=unit.hp / 2",
    )
}

fn show(project: &Project, formula: &str) -> String {
    project.evaluate(formula).map_or_else(|error| error.to_string(), |value| value.words(project))
}
