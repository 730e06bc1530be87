//! Names the levels, gear and points of a journey that change nothing, and what no player ever did.

use std::any::Any;
use std::collections::HashSet;

use prumo_formula::{name, number_text};
use prumo_model::engine::MAPPING_INPUTS;
use prumo_sim::{Outcome, Results};
use prumo_words::{counted, listed};

use super::declaration::role;
use super::game::Game;
use super::player::Interest;
use super::rules::TAKE_CURRENCIES;
use super::{Games, JourneyResults};
use crate::population::{Mark, Persona, personas};
use crate::wiring::{Finding, Part, Wiring, changes_with_level, kind};

/// Of offers or zones with the same reason, so many are named.
const NAMED: usize = 4;

pub(super) fn outputs(wiring: &Wiring<'_>, rule: &str) -> Vec<String> {
    if rule == "skilled" {
        let stats = wiring.reach.members().filter(|it| kind("unit").may_be(it.0)).map(|it| it.1);
        let mut stats: Vec<String> = stats.map(str::to_owned).collect();
        stats.sort();
        let roles = kind("unit").inputs.iter().filter_map(|it| it.role).flat_map(|it| it.names);
        return roles.map(|it| (*it).to_owned()).chain(stats).collect();
    }
    let currencies = wiring.parts_of("currency").filter(|_| TAKE_CURRENCIES.contains(&rule));
    currencies.flat_map(|it| it.table.rows()).map(|it| it.key.to_string()).collect()
}

pub(super) fn check(wiring: &Wiring<'_>, results: &dyn Results) -> Outcome<Vec<Finding>> {
    let Some(results) = (results as &dyn Any).downcast_ref::<JourneyResults>() else { return Ok(Vec::new()) };
    let games = Games::read(wiring.setup)?;
    let game = &games.by_persona[0];
    let mut found = if game.enemies.is_empty() { Vec::new() } else { idle_growth(wiring, game)? };
    found.extend(ties(wiring, game)?);
    found.extend(blanks(wiring, game));
    found.extend(dropped_zones(wiring));
    found.extend(not_bought(wiring, game, results));
    found.extend(not_entered(wiring, game, results));
    found.extend(other_personas(wiring)?);
    Ok(found)
}

fn idle_growth(wiring: &Wiring<'_>, game: &Game<'_>) -> Outcome<Vec<Finding>> {
    let Some(heroes) = game.recruits.first().and_then(|it| game.project.table_at(it.row.table)) else {
        return Ok(Vec::new());
    };
    let levels = [game.first_level as f64, game.last_level as f64];
    let changes = game
        .recruits
        .iter()
        .map(|it| changes_with_level(wiring, it.row, levels))
        .collect::<Outcome<Vec<_>>>()?;
    let reads = |input: usize| {
        let mut mappings = wiring.parts_of("hero").filter_map(|it| wiring.mapping(it.table));
        mappings.any(|it| it.reads_parameter(input))
            || wiring.reach.reads_member(MAPPING_INPUTS[input], &|it| it == "player")
    };
    let mut gear = game.goods.iter().filter(|it| it.slot.is_some()).map(|it| &game.mapped[it.row_index]);
    let has_triggers = |it: &prumo_sim::MappedRow| {
        it.name_for(game.project, &crate::combat::declaration::TRIGGERS).is_some()
    };
    let is_gear_idle = gear.clone().next().is_some() && !reads(1) && !gear.any(has_triggers);
    let reads_gear =
        wiring.parts_of("hero").filter_map(|it| wiring.mapping(it.table)).any(|it| it.reads_parameter(1));
    let idle = [
        (
            reads_gear && game.slots.is_empty(),
            "The heroes' stats count gear, but they start with none, and no shop or drop gives any.",
        ),
        (
            levels[0] < levels[1] && !changes.contains(&true),
            "Levels change no stat of the heroes. Under Set-up, connect what each level adds.",
        ),
        (
            is_gear_idle,
            "Gear is worn, but changes no stat of the heroes. Under Set-up, connect the items' stats.",
        ),
        (
            !game.talents.is_empty() && !reads(2),
            "Points are spent, but change no stat: the heroes' mapping does not read points.",
        ),
    ];
    let place = wiring
        .project
        .place(wiring.scenario().id)
        .unwrap_or_else(|| wiring.place_of(&prumo_model::Scenario::mapping_field(heroes.id)));
    let mut found: Vec<Finding> =
        idle.into_iter().filter(|it| it.0).map(|it| Finding::warning(place.clone(), it.1)).collect();
    // Without a slot it is a material, which only a rule can make use of.
    for part in wiring
        .parts_of("item")
        .filter(|it| game.slots.is_empty() && !wiring.parts.has(it.table, role::SLOT.names))
    {
        let links = wiring.links(part);
        let has_stats = links.iter().any(|it| it.input.role.is_none() && it.column().is_some());
        let is_unit = wiring.units().any(|it| it.table.id == part.table.id);
        let message = "Its rows have no slot, so nobody wears them. Connect one under Set-up.";
        found.extend(
            game.project
                .place(part.table.id)
                .filter(|_| has_stats && !is_unit)
                .map(|it| Finding::warning(it, message)),
        );
    }
    Ok(found)
}

