//! A file on its way in. It is decoded and parsed once, however many formats look at it. A folder has no bytes.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell, RefMut};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use prumo_formula::name;
use prumo_model::{Content, Json, Kind};

use crate::syntax::json;
use crate::{FileSet, ImportError, Interpretation, Note, Notes, Progress, file_set};

/// Files that would otherwise be refused as "not text", or be taken for a table of one column.
const SIGNATURES: &[(&[u8], &str)] = &[
    (b"SQLite format 3", "a project or database as an import"),
    (b"%PDF-", "PDF"),
    (b"<!doctype html", "web pages"),
    (b"<html", "web pages"),
];

pub(crate) struct ImportFile<'a> {
    files: &'a FileSet<'a>,
    file_name: &'a str,
    bytes: &'a [u8],
    encoding: Option<&'a str>,
    progress: Progress<'a>,
    interpretation: RefCell<Interpretation>,
    text: OnceCell<Result<Decoded<'a>, ImportError>>,
    json: OnceCell<Result<Option<Json>, ImportError>>,
}

struct Decoded<'a> {
    text: Cow<'a, str>,
    guess: Option<&'static Encoding>,
}

impl<'a> ImportFile<'a> {
    pub fn new(files: &'a FileSet<'a>, path: &'a str, bytes: &'a [u8]) -> Self {
        let file_name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        Self {
            files,
            file_name,
            bytes,
            encoding: None,
            progress: &|_, _| true,
            interpretation: RefCell::default(),
            text: OnceCell::new(),
            json: OnceCell::new(),
        }
    }

    pub fn with(self, encoding: Option<&'a str>, progress: Progress<'a>) -> Self {
        Self { encoding, progress, ..self }
    }

    /// The file or folder that the import was given.
    pub fn files(&self) -> &'a FileSet<'a> {
        self.files
    }

    /// One of the folder's files, read with the same options.
    pub fn member<'m>(&self, path: &'m str, bytes: &'m [u8]) -> ImportFile<'m>
    where
        'a: 'm,
    {
        ImportFile::new(self.files, path, bytes).with(self.encoding, self.progress)
    }

    pub fn file_name(&self) -> &'a str {
        self.file_name
    }

    pub fn ending(&self) -> String {
        file_set::ending(self.file_name)
    }

    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// Where each guess is set down as it is made.
    pub fn interpretation(&self) -> RefMut<'_, Interpretation> {
        self.interpretation.borrow_mut()
    }

    /// Tells how much of the work is done, and fails if the user has cancelled.
    pub fn report(&self, stage: &'static str, share: f64) -> Result<(), ImportError> {
        if (self.progress)(stage, share) { Ok(()) } else { Err(ImportError::Cancelled) }
    }

    /// A name for what the file holds, unless the file's own has no letters.
    pub fn name(&self) -> Option<String> {
        let stem = self.file_name.rsplit_once('.').map_or(self.file_name, |(stem, _)| stem);
        Some(name::from_label(stem)).filter(|name| !name.is_empty())
    }

    /// As `name`, but a copy such as `monsters (1).csv` is for the table or curve that its original was for.
    pub fn name_in(&self, content: &Content) -> Option<String> {
        let stem = self.file_name.rsplit_once('.').map_or(self.file_name, |(stem, _)| stem);
        let original = content.named(&name::from_label(without_copy_marks(stem)));
        let original = original.filter(|it| matches!(it.kind(), Kind::Table | Kind::Curve));
        let own = self.name()?;
        Some(original.filter(|_| content.named(&own).is_none()).map_or(own, |it| it.name().to_owned()))
    }

    pub fn text(&self) -> Result<&str, ImportError> {
        let decoded = self.text.get_or_init(|| decode(self.bytes, self.encoding, &mut self.interpretation()));
        decoded.as_ref().map(|it| it.text.as_ref()).map_err(Clone::clone)
    }

    /// `None` if the file does not set out to be JSON.
    pub fn json(&self) -> Result<Option<&Json>, ImportError> {
        let parsed = self.json.get_or_init(|| {
            let text = self.text()?;
            let is_json = json::starts_as_json(text) || json::ENDINGS.contains(&self.ending().as_str());
            is_json.then(|| json::parse(text)).transpose()
        });
        parsed.as_ref().map(Option::as_ref).map_err(Clone::clone)
    }

    pub fn note_encoding(&self, notes: &mut Notes) {
        if let Some(Ok(Decoded { guess: Some(guess), .. })) = self.text.get() {
            let name = guess.name();
            let text =
                format!("The text was read as {name}. If letters look wrong, choose another encoding.");
            notes.lead_with(Note::new(text, Some("--encoding")));
        }
    }
}

/// Takes off what browsers and file managers add to the name of a copy.
fn without_copy_marks(stem: &str) -> &str {
    let numbered = stem.strip_suffix(')').and_then(|it| it.rsplit_once('('));
    let stem = numbered.filter(|(_, number)| number.parse::<u8>().is_ok()).map_or(stem, |it| it.0).trim_end();
    let marked = [" - Copy", " copy", " (copy)"].iter().find_map(|mark| stem.strip_suffix(mark));
    marked.or_else(|| stem.strip_prefix("Copy of ")).unwrap_or(stem)
}

fn decode<'a>(
    bytes: &'a [u8],
    chosen: Option<&str>,
    interpretation: &mut Interpretation,
) -> Result<Decoded<'a>, ImportError> {
    let starts_with =
        |start: &[u8]| bytes.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
    if let Some((_, what)) = SIGNATURES.iter().find(|(start, _)| starts_with(start)) {
        return Err(ImportError::Unsupported(what));
    }
    let named = |label: &str| {
        let cause =
            format!("There is no encoding {label}. Try one such as utf-8, windows-1252 or shift_jis.");
        Encoding::for_label_no_replacement(label.as_bytes()).ok_or(ImportError::BadOption(cause))
    };
    let stated = chosen.map(named).transpose()?.or(Encoding::for_bom(bytes).map(|it| it.0));
    let (text, encoding, is_damaged) = stated.unwrap_or_else(|| guess_encoding(bytes)).decode(bytes);
    interpretation.encoding = Some(encoding.name());
    let (is_guessed, mut is_quoted) = (stated.is_none() && encoding != UTF_8, false);
    // A cell may hold control codes. But any bytes decode in some encoding, and a broken file is padded with zeros.
    let is_binary = |c: char| {
        is_quoted ^= c == '"';
        match c {
            '\0' => is_guessed || !is_quoted,
            '\x01'..='\x08' => is_guessed,
            _ => is_damaged && c == char::REPLACEMENT_CHARACTER,
        }
    };
    if let Some(at) = text.find(is_binary) {
        return Err(ImportError::NotText { line: 1 + text[..at].matches('\n').count() });
    }
    if text.trim().is_empty() {
        return Err(ImportError::Empty);
    }
    Ok(Decoded { text, guess: is_guessed.then_some(encoding) })
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    // The detector would say the same, but takes seconds over a large file.
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}
