//! Wires a stat in: adds the steps by which the rules read it, and sees that every table has it.

use prumo_formula::{Outline, name};
use prumo_model::engine::{MAPPING_INPUTS, SettingKind};
use prumo_model::{Column, Fields, Id, Kind, Scenario, Table};
use prumo_present::{Answer, Failure};

use super::columns::{Cells, add_row};
use super::connecting::{Editor, PartId};
use super::links::{Link, Wiring};
use super::steps::{bare_names, unused_in};
use super::usual::{Joint, Write};

/// The formula of a rule, and where it is stored.
struct RuleText {
    home: (Id, &'static str),
    place: String,
    text: String,
    outputs: Vec<String>,
    /// Its last line calls something whose steps are outputs too, which naming that line would lose.
    is_delegated: bool,
}

impl RuleText {
    /// With its first output as a step, if that is needed or the last line only stood for it.
    fn spelled_out(&self, needs_first: bool) -> Answer<String> {
        let (outline, first) = (Outline::of(&self.text)?, self.outputs.first().map_or("", String::as_str));
        let is_output = |step: &str| self.outputs.iter().any(|it| name::same(it, step));
        let has_output = outline.lines().iter().any(|it| it.step.as_deref().is_some_and(is_output));
        match outline.lines().last().map(|it| &it.step) {
            Some(Some(last)) if !has_output => Ok(outline.with_step(None, first, &name::quote(last))),
            Some(None) if needs_first && (self.is_delegated || outline.step(first).is_some()) => {
                Err(self.refusal())
            }
            Some(None) if needs_first => Ok(outline.with_result_named(first)),
            _ => Ok(self.text.clone()),
        }
    }

    fn refusal(&self) -> Failure {
        Failure::invalid(format!(
            "{} is a formula of your own that cannot be added to safely. Write this into it under Rules.",
            self.place
        ))
    }
}

impl<'a> Wiring<'a> {
    /// The scenario in which to change a setting, so that all those that share it stay alike.
    fn home_of(&self, setting: &str) -> Answer<&'a Scenario> {
        let holder = self
            .holder(setting)
            .ok_or_else(|| Failure::invalid(format!("This scenario has no setting {setting}.")))?;
        let sharing = self
            .project
            .likeness(holder)
            .take_while(|it| holder.engine().shares(setting) && it.engine().name == holder.engine().name);
        Ok(self.project.giver(holder, setting).or(sharing.last()).unwrap_or(holder))
    }

    /// A hit that only calls one of the project's rules with its two units is changed there.
    fn rule_text(&self, rule: &str) -> Answer<RuleText> {
        let (project, home) = (self.project, self.home_of(rule)?);
        let setting = home.engine().setting(rule).ok_or_else(Failure::outdated)?;
        let default = if let SettingKind::Rule { default, .. } = setting.kind { default } else { None };
        let own = Some(project.scenario_text(home, rule))
            .filter(|it| !it.is_empty())
            .or(default)
            .unwrap_or_default();
        let outline = Outline::of(own).map_err(|it| it.within(project.reference(home.id, rule)))?;
        let callee = outline
            .lines()
            .first()
            .filter(|it| it.step.is_none())
            .and_then(|it| project.rule(project.named(it.callee()?)?.id()));
        let inputs = setting.inputs().iter().take(2).map(|it| it.0);
        let callee =
            callee.filter(|it| rule == "hit" && it.parameters.iter().take(2).map(String::as_str).eq(inputs));
        let outputs = Wiring::of(project, home).outputs(setting);
        let (slot, text) =
            callee.map_or(((home.id, setting.name), own), |it| ((it.id, "formula"), &it.formula.text));
        let reach = project.reach_of(home, rule);
        let mut others = reach.callable(project).map(|it| it.1).filter(|it| it.text() != text);
        let is_delegated = others
            .any(|it| it.step_names().any(|step| outputs.iter().skip(1).any(|it| name::same(it, step))));
        Ok(RuleText {
            home: slot,
            place: project.reference(slot.0, slot.1),
            text: text.to_owned(),
            outputs,
            is_delegated,
        })
    }

    /// The scenarios that may share a rule with this one.
    pub(super) fn relatives(&self) -> impl Iterator<Item = &'a Scenario> {
        let project = self.project;
        let root = move |scenario| project.likeness(scenario).last().map(|it| it.id);
        let own = root(self.scenario());
        project.scenarios().filter(move |it| root(it) == own)
    }
}

