//! Searches and equilibria, against plain loops and the rules of the game.
#![allow(clippy::unwrap_used)]

use std::sync::Arc;

use prumo_analysis::{Allowance, Found, equilibrium, search, search_within};
use prumo_formula::Stream;
use prumo_model::{Fields, Id, Kind, Project, Typing};
use prumo_sim::Simulator;

const COLUMNS: [&str; 5] = ["attack", "haste", "crit", "pierce", "price"];
const DPS: &str = "(60 + sum(i.attack for i in build)) * min(2.5, 0.7 * (1 + sum(i.haste for i in build)))
    * (1 + min(1, sum(i.crit for i in build))) * 100 / (100 + max(0, 120 - sum(i.pierce for i in build)))";
const PRICE: &str = "sum(i.price for i in build)";

type Item = [f64; 5];
type Settings<'a> = &'a [(&'a str, &'a str)];

fn items(count: usize, seed: u64) -> Vec<Item> {
    let mut dice = Stream::new(seed);
    let item = |_| {
        let mut stat =
            |top: f64, step: f64| (dice.advance() * top).ceil() * step * f64::from(dice.advance() < 0.5);
        [
            stat(14.0, 5.0),
            stat(12.0, 0.05),
            stat(6.0, 0.05),
            stat(8.0, 5.0),
            (10.0 + 26.0 * dice.advance()).round() * 100.0,
        ]
    };
    (0..count).map(item).collect()
}

fn total(build: &[Item], column: usize) -> f64 {
    build.iter().map(|it| it[column]).sum()
}

fn dps(build: &[Item]) -> f64 {
    let [attack, haste, crit, pierce] = [0, 1, 2, 3].map(|it| total(build, it));
    (60.0 + attack) * (0.7 * (1.0 + haste)).min(2.5) * (1.0 + crit.min(1.0)) * 100.0
        / (100.0 + (120.0 - pierce).max(0.0))
}

fn each_choice(from: &[Item], count: usize, build: &mut Vec<Item>, visit: &mut dyn FnMut(&[Item])) {
    if count == 0 {
        return visit(build);
    }
    for (at, item) in from.iter().enumerate() {
        build.push(*item);
        each_choice(&from[at + 1..], count - 1, build, visit);
        build.pop();
    }
}

/// With a table `items`, a rule `boost`, and a search whose first pick is `build`.
fn project(items: &[Item], fields: Settings<'_>) -> Project {
    prumo_engines::install();
    let empty = Project::default();
    let mut draft = empty.draft();
    let table = draft.add(Kind::Table, Id::PROJECT, None, "items", Fields::new()).unwrap();
    let columns = COLUMNS.map(|it| draft.add(Kind::Column, table, None, it, Fields::new()).unwrap());
    for (at, item) in items.iter().enumerate() {
        let row = draft.add(Kind::Row, table, None, &format!("i{at}"), Fields::new()).unwrap();
        columns
            .iter()
            .zip(item)
            .for_each(|(column, value)| draft.set(row, &column.to_string(), *value).unwrap());
    }
    let rule = draft.add(Kind::Rule, Id::PROJECT, None, "boost", Fields::new()).unwrap();
    draft.enter(rule, "parameters", "gear, by", Typing::Script).unwrap();
    draft.enter(rule, "formula", "by * (1 + sum(g.crit for g in gear))", Typing::Script).unwrap();
    let id = draft.add(Kind::Search, Id::PROJECT, None, "best", Fields::new()).unwrap();
    for (field, text) in [("pick1_name", "build"), ("pick1_table", "items")].iter().chain(fields) {
        draft.enter(id, field, text, Typing::Script).unwrap();
    }
    draft.finish().project
}

fn found(project: &Project, allowance: Option<Allowance>) -> Found {
    search_within(project, project.searches().next().unwrap(), allowance).unwrap()
}

fn values(project: &Project, builds: &[prumo_analysis::Build]) -> Vec<f64> {
    builds
        .iter()
        .map(|it| it.value(project, project.searches().next().unwrap()).unwrap().number().unwrap())
        .collect()
}

fn assert_close(found: &[f64], wanted: &[f64]) {
    assert!(
        found.len() == wanted.len() && found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 1e-6),
        "{found:?}, not {wanted:?}"
    );
}

