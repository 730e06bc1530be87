//! Measuring and shortening text, by the embedded font so that layout is the same everywhere.

use std::sync::LazyLock;

use ttf_parser::Face;

pub const FONT: &[u8] = include_bytes!("../fonts/Inter-Regular.ttf");
pub const FAMILY: &str = "'Inter Variable', Inter, sans-serif";
pub const SMALL: f64 = 11.0;
pub const NORMAL: f64 = 12.0;

static FACE: LazyLock<Option<Face>> = LazyLock::new(|| Face::parse(FONT, 0).ok());

pub fn width(text: &str, size: f64) -> f64 {
    text.chars().map(ems).sum::<f64>() * size
}

/// A character that the font lacks is most likely an ideograph, which is square.
fn ems(character: char) -> f64 {
    let known = FACE.as_ref().and_then(|face| {
        let advance = face.glyph_hor_advance(face.glyph_index(character)?)?;
        Some(f64::from(advance) / f64::from(face.units_per_em()))
    });
    known.unwrap_or(1.0)
}

/// `text` on one line no wider than `room`, without the characters that XML forbids.
pub fn fit(text: &str, size: f64, room: f64) -> String {
    let forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    let mut line = String::new();
    let mut used = 0.0;
    for character in text.trim().chars().map(|c| if forbidden(c) { ' ' } else { c }) {
        // Characters of no width count for a little, so that the line always ends.
        used += (ems(character) * size).max(1.0);
        if used > room {
            while width(&line, size) + ems('…') * size > room && line.pop().is_some() {}
            return format!("{}…", line.trim_end());
        }
        line.push(character);
    }
    line
}

/// As `fit`, but cut in the middle: names such as `monsters.wolf.hp` differ at their ends.
pub fn fit_name(name: &str, size: f64, room: f64) -> String {
    if width(name, size) <= room {
        return fit(name, size, room);
    }
    let backwards = |text: &str| text.chars().rev().collect::<String>();
    let start = fit(name, size, room * 0.35);
    let end = backwards(&fit(&backwards(name), size, room - width(&start, size) + ems('…') * size));
    start + end.trim_start_matches('…')
}
