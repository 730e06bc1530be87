//! Wires a stat in: adds the steps by which the rules read it, and sees that every table has it.

use prumo_formula::{Outline, highlight, name};
use prumo_model::engine::MAPPING_INPUTS;
use prumo_model::{Column, Table};
use prumo_present::{Answer, Failure};

use super::connecting::{Editor, PartId};
use super::links::{Link, Wiring};
use super::usual::{Joint, Write};

impl Editor<'_, '_> {
    /// Has the rules read a stat that they do not read yet. Its own table has it already.
    pub(super) fn wire<'a>(
        &mut self,
        wiring: &Wiring<'a>,
        link: &Link<'a>,
        column: Option<&Column>,
    ) -> Answer<()> {
        let (input, part) = (&*link.input, link.part.id());
        if input.writes.is_empty() {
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
                    let formula = worn(wiring, hero.table, link, column, &writes[0].formula);
                    let is_summed =
                        column.is_some_and(|it| wiring.adds_up(hero.table, &writes[0].step, &it.name));
                    if is_summed { Ok(()) } else { self.add_to_stat(hero.id(), &writes[0].step, formula) }
                })?,
                "user" => self.give_to_all(wiring, |it| it.is_unit(), &writes[0].step)?,
                _ => self.with(|this, wiring| this.write_rule(wiring, writes))?,
            }
        }
        if let Some(condition) = &input.scales_hit {
            self.with(|this, wiring| this.share_hit(wiring, &input.name, condition))?;
        }
        if input.stays_in_mapping() {
            return Ok(());
        }
        self.give_to_all(wiring, |it| it.is_alike(link.part.kind), &input.name)
    }

    /// A wearer that reads an item's column outright must follow when another is picked.
    pub(super) fn rewire<'a>(
        &mut self,
        wiring: &Wiring<'a>,
        link: &Link<'a>,
        column: Option<&Column>,
    ) -> Answer<()> {
        let Some((write, old)) = link.input.writes.iter().find(|it| it.rule == "wearer").zip(link.column())
        else {
            return Ok(());
        };
        for hero in wiring
            .parts_of("hero")
            .filter(|it| !wiring.parts.behind(it.table, &MAPPING_INPUTS[1..2]).is_empty())
        {
            let term = |column| worn(wiring, hero.table, link, Some(column), &write.formula);
            let refusal = || {
                Failure::invalid(format!(
                    "It reads {} by a formula of your own. Change that under Rules.",
                    old.heading()
                ))
            };
            self.edit_mapping(hero.table.id, |text| {
                let (before, after) = text.split_once(&term(old)).ok_or_else(refusal)?;
                Ok([before, &column.map_or("0".to_owned(), term), after].concat())
            })?;
        }
        Ok(())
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
                    let Ok(link) = wiring.link(part, input) else { return Ok(()) };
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
            let has_step = |step: &String| {
                wiring.mapping(part.table).is_some_and(|it| it.step_names().any(|it| it == step))
            };
            if !write.only_with.iter().all(has_step) {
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
}

impl Wiring<'_> {
    /// Whether a unit's step for a stat reads a column of its gear already.
    fn adds_up(&self, units: &Table, stat: &str, column: &str) -> bool {
        let step = self
            .project
            .connection(self.scenario(), units, &[stat])
            .and_then(|it| it.formula)
            .unwrap_or_default();
        let words: Vec<&str> = highlight(step).into_iter().map(|(span, _)| &step[span.range()]).collect();
        let reads =
            |it: &[&str]| it[0] != "this" && it[1] == "." && name::same(it[2], &name::quote_member(column));
        words.contains(&MAPPING_INPUTS[1]) && words.windows(3).any(reads)
    }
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
