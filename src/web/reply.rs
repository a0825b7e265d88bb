//! Turning pages and errors into responses.

use askama::Template;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};

use crate::app::scope::Scope;
use crate::error::{Error, ErrorKind};
use crate::notice::{Gaps, Notices};
use crate::present::message::OnSite;
use crate::present::notices::{self, Worded};
use crate::present::remedies;
use crate::remedy::Remedy;
use crate::text::prose::capitalised;

pub type Reply = Result<Response, Failure>;

pub fn html(page: &impl Template) -> Reply {
    Ok(Html(page.render().map_err(Error::internal)?).into_response())
}

/// A page shown again with the error that its form met.
pub fn html_after(error: Option<&Error>, page: &impl Template) -> Reply {
    Ok((error.map_or(StatusCode::OK, status), html(page)?).into_response())
}

pub fn status(error: &Error) -> StatusCode {
    match error.kind {
        ErrorKind::NotFound => StatusCode::NOT_FOUND,
        ErrorKind::Conflict => StatusCode::CONFLICT,
        ErrorKind::Usage | ErrorKind::Refused => StatusCode::BAD_REQUEST,
        ErrorKind::Storage | ErrorKind::Internal => StatusCode::INTERNAL_SERVER_ERROR,
    }
}

/// A sentence of a page, and a link that may follow it: its label and its path.
pub struct Line {
    pub text: String,
    pub link: Option<(&'static str, String)>,
}

impl Line {
    fn new(text: String, next: OnSite) -> Self {
        match next {
            OnSite::Link(label, path) => Self { text, link: Some((label, path)) },
            OnSite::Text(more) => Self { text: text + &capitalised(&more), link: None },
            OnSite::Nothing => Self { text, link: None },
        }
    }
}

/// Notices as a page words them.
#[derive(Default)]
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

/// An error as a page words it. Its place is left out, since that may be a path on this machine.
pub struct Problem {
    pub message: String,
    pub hints: Vec<Line>,
    /// The form can be sent again with fans floored at 0.
    pub can_floor: bool,
    /// The form can be sent again to create a name that looks like a slip.
    pub can_create: bool,
}

impl From<&Error> for Problem {
    fn from(error: &Error) -> Self {
        let offers = error.remedies.iter().map(|remedy| remedies::help(remedy).site);
        let offers = offers.filter(|offer| *offer != OnSite::Nothing);
        let has = |remedy| error.remedies.contains(&remedy);
        Self {
            message: capitalised(&error.message),
            hints: offers.map(|offer| Line::new(String::new(), offer)).collect(),
            can_floor: has(Remedy::FloorHappiness),
            can_create: has(Remedy::ConfirmNewTeam) || has(Remedy::ConfirmNewPlayer),
        }
    }
}

pub struct Failure(pub Error);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

#[derive(Template)]
#[template(path = "error.html")]
struct ErrorPage {
    problem: Problem,
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let page = ErrorPage { problem: (&self.0).into() };
        (status(&self.0), Html(page.render().unwrap_or_default())).into_response()
    }
}
