//! Secret links: following one, and the organiser's page of them.

use askama::Template;
use axum::extract::Path;
use axum::http::HeaderMap;
use axum::http::header::SET_COOKIE;
use axum::response::{IntoResponse, Redirect};

use super::chrome::{Chrome, framed, tournament_path};
use super::fields::Fields;
use super::reply::Reply;
use super::site::Lane;
use super::tournament::pitch_title;
use super::visit::{SECRET_COOKIE, Visit};
use crate::app::organise::desk;
use crate::app::sharing::links::{self, Token};
use crate::app::sharing::{Right, Share, forbidden};
use crate::error::{Error, Result};
use crate::model::{Link, LinkRole, Name};
use crate::present::changes::Moment;
use crate::present::qr;

const COOKIE_SECONDS: u32 = 365 * 24 * 60 * 60;

pub fn join_path(secret: &Token) -> String {
    format!("/join/{}", secret.as_str())
}

/// Moves the secret into a cookie, so that it leaves the address bar.
pub async fn join(mut visit: Visit, Path(secret): Path<String>, headers: HeaderMap) -> Reply {
    let (share, _) = shared(&visit)?;
    visit.secret = Token::read(&secret);
    visit.identify().await?;
    let secret = visit.secret.as_ref().filter(|_| visit.visitor.has(Right::Score));
    let secret = secret
        .ok_or_else(|| forbidden("this link does not work; ask the organiser for a new one"))?;
    let is_encrypted = headers.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
    let cookie = format!(
        "{SECRET_COOKIE}={}; Path=/; Max-Age={COOKIE_SECONDS}; SameSite=Lax; HttpOnly{}",
        secret.as_str(),
        if is_encrypted { "; Secure" } else { "" }
    );
    let start = if visit.visitor.has(Right::Organise) {
        tournament_path(share.slug.as_str())
    } else {
        "/live".into()
    };
    Ok(([(SET_COOKIE, cookie)], Redirect::to(&start)).into_response())
}

fn shared(visit: &Visit) -> Result<(Share, String)> {
    visit.site.shared.clone().ok_or_else(|| Error::not_found("nothing is being shared"))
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
    Some(Token::derived(["scorer", visit.secret.as_ref()?.as_str(), request.as_str()]))
}

pub async fn page(visit: Visit, headers: HeaderMap) -> Reply {
    let (share, printed) = shared(&visit)?;
    // Behind a proxy, the way that the organiser came is the way for others too.
    let header = |name| headers.get(name).and_then(|value| value.to_str().ok());
    let address = header("x-forwarded-proto")
        .zip(header("host"))
        .map_or(printed, |(scheme, host)| format!("{scheme}://{host}"));
    let secret = visit.done.as_ref().and_then(|request| secret_made_by(&visit, request));
    visit
        .page(Lane::Pages, move |app, chrome| {
            let mut new = None;
            if let Some(secret) = secret {
                new = links::holder(app, &share, &secret)?
                    .map(|link| (link, format!("{address}{}", join_path(&secret))));
            }
            let pitches = desk::desk(app, share.slug.as_str())?.pitches;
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
