//! Makes a journey that runs at once, with the tables that it needs and their columns connected.

mod levels;
mod zones;

use prumo_formula::name;
use prumo_model::{Entry, Id, Table};
use prumo_present::report::{Options, Widget};

use prumo_present::{Answer, Choice, Failure};

use crate::shapes::add_shaped;
use crate::template::{Questions, Template};
use crate::wiring::{
    Dialog, Editor, Link, Part, PartId, Pick, Picks, Wiring, kind, table_like, table_picker,
};

pub(super) const TEMPLATE: Template = Template {
    noun: "journey",
    menu_label: "&Journey…",
    help: "Simulated players, from the content to the hours",
    name: "journey",
    ask,
    fill,
};

/// Each is a setting, and the shape of the table that is added if the project has none like it.
const TABLES: [&str; 3] = ["personas", "currencies", "milestones"];

#[derive(Default)]
struct Answers {
    added: Vec<String>,
    enemies: Option<Id>,
    zones: Option<Id>,
    /// How the zones get their enemies: by a column of theirs or of the enemies, or else by level.
    meeting: Option<Id>,
    gear: Option<Id>,
    picks: Picks,
}

impl Answers {
    fn check(&self) -> Answer<()> {
        let is_out_of_reach =
            self.gear.is_some() && self.picks.chosen("price").or(self.picks.chosen("drops")).is_none();
        let cause = "Players could not get this gear. Choose its price or the enemies’ drops, or else no table of gear.";
        if is_out_of_reach { Err(Failure::invalid(cause)) } else { Ok(()) }
    }

    fn ask_world<'a>(&mut self, wiring: &Wiring<'a>, dialog: &mut Dialog<'_>) {
        let project = wiring.project;
        let links = |table, of: &str, is_wanted: &dyn Fn(&Link<'a>) -> bool| -> Vec<Link<'a>> {
            wiring.links(Part { table, kind: kind(of) }).into_iter().filter(is_wanted).collect()
        };
        let named = |names: &'static [&str]| move |it: &Link<'a>| names.contains(&it.input.name.as_str());
        let is_free = |it: &&Table| {
            it.parent_column.is_none()
                && wiring.parts.iter().all(|part| part.table.id != it.id || part.kind.is_unit())
        };
        let mut tables: Vec<&Table> = project.tables().filter(is_free).collect();
        let fight = wiring.holder("hit").map(|it| Wiring::of(project, it));
        if let Some(fight) = &fight {
            let usual = fight
                .parts
                .listed("enemies")
                .into_iter()
                .flat_map(|it| [fight.parts.behind(it, &["unit"]), vec![it]].concat())
                .next();
            let enemies = tables
                .get(dialog.ask(table_picker("Table of enemies", &tables, None, usual)).index())
                .copied();
            if let Some(table) = enemies {
                let is_money = |it: &Link<'a>| {
                    it.input.writes.first().is_some_and(|it| it.rule == "kill_reward" && it.step != "xp")
                };
                let mut wanted = links(table, "enemy", &named(&["xp", "level", "drops"]));
                wanted.extend(links(table, "enemy", &is_money).into_iter().take(1));
                self.enemies = Some(table.id);
                self.picks.ask(wiring, dialog, "An enemy’s", wanted);
            }
            for heroes in wiring.parts_of("hero").take(1) {
                let is_growth = |it: &Link<'a>| it.input.stays_in_mapping();
                self.picks.ask(wiring, dialog, "A hero gains", links(heroes.table, "hero", &is_growth));
            }
            tables.retain(|it| {
                self.enemies != Some(it.id) && fight.parts.iter().all(|part| part.table.id != it.id)
            });
        }
        let zones = dialog.ask(table_picker(
            "Table of zones",
            &tables,
            Some("New table"),
            table_like(&kind("zone").tables, &tables),
        ));
        if let Some(&table) = tables.get(zones.index()) {
            self.zones = Some(table.id);
            self.picks.ask(
                wiring,
                dialog,
                "A zone’s",
                links(table, "zone", &named(&["min_level", "xp_rate", "duration"])),
            );
            let enemies = self.enemies.and_then(|it| project.table(it));
            self.meeting =
                enemies.and_then(|it| dialog.ask(zones::picker(wiring, table, it)?).value.parse().ok());
        }
        tables.retain(|it| self.zones != Some(it.id));
        if fight.is_some() && !tables.is_empty() {
            let is_sold = |table| {
                links(table, "offer", &named(&["price"]))
                    .iter()
                    .any(|it| it.guess.is_some() || it.is_filled())
            };
            let usual = table_like(&kind("item").tables, &tables)
                .filter(|it| self.picks.chosen("drops").is_some() || is_sold(it));
            let gear = dialog.ask(table_picker("Table of gear", &tables, Some("None"), usual));
            if let Some(&table) = tables.get(gear.index()) {
                self.gear = Some(table.id);
                let wanted = [
                    links(table, "item", &named(&["slot", "min_level"])),
                    links(table, "offer", &named(&["price"])),
                ];
                self.picks.ask(wiring, dialog, "A piece’s", wanted.into_iter().flatten().collect());
                self.picks.ask(
                    wiring,
                    dialog,
                    "A piece adds",
                    links(table, "item", &|it| it.input.is_main && it.input.role.is_none()),
                );
            }
        }
    }
}

