//! The encounter matrix: each of some allies against each of some enemies.

use prumo_chart::{HeatAxis, HeatMap, Steps};
use prumo_formula::{Arithmetic, Error};
use prumo_present::report::GroupLayout::{Field, Row, Section, Wrap};
use prumo_present::report::{
    Action, Block, Button, ButtonIcon, Effect, Options, PictureBlock, Report, TextStyle, TileLook, Widget,
    plots,
};
use prumo_present::{Answer, Caveat, Failure, Picture, PictureSpec, Quantity, Tooltip};
use prumo_words::{DecimalMark, counted};

use super::comparison::{
    contenders_in, formula, keep_buttons, name_of, number, program_in, quantity, read, result_choices,
    side_choices, table_formula,
};
use super::{fighters, hit_choices, side_tables, unit_tables};
use crate::RunContext;
use crate::combat::{Contender, measure_pairing, pairing};

const MOST_CELLS: usize = 5000;
/// The option that holds the picked cell's place, row by row.
const CELL: &str = "matrix_cell";
const BAND: [&str; 2] = ["matrix_min", "matrix_max"];

struct Matrix {
    allies: Vec<Contender>,
    enemies: Vec<Contender>,
    /// Row by row.
    cells: Vec<Option<f64>>,
    /// Why cells are empty, or cannot be trusted.
    notes: Vec<String>,
}

/// The allies, the enemies, what is shown, and the ends of the wanted band.
fn controls(context: &RunContext<'_>, options: &Options) -> Answer<[Widget; 5]> {
    let own = context.own();
    let setup = context.setup(&own)?;
    let (sides, [ours, theirs]) = (side_choices(&unit_tables(&setup)), side_tables(&setup));
    let side = |key, table: Option<_>| {
        read(context.project, formula(context, key, sides.clone(), table.map(table_formula)), options)
            .resetting(&[CELL])
    };
    let shown =
        formula(context, "matrix_value", result_choices(context, |_| true), Some("fight.win_rate".into()));
    let mut shown = read(context.project, shown, options);
    // A band belongs to what is shown.
    shown.also.extend(BAND.map(|key| (key.to_owned(), Some(String::new()))));
    let percent = quantity(context, &shown.value).unit == "%";
    let end = |key, word| {
        let own = context.scenario.own(key).and_then(|it| it.to_json().as_f64());
        Widget::numeric(key, &format!("Wanted {word}"), word, percent).at(own).read(options)
    };
    Ok([
        side("matrix_allies", ours),
        side("matrix_enemies", theirs),
        shown,
        end(BAND[0], "from"),
        end(BAND[1], "up to"),
    ])
}

pub(super) fn layout(context: &RunContext<'_>, options: &Options) -> Answer<Vec<Block>> {
    let chosen = controls(context, options)?;
    let after = keep_buttons(context, &controls(context, &Options::new())?, &chosen);
    let [allies, enemies, shown, min, max] = chosen;
    let mut blocks = vec![
        Wrap.of([
            allies.field(),
            enemies.field(),
            shown.field(),
            Field.named("Wanted", [min.into(), max.into()]),
        ]),
        Block::Report { key: "matrix".into(), before: Vec::new(), after },
    ];
    if options.contains_key(CELL) {
        let close = Button::icon(ButtonIcon::Close, "Close the pairing", Action::forgetting([CELL]));
        let pairing = Block::Report { key: "pairing".into(), before: Vec::new(), after: vec![close.into()] };
        blocks.push(Section.named("Pairing", [pairing]));
    }
    Ok(blocks)
}

