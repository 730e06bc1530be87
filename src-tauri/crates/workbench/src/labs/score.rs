//! The score check: what the game says that each build is worth, against how it does in fights.

use prumo_analysis::{Mispriced, Scored, pricing};
use prumo_engines::combat::{measure_pairing, pairing};
use prumo_formula::Workspace;
use prumo_sim::Estimate;
use prumo_words::counted;

use super::matrix::{in_control, number};
use crate::api::{LabAxis, LabMarks, LabPicture, LabPoint, MispricedBuild, ScoreQuery, ScoreView};
use crate::{Answer, Workbench};

impl Workbench {
    pub fn score_check(&self, ScoreQuery { id, choices }: ScoreQuery) -> Answer<ScoreView> {
        self.study(&id, |bench| {
            let (project, builds) = (bench.project, bench.contenders("score_builds", &choices.score_builds)?);
            let (score, strength) = (
                bench.program("score_value", &choices.score_value)?,
                bench.program("score_strength", &choices.score_strength)?,
            );
            let (mut scored, mut names, mut faults) = (Vec::new(), Vec::new(), Vec::new());
            for (at, build) in builds.iter().enumerate() {
                bench.begin_part(at, builds.len());
                let measure = || {
                    let own = score.run(
                        project,
                        None,
                        std::slice::from_ref(&build.value),
                        &mut Workspace::default(),
                    );
                    let score = number(project, own).map_err(|error| ("score_value", error))?;
                    let study = pairing(bench.scenario.id, Some(build), None);
                    let measured = measure_pairing(project, &strength, &study, &[build]);
                    let value = number(project, measured.value).map_err(|error| ("score_strength", error))?;
                    let (low, high) = measured.interval.unwrap_or((value, value));
                    Ok::<_, (_, prumo_formula::Error)>(Scored {
                        score,
                        strength: Estimate { value, low, high },
                    })
                };
                match measure() {
                    Ok(found) => {
                        scored.push(found);
                        names.push(
                            build
                                .value
                                .number()
                                .map_or(build.label.clone(), |_| format!("level {}", build.label)),
                        );
                    }
                    Err((_, error)) if error.is_unsimulated() => return Err(error.into()),
                    Err((key, error)) => {
                        faults.push(in_control(key, error.within(format!("For {}", build.label))))
                    }
                }
            }
            if scored.is_empty() {
                return Err(faults.swap_remove(0));
            }
            if scored.len() > 1 && scored.iter().all(|it| it.score == scored[0].score) {
                let cause = "Every build has the same one. Choose or write a score that tells them apart.";
                return Err(in_control("score_value", prumo_formula::Error::new(cause)));
            }
            let found = pricing(&scored);
            let point = |(at, Scored { score, strength }): (usize, &Scored)| LabPoint {
                name: names[at].clone(),
                group: found
                    .mispriced
                    .iter()
                    .find(|it| it.build == at)
                    .map_or(0, |it| 2 - u32::from(it.is_overrated)),
                x: *score,
                y: strength.value,
                ends: Some((strength.low, strength.high))
                    .filter(|(low, high)| low < high && (high - low).is_finite()),
            };
            let listed = |it: &Mispriced| MispricedBuild {
                point: it.build as u32,
                name: names[it.build].clone(),
                score: scored[it.build].score,
                is_overrated: it.is_overrated,
                fair_score: it.fair_score,
                against: it.against.iter().map(|at| names[*at].clone()).collect(),
            };
            let groups = ["Ranked rightly", "Scored too high", "Scored too low"].map(str::to_owned).into();
            let score = bench
                .axis_of(choices.score_value.trim().strip_prefix("ally.").unwrap_or(&choices.score_value))
                .label;
            Ok(ScoreView {
                picture: LabPicture {
                    title: format!("Score against strength in {}", bench.scenario.name),
                    x: LabAxis::new(format!("Score: {score}"), ""),
                    y: bench.axis_of(&choices.score_strength),
                    marks: LabMarks::Dots { points: scored.iter().enumerate().map(point).collect(), groups },
                },
                pairs: found.pairs as u32,
                right_pairs: found.right_pairs as u32,
                mispriced: found.mispriced.iter().map(listed).collect(),
                notes: Vec::from_iter(
                    faults
                        .first()
                        .map(|first| format!("Left out: {}. {first}", counted(faults.len(), "build"))),
                ),
            })
        })
    }
}
