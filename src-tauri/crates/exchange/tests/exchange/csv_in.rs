use prumo_exchange::ImportOptions;
use prumo_model::DecimalMark;
use serde_json::json;

use crate::{Bench, assert_says, named, notes, refusal};

#[test]
fn a_table_is_the_same_however_it_was_saved() {
    let plain = "id,name,crit\npotion,Poção,0.25\nelixir,Elixir,1.5\n";
    let utf16 =
        |bytes: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let texts = [
        plain.to_owned(),
        format!("\u{feff}{plain}"),
        plain.replace('\n', "\r"),
        plain.replace(',', "\t").replace('\n', "\r\n"),
        plain.replace(',', ";").replace('.', ","),
        plain.replace(',', "|"),
        plain.replace(',', ", "),
        plain.replace('\n', ",\n,,,\n  \n"),
        format!("sep=:\n{}", plain.replace(',', ":")),
        format!("\"Items, v3\",,\n,,\n{plain}"),
        format!("# Saved on Jan 2, 2024\n# By Ana\n{plain}"),
        format!("Author,Ana\nVersion,3\n\n{plain}"),
        format!("Details,,Stats\n{plain}"),
    ];
    let encoded = [
        encoding_rs::WINDOWS_1252.encode(plain).0.to_vec(),
        utf16(u16::to_le_bytes, &format!("\u{feff}{plain}")),
        utf16(u16::to_be_bytes, &format!("\u{feff}{plain}")),
    ];
    for file in texts.map(String::into_bytes).into_iter().chain(encoded) {
        let rows = json!([{"id": "potion", "name": "Poção", "crit": 0.25}, {"id": "elixir", "name": "Elixir", "crit": 1.5}]);
        assert_eq!(Bench::of(&file).rows(), rows, "{}", String::from_utf8_lossy(&file));
    }
    for (file, encoding) in
        [(utf16(u16::to_le_bytes, plain), "utf-16le"), (utf16(u16::to_be_bytes, plain), "utf-16be")]
    {
        assert_says(&refusal(&file), &["not text", "--encoding"]);
        let mut bench = Bench::default();
        bench.import_with(file, &ImportOptions { encoding: Some(encoding.to_owned()), ..named() }).unwrap();
        assert_eq!(bench.rows(), Bench::of(plain).rows());
    }
}

#[test]
fn east_asian_encodings_are_recognised() {
    for (encoding, name) in
        [(encoding_rs::SHIFT_JIS, "はがねのつるぎ"), (encoding_rs::GBK, "生命药水和魔法药水")]
    {
        let file = encoding.encode(&format!("id,name\na,{name}\n")).0.to_vec();
        assert_eq!(Bench::of(&file).column("name"), json!([name]));
        assert_says(&notes(&file), &[encoding.name()]);
    }
}

#[test]
fn headings_become_usable_names() {
    let bench = Bench::of("id,Max HP (%),hp,HP,,2h,hp_2,速度\na,1,2,3,4,5,6,7\n");
    let columns = bench.0.table(bench.id()).unwrap().columns();
    let (names, labels): (Vec<_>, Vec<_>) = columns.map(|it| (it.name.as_str(), it.label.as_str())).unzip();
    assert_eq!(names, ["id", "max_hp", "hp", "HP_3", "column_5", "_2h", "hp_2", "速度"]);
    assert_eq!(labels, ["", "Max HP (%)", "", "HP", "", "2h", "", ""]);
    assert_eq!(Bench::of(",hp\nwolf,40\n").keys(), ["wolf"]);
    assert_eq!(Bench::of("id,,\nwolf,1,2\n").keys(), ["wolf"]);
}

#[test]
fn cells_are_read_by_what_their_column_holds() {
    for (cells, values) in [
        (["15%", "0,5 %"], json!([0.15, 0.005])),
        (["1 234,5", "1.500"], json!([1234.5, 1500])),
        (["1,234.5", "1,500"], json!([1234.5, 1500])),
        (["TRUE", "no"], json!([true, false])),
        (["N/A", "−3"], json!([null, -3])),
        (["1E3", "2e-1"], json!([1000, 0.2])),
        (["007", "12"], json!(["007", "12"])),
        (["12E3", "12"], json!(["12E3", "12"])),
        (["9007199254740993", "12"], json!(["9007199254740993", "12"])),
        (["=1+1", "1, 2"], json!(["=1+1", "1, 2"])),
        (["'-5", "'tis"], json!(["-5", "'tis"])),
        (["\"Big\" Joe", "5\" nail"], json!(["\"Big\" Joe", "5\" nail"])),
        ([" \"a; b\" ", "\" c \"\"d\"\"\""], json!(["a; b", " c \"d\""])),
        (["-", "sword"], json!(["-", "sword"])),
    ] {
        assert_eq!(Bench::of(format!("id;x\na;{}\nb;{}\n", cells[0], cells[1])).column("x"), values);
    }
    assert_eq!(Bench::of("x\n1,5\n2,25\n").column("x"), json!([1.5, 2.25]));
    assert_eq!(Bench::of("id,x\n1.1,1\n1.10,2\n").keys(), ["1.1", "1.10"]);
}

