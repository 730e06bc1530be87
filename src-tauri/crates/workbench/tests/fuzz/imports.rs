//! Each importer, on damaged copies of a sound file. What comes in is also imported again, and exported.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use prumo_exchange::{FORMATS, FileSet, ImportOptions, Request, Shape, export, import, import_files};
use prumo_model::{ColumnType, DecimalMark, Project};
use rust_xlsxwriter::{Format, Formula, Workbook};
use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use crate::mutation::{Dice, parts};
use crate::{fuzz, game, in_repository};

const TEXT_FILES: [&str; 8] = [
    "id,Max HP,crit,day,hit,throw,wait,tags,on\nwolf,40,5%,2026-03-01,1-3,2d6+1,1m 30s,\"a, b\",true\nbear,\"1,200\",10%,2026-04-13,4-9,d8,1:30,c,no\n",
    "sep=;\nBeasts\n\nname;hp;day\n;(points);\nwolf;1.234,5;13/02/2026\nwolf;-2,5;01/02/2026\nTotal;3;\n",
    "level\tvalue\n1\t0\n2\t100\n3\t250\n",
    "---,1,2,3\nxp,10,20,30\nhp,5,,9\n",
    "---,Hp,Tags,Offset\nWolf,40,\"(\"\"a\"\",\"\"b\"\")\",\"(X=1,Y=2)\"\n",
    "##var,id,name,bonus,,*drops\n##var,,,a,b,\n##type,int,string,\"list,int\",,int\n##,key,note,,,\n,1,wolf,1,2,7\n,,,,,8\n##,2,bear,3,4,9\n",
    "id,wolf,bear,rat\nhp,40,120,5\nkind,beast,beast,pest\n",
    "class,level,hp\nmage,1,10\nmage,2,14\nmonk,1,12\n",
];

fn json_files() -> Vec<Value> {
    let curve = json!({
        "id": "xp", "name": "XP", "mode": "preset", "preset": "tiered", "expression": "base * Math.pow(level, 2) + log10(params.offset + 1)",
        "startLevel": 1, "endLevel": 5, "decimals": 0, "clampMin": 0, "clampMax": 900, "comparisonBaseline": [{"level": 1, "value": 2, "x": 1}],
        "params": {"base": 100, "growth": 2, "offset": 0, "tierStep": 2, "tierMultiplier": 3, "capValue": 500, "plateauStartLevel": 2},
        "simulationInput": {"xpPerMinute": 5, "winRate": 0.5, "sessionsPerDay": 2, "matchDurationMinutes": 9, "xpRanges": [{"fromLevel": 1, "toLevel": 3, "xpPerMinute": 4}]},
        "target": {"level": 4, "value": 10, "unit": "hours"}, "prumo": {"cumulative": true, "rateFormula": "level", "lossShare": 0.5},
    });
    let mut advanced = curve.clone();
    advanced["mode"] = "advanced".into();
    let columns = |types: &[&str]| -> Value {
        types
            .iter()
            .map(|it| json!({"name": format!("c{}", it.split(':').next().unwrap()), "typeStr": it}))
            .collect()
    };
    let exported = |format| {
        let game = game();
        let request = Request { format, things: &[game.named("gold").unwrap().id()], ..Request::default() };
        serde_json::from_slice(&export(&game, &request).unwrap().files[0].bytes).unwrap()
    };
    vec![
        json!({"projects": [{"sections": [{"addons": [{"type": "xpBalance", "data": curve}, {"type": "xpBalance", "data": advanced}]}]}]}),
        curve,
        advanced,
        exported("xpbalance"),
        json!([{"id": "wolf", "hp": 40, "stats": {"a": 1.5}, "tags": ["x"], "loot": [{"item": "pelt", "rolls": [{"odds": "5%"}]}]}, {"id": "rat", "hp": null}]),
        json!({"scale": 2, "data": {"units": {"wolf": {"hp": 4}, "rat": {"hp": 1}}, "xp": {"1": 10, "2": 30}}, "grid": [["id", "x"], ["a", 1]], "by": {"id": ["a", "b"], "n": [1, 2]}}),
        json!([{"Name": "xp", "1": 10, "2": 20, "5": 90}, {"Name": "hp", "0": 1}]),
        json!({
            "sheets": [
                {"name": "mobs", "columns": columns(&["0", "2", "3", "5:a,b", "6:mobs", "8", "9:Ai", "10:x,y", "11", "16"]), "lines": [
                    {"c0": "Wolf", "c2": true, "c3": 4, "c5": 1, "c6": "Wolf", "c8": [{"c4": 0.5}], "c9": [0, 2], "c10": 3, "c11": 255, "c16": 1}, {"c0": "Rat"}]},
                {"name": "mobs@c8", "columns": columns(&["4"]), "lines": []},
            ],
            "customTypes": [{"name": "Ai", "cases": [{"name": "Chase", "args": [{"name": "range", "typeStr": "9:Ai"}]}]}],
        }),
    ]
}

