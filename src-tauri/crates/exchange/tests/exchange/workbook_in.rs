use std::io::{Cursor, Write};

use prumo_exchange::ImportOptions;
use prumo_model::ColumnType;
use rust_xlsxwriter::Format;
use serde_json::json;
use zip::write::SimpleFileOptions;

use crate::workbooks::{book, sheet};
use crate::{Bench, assert_says, named, notes, refusal};

#[test]
fn titles_merged_headings_and_formats_are_understood() {
    let mut page = sheet(json!([
        ["Weapons"],
        [],
        [],
        ["", "Min", "Max", "Min", "Max", "Crit", "Added"],
        ["bow", 1.125, 2, 3, 4]
    ]));
    for (top, left, bottom, right, text) in
        [(2, 0, 3, 0, "Name"), (2, 1, 2, 2, "Damage"), (2, 3, 2, 4, "Range")]
    {
        page.merge_range(top, left, bottom, right, text, &Format::new()).unwrap();
    }
    page.write_with_format(4, 5, 0.15, &Format::new().set_num_format("0.0%")).unwrap();
    page.write_with_format(4, 6, 45_292, &Format::new().set_num_format("dd/mm/yyyy")).unwrap();
    let bench = Bench::of(book([page]));
    let row = json!({"Name": "bow", "damage_min": 1.125, "damage_max": 2, "range_min": 3, "range_max": 4, "Crit": 0.15, "Added": "2024-01-01"});
    assert_eq!(bench.rows(), json!([row]));
    assert_eq!(
        bench.0.table(bench.id()).unwrap().column_named("crit").unwrap().column_type,
        ColumnType::Percent
    );
}

#[test]
fn one_of_several_tables_is_read_and_the_others_are_named() {
    let page = sheet(json!([["id", "hp", "", "id", "gold"], ["wolf", 40, "", "pelt", 3], ["bear", 120]]));
    let file = book([sheet(json!([["Read me"]])), page]);
    assert_eq!(Bench::of(&file).column("hp"), json!([40, 120]));
    assert_says(&notes(&file), &["not Sheet1", "--sheet NAME", "D1:E2"]);
    let mut bench = Bench::default();
    bench
        .import_with(
            &file,
            &ImportOptions { sheet: Some("sheet2".into()), range: Some("D:E".into()), ..named() },
        )
        .unwrap();
    assert_eq!(bench.rows(), json!([{"id": "pelt", "gold": 3}]));
}

#[test]
fn formulas_come_along_only_where_they_give_the_stored_values() {
    let file = book([sheet(json!([
        ["id", "hp", "tough", "odd", "stale", "found", "", "Scale", 2],
        ["wolf", 3, ["=ROUND(B2*$I$1,0)", 6], ["=-B2^2", 9], ["=B2+1", 4], ["=VLOOKUP(A2,A:B,2)", 3]],
        ["bear", 5, ["=ROUND(B3*$I$1,0)", 10], ["=-B3^2", 25], ["=B3+1", 99], ["=VLOOKUP(A3,A:B,2)", 5]],
    ]))]);
    let mut bench = Bench::of(&file);
    let problems: Vec<String> = bench.0.problems().iter().map(|it| it.error.to_string()).collect();
    assert_eq!(problems.len(), 1);
    assert_says(&problems[0], &["t.bear.stale", "=B3+1", "Prumo would compute \"6\""]);
    bench.import("id,hp\nwolf,10\n").unwrap();
    assert_eq!(
        bench.rows()[0],
        json!({"id": "wolf", "hp": 10, "tough": 20, "odd": 100, "stale": 11, "found": 10})
    );
}

#[test]
fn an_exact_lookup_follows_the_table_that_it_searches() {
    let line = |row: u32, id: &str, (grade, markup): (&str, f64), (rank, gold): (u32, u32)| {
        let by_name = format!("=10*VLOOKUP(B{row},Grades!$A$2:$C$3,3,FALSE)");
        json!([id, grade, rank, [by_name, 10.0 * markup], [format!("=VLOOKUP(C{row},Grades!B:D,3,0)"), gold]])
    };
    let mut items = sheet(json!([
        ["id", "grade", "rank", "price", "gold"],
        line(2, "bow", ("rare", 2.5), (1, 7)),
        line(3, "axe", ("plain", 1.0), (2, 9)),
    ]));
    let mut grades =
        sheet(json!([["id", "rank", "markup", "gold"], ["plain", 1, 1, 7], ["rare", 2, 2.5, 9]]));
    items.set_name("t").unwrap();
    grades.set_name("Grades").unwrap();
    let mut bench = Bench::default();
    bench.import_with(book([items, grades]), &ImportOptions::default()).unwrap();
    let options = ImportOptions { name: Some("Grades".into()), ..ImportOptions::default() };
    bench.import_with("id,markup,gold\nrare,4,11\n", &options).unwrap();
    assert_eq!([bench.column("price"), bench.column("gold")], [json!([40, 10]), json!([7, 11])]);
}