#[test]
fn the_best_builds_and_the_frontier_are_those_of_a_plain_loop() {
    let items = items(16, 3);
    let project =
        project(&items, &[("pick1_count", "4"), ("formula", DPS), ("cost", PRICE), ("budget", "9000")]);
    let mut legal = Vec::new();
    each_choice(&items, 4, &mut Vec::new(), &mut |it| {
        legal.extend((total(it, 4) <= 9000.0).then(|| (total(it, 4), dps(it))))
    });
    legal.sort_by(|a, b| b.1.total_cmp(&a.1));
    let found = found(&project, None);
    assert_eq!((found.is_exhaustive, found.tried, found.legal), (true, 1820, legal.len()));
    assert_close(&values(&project, &found.best), &legal.iter().take(10).map(|it| it.1).collect::<Vec<_>>());
    let is_beaten =
        |it: &(f64, f64)| legal.iter().any(|other| other != it && other.0 <= it.0 && other.1 >= it.1);
    let mut frontier: Vec<f64> = legal.iter().filter(|it| !is_beaten(it)).map(|it| it.1).rev().collect();
    frontier.dedup();
    assert_close(&values(&project, &found.frontier), &frontier);
}

#[test]
fn each_kind_of_pick_has_as_many_builds_as_it_should() {
    let items: Vec<Item> =
        (0..6).map(|at| [f64::from(at), 0.0, 0.0, f64::from(at % 3).min(1.0), 0.0]).collect();
    // Each with its count of builds and its best attack. The slots hold 2 and 4 rows.
    let cases: [(Settings<'_>, usize, f64); 6] = [
        (&[("pick1_count", "3")], 20, 12.0),
        (&[("pick1_kind", "up_to"), ("pick1_count", "3")], 6 + 15 + 20, 12.0),
        (&[("pick1_kind", "per_slot"), ("pick1_slot", "pierce")], 8, 8.0),
        (&[("pick1_kind", "points"), ("pick1_count", "4")], 126, 20.0),
        (&[("pick1_kind", "points"), ("pick1_count", "4"), ("pick1_most", "2")], 15 + 60 + 15, 18.0),
        (&[("pick1_count", "2"), ("pick1_filter", "attack < 4")], 6, 5.0),
    ];
    for (fields, count, best) in cases {
        let project = project(
            &items,
            &[fields, &[("formula", "sum(i.attack for i in build)"), ("top", "1000")]].concat(),
        );
        let all = found(&project, None);
        let different: std::collections::HashSet<_> = all.best.iter().collect();
        assert_eq!((all.tried, all.total, different.len()), (count, count as f64, count), "{fields:?}");
        let sampled = found(&project, Some(Allowance { checked: 0.0, exhaustive: 0, sampled: 300 }));
        assert!(sampled.best.iter().all(|it| different.contains(it)), "{fields:?}");
        assert_close(&[values(&project, &all.best)[0], values(&project, &sampled.best)[0]], &[best, best]);
    }
}

#[test]
fn builds_are_ranked_as_their_formulas_run_alone_would_rank_them() {
    let formulas = [
        "x = sum(i.attack for i in build if i.price > 1500)\nif(x > 60, x - 70, -x / 3) + lead.crit ^ 2",
        "boost(build, lead.attack + 1) - mean(i.price for i in build) / 100",
        "product(1 + i.haste for i in build) * max(i.pierce for i in build) + count(i for i in build if i.crit > lead.crit)",
        "if(any(i.haste > 0.3 for i in build) and not all(i.attack > 0 for i in build), 50, floor(lead.price / 70)) + count(build)",
        "median(i.price for i in build) + build[1].attack",
    ];
    for formula in formulas {
        let picks = [
            ("pick1_kind", "up_to"),
            ("pick1_count", "3"),
            ("pick2_name", "lead"),
            ("pick2_kind", "one"),
            ("pick2_table", "items"),
        ];
        let project = project(&items(8, 5), &[&picks[..], &[("formula", formula), ("top", "1000")]].concat());
        let values = values(&project, &found(&project, None).best);
        assert!(
            values.len() == 92 * 8 && values.is_sorted_by(|a, b| a >= b) && values[0] > values[700],
            "{formula}"
        );
    }
}

/// The allowance is that of a simulated search, a fortieth of the builds.
#[test]
fn a_search_that_is_not_exhaustive_finds_the_best_in_19_of_20_problems() {
    let finds_best = |seed: &u64| {
        let (items, budget) = (items(24, *seed), 9500.0 + 250.0 * *seed as f64);
        let mut best = 0.0;
        each_choice(&items, 6, &mut Vec::new(), &mut |it| {
            best = if total(it, 4) <= budget { dps(it).max(best) } else { best }
        });
        let project = project(
            &items,
            &[("pick1_count", "6"), ("formula", DPS), ("condition", &format!("{PRICE} <= {budget}"))],
        );
        let found = found(&project, Some(Allowance { checked: 0.0, exhaustive: 0, sampled: 3000 }));
        assert!(!found.is_exhaustive && found.tried < 5000);
        (values(&project, &found.best)[0] - best).abs() < 1e-6
    };
    let hits = (1..=20).filter(finds_best).count();
    assert!(hits >= 19, "{hits}");
}

#[test]
fn a_budget_that_few_builds_meet_is_still_met() {
    let items = items(200, 7);
    let mut prices: Vec<f64> = items.iter().map(|it| it[4]).collect();
    prices.sort_by(f64::total_cmp);
    let condition = format!("{PRICE} <= {}", prices[..10].iter().sum::<f64>() + 200.0);
    let project = project(
        &items,
        &[("pick1_count", "10"), ("formula", DPS), ("condition", &condition), ("effort", "quick")],
    );
    let found = found(&project, None);
    assert!(!found.is_exhaustive && !found.best.is_empty());
}

#[test]
fn a_search_that_is_stopped_is_not_kept() {
    let project =
        Simulator::default().attach(&project(&items(12, 1), &[("pick1_count", "3"), ("formula", DPS)]));
    let stopped = Simulator::vary(&project, |it| it.control.watcher = Some(Arc::new(|_| false)));
    let stored = project.searches().next().unwrap();
    assert!(search(&stopped, stored).unwrap_err().is_unsimulated());
    assert_eq!(search(&project, stored).unwrap().tried, 220);
}

fn game(count: usize, mut chance: impl FnMut(usize, usize) -> f64) -> Vec<Vec<f64>> {
    let mut chances = vec![vec![0.5; count]; count];
    for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (a, b))) {
        chances[a][b] = chance(a, b);
        chances[b][a] = 1.0 - chances[a][b];
    }
    chances
}

