use prumo_present::report::GroupLayout::{Stack, Wrap};
use prumo_present::report::{
    Action, Block, Button, Effect, Options, PictureBlock, Report, TextStyle, Tile, TileLook, Widget,
    WidgetKind, choices, plots,
};
use prumo_present::{Answer, Failure};
use prumo_sim::{Argument, Host};

use super::results::ProgramResults;
use crate::template::{Questions, Template, question};
use crate::{Edit, RunContext, Tab, Views};

pub(super) const TEMPLATE: Template = Template {
    noun: "program",
    menu_label: "Pro&gram…",
    help: "Your own simulator, in any language",
    name: "game",
    ask: |_, options| {
        let note = "It starts in the project's folder, reads a line of JSON with the tables and some seeds, and prints a line with \
            a result for each seed. Nothing is started until you allow it.";
        let can_create = !command(options).value.trim().is_empty();
        Ok(Questions {
            lines: vec![question(command(options))],
            note: Some(TextStyle::Hint.of(note)),
            can_create,
        })
    },
    fill: |editor, options| {
        Ok(editor.draft.set(editor.scenario, "command", command(options).value.trim())?)
    },
};

pub(super) static VIEWS: Views = Views {
    tabs: &[Tab { key: "results", label: "Results", sections: &["program"], layout }],
    reports: &[("results", results)],
    actions: &[
        // What is allowed is the command that was shown, whatever the project holds by now.
        ("allow", |context, options| {
            on_host(context, |host| options.get("shown").into_iter().for_each(|it| host.allow(it)))
        }),
        ("again", |context, _| on_host(context, Host::forget_runs)),
    ],
};

fn command(options: &Options) -> Widget {
    let kind = WidgetKind::Text { placeholder: "python3 sim.py".to_owned() };
    Widget::new(kind, "command", "Command", Vec::new()).at(Some("python3 sim.py")).read(options)
}

fn on_host(context: &RunContext<'_>, act: impl FnOnce(&Host)) -> Answer<Edit> {
    act(context.simulator.host.as_ref().ok_or_else(Failure::outdated)?);
    Ok(Edit { label: String::new(), values: Vec::new() })
}

fn button(label: &str, key: &str, done: &str) -> Button {
    Button::new(label, Action::of(Effect::Run { key: key.to_owned(), done: done.to_owned() }))
}

fn layout(context: &RunContext<'_>, _: &Options) -> Answer<Vec<Block>> {
    let command = context.setup(&context.own())?.text("command");
    let top = match context
        .simulator
        .host
        .as_ref()
        .filter(|it| !it.allows(&command) && !command.trim().is_empty())
    {
        None => {
            Block::report("results", vec![button("Run again", "again", "The program starts anew.").into()])
        }
        Some(host) => {
            let mut allow =
                button("Allow this command", "allow", "Allowed, in this project on this computer.");
            allow.action = allow.action.and_choosing("shown", &command);
            Stack.of([
                TextStyle::Banner.of("Not run. This scenario starts a program, which can do all that you can on this computer. Allow it only if you trust it."),
                TextStyle::Soft.of(format!("In {}, it would run:", host.folder.display())),
                TextStyle::Code.of(command.replace(|it: char| it.is_control() || matches!(it, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'), "\u{fffd}")),
                Wrap.of([allow.into()]),
            ])
        }
    };
    Ok(vec![top, Block::settings("program")])
}

fn results(context: &RunContext<'_>, options: &Options) -> Answer<Report> {
    let (tiles, words) = (context.run(&context.own())?, context.words);
    let results = &*tiles.results::<ProgramResults>()?;
    let mean = |field: &super::results::Field| {
        // A setting would answer to its name.
        let is_hidden = context.scenario.engine().setting(&field.name).is_some()
            || context.scenario.engine().metric(&field.name).is_some();
        let tile = if is_hidden {
            tiles.tile("mean_of", &[Argument::Name(field.name.to_string())])
        } else {
            tiles.tile(&field.name, &[])
        };
        let unit = if field.is_number { "" } else { "%" };
        let interval_text = tile.interval.map(|it| it.text(words, unit)).unwrap_or_default();
        let Tile { label, title, unit, text, .. } = Tile::new(words, &field.name, unit, tile.value.clone());
        Tile { label, title, unit, text, interval_text, ..tile }
    };
    let mut blocks = Vec::from_iter(results.warning().map(|it| TextStyle::Banner.of(it)));
    blocks.push(TileLook::Cards.of(results.fields.iter().map(mean)));
    let runs = words.counted(prumo_sim::Results::runs(results) as f64, "run");
    blocks.push(TextStyle::Hint.of(format!("Means of {runs}, each with its 95% interval.")));
    let numbers: Vec<_> = results.fields.iter().filter(|it| it.is_number).collect();
    let picker =
        Widget::picker("field", "Field shown", choices(numbers.iter().map(|it| (&it.name, &it.name))))
            .read(options);
    if let Some(field) = numbers.get(picker.index()) {
        let share = |(value, runs): (f64, u64)| (value, runs as f64 / field.values.count() as f64);
        let shares: Vec<_> = field.values.values().into_iter().map(share).collect();
        let picture = plots::distribution(words, &field.name, [&field.name, "Share of runs"], &shares);
        blocks.push(PictureBlock::of(picture).under([picker.into()]).into());
    }
    Ok(Report { blocks, ..Report::default() })
}
