//! Getting data: the samples and the downloads.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use askama::Template;
use axum::response::{IntoResponse, Redirect, Response};

use super::chrome::{Chrome, framed};
use super::fields::Fields;
use super::problem::Problem;
use super::reply::{PageNotices, Reply};
use super::site::Lane;
use super::upload::Upload;
use super::visit::Visit;
use crate::app::import::download::{self, DataSet};
use crate::app::sharing::Visitor;
use crate::app::sharing::links::Token;
use crate::app::writes::carry_out;
use crate::app::writes::import::StoreBatches;
use crate::app::{Access, App, Database};
use crate::error::{Error, Result};
use crate::formats::{Batch, samples};
use crate::model::Publisher;
use crate::notice::Notices;
use crate::present::imports::Summary;

#[derive(Clone)]
enum Download {
    Running { what: DataSet, done: u64, size: u64 },
    Done(PageNotices),
    Failed(Problem),
}

/// Data that is on its way in.
#[derive(Clone, Default)]
pub struct Inbox {
    download: Arc<Mutex<Option<Download>>>,
    pub uploads: Arc<Mutex<VecDeque<(Token, Upload)>>>,
}

pub fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Template)]
#[template(path = "data.html")]
struct Page {
    chrome: Chrome,
    download: Option<Download>,
}

framed!(Page);

pub async fn page(visit: Visit) -> Reply {
    let download = locked(&visit.site.inbox.download).clone();
    visit.page(Lane::Pages, |_, chrome| Ok(Page { chrome, download })).await
}

pub async fn or_again(visit: Visit, fields: Fields, outcome: Result<Response>) -> Reply {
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
) -> Result<PageNotices> {
    let mut progress =
        |_: &str, done, size| *locked(state) = Some(Download::Running { what, done, size });
    // What is odd in a public data set is nothing that its reader can mend.
    let batches = download::fetch(what, None, None, &mut progress, &mut Notices::default())?;
    let mut notices = Notices::default();
    let display_names = database.run(Access::Create, &mut notices, |app| {
        store(app, batches)?;
        app.display_names()
    })?;
    Ok(PageNotices::of(&mut notices, &display_names))
}
