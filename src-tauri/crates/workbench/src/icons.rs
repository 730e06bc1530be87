//! The pictures that rows name as their icons.

use std::io::Read;
use std::path::Path;

use crate::api::Failure;
use crate::projects::file_failure;
use crate::{Answer, Workbench, export, resolved};

const LARGEST: u64 = 4 << 20;
const MEDIA_TYPES: [(&str, &str); 7] = [
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("webp", "image/webp"),
    ("gif", "image/gif"),
    ("bmp", "image/bmp"),
    ("svg", "image/svg+xml"),
];
/// A game's data often names its pictures from the game's root, which is above the project.
const FOLDERS_SEARCHED: usize = 4;

impl Workbench {
    /// The picture's media type and bytes.
    pub fn icon(&self, source: &str) -> Answer<(&'static str, Vec<u8>)> {
        let source = source.trim_start_matches("res://").replace('\\', "/");
        let ending = Path::new(&source).extension().unwrap_or_default();
        let media_type = MEDIA_TYPES.iter().find(|it| ending.eq_ignore_ascii_case(it.0));
        let Some((_, media_type)) = media_type.filter(|_| !export::is_remote(&source)) else {
            return Err(Failure::invalid(
                "An icon is a PNG, JPEG, WebP, GIF, BMP or SVG file on this computer.",
            ));
        };
        let project = self.project_path()?;
        let mut paths = project.ancestors().skip(1).take(FOLDERS_SEARCHED).map(|it| it.join(&source));
        let path = paths
            .find(|it| it.is_file())
            .ok_or_else(|| Failure::invalid(format!("There is no file {source}.")))?;
        let mut bytes = Vec::new();
        let read = std::fs::File::open(&path).and_then(|it| it.take(LARGEST + 1).read_to_end(&mut bytes));
        match read.map_err(|error| file_failure(&path, &error))? as u64 {
            ..=LARGEST => Ok((media_type, bytes)),
            _ => Err(Failure::invalid("An icon can have at most 4 MB.")),
        }
    }

    /// What a cell holds for a chosen file. One near the project is told from there, so that it suits a colleague too.
    pub(crate) fn icon_path(&self, path: String) -> Answer<String> {
        let project = self.project_path()?;
        let spelled =
            export::spell(project.parent().unwrap_or(&project), &resolved(path.as_ref()).to_string_lossy());
        self.icon(&spelled).map(|_| spelled)
    }
}
