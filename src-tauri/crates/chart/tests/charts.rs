//! The public functions, against values worked out by hand and against hostile input.

#![cfg(test)]

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use prumo_chart::*;
use resvg::usvg::roxmltree::Document;

const CANVAS: Canvas = Canvas { width: 600, height: 300, theme: Theme::Light };

fn series(role: SeriesRole, points: &[(f64, f64)]) -> Series {
    Series { name: "Series".into(), role, points: points.to_vec() }
}

fn line(points: &[(f64, f64)]) -> Chart {
    Chart { series: vec![series(SeriesRole::Line, points)], ..Chart::default() }
}

fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().trim().to_owned()).collect()
}

#[test]
fn hover_maps_values_to_pixels() {
    let mut chart = line(&[(0.0, 20.0), (5.0, 50.0), (10.0, 100.0)]);
    chart.series.push(series(SeriesRole::Baseline, &[(5.0, 10.0)]));
    let Drawing { plot, hover, .. } = draw(&chart, CANVAS, false).unwrap();
    assert_eq!((plot.top, plot.right, plot.bottom), (12, 586, 274));
    let across: Vec<_> = hover.iter().map(|stop| stop.pixel).collect();
    assert_eq!(across, [plot.left, (plot.left + 587) / 2, 586]);
    // The axis runs from 0 to 100 over 262 pixels.
    let down = |index: usize| -> Vec<_> { hover.iter().map(|h| h.values[index].map(|v| v.pixel)).collect() };
    assert_eq!(down(0), [Some(222), Some(143), Some(12)]);
    assert_eq!(down(1), [None, Some(248), None]);
}

#[test]
fn levels_are_counted_from_one() {
    let mut chart = line(&[(1.0, 100.0), (50.0, 2400.0)]);
    chart.x.whole = true;
    let svg = draw(&chart, CANVAS, true).unwrap().svg;
    assert_eq!(texts(&svg).join(" "), "0 500 1K 1,5K 2K 2,5K 1 10 20 30 40 50");
}

#[test]
fn a_users_text_stays_text() {
    let mut chart = line(&[(0.0, 1.0), (1.0, 2.0)]);
    let hostile = "</text><b a=\"&'\u{0}\u{ffff}x";
    (chart.title, chart.x.title, chart.series[0].name) = (hostile.into(), hostile.into(), hostile.into());
    chart.markers.push(Marker { x: 0.5, label: hostile.into(), band: None, tone: MarkerTone::Met });
    let count = |svg: &str| texts(svg).iter().filter(|text| *text == "</text><b a=\"&'  x").count();
    assert_eq!(count(&draw(&chart, CANVAS, false).unwrap().svg), 2);
    let saved = picture(&chart, CANVAS, false, PictureFormat::Svg).unwrap();
    assert_eq!(count(str::from_utf8(&saved).unwrap()), 4);
}

#[test]
fn thinning_keeps_a_spike() {
    let mut points: Vec<_> = (0..1_000_000).map(|x| (f64::from(x), 1.0)).collect();
    points[654_321].1 = 100.0;
    let drawing = draw(&line(&points), CANVAS, false).unwrap();
    let stroke = drawing.svg.lines().rfind(|element| element.starts_with("<polyline")).unwrap();
    // The plot's top, at 12 pixels, in twentieths.
    assert_eq!(stroke.matches(",240 ").count(), 1);
    assert!(drawing.svg.len() < 30_000);
    assert!(drawing.hover.len() as i32 <= drawing.plot.right - drawing.plot.left);
    assert!(drawing.hover.iter().any(|stop| stop.x == 654_321.0));
}

#[test]
fn a_gap_breaks_the_line() {
    let chart = line(&[(0.0, 1.0), (1.0, 2.0), (2.0, f64::INFINITY), (3.0, 2.0), (4.0, 1.0)]);
    assert_eq!(draw(&chart, CANVAS, false).unwrap().svg.matches("stroke=\"#4F5BD5\"").count(), 2);
}