fn ods(rows: &str) -> Vec<u8> {
    let content = format!(
        r#"<office:document-content><office:body><office:spreadsheet><table:table table:name="a">{rows}</table:table></office:spreadsheet></office:body></office:document-content>"#
    );
    let files = [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<m/>"),
        ("content.xml", &content),
    ];
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn an_ods_formula_with_no_stored_value_is_computed_unchecked() {
    let row = |cells: [&str; 3]| {
        format!(
            "<table:table-row>{}</table:table-row>",
            cells.map(|it| format!("<table:table-cell {it}/>")).concat()
        )
    };
    let file = ods(&[
        row([
            r#"office:string-value="hp""#,
            r#"office:string-value="twice""#,
            r#"office:string-value="lost""#,
        ]),
        row([
            r#"office:value="4""#,
            r#"table:formula="of:=[.A2]*2" office:value="8""#,
            r#"table:formula="of:=[.A2]""#,
        ]),
    ]
    .concat());
    assert_eq!(Bench::of(&file).rows(), json!([{"hp": 4, "twice": 8, "lost": 4}]));
    assert_says(&notes(&file), &["1 formula could not be checked"]);
}

#[test]
fn a_zip_that_unpacks_too_large_is_refused() {
    let mut file = ods("");
    // The unpacked size, in the last entry of the zip's directory.
    let at = file.windows(4).rposition(|it| it == b"PK\x01\x02").unwrap() + 24;
    file[at..at + 4].copy_from_slice(&600_000_000u32.to_le_bytes());
    assert_says(&refusal(file), &["500,000,000 bytes"]);
}

fn types(bench: &Bench) -> Vec<ColumnType> {
    bench.0.table(bench.id()).unwrap().columns().map(|column| column.column_type).collect()
}

#[test]
fn ods_percentages_make_percent_columns_across_repeats() {
    let file = ods(r#"<table:table-row><table:table-cell office:string-value="odds"/>
        <table:table-cell office:string-value="crit"/><table:table-cell office:string-value="dodge"/></table:table-row>
        <table:table-row table:number-rows-repeated="2"><table:table-cell office:value-type="float" office:value="0.5"/>
        <table:table-cell table:number-columns-repeated="2" office:value-type="percentage" office:value="0.15"/>
        <table:table-cell table:number-columns-repeated="16381"/></table:table-row>
        <table:table-row table:number-rows-repeated="1048573"><table:table-cell table:number-columns-repeated="16384"/>
        </table:table-row>"#);
    let bench = Bench::of(file);
    assert_eq!(types(&bench), [ColumnType::Number, ColumnType::Percent, ColumnType::Percent]);
    assert_eq!(bench.column("dodge"), json!([0.15, 0.15]));
}

/// xlwt wrote one file, and SheetJS the other. `crit` has the built-in `0%`, `dodge` `0.0%`, and `odds` `0.0"%"`.
#[test]
fn xls_and_xlsb_percentages_arrive_as_fractions() {
    for file in [
        &include_bytes!("../../../../../tests/fixtures/percents.xls")[..],
        include_bytes!("../../../../../tests/fixtures/percents.xlsb"),
    ] {
        let bench = Bench::of(file);
        assert_eq!(
            types(&bench),
            [ColumnType::Text, ColumnType::Number, ColumnType::Number, ColumnType::Number]
        );
        assert_eq!(bench.rows()[1], json!({"id": "bear", "crit": 0.25, "dodge": 0.123456, "odds": 2.5}));
    }
}

#[test]
fn ods_repeats_beyond_the_limits_are_refused_before_they_are_laid_out() {
    let long = "x".repeat(30_000);
    for (rows, columns, text, limit) in [
        ("99999999999999999999999", "1", "x", "1,000,000 rows"),
        ("1", "4000000000", "x", "1,000 columns"),
        ("90000", "1000", "x", "25,000,000 cells"),
        ("90000", "10", &long, "500,000,000 bytes"),
    ] {
        let file = ods(&format!(
            r#"<table:table-row table:number-rows-repeated="{rows}"><table:table-cell office:value-type="string"
            table:number-columns-repeated="{columns}"><text:p>{text}</text:p></table:table-cell></table:table-row>"#
        ));
        assert_says(&refusal(file), &[limit]);
    }
}
