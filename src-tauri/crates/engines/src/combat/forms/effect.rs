//! New effect.

use prumo_present::Answer;
use prumo_present::report::{Options, Widget};

use super::{Preset, Texts, add, usual};
use crate::wiring::{Cells, Dialog, Editor, Form, Wiring};

pub(super) const FORM: Form = Form {
    noun: "effect",
    ask: |wiring, options| {
        let mut dialog = Dialog::new(options);
        let answers = read(wiring, &mut dialog);
        dialog.questions(
            "Durations count their bearer’s turns, or seconds. A blank one lasts to the end of the fight.",
            answers,
        )
    },
    fill,
};

pub(super) const TABLE: (&str, &str) = ("effects", "effect");

/// Only the stats that the rules read are offered.
pub(super) fn ask(wiring: &Wiring<'_>, dialog: &mut Dialog<'_>, preset: &Preset) -> Texts {
    let stats = wiring.stats();
    // HP comes first among the inputs, but is seldom the one.
    let usual = stats.get(1).map(|it| it.value.clone());
    let stat = preset.has_stat.then(|| dialog.ask(Widget::picker("stat", "Stat", stats).at(usual)).value);
    stat.map(|it| ("stat".to_owned(), it)).into_iter().chain(preset.ask(dialog, TABLE.1, "Effect")).collect()
}

fn read(wiring: &Wiring<'_>, dialog: &mut Dialog<'_>) -> Answer<(String, Texts, Option<Cells>)> {
    let (usual, name) = (usual()?, dialog.name("New effect"));
    let preset = &usual.effects[dialog.choose("kind", "Kind", usual.effects.iter().map(|it| &it.title), 0)];
    let texts = ask(wiring, dialog, preset);
    let holders = wiring.parts_of("skill").chain(wiring.units());
    Ok((name, texts, dialog.row(wiring, ("Comes with", Some("Nothing yet")), holders, None)))
}

fn fill(editor: &mut Editor<'_, '_>, options: &Options) -> Answer<String> {
    let (name, texts, holder) = editor.with(|_, wiring| read(wiring, &mut Dialog::new(options)))?;
    let (_, key) = add(editor, TABLE, &name, &texts)?;
    if let Some(holder) = holder {
        let input = if holder.part.1 == "skill" { "effects" } else { "start_effects" };
        holder.list(editor, input, &key, false, None)?;
    }
    Ok(format!("Add the effect {name}"))
}
