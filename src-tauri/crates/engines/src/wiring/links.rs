//! How each role and stat of a table stands: what fills it, whether anything reads it, and what looks like it.

use std::borrow::Cow;
use std::cell::OnceCell;

use prumo_formula::{Outline, Program, name};
use prumo_model::engine::MAPPING_INPUTS;
use prumo_model::{Column, ColumnType, Connection, Entry, Project, Reach, Scenario, Table};
use prumo_present::naming::row_name;
use prumo_present::{Answer, Failure};
use prumo_sim::Setup;

use super::guessing::{entries, named_like, table_of_keys};
use super::parts::{Part, Parts};
use super::usual::{Input, Joint, RowKind, is_unknown_owner};

/// A scenario, with the tables that take part and all that its formulas read.
pub(crate) struct Wiring<'a> {
    pub project: &'a Project,
    pub setup: Setup<'a>,
    pub parts: Parts<'a>,
    pub reach: Reach<'a>,
    /// By step: the columns that it is connected to anywhere in the project.
    precedents: OnceCell<Vec<(String, &'a Column)>>,
}

pub(crate) struct Link<'a> {
    pub part: Part<'a>,
    pub input: Cow<'static, Input>,
    pub connection: Option<Connection<'a>>,
    /// The engine or a formula reads it.
    pub is_read: bool,
    /// A column that looks like it and that nothing reads, if no column fills it.
    pub guess: Option<&'a Column>,
}

impl<'a> Link<'a> {
    /// The column that fills it, if that has any effect.
    pub fn column(&self) -> Option<&'a Column> {
        self.connection.as_ref().filter(|_| self.is_read)?.column
    }

    /// Its step's formula, unless that only stands in for a column.
    pub fn formula(&self) -> Option<&'a str> {
        let formula = self.connection.as_ref().filter(|_| self.is_read)?.formula?;
        (formula != self.input.without.as_deref().unwrap_or("blank()")).then_some(formula)
    }

    /// Whether it is worked out from something else than a column.
    pub fn is_computed(&self) -> bool {
        let stands_in =
            |it: &str| self.input.without.as_ref().is_some_and(|zero| it.starts_with(&format!("{zero} + ")));
        self.column().is_none() && self.formula().is_some_and(|it| !stands_in(it))
    }

    pub fn is_filled(&self) -> bool {
        self.column().is_some() || self.is_computed()
    }

    /// Whether its step was written along with another input, for want of a column.
    fn is_fallback(&self) -> bool {
        let mut writes = self.part.kind.inputs.iter().flat_map(|it| &it.writes);
        self.column().is_none()
            && writes.any(|it| it.joint == Some(Joint::Default) && self.formula() == Some(&it.formula))
    }

    /// The guess, if connecting it could change a result.
    pub fn telling_guess(&self) -> Option<&'a Column> {
        let neutral = self.input.without.as_ref().and_then(|it| it.parse().ok()).map(Entry::Number);
        let is_set = |it: &Entry| Some(it) != neutral.as_ref() && *it != Entry::Boolean(false);
        let has_values = |it: &&Column| {
            it.formula.is_some()
                || it.column_type == ColumnType::Children
                || entries(self.part.table, it).any(is_set)
        };
        let can_count = self.is_read || !self.input.writes.is_empty();
        self.guess.filter(has_values).filter(|_| can_count && !self.input.is_quiet)
    }
}

impl<'a> Wiring<'a> {
    pub fn of(project: &'a Project, scenario: &'a Scenario) -> Self {
        let setup = Setup::of(project, scenario);
        Self {
            project,
            setup,
            parts: Parts::of(setup),
            reach: project.reach(scenario),
            precedents: OnceCell::new(),
        }
    }

