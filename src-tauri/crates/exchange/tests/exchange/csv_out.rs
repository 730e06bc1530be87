use prumo_exchange::{Request, export};
use prumo_model::{Json, Kind};
use serde_json::json;

use crate::{Bench, assert_says, document};

#[test]
fn csv_has_points_guards_and_no_noise() {
    let mut bench = Bench::of("id;Base Value;crit;note;boss\na;0,1;7%;=1+1;yes\nb;-5;-0,25%;x, \"y\";no\n");
    bench.add(Kind::Column, "more", json!({"formula": "base_value * 3"}));
    let lines = [
        "id,Base Value,crit,note,boss,more",
        "a,0.1,7%,'=1+1,true,0.3",
        "b,-5,-0.25%,\"x, \"\"y\"\"\",false,-15",
    ];
    assert_eq!(bench.text("csv"), lines.join("\n") + "\n");
    let curve = Bench::of(document(json!({"endLevel": 2})));
    assert_eq!(curve.text("csv"), "level,value\n1,100\n2,200\n");
}

#[test]
fn json_of_everything_is_an_object_by_name() {
    let mut bench = Bench::of("id,hp\nwolf,40.0\n");
    bench.add(Kind::Constant, "tiers", json!({"value": {"text": "[1, 0.1 * 3]"}}));
    let bytes =
        export(&bench.0, &Request { format: "json", ..Request::default() }).unwrap().files.remove(0).bytes;
    let all: Json = serde_json::from_slice(&bytes).unwrap();
    assert_eq!(all.to_string(), r#"{"tiers":[1,0.3],"t":[{"id":"wolf","hp":40}]}"#);
}

#[test]
fn cells_in_error_are_refused() {
    let mut bench = Bench::of("id,hp\na,1\nb,0\nc,0\n");
    bench.add(Kind::Column, "share", json!({"formula": "1 / hp"}));
    for format in ["csv", "json"] {
        assert_says(&bench.export(format).unwrap_err().to_string(), &["2 values", "t.b.share"]);
    }
    assert_says(&bench.export("xpbalance").unwrap_err().to_string(), &["t is a table", "one curve"]);
}
