//! JSON as people write it (comments, trailing commas, unquoted keys), where every value knows
//! its place in the file so that an error can point at it.

use std::ops::Range;
use std::sync::Arc;

use jsonc_parser::ast::{ObjectProp, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::{CollectOptions, ParseOptions};

use super::outline::{Cut, Outline};
use super::prose::{grouped, or_list, quoted};
use super::spelling::{keyword, nearest};
use crate::error::{Error, Excerpt, Place, Result};
use crate::limits::{JSON_BYTES, JSON_OBJECTS, JSON_VALUES, MEBIBYTE};

/// Lines are counted once for each block of so many bytes, since a file may have many millions.
const BLOCK: usize = 512;

pub struct Document<'a> {
    source: Source<'a>,
    root: Value<'a>,
}

#[derive(Clone)]
struct Source<'a> {
    file: &'a str,
    text: &'a str,
    /// The line on which each block starts.
    lines: Arc<[usize]>,
    /// What is parsed: the text from `start` on, without the `cuts`.
    parsed: &'a str,
    start: usize,
    cuts: &'a [Cut],
}

fn line_breaks(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte == b'\n').count()
}

impl<'a> Source<'a> {
    fn new(file: &'a str, text: &'a str) -> Self {
        let later = text.as_bytes().chunks(BLOCK).scan(1, |line, block| {
            *line += line_breaks(block);
            Some(*line)
        });
        let lines = std::iter::once(1).chain(later).collect();
        Self { file, text, lines, parsed: text, start: 0, cuts: &[] }
    }

    /// Where an offset in what is parsed lies in the whole text.
    fn in_text(&self, offset: usize) -> usize {
        let past = |at, cut: &Cut| if at >= cut.range.start { at + cut.range.len() } else { at };
        self.cuts.iter().fold(self.start + offset, past)
    }

    fn line(&self, offset: usize) -> usize {
        let offset = self.in_text(offset).min(self.text.len());
        let block = offset / BLOCK;
        self.lines[block] + line_breaks(&self.text.as_bytes()[block * BLOCK..offset])
    }

    fn place(&self, offset: usize) -> Place {
        let line = self.line(offset);
        let offset = self.text.floor_char_boundary(self.in_text(offset));
        let start = self.text[..offset].rfind('\n').map_or(0, |at| at + 1);
        let excerpt = Excerpt::between(&self.text[start..offset], &self.text[offset..]);
        Place { excerpt: Some(excerpt), ..Place::line(self.file, line) }
    }

    fn parse(self) -> Result<Document<'a>> {
        check_size(self.parsed).map_err(|error| error.in_file(self.file))?;
        match tree_of(self.parsed) {
            Ok(Some(root)) => Ok(Document { source: self, root }),
            Ok(None) => Err(Error::new("the file is empty")
                .in_file(self.file)
                .hint("check that it was saved, and that this is the file you meant")),
            Err(error) => Err(self.explain(&error)),
        }
    }

    fn explain(&self, error: &ParseError) -> Error {
        let place = self.place(error.range().start);
        syntax_error(error.kind(), &place).at(place)
    }
}

fn tree_of(text: &str) -> Result<Option<Value<'_>>, ParseError> {
    let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    Ok(jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options)?.value)
}

impl<'a> Document<'a> {
    pub fn parse(file: &'a str, text: &'a str) -> Result<Self> {
        Source::new(file, text.trim_start_matches('\u{feff}')).parse()
    }

    /// Only [`Node::read_each`] and [`Node::count`] see the items that the outline has cut out.
    pub fn of_outline(file: &'a str, outline: &'a Outline) -> Result<Self> {
        let source = Source {
            parsed: &outline.rest,
            cuts: &outline.cuts,
            ..Source::new(file, outline.text)
        };
        // After a slip nothing is cut out, so the slip would be reported as too large a file.
        if let Some(start) = outline.up_to_slip()
            && let Err(error) = tree_of(start)
            && error.range().end < start.len()
        {
            return Err(source.explain(&error));
        }
        source.parse()
    }

    pub fn root(&self) -> Node<'_> {
        Node { source: &self.source, value: &self.root }
    }
}

/// Refuses what is too large to parse as one tree.
pub fn check_size(text: &str) -> Result<()> {
    let too_much = |message| Err(Error::new(message).hint("split the file"));
    if text.len() as u64 > JSON_BYTES {
        let limit = JSON_BYTES / MEBIBYTE;
        return too_much(format!("the JSON is larger than the limit of {limit} MiB"));
    }
    let count = |marks: &[u8]| text.bytes().filter(|byte| marks.contains(byte)).count();
    for (marks, limit, what) in
        [(&b"{"[..], JSON_OBJECTS, "objects"), (b",[", JSON_VALUES, "values")]
    {
        if text.len() > limit && count(marks) > limit {
            return too_much(format!("there are more {what} than the limit of {}", grouped(limit)));
        }
    }
    Ok(())
}