/// A blank among rows that have an amount is more likely a slip than a 0.
fn blanks(wiring: &Wiring<'_>, game: &Game<'_>) -> Vec<Finding> {
    let reads_xp = wiring.reach.reads_member(role::XP.names[0], &|it| it == "enemy");
    let enemies: Vec<usize> = game.enemies.iter().filter(|_| reads_xp).map(|it| it.row_index).collect();
    let offers: Vec<usize> = game
        .offers
        .iter()
        .filter(|it| {
            it.real_price == 0.0 && (it.costs.is_empty() || !game.has(it.row_index, &role::INGREDIENTS))
        })
        .map(|it| it.row_index)
        .collect();
    let mut found = Vec::new();
    for (rows, role, meaning) in [
        (enemies, &role::XP, "this enemy gives no XP"),
        (offers, &role::PRICE, "players get this for nothing"),
    ] {
        let (filled, blank): (Vec<_>, Vec<_>) = rows
            .iter()
            .map(|it| &game.mapped[*it])
            .partition(|it| !matches!(it.role(game.project, role), Ok(None)));
        let tables: HashSet<_> = filled.iter().map(|it| it.row.table).collect();
        let message = format!("It is blank, so {meaning}. If that is meant, type 0.");
        let slips = blank.iter().filter(|it| tables.contains(&it.row.table));
        found.extend(slips.map(|it| Finding::warning(wiring.place_in(it.row, role.names), &message)));
    }
    found
}

fn dropped_zones(wiring: &Wiring<'_>) -> Option<Finding> {
    let is_dropped = |zones: &Part<'_>| {
        wiring.parts.iter().any(|it| it.table.id == zones.table.id && it.kind.name != zones.kind.name)
    };
    let place = wiring.project.place(wiring.parts_of("zone").find(is_dropped)?.table.id)?;
    Some(Finding::warning(
        place,
        "These zones are also taken for items, drops or enemies. See what is connected to them under Set-up.",
    ))
}

/// Without a rule for its worth, gear goes by its level alone.
fn ties(wiring: &Wiring<'_>, game: &Game<'_>) -> Outcome<Option<Finding>> {
    if wiring.setup.rule("score")?.is_some() {
        return Ok(None);
    }
    let mut gear: Vec<_> = game.goods.iter().filter(|it| it.slot.is_some()).collect();
    gear.sort_by(|a, b| a.slot.cmp(&b.slot).then(a.min_level.total_cmp(&b.min_level)));
    let tie =
        gear.windows(2).find(|pair| (pair[0].slot, pair[0].min_level) == (pair[1].slot, pair[1].min_level));
    Ok(tie.map(|pair| {
        let [first, second] = [pair[0], pair[1]].map(|it| game.label(it.row_index));
        let message = format!(
            "Players cannot tell that {second} is better or worse than {first}: without this rule, gear goes by its level. Connecting the items' stats under Set-up writes it."
        );
        Finding::warning(wiring.place_of("score"), message)
    }))
}

