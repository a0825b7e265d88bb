//! One request: who makes it, and the two things that it can do, show a page or make a change.

use axum::extract::{FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Redirect, Response};
use serde::{Deserialize, Serialize};

use super::chrome::{Chrome, Framed, Sent};
use super::fields::Fields;
use super::reply::{self, Failure, Reply, Said};
use super::site::{Lane, Site};
use crate::app::sharing::links::{self, Token};
use crate::app::sharing::{Right, Visitor};
use crate::app::writes::Intent;
use crate::app::{Access, App, Database, changes};
use crate::error::{Error, Result};
use crate::model::MatchId;
use crate::notice::Notices;

pub const SECRET_COOKIE: &str = "tracker_link";
pub const MATCH_COOKIE: &str = "tracker_match";
/// The parameter by which a page shows what the change that led to it had to say.
const DONE: &str = "done=";

#[derive(Clone)]
pub struct Visit {
    pub site: Site,
    pub visitor: Visitor,
    pub path: String,
    pub secret: Option<Token>,
    /// The request whose answer this page is to show.
    pub done: Option<Token>,
    /// The one that this browser last had open for scoring.
    own_match: Option<MatchId>,
    /// A form that was refused, to be shown again.
    pub sent: Option<Sent>,
}

/// Where a change led, and what it had to say. It is stored, for a repeat to be answered alike.
#[derive(Serialize, Deserialize)]
struct Receipt {
    location: String,
    said: Said,
}

fn cookie<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    let lines = headers.get_all(header::COOKIE).into_iter().filter_map(|line| line.to_str().ok());
    lines
        .flat_map(|line| line.split(';'))
        .find_map(|pair| pair.trim().strip_prefix(name)?.strip_prefix('='))
}

impl<S: Sync> FromRequestParts<S> for Visit {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Failure> {
        Ok(parts
            .extensions
            .get()
            .cloned()
            .ok_or_else(|| Error::internal("a route has no visit"))?)
    }
}

impl Visit {
    /// As far as it is known without the database. Takes its own parameter out of the request.
    pub fn of(site: Site, request: &mut Request) -> Self {
        let (path, query) =
            (request.uri().path().to_owned(), request.uri().query().unwrap_or_default().to_owned());
        let (own, others): (Vec<&str>, Vec<&str>) =
            query.split('&').partition(|pair| pair.starts_with(DONE));
        if let Some(uri) =
            format!("{path}?{}", others.join("&")).parse().ok().filter(|_| !own.is_empty())
        {
            *request.uri_mut() = uri;
        }
        Self {
            visitor: site
                .shared
                .clone()
                .map_or(Visitor::Owner, |(share, _)| Visitor::Guest(share, None)),
            secret: cookie(request.headers(), SECRET_COOKIE)
                .filter(|_| site.shared.is_some())
                .and_then(Token::read),
            done: own.first().and_then(|pair| Token::read(&pair[DONE.len()..])),
            own_match: cookie(request.headers(), MATCH_COOKIE).and_then(|id| id.parse().ok()),
            sent: None,
            path,
            site,
        }
    }

    /// Finds the link that its secret is of. The peer's address says nothing: behind a proxy,
    /// everyone is local.
    pub async fn identify(&mut self) -> Result<()> {
        let Some(share) = self.visitor.share().cloned() else { return Ok(()) };
        self.visitor = Visitor::Guest(share.clone(), None);
        if let Some(secret) = self.secret.clone() {
            let shared = share.clone();
            let link =
                self.read(Lane::Links, move |app| links::holder(app, &shared, &secret)).await?;
            self.visitor = Visitor::Guest(share, link);
        }
        Ok(())
    }

    pub fn scoring_path(&self) -> String {
        self.own_match.map_or("/live".into(), |id| format!("/live?match={id}&again=1"))
    }

    pub async fn aside<T: Send + 'static>(
        &self,
        lane: Lane,
        work: impl FnOnce(&Database) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.site.aside(&self.visitor, lane, work).await
    }

    pub async fn read<T: Send + 'static>(
        &self,
        lane: Lane,
        operation: impl FnOnce(&mut App) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.aside(lane, |database| {
            database.run(Access::Browse, &mut Notices::default(), operation)
        })
        .await
    }

    pub async fn page<P: Framed>(
        &self,
        lane: Lane,
        build: impl FnOnce(&mut App, Chrome) -> Result<P> + Send + 'static,
    ) -> Reply {
        self.page_with(Access::Browse, lane, build).await
    }

    /// With [`Access::Rehearse`], a page can show what a change would do.
    pub async fn page_with<P: Framed>(
        &self,
        access: Access,
        lane: Lane,
        build: impl FnOnce(&mut App, Chrome) -> Result<P> + Send + 'static,
    ) -> Reply {
        let (mut chrome, done) =
            (Chrome::of(self), self.done.clone().filter(|_| self.visitor.has(Right::Score)));
        let render = move |app: &mut App| {
            chrome.glossary = app.glossary()?;
            if chrome.may_score() {
                chrome.revision = changes::revision(app)?;
            }
            if let Some(request) = done {
                chrome.said = changes::receipt(app, &request)?
                    .map(|Receipt { said, .. }| said)
                    .unwrap_or_default();
            }
            let mut page = build(app, chrome)?;
            page.chrome_mut().full_names = app.full_names_outside_main_set();
            reply::html(&page)
        };
        Ok(self
            .aside(lane, move |database| database.run(access, &mut Notices::default(), render))
            .await?)
    }

    /// What tells a request from any other: the form's key, and all that was sent with it. One with
    /// no key, as from a program, is never taken for a repeat.
    pub fn request_id(&self, fields: &Fields) -> Result<Token> {
        let own = [self.path.as_str(), self.secret.as_ref().map_or("", Token::as_str)];
        match fields.get("key") {
            Some(_) => Ok(Token::derived(
                own.into_iter().chain(fields.iter().flat_map(|(name, value)| [name, value])),
            )),
            None => Token::random(),
        }
    }

    /// Carries out a form once, and sends the browser to the path that the operation gives.
    pub async fn change(
        &self,
        fields: &Fields,
        operation: impl FnOnce(&mut App, &Fields) -> Result<String> + Send + 'static,
    ) -> Result<Response> {
        self.change_with(Access::Create, fields, operation).await
    }

    pub async fn change_with(
        &self,
        access: Access,
        fields: &Fields,
        operation: impl FnOnce(&mut App, &Fields) -> Result<String> + Send + 'static,
    ) -> Result<Response> {
        let (id, fields) = (self.request_id(fields)?, fields.clone());
        let request = id.clone();
        let answer = move |app: &mut App| {
            // A program sends no key, and has nobody to ask.
            let accepts_loss = fields.has("confirm") || fields.get("key").is_none();
            app.intent = Intent { seen: fields.id("revision")?, accepts_loss };
            let location = operation(app, &fields)?;
            Ok(Receipt { location, said: Said::after_change(app) })
        };
        let once = move |app: &mut App| changes::once(app, &request, answer);
        let Receipt { location, .. } = self
            .aside(Lane::Changes, move |database| {
                database.run(access, &mut Notices::default(), once)
            })
            .await?;
        let joint = if location.contains('?') { '&' } else { '?' };
        Ok(Redirect::to(&format!("{location}{joint}{DONE}{}", id.as_str())).into_response())
    }

    /// The same visit, to show the named form again with what went wrong.
    pub fn refused(self, form: &str, fields: Fields, error: &Error) -> Self {
        Self { sent: Some(Sent::new(form, &self.path, fields, error, &self.visitor)), ..self }
    }
}
