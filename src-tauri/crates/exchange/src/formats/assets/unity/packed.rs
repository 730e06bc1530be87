//! Unity writes a list of whole numbers as their bytes in hexadecimal: `0a00000014000000` is 10, 20.

use crate::formats::assets::tree::Kind;

/// The bytes of an item, if a list of that kind is packed.
pub(super) fn width(item: &Kind) -> Option<usize> {
    match item {
        Kind::Whole(width) | Kind::Enum(_, width) => Some(*width),
        Kind::Boolean => Some(1),
        Kind::Unknown | Kind::Number => Some(4),
        _ => None,
    }
}

pub(in crate::formats::assets) fn unpack(text: &str, item: &Kind) -> Option<Vec<i64>> {
    let width = width(item)
        .filter(|it| text.len().is_multiple_of(2 * it) && text.bytes().all(|it| it.is_ascii_hexdigit()))?;
    let number = |digits: &[u8]| {
        let bytes = u64::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()?.swap_bytes();
        // The shift spreads the sign, which a single byte does not have.
        Some(if width == 1 { (bytes >> 56) as i64 } else { bytes as i64 >> (64 - 8 * width) })
    };
    text.as_bytes().chunks(2 * width).map(number).collect()
}

/// Without a script to tell: small numbers, in digits that Unity would not write for a single one.
pub(in crate::formats::assets) fn looks_packed(text: &str) -> bool {
    let is_number = text.len() == 8 && !text.starts_with('0') && text.bytes().all(|it| it.is_ascii_digit());
    let is_small = |it: &i64| it.abs() < 1 << 24;
    !is_number && unpack(text, &Kind::Unknown).is_some_and(|it| !it.is_empty() && it.iter().all(is_small))
}

/// `None` if the number does not fit.
pub(super) fn pack(number: f64, width: usize) -> Option<String> {
    let bytes = &(number as i64).to_le_bytes()[..width];
    let text: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    (*unpack(&text, &Kind::Whole(width))?.first()? as f64 == number).then_some(text)
}