#[test]
fn a_log_scale_says_what_it_left_out() {
    let mut chart = line(&[(1.0, 0.0), (2.0, -1.0), (3.0, f64::NAN), (4.0, 10.0)]);
    chart.y.log = true;
    let drawing = draw(&chart, CANVAS, false).unwrap();
    assert_eq!(drawing.note.unwrap(), "2 values at or below 0 are left out: a log scale cannot show them.");
    assert_eq!(drawing.hover.len(), 1);
}

#[test]
fn the_axis_grows_to_hold_a_band() {
    let mut chart = line(&[(0.0, 1.0), (1.0, 2.0)]);
    chart.markers.push(Marker {
        x: 1.0,
        label: "Goal".into(),
        band: Some((40.0, 50.0)),
        tone: MarkerTone::Missed,
    });
    assert_eq!(texts(&draw(&chart, CANVAS, false).unwrap().svg)[..6], ["0", "10", "20", "30", "40", "50"]);
}

#[test]
fn no_numbers_is_an_error() {
    for chart in [Chart::default(), line(&[]), line(&[(1.0, f64::NAN)])] {
        assert!(matches!(draw(&chart, CANVAS, false), Err(ChartError::NothingToDraw)));
    }
}

#[test]
fn a_png_is_twice_the_canvas() {
    let canvas = Canvas { width: 240, height: 200, theme: Theme::Dark };
    let png = picture(&line(&[(0.0, 1.0), (1.0, 2.0)]), canvas, false, PictureFormat::Png).unwrap();
    assert_eq!(&png[1..4], b"PNG");
    assert_eq!(png[16..24], [480u32.to_be_bytes(), 400u32.to_be_bytes()].concat());
}

fn any_number() -> impl Strategy<Value = f64> {
    let edges = vec![0.0, -0.0, 1.0, 1.0 + 1e-12, 5e-324, 1e-300, 1e308, f64::MAX, f64::MIN, f64::NAN];
    prop_oneof![prop::num::f64::ANY, prop::sample::select(edges), -100.0..100.0]
}

fn any_axis() -> impl Strategy<Value = Axis> {
    let notation = prop::sample::select(vec![Notation::Short, Notation::Scientific, Notation::Letters]);
    ("(?s).{0,30}", any::<(bool, bool)>(), notation).prop_map(|(title, (log, whole), notation)| Axis {
        names: Vec::new(),
        title,
        log,
        whole,
        notation,
    })
}