fn options(dice: &mut Dice) -> ImportOptions {
    let mut options = ImportOptions {
        legacy: dice.below(4) == 0,
        remove_missing: dice.below(4) == 0,
        ..Default::default()
    };
    match dice.below(16) {
        0 => options.transposed = true,
        1 => options.header_row = Some(dice.below(4)),
        2 => options.range = Some(dice.text("B2:D9")),
        3 => options.shape = Some(*dice.pick(&[Shape::Table, Shape::Curve, Shape::Totals])),
        4 => options.key = Some(["id", "hp"][..dice.below(3)].iter().map(|it| (*it).to_owned()).collect()),
        5 => {
            options.types = vec![(
                (*dice.pick(&["hp", "id", "level"])).into(),
                *dice.pick(&[
                    None,
                    Some(ColumnType::Date),
                    Some(ColumnType::Enum),
                    Some(ColumnType::Children),
                ]),
            )]
        }
        6 => options.decimal = Some(DecimalMark::Comma),
        7 => options.sheet = Some(ImportOptions::ALL_SHEETS.into()),
        8 => options.name = Some("t".into()),
        _ => {}
    }
    dice.tell(format_args!("{options:?}"));
    options
}

fn export_somehow(dice: &mut Dice, project: &Project) {
    drop(export(project, &Request { format: dice.pick(FORMATS).name, ..Request::default() }));
}

/// The damaged file comes first, or updates what the sound one made.
fn try_both(dice: &mut Dice, sound: &[u8], damaged: &[u8]) -> bool {
    let (mut project, options, mut is_accepted) = (Project::default(), options(dice), false);
    for file in *dice.pick(&[[sound, damaged], [damaged, sound], [damaged, damaged]]) {
        let mut draft = project.draft();
        if import(&mut draft, "file", file, &options).is_ok() {
            project = draft.finish().project;
            is_accepted |= file == damaged;
        }
    }
    export_somehow(dice, &project);
    is_accepted
}

#[test]
fn csv_luban_and_unreal() {
    fuzz("text", 600, |dice| {
        let sound = dice.pick(&TEXT_FILES).as_bytes();
        let damaged = dice.bytes(sound);
        let text = String::from_utf8_lossy(&damaged);
        dice.tell(format_args!("{text:?}"));
        drop((
            prumo_exchange::read_points(&text, DecimalMark::Comma, None, None),
            prumo_exchange::read_clipboard(&text),
        ));
        try_both(dice, sound, &damaged)
    });
}

#[test]
fn json_xpbalance_gdd_and_castledb() {
    let files: Vec<_> = json_files().into_iter().map(|file| (parts(&file), file)).collect();
    fuzz("json", 600, |dice| {
        let (others, sound) = dice.pick(&files);
        let mut damaged = sound.clone();
        (0..=dice.below(3)).for_each(|_| dice.json(&mut damaged, others));
        let damaged = if dice.below(10) == 0 { dice.text(&sound.to_string()) } else { damaged.to_string() };
        dice.tell(&damaged);
        try_both(dice, sound.to_string().as_bytes(), damaged.as_bytes())
    });
}

type Files = BTreeMap<PathBuf, Vec<u8>>;

/// A folder of the fixtures, as the folder `game`.
fn fixture(name: &str) -> Files {
    let folder = in_repository("tests/fixtures").join(name);
    let paths = walkdir::WalkDir::new(&folder).into_iter().flatten().filter(|it| it.path().is_file());
    let read = |path: &Path| {
        (Path::new("game").join(path.strip_prefix(&folder).unwrap()), std::fs::read(path).unwrap())
    };
    paths.map(|it| read(it.path())).collect()
}

