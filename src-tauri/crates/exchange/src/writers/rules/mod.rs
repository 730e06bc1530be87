//! Rules, curves and cells' formulas as functions. A language is one file of templates.

pub(crate) mod c_sharp;
pub(crate) mod gdscript;
pub(crate) mod lua;
mod printer;
mod templates;
pub(crate) mod typescript;

use prumo_formula::code::{Module, Refusal, Root, translate};
use prumo_formula::{Member, Names, Symbol};
use prumo_model::engine::SettingKind;
use prumo_model::{Kind, Project, Thing};
use prumo_words::{listed, shorten};

use self::printer::Printer;
use super::code::pascal_case;
use crate::export::names::Spelling;
use crate::export::{ExportError, FormatOption, Task};

pub(crate) const KINDS: &[Kind] = &[Kind::Constant, Kind::Table, Kind::Curve, Kind::Rule, Kind::Scenario];
pub(crate) const HOLDS: &str = "tables, curves, constants and rules";

pub(crate) const OPTION: FormatOption = FormatOption {
    label: "Rules",
    choices: &[("no-rules", "Only those named"), ("rules", "As code"), ("test", "As code, with a test")],
};

#[derive(Debug)]
pub(crate) struct Language {
    /// Its keywords.
    pub spelling: &'static Spelling,
    pub ending: &'static str,
    pub string: fn(&str) -> String,
    /// See [`templates`].
    pub templates: &'static str,
}

/// Each with its name, and whether the export fails without it.
fn roots<'a>(task: &Task<'a>) -> Result<Vec<(Root<'a>, String, bool)>, ExportError> {
    let (project, request): (&'a Project, _) = (task.project, task.request);
    let (is_named, mut roots) = (!request.things.is_empty(), Vec::new());
    let is_wanted = |thing: &&Thing| match thing.kind() {
        Kind::Rule => !is_named || request.things.contains(&thing.id()),
        Kind::Scenario => request.things.contains(&thing.id()),
        _ => !task.has("no-rules") && task.things.iter().any(|it| it.id() == thing.id()),
    };
    for thing in project.things().filter(is_wanted) {
        let name = thing.name();
        match (thing, project.symbol(name)) {
            (_, Some(Symbol::Rule { handle, .. })) => {
                roots.push((Root::Rule(handle), name.to_owned(), is_named))
            }
            (Thing::Curve(_), Some(Symbol::Object(curve))) => {
                for function in [Member::CALLED, "total", "level_at"].map(|it| project.member(curve, it)) {
                    let Some(Member::Function { handle, .. }) = function else { continue };
                    roots.push((Root::Curve(handle), name.to_owned(), is_named));
                }
            }
            (Thing::Table(table), Some(Symbol::Table(handle))) => {
                let keeps_all = !table.columns().any(|it| request.columns.contains(&it.id));
                for column in table
                    .columns()
                    .filter(|it| it.is_callable() && (keeps_all || request.columns.contains(&it.id)))
                {
                    let root = project.column(handle, &column.name).map(|it| Root::Column(handle, it.0));
                    roots.extend(root.map(|it| (it, format!("{name}.{}", column.name), is_named)));
                }
            }
            (Thing::Scenario(scenario), _) => {
                for setting in scenario.engine().settings() {
                    let SettingKind::Rule { outputs, .. } = setting.kind else { continue };
                    let is_set = project.giver(scenario, setting.name).is_some()
                        && project.setting_applies(scenario, setting.name);
                    let Some(program) = project.scenario_formula(scenario, setting.name).filter(|_| is_set)
                    else {
                        continue;
                    };
                    let name = format!("{name}.{}", setting.name);
                    let program = program.map_err(|it| ExportError::InError {
                        place: name.clone(),
                        cause: it.cause(),
                        count: 1,
                    })?;
                    let parameters = setting.inputs().iter().map(|it| it.0.to_owned()).collect();
                    let outputs = outputs.iter().map(|it| it.0).collect();
                    roots.push((
                        Root::Formula { name: name.clone(), parameters, program, outputs },
                        name,
                        true,
                    ));
                }
            }
            _ => {}
        }
    }
    Ok(roots)
}

fn words(Refusal { place, part, cause, .. }: &Refusal) -> String {
    match part.lines().next() {
        Some(part) => format!("{place}, at {}: {cause}", shorten(part, 60)),
        None => format!("{place}: {cause}"),
    }
}

/// What was not asked for by name is left out if code cannot hold it, with a warning.
fn module(task: &mut Task<'_>) -> Result<Module, ExportError> {
    let (project, with_test) = (task.project, task.has("test"));
    let (mut roots, mut about): (Vec<_>, Vec<_>) =
        roots(task)?.into_iter().map(|it| (it.0, (it.1, it.2))).unzip();
    loop {
        task.report(1.0)?;
        let refusal = match translate(project, &roots, with_test) {
            Ok(module) => return Ok(module),
            Err(refusal) => refusal,
        };
        let first_to_fail = || {
            (1..roots.len())
                .find(|count| translate(project, &roots[..*count], false).is_err())
                .unwrap_or(roots.len())
                - 1
        };
        // A later pass can meet one root's fault while it is at another.
        let fails_alone =
            roots.get(refusal.root..=refusal.root).is_some_and(|it| translate(project, it, false).is_err());
        let at = if fails_alone { refusal.root } else { first_to_fail() };
        let (name, is_needed) = about.remove(at);
        roots.remove(at);
        if is_needed || (roots.is_empty() && task.things.is_empty()) {
            return Err(ExportError::Refused(words(&refusal)));
        }
        let warning = format!("{name} is left out of the code. {}", words(&refusal));
        task.warnings.extend((!task.warnings.contains(&warning)).then_some(warning));
    }
}

/// `data` is the name, without its ending, of the one file that the tables went into.
pub(crate) fn write(
    task: &mut Task<'_>,
    language: &'static Language,
    data: Option<String>,
) -> Result<(), ExportError> {
    let module = module(task)?;
    if module.functions.is_empty() && task.things.is_empty() {
        return Err(ExportError::Refused("There is no rule to export.".to_owned()));
    }
    if module.functions.is_empty() {
        task.warnings
            .push("There is no rule to export. For a scenario's own rules, name the scenario.".to_owned());
        return Ok(());
    }
    let only = if let [id] = task.request.things { task.project.content().name_of(*id) } else { None };
    let stem = match data {
        Some(stem) => format!("{stem}_rules"),
        None if task.things.is_empty() => {
            task.request.stem.map_or_else(|| task.free_stem(only.unwrap_or("rules")), str::to_owned)
        }
        None => task.free_stem("rules"),
    };
    let class = format!("{}Rules", pascal_case(&stem).trim_end_matches("Rules"));
    let mut printer = Printer::new(language, &module, &class);
    // One with no checks would pass whatever the code did.
    let test = module.test.as_ref().filter(|it| !it.cases.is_empty()).map(|it| printer.test(it, &stem));
    let (code, numbers) = printer.module(task.has("reloading"));
    task.add_file(format!("{stem}.{}", language.ending), code);
    if let Some(numbers) = numbers {
        task.add_file(format!("{stem}.txt"), numbers);
    }
    if let Some(code) = test {
        task.add_file(format!("{stem}_test.{}", language.ending), code);
    }
    if let Some(test) = &module.test {
        let untested = format!(
            "The test leaves out {}: no input was found that gives a result.",
            listed(&test.untested, 5)
        );
        task.warnings.extend((!test.untested.is_empty()).then_some(untested));
    }
    task.warnings.extend(printer.warnings);
    Ok(())
}
