//! The one place that prints. Results go to stdout; everything else goes to stderr.

use std::io::{IsTerminal, Write};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use crate::app::import::download::Progress;
use crate::app::reports::Medium;
use crate::app::reports::{Answered, Audience};
use crate::app::writes::Shown;
use crate::error::{Error, ErrorKind, Result};
use crate::notice::{Logging, Notices};
use crate::present::display_names::DisplayNames;
use crate::present::notices::{self, Worded};
use crate::present::page::Page;
use crate::present::text::{self, harmless};
use crate::present::{csv, html, markdown, remedies};
use crate::remedy::Remedy;
use crate::text::prose::capitalised;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Json,
    Csv,
    Markdown,
    Html,
    Ics,
    Svg,
}

#[derive(Default)]
pub struct Output {
    pub format: Format,
    /// The CSV is still to be given its byte-order mark.
    owes_bom: bool,
    pub notices: Notices,
    /// Held back until the result is out.
    warnings: Vec<String>,
}

impl Output {
    pub fn new(format: Format, with_bom: bool) -> Self {
        Self { format, owes_bom: with_bom, ..Self::default() }
    }

    pub fn is_for_people(&self) -> bool {
        matches!(self.format, Format::Table | Format::Markdown | Format::Html | Format::Svg)
    }

    pub fn audience(&self) -> Audience {
        if matches!(self.format, Format::Markdown | Format::Html | Format::Svg) {
            Audience::Readers
        } else {
            Audience::Asker
        }
    }

    /// One thing: an object in JSON, a row in CSV.
    pub fn one(&mut self, data: &impl Serialize, page: impl FnOnce() -> Page) -> Result<()> {
        self.nested(data, || csv::one(data), page)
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
        self.nested(data, || csv::rows(rows().as_ref()), page)
    }

    fn nested(
        &mut self,
        data: &impl Serialize,
        csv: impl FnOnce() -> String,
        page: impl FnOnce() -> Page,
    ) -> Result<()> {
        match self.format {
            Format::Json => self.json(data),
            Format::Csv => self.print_csv(&csv()),
            _ => self.page(&page()),
        }
    }

    fn page(&mut self, page: &Page) -> Result<()> {
        match self.format {
            Format::Markdown => self.print(&markdown::render(page)),
            Format::Html => self.print(&html::file(page, DisplayNames::TERMINAL)?),
            _ => self.print(&text::render(page)),
        }
    }

    pub fn report(&mut self, answer: &dyn Answered) -> Result<()> {
        if !self.is_for_people() {
            answer.left_out().iter().for_each(|omission| self.notices.push(omission.clone()));
        }
        match self.format {
            Format::Json => self.print_json(&answer.json(true)?),
            Format::Csv => self.print_csv(&answer.csv()),
            Format::Table | Format::Ics => self.print(&text::render(&answer.page(Medium::Screen))),
            Format::Svg => self.print(&answer.picture()?.svg()?),
            Format::Markdown => self.print(&markdown::render(&answer.page(Medium::Text))),
            Format::Html => {
                self.print(&html::file(&answer.page(Medium::Html), answer.display_names())?)
            }
        }
    }

    /// What a write did, or in a dry run would have done.
    pub fn done(&mut self, done: Box<dyn Shown>, is_dry_run: bool) -> Result<()> {
        if is_dry_run && !self.is_for_people() {
            self.notices.push(Logging::DryRun);
        }
        match self.format {
            Format::Json => self.print_json(&done.json()?),
            Format::Csv => self.print_csv(&done.csv()),
            _ if is_dry_run => self.page(&done.page().after(capitalised(notices::DRY_RUN) + ".")),
            _ => self.page(&done.page()),
        }
    }

    pub fn json(&mut self, data: &impl Serialize) -> Result<()> {
        let text = serde_json::to_string_pretty(data).map_err(Error::internal)?;
        self.print_json(&text)
    }

