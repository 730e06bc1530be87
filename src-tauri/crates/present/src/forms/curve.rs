//! A curve's form, which holds only the settings that its shape and its pacing use.

use prumo_model::Curve;
use prumo_model::curve::settings::{Group, Scale, Setting};
use prumo_model::curve::{EXPRESSION, POINTS, RateMode, presets, profiles, settings};

use super::{Fields, described, or_none, section, sliders};
use crate::{Choice, Control, Field, Section};

pub(super) fn sections(fields: &Fields<'_>, curve: &Curve) -> Vec<Section> {
    let named = |names: &[&str]| -> Vec<Field> {
        names
            .iter()
            .filter_map(|name| settings::find(name))
            .map(|setting| number(fields, curve, setting))
            .collect()
    };
    let cumulative = fields.field("cumulative", "Values are running totals", Control::Toggle);
    let cumulative =
        cumulative.help("As in most published tables: the XP to reach a level, not to leave it.");
    let mut sections = vec![
        section("shape", "Shape", shape(fields, curve)),
        section(
            "levels",
            "Levels",
            named(&["start_level", "end_level", "decimals", "clamp_min", "clamp_max"]),
        ),
        section("pacing", "Pacing", pacing(fields, curve)),
        section("baseline", "Baseline", [baseline(fields, curve)]),
        section(
            "about",
            "About",
            [fields.text("name", "Name"), fields.text("label", "Title"), fields.note()],
        ),
        section(
            "advanced",
            "Advanced",
            [cumulative].into_iter().chain(named(&["xp_cap_per_session", "xp_cap_per_day"])),
        ),
    ];
    if let Some(fault) = curve.fault() {
        let mut all = sections.iter_mut().flat_map(|section| &mut section.fields);
        if let Some(field) = all.find(|field| field.key == fault.setting) {
            field.error = Some(fault.cause.replacen(fault.setting, "This", 1));
        }
    }
    sections
}

fn number(fields: &Fields<'_>, curve: &Curve, setting: &Setting) -> Field {
    let value = curve.number(setting.name);
    let (start, end) = (f64::from(curve.start_level), f64::from(curve.end_level));
    let slider = value.and_then(|value| match setting.scale {
        Scale::Amount if setting.name == "offset" => sliders::around(value, curve.base, true),
        Scale::Amount => sliders::around(value, 0.0, false),
        Scale::Between(min, max, step) => sliders::between(min, max, Some(step), value),
        Scale::Share => sliders::between(0.0, 1.0, Some(0.01), value),
        Scale::Level => sliders::between(start.max(1.0), end, Some(1.0), value),
        Scale::Whole | Scale::Bound => None,
    });
    let empty = match setting.name {
        "clamp_min" | "clamp_max" | "xp_cap_per_session" | "xp_cap_per_day" => Some("No limit"),
        _ => Curve::default().number(setting.name).is_none().then_some("Not set"),
    };
    fields.number(setting.name, setting.label, slider, empty).help(setting.help)
}

fn shape(fields: &Fields<'_>, curve: &Curve) -> Vec<Field> {
    let shapes = presets::ALL.iter().map(|it| (it.name, it.label, it.help)).chain([
        (EXPRESSION, "Formula", "Your own formula over level."),
        (POINTS, "Typed in", "Values that you type or paste, with straight lines between them."),
    ]);
    let genres = profiles::ALL.iter().map(|it| (it.name, it.label, it.help));
    let mut shape = vec![
        fields.choice("preset", "Preset", described(shapes)),
        fields
            .choice("profile", "Profile", or_none("None", described(genres)))
            .help("Sets the shape, levels and pacing for a genre."),
    ];
    let mut parameters: Vec<&Setting> = Vec::new();
    if let Some(preset) = presets::find(&curve.preset) {
        parameters.extend(preset.parameters.iter().filter_map(|name| settings::find(name)));
    } else if curve.preset == EXPRESSION {
        let error = fields.error().filter(|_| curve.fault().is_none());
        shape.push(
            fields
                .formula("expression", "Formula")
                .help("Reads level, and parameters such as base and growth.")
                .error(error),
        );
        parameters.extend(read_by_expression(fields, curve));
    }
    shape.extend(parameters.into_iter().map(|setting| number(fields, curve, setting)));
    for (name, value) in curve.params.iter().filter(|_| curve.preset == EXPRESSION) {
        shape.push(fields.number(&format!("params.{name}"), name, sliders::around(*value, 0.0, false), None));
    }
    shape
}

