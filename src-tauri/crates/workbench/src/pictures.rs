//! The one way in which a picture is drawn for the window, and the one in which it is saved.

use std::path::Path;
use std::sync::Arc;

use prumo_chart::{Canvas, PictureFormat};
use prumo_model::DecimalMark;
use prumo_present::charts::spelled_out;
use prumo_present::review::{curve_card_picture, curve_change_picture, playtest_picture};
use prumo_present::show::require;
use prumo_present::{DrawnPicture, Failure, PictureSource, PictureSpec, curves};

use crate::session::ProjectState;
use crate::targets::view_in;
use crate::{Answer, Workbench};

impl Workbench {
    /// `state` is the version that a card or a playtest is of.
    pub(crate) fn picture(&self, state: &ProjectState, source: &PictureSource) -> Answer<Arc<PictureSpec>> {
        let watched = || self.job.watch(&state.project, false);
        let picture = match source {
            PictureSource::Kept { id } => return PictureSpec::kept(*id),
            PictureSource::Chart { id } => return state.table_chart(self.words(), id)?.picture,
            PictureSource::Curve { id, look, what_if } => {
                let project = &self.suppose(what_if)?.project;
                self.with_curve(project, id, |reader, baseline| {
                    curves::picture(project, reader, baseline, *look)
                })
            }
            PictureSource::Card { id } => {
                let project = &watched();
                match project.chart(id.parse()?) {
                    Some(chart) => spelled_out(project, chart),
                    None => self.with_curve(project, id, |reader, baseline| {
                        curve_card_picture(project, reader, baseline)
                    }),
                }
            }
            PictureSource::Playtest { id } => {
                let project = &watched();
                let target = require(id, |id| project.target(id))?;
                playtest_picture(self.words(), project, target, view_in(state, project, target))
            }
            PictureSource::CurveChange { id, plot, versions } => {
                let (old, new) = (self.resolve(&versions.old)?, self.resolve(&versions.new)?);
                curve_change_picture(&self.sides(&old, &new), [&old.name, &new.name], id.parse()?, *plot)
            }
        };
        picture.map(Arc::new)
    }

    pub(crate) fn draw(&self, source: PictureSource, canvas: Canvas) -> Answer<DrawnPicture> {
        self.picture(&*self.state()?, &source)?.draw(canvas, self.words())
    }

    /// The path ends in `.svg` or `.png`; or, for a sweep, in `.csv`.
    pub(crate) fn save_picture(&self, source: PictureSource, canvas: Canvas, path: String) -> Answer<()> {
        self.save_spec(&*self.picture(&*self.state()?, &source)?, canvas, path.as_ref())
    }

    pub(crate) fn save_spec(&self, spec: &PictureSpec, canvas: Canvas, path: &Path) -> Answer<()> {
        if let Some(csv) = &spec.csv
            && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("csv"))
        {
            return self.write_file(path, csv.as_bytes());
        }
        let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => PictureFormat::Svg,
            Some("png") => PictureFormat::Png,
            _ => return Err(Failure::invalid("The name must end in .svg or .png.").within(path.display())),
        };
        let picture =
            prumo_chart::picture(&*spec.plot, canvas, self.decimal_mark() == DecimalMark::Comma, format);
        self.write_file(path, &picture.map_err(Failure::invalid)?)
    }
}
