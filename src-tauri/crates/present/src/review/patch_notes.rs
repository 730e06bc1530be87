//! The changes that players would notice, in Markdown.

use prumo_merge::{ChangeKind, TypedChange, changes};
use prumo_model::Kind;
use prumo_model::curve::settings;
use prumo_model::curve::settings::Group;

use super::Versions;
use super::typed::{Sides, phrase};

/// They describe a thing, or say how the window shows it.
const UNSEEN_FIELDS: [&str; 12] = [
    "note", "label", "unit", "min", "max", "pinned", "baseline", "source", "original", "document", "folder",
    "icons",
];

/// How fast players are taken to earn XP.
fn is_pacing(field: &str) -> bool {
    field.starts_with("rate_") || settings::find(field).is_some_and(|it| it.group == Group::Pacing)
}

fn is_in_the_game(sides: &Sides<'_>, change: &TypedChange) -> bool {
    let field = change.field.as_deref().unwrap_or_default();
    let is_unseen = UNSEEN_FIELDS.contains(&field)
        || field.starts_with("baseline_points.")
        || (change.of == Kind::Curve && is_pacing(field))
        || (change.of == Kind::Column && matches!(field, "decimals" | "default"));
    // A key is seen only where nothing else names the row.
    let is_shown_key = || {
        let row = change.new_id.and_then(|id| sides.new.find_row(id));
        row.is_some_and(|(table, row)| table.display_name(row).is_none())
    };
    matches!(change.of, Kind::Constant | Kind::Table | Kind::Column | Kind::Row | Kind::Curve | Kind::Rule)
        && !is_unseen
        && !sides.is_observed(change)
        && !sides.home(change).is_assumption(change.place.thing)
        && match change.kind {
            ChangeKind::Moved => false,
            ChangeKind::Renamed => is_shown_key(),
            ChangeKind::Changed => sides.value(change, false) != sides.value(change, true),
            ChangeKind::Added | ChangeKind::Removed => true,
        }
}

/// Text stays text, on one line.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        escaped.extend(r"\`*_[]<>|~&#".contains(character).then_some('\\'));
        escaped.push(if character.is_control() { ' ' } else { character });
    }
    escaped
}

pub fn patch_notes(sides: Sides<'_>, versions: &Versions, old_name: &str) -> String {
    let sides = Sides { is_for_players: true, ..sides };
    let changes = changes(sides.old, sides.new);
    let changes: Vec<_> = changes.iter().filter(|it| is_in_the_game(&sides, it)).collect();
    let mut notes = format!("# Changes since {}\n", escaped(old_name));
    for group in sides.groups(&changes, usize::MAX) {
        notes += &format!("\n## {}\n\n", escaped(&group.title));
        for lines in group.changes.chunk_by(|a, b| a.subject == b.subject && !a.subject.is_empty()) {
            let phrases = escaped(&lines.iter().map(phrase).collect::<Vec<_>>().join(", "));
            notes += &match lines[0].subject.as_str() {
                "" => format!("- {phrases}\n"),
                subject => format!("- **{}**: {phrases}\n", escaped(subject)),
            };
        }
    }
    let curves = sides.curves(versions).into_iter().map(|it| (it.title, it.finding.unwrap_or_default()));
    let results: Vec<_> =
        curves.chain(sides.followed().into_iter().map(|it| (it.title, it.finding))).collect();
    notes += match (changes.is_empty(), results.is_empty()) {
        (true, true) => "\nNothing in the game changed.\n",
        (_, true) => "",
        (_, false) => "\n## As a result\n\n",
    };
    notes.extend(
        results.iter().map(|(title, finding)| format!("- **{}**. {}\n", escaped(title), escaped(finding))),
    );
    notes
}
