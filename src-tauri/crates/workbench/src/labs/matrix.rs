//! The encounter matrix: each of some allies against each of some enemies.

use prumo_engines::combat::comparison_settings;
use prumo_engines::combat::{Contender, contenders, measure_pairing, pairing};
use prumo_formula::{Arithmetic, Error, Program, Value, name};
use prumo_model::Project;
use prumo_words::{counted, shorten};

use super::choices::{HP_LEAD, fighter, fighters};
use crate::api::{
    Failure, LabAxis, LabMarks, LabPicture, MatrixChoices, MatrixQuery, MatrixView, PairingQuery,
    PairingView, ScenarioReading,
};
use crate::scenarios::study::RunContext;
use crate::{Answer, Workbench};

const MOST_CELLS: usize = 5000;

/// Names the control that holds a formula in error.
pub(super) fn in_control(key: &str, error: impl Into<Failure>) -> Failure {
    let setting = comparison_settings::SECTION.settings.iter().find(|it| it.name == key);
    error.into().within(setting.map_or(key, |it| it.label))
}

impl RunContext<'_> {
    pub(super) fn contenders(&self, key: &str, formula: &str) -> Answer<Vec<Contender>> {
        contenders(self.project, formula).map_err(|error| in_control(key, error))
    }

    pub(super) fn program(&self, key: &str, formula: &str) -> Answer<Program> {
        let home = self.project.formula_home(self.scenario.id, key);
        self.project.compile(Some(home), formula).program.map_err(|error| in_control(key, error))
    }

    /// A result has a label and a unit. Any other formula stands for itself.
    pub(super) fn axis_of(&self, formula: &str) -> LabAxis {
        let formula = formula.trim();
        match formula.strip_prefix("fight.").and_then(|it| self.scenario.engine().metric(it)) {
            Some(reading) => LabAxis::new(reading.label, reading.unit),
            None if formula == HP_LEAD.0 => LabAxis::new(HP_LEAD.1, "%"),
            None => LabAxis::new(shorten(formula.lines().last().unwrap_or_default(), 60), ""),
        }
    }

    fn sides(&self, choices: &MatrixChoices) -> Answer<[Vec<Contender>; 2]> {
        let allies = self.contenders("matrix_allies", &choices.matrix_allies)?;
        Ok([allies, self.contenders("matrix_enemies", &choices.matrix_enemies)?])
    }
}

pub(super) fn number(project: &Project, value: Result<Value, Error>) -> Result<f64, Error> {
    match value? {
        Value::Number(number) => Ok(number),
        other => Err(Error::new(format!("Expected a number, but found {}.", other.words(project)))),
    }
}

/// The places of the cells that are not in a band. An empty one is not.
pub(super) fn outside(cells: &[Option<f64>], min: Option<f64>, max: Option<f64>) -> Vec<usize> {
    let less = |a: Option<f64>, b: Option<f64>| a.zip(b).is_some_and(|(a, b)| Arithmetic::Paper.less(a, b));
    let is_out =
        |cell: Option<f64>| less(cell, min) || less(max, cell) || (cell.is_none() && min.or(max).is_some());
    (0..cells.len()).filter(|at| is_out(cells[*at])).collect()
}

fn side_axis(side: &[Contender], noun: &str) -> LabAxis {
    let are_levels = side.iter().all(|it| it.value.number().is_some());
    LabAxis::new(if are_levels { format!("{noun}' level") } else { noun.to_owned() }, "")
}

fn written(project: &Project, value: &Value) -> String {
    match value {
        Value::Row(row) => project.row_of(*row).and_then(|(_, row)| project.place(row.id)).map(|it| it.label),
        Value::List(list) => Some(format!(
            "[{}]",
            list.items().iter().map(|it| written(project, it)).collect::<Vec<_>>().join(", ")
        )),
        _ => None,
    }
    .unwrap_or_else(|| value.words(project))
}