    fn print_csv(&mut self, text: &str) -> Result<()> {
        match std::mem::take(&mut self.owes_bom) {
            true => self.print(&csv::for_excel(text)),
            false => self.print(text),
        }
    }

    fn print_json(&mut self, text: &str) -> Result<()> {
        // What `harmless` writes is also a JSON escape, so the value stays the same.
        self.print(&(harmless(text) + "\n"))
    }

    /// Text that is already safe to show. A reader that has gone away is no failure.
    pub fn print(&mut self, text: &str) -> Result<()> {
        self.flush_notes();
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
    fn flush_notes(&mut self) {
        for Worded { is_warning, message } in
            notices::take(&mut self.notices, DisplayNames::TERMINAL)
        {
            if !is_warning {
                self.note(&message.terminal);
            } else {
                self.warnings.push(message.terminal);
            }
        }
    }

    pub fn flush_notices(&mut self) {
        self.flush_notes();
        self.warnings.drain(..).for_each(|text| say("warning", AnsiColor::Yellow, &text));
    }

    pub fn note(&self, text: &str) {
        say("note", AnsiColor::Cyan, text);
    }

    pub fn finish(mut self, outcome: Result<()>) -> ExitCode {
        self.flush_notices();
        let Err(error) = outcome else { return ExitCode::SUCCESS };
        self.error(&error);
        ExitCode::from(if error.kind == ErrorKind::Usage { 2 } else { 1 })
    }

    fn error(&mut self, error: &Error) {
        say("error", AnsiColor::Red, &error.to_string());
        if let Some(excerpt) = error.place.as_ref().and_then(|place| place.excerpt.as_ref()) {
            let (before, after) = (harmless(&excerpt.before), harmless(&excerpt.after));
            let indent = " ".repeat(unicode_width::UnicodeWidthStr::width(before.as_str()));
            let _ = writeln!(anstream::stderr(), "  | {before}{after}\n  | {indent}^");
        }
        let mut all: Vec<_> = error.remedies.iter().collect();
        for other in &error.others {
            say("error", AnsiColor::Red, &other.to_string());
            for remedy in &other.remedies {
                if !all.contains(&remedy) {
                    all.push(remedy);
                }
            }
        }
        for remedy in all {
            say("hint", AnsiColor::Cyan, &remedies::help(remedy).terminal);
        }
    }

    /// Asks before something is lost or agreed to. Where nobody can be asked, `--yes` is needed.
    pub fn confirm(&mut self, consequence: &str) -> Result<()> {
        if !std::io::stdin().is_terminal() || !std::io::stderr().is_terminal() {
            return Err(Error::new(consequence).hint(Remedy::ConfirmLoss));
        }
        let _ =
            write!(anstream::stderr(), "{}. Go ahead? [y/N] ", capitalised(&harmless(consequence)));
        let mut answer = String::new();
        let _ = std::io::stdin().read_line(&mut answer);
        match answer.trim().to_lowercase().as_str() {
            "y" | "yes" => Ok(()),
            _ => Err(Error::new("nothing was changed")),
        }
    }

    /// The bar is drawn on stderr, and only if that is a terminal. `figures` is indicatif's template.
    pub fn with_progress<T>(
        &mut self,
        figures: &str,
        work: impl FnOnce(Progress, &mut Notices) -> T,
    ) -> T {
        let style =
            indicatif::ProgressStyle::with_template(&format!("{{bar:30}} {figures} {{msg}}"));
        let bar =
            indicatif::ProgressBar::no_length().with_style(style.expect("the template is valid"));
        let mut progress = |what: &str, done, size| {
            bar.set_length(size);
            bar.set_position(done);
            bar.set_message(what.to_owned());
        };
        let result = work(&mut progress, &mut self.notices);
        bar.finish_and_clear();
        result
    }
}

fn say(label: &str, colour: AnsiColor, text: &str) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", harmless(text));
}
