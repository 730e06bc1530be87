//! Connects a table's columns, by writing steps of its mapping.

use prumo_formula::{Outline, name};
use prumo_model::engine::MAPPING_INPUTS;
use prumo_model::{Column, ColumnType, Draft, Entry, Id, ModelError, Scenario, Table, Typing, Unit};
use prumo_present::{Answer, Failure};

use super::guessing::{is_thrown, table_of_keys};
use super::links::{Link, Wiring};
use super::parts::Part;
use super::usual::{Write, kind};

/// Changes a scenario's set-up, in a draft.
pub(crate) struct Editor<'d, 'p> {
    pub draft: &'d mut Draft<'p>,
    pub scenario: Id,
}

/// A table, and the name of what its rows are. Unlike a [`Part`], it outlasts a change.
pub(crate) type PartId = (Id, &'static str);

impl Part<'_> {
    pub(crate) fn id(&self) -> PartId {
        (self.table.id, &self.kind.name)
    }
}

impl<'a> Wiring<'a> {
    /// It need not take part yet.
    pub fn part(&self, (table, name): PartId) -> Answer<Part<'a>> {
        Ok(Part { table: self.project.table(table).ok_or(ModelError::Missing(table))?, kind: kind(name) })
    }

    /// How a mapping reads a column. A step or an input of its name would hide it.
    pub(super) fn reading(&self, link: &Link<'_>, column: &Column) -> String {
        let steps = self.mapping(link.part.table).into_iter().flat_map(|it| it.step_names());
        let inputs = link.part.kind.inputs.iter().flat_map(|it| [Some(&it.name), it.dice.as_ref()]).flatten();
        let mut names = steps.chain(inputs.map(String::as_str)).filter(|it| **it != link.input.name);
        match names.any(|it| name::same(it, &column.name))
            || MAPPING_INPUTS.iter().any(|it| name::same(it, &column.name))
        {
            true => format!("this.{}", name::quote_member(&column.name)),
            false => name::quote(&column.name).into_owned(),
        }
    }

    /// Whether a column holds 15 where 15% is meant.
    pub(super) fn is_in_percent(&self, link: &Link<'_>, column: &Column) -> bool {
        let (table, cells) = (link.part.table, self.project.cells(link.part.table, column.id));
        let is_above =
            |most| table.rows().any(|row| cells(row).is_ok_and(|it| it.number().map(f64::abs) > Some(most)));
        column.column_type != ColumnType::Percent && link.input.percent_above.is_some_and(is_above)
    }

    /// The seconds in one of a column's numbers, if the input is a time and they are not seconds.
    pub(super) fn seconds_in(link: &Link<'_>, column: &Column) -> Option<f64> {
        let is_plain = link.input.column_type == ColumnType::Duration && !column.is_callable();
        match column.stated_unit().or_else(|| column.guessed_unit()).filter(|_| is_plain)? {
            Unit::Time(seconds) if seconds != 1.0 => Some(seconds),
            _ => None,
        }
    }

    /// The formula that gives an input from a column.
    fn term(&self, link: &Link<'a>, column: &Column) -> String {
        self.converted(link, column, &self.reading(link, column))
    }

    /// A formula that reads a column, with what makes the input of its cells: blanks, dice, percentages and keys.
    pub fn converted(&self, link: &Link<'a>, column: &Column, read: &str) -> String {
        let Link { input, part, .. } = link;
        if let Some(keyed) =
            self.looked_up(link, column).filter(|_| input.column_type != ColumnType::Reference)
        {
            return format!("[{}[key] for key in default({read}, [])]", name::quote(&keyed.name));
        }
        if is_thrown(column) && input.takes_dice {
            return if part.kind.name == "item" {
                format!("default({read}, \"0-0\").mean")
            } else {
                format!("{read}.mean")
            };
        }
        if let Some(seconds) = Self::seconds_in(link, column) {
            return format!("default({read}, {}) * {seconds}", input.without.as_deref().unwrap_or("0"));
        }
        let has_blanks = column.formula.is_none()
            && part.table.rows().any(|row| *part.table.entry(row, column.id) == Entry::Blank);
        // A unit's blank is more likely a slip than a 0, unless some are blank already.
        let fallback = input
            .without
            .as_deref()
            .filter(|it| it.parse::<f64>().is_ok() && (has_blanks || !part.kind.is_unit()));
        match (fallback, self.is_in_percent(link, column)) {
            (Some("0"), true) => format!("default({read}, 0) / 100"),
            (Some(factor), true) => format!("default({read}, {factor}00) / 100"),
            (Some(fallback), false) => format!("default({read}, {fallback})"),
            (None, true) => format!("default({read}, {}) / 100", input.blank_is.as_deref().unwrap_or("100")),
            (None, false) => read.to_owned(),
        }
    }

    /// The table of a column of keys, if the engine would not know where to look them up.
    fn looked_up(&self, Link { input, part, .. }: &Link<'a>, column: &Column) -> Option<&'a Table> {
        let needs_table = input.takes_rows() && input.table.is_none() && column.other_table().is_none();
        needs_table.then(|| table_of_keys(self.project, part.table, column))?
    }
}

