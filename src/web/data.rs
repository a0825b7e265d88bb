//! Getting data: the samples, the downloads, and files that are sent.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use askama::Template;
use axum::extract::Multipart;
use axum::response::{IntoResponse, Redirect, Response};

use super::chrome::{Chrome, framed, tournament_path};
use super::fields::Fields;
use super::reply::{Problem, Reply, Said};
use super::site::Lane;
use super::visit::Visit;
use crate::app::import::download::{self, DataSet};
use crate::app::record::matches;
use crate::app::scope::Covering;
use crate::app::sharing::Visitor;
use crate::app::sharing::links::Token;
use crate::app::writes::carry_out;
use crate::app::writes::import::StoreBatches;
use crate::app::{Access, App, Database};
use crate::error::{Error, Result};
use crate::formats::detect::{self, Told};
use crate::formats::{Batch, samples};
use crate::limits::{MEBIBYTE, UPLOAD_BYTES};
use crate::model::{Category, Publisher};
use crate::notice::Notices;
use crate::present::html;
use crate::present::imports::{self, Summary};
use crate::present::matches::MatchView;

/// How many uploads wait in memory for their preview to be accepted.
const UPLOADS_KEPT: usize = 3;
const MATCHES_PREVIEWED: usize = 10;

#[derive(Clone)]
enum Download {
    Running { what: DataSet, done: u64, size: u64 },
    Done(Said),
    Failed(Problem),
}

/// The files of one upload, each with its name.
#[derive(Clone, Default)]
struct Upload {
    files: Arc<Vec<(String, Vec<u8>)>>,
    told: Told,
}

/// Data that is on its way in.
#[derive(Clone, Default)]
pub struct Inbox {
    download: Arc<Mutex<Option<Download>>>,
    uploads: Arc<Mutex<VecDeque<(Token, Upload)>>>,
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Template)]
#[template(path = "data.html")]
struct Page {
    chrome: Chrome,
    download: Option<Download>,
}

#[derive(Template)]
#[template(path = "upload.html")]
struct Preview {
    chrome: Chrome,
    upload: Token,
    tournaments: Vec<String>,
    body: String,
    /// Some of the first tournament's, to show how the file was read.
    matches: Vec<MatchView>,
    said: Said,
}

framed!(Page, Preview);

pub async fn page(visit: Visit) -> Reply {
    let download = locked(&visit.site.inbox.download).clone();
    visit.page(Lane::Pages, |_, chrome| Ok(Page { chrome, download })).await
}

async fn or_again(visit: Visit, fields: Fields, outcome: Result<Response>) -> Reply {
    match outcome {
        Ok(response) => Ok(response),
        Err(error) => page(visit.refused("data", fields, &error)).await,
    }
}

fn store(app: &mut App, batches: Vec<Batch>) -> Result<Summary> {
    Ok(carry_out(app, StoreBatches::from(batches))?.outcome)
}

pub async fn load_samples(visit: Visit, fields: Fields) -> Reply {
    let outcome = visit
        .change(&fields, |app, _| {
            let batch = samples::batch(&mut app.notices)?;
            store(app, vec![batch]).map(|_| "/".into())
        })
        .await;
    or_again(visit, fields, outcome).await
}

/// Starts it, unless one is running. The page follows its progress.
pub async fn download(visit: Visit, fields: Fields) -> Reply {
    let chosen = fields.require("what").and_then(|what| match what {
        DataSet::Shots if !fields.has("terms") => {
            Err(Error::usage("accept the terms to download the shots").in_field("terms"))
        }
        what => Ok(what),
    });
    let what = match chosen {
        Ok(what) => what,
        Err(error) => return or_again(visit, fields, Err(error)).await,
    };
    let (state, database) =
        (visit.site.inbox.download.clone(), visit.site.database_for(&visit.visitor));
    // Handlers share one thread, so none can start another between these two lines.
    if !matches!(*locked(&state), Some(Download::Running { .. })) {
        *locked(&state) = Some(Download::Running { what, done: 0, size: 0 });
        tokio::task::spawn_blocking(move || {
            let outcome = fetch_and_store(what, &database, &state);
            *locked(&state) = Some(outcome.map_or_else(
                |error| Download::Failed(Problem::new(&error, &Visitor::Owner)),
                Download::Done,
            ));
        });
    }
    Ok(Redirect::to("/data").into_response())
}

