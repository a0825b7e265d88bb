//! The one place that prints. Results go to stdout; everything else goes to stderr.

mod page;
mod spreadsheet;

use std::io::{IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use serde::Serialize;

pub(crate) use self::page::cells;
pub use self::page::{Grid, Page, or_blank};
use crate::error::{Error, Notice, Notices, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Json,
    Csv,
    Markdown,
}

#[derive(Default)]
pub struct Output {
    pub format: Format,
    pub notices: Notices,
}

/// Users' text with anything that a terminal would obey made visible instead.
pub fn harmless(text: &str) -> String {
    let obeyed = |c: char| {
        c.is_control() && c != '\n'
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\t' => out.push(' '),
            _ if obeyed(c) => out += &format!("\\u{:04x}", u32::from(c)),
            _ => out.push(c),
        }
    }
    out
}

impl Output {
    pub fn is_for_people(&self) -> bool {
        matches!(self.format, Format::Table | Format::Markdown)
    }

    /// One thing: an object in JSON, a row in CSV.
    pub fn one(&mut self, data: &impl Serialize, page: impl FnOnce() -> Page) -> Result<()> {
        self.nested(data, || spreadsheet::csv(&[data], data), page)
    }

    /// An array in JSON, a row each in CSV.
    pub fn list<T: Serialize + Default>(
        &mut self,
        rows: &[T],
        page: impl FnOnce() -> Page,
    ) -> Result<()> {
        self.with_rows(&rows, || rows, page)
    }

    /// Nested JSON, of which `rows` is the flat form for CSV.
    pub fn with_rows<T: Serialize + Default, R: AsRef<[T]>>(
        &mut self,
        data: &impl Serialize,
        rows: impl FnOnce() -> R,
        page: impl FnOnce() -> Page,
    ) -> Result<()> {
        self.nested(data, || spreadsheet::csv(rows().as_ref(), &T::default()), page)
    }

    fn nested(
        &mut self,
        data: &impl Serialize,
        csv: impl FnOnce() -> String,
        page: impl FnOnce() -> Page,
    ) -> Result<()> {
        match self.format {
            Format::Json => self.json(data),
            Format::Csv => self.print(&csv()),
            Format::Table => self.print(&page().text()),
            Format::Markdown => self.print(&page().markdown()),
        }
    }

    pub fn json(&mut self, data: &impl Serialize) -> Result<()> {
        let text =
            serde_json::to_string_pretty(data).map_err(|cause| Error::new(cause.to_string()))?;
        // What `harmless` writes is also a JSON escape, so the value stays the same.
        self.print(&(harmless(&text) + "\n"))
    }

    /// Text that is already safe to show. A reader that has gone away is no failure.
    pub fn print(&mut self, text: &str) -> Result<()> {
        self.flush_notices(|notice| matches!(notice, Notice::Note(_)));
        let mut stdout = anstream::stdout().lock();
        match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
            Err(cause) if cause.kind() != std::io::ErrorKind::BrokenPipe => {
                Err(Error::new(format!("cannot write the output: {cause}"))
                    .hint("check where it is sent"))
            }
            _ => Ok(()),
        }
    }

    /// Notes come before a result, and warnings after it, where they are last seen.
    pub fn flush_notices(&mut self, now: impl Fn(&Notice) -> bool) {
        for notice in self.notices.take() {
            match &notice {
                Notice::Warning(text) if !now(&notice) => self.notices.warn(text),
                Notice::Warning(text) => say("warning", AnsiColor::Yellow, text),
                Notice::Note(text) => say("note", AnsiColor::Cyan, text),
            }
        }
    }

    pub fn error(&mut self, error: &Error) {
        say("error", AnsiColor::Red, &error.to_string());
        if let Some((line, column)) = error.place.as_ref().and_then(|place| place.excerpt.as_ref())
        {
            // A long line is shown only around the place.
            let skipped = column.saturating_sub(60);
            let shown: String = line.chars().skip(skipped).take(100).collect();
            let before: String = shown.chars().take(column - 1 - skipped).collect();
            let indent =
                " ".repeat(unicode_width::UnicodeWidthStr::width(harmless(&before).as_str()));
            let _ = writeln!(anstream::stderr(), "  | {}\n  | {indent}^", harmless(&shown));
        }
        error.hints.iter().for_each(|hint| say("hint", AnsiColor::Cyan, hint));
    }

    /// Asks before something is lost. Where nobody can be asked, `--yes` is needed.
    pub fn confirm(&mut self, loss: &str) -> Result<()> {
        if !std::io::stdin().is_terminal() || !std::io::stderr().is_terminal() {
            return Err(
                Error::new(format!("this would remove {loss}")).hint("add --yes to go ahead")
            );
        }
        let _ = write!(anstream::stderr(), "Remove {}? [y/N] ", harmless(loss));
        let mut answer = String::new();
        let _ = std::io::stdin().read_line(&mut answer);
        match answer.trim().to_lowercase().as_str() {
            "y" | "yes" => Ok(()),
            _ => Err(Error::new("nothing was removed")),
        }
    }

    /// Drawn on stderr, and only if that is a terminal.
    pub fn progress_bar(&self) -> indicatif::ProgressBar {
        let style = indicatif::ProgressStyle::with_template("{bar:30} {bytes}/{total_bytes} {msg}");
        indicatif::ProgressBar::no_length().with_style(style.expect("the template is valid"))
    }
}

fn say(label: &str, colour: AnsiColor, text: &str) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", harmless(text));
}
