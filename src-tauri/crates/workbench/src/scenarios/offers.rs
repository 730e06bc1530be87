//! Completions that only an engine's declaration can give: what a rule's inputs hold, and its outputs.

use prumo_formula::{Offer, OfferKind, Offers, TokenClass, highlight, name};
use prumo_model::engine::{Setting, SettingKind};
use prumo_model::{Id, Project, Scenario};

use super::form::mapped_steps;

fn offer(name: &str, kind: OfferKind, detail: &str, help: &str) -> Offer {
    Offer { name: name.into(), kind, detail: detail.into(), help: help.into(), example: None }
}

pub(crate) fn add_offers(project: &Project, owner: Option<Id>, text: &str, found: &mut Offers) {
    let home = project.scenarios().find_map(|scenario| {
        let is_home = |it: &&Setting| Some(project.formula_home(scenario.id, it.name)) == owner;
        Some((scenario, scenario.engine().settings().find(is_home)?))
    });
    let before = text.get(..found.from).unwrap_or_default();
    if !found.after_dot {
        home.into_iter().for_each(|(_, setting)| describe(setting, before, &mut found.offers));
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

/// Inputs get their help, and outputs are offered where a step can begin.
fn describe(setting: &Setting, before: &str, offers: &mut Vec<Offer>) {
    let SettingKind::Rule { inputs, outputs, .. } = setting.kind else { return };
    for (input, help) in inputs {
        if let Some(known) = offers.iter_mut().find(|it| it.name == *input) {
            *known = offer(input, OfferKind::Step, "input", help);
        }
    }
    if before.rsplit('\n').next().is_some_and(|line| line.trim().is_empty()) && !offers.is_empty() {
        offers.extend(outputs.iter().map(|(output, help)| offer(output, OfferKind::Step, "output", help)));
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
    if !engine.settings().flat_map(Setting::inputs).any(|(it, _)| name::same(it, input)) {
        return Vec::new();
    }
    let part = engine.row_kind_behind(&name::fold(input));
    let live =
        part.iter().flat_map(|it| it.live).map(|(name, help)| offer(name, OfferKind::Setting, "now", help));
    let mut offers: Vec<Offer> = live.collect();
    for table in project.tables_of(scenario).into_iter().filter_map(|id| project.table(id)) {
        let is_mapped = project.giver(scenario, &Scenario::mapping_field(table.id)).is_some();
        let own =
            project.row_kind_of(scenario, table).or(engine.row_kinds.first().copied().filter(|_| is_mapped));
        if own.map(|it| it.name) == part.map(|it| it.name) {
            let steps = mapped_steps(project, scenario, table);
            offers.extend(steps.iter().map(|step| offer(step, OfferKind::Step, &table.name, "")));
            offers
                .extend(table.columns().map(|it| offer(&it.name, OfferKind::Column, &table.name, &it.note)));
        }
    }
    offers
}

fn keys(project: &Project, scenario: &Scenario, part: &str) -> Vec<Offer> {
    let tables = project.tables_of(scenario).into_iter().filter_map(|id| project.table(id));
    let tables =
        tables.filter(|table| project.row_kind_of(scenario, table).is_some_and(|it| it.name == part));
    tables.flat_map(|table| table.rows()).map(|row| offer(&row.key, OfferKind::Row, "", "")).collect()
}

/// After a call that gives the scenario again, with something changed.
fn results(project: &Project, scenario: &str, call: &str) -> Vec<Offer> {
    let engine = project.named(scenario).and_then(|it| project.scenario(it.id())).map(Scenario::engine);
    let engine = engine.filter(|it| it.metric(call).is_some_and(|reading| !reading.varies.is_empty()));
    let offers = engine.into_iter().flat_map(|it| it.results).map(|it| match it.parameters {
        [] => offer(it.name, OfferKind::Setting, it.unit, it.help),
        parameters => offer(it.name, OfferKind::Function, &format!("({})", parameters.join(", ")), it.help),
    });
    offers.collect()
}
