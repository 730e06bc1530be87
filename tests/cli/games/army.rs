use super::{gives, holds, near};
use crate::project::{Project, mentions};

fn sample() -> Project {
    Project::sample("army-battle")
}

/// What-ifs that leave each side 10,000 of one troop at a tier, with no bonuses or heroes.
fn plain(attacker: &str, defender: &str, tier: u32) -> Vec<String> {
    let mut what_if = Vec::new();
    for (side, own) in [("attacker", attacker), ("defender", defender)] {
        what_if.extend((1..=3).map(|row| format!("{side}_effects.e{row}.amount=0")));
        for troop in ["infantry", "cavalry", "archers"] {
            what_if.push(format!("{side}s.{troop}.count={}", if troop == own { 10_000 } else { 0 }));
            what_if.push(format!("{side}s.{troop}.tier={tier}"));
            what_if.extend(
                ["attack", "lethality", "defense", "health"]
                    .map(|it| format!("{side}s.{troop}.{it}_bonus=0")),
            );
        }
    }
    what_if
}

fn borrowed(texts: &[String]) -> Vec<&str> {
    texts.iter().map(String::as_str).collect()
}

#[test]
fn the_short_form_grows_with_the_root_of_the_troops_and_counts_a_pair_alike() {
    let cases = [
        ("short_kills(10000, 1, 1, 1, 1, 1)", 100.0),
        ("round(army_sizes[20000].kills, 1)", 141.4),
        ("short_kills(10000, 6, 4, 3, 2, 2.25)", 900.0),
        ("short_kills(10000, 4, 6, 2, 3, 2.25)", 900.0),
        // 2.5 × 2.5 against 4 × 1.
        ("splits[50].kills", 1.5625),
        ("max(s.kills for s in splits)", 1.5625),
        ("splits[50].losses", 0.64),
    ];
    gives(&sample(), &[], &cases);
}

#[test]
fn effects_add_within_an_op_and_multiply_across_ops() {
    let (four, pairs) =
        ("[joiners.Brann for n in 1..4]", "[joiners.Brann, joiners.Brann, joiners.Isolde, joiners.Isolde]");
    let cases = [
        (&*format!("stacked({four}, \"DamageUp\")"), 2.0),
        (&format!("stacked({pairs}, \"DamageUp\")"), 2.25),
        (&format!("skill_mod({pairs}, []) / skill_mod({four}, [])"), 1.125),
        ("stacked(joiners, \"DefenseUp\")", 1.2),
        (
            "skill_mod([joiners.Brann, joiners.Quill], [joiners.Torvald, joiners.Maren])",
            1.25 * 1.15 / (1.2 * 1.2),
        ),
        ("count(lineups)", 70.0),
    ];
    gives(&sample(), &[], &cases);
}

#[test]
fn a_round_follows_the_full_formula_with_its_counter() {
    // √(10,000 × 10,000) / 100 is 100. Infantry are 243/730, and cavalry 730/243.
    let cases = [
        ("field_battle.defenders_after(1)", 10_000.0 - 100.0 * 243.0 / 243.0 * 1.1),
        ("field_battle.attackers_after(1)", 10_000.0 - 100.0 * 730.0 / 730.0),
        // Twice the troops kill √2 times as many, in the larger army only.
        ("field_battle.with_counts([20000, 0, 0]).defenders_after(1)", 10_000.0 - 110.0 * 2_f64.sqrt()),
        ("field_battle.with_counts([5000, 0, 0]).defenders_after(1)", 10_000.0 - 55.0),
        ("short_form_battle.defenders_after(1)", 9900.0),
    ];
    gives(&sample(), &borrowed(&plain("infantry", "cavalry", 6)), &cases);
}

#[test]
fn whole_battles_end_as_a_separate_program_says() {
    let project = sample();
    let won = [
        ("field_battle.rounds", 57.0),
        ("field_battle.attackers_left_in(\"archers\")", 2076.0),
        ("field_battle.defenders_left", 0.0),
    ];
    gives(&project, &[], &won);
    let lost = [
        ("field_battle.rounds", 53.0),
        ("field_battle.defenders_left", 4250.0),
        ("short_form_battle.defenders_left", 4643.0),
    ];
    gives(&project, &["defenders.infantry.count=6000", "defenders.archers.count=3500"], &lost);
    gives(
        &project,
        &["kill_divisor=1e6"],
        &[("field_battle.rounds", 1500.0), ("field_battle.draw_rate", 1.0)],
    );
}

#[test]
fn veterans_brace_ambush_and_strike_double() {
    let project = sample();
    let braced = [("field_battle.attackers_after(1)", 10_000.0 - 100.0 / 1.1)];
    gives(&project, &borrowed(&plain("infantry", "cavalry", 7)), &braced);

    let mut what_if = plain("archers", "infantry", 7);
    what_if.extend(["field_battle.round_limit=1", "field_battle.runs=4000"].map(str::to_owned));
    let usual = 100.0 * 1149.0 / 862.0 * 1.1;
    near(&project, &borrowed(&what_if), 2.5, &[("field_battle.defenders_after(1)", 10_000.0 - usual * 1.1)]);
    // One time in five, the cavalry pass the infantry and kill 100 × 862 / 215 × 1.1 = 441 archers.
    let ambush = "field_battle.with_counts([0, 10000, 0]).against_counts([10000, 0, 10000]).defenders_left_in(\"archers\")";
    near(&project, &borrowed(&what_if), 9.0, &[(ambush, 10_000.0 - 441.0 / 5.0)]);
}

#[test]
fn mixed_joiners_beat_four_of_one_in_battle() {
    let margin = |joiners: &str| format!("rally.with_support([attacker_effects, {joiners}]).margin");
    let (mixed, alike) = (
        margin("joiners.Brann, joiners.Isolde, joiners.Torvald, joiners.Maren"),
        margin("[joiners.Brann for n in 1..4]"),
    );
    holds(&sample(), &[], &[&format!("{mixed} > {alike}")]);
}

#[test]
fn bad_set_ups_are_named_before_the_run() {
    let project = sample();
    let refusal = |what_if: &[&str]| {
        let arguments: Vec<&str> =
            ["sim", "field_battle"].into_iter().chain(what_if.iter().flat_map(|it| ["--set", it])).collect();
        project.refused(&arguments)
    };
    mentions(&refusal(&["attackers.cavalry.tier=11"]), &["attackers.cavalry.tier", "11"]);
    mentions(&refusal(&["attackers.cavalry.count=-5"]), &["attackers.cavalry.count", "-5"]);
    let nobody = ["defenders.infantry.count=0", "defenders.cavalry.count=0", "defenders.archers.count=0"];
    mentions(&refusal(&nobody), &["field_battle.defenders", "empty"]);
    project.ok(&[&["set"], &nobody[..]].concat());
    let checked = project.run(&["check"]);
    assert_eq!(checked.status, 1);
    mentions(&(checked.out + &checked.err), &["rally.defenders", "empty"]);
}