fn syntax_error(kind: &ParseErrorKind, place: &Place) -> Error {
    use ParseErrorKind::*;
    let curly = place.excerpt.as_ref().is_some_and(|Excerpt { before, after, .. }| {
        [before, after].iter().any(|text| text.contains(['“', '”']))
    });
    let (message, hint) = match kind {
        _ if curly => ("curly quotes are not JSON".into(), "replace “ and ” with straight quotes"),
        ExpectedColonAfterObjectKey => {
            ("a colon is missing after the key".into(), "write it as \"key\": value")
        }
        ExpectedComma => ("a comma is missing".into(), "put a comma between the two items"),
        NestingDepthExceeded => (
            "brackets are nested past the limit of 512 levels".into(),
            "check that this is the file you meant",
        ),
        UnterminatedArray | UnterminatedObject => {
            ("this bracket is never closed".into(), "add the closing one; was the file cut short?")
        }
        MultipleRootJsonValues => {
            ("there is more after the end of the JSON".into(), "put several items in one [ ] list")
        }
        other => (
            format!("this is not valid JSON ({})", other.to_string().to_lowercase()),
            "check the quotes, commas and brackets here; text needs quotes",
        ),
    };
    Error::new(message).hint(hint)
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    source: &'a Source<'a>,
    value: &'a Value<'a>,
}

impl<'a> Node<'a> {
    pub fn place(self) -> Place {
        self.source.place(self.value.start())
    }

    pub fn line(self) -> usize {
        self.source.line(self.value.start())
    }

    /// The file and line, to start a warning with.
    pub fn location(self) -> Place {
        Place::line(self.source.file, self.line())
    }

    pub fn error(self, message: impl Into<String>) -> Error {
        Error::new(message).at(self.place())
    }

    /// The value as the file spells it.
    pub fn raw(self) -> &'a str {
        &self.source.parsed[self.value.start()..self.value.end()]
    }

    /// The same as strict JSON.
    pub fn to_value(self) -> serde_json::Value {
        let inner = |value| Self { value, ..self }.to_value();
        match self.value {
            Value::Object(object) => object
                .properties
                .iter()
                .map(|field| (keyword(field.name.as_str()), inner(&field.value)))
                .collect(),
            Value::Array(list) => list.elements.iter().map(inner).collect(),
            Value::StringLit(text) => text.value.as_ref().into(),
            _ => serde_json::from_str(self.raw()).unwrap_or_else(|_| self.raw().into()),
        }
    }

    pub fn is_list(self) -> bool {
        matches!(self.value, Value::Array(_))
    }

    pub fn is_object(self) -> bool {
        matches!(self.value, Value::Object(_))
    }

    fn expected(self, what: &str, hint: &str) -> Error {
        let found = match self.value {
            Value::Object(_) => "an object".into(),
            Value::Array(_) => "a list".into(),
            Value::StringLit(text) => quoted(&text.value),
            _ => quoted(self.raw()).trim_matches('"').into(),
        };
        self.error(format!("expected {what}, found {found}")).hint(hint)
    }

    /// A string, or a number as it is written.
    pub fn text(self) -> Result<&'a str> {
        match self.value {
            Value::StringLit(text) => Ok(&text.value),
            Value::NumberLit(number) => Ok(number.value),
            _ => Err(self.expected("text or a number", "write one value, with text in quotes")),
        }
    }

    /// Runs a parser on the text, and points its error here.
    pub fn parse<T>(self, parser: impl FnOnce(&'a str) -> Result<T>) -> Result<T> {
        parser(self.text()?).map_err(|error| error.at(self.place()))
    }

    pub fn integer<T>(self, least: T, most: T) -> Result<T>
    where
        T: TryFrom<i64> + PartialOrd + std::fmt::Display,
    {
        let text = self.text().unwrap_or_default().trim();
        let number = text.strip_suffix(".0").unwrap_or(text).parse::<i64>().ok();
        number.and_then(|n| T::try_from(n).ok()).filter(|n| *n >= least && *n <= most).ok_or_else(
            || {
                self.expected(
                    &format!("a whole number from {least} to {most}"),
                    "use one in that range",
                )
            },
        )
    }

    pub fn boolean(self) -> Result<bool> {
        match self.value {
            Value::BooleanLit(flag) => Ok(flag.value),
            Value::StringLit(text) if text.value.trim().eq_ignore_ascii_case("true") => Ok(true),
            Value::StringLit(text) if text.value.trim().eq_ignore_ascii_case("false") => Ok(false),
            _ => Err(self.expected("true or false", "write true or false")),
        }
    }

    pub fn list(self) -> Result<Vec<Self>> {
        match self.value {
            Value::Array(list) => {
                Ok(list.elements.iter().map(|value| Self { value, ..self }).collect())
            }
            _ => Err(self.expected("a list", "put the items in [ ], with commas between them")),
        }
    }

    /// The items of a list, or the value alone.
    pub fn one_or_many(self) -> Vec<Self> {
        if self.is_list() { self.list().unwrap_or_default() } else { vec![self] }
    }

    /// The items of this list that an outline has cut out. They follow its first item.
    fn cut_items(self) -> &'a [Range<usize>] {
        let start = self.source.in_text(self.value.start());
        let cut = self.source.cuts.iter().find(|cut| cut.within == start);
        cut.map_or(&[], |cut| &cut.items)
    }

    /// How many values [`Self::read_each`] reads.
    pub fn count(self) -> usize {
        self.one_or_many().len() + self.cut_items().len()
    }

    /// Reads the items of a list, or the value alone.
    pub fn read_each<T>(self, mut read: impl FnMut(Node) -> Result<T>) -> Result<Vec<T>> {
        let mut all = Vec::with_capacity(self.count());
        let mut cut_items = self.cut_items().iter();
        for item in self.one_or_many() {
            all.push(read(item)?);
            for range in cut_items.by_ref() {
                let parsed = &self.source.text[range.clone()];
                let item = Source { parsed, start: range.start, cuts: &[], ..self.source.clone() };
                all.push(read(item.parse()?.root())?);
            }
        }
        Ok(all)
    }

    pub fn object(self) -> Result<Object<'a>> {
        match self.value {
            Value::Object(object) => Ok(Object { node: self, fields: &object.properties }),
            _ => Err(self.expected("an object", "write it as {\"key\": value, ...}")),
        }
    }
}

