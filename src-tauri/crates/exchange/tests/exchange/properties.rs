use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use prumo_exchange::read_points;
use prumo_model::{DecimalMark, Id, Kind, Project};
use serde_json::json;

use crate::{Bench, document, object};

fn text(pieces: &'static [&'static str], most: usize) -> impl Strategy<Value = String> {
    vec(select(pieces), 0..most).prop_map(|pieces| pieces.concat())
}

const SIGNS: &[&str] = &[
    "'", "\"", "=", "-", "+", "@", ",", ";", "|", "\t", "\n", "\r", " ", "# ", "é", "0", "1", "500", ".",
    "%", "E", "sep=",
];

fn number() -> impl Strategy<Value = f64> {
    prop_oneof![prop::num::f64::NORMAL, -1e19..1e19, (-99_999..99_999).prop_map(|it| f64::from(it) / 1000.0)]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn export_then_import_loses_nothing(rows in vec((text(SIGNS, 5), number(), number(), any::<Option<bool>>()), 1..5)) {
        let empty = Project::default();
        let mut draft = empty.draft();
        let table = draft.add(Kind::Table, Id::PROJECT, None, "t", object(json!({}))).unwrap();
        let types = ["text", "text", "number", "percent", "boolean"];
        let columns: Vec<Id> = ["id", "note", "x", "share", "flag"].into_iter().zip(types)
            .map(|(name, of)| draft.add(Kind::Column, table, None, name, object(json!({"type": of}))).unwrap())
            .collect();
        draft.set(table, "key_column", columns[0].to_string()).unwrap();
        for (index, (note, x, share, flag)) in rows.iter().enumerate() {
            let key = format!("r{index}");
            let cells = [json!(key), json!(format!("{note}z{note}")), json!(x), json!(share), json!(flag)];
            draft.add(Kind::Row, table, None, &key, columns.iter().map(Id::to_string).zip(cells).collect()).unwrap();
        }
        let mut bench = Bench(draft.finish().project);
        let file = bench.text("csv");

        let copy = Bench::of(&file);
        prop_assert_eq!(copy.rows(), bench.rows());
        prop_assert_eq!(&copy.text("csv"), &file);
        prop_assert_eq!(bench.import(&file).unwrap().items[0].unchanged as usize, rows.len());
        let widths: Vec<_> = csv::Reader::from_reader(file.as_bytes()).records().map(|it| it.unwrap().len()).collect();
        prop_assert_eq!(widths, vec![5; rows.len()]);
    }

    #[test]
    fn no_bytes_panic(bytes in vec(any::<u8>(), 0..40), text in text(SIGNS, 40), at in 0..200usize) {
        let mut damaged = document(json!({"mode": "advanced", "expression": text})).into_bytes();
        let _ = Bench::default().import(&damaged);
        damaged[at] = bytes.first().copied().unwrap_or_default();
        for file in [&bytes, text.as_bytes(), &damaged] {
            let mut bench = Bench::default();
            let _ = bench.import(file).and_then(|_| bench.import(&text));
        }
        let _ = read_points(&text, DecimalMark::Comma, None, None);
    }
}
