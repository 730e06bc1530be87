//! The one way in which a picture is drawn for the window, and the one in which it is saved.

use std::path::Path;
use std::sync::Arc;

use prumo_chart::{Canvas, PictureFormat};
use prumo_model::DecimalMark;
use prumo_present::{DrawnPicture, Failure, PictureSpec};
use serde::Deserialize;
use ts_rs::TS;

use crate::{Answer, Workbench};

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum PictureSource {
    /// One that came in an answer.
    Kept { id: u32 },
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct Draw {
    pub source: PictureSource,
    pub canvas: Canvas,
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct SavePicture {
    pub source: PictureSource,
    pub canvas: Canvas,
    /// Ends in `.svg` or `.png`.
    pub path: String,
}

impl Workbench {
    fn picture(&self, source: PictureSource) -> Answer<Arc<PictureSpec>> {
        match source {
            PictureSource::Kept { id } => PictureSpec::kept(id),
        }
    }

    pub(crate) fn draw(&self, Draw { source, canvas }: Draw) -> Answer<DrawnPicture> {
        self.picture(source)?.draw(canvas, self.words())
    }

    pub(crate) fn save_picture(&self, SavePicture { source, canvas, path }: SavePicture) -> Answer<()> {
        self.save_plot(&*self.picture(source)?.plot, canvas, &path)
    }

    /// The path's ending says in which format.
    pub(crate) fn save_plot(&self, chart: &dyn prumo_chart::Plot, canvas: Canvas, path: &str) -> Answer<()> {
        let path = Path::new(path);
        let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => PictureFormat::Svg,
            Some("png") => PictureFormat::Png,
            _ => return Err(Failure::invalid("The name must end in .svg or .png.").within(path.display())),
        };
        let picture = prumo_chart::picture(chart, canvas, self.decimal_mark() == DecimalMark::Comma, format);
        self.write_file(path, &picture.map_err(Failure::invalid)?)
    }
}
