//! Telling a page that asks for news that there is none, without building the page again.
//!
//! Pages stay `no-store`, since a browser that reused one would reuse the keys of its forms. Only
//! the script that follows a page sends a tag back, and it leaves the keys alone.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::visit::Visit;
use crate::app::sharing::links::Token;
use crate::error::{Error, Result};
use crate::model::Revision;

/// These pages show what the log of changes knows nothing of: a download, and new organisers' links.
const UNLOGGED: [&str; 2] = ["/data", "/links"];

/// All that a page depends on, apart from the revision of the database.
pub struct Freshness {
    basis: String,
    /// The tags of the copies that the visitor has.
    known: String,
}

impl Freshness {
    /// `None` for a page that must always be built.
    pub fn of(visit: &Visit) -> Option<Self> {
        let known = visit.known_tags.clone()?;
        if UNLOGGED.iter().any(|path| visit.path.starts_with(path)) {
            return None;
        }
        let (run, today) = (visit.site.run.as_str(), chrono::Local::now().date_naive());
        let link = visit.visitor.link().map(|link| link.id);
        Some(Self { basis: format!("{run} {today} {link:?} {}", visit.scoring_path()), known })
    }

    /// Answers 304 if the visitor has the page as it is at this revision, and else builds it.
    pub fn answer(
        &self,
        revision: Revision,
        build: impl FnOnce() -> Result<Response>,
    ) -> Result<Response> {
        let tag = Token::derived([self.basis.as_str(), &revision.to_string()]);
        let mut response = if self.known.contains(tag.as_str()) {
            StatusCode::NOT_MODIFIED.into_response()
        } else {
            build()?
        };
        if response.status().as_u16() < 400 {
            // The tag is weak because two copies of a page differ in their keys.
            let weak = HeaderValue::try_from(format!("W/\"{}\"", tag.as_str()));
            response.headers_mut().insert(header::ETAG, weak.map_err(Error::internal)?);
        }
        Ok(response)
    }
}
