//! The `program` engine: the studio's own simulator, which is asked for its runs over JSON lines.

mod declaration;
mod process;
mod results;
mod views;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use prumo_exchange::Request;
use prumo_formula::Stream;
use prumo_sim::{Batches, Control, Host, Outcome, Sample, Setup};

use self::process::{Content, Launch, Lease};
use self::results::ProgramResults;
use crate::wiring::Finding;

/// Runs that are asked for twice, to see whether a seed decides its run.
const REPEATED: u64 = 3;

pub(crate) static ENGINE: crate::Engine = crate::Engine {
    runner: prumo_sim::Runner {
        declaration: &declaration::DECLARATION,
        check: |setup| words(setup, "command").map(drop),
        run,
        is_usual: |_, _, _| false,
        outside: Some(stamp),
    },
    views: &views::VIEWS,
    template: views::TEMPLATE,
    wiring: crate::wiring::Hooks {
        parts: |_| {},
        outputs: |_, _| Vec::new(),
        unsigned: &[],
        check: |wiring, results| {
            let results = (results as &dyn std::any::Any).downcast_ref::<ProgramResults>();
            let warning = results.and_then(ProgramResults::warning);
            Ok(Vec::from_iter(warning.map(|it| Finding::warning(wiring.place_of("command"), it))))
        },
        runs: 8.0,
        forms: &[],
        fixes: &[],
    },
    examples: &[],
    pacing: None,
};

/// Split as a shell would, except that a backslash is itself, as in a path on Windows. No shell runs it.
fn words(setup: &Setup<'_>, setting: &str) -> Outcome<Vec<String>> {
    match shell_words::split(&setup.text(setting).replace('\\', "\\\\")) {
        Ok(words) if words.is_empty() && setting == "command" => {
            Err(setup
                .fault_in(setting, "Give the command that starts the simulator, such as python3 sim.py."))
        }
        Ok(words) => Ok(words),
        Err(_) => Err(setup.fault_in(setting, "A quote is not closed.")),
    }
}

/// It changes with the consent, with Run again, and with any file that the scenario names.
fn stamp(setup: &Setup<'_>, host: &Host) -> u64 {
    let (mut hasher, is_allowed) = (DefaultHasher::new(), host.allows(&setup.text("command")));
    (is_allowed, host.generation()).hash(&mut hasher);
    // Even a look at a stranger's path could reach the network.
    for word in ["command", "watched"]
        .into_iter()
        .filter(|_| is_allowed)
        .flat_map(|it| words(setup, it).unwrap_or_default())
    {
        let file = std::fs::metadata(host.folder.join(word)).ok().filter(std::fs::Metadata::is_file);
        file.map(|it| (it.len(), it.modified().ok())).hash(&mut hasher);
    }
    hasher.finish()
}

fn seed(stream: Stream, run: u64) -> u64 {
    (stream.keyed(run).at(0) * (1u64 << 53) as f64) as u64
}

fn run(setup: &Setup<'_>, control: &Control) -> Outcome<Sample> {
    let (command, words) = (setup.text("command"), words(setup, "command")?);
    let Some(host) = setup.host.filter(|it| it.allows(&command)) else {
        let cause =
            format!("Not run. It would start {command}. Allow that on its page, or add --allow-programs.");
        return Err(setup.fault(cause));
    };
    let patience = Duration::from_secs_f64(setup.number("answer_seconds")?);
    let launch = Launch { host, words, stamp: stamp(setup, host), patience };
    let exported = prumo_exchange::export(setup.project, &Request { format: "json", ..Request::default() });
    let json = exported.map_err(|error| setup.fault(error))?.files.into_iter().flat_map(|it| it.bytes);
    let content = Content::of(json, setup.change("input").map(|it| setup.project.json_of(it)));

    let (runs, stream) = (setup.runs()?, setup.stream()?);
    let (size, fault) =
        ((runs / 32).clamp(1, 4096), |cause: String| setup.fault(format!("{command} {cause}")));
    let ask = |lease: &mut Lease<'_>, runs: std::ops::Range<u64>, share: f64| {
        let seeds: Vec<u64> = runs.map(|run| seed(stream, run)).collect();
        lease
            .ask(&content, &seeds, &|| control.reach(share).is_ok())
            .map_err(|it| it.map_or_else(prumo_formula::Error::unsimulated, fault))
    };
    let shares = runs.div_ceil(size);
    let batches: Batches<ProgramResults> = control.tally(
        0..shares,
        1,
        || Ok(launch.lease()),
        |lease, share, batches: &mut Batches<ProgramResults>| {
            let first = share * size;
            let answers = ask(lease, first..runs.min(first + size), share as f64 / shares as f64)?;
            (first..)
                .zip(answers)
                .try_for_each(|(run, answer)| batches.of(run).add(run, answer))
                .map_err(fault)
        },
    )?;
    let mut all = batches.total();
    all.vet().map_err(fault)?;
    let again = ask(&mut launch.lease(), 0..runs.min(REPEATED), 1.0)?;
    let differs = (0..).zip(again).find(|(run, answer)| all.first.get(run).is_some_and(|it| it != answer));
    all.unsteady_seed = differs.map(|it| seed(stream, it.0));
    Ok(Sample::new(setup, all, batches, |_| {}))
}
