//! New drop.

use prumo_formula::number_text;
use prumo_model::{ColumnType, Gap, Id, ModelError};
use prumo_present::report::{Options, Widget};
use prumo_present::{Answer, Failure};

use crate::wiring::{Cells, Dialog, Editor, Form, Part, Wiring, kind, table_like};

pub(super) const FORM: Form = Form {
    noun: "drop",
    ask: |wiring, options| {
        let mut dialog = Dialog::new(options);
        let answers = read(wiring, &mut dialog);
        dialog.questions(
            "It becomes a child row of whoever drops it. Gear is worn if it is better than what a hero has.",
            answers,
        )
    },
    fill,
};

struct Answers {
    owner: Cells,
    prize: Cells,
    chance: f64,
    amount: f64,
}

fn read(wiring: &Wiring<'_>, dialog: &mut Dialog<'_>) -> Answer<Answers> {
    let owner = dialog.row(
        wiring,
        ("Dropped by", None),
        wiring.parts_of("enemy").chain(wiring.parts_of("zone")),
        None,
    );
    let tables: Vec<_> =
        wiring.project.tables().filter(|it| wiring.parts.iter().all(|own| own.table.id != it.id)).collect();
    let guessed = table_like(&kind("item").tables, &tables).map(|table| Part { table, kind: kind("item") });
    let prize = dialog.row(
        wiring,
        ("Drop", None),
        wiring.parts_of("item").chain(guessed).chain(wiring.parts_of("currency")),
        None,
    );
    let chance = dialog.ask(Widget::numeric("chance", "Chance", "", true).at(Some(0.1))).number();
    let amount = dialog.ask(Widget::numeric("amount", "Amount", "1", false)).number().unwrap_or(1.0);
    Ok(Answers {
        owner: owner.ok_or_else(|| Failure::invalid("The journey has no zones yet."))?,
        prize: prize.ok_or_else(|| {
            Failure::invalid(
                "There is nothing to drop. Name a table of items as the shop, or one of currencies.",
            )
        })?,
        chance: chance
            .filter(|it| *it > 0.0 && *it <= 1.0)
            .ok_or_else(|| Failure::invalid("The chance must be above 0%, and at most 100%."))?,
        amount: Some(amount)
            .filter(|it| *it > 0.0)
            .ok_or_else(|| Failure::invalid("The amount must be above 0."))?,
    })
}

fn fill(editor: &mut Editor<'_, '_>, options: &Options) -> Answer<String> {
    let Answers { owner, prize, chance, amount } =
        editor.with(|_, wiring| read(wiring, &mut Dialog::new(options)))?;
    let is_first_of_table =
        editor.with(|_, wiring| Ok(wiring.parts.iter().all(|it| it.id() != prize.part)))?;
    let id = editor.column_for(owner.part, "drops")?;
    let (table, column) = editor.draft.content().find_column(id).ok_or(ModelError::Missing(id))?;
    let drops =
        column.other_table().filter(|_| column.column_type == ColumnType::Children).ok_or_else(|| {
            Failure::invalid(format!(
                "The drops of {} are named in its column {}. Change them there.",
                table.name,
                column.heading()
            ))
        })?;
    let inputs: &[&str] = if prize.part.1 == "currency" { &["currency"] } else { &["item", "material"] };
    let input = link_to(editor, drops, inputs, prize.part.0)?;
    let row = editor.draft.add_rows(drops, Gap::Last, 1, Some(owner.row))?[0];
    let (cells, key) = (
        Cells { part: (drops, "drop"), row },
        editor.draft.content().name_of(prize.row).unwrap_or_default().to_owned(),
    );
    cells.put(editor, input, &key)?;
    cells.put(editor, "chance", &number_text(chance))?;
    cells.put(editor, "amount", &number_text(amount))?;
    if is_first_of_table {
        editor.connect_guesses(prize.part, &[])?;
    }
    Ok(format!("Have {} drop {key}", editor.draft.content().name_of(owner.row).unwrap_or_default()))
}

/// The first of some inputs whose column refers to a table, or can be made to since it is still empty.
fn link_to<'i>(editor: &mut Editor<'_, '_>, drops: Id, inputs: &[&'i str], prizes: Id) -> Answer<&'i str> {
    for input in inputs {
        let id = editor.column_for((drops, "drop"), input)?;
        let (table, column) = editor.draft.content().find_column(id).ok_or(ModelError::Missing(id))?;
        if column.other_table() == Some(prizes)
            || table.rows().all(|row| table.entry(row, id).key().is_none())
        {
            editor.refer(id, prizes)?;
            return Ok(input);
        }
    }
    Err(Failure::invalid("These drops name rows of other tables. Add this one to their table by hand."))
}
