//! Turning pages, notices and errors into responses.

use std::sync::Arc;

use askama::Template;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use serde::{Deserialize, Serialize};

use super::chrome::{Chrome, Framed};
use super::visit::Visit;
use crate::app::App;
use crate::app::scope::Scope;
use crate::app::sharing::{Right, Visitor};
use crate::error::{Error, ErrorKind, Result};
use crate::notice::{Gaps, Notices};
use crate::present::message::OnSite;
use crate::present::notices::{self, Worded};
use crate::present::picture::PictureFile;
use crate::present::remedies;
use crate::remedy::Remedy;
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
    fn new(text: String, next: OnSite) -> Self {
        match next {
            OnSite::Link(label, path) => Self { text, link: Some((label.into(), path)) },
            OnSite::Text(more) => Self { text: text + &capitalised(&more), link: None },
            OnSite::Nothing => Self { text, link: None },
        }
    }
}

/// Notices as a page words them.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Said {
    pub lines: Vec<Line>,
    pub has_warning: bool,
}

impl Said {
    pub fn of(notices: &mut Notices) -> Self {
        let mut said = Self::default();
        for Worded { is_warning, message } in notices::take(notices) {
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
        Self::of(&mut app.notices)
    }

    pub fn left_out(scope: &Scope) -> Self {
        let mut notices = Notices::default();
        scope.left_out.iter().for_each(|omission| notices.push(omission.clone()));
        Self::of(&mut notices)
    }

    pub fn gaps(gaps: &Gaps) -> Self {
        let mut notices = Notices::default();
        notices.push_gaps(gaps);
        Self::of(&mut notices)
    }
}

/// A button that sends a refused form again with one more field.
#[derive(Clone, Copy)]
pub struct Insisting {
    pub name: &'static str,
    pub value: &'static str,
    pub label: &'static str,
}

impl Insisting {
    fn on(remedy: &Remedy) -> Option<Self> {
        let (name, value, label) = match remedy {
            Remedy::FloorHappiness => ("on_negative", "floor", "Record it, and leave them at 0"),
            Remedy::ConfirmNewTeam | Remedy::ConfirmNewPlayer => {
                ("new", "yes", "It really is a new name")
            }
            Remedy::ConfirmLoss => ("confirm", "yes", "Yes, go ahead"),
            Remedy::ReplaceRuleSet => ("replace", "yes", "Save over it"),
            _ => return None,
        };
        Some(Self { name, value, label })
    }
}

/// An error as a page words it. Its file is left out, since that may be a path on this machine.
#[derive(Clone)]
pub struct Problem {
    pub status: StatusCode,
    pub message: String,
    pub hints: Vec<Line>,
    /// The box that it is about.
    pub field: Option<&'static str>,
    pub insisting: Option<Insisting>,
}

impl Problem {
    /// A viewer is told no more than the kind of fault, and nor is any guest of the server's own.
    pub fn new(error: &Error, visitor: &Visitor) -> Self {
        let (status, in_short) = match error.kind {
            ErrorKind::NotFound => (StatusCode::NOT_FOUND, "there is nothing like that here"),
            ErrorKind::Forbidden => (StatusCode::FORBIDDEN, error.message.as_str()),
            ErrorKind::Conflict => (StatusCode::CONFLICT, "that cannot be done now"),
            ErrorKind::Usage | ErrorKind::Refused => {
                (StatusCode::BAD_REQUEST, "that cannot be answered as it was asked")
            }
            ErrorKind::Storage | ErrorKind::Internal => {
                (StatusCode::INTERNAL_SERVER_ERROR, "the server cannot answer just now")
            }
        };
        if !visitor.has(if status.is_server_error() { Right::Own } else { Right::Score }) {
            return Self {
                status,
                message: in_short.into(),
                hints: Vec::new(),
                field: error.field,
                insisting: None,
            };
        }
        let offers = error.remedies.iter().map(|remedy| remedies::help(remedy).site);
        let offers = offers.filter(|offer| *offer != OnSite::Nothing);
        let placed = |error: &Error| match error.place.as_ref().and_then(|place| place.line) {
            Some(line) => format!("line {line}: {}", error.message),
            None => error.message.clone(),
        };
        let others = error
            .others
            .iter()
            .map(|other| Line::new(capitalised(&placed(other)), OnSite::Nothing));
        Self {
            status,
            message: placed(error),
            hints: others.chain(offers.map(|offer| Line::new(String::new(), offer))).collect(),
            field: error.field,
            insisting: error.remedies.iter().find_map(Insisting::on),
        }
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
