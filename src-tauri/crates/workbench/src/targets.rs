//! Targets and milestones.

use prumo_analysis::{Band, Goal, Status, Verdict};
use prumo_model::{self as model, Id, Project, Target};
use prumo_sim::Simulator;
use prumo_words::round_significant;

use crate::api::{
    Edited, Failure, Interval, Milestone, Nothing, Outline, RowValue, SetMilestone, Shown, TargetRows,
    TargetView, WhatIf,
};
use crate::editing::Done;
use crate::session::Snapshot;
use crate::{Answer, Workbench};
use prumo_present::caveats::{caveats_of, doubt};
use prumo_present::show::{require, shown};

const ROWS_LISTED: usize = 100;

/// Waits for the simulations that the targets read.
pub(crate) fn views(snapshot: &Snapshot) -> Vec<TargetView> {
    views_in(snapshot, &snapshot.project)
}

/// At once: a target whose simulation has not been run keeps its last value, marked as stale.
pub(crate) fn live_views(snapshot: &Snapshot) -> Vec<TargetView> {
    views_in(snapshot, &Simulator::vary(&snapshot.project, |lab| lab.only_recalls = true))
}

pub(crate) fn views_in(snapshot: &Snapshot, project: &Project) -> Vec<TargetView> {
    let view = |target: &Target| {
        let (id, verdict) = (&target.id, snapshot.verdicts.of(project, target));
        let (is_stale, earlier) = (verdict.is_unsimulated(), snapshot.verdicts.earlier(*id));
        let verdict = earlier.filter(|_| is_stale).unwrap_or(&verdict);
        let has_none = verdict.is_unsimulated();
        let milestone = |it: model::Milestone| Milestone {
            curve: it.curve.to_string(),
            level: it.level,
            unit: it.unit.into(),
        };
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
            value: if has_none { Shown::Blank } else { shown(project, &verdict.value) },
            digits: digits(project, target, verdict),
            interval: verdict.interval.map(|ends| Interval::new(ends, verdict.runs)),
            caveats: caveats_of(verdict),
            doubt: doubt(verdict),
            effort: verdict.effort,
            is_simulated: verdict.runs > 0
                || (verdict.value.is_err() && Goal::whole(target).is_simulated(project)),
            is_stale,
            // A new band can call for more runs or fewer, which is no movement.
            before: (earlier
                .filter(|it| it.effort == verdict.effort || it.at_usual_runs() != verdict.at_usual_runs()))
            .and_then(Verdict::number)
            .filter(|before| verdict.number() != Some(*before)),
            status: if has_none { Status::Unsure } else { verdict.status }.into(),
            milestone: project.milestone(*id).map(milestone),
            rows: rows(project, target, verdict).filter(|_| !has_none),
        }
    };
    project.targets().map(view).collect()
}

/// With the runs that a verdict was given.
pub(crate) fn as_judged(project: &Project, verdict: &Verdict) -> Project {
    Simulator::vary(project, |lab| lab.effort.runs *= verdict.effort)
}

fn digits(project: &Project, target: &Target, verdict: &Verdict) -> u32 {
    let holds = |value: f64| Band::of(target).holds(value, project.arithmetic());
    let tells =
        |digits: &u32| verdict.number().is_none_or(|it| holds(round_significant(it, *digits)) == holds(it));
    (3..15).find(tells).unwrap_or(15)
}

fn rows(project: &Project, target: &Target, verdict: &Verdict) -> Option<TargetRows> {
    let (table, rows) = (project.table(target.table?)?, verdict.rows.as_ref()?);
    let key = |row: Id| table.row(row).map(|row| row.key.to_string()).unwrap_or_default();
    let failing = rows.all.iter().filter(|(_, it)| it.status != Status::Met);
    let value = |(row, it): &(Id, Verdict)| RowValue {
        key: key(*row),
        value: shown(project, &it.value),
        digits: digits(project, target, it),
        status: it.status.into(),
    };
    Some(TargetRows {
        table: table.name.clone(),
        count: rows.all.len() as u32,
        held: (rows.all.len() - failing.clone().count()) as u32,
        worst: key(rows.worst),
        failing: failing.take(ROWS_LISTED).map(value).collect(),
    })
}

impl Workbench {
    pub fn targets(&self, WhatIf { what_if }: WhatIf) -> Answer<Vec<TargetView>> {
        Ok(live_views(&*self.suppose(&what_if)?))
    }

    pub fn simulate_target(&self, _: Nothing) -> Answer<Outline> {
        let snapshot = self.snapshot()?;
        let spare = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        let project = Simulator::vary(&snapshot.project, |lab| lab.control.threads = Some(spare));
        let stale = live_views(&snapshot).into_iter().find(|target| target.is_stale);
        if let Some(stale) = stale {
            snapshot.verdicts.of(&project, require(&stale.id, |id| project.target(id))?);
        }
        self.current_outline()
    }

    pub fn set_milestone(&self, SetMilestone { curve, level, amount, unit }: SetMilestone) -> Answer<Edited> {
        let amount = self.typing().number(&amount, false).filter(|amount| *amount > 0.0);
        let amount = amount.ok_or_else(|| Failure::invalid("The time must be a number above 0."))?;
        self.edit(|draft| {
            let curve = require(&curve, |id| draft.content().curve(id))?;
            let (first, last) =
                (curve.start_level + 1, curve.end_level.saturating_add(u32::from(!curve.cumulative)));
            if !(first..=last).contains(&level) {
                return Err(Failure::invalid(format!("The level must be from {first} to {last}.")));
            }
            let id = draft
                .set_milestone(model::Milestone { curve: curve.id, level, unit: unit.into() }, amount)?;
            Ok(Done { created: Some(id), ..Done::labelled(format!("Set a target for level {level}")) })
        })
    }
}
