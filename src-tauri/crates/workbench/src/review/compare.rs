//! What changed, and what did it do?

use prumo_analysis::changes;
use prumo_formula::Arithmetic;
use prumo_model::Project;

use super::typed::Sides;
use super::versions::{Resolved, counterpart};
use super::words::number_of;
use super::{Words, listed};
use crate::api::{Comparison, TargetChange, TargetStatus, TargetView, Versions};
use crate::{Answer, Workbench};

/// Of each group.
const CHANGES_LISTED: usize = 200;

fn target_change(words: Words, old: Option<&TargetView>, new: Option<&TargetView>) -> Option<TargetChange> {
    let (latest, mut said) = (new.or(old)?, Vec::new());
    let (mut before, mut after) = (old.map(|it| words.standing(it)), new.map(|it| words.standing(it)));
    match (old, new) {
        (None, _) => said.push("A new target.".to_owned()),
        (_, None) => said.push("No longer a target.".to_owned()),
        (Some(old), Some(new)) => {
            match number_of(&old.value).zip(number_of(&new.value)) {
                Some((from, to)) if !Arithmetic::Paper.equal(from, to) => {
                    said.push(format!(
                        "{} {}.",
                        if to > from { "Up" } else { "Down" },
                        words.gap(to - from, &new.unit)
                    ));
                    for (standing, value, other) in [(&mut before, from, to), (&mut after, to, from)] {
                        let others = [other].into_iter().chain(new.min).chain(new.max);
                        standing
                            .iter_mut()
                            .for_each(|it| it.value = words.apart(value, others.clone(), &new.unit));
                    }
                }
                Some(_) => {}
                None => {
                    said.extend((before != after && old.status == new.status).then(|| "Changed.".to_owned()))
                }
            }
            said.extend(((old.min, old.max) != (new.min, new.max)).then(|| match words.goal(old) {
                goal if goal.is_empty() => "It had no goal.".to_owned(),
                goal => format!("The goal was {goal}."),
            }));
            said.extend(match (old.status, new.status) {
                (before, after) if before == after => None,
                (_, TargetStatus::Met) => Some("Now holds.".to_owned()),
                (_, TargetStatus::Error) => Some("Can no longer be worked out.".to_owned()),
                (TargetStatus::Met, _) => Some("No longer holds.".to_owned()),
                _ => Some("Does not hold.".to_owned()),
            });
        }
    }
    Some(TargetChange {
        name: latest.name.clone(),
        old: before,
        new: after,
        goal: words.goal(latest),
        has_moved: !said.is_empty(),
        finding: if said.is_empty() { "The same.".to_owned() } else { said.join(" ") },
    })
}

fn summary(words: Words, typed: usize, targets: &[TargetChange]) -> String {
    if typed == 0 {
        return "Nothing in the design differs.".to_owned();
    }
    let opening = format!("{} typed in", words.counted(typed as f64, "change"));
    let mut said = vec![match targets.iter().filter(|it| it.has_moved).count() {
        _ if targets.is_empty() => format!("{opening}."),
        0 => format!("{opening}, and no target moved."),
        moved => {
            format!("{opening}, and {moved} of {} moved.", words.counted(targets.len() as f64, "target"))
        }
    }];
    for (held, one, many) in [(true, "no longer holds", "no longer hold"), (false, "now holds", "now hold")] {
        let has_turned = |it: &&TargetChange| {
            let holds = it.old.iter().chain(&it.new).map(|it| it.status == TargetStatus::Met);
            holds.eq([held, !held])
        };
        let names: Vec<String> =
            targets.iter().filter(has_turned).map(|it| format!("“{}”", it.name)).collect();
        said.extend(
            (!names.is_empty())
                .then(|| format!("{} {}.", listed(&names, 3), if names.len() == 1 { one } else { many })),
        );
    }
    said.join(" ")
}

impl Workbench {
    pub fn compare(&self, versions: Versions) -> Answer<Comparison> {
        self.comparison(&versions, &self.resolve(&versions.old)?, &self.resolve(&versions.new)?)
    }

    pub(super) fn comparison(
        &self,
        versions: &Versions,
        old: &Resolved,
        new: &Resolved,
    ) -> Answer<Comparison> {
        let sides = Sides { words: self.words(), old: &old.state.project, new: &new.state.project };
        let (mut before, mut targets) = (self.judged(&old.state)?, Vec::new());
        for target in self.judged(&new.state)? {
            let was = counterpart(target.id.parse()?, sides.new, sides.old).map(|id| id.to_string());
            let was = before.iter().position(|it| Some(&it.id) == was.as_ref()).map(|at| before.remove(at));
            targets.extend(target_change(sides.words, was.as_ref(), Some(&target)));
        }
        targets.extend(before.iter().filter_map(|it| target_change(sides.words, Some(it), None)));
        targets.sort_by_key(|it| !it.has_moved);
        let changes = changes(sides.old, sides.new);
        // Pinning arranges the overview, and changes nothing to review.
        let typed: Vec<_> = changes
            .iter()
            .filter(|it| it.field.as_deref() != Some("pinned") && !sides.is_observed(it))
            .collect();
        let mut summary = summary(sides.words, typed.len(), &targets);
        let observations = |project: &Project| {
            project.tables().filter(|it| it.observed).map(|it| it.row_count()).sum::<usize>()
        };
        summary += &match observations(sides.new).saturating_sub(observations(sides.old)) {
            0 if changes.iter().any(|it| sides.is_observed(it)) => " The playtest data differs.".to_owned(),
            0 => String::new(),
            more => format!(" The playtest data has {}.", sides.words.counted(more as f64, "more row")),
        };
        Ok(Comparison {
            old_name: old.name.clone(),
            new_name: new.name.clone(),
            summary,
            targets,
            typed: sides.groups(&typed, CHANGES_LISTED),
            followed: sides.followed(),
            curves: sides.curves(versions),
        })
    }
}
