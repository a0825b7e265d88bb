//! Every write as a form. The pages for scoring and organising are quicker ways to the usual ones.

use std::path::Path as FilePath;

use askama::Template;
use axum::extract::Path;
use clap::Command;

use super::chrome::{Chrome, framed};
use super::controls::{Control, Input, Offers};
use super::fields::{Fields, with_query};
use super::labels::for_site;
use super::log;
use super::parameters::{self, Asker, Parameters};
use super::reply::{PageNotices, Reply};
use super::site::Lane;
use super::visit::Visit;
use crate::app::import::download::DataSet;
use crate::app::sharing::Visitor;
use crate::app::writes::{Console, Definition, Shown, settings};
use crate::app::{Access, App};
use crate::error::{Error, Result};
use crate::formats::Batch;
use crate::notice::Notices;
use crate::present::html;
use crate::sorting::Sorting;
use crate::text::prose::capitalised;

/// The fields that a page adds to every form, which are no arguments of the write.
const OWN_FIELDS: [&str; 4] = ["key", "revision", "confirm", "preview"];

/// A write as a link to it is worded.
struct Listed {
    /// The last part of its address.
    name: String,
    group: String,
    about: String,
}

impl Listed {
    fn of(write: &Definition) -> Self {
        let about = write.arguments().get_about().map(ToString::to_string).unwrap_or_default();
        let group = capitalised(write.group().unwrap_or_default());
        Self { name: write.words.replace(' ', "-"), group, about: for_site(&about) }
    }
}

/// Importing, the one write outside a group of commands, has the page `/data` for its form.
fn with_forms() -> impl Iterator<Item = &'static Definition> {
    Definition::all().into_iter().filter(|write| write.group().is_some())
}

fn named(name: &str, visitor: &Visitor) -> Result<&'static Definition> {
    let found = with_forms().find(|write| write.words.replace(' ', "-") == name);
    let write = found.ok_or_else(|| Error::not_found("there is no such form"))?;
    visitor.require(write.right).map(|()| write)
}

#[derive(Template)]
#[template(path = "changes.html")]
struct Index {
    chrome: Chrome,
    groups: Vec<Vec<Listed>>,
    query: String,
}

#[derive(Template)]
#[template(path = "change.html")]
struct Page {
    chrome: Chrome,
    write: Listed,
    controls: Vec<Control>,
    /// What a dry run has shown, as HTML, and what it had to say.
    preview: Option<(String, PageNotices)>,
}

framed!(Index, Page);

pub async fn index(visit: Visit, fields: Fields) -> Reply {
    fields.allow_only(&["tournament"])?;
    let mut offered: Vec<_> = with_forms().filter(|write| visit.visitor.has(write.right)).collect();
    if visit.visitor.share().is_some_and(|share| !share.is_festival) {
        offered.retain(|write| write.group() != Some("festival"));
    }
    let groups = offered.chunk_by(|a, b| a.group() == b.group());
    let groups = groups.map(|group| group.iter().copied().map(Listed::of).collect()).collect();
    let query = with_query("", &[("tournament", fields.text("tournament"))]);
    visit.page(Lane::Pages, |_, chrome| Ok(Index { chrome, groups, query })).await
}

/// The write's arguments, under the name by which labels tell a goal's number from a card's.
fn arguments(write: &Definition) -> Command {
    write.arguments().display_name(write.group().unwrap_or_default())
}

fn parameters_of(fields: &Fields) -> Parameters {
    let own = fields.iter().filter(|(name, _)| !OWN_FIELDS.contains(name));
    own.map(|(name, value)| (name.into(), value.into())).collect()
}

