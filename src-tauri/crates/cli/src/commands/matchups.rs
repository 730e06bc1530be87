use std::path::PathBuf;

use clap::Args;
use prumo_workbench::script::{Asked, Tiers, tier};
use prumo_workbench::{Answer, Workbench};
use serde_json::{Map, Value, json};

use super::search::{all_of, given};
use crate::arguments::WhatIf;
use crate::{Ending, output};

#[derive(Args)]
pub struct Matchups {
    pub file: PathBuf,
    /// Stored matchups, in place of --of. Other flags replace their settings
    #[arg(conflicts_with_all = ["of", "save"])]
    name: Option<String>,
    /// The table whose rows meet
    #[arg(long, value_name = "TABLE", required_unless_present = "name")]
    of: Option<String>,
    /// The chance that the row a beats the row b
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true, required_unless_present = "name")]
    value: Option<String>,
    /// Only rows for which this holds, with their columns by name
    #[arg(long = "where", value_name = "CONDITION", allow_hyphen_values = true)]
    conditions: Vec<String>,
    /// Store them under this name, for targets to read
    #[arg(long, value_name = "NAME", conflicts_with = "variant")]
    save: Option<String>,
    #[command(flatten)]
    pub what_if: WhatIf,
}

pub fn run(workbench: &Workbench, it: Matchups, as_json: bool) -> Answer<Ending> {
    let fields = given([("table", it.of), ("formula", it.value), ("filter", all_of(&it.conditions))]);
    workbench.matchups_named(
        &Asked { name: it.name, fields, save: it.save, what_if: it.what_if.set },
        |tiers| {
            output::warn_of(&tiers.caveats());
            tiers.side_note().iter().for_each(|it| output::say(&format!("note: {it}")));
            if as_json { output::json(&to_json(tiers)) } else { print(tiers) }
        },
    )?;
    Ok(Ending::Done)
}

fn to_json(tiers: &Tiers<'_>) -> Value {
    let rows = &tiers.played.rows;
    let keys = |places: &[usize]| places.iter().map(|at| json!(rows[*at].key)).collect::<Value>();
    let row = |at: &usize| {
        let it = &rows[*at];
        let against: Map<String, Value> =
            rows.iter().zip(&it.chances).map(|(other, it)| (other.key.clone(), json!(it.value))).collect();
        let [interval, share_interval] =
            [&it.mean, &it.share].map(|it| output::interval_json(tiers.interval(it)));
        json!({
            "key": it.key, "mean": it.mean.value, "interval": interval, "tier": tier(&it.mean),
            "share": it.share.value, "share_interval": share_interval,
            "dominated_by": keys(&it.dominated_by), "counters": keys(&it.counters), "against": against,
        })
    };
    json!({ "rows": tiers.order.iter().map(row).collect::<Value>(), "caveats": tiers.caveats() })
}

fn print(tiers: &Tiers<'_>) -> Answer<()> {
    let row = |at: &usize| {
        let it = &tiers.played.rows[*at];
        let [mean, share] = [&it.mean, &it.share].map(|figure| {
            let interval = tiers
                .interval(figure)
                .map(|it| it.text(prumo_words::Words(prumo_words::DecimalMark::Point), "%"))
                .filter(|it| !it.is_empty());
            prumo_words::plain_amount(figure.value, "%", 3)
                + &interval.map(|it| format!(" ({it})")).unwrap_or_default()
        });
        [
            tiers.names[*at].clone(),
            tier(&it.mean),
            mean,
            share,
            tiers.rivals(&it.counters),
            tiers.rivals(&it.dominated_by),
        ]
    };
    output::table(
        ["Pick", "Tier", "Win rate", "Best play", "Countered by", "Dominated by"],
        tiers.order.iter().map(row),
    )
}