impl Matrix {
    fn run(context: &RunContext<'_>, allies: &Widget, enemies: &Widget, shown: &Widget) -> Answer<Self> {
        let (allies, enemies) = (contenders_in(context, allies)?, contenders_in(context, enemies)?);
        let (program, count) = (program_in(context, shown)?, allies.len() * enemies.len());
        if count > MOST_CELLS {
            return Err(Failure::invalid(format!(
                "That makes {count} pairings, and a matrix holds {MOST_CELLS}. Choose fewer allies or enemies."
            )));
        }
        let (mut cells, mut never, mut faults, mut cut_short) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (ally, enemy) in allies.iter().flat_map(|ally| enemies.iter().map(move |enemy| (ally, enemy))) {
            (context.begin_step)(cells.len(), count);
            let variant = pairing(context.scenario.id, Some(ally), Some(enemy));
            let measured = measure_pairing(context.project, &program, &variant, &[ally, enemy]);
            cut_short.extend(measured.caveats.first().cloned());
            let value = number(context.project, measured.value);
            cells.push(value.as_ref().ok().copied());
            match value {
                Ok(_) => {}
                Err(error) if error.is_unsimulated() => return Err(error.into()),
                Err(error) if error.is_never() => never.push(error),
                Err(error) => {
                    faults.push(error.within(format!("For {} against {}", ally.label, enemy.label)))
                }
            }
        }
        if faults.len() == count {
            return Err(faults.swap_remove(0).into());
        }
        let note = |errors: &[Error]| {
            errors.first().map(|first| format!("No value in {}. {first}", counted(errors.len(), "cell")))
        };
        let caveat = cut_short.first().map(|first| {
            format!("Cut short in {}. {}", counted(cut_short.len(), "cell"), Caveat::from(first).message)
        });
        let notes = note(&never).into_iter().chain(note(&faults)).chain(caveat).collect();
        Ok(Self { allies, enemies, cells, notes })
    }

    /// The places of the cells that are not in a band. An empty one is not.
    fn outside(&self, min: Option<f64>, max: Option<f64>) -> Vec<usize> {
        let less =
            |a: Option<f64>, b: Option<f64>| a.zip(b).is_some_and(|(a, b)| Arithmetic::Paper.less(a, b));
        let is_out = |cell: Option<f64>| {
            less(cell, min) || less(max, cell) || (cell.is_none() && min.or(max).is_some())
        };
        (0..self.cells.len()).filter(|at| is_out(self.cells[*at])).collect()
    }

    fn picture(&self, context: &RunContext<'_>, value: &Quantity, marked: Vec<usize>) -> Picture {
        let Self { allies, enemies, cells, .. } = self;
        let [rows, columns] =
            [allies, enemies].map(|side| side.iter().map(|it| it.label.clone()).collect::<Vec<_>>());
        let axis = |side: &[Contender], noun: &str, names: &[String]| {
            let are_levels = side.iter().all(|it| it.value.number().is_some());
            let title = if are_levels { format!("{noun}' level") } else { noun.to_owned() };
            HeatAxis { title, steps: Steps::Names(names.to_vec()) }
        };
        let (words, is_percent) = (context.words, value.unit == "%");
        // Narrow cells have room for whole percents, and the read-out has the rest.
        let is_tight = is_percent && columns.len() > 12;
        let drawn = |cell: f64| if is_tight { (cell * 100.0).round() } else { cell * plots::scale(value) };
        let map = HeatMap {
            title: format!("{} in {}", value.label, context.scenario.name),
            x: axis(enemies, "Enemies", &columns),
            y: axis(allies, "Allies", &rows),
            value: plots::axis(value, []),
            values: cells.iter().map(|it| it.map_or(f64::NAN, drawn)).collect(),
            range: is_percent.then_some((0.0, 100.0)),
            marked,
            marked_name: "Outside the wanted band".into(),
            ..HeatMap::default()
        };
        let tooltip = |(at, cell): (usize, &Option<f64>)| Tooltip {
            title: format!("{} against {}", rows[at / columns.len()], columns[at % columns.len()]),
            lines: vec![(
                value.label.clone(),
                cell.map_or("none".to_owned(), |it| words.amount(it, &value.unit)),
            )],
        };
        let has_comma = words.0 == DecimalMark::Comma;
        let csv =
            Some(prumo_exchange::matrix_csv(&value.label, &columns, &rows, cells, is_percent, has_comma));
        PictureSpec { tooltips: cells.iter().enumerate().map(tooltip).collect(), csv, ..PictureSpec::of(map) }
            .keep()
    }
}

