//! YAML, with its anchors and merge keys. Several documents in one file are an array.

use std::collections::{HashMap, HashSet};

use prumo_model::{Fields, Json};
use saphyr_parser::{Event, Marker, Parser, ScalarStyle, StrInput};

use super::json::depth;
use crate::table::{are_spelled_as_stages, looks_like_code};
use crate::{ImportError, limits};

pub(super) fn parse(text: &str) -> Result<Json, ImportError> {
    let mut reader = Reader::new(text, HashSet::new());
    let values = reader.documents()?;
    // It takes all of a field's values to tell the stage 1.10 from the number 1.1.
    let stages: HashSet<String> = (reader.numbers.into_iter())
        .filter(|(field, texts)| are_spelled_as_stages(field, false, texts.iter().map(String::as_str)))
        .map(|(field, _)| field)
        .collect();
    if stages.is_empty() { Ok(values) } else { Reader::new(text, stages).documents() }
}

fn broken(at: Marker, cause: impl ToString) -> ImportError {
    ImportError::Syntax { language: "YAML", line: at.line(), column: at.col() + 1, cause: cause.to_string() }
}

struct Reader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    /// Each with its count of values and of bytes.
    anchors: HashMap<usize, (Json, usize, usize)>,
    /// So far, with every copy: a few lines of aliases can stand for billions of values.
    values: usize,
    bytes: usize,
    /// Each field's numbers, as they are spelled.
    numbers: HashMap<String, HashSet<String>>,
    /// The fields whose numbers are read as text.
    stages: HashSet<String>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, stages: HashSet<String>) -> Self {
        let (anchors, numbers) = Default::default();
        Self { parser: Parser::new_from_str(text), anchors, values: 0, bytes: 0, numbers, stages }
    }

    fn documents(&mut self) -> Result<Json, ImportError> {
        let mut documents = Vec::new();
        loop {
            match self.next()? {
                (Event::StreamEnd, _) => break,
                (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => {}
                first => documents.extend(Some(self.value(first, 0)?).filter(|it| !it.is_null())),
            }
        }
        Ok(if documents.len() == 1 { documents.swap_remove(0) } else { documents.into() })
    }

    fn next(&mut self) -> Result<(Event<'a>, Marker), ImportError> {
        match self.parser.next() {
            Some(Ok((event, span))) => Ok((event, span.start)),
            Some(Err(error)) => Err(broken(*error.marker(), error.info())),
            None => Ok((Event::StreamEnd, Marker::default())),
        }
    }

    fn count(&mut self, values: usize, bytes: usize) -> Result<(), ImportError> {
        (self.values, self.bytes) = (self.values + values, self.bytes + bytes);
        limits::VALUES.check(self.values).and(limits::UNPACKED.check(self.bytes))
    }

    fn value(&mut self, (event, at): (Event<'a>, Marker), level: usize) -> Result<Json, ImportError> {
        limits::NESTING.check(level)?;
        let before = (self.values, self.bytes);
        self.count(1, 0)?;
        let (value, anchor) = match event {
            Event::Alias(anchor) => {
                let unknown = || broken(at, "an alias is inside what it stands for");
                let &(_, values, bytes) = self.anchors.get(&anchor).ok_or_else(unknown)?;
                self.count(values, bytes)?;
                let value = &self.anchors[&anchor].0;
                return limits::NESTING.check(level + depth(value)).map(|()| value.clone());
            }
            Event::Scalar(text, style, anchor, tag) => {
                self.count(0, text.len())?;
                let is_plain = style == ScalarStyle::Plain && tag.is_none_or(|it| it.suffix != "str");
                (if is_plain { plain(&text) } else { text.into() }, anchor)
            }
            Event::SequenceStart(anchor, _) => {
                let mut items = Vec::new();
                loop {
                    match self.next()? {
                        (Event::SequenceEnd, _) => break (items.into(), anchor),
                        item => items.push(self.value(item, level + 1)?),
                    }
                }
            }
            Event::MappingStart(anchor, _) => (self.fields(level)?.into(), anchor),
            _ => return Err(broken(at, "it ends too soon")),
        };
        if anchor > 0 {
            let (values, bytes) = (self.values - before.0, self.bytes - before.1);
            self.count(values, bytes)?;
            self.anchors.insert(anchor, (value.clone(), values, bytes));
        }
        Ok(value)
    }

    fn fields(&mut self, level: usize) -> Result<Fields, ImportError> {
        let (mut own, mut merged) = (Fields::new(), Fields::new());
        loop {
            let (name, at) = match self.next()? {
                (Event::MappingEnd, _) => break,
                // As it is written: the stage 1.10 is not 1.1.
                (Event::Scalar(name, _, 0, _), at) => (name.into_owned(), at),
                (event, at) => match self.value((event, at), level + 1)? {
                    Json::String(name) => (name, at),
                    other => (other.to_string(), at),
                },
            };
            self.count(0, name.len())?;
            let mut first = self.next()?;
            if let Event::Scalar(text, style @ ScalarStyle::Plain, ..) = &mut first.0
                && text.parse::<f64>().is_ok()
            {
                if self.stages.contains(&name) {
                    *style = ScalarStyle::DoubleQuoted;
                }
                self.numbers.entry(name.clone()).or_default().insert(text.to_string());
            }
            match self.value(first, level + 1)? {
                value if name == "<<" => {
                    let bases = if let Json::Array(bases) = value { bases } else { vec![value] };
                    for base in bases {
                        let Json::Object(base) = base else { return Err(broken(at, "<< takes a mapping")) };
                        base.into_iter().for_each(|(name, value)| _ = merged.entry(name).or_insert(value));
                    }
                }
                _ if own.contains_key(&name) => return Err(broken(at, format!("{name} is there twice"))),
                value => drop(own.insert(name, value)),
            }
        }
        merged.extend(own);
        Ok(merged)
    }
}

/// A value without quotes. Digits that a number would not keep, such as `007`, are text.
fn plain(text: &str) -> Json {
    let number = || {
        let digits = text.replace('_', "");
        let hex = text.strip_prefix("0x").and_then(|it| u32::from_str_radix(it, 16).ok()).map(Json::from);
        let decimal = || digits.parse::<f64>().ok().filter(|it| it.is_finite()).map(Json::from);
        let is_grouped =
            !text.starts_with('_') && text.split('_').skip(1).all(|it| it.find('.').unwrap_or(it.len()) == 3);
        hex.or_else(|| digits.parse::<i64>().ok().map(Json::from)).or_else(decimal).filter(|_| is_grouped)
    };
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Json::Null,
        "true" | "True" | "TRUE" => true.into(),
        "false" | "False" | "FALSE" => false.into(),
        _ => number().filter(|_| !looks_like_code(text)).unwrap_or_else(|| text.into()),
    }
}