impl Workbench {
    pub fn matrix(&self, MatrixQuery { id, choices }: MatrixQuery) -> Answer<MatrixView> {
        self.study(&id, |bench| {
            let [allies, enemies] = bench.sides(&choices)?;
            let (program, count) = (bench.program("matrix_value", &choices.matrix_value)?, allies.len() * enemies.len());
            if count > MOST_CELLS {
                return Err(Failure::invalid(format!(
                    "That makes {count} pairings, and a matrix holds {MOST_CELLS}. Choose fewer allies or enemies."
                )));
            }
            let (mut cells, mut never, mut faults, mut cut_short) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
            for (ally, enemy) in allies.iter().flat_map(|ally| enemies.iter().map(move |enemy| (ally, enemy))) {
                bench.begin_part(cells.len(), count);
                let study = pairing(bench.scenario.id, Some(ally), Some(enemy));
                let measured = measure_pairing(bench.project, &program, &study, &[ally, enemy]);
                cut_short.extend(measured.caveats.first().cloned());
                let value = number(bench.project, measured.value);
                cells.push(value.as_ref().ok().copied());
                match value {
                    Ok(_) => {}
                    Err(error) if error.is_unsimulated() => return Err(error.into()),
                    Err(error) if error.is_never() => never.push(error),
                    Err(error) => faults.push(error.within(format!("For {} against {}", ally.label, enemy.label))),
                }
            }
            if faults.len() == count {
                return Err(faults.swap_remove(0).into());
            }
            let note = |errors: &[Error]| {
                errors.first().map(|first| format!("No value in {}. {first}", counted(errors.len(), "cell")))
            };
            let caveat = cut_short.first().map(|first| {
                format!("Cut short in {}. {}", counted(cut_short.len(), "cell"), crate::api::Caveat::from(first).message)
            });
            let (min, max, value) = (choices.matrix_min, choices.matrix_max, bench.axis_of(&choices.matrix_value));
            let backward = min.zip(max).filter(|(min, max)| min > max);
            let backward = backward.map(|_| "The wanted band runs backward, so every cell is outside it.".to_owned());
            let labels = |side: &[Contender]| side.iter().map(|it| it.label.clone()).collect();
            Ok(MatrixView {
                outside: outside(&cells, min, max).len() as u32,
                notes: backward.into_iter().chain(note(&never)).chain(note(&faults)).chain(caveat).collect(),
                picture: LabPicture {
                    title: format!("{} in {}", value.label, bench.scenario.name),
                    x: side_axis(&enemies, "Enemies"),
                    y: side_axis(&allies, "Allies"),
                    marks: LabMarks::Heat { columns: labels(&enemies), rows: labels(&allies), value, cells, min, max },
                },
            })
        })
    }

    pub fn pairing(&self, PairingQuery { id, choices, cell }: PairingQuery) -> Answer<PairingView> {
        self.study(&id, |bench| {
            let ([allies, enemies], cell, project) = (bench.sides(&choices)?, cell as usize, bench.project);
            let ally =
                allies.get(cell / enemies.len()).ok_or_else(|| Failure::invalid("That cell is gone."))?;
            let enemy = &enemies[cell % enemies.len()];
            let study = pairing(bench.scenario.id, Some(ally), Some(enemy));
            let (own, setup) = (name::quote(&bench.scenario.name), bench.setup(&study)?);
            let call = |it: &Contender, [rows, level]: [&str; 2]| {
                format!(".{}({})", it.value.number().map_or(rows, |_| level), written(project, &it.value))
            };
            let (with, against) =
                (call(ally, ["with", "at_level"]), call(enemy, ["against", "against_level"]));
            let varied = |it: ScenarioReading| ScenarioReading {
                formula: format!("{own}{with}{against}.{}", it.name),
                ..it
            };
            let named = |it: &Contender| {
                it.value.number().map_or(it.label.clone(), |_| format!("level {}", it.label))
            };
            Ok(PairingView {
                title: format!("{} against {}", named(ally), named(enemy)),
                readings: bench.readings(&*bench.sample(&study)?).into_iter().map(varied).collect(),
                fighters: [("allies", "ally_level"), ("enemies", "enemy_level")]
                    .map(|(side, level)| fighter(project, fighters(&setup, side, level).first()?)),
            })
        })
    }
}
