//! The languages that data is written in, each read by a library into one tree of values.

pub(crate) mod json;
mod toml;
pub(crate) mod xml;
pub(crate) mod yaml;

use prumo_model::Json;

use crate::ImportError;
use crate::file::ImportFile;

/// A file's values. XML is kept apart, since it takes all of a folder's files to tell which elements are lists.
pub(crate) enum Document {
    Values(Json),
    Xml(xml::Element),
}

/// Whether a file with this ending is one that [`read`] takes.
pub(crate) fn is_known(ending: &str) -> bool {
    json::ENDINGS.contains(&ending) || ["yaml", "yml", "toml", "xml"].contains(&ending)
}

/// `None` if the file is not YAML, TOML or XML.
pub(crate) fn read_other_than_json(file: &ImportFile<'_>) -> Result<Option<Document>, ImportError> {
    let (text, ending) = (file.text()?, file.ending());
    let first = text.trim_start().lines().next().unwrap_or_default().trim_end();
    Ok(Some(match ending.as_str() {
        "yaml" | "yml" => Document::Values(yaml::parse(text)?),
        "toml" => Document::Values(toml::parse(text)?),
        _ if ending == "xml" || xml::starts_as_xml(text) => Document::Xml(xml::parse(text)?),
        "txt" | "" if first.starts_with("%YAML") || first == "---" => Document::Values(yaml::parse(text)?),
        _ => return Ok(None),
    }))
}

/// `None` if the file is in none of the languages.
pub(crate) fn read(file: &ImportFile<'_>) -> Result<Option<Document>, ImportError> {
    match read_other_than_json(file)? {
        None => Ok(file.json()?.cloned().map(Document::Values)),
        document => Ok(document),
    }
}

pub(crate) fn into_values(documents: Vec<Document>) -> Vec<Json> {
    let roots =
        documents.iter().filter_map(|it| if let Document::Xml(root) = it { Some(root) } else { None });
    let lists = xml::Lists::of(roots);
    let values = documents.into_iter().map(|document| match document {
        Document::Values(values) => values,
        Document::Xml(root) => lists.values(&root),
    });
    values.collect()
}