pub(super) fn report(context: &RunContext<'_>, options: &Options) -> Answer<Report> {
    let [allies, enemies, shown, min, max] = controls(context, options)?;
    let key = format!("matrix {:?}", [&allies.value, &enemies.value, &shown.value]);
    let matrix = context.remember(&key, || Matrix::run(context, &allies, &enemies, &shown))?;
    let (min, max, words) = (min.number(), max.number(), context.words);
    let (outside, pairings) = (matrix.outside(min, max), words.counted(matrix.cells.len() as f64, "pairing"));
    let summary = match min.or(max) {
        None => format!("{pairings}. Click one for its numbers."),
        Some(_) => format!("{} of {pairings} outside the wanted band.", words.number(outside.len() as f64)),
    };
    let mut picture = PictureBlock::of(matrix.picture(context, &quantity(context, &shown.value), outside));
    let file = format!("{}_matrix.csv", context.scenario.name);
    let export =
        Action::of(Effect::Export { picture: picture.picture.id, title: "Export the matrix".into(), file });
    picture.header.push(Button::icon(ButtonIcon::Export, "Export as CSV", export).into());
    // A large matrix scrolls, so that every row and column keeps its name.
    let room = |side: &[Contender], each: u32, labels: u32| (side.len() as u32 * each + labels).min(4000);
    picture.min_size = Some((room(&matrix.enemies, 30, 180), room(&matrix.allies, 18, 128)));
    picture.pick = Some(CELL.into());
    let is_backward = min.zip(max).is_some_and(|(min, max)| min > max);
    let backward = is_backward.then_some("The wanted band runs backward, so every cell is outside it.");
    let notes = backward.into_iter().chain(matrix.notes.iter().map(String::as_str));
    Ok(Report {
        status: vec![Row.named("Summary", [TextStyle::Soft.of(summary)])],
        blocks: [picture.into()].into_iter().chain(notes.map(|it| TextStyle::Warning.of(it))).collect(),
        is_estimate: false,
    })
}

/// Every result of the picked cell.
pub(super) fn pairing_report(context: &RunContext<'_>, options: &Options) -> Answer<Report> {
    let ([allies, enemies, ..], project) = (controls(context, options)?, context.project);
    let (allies, enemies) = (contenders_in(context, &allies)?, contenders_in(context, &enemies)?);
    let cell = options.get(CELL).and_then(|it| it.parse::<usize>().ok());
    let picked = cell.and_then(|at| Some((allies.get(at / enemies.len())?, &enemies[at % enemies.len()])));
    let Some((ally, enemy)) = picked else {
        return Ok(Report { status: vec![TextStyle::Soft.of("That cell is gone.")], ..Report::default() });
    };
    let variant = pairing(context.scenario.id, Some(ally), Some(enemy));
    let call = |it: &Contender, [rows, level]: [&str; 2]| {
        format!(
            ".{}({})",
            it.value.number().map_or(rows, |_| level),
            prumo_sim::value_formula(project, &it.value)
        )
    };
    let mut tiles = context.run(&variant)?;
    tiles.calls = call(ally, ["with", "at_level"]) + &call(enemy, ["against", "against_level"]);
    let [attacker, defender] = fighters(&context.setup(&variant)?).map(|side| side.first().copied());
    let units = attacker.zip(defender).map(|units| hit_choices::choosing(project, units.into()));
    let open = Action { effect: Some(Effect::Open { tab: "hits".into() }), ..units.unwrap_or_default() };
    let title = TextStyle::Title.of(format!("{} against {}", name_of(ally), name_of(enemy)));
    Ok(Report {
        status: vec![title, Button::new("Open in the hit lab", open).into()],
        blocks: vec![TileLook::List.of(tiles.all())],
        is_estimate: false,
    })
}