    pub fn scenario(&self) -> &'a Scenario {
        self.setup.scenario
    }

    pub fn parts_of(&self, kind: &str) -> impl Iterator<Item = Part<'a>> + Clone {
        self.parts.iter().filter(move |it| it.kind.name == kind)
    }

    pub fn units(&self) -> impl Iterator<Item = Part<'a>> + Clone {
        self.parts.iter().filter(|it| it.kind.is_unit())
    }

    /// This scenario, or the nearest that it is like, whose engine has a setting.
    pub fn holder(&self, setting: &str) -> Option<&'a Scenario> {
        self.project.likeness(self.scenario()).find(|it| it.engine().setting(setting).is_some())
    }

    pub fn mapping(&self, table: &Table) -> Option<&'a Program> {
        self.project.scenario_formula(self.scenario(), &Scenario::mapping_field(table.id))?.ok()
    }

    /// Whether some formula may read this name of a kind of row.
    pub fn reads(&self, kind: &RowKind, member: &str) -> bool {
        // A mapping is given no unit, so its `it.attack` is of something else.
        let reads = if kind.is_unit() { Reach::rules_read } else { Reach::reads_member };
        reads(&self.reach, member, &|owner| kind.may_be(owner))
    }

    fn is_read(&self, Part { table, kind }: Part<'_>, input: &Input) -> bool {
        let (wanted, mapping) = (input.name.as_str(), self.mapping(table));
        let has = |mut steps: Box<dyn Iterator<Item = &str> + '_>| steps.any(|it| name::same(it, wanted));
        let in_mapping =
            mapping.is_some_and(|it| has(Box::new(it.step_names())) && !has(Box::new(it.unread_steps())));
        // A loop's `it.damage` could be of anything, so it counts only in the rules that would read this.
        let in_own_rule = |rule: &str| {
            self.holder(rule)
                .is_some_and(|it| self.project.reach_of(it, rule).reads_member(wanted, &is_unknown_owner))
        };
        let is_loose = self.reads(kind, wanted)
            && (input.writes.is_empty() || input.writes.iter().any(|it| in_own_rule(&it.rule)));

        match () {
            () if input.is_per_stock || (input.role.is_some() && input.writes.is_empty()) => true,
            () if wanted == MAPPING_INPUTS[0] && mapping.is_some_and(|it| it.reads_parameter(0)) => true,
            () if input.stays_in_mapping() => {
                in_mapping || table.column_named(wanted).is_some_and(|it| self.reach.reads_column(it.id))
            }
            () => {
                is_loose
                    || input
                        .names()
                        .iter()
                        .any(|name| self.reach.reads_member(name, &|it| kind.is_read_as(it)))
            }
        }
    }

    fn offers(&self, input: &Input) -> bool {
        let is_used =
            |it: &String| self.holder(it).is_some_and(|holder| self.project.setting_applies(holder, it));
        let has_step = |wanted: &String| self.reach.step_names().any(|it| name::same(it, wanted));
        input.needs.iter().all(is_used) && input.follows.iter().all(has_step)
    }

    /// What an enemy gives of each currency, by the name that the rule reads or would read.
    fn rewards(&self, table: &Table) -> Vec<Input> {
        let (project, scenario) = (self.project, self.scenario());
        let Some(currencies) = project.scenario_table(scenario, "currencies") else { return Vec::new() };
        let Ok(rule) = Outline::of(project.scenario_text(scenario, "kill_reward")) else { return Vec::new() };
        let reward = |(at, row): (usize, &prumo_model::TableRow)| {
            let member = match rule.step(&row.key) {
                Some(line) => {
                    name::path(rule.formula(line)).filter(|it| it.len() == 2 && it[0] == "enemy")?.pop()?
                }
                None if table.column_named(&row.key).is_some() => row.key.to_string(),
                None => format!("{}_reward", row.key),
            };
            Some(Input::reward(&member, (&row.key, &prumo_words::title(&row_name(project, row.id))), at == 0))
        };
        currencies.rows().enumerate().filter_map(reward).collect()
    }

    /// The other stats that rules read of such rows: those that another table of theirs has.
    fn other_stats(&self, part: Part<'a>, known: &[Cow<'_, Input>]) -> Vec<Input> {
        let engines = self.project.likeness(self.scenario()).flat_map(|it| it.engine().row_kinds);
        let live: Vec<&str> = engines.flat_map(|it| it.live).map(|it| it.0).collect();
        let is_known = |member: &str| {
            let names = known.iter().flat_map(|it| it.names().into_iter().chain(it.dice.as_deref()));
            names.chain(live.iter().copied()).any(|it| name::same(it, member))
        };
        let mut members: Vec<&str> = self
            .reach
            .members()
            .filter(|(owner, member)| part.kind.is_read_as(owner) && !is_known(member))
            .map(|it| it.1)
            .collect();
        members.sort_unstable();
        members.dedup();
        let input = |member: &str| {
            let mut alike = self.parts.iter().filter(|it| it.kind.name == part.kind.name);
            let other = alike.find_map(|it| self.project.connection(self.scenario(), it.table, &[member]))?;
            let column_type = other.column.map_or(ColumnType::Number, |it| it.column_type);
            let without = column_type.is_numeric().then(|| "0".to_owned());
            let (label, help) =
                (prumo_words::title(member), "A rule reads this, and another table gives it.".to_owned());
            Some(Input {
                name: member.to_owned(),
                label,
                help,
                column_type,
                without,
                is_main: true,
                is_of_others: true,
                ..Input::default()
            })
        };
        members.into_iter().filter_map(input).collect()
    }

    fn unguessed(&self, part: Part<'a>) -> Vec<Link<'a>> {
        let usual = part
            .kind
            .inputs
            .iter()
            .filter(|it| self.offers(it) || self.is_read(part, it) && it.role.is_none());
        let mut inputs: Vec<Cow<'static, Input>> = usual.map(Cow::Borrowed).collect();
        if part.kind.name == "enemy" {
            inputs.extend(self.rewards(part.table).into_iter().map(Cow::Owned));
        }
        for row in self.project.scenario_table(self.scenario(), "stocks").into_iter().flat_map(Table::rows) {
            let label = prumo_words::title(&row_name(self.project, row.id));
            inputs.extend(part.kind.inputs_for(&row.key, &label).map(Cow::Owned));
        }
        inputs.extend(self.other_stats(part, &inputs).into_iter().map(Cow::Owned));
        let link = |input: Cow<'static, Input>| Link {
            part,
            // A column of numbers that is called `lasts` is not that role's.
            connection: (self.project.connection(self.scenario(), part.table, &input.names())).filter(|it| {
                let is_truth = input.column_type == ColumnType::Boolean;
                let fits = |it: &Column| !is_truth || !it.column_type.is_numeric();
                it.formula.is_some() || (!input.is_per_stock && it.column.is_some_and(fits))
            }),
            is_read: self.is_read(part, &input),
            guess: None,
            input,
        };
        inputs.into_iter().map(link).collect()
    }

    /// The columns that nothing in the scenario reads.
    pub fn unread(&self, part: Part<'a>) -> Vec<&'a Column> {
        let Part { table, .. } = part;
        let others = self.parts.iter().filter(|it| it.table.id == table.id && it.kind.name != part.kind.name);
        let parts: Vec<Part<'a>> = others.chain([part]).collect();
        let links: Vec<Link<'a>> = parts.iter().flat_map(|it| self.unguessed(*it)).collect();
        let is_hidden = |column: &Column| {
            self.mapping(table).is_some_and(|it| it.step_names().any(|step| name::same(step, &column.name)))
        };
        let is_read = |column: &Column| {
            let own = links.iter().filter(|it| {
                it.connection.as_ref().and_then(|it| it.column).is_some_and(|it| it.id == column.id)
            });
            let input = MAPPING_INPUTS.iter().position(|it| name::same(it, &column.name));
            own.into_iter().any(|it| it.is_read)
                || self.reach.reads_column(column.id)
                || input.is_some_and(|at| self.mapping(table).is_some_and(|it| it.reads_parameter(at)))
                || (!is_hidden(column) && parts.iter().any(|it| self.reads(it.kind, &column.name)))
        };
        let own =
            table.columns().filter(|it| ![table.key_column, table.parent_column].contains(&Some(it.id)));
        own.filter(|it| !is_read(it)).collect()
    }

    /// What the project itself calls it comes after its own names, and before what is usual elsewhere.
    fn usual_names(&self, input: &Input) -> String {
        let all = self.precedents.get_or_init(|| self.project.connections());
        let own = all
            .iter()
            .filter(|it| name::same(&it.0, &input.name))
            .map(|it| it.1.name.replace([' ', '*'], ""));
        format!("{} {} {}", input.names().join(" "), own.collect::<Vec<_>>().join(" "), input.like)
    }

    /// The column that lists rows of the table that an input is named for, as `triggers` is. A main input gets none,
    /// since its guess is connected unasked, and a list of effects may be of those that a skill cures.
    fn lists_keys_for(
        &self,
        Link { part, input, .. }: &Link<'a>,
        among: &[&'a Column],
    ) -> Option<&'a Column> {
        let setting = input.table.as_ref().filter(|it| **it == input.name && !input.is_main)?;
        let table = self.project.scenario_table(self.scenario(), setting)?;
        let lists =
            |it: &&Column| table_of_keys(self.project, part.table, it).is_some_and(|it| it.id == table.id);
        among.iter().copied().find(lists)
    }

    /// No column is the guess for two of them.
    pub fn links(&self, part: Part<'a>) -> Vec<Link<'a>> {
        let (mut links, mut free) = (self.unguessed(part), self.unread(part));
        free.retain(|it| !it.left_out);
        for round in 0..3 {
            for link in
                links.iter_mut().filter(|it| (!it.is_filled() || it.is_fallback()) && it.guess.is_none())
            {
                let input = &link.input;
                let fitting: Vec<&Column> =
                    free.iter().copied().filter(|it| input.fits(self.project, part.table, it)).collect();
                link.guess = match (round, fitting.as_slice()) {
                    // An entry of a list names its row in its only reference, whatever that is called.
                    (2, &[only])
                        if input.column_type == ColumnType::Reference
                            && (input.is_main || input.is_needed) =>
                    {
                        Some(only)
                    }
                    (2, _) => self.lists_keys_for(link, &fitting),
                    _ => named_like(&self.usual_names(input), round == 1, &fitting, |it| &it.name),
                };
                free.retain(|it| link.guess.is_none_or(|guess| guess.id != it.id));
            }
        }
        links
    }

    pub fn link(&self, part: Part<'a>, input: &str) -> Answer<Link<'a>> {
        let lacking =
            || Failure::invalid(format!("This scenario has no use for {input} of {}.", part.table.name));
        self.links(part).into_iter().find(|it| it.input.name == input).ok_or_else(lacking)
    }
}
