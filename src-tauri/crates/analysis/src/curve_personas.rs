//! A curve's pacing for each kind of player.

use prumo_formula::{Error, name};
use prumo_model::{Column, Curve, Id, Project, Table, TableRow};

/// What columns are called: the minutes of a session or of a day, then what multiplies them, the skill and the cap.
const MINUTES: &[&str] =
    &["session_minutes", "minutes_per_session", "minutes_per_day", "minutes", "session_length"];
const FACTORS: [(&[&str], f64); 3] =
    [(&["sessions_per_day", "sessions"], 1.0), (&["days_per_week"], 7.0), (&["play_chance"], 1.0)];
const SKILL: &[&str] = &["skill"];
const XP_CAP: &[&str] = &["daily_xp_cap"];

/// How much one row of a curve's table of personas plays.
#[derive(Clone, Debug)]
pub struct CurvePersona {
    pub row: Id,
    pub key: String,
    /// On an average day, days off included.
    pub minutes_per_day: f64,
    skill: f64,
    xp_per_day: Option<f64>,
}

/// A scenario's connection goes first, then a column's name, and then a name that it once had.
fn column<'a>(project: &'a Project, table: &'a Table, names: &[&str]) -> Option<(&'a Column, f64)> {
    let connected = project
        .scenarios()
        .find_map(|it| project.connection(it, table, &names[..1]).filter(|it| it.formula.is_some()));
    let named = || names.iter().find_map(|it| table.column_named(it));
    let renamed = || {
        table
            .columns()
            .find(|it| it.former_names.keys().any(|old| names.iter().any(|it| name::same(it, old))))
    };
    connected.and_then(|it| Some((it.column?, it.divisor))).or_else(|| Some((named().or_else(renamed)?, 1.0)))
}

/// Empty if the curve names no table.
pub fn curve_personas(project: &Project, curve: &Curve) -> Result<Vec<CurvePersona>, Error> {
    let Some(table) = curve.persona_table.and_then(|id| project.table(id)) else { return Ok(Vec::new()) };
    let number = |row: &TableRow, names: &[&str]| {
        let Some((column, divisor)) = column(project, table, names) else { return Ok(None) };
        Ok::<_, Error>(project.cells(table, column.id)(row)?.number().map(|it| it / divisor))
    };
    let persona = |row: &TableRow| {
        let lacking = || {
            Error::new(format!(
                "{} does not say how long {} plays. It needs a column session_minutes, and may have sessions_per_day, days_per_week and skill.",
                table.name, row.key
            ))
        };
        let mut shares = [1.0; 3];
        for (share, (names, whole)) in shares.iter_mut().zip(FACTORS) {
            *share = number(row, names)?.map_or(1.0, |it| it / whole);
        }
        Ok(CurvePersona {
            row: row.id,
            key: row.key.to_string(),
            minutes_per_day: number(row, MINUTES)?.ok_or_else(lacking)? * shares.iter().product::<f64>(),
            skill: number(row, SKILL)?.unwrap_or(1.0),
            xp_per_day: number(row, XP_CAP)?.map(|cap| cap * shares[1] * shares[2]),
        })
    };
    table.rows().map(persona).collect()
}

impl CurvePersona {
    /// The project in which a curve's pacing is this persona's.
    pub fn apply(&self, project: &Project, curve: Id) -> Result<Project, Error> {
        let own = project.content().curve(curve).ok_or_else(|| Error::new("The curve was deleted."))?;
        let cap = self.xp_per_day.into_iter().chain(own.xp_cap_per_day).reduce(f64::min);
        let settings = [
            ("minutes_per_day", Some(self.minutes_per_day)),
            ("bonus_multiplier", Some(own.bonus_multiplier * self.skill)),
            ("xp_cap_per_day", cap),
        ];
        let mut draft = project.draft();
        for (field, value) in settings {
            draft.set(curve, field, value).map_err(|error| Error::new(error.to_string()))?;
        }
        Ok(draft.finish().project)
    }
}
