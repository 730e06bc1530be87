//! The stats that take more than a step of the hit: dice, a skill's power, and a shield.

use prumo_formula::{Outline, name};
use prumo_model::{Fields, Id, Kind};
use prumo_present::{Answer, Failure};

use super::columns::{Cells, add_row};
use super::connecting::Editor;
use super::links::{Link, Wiring};
use super::steps::{bare_names, unused_in};
use super::usual::{Joint, Write};

impl Editor<'_, '_> {
    /// Makes the hit throw the attacker's dice, where it read their mean. What gear and effects add still counts.
    pub(super) fn throw_dice(&mut self, wiring: &Wiring<'_>, link: &Link<'_>, dice: &str) -> Answer<()> {
        let (old, stat) = (wiring.rule_text("hit")?, format!("attacker.{}", link.input.name));
        let step = unused_in(&old.text, &link.input.name);
        let mut parts = old.text.split(&stat);
        let mut text = parts.next().unwrap_or_default().to_owned();
        for rest in parts {
            text +=
                if rest.starts_with(|it: char| it.is_alphanumeric() || it == '_') { &stat } else { &step };
            text += rest;
        }
        if text == old.text {
            return Ok(());
        }
        let dice_of = format!("attacker.{dice}");
        let formula = format!(r#"{stat} + if({dice_of} == "", 0, dice({dice_of}) - {dice_of}.mean)"#);
        self.enter(
            old.home.0,
            old.home.1,
            &Write { step, formula, is_first: true, ..Write::default() }.apply(&text)?,
        )?;
        let none = Write { step: dice.to_owned(), formula: r#""""#.to_owned(), ..Write::default() };
        for scenario in wiring.relatives() {
            for part in Wiring::of(wiring.project, scenario).units() {
                Editor { draft: self.draft, scenario: scenario.id }.edit_mapping(part.table.id, |text| {
                    if Outline::of(text)?.step(dice).is_some() {
                        Ok(text.to_owned())
                    } else {
                        none.apply(text)
                    }
                })?;
            }
        }
        Ok(())
    }

    /// Moves the hit's formula into a rule that skills call too, so that the game keeps one damage formula.
    pub(super) fn share_hit(&mut self, wiring: &Wiring<'_>, stat: &str, condition: &str) -> Answer<()> {
        let (hit, skill_hit) = (wiring.rule_text("hit")?, wiring.rule_text("skill_hit")?);
        let ends_in_step = Outline::of(&skill_hit.text)?.lines().last().is_some_and(|it| it.step.is_some());
        if hit.home.1 != "hit" || !ends_in_step {
            return Err(if ends_in_step { hit.refusal() } else { skill_hit.refusal() });
        }
        let home = |scenario, rule| wiring.project.giver(scenario, rule).map(|it| it.id);
        if let Some(other) = wiring
            .relatives()
            .filter(|it| it.engine().setting("hit").is_some())
            .find(|it| home(it, "skill_hit") == Some(skill_hit.home.0) && home(it, "hit") != Some(hit.home.0))
        {
            let cause = format!(
                "{} shares {}, but has another hit. Write a skill's power into that rule under Rules.",
                other.name, skill_hit.place
            );
            return Err(Failure::invalid(cause));
        }
        let (text, damage) = (hit.spelled_out(true)?, &hit.outputs[0]);
        let [share, bonus] = [stat, "bonus"].map(|it| unused_in(&text, it));
        let join = |joint, formula: &str| Write {
            step: damage.clone(),
            formula: formula.to_owned(),
            joint: Some(joint),
            ..Write::default()
        };
        let text = join(Joint::Plus, &bonus).apply(&join(Joint::Times, &share).apply(&text)?)?;
        let read = ["time", "distance"]
            .into_iter()
            .filter(|it| bare_names(&text).iter().any(|word| name::same(word, it)));
        let inputs = ["attacker", "defender"].into_iter().chain(read).collect::<Vec<_>>().join(", ");
        let name = self.draft.free_name(Kind::Rule, Id::PROJECT, "basic_hit");
        let rule = self.draft.add(Kind::Rule, Id::PROJECT, None, &name, Fields::new())?;
        self.enter(rule, "parameters", &format!("{inputs}, {share}, {bonus}"))?;
        self.enter(rule, "formula", &text)?;
        self.enter(rule, "note", "The damage formula that basic attacks and skills share.")?;
        self.enter(hit.home.0, hit.home.1, &format!("{name}({inputs}, 100%, 0)"))?;
        let last = format!("if({condition}, {name}({inputs}, skill.{stat}, {damage}), {damage})");
        self.enter(skill_hit.home.0, skill_hit.home.1, &format!("{}\n{last}", skill_hit.text.trim_end()))
    }

    /// The name of a variable that absorbs damage, which is added if there is none.
    pub fn add_shield(&mut self, wiring: &Wiring<'_>, wanted: &str) -> Answer<String> {
        let table = self.table_for("variables")?;
        let content = self.draft.content();
        if content.table(table).is_some_and(|it| it.row_keyed(wanted).is_some()) {
            return Ok(wanted.to_owned());
        }
        let key = name::unused(wanted, |it| wiring.units().any(|unit| wiring.parts.has(unit.table, &[it])));
        let row = add_row(self, table, &key)?;
        Cells { part: (table, "variable"), row }.put(self, "absorbs", "true")?;
        Ok(key)
    }
}
