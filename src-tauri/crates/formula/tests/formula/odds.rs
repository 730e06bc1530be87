use crate::world::{Game, gives};

#[test]
fn one_chance() {
    gives(&[
        // 0.99^68 = 0.5049 and 0.99^69 = 0.4998; 0.99^298 = 0.05004 and 0.99^299 = 0.04954.
        ("[tries_needed(1%), tries_needed(1%, 50%), tries_needed(1%, 95%)]", "[100, 69, 299]"),
        ("[tries_needed(50%, s) for s in [0, 50%, 75%, 76%, 87.5%]]", "[1, 1, 2, 3, 3]"),
        ("[tries_needed(100%), tries_needed(120%, 100%), tries_needed(1e-9, 50%)]", "[1, 1, 693147181]"),
        ("[chance_within(10%, n) for n in [-1, 0, 1, 2, 2.9]]", "[0, 0, 0.1, 0.19, 0.19]"),
    ]);
}

#[test]
fn a_chance_that_rises() {
    gives(&[
        ("round(tries_needed(pity(0.6%, 6%, 74)), 3)", "62.297"),
        ("tries_needed(pity(0.6%, 6%, 74), 100%)", "90"),
        // Half succeed at once, 3/8 at the second try and 1/8 at the third.
        ("[tries_needed(pity(50%, 25%)), chance_within(pity(50%, 25%), 2)]", "[1.625, 0.875]"),
        ("[tries_needed(pity(50%, 25%), s) for s in [50%, 87.5%, 88%]]", "[1, 2, 3]"),
        (
            "[tries_needed([0, 0, 50%]), tries_needed([0, 0, 50%], 0), tries_needed(pity(20%, 0))]",
            "[4, 3, 5]",
        ),
    ]);
}

#[test]
fn a_ladder() {
    gives(&[
        // Of two even steps at 10 and 20: 30 for 1/4, 40 for 1/8, 50 for 1/16 + 1/8, 60 for 1/32 + 1/16.
        (
            "[ladder_chance([50%, 50%], [10, 20], b) for b in [29, 30, 49, 50, 60]]",
            "[0, 0.25, 0.375, 0.5625, 0.65625]",
        ),
        ("[ladder_cost([50%, 50%], [10, 20], s) for s in [25%, 26%, 50%, 60%]]", "[30, 40, 50, 60]"),
        ("ladder_cost([50%, 50%], [0.1, 0.2], 50%)", "0.5"),
        ("[ladder_cost([1%], 1, 95%), ladder_cost([], 1, 50%), ladder_cost([1, 1], 5, 90%)]", "[299, 0, 10]"),
        (
            "[ladder_cost([pity(50%, 25%), 1], [8, 5]), ladder_cost([pity(50%, 25%), 1], [8, 5], 100%)]",
            "[18, 29]",
        ),
        ("round(ladder_chance([10%, 20%], 1, 1e30), 9)", "1"),
    ]);
}

#[test]
fn a_ladder_agrees_with_going_through_its_draws() {
    let drawn = "7 * if(chance(30%), 1, if(chance(70%), 2, 3)) + 3 * if(chance(60%), 1, 2)";
    let ladder = "ladder_chance([pity(30%, 40%), [60%, 1]], [7, 3], b)";
    gives(&[(&format!("all({ladder} == probability({drawn} <= b) for b in 0..30)"), "true")]);
}

#[test]
fn costs_with_no_common_unit_are_rounded() {
    gives(&[("round(ladder_cost([50%, 50%], [pi, 2 * pi], 50%) / pi, 3)", "5")]);
}

#[test]
fn what_has_no_answer_is_refused() {
    let game = Game::new();
    for (text, words) in [
        ("tries_needed(0)", "a last chance above 0%"),
        ("tries_needed(1%, 100%)", "no amount is enough"),
        ("tries_needed(1%, 95)", "a share from 0% to 100%"),
        ("pity(1%, 1e-9)", "within 100,000 tries"),
        ("ladder_cost([50%, 50%], [1])", "a cost for each step"),
        ("ladder_cost(50%, 1)", "a chance for each step"),
        ("ladder_cost([1e-12, 50%], 1, 50%)", "too many different totals"),
    ] {
        let said = game.show(game.run_in_row(0, text));
        assert!(said.contains(words), "{text}: {said}");
    }
}

#[test]
fn distributions_add_mix_and_repeat() {
    gives(&[
        // Two even coins take 2 throws for 1/4, 3 for 1/4 and 4 for 3/16.
        ("[round(chance_within(tries(50%) + tries(50%), n), 9) for n in 1..4]", "[0, 0.25, 0.5, 0.6875]"),
        ("[percentile(tries(50%) + tries(50%), s) for s in [25%, 26%, 50%, 51%]]", "[2, 3, 3, 4]"),
        (
            "die = mix(1..6)\n[round(chance_within(repeat(die, 2), 4) * 36, 9), mean(repeat(die, 3))]",
            "[6, 10.5]",
        ),
        // One throw or two of a coin: none come up for 1/4 + 1/8.
        ("round(chance_within(repeat(mix([0, 1]), mix([1, 2])), 0), 9)", "0.375"),
        ("[median(tries(1%) * 1.5 + 2), round(stdev(mix([0, 10], [1, 4])), 9)]", "[105.5, 4]"),
        // Both of two prizes at 1/2 and 1/4: 2 + 4 - 4/3.
        ("round(mean(collection([50%, 25%])) * 3, 9)", "14"),
    ]);
}

#[test]
fn a_gacha_with_a_guarantee() {
    let of = |whole: &str| {
        format!(
            "top = tries(pity(0.6%, 6%, 74))\nfeatured = mix([top, top + top])\nall = {whole}\n[median(all), percentile(all, 95%)]"
        )
    };
    gives(&[
        (&of("featured"), "[80, 158]"),
        (&of("repeat(featured, 7)"), "[654, 843]"),
        (&of("repeat(top, collection(7))"), "[1032, 2043]"),
    ]);
}
