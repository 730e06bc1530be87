//! New trigger.

use prumo_formula::{name, number_text};
use prumo_present::report::{Options, Widget, choices};
use prumo_present::{Answer, Failure};

use super::{Texts, add, first_ally, inputs, usual, with_share};
use crate::wiring::{Cells, Dialog, Editor, Form, Wiring, kind};

pub(super) const FORM: Form = Form {
    noun: "trigger",
    ask: |wiring, options| {
        let mut dialog = Dialog::new(options);
        let answers = read(wiring, &mut dialog);
        dialog
            .questions("It becomes a row of the table of triggers, whose formulas can do much more.", answers)
    },
    fill,
};

const LIMITS: &[(&str, &str)] = &[("chance", ""), ("cooldown", ""), ("uses", "")];

struct Answers {
    name: String,
    texts: Texts,
    then: String,
    owner: Option<Cells>,
}

fn read(wiring: &Wiring<'_>, dialog: &mut Dialog<'_>) -> Answer<Answers> {
    let (usual, name) = (usual()?, dialog.name("New trigger"));
    let event = &usual.events[dialog.choose("event", "When", usual.events.iter().map(|it| &it.title), 0)];
    let when = with_share(dialog, &event.when);
    let deed = &usual.deeds[dialog.choose("deed", "What happens", usual.deeds.iter().map(|it| &it.title), 0)];
    let mut then = Some(deed.then.clone());
    if deed.then.contains("{amount}") {
        let amount = dialog
            .ask(Widget::numeric("amount", "Amount", "", false).at(Some(5)))
            .number()
            .filter(|it| *it > 0.0);
        then = amount.map(|it| deed.then.replace("{amount}", &number_text(it)));
    }
    if deed.then.contains("{effect}") {
        let effect = dialog.row(wiring, ("Effect", None), wiring.parts_of("effect"), None);
        then =
            effect.and_then(|it| Some(deed.then.replace("{effect}", &wiring.project.place(it.row)?.label)));
    }
    // Such events have no other unit, and it would be the owner itself.
    let has_other = !["enter", "turn_start", "turn_end"].contains(&event.event.as_str());
    let targets = choices(
        usual.targets.iter().filter(|it| has_other || it.0 != "other").map(|(value, label)| (value, label)),
    );
    let usual_target = if deed.target == "other" && !has_other { "enemy" } else { &deed.target };
    let target = dialog
        .ask(Widget::picker(&format!("target {}", deed.title), "To", targets).at(Some(usual_target)))
        .value;
    let mut texts =
        vec![("event".into(), event.event.clone()), ("when".into(), when), ("target".into(), target)];
    texts.extend(dialog.numbers("Limits", "limits", inputs("trigger", LIMITS)));
    let owner = dialog.row(
        wiring,
        ("Given to", Some("Nobody yet")),
        wiring.units().chain(wiring.parts_of("effect")),
        first_ally(wiring),
    );
    let lacking = if deed.then.contains("{effect}") {
        "There is no effect yet. Make one first."
    } else {
        "The amount must be above 0."
    };
    Ok(Answers { name, texts, then: then.ok_or_else(|| Failure::invalid(lacking))?, owner })
}

fn fill(editor: &mut Editor<'_, '_>, options: &Options) -> Answer<String> {
    let Answers { name, mut texts, mut then, owner } =
        editor.with(|_, wiring| read(wiring, &mut Dialog::new(options)))?;
    if let Some(usual) =
        kind("skill").inputs.iter().find_map(|it| it.variable.as_ref()).filter(|_| then.contains("{shield}"))
    {
        then = then.replace(
            "{shield}",
            &name::quote(&editor.with(|editor, wiring| editor.add_shield(wiring, usual))?),
        );
    }
    texts.push(("then".into(), then));
    let (_, key) = add(editor, ("triggers", "trigger"), &name, &texts)?;
    owner.iter().try_for_each(|it| it.list(editor, "triggers", &key, false, None))?;
    Ok(format!("Add the trigger {name}"))
}