fn import_folder(files: &Files) -> Option<Project> {
    let empty = Project::default();
    let mut draft = empty.draft();
    import_files(&mut draft, &FileSet::new(files, "game"), &ImportOptions::default(), &|_, _| true).1.ok()?;
    Some(draft.finish().project)
}

#[test]
fn engine_assets() {
    let games = [("unity", "unity-assets"), ("godot", "godot-resources")]
        .map(|(name, format)| (fixture(name), format));
    fuzz("assets", 100, |dice| {
        let (sound, format) = &games[dice.below(2)];
        let mut files = sound.clone();
        for (name, bytes) in &mut files {
            if dice.below(6) == 0 {
                *bytes = dice.text(&String::from_utf8_lossy(bytes)).into();
                dice.tell(format_args!("{}: {}", name.display(), String::from_utf8_lossy(bytes)));
            }
        }
        // Each side's values go into the other's files.
        let write = |from: &Files, into: &Files| {
            let (originals, options) = (FileSet::new(into, "game"), ["overwrite".to_owned()]);
            let request =
                Request { format, options: &options, originals: Some(&originals), ..Request::default() };
            import_folder(from).is_some_and(|project| export(&project, &request).is_ok())
        };
        write(sound, &files) & write(&files, sound)
    });
}

#[test]
fn rpg_maker() {
    let sound = fixture("rpgmaker/data");
    fuzz("rpgmaker", 12, |dice| {
        let mut files = sound.clone();
        for name in sound.keys() {
            let mut file: Value = serde_json::from_slice(&files[name]).unwrap();
            if dice.below(4) == 0 {
                let others = parts(&file);
                dice.json(&mut file, &others);
                dice.tell(format_args!("{}: {file}", name.display()));
            }
            for script in
                file.as_array_mut().into_iter().flatten().filter_map(|it| it.pointer_mut("/damage/formula"))
            {
                *script = dice.text(script.as_str().unwrap_or_default()).into();
            }
            files.insert(name.clone(), file.to_string().into());
        }
        let Some(project) = import_folder(&files) else { return false };
        let originals = FileSet::new(&sound, "game");
        let originals = (dice.below(2) == 0).then_some(&originals);
        drop(export(&project, &Request { format: "rpgmaker", originals, ..Request::default() }));
        let troop = project.tables().find(|it| prumo_exchange::holds_troops(it)).and_then(|it| it.row_at(0));
        drop(troop.map(|troop| prumo_exchange::fight_troop(&mut project.draft(), troop.id)));
        true
    });
}

const FORMULAS: [&str; 6] = [
    "ROUNDUP(B3*$F$1,0)+-B3^2%",
    "IF(AND(B3>1,NOT(B3=2)),SUM(B3:B3),MAX($B$3:$B$4))&\"x\"",
    "FLOOR(C2+'Sheet1'!$F$1,1E+1)/LOG(B3,2)",
    "Table1[[#This Row],[hp]]+[@hp]+[.B3]+[$Sheet1.$F$1]",
    "_xlfn.IFS(B3<1,2,TRUE,MROUND(B3,5))",
    "VLOOKUP(A3,$A$3:$B$4,2,FALSE)",
];

fn xlsx(formula: &str) -> Vec<u8> {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    sheet.merge_range(0, 0, 0, 1, "Beasts", &Format::new()).unwrap();
    sheet
        .write(0, 4, "Rate")
        .unwrap()
        .write(0, 5, 2)
        .unwrap()
        .write_row(1, 0, ["id", "hp", "total", "day"])
        .unwrap();
    for (row, id) in [(2, "wolf"), (3, "bear")] {
        let formula = Formula::new(formula.replace("B3", &format!("B{}", row + 1))).set_result("8");
        sheet.write(row, 0, id).unwrap().write(row, 1, 4).unwrap().write(row, 2, formula).unwrap();
        sheet
            .write_with_format(
                row,
                3,
                45_292,
                &Format::new().set_num_format(["0%", "dd/mm/yyyy"][row as usize % 2]),
            )
            .unwrap();
    }
    book.save_to_buffer().unwrap()
}