fn any_chart() -> impl Strategy<Value = Chart> {
    let pair = || (any_number(), any_number());
    let role = prop::sample::select(vec![SeriesRole::Line, SeriesRole::Baseline, SeriesRole::Dots]);
    let all_series =
        (role, prop::collection::vec(pair(), 0..5)).prop_map(|(role, points)| series(role, &points));
    let marker = (any_number(), "(?s).{0,30}", prop::option::of(pair()))
        .prop_map(|(x, label, band)| Marker { x, label, band, tone: MarkerTone::Missed });
    (any_axis(), any_axis(), prop::collection::vec(all_series, 1..3), prop::collection::vec(marker, 0..3))
        .prop_map(|(x, y, series, markers)| Chart {
            title: x.title.clone(),
            x,
            y,
            series,
            markers,
            ..Chart::default()
        })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_chart_is_drawn_within_its_plot(
        chart in any_chart(),
        (width, height) in prop_oneof![(0..900u32, 0..500u32), any::<(u32, u32)>()],
    ) {
        let canvas = Canvas { width, height, theme: Theme::Dark };
        let drawing = draw(&chart, canvas, true);
        if matches!(drawing, Err(ChartError::NothingToDraw)) {
            return Ok(());
        }
        let Drawing { svg, plot, hover, .. } = drawing.unwrap();
        prop_assert!(Document::parse(&svg).is_ok());
        prop_assert!(plot.left < plot.right && plot.top < plot.bottom);
        prop_assert!(hover.is_sorted_by(|a, b| a.pixel < b.pixel));
        for stop in &hover {
            prop_assert!((plot.left..=plot.right).contains(&stop.pixel));
            prop_assert!(stop.values.iter().flatten().all(|v| (plot.top..=plot.bottom).contains(&v.pixel)));
        }
        let saved = picture(&chart, canvas, true, PictureFormat::Svg).unwrap();
        prop_assert!(Document::parse(str::from_utf8(&saved).unwrap()).is_ok());
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_chart_becomes_a_png(chart in any_chart()) {
        let canvas = Canvas { width: 0, height: 0, theme: Theme::Light };
        let png = picture(&chart, canvas, false, PictureFormat::Png);
        prop_assert!(matches!(png, Ok(_) | Err(ChartError::NothingToDraw)));
    }
}

fn with_items(role: SeriesRole, items: impl IntoIterator<Item = (f64, f64, Shape)>) -> Chart {
    let item = |(x, y, shape)| Item { series: 0, x, y, shape, label: String::new() };
    Chart {
        series: vec![series(role, &[])],
        items: items.into_iter().map(item).collect(),
        ..Chart::default()
    }
}

#[test]
fn bars_stand_on_zero_over_their_names() {
    let bar = |x: f64, y| (x - 0.4, y, Shape::Bar { to_x: x + 0.4, from_y: 0.0 });
    let mut chart = with_items(SeriesRole::Bars, [bar(0.0, 50.0), bar(1.0, 100.0)]);
    chart.x.names = vec!["<rat>".into(), "wolf".into()];
    let Drawing { svg, spots, .. } = draw(&chart, CANVAS, false).unwrap();
    let heights: Vec<_> = spots.iter().map(|spot| (spot.area.top, spot.area.bottom)).collect();
    assert_eq!(heights, [(143, 274), (12, 274)]);
    assert_eq!(texts(&svg).join(" "), "0 20 40 60 80 100 <rat> wolf");
}

#[test]
fn a_crowd_of_dots_is_thinned_but_keeps_its_outlier() {
    let crowd = (0..50_000).map(|index| (f64::from(index % 500), f64::from(index / 500), Shape::Dot));
    let chart = with_items(SeriesRole::Dots, crowd.chain([(250.0, 200.0, Shape::Dot)]));
    let spots = draw(&chart, CANVAS, false).unwrap().spots;
    assert!((500..=3000).contains(&spots.len()), "{}", spots.len());
    assert_eq!(spots.last().unwrap().item, 50_000);
}

#[test]
fn a_log_scale_says_which_dots_it_leaves_out() {
    let mut chart = with_items(SeriesRole::Dots, [(1.0, 0.0, Shape::Dot), (2.0, 5.0, Shape::Dot)]);
    chart.y.log = true;
    let Drawing { spots, note, .. } = draw(&chart, CANVAS, false).unwrap();
    assert_eq!(spots.iter().map(|spot| spot.item).collect::<Vec<_>>(), [1]);
    assert!(note.unwrap().starts_with("1 value at or below 0"));
}

#[test]
fn named_lines_can_run_along_a_log_scale() {
    let mut chart = with_items(
        SeriesRole::Dots,
        [(0.1, 0.0, Shape::Dot), (1.0, 1.0, Shape::Dot), (10.0, 2.0, Shape::Dot)],
    );
    (chart.x.log, chart.y.names) = (true, ["a", "b", "c"].map(str::to_owned).into());
    let lefts: Vec<_> = draw(&chart, CANVAS, false).unwrap().spots.iter().map(|it| it.area.left).collect();
    assert!(
        lefts[1] - lefts[0] > 100 && (lefts[1] - lefts[0]).abs_diff(lefts[2] - lefts[1]) <= 1,
        "{lefts:?}"
    );
}
