//! Secret links: following one, and the organiser's page of them.

use std::iter::once;

use askama::Template;
use axum::extract::Path;
use axum::http::HeaderMap;
use axum::http::header::SET_COOKIE;
use axum::response::{AppendHeaders, IntoResponse, Redirect};

use super::chrome::{Chrome, framed, share_path};
use super::cookies::LinkCookie;
use super::fields::Fields;
use super::origin::Origin;
use super::reply::Reply;
use super::site::Lane;
use super::tournament::pitch_title;
use super::visit::Visit;
use crate::app::record::matches;
use crate::app::scope::Covering;
use crate::app::sharing::links::{self, Token};
use crate::app::sharing::{Right, Share, forbidden};
use crate::error::{Error, Result};
use crate::model::{Link, LinkRole, Name};
use crate::present::changes::Moment;
use crate::present::matches::pitches_of;
use crate::present::qr;

pub fn join_path(secret: &Token) -> String {
    format!("/join/{}", secret.as_str())
}

/// Moves the secret into a cookie, so that it leaves the address bar.
pub async fn join(visit: Visit, Path(secret): Path<String>, headers: HeaderMap) -> Reply {
    let (share, _) = shared(&visit)?;
    let home = share_path(&share);
    let broken = || forbidden("this link does not work; ask the organiser for a new one");
    let cookie = LinkCookie::new(Token::read(&secret).ok_or_else(broken)?);
    let secret = cookie.secret.clone();
    let link = visit.read(Lane::Links, move |app| links::holder(app, &share, &secret)).await?;
    let is_organisers = link.ok_or_else(broken)?.role == LinkRole::Organiser;
    let start = Redirect::to(if is_organisers { &home } else { "/live" });
    // An organiser who tries out a scorer's link remains the organiser.
    if visit.visitor.has(Right::Organise) && !is_organisers {
        return Ok(start.into_response());
    }
    let replaced = visit.link_cookies.iter().filter(|old| old.secret != cookie.secret);
    let changes = once(cookie.keep(Origin(&headers).is_encrypted()))
        .chain(replaced.map(LinkCookie::forget))
        .map(|change| (SET_COOKIE, change));
    Ok((AppendHeaders(changes), start).into_response())
}

fn shared(visit: &Visit) -> Result<(Share, String)> {
    visit.site.shared.clone().ok_or_else(|| Error::not_found("nothing is being shared"))
}

/// `None` while nothing is shared.
pub fn viewers_address(visit: &Visit, headers: &HeaderMap) -> Option<String> {
    let (_, printed) = visit.site.shared.as_ref()?;
    // Behind a proxy, the way that this visitor came is the way for others too.
    Some(Origin(headers).proxied_address().unwrap_or_else(|| printed.clone()))
}

#[derive(Template)]
#[template(path = "links.html")]
struct Page {
    chrome: Chrome,
    /// Where viewers go.
    address: String,
    links: Vec<Link>,
    pitches: Vec<Name>,
    /// The one that has just been made, with its address.
    new: Option<(Link, String)>,
}

framed!(Page);

/// A scorer's secret follows from the organiser's and from the request that made it. So a form that
/// is sent twice shows the same link, though no secret is stored.
fn secret_made_by(visit: &Visit, request: &Token) -> Option<Token> {
    Some(Token::derived(["scorer", visit.secret()?.as_str(), request.as_str()]))
}

pub async fn page(visit: Visit, headers: HeaderMap) -> Reply {
    let (share, _) = shared(&visit)?;
    let address = viewers_address(&visit, &headers).unwrap_or_default();
    let secret = visit.done.as_ref().and_then(|request| secret_made_by(&visit, request));
    visit
        .page(Lane::Pages, move |app, chrome| {
            let mut new = None;
            if let Some(secret) = secret {
                new = links::holder(app, &share, &secret)?
                    .map(|link| (link, format!("{address}{}", join_path(&secret))));
            }
            let scope = app.scope(&Covering::Everything)?;
            let pitches = pitches_of(&matches::list(app, &scope, &Default::default())?);
            Ok(Page { chrome, address, links: links::list(app)?, pitches, new })
        })
        .await
}

pub async fn change(visit: Visit, headers: HeaderMap, mut fields: Fields) -> Reply {
    if fields.get("key").is_none() {
        fields.set("key", Token::random()?.as_str());
    }
    let secret = secret_made_by(&visit, &visit.request_id(&fields)?)
        .ok_or_else(|| Error::not_found("nothing is being shared"))?;
    let done = visit.change(&fields, move |app, fields| {
        match fields.id("link")? {
            Some(id) => links::revoke(app, id)?,
            None => {
                links::add_scorer(app, &secret, fields.require("label")?, fields.parse("pitch")?)?
            }
        }
        Ok("/links".into())
    });
    match done.await {
        Ok(response) => Ok(response),
        Err(error) => page(visit.refused("link", fields, &error), headers).await,
    }
}
