//! Economies that are set up by their dialog alone, from columns with unfamiliar names.

use serde_json::{Value, json};

use crate::reports::{objects, texts};
use crate::window::Window;

fn rename(window: &Window, table: &str, column: &str) {
    window.set(&window.column(table, column), "name", format!("Novo {column}").into());
}

#[track_caller]
fn near(got: f64, wanted: f64) {
    assert!((got - wanted).abs() < 1e-6, "{got} is not {wanted}");
}

#[test]
fn an_idle_game_follows_its_prices_through_renames() {
    let window = Window::empty();
    window.csv("lojas", "id,Entrada,Subida:number,Lucro\nbanca,10,2,1");
    let answers = [
        ("Table of generators", "lojas"),
        ("Cost of lojas", "Entrada"),
        ("Cost growth of lojas", "Subida"),
        ("Production of lojas", "Lucro"),
        ("The goal is to earn", "140"),
    ];
    window.dialog("economy", "game", &answers);
    // The first at once, then 20 at 1 a second, 40 at 2 and 80 at 3.
    near(window.number("game.hours * 3600"), 40.0 + 80.0 / 3.0);
    window.rename_row("stocks", "cash", "cobre");
    ["Entrada", "Subida", "Lucro"].iter().for_each(|it| rename(&window, "lojas", it));
    window.type_in("lojas", "banca", "Novo Subida", "4");
    // 40 at 1 a second, and the other 100 at 2.
    near(window.number("game.hours * 3600"), 90.0);
    assert_eq!((window.number("game.spent(stocks.cobre)"), window.warnings()), (50.0, Vec::new()));
}

fn village() -> (Window, Value) {
    let window = Window::empty();
    let levels = "id,Obra:text,Grau,Paga,Demora:duration,Rende,Guarda,Exige
        p1,paco,1,0,0,0,1000,0
        p2,paco,2,600,24h,0,2000,0
        p3,paco,3,1900,48h,0,3000,0
        m1,mina,1,0,0,100,0,0
        m2,mina,2,100,1h,200,0,2";
    window.csv("obras", levels);
    let answers = [
        ("Kind of game", "1"),
        ("Table of buildings", "obras"),
        ("Building of obras", "Obra"),
        ("Its level of obras", "Grau"),
        ("Needs level of obras", "Exige"),
        ("The level that it needs is of", "paco"),
        ("Cost of obras", "Paga"),
        ("Time to finish of obras", "Demora"),
        ("Production of obras", "Rende"),
        ("Storage of obras", "Guarda"),
        ("Players", "One who is always on"),
    ];
    let id = window.dialog("economy", "village", &answers);
    (window, id)
}

#[test]
fn a_builder_waits_for_its_timers_and_names_the_storage_that_stops_it() {
    let (window, _) = village();
    // With 100 at the start, the hall is paid for after 5 hours and done after 29, with 1,000 in store. The mine
    // takes 100 and makes as much in its hour, and the other 900 then take 4.5 hours.
    near(window.number("village.hours"), 29.0 + 1.0 + 4.5 + 48.0);
    ["Obra", "Grau", "Guarda", "Exige"].iter().for_each(|it| rename(&window, "obras", it));
    window.rename_row("queues", "builders", "pedreiros");
    near(window.number("village.hours"), 82.5);
    window.type_in("obras", "p3", "Paga", "2500");
    let warnings = window.warnings();
    assert!(warnings[0].ends_with("costs 2,500 gold, and storage holds 2,000."), "{warnings:?}");
}

#[test]
fn each_tab_tells_of_the_same_play() {
    let (window, id) = village();
    let says = |tab: &str, wanted: &str| {
        let report = window.report(&id, tab, json!({}));
        assert!(texts(&report).iter().any(|it| it.contains(wanted)), "{tab}: {:?}", texts(&report));
    };
    says("purchases", "1,900 gold");
    says("waits", "Saves gold for Paco 3");
    // The last hall is done after 82.5 hours.
    says("purchases", "3 days 10.5 h");
    // 2,400 came in while the hall was built, and 1,000 fitted.
    assert!(window.number("village.wasted(stocks.gold)") >= 1400.0);
    for (sample, tab) in ["idle", "base-builder", "season-pass"]
        .iter()
        .flat_map(|it| ["milestones", "growth", "flows", "diagram", "players"].map(|tab| (it, tab)))
    {
        let window = Window::sample(sample);
        let id = window.id("scenarios", "economy");
        window.set(&id, "runs", "200".into());
        let report = window.report(&id, tab, json!({}));
        for picture in objects(&report).into_iter().filter(|it| it["type"] == "picture") {
            let source = json!({"type": "kept", "id": picture["picture"]["id"]});
            assert!(window.try_drawing(source, 300).unwrap()["drawing"]["svg"].is_string(), "{sample} {tab}");
        }
    }
}

#[test]
fn a_wait_is_put_down_to_being_away_when_most_of_it_came_after_the_saving() {
    let (window, id) = village();
    window.csv("gente", "id,session_minutes,sessions_per_day\ndiario,1,1");
    window.set(&id, "personas", "gente".into());
    let causes = || texts(&window.report(&id, "waits", json!({}))).join("\n");
    // The first hall can be paid for after 5 hours of the 24.
    assert!(causes().contains("Is away from the game"), "{}", causes());
    assert!(!causes().contains("Saves gold for Paco 2"), "{}", causes());
    // At 30 an hour it takes 16 hours and 40 minutes.
    window.type_in("obras", "m1", "Rende", "30");
    assert!(causes().contains("Saves gold for Paco 2"), "{}", causes());
}

#[test]
fn first_times_leave_out_the_repeats() {
    let window = Window::sample("idle");
    let report = window.report(&window.id("scenarios", "economy"), "purchases", json!({"shown": "firsts"}));
    for name in ["Beehive", "Star charts"] {
        assert_eq!(texts(&report).iter().filter(|it| it.starts_with(name)).count(), 1, "{name}");
    }
}

#[test]
fn a_season_counts_its_daily_and_weekly_quests() {
    let window = Window::empty();
    window.csv("tarefas", "id,Pontos,Dia,Semana\nlogin,100,1,\nraid,1000,,2");
    let answers = [
        ("Kind of game", "2"),
        ("Table of quests", "tarefas"),
        ("Reward of tarefas", "Pontos"),
        ("Times a day of tarefas", "Dia"),
        ("Times a week of tarefas", "Semana"),
        ("The pass takes", "5000"),
        ("Players", "One who is always on"),
    ];
    window.dialog("economy", "season", &answers);
    // 2,700 in the first week, and 2,300 by the third day of the second.
    assert_eq!([window.number("season.days"), window.number("season.earned(stocks.xp)")], [9.0, 21_600.0]);
}

#[test]
fn the_examples_of_each_kind_run_with_no_warning() {
    for genre in ["0", "1", "2"] {
        let window = Window::empty();
        window.dialog("economy", "game", &[("Kind of game", genre)]);
        assert_eq!(window.warnings(), [""; 0], "{genre}");
        assert!(window.number("game.finish_rate") > 0.0, "{genre}");
    }
}
