//! One request: who makes it, and the two things that it can do, show a page or make a change.

use axum::extract::{FromRequestParts, Request};
use axum::http::header;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Redirect, Response};
use serde::{Deserialize, Serialize};

use super::api;
use super::chrome::{Chrome, Framed, Sent};
use super::cookies::{self, LinkCookie};
use super::fields::Fields;
use super::freshness::Freshness;
use super::reply::{self, Failure, PageNotices, Reply};
use super::site::{Lane, Site};
use crate::app::sharing::links::{self, Token};
use crate::app::sharing::{Right, Visitor};
use crate::app::writes::Intent;
use crate::app::{Access, App, Database, changes};
use crate::error::{Error, Result};
use crate::model::{LinkRole, MatchId};
use crate::notice::Notices;
use crate::sorting::Sorting;

/// The parameter by which a page shows what the change that led to it had to say.
const DONE: &str = "done=";
const TRACKING_PREFIXES: [&str; 5] = ["utm_", "mtm_", "mc_", "gad_", "_hs"];
const TRACKING_NAMES: [&str; 9] =
    ["_ga", "_gl", "gbraid", "wbraid", "igsh", "igshid", "mibextid", "mkt_tok", "srsltid"];

#[derive(Clone)]
pub struct Visit {
    pub site: Site,
    pub visitor: Visitor,
    pub path: String,
    /// Once the visitor is identified, those that work here, with the one in use first.
    pub link_cookies: Vec<LinkCookie>,
    /// The request whose answer this page is to show.
    pub done: Option<Token>,
    /// The one that this browser last had open for scoring.
    own_match: Option<MatchId>,
    /// The `If-None-Match` of a request that only reads, which may be blank.
    pub known_tags: Option<String>,
    /// A form that was refused, to be shown again.
    pub sent: Option<Sent>,
}

/// Where a change led, and what it had to say. It is stored, for a repeat to be answered alike.
#[derive(Serialize, Deserialize)]
struct Receipt {
    location: String,
    said: PageNotices,
}

/// Whether a `name=value` is one that other sites add to a link, in order to count its readers.
fn is_tracking(pair: &str) -> bool {
    let name = pair.split('=').next().unwrap_or_default();
    TRACKING_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
        || name.ends_with("clid")
        || TRACKING_NAMES.contains(&name)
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

type Showing = dyn FnOnce(&mut App, Chrome) -> Result<Response> + Send;
type Changing = dyn FnOnce(&mut App, &Fields) -> Result<String> + Send;

impl Visit {
    /// As far as it is known without the database. Takes out of the request the parameters that are
    /// not meant for its route.
    pub fn of(site: Site, request: &mut Request) -> Self {
        let (path, query) =
            (request.uri().path().to_owned(), request.uri().query().unwrap_or_default().to_owned());
        let (taken, kept): (Vec<&str>, Vec<&str>) = query
            .split('&')
            .partition(|pair| pair.starts_with(DONE) || is_tracking(pair) && !api::serves(&path));
        if !taken.is_empty()
            && let Ok(uri) = format!("{path}?{}", kept.join("&")).parse()
        {
            *request.uri_mut() = uri;
        }
        let headers = request.headers();
        let known_tags = headers.get(header::IF_NONE_MATCH).and_then(|tags| tags.to_str().ok());
        Self {
            visitor: site
                .shared
                .clone()
                .map_or(Visitor::Owner, |(share, _)| Visitor::Guest(share, None)),
            link_cookies: LinkCookie::sent(headers),
            done: taken.iter().find_map(|pair| Token::read(pair.strip_prefix(DONE)?)),
            own_match: cookies::last_match(headers),
            known_tags: request.method().is_safe().then(|| known_tags.unwrap_or_default().into()),
            sent: None,
            path,
            site,
        }
    }

    /// Finds which of its cookies hold a link to this share, and goes by the one that allows most.
    /// The peer's address says nothing: behind a proxy, everyone is local.
    pub async fn identify(&mut self) -> Result<()> {
        let sent = std::mem::take(&mut self.link_cookies);
        let Some(share) = self.visitor.share().cloned() else { return Ok(()) };
        if sent.is_empty() {
            return Ok(());
        }
        let shared = share.clone();
        let look_up = move |app: &mut App| {
            let mut held = Vec::new();
            for cookie in sent {
                held.extend(
                    links::holder(app, &shared, &cookie.secret)?.map(|link| (cookie, link)),
                );
            }
            Ok(held)
        };
        let mut held = self.read(Lane::Links, look_up).await?;
        held.order_by_key(|(_, link)| link.role != LinkRole::Organiser);
        self.visitor = Visitor::Guest(share, held.first().map(|(_, link)| link.clone()));
        self.link_cookies = held.into_iter().map(|(cookie, _)| cookie).collect();
        Ok(())
    }

    /// The secret of the visitor's link.
    pub fn secret(&self) -> Option<&Token> {
        self.link_cookies.first().map(|cookie| &cookie.secret)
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
        let show = |app: &mut App, chrome| {
            let mut page = build(app, chrome)?;
            page.chrome_mut().full_names = app.full_names_outside_main_set();
            reply::html(&page)
        };
        self.show(access, lane, Box::new(show)).await
    }

    /// Not generic, so that it is compiled once.
    async fn show(&self, access: Access, lane: Lane, show: Box<Showing>) -> Reply {
        let (mut chrome, done) =
            (Chrome::of(self), self.done.clone().filter(|_| self.visitor.has(Right::Score)));
        let render = move |app: &mut App| {
            chrome.display_names = app.display_names()?;
            if let Some(slug) = chrome.visitor.share().map(|share| share.slug.clone()) {
                chrome.place_in(app, slug.as_str())?;
            }
            if chrome.may_score() {
                chrome.revision = changes::revision(app)?;
            }
            if let Some(request) = done {
                chrome.said = changes::receipt(app, &request)?
                    .map(|Receipt { said, .. }| said)
                    .unwrap_or_default();
            }
            show(app, chrome)
        };
        let freshness = Freshness::of(self);
        let answer = move |app: &mut App| match freshness {
            Some(freshness) => freshness.answer(changes::revision(app)?, || render(app)),
            None => render(app),
        };
        Ok(self
            .aside(lane, move |database| database.run(access, &mut Notices::default(), answer))
            .await?)
    }

    /// What tells a request from any other: the form's key, and all that was sent with it. One with
    /// no key, as from a program, is never taken for a repeat.
    pub fn request_id(&self, fields: &Fields) -> Result<Token> {
        let own = [self.path.as_str(), self.secret().map_or("", Token::as_str)];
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
        self.change_once(access, fields, Box::new(operation)).await
    }

    async fn change_once(
        &self,
        access: Access,
        fields: &Fields,
        operation: Box<Changing>,
    ) -> Result<Response> {
        let (id, fields) = (self.request_id(fields)?, fields.clone());
        let request = id.clone();
        let answer = move |app: &mut App| {
            // A program sends no key, and has nobody to ask.
            let accepts_loss = fields.has("confirm") || fields.get("key").is_none();
            app.intent = Intent { seen: fields.id("revision")?, accepts_loss };
            let location = operation(app, &fields)?;
            Ok(Receipt { location, said: PageNotices::after_change(app) })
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