impl Editor<'_, '_> {
    pub fn set_rule(&mut self, wiring: &Wiring<'_>, setting: &str, text: &str) -> Answer<()> {
        self.enter(wiring.home_of(setting)?.id, setting, text)
    }

    /// All of the writes are for one rule.
    pub(super) fn write_rule(&mut self, wiring: &Wiring<'_>, writes: &[Write]) -> Answer<()> {
        let Some(Write { rule, step, formula, .. }) = writes.first() else { return Ok(()) };
        if step.is_empty() {
            return self.set_rule(wiring, rule, formula);
        }
        let old = wiring.rule_text(rule)?;
        let outline = Outline::of(&old.text)?;
        let writes =
            writes.iter().filter(|it| it.unless.as_ref().is_none_or(|step| outline.step(step).is_none()));
        let needs_first = writes.clone().any(|it| old.outputs.first().is_some_and(|first| it.touches(first)));
        let is_ours = |it: &Write| {
            old.outputs.contains(&it.step) || it.joint.is_some() || outline.step(&it.step).is_some()
        };
        // A new step would take the place of a constant that the formula reads.
        if writes
            .clone()
            .any(|it| !is_ours(it) && bare_names(&old.text).iter().any(|word| name::same(word, &it.step)))
        {
            return Err(old.refusal());
        }
        let text =
            writes.into_iter().try_fold(old.spelled_out(needs_first)?, |text, write| write.apply(&text))?;
        self.enter(old.home.0, old.home.1, &text)
    }

