//! Places in the picture, in fractional CSS pixels from its top left corner.

pub type Pixel = (f64, f64);

#[derive(Clone, Copy, Debug)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn new((left, top): Pixel, width: f64, height: f64) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub fn middle(self) -> Pixel {
        (self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }
}

/// The centre of the pixel at `position`, where a one-pixel line is sharp.
pub fn crisp(position: f64) -> f64 {
    position.round() + 0.5
}
