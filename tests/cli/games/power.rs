use super::{gives, holds, values};
use crate::project::Project;

fn sample() -> Project {
    Project::sample("power-score")
}

#[test]
fn a_level_138_champion_prices_its_lines() {
    let cases = [
        ("base_power(20100, 20100, 100506, 16080)", 201_003.0),
        ("level_power(ranks[\"Champion III\"], 138)", 201_000.0),
        ("round(line_power(percent_lines.crit_rate, 1%, 201003))", 1256.0),
        ("round(line_power(percent_lines.crit_damage, 51%, 201003))", 836.0),
        ("line_power(percent_lines.crit_damage, 50%, 201003)", 0.0),
        ("round(line_power(percent_lines.block_efficiency, 101%, 201003))", 836.0),
        ("round(line_power(percent_lines.damage_boost, 1%, 201003))", 2513.0),
        ("round(line_power(percent_lines.healing_boost, 1%, 201003))", 628.0),
        ("line_power(percent_lines.dodge, 30%, 201003)", 0.0),
        // 10% of 20,100 ATK, at 2.5 each.
        ("line_power(percent_lines.base_atk, 10%, 201000)", 5025.0),
        ("round(flat_power(flat_stats.crit_rate, 1000, 0))", 4167.0),
        ("flat_power(flat_stats.affinity, 1, affinity_factor(ranks[\"Champion III\"], 138))", 10.93),
        ("affinity_factor(ranks[\"Champion III\"], 134)", f64::midpoint(6.88, 10.93)),
        ("skill_power(7.82, 200000, 100000)", (7.82 * 200_000.0 + 0.2 * 7.82 * 100_000.0) / 8.0),
        // The ninth skill: rare, at level 90, where ATK is 8,609.
        ("skills[\"Stone Palm\"].power", 2.2 * (201_000.0 + 0.2 * 86_090.0) / 8.0 / 10.0),
        // 7 ATK and 30 HP for each of the 18,399 ATK of level 132, at 40% of the weights.
        ("sources.Companions.power", 18_399.0 * (7.0 * 2.5 + 30.0 * 0.5) * 0.4),
    ];
    gives(&sample(), &[], &cases);
}

#[test]
fn base_power_is_the_total_at_the_caps() {
    let project = sample();
    let capped = ["level=130", "gear=130", "companion=130", "relic=13", "enhancement=0"]
        .map(|it| format!("character.hero.{it}"));
    let skills = ["Rising Gale", "Iron Lotus", "Ember Step"].map(|it| format!("skills.`{it}`.level=130"));
    let capped: Vec<&str> = capped.iter().chain(&skills).map(String::as_str).collect();
    let base = project.number("character.hero.base_power");
    gives(&project, &capped, &[("character.hero.power", base), ("character.hero.season_power", 0.0)]);
    let away = [
        "character.hero.season_power > 0",
        "character.hero.shown == printed(character.hero.base_power)",
        "character.hero.can_swap",
        "quick_power < character.hero.power",
    ];
    holds(&project, &["character.hero.away=true"], &away);
    // The season's power does not count for a swap.
    let low = ["character.hero.gear=1", "character.hero.collection=1", "character.hero.enhancement=150"];
    holds(&project, &low, &["character.hero.power > swap_power", "not character.hero.can_swap"]);
}

#[test]
fn gates_open_by_power_or_by_rank() {
    let gate =
        |tier: &str| format!("first(g for g in gates if g.tier == \"{tier}\" and g.difficulty == \"hard\")");
    let open =
        |tier: &str, rank: &str, power: u32| format!("gate_open({}, ranks[\"{rank}\"], {power})", gate(tier));
    let conditions = [
        "count(g for g in gates if g.power > 0) == 128",
        "count(unique(concat(g.tier, g.dungeon) for g in gates)) == 38",
        &open("Apprentice", "Apprentice III", 36_000),
        &format!("not {}", open("Apprentice", "Apprentice III", 35_999)),
        &format!("not {}", open("Apprentice", "Expert III", 0)),
        &open("Expert", "Champion I", 0),
        &format!("not {}", open("Champion", "Champion III", 0)),
        &open("Champion", "Master I", 0),
        // Each gate's step is the first at which the rule lets the typical player through.
        "all(gate_open(g, g.opens_in, power_at(g.opens_in, g.level)) for g in gates)",
        "not any(gate_open(g, rank_at(g.step - 1), typical_power(g.step - 1)) for g in gates)",
    ];
    let project = sample();
    holds(&project, &[], &conditions);
    // With no season to speak of, the hardest Expert gate waits for Champion I.
    let hardest = "first(g for g in gates if g.tier == \"Expert\" and g.power == 6200000)";
    holds(
        &project,
        &["tiers.Expert.enhancement=0"],
        &[&format!("{hardest}.opens_in == \"Champion I\""), &format!("{hardest}.level == 101")],
    );
}

#[test]
fn power_is_printed_in_three_figures() {
    let printed = values(
        &sample(),
        &[],
        &["printed(36000)", "printed(1450000)", "printed(1080000000)", "printed(999700)", "printed(0)"],
    );
    assert_eq!(printed, ["36K", "1.45M", "1.08B", "1M", "0"]);
}

#[test]
fn damage_follows_the_bands_except_against_a_lower_rank() {
    let bands = [
        (0, 0.5),
        (400, 0.5),
        (500, 0.5),
        (650, 0.59),
        (800, 0.74),
        (910, 1.0),
        (955, 1.1),
        (1000, 1.3),
        (1350, 1.65),
        (1700, 2.0),
        (5000, 2.0),
    ];
    let formulas = bands.map(|(power, _)| format!("gap_multiplier({power}, 1000)"));
    let mut cases: Vec<(&str, f64)> =
        formulas.iter().map(String::as_str).zip(bands.map(|(_, it)| it)).collect();
    cases.extend([
        (r#"damage_multiplier(650, 1000, ranks["Elite I"], ranks["Elite I"], false)"#, 0.59),
        (r#"damage_multiplier(650, 1000, ranks["Expert I"], ranks["Elite I"], false)"#, 1.0),
        (r#"damage_multiplier(650, 1000, ranks["Expert I"], ranks["Elite I"], true)"#, 0.59),
    ]);
    gives(&sample(), &[], &cases);
}
