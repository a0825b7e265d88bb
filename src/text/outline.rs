//! Large JSON without the items of its long list, so that those can be parsed one at a time. As one
//! tree, a file takes ten times its size.

use std::borrow::Cow;
use std::ops::Range;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::json::check_size;
use super::prose::grouped;
use super::spelling::keyword;
use crate::error::{Error, Result};
use crate::limits::{MEBIBYTE, ROWS};

/// A text up to this size is quicker to parse whole.
const SMALL: usize = 2 * MEBIBYTE as usize;

/// The keys under which a kind of file has its bulk.
#[derive(Clone, Copy)]
pub struct Bulk {
    /// The list of objects at the top. The whole file may also be that list.
    pub list: &'static str,
    /// Objects, at any depth, that nothing reads.
    pub unread: &'static str,
}

/// A stretch of the text that is left out.
pub(super) struct Cut {
    pub range: Range<usize>,
    /// Where the list or the object starts that it is cut from.
    pub within: usize,
    pub items: Vec<Range<usize>>,
}

/// The list keeps its first and its last item, by which a file's format is told.
pub struct Outline<'a> {
    pub(super) text: &'a str,
    pub(super) rest: Cow<'a, str>,
    pub(super) cuts: Vec<Cut>,
    /// The text stopped making sense somewhere after the last cut.
    has_slip: bool,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str, bulk: Bulk) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        if text.len() <= SMALL {
            return Ok(Self { text, rest: text.into(), cuts: vec![], has_slip: false });
        }
        Self::cut(text, bulk)
    }

    fn cut(text: &'a str, bulk: Bulk) -> Result<Self> {
        let scanner = Scanner::new(text, &ScannerOptions::default());
        let mut cutter = Cutter { scanner, cuts: vec![], is_too_long: false };
        let has_slip = cutter.whole(bulk).is_none();
        if cutter.is_too_long {
            let (what, limit) = (bulk.list, grouped(ROWS));
            return Err(Error::new(format!("there are more {what} than the limit of {limit}"))
                .hint("split the file"));
        }
        let (mut rest, mut from) = (String::new(), 0);
        for Cut { range, .. } in &cutter.cuts {
            rest += &text[from..range.start];
            from = range.end;
        }
        let rest = if from == 0 { text.into() } else { (rest + &text[from..]).into() };
        Ok(Self { text, rest, cuts: cutter.cuts, has_slip })
    }

    /// Whether anything has been left out.
    pub fn is_cut(&self) -> bool {
        !self.cuts.is_empty()
    }

    /// Refuses it if some piece is too large to parse.
    pub fn check_sizes(&self) -> Result<()> {
        let mut items = self.cuts.iter().flat_map(|cut| &cut.items);
        check_size(&self.rest)?;
        items.try_for_each(|item| check_size(&self.text[item.clone()]))
    }

    /// If the text has a slip, the whole lines of the rest up to some way past the last cut.
    pub(super) fn up_to_slip(&self) -> Option<&str> {
        if !self.has_slip {
            return None;
        }
        let left_out: usize = self.cuts.iter().map(|cut| cut.range.len()).sum();
        let last_cut = self.cuts.last().map_or(0, |cut| cut.range.end) - left_out;
        let start = &self.rest[..self.rest.floor_char_boundary(last_cut + SMALL)];
        Some(&start[..start.rfind('\n')?])
    }
}

/// Its methods give `None` at a slip in the text, which they leave for the parser to name.
struct Cutter<'a> {
    scanner: Scanner<'a>,
    cuts: Vec<Cut>,
    is_too_long: bool,
}