fn fetch_and_store(
    what: DataSet,
    database: &Database,
    state: &Mutex<Option<Download>>,
) -> Result<Said> {
    let mut progress =
        |_: &str, done, size| *locked(state) = Some(Download::Running { what, done, size });
    // What is odd in a public data set is nothing that its reader can mend.
    let batches = download::fetch(what, None, None, &mut progress, &mut Notices::default())?;
    let mut notices = Notices::default();
    database.run(Access::Create, &mut notices, |app| store(app, batches))?;
    Ok(Said::of(&mut notices))
}

impl Upload {
    async fn of(mut form: Multipart) -> Result<Self> {
        let unread = |_| {
            let limit = UPLOAD_BYTES as u64 / MEBIBYTE;
            Error::usage(format!("the upload was cut short, or is past the limit of {limit} MiB"))
                .in_field("files")
        };
        let (mut files, mut told) = (Vec::new(), Told::default());
        while let Some(part) = form.next_field().await.map_err(unread)? {
            match (part.name(), part.file_name().filter(|name| !name.is_empty()).map(String::from))
            {
                (Some("women"), _) => told.category = Some(Category::Women),
                (_, Some(name)) => files.push((name, part.bytes().await.map_err(unread)?.into())),
                (_, None) => {}
            }
        }
        if files.is_empty() {
            return Err(Error::usage("choose a file first").in_field("files"));
        }
        Ok(Self { files: files.into(), told })
    }

    fn read(&self, notices: &mut Notices) -> Result<Vec<Batch>> {
        let read = |(name, bytes): &(String, Vec<u8>)| {
            detect::read_sent(name, bytes.clone(), self.told, notices)
                .map_err(|error| error.about(name).in_field("files"))
        };
        self.files.iter().map(read).collect()
    }
}

pub async fn preview(visit: Visit, form: Multipart) -> Reply {
    let shown = async {
        let (id, upload) = (Token::random()?, Upload::of(form).await?);
        let mut waiting = locked(&visit.site.inbox.uploads).clone();
        waiting.truncate(UPLOADS_KEPT - 1);
        waiting.push_front((id.clone(), upload.clone()));
        *locked(&visit.site.inbox.uploads) = waiting;
        visit
            .page_with(Access::Rehearse, Lane::Changes, move |app, mut chrome| {
                let batches = upload.read(&mut app.notices)?;
                let summary = store(app, batches)?;
                chrome.glossary = app.glossary()?;
                let body =
                    html::render(&imports::page(&summary).spelt_out(&chrome.glossary), false)?;
                let tournaments =
                    summary.tournaments.iter().map(|slug| chrome.tournament_name(slug)).collect();
                let mut matches = Vec::new();
                if let Some(slug) = summary.tournaments.first() {
                    let scope = app.scope(&Covering::Tournament(slug.to_string()))?;
                    matches = matches::list(app, &scope, &Default::default())?;
                    matches.truncate(MATCHES_PREVIEWED);
                }
                Ok(Preview {
                    matches,
                    chrome,
                    upload: id,
                    tournaments,
                    body,
                    said: Said::of(&mut app.notices),
                })
            })
            .await
            .map_err(|failure| failure.0)
    }
    .await;
    or_again(visit, Fields::default(), shown).await
}

pub async fn import(visit: Visit, fields: Fields) -> Reply {
    let is_it = |(id, _): &&(Token, Upload)| Some(id.as_str()) == fields.get("upload");
    let upload =
        locked(&visit.site.inbox.uploads).iter().find(is_it).map(|(_, upload)| upload.clone());
    let outcome = visit
        .change(&fields, move |app, _| {
            let upload = upload.ok_or_else(|| {
                Error::not_found("that upload is no longer held").hint("choose the file again")
            })?;
            Ok(match store(app, upload.read(&mut Notices::default())?)?.tournaments.as_slice() {
                [only] => tournament_path(only.as_str()),
                _ => "/".into(),
            })
        })
        .await;
    or_again(visit, fields, outcome).await
}
