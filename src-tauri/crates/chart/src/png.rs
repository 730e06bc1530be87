//! A PNG is the saved SVG rendered, so the two cannot differ.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree};

use crate::{ChartError, text};

const DENSITY: u16 = 2;

pub fn render(svg: &str) -> Result<Vec<u8>, ChartError> {
    let mut options = Options::default();
    options.fontdb_mut().load_font_data(text::FONT.to_vec());
    let tree = Tree::from_str(svg, &options).map_err(ChartError::render)?;
    let (size, density) = (tree.size().to_int_size(), u32::from(DENSITY));
    let mut pixels = Pixmap::new(size.width() * density, size.height() * density)
        .ok_or_else(|| ChartError::render("the picture has no size"))?;
    resvg::render(&tree, Transform::from_scale(DENSITY.into(), DENSITY.into()), &mut pixels.as_mut());
    pixels.encode_png().map_err(ChartError::render)
}
