//! The project at a glance, and finding one's way in it.

pub(crate) mod api;

use prumo_formula::name;
use prumo_model::curve::{EXPRESSION, presets};
use prumo_model::{self as model, Id, Project, Thing};
use prumo_present::show::{self};
use prumo_sim::{Effort, ScenarioVariant, Setup};
use prumo_words::counted;

use crate::api::{ById, Difference, Differences, FoundPlace, Item, Nothing, Outline, Place, Problem, Shown};
use crate::{Answer, Workbench, projects, targets};

const FOUND_SHOWN: usize = 30;
/// For each column or curve.
pub(crate) const PROBLEMS_LISTED: usize = 100;
const DIFFERENCES_LISTED: usize = 500;

impl Workbench {
    pub fn outline(&self, _: Nothing) -> Answer<Option<Outline>> {
        if !self.is_open() {
            return Ok(None);
        }
        self.with_store(|store| Ok(store.refresh()?))?;
        self.current_outline().map(Some)
    }

    pub(crate) fn current_outline(&self) -> Answer<Outline> {
        let ((path, (undo, redo)), state) =
            self.with_store(|store| Ok((store.path().to_owned(), store.next_steps()?)))?;
        let (undo, redo) = self.review.read_only.next_steps().unwrap_or((undo, redo));
        let project = &*state.project;
        let problems = problems_in(project, 1);
        let items = |kind| {
            let item = |thing: &Thing| Item {
                id: thing.id().to_string(),
                name: thing.name().to_owned(),
                summary: match project.constant(thing.id()).and_then(|it| project.approximation(it.id, None))
                {
                    Some(_) => format!("≈ {}", self.summary(project, thing)),
                    None => self.summary(project, thing),
                },
                has_problem: problems.iter().any(|problem| problem.place.thing == thing.id()),
                parent: match thing {
                    Thing::Table(table) => project.parent_table(table).map(|parent| parent.id.to_string()),
                    Thing::Chart(chart) => chart.table.map(|table| table.to_string()),
                    _ => None,
                },
                title: project.curve(thing.id()).map(|it| it.curve.label.clone()).filter(|it| !it.is_empty()),
                folder: thing.folder(),
                manual: project.scenario(thing.id()).map(|it| it.engine().manual.to_owned()),
            };
            project.things().filter(|thing| thing.kind() == kind).map(item).collect()
        };
        let settings = project.settings();
        Ok(Outline {
            revision: state.revision,
            id: Id::PROJECT.to_string(),
            title: if settings.name.is_empty() { projects::stem(&path) } else { settings.name.clone() },
            path: path.display().to_string(),
            note: settings.note.clone(),
            constants: items(model::Kind::Constant),
            tables: items(model::Kind::Table),
            curves: items(model::Kind::Curve),
            rules: items(model::Kind::Rule),
            scenarios: items(model::Kind::Scenario),
            searches: items(model::Kind::Search),
            matchups: items(model::Kind::Matchups),
            charts: items(model::Kind::Chart),
            profiles: items(model::Kind::Profile),
            targets: targets::live_views(&state),
            problems: problems
                .iter()
                .map(|found| problem(project, found))
                .chain(self.listed_conflicts()?)
                .collect(),
            undo,
            redo,
            review: self.review_outline(project),
        })
    }

    fn summary(&self, project: &Project, thing: &Thing) -> String {
        match thing {
            Thing::Constant(constant) => match show::shown(project, &project.value_of(constant.id)) {
                Shown::Number { value } if constant.unit == "%" => self.typing().text(value, true),
                Shown::Number { value } => {
                    format!("{} {}", self.typing().text(value, false), constant.unit).trim().to_owned()
                }
                Shown::Boolean { value } => value.to_string(),
                Shown::Text { value } => prumo_words::shorten(&value, 40),
                _ => String::new(),
            },
            Thing::Table(table) => counted(table.row_count(), "row"),
            Thing::Curve(curve) => {
                let other = if curve.preset == EXPRESSION { "Formula" } else { "Typed in" };
                let shape = presets::find(&curve.preset).map_or(other, |preset| preset.label);
                format!("{shape}, levels {}–{}", curve.start_level, curve.end_level)
            }
            Thing::Rule(rule) => format!("({})", rule.parameters.join(", ")),
            Thing::Chart(chart) => {
                chart.table.and_then(|table| project.name_of(table)).unwrap_or_default().to_owned()
            }
            Thing::Profile(profile) => crate::export::summary(project, profile),
            Thing::Scenario(scenario) => scenario.engine().label.to_owned(),
            Thing::Search(_) | Thing::Matchups(_) => crate::searches::summary(project, thing),
            Thing::Target(_) => String::new(),
        }
    }

