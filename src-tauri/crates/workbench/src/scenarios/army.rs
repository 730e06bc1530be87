//! An army battle's results: who wins, what is left of each stack, and how it went round by round.

use prumo_words::Words;
use std::any::Any;

use prumo_chart::{Axis, Chart, Drawing, Series, SeriesRole};
use prumo_engines::army::{ArmyResults, StackResults};
use prumo_model::DecimalMark;
use prumo_sim::{Results, ScenarioVariant, Simulator};

use crate::api::{ArmyChart, ArmyChartStudy, ArmyPlot, ArmyView, ById, Failure, SaveArmyChart, StackView};
use crate::{Answer, Workbench};
use prumo_present::charts::MOST_COLORS;
use prumo_present::show::require;

const SHOWN: [&str; 5] = ["win_rate", "margin", "attackers_left", "defenders_left", "rounds"];

impl Workbench {
    pub(crate) fn army_results(&self, ById { id }: ById) -> Answer<ArmyView> {
        self.study(&id, |bench| {
            let sample = bench.sample(&bench.own())?;
            let (army, engine) = (army(&*sample.all)?, bench.scenario.engine());
            let stack = |it: &StackResults| StackView {
                name: it.name.to_string(),
                is_attacker: it.is_attacker,
                start: it.start,
                left: it.left.mean(),
                lost: it.start - it.left.mean(),
                kills: it.kills.mean(),
            };
            let shown = SHOWN.iter().filter_map(|name| engine.metric(name));
            Ok(ArmyView {
                verdict: verdict(self.words(), army)?,
                readings: shown.map(|reading| bench.reading(&sample, reading, &[])).collect(),
                stacks: army.stacks.iter().map(stack).collect(),
            })
        })
    }

    pub(crate) fn army_chart(&self, ArmyChartStudy { chart }: ArmyChartStudy) -> Answer<Drawing> {
        self.study(&chart.id, |bench| {
            let lines = lines(army(&*bench.results(&bench.own())?)?, &chart);
            prumo_chart::draw(&lines, chart.canvas, self.decimal_mark() == DecimalMark::Comma)
                .map_err(Failure::invalid)
        })
    }

    pub(crate) fn save_army_chart(&self, SaveArmyChart { chart, path }: SaveArmyChart) -> Answer<()> {
        let project = &self.snapshot()?.project;
        let scenario = require(&chart.id, |id| project.scenario(id))?;
        let results = Simulator::of(project)
            .cloned()
            .unwrap_or_default()
            .results(project, &ScenarioVariant::of(scenario.id))?;
        let lines = Chart { title: scenario.name.clone(), ..lines(army(&*results)?, &chart) };
        self.save_plot(&lines, chart.canvas, &path)
    }
}

fn army(results: &dyn Results) -> Answer<&ArmyResults> {
    (results as &dyn Any)
        .downcast_ref()
        .ok_or_else(|| Failure::invalid("This scenario is not an army battle."))
}

fn verdict(words: Words, army: &ArmyResults) -> Answer<String> {
    let mut likeliest = (0.0, "");
    for (name, ending) in [
        ("win_rate", "The attackers win"),
        ("loss_rate", "The defenders win"),
        ("draw_rate", "Neither side wins"),
    ] {
        let share = army.read(name, &[])?.value?;
        likeliest = if share > likeliest.0 { (share, ending) } else { likeliest };
    }
    let (share, ending) = likeliest;
    Ok(match army.has_chance {
        false => format!("{ending}. No chance plays a part, so one battle tells all."),
        true => {
            let (share, runs) = (words.amount(share, "%"), words.counted(army.runs() as f64, "battle"));
            format!("{ending} in {share} of {runs}. The charts show their average.")
        }
    })
}

fn lines(army: &ArmyResults, &ArmyChart { plot, by_stack, .. }: &ArmyChart) -> Chart {
    let points = |stack: &StackResults| -> Vec<(f64, f64)> {
        match plot {
            ArmyPlot::Survivors => (0..).map(f64::from).zip(stack.counts()).collect(),
            ArmyPlot::Losses => (1..).map(f64::from).zip(stack.losses()).collect(),
        }
    };
    let stacks = || army.stacks.iter().filter(|stack| stack.start > 0.0);
    let by_stack = by_stack && stacks().count() <= MOST_COLORS;
    let mut series: Vec<Series> = Vec::new();
    for stack in stacks() {
        let name = match (by_stack, stack.is_attacker) {
            (true, true) => format!("Attacking {}", stack.name),
            (true, false) => format!("Defending {}", stack.name),
            (false, true) => "Attackers".to_owned(),
            (false, false) => "Defenders".to_owned(),
        };
        match series.last_mut().filter(|last| !by_stack && last.name == name) {
            Some(side) => side.points.iter_mut().zip(points(stack)).for_each(|(sum, more)| sum.1 += more.1),
            None => series.push(Series { name, role: SeriesRole::Line, points: points(stack) }),
        }
    }
    let title = if plot == ArmyPlot::Survivors { "Troops left" } else { "Troops lost in the round" };
    Chart {
        x: Axis { title: "Round".to_owned(), whole: true, ..Axis::default() },
        y: Axis { title: title.to_owned(), ..Axis::default() },
        series,
        ..Chart::default()
    }
}
