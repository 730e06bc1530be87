use prumo_model::{Json, Kind};
use prumo_present::caveats::caveats;
use prumo_present::explain::explanation;
use prumo_sim::Simulator;

use crate::api::{
    Differences, Excerpt, Explanation, Failure, Problem, ScenarioFinding, Severity, TargetView,
};
use crate::scenarios::findings;
use crate::{Answer, Workbench, outline, targets};

#[derive(Clone, Debug)]
pub struct Evaluation {
    /// The value as JSON and in words, or why there is none.
    pub value: Answer<(Json, String)>,
    pub warnings: Vec<(String, Excerpt)>,
    pub explanation: Option<Explanation>,
}

#[derive(Clone, Debug)]
pub struct Checked {
    pub targets: Vec<TargetView>,
    pub problems: Vec<Problem>,
    /// Of the scenarios. They fail no check.
    pub warnings: Vec<ScenarioFinding>,
    /// Only on request.
    pub differences: Option<Differences>,
}

impl Workbench {
    /// The names of the things of each kind, under its plural.
    pub fn list(&self) -> Answer<Json> {
        use Kind::{Chart, Constant, Curve, Matchups, Profile, Rule, Scenario, Search, Table, Target};
        let project = &self.state()?.project;
        let names =
            |kind| project.things().filter(|it| it.kind() == kind).map(|it| it.name()).collect::<Json>();
        let kinds = [Table, Curve, Constant, Rule, Scenario, Target, Chart, Profile];
        let others = [("searches".to_owned(), Search), ("matchups".to_owned(), Matchups)];
        let lists = kinds.into_iter().map(|kind| (format!("{kind}s"), kind)).chain(others);
        Ok(lists.map(|(list, kind)| (list, names(kind))).collect())
    }

    pub fn evaluate(&self, formula: &str, what_if: &[String], explains: bool) -> Answer<Evaluation> {
        let project = &self.suppose_references(what_if)?.project;
        let compiled = project.compile(None, formula);
        let excerpt =
            |span: prumo_formula::Span| Excerpt { formula: formula.to_owned(), bytes: span.range() };
        let program = compiled.program?;
        let (measured, approximation) =
            project.watch_estimates(|| Simulator::measure(project, &|it| it.run(&program)));
        let value = measured.value.map_err(Failure::from);
        let doubts = (approximation.map(|reason| format!("This is not exact. {reason}")).into_iter())
            .chain(caveats(&measured.caveats).into_iter().map(|it| it.message))
            .map(|message| (message, Excerpt { formula: formula.to_owned(), bytes: 0..formula.len() }));
        Ok(Evaluation {
            value: value.map(|value| (project.json_of(&value), value.words(&**project))),
            warnings: compiled
                .warnings
                .into_iter()
                .map(|warning| (warning.message, excerpt(warning.span)))
                .chain(doubts)
                .collect(),
            explanation: explains.then(|| explanation(project, project.explain(formula))),
        })
    }

    pub fn check(&self, what_if: &[String], compares_arithmetic: bool) -> Answer<Checked> {
        let state = self.suppose_references(what_if)?;
        let project = &state.project;
        // The targets come first, so that the check of the scenarios finds their runs.
        let targets = targets::views(&state);
        let (errors, warnings): (Vec<_>, _) = findings(project, project.scenarios())?
            .into_iter()
            .partition(|it| it.severity == Severity::Error);
        let errors = errors.into_iter().map(|it| Problem {
            place: it.place,
            message: it.message,
            count: 1,
            has_value: false,
        });
        let problems = outline::problems_in(project, outline::PROBLEMS_LISTED)
            .iter()
            .map(|problem| outline::problem(project, problem))
            .chain(errors)
            .chain(self.open_conflicts()?)
            .collect();
        Ok(Checked {
            targets,
            problems,
            warnings,
            differences: compares_arithmetic.then(|| outline::differences(project)),
        })
    }
}
