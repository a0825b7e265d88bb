//! Turning pages and errors into responses.

use askama::Template;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};

use crate::error::{Error, ErrorKind};
use crate::text::prose::capitalised;

pub type Reply = Result<Response, Failure>;

pub fn html(page: &impl Template) -> Reply {
    Ok(Html(page.render().map_err(|cause| Error::new(cause.to_string()))?).into_response())
}

/// A page shown again with the error that its form met.
pub fn html_after(error: Option<&Error>, page: &impl Template) -> Reply {
    Ok((error.map_or(StatusCode::OK, status), html(page)?).into_response())
}

pub fn status(error: &Error) -> StatusCode {
    match error.kind {
        ErrorKind::NotFound => StatusCode::NOT_FOUND,
        ErrorKind::NegativeHappiness => StatusCode::CONFLICT,
        ErrorKind::Usage | ErrorKind::Refused => StatusCode::BAD_REQUEST,
    }
}

/// A sentence as runs of plain text, each with the command in backticks that follows it, if any.
pub fn around_commands(mut sentence: &str) -> Vec<(&str, &str)> {
    let mut runs = Vec::new();
    while let Some(start) = sentence.find("`tracker ")
        && let Some((command, rest)) = sentence[start + 1..].split_once('`')
    {
        runs.push((&sentence[..start], command));
        sentence = rest;
    }
    runs.push((sentence, ""));
    runs
}

pub fn any_warning(lines: &[String]) -> bool {
    lines.iter().any(|line| line.starts_with(super::WARNING))
}

/// An error as a page words it.
pub struct Problem {
    pub message: String,
    pub hints: Vec<String>,
    /// The form can be sent again with fans floored at 0.
    pub can_floor: bool,
    /// The form can be sent again to create a name that looks like a slip.
    pub can_create: bool,
}

impl From<&Error> for Problem {
    fn from(error: &Error) -> Self {
        // A page has buttons where the command line has flags.
        let hints =
            error.hints.iter().filter(|hint| !hint.contains("--") || hint.contains("`tracker"));
        Self {
            message: capitalised(&error.message),
            hints: hints.map(|hint| capitalised(hint)).collect(),
            can_floor: error.kind == ErrorKind::NegativeHappiness,
            can_create: error.hints.iter().any(|hint| hint.ends_with("add --new")),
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
