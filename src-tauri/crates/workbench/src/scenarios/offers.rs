//! Completions that only an engine's declaration can give: what a rule's inputs hold, and its outputs.

use prumo_formula::{Offer, OfferKind, Offers, TokenClass, highlight, name};
use prumo_model::engine::{Role, Setting, SettingKind, Word};
use prumo_model::{Id, Project, Scenario};

use super::form::mapped_steps;

pub(crate) fn add_offers(project: &Project, owner: Option<Id>, text: &str, found: &mut Offers) {
    let home = project.scenarios().find_map(|scenario| {
        let is_home = |it: &&Setting| Some(project.formula_home(scenario.id, it.name)) == owner;
        Some((scenario, scenario.engine().settings().find(is_home)?))
    });
    let before = text.get(..found.from).unwrap_or_default();
    if !found.after_dot {
        let rule = home.and_then(|(scenario, setting)| match setting.kind {
            SettingKind::Rule { inputs, outputs, .. } => Some((scenario, inputs, outputs)),
            _ => None,
        });
        if let Some(rule) = rule.or_else(|| cell_rule(project, owner?)) {
            describe(project, rule, before, &mut found.offers);
        }
        return;
    }
    // A rule of the project's own is usually handed an engine's inputs under the same names.
    let is_rule = owner.is_some_and(|id| project.rule(id).is_some() || project.table_of(id).is_some());
    let scenarios: Vec<&Scenario> = match home {
        Some((scenario, _)) => vec![scenario],
        None => project.scenarios().filter(|_| is_rule).collect(),
    };
    let mut offers = match chain(before).as_slice() {
        [(input, false)] if project.named(input).is_none() || home.is_some() => {
            scenarios.iter().flat_map(|it| members(project, it, input)).collect()
        }
        [(_, false), (stacks, false)] if name::same(stacks, "stacks") => {
            scenarios.iter().flat_map(|it| keys(project, it, "effect")).collect()
        }
        [(first, false), .., (last, true)] => results(project, first, last),
        _ => Vec::new(),
    };
    let mut seen = std::collections::HashSet::new();
    offers.retain(|it| seen.insert(it.name.clone()));
    if !offers.is_empty() {
        found.offers = offers;
    }
}

/// A scenario, with the inputs and the outputs of one of its rules.
type Rule<'a> = (&'a Scenario, &'static [Word], &'static [Word]);

/// What an engine makes of the formulas in a column.
fn cell_rule(project: &Project, column: Id) -> Option<Rule<'_>> {
    let table = project.table_of(column)?;
    project.scenarios().find_map(|scenario| {
        let roles = project.row_kind_of(scenario, table)?.roles;
        let is_it = |role: &Role| {
            roles.iter().any(|it| std::ptr::eq(*it, role))
                && table.column_named(role.names[0]).is_some_and(|it| it.id == column)
        };
        scenario.engine().cell_rules.iter().find(|it| is_it(it.0)).map(|it| (scenario, it.1, it.2))
    })
}

/// The keys that rules can read of a unit, and change.
fn variables<'a>(project: &'a Project, scenario: &'a Scenario) -> impl Iterator<Item = Offer> {
    let changed = scenario.engine().keyed.iter().filter(|(_, prefixes)| !prefixes.is_empty());
    let tables = changed.filter_map(|(setting, _)| project.scenario_table(scenario, setting));
    tables.flat_map(|table| table.rows().map(|row| Offer::new(&row.key, OfferKind::Row, &table.name, "")))
}

/// Inputs get their help, and outputs are offered where a step can begin.
fn describe(project: &Project, (scenario, inputs, outputs): Rule<'_>, before: &str, offers: &mut Vec<Offer>) {
    for (input, help) in inputs {
        if let Some(known) = offers.iter_mut().find(|it| it.name == *input) {
            *known = Offer::new(input, OfferKind::Step, "input", help);
        }
    }
    if before.rsplit('\n').next().is_some_and(|line| line.trim().is_empty()) && !offers.is_empty() {
        offers
            .extend(outputs.iter().map(|(output, help)| Offer::new(output, OfferKind::Step, "output", help)));
        offers.extend(variables(project, scenario).filter(|_| !outputs.is_empty()));
    }
}