#[test]
fn an_ambiguous_number_is_a_question() {
    for file in ["id;x\na;7\nb;1.500\n", "id,x\na,7\nb,1.500\n", "id;x;version\na;7;v1\nb;1.500;1.2\n"] {
        assert_says(&refusal(file), &["Line 3", "1.500", "--decimal point|comma"]);
        for (mark, value) in [(DecimalMark::Point, json!(1.5)), (DecimalMark::Comma, json!(1500))] {
            let mut bench = Bench::default();
            bench.import_with(file, &ImportOptions { decimal: Some(mark), ..named() }).unwrap();
            assert_eq!(bench.column("x")[1], value);
        }
    }
    assert_eq!(Bench::of("id;x;y\na;1.500;0,5\n").column("x"), json!([1500]));
}

#[test]
fn every_row_gets_a_key() {
    for (file, keys) in [
        ("name,id\nGrey Wolf,wolf\nBear,bear\n", &["wolf", "bear"][..]),
        ("id,hp\nwolf,1\nWolf,2\nwolf_2,3\n,4\n", &["wolf", "Wolf_3", "wolf_2", "row_1"]),
        ("hp,monster\n40,wolf\n75,bear\n", &["wolf", "bear"]),
        ("wave,enemy\n4,wolf\n5,bear\n", &["4", "5"]),
        ("unit_id,stat\n7,1\n7,2\n", &["7", "7_2"]),
        ("hp,atk\n40,1\n75,2\n", &["1", "2"]),
    ] {
        let mut bench = Bench::of(file);
        assert_eq!(bench.keys(), keys);
        assert_eq!(bench.import(file).unwrap().items[0].unchanged as usize, keys.len(), "{file}");
    }
}

#[test]
fn what_was_guessed_is_said() {
    assert_eq!(notes("id,hp\nwolf,40\n"), "");
    assert_says(&notes("id,hp\na,1\nb,-\n"), &["hp", "blank", "line 3"]);
    assert_says(&notes("id,hp\na,1\nb,about 5\n"), &["hp", "text", "about 5", "line 3"]);
    assert_says(&notes("id,hp\na,1\nTotal,1\n"), &["Line 3", "totals"]);
    assert_says(&notes("wolf,40\nbear,50\n"), &["Line 1", "headings"]);
    let ragged = "id,hp\na\nb,2,3\n";
    assert_says(&notes(ragged), &["line 2: fewer", "line 3: more"]);
    assert_eq!(Bench::of(ragged).column("column_3"), json!([null, 3]));
}

#[test]
fn a_broken_file_is_refused_with_its_line() {
    assert_says(&refusal("id,x\na,\"two\nlines\"\nb,\"open\nc,3\n"), &["Line 4", "quote"]);
    assert_says(&refusal("id,x\na,\"open\nb,\"closed\"\n"), &["Line 2", "quote"]);
    assert_says(&refusal(b"id,x\na,1\nb,\0\x01\n"), &["Line 3", "not text"]);
    assert_says(&refusal(b"\xef\xbb\xbfid,x\na,\xff\n"), &["Line 2", "not text"]);
    assert_says(&refusal(b"PK\x03\x04"), &["workbook", "cut short"]);
    assert_says(&refusal("[{\"id\": 1},\n{id}]"), &["Line 2", "JSON"]);
    assert_says(&refusal(",,\n\n"), &["empty"]);
    assert_says(&refusal("a,".repeat(1001)), &["1,000 columns"]);
}

#[test]
fn digits_at_full_width_are_numbers() {
    assert_eq!(Bench::of("id,x\na,－１２５０．５\nb,３").column("x"), json!([-1250.5, 3]));
}