impl Page {
    fn of(app: &mut App, chrome: Chrome, write: &Definition, fields: &Fields) -> Result<Self> {
        let mut given = parameters_of(fields);
        // A link names the tournament in one way, whatever the write calls it.
        let shared = chrome.visitor.share().filter(|share| !share.is_festival);
        let shared = shared.map(|share| share.slug.as_str());
        given.extend(
            chrome.visitor.shared_festival().map(|slug| ("festival".into(), slug.to_string())),
        );
        let tournament = fields.get("tournament").or(shared);
        if let Some(slug) = tournament {
            given.extend(["tournament", "slug"].map(|name| (name.into(), slug.into())));
        }
        let mut controls =
            Offers::of(app)?.controls(&arguments(write), &given, Offers::input_of_write);
        controls.retain(|control| control.name != "encoding");
        if let ("tournament edit", Some(slug)) = (write.words, fields.get("slug").or(tournament)) {
            tell_present_settings(app, slug, &mut controls);
        }
        controls.order_by_key(|control| matches!(control.input, Input::Switch));
        Ok(Self { chrome, write: Listed::of(write), controls, preview: None })
    }
}

/// The settings go beside their boxes and not in them, since a box that is filled in makes its
/// setting the user's own choice, which no import changes afterwards.
fn tell_present_settings(app: &mut App, tournament: &str, controls: &mut [Control]) {
    let Ok(info) = app.find_tournament(tournament) else { return };
    for (name, _, value) in settings::in_words(&info) {
        if let (Some(control), Some(value)) =
            (controls.iter_mut().find(|control| control.name == name), value)
        {
            control.help = format!("{}. Left blank, it stays {value}.", control.help);
        }
    }
}

/// The query fills in the boxes.
pub async fn page(visit: Visit, Path(name): Path<String>, fields: Fields) -> Reply {
    let write = named(&name, &visit.visitor)?;
    visit.page(Lane::Pages, move |app, chrome| Page::of(app, chrome, write, &fields)).await
}

fn carry_out(app: &mut App, write: &Definition, fields: &Fields) -> Result<Box<dyn Shown>> {
    let mut order =
        parameters::read(arguments(write), &parameters_of(fields), Asker::Form, |matches| {
            write.order(matches)
        })?;
    order.get_ready(&mut Pasted(&mut app.notices))?;
    order.carry_out(app)
}

pub async fn send(visit: Visit, Path(name): Path<String>, fields: Fields) -> Reply {
    let write = named(&name, &visit.visitor)?;
    let outcome = if fields.has("preview") {
        let fields = fields.clone();
        let shown = visit.page_with(Access::Rehearse, Lane::Changes, move |app, mut chrome| {
            // The form is still the one that was filled in, however much has changed since.
            chrome.revision = fields.id("revision")?.unwrap_or(chrome.revision);
            let page = Page::of(app, chrome, write, &fields)?;
            let done = carry_out(app, write, &fields)?.page();
            let preview = (
                html::render(&done, page.chrome.links().unlinked())?,
                PageNotices::after_change(app),
            );
            Ok(Page { preview: Some(preview), ..page })
        });
        shown.await.map_err(|failure| failure.0)
    } else {
        let done = visit
            .change(&fields, |app, fields| carry_out(app, write, fields).map(|_| log::PATH.into()));
        done.await
    };
    match outcome {
        Ok(response) => Ok(response),
        Err(error) => page(visit.refused("", fields.clone(), &error), Path(name), fields).await,
    }
}

/// The site's stand-in for a terminal: a file is the text that was pasted into its box.
struct Pasted<'a>(&'a mut Notices);

impl Console for Pasted<'_> {
    fn notices(&mut self) -> &mut Notices {
        self.0
    }

    fn file(&mut self, text: &FilePath, _: u64) -> Result<(String, Vec<u8>)> {
        Ok(("the pasted text".into(), text.as_os_str().as_encoded_bytes().into()))
    }

    fn is_local(&self) -> bool {
        false
    }

    fn download(&mut self, _: DataSet, _: Option<&str>, _: Option<&str>) -> Result<Vec<Batch>> {
        Err(Error::usage("data sets are downloaded on the Data page"))
    }
}