/// The names in `a.b(…).c.` at the end of a text, each with whether it is called.
fn chain(text: &str) -> Vec<(String, bool)> {
    let tokens = highlight(text);
    let mut tokens = tokens.iter().rev().map(|(span, class)| (&text[span.range()], *class));
    let mut links = Vec::new();
    while tokens.next().is_some_and(|(word, _)| word == ".") {
        let (mut depth, mut is_called) = (0, false);
        let link = tokens.find(|(word, _)| {
            depth += i32::from(*word == ")") - i32::from(*word == "(");
            is_called |= depth > 0;
            depth <= 0 && *word != "("
        });
        match link.filter(|(_, class)| {
            matches!(class, TokenClass::Name | TokenClass::Function | TokenClass::Keyword)
        }) {
            Some((word, _)) => {
                links.push((name::path(word).map_or_else(|| word.to_owned(), |it| it.concat()), is_called))
            }
            None => return Vec::new(),
        }
    }
    links.reverse();
    links
}

fn members(project: &Project, scenario: &Scenario, input: &str) -> Vec<Offer> {
    let engine = scenario.engine();
    let of_cells = engine.cell_rules.iter().flat_map(|it| it.1);
    if !engine.settings().flat_map(Setting::inputs).chain(of_cells).any(|(it, _)| name::same(it, input)) {
        return Vec::new();
    }
    let part = engine.row_kind_behind(&name::fold(input));
    let live = part
        .iter()
        .flat_map(|it| it.live)
        .map(|(name, help)| Offer::new(name, OfferKind::Setting, "now", help));
    let mut offers: Vec<Offer> = live.collect();
    if part.map(|it| it.name) == engine.row_kinds.first().map(|it| it.name) {
        offers.extend(variables(project, scenario));
    }
    for table in project.tables_of(scenario).into_iter().filter_map(|id| project.table(id)) {
        let is_mapped = project.giver(scenario, &Scenario::mapping_field(table.id)).is_some();
        let own =
            project.row_kind_of(scenario, table).or(engine.row_kinds.first().copied().filter(|_| is_mapped));
        if own.map(|it| it.name) == part.map(|it| it.name) {
            let steps = mapped_steps(project, scenario, table);
            offers.extend(steps.iter().map(|step| Offer::new(step, OfferKind::Step, &table.name, "")));
            offers.extend(
                table.columns().map(|it| Offer::new(&it.name, OfferKind::Column, &table.name, &it.note)),
            );
        }
    }
    offers
}

fn keys(project: &Project, scenario: &Scenario, part: &str) -> Vec<Offer> {
    let tables = project.tables_of(scenario).into_iter().filter_map(|id| project.table(id));
    let tables =
        tables.filter(|table| project.row_kind_of(scenario, table).is_some_and(|it| it.name == part));
    tables.flat_map(|table| table.rows()).map(|row| Offer::new(&row.key, OfferKind::Row, "", "")).collect()
}

/// After a call that gives the scenario again, with something changed.
fn results(project: &Project, scenario: &str, call: &str) -> Vec<Offer> {
    let scenario = project.named(scenario).and_then(|it| project.scenario(it.id()));
    let scenario =
        scenario.filter(|it| it.engine().metric(call).is_some_and(|reading| !reading.varies.is_empty()));
    let records = scenario.into_iter().flat_map(|it| project.record_names(it));
    let offers = scenario.into_iter().flat_map(|it| it.engine().results).map(|it| match it.parameters {
        [] => Offer::new(it.name, OfferKind::Setting, it.unit, it.help),
        parameters => {
            Offer::new(it.name, OfferKind::Function, format!("({})", parameters.join(", ")), it.help)
        }
    });
    records.map(|it| Offer::new(it, OfferKind::Setting, "", "")).chain(offers).collect()
}