/// Sets what the later questions depend on, and asks them all.
fn read(editor: &mut Editor<'_, '_>, dialog: &mut Dialog<'_>) -> Answer<Answers> {
    let (project, id, mut answers) = (editor.draft.base(), editor.scenario, Answers::default());
    levels::ask(editor, dialog)?;
    let fights = project.scenarios().filter(|it| it.engine().setting("hit").is_some());
    let fights =
        fights.map(|it| Choice::new(it.id, &it.name)).chain([Choice::new("", "No fights, only activities")]);
    let like = dialog.ask(Widget::picker("like", "Heroes and rules of", fights.collect())).value;
    editor.draft.set(id, "like", Some(like).filter(|it| !it.is_empty()))?;
    editor.with(|editor, wiring| {
        TABLES.into_iter().try_for_each(|setting| {
            let known = wiring.guessed_table(setting).map(|it| it.id);
            let table = known.map_or_else(|| add_shaped(editor.draft, setting, None, None), Ok)?;
            let name = editor.draft.content().name_of(table).unwrap_or_default().to_owned();
            answers.added.extend(known.is_none().then(|| name.clone()));
            editor.enter(id, setting, &name::quote(&name))
        })
    })?;
    editor.with(|_, wiring| {
        answers.ask_world(wiring, dialog);
        Ok(answers)
    })
}

fn ask(editor: &mut Editor<'_, '_>, options: &Options) -> Answer<Questions> {
    let mut dialog = Dialog::new(options);
    let answers = read(editor, &mut dialog)?;
    let mut note =
        "Simulated players fight, loot and level up, and so tell how long the game takes.".to_owned();
    let added: Vec<&str> =
        answers.added.iter().map(String::as_str).chain(answers.zones.is_none().then_some("zones")).collect();
    if !added.is_empty() {
        note += &format!(" These tables are added, with rows to start from: {}.", added.join(", "));
    }
    dialog.questions(&note, answers.check())
}

fn fill(editor: &mut Editor<'_, '_>, options: &Options) -> Answer<()> {
    let answers = read(editor, &mut Dialog::new(options))?;
    let price = answers.check().map(|()| answers.picks.chosen("price"))?;
    let Answers { enemies, zones, meeting, picks, .. } = answers;
    let id = editor.scenario;

    let table = zones.map_or_else(|| add_shaped(editor.draft, "zones", None, None), Ok)?;
    let name = name::quote(editor.draft.content().name_of(table).unwrap_or_default()).into_owned();
    editor.enter(id, "zones", &name)?;
    if let Some((gear, price)) = price.and_then(|it| editor.draft.base().find_column(it)) {
        let (table, column) = (name::quote(&gear.name), name::quote_member(&price.name));
        // A piece with no price is not for sale.
        let has_blanks =
            price.formula.is_none() && gear.rows().any(|row| *gear.entry(row, price.id) == Entry::Blank);
        editor.enter(
            id,
            "offers",
            &if has_blanks {
                format!("[it for it in {table} if not is_blank(it.{column})]")
            } else {
                table.into_owned()
            },
        )?;
    }
    // The rewards come before the zones' rates, which multiply them.
    for Pick { part, input, value, .. } in picks.0.iter().filter(|it| !it.is_done) {
        editor.choose(*part, input, value)?;
    }
    zones::fill(editor, table, enemies, meeting)?;
    let parts: Vec<PartId> = editor.with(|_, wiring| Ok(wiring.parts.iter().map(|it| it.id()).collect()))?;
    for part in parts {
        let asked: Vec<String> =
            picks.0.iter().filter(|it| it.part.0 == part.0).map(|it| it.input.clone()).collect();
        editor.connect_guesses(part, &asked)?;
    }
    // A new table's rate is 100% in every row, and must count once it is changed.
    if zones.is_none() { editor.column_for((table, "zone"), "xp_rate").map(drop) } else { Ok(()) }
}