impl Editor<'_, '_> {
    /// Looks at the scenario with the edits so far. That compiles the project, so call it once for each step.
    pub fn with<T>(&mut self, work: impl FnOnce(&mut Self, &Wiring<'_>) -> Answer<T>) -> Answer<T> {
        let project = self.draft.preview();
        let scenario = project.scenario(self.scenario).ok_or(ModelError::Missing(self.scenario))?;
        work(self, &Wiring::of(&project, scenario))
    }

    pub fn enter(&mut self, id: Id, field: &str, text: &str) -> Answer<()> {
        Ok(self.draft.enter(id, field, text, Typing::Script)?)
    }

    /// Changes a table's mapping where it is given, so that all the scenarios that share it stay alike.
    pub fn edit_mapping(&mut self, table: Id, change: impl FnOnce(&str) -> Answer<String>) -> Answer<()> {
        let (content, field) = (self.draft.content(), Scenario::mapping_field(table));
        let scenario = content.scenario(self.scenario).ok_or(ModelError::Missing(self.scenario))?;
        let users = content.likeness(scenario).filter(|it| content.tables_of(it).contains(&table));
        let home = content.giver(scenario, &field).or(users.last()).unwrap_or(scenario).id;
        let text = change(content.scenario_text(scenario, &field))
            .map_err(|it| it.within(content.reference(home, &field)))?;
        self.enter(home, &field, &text)
    }

    pub fn set_step(&mut self, table: Id, step: &str, formula: String) -> Answer<()> {
        self.edit_mapping(table, |text| {
            Write { step: step.to_owned(), formula, ..Write::default() }.apply(text)
        })
    }

    /// Makes a term the start of an input's step. What was added to the old one stays, as growth and gear do.
    fn set_term(&mut self, link: &Link<'_>, term: &str) -> Answer<()> {
        let step = link
            .connection
            .as_ref()
            .filter(|it| it.formula.is_some())
            .map_or(&link.input.name, |it| &it.name);
        // Other steps of the mapping read it.
        let is_first = link.input.writes.iter().any(|it| it.rule == "mapping" && it.touches(step));
        // Another stat may have given it a default, as a heal does its target.
        let is_wrapped = link.input.without.is_none()
            && link.input.percent_above.is_none()
            && !link.input.takes_rows()
            && link.input.column_type != ColumnType::Duration;
        let is_default = |formula: &str| {
            link.part
                .kind
                .inputs
                .iter()
                .flat_map(|it| &it.writes)
                .any(|it| it.step == *step && it.formula == formula)
        };
        let is_kept = link.connection.as_ref().is_some_and(|it| it.column.is_some()) || !link.is_computed();
        self.edit_mapping(link.part.table.id, |text| {
            let outline = Outline::of(text)?;
            Ok(match outline.step(step) {
                Some(line) if is_kept && is_wrapped => outline.with_core(line, term),
                Some(line) if is_kept => outline.with_first_term(line, term),
                Some(line) if is_default(outline.formula(line)) => {
                    outline.with_formula(line, &format!("default({term}, {})", outline.formula(line)))
                }
                Some(line) => outline.with_formula(line, term),
                None => outline.with_step(outline.lines().first().filter(|_| is_first), step, term),
            })
        })
    }

    /// Fills an input from a column, or from its stand-in. It changes no rule.
    pub(super) fn fill<'a>(
        &mut self,
        wiring: &Wiring<'a>,
        link: &Link<'a>,
        column: Option<&Column>,
    ) -> Answer<()> {
        let (table, input) = (link.part.table, &link.input);
        if let Some(step) =
            input.dice.as_ref().filter(|it| column.is_some_and(is_thrown) || wiring.reads(link.part.kind, it))
        {
            let formula =
                column.filter(|it| is_thrown(it)).map_or(r#""""#.to_owned(), |it| wiring.reading(link, it));
            self.set_step(table.id, step, formula)?;
        }
        let Some(column) = column else {
            let is_named = input.names().iter().any(|it| table.column_named(it).is_some());
            return match (&input.without, &link.connection) {
                (Some(without), _) => self.set_term(link, without),
                (None, _) if is_named => self.set_term(link, "blank()"),
                (None, Some(old)) => self.edit_mapping(table.id, |text| {
                    let outline = Outline::of(text)?;
                    Ok(outline.step(&old.name).map_or_else(|| text.to_owned(), |line| outline.without(line)))
                }),
                (None, None) => Ok(()),
            };
        };
        self.draft.set(column.id, "left_out", false)?;
        match wiring.looked_up(link, column) {
            Some(keyed) if input.column_type == ColumnType::Reference => {
                self.make_reference(column.id, keyed.id)?
            }
            Some(_) => self.enter(column.id, "type", ColumnType::List.name())?,
            None => {}
        }
        let term = wiring.term(link, column);
        let is_by_name = link
            .connection
            .as_ref()
            .is_some_and(|it| it.formula.is_none() && it.column.is_some_and(|it| it.id == column.id));
        let is_plain = term == wiring.reading(link, column);
        if is_by_name && is_plain { Ok(()) } else { self.set_term(link, &term) }
    }

    /// Connects an input to a column, or to none, and has the rules read it.
    pub fn connect(&mut self, part: PartId, input: &str, column: Option<Id>) -> Answer<()> {
        self.with_new_parts(|this, wiring| {
            let link = wiring.link(wiring.part(part)?, input)?;
            let table = link.part.table;
            let foreign = column.filter(|id| table.column(*id).is_none());
            if let Some(back) =
                foreign.and_then(|id| wiring.back_references(&link).into_iter().find(|it| it.column.id == id))
            {
                return this.connect_back(&link, back);
            }
            let column = column.map(|id| table.column(id).ok_or(ModelError::Missing(id))).transpose()?;
            let is_new = |it: &&Column| link.column().is_none_or(|old| old.id != it.id);
            if let Some(column) =
                column.filter(is_new).filter(|it| !link.input.fits(wiring.project, table, it))
            {
                let cause = format!(
                    "{} cannot be read from the column {} of {}.",
                    link.input.label,
                    column.heading(),
                    table.name
                );
                return Err(Failure::invalid(cause));
            }
            this.fill(wiring, &link, column)?;
            if let Some((setting, column)) = link.input.table.as_ref().zip(column) {
                let is_unset =
                    wiring.holder(setting).is_some_and(|it| wiring.project.giver(it, setting).is_none());
                if let Some(keyed) = table_of_keys(wiring.project, table, column)
                    .filter(|it| is_unset && it.parent_column.is_none())
                {
                    this.set_rule(wiring, setting, &name::quote(&keyed.name))?;
                }
            }
            if let Some(step) = link
                .input
                .dice
                .as_ref()
                .filter(|it| column.is_some_and(is_thrown) && !wiring.reads(link.part.kind, it))
            {
                this.throw_dice(wiring, &link, step)?;
            }
            if link.is_read { this.rewire(wiring, &link, column) } else { this.wire(wiring, &link, column) }
        })
    }

    /// Makes a change, and connects the guesses of the tables that it brings into the scenario.
    pub fn with_new_parts(
        &mut self,
        change: impl FnOnce(&mut Self, &Wiring<'_>) -> Answer<()>,
    ) -> Answer<()> {
        let ids = |wiring: &Wiring<'_>| wiring.parts.iter().map(|it| it.id()).collect::<Vec<_>>();
        let before = self.with(|this, wiring| change(this, wiring).map(|()| ids(wiring)))?;
        let after = self.with(|_, wiring| Ok(ids(wiring)))?;
        after
            .into_iter()
            .filter(|it| !before.contains(it))
            .try_for_each(|part| self.connect_guesses(part, &[]))
    }

    /// Of a table that has just joined, but for some inputs. A stat that would change what every unit does is left to the user.
    pub fn connect_guesses(&mut self, part: PartId, except: &[String]) -> Answer<()> {
        let wanted = self.with(|this, wiring| {
            let mut wanted = Vec::new();
            for link in wiring.links(wiring.part(part)?).iter().filter(|it| !except.contains(&it.input.name))
            {
                let adds_rules = !link.input.writes.is_empty();
                let is_due = link.is_read || (adds_rules && link.input.is_main) || link.part.kind.wires_all;
                // A column with the role's own name may still wait for the table that its keys are of.
                // And one of hours must be turned into seconds.
                let is_unconverted = link.input.table.is_some()
                    || link.column().is_some_and(|it| Wiring::seconds_in(link, it).is_some());
                let has_keys = is_unconverted && link.formula().is_none();
                let guess = link.guess.or_else(|| Some(wiring.guessed_back_reference(link)?.column));
                match guess.filter(|_| is_due).or(link.column().filter(|_| has_keys)) {
                    Some(guess) => wanted.push((link.input.name.clone(), guess.id)),
                    None if link.is_read
                        && link.connection.is_none()
                        && link.input.without.is_some()
                        && link.input.name != MAPPING_INPUTS[0] =>
                    {
                        this.fill(wiring, link, None)?;
                    }
                    None => {}
                }
            }
            Ok(wanted)
        })?;
        for (input, column) in wanted {
            // A guess that the rules cannot take stays a guess, and the check names it.
            let kept = self.draft.clone();
            if self.connect(part, &input, Some(column)).is_err() {
                *self.draft = kept;
            }
        }
        Ok(())
    }
}
