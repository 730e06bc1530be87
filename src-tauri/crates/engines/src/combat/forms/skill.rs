//! New skill.

use prumo_formula::name;
use prumo_present::report::{Options, Widget};
use prumo_present::{Answer, Failure};
use prumo_sim::Growth;

use super::{Texts, add, effect, first_ally, inputs, usual, with_share};
use crate::combat::declaration::{MAX_MANA, START_MANA};
use crate::wiring::{Cells, Dialog, Editor, Form, Wiring};

pub(super) const FORM: Form = Form {
    noun: "skill",
    ask: |wiring, options| {
        let mut dialog = Dialog::new(options);
        let answers = read(wiring, &mut dialog);
        dialog.questions(
            "It becomes a row of the table of skills. A unit takes the first of its skills that it can use.",
            answers,
        )
    },
    fill,
};

const LIMITS: &[(&str, &str)] = &[("cost", ""), ("cooldown", "3"), ("use_chance", ""), ("unlock_level", "")];

struct Answers {
    name: String,
    texts: Texts,
    effect: Option<Texts>,
    condition: String,
    user: Option<Cells>,
    /// For a user that has none to pay with.
    mana: String,
}

fn has_mana(wiring: &Wiring<'_>, user: Cells) -> bool {
    let row =
        wiring.project.find_row(user.row).and_then(|(table, row)| wiring.project.formula_row(table, row));
    let mapped = row.and_then(|row| wiring.setup.map_row(row, &Growth::default(), None).ok());
    mapped.is_some_and(|it| {
        [&MAX_MANA, &START_MANA].iter().any(|role| matches!(it.role(wiring.project, role), Ok(Some(_))))
    })
}

fn read(wiring: &Wiring<'_>, dialog: &mut Dialog<'_>) -> Answer<Answers> {
    let (usual, name) = (usual()?, dialog.name("New skill"));
    let preset = &usual.skills[dialog.choose("kind", "Kind", usual.skills.iter().map(|it| &it.title), 0)];
    let mut texts = preset.ask(dialog, "skill", "Amount");
    let effect = usual.effects.iter().find(|it| preset.effect.as_ref() == Some(&it.title));
    let effect = effect.map(|it| effect::ask(wiring, dialog, it));
    let conditions: Vec<_> =
        usual.conditions.iter().filter(|it| effect.is_some() || !it.formula.contains("{effect}")).collect();
    let chosen = dialog.choose(
        &format!("when {}", preset.title),
        "Used",
        conditions.iter().map(|it| &it.title),
        preset.condition,
    );
    let condition = with_share(dialog, &conditions[chosen].formula);
    texts.extend(dialog.numbers("Limits", "limits", inputs("skill", LIMITS)));
    let user = dialog.row(wiring, ("Given to", Some("Nobody yet")), wiring.units(), first_ally(wiring));
    let cost =
        texts.iter().find(|it| it.0 == "cost").and_then(|it| it.1.parse::<f64>().ok()).filter(|it| *it > 0.0);
    let mana = cost.filter(|_| user.is_some_and(|it| !has_mana(wiring, it))).map(|cost| {
        dialog.ask(Widget::numeric("mana", "Its user’s mana", "", false).at(Some(3.0 * cost))).value
    });
    if texts.iter().any(|it| it.1.starts_with('-')) {
        return Err(Failure::invalid("A skill’s amounts and limits cannot be under 0."));
    }
    Ok(Answers { name, texts, effect, condition, user, mana: mana.unwrap_or_default() })
}

fn fill(editor: &mut Editor<'_, '_>, options: &Options) -> Answer<String> {
    let Answers { name, texts, effect, mut condition, user, mana } =
        editor.with(|_, wiring| read(wiring, &mut Dialog::new(options)))?;
    let (skill, key) = add(editor, ("skills", "skill"), &name, &texts)?;
    if let Some(texts) = effect {
        let (_, effect) = add(editor, effect::TABLE, &format!("{name} effect"), &texts)?;
        // It only puts its effect on, whatever the rule for a skill's hit would do.
        skill.put(editor, "hits", "0")?;
        skill.list(editor, "effects", &effect, false, None)?;
        condition = condition.replace("{effect}", &name::quote_member(&effect));
    }
    skill.put(editor, "use_when", &condition)?;
    if let Some(user) = user {
        // One that waits for its moment must not stand behind one that is always used.
        user.list(editor, "skills", &key, !condition.is_empty(), Some(("action", "skill")))?;
        user.put(editor, "max_mana", &mana)?;
    }
    Ok(format!("Add the skill {name}"))
}
