//! Turning pages, notices and errors into responses.

use std::sync::Arc;

use askama::Template;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use serde::{Deserialize, Serialize};

use super::chrome::{Chrome, Framed};
use super::problem::Problem;
use super::visit::Visit;
use crate::app::App;
use crate::app::scope::Scope;
use crate::app::sharing::Right;
use crate::error::{Error, Result};
use crate::notice::{Gaps, Notices};
use crate::present::display_names::DisplayNames;
use crate::present::message::OnSite;
use crate::present::notices::{self, Worded};
use crate::present::picture::PictureFile;
use crate::text::prose::capitalised;

pub type Reply = Result<Response, Failure>;

/// With the status of the error that its form met, if any.
pub fn html(page: &impl Framed) -> Result<Response> {
    let status = page.chrome().sent.as_ref().map_or(StatusCode::OK, |sent| sent.problem.status);
    Ok((status, Html(page.render().map_err(Error::internal)?)).into_response())
}

/// `name` is plain enough for a header.
pub fn attachment(name: &str, kind: &str, body: impl IntoResponse) -> Response {
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, &disposition)], body)
        .into_response()
}

/// The browser shows it, and saves it under its own name.
pub fn picture(PictureFile { name, svg }: PictureFile) -> Response {
    let disposition = format!("inline; filename=\"{name}\"");
    (
        [
            (header::CONTENT_TYPE, "image/svg+xml; charset=utf-8"),
            (header::CONTENT_DISPOSITION, &disposition),
        ],
        svg,
    )
        .into_response()
}

/// A sentence of a page, and a link that may follow it: its label and its path.
#[derive(Clone, Serialize, Deserialize)]
pub struct Line {
    pub text: String,
    pub link: Option<(String, String)>,
}

impl Line {
    pub fn new(text: String, next: OnSite) -> Self {
        match next {
            OnSite::Link(label, path) => Self { text, link: Some((label.into(), path)) },
            OnSite::Text(more) => Self { text: text + &capitalised(&more), link: None },
            OnSite::Nothing => Self { text, link: None },
        }
    }
}

/// Notices as a page words them.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PageNotices {
    pub lines: Vec<Line>,
    pub has_warning: bool,
}

impl PageNotices {
    pub fn of(notices: &mut Notices, display_names: &DisplayNames) -> Self {
        let mut said = Self::default();
        for Worded { is_warning, message } in notices::take(notices, display_names) {
            let text = if is_warning {
                format!("Warning: {}", message.site)
            } else {
                capitalised(&message.site)
            };
            said.lines.push(Line::new(text, message.next));
            said.has_warning |= is_warning;
        }
        said
    }

    /// A guest knows nothing of the fans.
    pub fn after_change(app: &mut App) -> Self {
        if !app.visitor().has(Right::Own) {
            app.notices.forget_fans();
        }
        // The change is made, and slugs in its notes are better than a failure.
        let display_names = app.display_names().unwrap_or_default();
        Self::of(&mut app.notices, &display_names)
    }

    pub fn left_out(scope: &Scope, display_names: &DisplayNames) -> Self {
        let mut notices = Notices::default();
        scope.left_out.iter().for_each(|omission| notices.push(omission.clone()));
        Self::of(&mut notices, display_names)
    }

    pub fn gaps(gaps: &Gaps, display_names: &DisplayNames) -> Self {
        let mut notices = Notices::default();
        notices.push_gaps(gaps);
        Self::of(&mut notices, display_names)
    }
}

/// It is worded on its way out, once it is known for whom.
pub struct Failure(pub Error);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let mut response = StatusCode::INTERNAL_SERVER_ERROR.into_response();
        response.extensions_mut().insert(Arc::new(self.0));
        response
    }
}

pub fn take_failure(response: &mut Response) -> Option<Arc<Error>> {
    response.extensions_mut().remove()
}

#[derive(Template)]
#[template(path = "error.html")]
struct ErrorPage {
    chrome: Chrome,
    problem: Problem,
}

pub fn error_page(visit: &Visit, error: &Error) -> Response {
    let page =
        ErrorPage { chrome: Chrome::of(visit), problem: Problem::new(error, &visit.visitor) };
    (page.problem.status, Html(page.render().unwrap_or_default())).into_response()
}
