//! An export replaces a file unasked only if the user named it, or Prumo wrote it.

use std::io::Read;
use std::path::{Path, PathBuf};

use prumo_store::resolved;

use crate::Answer;
use crate::api::{Failure, FailureCode};
use crate::remembered::Remembered;

const NOTICE_WITHIN: u64 = 512;

/// A file that an export is about to write.
pub(super) struct Output {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// As [`prumo_exchange::ExportedFile::values`].
    pub values: Vec<String>,
    /// The user asked for this very file to be written, whatever is there.
    pub is_asked_for: bool,
}

impl Output {
    pub fn is_there(&self) -> bool {
        self.path.is_file() && start(&self.path, self.bytes.len() as u64 + 1) == self.bytes
    }
}

fn start(path: &Path, length: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    std::fs::File::open(path).and_then(|file| file.take(length).read_to_end(&mut bytes)).ok();
    bytes
}

pub(super) fn has_notice(path: &Path) -> bool {
    path.is_file() && prumo_exchange::has_notice(&start(path, NOTICE_WITHIN))
}

/// `units.json` has `units.cs` or `units.schema.json` beside it.
pub(super) fn is_companion(code: &Path, data: &Path) -> bool {
    let ending = code.extension().unwrap_or_default();
    [data.with_extension(ending), data.with_extension("schema.json")].iter().any(|it| it == code)
}

/// Code says who wrote it. Data has no room to, so the code beside it or this user's list speaks for it.
pub(super) fn spare_others_files(outputs: &[Output], written: &Remembered) -> Answer<()> {
    let is_code = |output: &Output| {
        prumo_exchange::has_notice(&output.bytes[..output.bytes.len().min(NOTICE_WITHIN as usize)])
    };
    let is_ours = |output: &Output| {
        let vouches = |code: &Output| is_companion(&code.path, &output.path) && has_notice(&code.path);
        match is_code(output) {
            true => has_notice(&output.path),
            false => written.has(&[&resolved(&output.path)]) || outputs.iter().any(vouches),
        }
    };
    let others =
        outputs.iter().filter(|it| !it.is_asked_for && it.path.is_file() && !is_ours(it) && !it.is_there());
    let lines: Vec<String> = others
        .map(|it| format!("{} is there already, and is not known to be Prumo's.", it.path.display()))
        .collect();
    if lines.is_empty() { Ok(()) } else { Err(Failure::new(FailureCode::WouldReplace, lines.join("\n"))) }
}