/// An object whose keys match in any letter case. A null value is as good as none.
#[derive(Clone, Copy)]
pub struct Object<'a> {
    pub node: Node<'a>,
    fields: &'a [ObjectProp<'a>],
}

fn is_key(field: &ObjectProp, key: &str) -> bool {
    let name = field.name.as_str();
    let plain = name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
    if plain { name == key } else { keyword(name) == key }
}

impl<'a> Object<'a> {
    /// Whether the key is there at all, even as null.
    pub fn mentions(self, key: &str) -> bool {
        self.fields.iter().any(|field| is_key(field, key))
    }

    pub fn keys(self) -> impl Iterator<Item = &'a str> {
        self.fields.iter().map(|property| property.name.as_str())
    }

    /// Each key as it is written, with its value.
    pub fn members(self) -> impl Iterator<Item = (&'a str, Node<'a>)> {
        self.fields
            .iter()
            .map(move |field| (field.name.as_str(), Node { value: &field.value, ..self.node }))
    }

    pub fn get(self, key: &str) -> Option<Node<'a>> {
        let value = &self.fields.iter().find(|field| is_key(field, key))?.value;
        (!matches!(value, Value::NullKeyword(_))).then_some(Node { value, ..self.node })
    }

    pub fn require(self, key: &str, example: &str) -> Result<Node<'a>> {
        self.get(key).ok_or_else(|| {
            let hint = format!("add it, as in \"{key}\": {example}");
            self.node.error(format!("\"{key}\" is missing")).hint(hint)
        })
    }

    /// Reads a field if it is there, naming it in any error.
    pub fn read<T>(
        self,
        key: &str,
        reader: impl FnOnce(Node<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(reader).transpose().map_err(|error| error.about(key))
    }

    /// Runs a parser on a field's text. Blank text is as good as none.
    pub fn parse<T>(
        self,
        key: &str,
        parser: impl FnOnce(&'a str) -> Result<T>,
    ) -> Result<Option<T>> {
        if self.get(key).is_some_and(|node| node.text().is_ok_and(|text| text.trim().is_empty())) {
            return Ok(None);
        }
        self.read(key, |node| node.parse(parser))
    }

    /// Refuses a key that is not in `known`, or that is given twice.
    pub fn allow_only(self, known: &[&str]) -> Result<()> {
        for (index, field) in self.fields.iter().enumerate() {
            let name = field.name.as_str();
            let error = match known.iter().find(|key| is_key(field, key)) {
                None => Error::new(format!("unknown key {}", quoted(name)))
                    .hint(format!("use {}", or_list(known)))
                    .suggest(nearest(name, known.iter().copied())),
                Some(key) if self.fields[..index].iter().any(|earlier| is_key(earlier, key)) => {
                    Error::new(format!("\"{key}\" is given twice")).hint("keep only one")
                }
                Some(_) => continue,
            };
            return Err(error.at(self.node.source.place(field.start())));
        }
        Ok(())
    }
}

pub fn without_nulls(object: serde_json::Value) -> serde_json::Map<String, serde_json::Value> {
    let serde_json::Value::Object(mut fields) = object else { return serde_json::Map::new() };
    fields.retain(|_, value| !value.is_null());
    fields
}
