//! Intervals, heat maps and rankings, against places worked out by hand.

#![cfg(test)]

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use prumo_chart::*;
use resvg::usvg::roxmltree::Document;

const CANVAS: Canvas = Canvas { width: 600, height: 300, theme: Theme::Light };

fn words(drawing: &Drawing) -> Vec<String> {
    let document = Document::parse(&drawing.svg).unwrap();
    document
        .descendants()
        .filter(|it| it.has_tag_name("text"))
        .map(|it| it.text().unwrap().trim().into())
        .collect()
}

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|name| name.to_string()).collect()
}

fn heat_map(values: Vec<f64>) -> HeatMap {
    HeatMap {
        x: HeatAxis { title: "Against".into(), steps: Steps::Names(names(&["<wolf>", "bear", "ghoul"])) },
        y: HeatAxis { title: "Scale".into(), steps: Steps::Numbers(vec![1.00001, 1.00002]) },
        values,
        ..HeatMap::default()
    }
}

#[test]
fn an_interval_widens_the_axis_and_is_read_with_its_line() {
    let line =
        Series { name: "Median".into(), role: SeriesRole::Line, points: vec![(0.0, 20.0), (1.0, 50.0)] };
    let points = vec![(0.0, f64::NAN, 30.0), (1.0, 40.0, 100.0)];
    let intervals = vec![Interval { series: 0, name: "Most".into(), points }];
    let chart =
        Chart { series: vec![line], intervals, wanted: Some((45.0, f64::INFINITY)), ..Chart::default() };
    let Drawing { hover, legend, plot, .. } = draw(&chart, CANVAS, false).unwrap();
    assert_eq!(legend.iter().map(|it| &it.name).collect::<Vec<_>>(), ["Median", "Most", "Wanted"]);
    assert!(hover[0].values[1].is_none());
    let ends = hover[1].values[1].unwrap();
    assert_eq!((ends.low, ends.y, ends.pixel), (Some(40.0), 100.0, plot.top));
}

#[test]
fn a_heat_maps_cells_tile_the_plot_with_numbers_running_upward() {
    let drawing = draw(&heat_map(vec![1.0, 2.5, 1234.0, f64::NAN, 5.0, 6.0]), CANVAS, true).unwrap();
    let (first, last, plot) = (drawing.spots[0].area, drawing.spots[5].area, drawing.plot);
    assert_eq!(
        (first.left, first.bottom, last.right, last.top),
        (plot.left, plot.bottom, plot.right, plot.top)
    );
    let words = words(&drawing);
    assert_eq!(words[..6], ["1", "2,5", "1,23K", "–", "5", "6"]);
    assert!(["<wolf>", "1,00001", "1,00002"].iter().all(|word| words.contains(&word.to_string())));
}

#[test]
fn only_the_rim_of_the_wanted_cells_is_outlined() {
    let lines = |wanted| {
        let map = HeatMap { wanted, ..heat_map(vec![1.0, 2.0, 9.0, 3.0, 9.0, 9.0]) };
        draw(&map, CANVAS, false).unwrap().svg.matches("<polyline").count()
    };
    // Three cells in an L have eight outer sides, each drawn twice; and the colour bar has its box.
    assert_eq!(lines(Some((0.0, 3.0))) - lines(None), 17);
}

#[test]
fn a_tornados_bars_run_both_ways_from_its_origin() {
    let bar = |series, value| Bar { row: 0, series, value, whisker: None };
    let tornado = Ranking {
        origin: 20.0,
        rows: names(&["growth"]),
        bars: vec![bar(0, 15.0), bar(1, 30.0)],
        ..Ranking::default()
    };
    let drawing = draw(&tornado, CANVAS, false).unwrap();
    let area = |item| drawing.spots.iter().find(|it| it.item == item).unwrap().area;
    assert_eq!(area(0).right, area(1).left);
    assert!((2 * (area(0).right - area(0).left) - (area(1).right - area(1).left)).abs() <= 2);
}

#[test]
fn a_long_name_keeps_both_of_its_ends() {
    let rows = names(&["monsters_of_the_northern_wastes.adult_red_dragon.hp", "growth"]);
    let bars = vec![Bar { value: 1.0, ..Bar::default() }];
    let words = words(&draw(&Ranking { rows, bars, ..Ranking::default() }, CANVAS, false).unwrap());
    let (start, end) = words.iter().find_map(|word| word.split_once('…')).unwrap();
    assert!(start.starts_with("monsters") && end.ends_with("red_dragon.hp"), "{start} {end}");
    assert!(words.contains(&"growth".into()));
}

#[test]
fn rows_without_room_are_counted() {
    let bars = (0..40).map(|row| Bar { row, value: 1.0, ..Bar::default() }).collect();
    let drawing =
        draw(&Ranking { rows: vec![String::new(); 40], bars, ..Ranking::default() }, CANVAS, false).unwrap();
    // 268 pixels hold 19 rows of 14.
    assert_eq!((drawing.spots.len(), drawing.note.as_deref()), (19, Some("The first 19 of 40 are shown.")));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_numbers_give_a_picture_or_nothing_to_draw(
        values in prop::collection::vec(prop::num::f64::ANY, 6),
        (low, high) in (prop::num::f64::ANY, prop::num::f64::ANY),
        (width, height) in (0..900u32, 0..500u32),
    ) {
        let (canvas, wanted) = (Canvas { width, height, ..CANVAS }, Some((low, high)));
        let bars = values.iter().map(|&value| Bar { value, whisker: wanted, ..Bar::default() }).collect();
        let ranking = Ranking { rows: names(&["a"]), bars, wanted, ..Ranking::default() };
        let map = HeatMap { wanted, range: wanted,  ..heat_map(values) };
        for drawn in [draw(&ranking, canvas, false), draw(&map, canvas, false)] {
            match drawn {
                Ok(drawing) => prop_assert!(Document::parse(&drawing.svg).is_ok() && !drawing.svg.contains("NaN")),
                Err(error) => prop_assert!(matches!(error, ChartError::NothingToDraw)),
            }
        }
    }
}