    /// Has the rules read a stat that they do not read yet. Its own table has it already.
    pub(super) fn wire<'a>(
        &mut self,
        wiring: &Wiring<'a>,
        link: &Link<'a>,
        column: Option<&Column>,
    ) -> Answer<()> {
        let (input, part) = (&*link.input, link.part.id());
        if input.writes.is_empty() && !input.scales_hit {
            return Ok(());
        }
        input.after.iter().try_for_each(|other| self.require(part, other))?;
        let variable =
            input.variable.as_ref().map(|it| self.add_shield(wiring, it)).transpose()?.unwrap_or_default();
        let filled = |it: &Write| Write {
            step: it.step.replace("{variable}", &variable),
            formula: it.formula.replace(r#""{table}""#, &name::quote_text(&link.part.table.name)),
            ..it.clone()
        };
        let writes: Vec<Write> = input.writes.iter().map(filled).collect();
        for writes in writes.chunk_by(|a, b| a.rule == b.rule) {
            match writes[0].rule.as_str() {
                "mapping" => writes.iter().try_for_each(|write| self.write_mapping(part, write))?,
                "wearer" => wiring.parts_of("hero").try_for_each(|hero| {
                    self.add_to_stat(
                        hero.id(),
                        &writes[0].step,
                        worn(wiring, hero.table, link, column, &writes[0].formula),
                    )
                })?,
                "user" => self.give_to_all(wiring, |it| it.is_unit(), &writes[0].step)?,
                _ => self.with(|this, wiring| this.write_rule(wiring, writes))?,
            }
        }
        if input.scales_hit {
            self.with(|this, wiring| this.share_hit(wiring, &input.name))?;
        }
        if input.writes.first().is_some_and(|it| it.rule == "mapping") {
            return Ok(());
        }
        self.give_to_all(wiring, |it| it.is_alike(link.part.kind), &input.name)
    }

    pub fn add_to_stat(&mut self, part: PartId, stat: &str, formula: String) -> Answer<()> {
        self.require(part, stat)?;
        self.write_mapping(
            part,
            &Write { step: stat.to_owned(), formula, joint: Some(Joint::Plus), ..Write::default() },
        )
    }

    /// Sees that a table has an input, and that the rules read it.
    fn require(&mut self, part: PartId, input: &str) -> Answer<()> {
        let wanted = self.with(|_, wiring| {
            let link = wiring.link(wiring.part(part)?, input)?;
            let column = link.guess.or(link.connection.as_ref().and_then(|it| it.column));
            Ok((!link.is_read || link.connection.is_none()).then(|| column.map(|it| it.id)))
        })?;
        wanted.map_or(Ok(()), |column| self.connect(part, input, column))
    }

    /// A rule that reads a stat of one row reads it of all that are alike, in every scenario that shares the rule.
    fn give_to_all(
        &mut self,
        before: &Wiring<'_>,
        is_alike: impl Fn(&super::RowKind) -> bool,
        input: &str,
    ) -> Answer<()> {
        for scenario in before.relatives() {
            let old = Wiring::of(before.project, scenario);
            let mut editor = Editor { draft: self.draft, scenario: scenario.id };
            for part in old.parts.iter().filter(|it| is_alike(it.kind)) {
                // Once the rules read it, a column of its name no longer shows as a guess.
                let guess = old.link(part, input).ok().and_then(|it| it.guess);
                editor.with(|this, wiring| {
                    let part = wiring.part(part.id())?;
                    let link = wiring.link(part, input).unwrap_or_else(|_| stand_in(wiring, part, input));
                    let column = guess.or(link.connection.as_ref().and_then(|it| it.column));
                    let is_done = link.connection.as_ref().is_some_and(|it| it.formula.is_some());
                    let can_fill = column.is_some() || link.input.without.is_some();
                    if is_done || !can_fill { Ok(()) } else { this.fill(wiring, &link, column) }
                })?;
            }
        }
        Ok(())
    }

    /// A step that joins a column of its name begins with that column.
    fn write_mapping(&mut self, part: PartId, write: &Write) -> Answer<()> {
        self.with(|this, wiring| {
            let part = wiring.part(part)?;
            let names =
                part.kind.input(&write.step).map_or_else(|| vec![write.step.as_str()], |it| it.names());
            let old = wiring.project.connection(wiring.scenario(), part.table, &names);
            if write.unless.is_some() && (old.is_some() || wiring.link(part, &write.step)?.guess.is_some()) {
                return Ok(());
            }
            let step =
                old.as_ref().filter(|it| it.formula.is_some()).map_or(&write.step, |it| &it.name).clone();
            let column = old.filter(|it| it.formula.is_none()).and_then(|it| it.column);
            this.edit_mapping(part.table.id, |text| {
                let begun = column.map(|it| {
                    Ok::<_, Failure>(Outline::of(text)?.with_step(None, &step, &name::quote(&it.name)))
                });
                Write { step: step.clone(), ..write.clone() }
                    .apply(begun.transpose()?.as_deref().unwrap_or(text))
            })
        })
    }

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
    fn share_hit(&mut self, wiring: &Wiring<'_>, stat: &str) -> Answer<()> {
        let (hit, skill_hit) = (wiring.rule_text("hit")?, wiring.rule_text("skill_hit")?);
        let ends_in_step = Outline::of(&skill_hit.text)?.lines().last().is_some_and(|it| it.step.is_some());
        if hit.home.1 != "hit" || !ends_in_step {
            return Err(if ends_in_step { hit.refusal() } else { skill_hit.refusal() });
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
        let last = format!("if(skill.{stat} > 0, {name}({inputs}, skill.{stat}, {damage}), {damage})");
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

/// The link for a stat that a table's own scenario does not offer.
fn stand_in<'a>(wiring: &Wiring<'a>, part: super::Part<'a>, name: &str) -> Link<'a> {
    let usual = super::kinds().iter().filter(|it| it.is_alike(part.kind)).find_map(|it| it.input(name));
    let is_shared = usual
        .is_some_and(|it| part.kind.input(name).is_some() || it.writes.iter().any(|it| it.rule == "ready"));
    let input = usual.filter(|_| is_shared).cloned().unwrap_or_default();
    let connection = wiring.project.connection(wiring.scenario(), part.table, &[name]).filter(|_| is_shared);
    Link { part, input: std::borrow::Cow::Owned(input), connection, is_read: true, guess: None }
}

/// In a fight, a unit's own gear is rows with no mapping, so those are read by their columns.
fn worn<'a>(
    wiring: &Wiring<'a>,
    hero: &'a Table,
    link: &Link<'a>,
    column: Option<&Column>,
    formula: &str,
) -> String {
    let pieces = wiring.parts.behind(hero, &MAPPING_INPUTS[1..2]);
    let Some((pieces, column)) = pieces.first().zip(column) else { return formula.to_owned() };
    let item = if pieces.id == link.part.table.id { "piece" } else { "piece.item" };
    let read = wiring.converted(link, column, &format!("{item}.{}", name::quote_member(&column.name)));
    formula.replace(&format!("piece.{}", link.input.name), &read)
}
