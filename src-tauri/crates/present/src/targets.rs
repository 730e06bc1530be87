//! From a target's verdict to what the window shows of it.

use prumo_analysis::{Band, Goal, Status, Verdict};
use prumo_model::{Id, Project, Target};
use prumo_words::{Words, round_significant};

use crate::caveats::{caveats_of, doubt};
use crate::show::shown;
use crate::target::Movement;
use crate::{Interval, RowValue, Shown, TargetRows, TargetView};

const ROWS_LISTED: usize = 100;

/// `earlier` is the verdict before the last edit. It stands in, marked as stale, for one that is not simulated yet.
pub fn target_view(
    words: Words,
    project: &Project,
    target: &Target,
    verdict: &Verdict,
    earlier: Option<&Verdict>,
) -> TargetView {
    let (id, is_stale) = (target.id, verdict.is_unsimulated());
    let verdict = earlier.filter(|_| is_stale).unwrap_or(verdict);
    let has_none = verdict.is_unsimulated();
    let value = if has_none { Shown::Blank } else { shown(project, &verdict.value) };
    let (unit, digits) = (&target.unit, digits(project, target, verdict));
    let interval = verdict.interval.map(|ends| Interval::new(ends, verdict.runs));
    // A new band can call for more runs or fewer, which is no movement.
    let before = earlier
        .filter(|it| it.effort == verdict.effort || it.at_usual_runs() != verdict.at_usual_runs())
        .and_then(Verdict::number)
        .filter(|before| verdict.number() != Some(*before));
    let change = value.number().zip(before).map(|(now, before)| now - before);
    TargetView {
        id: id.to_string(),
        name: target.name.clone(),
        formula: target.formula.text.clone(),
        min: target.min,
        max: target.max,
        unit: target.unit.clone(),
        group: target.group.clone(),
        owner: target.owner.clone(),
        note: target.note.clone(),
        text: text(words, &value, unit, digits),
        band_text: match value {
            Shown::Boolean { .. } => "true".to_owned(),
            _ if target.min.or(target.max).is_none() => "any value".to_owned(),
            _ => words.short_band(target.min, target.max, unit),
        },
        interval_text: interval.map(|it| it.text(words, unit)).unwrap_or_default(),
        value,
        why_never: verdict.value.as_ref().err().and_then(|it| it.why_never()).map(str::to_owned),
        digits,
        interval,
        caveats: caveats_of(verdict),
        doubt: doubt(verdict),
        effort: verdict.effort,
        is_simulated: verdict.runs > 0
            || ((verdict.value.is_err() || project.has_searches())
                && Goal::whole(target).is_simulated(project)),
        is_stale,
        before,
        movement: change.map(|it| Movement { is_rise: it > 0.0, text: words.change(it, unit) }),
        status: if has_none { Status::Unsure } else { verdict.status },
        milestone: project.milestone(id),
        build: crate::searches::winners(words, project, id).filter(|_| !is_stale),
        rows: rows(words, project, target, verdict).filter(|_| !has_none),
    }
}

fn text(words: Words, value: &Shown, unit: &str, digits: u32) -> String {
    value.number().map_or_else(|| value.text(words, unit), |it| words.amount_in(it, unit, digits))
}

fn digits(project: &Project, target: &Target, verdict: &Verdict) -> u32 {
    let holds = |value: f64| Band::of(target).holds(value, project.arithmetic());
    let tells =
        |digits: &u32| verdict.number().is_none_or(|it| holds(round_significant(it, *digits)) == holds(it));
    (3..15).find(tells).unwrap_or(15)
}

fn rows(words: Words, project: &Project, target: &Target, verdict: &Verdict) -> Option<TargetRows> {
    let (table, rows) = (project.table(target.table?)?, verdict.rows.as_ref()?);
    let key = |row: Id| table.row(row).map(|row| row.key.to_string()).unwrap_or_default();
    let failing = rows.all.iter().filter(|(_, it)| it.status != Status::Met);
    let value = |(row, it): &(Id, Verdict)| RowValue {
        key: key(*row),
        name: project.title_or(Some(*row), "").to_owned(),
        value: shown(project, &it.value),
        text: text(words, &shown(project, &it.value), &target.unit, digits(project, target, it)),
        status: it.status,
    };
    Some(TargetRows {
        table: table.name.clone(),
        count: rows.all.len() as u32,
        held: (rows.all.len() - failing.clone().count()) as u32,
        worst: key(rows.worst),
        worst_name: project.title_or(Some(rows.worst), "").to_owned(),
        failing: failing.take(ROWS_LISTED).map(value).collect(),
    })
}