    /// The newest step comes first.
    pub fn history(&self, _: Nothing) -> Answer<Vec<prumo_store::Step>> {
        Ok(self.with_store(|store| Ok(store.history()?))?.0)
    }

    pub fn used_by(&self, ById { id }: ById) -> Answer<Vec<Place>> {
        let project = &self.state()?.project;
        Ok(show::places(project, project.users(id.parse()?)))
    }

    pub fn problems(&self, _: Nothing) -> Answer<Vec<Problem>> {
        let project = &self.state()?.project;
        let problems = problems_in(project, PROBLEMS_LISTED);
        Ok(problems.iter().map(|found| problem(project, found)).chain(self.listed_conflicts()?).collect())
    }

    pub fn arithmetic_differences(&self, _: Nothing) -> Answer<Differences> {
        Ok(differences(&self.state()?.project))
    }

    pub fn find(&self, text: String) -> Answer<Vec<FoundPlace>> {
        let (project, wanted) = (&self.state()?.project, name::fold(&text));
        let words: Vec<&str> = wanted.split([' ', '.', '_']).filter(|it| !it.is_empty()).collect();
        let columns = project.tables().flat_map(|table| {
            table
                .columns()
                .map(move |it| (table, it.id, it.name.as_str(), Some(&*it.label).filter(|it| !it.is_empty())))
        });
        let rows = project.tables().flat_map(|table| {
            let titles = table.title_column();
            table.rows().map(move |it| (table, it.id, it.key.as_str(), table.text(it, titles)))
        });
        // A word may be the table's, but not all of them, or it would find each of its rows.
        let found = columns.chain(rows).filter(|(table, _, key, title)| {
            let own = [name::fold(key), name::fold(title.unwrap_or_default())];
            let is_own = |word: &&str| own.iter().any(|it| it.contains(word));
            words.iter().any(is_own)
                && words.iter().all(|it| is_own(it) || name::fold(&table.name).contains(it))
        });
        let found = found.filter_map(|(_, id, _, title)| {
            Some(FoundPlace {
                place: show::place(project, project.place(id)?),
                title: title.map(str::to_owned),
            })
        });
        Ok(found.take(FOUND_SHOWN).collect())
    }
}

/// Those of the content, and those that keep a scenario from running.
pub(crate) fn problems_in(project: &Project, each: usize) -> Vec<model::Problem> {
    let mut problems = project.problems_up_to(each);
    let plain = project.simulated_by(None);
    for scenario in plain.scenarios() {
        let study = ScenarioVariant::of(scenario.id);
        let fault = Setup::new(&plain, &study, Effort::default()).and_then(|setup| setup.check()).err();
        // An error that began elsewhere is listed there.
        let is_listed = plain
            .likeness(scenario)
            .any(|it| problems.iter().any(|problem| problem.place.thing == it.id && problem.field.is_none()));
        let fault = fault.filter(|error| !is_listed && !error.has_origin()).zip(project.place(scenario.id));
        problems.extend(fault.map(|(error, place)| model::Problem {
            place,
            error,
            count: 1,
            has_value: false,
            field: None,
        }));
    }
    problems
}

pub(crate) fn problem(project: &Project, problem: &model::Problem) -> Problem {
    Problem {
        place: show::place(project, problem.place.clone()),
        message: problem.error.cause(),
        count: problem.count,
        has_value: problem.has_value,
    }
}

pub(crate) fn differences(project: &Project) -> Differences {
    let (values, count) = project.arithmetic_differences(DIFFERENCES_LISTED);
    let difference = |it: model::Difference| Difference {
        place: show::place(project, it.place),
        on_paper: show::shown(project, &it.on_paper),
        as_doubles: show::shown(project, &it.as_doubles),
    };
    Differences { count: count as u32, values: values.into_iter().map(difference).collect() }
}