/// One note for all the rows that have the same reason.
fn notes(
    wiring: &Wiring<'_>,
    game: &Game<'_>,
    did_not: &str,
    mut rows: Vec<(usize, String)>,
) -> Vec<Finding> {
    rows.sort_by(|a, b| a.1.cmp(&b.1));
    let note = |alike: &[(usize, String)]| {
        let names: Vec<String> = alike.iter().map(|it| game.label(it.0)).collect();
        let message = format!("{did_not} {}: {}.", listed(&names, NAMED), alike[0].1);
        Finding::note(wiring.place_in(game.mapped[alike[0].0].row, &[]), message)
    };
    rows.chunk_by(|a, b| a.1 == b.1).map(note).collect()
}

fn above(results: &JourneyResults) -> String {
    format!("no player got past level {}", number_text(results.final_level.percentile(1.0)))
}

fn not_bought(wiring: &Wiring<'_>, game: &Game<'_>, results: &JourneyResults) -> Vec<Finding> {
    let reason = |(offer, interest): (&super::offers::Offer, &Interest)| {
        let why = match interest {
            Interest::Bought => return None,
            Interest::NotOnSale => above(results),
            Interest::TooDear if offer.real_price > 0.0 && !results.cohort.may_pay => {
                "no persona has a budget of real money".to_owned()
            }
            Interest::TooDear => {
                match offer.costs.iter().find(|it| results.stocks[it.0].earned.mean() == 0.0) {
                    Some((good, _)) => format!("nothing gives {}", results.stocks[*good].label),
                    None => "they never had enough to pay".to_owned(),
                }
            }
            Interest::NoBetter => {
                "when they could pay, what they wore was worth as much, or they could not wear it".to_owned()
            }
            Interest::Unwanted => "the rule “Wants to buy” held them back".to_owned(),
        };
        Some((offer.row_index, why))
    };
    let rows = game.offers.iter().zip(&results.interest).filter_map(reason).collect();
    notes(
        wiring,
        game,
        &format!("None of {} bought", counted(results.cohort.players as usize, "player")),
        rows,
    )
}

fn not_entered(wiring: &Wiring<'_>, game: &Game<'_>, results: &JourneyResults) -> Vec<Finding> {
    let (zones, highest) =
        (game.zones.iter().zip(&results.gates).zip(&results.entered), results.final_level.percentile(1.0));
    let reason = |((zone, gate), _): ((&super::zones::Zone, &Mark), &bool)| {
        let why = match () {
            () if zone.min_level > highest => above(results),
            () if gate.arrival.hours.count() == 0 => "the gate never opened".to_owned(),
            () if zone.min_level >= game.last_level as f64 => {
                "the journey ends at the level that opens it".to_owned()
            }
            () if wiring.setup.rule("appeal").is_ok_and(|it| it.is_some()) => {
                "another zone always had more appeal".to_owned()
            }
            () => "a zone that is listed later was always open, and players take the last".to_owned(),
        };
        (zone.row_index, why)
    };
    let rows = zones.filter(|it| !it.1).map(reason).collect();
    notes(
        wiring,
        game,
        &format!("None of {} entered", counted(results.cohort.players as usize, "player")),
        rows,
    )
}

/// A target that names no persona reads the journey's own, whatever the target is called.
fn other_personas(wiring: &Wiring<'_>) -> Outcome<Vec<Finding>> {
    let (project, id) = (wiring.project, wiring.scenario().id);
    let personas = personas(project, id)?;
    let Some(own) = personas.iter().find(|it| it.is_default) else { return Ok(Vec::new()) };
    let table = project.table_at(own.row.table).map(|it| it.id);
    let finding = |target: &prumo_model::Target| {
        let uses = target.formula.uses.as_ref()?;
        let words: Vec<&str> = target.name.split(|it: char| !it.is_alphanumeric()).collect();
        let is_named =
            |it: &Persona| words.iter().any(|word| name::same(word, &it.key) || name::same(word, &it.label));
        let is_plain = uses.contains_key(&id)
            && table.is_none_or(|it| !uses.contains_key(&it))
            && !target.formula.text.contains(".of(");
        let named = personas.iter().find(|it| is_named(it)).filter(|_| is_plain && !is_named(own))?;
        let path = wiring.place_in(named.row, &[]).label;
        let message = format!(
            "It is named for {}, but measures {}, the journey's own persona. Put .of({path}) after the journey's name.",
            named.label, own.label
        );
        Some(Finding::warning(project.place(target.id)?, message))
    };
    Ok(project.targets().filter_map(finding).collect())
}