impl<'a> Cutter<'a> {
    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            match self.scanner.scan().ok()?? {
                Token::CommentLine(_) | Token::CommentBlock(_) => {}
                token => return Some(token),
            }
        }
    }

    fn whole(&mut self, bulk: Bulk) -> Option<()> {
        let (mut depth, mut last_text) = (0usize, Cow::from(""));
        loop {
            match self.next()? {
                Token::String(text) => last_text = text,
                Token::Word(word) => last_text = word.into(),
                Token::OpenBracket
                    if depth == 0 || depth == 1 && keyword(&last_text) == bulk.list =>
                {
                    self.cut_list()?
                }
                Token::OpenBrace if last_text == bulk.unread => {
                    let within = self.scanner.token_start();
                    let range = within + 1..self.skip_object()? - 1;
                    self.cuts.push(Cut { range, within, items: vec![] });
                    last_text = "".into();
                }
                Token::OpenBrace | Token::OpenBracket => depth += 1,
                Token::CloseBrace | Token::CloseBracket => depth = depth.checked_sub(1)?,
                _ => {}
            }
            if depth == 0 {
                return Some(());
            }
        }
    }

    /// Goes on from an opening brace, and gives the end of its object.
    fn skip_object(&mut self) -> Option<usize> {
        let mut is_object = vec![true];
        while !is_object.is_empty() {
            match self.next()? {
                Token::OpenBrace => is_object.push(true),
                Token::OpenBracket => is_object.push(false),
                Token::CloseBrace if !is_object.pop()? => return None,
                Token::CloseBracket if is_object.pop()? => return None,
                _ => {}
            }
        }
        Some(self.scanner.token_end())
    }

    /// Goes on from an opening bracket.
    fn cut_list(&mut self) -> Option<()> {
        let (within, mut items) = (self.scanner.token_start(), Vec::new());
        let outcome = self.find_items(&mut items);
        if let [_, second, .., last] = &items[..] {
            let range = second.start..last.start;
            items.pop();
            items.remove(0);
            self.cuts.push(Cut { range, within, items });
        }
        outcome
    }

    fn find_items(&mut self, items: &mut Vec<Range<usize>>) -> Option<()> {
        loop {
            match self.next()? {
                Token::CloseBracket => return Some(()),
                Token::OpenBrace if items.len() == ROWS => {
                    self.is_too_long = true;
                    return None;
                }
                Token::OpenBrace => items.push(self.scanner.token_start()..self.skip_object()?),
                _ => return None,
            }
            match self.next()? {
                Token::CloseBracket => return Some(()),
                Token::Comma => {}
                _ => return None,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::json::{Document, Node};

    const BULK: Bulk = Bulk { list: "matches", unread: "understood" };
    const FILE: &str = r#"{stages: [{"understood": {"ties": [{}, {}]}, "name": "matches"}],
        "Matches": [ // é
            {"n": 1},
            {"n": [2, {"m": "}"}]}, /* ] */
            {"n": 3},

            {"n": 4},
            {"n": 5},
        ],
        "lots": [
            6]}"#;

    /// Each match and each lot with its place, or else the error with its place.
    fn read(document: Result<Document>) -> Result<Vec<String>, String> {
        let describe = |node: Node| Ok(format!("{} {:?}", node.raw(), node.place()));
        let lists = document.and_then(|document| {
            let top = document.root().object()?;
            let each = |key| top.require(key, "[]")?.read_each(describe);
            Ok([each("matches")?, each("lots")?].concat())
        });
        lists.map_err(|error| format!("{} {:?}", error.message, error.place))
    }

    #[test]
    fn the_bulk_is_left_out_and_its_items_are_read_at_their_places() {
        let outline = Outline::cut(FILE, BULK).unwrap();
        assert!(!outline.rest.contains("ties") && !outline.rest.contains('3'), "{}", outline.rest);
        let items = read(Document::of_outline("f", &outline)).unwrap();
        assert_eq!((items.len(), Ok(items)), (6, read(Document::parse("f", FILE))));
    }

    #[test]
    fn a_lost_character_or_a_lost_end_is_reported_as_in_a_file_that_is_parsed_whole() {
        let from = FILE.find("{\"n\"").unwrap();
        for at in from..FILE.len() {
            for text in [format!("{}{}", &FILE[..at], &FILE[at + 1..]), FILE[..at].into()] {
                let outline = Outline::cut(&text, BULK).unwrap();
                let whole = read(Document::parse("f", &text));
                assert_eq!(read(Document::of_outline("f", &outline)), whole, "{text}");
            }
        }
    }
}
