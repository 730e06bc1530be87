//! The colours of each theme.

use plotters::style::RGBColor;

use crate::{MarkerTone, Theme};

pub type Color = RGBColor;

pub struct Palette {
    pub page: Color,
    pub text: Color,
    pub muted: Color,
    pub grid: Color,
    pub axis: Color,
    pub baseline: Color,
    met: Color,
    missed: Color,
    /// After Okabe and Ito, whose hues stay apart under the common kinds of colour blindness.
    series: [u32; 7],
}

const LIGHT: Palette = Palette {
    page: rgb(0xffffff),
    text: rgb(0x24262d),
    muted: rgb(0x6b707c),
    grid: rgb(0xedeef2),
    axis: rgb(0xcfd2da),
    baseline: rgb(0x8f94a0),
    met: rgb(0x12805c),
    missed: rgb(0xcf3f2e),
    series: [0x4f5bd5, 0xd98a00, 0x009e73, 0xcc79a7, 0x3fa7dc, 0xb04a00, 0x3d424d],
};

const DARK: Palette = Palette {
    page: rgb(0x16171b),
    text: rgb(0xe4e5ea),
    muted: rgb(0x9297a3),
    grid: rgb(0x25272e),
    axis: rgb(0x40434d),
    baseline: rgb(0x7b808c),
    met: rgb(0x4cc79a),
    missed: rgb(0xf47f6e),
    series: [0x818cf8, 0xf0b03c, 0x2fbf96, 0xe79bc4, 0x8fd8f8, 0xe06c2b, 0xd5d8e0],
};

impl Palette {
    pub fn of(theme: Theme) -> &'static Self {
        match theme {
            Theme::Light => &LIGHT,
            Theme::Dark => &DARK,
        }
    }

    pub fn series(&self, index: usize) -> Color {
        rgb(self.series[index % self.series.len()])
    }

    /// The text's colour or the page's, whichever stands out more.
    pub(crate) fn ink_on(&self, fill: Color) -> Color {
        let light = |RGBColor(red, green, blue)| {
            0.3 * f64::from(red) + 0.59 * f64::from(green) + 0.11 * f64::from(blue)
        };
        let contrast = |ink| (light(ink) - light(fill)).abs();
        if contrast(self.text) >= contrast(self.page) { self.text } else { self.page }
    }

    pub fn tone(&self, tone: MarkerTone) -> Color {
        match tone {
            MarkerTone::Met => self.met,
            MarkerTone::Missed => self.missed,
        }
    }
}

const fn rgb(code: u32) -> Color {
    let [_, red, green, blue] = code.to_be_bytes();
    RGBColor(red, green, blue)
}

/// `share` of `over` on `under`.
pub fn blend(under: Color, over: Color, share: f64) -> Color {
    let mix =
        |under: u8, over: u8| (f64::from(under) * (1.0 - share) + f64::from(over) * share).round() as u8;
    RGBColor(mix(under.0, over.0), mix(under.1, over.1), mix(under.2, over.2))
}

pub fn hex(RGBColor(red, green, blue): Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