fn zipped(parts: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        zip.start_file(name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored))
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn unzipped(file: &[u8]) -> Vec<(String, Vec<u8>)> {
    let mut zip = zip::ZipArchive::new(Cursor::new(file)).unwrap();
    let part = |index| {
        let (mut part, mut bytes) = (zip.by_index(index).ok()?, Vec::new());
        part.read_to_end(&mut bytes).unwrap();
        Some((part.enclosed_name()?.to_string_lossy().replace('\\', "/"), bytes))
    };
    (0..).map_while(part).filter(|(name, _)| !name.contains("theme") && !name.contains("docProps")).collect()
}

const ODS: &str = r#"<office:document-content><office:body><office:spreadsheet><table:table table:name="t">
<table:table-row><table:table-cell office:value-type="string" table:number-columns-repeated="2"><text:p>a<text:s text:c="2"/>b</text:p></table:table-cell></table:table-row>
<table:table-row table:number-rows-repeated="2"><table:table-cell office:value-type="percentage" office:value="0.5" table:number-columns-repeated="1"/>
<table:table-cell office:value-type="float" office:value="1" table:formula="of:=[.A2]*2"/><table:table-cell table:number-columns-repeated="9"/></table:table-row>
<table:table-row table:number-rows-repeated="3"><table:table-cell/></table:table-row>
<table:table-row><table:table-cell office:value-type="date" office:date-value="2026-03-01"/><table:table-cell office:value-type="time" office:time-value="PT1H30M"/></table:table-row>
</table:table></office:spreadsheet></office:body></office:document-content>"#;

#[test]
fn workbooks_and_their_formulas() {
    let ods = [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<a/>"),
        ("content.xml", ODS),
    ];
    let books = [unzipped(&xlsx(FORMULAS[0])), ods.map(|(name, text)| (name.to_owned(), text.into())).into()];
    let xls = std::fs::read(in_repository("tests/fixtures/percents.xls")).unwrap();
    fuzz("workbooks", 200, |dice| {
        let (sound, damaged) = match dice.below(4) {
            0 => {
                let formula = dice.pick(&FORMULAS);
                let damaged = dice.text(formula);
                dice.tell(&damaged);
                (zipped(&books[0]), xlsx(&damaged))
            }
            1 => {
                // Its parts are found by their offsets, so nothing may move.
                let mut damaged = xls.clone();
                (0..=dice.below(8))
                    .for_each(|_| damaged[dice.below(xls.len())] = *dice.pick(&[0, 1, 2, 0x7f, 0xff]));
                (xls.clone(), damaged)
            }
            _ => {
                let sound = dice.pick(&books);
                let mut parts = sound.clone();
                let main = parts
                    .iter()
                    .position(|(name, _)| name.ends_with("sheet1.xml") || name == "content.xml")
                    .unwrap();
                let at = if dice.below(4) == 0 { dice.below(parts.len()) } else { main };
                parts[at].1 = dice.bytes(&parts[at].1);
                dice.tell(String::from_utf8_lossy(&parts[at].1));
                (zipped(sound), zipped(&parts))
            }
        };
        try_both(dice, &sound, &damaged)
    });
}

#[test]
fn binary_workbooks() {
    let sound = unzipped(&std::fs::read(in_repository("tests/fixtures/percents.xlsb")).unwrap());
    let binary: Vec<usize> = (0..sound.len()).filter(|at| sound[*at].0.ends_with(".bin")).collect();
    fuzz("xlsb", 200, |dice| {
        let mut parts = sound.clone();
        let (name, bytes) = &mut parts[*dice.pick(&binary)];
        for _ in 0..=dice.below(4) {
            let at = dice.below(bytes.len());
            bytes[at] = *dice.pick(&[0, 1, 2, 0x0c, 0x7f, 0x80, 0xff]);
        }
        dice.tell(format_args!("{name}: {bytes:02x?}"));
        try_both(dice, &zipped(&sound), &zipped(&parts))
    });
}

#[test]
fn a_code_beyond_the_largest_label_number_is_imported() {
    let file = br#"[null, {"name": "Slash", "scope": 1e19}]"#.to_vec();
    let project = import_folder(&Files::from([("game/Skills.json".into(), file)])).unwrap();
    assert_eq!(project.evaluate("skills.slash.scope").unwrap().words(&project), "scope_4294967295");
}