#[test]
fn no_pick_beats_best_play() {
    for seed in 0..60 {
        let (count, mut dice) = (2 + seed as usize % 30, Stream::new(seed));
        // Few different chances make many ties, and so many equilibria.
        let steps = if seed % 2 == 0 { 1000.0 } else { 2.0 };
        let chances = game(count, |_, _| (dice.advance() * steps).round() / steps);
        let shares = equilibrium(&chances).unwrap();
        assert!((shares.iter().sum::<f64>() - 1.0).abs() < 1e-9 && shares.iter().all(|it| *it >= 0.0));
        assert!(
            chances.iter().all(|row| row.iter().zip(&shares).map(|(a, b)| a * b).sum::<f64>() < 0.5 + 1e-6),
            "{seed}"
        );
    }
}

#[test]
fn rows_that_are_alike_share_their_part_evenly() {
    assert_close(&equilibrium(&game(5, |_, _| 0.5)).unwrap(), &[0.2; 5]);
    // Three rocks, two papers and scissors.
    let kinds = [0, 0, 0, 1, 1, 2];
    let shares = equilibrium(&game(6, |a, b| [0.5, 0.8, 0.2][kinds[a] - kinds[b]])).unwrap();
    assert_close(&shares, &[9.0, 9.0, 9.0, 6.0, 6.0, 3.0].map(f64::recip));
}

#[test]
fn what_moves_a_search_counts_the_builds_that_come_within_the_budget() {
    let items = [[10.0, 0.0, 0.0, 0.0, 100.0], [50.0, 0.0, 0.0, 0.0, 105.0]];
    let attack = "sum(i.attack for i in build)";
    let project =
        project(&items, &[("pick1_count", "1"), ("formula", attack), ("cost", PRICE), ("budget", "100")]);
    let mut draft = project.draft();
    let target = draft.add(Kind::Target, Id::PROJECT, None, "cap", Fields::new()).unwrap();
    draft.enter(target, "formula", "best.best", Typing::Script).unwrap();
    let project = Simulator::default().attach(&draft.finish().project);
    let found = prumo_analysis::sensitivity(&project, project.targets().next().unwrap(), &Default::default());
    let prices = prumo_analysis::Input::Column(project.id_at("items.price").unwrap());
    assert_eq!(
        found.influences.iter().find(|it| it.variable.input == prices).unwrap().ends[0],
        (0.9, Some(50.0))
    );
}