fn read_by_expression(fields: &Fields<'_>, curve: &Curve) -> Vec<&'static Setting> {
    let text = curve.expression.as_ref().map_or("", |formula| &formula.text);
    let words = prumo_formula::highlight(text)
        .into_iter()
        .filter_map(|(span, _)| Some((span, text.get(span.range())?)));
    let mentions = fields.project.compile(Some(curve.id), text).mentions;
    let is_elsewhere = |span| mentions.iter().any(|it| it.span == span);
    let read: Vec<&Setting> =
        words.filter(|(span, _)| !is_elsewhere(*span)).filter_map(|(_, word)| settings::find(word)).collect();
    settings::ALL
        .iter()
        .filter(|it| it.group == Group::Shape && read.iter().any(|read| read.name == it.name))
        .collect()
}

fn pacing(fields: &Fields<'_>, curve: &Curve) -> Vec<Field> {
    let modes = [
        (RateMode::Fixed.name(), "Fixed", "The same at every level."),
        (RateMode::ByLevelRange.name(), "By level range", "Levels in no range use the XP per minute."),
        (RateMode::Formula.name(), "By a formula", "A formula over level."),
    ];
    let mut pacing = vec![fields.choice("rate_mode", "XP rate", described(modes))];
    match curve.rate_mode {
        RateMode::Fixed => {}
        RateMode::ByLevelRange => pacing.push(fields.field("rate_ranges", "Ranges", Control::RateRanges)),
        RateMode::Formula => {
            pacing.push(fields.formula("rate_formula", "Rate formula").help("XP per minute at a level."))
        }
    }
    let applies = |setting: &&Setting| match setting.name {
        "xp_cap_per_session" | "xp_cap_per_day" => false,
        "xp_per_minute" => curve.reads_xp_per_minute(),
        "loss_share" => curve.win_rate != 1.0 || curve.loss_share != 0.0,
        _ => setting.group == Group::Pacing,
    };
    pacing.extend(settings::ALL.iter().filter(applies).map(|setting| number(fields, curve, setting)));
    pacing.push(personas(fields, curve));
    pacing
}

/// Its help says how the table was read.
fn personas(fields: &Fields<'_>, curve: &Curve) -> Field {
    let tables = fields
        .project
        .tables()
        .filter(|it| it.parent_column.is_none())
        .map(|it| Choice::new(it.id, &it.name));
    let read = prumo_analysis::curve_personas(fields.project, curve);
    let plays = read
        .iter()
        .flatten()
        .map(|it| format!("{} {}", it.key, prumo_words::rounded_text(it.minutes_per_day, 3)));
    let help = match plays.collect::<Vec<_>>().as_slice() {
        [] => "A table of kinds of player. The charts of time get a line for each.".to_owned(),
        all => format!("Minutes in an average day: {}.", prumo_words::listed(all, 6)),
    };
    fields
        .choice("persona_table", "Personas", or_none("None", tables))
        .help(&help)
        .error(read.err().map(|it| it.cause()))
}

fn baseline(fields: &Fields<'_>, curve: &Curve) -> Field {
    let others =
        fields.project.curves().filter(|it| it.id != curve.id).map(|it| Choice::new(it.id, &it.name));
    let kept = fields.project.snapshots().rev();
    let kept = kept.map(|it| Choice::new(it.id, &it.name).help("This curve in that snapshot"));
    let own = if curve.baseline_points.is_empty() { "None" } else { "Kept values" };
    fields
        .choice("baseline", "Compare with", or_none(own, kept.chain(others)))
        .help("Drawn behind the curve, with the difference at each level.")
}
